// The broad phase: a tree of boxes, built from the top down. Boxes are parted by size as well as by place, so
// a vast one does not swell the branches of small ones.
#pragma once

#include "base/memory.h"
#include "scene/plane.h"

#define PNI_NO_INDEX UINT32_MAX

/// Of a leaf, or of all the leaves of a branch together.
typedef struct pni_extent {
    pni_box box;
    uint32_t layers, mask;
    uint32_t marks; ///< The caller's own bits.
} pni_extent;

typedef struct pni_node {
    pni_extent extent;
    uint32_t link; ///< Of a leaf, its item with the top bit set. Of a branch, its second child; the first
                   ///< follows it.
} pni_node;

typedef PNI_ARRAY(uint32_t) pni_indices;

typedef struct pni_pair {
    uint32_t first, second; ///< The lower comes first.
} pni_pair;

typedef PNI_ARRAY(pni_pair) pni_pairs;

/// Puts pairs in order.
static inline uint64_t pni_pair_key(pni_pair pair)
{
    return (uint64_t)pair.first << 32 | pair.second;
}

/// Starts as all zeros.
typedef struct pni_tree {
    PNI_ARRAY(pni_node) nodes;
    pni_indices leaves;               ///< By item: its node, or PNI_NO_INDEX.
    PNI_ARRAY(struct pni_seed) seeds; ///< What the next build is made from.
} pni_tree;

void pni_tree_free(pni_tree* tree);

/// Adds an item to the next build. The box must be finite.
void pni_tree_sow(pni_tree* tree, uint32_t item, pni_box box);

/// Items are numbered below `item_count`. Give each leaf its extent after this, and then refit.
void pni_tree_build(pni_tree* tree, size_t item_count);

/// NULL for an item that the tree lacks.
static inline pni_extent* pni_tree_leaf(pni_tree* tree, uint32_t item)
{
    bool is_there = item < tree->leaves.count && tree->leaves.items[item] != PNI_NO_INDEX;
    return is_there ? &tree->nodes.items[tree->leaves.items[item]].extent : NULL;
}

/// Brings every branch into line with its leaves.
void pni_tree_refit(pni_tree* tree);

/// Replaces the extent of an item that the tree has, and grows the branches above it to fit.
void pni_tree_move(pni_tree* tree, uint32_t item, pni_extent extent);

/// Appends the items that overlap the box, are in a layer of the mask, and have one of the marks.
void pni_tree_find(const pni_tree* tree, pni_box box, uint32_t mask, uint32_t marks, pni_indices* items);

typedef struct pni_ray {
    pn_vec2 origin, direction;
    float length;
} pni_ray;

/// Narrows a stretch of the ray to what lies in the box. False if nothing does.
bool pni_ray_clip(const pni_ray* ray, pni_box box, double* from, double* to);

/// Visits the items in a layer of the mask whose boxes the ray meets. A visit may shorten the ray.
void pni_tree_trace(const pni_tree* tree, const pni_ray* ray, uint32_t mask,
                    void (*visit)(void* context, uint32_t item), void* context);

/// Appends the pairs that overlap and whose masks agree, if one has a mark of `either` and each a mark of
/// `each`.
void pni_tree_pairs(const pni_tree* tree, uint32_t either, uint32_t each, pni_pairs* pairs);

static inline pni_box pni_box_join(pni_box a, pni_box b)
{
    return (pni_box){{PNI_MIN(a.min.x, b.min.x), PNI_MIN(a.min.y, b.min.y)},
                     {PNI_MAX(a.max.x, b.max.x), PNI_MAX(a.max.y, b.max.y)}};
}

/// All that the box passes over.
static inline pni_box pni_box_sweep(pni_box box, pn_vec2 motion)
{
    return pni_box_join(box, pni_box_move(box, motion));
}
