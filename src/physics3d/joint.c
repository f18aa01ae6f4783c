// The Joint3D component: its description, and what a game can read from it.
#include "physics3d/joint.h"

#include "scene/matrix.h"

static const char* const kinds[] = {"fixed",  "point", "hinge",       "distance", "rope",
                                    "slider", "cone",  "swing_twist", "six_dof",  NULL};
static const char* const modes[] = {"speed", "position", NULL};

#define FIELD(member, kind) PN_FIELD(pn_joint3d, member, kind)
#define SIGNED(member, kind, limit) FIELD(member, kind), .min = -(limit), .max = (limit)
#define LOAD(member) FIELD(member, PN_FLOAT), .max = 1e12
#define FAR 1e5

static const pn_field fields[] = {
    {FIELD(kind, PN_ENUM), .choices = kinds, .doc = "What it allows, and what it forbids."},
    {FIELD(other, PN_ENTITY), .doc = "The actor to whose body it joins its own. Without one, the world."},
    {FIELD(collide_connected, PN_BOOL), .doc = "The two bodies still touch each other."},
    {SIGNED(anchor, PN_VEC3, FAR), .doc = "Where it holds its own actor, like the position of a child."},
    {SIGNED(other_anchor, PN_VEC3, FAR), .doc = "Where it holds the other, in its space or the world's."},
    {FIELD(auto_anchor, PN_BOOL), .initial = true,
     .doc = "`rest_anchor` stands in for `other_anchor`, but for a distance joint or a rope. Giving "
            "`other_anchor` clears it."},
    {SIGNED(axis, PN_VEC3, FAR),
     .doc = "About which it turns, or along which it slides, in its own actor's space. +Y unless given."},
    {FIELD(length, PN_FLOAT), .max = FAR, .unit = "m",
     .doc = "Of a distance joint or a rope. 0 is `rest_length`."},

    {FIELD(has_limit, PN_BOOL), .doc = "A hinge, a slider or a distance joint stays within its limits."},
    {SIGNED(lower_limit, PN_FLOAT, FAR),
     .doc = "The least angle of a hinge or a swing_twist, in degrees, or translation of another, in metres."},
    {SIGNED(upper_limit, PN_FLOAT, FAR), .doc = "The greatest."},
    {FIELD(swing_limit, PN_FLOAT), .initial = 45, .max = 180, .unit = "degrees",
     .doc = "How far the axis of a cone or a swing_twist may lean."},
    {SIGNED(linear_lower, PN_VEC3, FAR), .unit = "m",
     .doc = "The least offset of a six_dof, along the axes of its body at rest."},
    {SIGNED(linear_upper, PN_VEC3, FAR), .unit = "m", .doc = "The greatest. Equal limits lock an axis."},
    {SIGNED(angular_lower, PN_VEC3, 180), .unit = "degrees",
     .doc = "Its least turn about each of those axes."},
    {SIGNED(angular_upper, PN_VEC3, 180), .unit = "degrees", .doc = "The greatest. -180 to 180 is free."},

    {FIELD(has_motor, PN_BOOL), .doc = "It is driven. A fixed or distance joint and a rope have no motor."},
    {FIELD(motor_mode, PN_ENUM), .choices = modes, .doc = "What the motor tries to reach."},
    {SIGNED(motor_speed, PN_FLOAT, FAR),
     .doc = "Degrees a second for a hinge, and metres a second for a slider. At 0 the motor is a brake."},
    {SIGNED(motor_target, PN_FLOAT, FAR), .doc = "The angle or the translation that it seeks as a position."},
    {SIGNED(linear_target, PN_VEC3, FAR), .doc = "The velocity or the offset that a six_dof's motor seeks."},
    {SIGNED(angular_target, PN_VEC3, FAR),
     .doc = "The angular velocity, or the Euler angles from rest, for a kind that turns about several axes."},
    {LOAD(max_force), .initial = 1000, .unit = "N", .doc = "Of the motor, along each axis."},
    {LOAD(max_torque), .initial = 1000, .unit = "N m", .doc = "Of the motor, about each axis."},
    {LOAD(friction), .doc = "The force or the torque that it takes to move it, without a motor or a spring."},

    {FIELD(frequency, PN_FLOAT), .max = 1000, .unit = "Hz",
     .doc = "Of its spring. 0 is no spring, but 5 for a motor that seeks a position."},
    {FIELD(damping_ratio, PN_FLOAT), .initial = 0.7, .max = 1000,
     .doc = "0 swings on, and 1 just fails to overshoot."},

    {LOAD(break_force), .unit = "N",
     .doc = "A greater force breaks it, and raises `OnJointBreak`. 0 is never."},
    {LOAD(break_torque), .unit = "N m", .doc = "Likewise for a torque."},
    {FIELD(broken, PN_BOOL), .doc = "It holds nothing. Clear this to join the bodies again."},

    {FIELD(measured, PN_BOOL),
     .doc = "The rest values have been taken from the bodies. A new `kind`, `other` or `anchor` clears it."},
    {SIGNED(rest_anchor, PN_VEC3, 1e7),
     .doc = "Where `anchor` was in the other's space, when it was measured."},
    {SIGNED(rest_rotation, PN_ROTATION, 1e7), .unit = "degrees",
     .doc = "How the body was turned in that space."},
    {FIELD(rest_length, PN_FLOAT), .max = 1e7, .unit = "m", .doc = "How far apart the anchors were."},
    {0},
};

static void read_all(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)arguments;
    *(pn_joint3d_reading*)results = pn_joint3d_read(world, entity);
}

// A method that returns one member of the reading.
#define READING(member, kind)                                                                         \
    .call = read_all, .results = &(const pn_type)                                                     \
    {                                                                                                 \
        PN_TYPE(pn_joint3d_reading, #member), PN_FIELDS({PN_FIELD(pn_joint3d_reading, member, kind)}) \
    }

static const pn_method methods[] = {
    {"IsConnected", "Whether it holds its bodies. While it does not, every reading is 0.",
     READING(connected, PN_BOOL)},
    {"GetAngle", "How far the body has turned about `axis` from rest, between -180 and 180 degrees.",
     READING(angle, PN_FLOAT)},
    {"GetAngularSpeed", "How fast that angle grows, in degrees a second.", READING(angular_speed, PN_FLOAT)},
    {"GetSwing", "By how many degrees `axis` leans from where it rests.", READING(swing, PN_FLOAT)},
    {"GetRotation", "The whole turn from rest, as Euler angles about the axes of the body at rest.",
     READING(rotation, PN_VEC3)},
    {"GetTranslation", "The metres between the anchors, along `axis` for a slider.",
     READING(translation, PN_FLOAT)},
    {"GetSpeed", "How fast that distance grows, in metres a second.", READING(speed, PN_FLOAT)},
    {"GetOffset", "From the other anchor to its own, along the axes of the body at rest.",
     READING(offset, PN_VEC3)},
    {"GetReactionForce", "With how many newtons it pushed its own body in the last step.",
     READING(reaction_force, PN_VEC3)},
    {"GetReactionTorque", "With how many newton metres it turned it about the anchor.",
     READING(reaction_torque, PN_VEC3)},
    {0},
};

static void add(pn_world* world, pn_entity entity, void* data)
{
    pn_joint3d* self = data;
    if (!self->internal.has_axis && pni_vec3_is_zero(self->axis)) {
        self->axis.y = 1;
    }
    self->internal.joint = pni_joint3d_create(world, entity, self);
}

static void discard(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pn_joint3d* self = data;
    pni_joint3d_destroy(self->internal.joint);
    self->internal.joint = NULL;
}

static void note_write(void* data, const pn_field* field)
{
    pn_joint3d* self = data;
    self->auto_anchor &= field->offset != offsetof(pn_joint3d, other_anchor);
    self->internal.has_axis |= field->offset == offsetof(pn_joint3d, axis);
}

// A reference to an actor that has gone is saved as none, which would pin the body to the world.
static void bring_up_to_date(pn_world* world, pn_entity entity, void* data)
{
    pn_joint3d* copy = data;
    const pni_joint3d* joint = ((const pn_joint3d*)pn_get(world, entity, &pn_joint3d_type))->internal.joint;
    copy->measured &= !joint || !pni_joint3d_needs_measuring(&joint->seen, copy);
    copy->broken |= copy->other && !pn_actor_alive(world, pn_actor_of(world, copy->other));
}

const pn_type pn_joint3d_type = {
    PN_TYPE(pn_joint3d, "Joint3D"),
    .doc = "Joins its actor's 3D body to another, or to the world. Any field may change while it runs.",
    .fields = fields,
    .methods = methods,
    .on_add = add,
    .on_remove = discard,
    .on_set = note_write,
    .on_copy = bring_up_to_date,
    .internal_offset = offsetof(pn_joint3d, internal),
    .disabled_offset = offsetof(pn_joint3d, internal.disabled),
    .yields = true,
};
