#include "assets/layout.h"

#include "assets/paragraph.h"

#include <math.h>

typedef struct typesetter {
    pni_layout* layout;
    pni_paragraph paragraph;
    double wrap_width; ///< Infinite when lines do not wrap.
    double line_step;
} typesetter;

// A tab is shaped as a space, and reaches to the next stop.
static double advance_at(const typesetter* self, const pni_character* character, double pen)
{
    if (!character->is_tab || character->glyph_count == 0) {
        return character->advance;
    }
    double stop = PNI_TAB_SPACES * (double)self->paragraph.glyphs.items[character->first_glyph].advance;
    return stop > 0 ? stop - fmod(pen, stop) : 0;
}

// As many words as fit, or else as many graphemes, and at least one.
static size_t find_line_end(const typesetter* self, size_t start)
{
    size_t last_word = start;
    double pen = 0;
    for (size_t i = start; i < self->paragraph.count; i++) {
        const pni_character* character = &self->paragraph.characters.items[i];
        bool may_end = i > start && character->starts_grapheme && character->glyph_count > 0;
        if (may_end && character->starts_word) {
            last_word = i;
        }
        pen += advance_at(self, character, pen);
        if (pen > self->wrap_width && may_end && !character->is_space && character->advance > 0) {
            return last_word > start ? last_word : i;
        }
    }
    return self->paragraph.count;
}

// Settles the widths of tabs. Returns the width of the trailing spaces.
static double measure_line(typesetter* self, size_t start, size_t end, pni_layout_line* line)
{
    double pen = 0;
    double width = 0;
    for (size_t i = start; i < end; i++) {
        pni_character* character = &self->paragraph.characters.items[i];
        character->advance = (float)advance_at(self, character, pen);
        pen += character->advance;
        width = character->is_space || character->advance == 0 ? width : pen;
    }
    line->width = (float)width;
    return pen - width;
}

static void place_cluster(typesetter* self, const pni_character* character, double pen, float baseline)
{
    for (uint32_t i = 0; i < character->glyph_count; i++) {
        const pni_run_glyph* shaped = &self->paragraph.glyphs.items[character->first_glyph + i];
        pni_layout_glyph glyph = {
            .font = character->font,
            .glyph = shaped->glyph,
            .cluster = character->offset,
            .position = {(float)(pen + shaped->offset.x), baseline + shaped->offset.y},
            .advance = character->is_tab ? character->advance : shaped->advance,
            .right_to_left = character->right_to_left,
        };
        pni_push(self->layout->glyphs, glyph);
        pen += shaped->advance;
    }
}

static uint32_t offset_of(const pni_paragraph* paragraph, size_t index)
{
    return index < paragraph->count ? paragraph->characters.items[index].offset : paragraph->end;
}

static void add_line(typesetter* self, size_t start, size_t end)
{
    pni_layout* layout = self->layout;
    pni_paragraph* paragraph = &self->paragraph;
    pni_layout_line line = {
        .start = offset_of(paragraph, start),
        .end = offset_of(paragraph, end),
        .first_glyph = (uint32_t)layout->glyphs.count,
        .baseline = (float)(layout->metrics.ascent + (double)layout->lines.count * self->line_step),
        .right_to_left = FRIBIDI_IS_RTL(paragraph->direction),
    };
    double hanging = measure_line(self, start, end, &line);
    double pen = FRIBIDI_IS_RTL(paragraph->direction) ? -hanging : 0;
    pni_paragraph_order_line(paragraph, start, end);
    for (size_t i = start; i < end; i++) {
        const pni_character* character = &paragraph->characters.items[paragraph->order.items[i]];
        place_cluster(self, character, pen, line.baseline);
        pen += character->advance;
    }
    line.glyph_count = (uint32_t)layout->glyphs.count - line.first_glyph;
    pni_push(layout->lines, line);
}

static void add_lines(typesetter* self, const char* text, size_t length)
{
    pni_paragraph* paragraph = &self->paragraph;
    do {
        pni_paragraph_read(paragraph, text, length, paragraph->next);
        size_t start = 0;
        do {
            size_t end = find_line_end(self, start);
            add_line(self, start, end);
            start = end;
        } while (start < paragraph->count);
    } while (paragraph->next > paragraph->end);
}

static float widest_line(const pni_layout* layout)
{
    float widest = 0;
    for (size_t i = 0; i < layout->lines.count; i++) {
        widest = PNI_MAX(widest, layout->lines.items[i].width);
    }
    return widest;
}

static void align(pni_layout* layout, pni_alignment alignment)
{
    float share = alignment == PNI_ALIGN_RIGHT ? 1 : alignment == PNI_ALIGN_CENTER ? 0.5f : 0;
    for (size_t i = 0; i < layout->lines.count; i++) {
        pni_layout_line* line = &layout->lines.items[i];
        line->left = (layout->size.x - line->width) * share;
        for (uint32_t j = 0; j < line->glyph_count; j++) {
            layout->glyphs.items[line->first_glyph + j].position.x += line->left;
        }
    }
}

// The caller frees the list.
static pni_asset** usable_fonts(pn_world* world, const pni_layout_def* def, size_t* count)
{
    pni_asset** fonts = pni_alloc((def->font_count + 1) * sizeof(pni_asset*));
    pni_asset* built_in = pni_asset_use(world, PN_ASSET_FONT, "");
    *count = 0;
    for (size_t i = 0; i < def->font_count; i++) {
        pni_asset_touch(world, def->fonts[i]);
        if (def->fonts[i]->data) {
            fonts[(*count)++] = def->fonts[i];
        }
    }
    if (*count == 0 || fonts[*count - 1] != built_in) {
        fonts[(*count)++] = built_in;
    }
    return fonts;
}

void pni_layout_text(pn_world* world, const pni_layout_def* def, pni_layout* layout)
{
    size_t font_count = 0;
    pni_asset** fonts = usable_fonts(world, def, &font_count);
    bool wraps = def->width > 0 && isfinite(def->width);
    double spacing = def->line_spacing > 0 && isfinite(def->line_spacing) ? def->line_spacing : 1;

    layout->glyphs.count = 0;
    layout->lines.count = 0;
    layout->metrics = pni_font_metrics(fonts[0]->data, def->size);
    typesetter self = {
        .layout = layout,
        .paragraph = {.fonts = fonts, .font_count = font_count, .size = def->size},
        .wrap_width = wraps ? def->width : INFINITY,
        .line_step = layout->metrics.height * spacing,
    };
    add_lines(&self, def->text, PNI_MIN(def->length, (size_t)PNI_MAX_LAYOUT_BYTES));

    layout->size.x = wraps ? def->width : widest_line(layout);
    layout->size.y = (float)(layout->metrics.height + (double)(layout->lines.count - 1) * self.line_step);
    align(layout, def->alignment);
    pni_paragraph_free(&self.paragraph);
    free(fonts);
}

void pni_layout_free(pni_layout* layout)
{
    free(layout->glyphs.items);
    free(layout->lines.items);
    *layout = (pni_layout){0};
}
