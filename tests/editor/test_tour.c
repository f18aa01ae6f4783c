// From the gallery to a running game, as the manual's tour goes.
#include "assets/image.h"
#include "editor/driver.h"

#define RESOURCES "Game/resources/"

static void write_image(const driver* self)
{
    enum {
        SIDE = 48
    };
    pn_color pixels[SIDE * SIDE];
    for (size_t i = 0; i < PNI_COUNT(pixels); i++) {
        pixels[i] = (pn_color){255, 0, 0, 255};
    }
    char* path = pni_format("%s/" RESOURCES "images/crate.png", self->files->folder);
    assert_true(pni_image_write_png(&(pni_image){SIDE, SIDE, pixels}, path, &(pn_error){0}));
    free(path);
}

static void a_project_is_made_edited_and_played(void** state)
{
    driver* self = *state;
    driver_start(self, NULL);
    driver_click(self, "gallery/New");
    driver_fill(self, "New Project/name", "Game");
    driver_find(self, "scenes/main.scene");
    write_image(self);
    fixture_write(self->files, RESOURCES "component_types/Landing.lua",
                  "Landing = {}\n"
                  "function Landing:OnCollisionEnter(contact)\n"
                  "    print(self.actor:GetName() .. ' is on a ' .. contact.other:GetName())\n"
                  "    Application.Quit()\n"
                  "end\n");

    driver_double_click(self, "Assets/files/images");
    driver_drag(self, driver_center(self, "Assets/files/crate.png"),
                driver_point(self, "Scene/view", 0.3f, 0.3f));
    driver_find(self, "Hierarchy/crate");
    driver_add_component(self, "Rigidbody");
    driver_find(self, "Inspector/Rigidbody/body_type"); // not Rigidbody3D, and scrolled to
    driver_add_component(self, "Landing");

    float first = driver_center(self, "gizmo/center").x;
    pn_vec2 handle = driver_center(self, "gizmo/x");
    driver_drag(self, handle, (pn_vec2){handle.x + 120, handle.y});
    assert_float_equal(driver_center(self, "gizmo/center").x, first + 120, 2);
    driver_keys(self, "ctrl+z");
    assert_float_equal(driver_center(self, "gizmo/center").x, first, 2);
    driver_keys(self, "ctrl+shift+z");
    assert_float_equal(driver_center(self, "gizmo/center").x, first + 120, 2);

    driver_right_click(self, "tree/crate");
    driver_click(self, "menu/Make Template…");
    driver_find(self, "Make Template/name");
    driver_keys(self, "Return");
    driver_await_file(self, RESOURCES "actor_templates/crate.template", "\"Rigidbody\"");
    driver_keys(self, "ctrl+s");
    driver_await_file(self, RESOURCES "scenes/main.scene", "\"template\": \"crate\"");
    driver_await_file(self, RESOURCES "scenes/main.scene", "// Positions and sizes");

    driver_keys(self, "F5");
    driver_find(self, "Console/crate is on a platform");
    driver_find(self, "Console/The game has ended.");
    driver_xdotool(self, "search --sync --onlyvisible --name Pinion windowfocus --sync");
    driver_quit(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {DRIVER_TEST(a_project_is_made_edited_and_played)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
