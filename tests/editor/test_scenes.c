// Making, opening and switching between scenes.
#include "editor/driver.h"

static void scenes_are_made_opened_and_switched(void** state)
{
    driver* self = *state;
    fixture_write(self->files, "game/resources/game.config", "{\"initial_scene\": \"title\"}");
    fixture_write(self->files, "game/resources/scenes/title.scene", "{}");
    fixture_write(self->files, "game/resources/scenes/cave.scene", "{}");
    fixture_write(self->files, "game/resources/scenes/castle.scene", "{}");
    driver_start(self, "game/");
    assert_title("title.scene - game - Pinion");

    driver_keys(self, "ctrl+o");
    driver_type(self, "CA");
    driver_keys(self, "Down Return");
    assert_title("cave.scene - game - Pinion");

    driver_keys(self, "ctrl+n");
    driver_type(self, "Cave");
    driver_await_text(self, "There is a scene of that name.");
    driver_type(self, "rn");
    driver_keys(self, "Return");
    driver_await_file(self, "game/resources/scenes/Cavern.scene", "actors");
    assert_title("Cavern.scene - game - Pinion");
    driver_keys(self, "ctrl+z");
    assert_false(driver_has(self, "scenes/Cavern.scene"));

    driver_click(self, "scenes/title.scene");
    assert_title("title.scene - game - Pinion");
    driver_keys(self, "ctrl+w");
    assert_title("cave.scene - game - Pinion");
    driver_keys(self, "F1");
    driver_find(self, "Shortcuts/Save All");
    driver_quit(self);
}

static void a_broken_scene_shows_its_error_until_it_is_mended(void** state)
{
    driver* self = *state;
    driver_write_project(self, "{\n\"actors\": [}");
    driver_start(self, NULL);
    driver_await_text(self, "/error/resources/scenes/main.scene:2: ");
    driver_keys(self, "ctrl+s");
    assert_file_holds(self->files, "resources/scenes/main.scene", "{\n\"actors\": [}");
    fixture_write(self->files, "resources/scenes/main.scene", "{}");
    driver_await_gone(self, "/error");
    driver_quit(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(scenes_are_made_opened_and_switched),
        DRIVER_TEST(a_broken_scene_shows_its_error_until_it_is_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
