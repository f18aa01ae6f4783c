// From the fields of a Joint2D to the joint that Box2D is asked for.
#include "base/numbers.h"
#include "physics2d/joint.h"

static const float mouse_frequency = 5;

// Between limits that are nearer than two slops, Box2D pulls a slider to zero instead of to them.
static const float least_travel = 2.1f * PNI_B2_SLOP;

// Box2D inverts matrices of 1/mass and arm^2/inertia in floats. Beyond these they overflow, or lose every
// digit.
static const float least_mass = 1e-6f;
static const float most_mass = 1e9f;
static const float least_inertia = 1e-12f;
static const float most_inertia = 1e13f;
static const float most_leverage = 300; // radii of gyration
static const float most_twist = 100;    // radians
static const float least_frequency = 1e-3f;

static bool is_tether(pn_joint2d_kind kind)
{
    return kind == PN_JOINT2D_DISTANCE || kind == PN_JOINT2D_ROPE;
}

static pn_vec2 own_anchor(const pn_joint2d* fields)
{
    return fields->kind == PN_JOINT2D_MOTOR ? (pn_vec2){0} : fields->anchor;
}

static pn_vec2 other_anchor(const pn_joint2d* fields)
{
    return fields->auto_anchor && !is_tether(fields->kind) ? fields->rest_anchor : fields->other_anchor;
}

bool pni_joint_needs_measuring(const pn_joint2d* before, const pn_joint2d* now)
{
    return before->kind != now->kind || before->other != now->other || before->anchor.x != now->anchor.x ||
           before->anchor.y != now->anchor.y;
}

static float in_range(float number)
{
    return PNI_CLAMP(number, -PNI_PHYSICS_LIMIT, PNI_PHYSICS_LIMIT);
}

void pni_joint_measure(pn_joint2d* fields, const pni_body* own, const pni_body* other)
{
    pn_vec2 anchor = pni_b2_body_world_point(own->box2d, own_anchor(fields));
    float angle = pni_b2_body_pose(own->box2d).angle;
    if (other) {
        anchor = pni_b2_body_local_point(other->box2d, anchor);
        angle -= pni_b2_body_pose(other->box2d).angle;
    }
    fields->rest_anchor = (pn_vec2){in_range(anchor.x), in_range(anchor.y)};
    fields->rest_length = in_range(pn_vec2_length(pn_vec2_subtract(anchor, other_anchor(fields))));
    fields->rest_angle = in_range(pni_degrees(angle));
    fields->measured = true;
}

// Nothing for the world, or for a body that no force moves.
static pni_b2_mass mass_of(const pni_body* body)
{
    bool moves = body && body->traits.type == PN_BODY_DYNAMIC;
    return moves ? pni_bulk_mass(body->bulk, body->traits.mass) : (pni_b2_mass){0};
}

static float inertia_of(const pni_body* body, pn_vec2 anchor)
{
    return body && !body->traits.fixed_rotation ? pni_mass_inertia_about(mass_of(body), anchor) : 0;
}

// What a spring between two masses feels, where zero is a mass that does not move.
static float reduced(float a, float b)
{
    return a > 0 && b > 0 ? 1 / (1 / a + 1 / b) : a + b;
}

static void set_spring(pni_b2_joint_def* def, const pn_joint2d* fields, const pni_body* own,
                       const pni_body* other)
{
    bool turns = fields->kind == PN_JOINT2D_REVOLUTE || fields->kind == PN_JOINT2D_WELD;
    float mass = turns ? reduced(inertia_of(own, def->anchor_b), inertia_of(other, def->anchor_a))
                       : reduced(mass_of(own).mass, mass_of(other).mass);
    float frequency =
        fields->kind == PN_JOINT2D_MOUSE && fields->frequency == 0 ? mouse_frequency : fields->frequency;
    float omega = frequency > 0 ? 2 * PNI_PI * fmaxf(frequency, least_frequency) : 0;
    def->stiffness = mass * omega * omega;
    def->damping = 2 * mass * fields->damping_ratio * omega;
}

static void set_tether(pni_b2_joint_def* def, const pn_joint2d* fields)
{
    def->length = fields->length > 0 ? fields->length : fields->rest_length;
    if (fields->kind == PN_JOINT2D_ROPE) {
        def->lower = def->stiffness = def->damping = 0;
        def->upper = def->length;
    } else if (!fields->has_limit) {
        def->lower = def->stiffness > 0 ? 0 : def->length;
        def->upper = def->stiffness > 0 ? PNI_PHYSICS_LIMIT : def->length;
    }
}

static void set_slider(pni_b2_joint_def* def, const pn_joint2d* fields)
{
    bool is_wheel = fields->kind == PN_JOINT2D_WHEEL;
    def->axis = pn_vec2_normalize(fields->axis);
    if (!(pn_vec2_length(def->axis) > 0.5f)) {
        def->axis = is_wheel ? (pn_vec2){0, 1} : (pn_vec2){1, 0};
    }
    if (is_wheel && !fields->has_limit && def->stiffness == 0) {
        def->has_limit = true;
        def->lower = def->upper = 0;
    } else if (def->upper - def->lower < least_travel && def->lower + def->upper != 0) {
        def->lower = (def->lower + def->upper - least_travel) / 2;
        def->upper = fmaxf(def->lower + least_travel, nextafterf(def->lower, INFINITY));
    }
    def->speed = is_wheel ? def->speed : fields->motor_speed;
}

pni_b2_joint_def pni_joint_def(const pn_joint2d* fields, const pni_body* own, const pni_body* other,
                               pni_b2_body* ground)
{
    pni_b2_joint_def def = {
        .kind = fields->kind,
        .a = other ? other->box2d : ground,
        .b = own->box2d,
        .collide_connected = fields->collide_connected || !other,
        .anchor_a = other_anchor(fields),
        .anchor_b = own_anchor(fields),
        .angle = pni_radians(fields->rest_angle),
        .has_limit = fields->has_limit,
        .lower = fminf(fields->lower_limit, fields->upper_limit),
        .upper = fmaxf(fields->lower_limit, fields->upper_limit),
        .has_motor = fields->has_motor,
        .speed = pni_radians(fields->motor_speed),
        .max_force = fields->max_force,
        .max_torque = fields->max_torque,
    };
    set_spring(&def, fields, own, other);
    if (is_tether(def.kind)) {
        set_tether(&def, fields);
    } else if (def.kind == PN_JOINT2D_PRISMATIC || def.kind == PN_JOINT2D_WHEEL) {
        set_slider(&def, fields);
    } else if (def.kind == PN_JOINT2D_REVOLUTE) {
        def.lower = pni_radians(def.lower);
        def.upper = pni_radians(def.upper);
    } else if (def.kind == PN_JOINT2D_MOTOR) {
        def.angle += pni_radians(fields->target_angle);
    }
    return def;
}

static const char* flaw_of_end(const pni_body* body, pn_vec2 anchor)
{
    pni_b2_mass mass = mass_of(body);
    if (mass.mass == 0) {
        return NULL;
    }
    float inertia = inertia_of(body, mass.center);
    if (mass.mass < least_mass || (inertia > 0 && inertia < least_inertia)) {
        return "has a body that is too light: it needs 1e-06 kg, and 1e-12 kg m^2 to turn";
    }
    if (mass.mass > most_mass || inertia > most_inertia) {
        return "has a body that is too heavy: it may have 1e+09 kg and 1e+13 kg m^2";
    }
    float most = inertia * most_leverage * most_leverage;
    return inertia_of(body, anchor) <= most
               ? NULL
               : "has an anchor too far from so small a body: more than 300 radii of gyration";
}

const char* pni_joint_flaw(const pni_b2_joint_def* def, const pni_body* own, const pni_body* other)
{
    pn_vec2 a = pni_b2_body_world_point(def->a, def->anchor_a);
    pn_vec2 b = pni_b2_body_world_point(def->b, def->anchor_b);
    if (!pni_within(pn_vec2_subtract(a, b), PNI_SIZE_LIMIT)) {
        return "has anchors more than 100 km apart";
    }
    float twist = pni_b2_body_pose(def->b).angle - pni_b2_body_pose(def->a).angle - def->angle;
    if ((def->kind == PN_JOINT2D_PRISMATIC || def->kind == PN_JOINT2D_WELD) && fabsf(twist) > most_twist) {
        return "is many turns from its rest angle";
    }
    // A slider bears on the other body wherever it has slid to.
    bool slides = def->kind == PN_JOINT2D_PRISMATIC || def->kind == PN_JOINT2D_WHEEL;
    const char* flaw = flaw_of_end(own, def->anchor_b);
    return flaw ? flaw : flaw_of_end(other, slides ? pni_b2_body_local_point(def->a, b) : def->anchor_a);
}
