// Turns images and text into quads, and keeps on the GPU what they need.
#pragma once

#include "assets/font.h"
#include "assets/sheet.h"
#include "render/atlas.h"
#include "render/drawing.h"
#include "render/style.h"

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
    pni_styles styles;
    pni_style style; ///< Of the waiting quads.
    pn_vec2 canvas;
    pn_vec2 density; ///< Pixels of the framebuffer in one of the canvas.
    pn_vec2 corner;  ///< The pixel of the framebuffer at which the canvas starts.
    pni_box clip;
    pni_affine turn;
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

/// Takes over OpenGL in the plain style, for a canvas that fills a framebuffer whose first row is the top.
void pni_painter_begin(pni_painter* painter, pn_vec2 canvas, pn_vec2 framebuffer);

/// Confines the quads that follow to a box on the canvas. Each change costs a draw call.
void pni_painter_clip(pni_painter* painter, pni_box clip);

/// The nearest corner of a pixel of the framebuffer.
static inline pn_vec2 pni_painter_snap(const pni_painter* painter, pn_vec2 point)
{
    pn_vec2 density = painter->density;
    return (pn_vec2){floorf(point.x * density.x + 0.5f) / density.x,
                     floorf(point.y * density.y + 0.5f) / density.y};
}

/// Turns the quads of PNI_FORM_TURNED that follow, as one, on the canvas.
void pni_painter_turn(pni_painter* painter, pni_affine turn);

void pni_painter_restyle(pni_painter* painter, pni_style style);

/// For the quads that follow. Each change costs a draw call.
static inline void pni_painter_style(pni_painter* painter, pni_style style)
{
    const pni_style* old = &painter->style;
    if (style.blend != old->blend || style.linear != old->linear || style.shader != old->shader ||
        style.uniforms != old->uniforms) {
        pni_painter_restyle(painter, style);
    }
}

/// What a frame drew can stay on show for many ticks. Showing it wakes it but does not count as a use, which
/// keeps the cache the same with a window and without.
bool pni_painter_has_data(const pni_painter* painter, pni_asset* asset);

const pni_uploaded_image* pni_painter_fetch_image(pni_painter* painter, pni_asset* asset);

/// NULL for an image that cannot be drawn. Good until another image or glyph is asked for.
static inline const pni_uploaded_image* pni_painter_image(pni_painter* painter, pni_asset* asset)
{
    const pni_uploaded_image* known =
        asset->index < painter->images.count ? &painter->images.items[asset->index] : NULL;
    return known && asset->data && known->version == asset->version ? known
                                                                    : pni_painter_fetch_image(painter, asset);
}

/// Puts pixels into the atlas, which starts afresh if it is full.
pni_region pni_painter_upload(pni_painter* painter, const pni_image* image);

/// Empties the atlas. Whatever is still in use comes back as it is drawn.
void pni_painter_start_afresh(pni_painter* painter);

/// Gives back the memory of images that the cache has freed.
void pni_painter_trim(pni_painter* painter);

/// Of all its textures.
size_t pni_painter_bytes(const pni_painter* painter);

// The rest paint in pixels of the canvas, and all but the first in the current style.

void pni_paint_run(pni_painter* painter, const pni_layer* layer, pni_run run, const pni_view* view);
void pni_paint_rectangle(pni_painter* painter, pn_vec2 corner, pn_vec2 size, pn_color color);
void pni_paint_triangle(pni_painter* painter, const pn_vec2 corners[3], const pn_color colors[3]);

/// Paints an area of an image, whose top left, top right, bottom left and bottom right go to `corners`.
/// Quads whose corners are the same numbers meet without a seam. The area must lie within the image.
static inline void pni_paint_area(pni_painter* painter, const pni_region* region, pni_rectangle area,
                                  const pn_vec2 corners[4], pn_color color)
{
    uint16_t left = (uint16_t)(region->texels.left + area.x);
    uint16_t top = (uint16_t)(region->texels.top + area.y);
    pni_texels texels = {left,
                         top,
                         (uint16_t)(left + area.width),
                         (uint16_t)(top + area.height),
                         region->texels.page,
                         PNI_FORM_CORNERS};
    *pni_batch_next(&painter->batch, pni_region_texture(&painter->atlas, region)) =
        (pni_quad){corners[0], corners[1], corners[2], corners[3].x, color, texels, corners[3].y};
    painter->batch.count++;
}

/// A whole image.
static inline void pni_paint_upright(pni_painter* painter, const pni_region* region, pn_vec2 corner,
                                     pn_vec2 size, pn_color color)
{
    pn_vec2 far = pn_vec2_add(corner, size);
    pn_vec2 corners[] = {corner, {far.x, corner.y}, {corner.x, far.y}, far};
    pni_rectangle whole = {0, 0, (uint16_t)(region->texels.right - region->texels.left),
                           (uint16_t)(region->texels.bottom - region->texels.top)};
    pni_paint_area(painter, region, whole, corners, color);
}
