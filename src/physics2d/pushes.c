// Forces, impulses, mass and sleep.
#include "base/numbers.h"
#include "physics2d/physics.h"

static pni_b2_mass mass_of(pn_world* world, pn_rigidbody* self)
{
    const pni_body* body = self->internal.body;
    if (!body || self->mass != body->traits.mass) {
        pni_rigidbody_bring_into_range(world, self);
    }
    return pni_bulk_mass(body ? body->bulk : pni_rigidbody_bulk(self), self->mass);
}

float pn_rigidbody_mass(pn_world* world, pn_entity entity)
{
    pn_rigidbody* self = pn_get(world, entity, &pn_rigidbody_type);
    return self ? mass_of(world, self).mass : 0;
}

// About the centre of mass, and in doubles, where a long arm times a large force cannot overflow.
static double moment_of(pn_world* world, pn_entity entity, pni_b2_mass mass, pn_vec2 push, pn_vec2 point)
{
    pn_vec2 center = pn_vec2_add(pn_rigidbody_position(world, entity),
                                 pn_vec2_rotate(mass.center, pn_rigidbody_rotation(world, entity)));
    pn_vec2 arm = pn_vec2_subtract(point, center);
    return (double)arm.x * push.y - (double)arm.y * push.x;
}

static float limited(double number, double limit)
{
    return (float)PNI_CLAMP(number, -limit, limit);
}

// NULL, and perhaps a warning, if there is no body to push.
static pn_rigidbody* forced(pn_world* world, pn_entity entity, const char* method, const char* what,
                            pn_vec2 force)
{
    pn_rigidbody* self = pni_rigidbody_writable(world, entity, what, force, PNI_FORCE_LIMIT);
    if (self && !self->internal.body) {
        pn_log(world, PN_LOG_WARNING,
               "%s does nothing before the Rigidbody has started; SetVelocity works at any time", method);
        return NULL;
    }
    return self;
}

// More would only be cut to the quarter turn that a step allows, and could overflow on the way there.
static void twist(pn_world* world, pn_rigidbody* self, double torque)
{
    pni_b2_mass mass = mass_of(world, self);
    double most = (double)pni_mass_inertia_about(mass, mass.center) * PNI_PHYSICS_LIMIT;
    pni_b2_body_add_torque(self->internal.body->box2d, limited(torque, fmin(most, PNI_FORCE_LIMIT)));
}

void pn_rigidbody_add_force(pn_world* world, pn_entity entity, pn_vec2 force)
{
    const pn_rigidbody* self = forced(world, entity, "AddForce", "the force given to AddForce", force);
    if (self) {
        pni_b2_body_add_force(self->internal.body->box2d, force);
    }
}

void pn_rigidbody_add_force_at(pn_world* world, pn_entity entity, pn_vec2 force, pn_vec2 point)
{
    pn_rigidbody* self =
        forced(world, entity, "AddForceAtPoint", "the force given to AddForceAtPoint", force);
    if (self && pni_physics_accepts(world, "the point given to AddForceAtPoint", point, PNI_PHYSICS_LIMIT)) {
        pni_b2_body_add_force(self->internal.body->box2d, force);
        twist(world, self, moment_of(world, entity, mass_of(world, self), force, point));
    }
}

void pn_rigidbody_add_torque(pn_world* world, pn_entity entity, float torque)
{
    pn_rigidbody* self =
        forced(world, entity, "AddTorque", "the torque given to AddTorque", (pn_vec2){torque, 0});
    if (self) {
        twist(world, self, torque);
    }
}

// An impulse is a change of velocity, and so works wherever setting one does. No mass if it is to be dropped.
static pni_b2_mass struck(pn_world* world, pn_entity entity, const char* what, pn_vec2 impulse)
{
    pn_rigidbody* self = pni_rigidbody_writable(world, entity, what, impulse, PNI_FORCE_LIMIT);
    return self && self->body_type == PN_BODY_DYNAMIC ? mass_of(world, self) : (pni_b2_mass){0};
}

static void speed_up(pn_world* world, pn_entity entity, pni_b2_mass mass, pn_vec2 impulse)
{
    pn_vec2 velocity = pn_rigidbody_velocity(world, entity);
    velocity.x = limited(velocity.x + (double)impulse.x / mass.mass, PNI_PHYSICS_LIMIT);
    velocity.y = limited(velocity.y + (double)impulse.y / mass.mass, PNI_PHYSICS_LIMIT);
    pn_rigidbody_set_velocity(world, entity, velocity);
}

static void spin_up(pn_world* world, pn_entity entity, pni_b2_mass mass, double impulse)
{
    double gain = impulse / pni_mass_inertia_about(mass, mass.center) * pni_degrees(1);
    pn_rigidbody_set_angular_velocity(
        world, entity, limited(pn_rigidbody_angular_velocity(world, entity) + gain, PNI_PHYSICS_LIMIT));
}

void pn_rigidbody_add_impulse(pn_world* world, pn_entity entity, pn_vec2 impulse)
{
    pni_b2_mass mass = struck(world, entity, "the impulse given to AddImpulse", impulse);
    if (mass.mass > 0) {
        speed_up(world, entity, mass, impulse);
    }
}

void pn_rigidbody_add_impulse_at(pn_world* world, pn_entity entity, pn_vec2 impulse, pn_vec2 point)
{
    pni_b2_mass mass = struck(world, entity, "the impulse given to AddImpulseAtPoint", impulse);
    if (mass.mass > 0 &&
        pni_physics_accepts(world, "the point given to AddImpulseAtPoint", point, PNI_PHYSICS_LIMIT)) {
        speed_up(world, entity, mass, impulse);
        spin_up(world, entity, mass, moment_of(world, entity, mass, impulse, point));
    }
}

void pn_rigidbody_add_angular_impulse(pn_world* world, pn_entity entity, float impulse)
{
    pni_b2_mass mass = struck(world, entity, "the impulse given to AddAngularImpulse", (pn_vec2){impulse, 0});
    if (mass.mass > 0) {
        spin_up(world, entity, mass, impulse);
    }
}

static pni_b2_body* box2d_of(pn_world* world, pn_entity entity)
{
    pn_rigidbody* self = pn_get(world, entity, &pn_rigidbody_type);
    if (!self || !self->internal.body) {
        return NULL;
    }
    pni_rigidbody_refresh(self);
    return self->internal.body->box2d;
}

bool pn_rigidbody_awake(pn_world* world, pn_entity entity)
{
    const pni_b2_body* body = box2d_of(world, entity);
    return body && pni_b2_body_awake(body);
}

void pn_rigidbody_wake(pn_world* world, pn_entity entity)
{
    pni_b2_body* body = box2d_of(world, entity);
    if (body) {
        pni_b2_body_wake(body);
    }
}

void pn_rigidbody_sleep(pn_world* world, pn_entity entity)
{
    pni_b2_body* body = box2d_of(world, entity);
    if (body) {
        pni_b2_body_sleep(body);
    }
}
