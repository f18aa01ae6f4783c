// Turns text into lines of placed glyphs. Lengths are in pixels from the block's top-left, with +Y down.
#pragma once

#include "assets/font.h"

enum {
    PNI_MAX_LAYOUT_BYTES = 1 << 20, ///< Text beyond this is left out.
    PNI_TAB_SPACES = 4,             ///< Tab stops are this many spaces of the main font apart.
};

typedef enum pni_alignment {
    PNI_ALIGN_LEFT,
    PNI_ALIGN_CENTER,
    PNI_ALIGN_RIGHT,
} pni_alignment;

typedef struct pni_layout_def {
    const char* text; ///< UTF-8. A byte that is not becomes the replacement character.
    size_t length;

    /// The main font, which sets the height of lines, and then its fallbacks. Those without data are passed
    /// over, and the built-in font always comes last.
    pni_asset* const* fonts;
    size_t font_count;

    int size;    ///< Of the em.
    float width; ///< Lines wrap to this. 0 never wraps.
    pni_alignment alignment;
    float line_spacing; ///< A factor of the main font's line height. 0 counts as 1.
} pni_layout_def;

typedef struct pni_layout_glyph {
    pni_asset* font;
    uint32_t glyph;
    uint32_t cluster; ///< The byte offset of the first character that it stands for.
    pn_vec2 position; ///< Of its origin, which is on the baseline unless it is a raised or lowered mark.
    float advance;
    bool right_to_left;
} pni_layout_glyph;

typedef struct pni_layout_line {
    uint32_t start, end; ///< Byte offsets. They take in trailing spaces, but no line ending.
    uint32_t first_glyph, glyph_count;
    float left, width; ///< Without trailing spaces, which hang outside.
    float baseline;
    bool right_to_left; ///< Its paragraph is.
} pni_layout_line;

/// Starts as all zeros.
typedef struct pni_layout {
    PNI_ARRAY(pni_layout_glyph) glyphs; ///< Line by line, and from left to right.
    PNI_ARRAY(pni_layout_line) lines;   ///< At least one. Text that ends a line has an empty one after it.
    pni_line_metrics metrics;           ///< Of the main font.
    pn_vec2 size;                       ///< As wide as the wrap width, or without one as the widest line.
} pni_layout;

/// Replaces the contents of `layout`, which holds until one of the fonts has another `version`.
void pni_layout_text(pn_world* world, const pni_layout_def* def, pni_layout* layout);

void pni_layout_free(pni_layout* layout);

/// Unicode's line endings: line feed to carriage return, next line, and the line and paragraph separators.
static inline bool pni_ends_line(int32_t code)
{
    return (code >= '\n' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}
