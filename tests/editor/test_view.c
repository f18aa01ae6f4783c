// The Scene panel under a real mouse.
#include "editor/driver.h"
#include "pinion/matrix.h"

#define SCENE "resources/scenes/main.scene"

static void assert_red(pn_vec2 point, bool is_red)
{
    pn_color color = driver_pixel(point);
    assert_int_equal(color.r > 200 && color.g < 60, is_red);
}

static void an_actor_is_picked_and_dragged(void** state)
{
    driver* self = *state;
    const char* scene =
        "{\"actors\": [{\"name\": \"box\", \"components\": {\"Shape\": {\"color\": \"#ff0000\"}}}]}";
    driver_write_project(self, scene);
    fixture_write(self->files, "resources/actor_templates/Bat.template", "{}");
    driver_start(self, NULL);
    pn_vec2 middle = driver_center(self, "Scene/view");
    assert_true(driver_has(self, "Scene/m"));
    pn_vec2 inside = pn_vec2_add(middle, (pn_vec2){-22, -22});
    driver_click(self, "Scene/view");
    assert_red(inside, true);
    pn_vec2 handle = driver_center(self, "gizmo/x");
    driver_drag(self, handle, pn_vec2_add(handle, (pn_vec2){150, 40}));
    assert_float_equal(driver_center(self, "gizmo/center").x, middle.x + 150, 2);
    assert_float_equal(driver_center(self, "gizmo/center").y, middle.y, 2);
    assert_red(inside, false);
    driver_keys(self, "ctrl+z");
    assert_float_equal(driver_center(self, "gizmo/center").x, middle.x, 2);

    driver_move(self, inside);
    driver_xdotool(self, "mousedown 1");
    driver_move(self, pn_vec2_add(inside, (pn_vec2){0, 90}));
    assert_float_equal(driver_center(self, "gizmo/center").y, middle.y + 90, 2);
    driver_keys(self, "Escape");
    driver_xdotool(self, "mouseup 1");
    assert_float_equal(driver_center(self, "gizmo/center").y, middle.y, 2);
    driver_keys(self, "ctrl+s");
    assert_file_holds(self->files, SCENE, scene);

    driver_keys(self, "e y");
    handle = driver_center(self, "gizmo/z");
    driver_drag(self, handle, (pn_vec2){2 * middle.x - handle.x, handle.y});
    driver_keys(self, "ctrl+s");
    driver_await_file(self, SCENE, "90");

    driver_drag(self, driver_point(self, "Scene/view", 0.02f, 0.02f),
                driver_point(self, "Scene/view", 0.2f, 0.2f));
    driver_await_gone(self, "gizmo/z");
    driver_drag(self, driver_point(self, "Scene/view", 0.1f, 0.1f),
                driver_point(self, "Scene/view", 0.9f, 0.9f));
    driver_find(self, "gizmo/z");

    driver_double_click(self, "Assets/actor_templates");
    pn_vec2 place = driver_point(self, "Scene/view", 0.8f, 0.4f);
    driver_drag(self, driver_center(self, "Assets/Bat.template"), place);
    driver_keys(self, "w ctrl+s");
    driver_await_file(self, SCENE, "\"Bat\"");
    assert_float_equal(driver_center(self, "gizmo/center").x, place.x, 30);

    driver_click(self, "tree/box");
    driver_keys(self, "ctrl+a f");
    assert_float_equal(driver_center(self, "gizmo/center").x, middle.x, 100);
    driver_quit(self);
}

static void the_camera_goes_round_a_3d_scene_and_is_not_saved(void** state)
{
    driver* self = *state;
    const char* scene = "{\"actors\": [{\"name\": \"box\", \"components\": {\"MeshRenderer\": {}, "
                        "\"Collider3D\": {\"shape\": \"sphere\"}}}]}";
    driver_write_project(self, scene);
    fixture_write(self->files, "resources/rendering.config", "{\"msaa\": 0}");
    driver_start(self, NULL);
    driver_click(self, "Scene/view");
    pn_vec2 middle = driver_center(self, "gizmo/center");
    assert_true(driver_center(self, "gizmo/x").x > middle.x);
    driver_move(self, pn_vec2_add(middle, (pn_vec2){250, 0}));
    driver_xdotool(self, "mousedown 2");
    driver_move(self, pn_vec2_add(middle, (pn_vec2){-250, 0}));
    driver_xdotool(self, "mouseup 2");
    assert_true(driver_center(self, "gizmo/x").x < middle.x);
    driver_keys(self, "7");
    assert_false(driver_has(self, "gizmo/y"));
    assert_float_equal(driver_center(self, "gizmo/z").x, middle.x, 1);
    driver_click(self, "Scene/Bearing");
    driver_click(self, "Side");
    assert_false(driver_has(self, "gizmo/x"));
    assert_true(driver_center(self, "gizmo/z").x < middle.x);
    driver_keys(self, "ctrl+s");
    assert_file_holds(self->files, SCENE, scene);
    driver_quit(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(an_actor_is_picked_and_dragged),
        DRIVER_TEST(the_camera_goes_round_a_3d_scene_and_is_not_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
