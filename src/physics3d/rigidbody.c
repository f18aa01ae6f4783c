// The Rigidbody3D component.
#include "base/numbers.h"
#include "physics3d/physics.h"

static const char* const body_types[] = {"dynamic", "static", "kinematic", NULL};

// In the order of their bits.
static const char* const axes[] = {"none", "x", "y", "xy", "z", "xz", "yz", "xyz", NULL};

#define FIELD(member, kind) PN_FIELD(pn_rigidbody3d, member, kind)
#define WITHIN(limit) .min = -(limit), .max = (limit)

static const pn_field fields[] = {
    {FIELD(body_type, PN_ENUM), .choices = body_types,
     .doc = "Forces move a dynamic body, its transform or its velocity a kinematic one, and nothing a static "
            "one."},
    {FIELD(mass, PN_FLOAT), .initial = 1, .min = 1e-4, .max = PNI_MAX_AMOUNT3D, .unit = "kg",
     .doc = "It is spread evenly through the solid colliders."},
    {FIELD(center_offset, PN_VEC3), WITHIN(PNI_MAX_SIZE3D), .unit = "m",
     .doc = "From the middle of the colliders to the centre of mass, along the body's own axes."},
    {FIELD(gravity_scale, PN_FLOAT), .initial = 1, WITHIN(1e6),
     .doc = "How strongly gravity pulls, as a factor."},
    {FIELD(linear_damping, PN_FLOAT), .max = 1e6, .unit = "1/s",
     .doc = "How quickly its velocity dies away."},
    {FIELD(angular_friction, PN_FLOAT), .initial = 0.05, .max = 1e6, .unit = "1/s",
     .doc = "How quickly spin dies away."},
    {FIELD(lock_position, PN_ENUM), .choices = axes,
     .doc = "The axes of the world that it cannot move along."},
    {FIELD(lock_rotation, PN_ENUM), .choices = axes,
     .doc = "The axes of the world that it cannot turn about."},
    {FIELD(fixed_rotation, PN_BOOL), .doc = "It never spins."},
    {FIELD(precise, PN_BOOL), .initial = true, .doc = "A fast body cannot pass through a collider."},
    {FIELD(stay_awake, PN_BOOL), .doc = "It never falls asleep by itself."},
    {FIELD(start_velocity, PN_VEC3), .flags = PN_FIELD_LOCAL, WITHIN(PNI_MAX_AMOUNT3D), .unit = "m/s",
     .doc = "The velocity at the start."},
    {FIELD(start_angular_velocity, PN_VEC3), .flags = PN_FIELD_LOCAL, WITHIN(PNI_MAX_AMOUNT3D),
     .unit = "degrees/s", .doc = "The spin at the start."},
    {0},
};

typedef struct vectors {
    pn_vec3 first, point;
} vectors;

#define VECTOR(type, name) \
    static const pn_type type = {PN_TYPE(vectors, name), PN_FIELDS({name, PN_VEC3, offsetof(vectors, first)})}
#define VECTOR_AT(type, name)     \
    static const pn_type type = { \
        PN_TYPE(vectors, name),   \
        PN_FIELDS({name, PN_VEC3, offsetof(vectors, first)}, {PN_FIELD(vectors, point, PN_VEC3)})}

VECTOR(a_velocity, "velocity");
VECTOR(a_point, "point");
VECTOR(a_force, "force");
VECTOR(a_torque, "torque");
VECTOR(an_impulse, "impulse");
VECTOR_AT(a_force_at, "force");
VECTOR_AT(an_impulse_at, "impulse");

// Makes a method of a statement, which has its arguments in `given` and leaves any result in `result`.
#define METHOD(name, statement)                                                               \
    static void name(pn_world* world, pn_entity entity, const void* arguments, void* results) \
    {                                                                                         \
        const vectors* given = arguments;                                                     \
        vectors* result = results;                                                            \
        (void)given, (void)result;                                                            \
        statement;                                                                            \
    }

METHOD(get_velocity, result->first = pn_rigidbody3d_velocity(world, entity))
METHOD(get_spin, result->first = pn_rigidbody3d_angular_velocity(world, entity))
METHOD(get_velocity_at, result->first = pn_rigidbody3d_velocity_at(world, entity, given->first))
METHOD(get_center, result->first = pn_rigidbody3d_center_of_mass(world, entity))
METHOD(set_velocity, pn_rigidbody3d_set_velocity(world, entity, given->first))
METHOD(set_spin, pn_rigidbody3d_set_angular_velocity(world, entity, given->first))
METHOD(add_force, pn_rigidbody3d_add_force(world, entity, given->first))
METHOD(add_force_at, pn_rigidbody3d_add_force_at(world, entity, given->first, given->point))
METHOD(add_torque, pn_rigidbody3d_add_torque(world, entity, given->first))
METHOD(add_impulse, pn_rigidbody3d_add_impulse(world, entity, given->first))
METHOD(add_impulse_at, pn_rigidbody3d_add_impulse_at(world, entity, given->first, given->point))
METHOD(add_angular_impulse, pn_rigidbody3d_add_angular_impulse(world, entity, given->first))

static const pn_method methods[] = {
    {"GetVelocity", "Of the centre of mass, in metres a second.", .call = get_velocity,
     .results = &a_velocity},
    {"SetVelocity", "Sets that.", .call = set_velocity, .arguments = &a_velocity, .required = 1},
    {"GetAngularVelocity", "Along the axis that it turns about anticlockwise, in degrees a second.",
     .call = get_spin, .results = &a_velocity},
    {"SetAngularVelocity", "Sets that.", .call = set_spin, .arguments = &a_velocity, .required = 1},
    {"GetVelocityAtPoint", "How fast the part of it that is at a point of the world moves.",
     .call = get_velocity_at, .arguments = &a_point, .results = &a_velocity, .required = 1},
    {"GetCenterOfMass", "Where that is in the world.", .call = get_center, .results = &a_point},
    {"AddForce", "Pushes on the centre of mass during the next step, in newtons.", .call = add_force,
     .arguments = &a_force, .required = 1},
    {"AddForceAtPoint", "Pushes at a point of the world during the next step.", .call = add_force_at,
     .arguments = &a_force_at, .required = 2},
    {"AddTorque", "Turns it during the next step, in newton metres.", .call = add_torque,
     .arguments = &a_torque, .required = 1},
    {"AddImpulse", "Adds impulse / mass to the velocity at once.", .call = add_impulse,
     .arguments = &an_impulse, .required = 1},
    {"AddImpulseAtPoint", "Strikes it at a point of the world, which also spins it.", .call = add_impulse_at,
     .arguments = &an_impulse_at, .required = 2},
    {"AddAngularImpulse", "Spins it at once, in newton metre seconds.", .call = add_angular_impulse,
     .arguments = &an_impulse, .required = 1},
    {"IsAwake", "False once it has come to rest, and for a static body.", .get_bool = pn_rigidbody3d_awake},
    {"Wake", "Makes it take part in the next step.", .act = pn_rigidbody3d_wake},
    {"Sleep", "Stops it until something disturbs it.", .act = pn_rigidbody3d_sleep},
    {0},
};

static void leave(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    pn_rigidbody3d* self = data;
    self->internal.ended = true;
    if (self->internal.record) {
        pni_body3d_end(pni_physics3d_find(world), self->internal.record);
        self->internal.record = NULL;
    }
}

// Hashing must change nothing, so this does not bring the body itself up to date.
static void note_motion(pn_world* world, pn_entity entity, void* data)
{
    const pn_rigidbody3d* self = pn_get(world, entity, &pn_rigidbody3d_type);
    const pni_body3d* body = self->internal.record;
    if (body && body->jolt) {
        pni_jolt_motion motion = {0};
        if (!body->steered) {
            motion = pni_physics3d_find(world)->jolt->body->motion(body->jolt);
        }
        ((pn_rigidbody3d*)data)->start_velocity = motion.linear;
        ((pn_rigidbody3d*)data)->start_angular_velocity = pn_vec3_scale(motion.angular, pni_degrees(1));
    }
}

// Scripts whose destroy turn comes later still ask how it moved.
static void destroy(pn_world* world, pn_entity entity, void* data)
{
    note_motion(world, entity, data);
    leave(world, entity, data);
    pni_contacts3d_deliver(pni_physics3d_of(world));
}

const pn_type pn_rigidbody3d_type = {
    PN_TYPE(pn_rigidbody3d, "Rigidbody3D"),
    .doc =
        "A body in the 3D simulation, made of the colliders on its actor and below it. It moves the actor's "
        "transform.",
    .fields = fields,
    .methods = methods,
    .on_add = pni_body3d_enlist,
    .on_remove = leave,
    .on_copy = note_motion,
    .destroy = destroy,
    .internal_offset = offsetof(pn_rigidbody3d, internal),
    .disabled_offset = offsetof(pn_rigidbody3d, internal.disabled),
    .yields = true,
    .replicated = true,
};
