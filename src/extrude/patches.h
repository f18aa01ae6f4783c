// The heights, colours and profile of a shape, from its label and from the patches that touch it.
#pragma once

#include "extrude/region.h"

enum {
    PNI_MAX_PATCH_TRIES = 50000000
};

typedef struct pni_patch2d {
    const pni_svg_label* label;
    pni_region2d region;
    pni_box_tree triangles;
} pni_patch2d;

/// Starts as all zeros.
typedef struct pni_patches {
    PNI_ARRAY(pni_patch2d) list; ///< In the order of the document.
    pni_box_tree tree;
    pni_indices near, found;
    int64_t tries; ///< Of a patch against a shape, a name, a point or a triangle, so far.

    // Of the shape in hand.
    pni_box_tree points;
    pni_indices covered;     ///< By the box of one patch.
    PNI_ARRAY(uint8_t) open; ///< For each point, what no patch has set yet.
} pni_patches;

/// What stands on one point of a region.
typedef struct pni_column {
    double base, top; ///< The base is not the higher.
    pn_color color;
} pni_column;

typedef struct pni_relief {
    PNI_ARRAY(pni_column) columns; ///< For each point.
    const pni_svg_section* profile;
    size_t profile_count;
} pni_relief;

/// Takes over the region, and leaves it all zeros.
void pni_patches_add(pni_patches* patches, const pni_svg_label* label, pni_region2d* region);

/// Call it after the last has been added.
void pni_patches_finish(pni_patches* patches);

/// Replaces the relief with that of a shape, which is of `color` unless it is told otherwise. False past
/// PNI_MAX_PATCH_TRIES.
bool pni_patches_apply(pni_patches* patches, const pni_svg_shape* shape, const pni_region2d* region,
                       pn_color color, pni_relief* relief);
void pni_patches_free(pni_patches* patches);
