// Smooth boxes, lines, nine-patches and text, for widgets. Lengths are in the brush's own pixels.
#pragma once

#include "assets/layout.h"
#include "scene/plane.h"

typedef struct pni_brush {
    struct pni_scenery* scenery;
    pni_affine frame; ///< To pixels of the canvas.
    pni_box clip;     ///< On the canvas.
    float opacity;
} pni_brush;

/// Makes the brush's `clip` hold for what is painted next.
void pni_brush_use(const pni_brush* brush);

/// A copy that is confined to `box` too, and is in use. Call pni_brush_use on the original afterwards.
pni_brush pni_brush_within(const pni_brush* brush, pni_box box);

/// Lifts every clip.
void pni_brush_put_down(struct pni_scenery* scenery);

void pni_brush_fill(const pni_brush* brush, pni_box box, float radius, pn_color color);

/// Just inside the box's edge.
void pni_brush_outline(const pni_brush* brush, pni_box box, float radius, float thickness, pn_color color);

/// With round ends.
void pni_brush_line(const pni_brush* brush, pn_vec2 from, pn_vec2 to, float thickness, pn_color color);

typedef struct pni_patch {
    pni_asset* image;
    pn_vec2 min, max; ///< The edges that are not stretched: left and top, right and bottom.
    pn_color color;
    bool linear;
} pni_patch;

void pni_brush_patch(const pni_brush* brush, pni_box box, pni_patch patch);

/// `size` is the layout's, and `corner` the top left of its block.
void pni_brush_text(const pni_brush* brush, const pni_layout* layout, int32_t size, pn_vec2 corner,
                    pn_color color);
