#include "scenery.h"

#define FLAT "'radius': 0, 'border': 0"

static void write_theme(const fixture* self, const char* colors)
{
    char* text = pni_format("{" FLAT ", %s}", colors);
    for (char* quote = text; (quote = strchr(quote, '\'')); quote++) {
        *quote = '"';
    }
    fixture_write(self, "resources/theme.json", text);
    free(text);
}

static const pni_image* after(const fixture* self, pn_input_event event)
{
    pn_input_send(self->world, &event);
    return canvas_draw(self, "");
}

static void a_button_has_a_colour_for_each_state_and_a_ring_for_the_focus(void** state)
{
    const fixture* self = *state;
    write_theme(self, "'color': '#ff0000', 'hover_color': '#00ff00', 'pressed_color': '#0000ff',"
                      "'disabled_color': '#ffffff', 'focus_color': '#ffff00'");
    assert_filled(canvas_actor(self, "'Button': {}, 'Layout': {'size': [40, 20], 'preset': 'center'}"), RED,
                  80, 40, 40, 20);
    assert_filled(after(self, (pn_input_event){PN_INPUT_MOUSE_MOVE, .position = {90, 50}}), GREEN, 80, 40, 40,
                  20);
    const pni_image* picture = after(self, (pn_input_event){PN_INPUT_MOUSE_DOWN, .code = PN_MOUSE_LEFT});
    assert_filled(picture, BLUE, 82, 42, 36, 16);
    assert_int_equal(pixels_of(picture, YELLOW).count, 40 * 20 - 36 * 16);
    assert_filled(canvas_draw(self, IT("Button") ".enabled = false"), PN_WHITE, 80, 40, 40, 20);
    assert_string_equal(self->log, "");
}

static void a_line_parts_the_ring_from_a_face_of_its_own_lightness(void** state)
{
    const fixture* self = *state;
    write_theme(self, "'color': '#ff0000', 'focus_color': '#0000ff'");
    const pni_image* picture = canvas_actor(
        self, "'Button': {}, 'Layout': {'size': [40, 20], 'preset': 'center', 'autofocus': true}");
    assert_filled(picture, RED, 84, 44, 32, 12);
    assert_int_equal(pixels_of(picture, PN_WHITE).count, 36 * 16 - 32 * 12);
}

static void a_picture_keeps_its_patches_or_its_shape(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = canvas_actor(
        self, "'Picture': {'image': 'quarters', 'patch_min': [10, 5]}, 'Layout': {'size': [100, 100]}");
    assert_filled(picture, RED, 0, 0, 10, 5);
    assert_filled(picture, YELLOW, 10, 5, 90, 95);
    picture = canvas_actor(
        self, "'Picture': {'image': 'quarters', 'keep_aspect': true}, 'Layout': {'size': [100, 100]}");
    assert_filled(picture, RED, 0, 25, 50, 25);
}

static void a_parent_clips_and_fades_its_children(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = canvas_scene(
        self, "{'name': 'it', 'components': {'Opacity': {},"
              "'Layout': {'size': [30, 10], 'margin': [5, 5], 'clip': true}}, 'children': ["
              "{'components': {'Picture': {'color': '#ff0000'}, 'Layout': {'size': [99, 99]}}}]}");
    assert_filled(picture, RED, 5, 5, 30, 10);
    assert_about(pixel_at(canvas_draw(self, IT("Opacity") ".alpha = 0.5"), 9, 9), (pn_color){128, 0, 0, 255});
}

static void a_progressbar_fills_its_share(void** state)
{
    const fixture* self = *state;
    write_theme(self, "'accent_color': '#00ff00'");
    assert_filled(canvas_actor(self, "'Progressbar': {'value': 0.25}, 'Layout': {'size': [80, 40]}"), GREEN,
                  0, 0, 20, 40);
    assert_filled(canvas_draw(self, IT("Progressbar") ".direction = 'vertical'"), GREEN, 0, 30, 80, 10);
}

static void a_long_list_draws_only_the_rows_in_sight(void** state)
{
    const fixture* self = *state;
    canvas_actor(self, "'Container': {'scrollable': true, 'spacing': 0}, 'Layout': {'size': [60, 100]}");
    const pni_image* picture =
        canvas_draw(self, "local list = Actor.Find('it')"
                          "for i = 1, 10000 do"
                          "  local row = Actor.Create('row')"
                          "  row:AddComponent('Layout').size = {0, 20}"
                          "  row:AddComponent('Picture').color = {255, i == 5002 and 0 or 255, 0}"
                          "  row:SetParent(list) "
                          "end " IT("Container") ".scroll = {0, 100010}");
    assert_filled(picture, RED, 0, 10, 50, 20);
    assert_int_equal(pn_render_stats_of(self->world).culled, 10000 - 6);
}

static void bare_text_shows_on_a_white_canvas(void** state)
{
    const fixture* self = *state;
    write_theme(self, "'panel_color': '#ff0000'");
    const pni_image* picture = canvas_actor(self, "'Label': {'text': 'HI', 'size': 60}, 'Layout': {}");
    assert_int_equal(pixels_of(picture, RED).count, 0);
    pn_window_settings* settings = pn_resource(self->world, &pn_window_settings_type);
    settings->background = PN_WHITE;
    assert_true(pixels_of(canvas_draw(self, ""), RED).count > 40);
}

static void fields_are_light_under_dark_text(void** state)
{
    const fixture* self = *state;
    write_theme(self, "'panel_color': '#ffffff', 'text_color': '#000000'");
    assert_filled(canvas_actor(self, "'Progressbar': {}, 'Layout': {'size': [40, 20]}"), PN_WHITE, 0, 0, 40,
                  20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_button_has_a_colour_for_each_state_and_a_ring_for_the_focus),
        CANVAS_TEST(a_line_parts_the_ring_from_a_face_of_its_own_lightness),
        CANVAS_TEST(a_picture_keeps_its_patches_or_its_shape),
        CANVAS_TEST(a_parent_clips_and_fades_its_children),
        CANVAS_TEST(a_progressbar_fills_its_share),
        CANVAS_TEST(bare_text_shows_on_a_white_canvas),
        CANVAS_TEST(fields_are_light_under_dark_text),
        CANVAS_TEST(a_long_list_draws_only_the_rows_in_sight),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
