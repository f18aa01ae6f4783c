#include "editor/driver.h"

static void tabs_and_splitters_are_dragged_and_remembered(void** state)
{
    driver* self = *state;
    driver_write_project(self, "{}");
    driver_start(self, NULL);
    pn_rect usual = driver_find(self, "/Scene");
    assert_false(driver_has(self, "/Console"));

    driver_drag(self, driver_center(self, "tabs/Console"), driver_point(self, "/Scene", 0.9F, 0.5F));
    pn_rect console = driver_find(self, "/Console");
    assert_float_equal(console.position.y, usual.position.y, 0);
    assert_float_equal(console.size.x, usual.size.x / 2, 4);
    assert_float_equal(console.position.x + console.size.x, usual.position.x + usual.size.x, 0);

    pn_vec2 bar = driver_center(self, "splitters/Console");
    driver_drag(self, bar, (pn_vec2){bar.x + 100, bar.y});
    assert_float_equal(driver_find(self, "/Console").size.x, console.size.x - 100, 2);

    driver_drag(self, driver_center(self, "tabs/Assets"), driver_point(self, "tabs/Hierarchy", 0.1F, 0.5F));
    assert_false(driver_has(self, "/Hierarchy"));
    assert_true(driver_center(self, "tabs/Assets").x < driver_center(self, "tabs/Hierarchy").x);
    driver_click(self, "tabs/Inspector/close");
    console = driver_find(self, "/Console");
    assert_true(console.size.y > usual.size.y);
    driver_quit(self);

    driver_start(self, NULL);
    pn_rect again = driver_find(self, "/Console");
    assert_memory_equal(&again, &console, sizeof again);
    assert_false(driver_has(self, "tabs/Inspector"));
    driver_click(self, "menus/View");
    driver_click(self, "View/Inspector");
    driver_find(self, "/Inspector");
    driver_click(self, "menus/View");
    driver_click(self, "Reset Layout");
    again = driver_find(self, "/Scene");
    assert_memory_equal(&again, &usual, sizeof again);
    driver_quit(self);
}

static void the_size_and_scale_are_remembered(void** state)
{
    driver* self = *state;
    driver_write_project(self, "{}");
    fixture_write(self->files, ".home/.config/pinion/editor.json",
                  "{\"width\": 900, \"height\": 700, \"layout\": 3}");
    driver_start(self, NULL);
    float height = driver_find(self, "tabs/Scene").size.y;
    driver_click(self, "menus/View");
    driver_click(self, "View/Scale");
    driver_click(self, "Scale/200%");
    driver_xdotool(self, "getwindowfocus -f windowsize --sync 1000 720");
    driver_quit(self);

    driver_start(self, NULL);
    assert_float_equal(driver_find(self, "tabs/Scene").size.y, 2 * height, 1);
    assert_float_equal(driver_point(self, "/Inspector", 1, 0).x, 990, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(tabs_and_splitters_are_dragged_and_remembered),
        DRIVER_TEST(the_size_and_scale_are_remembered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
