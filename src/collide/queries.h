// Rays, points and areas against Colliders and solid tiles, in metres of the world.
//
// They see whatever has been spawned, destroyed, or changed by a script or a pn_transform function. What C
// writes straight into a struct is seen unless the same system has already made a query.
#pragma once

#include "base/memory.h"
#include "scene/pen.h"

typedef struct pni_collider_hit {
    pn_entity actor;
    pn_entity holder; ///< Of the Collider or the Tilemap.
    bool trigger;

    // Of rays only.
    pn_vec2 point, normal;
    float distance;
} pni_collider_hit;

typedef PNI_ARRAY(pni_collider_hit) pni_collider_hits;

/// `mask` has a bit for each layer that is looked at.
typedef struct pni_collider_filter {
    uint32_t mask;
    bool skips_triggers;
    pn_entity ignored; ///< An actor, or null.
} pni_collider_filter;

// Each appends one hit for each Collider or Tilemap, and finds nothing in a world without the plugin.

/// Nearest first; with `nearest_only`, at most one. `direction` has length 1, and `distance` may be infinite.
/// A collider that holds the origin is passed over, and a one-way one is hit only from above.
void pni_colliders_ray(pn_world* world, pn_vec2 origin, pn_vec2 direction, float distance, bool nearest_only,
                       pni_collider_filter filter, pni_collider_hits* hits);

// From the oldest. `size` is the full extents.
void pni_colliders_at_point(pn_world* world, pn_vec2 point, pni_collider_filter filter,
                            pni_collider_hits* hits);
void pni_colliders_in_circle(pn_world* world, pn_vec2 center, float radius, pni_collider_filter filter,
                             pni_collider_hits* hits);
void pni_colliders_in_box(pn_world* world, pn_vec2 center, pn_vec2 size, float degrees,
                          pni_collider_filter filter, pni_collider_hits* hits);

/// Outlines, the solid tiles in view, and contacts.
void pni_colliders_sketch(pn_world* world, pni_pen* pen);
