// The built-in font has 2048 units to the em, an ascent of 1901, a descent of 483, and capitals of 1493.
#include "support/canvas.h"

static pixel_box ink_of(const fixture* self, const char* lua)
{
    return pixels_of(canvas_draw(self, lua), BLACK);
}

static void the_size_is_the_em_and_y_is_the_top_of_the_line(void** state)
{
    pixel_box ink = ink_of(*state, "Text.Draw('H', 10.9, 5.9, '', 64.9, 255, 255, 255, 255)");
    assert_int_equal(ink.bottom, 5 + 60);
    assert_in_range(ink.bottom - ink.top, 46, 48);
    assert_int_equal(ink.left, 10 + 6); // the H's bearing is 201 units
}

static void text_is_tinted_and_antialiased(void** state)
{
    const pni_image* picture = canvas_draw(*state, "Text.Draw('O', 0, 0, '', 64, 0, 255, 0, 255)");
    int solid = pixels_of(picture, GREEN).count;
    assert_true(solid > 300);
    assert_true(pixels_of(picture, BLACK).count > solid + 100);
}

static void text_is_utf8(void** state)
{
    pixel_box plain = ink_of(*state, "Text.Draw('e', 0, 0, '', 64, 255, 255, 255, 255)");
    pixel_box accented = ink_of(*state, "Text.Draw('é', 0, 0, '', 64, 255, 255, 255, 255)");
    assert_int_equal(accented.right, plain.right);
    assert_true(accented.top < plain.top - 8);
}

static void every_kind_of_line_break_starts_one_line(void** state)
{
    pixel_box one = ink_of(*state, "Text.Draw('H', 0, 0, '', 20, 255, 255, 255, 255)");
    pixel_box four = ink_of(*state, "Text.Draw('H\\nH\\r\\nH\\rH', 0, 0, '', 20, 255, 255, 255, 255)");
    assert_int_equal(four.count, 4 * one.count);
    assert_int_equal(four.right, one.right);
    assert_int_equal(four.bottom, one.bottom + 3 * 24);
}

static void the_built_in_font_stands_in_for_a_missing_one(void** state)
{
    const fixture* self = *state;
    pixel_box built_in = ink_of(self, "Text.Draw('Hi', 0, 0, '', 20, 255, 255, 255, 255)");
    pixel_box missing = ink_of(self, "Text.Draw('Hi', 0, 0, 'Fancy', 20, 255, 255, 255, 255)");
    assert_int_equal(missing.count, built_in.count);
    assert_int_equal(count_occurrences(self->log, "Fancy"), 1);
}

static void a_size_out_of_range_warns_and_draws_nothing(void** state)
{
    const fixture* self = *state;
    pixel_box ink = ink_of(
        self,
        "for _, size in ipairs{0, -5, 1e9, 0/0} do Text.Draw('H', 0, 0, '', size, 255, 255, 255, 255) end");
    assert_int_equal(ink.count, 0);
    assert_contains(self->log, "a font size must be from 1 to 1024");
}

static void a_frame_is_whole_even_when_its_glyphs_overflow_the_atlas(void** state)
{
    const pni_image* picture =
        canvas_draw(*state, "Image.DrawUI('quarters', 0, 0) Text.Draw('█', 50, 0, '', 20, 255, 0, 255, 255)"
                            "for size = 990, 1024 do Text.Draw('M', 300, 0, '', size, 9, 9, 9, 255) end "
                            "Image.DrawPixel(0, 99, 255, 255, 255, 255)");
    assert_filled(picture, RED, 0, 0, 10, 5);
    assert_pixel(picture, 55, 10, ((pn_color){255, 0, 255, 255}));
    assert_filled(picture, PN_WHITE, 0, 99, 1, 1);
    picture = canvas_draw(*state, "Image.DrawUI('quarters', 0, 0)");
    assert_filled(picture, RED, 0, 0, 10, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(the_size_is_the_em_and_y_is_the_top_of_the_line),
        CANVAS_TEST(text_is_tinted_and_antialiased),
        CANVAS_TEST(text_is_utf8),
        CANVAS_TEST(every_kind_of_line_break_starts_one_line),
        CANVAS_TEST(the_built_in_font_stands_in_for_a_missing_one),
        CANVAS_TEST(a_size_out_of_range_warns_and_draws_nothing),
        CANVAS_TEST(a_frame_is_whole_even_when_its_glyphs_overflow_the_atlas),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
