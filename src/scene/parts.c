// Giving actors parts, and keeping the parts in step with the components that C code adds and removes.
#include "scene/stage.h"

#include <inttypes.h>
#include <stdio.h>

// Marks a hidden entity, which holds a further component of a type that its actor already has.
typedef struct owner {
    pn_entity actor;
} owner;

static const pn_type owner_type = {PN_TYPE(owner, "Owner")};

pn_entity pn_actor_of(const pn_world* world, pn_entity entity)
{
    const owner* hidden = pn_get(world, entity, &owner_type);
    return hidden ? hidden->actor : entity;
}

static pni_part* new_part(pni_stage* stage, pn_entity entity, const pni_kind* kind, const char* key)
{
    pni_actor* actor = pni_actor_get(stage->world, entity);
    size_t key_size = strlen(key) + 1;
    pni_part* part = pni_alloc(sizeof *part + key_size);
    memcpy(part->key, key, key_size);
    part->kind = kind;
    part->enabled = true;
    part->dormant = actor->inactive;
    part->actor = entity;
    part->actor_id = actor->id;
    part->serial = stage->next_serial++;

    // Most actors keep the few parts that they were born with, so the list starts with no room to spare.
    if (actor->parts.capacity == 0) {
        actor->parts = (pni_parts){.items = pni_alloc(sizeof(pni_part*)), .capacity = 1};
    }
    pni_push(actor->parts, part);
    actor->may_listen |= !kind->type || pni_is_behaviour(kind->type);
    return part;
}

// Makes the part's struct or instance. The caller holds the lock, since an on_add hook may do anything.
static void embody(pni_stage* stage, pni_part* part)
{
    pn_world* world = stage->world;
    if (!part->kind->type) {
        stage->host.create(stage->host.context, part);
        return;
    }
    part->holder = part->actor;
    if (pn_get(world, part->actor, part->kind->type)) {
        part->holder = pn_entity_create(world);
        ((owner*)pn_add(world, part->holder, &owner_type))->actor = part->actor;
        if (part->dormant) {
            pn_add(world, part->holder, &pn_inactive_type);
        }
    }
    pn_add(world, part->holder, part->kind->type);
}

static void await_start(pni_stage* stage, pni_part* part)
{
    part->state = PNI_PART_WAITING;
    pni_push(stage->waiting, part);
}

pni_part* pni_part_create(pni_stage* stage, pn_entity actor, const pni_kind* kind, const char* key)
{
    stage->has_loaded_added_keys |= key[0] == 'r' && key[1] >= '0' && key[1] <= '9';
    pni_lock(stage->world);
    pni_part* part = new_part(stage, actor, kind, key);
    await_start(stage, part);
    embody(stage, part);
    pni_unlock(stage->world);
    return part;
}

static pni_part* part_with_key(const pn_world* world, pn_entity entity, const char* key)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    for (size_t i = 0; actor && i < actor->parts.count; i++) {
        if (!actor->parts.items[i]->removed && strcmp(actor->parts.items[i]->key, key) == 0) {
            return actor->parts.items[i];
        }
    }
    return NULL;
}

typedef struct added_key {
    char text[24];
} added_key;

static added_key next_key(pni_stage* stage, pn_entity actor)
{
    added_key key;
    do {
        snprintf(key.text, sizeof key.text, "r%" PRIu64, stage->next_added_key++);
    } while (stage->has_loaded_added_keys && part_with_key(stage->world, actor, key.text));
    return key;
}

pni_part* pni_part_add(pni_stage* stage, pn_entity actor, const pni_kind* kind)
{
    if (!pni_actor_get(stage->world, actor)) {
        return NULL;
    }
    pni_lock(stage->world);
    added_key key = next_key(stage, actor);
    pni_part* part = new_part(stage, actor, kind, key.text);
    pni_push(stage->added, part);
    embody(stage, part);
    if (!pn_actor_alive(stage->world, actor)) {
        pni_part_doom(stage, part);
    }
    pni_unlock(stage->world);
    return part;
}

pn_entity pn_actor_attach(pn_world* world, pn_entity actor, const pn_type* type)
{
    pni_stage* stage = pni_stage_of(world);
    pni_lock(world);
    pni_actor_promote(world, actor);
    const pni_part* part = pni_part_add(stage, actor, pni_kind_of_type(stage, type));
    pn_entity holder = part ? part->holder : 0;
    pni_unlock(world);
    return holder;
}

bool pn_actor_attach_named(pn_world* world, pn_entity actor, const char* type_name)
{
    pn_error error;
    const pni_kind* kind = pni_kind_load(pni_stage_of(world), type_name, &error);
    if (!kind) {
        pni_report_error(world, PN_LOG_FAULT, &error);
    }
    return kind && pni_actor_promote(world, actor) && pni_part_add(pni_stage_of(world), actor, kind);
}

void pni_part_set_enabled(const pn_world* world, pni_part* part, bool enabled)
{
    part->enabled = enabled;
    const pn_type* type = part->kind->type;
    char* data = type && type->disabled_offset ? pn_get(world, part->holder, type) : NULL;
    if (data) {
        *(bool*)(data + type->disabled_offset) = !enabled || part->doomed;
    }
}

void pni_part_doom(pni_stage* stage, pni_part* part)
{
    if (part->doomed) {
        return;
    }
    part->doomed = true;
    pni_part_set_enabled(stage->world, part, false);
    if (!part->kind->type && part->handle) {
        stage->host.disable(stage->host.context, part);
    }
    pni_push(stage->doomed, part);
}

void pni_part_remove(pni_stage* stage, pni_part* part)
{
    part->removed = true;
    pni_part_doom(stage, part);
}

bool pn_actor_attachment(pn_world* world, pn_entity entity, size_t index, pn_attachment* attachment)
{
    pni_actor_adopt(pni_stage_of(world), entity);
    const pni_actor* actor = pni_actor_get(world, entity);
    for (size_t i = 0; actor && i < actor->parts.count; i++) {
        const pni_part* part = actor->parts.items[i];
        if (!part->removed && index-- == 0) {
            *attachment = (pn_attachment){part->key, part->kind->name, part->kind->type, part->holder};
            return true;
        }
    }
    return false;
}

bool pn_actor_detach(pn_world* world, pn_entity actor, const char* key)
{
    pni_actor_adopt(pni_stage_of(world), actor);
    pni_part* part = part_with_key(world, actor, key);
    if (part) {
        pni_part_remove(pni_stage_of(world), part);
    }
    return part != NULL;
}

pni_part* pni_part_holding(const pn_world* world, pn_entity holder, const pn_type* type)
{
    const pni_actor* actor = pni_actor_get(world, pn_actor_of(world, holder));
    // From the back, where a part that has just been added is.
    for (size_t i = actor ? actor->parts.count : 0; i-- > 0;) {
        if (actor->parts.items[i]->holder == holder && actor->parts.items[i]->kind->type == type) {
            return actor->parts.items[i];
        }
    }
    return NULL;
}

pn_entity pni_actor_first(const pn_world* world, pn_entity entity, const pn_type* type)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    for (size_t i = 0; actor && i < actor->parts.count; i++) {
        const pni_part* part = actor->parts.items[i];
        if (part->kind->type == type && pni_part_visible(part)) {
            return part->holder;
        }
    }
    return 0;
}

// Makes a part of a struct that the actor already has.
static void adopt(pni_stage* stage, pn_entity actor, const pn_type* type)
{
    bool can_use_name = type->name && !part_with_key(stage->world, actor, type->name);
    added_key key = can_use_name ? (added_key){""} : next_key(stage, actor);
    pni_part* part =
        new_part(stage, actor, pni_kind_of_type(stage, type), can_use_name ? type->name : key.text);
    part->holder = actor;
    await_start(stage, part);
    if (!pn_actor_alive(stage->world, actor)) {
        pni_part_doom(stage, part);
    }
}

static void disown(pni_stage* stage, pni_part* part)
{
    if (part->holder != part->actor) {
        pni_entity_discard(stage->world, part->holder);
    }
    part->holder = 0;
    pni_part_remove(stage, part);
}

void pni_behaviour_added(void* context, pn_entity entity, const pn_type* type)
{
    pni_stage* stage = context;
    if (!pni_part_holding(stage->world, entity, type)) {
        pni_actor_promote(stage->world, entity);
        if (pni_actor_get(stage->world, entity)) {
            adopt(stage, entity, type);
        }
    }
}

void pni_behaviour_removing(void* context, pn_entity entity, const pn_type* type, void* data)
{
    pni_stage* stage = context;
    pni_part* part = pni_part_holding(stage->world, entity, type);
    if (!part) {
        return;
    }
    // A destroy hook that removes its own component is not called again.
    bool is_ending = part->state == PNI_PART_ENDING;
    part->removed = true;
    if (type->destroy && !is_ending) {
        type->destroy(stage->world, entity, data);
    }
    disown(stage, part);
}

void pni_actor_adopt(pni_stage* stage, pn_entity entity)
{
    pn_world* world = stage->world;
    const pni_actor* actor = pni_actor_get(world, entity);
    if (!actor || actor->destroyed) {
        return;
    }
    pni_lock(world);
    for (size_t i = 0; i < actor->parts.count; i++) {
        pni_part* part = actor->parts.items[i];
        if (part->holder && !pn_get(world, part->holder, part->kind->type)) {
            disown(stage, part);
        }
    }
    const pn_type* type;
    for (size_t i = 0; (type = pn_type_at(world, entity, i)); i++) {
        if (pni_is_registered(world, type) && !pni_part_holding(world, entity, type)) {
            adopt(stage, entity, type);
        }
    }
    pni_unlock(world);
}

bool pn_behaviour_enabled(const pn_world* world, pn_entity entity, const pn_type* type)
{
    const pni_part* part = pni_part_holding(world, entity, type);
    return part ? part->enabled : pn_get(world, entity, type) != NULL;
}

void pn_behaviour_set_enabled(pn_world* world, pn_entity entity, const pn_type* type, bool enabled)
{
    // While the world is locked, a behaviour that was just added has no part yet.
    if (pn_get(world, entity, type)) {
        pni_behaviour_added(pni_stage_of(world), entity, type);
    }
    pni_part* part = pni_part_holding(world, entity, type);
    if (part && !part->doomed) {
        pni_part_set_enabled(world, part, enabled);
        pni_note_edit(world, entity);
    }
}
