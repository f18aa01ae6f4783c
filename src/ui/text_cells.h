// Where each grapheme of laid-out text lies, and so where a caret does. Lengths are pixels from its top left.
#pragma once

#include "assets/layout.h"
#include "scene/plane.h"
#include "ui/text_model.h"

typedef struct pni_cell {
    float left, right;
    uint32_t row;
    bool right_to_left;
    bool ends_row; ///< It stands for a line feed or the end of the text, and has no width.
} pni_cell;

typedef struct pni_row {
    size_t first, end; ///< Its cells, without one that ends it.
    bool right_to_left;
    bool wraps;
} pni_row;

/// Starts as all zeros.
typedef struct pni_cells {
    pni_layout layout;
    PNI_ARRAY(pni_cell) cells; ///< One for each grapheme, and one for the end.
    PNI_ARRAY(pni_row) rows;
    pn_vec2 size;
} pni_cells;

/// Where a line wraps or the direction changes, a place in the text is two on the screen.
typedef struct pni_caret {
    size_t index; ///< Of the grapheme that follows it.
    bool trails;  ///< It is at the end of the grapheme before, and not at the start of that one.
} pni_caret;

/// Call it once `layout` has been made of the text, aligned left. It moves the lines within `width`, by
/// `alignment` of their spare room from where they start.
void pni_cells_build(pni_cells* self, const pni_text_model* text, float width, bool wraps, float alignment);
void pni_cells_free(pni_cells* self);

static inline float pni_cells_row_height(const pni_cells* self)
{
    return (float)self->layout.metrics.height;
}

/// The one that the caret is drawn on.
const pni_cell* pni_cells_under(const pni_cells* self, pni_caret caret);

/// It has no width.
pni_box pni_cells_caret(const pni_cells* self, pni_caret caret);

/// The caret that is nearest to a point, which may be anywhere.
pni_caret pni_cells_hit(const pni_cells* self, pn_vec2 point);

/// Past the grapheme that is next to it on the screen, or on to another row.
pni_caret pni_cells_step(const pni_cells* self, pni_caret caret, bool rightward);

pni_caret pni_cells_row_edge(const pni_cells* self, pni_caret caret, bool end);

/// The next box that the graphemes from `*index` to `end` cover, or false. It moves the index on.
bool pni_cells_next_box(const pni_cells* self, size_t* index, size_t end, pni_box* box);
