// The life of a part: added, started, updated in its turn, and ended.
#include "ecs/world.h"
#include "scene/stage.h"

static int compare_turns(const void* left, const void* right)
{
    const pni_part* a = *(pni_part* const*)left;
    const pni_part* b = *(pni_part* const*)right;
    if (a->actor_id != b->actor_id) {
        return a->actor_id < b->actor_id ? -1 : 1;
    }
    int by_key = strcmp(a->key, b->key);
    return by_key ? by_key : (a->serial > b->serial) - (a->serial < b->serial);
}

static void sort_turns(pni_parts* parts)
{
    pni_sort(parts->items, parts->count, sizeof(pni_part*), compare_turns);
}

static void call_built_in(pn_world* world, const pni_part* part, pni_callback callback)
{
    const pn_type* type = part->kind->type;
    pn_hook_fn* hook = NULL;
    if (callback == PNI_CALL_DESTROY) {
        hook = type->destroy;
    } else if (part->enabled && !part->doomed && callback <= PNI_CALL_UPDATE) {
        hook = callback == PNI_CALL_START ? type->start : NULL;
        void* own = pn_get(world, part->holder, type);
        if (callback == PNI_CALL_UPDATE && type->fixed_update && own) {
            pni_lock(world);
            type->fixed_update(world, part->holder, own, pn_world_delta(world));
            pni_unlock(world);
        }
    }
    void* data = hook ? pn_get(world, part->holder, type) : NULL;
    if (data) {
        pni_lock(world);
        hook(world, part->holder, data);
        pni_unlock(world);
    }
}

// No callback may change the list: each list that callbacks add to is set aside before it is walked.
static void call(pni_stage* stage, pni_part* const* parts, size_t count, pni_callback callback,
                 const pn_contact* contact)
{
    for (size_t i = 0; i < count && !pn_world_stopped(stage->world);) {
        if (parts[i]->kind->type) {
            call_built_in(stage->world, parts[i++], callback);
        } else {
            i += stage->host.call(stage->host.context, parts + i, count - i, callback, contact);
        }
    }
}

// Both are in turn order. Working from the back, new actors cost nothing for the old ones.
static void merge(pni_parts* running, const pni_parts* joining)
{
    size_t old = running->count;
    size_t new = joining->count;
    pni_reserve(*running, old + new);
    running->count = old + new;
    while (new > 0) {
        size_t to = old + new - 1;
        if (old > 0 && compare_turns(&running->items[old - 1], &joining->items[new - 1]) > 0) {
            running->items[to] = running->items[--old];
        } else {
            running->items[to] = joining->items[--new];
        }
    }
}

static void start(pn_world* world, void* context)
{
    (void)world;
    pni_stage* stage = context;
    pni_parts starting = stage->waiting;
    stage->waiting = (pni_parts){0};
    sort_turns(&starting);
    merge(&stage->running, &starting);

    size_t on_old_actors = 0;
    for (size_t i = 0; i < starting.count; i++) {
        starting.items[i]->state = PNI_PART_RUNNING;
        on_old_actors += starting.items[i]->actor_id < stage->first_unstarted_id;
    }
    stage->first_unstarted_id = stage->next_actor_id;

    // New actors start first, and then the parts that were added to older ones.
    if (starting.count > 0) {
        call(stage, starting.items + on_old_actors, starting.count - on_old_actors, PNI_CALL_START, NULL);
        call(stage, starting.items, on_old_actors, PNI_CALL_START, NULL);
    }
    free(starting.items);
}

static void update(pn_world* world, void* context)
{
    (void)world;
    pni_stage* stage = context;
    call(stage, stage->running.items, stage->running.count, PNI_CALL_UPDATE, NULL);
}

static void late_update(pn_world* world, void* context)
{
    (void)world;
    pni_stage* stage = context;
    call(stage, stage->running.items, stage->running.count, PNI_CALL_LATE_UPDATE, NULL);
}

void pni_actor_notify(pni_stage* stage, pn_entity entity, pni_callback callback, const pn_contact* contact)
{
    // A callback may add parts, which go to the end, and make actors, which moves this one.
    for (size_t i = 0;; i++) {
        const pni_actor* actor = pn_get(stage->world, entity, &pni_actor_type);
        if (!actor || i >= actor->parts.count) {
            return;
        }
        pni_part* part = actor->parts.items[i];
        if (part->state == PNI_PART_RUNNING) {
            call(stage, &part, 1, callback, contact);
        }
    }
}

// A destroy callback may doom more parts, and they end in the same cleanup. Those that it has also just
// made wait for the next, so that a part which replaces itself cannot hold up the tick.
static pni_parts call_destroy(pni_stage* stage)
{
    uint64_t first_new_serial = stage->next_serial;
    pni_parts ended = {0};
    pni_parts postponed = {0};
    while (stage->doomed.count > 0) {
        sort_turns(&stage->doomed);
        size_t first = ended.count;
        for (size_t i = 0; i < stage->doomed.count; i++) {
            pni_part* part = stage->doomed.items[i];
            pni_parts* list = part->serial < first_new_serial ? &ended : &postponed;
            pni_push(*list, part);
        }
        stage->doomed.count = 0;
        if (ended.count > first) {
            call(stage, ended.items + first, ended.count - first, PNI_CALL_DESTROY, NULL);
        }
    }
    free(stage->doomed.items);
    stage->doomed = postponed;
    return ended;
}

static void drop_ended(pni_parts* parts)
{
    size_t kept = 0;
    for (size_t i = 0; i < parts->count; i++) {
        if (parts->items[i]->state != PNI_PART_ENDED) {
            parts->items[kept++] = parts->items[i];
        }
    }
    parts->count = kept;
}

// Puts the parts of these parts' actors back in order, once for each actor.
static void tidy_actors(const pn_world* world, const pni_parts* changed)
{
    for (size_t i = 0; i < changed->count; i++) {
        pni_actor* actor = pn_get(world, changed->items[i]->actor, &pni_actor_type);
        if (actor) {
            actor->untidy = true;
        }
    }
    for (size_t i = 0; i < changed->count; i++) {
        pni_actor* actor = pn_get(world, changed->items[i]->actor, &pni_actor_type);
        if (actor && actor->untidy) {
            actor->untidy = false;
            drop_ended(&actor->parts);
            sort_turns(&actor->parts);
        }
    }
}

static void free_parts(pni_stage* stage, const pni_parts* ended)
{
    for (size_t i = 0; i < ended->count; i++) {
        pni_part* part = ended->items[i];
        if (part->handle) {
            stage->host.release_part(stage->host.context, part);
        }
        part->state = PNI_PART_ENDED;
    }
    tidy_actors(stage->world, ended);
    drop_ended(&stage->added);
    drop_ended(&stage->waiting);
    drop_ended(&stage->running);
    for (size_t i = 0; i < ended->count; i++) {
        pni_part* part = ended->items[i];
        if (part->holder == part->actor) {
            pn_remove(stage->world, part->actor, part->kind->type);
        } else if (part->holder) {
            pn_entity_destroy(stage->world, part->holder);
        }
        free(part);
    }
}

static void free_actors(pni_stage* stage)
{
    size_t postponed = 0;
    for (size_t i = 0; i < stage->destroyed.count; i++) {
        pn_entity entity = stage->destroyed.items[i];
        const pni_actor* actor = pn_get(stage->world, entity, &pni_actor_type);
        if (actor && actor->parts.count > 0) {
            pni_actor_destroy(stage->world, entity); // hides one that a scene change left findable
            stage->destroyed.items[postponed++] = entity;
        } else {
            pn_entity_destroy(stage->world, entity);
        }
    }
    stage->destroyed.count = postponed;
}

void pni_turns_end_doomed(pni_stage* stage)
{
    if (stage->doomed.count > 0) {
        pni_parts ended = call_destroy(stage);
        free_parts(stage, &ended);
        free(ended.items);
    }
    free_actors(stage);
}

static void clean_up(pn_world* world, void* context)
{
    pni_stage* stage = context;
    pni_turns_end_doomed(stage);
    for (size_t i = 0; i < stage->added.count; i++) {
        stage->added.items[i]->state = PNI_PART_WAITING;
        pni_push(stage->waiting, stage->added.items[i]);
    }
    tidy_actors(world, &stage->added);
    stage->added.count = 0;
}

void pni_turns_build(pni_stage* stage)
{
    pn_system_add(stage->world, &(pn_system){"start", PN_PHASE_START, start, stage});
    pn_system_add(stage->world, &(pn_system){"update", PN_PHASE_UPDATE, update, stage});
    pn_system_add(stage->world, &(pn_system){"late_update", PN_PHASE_LATE, late_update, stage});
    pn_system_add(stage->world, &(pn_system){"cleanup", PN_PHASE_CLEANUP, clean_up, stage});
}
