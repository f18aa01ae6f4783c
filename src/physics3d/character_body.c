// Keeps each character's stand-in in Jolt's world, and gives the characters their turns.
#include "physics3d/character.h"

#include <float.h>

static const float least_radius = 0.025f;

// A stand-in that the step has moved less than this is left to fall asleep.
static const float most_drift = 1e-3f;

pni_character* pni_character_create(pn_world* world, pn_entity holder)
{
    pni_physics3d* physics = pni_physics3d_of(world);
    pni_character* character = pni_alloc(sizeof *character);
    *character = (pni_character){physics, holder, physics->characters.count,
                                 pni_node_acquire(physics, pn_actor_of(world, holder))};
    pni_push(physics->characters, character);
    physics->characters_arrived = true;
    return character;
}

// Returns whether it had one.
static bool drop_stand_in(pni_character* character)
{
    if (!character->stand_in) {
        return false;
    }
    character->physics->jolt->body->destroy(character->stand_in);
    pni_shape3d_release(character->physics, character->shape);
    character->stand_in = NULL;
    character->shape = NULL;
    character->node->is_character = false;
    return true;
}

static void leave(pni_character* character)
{
    if (drop_stand_in(character)) {
        pni_colliders3d_refresh_below(character->physics, character->node);
    }
}

void pni_character_destroy(pni_character* character)
{
    pni_physics3d* physics = character->physics;
    drop_stand_in(character);
    pni_node_release(physics, character->node);
    pni_character* last = physics->characters.items[--physics->characters.count];
    last->index = character->index;
    physics->characters.items[last->index] = last;
    free(character);
}

static bool enter(pni_character* character)
{
    pni_jolt_body_def def = {.actor = character->node->actor, .pose.rotation.w = 1, .walks = true};
    character->stand_in = pni_physics3d_create_body(character->physics, def);
    if (character->stand_in) {
        character->node->is_character = true;
        pni_colliders3d_refresh_below(character->physics, character->node);
    }
    return character->stand_in != NULL;
}

static bool is_below(const void* context, pn_entity actor)
{
    const pni_character* character = context;
    const pni_node* node = pni_node_find(character->physics, actor);
    while (node && node != character->node) {
        node = node->parent;
    }
    return node != NULL;
}

static pn_vec3 scale_of(const pni_character* character)
{
    pn_vec3 scale = pn_transform_world_scale(character->physics->world, character->node->actor);
    return (pn_vec3){fabsf(scale.x), fabsf(scale.y), fabsf(scale.z)};
}

pni_jolt_probe pni_character_probe(const pni_character* character, const pn_character* fields)
{
    pn_vec3 scale = scale_of(character);
    float height = fields->current_height * scale.y;
    return (pni_jolt_probe){
        .self = character->stand_in,
        .feet = pn_transform_world_position(character->physics->world, character->node->actor),
        .radius = fminf(fields->radius * fmaxf(scale.x, scale.z), height / 2),
        .height = height,
        .holds = is_below,
        .context = character,
    };
}

static const char* flaw_of(const pni_character* character, const pni_jolt_probe* probe)
{
    const pni_node* node = character->node;
    if (node->is_character && !character->stand_in) {
        return "does nothing while another of that actor's is enabled";
    }
    if (node->body && node->body->present && node->body->seen.body_type == PN_BODY_DYNAMIC) {
        return "does nothing while that actor has a dynamic Rigidbody3D";
    }
    if (!pn_has(character->physics->world, node->actor, &pn_transform_type)) {
        return "does nothing without a transform";
    }
    if (!pni_within3d(probe->feet, PNI_MAX_POSITION3D)) {
        return "is left out until its position is finite and within 1e+07 m";
    }
    if (!pni_within3d(pn_transform_world_rotation(character->physics->world, node->actor),
                      PNI_MAX_AMOUNT3D)) {
        return "is left out until its rotation is finite";
    }
    if (!pni_within3d(scale_of(character), FLT_MAX) ||
        !(probe->radius >= least_radius && probe->height <= PNI_MAX_SIZE3D)) {
        return "is left out until its scale makes it between 5 cm wide and 100 km high";
    }
    return NULL;
}

// Below a parent that turns, the last digits of a scale change all the time.
static float to_millimetre(float metres)
{
    return roundf(metres * 1000) / 1000;
}

static void outfit(pni_character* character, const pn_character* fields, const pni_jolt_probe* probe)
{
    pni_physics3d* physics = character->physics;
    pn_vec3 size = {to_millimetre(2 * probe->radius), to_millimetre(probe->height),
                    to_millimetre(2 * probe->radius)};
    pni_shape3d* shape = pni_shape3d_primitive(physics, PNI_JOLT_CAPSULE, size, false);
    bool weighs = character->bearable_mass > 0;
    float mass = weighs ? fminf(fields->mass, character->bearable_mass) : fields->mass;
    float gravity_scale = weighs ? fields->gravity_scale : 0;
    if (shape != character->shape || character->piece.layer != 1u << fields->layer ||
        character->piece.mask != fields->mask || character->traits.mass != mass ||
        character->traits.gravity_scale != gravity_scale) {
        character->piece = (pni_jolt_piece){
            .shape = pni_shape3d_jolt(shape),
            .pose = {{0, size.y / 2, 0}, {.w = 1}},
            .layer = 1u << fields->layer,
            .mask = fields->mask,
            .friction = 1,
            .actor = character->node->actor,
        };
        character->traits = (pni_jolt_traits){
            .type = PN_BODY_DYNAMIC,
            .mass = mass,
            .gravity_scale = gravity_scale,
            .locked_rotation = PN_LOCK_X | PN_LOCK_Y | PN_LOCK_Z,
            .family = character->node->actor,
        };
        physics->jolt->body->configure(character->stand_in, &character->traits, &character->piece, 1);
    }
    pni_shape3d_release(physics, character->shape);
    character->shape = shape;
}

static void place(const pni_character* character, pn_vec3 feet)
{
    const pni_jolt_bodies* jolt = character->physics->jolt->body;
    if (!pni_within3d(pn_vec3_subtract(jolt->pose(character->stand_in).position, feet), most_drift)) {
        jolt->teleport(character->stand_in, (pni_jolt_pose){feet, {.w = 1}});
    }
    jolt->set_simulated(character->stand_in, true);
}

// NULL while it is disabled or its actor is inactive.
static pn_character* enabled_fields(const pni_character* character)
{
    const pn_world* world = character->physics->world;
    pn_character* fields = pn_get(world, character->holder, &pn_character_type);
    bool enabled =
        fields && !fields->internal.disabled && !pn_has(world, character->node->actor, &pn_inactive_type);
    return enabled ? fields : NULL;
}

static bool take_fields(pni_character* character, pn_character* fields, pni_jolt_probe* probe)
{
    pn_world* world = character->physics->world;
    pn_character seen;
    pni_physics3d_take_fields(world, character->holder, &pn_character_type, fields, &seen);
    if (fields->current_height == 0 || fields->current_height > fields->height) {
        fields->current_height = fields->height;
    }
    *probe = pni_character_probe(character, fields);
    const char* flaw = flaw_of(character, probe);
    if (flaw) {
        pni_physics3d_warn(world, character->holder, &pn_character_type, "%s", flaw);
    }
    return !flaw;
}

pn_character* pni_character_refresh(pni_character* character)
{
    pn_character* fields = enabled_fields(character);
    pni_jolt_probe probe;
    if (!fields || !take_fields(character, fields, &probe) || !(character->stand_in || enter(character))) {
        leave(character);
        return NULL;
    }
    outfit(character, fields, &probe);
    place(character, probe.feet);
    return fields;
}

// The first pass lets one that is disabled hand over to another of its actor's in the same tick.
void pni_characters_before_step(pni_physics3d* physics)
{
    physics->characters_arrived = false;
    for (size_t i = 0; i < physics->characters.count; i++) {
        if (!enabled_fields(physics->characters.items[i])) {
            leave(physics->characters.items[i]);
        }
    }
    for (size_t i = 0; i < physics->characters.count; i++) {
        pni_character_refresh(physics->characters.items[i]);
    }
}

static void forget_move(pni_character* character)
{
    pn_character* fields = pn_get(character->physics->world, character->holder, &pn_character_type);
    if (fields) {
        fields->move = (pn_vec3){0};
    }
    character->move_lasts = character->move_used = false;
}

void pni_characters_after_step(pni_physics3d* physics, float seconds)
{
    for (size_t i = 0; i < physics->characters.count; i++) {
        pni_character* character = physics->characters.items[i];
        if (character->stand_in && seconds > 0) {
            pni_character_step(character, seconds, true);
        }
        character->move_used = true;
        if (!character->move_lasts) {
            forget_move(character);
        }
    }
}

void pni_characters_forget_moves(pn_world* world, void* context)
{
    (void)world;
    const pni_physics3d* physics = context;
    for (size_t i = 0; i < physics->characters.count; i++) {
        if (physics->characters.items[i]->move_used) {
            forget_move(physics->characters.items[i]);
        }
    }
}
