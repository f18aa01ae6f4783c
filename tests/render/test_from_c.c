// What only C draws: frames, and images from pixels.
#include "pinion/pinion.h"
#include "render/renderer.h"
#include "support/canvas.h"

static void draw_moving_square(pn_world* world, void* frames)
{
    pn_draw_ui_rectangle(world, (pn_vec2){(float)(++*(int*)frames * 10), 0}, (pn_vec2){3, 3}, RED);
}

static void what_a_frame_draws_shows_in_that_frame_alone(void** state)
{
    const fixture* self = *state;
    int frames = 0;
    pn_system_add(self->world, &(pn_system){"draw", PN_PHASE_FRAME, draw_moving_square, &frames});
    assert_filled(canvas_draw(self, "Image.DrawPixel(0, 50, 0, 255, 0, 255)"), RED, 10, 0, 3, 3);
    pn_world_frame(self->world, 0.001f);
    pn_world_frame(self->world, 0.001f);
    pni_image picture = pni_renderer_read(self->world);
    assert_filled(&picture, RED, 30, 0, 3, 3);
    assert_filled(&picture, GREEN, 0, 50, 1, 1);
    free(picture.pixels);
    pn_system_set_enabled(self->world, "draw", false);
    assert_int_equal(pixels_of(canvas_draw(self, ""), BLACK).count, 0);
}

static void draw_and_pan(pn_world* world, void* context)
{
    (void)context;
    pn_camera_set_position(world, (pn_vec2){0.5f, 0});
    pn_draw_rectangle(world, (pn_vec2){0}, (pn_vec2){0.3f, 0.1f}, RED);
}

static void a_frame_sorts_in_among_the_tick_and_moves_the_camera_at_once(void** state)
{
    const fixture* self = *state;
    pn_system_add(self->world, &(pn_system){"draw", PN_PHASE_FRAME, draw_and_pan});
    const pni_image* picture =
        canvas_draw(self, "Image.DrawEx('', 0, 0, 0, 0.5, 0.5, 0, 0, 0, 255, 0, 255, 1)"
                          "Image.DrawEx('', -0.1, 0, 0, 0.5, 0.5, 0, 0, 0, 0, 255, 255, 0)");
    assert_filled(picture, GREEN, 50, 50, 4, 4);
    assert_int_equal(pixels_of(picture, BLUE).count, 0);
    assert_filled(picture, BLACK, 35, 45, 30, 10);
}

static void an_image_from_pixels_can_be_named_replaced_and_destroyed(void** state)
{
    const fixture* self = *state;
    const char* lua = "Image.DrawUI('made', 0, 0)";
    const pn_image* early = pn_image_named(self->world, "made");
    const pn_image* image = pn_image_create(self->world, "made", 1, 2, (pn_color[]){RED, GREEN});
    assert_ptr_equal(image, early);
    assert_filled(canvas_draw(self, lua), GREEN, 0, 1, 1, 1);
    assert_ptr_equal(pn_image_create(self->world, "made", 3, 1, (pn_color[]){BLUE, BLUE, BLUE}), image);
    fixture_tick(self, 40);
    pn_assets_collect(self->world);
    assert_filled(canvas_draw(self, lua), BLUE, 0, 0, 3, 1);
    assert_float_equal(pn_image_size(self->world, image).x, 3, 0);

    pn_image_destroy(self->world, image);
    assert_int_equal(pixels_of(canvas_draw(self, lua), BLACK).count, 0);
    assert_contains(self->log, "the image \"made\" has been destroyed");
    assert_float_equal(pn_image_size(self->world, image).x, 0, 0);
}

static void a_name_that_lua_has_drawn_can_be_given_to_another_image(void** state)
{
    const fixture* self = *state;
    assert_filled(canvas_draw(self, "function Draw() Image.DrawUI('quarters', 0, 0) end Draw()"), RED, 0, 0,
                  10, 5);
    pn_image_create(self->world, "quarters", 1, 1, &RED);
    assert_filled(canvas_draw(self, "Draw()"), RED, 0, 0, 1, 1);
    pn_asset_alias(self->world, PN_ASSET_IMAGE, "quarters", "");
    assert_filled(canvas_draw(self, "Draw()"), PN_WHITE, 0, 0, 8, 8);
}

static void impossible_images_are_refused(void** state)
{
    const fixture* self = *state;
    assert_null(pn_image_create(self->world, "", 1, 1, &RED));
    assert_null(pn_image_create(self->world, "a", 1, 1, NULL));
    assert_null(pn_image_create(self->world, "a", 0, 1, &RED));
    assert_null(pn_image_create(self->world, "a", INT32_MAX, INT32_MAX, &RED));
    assert_null(pn_image_create(self->world, "a", 16384, 16384, &RED));
    assert_contains(self->log, "\"a\" cannot be 16384 x 16384");
    pn_image_destroy(self->world, pn_image_named(self->world, ""));
    assert_contains(self->log, "is not from pn_image_create");
}

static void collected_images_leave_the_card_and_come_back_by_their_handles(void** state)
{
    const fixture* self = *state;
    canvas_write_image(self, "page", 2048, 2048, GREEN);
    canvas_write_image(self, "wide", 2049, 1, BLUE);
    const char* lua = "Image.DrawUI('quarters', 0, 0)";
    canvas_draw(self, lua);
    size_t before = pn_render_stats_of(self->world).texture_bytes;
    pn_image_def page = pn_image_defaults();
    page.image = pn_image_named(self->world, "page");
    canvas_draw(self, "Image.DrawUI('page', 0, 0) Image.DrawUI('wide', 0, 0)");
    assert_true(pn_render_stats_of(self->world).texture_bytes > before);

    canvas_draw(self, lua);
    assert_int_equal(pn_assets_collect(self->world), 2);
    assert_filled(canvas_draw(self, lua), RED, 0, 0, 10, 5);
    assert_int_equal(pn_render_stats_of(self->world).texture_bytes, before);

    pn_draw_image(self->world, &page);
    const pni_image* picture = canvas_draw(self, "Image.DrawUI('wide', 0, 0)");
    assert_filled(picture, BLUE, 0, 0, CANVAS_WIDTH, 1);
    assert_filled(picture, GREEN, 0, 1, CANVAS_WIDTH, CANVAS_HEIGHT - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(what_a_frame_draws_shows_in_that_frame_alone),
        CANVAS_TEST(a_frame_sorts_in_among_the_tick_and_moves_the_camera_at_once),
        CANVAS_TEST(an_image_from_pixels_can_be_named_replaced_and_destroyed),
        CANVAS_TEST(a_name_that_lua_has_drawn_can_be_given_to_another_image),
        CANVAS_TEST(impossible_images_are_refused),
        CANVAS_TEST(collected_images_leave_the_card_and_come_back_by_their_handles),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
