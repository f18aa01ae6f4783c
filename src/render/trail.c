#include "render/trail.h"

#include "ecs/parallel.h"

#include <string.h>

typedef struct keeper {
    pni_trails trails;
    int64_t requested; ///< After this many ticks.
} keeper;

static void free_keeper(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    free(((keeper*)data)->trails.items);
}

static const pn_type keeper_type = {PN_TYPE(keeper, "Trails"), .on_remove = free_keeper};

const pni_trails* pni_trails_request(pn_world* world)
{
    keeper* self = pn_resource_add(world, &keeper_type);
    self->requested = pn_world_ticks(world);
    return &self->trails;
}

static void make_room(pni_trails* trails, size_t count)
{
    pni_reserve(*trails, count);
    memset(trails->items + trails->count, 0, (trails->capacity - trails->count) * sizeof(pni_trail));
    trails->count = trails->capacity;
}

static void keep_chunk(const pn_world* world, const pn_chunk* chunk, pn_later* later, void* context)
{
    (void)later;
    pni_trails* trails = context;
    const pn_transform* transforms = chunk->columns[0];
    uint32_t ticks = (uint32_t)pn_world_ticks(world);
    for (size_t i = 0; i < chunk->count; i++) {
        uint32_t index = (uint32_t)chunk->entities[i];
        uint16_t generation = (uint16_t)(chunk->entities[i] >> 32);
        pni_trail* trail = &trails->items[index];
        pni_flat_pose pose = pni_flat_pose_of(&transforms[i]);
        bool goes_on = trail->ticks == ticks && trail->generation == generation &&
                       trail->jumps == transforms[i].internal.jumps;
        *trail = (pni_trail){goes_on ? trail->after : pose, pose, generation, transforms[i].internal.jumps,
                             ticks + 1};
    }
}

void pni_trails_keep(pn_world* world, void* context)
{
    (void)context;
    keeper* self = pn_resource(world, &keeper_type);
    if (self && pn_world_ticks(world) - self->requested < pn_world_settings(world)->tick_rate) {
        if (pni_entity_index_limit(world) > self->trails.count) {
            make_room(&self->trails, pni_entity_index_limit(world));
        }
        pni_each_shared(world, &(pn_query){.with = {&pn_transform_type}}, keep_chunk, &self->trails);
    }
}
