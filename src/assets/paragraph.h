// The text between two line endings, shaped as if it were one line. Only the layout uses it.
#pragma once

#include "assets/font.h"

#include <fribidi.h>

typedef struct pni_character {
    uint32_t offset; ///< In bytes, from the start of the whole text.
    uint32_t script;
    pni_asset* font;

    /// The first character of a cluster has all of its glyphs and width. The others have none.
    uint32_t first_glyph, glyph_count;
    float advance;

    bool starts_grapheme;
    bool starts_run;
    bool starts_word; ///< A line may begin here.
    bool right_to_left;
    bool is_space; ///< It hangs at the end of a line.
    bool is_tab;
} pni_character;

/// Set the first three members of one that is all zeros. It can be read into many times.
typedef struct pni_paragraph {
    pni_asset* const* fonts; ///< At least one, and all with data.
    size_t font_count;
    int size;

    size_t count;
    uint32_t end;  ///< The offset of its line ending.
    uint32_t next; ///< The offset after that.
    FriBidiParType direction;
    bool is_mixed; ///< Some of it may run from right to left.
    PNI_ARRAY(pni_character) characters;
    pni_run_glyphs glyphs;

    // The libraries want an array for each property.
    PNI_ARRAY(uint32_t) codes;
    PNI_ARRAY(uint32_t) breakable_codes;
    PNI_ARRAY(FriBidiCharType) types;
    PNI_ARRAY(FriBidiBracketType) brackets;
    PNI_ARRAY(FriBidiLevel) levels;
    PNI_ARRAY(FriBidiStrIndex) order;
    PNI_ARRAY(char) breaks;
} pni_paragraph;

/// Reads from the byte offset `start` to the next line ending.
void pni_paragraph_read(pni_paragraph* paragraph, const char* text, size_t length, uint32_t start);

/// Fills `order`, from `start` to `end`, with those characters' indices from left to right.
void pni_paragraph_order_line(pni_paragraph* paragraph, size_t start, size_t end);

void pni_paragraph_free(pni_paragraph* paragraph);
