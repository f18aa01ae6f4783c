#include "assets/image.h"
#include "base/json.h"
#include "cli/shell.h"

#define COUNTING "function Main:OnUpdate() Debug.Log(Application.GetFrame()) end"

// Frame N has a blue pixel at (N, 0).
#define MARKING "function Main:OnUpdate() Image.DrawPixel(Application.GetFrame(), 0, 0, 0, 255, 255) end "

static void assert_marked(const shell* self, const char* path, int frame)
{
    pn_error error;
    pni_image* image = pni_asset_decode(self->files->world, &pni_image_reader, path, &error);
    assert_non_null(image);
    assert_int_equal(image->width, 40);
    assert_int_equal(image->height, 20);
    for (int i = 0; i < 40 * 20; i++) {
        pn_color expected = i == frame ? (pn_color){0, 0, 255, 255} : (pn_color){255, 0, 0, 255};
        assert_memory_equal(&image->pixels[i], &expected, sizeof expected);
    }
    pni_image_reader.release(image);
}

static void help_and_version_go_to_stdout(void** state)
{
    shell* self = *state;
    pinion(self, 0, "--version");
    assert_string_equal(self->last.out, "pinion " PN_VERSION "\n");
    pinion(self, 0, "--help");
    assert_contains(self->last.out, "pinion check");
    pinion(self, 0, "run", "--help");
    assert_contains(self->last.out, "--screenshot F.png");
    pinion(self, 0, "--licenses");
    assert_contains(self->last.out, "Copyright");
    assert_string_equal(self->last.err, "");
}

static void wrong_usage_is_status_2_and_says_what_to_type(void** state)
{
    shell* self = *state;
    static const char* const cases[][4] = {
        {"pinion run", NULL},
        {"did you mean \"run\"?", "rnu"},
        {"did you mean \"--headless\"?", "run", "--headles"},
        {"--frames needs a value", "run", "--frames"},
        {"--frames needs a value", "run", "--frames", "--headless"},
        {"not \"1.5\"", "run", "--frames", "1.5"},
        {"not \"-1\"", "run", "--frames=-1"},
        {"not \"99999999999999999999\"", "run", "--seed", "99999999999999999999"},
        {"--strict takes no value", "run", "--strict=yes"},
        {"\"b\" is a second", "run", "a", "b"},
        {"needs a folder", "new"},
        {"no template \"4d\"", "new", "a", "--template=4d"},
        {"has no option --headless", "check", "--headless"},
    };
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        pinion(self, 2, cases[i][1], cases[i][2], cases[i][3]);
        assert_contains(self->last.err, cases[i][0]);
        assert_string_equal(self->last.out, "");
    }
}

static void frames_end_the_run(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", COUNTING);
    pinion(self, 0, "run", "--headless", "--frames", "3");
    assert_string_equal(self->last.out, "0\n1\n2\n");
    assert_string_equal(self->last.err, "");
    pinion(self, 0, "run", "--headless", "--frames=0");
    assert_string_equal(self->last.out, "");

    setenv("PINION_MAX_FRAMES", "2", 1);
    pinion(self, 0, "run", "--headless");
    assert_string_equal(self->last.out, "0\n1\n");
    pinion(self, 0, "run", "--headless", "--frames", "1");
    assert_string_equal(self->last.out, "0\n");
    setenv("PINION_MAX_FRAMES", "many", 1);
    pinion(self, 0, "run", "--headless", "--frames", "1");
    assert_contains(self->last.err, "PINION_MAX_FRAMES is not a whole number");
}

static void stdout_carries_only_what_the_game_prints(void** state)
{
    shell* self = *state;
    shell_write_game(
        self, "game",
        "function Main:OnUpdate()\n"
        "Debug.Log('é\\0') print(1, nil) io.write('w') log(2.5) Debug.Log() Debug.Log({}) Debug.Log(3.0)\n"
        "Debug.LogError('said') Image.Draw('absent', 0, 0) error('ouch') end");
    pinion(self, 0, "run", "game", "--frames", "1", "--stats");
    static const char expected[] = "é\0\n1\tnil\nw2.5\n\n\n3.0\n";
    assert_memory_equal(self->last.out, expected, sizeof expected);
    assert_contains(self->last.err, "resources/component_types/Main.lua:3: said\n");
    assert_contains(self->last.err,
                    "resources/component_types/Main.lua:3: ouch\n\tin OnUpdate of actor \"hero\"");
}

static void a_screenshot_is_the_last_completed_frame(void** state)
{
    shell* self = *state;
    shell_write_game(self, "game", MARKING);
    pinion(self, 0, "run", "game", "--headless", "--frames", "5", "--screenshot", "shots/a.png");
    assert_marked(self, "shots/a.png", 4);
    setenv("PINION_SCREENSHOT", "b.png", 1);
    pinion(self, 0, "run", "game", "--frames", "3", "--stats");
    assert_marked(self, "b.png", 2);

    shell_write_game(self, "game",
                     MARKING "function Main:OnLateUpdate()\n"
                             "if Application.GetFrame() == 2 then Application.Quit() end end");
    pinion(self, 0, "run", "game", "--headless");
    assert_marked(self, "b.png", 1);
    pinion(self, 1, "run", "game", "--headless", "--screenshot", "b.png/c.png");
    assert_contains(self->last.err, "b.png/c.png: cannot be written");
}

static void without_a_display_a_game_does_not_run_for_ever(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", COUNTING);
    pinion(self, 1, "run");
    assert_contains(self->last.err, "there is no display");
    assert_string_equal(self->last.out, "");
}

static void the_first_scene_input_and_arguments_can_be_given(void** state)
{
    shell* self = *state;
    shell_write_game(self, "game",
                     "function Main:OnUpdate() if Input.GetKeyDown('a') then\n"
                     "print(Application.GetFrame(), Scene.GetCurrent(), table.concat(arg, '|')) end end");
    shell_write(self, "game", "scenes/levels/two.scene", "{\"actors\": [{\"components\": {\"Main\": {}}}]}");
    fixture_write(self->files, "keys.txt", "2 key_down a\n");
    pinion(self, 0, "run", "--scene", "levels/two", "--input", "keys.txt", "game", "--headless", "--frames",
           "9", "--", "--help", "two words", "--");
    assert_string_equal(self->last.out, "2\tlevels/two\t--help|two words|--\n");

    fixture_write(self->files, "keys.txt", "2 key_down a\n3 key_down spase\n");
    pinion(self, 1, "run", "game", "--headless", "--input", "keys.txt");
    assert_contains(self->last.err, "keys.txt:2: ");
    pinion(self, 1, "run", "game", "--headless", "--scene", "mian");
    assert_contains(self->last.err, "did you mean \"main\"?");
}

static char* printed_with(shell* self, const char* option)
{
    pinion(self, 0, "run", "--headless", "--frames", "1", option);
    return pni_copy_text(self->last.out);
}

static void a_seed_repeats_random_numbers_and_the_order_of_pairs(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".",
                     "local keys = {} for i = 1, 50 do keys['key' .. i], keys[{}] = i, -i end\n"
                     "for _, i in pairs(keys) do io.write(i, ' ') end print(math.random(0))\n"
                     "math.randomseed(-7) print(math.random(0))");
    char* runs[] = {printed_with(self, "--seed=-7"), printed_with(self, "--seed=-7"),
                    printed_with(self, "--seed=8"), printed_with(self, NULL), printed_with(self, NULL)};
    assert_string_equal(runs[0], runs[1]);
    assert_string_not_equal(runs[0], runs[2]);
    assert_string_not_equal(runs[3], runs[4]);
    assert_int_equal(count_occurrences(runs[0], strchr(runs[0], '\n') + 1), 2);
    for (size_t i = 0; i < PNI_COUNT(runs); i++) {
        free(runs[i]);
    }
}

static void strict_ends_the_run_at_what_is_otherwise_tolerated(void** state)
{
    shell* self = *state;
    static const char* const faults[] = {
        "error('ouch')",
        "Image.Draw('absent', 0, 0)",
        "Image.Draw('cut', 0, 0)",
        "Audio.Play(0, 'absent')",
        "Text.Draw('a', 0, 0, 'absent', 9, 0, 0, 0, 0)",
        "self.actor.transform.x = 'left'",
    };
    shell_write(self, ".", "images/cut.png", "\x89PNG\r\n");
    for (size_t i = 0; i < PNI_COUNT(faults); i++) {
        char* script = pni_format("function Main:OnStart() %s end " COUNTING, faults[i]);
        shell_write_game(self, ".", script);
        free(script);
        pinion(self, 0, "run", "--headless", "--frames", "1");
        assert_string_equal(self->last.out, "0\n");
        pinion(self, 1, "run", "--headless", "--frames", "1", "--strict");
        assert_string_equal(self->last.out, "");
    }
}

static void a_project_that_cannot_run_is_status_1_with_its_place(void** state)
{
    shell* self = *state;
    static const char* const cases[][3] = {
        {"game.config", "{\n\"initial_scene\" \"main\"}", "resources/game.config:2: "},
        {"game.config", "{}", "resources/game.config:1: \"initial_scene\" must name a scene"},
        {"game.config", "{\n\"initial_scene\": \"mane\"}",
         "resources/game.config:2: there is no scene \"mane\""},
        {"rendering.config", "[]", "resources/rendering.config:1: the file must hold an object"},
        {"scenes/main.scene", "{\"actors\": [\n{\"template\": \"Orc\"}]}",
         "resources/scenes/main.scene:2: there is no template"},
        {"component_types/Main.lua", "Main = {\n\nend", "resources/component_types/Main.lua:3: "},
        {"component_types/Main.lua", "\nerror('early')", "resources/component_types/Main.lua:2: early"},
        {"component_types/Main.lua", "\x1bLua", "resources/component_types/Main.lua:1: attempt to"},
        {"component_types/Main.lua", "Other = {}",
         "resources/component_types/Main.lua:1: the file must return a table"},
        {"component_types/Main.lua", "Main = {}\nScene.Load('end')",
         "resources/component_types/Main.lua:2: there is no scene"},
    };
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        shell_write_game(self, "game", "");
        shell_write(self, "game", cases[i][0], cases[i][1]);
        pinion(self, 1, "run", "game", "--headless", "--frames", "3");
        assert_contains(self->last.err, cases[i][2]);
        assert_int_equal(count_occurrences(self->last.err, "\n"), 1);
    }
    pinion(self, 1, "run", "nowhere");
    assert_contains(self->last.err, "nowhere: cannot be opened as a folder");
    pinion(self, 1, "run", "game/resources");
    assert_contains(self->last.err, "give the folder that holds resources/");
}

static void stats_are_one_line_of_json(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "function Main:OnUpdate() Image.Draw('', 0, 0) Image.Draw('', 99, 0) end");
    pinion(self, 0, "run", "--frames", "4", "--stats");
    assert_int_equal(count_occurrences(self->last.err, "\n"), 1);
    pni_document stats;
    pn_error error;
    assert_true(pni_json_parse(self->last.err, strlen(self->last.err), &stats, &error));
    assert_int_equal(pni_value_member(&stats.root, "ticks")->integer, 4);
    assert_int_equal(pni_value_member(&stats.root, "draw_calls")->integer, 1);
    assert_int_equal(pni_value_member(&stats.root, "instances")->integer, 1);
    assert_int_equal(pni_value_member(&stats.root, "culled")->integer, 1);
    assert_non_null(pni_value_member(pni_value_member(&stats.root, "systems_ms"), "update"));
    pni_document_free(&stats);
}

static void any_folder_name_and_locale_will_do(void** state)
{
    shell* self = *state;
    fixture_use_decimal_comma();
    setenv("LC_ALL", "de_DE", 1);
    shell_write_game(self, "Игры/mon jeu é",
                     MARKING "print(dofile('resources/Données.lua') + require('données'))");
    shell_write(self, "Игры/mon jeu é", "données.lua", "return 1.25");
    pinion(self, 0, "check", "Игры/mon jeu é", "--strict");
    pinion(self, 0, "run", "Игры/mon jeu é", "--frames", "2", "--strict", "--screenshot", "Игры/é.png");
    unsetenv("LC_ALL");
    assert_string_equal(self->last.out, "2.5\n");
    assert_marked(self, "Игры/é.png", 1);
}

static void a_game_that_nobody_sees_opens_no_url(void** state)
{
    shell* self = *state;
    // A URL that starts with a dash draws a warning from any attempt to open it.
    shell_write_game(self, ".", "Application.OpenURL('-')");
    pinion(self, 0, "run", "--headless", "--frames", "1");
    assert_string_equal(self->last.err, "");
    pinion(self, 0, "run", "--frames", "1");
    assert_string_equal(self->last.err, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(help_and_version_go_to_stdout),
        SHELL_TEST(wrong_usage_is_status_2_and_says_what_to_type),
        SHELL_TEST(frames_end_the_run),
        SHELL_TEST(stdout_carries_only_what_the_game_prints),
        SHELL_TEST(a_screenshot_is_the_last_completed_frame),
        SHELL_TEST(without_a_display_a_game_does_not_run_for_ever),
        SHELL_TEST(the_first_scene_input_and_arguments_can_be_given),
        SHELL_TEST(a_seed_repeats_random_numbers_and_the_order_of_pairs),
        SHELL_TEST(strict_ends_the_run_at_what_is_otherwise_tolerated),
        SHELL_TEST(a_project_that_cannot_run_is_status_1_with_its_place),
        SHELL_TEST(stats_are_one_line_of_json),
        SHELL_TEST(any_folder_name_and_locale_will_do),
        SHELL_TEST(a_game_that_nobody_sees_opens_no_url),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
