// The life of a part: added, started, updated in its turn, and ended.
#include "pinion/signals.h"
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

static void call_hook(pn_world* world, const pni_part* part, pn_hook_fn* hook)
{
    void* data = hook ? pn_get(world, part->holder, part->kind->type) : NULL;
    if (data) {
        pni_lock(world);
        hook(world, part->holder, data);
        pni_unlock(world);
    }
}

static bool is_awake(const pni_part* part)
{
    return part->enabled && !part->doomed && !part->dormant;
}

// The struct of a part that can take a turn, or NULL. One that was disabled at its start catches up first.
static void* ready(pn_world* world, pni_part* part)
{
    if (is_awake(part) && !part->started) {
        part->started = true;
        call_hook(world, part, part->kind->type->start);
    }
    return is_awake(part) ? pn_get(world, part->holder, part->kind->type) : NULL;
}

static void call_update(pn_world* world, pni_part* part, pn_update_fn* hook)
{
    void* data = hook ? ready(world, part) : NULL;
    if (data) {
        pni_lock(world);
        hook(world, part->holder, data, pn_world_delta(world));
        pni_unlock(world);
    }
}

static void call_contact(pn_world* world, pni_part* part, pn_contact_fn* hook, const pn_contact* contact)
{
    void* data = hook ? ready(world, part) : NULL;
    if (data) {
        pni_lock(world);
        hook(world, part->holder, data, contact);
        pni_unlock(world);
    }
}

static void call_built_in(pn_world* world, pni_part* part, pni_callback callback, const pn_contact* contact)
{
    const pn_type* type = part->kind->type;
    switch (callback) {
    case PNI_CALL_START:
        ready(world, part);
        break;
    case PNI_CALL_UPDATE:
        call_update(world, part, type->fixed_update);
        break;
    case PNI_CALL_DESTROY:
        part->state = PNI_PART_ENDING;
        call_hook(world, part, type->destroy);
        break;
    case PNI_CALL_COLLISION_ENTER:
        call_contact(world, part, type->collision_enter, contact);
        break;
    case PNI_CALL_COLLISION_EXIT:
        call_contact(world, part, type->collision_exit, contact);
        break;
    case PNI_CALL_TRIGGER_ENTER:
        call_contact(world, part, type->trigger_enter, contact);
        break;
    case PNI_CALL_TRIGGER_EXIT:
        call_contact(world, part, type->trigger_exit, contact);
        break;
    case PNI_CALL_COLLISION_STAY:
        call_contact(world, part, type->collision_stay, contact);
        break;
    case PNI_CALL_TRIGGER_STAY:
        call_contact(world, part, type->trigger_stay, contact);
        break;
    default:
        break;
    }
}

// No callback may change the list: each list that callbacks add to is set aside before it is walked.
static void call(pni_stage* stage, pni_part* const* parts, size_t count, pni_callback callback,
                 const pn_contact* contact)
{
    for (size_t i = 0; i < count && !pn_world_stopped(stage->world);) {
        if (parts[i]->kind->type) {
            call_built_in(stage->world, parts[i++], callback, contact);
        } else if (stage->unplayed) {
            i++;
        } else {
            i += stage->host.call(stage->host.context, parts + i, count - i, callback, contact);
        }
    }
}

// Ending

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

// This reads every list, so it is done twice a tick, and not for each actor that is destroyed between ticks.
static void sweep(pni_stage* stage)
{
    if (stage->ended.count == 0) {
        return;
    }
    drop_ended(&stage->added);
    drop_ended(&stage->waiting);
    drop_ended(&stage->running);
    drop_ended(&stage->awakened);
    for (size_t i = 0; i < stage->ended.count; i++) {
        uint32_t place = stage->ended.items[i]->resting_place;
        if (place > 0) {
            stage->resting.items[place - 1] = stage->resting.items[--stage->resting.count];
            stage->resting.items[place - 1]->resting_place = place;
        }
        free(stage->ended.items[i]);
    }
    stage->ended.count = 0;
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

static void end_parts(pni_stage* stage, const pni_parts* ended)
{
    for (size_t i = 0; i < ended->count; i++) {
        pni_part* part = ended->items[i];
        part->removed = true; // releasing may run a finalizer, which must not get a new handle to it
        if (part->handle) {
            stage->host.release_part(stage->host.context, part);
        }
        part->state = PNI_PART_ENDED;
        pni_push(stage->ended, part);
    }
    tidy_actors(stage->world, ended);
    for (size_t i = 0; i < ended->count; i++) {
        const pni_part* part = ended->items[i];
        if (part->holder && part->holder != part->actor) {
            pni_entity_discard(stage->world, part->holder);
        } else if (part->holder && pn_actor_alive(stage->world, part->actor)) {
            pn_remove(stage->world, part->actor, part->kind->type);
        }
    }
}

static void end_actors(pni_stage* stage)
{
    size_t postponed = 0;
    for (size_t i = 0; i < stage->destroyed.count; i++) {
        pn_entity entity = stage->destroyed.items[i];
        pni_actor* actor = pni_actor_get(stage->world, entity);
        if (actor && actor->parts.count > 0) {
            pni_actor_hide(stage, actor);
            stage->destroyed.items[postponed++] = entity;
        } else {
            pni_entity_discard(stage->world, entity);
        }
    }
    stage->destroyed.count = postponed;
    stage->settled = 0;
}

void pni_turns_end_doomed(pni_stage* stage)
{
    pni_parts ended = stage->doomed.count > 0 ? call_destroy(stage) : (pni_parts){0};
    if (stage->host.end_orphans && ended.count + stage->destroyed.count > 0) {
        stage->host.end_orphans(stage->host.context);
    }
    if (stage->before_ending && ended.count + stage->destroyed.count > 0) {
        stage->before_ending(stage->world, &ended);
    }
    end_parts(stage, &ended);
    free(ended.items);
    end_actors(stage);
}

// The phases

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

static void enrol(pni_stage* stage, const pni_parts* starting)
{
    pni_parts joining = {0};
    for (size_t i = 0; i < starting->count; i++) {
        pni_part* part = starting->items[i];
        if (!part->kind->type || pni_is_behaviour(part->kind->type)) {
            pni_push(joining, part);
        } else {
            pni_push(stage->resting, part);
            part->resting_place = (uint32_t)stage->resting.count;
        }
    }
    merge(&stage->running, &joining);
    free(joining.items);
}

// One at a time, since a start may disable the actors after it.
static void start_each(pni_stage* stage, const pni_parts* parts, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        parts->items[i]->start_due = parts->items[i]->dormant;
        if (!parts->items[i]->dormant) {
            call(stage, &parts->items[i], 1, PNI_CALL_START, NULL);
        }
    }
}

static void start_awakened(pni_stage* stage)
{
    pni_parts awakened = stage->awakened;
    stage->awakened = (pni_parts){0};
    sort_turns(&awakened);
    for (size_t i = 0; i < awakened.count; i++) {
        pni_part* part = awakened.items[i];
        if (part->start_due) {
            part->dormant = !pn_actor_active(stage->world, part->actor);
            start_each(stage, &awakened, i, i + 1);
        }
    }
    free(awakened.items);
}

static void start(pn_world* world, void* context)
{
    pni_stage* stage = context;
    stage->unplayed = false;
    sweep(stage);
    pni_parts starting = stage->waiting;
    stage->waiting = (pni_parts){0};
    sort_turns(&starting);
    enrol(stage, &starting);
    tidy_actors(world, &starting);

    size_t on_old_actors = 0;
    for (size_t i = 0; i < starting.count; i++) {
        starting.items[i]->state = PNI_PART_RUNNING;
        on_old_actors += starting.items[i]->actor_id < stage->first_unstarted_id;
    }
    stage->first_unstarted_id = stage->next_actor_id;

    // New actors start first, and then the parts that were added to older ones.
    start_each(stage, &starting, on_old_actors, starting.count);
    start_each(stage, &starting, 0, on_old_actors);
    start_awakened(stage);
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

static void clean_up(pn_world* world, void* context)
{
    pni_stage* stage = context;
    pni_turns_end_doomed(stage);
    sweep(stage);
    for (size_t i = 0; i < stage->added.count; i++) {
        stage->added.items[i]->state = PNI_PART_WAITING;
        pni_push(stage->waiting, stage->added.items[i]);
    }
    tidy_actors(world, &stage->added);
    stage->added.count = 0;
}

static bool has_frame_hooks(const pni_stage* stage)
{
    for (size_t i = 0; i < stage->kinds.count; i++) {
        const pn_type* type = stage->kinds.items[i]->type;
        if (type && (type->update || type->late_update)) {
            return true;
        }
    }
    return false;
}

// No script runs in a frame, so if any is to be destroyed, all wait for the next tick.
static void end_frame(pni_stage* stage)
{
    for (size_t i = 0; i < stage->doomed.count; i++) {
        if (!stage->doomed.items[i]->kind->type) {
            return;
        }
    }
    pni_turns_end_doomed(stage);
}

static void frame(pn_world* world, void* context)
{
    pni_stage* stage = context;
    if (!has_frame_hooks(stage)) {
        return;
    }
    for (int late = 0; late < 2; late++) {
        for (size_t i = 0; i < stage->running.count && !pn_world_stopped(world); i++) {
            const pn_type* type = stage->running.items[i]->kind->type;
            if (type) {
                call_update(world, stage->running.items[i], late ? type->late_update : type->update);
            }
        }
    }
    end_frame(stage);
}

void pni_actor_notify(pni_stage* stage, pn_entity entity, pni_callback callback, const pn_contact* contact)
{
    static const char* const signals[] = {
        [PNI_CALL_COLLISION_ENTER] = "OnCollisionEnter", [PNI_CALL_COLLISION_EXIT] = "OnCollisionExit",
        [PNI_CALL_TRIGGER_ENTER] = "OnTriggerEnter",     [PNI_CALL_TRIGGER_EXIT] = "OnTriggerExit",
        [PNI_CALL_COLLISION_STAY] = "OnCollisionStay",   [PNI_CALL_TRIGGER_STAY] = "OnTriggerStay",
    };
    pni_signal_announce(stage->world, entity, signals[callback], contact->other);

    // A callback may add parts, which go to the end, and make actors, which moves this one.
    const pni_actor* actor;
    for (size_t i = 0;
         (actor = pni_actor_get(stage->world, entity)) && actor->may_listen && i < actor->parts.count; i++) {
        pni_part* part = actor->parts.items[i];
        if (part->state == PNI_PART_RUNNING && !part->dormant) {
            call(stage, &part, 1, callback, contact);
        }
    }
    if (actor && !actor->destroyed && !actor->inactive) {
        pni_signal_send(stage->world, entity, signals[callback], contact->other);
    }
}

void pni_turns_build(pni_stage* stage)
{
    static const pn_system systems[] = {
        {.name = "start", .phase = PN_PHASE_START, .run = start},
        {.name = "update", .phase = PN_PHASE_UPDATE, .run = update},
        {.name = "late_update", .phase = PN_PHASE_LATE, .run = late_update},
        {.name = "cleanup", .phase = PN_PHASE_CLEANUP, .run = clean_up},
        {.name = "frame_update", .phase = PN_PHASE_FRAME, .run = frame},
    };
    for (size_t i = 0; i < PNI_COUNT(systems); i++) {
        pn_system system = systems[i];
        system.context = stage;
        pn_system_add(stage->world, &system);
    }
}
