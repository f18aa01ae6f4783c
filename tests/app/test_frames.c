// Frames, and the settings that shape a run.
#include "assets/image.h"
#include "pinion/pinion.h"
#include "support/canvas.h"
#include "support/display.h"

#include <math.h>

typedef struct tally {
    int frames, frame_presses, tick_presses, closes;
    float seconds;
} tally;

static const pn_type tally_type = {PN_TYPE(tally, "Tally")};

static tally* tally_of(pn_world* world)
{
    return pn_resource_add(world, &tally_type);
}

static void count_frame(pn_world* world, float seconds)
{
    tally_of(world)->frames++;
    tally_of(world)->seconds += seconds;
    tally_of(world)->frame_presses += pn_input_key(world, PN_KEY_SPACE).pressed;
}

static void count_tick(pn_world* world, void* context)
{
    (void)context;
    tally_of(world)->tick_presses += pn_input_key(world, PN_KEY_SPACE).pressed;
}

static void set_up(pn_world* world)
{
    pn_system_add(world, &(pn_system){"count", PN_PHASE_UPDATE, count_tick});
}

static pn_game_def counting_def(fixture* self)
{
    pn_game_def def = pn_game_defaults();
    def.world = fixture_world_def(self);
    def.folder = self->folder;
    def.headless = true;
    def.setup = set_up;
    def.update = count_frame;
    return def;
}

static pn_world* play(pn_game* game)
{
    while (pn_game_step(game)) {
    }
    return pn_game_world(game);
}

static void tap(pn_world* world, pn_key key)
{
    pn_input_send(world, &(pn_input_event){.kind = PN_INPUT_KEY_DOWN, .code = (int)key});
    pn_input_send(world, &(pn_input_event){.kind = PN_INPUT_KEY_UP, .code = (int)key});
}

static void a_press_reaches_one_frame_and_one_tick_at_any_frame_time(void** state)
{
    const int rates[] = {15, 60, 240};
    for (size_t i = 0; i < PNI_COUNT(rates); i++) {
        pn_game_def def = counting_def(*state);
        def.window.frame_time = 1.0f / (float)rates[i];
        def.window.frame_limit = rates[i];
        pn_game* game = pn_game_open(&def);
        pn_world* world = pn_game_world(game);
        for (int frame = 0; pn_game_step(game); frame++) {
            if (frame == 1 || frame == 2 || frame == 9) {
                tap(world, PN_KEY_SPACE);
            }
        }
        assert_int_equal(pn_world_ticks(world), 60);
        assert_int_equal(tally_of(world)->frames, rates[i]);
        assert_float_equal(tally_of(world)->seconds, 1, 1e-4);
        assert_int_equal(tally_of(world)->frame_presses, 3);
        assert_int_equal(tally_of(world)->tick_presses, 3);
        assert_int_equal(pn_game_close(game), 0);
    }
}

static void presses_are_not_saved_up_while_there_are_no_frames(void** state)
{
    pn_game_def def = counting_def(*state);
    pn_game* game = pn_game_open(&def);
    pn_world* world = pn_game_world(game);
    tap(world, PN_KEY_SPACE);
    for (int i = 0; i < 200; i++) {
        pn_world_tick(world);
    }
    pn_world_frame(world, 0.01f);
    assert_int_equal(tally_of(world)->tick_presses, 1);
    assert_int_equal(tally_of(world)->frame_presses, 0);
    pn_game_close(game);
}

static void frames_of_the_command_line_are_one_tick_each_whatever_the_settings(void** state)
{
    pn_game_def def = counting_def(*state);
    def.world.tick_rate = 20;
    def.frames = 10;
    def.window.frame_time = 1;
    def.window.frame_limit = 2;
    pn_game* game = pn_game_open(&def);
    pn_world* world = play(game);
    assert_int_equal(pn_world_ticks(world), 10);
    assert_float_equal(tally_of(world)->seconds, 0.5, 1e-5);
    pn_game_close(game);
}

// Only the least that the clock can have said is checked, so a busy machine cannot fail it.
static void a_capped_frame_has_its_real_length(void** state)
{
    pn_game_def def = counting_def(*state);
    def.window.frame_cap = 10;
    def.window.frame_limit = 3;
    pn_game* game = pn_game_open(&def);
    assert_true(tally_of(play(game))->seconds > 0.1f);
    pn_game_close(game);
}

static void files_win_over_the_program_key_by_key(void** state)
{
    fixture* self = *state;
    fixture_write(self, "resources/game.config", "{\"game_title\": \"From game\"}");
    fixture_write(self, "resources/rendering.config",
                  "{\"height\": 50, \"clear_color_g\": 7, \"vsync\": false}");
    pn_game_def def = counting_def(self);
    def.window.title = "From C";
    def.window.width = def.window.height = 99;
    def.window.background = (pn_color){1, 2, 3, 255};
    pn_game* game = pn_game_open(&def);
    pn_window_settings settings = pn_window_get(pn_game_world(game));
    assert_string_equal(settings.title, "From game");
    assert_int_equal(settings.width, 99);
    assert_int_equal(settings.height, 50);
    assert_memory_equal(&settings.background, &((pn_color){1, 7, 3, 255}), sizeof(pn_color));
    assert_false(settings.vsync);
    pn_game_close(game);

    fixture_write(self, "resources/rendering.config", "{\"title\": \"From rendering\"}");
    game = pn_game_open(&def);
    assert_string_equal(pn_window_get(pn_game_world(game)).title, "From rendering");
    pn_game_close(game);
    assert_string_equal(self->log, "");
}

static void wild_settings_are_named_and_texts_may_trade_places(void** state)
{
    fixture* self = *state;
    pn_plugin_add(self->world, &pn_draw_plugin);
    pn_window_settings settings = pn_window_get(self->world);
    settings.title = "one";
    settings.icon = "two";
    settings.width = -4;
    settings.frame_time = NAN;
    pn_window_set(self->world, &settings);
    assert_contains(self->log, "\"width\" of the window must be at least 1");
    assert_contains(self->log, "\"frame_time\" of the window must be a finite number");

    settings = pn_window_get(self->world);
    const char* title = settings.title;
    settings.title = settings.icon;
    settings.icon = title;
    pn_window_set(self->world, &settings);
    assert_string_equal(pn_window_get(self->world).title, "two");
    assert_string_equal(pn_window_get(self->world).icon, "one");
    assert_float_equal(pn_window_size(self->world).x, 1, 0);
    assert_float_equal(pn_window_get(self->world).frame_time, 0, 0);
}

static void refuse_the_first(pn_world* world, const void* event, void* context)
{
    (void)event, (void)context;
    if (++tally_of(world)->closes == 1) {
        pn_window_refuse_close(world);
    }
}

static void escape_quits_only_when_asked_and_a_close_can_be_refused(void** state)
{
    pn_game_def def = counting_def(*state);
    def.frames = 100;
    pn_game* game = pn_game_open(&def);
    pn_world* world = pn_game_world(game);
    pn_event_listen(world, &pn_window_close_type, refuse_the_first, NULL);
    for (int closes = 0; closes <= 2; closes++) {
        tap(world, PN_KEY_ESCAPE);
        assert_true(pn_game_step(game));
        assert_int_equal(pn_game_step(game), closes < 2);
        assert_int_equal(tally_of(world)->closes, closes);
        pn_window_settings settings = pn_window_get(world);
        settings.escape_quits = true;
        pn_window_set(world, &settings);
    }
    assert_int_equal(pn_game_close(game), 0);
}

static void draw_square(pn_world* world, float seconds)
{
    (void)seconds;
    pn_draw_ui_rectangle(world, (pn_vec2){(float)pn_world_ticks(world), 0}, (pn_vec2){2, 2}, RED);
}

static void an_unseen_game_with_a_limit_saves_its_last_frame(void** state)
{
    fixture* self = *state;
    fixture_write(self, "resources/images/keep", "");
    char* path = pni_format("%s/resources/images/shot.png", self->folder);
    pn_game_def def = counting_def(self);
    def.headless = false;
    def.update = draw_square;
    def.window.frame_limit = 5;
    def.window.frame_time = 1.0f / 60;
    def.window.screenshot = path;
    assert_int_equal(pn_run(&def), 0);
    free(path);
    assert_filled(pni_asset_use(self->world, PN_ASSET_IMAGE, "shot")->data, RED, 5, 0, 2, 2);
}

static void lua_changes_the_settings_and_hears_of_a_close(void** state)
{
    fixture* self = *state;
    pn_game_def def = counting_def(self);
    def.frames = 100;
    pn_game* game = pn_game_open(&def);
    pn_world* world = pn_game_world(game);
    pn_script_run(world,
                  "Window.Set('title', 'From Lua') Window.Set('x_resolution', 320)\n"
                  "Window.Set('background', {1, 2, 3}) assert(Window.Get('background')[3] == 3)\n"
                  "assert(Window.GetSize() == 320 and select(2, Window.GetCanvasSize()) == 360)\n"
                  "assert(Window.IsFocused() and Window.Get('vsync') and Window.Get('icon') == '')\n"
                  "assert(select(2, pcall(Window.Set, 'vsinc', true)):find('vsync'))\n"
                  "Event.Subscribe('WindowClose', {}, function()\n"
                  "    if Application.GetFrame() < 5 then Window.RefuseClose() Window.RequestClose() end\n"
                  "end)");
    assert_string_equal(pn_window_get(world).title, "From Lua");
    assert_true(pn_game_step(game));
    pn_script_run(world, "Window.RequestClose()");
    assert_int_equal(pn_world_ticks(play(game)), 6);
    assert_string_equal(self->log, "");
    assert_int_equal(pn_game_close(game), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_press_reaches_one_frame_and_one_tick_at_any_frame_time),
        FIXTURE_TEST(presses_are_not_saved_up_while_there_are_no_frames),
        FIXTURE_TEST(frames_of_the_command_line_are_one_tick_each_whatever_the_settings),
        FIXTURE_TEST(a_capped_frame_has_its_real_length),
        FIXTURE_TEST(files_win_over_the_program_key_by_key),
        FIXTURE_TEST(wild_settings_are_named_and_texts_may_trade_places),
        FIXTURE_TEST(escape_quits_only_when_asked_and_a_close_can_be_refused),
        FIXTURE_TEST(an_unseen_game_with_a_limit_saves_its_last_frame),
        FIXTURE_TEST(lua_changes_the_settings_and_hears_of_a_close),
    };
    unsetenv("PINION_SCREENSHOT");
    unsetenv("PINION_MAX_FRAMES");
    display_leave_desktop();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
