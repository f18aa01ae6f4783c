// What an outline fills, as triangles that know their neighbours.
#pragma once

#include "extrude/grid.h"

#define PNI_NO_TWIN UINT32_MAX

/// Starts as all zeros. A *side* is known by the index of the corner at which it starts.
typedef struct pni_region2d {
    pni_grid_points points;
    double step;         ///< Of the grid, in the outline's units.
    pni_area box;        ///< In those too.
    pni_indices corners; ///< Three points for each triangle, anticlockwise if y is up.
    pni_indices twins; ///< For each side, the one of the next triangle that runs against it; or PNI_NO_TWIN.
} pni_region2d;

/// Closed loops, one after another.
typedef struct pni_loops {
    PNI_ARRAY(pni_svg_point) points;
    pni_indices ends; ///< Just past each.
} pni_loops;

/// Replaces the region. The points must be finite. False if the budget runs out.
bool pni_region_fill(pni_region2d* region, const pni_loops* loops, bool is_even_odd,
                     pni_noding_budget* budget);
void pni_region_free(pni_region2d* region);

static inline uint32_t pni_next_side(uint32_t side)
{
    return side % 3 == 2 ? side - 2 : side + 1;
}

static inline pni_svg_point pni_region_point(const pni_region2d* region, size_t index)
{
    return (pni_svg_point){region->points.items[index].x * region->step,
                           region->points.items[index].y * region->step};
}

static inline pni_svg_point pni_region_corner(const pni_region2d* region, size_t corner)
{
    return pni_region_point(region, region->corners.items[corner]);
}

/// Twice the area of a triangle; positive if it is anticlockwise.
static inline double pni_turn_of(pni_svg_point a, pni_svg_point b, pni_svg_point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}
