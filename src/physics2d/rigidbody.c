// The Rigidbody component: its description, and the making and ending of its body.
#include "base/numbers.h"
#include "physics2d/physics.h"

static const char* const body_types[] = {"dynamic", "static", "kinematic", NULL};

#define FIELD(member, kind) PN_FIELD(pn_rigidbody, member, kind)
#define SIGNED(member) FIELD(member, PN_FLOAT), .min = -PNI_PHYSICS_LIMIT, .max = PNI_PHYSICS_LIMIT
#define SIZE(member) FIELD(member, PN_FLOAT), .min = 0.001, .max = PNI_SIZE_LIMIT, .unit = "m"

#define OFFSET(member) FIELD(member, PN_VEC2), .min = -PNI_SIZE_LIMIT, .max = PNI_SIZE_LIMIT, .unit = "m"
#define POINTS(member) FIELD(member, PN_LIST), .element = &pn_vec2_item, .unit = "m"

static const pn_field fields[] = {
    {SIGNED(x), .flags = PN_FIELD_LOCAL, .unit = "m",
     .doc = "Where in the world the body starts. If it is not given, the transform's x."},
    {SIGNED(y), .flags = PN_FIELD_LOCAL, .unit = "m",
     .doc = "Where in the world the body starts. If it is not given, the transform's y."},
    {SIGNED(rotation), .flags = PN_FIELD_LOCAL, .unit = "degrees",
     .doc = "Clockwise, at the start. If it is not given, the transform's rotation."},
    {FIELD(start_velocity, PN_VEC2), .flags = PN_FIELD_LOCAL, .min = -PNI_PHYSICS_LIMIT,
     .max = PNI_PHYSICS_LIMIT, .unit = "m/s", .doc = "The velocity at the start."},
    {SIGNED(start_angular_velocity), .flags = PN_FIELD_LOCAL, .unit = "degrees/s",
     .doc = "The clockwise spin at the start."},
    {FIELD(body_type, PN_ENUM), .choices = body_types,
     .doc = "Forces move a dynamic body, only its velocity a kinematic one, and nothing a static one."},
    {FIELD(precise, PN_BOOL), .initial = true,
     .doc = "A fast body cannot pass through other dynamic bodies. Costly in large piles."},
    {SIGNED(gravity_scale), .initial = 1, .doc = "How strongly gravity pulls, as a factor."},
    {FIELD(density, PN_FLOAT), .initial = 1, .max = 1e6, .unit = "kg/m^2",
     .doc = "The collider and the trigger both have this density, and both add to the mass."},
    {FIELD(angular_friction, PN_FLOAT), .initial = 0.3, .max = PNI_PHYSICS_LIMIT, .unit = "1/s",
     .doc = "How quickly spin dies away."},

    {FIELD(has_collider, PN_BOOL), .initial = true, .doc = "The body is solid to other colliders."},
    {FIELD(collider_type, PN_ENUM), .choices = pni_body_shapes, .doc = "The shape of the collider."},
    {SIZE(width), .initial = 1, .doc = "The full width of a box collider."},
    {SIZE(height), .initial = 1, .doc = "The full height of a box collider."},
    {SIZE(radius), .initial = 0.5, .doc = "The radius of a circle collider."},
    {FIELD(friction, PN_FLOAT), .initial = 0.3, .max = PNI_PHYSICS_LIMIT,
     .doc = "0 slides freely. A contact uses the geometric mean of both bodies'."},
    {FIELD(bounciness, PN_FLOAT), .initial = 0.3, .max = PNI_MAX_BOUNCINESS,
     .doc = "The share of its speed that a bounce keeps. A contact uses the larger of both bodies'."},

    {FIELD(has_trigger, PN_BOOL), .initial = true, .doc = "The body reports overlaps with other triggers."},
    {FIELD(trigger_type, PN_ENUM), .choices = pni_body_shapes, .doc = "The shape of the trigger."},
    {SIZE(trigger_width), .initial = 1, .doc = "The full width of a box trigger."},
    {SIZE(trigger_height), .initial = 1, .doc = "The full height of a box trigger."},
    {SIZE(trigger_radius), .initial = 0.5, .doc = "The radius of a circle trigger."},

    {OFFSET(offset), .doc = "From the body to its collider."},
    {OFFSET(trigger_offset), .doc = "From the body to its trigger."},
    {POINTS(points), .doc = "Of a polygon, which may be concave, or of a chain."},
    {POINTS(trigger_points), .doc = "Of such a trigger. Without any, it takes `points`."},
    {FIELD(loop, PN_BOOL), .doc = "A chain goes on from its last point to its first."},

    {FIELD(layer, PN_INT), .max = PNI_LAST_LAYER, .doc = "The layer that it is on."},
    {FIELD(mask, PN_INT), .initial = PN_ALL_LAYERS, .flags = PN_FIELD_BITS,
     .doc = "A bit for each layer that it meets. Both sides must agree."},
    {FIELD(mass, PN_FLOAT), .max = PNI_PHYSICS_LIMIT, .unit = "kg",
     .doc = "0 leaves it to the shapes and `density`."},
    {FIELD(linear_damping, PN_FLOAT), .max = PNI_PHYSICS_LIMIT, .unit = "1/s",
     .doc = "How quickly its velocity dies away."},
    {FIELD(fixed_rotation, PN_BOOL), .doc = "It never spins."},
    {FIELD(one_way, PN_BOOL), .doc = "The collider stops only what lands on its top."},
    {FIELD(stay_awake, PN_BOOL), .doc = "It never falls asleep by itself."},
    {0},
};

typedef struct push {
    pn_vec2 amount, point;
} push;

static const pn_type force_arguments = {
    PN_TYPE(push, "force"),
    PN_FIELDS({"force", PN_VEC2, offsetof(push, amount)}, {PN_FIELD(push, point, PN_VEC2)}),
};

static const pn_type impulse_arguments = {
    PN_TYPE(push, "impulse"),
    PN_FIELDS({"impulse", PN_VEC2, offsetof(push, amount)}, {PN_FIELD(push, point, PN_VEC2)}),
};

static void add_force_at(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const push* given = arguments;
    pn_rigidbody_add_force_at(world, entity, given->amount, given->point);
}

static void add_impulse_at(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const push* given = arguments;
    pn_rigidbody_add_impulse_at(world, entity, given->amount, given->point);
}

// A method that does what writing the field does. Its argument is that field of a scratch Rigidbody.
#define SETTER(member, ...)                                                                              \
    static const pn_type member##_argument = {PN_TYPE(pn_rigidbody, #member), PN_FIELDS({__VA_ARGS__})}; \
    static void set_##member(pn_world* world, pn_entity entity, const void* arguments, void* results)    \
    {                                                                                                    \
        (void)results;                                                                                   \
        pn_rigidbody* self = pn_get(world, entity, &pn_rigidbody_type);                                  \
        if (self) {                                                                                      \
            self->member = ((const pn_rigidbody*)arguments)->member;                                     \
            pni_rigidbody_refresh(self);                                                                 \
        }                                                                                                \
    }

SETTER(body_type, FIELD(body_type, PN_ENUM), .choices = body_types)
SETTER(layer, FIELD(layer, PN_INT), .max = PNI_LAST_LAYER)
SETTER(mask, FIELD(mask, PN_INT), .flags = PN_FIELD_BITS)
SETTER(mass, FIELD(mass, PN_FLOAT), .max = PNI_PHYSICS_LIMIT)
SETTER(fixed_rotation, FIELD(fixed_rotation, PN_BOOL))

#define SETS(member) \
    "Writes `" #member "`.", .call = set_##member, .arguments = &member##_argument, .required = 1

static const pn_method methods[] = {
    {"GetPosition", "Where the body is, in metres.", .get_vec2 = pn_rigidbody_position},
    {"SetPosition", "Teleports the body.", .set_vec2 = pn_rigidbody_set_position},
    {"GetRotation", "Clockwise degrees, with whole turns added up.", .get_float = pn_rigidbody_rotation},
    {"SetRotation", "Turns the body to an angle in clockwise degrees.",
     .set_float = pn_rigidbody_set_rotation},
    {"GetUpDirection", "The unit vector toward the body's top.", .get_vec2 = pn_rigidbody_up_direction},
    {"SetUpDirection", "Turns the body's top toward a direction.", .set_vec2 = pn_rigidbody_set_up_direction},
    {"GetRightDirection", "The unit vector toward the body's right.",
     .get_vec2 = pn_rigidbody_right_direction},
    {"SetRightDirection", "Turns the body's right side toward a direction.",
     .set_vec2 = pn_rigidbody_set_right_direction},
    {"GetVelocity", "Metres a second.", .get_vec2 = pn_rigidbody_velocity},
    {"SetVelocity", "Sets the velocity, in metres a second.", .set_vec2 = pn_rigidbody_set_velocity},
    {"GetAngularVelocity", "Clockwise degrees a second.", .get_float = pn_rigidbody_angular_velocity},
    {"SetAngularVelocity", "Sets the spin, in clockwise degrees a second.",
     .set_float = pn_rigidbody_set_angular_velocity},
    {"GetGravityScale", "How strongly gravity pulls, as a factor.", .get_float = pn_rigidbody_gravity_scale},
    {"SetGravityScale", "Changes how strongly gravity pulls.", .set_float = pn_rigidbody_set_gravity_scale},
    {"AddForce", "Pushes on the centre during the next step, in newtons.",
     .set_vec2 = pn_rigidbody_add_force},
    {"AddForceAtPoint", "Pushes at a point of the world during the next step.", .call = add_force_at,
     .arguments = &force_arguments, .required = 2},
    {"AddTorque", "Turns it clockwise during the next step, in newton metres.",
     .set_float = pn_rigidbody_add_torque},
    {"AddImpulse", "Adds impulse / mass to the velocity at once.", .set_vec2 = pn_rigidbody_add_impulse},
    {"AddImpulseAtPoint", "Strikes it at a point of the world, which also spins it.", .call = add_impulse_at,
     .arguments = &impulse_arguments, .required = 2},
    {"AddAngularImpulse", "Spins it clockwise at once, in newton metre seconds.",
     .set_float = pn_rigidbody_add_angular_impulse},
    {"GetMass", "In kilograms: `mass`, or else what the shapes and `density` give.",
     .get_float = pn_rigidbody_mass},
    {"SetMass", SETS(mass)},
    {"SetBodyType", SETS(body_type)},
    {"SetLayer", SETS(layer)},
    {"SetMask", SETS(mask)},
    {"SetFixedRotation", SETS(fixed_rotation)},
    {"IsAwake", "False once it has come to rest, and for a static body.", .get_bool = pn_rigidbody_awake},
    {"Wake", "Makes it take part in the next step.", .act = pn_rigidbody_wake},
    {"Sleep", "Stops it until something disturbs it.", .act = pn_rigidbody_sleep},
    {0},
};

static void note_written(void* data, const pn_field* field)
{
    pn_rigidbody* self = data;
    self->internal.x_given |= field->offset == offsetof(pn_rigidbody, x);
    self->internal.y_given |= field->offset == offsetof(pn_rigidbody, y);
    self->internal.rotation_given |= field->offset == offsetof(pn_rigidbody, rotation);
    pni_rigidbody_refresh(self);
}

pni_placement pni_rigidbody_placement(pn_world* world, pn_entity entity, const pn_rigidbody* rigidbody)
{
    pni_placement placement = pni_actor_origin(world, pn_actor_of(world, entity));
    if (rigidbody->internal.x_given || rigidbody->x != 0) {
        placement.position.x = rigidbody->x;
    }
    if (rigidbody->internal.y_given || rigidbody->y != 0) {
        placement.position.y = rigidbody->y;
    }
    if (rigidbody->internal.rotation_given || rigidbody->rotation != 0) {
        placement.rotation = rigidbody->rotation;
    }
    return placement;
}

static pni_b2_body_def body_def_of(const pn_rigidbody* self)
{
    return (pni_b2_body_def){
        .type = self->body_type,
        .pose = {{self->x, self->y}, pni_radians(self->rotation)},
        .bullet = self->precise,
        .gravity_scale = self->gravity_scale,
        .angular_damping = self->angular_friction,
    };
}

// A run waits for the start, by when a script may have given the points. `pinion check` starts nothing.
static void check(pn_world* world, pn_entity entity, void* data)
{
    pn_rigidbody* self = data;
    if (pn_world_settings(world)->hints && self->points.count + self->trigger_points.count > 0) {
        pni_rigidbody_bring_into_range(world, self);
        pni_rigidbody_check_shapes(world, entity, self);
    }
}

static void start(pn_world* world, pn_entity entity, void* data)
{
    // After pn_remove and pn_actor_attach, the old turn and the new one both lead to this component.
    pn_rigidbody* self = data;
    if (self->internal.body) {
        return;
    }
    pni_rigidbody_bring_into_range(world, self);
    pni_placement placement = pni_rigidbody_placement(world, entity, self);
    self->x = placement.position.x;
    self->y = placement.position.y;
    self->rotation = placement.rotation;

    pni_body* body = pni_body_create(pni_physics_of(world), pn_actor_of(world, entity), body_def_of(self));
    pni_body_add_shapes(body, self);
    pni_body_take_traits(body, self);
    pni_b2_body_set_velocity(body->box2d, self->start_velocity);
    pni_b2_body_set_angular_velocity(body->box2d,
                                     self->fixed_rotation ? 0 : pni_radians(self->start_angular_velocity));
    self->internal.body = body;
    pni_actor_choose_driver(world, body->actor);
}

// Scripts whose destroy turn comes later still ask where the body was.
static void destroy(pn_world* world, pn_entity entity, void* data)
{
    pn_rigidbody* self = data;
    pni_body* body = self->internal.body;
    if (!body) {
        return;
    }
    pni_pose pose = pni_body_pose(body);
    self->internal.last_position = pose.position;
    self->internal.last_angle = pose.angle;
    self->internal.last_gravity_scale = pn_rigidbody_gravity_scale(world, entity);
    self->internal.last_velocity = pn_rigidbody_velocity(world, entity);
    self->internal.last_angular_velocity = pn_rigidbody_angular_velocity(world, entity);
    self->internal.ended = true;
    self->internal.body = NULL;
    pni_body_destroy(body);
}

// A body is left here only if the component goes without its destroy turn, as when the world has stopped.
static void abandon(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pn_rigidbody* self = data;
    if (self->internal.body) {
        pni_body_orphan(self->internal.body);
        self->internal.body = NULL;
    }
}

static void follow_activity(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    pni_body* body = ((pn_rigidbody*)data)->internal.body;
    if (body) {
        pni_body_set_active(body, pn_actor_active(world, body->actor));
    }
}

// A copy cannot say that a zero was given, so where the transform would take its place it is nudged.
static float as_given(float value, float otherwise)
{
    const float next_to_nothing = 1e-30f;
    return value == 0 && otherwise != 0 ? next_to_nothing : value;
}

static void copy_placement(pn_world* world, pn_entity entity, pn_rigidbody* copy)
{
    pn_entity actor = pn_actor_of(world, entity);
    pn_vec3 origin = pn_transform_world_position(world, actor);
    pn_vec2 position = pn_rigidbody_position(world, entity);
    copy->x = as_given(position.x, origin.x);
    copy->y = as_given(position.y, origin.y);
    copy->rotation =
        as_given(pn_rigidbody_rotation(world, entity), pn_transform_world_rotation(world, actor).z);
}

// Before the start, what was not given is still left to the transform.
static void copy_given(const pn_rigidbody* self, pni_placement origin, pn_rigidbody* copy)
{
    copy->x = as_given(self->x, self->internal.x_given ? origin.position.x : 0);
    copy->y = as_given(self->y, self->internal.y_given ? origin.position.y : 0);
    copy->rotation = as_given(self->rotation, self->internal.rotation_given ? origin.rotation : 0);
}

static void bring_up_to_date(pn_world* world, pn_entity entity, void* data)
{
    pn_rigidbody* copy = data;
    const pn_rigidbody* self = pn_get(world, entity, &pn_rigidbody_type);
    const pni_body* body = self->internal.body;
    copy->start_velocity = pn_rigidbody_velocity(world, entity);
    copy->start_angular_velocity = pn_rigidbody_angular_velocity(world, entity);
    copy->gravity_scale = pn_rigidbody_gravity_scale(world, entity);
    if (!body && !self->internal.ended) {
        copy_given(self, pni_actor_origin(world, pn_actor_of(world, entity)), copy);
    } else if (body && body->drives && pn_get(world, body->actor, &pn_transform_type)) {
        copy->x = copy->y = copy->rotation = 0; // The transform places it.
    } else {
        copy_placement(world, entity, copy);
    }
}

const pn_type pn_rigidbody_type = {
    .name = "Rigidbody",
    .doc =
        "A body in the 2D simulation. `body_type` and the fields from `layer` on may change at any time. The "
        "rest are read once, when it starts.",
    .size = sizeof(pn_rigidbody),
    .fields = fields,
    .methods = methods,
    .on_add = check,
    .on_remove = abandon,
    .on_set = note_written,
    .on_copy = bring_up_to_date,
    .start = start,
    .destroy = destroy,
    .on_activity = follow_activity,
    .internal_offset = offsetof(pn_rigidbody, internal),
    .yields = true,
    .replicated = true,
};
