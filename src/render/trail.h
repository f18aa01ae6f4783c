// Where each transform was as the last two ticks ended, so that a frame can show it in between.
#pragma once

#include "base/memory.h"
#include "pinion/transform.h"

#include <math.h>

/// The local values that 2D blends.
typedef struct pni_flat_pose {
    pn_vec2 position;
    pn_vec2 scale;
    float rotation;
} pni_flat_pose;

typedef struct pni_trail {
    pni_flat_pose before, after;
    uint16_t generation; ///< Of its entity.
    uint16_t jumps;
    uint32_t ticks; ///< That had been completed with `after`.
} pni_trail;

/// By the index of the entity.
typedef PNI_ARRAY(pni_trail) pni_trails;

/// Has them kept from the end of the next tick. A world whose frames never fall between ticks pays nothing.
const pni_trails* pni_trails_request(pn_world* world);

/// A system.
void pni_trails_keep(pn_world* world, void* context);

/// What moves further than this in a tick has been put there, and is not shown on its way. In pixels.
static inline float pni_longest_glide(pn_vec2 canvas)
{
    return (canvas.x + canvas.y) / 4;
}

static inline float pni_blend(float from, float to, float blend)
{
    return to - (to - from) * (1 - blend);
}

/// The shorter way round. A turn as sharp as a change of facing is not blended.
static inline float pni_blend_angle(float from, float to, float blend)
{
    const float sharpest = 80;
    float turn = fabsf(to - from) < sharpest ? to - from : remainderf(to - from, 360);
    return fabsf(turn) < sharpest ? to - turn * (1 - blend) : to;
}

static inline pni_flat_pose pni_flat_pose_of(const pn_transform* transform)
{
    return (pni_flat_pose){{transform->position.x, transform->position.y},
                           {transform->scale.x, transform->scale.y},
                           transform->rotation.z};
}

/// The transform's pose, `blend` of the way through the last of `ticks`. `longest` is in its own units.
static inline pni_flat_pose pni_trail_pose(const pni_trails* trails, pn_entity entity,
                                           const pn_transform* transform, uint32_t ticks, float blend,
                                           float longest)
{
    pni_flat_pose pose = pni_flat_pose_of(transform);
    const pni_trail* trail =
        trails && (uint32_t)entity < trails->count ? &trails->items[(uint32_t)entity] : NULL;
    if (!trail || trail->ticks != ticks || trail->generation != (uint16_t)(entity >> 32)) {
        return pose;
    }

    // What a frame has moved since is smooth already.
    const pni_flat_pose* from = &trail->before;
    const pni_flat_pose* to = &trail->after;
    if (pose.position.x == to->position.x && pose.position.y == to->position.y &&
        fabsf(to->position.x - from->position.x) + fabsf(to->position.y - from->position.y) < longest) {
        pose.position.x = pni_blend(from->position.x, to->position.x, blend);
        pose.position.y = pni_blend(from->position.y, to->position.y, blend);
    }
    if (pose.rotation != from->rotation && pose.rotation == to->rotation) {
        pose.rotation = pni_blend_angle(from->rotation, to->rotation, blend);
    }

    // A scale whose sign changes is a change of facing.
    if (pose.scale.x != from->scale.x && pose.scale.x == to->scale.x && from->scale.x * to->scale.x >= 0) {
        pose.scale.x = pni_blend(from->scale.x, to->scale.x, blend);
    }
    if (pose.scale.y != from->scale.y && pose.scale.y == to->scale.y && from->scale.y * to->scale.y >= 0) {
        pose.scale.y = pni_blend(from->scale.y, to->scale.y, blend);
    }
    return pose;
}
