// The Rigidbody component: its description, and the making and ending of its body.
#include "base/numbers.h"
#include "ecs/field.h"
#include "physics2d/physics.h"

// A mass much nearer to zero has no inverse in a float.
static const float least_density = 1e-6f;

static const char* const body_types[] = {"dynamic", "static", "kinematic", NULL};
static const char* const shapes[] = {"box", "circle", NULL};

#define FIELD(member, kind) PN_FIELD(pn_rigidbody, member, kind)
#define SIGNED(member) FIELD(member, PN_FLOAT), .min = -PNI_PHYSICS_LIMIT, .max = PNI_PHYSICS_LIMIT
#define SIZE(member) FIELD(member, PN_FLOAT), .min = 0.001, .max = 1e5, .unit = "m"

static const pn_field fields[] = {
    {SIGNED(x), .unit = "m",
     .doc = "Where in the world the body starts. If it is not given, the transform's x."},
    {SIGNED(y), .unit = "m",
     .doc = "Where in the world the body starts. If it is not given, the transform's y."},
    {SIGNED(rotation), .unit = "degrees",
     .doc = "Clockwise, at the start. If it is not given, the transform's rotation."},
    {FIELD(start_velocity, PN_VEC2), .min = -PNI_PHYSICS_LIMIT, .max = PNI_PHYSICS_LIMIT, .unit = "m/s",
     .doc = "The velocity at the start."},
    {SIGNED(start_angular_velocity), .unit = "degrees/s", .doc = "The clockwise spin at the start."},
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
    {FIELD(collider_type, PN_ENUM), .choices = shapes, .doc = "The shape of the collider."},
    {SIZE(width), .initial = 1, .doc = "The full width of a box collider."},
    {SIZE(height), .initial = 1, .doc = "The full height of a box collider."},
    {SIZE(radius), .initial = 0.5, .doc = "The radius of a circle collider."},
    {FIELD(friction, PN_FLOAT), .initial = 0.3, .max = PNI_PHYSICS_LIMIT,
     .doc = "0 slides freely. A contact uses the geometric mean of both bodies'."},
    {FIELD(bounciness, PN_FLOAT), .initial = 0.3, .max = 1000,
     .doc = "The share of its speed that a bounce keeps. A contact uses the larger of both bodies'."},

    {FIELD(has_trigger, PN_BOOL), .initial = true, .doc = "The body reports overlaps with other triggers."},
    {FIELD(trigger_type, PN_ENUM), .choices = shapes, .doc = "The shape of the trigger."},
    {SIZE(trigger_width), .initial = 1, .doc = "The full width of a box trigger."},
    {SIZE(trigger_height), .initial = 1, .doc = "The full height of a box trigger."},
    {SIZE(trigger_radius), .initial = 0.5, .doc = "The radius of a circle trigger."},
    {0},
};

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
    {0},
};

static void note_given(void* data, const pn_field* field)
{
    pn_rigidbody* self = data;
    self->internal.x_given |= field->offset == offsetof(pn_rigidbody, x);
    self->internal.y_given |= field->offset == offsetof(pn_rigidbody, y);
    self->internal.rotation_given |= field->offset == offsetof(pn_rigidbody, rotation);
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

static float float_field(const pn_rigidbody* self, const pn_field* field)
{
    return *(const float*)((const char*)self + field->offset);
}

static void check_choice(pn_world* world, pn_rigidbody* self, const pn_field* field)
{
    int32_t* choice = (int32_t*)((char*)self + field->offset);
    for (int32_t i = 0; field->choices[i]; i++) {
        if (*choice == i) {
            return;
        }
    }
    pn_log(world, PN_LOG_WARNING, "\"%s\" of Rigidbody cannot be %d, so \"%s\" is used instead", field->name,
           *choice, field->choices[0]);
    *choice = 0;
}

// Files and scripts are checked as they write, but C code writes straight to the struct.
static void bring_into_range(pn_world* world, pn_rigidbody* self)
{
    const pn_rigidbody given = *self;
    pni_fields_clamp(&pn_rigidbody_type, self);
    if (self->density > 0 && self->density < least_density) {
        self->density = least_density;
    }
    for (const pn_field* field = fields; field->name; field++) {
        if (field->kind == PN_ENUM) {
            check_choice(world, self, field);
        } else if (field->kind == PN_FLOAT && float_field(self, field) != float_field(&given, field)) {
            pn_log(world, PN_LOG_WARNING, "\"%s\" of Rigidbody is out of range, so %g is used instead",
                   field->name, float_field(self, field));
        }
    }
    if (!pni_within(given.start_velocity, PNI_PHYSICS_LIMIT)) {
        pn_log(world, PN_LOG_WARNING,
               "\"start_velocity\" of Rigidbody is out of range, so (%g, %g) is used instead",
               self->start_velocity.x, self->start_velocity.y);
    }
}

static pni_b2_fixture_def collider_of(const pn_rigidbody* self)
{
    return (pni_b2_fixture_def){
        .shape = self->collider_type,
        .width = self->width,
        .height = self->height,
        .radius = self->radius,
        .density = self->density,
        .friction = self->friction,
        .restitution = self->bounciness,
        .category = PNI_CATEGORY_COLLIDER,
        .mask = PNI_CATEGORY_COLLIDER,
    };
}

static pni_b2_fixture_def trigger_of(const pn_rigidbody* self)
{
    return (pni_b2_fixture_def){
        .shape = self->trigger_type,
        .width = self->trigger_width,
        .height = self->trigger_height,
        .radius = self->trigger_radius,
        .density = self->density,
        .sensor = true,
        .category = PNI_CATEGORY_TRIGGER,
        .mask = PNI_CATEGORY_TRIGGER,
    };
}

// It touches nothing, and is there because a body without mass would not fall.
static pni_b2_fixture_def phantom_of(const pn_rigidbody* self)
{
    return (pni_b2_fixture_def){
        .shape = PN_BODY_BOX,
        .width = self->width,
        .height = self->height,
        .density = self->density,
        .sensor = true,
        .category = PNI_CATEGORY_PHANTOM,
    };
}

// The order in which fixtures are made decides the order of contacts.
static void add_fixtures(pni_b2_body* body, const pn_rigidbody* self)
{
    if (self->has_collider) {
        pni_b2_body_add_fixture(body, collider_of(self));
    }
    if (self->has_trigger) {
        pni_b2_body_add_fixture(body, trigger_of(self));
    }
    if (!self->has_collider && !self->has_trigger) {
        pni_b2_body_add_fixture(body, phantom_of(self));
    }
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

static void start(pn_world* world, pn_entity entity, void* data)
{
    // After pn_remove and pn_actor_attach, the old turn and the new one both lead to this component.
    pn_rigidbody* self = data;
    if (self->internal.body) {
        return;
    }
    bring_into_range(world, self);
    pni_placement placement = pni_rigidbody_placement(world, entity, self);
    self->x = placement.position.x;
    self->y = placement.position.y;
    self->rotation = placement.rotation;

    pni_body* body = pni_body_create(pni_physics_of(world), pn_actor_of(world, entity), body_def_of(self));
    add_fixtures(body->box2d, self);
    pni_b2_body_set_velocity(body->box2d, self->start_velocity);
    pni_b2_body_set_angular_velocity(body->box2d, pni_radians(self->start_angular_velocity));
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
    .doc = "A body in the 2D simulation. Its fields are read once, when it starts.",
    .size = sizeof(pn_rigidbody),
    .fields = fields,
    .methods = methods,
    .on_remove = abandon,
    .on_set = note_given,
    .on_copy = bring_up_to_date,
    .start = start,
    .destroy = destroy,
    .on_activity = follow_activity,
    .internal_offset = offsetof(pn_rigidbody, internal),
};
