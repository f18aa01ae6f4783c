// Plays the programs of examples/c with scripted input, and looks at their last frames. settings.cmake has
// renamed each one's main, and its call of pn_game_defaults.
#include "base/file.h"
#include "pinion/pinion.h"
#include "support/canvas.h"

static const pn_color red = {220, 60, 60, 255};
static const pn_color blue = {40, 90, 200, 255};
static const pn_color gold = {240, 180, 0, 255};

static pn_game_def next_run;
static pni_image* last_picture;

pn_game_def scripted_defaults(void)
{
    return next_run;
}

// An example keeps its state in statics, so each can be played only once.
static const pni_image* play(fixture* self, int (*example)(void), int frames, const char* input)
{
    pn_error error;
    assert_true(pni_folder_enter(self->folder, &error));
    fixture_write(self, "input.txt", input);
    next_run = pn_game_defaults();
    next_run.world = fixture_world_def(self);
    next_run.headless = true;
    next_run.frames = frames;
    next_run.input = "input.txt";
    next_run.screenshot = "last.png";
    int status = example();
    assert_string_equal(self->log, "");
    assert_int_equal(status, 0);

    if (last_picture) {
        pni_image_reader.release(last_picture);
    }
    last_picture = pni_asset_decode(self->world, &pni_image_reader, "last.png", &error);
    assert_non_null(last_picture);
    return last_picture;
}

int catch_main(void), drawing_main(void), input_main(void), query_main(void), behaviours_main(void),
    hierarchy_main(void), physics_main(void), particles_main(void), states_main(void), scenes_main(void),
    save_and_load_main(void), render_hook_main(void), parallel_main(void), sprites_main(void),
    meshes_main(void);

static void a_coin_that_is_caught_falls_again(void** state)
{
    const pni_image* picture = play(*state, catch_main, 130, "0 mouse_move 330 0");
    assert_pixel(picture, 330, 340, blue);
    assert_in_range(pixels_of(picture, gold).bottom, 1, 180);
}

static void drawing_shows_an_image_and_text(void** state)
{
    const pni_image* picture = play(*state, drawing_main, 30, "");
    assert_in_range(pixels_of(picture, red).count, 11000, 11500);
    assert_in_range(pixels_of(picture, PN_WHITE).bottom, 20, 44);
}

static void the_mouse_keys_and_stick_move_the_square(void** state)
{
    const pni_image* picture = play(*state, input_main, 30,
                                    "0 mouse_move 100 100\n1 mouse_down 1\n10 key_down right\n"
                                    "10 pad_axis 1 lefty 1\n20 key_down space");
    assert_pixel(picture, 200, 200, red);
}

static void only_what_has_a_velocity_moves(void** state)
{
    const pni_image* picture = play(*state, query_main, 60, "");
    assert_pixel(picture, 320, 180, red);
    assert_true(pixels_of(picture, blue).count > 20000);
}

static void the_fountain_rises_and_spreads(void** state)
{
    pixel_box spray = pixels_of(play(*state, behaviours_main, 120, ""), blue);
    assert_in_range(spray.top, 20, 60);
    assert_in_range(spray.right - spray.left, 400, 600);
}

static void a_quarter_turn_puts_the_planets_above_and_below(void** state)
{
    const pni_image* picture = play(*state, hierarchy_main, 120, "");
    assert_pixel(picture, 320, 180, gold);
    assert_pixel(picture, 320, 300, blue);
    assert_pixel(picture, 320, 60, blue);
    assert_pixel(picture, 276, 300, blue);
    assert_pixel(picture, 276, 60, blue);
}

static void boxes_that_have_landed_are_red(void** state)
{
    const pni_image* picture = play(*state, physics_main, 240, "0 mouse_move 40 40\n236 mouse_down 1");
    assert_pixel(picture, 40, 40, blue);
    assert_true(pixels_of(picture, red).count > 600 * 40 + 8 * 40 * 40);
}

static void the_fire_follows_the_mouse(void** state)
{
    const pni_image* picture = play(*state, particles_main, 70, "0 mouse_move 100 300\n0 mouse_down 1");
    assert_true(pixel_at(picture, 100, 290).r > 200);
    assert_int_equal(pixel_at(picture, 320, 280).r, 30);
}

static void nothing_moves_in_the_pause(void** state)
{
    assert_pixel(play(*state, states_main, 60, "0 key_down space"), 420, 180,
                 ((pn_color){160, 160, 160, 255}));
}

static void the_level_replaces_the_title(void** state)
{
    const pni_image* picture = play(*state, scenes_main, 61, "0 key_down return");
    assert_pixel(picture, 320, 180, blue);
    assert_int_equal(pixels_of(picture, (pn_color){30, 30, 50, 255}).count, 0);
}

static void loading_brings_back_the_garden_that_was_saved(void** state)
{
    const pni_image* picture = play(*state, save_and_load_main, 300,
                                    "0 mouse_move 100 300\n1 mouse_down 1\n2 mouse_up 1\n290 key_down s\n"
                                    "291 mouse_move 500 300\n292 mouse_down 1\n295 key_down l");
    assert_pixel(picture, 100, 200, red);
    assert_int_equal(pixels_of(picture, red).count, 2 * 30 * 30);
}

static void the_hook_draws_below_the_world(void** state)
{
    const pni_image* picture = play(*state, render_hook_main, 1, "");
    assert_pixel(picture, 320, 220, gold);
    assert_in_range(pixel_at(picture, 320, 40).g, 0, 20);
    assert_in_range(pixel_at(picture, 320, 40).r, 235, 255);
}

static void the_stars_have_left_the_centre(void** state)
{
    int sky = pixels_of(play(*state, parallel_main, 30, ""), (pn_color){30, 30, 50, 255}).count;
    assert_in_range(640 * 360 - sky, 20000, 80000);
}

static void the_ball_comes_back_from_the_wall(void** state)
{
    const pni_image* picture = play(*state, sprites_main, 90, "");
    assert_pixel(picture, 130, 180, ((pn_color){220, 60, 60, 255}));
}

static void the_cube_is_wider_after_an_eighth_of_a_turn(void** state)
{
    // Face on, it reaches 40 pixels from the middle.
    pn_color corner = pixel_at(play(*state, meshes_main, 30, ""), 320 + 46, 180);
    assert_true(corner.r > 2 * corner.b);
}

int multiplayer_main(int count, char** arguments);

static int multiplayer_alone(void)
{
    return multiplayer_main(1, (char*[]){"multiplayer", NULL});
}

static void a_lone_player_moves_the_square(void** state)
{
    assert_pixel(play(*state, multiplayer_alone, 30, "0 key_down right"), 470, 180, blue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_coin_that_is_caught_falls_again),
        FIXTURE_TEST(drawing_shows_an_image_and_text),
        FIXTURE_TEST(the_mouse_keys_and_stick_move_the_square),
        FIXTURE_TEST(only_what_has_a_velocity_moves),
        FIXTURE_TEST(the_fountain_rises_and_spreads),
        FIXTURE_TEST(a_quarter_turn_puts_the_planets_above_and_below),
        FIXTURE_TEST(boxes_that_have_landed_are_red),
        FIXTURE_TEST(the_fire_follows_the_mouse),
        FIXTURE_TEST(nothing_moves_in_the_pause),
        FIXTURE_TEST(the_level_replaces_the_title),
        FIXTURE_TEST(loading_brings_back_the_garden_that_was_saved),
        FIXTURE_TEST(the_hook_draws_below_the_world),
        FIXTURE_TEST(the_stars_have_left_the_centre),
        FIXTURE_TEST(the_ball_comes_back_from_the_wall),
        FIXTURE_TEST(the_cube_is_wider_after_an_eighth_of_a_turn),
        FIXTURE_TEST(a_lone_player_moves_the_square),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
