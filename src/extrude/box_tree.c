#include "extrude/box_tree.h"

// Sixteen bits of the share, with a gap after each.
static uint64_t spread(double share)
{
    uint64_t bits = share > 0 ? (uint64_t)(PNI_MIN(share, 1) * UINT16_MAX) : 0;
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

static int by_value(const void* first, const void* second)
{
    uint64_t a = *(const uint64_t*)first;
    uint64_t b = *(const uint64_t*)second;
    return (a > b) - (a < b);
}

// Along a Z-order curve, neighbours in the list are neighbours in the plane.
static void order_leaves(pni_box_tree* tree)
{
    pni_area all = tree->boxes.items[0];
    for (size_t i = 1; i < tree->boxes.count; i++) {
        all = pni_area_joined(all, tree->boxes.items[i]);
    }
    double side = PNI_MAX(all.max.x - all.min.x, all.max.y - all.min.y);
    double scale = side > 0 ? 1 / side : 0;
    for (size_t i = 0; i < tree->boxes.count; i++) {
        pni_area box = tree->boxes.items[i];
        uint64_t place = spread(((box.min.x + box.max.x) / 2 - all.min.x) * scale) << 1 |
                         spread(((box.min.y + box.max.y) / 2 - all.min.y) * scale);
        pni_push(tree->leaves, place << 32 | i);
    }
    pni_sort(tree->leaves.items, tree->leaves.count, sizeof(uint64_t), by_value);
}

void pni_box_tree_build(pni_box_tree* tree)
{
    size_t count = tree->boxes.count;
    tree->leaves.count = 0;
    if (count == 0) {
        return;
    }
    order_leaves(tree);
    pni_reserve(tree->nodes, 2 * count);
    pni_area* nodes = tree->nodes.items;
    for (size_t i = 0; i < count; i++) {
        nodes[count + i] = tree->boxes.items[(uint32_t)tree->leaves.items[i]];
    }
    for (size_t i = count - 1; i > 0; i--) {
        nodes[i] = pni_area_joined(nodes[2 * i], nodes[2 * i + 1]);
    }
}

void pni_box_tree_find(const pni_box_tree* tree, pni_area box, pni_indices* found)
{
    size_t count = tree->leaves.count;
    found->count = 0;
    for (size_t node = count > 0; node > 0;) {
        const pni_area* own = &tree->nodes.items[node];
        bool meets = own->min.x <= box.max.x && box.min.x <= own->max.x && own->min.y <= box.max.y &&
                     box.min.y <= own->max.y;
        if (meets && node < count) {
            node *= 2;
            continue;
        }
        if (meets) {
            pni_push(*found, (uint32_t)tree->leaves.items[node - count]);
        }
        while (node % 2 == 1) {
            node /= 2;
        }
        node += node > 0;
    }
}

void pni_box_tree_free(pni_box_tree* tree)
{
    free(tree->boxes.items);
    free(tree->nodes.items);
    free(tree->leaves.items);
}
