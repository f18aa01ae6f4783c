// What a game can ask of a Rigidbody: before it has a body, while it has one, and afterwards.
#include "base/numbers.h"
#include "physics2d/physics.h"

static const pn_rigidbody* readable(const pn_world* world, pn_entity entity)
{
    static const pn_rigidbody absent = {.internal.ended = true};
    const pn_rigidbody* self = pn_get(world, entity, &pn_rigidbody_type);
    return self ? self : &absent;
}

pn_rigidbody* pni_rigidbody_writable(pn_world* world, pn_entity entity, const char* what, pn_vec2 value,
                                     float limit)
{
    if (!pni_physics_accepts(world, what, value, limit)) {
        return NULL;
    }
    pn_rigidbody* self = pn_get(world, entity, &pn_rigidbody_type);
    if (!self || self->internal.ended) {
        return NULL;
    }
    pni_rigidbody_refresh(self);
    return self;
}

static pn_rigidbody* taking_vector(pn_world* world, pn_entity entity, const char* what, pn_vec2 value)
{
    return pni_rigidbody_writable(world, entity, what, value, PNI_PHYSICS_LIMIT);
}

static pn_rigidbody* taking_number(pn_world* world, pn_entity entity, const char* what, float value)
{
    return taking_vector(world, entity, what, (pn_vec2){value, 0});
}

static pni_pose pose_of(pn_world* world, pn_entity entity)
{
    const pn_rigidbody* self = readable(world, entity);
    if (self->internal.body) {
        return pni_body_pose(self->internal.body);
    }
    if (self->internal.ended) {
        return (pni_pose){self->internal.last_position, self->internal.last_angle};
    }
    pni_placement placement = pni_rigidbody_placement(world, entity, self);
    return (pni_pose){placement.position, pni_radians(placement.rotation)};
}

pn_vec2 pn_rigidbody_position(pn_world* world, pn_entity entity)
{
    return pose_of(world, entity).position;
}

void pn_rigidbody_set_position(pn_world* world, pn_entity entity, pn_vec2 position)
{
    pn_rigidbody* self = taking_vector(world, entity, "the position given to SetPosition", position);
    if (self && self->internal.body) {
        pni_body_set_position(self->internal.body, position);
    } else if (self) {
        self->x = position.x;
        self->y = position.y;
        self->internal.x_given = true;
        self->internal.y_given = true;
    }
}

float pn_rigidbody_rotation(pn_world* world, pn_entity entity)
{
    const pn_rigidbody* self = readable(world, entity);
    if (self->internal.body || self->internal.ended) {
        return pni_degrees(pose_of(world, entity).angle);
    }
    return pni_rigidbody_placement(world, entity, self).rotation;
}

// The body wants radians and the field degrees. Each gets its own, to be rounded no more than once.
static void turn(pn_rigidbody* self, float angle, float degrees)
{
    if (self && self->internal.body) {
        pni_body_set_angle(self->internal.body, angle);
    } else if (self) {
        self->rotation = degrees;
        self->internal.rotation_given = true;
    }
}

void pn_rigidbody_set_rotation(pn_world* world, pn_entity entity, float degrees)
{
    turn(taking_number(world, entity, "the angle given to SetRotation", degrees), pni_radians(degrees),
         degrees);
}

pn_vec2 pn_rigidbody_up_direction(pn_world* world, pn_entity entity)
{
    float angle = pose_of(world, entity).angle;
    return (pn_vec2){sinf(angle), -cosf(angle)};
}

void pn_rigidbody_set_up_direction(pn_world* world, pn_entity entity, pn_vec2 direction)
{
    pn_rigidbody* self = taking_vector(world, entity, "the direction given to SetUpDirection", direction);
    float angle = atan2f(direction.x, -direction.y);
    turn(self, angle, pni_degrees(angle));
}

pn_vec2 pn_rigidbody_right_direction(pn_world* world, pn_entity entity)
{
    float angle = pose_of(world, entity).angle;
    return (pn_vec2){cosf(angle), sinf(angle)};
}

void pn_rigidbody_set_right_direction(pn_world* world, pn_entity entity, pn_vec2 direction)
{
    pn_rigidbody* self = taking_vector(world, entity, "the direction given to SetRightDirection", direction);
    float angle = atan2f(direction.x, -direction.y) - PNI_PI / 2;
    turn(self, angle, pni_degrees(angle));
}

// Box2D gives a static body no velocity, and cannot change its type in a step.
static bool waits_to_move(const pn_rigidbody* self)
{
    const pni_body* body = self->internal.body;
    return body && body->traits.type == PN_BODY_STATIC && self->body_type != PN_BODY_STATIC;
}

pn_vec2 pn_rigidbody_velocity(pn_world* world, pn_entity entity)
{
    const pn_rigidbody* self = readable(world, entity);
    if (waits_to_move(self)) {
        return self->internal.body->due_velocity;
    }
    if (self->internal.body) {
        return pni_b2_body_velocity(self->internal.body->box2d);
    }
    return self->internal.ended ? self->internal.last_velocity : self->start_velocity;
}

void pn_rigidbody_set_velocity(pn_world* world, pn_entity entity, pn_vec2 velocity)
{
    pn_rigidbody* self = taking_vector(world, entity, "the velocity given to SetVelocity", velocity);
    if (self && waits_to_move(self)) {
        self->internal.body->due_velocity = velocity;
    } else if (self && self->internal.body) {
        pni_b2_body_set_velocity(self->internal.body->box2d, velocity);
    } else if (self) {
        self->start_velocity = velocity;
    }
}

float pn_rigidbody_angular_velocity(pn_world* world, pn_entity entity)
{
    const pn_rigidbody* self = readable(world, entity);
    if (waits_to_move(self)) {
        return pni_degrees(self->internal.body->due_spin);
    }
    if (self->internal.body) {
        return pni_degrees(pni_b2_body_angular_velocity(self->internal.body->box2d));
    }
    return self->internal.ended ? self->internal.last_angular_velocity : self->start_angular_velocity;
}

void pn_rigidbody_set_angular_velocity(pn_world* world, pn_entity entity, float degrees_per_second)
{
    pn_rigidbody* self =
        taking_number(world, entity, "the spin given to SetAngularVelocity", degrees_per_second);
    if (self && self->fixed_rotation) {
        return;
    }
    if (self && waits_to_move(self)) {
        self->internal.body->due_spin = pni_radians(degrees_per_second);
    } else if (self && self->internal.body) {
        pni_b2_body_set_angular_velocity(self->internal.body->box2d, pni_radians(degrees_per_second));
    } else if (self) {
        self->start_angular_velocity = degrees_per_second;
    }
}

float pn_rigidbody_gravity_scale(pn_world* world, pn_entity entity)
{
    const pn_rigidbody* self = readable(world, entity);
    if (self->internal.body) {
        return pni_b2_body_gravity_scale(self->internal.body->box2d);
    }
    return self->internal.ended ? self->internal.last_gravity_scale : self->gravity_scale;
}

void pn_rigidbody_set_gravity_scale(pn_world* world, pn_entity entity, float scale)
{
    pn_rigidbody* self = taking_number(world, entity, "the scale given to SetGravityScale", scale);
    if (self && self->internal.body) {
        pni_b2_body_set_gravity_scale(self->internal.body->box2d, scale);
    } else if (self) {
        self->gravity_scale = scale;
    }
}
