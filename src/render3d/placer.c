#include "render3d/placer.h"

#include "render/settings.h"
#include "scene/quaternion.h"

// What moves further than this in a tick has been put there, and is not shown on its way. In metres.
static const float longest_glide = 10;

typedef struct keeper {
    pni_trails3d trails;
    int64_t requested; ///< After this many ticks.
} keeper;

static void free_keeper(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    free(((keeper*)data)->trails.items);
}

static const pn_type keeper_type = {PN_TYPE(keeper, "Trails3D"), .on_remove = free_keeper};

static void keep_chunk(const pn_world* world, const pn_chunk* chunk, pn_later* later, void* context)
{
    (void)later;
    pni_trail3d* trails = context;
    const pn_transform* transforms = chunk->columns[0];
    uint32_t ticks = (uint32_t)pn_world_ticks(world);
    for (size_t i = 0; i < chunk->count; i++) {
        pni_trail3d* trail = &trails[(uint32_t)chunk->entities[i]];
        uint16_t generation = (uint16_t)(chunk->entities[i] >> 32);
        pn_pose pose = pni_pose_of(&transforms[i]);
        bool goes_on = trail->ticks == ticks && trail->generation == generation &&
                       trail->jumps == transforms[i].internal.jumps;
        *trail = (pni_trail3d){goes_on ? trail->after : pose, pose, generation, transforms[i].internal.jumps,
                               ticks + 1};
    }
}

void pni_trails3d_keep(pn_world* world, void* context)
{
    (void)context;
    keeper* self = pn_resource(world, &keeper_type);
    if (self && pn_world_ticks(world) - self->requested < pn_world_settings(world)->tick_rate) {
        pni_extend(self->trails, pni_entity_limit(world));
        pn_each_parallel(world, &(pn_query){.with = {&pn_transform_type}}, keep_chunk, self->trails.items);
    }
}

void pni_placer3d_begin(pni_placer3d* self, pn_world* world)
{
    self->world = world;
    self->ticks = (uint32_t)pn_world_ticks(world);
    self->blend = pni_settings_of(world)->interpolate ? pni_world_blend(world) : 1;
    self->trails = NULL;
    self->frame++;
    if (self->blend < 1) {
        keeper* kept = pn_resource_add(world, &keeper_type);
        kept->requested = pn_world_ticks(world);
        self->trails = &kept->trails;
    }
}

void pni_placer3d_free(pni_placer3d* self)
{
    free(self->places.items);
    free(self->lineage.items);
}

static float walking_distance(pn_vec3 step)
{
    return fabsf(step.x) + fabsf(step.y) + fabsf(step.z);
}

static pn_vec3 short_of(pn_vec3 to, pn_vec3 step, float blend)
{
    return pn_vec3_subtract(to, pn_vec3_scale(step, 1 - blend));
}

// Angles that differ little can be blended as they are. Others may still be nearly the same rotation.
static pn_vec3 rotation_between(pn_vec3 from, pn_vec3 to, float blend)
{
    const float slight = 15;
    const float sharpest = 0.7f; // the cosine of half of a little over a quarter turn
    pn_vec3 turn = pn_vec3_subtract(to, from);
    if (walking_distance(turn) < slight) {
        return short_of(to, turn, blend);
    }
    pni_quaternion a = pni_quaternion_of(from);
    pni_quaternion b = pni_quaternion_of(to);
    bool is_smooth = fabsf(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w) > sharpest;
    return is_smooth ? pni_quaternion_angles(pni_quaternion_mix(a, b, blend)) : to;
}

pn_pose pni_pose_between(const pni_placer3d* self, pn_entity entity, pn_pose now)
{
    const pni_trail3d* trail =
        (uint32_t)entity < self->trails->count ? &self->trails->items[(uint32_t)entity] : NULL;
    if (!trail || trail->ticks != self->ticks || trail->generation != (uint16_t)(entity >> 32)) {
        return now;
    }

    // What a frame has changed since is smooth already.
    const pn_pose* from = &trail->before;
    pn_vec3 step = pn_vec3_subtract(now.position, from->position);
    if (pni_vec3_same(now.position, trail->after.position) && walking_distance(step) < longest_glide) {
        now.position = short_of(now.position, step, self->blend);
    }
    if (pni_vec3_same(now.rotation, trail->after.rotation)) {
        now.rotation = rotation_between(from->rotation, now.rotation, self->blend);
    }

    // A scale whose sign changes is a change of facing.
    if (pni_vec3_same(now.scale, trail->after.scale) &&
        pni_vec3_same(pni_vec3_signs(now.scale), pni_vec3_signs(from->scale))) {
        now.scale = short_of(now.scale, pn_vec3_subtract(now.scale, from->scale), self->blend);
    }
    return now;
}

// `above` is NULL at the top level.
static pni_place3d place_below(const pni_placer3d* self, const pni_place3d* above, pn_entity entity)
{
    const pn_transform* transform = pn_get(self->world, entity, &pn_transform_type);
    if (!transform) {
        return (pni_place3d){PN_IDENTITY, true, self->frame};
    }
    pn_matrix local = pn_matrix_from_pose(pni_shown_pose(self, entity, transform));
    return (pni_place3d){above && transform->relative ? pni_matrix_multiply(&above->matrix, &local) : local,
                         transform->visible && (!above || above->visible), self->frame};
}

const pni_place3d* pni_place3d_of(pni_placer3d* self, pn_entity entity)
{
    pni_extend(self->places, PNI_MAX(pni_entity_limit(self->world), (size_t)(uint32_t)entity + 1));
    pni_place3d* places = self->places.items;
    if (places[(uint32_t)entity].frame == self->frame) {
        return &places[(uint32_t)entity];
    }
    pn_entity known = pn_actor_of(self->world, entity);
    for (; known && places[(uint32_t)known].frame != self->frame;
         known = pn_actor_parent(self->world, known)) {
        pni_push(self->lineage, known);
    }
    const pni_place3d* above = known ? &places[(uint32_t)known] : NULL;
    while (self->lineage.count > 0) {
        pn_entity next = self->lineage.items[--self->lineage.count];
        places[(uint32_t)next] = place_below(self, above, next);
        above = &places[(uint32_t)next];
    }
    places[(uint32_t)entity] = above ? *above : place_below(self, NULL, entity);
    return &places[(uint32_t)entity];
}
