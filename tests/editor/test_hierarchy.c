// The Hierarchy and Connections panels.
#include "editor/driver.h"

#define SCENE "resources/scenes/main.scene"

static void start(driver* self)
{
    driver_write_project(self,
                         "{\"actors\": [{\"name\": \"rules\", \"transform\": null}, {\"name\": \"ship\"}, "
                         "{\"name\": \"gun\"}, {\"name\": \"door\", \"components\": {\"Door\": {}}}]}");
    fixture_write(self->files, "resources/component_types/Door.lua", "Door = {}\nfunction Door:Open() end\n");
    driver_start(self, ".");
}

static float top_of(driver* self, const char* name)
{
    return driver_find(self, name).position.y;
}

static void actors_are_arranged_and_edited(void** state)
{
    driver* self = *state;
    start(self);
    assert_true(top_of(self, "tree/rules") > top_of(self, "tree/Without a transform"));
    driver_drag(self, driver_center(self, "tree/gun"), driver_center(self, "tree/ship"));
    driver_find(self, "tree/ship/arrow");
    driver_drag(self, driver_center(self, "tree/door"), driver_point(self, "tree/ship", 0.5F, 0.1F));
    assert_true(top_of(self, "tree/door") < top_of(self, "tree/ship"));

    driver_double_click(self, "tree/gun");
    driver_find(self, "tree/name");
    driver_type(self, "cannon");
    driver_keys(self, "Return");
    driver_click(self, "tree/cannon/Disable");
    driver_find(self, "tree/cannon/Enable");
    driver_keys(self, "Up shift+Up ctrl+x");
    driver_await_gone(self, "tree/ship");
    assert_false(driver_has(self, "tree/door"));
    driver_keys(self, "ctrl+v");

    driver_click(self, "tree/ship");
    driver_right_click(self, "tree/ship");
    driver_click(self, "menu/Make Template…");
    driver_find(self, "Make Template/name");
    driver_keys(self, "Return");
    driver_await_file(self, "resources/actor_templates/ship.template", "cannon");
    driver_click(self, "Hierarchy/Add");
    driver_click(self, "Add Actor/Circle");
    driver_find(self, "tree/Circle");
    driver_keys(self, "F2");
    driver_find(self, "tree/name");
    driver_type(self, "ball");
    driver_keys(self, "Return");
    driver_keys(self, "ctrl+shift+a");
    driver_click(self, "Add Actor/Sprite");
    driver_find(self, "tree/Sprite");
    driver_keys(self, "F2");
    driver_find(self, "tree/name");
    driver_keys(self, "BackSpace Return");
    driver_find(self, "tree/(Sprite)");
    driver_fill(self, "Hierarchy/search", "shape");
    driver_await_gone(self, "tree/door");
    driver_find(self, "tree/ball");
    driver_keys(self, "ctrl+s");
    driver_quit(self);
}

static void a_template_is_dropped_and_opened(void** state)
{
    driver* self = *state;
    fixture_write(self->files, "resources/actor_templates/Crate.template",
                  "{\"name\": \"Crate\", \"children\": [{\"name\": \"lid\"}]}");
    start(self);
    driver_fill(self, "Assets/search", "Crate");
    driver_drag(self, driver_center(self, "Assets/Crate.template"), driver_center(self, "tree/gun"));
    driver_find(self, "tree/gun/arrow");
    driver_click(self, "tree/Crate/arrow");
    driver_right_click(self, "tree/lid");
    driver_click(self, "menu/Open Template");
    driver_await_gone(self, "tree/gun");
    driver_click(self, "tree/lid");
    driver_click(self, "menus/Edit");
    driver_click(self, "Edit/Add Child…");
    driver_click(self, "Add Actor/Rectangle");
    driver_keys(self, "ctrl+s");
    driver_await_file(self, "resources/actor_templates/Crate.template", "Rectangle");
    driver_quit(self);
}

static void a_connection_is_made_and_marked(void** state)
{
    driver* self = *state;
    start(self);
    driver_click(self, "tree/ship");
    driver_click(self, "Connections");
    driver_click(self, "Add Connection");
    driver_click(self, "Connection/Signal/Choose");
    driver_click(self, "names/OnTriggerEnter");
    driver_click(self, "Connection/Target");
    driver_click(self, "Target/door");
    driver_click(self, "Connection/Method/Choose");
    driver_click(self, "names/Open");
    driver_click(self, "Connection/Connect");
    driver_click(self, "Connections/list/door: Open");
    driver_keys(self, "ctrl+s");
    driver_await_file(self, SCENE, "\"method\": \"Open\"");
    driver_keys(self, "Delete");
    driver_find(self, "Connections/The target is missing");
    driver_click(self, "Connections/Remove");
    driver_find(self, "No connections");
    driver_keys(self, "ctrl+s");
    driver_quit(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(actors_are_arranged_and_edited),
        DRIVER_TEST(a_template_is_dropped_and_opened),
        DRIVER_TEST(a_connection_is_made_and_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
