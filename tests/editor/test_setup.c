// The Settings, Input Map and State panels.
#include "editor/driver.h"

#define GAME "resources/game.config"
#define INPUT "resources/input.json"
#define RENDERING "resources/rendering.config"

static void save_and_await(driver* self, const char* path, const char* part)
{
    driver_keys(self, "ctrl+s");
    driver_await_file(self, path, part);
}

static void settings_and_states_go_to_the_config(void** state)
{
    driver* self = *state;
    driver_write_project(self, "{}");
    fixture_write(self->files, "resources/scenes/second.scene", "{}");
    fixture_write(self->files, GAME,
                  "{\"mine\": 1, /* stays */ \"initial_scene\": \"main\", \"gravity\": [0, 0]}");
    fixture_write(self->files, RENDERING, "{broken");
    driver_start(self, self->files->folder);
    driver_click(self, "Settings");
    driver_await_text(self, "rendering.config:1: ");
    driver_click(self, "Game/initial_scene");
    driver_click(self, "initial_scene/second");
    driver_click(self, "gravity/Revert");
    driver_fill(self, "Network/port", "4000");

    driver_click(self, "State");
    driver_fill(self, "New group", "game");
    driver_fill(self, "game/default/value", "menu");
    driver_fill(self, "game/New value", "playing");
    driver_click(self, "playing/Start here");
    save_and_await(self, GAME, "states");
    assert_file_holds(
        self->files, GAME,
        "{\"mine\": 1, /* stays */ \"initial_scene\": \"second\", \"network\": {\"port\": 4000}, "
        "\"states\": {\"game\": [\"playing\", \"menu\"]}}");
    assert_file_holds(self->files, RENDERING, "{broken");
    fixture_write(self->files, RENDERING, "{\"x_resolution\": 300, \"vsync\": \"x\"}");
    driver_click(self, "Settings");
    driver_find(self, "width/Revert");
    driver_await_text(self, "must be true or false"); // from the scene's new world
    driver_quit(self);
}

static void a_press_makes_a_binding(void** state)
{
    driver* self = *state;
    driver_write_project(self, "{}");
    fixture_write(self->files, INPUT, "{\"actions\": {\"jump\": [\"space\" /* stays */]}, \"axes\": {}}");
    driver_start(self, self->files->folder);
    driver_click(self, "Input Map");
    driver_click(self, "jump/Bind by pressing");
    driver_keys(self, "Escape");
    driver_click(self, "jump/Bind by pressing");
    driver_keys(self, "ctrl+s");
    driver_click(self, "jump/Bind by pressing");
    driver_keys(self, "shift");
    driver_find(self, "jump/3/control");
    driver_click(self, "jump/Bind from a list");
    driver_type(self, "pad start");
    driver_keys(self, "Return");
    driver_click(self, "jump/Bind by pressing");
    driver_xdotool(self, "click 3");
    driver_click(self, "jump/Bind from a list");
    driver_type(self, "touch");
    driver_keys(self, "Return");
    driver_fill(self, "New axis", "move");
    driver_click(self, "move/Bind by pressing");
    driver_keys(self, "a");
    driver_keys(self, "d");
    driver_click(self, "move/1/Options");
    driver_fill(self, "options/player", "2");
    driver_click(self, "Input Map");
    driver_fill(self, "jump/name", "leap");
    save_and_await(self, INPUT, "leap");
    assert_file_holds(
        self->files, INPUT,
        "{\"actions\": {\"leap\": [\"space\" /* stays */, {\"key\": \"s\", \"with\": \"lctrl\"}, "
        "{\"key\": \"lshift\"}, {\"pad\": \"start\"}, {\"mouse\": 3}, {\"touch\": \"any\"}]}, "
        "\"axes\": {\"move\": [{\"negative\": \"a\", \"positive\": \"d\", \"player\": 2}]}}");
    driver_quit(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(settings_and_states_go_to_the_config),
        DRIVER_TEST(a_press_makes_a_binding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
