#include "base/file.h"
#include "editor/driver.h"

#define SCENE "resources/scenes/main.scene"

static void assert_saves(driver* self, const char* part)
{
    driver_keys(self, "ctrl+s");
    driver_await_file(self, SCENE, part);
}

static void a_script_is_added_and_filled_in(void** state)
{
    driver* self = *state;
    driver_write_project(self, "{\"actors\": [{\"name\": \"ship\"}, {\"name\": \"rock\"}]}");
    fixture_write(self->files, "resources/component_types/Gun.lua",
                  "Gun = { speed = 2, target = nil, shot = 'Gone', steps = { 4 } }");
    fixture_write(self->files, "resources/actor_templates/Bullet.template", "{}");
    fixture_write(self->files, "editor/Gun.json",
                  "{\"rows\": [{\"field\": \"shot\", \"asset\": \"template\"}]}");
    driver_start(self, NULL);
    driver_click(self, "Hierarchy/ship");
    driver_fill(self, "Inspector/Transform/position/y", "3");
    assert_saves(self, "[0, 3, 0]");
    // The field has no room to show all of this, but typing goes on from all of it.
    driver_fill(self, "Inspector/Transform/position/y", "-2.45449");
    driver_click(self, "Inspector/Transform/position/y");
    driver_keys(self, "End BackSpace 8 Return");
    assert_saves(self, "[0, -2.45448, 0]");
    driver_click(self, "Inspector/Transform/position/x");
    driver_keys(self, "Tab End BackSpace 7 Return");
    assert_saves(self, "[0, -2.45447, 0]");
    driver_click(self, "Inspector/Transform/Transform");

    driver_add_component(self, "gun.lua");
    driver_fill(self, "Inspector/Gun/speed", "2.5");
    driver_find(self, "Gun/shot/missing");
    driver_click(self, "Gun/shot/Choose");
    driver_click(self, "files/Bullet.template");
    driver_await_gone(self, "Gun/shot/missing");
    assert_saves(self, "\"shot\": \"Bullet\"");
    fixture_write(self->files, "foes/Bomb.prefab", "{}");
    driver_click(self, "Gun/shot/Choose");
    driver_click(self, "files/foes/Bomb.prefab");
    driver_click(self, "Gun/steps/Add Item");
    driver_fill(self, "Gun/steps/2/value", "6");
    driver_click(self, "Gun/target");
    driver_click(self, "Gun/target/rock");
    driver_click(self, "Gun/target/Reset to Default");
    driver_await_gone(self, "Gun/target/Reset to Default");
    driver_drag(self, driver_center(self, "Hierarchy/rock"), driver_center(self, "Gun/target"));
    driver_click(self, "Gun/enabled");
    assert_saves(self, "\"enabled\": false");
    driver_await_file(self, SCENE, "\"speed\": 2.5");
    driver_await_file(self, SCENE, "\"shot\": \"foes/Bomb.prefab\"");
    driver_await_file(self, SCENE, "\"steps\": [4, 6]");
    driver_await_file(self, SCENE, "\"$actor\"");

    driver_click(self, "Gun/speed/Reset to Default");
    driver_await_gone(self, "Gun/speed/Reset to Default");
    driver_keys(self, "ctrl+z");
    driver_find(self, "Gun/speed/Reset to Default");
    driver_click(self, "Gun/Add Field");
    driver_find(self, "new field/name");
    driver_type(self, "spread");
    driver_click(self, "new field/Vector2");
    driver_find(self, "Gun/spread/y");
    driver_click(self, "Gun/More");
    driver_click(self, "more/Remove");
    driver_await_gone(self, "Gun/More");

    driver_double_click(self, "Assets/actor_templates");
    driver_drag(self, driver_center(self, "Assets/Bullet.template"), driver_center(self, "Actor/template"));
    assert_saves(self, "\"template\": \"Bullet\"");
    driver_find(self, "Actor/name/Revert to Template");
    driver_quit(self);
}

static void type_template(driver* self, const char* name)
{
    driver_click(self, "Hierarchy/ship");
    driver_click(self, "Inspector/Actor/template");
    driver_keys(self, "ctrl+a");
    driver_type(self, name);
}

static void what_is_typed_goes_to_its_actor_when_another_is_selected(void** state)
{
    driver* self = *state;
    driver_write_project(self, "{\"actors\": [{\"name\": \"ship\"}, {\"name\": \"rock\"}]}");
    driver_start(self, NULL);
    type_template(self, "A");
    driver_right_click(self, "Hierarchy/rock");
    driver_keys(self, "Escape");
    assert_saves(self, "\"ship\", \"template\": \"A\"}, {\"name\": \"rock\"}");
    type_template(self, "B");
    driver_click(self, "Hierarchy/rest");
    assert_saves(self, "\"ship\", \"template\": \"B\"}, {\"name\": \"rock\"}");
    driver_quit(self);
}

static void a_mesh_is_chosen_among_primitives_and_models(void** state)
{
    driver* self = *state;
    driver_write_project(self,
                         "{\"actors\": [{\"name\": \"rock\", \"components\": {\"MeshRenderer\": {}}}]}");
    fixture_write(self->files, "resources/models/slab.svg", "<svg><rect width='1' height='1'/></svg>");
    driver_start(self, NULL);
    driver_click(self, "Hierarchy/rock");
    driver_click(self, "MeshRenderer/mesh/Choose");
    driver_click(self, "meshes/torus");
    assert_saves(self, "\"mesh\": \"torus\"");
    driver_click(self, "MeshRenderer/mesh/Choose");
    driver_click(self, "meshes/slab.svg");
    assert_saves(self, "\"mesh\": \"slab\"");
    driver_quit(self);
}

static void a_dragged_number_reaches_all_of_a_crowd_as_one_step(void** state)
{
    driver* self = *state;
    pni_buffer text = {0};
    pni_buffer_print(&text, "{\"actors\": [");
    for (int i = 0; i < 300; i++) {
        pni_buffer_print(&text, "{\"name\": \"%d\", \"transform\": {\"position\": [%d, 0]}},", i, i);
    }
    pni_buffer_print(&text, "]}");
    char* scene = pni_buffer_finish(&text).data;
    driver_write_project(self, scene);
    driver_start(self, NULL);
    driver_click(self, "Hierarchy/0");
    driver_keys(self, "ctrl+a");
    pn_vec2 field = driver_center(self, "Inspector/Transform/position/y");
    driver_drag(self, field, (pn_vec2){field.x + 50, field.y});
    assert_saves(self, "[0, 1]");
    driver_await_file(self, SCENE, "[299, 1]");
    driver_keys(self, "ctrl+z ctrl+s");
    assert_file_holds(self->files, SCENE, scene);
    free(scene);
    driver_quit(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVER_TEST(a_script_is_added_and_filled_in),
        DRIVER_TEST(what_is_typed_goes_to_its_actor_when_another_is_selected),
        DRIVER_TEST(a_mesh_is_chosen_among_primitives_and_models),
        DRIVER_TEST(a_dragged_number_reaches_all_of_a_crowd_as_one_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
