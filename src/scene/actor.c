// Making, finding and destroying actors and their parts.
#include "scene/stage.h"

#include <inttypes.h>
#include <stdio.h>

// The actors of one name. Those that can be found form a list in creation order.
typedef struct pni_namesakes {
    pn_entity first;
    pn_entity last;
    size_t users;
    char name[];
} namesakes;

// Marks a hidden entity, which holds a further component of a type that its actor already has.
typedef struct owner {
    pn_entity actor;
} owner;

static const pn_type owner_type = {.name = "Owner", .size = sizeof(owner)};

// The on_remove hooks of an entity's other components may run after its actor has been forgotten.
static pni_actor* actor_of(const pn_world* world, pn_entity entity)
{
    pni_actor* actor = pn_get(world, entity, &pni_actor_type);
    return actor && actor->namesakes ? actor : NULL;
}

static void name_actor(pni_stage* stage, pn_entity entity, pni_actor* actor, const char* name)
{
    namesakes* list = pni_map_get(&stage->namesakes, name);
    if (!list) {
        size_t size = strlen(name) + 1;
        list = pni_alloc(sizeof *list + size);
        memcpy(list->name, name, size);
        pni_map_set(&stage->namesakes, name, list);
    }
    list->users++;
    actor->namesakes = list;
    actor->findable = true;
    actor->previous_namesake = list->last;
    *(list->last ? &actor_of(stage->world, list->last)->next_namesake : &list->first) = entity;
    list->last = entity;
}

static void hide(const pn_world* world, pni_actor* actor)
{
    if (!actor->findable) {
        return;
    }
    pn_entity previous = actor->previous_namesake;
    pn_entity next = actor->next_namesake;
    *(previous ? &actor_of(world, previous)->next_namesake : &actor->namesakes->first) = next;
    *(next ? &actor_of(world, next)->previous_namesake : &actor->namesakes->last) = previous;
    actor->findable = false;
}

static void doom(pni_stage* stage, pni_part* part)
{
    if (part->doomed) {
        return;
    }
    part->doomed = true;
    part->enabled = false;
    if (!part->kind->type && part->handle) {
        stage->host.disable(stage->host.context, part);
    }
    pni_push(stage->doomed, part);
}

// The stage's lists own the parts. Any that are left here belong to an entity that was destroyed directly.
static void forget_actor(pn_world* world, pn_entity entity, void* data)
{
    pni_stage* stage = pni_stage_of(world);
    pni_actor* actor = data;
    for (size_t i = 0; i < actor->parts.count && !pn_world_stopped(world); i++) {
        doom(stage, actor->parts.items[i]);
    }
    free(actor->parts.items);
    actor->parts = (pni_parts){0};
    if (actor->handle && !pn_world_stopped(world)) {
        stage->host.release_actor(stage->host.context, entity);
    }
    hide(world, actor);
    if (--actor->namesakes->users == 0) {
        pni_map_erase(&stage->namesakes, actor->namesakes->name, strlen(actor->namesakes->name));
        free(actor->namesakes);
    }
    actor->namesakes = NULL;
}

const pn_type pni_actor_type = {.name = "Actor", .size = sizeof(pni_actor), .on_remove = forget_actor};

pn_entity pni_actor_create(pni_stage* stage, const char* name)
{
    pn_entity entity = pn_entity_create(stage->world);
    pni_actor* actor = pn_add(stage->world, entity, &pni_actor_type);
    actor->id = stage->next_actor_id++;
    name_actor(stage, entity, actor, name);
    return entity;
}

pn_entity pn_actor_create(pn_world* world, const char* name)
{
    pn_entity actor = pni_actor_create(pni_stage_of(world), name);
    pn_add(world, actor, &pn_transform_type);
    return actor;
}

static pn_entity add_struct(pn_world* world, pn_entity actor, const pn_type* type)
{
    pn_entity holder = actor;
    if (pn_get(world, actor, type)) {
        holder = pn_entity_create(world);
        ((owner*)pn_add(world, holder, &owner_type))->actor = actor;
    }
    pn_add(world, holder, type);
    return holder;
}

static pni_part* new_part(pni_stage* stage, pn_entity entity, const pni_kind* kind, const char* key)
{
    size_t key_size = strlen(key) + 1;
    pni_part* part = pni_alloc(sizeof *part + key_size);
    memcpy(part->key, key, key_size);
    part->kind = kind;
    part->enabled = true;
    part->actor = entity;
    part->serial = stage->next_serial++;

    // Most actors keep the few parts that they were born with, so the list starts with no room to spare.
    pni_actor* actor = actor_of(stage->world, entity);
    if (actor->parts.capacity == 0) {
        actor->parts = (pni_parts){.items = pni_alloc(sizeof(pni_part*)), .capacity = 1};
    }
    pni_push(actor->parts, part);
    part->actor_id = actor->id;

    // Last, since an on_add hook may do anything to the actor.
    part->holder = kind->type ? add_struct(stage->world, entity, kind->type) : 0;
    return part;
}

pni_part* pni_part_create(pni_stage* stage, pn_entity actor, const pni_kind* kind, const char* key)
{
    pni_part* part = new_part(stage, actor, kind, key);
    part->state = PNI_PART_WAITING;
    pni_push(stage->waiting, part);
    return part;
}

pni_part* pni_part_add(pni_stage* stage, pn_entity actor, const pni_kind* kind)
{
    if (!actor_of(stage->world, actor)) {
        return NULL;
    }
    char key[24];
    snprintf(key, sizeof key, "r%" PRIu64, stage->next_added_key++);
    pni_part* part = new_part(stage, actor, kind, key);
    pni_push(stage->added, part);
    if (!kind->type) {
        stage->host.create(stage->host.context, part);
    }
    if (!pn_actor_alive(stage->world, actor)) {
        doom(stage, part);
    }
    return part;
}

pn_entity pn_actor_attach(pn_world* world, pn_entity actor, const pn_type* type)
{
    pni_stage* stage = pni_stage_of(world);
    const pni_part* part = pni_part_add(stage, actor, pni_kind_of_type(stage, type));
    return part ? part->holder : 0;
}

void pni_part_remove(pni_stage* stage, pni_part* part)
{
    part->removed = true;
    doom(stage, part);
}

void pni_actor_doom(pni_stage* stage, pn_entity entity)
{
    pni_actor* actor = actor_of(stage->world, entity);
    if (!actor || actor->destroyed) {
        return;
    }
    actor->destroyed = true;
    pni_push(stage->destroyed, entity);
    for (size_t i = 0; i < actor->parts.count; i++) {
        doom(stage, actor->parts.items[i]);
    }
}

void pni_actor_destroy(pn_world* world, pn_entity entity)
{
    pni_actor* actor = actor_of(world, entity);
    if (actor) {
        hide(world, actor);
        pni_actor_doom(pni_stage_of(world), entity);
    }
}

void pn_actor_keep(pn_world* world, pn_entity entity)
{
    pni_actor* actor = actor_of(world, entity);
    if (actor) {
        actor->kept = true;
    }
}

bool pn_actor_alive(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = actor_of(world, entity);
    return actor && !actor->destroyed;
}

const char* pn_actor_name(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = actor_of(world, entity);
    return actor ? actor->namesakes->name : "";
}

int64_t pn_actor_id(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = actor_of(world, entity);
    return actor ? actor->id : -1;
}

pn_entity pn_actor_find(const pn_world* world, const char* name)
{
    const namesakes* list = pni_map_get(&pni_stage_of(world)->namesakes, name);
    return list ? list->first : 0;
}

pn_entity pn_actor_find_next(const pn_world* world, pn_entity entity)
{
    // A hidden actor keeps its link, so that a loop may destroy as it goes; but that may lead to another.
    const pni_actor* actor = actor_of(world, entity);
    while (actor) {
        pn_entity next = actor->next_namesake;
        actor = actor_of(world, next);
        if (actor && actor->findable) {
            return next;
        }
    }
    return 0;
}

pn_entity pn_actor_of(const pn_world* world, pn_entity entity)
{
    const owner* hidden = pn_get(world, entity, &owner_type);
    return hidden ? hidden->actor : entity;
}

pn_entity pni_actor_first(const pn_world* world, pn_entity entity, const pn_type* type)
{
    const pni_actor* actor = actor_of(world, entity);
    for (size_t i = 0; actor && i < actor->parts.count; i++) {
        const pni_part* part = actor->parts.items[i];
        if (part->kind->type == type && pni_part_visible(part)) {
            return part->holder;
        }
    }
    return 0;
}
