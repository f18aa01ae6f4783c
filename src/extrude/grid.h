// Outlines on a grid of whole numbers, where every question about them has an exact answer. Here y is up, so
// "anticlockwise" and "above" are as in mathematics.
#pragma once

#include "extrude/box_tree.h"

enum {
    PNI_GRID_BITS = 24, ///< No coordinate is further from zero than 2 to this. A float holds each exactly.
    PNI_MAX_CROSSINGS = 200000,
    PNI_MAX_NEAR_PAIRS = 50000000, ///< Of segments whose boxes meet.
};

typedef struct pni_grid_point {
    int32_t x, y;
} pni_grid_point;

/// `from` comes before `to`.
typedef struct pni_segment {
    pni_grid_point from, to;
    int32_t winding; ///< What the winding number gains from below it to above it.
} pni_segment;

typedef PNI_ARRAY(pni_grid_point) pni_grid_points;
typedef PNI_ARRAY(pni_segment) pni_segments;

/// By x, and then by y.
static inline int pni_grid_compare(pni_grid_point a, pni_grid_point b)
{
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

/// Twice the area of a triangle; positive if it is anticlockwise.
static inline int64_t pni_grid_turn(pni_grid_point a, pni_grid_point b, pni_grid_point c)
{
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

// noding.c

/// Either way round. One of no length is left out.
void pni_segments_add(pni_segments* segments, pni_grid_point from, pni_grid_point to, int32_t winding);

/// Replaces `points` with the ends of the segments, in order and each once.
void pni_segments_ends(const pni_segments* segments, pni_grid_points* points);

/// What a whole drawing may still spend.
typedef struct pni_noding_budget {
    int64_t crossings, near_pairs;
} pni_noding_budget;

/// Cuts the segments until they meet only at their ends, and makes equal ones one. They come out in the order
/// of their starts, and from below to above. False if the budget runs out.
bool pni_segments_node(pni_segments* segments, pni_noding_budget* budget);

// sweep.c. Both take what pni_segments_node has left.

/// Keeps those that part what is filled from what is not, each with a winding of 1 if that is above, or else
/// -1.
void pni_segments_keep_boundary(pni_segments* segments, bool is_even_odd);

/// Fills a boundary with anticlockwise triangles of `points`, which are its ends. Every point is a corner,
/// and every segment a side.
void pni_boundary_triangulate(const pni_segments* boundary, const pni_grid_points* points,
                              pni_indices* corners);
