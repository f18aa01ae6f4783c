// What a game asks of a Rigidbody3D, and does to it.
#include "base/numbers.h"
#include "physics3d/physics.h"

static const pni_jolt_bodies* jolt(const pn_world* world)
{
    return pni_physics3d_find(world)->jolt->body;
}

// The spin is in degrees. A component without a body answers with what it starts with, or ended with.
static pni_jolt_motion motion_of(pn_world* world, pn_entity entity)
{
    const pni_body3d* body = pni_body3d_current(world, entity);
    if (body) {
        pni_jolt_motion motion = jolt(world)->motion(body->jolt);
        return (pni_jolt_motion){motion.linear, pn_vec3_scale(motion.angular, pni_degrees(1))};
    }
    const pn_rigidbody3d* data = pn_get(world, entity, &pn_rigidbody3d_type);
    return data ? (pni_jolt_motion){data->start_velocity, data->start_angular_velocity}
                : (pni_jolt_motion){0};
}

pn_vec3 pn_rigidbody3d_velocity(pn_world* world, pn_entity entity)
{
    return motion_of(world, entity).linear;
}

pn_vec3 pn_rigidbody3d_angular_velocity(pn_world* world, pn_entity entity)
{
    return motion_of(world, entity).angular;
}

pn_vec3 pn_rigidbody3d_center_of_mass(pn_world* world, pn_entity entity)
{
    const pni_body3d* body = pni_body3d_current(world, entity);
    if (body && body->simulated) {
        return jolt(world)->center(body->jolt);
    }
    return pn_has(world, entity, &pn_rigidbody3d_type)
               ? pn_transform_world_position(world, pn_actor_of(world, entity))
               : (pn_vec3){0};
}

pn_vec3 pn_rigidbody3d_velocity_at(pn_world* world, pn_entity entity, pn_vec3 point)
{
    pni_jolt_motion motion = motion_of(world, entity);
    if (!pni_physics3d_accepts(world, entity, "the point", point)) {
        return motion.linear;
    }
    pn_vec3 arm = pn_vec3_subtract(point, pn_rigidbody3d_center_of_mass(world, entity));
    return pn_vec3_add(motion.linear, pn_vec3_cross(pn_vec3_scale(motion.angular, pni_radians(1)), arm));
}

// NULL if the value is to be dropped.
static pni_body3d* body_for(pn_world* world, pn_entity entity, const char* what, pn_vec3 value)
{
    return pni_physics3d_accepts(world, entity, what, value) ? pni_body3d_current(world, entity) : NULL;
}

static void set_motion(pn_world* world, pn_entity entity, pn_vec3 velocity, bool angular)
{
    pni_body3d* body = body_for(world, entity, angular ? "the angular velocity" : "the velocity", velocity);
    if (!body) {
        return;
    }
    pni_jolt_motion motion = body->steered ? (pni_jolt_motion){0} : jolt(world)->motion(body->jolt);
    if (angular) {
        motion.angular = pn_vec3_scale(velocity, pni_radians(1));
    } else {
        motion.linear = velocity;
    }
    body->steered = false;
    jolt(world)->set_motion(body->jolt, motion);
}

void pn_rigidbody3d_set_velocity(pn_world* world, pn_entity entity, pn_vec3 velocity)
{
    set_motion(world, entity, velocity, false);
}

void pn_rigidbody3d_set_angular_velocity(pn_world* world, pn_entity entity, pn_vec3 velocity)
{
    set_motion(world, entity, velocity, true);
}

typedef enum push_kind {
    FORCE,
    IMPULSE,
} push_kind;

// `point` may be NULL for the centre of mass.
static void push(pn_world* world, pn_entity entity, push_kind kind, pn_vec3 amount, const pn_vec3* point)
{
    const pni_body3d* body = body_for(world, entity, kind == FORCE ? "the force" : "the impulse", amount);
    if (!body || (point && !pni_physics3d_accepts(world, entity, "the point", *point))) {
        return;
    }
    pni_jolt_motion both = {amount};
    if (point) {
        both.angular = pn_vec3_cross(pn_vec3_subtract(*point, jolt(world)->center(body->jolt)), amount);
    }
    (kind == FORCE ? jolt(world)->push : jolt(world)->strike)(body->jolt, both);
}

void pn_rigidbody3d_add_force(pn_world* world, pn_entity entity, pn_vec3 force)
{
    push(world, entity, FORCE, force, NULL);
}

void pn_rigidbody3d_add_force_at(pn_world* world, pn_entity entity, pn_vec3 force, pn_vec3 point)
{
    push(world, entity, FORCE, force, &point);
}

void pn_rigidbody3d_add_impulse(pn_world* world, pn_entity entity, pn_vec3 impulse)
{
    push(world, entity, IMPULSE, impulse, NULL);
}

void pn_rigidbody3d_add_impulse_at(pn_world* world, pn_entity entity, pn_vec3 impulse, pn_vec3 point)
{
    push(world, entity, IMPULSE, impulse, &point);
}

void pn_rigidbody3d_add_torque(pn_world* world, pn_entity entity, pn_vec3 torque)
{
    const pni_body3d* body = body_for(world, entity, "the torque", torque);
    if (body) {
        jolt(world)->push(body->jolt, (pni_jolt_motion){.angular = torque});
    }
}

void pn_rigidbody3d_add_angular_impulse(pn_world* world, pn_entity entity, pn_vec3 impulse)
{
    const pni_body3d* body = body_for(world, entity, "the angular impulse", impulse);
    if (body) {
        jolt(world)->strike(body->jolt, (pni_jolt_motion){.angular = impulse});
    }
}

bool pn_rigidbody3d_awake(pn_world* world, pn_entity entity)
{
    const pni_body3d* body = pni_body3d_current(world, entity);
    return body && jolt(world)->awake(body->jolt);
}

static void set_awake(pn_world* world, pn_entity entity, bool awake)
{
    const pni_body3d* body = pni_body3d_current(world, entity);
    if (body) {
        jolt(world)->set_awake(body->jolt, awake);
    }
}

void pn_rigidbody3d_wake(pn_world* world, pn_entity entity)
{
    set_awake(world, entity, true);
}

void pn_rigidbody3d_sleep(pn_world* world, pn_entity entity)
{
    set_awake(world, entity, false);
}
