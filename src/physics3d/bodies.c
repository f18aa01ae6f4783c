// Keeps each Rigidbody3D in Jolt's world, with the fields and the colliders that it has now.
#include "base/numbers.h"
#include "physics3d/physics.h"

void pni_body3d_enlist(pn_world* world, pn_entity entity, void* data)
{
    pn_rigidbody3d* component = data;
    if (component->internal.record) {
        return;
    }
    pni_physics3d* physics = pni_physics3d_of(world);
    pni_body3d* body = pni_alloc(sizeof *body);
    *body = (pni_body3d){
        .node = pni_node_acquire(physics, pn_actor_of(world, entity)),
        .holder = entity,
    };
    component->internal.record = body;
    pni_push(physics->bodies, body);
    physics->pointers_good = false;
}

void pni_body3d_mark_dirty(pni_physics3d* physics, pni_body3d* body)
{
    if (!body->dirty) {
        body->dirty = true;
        pni_push(physics->dirty, body);
    }
}

void pni_body3d_end(pni_physics3d* physics, pni_body3d* body)
{
    if (!body->node) {
        return;
    }
    for (size_t i = 0; i < body->members.count; i++) {
        body->members.items[i]->body = NULL;
        body->members.items[i]->stale = true;
    }
    free(body->members.items);
    if (body->jolt) {
        physics->jolt->body->destroy(body->jolt);
        body->jolt = NULL;
    }
    if (body->node->body == body) {
        body->node->body = NULL;
    }
    pni_node_release(physics, body->node);
    body->node = NULL;
    physics->records_ended = true;
}

// One that was enlisted before its add took effect may have been dropped without a word.
static bool take_pointer(pni_physics3d* physics, pni_body3d* body)
{
    pn_rigidbody3d* data = pn_get(physics->world, body->holder, &pn_rigidbody3d_type);
    if (!data || data->internal.record != body) {
        pni_body3d_end(physics, body);
        return false;
    }
    bool active = pn_actor_active(physics->world, body->node->actor);
    physics->pointers_good &= data == body->data && active == body->active;
    body->data = data;
    body->active = active;
    return true;
}

// Returns whether its colliders have to think again.
static bool follow_fields(pni_physics3d* physics, pni_body3d* body)
{
    pn_body_type old_type = body->seen.body_type;
    if (memcmp((char*)body->data, (char*)&body->seen, offsetof(pn_rigidbody3d, internal)) != 0 ||
        !body->jolt) {
        pni_physics3d_take_fields(physics->world, body->holder, &pn_rigidbody3d_type, body->data,
                                  &body->seen);
        pni_body3d_mark_dirty(physics, body);
    }
    bool present = body->active && !body->data->internal.disabled;
    if (present == body->present && body->seen.body_type == old_type) {
        return false;
    }
    body->present = present;
    body->steered = false;
    pni_body3d_mark_dirty(physics, body);
    return true;
}

static bool take_actor(pni_physics3d* physics, pni_body3d* body)
{
    if (body->node->body) {
        return false;
    }
    body->node->body = body;
    follow_fields(physics, body);
    return true;
}

void pni_bodies3d_admit(pni_physics3d* physics)
{
    size_t first = physics->admitted_bodies;
    physics->admitted_bodies = physics->bodies.count;
    for (size_t i = first; i < physics->bodies.count; i++) {
        pni_body3d* body = physics->bodies.items[i];
        if (body->node && take_pointer(physics, body) && !take_actor(physics, body)) {
            pni_physics3d_warn(physics->world, body->holder, &pn_rigidbody3d_type,
                               "is not its first, and does nothing while that is there");
        }
    }
    for (size_t i = first; i < physics->bodies.count; i++) {
        pni_body3d* body = physics->bodies.items[i];
        if (body->node && body->node->body == body) {
            pni_node_refresh(physics, body->node);
            pni_colliders3d_refresh_below(physics, body->node);
        }
    }
}

void pni_bodies3d_refresh(pni_physics3d* physics)
{
    bool pointers_good = physics->pointers_good;
    for (size_t i = 0; i < physics->bodies.count; i++) {
        pni_body3d* body = physics->bodies.items[i];
        if (!body->node || !(pointers_good || take_pointer(physics, body))) {
            continue;
        }
        if (take_actor(physics, body)) {
            pni_colliders3d_refresh_below(physics, body->node);
        } else if (body->node->body == body && follow_fields(physics, body)) {
            for (size_t j = 0; j < body->members.count; j++) {
                body->members.items[j]->stale = true;
            }
        }
    }
}

static pni_jolt_traits traits_of(const pni_body3d* body)
{
    const pn_rigidbody3d* fields = &body->seen;
    return (pni_jolt_traits){
        .type = fields->body_type,
        .mass = fields->mass,
        .linear_damping = fields->linear_damping,
        .angular_damping = fields->angular_friction,
        .gravity_scale = fields->gravity_scale,
        .center_offset = fields->center_offset,
        .locked_position = fields->lock_position,
        .locked_rotation = fields->fixed_rotation ? PN_LOCK_X | PN_LOCK_Y | PN_LOCK_Z : fields->lock_rotation,
        .precise = fields->precise,
        .stay_awake = fields->stay_awake,
        .family = body->node->actor,
    };
}

static bool create(pni_physics3d* physics, pni_body3d* body)
{
    body->jolt = pni_physics3d_create_body(
        physics, (pni_jolt_body_def){.owner = body, .actor = body->node->actor, .pose.rotation.w = 1});
    if (body->jolt) {
        pni_jolt_motion motion = {body->seen.start_velocity,
                                  pn_vec3_scale(body->seen.start_angular_velocity, pni_radians(1))};
        physics->jolt->body->set_motion(body->jolt, motion);
    }
    return body->jolt != NULL;
}

static void configure(pni_physics3d* physics, pni_body3d* body)
{
    physics->pieces.count = 0;
    for (size_t i = 0; i < body->members.count; i++) {
        const pni_collider3d* member = body->members.items[i];
        if (member->piece.shape && !member->own) {
            pni_push(physics->pieces, member->piece);
        }
    }
    pni_jolt_traits traits = traits_of(body);
    if (!physics->jolt->body->configure(body->jolt, &traits, physics->pieces.items, physics->pieces.count)) {
        pni_physics3d_warn(physics->world, body->holder, &pn_rigidbody3d_type,
                           "has too many large meshes, and meets nothing; a static collider needs no body");
    }
}

void pni_bodies3d_rebuild(pni_physics3d* physics)
{
    for (size_t i = 0; i < physics->dirty.count; i++) {
        pni_body3d* body = physics->dirty.items[i];
        body->dirty = false;
        if (body->node && (body->jolt || create(physics, body))) {
            if (body->present) {
                configure(physics, body);
            }
            pni_body3d_place(physics, body);
        }
    }
    physics->dirty.count = 0;
}

// A collider that was added in this very system has not had its on_add, and an impulse needs its inertia.
static pni_body3d* enlist_now(pn_world* world, pn_entity entity)
{
    pn_rigidbody3d* data = pn_get(world, entity, &pn_rigidbody3d_type);
    if (data && !data->internal.record && !data->internal.ended) {
        pni_body3d_enlist(world, entity, data);
        pn_collider3d* collider = pn_get(world, entity, &pn_collider3d_type);
        if (collider && !collider->internal.ended) {
            pni_collider3d_enlist(world, entity, collider);
        }
    }
    return data ? data->internal.record : NULL;
}

pni_body3d* pni_body3d_current(pn_world* world, pn_entity entity)
{
    pni_body3d* body = enlist_now(world, entity);
    pni_physics3d* physics = pni_physics3d_find(world);
    if (!body || !pni_physics3d_admit(physics) || !body->jolt || !take_pointer(physics, body)) {
        return NULL;
    }
    pni_node_refresh(physics, body->node);
    bool rescaled = body->version != body->node->version && body->seen.body_type == PN_BODY_DYNAMIC;
    if (follow_fields(physics, body) || rescaled) {
        pni_colliders3d_refresh_below(physics, body->node);
    }
    pni_bodies3d_rebuild(physics);
    pni_body3d_place(physics, body);
    return body;
}
