// Painting glyphs.
#pragma once

#include "render/painter.h"

typedef struct pni_glyph_look {
    const pni_asset* font; ///< It must have its data.
    uint32_t glyph;
    int32_t size;
    pn_color color;
} pni_glyph_look;

/// Upright, and pixel for pixel.
void pni_paint_glyph(pni_painter* painter, pni_glyph_look look, pn_vec2 origin);

/// `frame` takes its pixels, from its origin, to the canvas. It needs a linear filter.
void pni_paint_turned_glyph(pni_painter* painter, pni_glyph_look look, const pni_affine* frame);

/// `text` ends with a zero byte. Only what reaches into `extent` is drawn.
void pni_paint_text(pni_painter* painter, const pni_text_draw* draw, const char* text, pn_vec2 extent);
