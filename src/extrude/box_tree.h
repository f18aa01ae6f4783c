// Finding which of many boxes meet another.
#pragma once

#include "base/memory.h"
#include "svg/svg.h"

typedef struct pni_area {
    pni_svg_point min, max;
} pni_area;

typedef PNI_ARRAY(uint32_t) pni_indices;

/// Starts as all zeros. Add to `boxes`, and then build it.
typedef struct pni_box_tree {
    PNI_ARRAY(pni_area) boxes;
    PNI_ARRAY(pni_area) nodes;  ///< The children of node n are 2n and 2n + 1, and the second half are leaves.
    PNI_ARRAY(uint64_t) leaves; ///< Each has the index of its box in its low half.
} pni_box_tree;

void pni_box_tree_build(pni_box_tree* tree);

/// Replaces `found` with the indices of the boxes that overlap or touch this one, in no order.
void pni_box_tree_find(const pni_box_tree* tree, pni_area box, pni_indices* found);
void pni_box_tree_free(pni_box_tree* tree);

static inline pni_area pni_area_joined(pni_area a, pni_area b)
{
    return (pni_area){{PNI_MIN(a.min.x, b.min.x), PNI_MIN(a.min.y, b.min.y)},
                      {PNI_MAX(a.max.x, b.max.x), PNI_MAX(a.max.y, b.max.y)}};
}

static inline pni_area pni_area_with(pni_area area, pni_svg_point point)
{
    return pni_area_joined(area, (pni_area){point, point});
}

static inline pni_area pni_area_grown(pni_area area, double margin)
{
    return (pni_area){{area.min.x - margin, area.min.y - margin}, {area.max.x + margin, area.max.y + margin}};
}
