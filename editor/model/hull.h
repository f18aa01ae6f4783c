// The convex hull of some points, for its outline.
#pragma once

#include "base/memory.h"
#include "pinion/matrix.h"

typedef PNI_ARRAY(uint32_t) ed_triangles;

/// The place of the corner that follows this one in its triangle.
static inline size_t ed_next_corner(size_t place)
{
    return place % 3 == 2 ? place - 2 : place + 1;
}

/// Three indices for each triangle, anticlockwise from outside; none if the points enclose no volume. Like a
/// collider's, it has at most 256 corners, the furthest out first. The caller frees the items.
ed_triangles ed_hull_of(const pn_vec3* points, size_t count);
