#include "assets/paragraph.h"

#include "assets/layout.h"
#include "base/text.h"

#include <hb.h>
#include <linebreak.h>

enum {
    NO_BREAK_SPACE = 0xA0,
    FIGURE_SPACE = 0x2007,
    NARROW_NO_BREAK_SPACE = 0x202F,
    IDEOGRAPH = 0x4E00,
    REPLACEMENT_CHARACTER = 0xFFFD,
    LAST_OF_FIRST_PLANE = 0xFFFF,
    FIRST_FLAG_LETTER = 0x1F1E6,
    LAST_FLAG_LETTER = 0x1F1FF,

    // HarfBuzz takes quadratic time over the marks on one base. No language needs more than 30.
    MAX_GRAPHEME_LENGTH = 64,

    // So does FriBidi over the marks that open and close directional isolates. Further ones have no effect.
    MAX_ISOLATE_MARKS = 256,
};

static bool is_breaking_space(int32_t code)
{
    hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), (uint32_t)code);
    return code == '\t' || (category == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR &&
                            code != NO_BREAK_SPACE && code != FIGURE_SPACE && code != NARROW_NO_BREAK_SPACE);
}

static void decode(pni_paragraph* self, const char* text, size_t length, uint32_t start)
{
    self->codes.count = 0;
    self->characters.count = 0;
    self->end = start;
    self->next = start;
    while (self->next < length) {
        size_t used = 0;
        int32_t code = pni_utf8_next(text + self->next, length - self->next, &used);
        code = code < 0 ? REPLACEMENT_CHARACTER : code;
        self->next += (uint32_t)used;
        if (pni_ends_line(code)) {
            self->next += code == '\r' && self->next < length && text[self->next] == '\n';
            break;
        }
        pni_character character = {
            .offset = self->end, .is_space = is_breaking_space(code), .is_tab = code == '\t'};
        pni_push(self->characters, character);
        pni_push(self->codes, (uint32_t)code);
        self->end = self->next;
    }
    self->count = self->codes.count;
}

static void find_graphemes(pni_paragraph* self)
{
    const uint32_t* codes = self->codes.items;
    int32_t state = 0;
    size_t start = 0;
    for (size_t i = 0; i < self->count; i++) {
        pni_character* character = &self->characters.items[i];
        character->starts_run = i - start == MAX_GRAPHEME_LENGTH;
        character->starts_grapheme =
            i == 0 || pni_starts_grapheme(codes[i - 1], codes[i], &state) || character->starts_run;
        start = character->starts_grapheme ? i : start;
    }
}

// libunibreak 1.1 fails an assertion on these. Ideographs break as flags do, and graphemes keep each flag
// whole.
static uint32_t breakable_code(uint32_t code)
{
    bool is_flag_letter = code >= FIRST_FLAG_LETTER && code <= LAST_FLAG_LETTER;
    return is_flag_letter || code == LAST_OF_FIRST_PLANE ? IDEOGRAPH : code;
}

static void find_words(pni_paragraph* self)
{
    pni_reserve(self->breakable_codes, self->count);
    for (size_t i = 0; i < self->count; i++) {
        self->breakable_codes.items[i] = breakable_code(self->codes.items[i]);
    }
    pni_reserve(self->breaks, self->count);
    init_linebreak();
    set_linebreaks_utf32(self->breakable_codes.items, self->count, NULL, self->breaks.items);
    for (size_t i = 1; i < self->count; i++) {
        self->characters.items[i].starts_word = self->breaks.items[i - 1] == LINEBREAK_ALLOWBREAK;
    }
}

static void find_directions(pni_paragraph* self)
{
    FriBidiStrIndex count = (FriBidiStrIndex)self->count;
    pni_reserve(self->types, self->count);
    fribidi_get_bidi_types(self->codes.items, count, self->types.items);
    size_t isolate_marks = 0;
    for (size_t i = 0; i < self->count; i++) {
        FriBidiCharType* type = &self->types.items[i];
        if (FRIBIDI_IS_ISOLATE(*type) && ++isolate_marks > MAX_ISOLATE_MARKS) {
            *type = FRIBIDI_TYPE_BN;
        }
        self->is_mixed |= FRIBIDI_IS_RTL(*type) || FRIBIDI_IS_ARABIC(*type);
    }
    if (!self->is_mixed) {
        return;
    }
    pni_reserve(self->brackets, self->count);
    pni_reserve(self->levels, self->count);
    fribidi_get_bracket_types(self->codes.items, count, self->types.items, self->brackets.items);
    self->direction = FRIBIDI_PAR_ON;
    self->is_mixed = fribidi_get_par_embedding_levels_ex(self->types.items, self->brackets.items, count,
                                                         &self->direction, self->levels.items) > 0;
    for (size_t i = 0; self->is_mixed && i < self->count; i++) {
        self->characters.items[i].right_to_left = FRIBIDI_LEVEL_IS_RTL(self->levels.items[i]);
    }
}

static hb_script_t own_script(uint32_t code)
{
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    bool is_shared =
        script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
    return is_shared ? HB_SCRIPT_INVALID : script;
}

// Spaces, digits and punctuation go with the letters before them, or at the start with those after them.
static void find_scripts(pni_paragraph* self)
{
    hb_script_t current = HB_SCRIPT_INVALID;
    for (size_t i = 0; i < self->count && current == HB_SCRIPT_INVALID; i++) {
        current = own_script(self->codes.items[i]);
    }
    for (size_t i = 0; i < self->count; i++) {
        hb_script_t script = own_script(self->codes.items[i]);
        current = script == HB_SCRIPT_INVALID ? current : script;
        self->characters.items[i].script = current;
    }
}

static pni_asset* first_font_with(const pni_paragraph* self, size_t start, size_t count)
{
    for (size_t i = 0; i < self->font_count; i++) {
        if (pni_font_covers(self->fonts[i]->data, self->codes.items + start, count)) {
            return self->fonts[i];
        }
    }
    return NULL;
}

static pni_asset* choose_font(const pni_paragraph* self, size_t start, size_t count)
{
    pni_asset* font = self->font_count > 1 ? first_font_with(self, start, count) : self->fonts[0];
    if (!font && count > 1) {
        font = first_font_with(self, start, 1);
    }
    return font ? font : self->fonts[0];
}

static void find_fonts(pni_paragraph* self)
{
    pni_character* characters = self->characters.items;
    for (size_t start = 0, end = 0; start < self->count; start = end) {
        do {
            end++;
        } while (end < self->count && !characters[end].starts_grapheme);
        if (characters[start].is_tab) {
            self->codes.items[start] = ' ';
        }
        pni_asset* font = choose_font(self, start, end - start);
        for (size_t i = start; i < end; i++) {
            characters[i].font = font;
        }
    }
}

static bool continues_run(const pni_paragraph* self, size_t start, size_t index)
{
    const pni_character* first = &self->characters.items[start];
    const pni_character* character = &self->characters.items[index];
    if (!character->starts_grapheme) {
        return true;
    }
    return !character->starts_run && !character->is_tab && !first->is_tab && character->font == first->font &&
           character->script == first->script &&
           (!self->is_mixed || self->levels.items[index] == self->levels.items[start]);
}

static void shape_run(pni_paragraph* self, size_t start, size_t end)
{
    const pni_character* first = &self->characters.items[start];
    pni_text_run run = {self->codes.items, self->count, start, end, first->script, first->right_to_left};
    size_t first_glyph = self->glyphs.count;
    pni_font_shape_run(first->font->data, self->size, &run, &self->glyphs);
    for (size_t i = first_glyph; i < self->glyphs.count; i++) {
        pni_character* owner = &self->characters.items[self->glyphs.items[i].cluster];
        if (owner->glyph_count++ == 0) {
            owner->first_glyph = (uint32_t)i;
        }
        owner->advance += self->glyphs.items[i].advance;
    }
}

static void shape(pni_paragraph* self)
{
    for (size_t start = 0, end = 0; start < self->count; start = end) {
        do {
            end++;
        } while (end < self->count && continues_run(self, start, end));
        shape_run(self, start, end);
    }
}

void pni_paragraph_read(pni_paragraph* paragraph, const char* text, size_t length, uint32_t start)
{
    paragraph->glyphs.count = 0;
    paragraph->direction = FRIBIDI_PAR_LTR;
    paragraph->is_mixed = false;
    decode(paragraph, text, length, start);
    if (paragraph->count > 0) {
        find_graphemes(paragraph);
        find_words(paragraph);
        find_directions(paragraph);
        find_scripts(paragraph);
        find_fonts(paragraph);
        shape(paragraph);
    }
}

void pni_paragraph_order_line(pni_paragraph* paragraph, size_t start, size_t end)
{
    pni_reserve(paragraph->order, end);
    for (size_t i = start; i < end; i++) {
        paragraph->order.items[i] = (FriBidiStrIndex)i;
    }
    if (paragraph->is_mixed) {
        // It fails only for want of memory, and it allocates none.
        FriBidiLevel depth = fribidi_reorder_line(0, paragraph->types.items, (FriBidiStrIndex)(end - start),
                                                  (FriBidiStrIndex)start, paragraph->direction,
                                                  paragraph->levels.items, NULL, paragraph->order.items);
        (void)depth;
    }
}

void pni_paragraph_free(pni_paragraph* paragraph)
{
    free(paragraph->characters.items);
    free(paragraph->glyphs.items);
    free(paragraph->codes.items);
    free(paragraph->breakable_codes.items);
    free(paragraph->types.items);
    free(paragraph->brackets.items);
    free(paragraph->levels.items);
    free(paragraph->order.items);
    free(paragraph->breaks.items);
}
