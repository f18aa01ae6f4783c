// TrueType and OpenType fonts. The name "" is the built-in font. Sizes are of the em, in pixels.
#pragma once

#include "assets/assets.h"
#include "assets/image.h"
#include "base/embedded.h"

typedef struct pni_font pni_font;

extern const pni_reader pni_font_reader;

/// One file: the licence of the built-in font, as text.
extern const pni_embedded pni_font_license[];

typedef struct pni_line_metrics {
    int ascent; ///< From the top of the line box to the baseline.
    int height; ///< From one baseline to the next.
} pni_line_metrics;

typedef struct pni_shaped_glyph {
    uint32_t glyph;
    float x, y; ///< From the start of the baseline, with +Y down.
} pni_shaped_glyph;

typedef PNI_ARRAY(pni_shaped_glyph) pni_shaped_line;

/// A stretch of one script and direction. The characters around it decide how its ends join.
typedef struct pni_text_run {
    const uint32_t* characters;
    size_t count;
    size_t start, end;
    uint32_t script; ///< An ISO 15924 tag, as HarfBuzz has it.
    bool right_to_left;
} pni_text_run;

typedef struct pni_run_glyph {
    uint32_t glyph;
    uint32_t cluster; ///< The index of the first character that it stands for.
    pn_vec2 offset;   ///< From the pen, with +Y down.
    float advance;
} pni_run_glyph;

typedef PNI_ARRAY(pni_run_glyph) pni_run_glyphs;

typedef struct pni_glyph_bitmap {
    pni_image image; ///< White, with the coverage as alpha. Empty for a space.
    int left, top;   ///< Of the image from the glyph's origin, with +Y down.
} pni_glyph_bitmap;

pni_line_metrics pni_font_metrics(const pni_font* font, int size);

/// Replaces the contents of `line`. Bytes that are not UTF-8 become the replacement character.
void pni_font_shape(pni_font* font, int size, const char* text, size_t length, pni_shaped_line* line);

/// Adds the run's glyphs to `glyphs`, from left to right.
void pni_font_shape_run(pni_font* font, int size, const pni_text_run* run, pni_run_glyphs* glyphs);

/// Whether the characters of one grapheme come out with no missing glyph.
bool pni_font_covers(pni_font* font, const uint32_t* characters, size_t count);

/// `shift` moves the glyph right by a fraction of a pixel. The caller frees the pixels.
pni_glyph_bitmap pni_font_rasterize(pni_font* font, int size, uint32_t glyph, float shift);
