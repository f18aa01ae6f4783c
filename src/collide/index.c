// Finding proxies, and their pieces, by place.
#include "collide/space.h"

enum {
    MOVES_PER_BUILD = 32, // of each proxy; by then neighbours in the tree have drifted apart
    SHARE_DROPPED = 4,    // proxies are dropped when one in so many has gone
};

static pni_extent extent_of(const pni_proxy* proxy)
{
    static const uint32_t marks[] = {[PNI_ROLE_TRIGGER] = PNI_MARK_PRESENT,
                                     [PNI_ROLE_FIXED] = PNI_MARK_PRESENT | PNI_MARK_FIXED,
                                     [PNI_ROLE_MOVER] = PNI_MARK_PRESENT | PNI_MARK_MOVER};
    if (proxy->role == PNI_ROLE_NONE) {
        return (pni_extent){PNI_EMPTY_BOX};
    }
    pni_box path = pni_proxy_box(proxy);
    if (proxy->history != PNI_HISTORY_NONE) {
        path = pni_box_join(path, pni_box_move(proxy->bounds, proxy->start));
    }
    return (pni_extent){pni_box_grow(path, proxy->is_map ? 0 : PNI_PARTED * proxy->slop), 1u << proxy->layer,
                        proxy->mask, marks[proxy->role] | (proxy->restless ? PNI_MARK_RESTLESS : 0)};
}

// False if the tree lacks a proxy.
static bool fit_leaves(pni_space* space)
{
    space->movers.count = 0;
    for (uint32_t i = 0; i < space->proxies.count; i++) {
        const pni_proxy* proxy = &space->proxies.items[i];
        if (proxy->role == PNI_ROLE_MOVER) {
            pni_push(space->movers, i);
        }
        pni_extent* leaf = pni_tree_leaf(&space->tree, i);
        if (leaf) {
            *leaf = extent_of(proxy);
            space->wear += proxy->restless;
        } else if (proxy->role != PNI_ROLE_NONE) {
            return false;
        }
    }
    return true;
}

static void rebuild(pni_space* space)
{
    for (uint32_t i = 0; i < space->proxies.count; i++) {
        if (space->proxies.items[i].role != PNI_ROLE_NONE) {
            pni_tree_sow(&space->tree, i, pni_proxy_box(&space->proxies.items[i]));
        }
    }
    pni_tree_build(&space->tree, space->proxies.count);
    fit_leaves(space);
    space->wear = 0;
}

void pni_space_index(pni_space* space)
{
    if (space->wear > MOVES_PER_BUILD * space->proxies.count || !fit_leaves(space)) {
        rebuild(space);
    }
    pni_tree_refit(&space->tree);
    space->strays.count = 0;
}

// Each query looks at every stray, and a build at every proxy, so the square root keeps both costs down.
void pni_space_index_one(pni_space* space, const pni_proxy* proxy)
{
    const size_t strays_per_root = 4;
    uint32_t index = pni_proxy_index(space, proxy);
    if (pni_tree_leaf(&space->tree, index)) {
        pni_tree_move(&space->tree, index, extent_of(proxy));
        return;
    }
    for (size_t i = 0; i < space->strays.count; i++) {
        if (space->strays.items[i] == index) {
            return;
        }
    }
    if (proxy->role != PNI_ROLE_NONE) {
        pni_push(space->strays, index);
    }
    size_t roots = space->strays.count / strays_per_root;
    if (roots * roots > space->proxies.count) {
        pni_space_index(space);
    }
}

static int compare_indices(const void* left, const void* right)
{
    uint32_t a = *(const uint32_t*)left;
    uint32_t b = *(const uint32_t*)right;
    return (a > b) - (a < b);
}

void pni_space_find(pni_space* space, pni_box box, uint32_t mask, uint32_t marks, pni_indices* found)
{
    found->count = 0;
    pni_tree_find(&space->tree, box, mask, marks, found);
    for (size_t i = 0; i < space->strays.count; i++) {
        pni_extent stray = extent_of(&space->proxies.items[space->strays.items[i]]);
        if ((stray.marks & marks) && (stray.layers & mask) && pni_boxes_overlap(stray.box, box)) {
            pni_push(*found, space->strays.items[i]);
        }
    }
    pni_sort(found->items, found->count, sizeof(uint32_t), compare_indices);
}

static void keep_proxy(pni_space* space, const pni_proxy* proxy)
{
    pn_collider* collider = proxy->is_map ? NULL : pn_get(space->world, proxy->holder, &pn_collider_type);
    if (collider && collider->internal.proxy == pni_proxy_index(space, proxy) + 1) {
        collider->internal.proxy = (uint32_t)space->proxies.count + 1;
    } else if (proxy->is_map) {
        pni_push(space->maps, (uint32_t)space->proxies.count);
    }
    space->proxies.items[space->proxies.count++] = *proxy;
}

static void drop_unseen(pni_space* space)
{
    size_t count = space->proxies.count;
    size_t first_young = space->first_young;
    uint32_t* renumbered = pni_alloc(count * sizeof *renumbered);
    space->proxies.count = space->maps.count = space->first_young = 0;
    for (size_t i = 0; i < count; i++) {
        const pni_proxy* proxy = &space->proxies.items[i];
        bool stays = proxy->is_seen || proxy->history != PNI_HISTORY_NONE; // it may still have touches
        renumbered[i] = stays ? (uint32_t)space->proxies.count : PNI_NO_INDEX;
        if (stays) {
            keep_proxy(space, proxy);
            space->first_young += i < first_young;
        } else {
            free(proxy->form);
            pni_contour_free(proxy->contour);
        }
    }
    for (size_t i = 0; i < space->proxies.count; i++) {
        uint32_t* ground = &space->proxies.items[i].ground;
        *ground = *ground == PNI_NO_INDEX ? PNI_NO_INDEX : renumbered[*ground];
    }
    for (size_t i = 0; i < space->touches.count; i++) {
        pni_pair* pair = &space->touches.items[i].pair;
        *pair = (pni_pair){renumbered[pair->first], renumbered[pair->second]};
    }
    free(renumbered);
    space->strays.count = 0;
    pni_tree_build(&space->tree, 0);
    pni_world_edits(space->world)->watched = false;
}

void pni_space_tidy(pni_space* space, size_t unseen)
{
    if (unseen > 0 && unseen * SHARE_DROPPED >= space->proxies.count) {
        drop_unseen(space);
    }
}

typedef struct tile_visit {
    const pni_proxy* proxy;
    pni_box box; // in the map's space
    pni_solid_fn* visit;
    void* context;
} tile_visit;

static bool visit_chunk(void* context, pni_tiles* tiles, pn_cell chunk)
{
    const tile_visit* self = context;
    const pni_solid_pieces* pieces = pni_solids_pieces(tiles, chunk);
    for (size_t i = 0; i < pieces->count; i++) {
        const pni_solid_piece* piece = &pieces->items[i];
        if (!pni_boxes_overlap(piece->bounds, self->box)) {
            continue;
        }
        pni_corner corners[PNI_MAX_PIECE_CORNERS];
        int count = pni_corners_make(&self->proxy->map, piece->corners, piece->count, corners);
        pni_convex convex = {corners, count, 0, self->proxy->map.origin};
        if (count > 0 &&
            !self->visit(self->context, &(pni_solid){convex, pni_convex_bounds(&convex), piece->one_way})) {
            return false;
        }
    }
    return true;
}

void pni_proxy_visit(const pni_proxy* proxy, pni_box box, pni_solid_fn* visit, void* context)
{
    if (proxy->is_map) {
        pni_affine inverse = PNI_AFFINE_IDENTITY;
        pni_affine_invert(&proxy->map, &inverse);
        tile_visit self = {proxy, pni_box_map(&inverse, box), visit, context};
        pni_solids_visit(proxy->tiles, self.box, visit_chunk, &self);
        return;
    }
    for (size_t i = 0; i < proxy->form->count; i++) {
        const pni_form_piece* piece = &proxy->form->pieces[i];
        pni_solid solid = {pni_piece_at(piece, proxy->map.origin),
                           pni_box_move(piece->bounds, proxy->map.origin), proxy->one_way};
        if (pni_boxes_overlap(solid.bounds, box) && !visit(context, &solid)) {
            return;
        }
    }
}
