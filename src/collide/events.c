// Telling actors of their contacts.
#include "collide/space.h"

#include <string.h>

static const pn_vec2 nowhere = {-999, -999}; // as for the exits of a Rigidbody

static pni_callback callback_of(const pn_collision* collision)
{
    static const pni_callback callbacks[][2] = {
        [PN_CONTACT_ENTER] = {PNI_CALL_COLLISION_ENTER, PNI_CALL_TRIGGER_ENTER},
        [PN_CONTACT_STAY] = {PNI_CALL_COLLISION_STAY, PNI_CALL_TRIGGER_STAY},
        [PN_CONTACT_EXIT] = {PNI_CALL_COLLISION_EXIT, PNI_CALL_TRIGGER_EXIT},
    };
    return callbacks[collision->phase][collision->trigger];
}

// Both are told, even if the first destroys the second or itself.
static void send(pni_space* space, const pni_touch* touch, pn_contact_phase phase)
{
    const pni_proxy* a = &space->proxies.items[touch->pair.first];
    const pni_proxy* b = &space->proxies.items[touch->pair.second];
    pn_collision collision = {{a->actor, b->actor}, {a->holder, b->holder}, {a->layer, b->layer}, phase,
                              touch->trigger,       touch->point,           touch->normal};
    pni_push(space->collisions, collision);
    if (!a->listens && !b->listens && !space->has_called) { // a callback may have added a listener
        return;
    }
    bool is_exit = phase == PN_CONTACT_EXIT;
    pn_vec2 approach = pn_vec2_subtract(a->velocity, b->velocity);
    const pn_contact contacts[] = {
        {b->actor, is_exit ? nowhere : touch->point, is_exit ? nowhere : touch->normal, approach},
        {a->actor, is_exit ? nowhere : touch->point, is_exit ? nowhere : pni_opposite(touch->normal),
         pni_opposite(approach)},
    };
    space->has_called = true;
    for (size_t i = 0; i < PNI_COUNT(contacts); i++) {
        pni_actor_notify(pni_stage_of(space->world), collision.actors[i], callback_of(&collision),
                         &contacts[i]);
    }
}

static bool both_work(const pni_space* space, pni_pair pair)
{
    const pni_proxy* a = &space->proxies.items[pair.first];
    const pni_proxy* b = &space->proxies.items[pair.second];
    return pni_holder_works(space->world, a->holder, a->is_map) &&
           pni_holder_works(space->world, b->holder, b->is_map);
}

// A bullet that is destroyed at the first thing on its path does not go on to hit the second. Both are looked
// at again in the next tick, in case they are back by then.
static void send_unless_gone(pni_space* space, const pni_event* event)
{
    if (!space->has_called || both_work(space, event->touch.pair)) {
        send(space, &event->touch, event->phase);
        return;
    }
    space->touches.items[event->index].is_void = event->phase == PN_CONTACT_ENTER;
    space->proxies.items[event->touch.pair.first].restless = true;
}

static int compare_times(const void* left, const void* right)
{
    const pni_event* a = left;
    const pni_event* b = right;
    if (a->touch.time != b->touch.time) {
        return a->touch.time < b->touch.time ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

// Keeps only the exits that have been sent ahead of this step.
static void begin_list(pni_space* space)
{
    if (space->early_exits > 0) {
        memmove(space->collisions.items,
                space->collisions.items + space->collisions.count - space->early_exits,
                space->early_exits * sizeof(pn_collision));
    }
    space->collisions.count = space->early_exits;
    space->early_exits = 0;
    space->has_called = false;
}

void pni_events_send(pni_space* space)
{
    begin_list(space);
    pni_events enters = {0};
    for (size_t i = 0; i < space->events.count; i++) {
        const pni_event* event = &space->events.items[i];
        if (event->phase == PN_CONTACT_EXIT) {
            send(space, &event->touch, PN_CONTACT_EXIT);
        } else if (event->phase == PN_CONTACT_ENTER) {
            pni_push(enters, *event);
        }
    }
    pni_sort(enters.items, enters.count, sizeof(pni_event), compare_times);
    for (size_t i = 0; i < enters.count; i++) {
        send_unless_gone(space, &enters.items[i]);
    }
    for (size_t i = 0; i < space->events.count; i++) {
        if (space->events.items[i].phase == PN_CONTACT_STAY) {
            send_unless_gone(space, &space->events.items[i]);
        }
    }
    space->events.count = 0;
    free(enters.items);
}

static bool retire(pni_proxy* proxy)
{
    if (proxy) {
        proxy->role = PNI_ROLE_NONE;
        proxy->restless = true;
    }
    return proxy != NULL;
}

// Returns whether there were any.
static bool retire_ending(pni_space* space, const pni_parts* parts)
{
    const pni_stage* stage = pni_stage_of(space->world);
    bool any = false;
    for (size_t i = 0; i < parts->count; i++) {
        any |= parts->items[i]->kind->type == &pn_collider_type &&
               retire(pni_proxy_find(space, parts->items[i]->holder));
    }
    for (size_t i = 0; i < stage->destroyed.count; i++) {
        any |= retire(pni_proxy_find(space, stage->destroyed.items[i]));
    }
    for (size_t i = 0; i < space->maps.count; i++) {
        pni_proxy* map = &space->proxies.items[space->maps.items[i]];
        any |=
            map->role != PNI_ROLE_NONE && !pni_holder_works(space->world, map->holder, true) && retire(map);
    }
    return any;
}

void pni_events_send_early(pn_world* world, const pni_parts* ending)
{
    pni_space* space = pni_space_of(world);
    if (space->touches.count == 0 || !retire_ending(space, ending)) {
        return;
    }
    space->has_called = true;
    for (size_t i = 0; i < space->touches.count; i++) {
        pni_touch* touch = &space->touches.items[i];
        bool has_retired = space->proxies.items[touch->pair.first].role == PNI_ROLE_NONE ||
                           space->proxies.items[touch->pair.second].role == PNI_ROLE_NONE;
        if (has_retired && !touch->is_void && !both_work(space, touch->pair)) {
            touch->is_void = true;
            space->early_exits++;
            send(space, touch, PN_CONTACT_EXIT);
        }
    }
}
