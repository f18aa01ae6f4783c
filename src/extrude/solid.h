// The mesh of one shape: caps and walls over each island of its region.
#pragma once

#include "extrude/extrude.h"
#include "extrude/patches.h"

/// Keeps its memory from one shape to the next. It starts as all zeros but for the first two.
typedef struct pni_mason {
    double scale;
    float smooth_cosine; ///< Of the smoothing angle.

    const pni_region2d* region;
    const pni_relief* relief;
    PNI_ARRAY(pni_svg_section) sections; ///< From fraction 0 to 1.

    // Of the island in hand.
    pni_indices triangles; ///< The first corner of each.
    pni_svg_point centroid;
    bool is_star;                       ///< All of its outline can be seen from there.
    pni_indices ring;                   ///< The points of one loop of that outline.
    PNI_ARRAY(struct pni_panel) panels; ///< For each band between two sections, for each side of the ring.

    PNI_ARRAY(uint8_t) marks; ///< For each side.
    pni_indices cap_vertices; ///< For each point: the last that a level cap has made of it, from 1.

    PNI_ARRAY(pni_solid_vertex) vertices;
    pni_indices indices;
    PNI_ARRAY(pni_prism) prisms;
} pni_mason;

/// The most that the mesh can have.
size_t pni_mason_triangles(const pni_region2d* region, const pni_relief* relief);

/// Good until the next.
pni_solid pni_mason_build(pni_mason* mason, const pni_svg_shape* shape, const pni_region2d* region,
                          const pni_relief* relief);
void pni_mason_free(pni_mason* mason);
