// What components draw in a frame. Each kind adds its items, which are then sorted, and painted among the
// images that the game has drawn by hand.
#pragma once

#include "base/numbers.h"
#include "render/painter.h"
#include "render/placement.h"
#include "render/ranks.h"

typedef struct pni_scenery pni_scenery;
typedef struct pni_item pni_item;

typedef void pni_paint_fn(pni_scenery* scenery, const pni_item* item);

/// All but `frame` and `color` is for the kind that adds it to fill in.
struct pni_item {
    pni_affine frame; ///< From the entity's own units to pixels of the canvas.
    pn_color color;   ///< White, with the opacity as its alpha.
    uint32_t part;
    pni_rectangle area;
    pni_paint_fn* paint;
    void* data; ///< No component moves until the frame has been painted.
};

typedef struct pni_item_list {
    PNI_ARRAY(pni_item) items;
    pni_ranks ranks;
    size_t painted;
} pni_item_list;

struct pni_scenery {
    pn_world* world;
    pni_painter* painter;
    pni_placer placer;

    pni_camera camera;    ///< As this frame shows it, shake included.
    pni_affine to_canvas; ///< From metres of the world.
    pn_vec2 extent;       ///< Of the canvas.
    float pixels_per_meter;
    bool snaps; ///< Things stand on whole pixels of the canvas.

    bool has_screen_text; ///< It has ever shown a widget, or a Label on the screen.
    pni_item_list in_world, on_screen;
    PNI_ARRAY(pn_vec2) points; ///< Room for a kind to work in.
};

/// Adds a component's items.
typedef void pni_gather_fn(pni_scenery* scenery, pn_entity entity, void* component,
                           const pni_placement* placement);

/// Calls `gather` for each component of the type that is enabled and can be seen.
void pni_scenery_each(pni_scenery* scenery, const pn_type* type, pni_gather_fn* gather);

/// The kinds.
void pni_sprites_gather(pni_scenery* scenery);
void pni_shapes_gather(pni_scenery* scenery);
void pni_labels_gather(pni_scenery* scenery);
void pni_tilemaps_gather(pni_scenery* scenery);

/// Finds the camera, and gathers and sorts. The world must stay locked until all has been painted.
void pni_scenery_gather(pni_scenery* scenery);

/// Paints a list and two layers as one. At one sorting order and a z of 0, the list comes first and `above`
/// last.
void pni_scenery_paint(pni_scenery* scenery, pni_item_list* list, const pni_layer* below,
                       const pni_layer* above, const pni_view* view);

void pni_scenery_free(pni_scenery* scenery);

static inline pni_affine pni_snap(pni_affine frame, bool snaps)
{
    if (snaps) {
        frame.origin = (pn_vec2){floorf(frame.origin.x + 0.5f), floorf(frame.origin.y + 0.5f)};
    }
    return frame;
}

/// From the units of a placed entity to pixels of the canvas.
static inline pni_affine pni_scenery_frame(const pni_scenery* scenery, const pni_placement* placement)
{
    pni_affine frame =
        placement->on_screen ? placement->frame : pni_affine_multiply(&scenery->to_canvas, &placement->frame);
    return pni_snap(frame, scenery->snaps);
}

/// Whether anything of a box on the canvas can be seen. What cannot is counted as culled.
static inline bool pni_scenery_shows(pni_scenery* scenery, pni_box box)
{
    bool shows = pni_boxes_overlap(box, (pni_box){{0, 0}, scenery->extent});
    scenery->painter->culled += !shows;
    return shows;
}

/// The item is good until the next is added. Those with the same depth and serial keep their order.
static inline pni_item* pni_scenery_add(pni_scenery* scenery, const pni_placement* placement,
                                        pni_affine frame, int32_t sorting_order, uint32_t serial)
{
    pni_item_list* list = placement->on_screen ? &scenery->on_screen : &scenery->in_world;
    pni_rank rank = {pni_depth_of(sorting_order, placement->z), serial, (uint32_t)list->items.count};
    pni_push(list->ranks, rank);
    pni_push(list->items, ((pni_item){frame, {255, 255, 255, (uint8_t)(placement->opacity * 255 + 0.5f)}}));
    return &list->items.items[rank.item];
}
