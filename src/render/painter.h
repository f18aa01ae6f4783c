// Turns images and text into quads, and keeps on the GPU what they need.
#pragma once

#include "assets/font.h"
#include "render/atlas.h"
#include "render/drawing.h"

typedef struct pni_uploaded_image {
    uint32_t version; ///< Of the asset; 0 while the image is not on the GPU.
    const pni_asset* asset;
    pn_vec2 size;
    pni_region region;
} pni_uploaded_image;

typedef struct pni_painter {
    pn_world* world;
    pni_batch batch;
    pni_atlas atlas;
    PNI_ARRAY(pni_uploaded_image) images; ///< By the index of their asset.
    pni_map glyphs;
    size_t glyph_pixels;
    size_t stale_pixels; ///< In the atlas, of images that have gone.
    size_t unloads;      ///< Of the asset cache, when it was last followed.
    pni_shaped_line line;
    size_t culled;
} pni_painter;

/// Close it even after a failure.
bool pni_painter_open(pni_painter* painter, pn_world* world, pn_error* error);
void pni_painter_close(pni_painter* painter);

/// NULL for an image that cannot be drawn. Good until another image or glyph is asked for.
const pni_uploaded_image* pni_painter_image(pni_painter* painter, pni_asset* asset);

/// Gives back the memory of images that the cache has freed.
void pni_painter_trim(pni_painter* painter);

/// Of all its textures.
size_t pni_painter_bytes(const pni_painter* painter);

/// Paints two layers as one. Within a sorting order `above` comes last.
void pni_paint_layers(pni_painter* painter, const pni_layer* below, const pni_layer* above,
                      const pni_view* view);

/// `text` ends with a zero byte. Only what reaches into `extent` is drawn.
void pni_paint_text(pni_painter* painter, const pni_text_draw* draw, const char* text, pn_vec2 extent);
void pni_paint_rectangle(pni_painter* painter, pn_vec2 corner, pn_vec2 size, pn_color color);
