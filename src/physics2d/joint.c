// The Joint2D component: its description, and what a game can read from it.
#include "physics2d/joint.h"

#include "base/numbers.h"

// NULL unless it holds.
static const pni_joint* holding(const pn_world* world, pn_entity entity)
{
    const pn_joint2d* self = pn_get(world, entity, &pn_joint2d_type);
    const pni_joint* joint = self ? self->internal.joint : NULL;
    return joint && joint->box2d ? joint : NULL;
}

static pn_vec2 own_anchor(const pni_b2_joint_def* def)
{
    return pni_b2_body_world_point(def->b, def->anchor_b);
}

static pn_vec2 span_of(const pni_b2_joint_def* def)
{
    return pn_vec2_subtract(own_anchor(def), pni_b2_body_world_point(def->a, def->anchor_a));
}

static pn_vec2 direction_of(const pni_b2_joint_def* def)
{
    bool has_axis = def->kind == PN_JOINT2D_PRISMATIC || def->kind == PN_JOINT2D_WHEEL;
    return has_axis ? pni_b2_body_world_vector(def->a, def->axis) : pn_vec2_normalize(span_of(def));
}

pn_joint2d_reading pn_joint2d_read(pn_world* world, pn_entity entity)
{
    const pni_joint* joint = holding(world, entity);
    if (!joint) {
        return (pn_joint2d_reading){0};
    }
    const pni_b2_joint_def* def = &joint->def;
    float angle = pni_b2_body_pose(def->b).angle - pni_b2_body_pose(def->a).angle;
    float spin = pni_b2_body_angular_velocity(def->b) - pni_b2_body_angular_velocity(def->a);
    pn_vec2 point = own_anchor(def);
    pn_vec2 velocity =
        pn_vec2_subtract(pni_b2_body_velocity_at(def->b, point), pni_b2_body_velocity_at(def->a, point));
    pn_vec2 direction = direction_of(def);
    return (pn_joint2d_reading){
        .connected = true,
        .angle = pni_degrees(angle) - joint->seen.rest_angle,
        .angular_speed = pni_degrees(spin),
        .translation = pn_vec2_dot(span_of(def), direction),
        .speed = pn_vec2_dot(velocity, direction),
        .reaction_force = joint->force,
        .reaction_torque = joint->torque,
    };
}

#define READER(type, member)                                     \
    static type read_##member(pn_world* world, pn_entity entity) \
    {                                                            \
        return pn_joint2d_read(world, entity).member;            \
    }

READER(bool, connected)
READER(float, angle)
READER(float, angular_speed)
READER(float, translation)
READER(float, speed)
READER(pn_vec2, reaction_force)
READER(float, reaction_torque)

static const char* const kinds[] = {"distance", "rope", "revolute", "prismatic", "mouse",
                                    "wheel",    "weld", "motor",    NULL};

#define FIELD(member, kind) PN_FIELD(pn_joint2d, member, kind)
#define SIGNED(member, kind, limit) FIELD(member, kind), .min = -(limit), .max = (limit)
#define LOAD(member) FIELD(member, PN_FLOAT), .max = PNI_FORCE_LIMIT

static const pn_field fields[] = {
    {FIELD(kind, PN_ENUM), .choices = kinds, .doc = "What it allows, and what it forbids."},
    {FIELD(other, PN_ENTITY),
     .doc = "The actor to whose Rigidbody it joins its own. Without one, the world."},
    {FIELD(collide_connected, PN_BOOL), .doc = "The two bodies still touch each other."},
    {SIGNED(anchor, PN_VEC2, PNI_SIZE_LIMIT), .unit = "m",
     .doc = "Where it holds its own body, in the space of that body."},
    {SIGNED(other_anchor, PN_VEC2, PNI_PHYSICS_LIMIT), .unit = "m",
     .doc = "Where it holds the other, in the space of that body or of the world."},
    {SIGNED(target, PN_VEC2, PNI_PHYSICS_LIMIT), .unit = "m", .flags = PN_FIELD_ALIAS,
     .doc = "Where a mouse or motor joint takes the body. Another name for `other_anchor`."},
    {FIELD(auto_anchor, PN_BOOL), .initial = true,
     .doc = "`rest_anchor` stands in for `other_anchor`, but for a distance joint or a rope. Giving "
            "`other_anchor` clears it."},
    {SIGNED(axis, PN_VEC2, PNI_PHYSICS_LIMIT),
     .doc =
         "Along which it slides, in the other's space. Zero is +X if it is prismatic, and +Y for a wheel."},
    {FIELD(length, PN_FLOAT), .max = PNI_SIZE_LIMIT, .unit = "m",
     .doc = "Of a distance joint or a rope. 0 is `rest_length`."},
    {SIGNED(target_angle, PN_FLOAT, PNI_PHYSICS_LIMIT), .unit = "degrees",
     .doc = "To which a motor joint turns the body, from `rest_angle`."},

    {FIELD(has_limit, PN_BOOL),
     .doc = "A revolute, prismatic, wheel or distance joint stays within its limits."},
    {SIGNED(lower_limit, PN_FLOAT, PNI_SIZE_LIMIT),
     .doc = "The least angle of a revolute joint, in degrees, or translation of another, in metres."},
    {SIGNED(upper_limit, PN_FLOAT, PNI_SIZE_LIMIT), .doc = "The greatest."},

    {FIELD(has_motor, PN_BOOL), .doc = "A revolute, prismatic or wheel joint is driven."},
    {SIGNED(motor_speed, PN_FLOAT, PNI_PHYSICS_LIMIT),
     .doc = "Clockwise degrees a second, or metres a second if it is prismatic. At 0 the motor is a brake."},
    {LOAD(max_force), .initial = 1000, .unit = "N",
     .doc = "Of a prismatic joint's motor, and of a mouse or motor joint."},
    {LOAD(max_torque), .initial = 1000, .unit = "N m",
     .doc = "Of a revolute or wheel joint's motor, and of a motor joint."},

    {FIELD(frequency, PN_FLOAT), .max = 1000, .unit = "Hz",
     .doc = "Of its spring. 0 is no spring, but 5 for a mouse joint. A rope and a motor joint have none."},
    {FIELD(damping_ratio, PN_FLOAT), .initial = 0.7, .max = 1000,
     .doc = "0 swings on, and 1 just fails to overshoot."},

    {LOAD(break_force), .unit = "N",
     .doc = "A greater force breaks it, and raises `OnJointBreak`. 0 is never."},
    {LOAD(break_torque), .unit = "N m", .doc = "Likewise for a torque."},
    {FIELD(broken, PN_BOOL), .doc = "It holds nothing. Clear this to join the bodies again."},

    {FIELD(measured, PN_BOOL),
     .doc = "The rest values have been taken from the bodies. A new `kind`, `other` or `anchor` clears it."},
    {SIGNED(rest_anchor, PN_VEC2, PNI_PHYSICS_LIMIT), .unit = "m",
     .doc = "Where `anchor` was in the other's space, when it was measured."},
    {FIELD(rest_length, PN_FLOAT), .max = PNI_PHYSICS_LIMIT, .unit = "m",
     .doc = "How far apart the anchors were then."},
    {SIGNED(rest_angle, PN_FLOAT, PNI_PHYSICS_LIMIT), .unit = "degrees",
     .doc = "The body's rotation less the other's then."},
    {0},
};

static const pn_method methods[] = {
    {"IsConnected", "Whether it holds its bodies. While it does not, every reading is 0.",
     .get_bool = read_connected},
    {"GetAngle", "How far the body has turned against the other, in degrees from `rest_angle`.",
     .get_float = read_angle},
    {"GetAngularSpeed", "How fast that angle grows, in degrees a second.", .get_float = read_angular_speed},
    {"GetTranslation", "The metres between the anchors, along `axis` if it slides.",
     .get_float = read_translation},
    {"GetSpeed", "How fast that distance grows, in metres a second.", .get_float = read_speed},
    {"GetReactionForce", "With how many newtons it pushed its own body in the last step.",
     .get_vec2 = read_reaction_force},
    {"GetReactionTorque", "With how many newton metres it turned it.", .get_float = read_reaction_torque},
    {0},
};

static void add(pn_world* world, pn_entity entity, void* data)
{
    pn_joint2d* self = data;
    self->internal.joint = pni_joint_create(pni_physics_of(world), entity, self);
}

static void discard(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pn_joint2d* self = data;
    if (self->internal.joint) {
        pni_joint_destroy(self->internal.joint);
        self->internal.joint = NULL;
    }
}

static void note_anchor(void* data, const pn_field* field)
{
    pn_joint2d* self = data;
    self->auto_anchor &= field->offset != offsetof(pn_joint2d, other_anchor);
}

// A reference to an actor that has gone is saved as none, which would pin the body to the world.
static void bring_up_to_date(pn_world* world, pn_entity entity, void* data)
{
    pn_joint2d* copy = data;
    const pni_joint* joint = ((const pn_joint2d*)pn_get(world, entity, &pn_joint2d_type))->internal.joint;
    copy->measured &= !joint || !pni_joint_needs_measuring(&joint->seen, copy);
    if (copy->other && copy->kind != PN_JOINT2D_MOUSE) {
        copy->broken |= !pn_actor_alive(world, pn_actor_of(world, copy->other));
    }
}

const pn_type pn_joint2d_type = {
    PN_TYPE(pn_joint2d, "Joint2D"),
    .doc = "Joins its actor's Rigidbody to another, or to the world. Any field may change while it runs.",
    .fields = fields,
    .methods = methods,
    .on_add = add,
    .on_remove = discard,
    .on_set = note_anchor,
    .on_copy = bring_up_to_date,
    .internal_offset = offsetof(pn_joint2d, internal),
    .disabled_offset = offsetof(pn_joint2d, internal.disabled),
    .yields = true,
};
