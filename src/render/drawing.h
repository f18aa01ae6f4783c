// What a tick and a frame have asked to draw. Nothing here knows OpenGL, so a headless world keeps the same
// list.
#pragma once

#include "assets/assets.h"
#include "pinion/draw.h"
#include "pinion/render.h"
#include "platform/window.h"

#define PNI_MIN_ZOOM 1e-4
#define PNI_MAX_ZOOM 1e4

struct pni_painter;
struct pni_view;

/// Something that draws many quads from data of its own, and takes one place in the order.
typedef struct pni_draw_source {
    int references;
    pn_blend blend;
    void (*settle)(struct pni_draw_source* source); ///< The tick that drew it has ended.
    void (*paint)(const struct pni_draw_source* source, struct pni_painter* painter,
                  const struct pni_view* view);
    void (*release)(struct pni_draw_source* source); ///< Its last reference has gone.
} pni_draw_source;

/// Images of one sorting order that were drawn one after another, or else one source.
typedef struct pni_run {
    int32_t sorting_order;
    uint32_t first; ///< In the layer's images, or in its sources when `count` is 0.
    uint32_t count;
} pni_run;

typedef struct pni_layer {
    PNI_ARRAY(pn_image_def) images;
    PNI_ARRAY(pni_draw_source*) sources;
    PNI_ARRAY(pni_run) runs; ///< In the order of the calls until the tick ends, and then sorted.
} pni_layer;

typedef struct pni_text_draw {
    pni_asset* font;
    size_t first; ///< In the list's characters. A zero byte ends it.
    int32_t size;
    int32_t x, y;
    pn_color color;
} pni_text_draw;

typedef struct pni_pixel_draw {
    int32_t x, y;
    pn_color color;
} pni_pixel_draw;

typedef struct pni_camera {
    pn_vec2 position;
    float zoom;
    float rotation;
    pn_vec2 stray; ///< By a shake.
} pni_camera;

/// In place of the game's cameras and canvas, for a tool. Lengths are pixels of its picture.
typedef struct pni_viewpoint {
    pni_size size;
    pni_camera camera;
    pn_vec2 canvas_corner; ///< Where what is on the screen goes,
    float canvas_scale;    ///< and how large.

    const struct pni_viewpoint3d* solid; ///< With this only 3D is drawn, and without it only 2D.
} pni_viewpoint;

typedef struct pni_draw_list {
    pni_layer world;
    pni_layer ui;
    PNI_ARRAY(pni_text_draw) texts;
    PNI_ARRAY(char) characters;
    PNI_ARRAY(pni_pixel_draw) pixels;
} pni_draw_list;

struct pni_scenery;
struct pni_placer;
struct pni_placement;

/// How the UI, which is a later layer, takes part in drawing.
typedef struct pni_widget_host {
    const pn_type* marker; ///< Every widget has one. The host draws their Labels.
    void (*gather)(struct pni_scenery* scenery);

    /// Changes nothing for an entity that is no widget.
    void (*place)(const struct pni_placer* placer, pn_entity entity, struct pni_placement* placement);
    void (*label_added)(pn_world* world, pn_entity entity);
} pni_widget_host;

/// How 3D, which is a later layer, takes part in drawing.
typedef struct pni_solid_host {
    /// Returns whether there is anything to draw.
    bool (*begin_frame)(pn_world* world);

    /// Covers all of a framebuffer, whose first row is the top.
    pn_render_stats (*draw)(struct pni_painter* painter, unsigned framebuffer, pni_size size);
} pni_solid_host;

typedef struct pni_drawing {
    pni_draw_list open;                    ///< Of the running tick.
    pni_draw_list shown;                   ///< Of the last tick that was completed.
    pni_draw_list frame_open, frame_shown; ///< Likewise of frames.

    pni_camera camera;                       ///< As the game has set it.
    pni_camera lens;                         ///< The primary Camera2D's,
    pn_entity lens_holder;                   ///< unless this is null.
    pni_camera earlier_camera, shown_camera; ///< As the last two ticks ended.
    bool camera_cuts;                        ///< The view does not glide to where this tick leaves it.
    uint64_t shake_random;

    const pni_widget_host* widgets; ///< NULL in a world without UI.
    const pni_solid_host* solids;   ///< NULL in a world without 3D.
    const pni_viewpoint* viewpoint; ///< Only while pni_renderer_draw_from runs.
    bool has_renderer;
    size_t particle_count;
} pni_drawing;

pni_drawing* pni_drawing_of(const pn_world* world);

/// NULL in a world without UI.
static inline const pn_type* pni_widget_marker(const pn_world* world)
{
    const pni_widget_host* host = pni_drawing_of(world)->widgets;
    return host ? host->marker : NULL;
}

static inline pni_asset* pni_image_asset(const pn_image* image)
{
    return (pni_asset*)image;
}

/// Adds an image for the caller to fill in. Scripts come here a hundred thousand times a tick.
static inline pn_image_def* pni_layer_add_image(pni_layer* layer, int32_t sorting_order)
{
    pni_run* last = layer->runs.count > 0 ? &layer->runs.items[layer->runs.count - 1] : NULL;
    if (last && last->sorting_order == sorting_order && last->count > 0) {
        last->count++;
    } else {
        pni_push(layer->runs, ((pni_run){sorting_order, (uint32_t)layer->images.count, 1}));
    }
    pni_reserve(layer->images, layer->images.count + 1);
    return &layer->images.items[layer->images.count++];
}

/// The layer holds a reference for as long as it may be shown.
void pni_layer_add_source(pni_layer* layer, pni_draw_source* source, int32_t sorting_order);
void pni_draw_source_drop(pni_draw_source* source);
