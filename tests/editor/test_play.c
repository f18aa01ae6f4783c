#include "editor/driver.h"

static void a_game_prints_to_the_console(void** state)
{
    driver* self = *state;
    driver_write_project(self, "{\"actors\": [\n{\"name\": \"a\", \"components\": {\"Talker\": {}}}]}");
    fixture_write(self->files, "resources/component_types/Talker.lua",
                  "return {OnStart = function()\n"
                  "for i = 1, 500 do print('line ' .. i) end\n"
                  "print('resources/scenes/main.scene:2: look')\n"
                  "Application.Quit() end}");
    driver_start(self, ".");
    driver_keys(self, "F5");
    driver_find(self, "Console/The game has ended.");
    assert_false(driver_has(self, "Console/line 1"));
    driver_xdotool(self, "search --sync --onlyvisible --name Pinion windowfocus --sync");

    driver_click(self, "Console/Errors");
    driver_await_gone(self, "Console/resources/scenes/main.scene:2: look");
    driver_click(self, "Console/Errors");
    driver_find(self, "Console/resources/scenes/main.scene:2: look");
    driver_fill(self, "Console/filter", "LINE 77");
    driver_find(self, "Console/line 477");
    assert_false(driver_has(self, "Console/line 500"));
    driver_click(self, "Console/Clear");
    driver_await_gone(self, "Console/line 477");
    driver_quit(self);
}

static void the_choices_for_multiplayer_outlast_the_editor(void** state)
{
    driver* self = *state;
    const char* preferences = ".home/.config/pinion/editor.json";
    driver_write_project(self, "{}");
    fixture_write(self->files, preferences, "{\"multiplayer\": {\"clients\": 5, \"lag\": -3}}");
    driver_start(self, ".");
    driver_click(self, "toolbar/Play Multiplayer");
    driver_click(self, "headless");
    driver_await_file(self, preferences, "\"clients\": 5,\n    \"headless\": false,\n    \"lag\": 0");
    driver_keys(self, "Escape");
    driver_quit(self);
}

static void a_game_is_saved_and_exported(void** state)
{
    driver* self = *state;
    driver_write_project(self, "{\"actors\": [{\"name\": \"unsaved\"}]}");
    driver_start(self, ".");
    driver_click(self, "Hierarchy/unsaved");
    driver_keys(self, "ctrl+d ctrl+e");
    driver_click(self, "Export/folder");
    driver_type(self, "resources");
    driver_click(self, "Export/Export");
    driver_await_text(self, "neither empty nor an export");
    driver_await_file(self, "resources/scenes/main.scene", "\"id\"");

    driver_keys(self, "ctrl+e");
    driver_click(self, "Export/server");
    driver_click(self, "Export/folder");
    driver_type(self, "~/served");
    driver_click(self, "Export/Export");
    driver_find(self, "Console/The export succeeded.");
    driver_await_file(self, ".home/served/.pinion-export", "lib/libstdc++");
    driver_quit(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(a_game_prints_to_the_console),
        DRIVER_TEST(the_choices_for_multiplayer_outlast_the_editor),
        DRIVER_TEST(a_game_is_saved_and_exported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
