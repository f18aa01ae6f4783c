#include "support/fixture.h"

#include "assets/layout.h"
#include "base/file.h"

#include <math.h>
#include <stdio.h>

enum {
    SIZE = 20
};

#define ALEF "\u05D0"
#define BET "\u05D1"
#define GIMEL "\u05D2"
#define BEH "\u0628"

static pni_layout layout;

static pn_world* world_of(void** state)
{
    return ((fixture*)*state)->world;
}

static pni_asset* built_in(void** state)
{
    return pni_asset_use(world_of(state), PN_ASSET_FONT, "");
}

static pni_asset* install(void** state, const char* name)
{
    char* source = pni_format("%s/%s.ttf", FONT_FOLDER, name);
    char* target = pni_format("resources/fonts/%s.ttf", name);
    pni_bytes bytes = {0};
    pn_error error;
    assert_true(pni_file_read(source, 64 * PNI_MEBIBYTE, &bytes, &error));
    fixture_write_bytes(*state, target, bytes.data, bytes.size);
    free(bytes.data);
    free(target);
    free(source);
    return pni_asset_use(world_of(state), PN_ASSET_FONT, name);
}

static void lay_out(void** state, const char* text, pni_layout_def def)
{
    def.text = text;
    def.length = def.length ? def.length : strlen(text);
    def.size = SIZE;
    pni_layout_text(world_of(state), &def, &layout);
}

static float width_of(void** state, const char* text)
{
    lay_out(state, text, (pni_layout_def){0});
    return layout.size.x;
}

// `expected` has a bar after each line.
static void assert_lines(void** state, const char* text, float width, const char* expected)
{
    lay_out(state, text, (pni_layout_def){.width = width});
    char found[256] = "";
    for (size_t i = 0; i < layout.lines.count; i++) {
        pni_layout_line line = layout.lines.items[i];
        size_t used = strlen(found);
        snprintf(found + used, sizeof found - used, "%.*s|", (int)(line.end - line.start), text + line.start);
    }
    assert_string_equal(found, expected);
}

// `expected` has the byte offset of each glyph, from left to right.
static void assert_clusters(const char* expected)
{
    char found[256] = "";
    for (size_t i = 0; i < layout.glyphs.count; i++) {
        size_t used = strlen(found);
        snprintf(found + used, sizeof found - used, i ? " %u" : "%u", layout.glyphs.items[i].cluster);
    }
    assert_string_equal(found, expected);
}

static uint32_t glyph_of(void** state, const char* text, size_t index)
{
    lay_out(state, text, (pni_layout_def){0});
    return layout.glyphs.items[index].glyph;
}

static void a_latin_line_lies_where_text_draw_puts_it(void** state)
{
    const char* texts[] = {"AVATAR, To office: 1/2", "117.", "(1) Wave", "q\u0301 e\u0301 na\u00EFve"};
    pni_asset* fonts[] = {built_in(state), install(state, "DejaVuSerif")};
    pni_shaped_line line = {0};
    for (size_t i = 0; i < PNI_COUNT(texts) * PNI_COUNT(fonts); i++) {
        const char* text = texts[i / PNI_COUNT(fonts)];
        pni_asset* font = fonts[i % PNI_COUNT(fonts)];
        pni_font_shape(font->data, SIZE, text, strlen(text), &line);
        lay_out(state, text, (pni_layout_def){.fonts = &font, .font_count = 1});
        assert_int_equal(layout.glyphs.count, line.count);
        for (size_t j = 0; j < line.count; j++) {
            pni_layout_glyph glyph = layout.glyphs.items[j];
            assert_ptr_equal(glyph.font, font);
            assert_int_equal(glyph.glyph, line.items[j].glyph);
            assert_true(glyph.position.x == line.items[j].x);
            assert_true(glyph.position.y ==
                        line.items[j].y + (float)pni_font_metrics(font->data, SIZE).ascent);
        }
    }
    free(line.items);
}

static void every_kind_of_line_ending_starts_a_line(void** state)
{
    assert_lines(state, "", 0, "|");
    assert_lines(state, "a\nb\r\nc\rd\u2028e\n\nf\n", 0, "a|b|c|d|e||f||");
    assert_clusters("0 2 5 7 11 14");
}

static void line_spacing_scales_the_step_between_baselines(void** state)
{
    lay_out(state, "a\nb\nc", (pni_layout_def){.line_spacing = 1.5f});
    float height = (float)layout.metrics.height;
    assert_true(layout.lines.items[0].baseline == (float)layout.metrics.ascent);
    assert_true(layout.glyphs.items[2].position.y == (float)layout.metrics.ascent + 3 * height);
    assert_true(layout.size.y == 4 * height);
}

static void lines_wrap_between_words(void** state)
{
    float width = width_of(state, "one two");
    assert_lines(state, "one two   one two", width, "one two   |one two|");
    assert_lines(state, "one two", width - 0.1f, "one |two|");
    assert_lines(state, "one-seven", width, "one-|seven|");
    assert_lines(state, "a one\u00A0two", width, "a |one\u00A0two|");
    assert_lines(state, "日本語。", width_of(state, "日本語"), "日本|語。|");
}

static void a_long_word_breaks_between_graphemes(void** state)
{
    assert_lines(state, "a nnnnnnn", width_of(state, "nnn"), "a |nnn|nnn|n|");
    assert_lines(state, "q\u0301\u0323x y", 1, "q\u0301\u0323|x |y|");
    assert_lines(state, "\U0001F1EB\U0001F1F7\U0001F1E9\U0001F1EA", 1,
                 "\U0001F1EB\U0001F1F7|\U0001F1E9\U0001F1EA|");
}

static void trailing_spaces_do_not_count_for_alignment(void** state)
{
    float word = width_of(state, "nn");
    lay_out(state, "nn   ", (pni_layout_def){.width = 100, .alignment = PNI_ALIGN_RIGHT});
    assert_true(layout.size.x == 100 && layout.lines.items[0].width == word);
    assert_true(layout.glyphs.items[0].position.x == 100 - word);

    lay_out(state, "nn \t\nnnnn", (pni_layout_def){.alignment = PNI_ALIGN_CENTER});
    assert_true(layout.size.x == 2 * word && layout.glyphs.items[0].position.x == word / 2);

    lay_out(state, ALEF "  ", (pni_layout_def){0});
    assert_clusters("3 2 0");
    assert_true(layout.glyphs.items[2].position.x == 0);
}

static void a_tab_goes_to_the_next_stop(void** state)
{
    float stop = width_of(state, "    n") - width_of(state, "n");
    lay_out(state, "i\tn\t\tn", (pni_layout_def){0});
    assert_true(layout.glyphs.items[2].position.x == stop);
    assert_true(layout.glyphs.items[5].position.x == 3 * stop);
    uint32_t tab = layout.glyphs.items[1].glyph;
    assert_int_equal(tab, glyph_of(state, " ", 0));
}

static void directions_mix_on_one_line(void** state)
{
    lay_out(state, "a " ALEF BET " b", (pni_layout_def){0});
    assert_clusters("0 1 4 2 6 7");
    assert_true(layout.glyphs.items[2].right_to_left && !layout.glyphs.items[5].right_to_left);
    lay_out(state, ALEF " 12 ab!", (pni_layout_def){0});
    assert_clusters("8 6 7 5 3 4 2 0");
    assert_int_equal(glyph_of(state, ALEF "(" BET ")", 0), glyph_of(state, "(", 0));
}

static void right_to_left_text_wraps_before_it_is_reordered(void** state)
{
    assert_lines(state, ALEF " " BET " " GIMEL, width_of(state, ALEF " " BET), ALEF " " BET " |" GIMEL "|");
    assert_clusters("5 3 2 0 6");
}

static void arabic_letters_join_beside_latin_ones(void** state)
{
    assert_int_equal(glyph_of(state, "a " BEH BEH BEH, 2), glyph_of(state, "\uFE90", 0));
    assert_int_equal(glyph_of(state, "a " BEH BEH BEH, 3), glyph_of(state, "\uFE92", 0));
    assert_int_equal(glyph_of(state, "a " BEH BEH BEH, 4), glyph_of(state, "\uFE91", 0));
}

static void each_grapheme_takes_the_first_font_that_has_all_of_it(void** state)
{
    pni_asset* missing = pni_asset_get(world_of(state), PN_ASSET_FONT, "missing");
    pni_asset* serif = install(state, "DejaVuSerif");
    pni_asset* mono = install(state, "DejaVuSansMono");
    pni_asset* sans = built_in(state);
    pni_asset* fonts[] = {missing, serif, mono};

    // Serif has no Arabic, and only Sans has Hebrew, such as the point under the second "a".
    lay_out(state, "a" BEH "a\u05B8" ALEF "\u65E5a\u200D", (pni_layout_def){.fonts = fonts, .font_count = 3});
    const pni_asset* by_offset[] = {
        [0] = serif, [1] = mono, [3] = sans, [6] = sans, [8] = serif, [11] = serif};
    assert_int_equal(layout.glyphs.count, 8);
    for (size_t i = 0; i < layout.glyphs.count; i++) {
        pni_layout_glyph glyph = layout.glyphs.items[i];
        assert_ptr_equal(glyph.font, by_offset[glyph.cluster]);
        assert_int_equal(glyph.glyph == 0, glyph.cluster == 8);
    }
}

static void bytes_that_are_not_utf8_become_replacement_characters(void** state)
{
    uint32_t replacement = glyph_of(state, "\uFFFD", 0);
    assert_int_equal(glyph_of(state, "a\xFFz\xE2\x82", 1), replacement);
    assert_clusters("0 1 2 3 4");
    assert_true(width_of(state, "\uFEFFn") == width_of(state, "n"));
}

static void assert_well_formed(size_t length, float width)
{
    uint32_t offset = 0;
    uint32_t glyphs = 0;
    for (size_t i = 0; i < layout.lines.count; i++) {
        pni_layout_line line = layout.lines.items[i];
        assert_in_range(line.start, offset, offset + 2);
        assert_int_equal(line.first_glyph, glyphs);
        assert_true(line.width <= width);
        for (; glyphs < line.first_glyph + line.glyph_count; glyphs++) {
            assert_in_range(layout.glyphs.items[glyphs].cluster, line.start, line.end - 1);
            assert_true(isfinite(layout.glyphs.items[glyphs].position.x));
        }
        offset = line.end;
    }
    assert_int_equal(offset, length);
    assert_int_equal(glyphs, layout.glyphs.count);
}

static void any_text_is_covered_by_lines_that_fit(void** state)
{
    const char* pieces[] = {"a",      "ffi",    " ",      " ",      "\t",     "\n",     "\r",
                            "-",      "(",      ")",      "1",      ALEF,     BEH,      "\u0644\u0627",
                            "\u0301", "\u064E", "\u200D", "\u202E", "\u202C", "\u2067", "\u2069",
                            "\u00AD", "\u65E5", "\xFF",   "\xE2"};
    pni_asset* serif = install(state, "DejaVuSerif");
    uint32_t random = 1;
    for (int round = 0; round < 2000; round++) {
        char text[256] = "";
        size_t length = 0;
        for (int i = 0; i < 40; i++) {
            random = random * 1664525 + 1013904223;
            length += (size_t)snprintf(text + length, sizeof text - length, "%s",
                                       pieces[(random >> 16) % PNI_COUNT(pieces)]);
        }
        float width = (float)(3 * SIZE + round % 100);
        lay_out(state, text,
                (pni_layout_def){.fonts = &serif, .font_count = (size_t)round % 2, .width = width});
        assert_well_formed(length, width);
    }
}

// The first two planes, from where a character takes three bytes.
static void every_character_can_be_laid_out(void** state)
{
    enum {
        BLOCK = 256,
        END = 0x20000
    };
    for (uint32_t first = 0x800; first < END; first += BLOCK) {
        char text[BLOCK * 4];
        size_t length = 0;
        for (uint32_t code = first; code < first + BLOCK; code++) {
            if (code > 0xFFFF) {
                text[length++] = (char)(0xF0 | code >> 18);
            }
            text[length++] = (char)(code > 0xFFFF ? 0x80 | (code >> 12 & 0x3F) : 0xE0 | code >> 12);
            text[length++] = (char)(0x80 | (code >> 6 & 0x3F));
            text[length++] = (char)(0x80 | (code & 0x3F));
        }
        pni_layout_text(world_of(state), &(pni_layout_def){text, length, .size = SIZE}, &layout);
        assert_int_equal(layout.lines.items[layout.lines.count - 1].end, length);
    }
}

static void text_past_the_limit_is_left_out(void** state)
{
    char* text = pni_alloc(PNI_MAX_LAYOUT_BYTES + 10);
    memset(text, 'n', PNI_MAX_LAYOUT_BYTES + 9);
    lay_out(state, text, (pni_layout_def){.width = 500});
    assert_well_formed(PNI_MAX_LAYOUT_BYTES, 500);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_latin_line_lies_where_text_draw_puts_it),
        FIXTURE_TEST(every_kind_of_line_ending_starts_a_line),
        FIXTURE_TEST(line_spacing_scales_the_step_between_baselines),
        FIXTURE_TEST(lines_wrap_between_words),
        FIXTURE_TEST(a_long_word_breaks_between_graphemes),
        FIXTURE_TEST(trailing_spaces_do_not_count_for_alignment),
        FIXTURE_TEST(a_tab_goes_to_the_next_stop),
        FIXTURE_TEST(directions_mix_on_one_line),
        FIXTURE_TEST(right_to_left_text_wraps_before_it_is_reordered),
        FIXTURE_TEST(arabic_letters_join_beside_latin_ones),
        FIXTURE_TEST(each_grapheme_takes_the_first_font_that_has_all_of_it),
        FIXTURE_TEST(bytes_that_are_not_utf8_become_replacement_characters),
        FIXTURE_TEST(any_text_is_covered_by_lines_that_fit),
        FIXTURE_TEST(every_character_can_be_laid_out),
        FIXTURE_TEST(text_past_the_limit_is_left_out),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    pni_layout_free(&layout);
    return failures;
}
