#include "collide/tree.h"

#define LEAF 0x80000000u

enum {
    SIDES = 4,
    DEEPEST_BY_PLACE = 48, // below this, items are parted by number, which bounds the depth
};

typedef struct pni_seed {
    float sides[SIDES];
    uint32_t item;
} seed;

void pni_tree_free(pni_tree* tree)
{
    free(tree->nodes.items);
    free(tree->leaves.items);
    free(tree->seeds.items);
}

void pni_tree_sow(pni_tree* tree, uint32_t item, pni_box box)
{
    pni_push(tree->seeds, ((seed){{box.min.x, box.min.y, box.max.x, box.max.y}, item}));
}

// Parts them at the middle of whichever side of their boxes varies most. Returns the size of the first part.
static size_t part(seed* seeds, size_t count)
{
    seed least = seeds[0];
    seed most = seeds[0];
    for (size_t i = 1; i < count; i++) {
        for (int side = 0; side < SIDES; side++) {
            least.sides[side] = PNI_MIN(least.sides[side], seeds[i].sides[side]);
            most.sides[side] = PNI_MAX(most.sides[side], seeds[i].sides[side]);
        }
    }
    int widest = 0;
    for (int side = 1; side < SIDES; side++) {
        widest =
            most.sides[side] - least.sides[side] > most.sides[widest] - least.sides[widest] ? side : widest;
    }
    float middle = (least.sides[widest] + most.sides[widest]) / 2;
    size_t below = 0;
    for (size_t i = 0; i < count; i++) { // without a branch, which would be mispredicted half the time
        bool is_below = seeds[i].sides[widest] < middle;
        seed taken = seeds[i];
        seeds[i] = seeds[below];
        seeds[below] = taken;
        below += is_below;
    }
    return below > 0 ? below : count / 2;
}

static void grow(pni_tree* tree, uint32_t node, seed* seeds, size_t count, int depth)
{
    if (count == 1) {
        tree->nodes.items[node].link = seeds->item | LEAF;
        tree->leaves.items[seeds->item] = node;
        return;
    }
    size_t first = count > 2 && depth < DEEPEST_BY_PLACE ? part(seeds, count) : count / 2;
    uint32_t second = node + 2 * (uint32_t)first;
    tree->nodes.items[node].link = second;
    grow(tree, node + 1, seeds, first, depth + 1);
    grow(tree, second, seeds + first, count - first, depth + 1);
}

void pni_tree_build(pni_tree* tree, size_t item_count)
{
    pni_reserve(tree->leaves, item_count);
    for (tree->leaves.count = 0; tree->leaves.count < item_count; tree->leaves.count++) {
        tree->leaves.items[tree->leaves.count] = PNI_NO_INDEX;
    }
    tree->nodes.count = 0;
    if (tree->seeds.count > 0) {
        pni_reserve(tree->nodes, 2 * tree->seeds.count - 1);
        tree->nodes.count = 2 * tree->seeds.count - 1;
        grow(tree, 0, tree->seeds.items, tree->seeds.count, 0);
    }
    tree->seeds.count = 0;
}

static pni_extent join(const pni_extent* a, const pni_extent* b)
{
    return (pni_extent){pni_box_join(a->box, b->box), a->layers | b->layers, a->mask | b->mask,
                        a->marks | b->marks};
}

void pni_tree_refit(pni_tree* tree)
{
    pni_node* nodes = tree->nodes.items;
    for (size_t i = tree->nodes.count; i-- > 0;) {
        if (!(nodes[i].link & LEAF)) {
            nodes[i].extent = join(&nodes[i + 1].extent, &nodes[nodes[i].link].extent);
        }
    }
}

void pni_tree_move(pni_tree* tree, uint32_t item, pni_extent extent)
{
    pni_node* nodes = tree->nodes.items;
    uint32_t leaf = tree->leaves.items[item];
    for (uint32_t node = 0; node != leaf; node = leaf < nodes[node].link ? node + 1 : nodes[node].link) {
        nodes[node].extent = join(&nodes[node].extent, &extent);
    }
    nodes[leaf].extent = extent;
}

static void find_below(const pni_node* nodes, uint32_t node, const pni_extent* wanted, pni_indices* items)
{
    while ((nodes[node].extent.marks & wanted->marks) && (nodes[node].extent.layers & wanted->mask) &&
           pni_boxes_overlap(nodes[node].extent.box, wanted->box)) {
        if (nodes[node].link & LEAF) {
            pni_push(*items, nodes[node].link & ~LEAF);
            return;
        }
        find_below(nodes, node + 1, wanted, items);
        node = nodes[node].link;
    }
}

void pni_tree_find(const pni_tree* tree, pni_box box, uint32_t mask, uint32_t marks, pni_indices* items)
{
    if (tree->nodes.count > 0) {
        find_below(tree->nodes.items, 0, &(pni_extent){.box = box, .mask = mask, .marks = marks}, items);
    }
}

static bool clip_axis(double origin, double direction, double low, double high, double* from, double* to)
{
    if (direction == 0) {
        return origin >= low && origin <= high;
    }
    double enters = ((direction > 0 ? low : high) - origin) / direction;
    double leaves = ((direction > 0 ? high : low) - origin) / direction;
    *from = PNI_MAX(*from, enters);
    *to = PNI_MIN(*to, leaves);
    return *from <= *to;
}

bool pni_ray_clip(const pni_ray* ray, pni_box box, double* from, double* to)
{
    return clip_axis(ray->origin.x, ray->direction.x, box.min.x, box.max.x, from, to) &&
           clip_axis(ray->origin.y, ray->direction.y, box.min.y, box.max.y, from, to);
}

typedef struct tracing {
    const pni_node* nodes;
    const pni_ray* ray;
    uint32_t mask;
    void (*visit)(void* context, uint32_t item);
    void* context;
} tracing;

// The child that begins nearer comes first, so that a hit in it may spare the other.
static void trace_below(const tracing* self, uint32_t index)
{
    const pni_node* node = &self->nodes[index];
    double from = 0;
    double to = self->ray->length;
    if (!(node->extent.layers & self->mask) || !pni_ray_clip(self->ray, node->extent.box, &from, &to)) {
        return;
    }
    if (node->link & LEAF) {
        self->visit(self->context, node->link & ~LEAF);
        return;
    }
    pn_vec2 apart = pn_vec2_subtract(self->nodes[node->link].extent.box.min, node[1].extent.box.min);
    bool in_order = pn_vec2_dot(apart, self->ray->direction) >= 0;
    trace_below(self, in_order ? index + 1 : node->link);
    trace_below(self, in_order ? node->link : index + 1);
}

void pni_tree_trace(const pni_tree* tree, const pni_ray* ray, uint32_t mask,
                    void (*visit)(void* context, uint32_t item), void* context)
{
    if (tree->nodes.count > 0) {
        trace_below(&(tracing){tree->nodes.items, ray, mask, visit, context}, 0);
    }
}

typedef struct pairing {
    const pni_node* nodes;
    uint32_t either, each;
    pni_pairs* pairs;
    pni_pairs waiting; // of nodes that may hold a pair
} pairing;

// Neither this nor `consider` branches, since whether two boxes overlap is hard to predict.
static inline bool may_meet(const pairing* self, const pni_extent* a, const pni_extent* b)
{
    int overlap = (a->box.min.x <= b->box.max.x) & (b->box.min.x <= a->box.max.x) &
                  (a->box.min.y <= b->box.max.y) & (b->box.min.y <= a->box.max.y);
    int agree = ((a->layers & b->mask) != 0) & ((b->layers & a->mask) != 0);
    int marked = (((a->marks | b->marks) & self->either) != 0) & ((a->marks & b->marks & self->each) != 0);
    return overlap & agree & marked;
}

static inline void consider(pairing* self, uint32_t a, uint32_t b)
{
    self->waiting.items[self->waiting.count] = (pni_pair){a, b};
    self->waiting.count += may_meet(self, &self->nodes[a].extent, &self->nodes[b].extent);
}

static inline void descend(pairing* self, pni_pair pair)
{
    uint32_t a = self->nodes[pair.first].link;
    uint32_t b = self->nodes[pair.second].link;
    if (a & b & LEAF) {
        pni_push(*self->pairs, ((pni_pair){PNI_MIN(a, b) & ~LEAF, PNI_MAX(a, b) & ~LEAF}));
    } else if (a & LEAF) {
        consider(self, pair.first, pair.second + 1);
        consider(self, pair.first, b);
    } else if (b & LEAF) {
        consider(self, pair.first + 1, pair.second);
        consider(self, a, pair.second);
    } else {
        consider(self, pair.first + 1, pair.second + 1);
        consider(self, pair.first + 1, b);
        consider(self, a, pair.second + 1);
        consider(self, a, b);
    }
}

// Every pair lies below the two children of exactly one branch.
void pni_tree_pairs(const pni_tree* tree, uint32_t either, uint32_t each, pni_pairs* pairs)
{
    const size_t most_at_once = 4;
    pairing self = {tree->nodes.items, either, each, pairs};
    pni_reserve(self.waiting, tree->nodes.count);
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        if (!(self.nodes[i].link & LEAF)) {
            consider(&self, i + 1, self.nodes[i].link);
        }
    }
    for (size_t next = 0; next < self.waiting.count; next++) {
        pni_reserve(self.waiting, self.waiting.count + most_at_once);
        descend(&self, self.waiting.items[next]);
    }
    free(self.waiting.items);
}
