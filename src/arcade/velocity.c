#include "arcade/kit.h"
#include "collide/motion.h"
#include "ecs/parallel.h"
#include "scene/plane.h"
#include "scene/transforms.h"

static inline void add_scaled(pn_vec3* sum, pn_vec3 rate, float seconds)
{
    sum->x += rate.x * seconds;
    sum->y += rate.y * seconds;
    sum->z += rate.z * seconds;
}

static inline void advance(pn_velocity* restrict velocity, pn_transform* restrict transform, float seconds)
{
    if (!velocity->internal.disabled) {
        add_scaled(&velocity->linear, velocity->acceleration, seconds);
        add_scaled(&transform->position, velocity->linear, seconds);
        add_scaled(&transform->rotation, velocity->angular, seconds);
    }
}

static void move_chunk(const pn_world* world, const pn_chunk* chunk, pn_later* later, void* context)
{
    (void)later, (void)context;
    float seconds = pn_world_delta(world);
    pn_velocity* velocities = chunk->columns[0];
    pn_transform* transforms = chunk->columns[1];
    for (size_t i = 0, count = chunk->count; i < count; i++) {
        advance(&velocities[i], &transforms[i], seconds);
    }
}

// An actor's further Velocities are on entities of their own.
static void move_owners(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)context;
    pn_velocity* velocities = chunk->columns[0];
    for (size_t i = 0; i < chunk->count; i++) {
        pn_transform* transform = pn_get(world, pn_actor_of(world, chunk->entities[i]), &pn_transform_type);
        if (transform) {
            advance(&velocities[i], transform, pn_world_delta(world));
        }
    }
}

static void move(pn_world* world, void* context)
{
    if (pn_world_delta(world) > 0) {
        pni_each_shared(world, &(pn_query){.with = {&pn_velocity_type, &pn_transform_type}}, move_chunk,
                        context);
        pn_each(world, &(pn_query){.with = {&pn_velocity_type}, .without = {&pn_transform_type}}, move_owners,
                context);
    }
}

// With colliders

// From the space in which the actor's velocity lies to the world's.
static pni_affine space_of(const pn_world* world, pn_entity actor)
{
    const pn_transform* transform = pn_get(world, actor, &pn_transform_type);
    pn_entity leader = transform ? pni_transform_leader(world, actor, transform) : 0;
    return leader ? pni_affine_of_entity(world, leader) : PNI_AFFINE_IDENTITY;
}

static pn_vec2 drive_of(pn_world* world, pn_entity actor)
{
    pn_vec2 sum = {0};
    size_t cursor = 0;
    for (pn_entity holder; (holder = pni_next_holder(world, actor, &pn_velocity_type, &cursor));) {
        const pn_velocity* velocity = pn_get(world, holder, &pn_velocity_type);
        sum = pn_vec2_add(sum, (pn_vec2){velocity->linear.x, velocity->linear.y});
    }
    pni_affine space = space_of(world, actor);
    return pni_affine_vector(&space, pn_vec2_scale(sum, pn_world_delta(world)));
}

static void stop(pn_vec3* linear, const pni_affine* space, const pni_stop* by)
{
    float approach = pn_vec2_dot(pni_affine_vector(space, (pn_vec2){linear->x, linear->y}), by->normal);
    pni_affine inverse;
    if (approach < 0 && pni_affine_invert(space, &inverse)) {
        pn_vec2 lost =
            pni_affine_vector(&inverse, pn_vec2_scale(by->normal, approach * (1 + by->bounciness)));
        linear->x -= lost.x;
        linear->y -= lost.y;
    }
}

static void stop_all(pn_world* world, void* context)
{
    (void)context;
    size_t count;
    const pni_stop* stops = pni_colliders_stops(world, &count);
    for (size_t i = 0; i < count && pn_world_delta(world) > 0; i++) {
        size_t cursor = 0;
        for (pn_entity holder;
             (holder = pni_next_holder(world, stops[i].actor, &pn_velocity_type, &cursor));) {
            pni_affine space = space_of(world, stops[i].actor);
            stop(&((pn_velocity*)pn_get(world, holder, &pn_velocity_type))->linear, &space, &stops[i]);
        }
    }
}

void pni_velocities_step(pn_world* world, pn_entity actor)
{
    pn_transform* transform = pn_get(world, actor, &pn_transform_type);
    size_t cursor = 0;
    for (pn_entity holder;
         transform && (holder = pni_next_holder(world, actor, &pn_velocity_type, &cursor));) {
        advance(pn_get(world, holder, &pn_velocity_type), transform, pn_world_delta(world));
    }
    pni_colliders_move(world, actor);
    stop_all(world, NULL);
}

// The component

#define FIELD(member, kind) PN_FIELD(pn_velocity, member, kind)
#define AXIS(axis) \
    .name = #axis, .kind = PN_FLOAT, .offset = offsetof(pn_velocity, linear.axis), .flags = PN_FIELD_ALIAS

static const pn_field fields[] = {
    {FIELD(linear, PN_VEC3), .precision = 0.01, .unit = "m/s", .doc = "In the space of the actor's parent."},
    {FIELD(angular, PN_ROTATION), .precision = 0.1, .unit = "degrees/s",
     .doc = "Clockwise about Z, or for three Euler angles."},
    {FIELD(acceleration, PN_VEC3), .unit = "m/s²",
     .doc = "What `linear` gains in a second, such as gravity."},
    {AXIS(x), .unit = "m/s", .doc = "The x of `linear`."},
    {AXIS(y), .unit = "m/s", .doc = "The y of `linear`."},
    {AXIS(z), .unit = "m/s", .doc = "The z of `linear`."},
    {0},
};

const pn_type pn_velocity_type = {
    PN_TYPE(pn_velocity, "Velocity"),
    .doc = "Moves and turns its actor in each tick, without a physics body.",
    .fields = fields,
    .internal_offset = offsetof(pn_velocity, internal),
    .disabled_offset = offsetof(pn_velocity, internal.disabled),
    .yields = true,
    .replicated = true,
};

void pni_velocity_build(pn_world* world)
{
    pn_register(world, &pn_velocity_type);
    pn_system_add(world, &(pn_system){"velocity", PN_PHASE_PHYSICS, move, .before = {"colliders"}});
    pn_system_add(world, &(pn_system){"velocity_stops", PN_PHASE_PHYSICS, stop_all, .after = {"colliders"}});
    pni_colliders_set_drive(world, drive_of);
}
