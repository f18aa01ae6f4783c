// Pictures of particles, lines and points.
#include "../render/scenery.h"
#include "pinion/effects3d.h"

// A metre is ten pixels, and the origin is at the pixel (100, 50).
#define FLAT_CAMERA                                                                                     \
    "{'name': 'eye', 'transform': {'position': [0, 0, 10]}, 'components': {'Camera3D': {'projection': " \
    "'orthographic'}}}"

// At 5 m, a metre is ten pixels too.
#define DEEP_CAMERA \
    "{'name': 'eye', 'transform': {'position': [0, 0, 5]}, 'components': {'Camera3D': {'fov': 90}}}"

// It hides the right half of the origin's plane.
#define WALL                                                                                                 \
    "{'transform': {'position': [10, 0, 2]}, 'components': {'MeshRenderer': {'size': [20, 20, 1], 'unlit': " \
    "true, 'color': '#0000ff'}}}"

#define ACTOR(type, fields) "{'name': 'it', 'components': {'" type "': {" fields "}}}"

// One square of 2 m that stands still.
#define SQUARE \
    "'rate': 0, 'image': 'white', 'size_min': 2, 'size_max': 2, 'speed_min': 0, 'speed_max': 0, 'spread': 0"

static const pni_image* start(const fixture* self, const char* actors)
{
    canvas_write_image(self, "white", 4, 4, PN_WHITE);
    canvas_scene(self, actors);
    return canvas_draw(self, "Window.Set('msaa', 0) it = Actor.Find('it') "
                             "own = it and (it:GetComponent('Particles3D') or it:GetComponent('Lines') or "
                             "it:GetComponent('Points'))");
}

// Half of full light, in sRGB.
#define assert_half(channel) assert_in_range(channel, 184, 191)

static void a_billboard_shows_its_image_upright_and_turns_clockwise(void** state)
{
    const fixture* self = *state;
    start(self, FLAT_CAMERA "," ACTOR("Particles3D", SQUARE));
    const pni_image* picture = canvas_draw(self, "own.image = 'quarters' own:Burst(1)");
    assert_filled(picture, BLACK, 90, 45, 20, 10);
    assert_pixel(picture, 93, 46, RED);
    assert_pixel(picture, 107, 53, YELLOW);
    picture = canvas_draw(self, "own:Clear() own.rotation_min, own.rotation_max = 90, 90 own:Burst(1)");
    assert_pixel(picture, 103, 43, RED);
    picture = canvas_draw(
        self, "local eye = Actor.Find('eye').transform eye:Teleport({10, 0, 0}) eye:LookAt({0, 0, 0})");
    assert_filled(picture, BLACK, 95, 40, 10, 20);
}

static void without_an_image_it_is_a_soft_dot(void** state)
{
    const fixture* self = *state;
    start(self, FLAT_CAMERA "," ACTOR("Particles3D", SQUARE));
    const pni_image* picture = canvas_draw(self, "own.image = '' own:Burst(1)");
    assert_in_range(pixel_at(picture, 100, 50).r, 250, 255);
    assert_in_range(pixel_at(picture, 106, 50).r, 100, 140); // (1 - 0.65²)³ of full light
    assert_pixel(picture, 108, 58, BLACK);
}

static void billboards_are_sorted_or_added_and_hidden_by_what_is_solid(void** state)
{
    const fixture* self = *state;
    start(self, FLAT_CAMERA "," WALL "," ACTOR("Particles3D", SQUARE));
    const pni_image* picture = canvas_draw(self, "own.tints = {'#ff0000'} own:Burst(1) it.transform.z = -1 "
                                                 "own.tints = {'#00ff00'} own:Burst(1)");
    assert_filled(picture, RED, 90, 40, 10, 20);
    assert_filled(canvas_draw(self, "own.blend = 'add'"), YELLOW, 90, 40, 10, 20);
    assert_half(pixel_at(canvas_draw(self, "own.brightness = 0.5"), 95, 50).g);
}

static void colour_and_size_follow_the_age(void** state)
{
    const fixture* self = *state;
    start(self, FLAT_CAMERA
          "," ACTOR("Particles3D", SQUARE ", 'colors': ['#ff0000', '#00ff00', '#0000ff'], 'sizes': [1, 3]"));
    canvas_draw(self, "own:Burst(1)");
    fixture_tick(self, 28);
    assert_filled(canvas_draw(self, ""), GREEN, 80, 30, 40, 40);
}

static void a_frame_shows_particles_between_ticks(void** state)
{
    const fixture* self = *state;
    start(self, FLAT_CAMERA "," ACTOR("Particles3D", SQUARE ", 'color': '#ff0000', 'direction': [1, 0, 0]"));
    assert_filled(canvas_draw(self, "own.speed_min, own.speed_max = 120, 120 own:Burst(1)"), RED, 110, 40, 20,
                  20);
    pni_world_set_blend(self->world, 0.25f);
    assert_filled(canvas_draw(self, ""), RED, 115, 40, 20, 20);
    pni_world_set_blend(self->world, 1);
    assert_filled(canvas_draw(self, "own.stretch = 1 / 30"), RED, 110, 40, 60, 20);
}

static void only_local_particles_follow_their_actor(void** state)
{
    const fixture* self = *state;
    start(self, FLAT_CAMERA "," ACTOR("Particles3D", SQUARE ", 'color': '#ff0000'"));
    assert_filled(canvas_draw(self, "own:Burst(1) it.transform.x = 3 it.transform:ScaleTo(2)"), RED, 90, 40,
                  20, 20);
    assert_filled(canvas_draw(self, "own.local_space = true"), RED, 110, 30, 40, 40);
    assert_filled(canvas_draw(self, "it.transform.x = 11"), RED, 190, 30, 10, 40);
}

static void mesh_particles_are_lit(void** state)
{
    const fixture* self = *state;
    start(self, FLAT_CAMERA
          "," ACTOR("Particles3D",
                    SQUARE ", 'mesh': 'sphere', 'tints': ['#ff0000']") ","
                                                                       "{'transform': {'rotation': [0, 90, "
                                                                       "0]}, 'components': {'Light': {}}}");
    const pni_image* picture = canvas_draw(self, "own:Burst(1)");
    assert_in_range(pixels_of(picture, BLACK).count, 300, 325); // a disc of radius 10
    assert_true(pixel_at(picture, 107, 50).r > pixel_at(picture, 93, 50).r + 50);
    assert_true(pixel_at(picture, 107, 50).g < 100);
}

static void a_line_has_its_thickness_and_blends_its_colours(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = start(
        self, FLAT_CAMERA
        "," ACTOR("Lines",
                  "'points': [[-5, 0, 0], [5, 0, 0]], 'colors': ['#ff0000', '#0000ff'], 'thickness': 8"));
    pixel_box box = pixels_of(picture, BLACK);
    assert_int_equal(box.top, 46);
    assert_int_equal(box.bottom, 54);
    assert_int_equal(box.left, 46);
    assert_pixel(picture, 46, 46, BLACK);
    assert_in_range(pixel_at(picture, 100, 50).r, 123, 131);
    assert_in_range(pixel_at(picture, 100, 50).b, 123, 131);
}

static void the_mode_says_which_points_are_joined(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = start(
        self, FLAT_CAMERA "," ACTOR("Lines", "'points': [[-2, 2, 0], [2, 2, 0], [2, -2, 0], [-2, -2, 0]]"));
    assert_pixel(picture, 120, 50, PN_WHITE);
    assert_pixel(picture, 80, 50, BLACK);
    assert_pixel(canvas_draw(self, "own.mode = 'loop'"), 80, 50, PN_WHITE);
    picture = canvas_draw(self, "own.mode = 'pairs'");
    assert_pixel(picture, 120, 50, BLACK);
    assert_pixel(picture, 100, 70, PN_WHITE);
}

static void a_line_that_passes_the_camera_is_cut_and_keeps_its_thickness(void** state)
{
    const fixture* self = *state;
    const pni_image* picture =
        start(self, DEEP_CAMERA "," ACTOR("Lines", "'points': [[0, -1, 0], [0, -1, 9000]], 'thickness': 4"));
    pixel_box box = pixels_of(picture, PN_WHITE);
    assert_int_equal(box.left, 98);
    assert_int_equal(box.right, 102);
    assert_int_equal(box.top, 58);
    assert_int_equal(box.bottom, 100);
    assert_int_equal(pixels_of(canvas_draw(self, "it.transform.z = 6"), BLACK).count, 0);
}

static void points_have_their_own_sizes_and_colours(void** state)
{
    const fixture* self = *state;
    const pni_image* picture =
        start(self, DEEP_CAMERA
              "," ACTOR("Points", "'points': [[0, 0, 0], [0, 0, -5]], 'colors': ['#ff0000', '#00ff00'], "
                                  "'sizes': [1, 3], 'round': false"));
    assert_filled(picture, RED, 98, 48, 4, 4);
    assert_int_equal(pixels_of(picture, GREEN).count, 12 * 12 - 4 * 4);
    picture = canvas_draw(self, "own.in_meters, own.size = true, 2");
    assert_filled(picture, RED, 90, 40, 20, 20);
    assert_int_equal(pixels_of(picture, GREEN).count, 30 * 30 - 20 * 20);
    assert_in_range(pixels_of(canvas_draw(self, "own.round = true"), RED).count, 310, 320);
}

static void marks_are_hidden_unless_they_are_on_top(void** state)
{
    const fixture* self = *state;
    const pni_image* picture =
        start(self, FLAT_CAMERA
              "," WALL "," ACTOR("Points", "'points': [[0, 0, 0]], 'color': '#ff0000', 'round': false"));
    assert_filled(picture, RED, 98, 48, 2, 4);
    assert_filled(canvas_draw(self, "own.on_top = true"), RED, 98, 48, 4, 4);
    pn_color seen_through = pixel_at(canvas_draw(self, "own.color = '#ff000080'"), 101, 50);
    assert_half(seen_through.r);
    assert_half(seen_through.b);
}

static void all_three_are_fogged_and_can_be_switched_off(void** state)
{
    static const char* const scenes[] = {
        ACTOR("Particles3D", SQUARE ", 'burst': 1"),
        ACTOR("Lines", "'points': [[-1, 0, 0], [1, 0, 0]]"),
        ACTOR("Points", "'points': [[0, 0, 0]]"),
    };
    const fixture* self = *state;
    for (size_t i = 0; i < PNI_COUNT(scenes); i++) {
        char* actors = pni_format(
            FLAT_CAMERA ", {'components': {'Fog': {'end': 20, 'color': '#ff0000'}}}, %s", scenes[i]);
        pn_color fogged = pixel_at(start(self, actors), 100, 50);
        assert_int_equal(fogged.r, 255);
        assert_half(fogged.g);
        assert_pixel(canvas_draw(self, "own.enabled = false"), 100, 50, BLACK);
        assert_pixel(canvas_draw(self, "own.enabled, it.transform.visible = true, false"), 100, 50, BLACK);
        assert_pixel(
            canvas_draw(self, "it.transform.visible, own.layer = true, 1; Camera.GetPrimary3D().mask = 5"),
            100, 50, BLACK);
        assert_pixel(canvas_draw(self, "own.layer = 2"), 100, 50, fogged);
        free(actors);
    }
}

static void draw_blue_dot(pn_world* world, void* context)
{
    (void)context;
    pn_draw_point3d(world, (pn_vec3){3, 0, 0}, BLUE, 4);
}

static void what_is_drawn_without_a_component_lasts_one_tick_or_frame(void** state)
{
    const fixture* self = *state;
    start(self, FLAT_CAMERA);
    pn_system_add(self->world, &(pn_system){"dot", PN_PHASE_FRAME, draw_blue_dot});
    const pni_image* picture =
        canvas_draw(self, "Debug.DrawLine({0, -9, 0}, {0, 9, 0}, '#ff0000') "
                          "Debug.DrawPoint({-3, 0, 0}) Debug.DrawLine({0 / 0, 0, 0}, {1, 1, 1})");
    assert_filled(picture, RED, 99, 0, 2, 100);
    assert_pixel(picture, 70, 50, PN_WHITE);
    assert_pixel(picture, 130, 50, BLUE);
    pn_system_set_enabled(self->world, "dot", false);
    assert_int_equal(pixels_of(canvas_draw(self, ""), BLACK).count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_billboard_shows_its_image_upright_and_turns_clockwise),
        CANVAS_TEST(without_an_image_it_is_a_soft_dot),
        CANVAS_TEST(billboards_are_sorted_or_added_and_hidden_by_what_is_solid),
        CANVAS_TEST(colour_and_size_follow_the_age),
        CANVAS_TEST(a_frame_shows_particles_between_ticks),
        CANVAS_TEST(only_local_particles_follow_their_actor),
        CANVAS_TEST(mesh_particles_are_lit),
        CANVAS_TEST(a_line_has_its_thickness_and_blends_its_colours),
        CANVAS_TEST(the_mode_says_which_points_are_joined),
        CANVAS_TEST(a_line_that_passes_the_camera_is_cut_and_keeps_its_thickness),
        CANVAS_TEST(points_have_their_own_sizes_and_colours),
        CANVAS_TEST(marks_are_hidden_unless_they_are_on_top),
        CANVAS_TEST(all_three_are_fogged_and_can_be_switched_off),
        CANVAS_TEST(what_is_drawn_without_a_component_lasts_one_tick_or_frame),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
