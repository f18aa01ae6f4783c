// Rays, points and areas in 2D, against Rigidbodies, Colliders and solid tiles, in metres of the world.
//
// A `mask` has a bit for each layer that is looked at, as PN_ALL_LAYERS has. Triggers are found too. A list
// is borrowed until the next query. A number that is not finite, or is beyond 1e9, warns and finds nothing.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// Where a ray enters a shape, in the world.
typedef struct pn_ray_hit {
    pn_entity actor;
    pn_vec2 point;
    pn_vec2 normal;
    float distance;
    bool is_trigger;
} pn_ray_hit;

/// Every shape that the ray enters, nearest first. `direction` may have any length but zero. A ray ends after
/// 1e9 m at most, and one with no length warns and hits nothing.
const pn_ray_hit* pn_raycast_all(pn_world* world, pn_vec2 origin, pn_vec2 direction, float distance,
                                 uint32_t mask, size_t* count);

/// The nearest of those, if there is one. `hit` may be NULL.
bool pn_raycast(pn_world* world, pn_vec2 origin, pn_vec2 direction, float distance, uint32_t mask,
                pn_ray_hit* hit);

/// The actors that have a shape there, each once, in the order of their creation.
const pn_entity* pn_overlap_point(pn_world* world, pn_vec2 point, uint32_t mask, size_t* count);
const pn_entity* pn_overlap_circle(pn_world* world, pn_vec2 center, float radius, uint32_t mask,
                                   size_t* count);

/// `size` is the full extents, before the box is turned clockwise.
const pn_entity* pn_overlap_box(pn_world* world, pn_vec2 center, pn_vec2 size, float degrees, uint32_t mask,
                                size_t* count);

PN_END_C
