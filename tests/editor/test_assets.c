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

int main(void)
{
    const struct CMUnitTest tests[] = {DRIVER_TEST(files_are_shown_renamed_moved_and_made)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
