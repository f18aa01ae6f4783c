// Shapes and labels.
#include "scenery.h"

static void a_rectangle_is_centred_and_its_outline_lies_on_its_edge(void** state)
{
    const fixture* self = *state;
    assert_filled(canvas_actor(self, "'Shape': {'size': [0.4, 0.2], 'color': '#ff0000'}"), RED, 80, 40, 40,
                  20);
    pixel_box outline = pixels_of(canvas_draw(self, IT("Shape") ".filled = false"), RED);
    assert_int_equal(outline.count, 42 * 22 - 38 * 18);
    assert_int_equal(outline.left, 79);
}

static void a_repeated_point_leaves_no_notch_in_an_outline(void** state)
{
    const pni_image* picture =
        canvas_actor(*state, "'Shape': {'kind': 'polygon', 'filled': false, 'thickness': 4, "
                             "'points': [[0, 0], [0.4, 0], [0.4, 0], [0.4, 0.2], [0, 0.2], [0, 0]]}");
    assert_int_equal(pixels_of(picture, PN_WHITE).count, 44 * 24 - 36 * 16);
}

static void a_label_lies_over_its_own_actor_and_under_the_next(void** state)
{
    const char* card =
        "'Shape': {}, 'Sprite': {'size': [1, 1]}, 'Label': {'text': 'H', 'size': 60, 'color': '#ff0000'}";
    assert_true(pixels_of(canvas_actor(*state, card), RED).count > 100);
    char* covered = pni_format("{'components': {%s}}, {'components': {'Shape': {}}}", card);
    assert_int_equal(pixels_of(canvas_scene(*state, covered), RED).count, 0);
    free(covered);
}

static void a_circle_has_its_area(void** state)
{
    pixel_box box = pixels_of(canvas_actor(*state, "'Shape': {'kind': 'circle', 'radius': 0.4}"), BLACK);
    assert_in_range(box.count, 4990, 5050);
    assert_int_equal(box.right - box.left, 80);
}

static void a_concave_polygon_paints_each_pixel_once(void** state)
{
    const pni_image* picture =
        canvas_actor(*state, "'Shape': {'kind': 'polygon', 'color': [200, 0, 0], 'blend': 'add',"
                             "'points': [[0, 0], [0.3, 0], [0.3, 0.3], [0.2, 0.3], [0.2, 0.1], [0.1, 0.1], "
                             "[0.1, 0.3], [0, 0.3]]}");
    assert_int_equal(pixels_of(picture, (pn_color){200, 0, 0, 255}).count, 700);
    assert_int_equal(pixels_of(picture, BLACK).count, 700);
}

static void a_regular_polygon_points_up(void** state)
{
    const pni_image* picture =
        canvas_actor(*state, "'Shape': {'kind': 'polygon', 'sides': 3, 'radius': 0.4}");
    pixel_box box = pixels_of(picture, BLACK);
    assert_in_range(box.top, 10, 11);
    assert_int_equal(box.bottom, 70);
}

static void a_line_blends_between_the_colours_of_its_points(void** state)
{
    const pni_image* picture = canvas_actor(*state, "'Shape': {'kind': 'line', 'points': [[-1, 0], [1, 0]], "
                                                    "'thickness': 4, 'colors': ['#ff0000', '#0000ff']}");
    assert_filled(picture, BLACK, 0, 48, 200, 4);
    assert_about(pixel_at(picture, 0, 50), RED);
    assert_about(pixel_at(picture, 100, 50), (pn_color){127, 0, 128});
}

static void a_degenerate_polygon_is_reported_and_an_empty_bar_is_not(void** state)
{
    const fixture* self = *state;
    assert_int_equal(pixels_of(canvas_actor(self, "'Shape': {'size': [0, 1]}"), BLACK).count, 0);
    assert_string_equal(self->log, "");
    canvas_actor(self, "'Shape': {'kind': 'polygon', 'points': [[0, 0], [1, 1], [2, 2]]}");
    assert_contains(self->log, "the polygon of the Shape of actor \"it\" has all its points in one line");
    const char* mend = IT("Shape") ".points = {Vector2(0, 0), {x = 0.1, y = 0}, {0.1, 0.1}, {0, 0.1}}";
    assert_filled(canvas_draw(self, mend), BLACK, 100, 50, 10, 10);
}

static void a_label_on_the_screen_looks_as_text_draw_does(void** state)
{
    const fixture* self = *state;
    const pni_image* picture =
        canvas_draw(self, "Text.Draw('Héllo, AV', 10, 20, '', 18, 255, 255, 255, 255)");
    pn_color by_hand[CANVAS_WIDTH * CANVAS_HEIGHT];
    memcpy(by_hand, picture->pixels, sizeof by_hand);
    picture =
        canvas_actor(self, "'ScreenSpace': {},"
                           "'Label': {'text': 'Héllo, AV', 'size': 18, 'pivot': [0, 0], 'offset': [10, 20]}");
    assert_memory_equal(picture->pixels, by_hand, sizeof by_hand);
}

static void a_label_in_the_world_wraps_zooms_and_turns(void** state)
{
    const fixture* self = *state;
    pixel_box line = pixels_of(canvas_actor(self, "'Label': {'text': 'HHH HHH'}"), BLACK);
    assert_in_range(line.left + line.right, 198, 202);
    int width = line.right - line.left;
    assert_float_equal(pn_label_size(self->world, pn_actor_find(self->world, "it")).x * 100, (float)width, 4);

    pixel_box zoomed = pixels_of(canvas_draw(self, "Camera.SetZoom(2)"), BLACK);
    assert_in_range(zoomed.right - zoomed.left, 2 * width - 4, 2 * width + 4);
    pixel_box turned =
        pixels_of(canvas_draw(self, "Camera.SetZoom(1) Actor.Find('it').transform.rotation = 90"), BLACK);
    assert_in_range(turned.bottom - turned.top, width - 2, width + 2);
    pixel_box wrapped = pixels_of(canvas_draw(self, IT("Label") ".width = 0.5"), BLACK);
    assert_in_range(wrapped.bottom - wrapped.top, width / 3, width / 2);
}

static void a_missing_fallback_font_is_reported_where_it_is_named(void** state)
{
    const fixture* self = *state;
    assert_true(
        pixels_of(canvas_actor(self, "'Label': {'text': 'a', 'fallback_fonts': ['emoji']}"), BLACK).count >
        0);
    assert_contains(self->log, "test.scene:1: warning: there is no font \"emoji\"");
}

static void the_overlay_sketches_colliders_and_bodies(void** state)
{
    const fixture* self = *state;
    static const char* const components[] = {
        "'Collider': {'size': [0.4, 0.2]}",
        "'Rigidbody': {'body_type': 'static', 'width': 0.4, 'height': 0.2, 'has_trigger': false}",
    };
    for (size_t i = 0; i < PNI_COUNT(components); i++) {
        assert_int_equal(pixels_of(canvas_actor(self, components[i]), BLACK).count, 0);
        pixel_box box = pixels_of(canvas_draw(self, "Window.Set('debug_draw', true)"), BLACK);
        assert_in_range(box.right - box.left, 40, 42);
        assert_in_range(box.bottom - box.top, 20, 22);
        assert_in_range(box.count, 110, 160);
        canvas_draw(self, "Window.Set('debug_draw', false)");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_rectangle_is_centred_and_its_outline_lies_on_its_edge),
        CANVAS_TEST(a_repeated_point_leaves_no_notch_in_an_outline),
        CANVAS_TEST(a_label_lies_over_its_own_actor_and_under_the_next),
        CANVAS_TEST(a_circle_has_its_area),
        CANVAS_TEST(a_concave_polygon_paints_each_pixel_once),
        CANVAS_TEST(a_regular_polygon_points_up),
        CANVAS_TEST(a_line_blends_between_the_colours_of_its_points),
        CANVAS_TEST(a_degenerate_polygon_is_reported_and_an_empty_bar_is_not),
        CANVAS_TEST(a_label_on_the_screen_looks_as_text_draw_does),
        CANVAS_TEST(a_label_in_the_world_wraps_zooms_and_turns),
        CANVAS_TEST(a_missing_fallback_font_is_reported_where_it_is_named),
        CANVAS_TEST(the_overlay_sketches_colliders_and_bodies),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
