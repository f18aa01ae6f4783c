#include "support/fixture.h"

#include "assets/font.h"
#include "base/numbers.h"

#include <limits.h>

extern const pni_embedded pni_default_font[];

static pni_font* built_in_font(void** state)
{
    return pni_asset_use(((fixture*)*state)->world, PN_ASSET_FONT, "")->data;
}

static pni_shaped_line shape(pni_font* font, int size, const char* text)
{
    pni_shaped_line line = {0};
    pni_font_shape(font, size, text, strlen(text), &line);
    return line;
}

static pni_shaped_glyph last_glyph(pni_font* font, int size, const char* text)
{
    pni_shaped_line line = shape(font, size, text);
    pni_shaped_glyph last = line.items[line.count - 1];
    free(line.items);
    return last;
}

static void the_built_in_font_comes_with_its_licence(void** state)
{
    (void)state;
    assert_contains((const char*)pni_font_license[0].data, "Bitstream");
    assert_contains((const char*)pni_font_license[0].data, "Permission is hereby granted");
}

// In DejaVu Sans, of an em of 2048, the ascent is 1901, the descent 483, and "H" is 1493 tall and 1540 wide.
static void the_size_is_that_of_the_em(void** state)
{
    pni_font* font = built_in_font(state);
    assert_int_equal(pni_font_metrics(font, 2048).ascent, 1901);
    assert_int_equal(pni_font_metrics(font, 2048).height, 1901 + 483);
    assert_true(last_glyph(font, 2048, "HH").x == 1540);

    pni_glyph_bitmap bitmap = pni_font_rasterize(font, 100, last_glyph(font, 100, "H").glyph, 0);
    assert_in_range(bitmap.image.height, 72, 75);
    assert_int_equal(bitmap.top, -bitmap.image.height);
    const pn_color* row = bitmap.image.pixels + 5 * bitmap.image.width;
    assert_memory_equal(&row[4], &PN_WHITE, sizeof(pn_color));
    assert_int_equal(row[bitmap.image.width / 2].a, 0);
    free(bitmap.image.pixels);
}

static void text_is_shaped_as_utf8(void** state)
{
    pni_font* font = built_in_font(state);
    assert_true(last_glyph(font, 100, "AV").x < last_glyph(font, 100, "AH").x);
    assert_int_not_equal(last_glyph(font, 20, "Ж").glyph, 0);
    assert_int_equal(last_glyph(font, 20, "e\xCC\x81").glyph, last_glyph(font, 20, "é").glyph);
    assert_int_equal(last_glyph(font, 20, "\xFF").glyph, last_glyph(font, 20, "\xEF\xBF\xBD").glyph);
    assert_int_equal(shape(font, 20, "").count, 0);
}

static void absurd_sizes_draw_nothing(void** state)
{
    static const int sizes[] = {INT_MIN, -1, 0, 60000, INT_MAX};
    pni_font* font = built_in_font(state);
    for (size_t i = 0; i < PNI_COUNT(sizes); i++) {
        pni_line_metrics metrics = pni_font_metrics(font, sizes[i]);
        assert_in_range(metrics.height, metrics.ascent, 100000);
        uint32_t glyph = last_glyph(font, sizes[i], "H").glyph;
        assert_null(pni_font_rasterize(font, sizes[i], glyph, 0).image.pixels);
    }
}

static pni_font* decode(const void* data, size_t size, pn_error* error)
{
    pni_bytes bytes = {pni_copy_span(data, size), size};
    pni_font* font = pni_font_reader.decode(&bytes, error);
    free(bytes.data);
    return font;
}

static void assert_refused_only_when_cut(const void* data, size_t whole_size)
{
    pn_error error;
    pni_font* font = decode(data, whole_size, &error);
    assert_non_null(font);
    pni_font_reader.release(font);
    for (size_t part = 1; part < whole_size; part += part / 4 + 1) {
        assert_null(decode(data, part - 1, &error));
        const size_t padding = 3;
        assert_null(decode(data, whole_size - PNI_MIN(whole_size, part + padding), &error));
    }
}

static void a_font_cut_anywhere_is_refused(void** state)
{
    (void)state;
    assert_refused_only_when_cut(pni_default_font[0].data, pni_default_font[0].size);
}

// The font moves back to make room for the header, and the offsets of its tables with it.
static void a_collection_cut_anywhere_is_refused(void** state)
{
    (void)state;
    static const uint8_t header[16] = {'t', 't', 'c', 'f', 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, sizeof header};
    const pni_embedded* font = &pni_default_font[0];
    uint8_t* data = memcpy(pni_alloc(sizeof header + font->size), header, sizeof header);
    uint8_t* directory = memcpy(data + sizeof header, font->data, font->size);
    for (int table = 0; table < directory[5]; table++) {
        uint8_t* offset = directory + 12 + 16 * table + 8;
        for (unsigned byte = 4, carry = sizeof header; byte-- > 0; carry >>= 8) {
            carry += offset[byte];
            offset[byte] = (uint8_t)carry;
        }
    }
    assert_refused_only_when_cut(data, sizeof header + font->size);
    free(data);
}

static void a_cut_off_file_is_named(void** state)
{
    fixture* test = *state;
    fixture_write_bytes(test, "resources/fonts/Title.TTF", pni_default_font[0].data, 100000);
    assert_null(pni_asset_use(test->world, PN_ASSET_FONT, "title")->data);
    assert_contains(test->log, "resources/fonts/Title.TTF: warning: the font is cut off");
}

static void a_damaged_font_draws_or_is_refused(void** state)
{
    (void)state;
    size_t size = pni_default_font[0].size;
    uint64_t random = 1;
    int usable = 0;
    for (int i = 0; i < 40; i++) {
        char* data = pni_copy_span((const char*)pni_default_font[0].data, size);
        for (int bytes = 0; bytes < 2000; bytes++) {
            data[pni_random(&random) % size] = (char)pni_random(&random);
        }
        pn_error error;
        pni_font* font = decode(data, size, &error);
        if (font) {
            usable++;
            free(pni_font_rasterize(font, 30, last_glyph(font, 30, "Office é").glyph, 0.5f).image.pixels);
            pni_font_reader.release(font);
        }
        free(data);
    }
    assert_true(usable > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_font_comes_with_its_licence),
        FIXTURE_TEST(the_size_is_that_of_the_em),
        FIXTURE_TEST(text_is_shaped_as_utf8),
        FIXTURE_TEST(absurd_sizes_draw_nothing),
        cmocka_unit_test(a_font_cut_anywhere_is_refused),
        cmocka_unit_test(a_collection_cut_anywhere_is_refused),
        FIXTURE_TEST(a_cut_off_file_is_named),
        cmocka_unit_test(a_damaged_font_draws_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
