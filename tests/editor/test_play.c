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

int main(void)
{
    const struct CMUnitTest tests[] = {DRIVER_TEST(a_game_prints_to_the_console)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
