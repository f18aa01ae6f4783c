// Geometry in the XY plane, where +Y is down.
#pragma once

#include "pinion/matrix.h"
#include "pinion/world.h"

#include <math.h>

/// An affine map: where the two axes and the origin go.
typedef struct pni_affine {
    pn_vec2 x, y, origin;
} pni_affine;

#define PNI_AFFINE_IDENTITY ((pni_affine){{1, 0}, {0, 1}, {0, 0}})

static inline pn_vec2 pni_affine_vector(const pni_affine* map, pn_vec2 vector)
{
    return pn_vec2_add(pn_vec2_scale(map->x, vector.x), pn_vec2_scale(map->y, vector.y));
}

static inline pn_vec2 pni_affine_point(const pni_affine* map, pn_vec2 point)
{
    return pn_vec2_add(pni_affine_vector(map, point), map->origin);
}

/// `inner`, then `outer`.
static inline pni_affine pni_affine_multiply(const pni_affine* outer, const pni_affine* inner)
{
    return (pni_affine){pni_affine_vector(outer, inner->x), pni_affine_vector(outer, inner->y),
                        pni_affine_point(outer, inner->origin)};
}

/// False, and `inverse` is left alone, if the map flattens the plane or is not finite.
bool pni_affine_invert(const pni_affine* map, pni_affine* inverse);

/// The matrix as seen along Z.
static inline pni_affine pni_affine_of(pn_matrix matrix)
{
    return (pni_affine){
        {matrix.x.x, matrix.x.y}, {matrix.y.x, matrix.y.y}, {matrix.origin.x, matrix.origin.y}};
}

/// From the space of a component's entity to the world's. A hidden entity has its actor's.
pni_affine pni_affine_of_entity(const pn_world* world, pn_entity entity);

/// A rectangle along the axes.
typedef struct pni_box {
    pn_vec2 min, max;
} pni_box;

/// Holds nothing, and grows to hold what it is given.
#define PNI_EMPTY_BOX ((pni_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline pni_box pni_box_add(pni_box box, pn_vec2 point)
{
    return (pni_box){{point.x < box.min.x ? point.x : box.min.x, point.y < box.min.y ? point.y : box.min.y},
                     {point.x > box.max.x ? point.x : box.max.x, point.y > box.max.y ? point.y : box.max.y}};
}

/// Boxes that only touch overlap too.
static inline bool pni_boxes_overlap(pni_box a, pni_box b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/// The edges at `min` belong to it, and those at `max` do not.
static inline bool pni_box_holds(pni_box box, pn_vec2 point)
{
    return point.x >= box.min.x && point.x < box.max.x && point.y >= box.min.y && point.y < box.max.y;
}

/// Inside out if they do not overlap.
static inline pni_box pni_box_intersect(pni_box a, pni_box b)
{
    return (pni_box){{fmaxf(a.min.x, b.min.x), fmaxf(a.min.y, b.min.y)},
                     {fminf(a.max.x, b.max.x), fminf(a.max.y, b.max.y)}};
}

static inline bool pni_box_has_area(pni_box box)
{
    return box.min.x < box.max.x && box.min.y < box.max.y;
}

static inline pni_box pni_box_move(pni_box box, pn_vec2 way)
{
    return (pni_box){pn_vec2_add(box.min, way), pn_vec2_add(box.max, way)};
}

static inline pni_box pni_box_grow(pni_box box, float margin)
{
    return (pni_box){{box.min.x - margin, box.min.y - margin}, {box.max.x + margin, box.max.y + margin}};
}

/// The least box around the image of `box`.
pni_box pni_box_map(const pni_affine* map, pni_box box);
