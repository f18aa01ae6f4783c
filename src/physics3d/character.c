// The CharacterController component: its description, and what a game can ask of it.
#include "physics3d/character.h"

#define FIELD(member, kind) PN_FIELD(pn_character, member, kind)
#define VECTOR(member, limit) FIELD(member, PN_VEC3), .min = -(limit), .max = (limit)
#define VELOCITY(member) VECTOR(member, PNI_MAX_CHARACTER_SPEED), .unit = "m/s"

static const pn_field fields[] = {
    {FIELD(height, PN_FLOAT), .initial = 1.8, .min = 0.1, .max = 1000, .unit = "m",
     .doc = "From its feet to the top of its head. Like the radius, it is scaled with the actor."},
    {FIELD(radius, PN_FLOAT), .initial = 0.3, .min = 0.05, .max = 500, .unit = "m",
     .doc = "Of its capsule. At most half the height counts."},
    {FIELD(max_slope, PN_FLOAT), .initial = 45, .max = 85, .unit = "degrees",
     .doc = "The steepest ground that it stands on. It slides off the rest."},
    {FIELD(step_height, PN_FLOAT), .initial = 0.3, .max = 500, .unit = "m",
     .doc = "The highest step that it walks up, or down without leaving the ground."},
    {FIELD(jump_grace, PN_FLOAT), .initial = 0.1, .max = 1000, .unit = "s",
     .doc = "How long after it has walked off an edge it can still jump."},
    {FIELD(mass, PN_FLOAT), .initial = 70, .min = 0.01, .max = 1e6, .unit = "kg",
     .doc = "With which it weighs on bodies, and withstands them. Heavier ones push it aside."},
    {FIELD(push_strength, PN_FLOAT), .initial = 500, .max = PNI_MAX_AMOUNT3D, .unit = "N",
     .doc = "The most with which it pushes a body that it walks into."},
    {FIELD(gravity_scale, PN_FLOAT), .initial = 1, .max = 1000,
     .doc = "Multiplies the y of gravity. At 0 it flies, and the y of a move counts too."},
    {FIELD(layer, PN_INT), .max = 31, .doc = "The one that it is on."},
    {FIELD(mask, PN_INT), .initial = PN_ALL_LAYERS, .flags = PN_FIELD_BITS,
     .doc = "The layers that it meets, as bits."},

    {VELOCITY(move), .flags = PN_FIELD_SKIP_OTHERS, .doc = "What `Move` was given for the next tick."},
    {VELOCITY(air_velocity), .flags = PN_FIELD_SKIP_OTHERS,
     .doc = "Its jump, its fall, and the speed of the ground that it left. Write it to throw the character."},
    {VELOCITY(velocity), .precision = 0.01,
     .doc = "How it moved in the last tick, less the motion of its ground."},
    {FIELD(current_height, PN_FLOAT), .max = 1000, .unit = "m",
     .doc = "Less than `height` while it has no room to stand up."},
    {FIELD(grace_left, PN_FLOAT), .flags = PN_FIELD_SKIP_OTHERS, .max = 1000, .unit = "s",
     .doc = "What remains of `jump_grace`."},

    {FIELD(grounded, PN_BOOL), .doc = "It stands on something."},
    {FIELD(ground, PN_ENTITY), .doc = "The actor whose collider that is."},
    {VECTOR(ground_normal, 1), .flags = PN_FIELD_SKIP_OTHERS,
     .doc = "Away from the ground; zero in the air."},
    {VECTOR(ground_point, PNI_MAX_POSITION3D), .flags = PN_FIELD_SKIP_OTHERS, .unit = "m",
     .doc = "Where in the world it stands on it."},
    {VELOCITY(ground_velocity), .flags = PN_FIELD_SKIP_OTHERS,
     .doc = "How that point moved in the last tick."},
    {FIELD(ground_anchor, PN_VEC3), .flags = PN_FIELD_SKIP_OTHERS,
     .doc = "That point in the ground's own space."},
    {FIELD(ground_rotation, PN_ROTATION), .flags = PN_FIELD_SKIP_OTHERS, .unit = "degrees",
     .doc = "How the ground was turned in the world."},
    {FIELD(last_position, PN_VEC3), .flags = PN_FIELD_SKIP_OTHERS, .unit = "m",
     .doc = "Where in the world the last tick left it."},
    {0},
};

static pn_character* taking(pn_world* world, pn_entity entity, const char* what, pn_vec3 value)
{
    pn_character* self = pn_get(world, entity, &pn_character_type);
    return self && pni_physics3d_accepts(world, entity, what, value) ? self : NULL;
}

void pn_character_move(pn_world* world, pn_entity entity, pn_vec3 velocity)
{
    pn_character* self = taking(world, entity, "the velocity of a move", velocity);
    if (!self) {
        return;
    }
    self->move = velocity;
    if (self->internal.character) {
        pn_phase phase = pni_world_phase(world);
        self->internal.character->move_lasts = phase == PN_PHASE_FRAME || phase == PN_PHASE_RENDER;
        self->internal.character->move_used = false;
    }
}

bool pn_character_jump(pn_world* world, pn_entity entity, float speed)
{
    pn_character* self = taking(world, entity, "the speed of a jump", (pn_vec3){0, speed, 0});
    if (!self || !(self->grounded || self->grace_left > 0) || speed <= 0) {
        return false;
    }
    self->air_velocity.y = speed;
    self->grace_left = 0;
    return true;
}

typedef struct call {
    pn_vec3 velocity;
    float speed;
    bool jumped;
} call;

#define CALL(member, kind)                                                \
    &(const pn_type)                                                      \
    {                                                                     \
        PN_TYPE(call, #member), PN_FIELDS({PN_FIELD(call, member, kind)}) \
    }

static void call_move(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    pn_character_move(world, entity, ((const call*)arguments)->velocity);
}

static void call_jump(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    ((call*)results)->jumped = pn_character_jump(world, entity, ((const call*)arguments)->speed);
}

static const pn_method methods[] = {
    {"Move", "Walks at this velocity, in the world's axes, for one tick.", .call = call_move,
     .arguments = CALL(velocity, PN_VEC3), .required = 1},
    {"Jump", "Leaves the ground at this upward speed. In the air, past `jump_grace`, it returns false.",
     .call = call_jump, .arguments = CALL(speed, PN_FLOAT), .results = CALL(jumped, PN_BOOL), .required = 1},
    {0},
};

static void add(pn_world* world, pn_entity entity, void* data)
{
    ((pn_character*)data)->internal.character = pni_character_create(world, entity);
}

static void discard(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pn_character* self = data;
    if (self->internal.character) {
        pni_character_destroy(self->internal.character);
        self->internal.character = NULL;
    }
}

// The exits go out while the other side can still ask who has left.
static void destroy(pn_world* world, pn_entity entity, void* data)
{
    discard(world, entity, data);
    pni_contacts3d_deliver(pni_physics3d_of(world));
}

const pn_type pn_character_type = {
    PN_TYPE(pn_character, "CharacterController"),
    .doc = "A capsule that walks in 3D, with its feet at its actor's origin. It needs no collider or body.",
    .fields = fields,
    .methods = methods,
    .on_add = add,
    .on_remove = discard,
    .destroy = destroy,
    .internal_offset = offsetof(pn_character, internal),
    .disabled_offset = offsetof(pn_character, internal.disabled),
    .yields = true,
    .replicated = true,
};
