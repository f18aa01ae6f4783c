// Two convex figures: how far apart they are, and when one that moves meets the other.
//
// *Slop* is a small length by which figures may sink into each other without having met. It is why a box that
// slides along a row of boxes passes the corner of each.
#pragma once

#include "base/vectors.h"
#include "scene/plane.h"

typedef struct pni_corner {
    pn_vec2 point;
    pn_vec2 normal; ///< Outward, of the edge to the next corner.
} pni_corner;

/// A polygon, or a circle around its only corner. A line is a rectangle of no width.
typedef struct pni_convex {
    const pni_corner* corners; ///< Relative to `at`.
    int count;
    float radius; ///< Of a circle.
    pn_vec2 at;
} pni_convex;

enum {
    PNI_LINE_CORNERS = 4,
};

/// Turns, scales and mirrors a clockwise polygon, or the two ends of a line; the map's origin is left out.
/// Returns how many corners that makes, which is 0 if nothing is left of it.
int pni_corners_make(const pni_affine* map, const pn_vec2* points, int count, pni_corner* corners);

pni_box pni_convex_bounds(const pni_convex* convex);

// Every normal points from `b` toward `a`.

typedef struct pni_gap {
    float distance; ///< Negative where they overlap: the least move that parts them.
    pn_vec2 normal;
} pni_gap;

pni_gap pni_convex_gap(const pni_convex* a, const pni_convex* b);

/// How far `a` must move along a unit vector to be clear of `b`, which it overlaps. Around the corners of a
/// circle's path it is a little more.
float pni_convex_exit(const pni_convex* a, const pni_convex* b, pn_vec2 direction);

/// Times are shares of the motion.
typedef struct pni_impact {
    double time;  ///< When it would meet if it were smaller by the slop. It puts impacts in order.
    double touch; ///< When it reaches the surface, from 0 to 1.
    float depth;  ///< How far it had sunk in before it moved.
    pn_vec2 normal;
} pni_impact;

/// Moves `a`. False if it stays clear, only grazes `b`, or starts more than a few slops inside.
bool pni_convex_cast(const pni_convex* a, const pni_convex* b, pn_vec2 motion, float slop,
                     pni_impact* impact);

/// A ray from a point outside the figure. `time` is in lengths of `direction`.
bool pni_convex_ray(pn_vec2 origin, pn_vec2 direction, const pni_convex* convex, pni_impact* impact);

/// Given a gap of a few slops at most, whether `a` rests against `b`; it does not if only their corners meet.
/// Sets the normal to that of the surface.
bool pni_convex_rests(const pni_convex* a, const pni_convex* b, pni_gap* gap, float slop);

/// The middle of where they meet.
pn_vec2 pni_convex_contact(const pni_convex* a, const pni_convex* b, pn_vec2 normal, float slop);

static inline pn_vec2 pni_opposite(pn_vec2 vector)
{
    return (pn_vec2){0 - vector.x, 0 - vector.y}; // never -0
}

static inline pn_vec2 pni_along(pn_vec2 point, pn_vec2 direction, double amount)
{
    return (pn_vec2){(float)(point.x + direction.x * amount), (float)(point.y + direction.y * amount)};
}
