// The canvas is 200 x 100, so the world's origin is at pixel 100, 50.
#include "base/numbers.h"
#include "pinion/draw.h"
#include "render/renderer.h"
#include "support/canvas.h"

#include <stdio.h>

static void an_image_is_centred_on_its_position(void** state)
{
    const pni_image* picture = canvas_draw(*state, "Image.Draw('quarters', 0.5, -0.25)");
    assert_filled(picture, RED, 140, 20, 10, 5);
    assert_filled(picture, GREEN, 150, 20, 10, 5);
    assert_filled(picture, YELLOW, 150, 25, 10, 5);
}

static void the_empty_name_is_a_white_square(void** state)
{
    const pni_image* picture = canvas_draw(*state, "Image.Draw('', 0, 0)");
    assert_filled(picture, PN_WHITE, 96, 46, 8, 8);
}

static void corner_and_size_are_truncated_before_the_zoom(void** state)
{
    // The size is 11.2 and the corner 50 + 0.9 - 5.6 = 45.3, 25 - 5.6 = 19.4.
    const pni_image* picture = canvas_draw(
        *state, "Camera.SetZoom(2) Image.DrawEx('', 0.009, 0, 0, 1.4, 1.4, 0.5, 0.5, 255, 255, 255, 255, 0)");
    assert_filled(picture, PN_WHITE, 90, 38, 22, 22);
}

static void the_camera_counts_as_it_is_when_the_tick_ends(void** state)
{
    const pni_image* picture = canvas_draw(*state, "Image.Draw('', 3, 2) Camera.SetPosition(3.5, 2)");
    assert_filled(picture, PN_WHITE, 46, 46, 8, 8);
}

static void rotation_is_clockwise_about_the_pivot(void** state)
{
    const pni_image* picture =
        canvas_draw(*state, "Image.DrawEx('quarters', 0, 0, 450, 1, 1, 0, 0, 255, 255, 255, 255, 0)");
    assert_filled(picture, RED, 95, 50, 5, 10);
    assert_filled(picture, GREEN, 95, 60, 5, 10);
    assert_filled(picture, BLUE, 90, 50, 5, 10);
}

static void a_negative_scale_mirrors_within_the_same_rectangle(void** state)
{
    const pni_image* picture =
        canvas_draw(*state, "Image.DrawEx('quarters', 0, 0, 0, -2, 1, 0, 0, 255, 255, 255, 255, 0)");
    assert_filled(picture, GREEN, 100, 50, 20, 5);
    picture = canvas_draw(*state, "Image.DrawEx('quarters', 0, 0, 0, 1, -1, 0, 0, 255, 255, 255, 255, 0)");
    assert_filled(picture, BLUE, 100, 50, 10, 5);
}

static void ui_images_hang_from_their_corner_and_ignore_the_camera(void** state)
{
    const pni_image* picture =
        canvas_draw(*state, "Camera.SetZoom(3) Camera.SetPosition(9, 9) Image.DrawUI('quarters', 3.9, 7.9)"
                            "Image.DrawUIScaled('', 50, 60, 2, 0.5, 255, 255, 255, 255, 0)");
    assert_filled(picture, RED, 3, 7, 10, 5);
    assert_filled(picture, PN_WHITE, 50, 60, 16, 4);
}

static void colours_are_truncated_wrapped_and_blended(void** state)
{
    const pni_image* picture = canvas_draw(*state, "Image.DrawUIEx('', 0, 0, 266.9, -1, 0/0, 255, 0)"
                                                   "Image.DrawUIEx('', 10, 0, 255, 0, 0, 255, 0)"
                                                   "Image.DrawUIEx('', 10, 0, 0, 0, 255, 51, 0)");
    assert_pixel(picture, 0, 0, ((pn_color){10, 255, 0, 255}));
    assert_pixel(picture, 10, 0, ((pn_color){204, 0, 51, 255}));
}

static void layers_are_world_then_ui_then_text_then_pixels(void** state)
{
    const pni_image* picture =
        canvas_draw(*state, "Image.DrawPixel(10.9, 20, 255, 255, 0, 255)"
                            "Text.Draw('█', 0, 0, '', 40, 0, 0, 255, 255)"
                            "Image.DrawUIScaled('', 0, 0, 10, 10, 0, 255, 0, 255, -999)"
                            "Image.DrawEx('', 0, 0, 0, 99, 99, 0.5, 0.5, 255, 0, 0, 255, 999)");
    assert_filled(picture, YELLOW, 10, 20, 1, 1);
    assert_pixel(picture, 11, 20, BLUE);
    assert_pixel(picture, 70, 70, GREEN);
    assert_pixel(picture, 190, 90, RED);
}

static void the_highest_order_is_on_top_and_then_the_latest_call(void** state)
{
    const fixture* self = *state;
    static const int32_t orders[] = {INT32_MIN, -70000, -256, -1, 0, 1, 255, 256, 65536, INT32_MAX};
    enum {
        CELLS = 25,
    };
    uint64_t random = 1;
    int64_t top_order[CELLS];
    pn_color top_color[CELLS];
    for (int i = 0; i < 5 * CELLS; i++) {
        pn_image_def def = pn_image_defaults();
        int cell = i % CELLS;
        def.image = pn_image_named(self->world, "");
        def.position = (pn_vec2){(float)cell * 8 + 4, 4};
        def.color = (pn_color){(uint8_t)i, 9, 9, 255};
        def.sorting_order = orders[pni_random(&random) % PNI_COUNT(orders)];
        pn_draw_ui_image(self->world, &def);
        if (i < CELLS || def.sorting_order >= top_order[cell]) {
            top_order[cell] = def.sorting_order;
            top_color[cell] = def.color;
        }
    }
    const pni_image* picture = canvas_draw(self, "");
    for (int cell = 0; cell < CELLS; cell++) {
        assert_filled(picture, top_color[cell], cell * 8, 0, 8, 8);
    }
}

static void many_different_images_and_text_are_one_draw_call(void** state)
{
    const fixture* self = *state;
    for (int i = 0; i < 200; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        canvas_write_image(self, name, 1 + i % 7, 1 + i / 4, (pn_color){(uint8_t)i, 1, 2, 255});
    }
    const pni_image* picture = canvas_draw(
        self, "for i = 0, 199 do Image.DrawUI(i, i, 0) end Text.Draw('a', 0, 70, '', 9, 9, 9, 9, 255)");
    for (int i = 0; i < 200; i++) {
        assert_pixel(picture, i, i / 4, ((pn_color){(uint8_t)i, 1, 2, 255}));
    }
    assert_int_equal(pn_render_stats_of(self->world).draw_calls, 1);
}

static void neighbours_in_the_atlas_never_bleed(void** state)
{
    canvas_write_image(*state, "a", 3, 3, RED);
    canvas_write_image(*state, "b", 3, 3, GREEN);
    canvas_draw(*state, "Image.Draw('a', 0, 0) Image.Draw('b', 0, 0) Image.Draw('', 0, 0)");
    const pni_image* picture = canvas_draw(
        *state,
        "Camera.SetZoom(1.37) for i = 1, 300 do local x, y = math.random() - 0.5, math.random() - 0.5\n"
        "Image.DrawEx('b', x, y, i * 7, -2.3, 1.7, 0.5, 0.5, 255, 255, 255, 255, 0) end");
    assert_true(pixels_of(picture, GREEN).count > 1000);
    assert_int_equal(pixels_of(picture, GREEN).count, pixels_of(picture, BLACK).count);
}

static void images_survive_new_pages_and_may_be_larger_than_one(void** state)
{
    canvas_write_image(*state, "a", 1100, 1100, (pn_color){1, 0, 0, 255});
    canvas_write_image(*state, "b", 1100, 1100, (pn_color){2, 0, 0, 255});
    canvas_write_image(*state, "wide", 3000, 2, (pn_color){3, 0, 0, 255});
    for (int frame = 0; frame < 2; frame++) {
        const pni_image* picture =
            canvas_draw(*state, "Image.DrawUI('quarters', 0, 0) Image.DrawUI('a', 30, 0)"
                                "Image.DrawUI('wide', -2990, 50) Image.DrawUI('b', 60, 0)");
        assert_filled(picture, YELLOW, 10, 5, 10, 5);
        assert_filled(picture, ((pn_color){1, 0, 0, 255}), 30, 0, 30, 100);
        assert_filled(picture, ((pn_color){2, 0, 0, 255}), 60, 0, 140, 100);
        assert_filled(picture, ((pn_color){3, 0, 0, 255}), 0, 50, 10, 2);
    }
}

static void more_quads_than_the_ring_holds_keep_their_order(void** state)
{
    const pni_image* picture = canvas_draw(
        *state,
        "for pass = 1, 8 do for i = 0, 19999 do Image.DrawPixel(i % 200, i // 200, pass, 0, 0, 255) end end");
    assert_filled(picture, ((pn_color){8, 0, 0, 255}), 0, 0, 200, 100);
}

static void what_cannot_be_seen_is_culled(void** state)
{
    const fixture* self = *state;
    const pni_image* picture =
        canvas_draw(self, "Image.Draw('', 50, 0) Image.Draw('', 0/0, 0) Image.Draw('', 0, 1/0)"
                          "Image.DrawEx('', 0, 0, 0, 1e30, 1, 0.5, 0.5, 255, 255, 255, 255, 0)"
                          "Image.DrawEx('', 1.2, 0, 180, 5, 1, 0, 0, 255, 255, 255, 255, 0)");
    assert_int_equal(pn_render_stats_of(self->world).culled, 4);
    assert_filled(picture, PN_WHITE, 180, 42, 20, 8);
}

static void a_tick_is_shown_until_the_next_has_ended(void** state)
{
    const fixture* self = *state;
    canvas_draw(self, "Image.DrawUI('', 0, 0)");
    assert_true(pn_script_run(self->world, "Image.DrawUI('', 50, 0)"));
    pn_world_frame(self->world, 1.0f / 60);
    pni_image again = pni_renderer_read(self->world);
    assert_filled(&again, PN_WHITE, 0, 0, 8, 8);
    free(again.pixels);
    const pni_image* picture = canvas_draw(self, "");
    assert_filled(picture, PN_WHITE, 50, 0, 8, 8);
}

static void a_missing_image_warns_once_and_appears_when_it_is_saved(void** state)
{
    const fixture* self = *state;
    const char* script = "Image.DrawUI('quartets', 0, 0)";
    canvas_draw(self, script);
    assert_int_equal(pixels_of(canvas_draw(self, script), BLACK).count, 0);
    assert_int_equal(count_occurrences(self->log, "did you mean \"quarters\""), 1);

    const struct {
        int side;
        pn_color color;
    } saves[] = {{4, RED}, {4, {1, 2, 3, 255}}, {30, BLUE}};
    for (size_t i = 0; i < PNI_COUNT(saves); i++) {
        canvas_write_image(self, "next", saves[i].side, saves[i].side, saves[i].color);
        pni_bytes bytes;
        pn_error error;
        assert_true(
            pni_project_read(pni_project_of(self->world), "resources/images/next.png", 9999, &bytes, &error));
        fixture_write_bytes(self, "resources/images/quartets.png", bytes.data, bytes.size);
        free(bytes.data);
        fixture_tick(self, PNI_POLL_TICKS);
        const pni_image* picture = canvas_draw(self, script);
        assert_filled(picture, saves[i].color, 0, 0, saves[i].side, saves[i].side);
    }
}

static void a_zoom_of_zero_warns_and_hides_only_the_world(void** state)
{
    const fixture* self = *state;
    const pni_image* picture =
        canvas_draw(self, "Camera.SetZoom(0) Image.Draw('', 0, 0) Image.DrawUI('', 0, 0)");
    assert_filled(picture, PN_WHITE, 0, 0, 8, 8);
    assert_contains(self->log, "the zoom is outside");
}

static void the_mouse_is_mapped_back_through_the_letterbox(void** state)
{
    const pn_world* world = ((fixture*)*state)->world;
    pn_vec2 corner = pni_surface_to_canvas(world, (pni_size){400, 400}, (pn_vec2){0, 100});
    pn_vec2 last = pni_surface_to_canvas(world, (pni_size){1000, 300}, (pn_vec2){799, 299});
    pn_vec2 bar = pni_surface_to_canvas(world, (pni_size){1000, 300}, (pn_vec2){199, 0});
    assert_true(corner.x == 0 && corner.y == 0);
    assert_true(last.x == 199 && last.y == 99);
    assert_true(bar.x == -1 && bar.y == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(an_image_is_centred_on_its_position),
        CANVAS_TEST(the_empty_name_is_a_white_square),
        CANVAS_TEST(corner_and_size_are_truncated_before_the_zoom),
        CANVAS_TEST(the_camera_counts_as_it_is_when_the_tick_ends),
        CANVAS_TEST(rotation_is_clockwise_about_the_pivot),
        CANVAS_TEST(a_negative_scale_mirrors_within_the_same_rectangle),
        CANVAS_TEST(ui_images_hang_from_their_corner_and_ignore_the_camera),
        CANVAS_TEST(colours_are_truncated_wrapped_and_blended),
        CANVAS_TEST(layers_are_world_then_ui_then_text_then_pixels),
        CANVAS_TEST(the_highest_order_is_on_top_and_then_the_latest_call),
        CANVAS_TEST(many_different_images_and_text_are_one_draw_call),
        CANVAS_TEST(neighbours_in_the_atlas_never_bleed),
        CANVAS_TEST(images_survive_new_pages_and_may_be_larger_than_one),
        CANVAS_TEST(more_quads_than_the_ring_holds_keep_their_order),
        CANVAS_TEST(what_cannot_be_seen_is_culled),
        CANVAS_TEST(a_tick_is_shown_until_the_next_has_ended),
        CANVAS_TEST(a_missing_image_warns_once_and_appears_when_it_is_saved),
        CANVAS_TEST(a_zoom_of_zero_warns_and_hides_only_the_world),
        CANVAS_TEST(the_mouse_is_mapped_back_through_the_letterbox),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
