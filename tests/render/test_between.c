// Frames that fall between two ticks, and the camera's part in a picture.
#include "scenery.h"

// The left edge of what is red, half a tick after the tick that runs the Lua.
static int left_half_way(const fixture* self, const char* lua)
{
    pni_world_set_blend(self->world, 0.5f);
    return pixels_of(canvas_draw(self, lua), RED).left;
}

static void start(const fixture* self, const char* actors)
{
    pni_world_set_blend(self->world, 0.5f);
    canvas_scene(self, actors);
    assert_int_equal(left_half_way(self, "it = Actor.Find('it')"), 96);
}

#define RED_SQUARE "{'name': 'it', 'components': {'Sprite': {'color': '#ff0000'}}}"

static void a_frame_shows_a_sprite_between_the_last_two_ticks(void** state)
{
    const fixture* self = *state;
    start(self, RED_SQUARE);
    assert_int_equal(left_half_way(self, "it.transform.x = 0.2"), 106);
    assert_int_equal(left_half_way(self, ""), 116);
    assert_int_equal(left_half_way(self, "it.transform.scale = {3, 3}"), 112);
    assert_int_equal(left_half_way(self, "Window.Set('interpolate', false) it.transform.x = 0"), 88);
}

static void a_child_swings_about_its_parent(void** state)
{
    const fixture* self = *state;
    start(self, "{'name': 'it', 'transform': {'position': [-0.4, 0], 'rotation': 360}, 'children': ["
                "{'transform': {'position': [0.4, 0]}, 'components': {'Shape': {'kind': 'circle', 'radius': "
                "0.04, 'color': '#ff0000'}}}]}");
    assert_in_range(left_half_way(self, "it.transform.rotation = 60"), 90, 91); // 60 + 40 cos 30 - 4
}

static void what_is_put_somewhere_is_not_seen_on_its_way(void** state)
{
    const fixture* self = *state;
    start(self, RED_SQUARE);
    assert_int_equal(left_half_way(self, "it.transform:Teleport({0.2, 0})"), 116);
    assert_int_equal(left_half_way(self, "it.transform.x = -0.8"), 16);
    assert_int_equal(left_half_way(self, "it.transform.scale = {-1, 1}"), 16);
    assert_int_equal(
        left_half_way(self, "local p = Actor.Create('p') p.transform.x = -0.5 it:SetParent(p, true)"), 16);
    left_half_way(self, "it:SetEnabled(false)");
    assert_int_equal(left_half_way(self, "it.transform.x = 0 it:SetEnabled(true)"), 46);
}

static void nudge(pn_world* world, void* context)
{
    (void)context;
    ((pn_transform*)pn_get(world, pn_actor_find(world, "it"), &pn_transform_type))->position.x += 0.1f;
}

static void what_frames_move_is_shown_where_it_is(void** state)
{
    const fixture* self = *state;
    start(self, RED_SQUARE);
    pn_system_add(self->world, &(pn_system){"nudge", PN_PHASE_FRAME, nudge});
    assert_int_equal(left_half_way(self, ""), 106);
    assert_int_equal(left_half_way(self, ""), 116);
}

static void a_followed_sprite_stands_still_on_the_canvas(void** state)
{
    const fixture* self = *state;
    start(self, "{'name': 'it', 'components': {'Sprite': {'color': '#ff0000'}, 'Camera2D': {}}}");
    assert_int_equal(left_half_way(self, "it.transform.x = 0.3"), 96);
    assert_int_equal(left_half_way(self, "it.transform:Teleport({0.5, 0})"), 96);
    start(self, RED_SQUARE);
    assert_int_equal(left_half_way(self, "it.transform.x = 0.3 Camera.SetPosition(0.3, 0)"), 96);
}

static void a_game_without_components_is_not_interpolated(void** state)
{
    const fixture* self = *state;
    left_half_way(self, "");
    assert_int_equal(left_half_way(self, "Camera.SetPosition(0.25, 0) Image.Draw('quarters', 0.25, 0)"), 90);
}

static void a_turned_camera_turns_all_of_the_world_alike(void** state)
{
    const fixture* self = *state;
    canvas_scene(self,
                 "{'transform': {'rotation': 90}, 'components': {'Camera2D': {'zoom': 2}}},"
                 "{'transform': {'position': [0, 0.25]}, 'components': {'Sprite': {'color': '#ffff00'}}}");
    const pni_image* picture =
        canvas_draw(self, "Image.DrawEx('', 0, -0.375, 0, 1, 1, 0.5, 0.5, 0, 0, 255, 255, 0)"
                          "Image.DrawUIEx('', 0, 0, 255, 0, 0, 255, 0)");
    assert_filled(picture, YELLOW, 142, 42, 16, 16);
    assert_in_range(pixels_of(picture, BLUE).left, 16, 18);
    assert_int_equal(pixels_of(picture, BLUE).count, 16 * 16);
    assert_filled(picture, RED, 0, 0, 8, 8);
    assert_float_equal(pn_camera_to_canvas(self->world, (pn_vec2){0, 0.25f}).x, 150, 1e-3f);
}

static void a_shake_moves_the_picture_and_dies_away(void** state)
{
    const fixture* self = *state;
    canvas_actor(self, "'Sprite': {'color': '#ff0000'}, 'Camera2D': {}");
    int farthest = 0;
    for (int tick = 0; tick < 8; tick++) {
        int left = pixels_of(canvas_draw(self, tick == 0 ? IT("Camera2D") ":Shake(0.2, 0.1)" : ""), RED).left;
        assert_in_range(abs(left - 96), 0, PNI_MAX(21 - tick * 20 / 6, 0));
        farthest = PNI_MAX(farthest, abs(left - 96));
        assert_float_equal(pn_camera_position(self->world).x, 0, 0);
    }
    assert_true(farthest > 3);
}

static void pixel_art_stands_on_whole_pixels_and_is_scaled_by_a_whole_number(void** state)
{
    const fixture* self = *state;
    canvas_scene(self, "{'transform': {'position': [0.004, 0]}, 'components': {'Sprite': {'image': "
                       "'quarters', 'filter': 'linear'}}}");
    assert_filled(canvas_draw(self, "Window.Set('pixel_art', true)"), RED, 90, 45, 10, 5);
    pn_vec2 corner = pni_surface_to_canvas(self->world, (pni_size){500, 260}, (pn_vec2){50, 30});
    pn_vec2 far = pni_surface_to_canvas(self->world, (pni_size){500, 260}, (pn_vec2){449, 229});
    assert_true(corner.x == 0 && corner.y == 0 && far.x == 199 && far.y == 99);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_frame_shows_a_sprite_between_the_last_two_ticks),
        CANVAS_TEST(a_child_swings_about_its_parent),
        CANVAS_TEST(what_is_put_somewhere_is_not_seen_on_its_way),
        CANVAS_TEST(what_frames_move_is_shown_where_it_is),
        CANVAS_TEST(a_followed_sprite_stands_still_on_the_canvas),
        CANVAS_TEST(a_game_without_components_is_not_interpolated),
        CANVAS_TEST(a_turned_camera_turns_all_of_the_world_alike),
        CANVAS_TEST(a_shake_moves_the_picture_and_dies_away),
        CANVAS_TEST(pixel_art_stands_on_whole_pixels_and_is_scaled_by_a_whole_number),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
