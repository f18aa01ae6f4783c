// Starting the editor, and finding a project.
#include "base/file.h"
#include "editor/driver.h"

static bool exists(const driver* self, const char* name)
{
    char* path = pni_format("%s/%s", self->files->folder, name);
    bool is_there = pni_file_stamp(path).kind != PNI_FILE_ABSENT;
    free(path);
    return is_there;
}

static void new_makes_a_project_which_is_then_recent(void** state)
{
    driver* self = *state;
    fixture_write(self->files, "My Game/resources/game.config", "{}");
    driver_start(self, NULL);
    driver_click(self, "gallery/New");
    driver_click(self, "New Project/Create");
    driver_await_text(self, "it already has a resources folder");
    assert_file_holds(self->files, "My Game/resources/game.config", "{}");

    driver_click(self, "templates/3d");
    driver_fill(self, "New Project/name", "Moon ##1");
    driver_find(self, "scenes/main.scene");
    assert_title("main.scene - Moon ##1 - Pinion");
    driver_await_file(self, "Moon ##1/resources/scenes/main.scene", "Camera3D");

    driver_keys(self, "ctrl+shift+q");
    driver_click(self, "gallery/Open");
    driver_click(self, "folders/My Game");
    driver_click(self, "Open Project/Open");
    assert_title("My Game - Pinion");
    driver_quit(self);

    driver_start(self, NULL);
    assert_true(driver_center(self, "recent/My Game").y < driver_center(self, "recent/Moon ##1").y);
    driver_click(self, "recent/My Game/Remove from the list");
    assert_false(driver_has(self, "recent/My Game"));
    driver_click(self, "recent/Moon ##1");
    driver_find(self, "scenes/main.scene");
    driver_quit(self);
}

static void a_screenshot_needs_no_display_and_changes_nothing(void** state)
{
    driver* self = *state;
    driver_write_project(self, "{}");
    assert_status(0, &self->editor, self->files->folder, "edit", "--frames", "3", "--screenshot",
                  "editor.png");
    assert_string_equal(self->editor.err, "");
    char* picture = fixture_read(self->files, "editor.png");
    assert_memory_equal(picture + 12, "IHDR\0\0\x05\xa0\0\0\x03\x84", 12); // 1440 by 900
    free(picture);
    assert_false(exists(self, ".home/.config"));
    assert_false(exists(self, ".home/.local"));
    assert_false(exists(self, ".pinion"));
}

static void what_cannot_start_says_why(void** state)
{
    driver* self = *state;
    const char* folder = self->files->folder;
    assert_status(2, &self->editor, folder, "edit", "--frames", "0");
    assert_contains(self->editor.err, "--frames takes a whole number from 1 up");
    assert_status(1, &self->editor, folder, "edit", "nowhere");
    assert_contains(self->editor.err, "nowhere: there is no resources/");
    assert_status(1, &self->editor, folder, "edit");
    assert_contains(self->editor.err, "there is no display");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(new_makes_a_project_which_is_then_recent),
        DRIVER_TEST(a_screenshot_needs_no_display_and_changes_nothing),
        DRIVER_TEST(what_cannot_start_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
