// Painting glyphs.
#pragma once

#include "assets/layout.h"
#include "render/painter.h"

/// A glyph reaches no further than this many ems from its origin.
#define PNI_GLYPH_REACH 3.0f

/// `em` is the layout's size, and `frame` takes its pixels to the canvas.
void pni_paint_layout(pni_painter* painter, const pni_layout* layout, int32_t em, pni_affine frame,
                      pn_color color, pn_blend blend);

/// `text` ends with a zero byte. Only what reaches into `extent` is drawn.
void pni_paint_text(pni_painter* painter, const pni_text_draw* draw, const char* text, pn_vec2 extent);
