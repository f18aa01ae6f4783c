// The contacts that go out to scripts. Two actors touch while any of their bodies do.
#include "physics3d/physics.h"

static const pn_vec3 no_point = {-999, -999, -999};

typedef struct pair_key {
    pn_entity low, high;
    uint64_t trigger;
} pair_key;

// Returns whether this was the first touch of the two actors, or the last.
static bool count_touch(pni_physics3d* physics, const pni_jolt_touch* touch)
{
    const pn_entity* actors = touch->actors;
    pair_key key = {PNI_MIN(actors[0], actors[1]), PNI_MAX(actors[0], actors[1]), touch->trigger};
    size_t* count = pni_map_find(&physics->touches, &key, sizeof key);
    if (!count) {
        count = pni_alloc(sizeof *count);
        pni_map_insert(&physics->touches, &key, sizeof key, count);
    }
    if (touch->began) {
        return ++*count == 1;
    }
    if (--*count > 0) {
        return false;
    }
    pni_map_erase(&physics->touches, &key, sizeof key);
    free(count);
    return true;
}

static pn_vec3 seen_from(int side, pn_vec3 vector)
{
    return side == 0 ? vector : pn_vec3_subtract((pn_vec3){0}, vector);
}

// An actor is in the simulation from the tick in which it is made, but its scripts listen only from the next.
static bool is_yet_to_start(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    if (!actor || !actor->may_listen) {
        return false;
    }
    for (size_t i = 0; i < actor->parts.count; i++) {
        if (actor->parts.items[i]->state >= PNI_PART_RUNNING) {
            return false;
        }
    }
    return actor->parts.count > 0;
}

static void send(pni_physics3d* physics, pni_notice3d notice)
{
    if (is_yet_to_start(physics->world, notice.actor)) {
        pni_push(physics->postponed, notice);
    } else {
        pni_actor_notify(physics->stage, notice.actor, notice.callback, &notice.contact);
    }
}

// Those that must wait longer go back into the list, at places that have been read.
static void send_postponed(pni_physics3d* physics)
{
    size_t count = physics->postponed.count;
    physics->postponed.count = 0;
    for (size_t i = 0; i < count; i++) {
        send(physics, physics->postponed.items[i]);
    }
}

static void notify(pni_physics3d* physics, const pni_jolt_touch* touch, int side)
{
    static const pni_callback callbacks[2][2] = {{PNI_CALL_COLLISION_EXIT, PNI_CALL_COLLISION_ENTER},
                                                 {PNI_CALL_TRIGGER_EXIT, PNI_CALL_TRIGGER_ENTER}};
    pn_contact contact = {
        .other = touch->actors[!side],
        .is_3d = true,
        .point_3d = touch->began ? touch->point : no_point,
        .normal_3d = touch->began ? seen_from(side, touch->normal) : no_point,
        .relative_velocity_3d = seen_from(side, touch->relative_velocity),
        .collider = touch->colliders[side],
        .other_collider = touch->colliders[!side],
    };
    contact.point = pni_vec3_flat(contact.point_3d);
    contact.normal = pni_vec3_flat(contact.normal_3d);
    contact.relative_velocity = pni_vec3_flat(contact.relative_velocity_3d);
    send(physics, (pni_notice3d){touch->actors[side], callbacks[touch->trigger][touch->began], contact});
}

static void deliver(pni_physics3d* physics, const pni_jolt_touch* touches, size_t count, bool began)
{
    for (size_t i = 0; i < count; i++) {
        if (touches[i].began == began && count_touch(physics, &touches[i])) {
            notify(physics, &touches[i], 0);
            notify(physics, &touches[i], 1);
        }
    }
}

// What began goes first, so that actors of which one body takes over from another never seem to part.
void pni_contacts3d_deliver(pni_physics3d* physics)
{
    if (physics->delivering || !physics->space) {
        return;
    }
    physics->delivering = true;
    send_postponed(physics);
    for (size_t count = 1; count > 0;) {
        const pni_jolt_touch* touches = physics->jolt->world->take_touches(physics->space, &count);
        deliver(physics, touches, count, true);
        deliver(physics, touches, count, false);
    }
    physics->delivering = false;
}
