// The Assets and Preview panels.
#include "assets/image.h"
#include "editor/driver.h"

#include <sys/stat.h>

#define SCENE(image) "{\"actors\": [{\"components\": {\"Sprite\": {\"image\": \"" image "\"}}}]}"

static void write_files(const driver* self)
{
    pn_color red[] = {{255, 0, 0, 255}, {255, 0, 0, 255}};
    char* path = pni_format("%s/resources/images/ship.png", self->files->folder);
    assert_true(pni_image_write_png(&(pni_image){2, 1, red}, path, &(pn_error){0}));
    free(path);
    fixture_write(self->files, "resources/images/old/torn.png", "no image");

    fixture_write(self->files, ".editor", "#!/bin/sh\nprintf '[%s]' \"$@\" > \"$0.txt\"\n");
    path = pni_format("%s/.editor", self->files->folder);
    chmod(path, S_IRWXU);
    char* command = pni_format("'%s' {line} {file}", path);
    setenv("PINION_EDITOR", command, 1);
    free(command);
    free(path);
}

static void files_are_shown_renamed_moved_and_made(void** state)
{
    driver* self = *state;
    driver_write_project(self, SCENE("ship"));
    write_files(self);
    driver_start(self, NULL);
    driver_double_click(self, "Assets/files/images");
    driver_double_click(self, "Assets/files/ship.png");
    driver_await_text(self, "2 x 1 pixels");
    assert_int_equal(driver_pixel(driver_center(self, "Preview/image")).g, 0);
    assert_int_equal(driver_pixel(driver_point(self, "Assets/files/ship.png", 0.5F, 0.35F)).r, 255);

    driver_right_click(self, "Assets/files/ship.png");
    driver_click(self, "Rename...");
    driver_type(self, "boat");
    driver_keys(self, "Return");
    driver_await_file(self, "resources/scenes/main.scene", SCENE("boat"));
    driver_drag(self, driver_center(self, "Assets/files/boat.png"), driver_center(self, "Assets/files/old"));
    driver_await_file(self, "resources/scenes/main.scene", SCENE("old/boat"));
    driver_keys(self, "ctrl+z");
    driver_await_file(self, "resources/scenes/main.scene", SCENE("boat"));

    driver_click(self, "Assets/files/boat.png");
    driver_keys(self, "Delete");
    driver_await_text(self, "It is used by main.scene");
    driver_click(self, "Delete File/Delete");
    driver_await_gone(self, "Assets/files/boat.png");

    driver_fill(self, "Assets/search", "torn");
    driver_click(self, "Assets/files/torn.png");
    driver_await_text(self, "resources/images/old/torn.png: ");

    driver_click(self, "Assets/New");
    driver_click(self, "New Script...");
    driver_type(self, "Door");
    driver_keys(self, "Return");
    driver_await_file(self, "resources/component_types/Door.lua", "return Door");
    driver_double_click(self, "Assets/files/Door.lua");
    driver_await_file(self, ".editor.txt", "/resources/component_types/Door.lua]");

    driver_click(self, "Assets/New");
    driver_click(self, "New Template...");
    driver_type(self, "Gate");
    driver_keys(self, "Return");
    driver_await_text(self, "Preview/title/resources/actor_templates/Gate.template");
    driver_keys(self, "ctrl+w");
    driver_find(self, "Scene/view");
    assert_true(driver_has(self, "scenes/main.scene"));
    driver_double_click(self, "Assets/files/Gate.template");
    driver_await_text(self, "Preview/title/resources/actor_templates/Gate.template");
    driver_keys(self, "ctrl+z");
    driver_await_gone(self, "Assets/files/Gate.template");
    driver_quit(self);
}

static void click_with(driver* self, const char* key, const char* name)
{
    char* commands[] = {pni_format("keydown %s", key), pni_format("keyup %s", key)};
    driver_xdotool(self, commands[0]);
    driver_click(self, name);
    driver_xdotool(self, commands[1]);
    free(commands[0]);
    free(commands[1]);
}

static void several_files_are_placed_moved_and_deleted_at_once(void** state)
{
    driver* self = *state;
    driver_write_project(self, "{\"actors\": []}");
    fixture_write(self->files, "resources/rendering.config", "{\"pixels_per_meter\": 1}");
    fixture_write(self->files, "resources/a.template", "{}");
    fixture_write(self->files, "resources/b.template", "{}");
    fixture_write(self->files, "resources/c.template", "{}");
    driver_start(self, NULL);
    driver_find(self, "Scene/px");
    driver_click(self, "Assets/files/a.template");
    click_with(self, "shift", "Assets/files/c.template");
    click_with(self, "ctrl", "Assets/files/b.template");
    driver_drag(self, driver_center(self, "Assets/files/c.template"), driver_center(self, "Scene/view"));
    assert_true(driver_has(self, "Hierarchy/a") && driver_has(self, "Hierarchy/c") &&
                !driver_has(self, "Hierarchy/b"));

    driver_drag(self, driver_center(self, "Assets/files/a.template"),
                driver_center(self, "Assets/files/scenes"));
    driver_await_file(self, "resources/scenes/main.scene", "resources/scenes/a.template");
    driver_await_file(self, "resources/scenes/main.scene", "resources/scenes/c.template");
    driver_keys(self, "ctrl+z");
    driver_find(self, "Assets/files/a.template");
    driver_keys(self, "Delete");
    driver_await_text(self, "Some are used by main.scene");
    driver_click(self, "Delete File/Delete");
    driver_await_gone(self, "Assets/files/c.template");
    assert_true(!driver_has(self, "Assets/files/a.template") && driver_has(self, "Assets/files/b.template"));
    driver_quit(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(files_are_shown_renamed_moved_and_made),
        DRIVER_TEST(several_files_are_placed_moved_and_deleted_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
