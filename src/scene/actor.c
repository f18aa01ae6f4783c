// Making, naming, finding and destroying actors.
#include "scene/stage.h"

// The actors of one name. Those that can be found form a list, in the order in which they got it.
typedef struct pni_namesakes {
    pn_entity first;
    pn_entity last;
    size_t users;
    char name[];
} namesakes;

static void join_namesakes(pni_stage* stage, pn_entity entity, pni_actor* actor, const char* name)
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
    actor->next_namesake = 0;
    *(list->last ? &pni_actor_get(stage->world, list->last)->next_namesake : &list->first) = entity;
    list->last = entity;
}

static void hide_name(const pn_world* world, pni_actor* actor)
{
    if (!actor->findable) {
        return;
    }
    pn_entity previous = actor->previous_namesake;
    pn_entity next = actor->next_namesake;
    *(previous ? &pni_actor_get(world, previous)->next_namesake : &actor->namesakes->first) = next;
    *(next ? &pni_actor_get(world, next)->previous_namesake : &actor->namesakes->last) = previous;
    actor->findable = false;
}

static void release_name(pni_stage* stage, namesakes* list)
{
    if (--list->users == 0) {
        pni_map_erase(&stage->namesakes, list->name, strlen(list->name));
        free(list);
    }
}

void pni_actor_hide(pni_stage* stage, pni_actor* actor)
{
    hide_name(stage->world, actor);
    pni_actor_unlink(stage, actor);
}

// The stage's lists own the parts.
static void forget_actor(pn_world* world, pn_entity entity, void* data)
{
    pni_stage* stage = pni_stage_of(world);
    pni_actor* actor = data;
    free(actor->parts.items);
    actor->parts = (pni_parts){0};
    if (actor->handle && !pn_world_stopped(world)) {
        stage->host.release_actor(stage->host.context, entity);
    }
    pni_actor_hide(stage, actor);
    release_name(stage, actor->namesakes);
    actor->namesakes = NULL;
    free(actor->tag);
    free(actor->file_id);
}

const pn_type pni_actor_type = {PN_TYPE(pni_actor, "Actor"), .on_remove = forget_actor};

static pni_actor* make_actor(pni_stage* stage, pn_entity entity, const char* name)
{
    pni_actor* actor = pn_add(stage->world, entity, &pni_actor_type);
    actor->id = stage->next_actor_id++;
    join_namesakes(stage, entity, actor, name);
    pni_actor_link(stage, entity, 0);
    return actor;
}

pn_entity pni_actor_create(pni_stage* stage, const char* name)
{
    pn_entity entity = pn_entity_create(stage->world);
    make_actor(stage, entity, name);
    return entity;
}

pn_entity pn_actor_create(pn_world* world, const char* name)
{
    pn_entity actor = pni_actor_create(pni_stage_of(world), name ? name : "");
    pn_add(world, actor, &pn_transform_type);
    return actor;
}

pni_actor* pni_actor_promote(pn_world* world, pn_entity entity)
{
    pni_actor* actor = pn_get(world, entity, &pni_actor_type);
    if (!actor && pn_entity_alive(world, entity) && pn_actor_of(world, entity) == entity) {
        return make_actor(pni_stage_of(world), entity, "");
    }
    return actor && actor->namesakes && !actor->destroyed ? actor : NULL;
}

void pni_actor_doom(pni_stage* stage, pn_entity entity)
{
    pni_actor* actor = pni_actor_get(stage->world, entity);
    if (!actor || actor->destroyed) {
        return;
    }
    actor->destroyed = true;
    pni_push(stage->destroyed, entity);
    pni_tell_edit(stage->world, entity);
    for (size_t i = 0; i < actor->parts.count; i++) {
        pni_part_doom(stage, actor->parts.items[i]);
    }
}

static void destroy_subtree(pn_world* world, pn_entity root)
{
    pni_stage* stage = pni_stage_of(world);
    pni_actor_unlink(stage, pni_actor_get(world, root));
    for (pn_entity entity = root; entity; entity = pni_actor_after(world, root, entity, true)) {
        hide_name(world, pni_actor_get(world, entity));
        pni_actor_doom(stage, entity);
    }
}

void pni_actor_destroy(pn_world* world, pn_entity root)
{
    const pni_actor* actor = pni_actor_get(world, root);
    if (actor && actor->findable && actor->standing == PNI_OWN) {
        destroy_subtree(world, root);
    }
}

void pni_actor_erase(pn_world* world, pn_entity root)
{
    if (!pn_actor_alive(world, root)) {
        return;
    }
    for (pn_entity entity = root; entity; entity = pni_actor_after(world, root, entity, true)) {
        pni_parts parts = pni_actor_get(world, entity)->parts;
        for (size_t i = 0; i < parts.count; i++) {
            parts.items[i]->erased = parts.items[i]->state < PNI_PART_RUNNING || parts.items[i]->start_due;
        }
    }
    destroy_subtree(world, root);
}

void pni_actor_shelve(pn_world* world, pn_entity root)
{
    pn_actor_set_enabled(world, root, false);
    pni_actor_unlink(pni_stage_of(world), pni_actor_get(world, root));
    for (pn_entity entity = root; entity; entity = pni_actor_after(world, root, entity, true)) {
        hide_name(world, pni_actor_get(world, entity));
    }
}

int pni_actor_owner(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    while (actor && !actor->owner) {
        actor = pni_actor_get(world, actor->parent);
    }
    return actor ? actor->owner : 0;
}

pni_standing pni_actor_standing(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    while (actor && actor->standing == PNI_OWN) {
        actor = pni_actor_get(world, actor->parent);
    }
    return actor ? actor->standing : PNI_OWN;
}

bool pni_is_remote(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, pn_actor_of(world, entity));
    return actor && actor->standing != PNI_OWN;
}

void pni_actors_settle(void* context)
{
    pni_stage* stage = context;
    while (stage->settled < stage->destroyed.count) {
        pn_entity entity = stage->destroyed.items[stage->settled++];
        const pni_actor* actor = pni_actor_get(stage->world, entity);
        pni_parts parts = actor ? actor->parts : (pni_parts){0};
        for (size_t i = 0; i < parts.count; i++) {
            pn_add(stage->world, parts.items[i]->holder, &pn_inactive_type);
        }
        pn_add(stage->world, entity, &pn_inactive_type);
    }
}

void pn_actor_keep(pn_world* world, pn_entity entity)
{
    pni_actor* actor = pni_actor_promote(world, entity);
    if (actor) {
        actor->kept = true;
    }
}

bool pn_actor_alive(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    return actor && !actor->destroyed;
}

bool pni_is_present(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    return actor ? !actor->destroyed : pn_entity_alive(world, entity);
}

int64_t pn_actor_id(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    return actor ? actor->id : -1;
}

const char* pn_actor_name(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    return actor ? actor->namesakes->name : "";
}

void pn_actor_set_name(pn_world* world, pn_entity entity, const char* name)
{
    pni_actor* actor = pni_actor_promote(world, entity);
    name = name ? name : "";
    if (actor && strcmp(actor->namesakes->name, name) != 0) {
        namesakes* former = actor->namesakes;
        hide_name(world, actor);
        join_namesakes(pni_stage_of(world), entity, actor, name);
        release_name(pni_stage_of(world), former);
    }
}

const char* pn_actor_tag(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    return actor && actor->tag ? actor->tag : "";
}

void pn_actor_set_tag(pn_world* world, pn_entity entity, const char* tag)
{
    pni_actor* actor = pni_actor_promote(world, entity);
    if (actor) {
        pn_text_set(&actor->tag, tag);
    }
}

pn_entity pn_actor_find(const pn_world* world, const char* name)
{
    const namesakes* list = pni_map_get(&pni_stage_of(world)->namesakes, name);
    return list ? list->first : 0;
}

pn_entity pn_actor_find_next(const pn_world* world, pn_entity entity)
{
    // A hidden actor keeps its link, so that a loop may destroy as it goes; but that may lead to another.
    const pni_actor* actor = pni_actor_get(world, entity);
    while (actor) {
        pn_entity next = actor->next_namesake;
        actor = pni_actor_get(world, next);
        if (actor && actor->findable) {
            return next;
        }
    }
    return 0;
}
