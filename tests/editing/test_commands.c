#include "ecs/field.h"
#include "editing/desk.h"
#include "pinion/camera.h"
#include "pinion/physics2d.h"
#include "pinion/shape.h"

#define CAR "resources/actor_templates/Car.template"

static void write_car(const desk* self)
{
    fixture_write(self->files, CAR,
                  "{\"name\": \"car\", \"components\": {\"Shape\": {\"sorting_order\": 2}},\n"
                  " \"children\": [{\"name\": \"wheel\"}, {\"name\": \"wheel\"}, {\"id\": \"s\", \"name\": "
                  "\"seat\"}]}");
}

static pn_entity target_of(const ed_scene* scene, const char* name)
{
    const char* camera = pn_get(scene->world, named(scene, name)->entity, &pn_camera2d_type);
    return *(const pn_entity*)(camera + pni_field_find(&pn_camera2d_type, "target")->offset);
}

static void an_edit_changes_only_its_own_text(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(
        self,
        "\xEF\xBB\xBF// top\r\n{\"actors\": [\r\n\t{\"name\": \"a\", \"odd\": 1.50, \"transform\": {\"x\": "
        "1, \"y\": 2},\r\n"
        "\t \"components\": {\"Lost\": {\"n\": 1e2}, \"Shape\": {\"color\": \"#ff0000\"}}}, // a\r\n]}\r\n");
    ed_actor* a = named(scene, "a");
    ed_actor_set_pose(a, (pn_pose){{3, 2.0000001f}, .scale = {1, 1, 1}});
    ed_actor_set_field(a, "Shape", &pn_shape_type, pni_field_find(&pn_shape_type, "color"),
                       &(pn_shape){.color = {1, 2, 3, 255}});
    assert_true(save_all(self->project));
    assert_file_holds(
        self->files, MAIN_SCENE,
        "\xEF\xBB\xBF// top\r\n{\"actors\": [\r\n\t{\"name\": \"a\", \"odd\": 1.50, \"transform\": "
        "{\"position\": [3, 2, 0]},\r\n"
        "\t \"components\": {\"Lost\": {\"n\": 1e2}, \"Shape\": {\"color\": \"#010203\"}}}, // a\r\n]}\r\n");
    assert_contains(log_of(self), "main.scene:4: warning: this component has no \"type\"");
}

static void new_actors_are_indented_like_the_file(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(self, "{\n    \"actors\": []\n}\n");
    ed_actor* a = ed_actor_add(scene, (ed_spot){0}, json(self, "{\"name\": \"a\"}"));
    ed_actor* b = ed_actor_add(scene, (ed_spot){a}, json(self, "{\"name\": \"b\"}"));
    char* expected = pni_format(
        "{\n    \"actors\": [\n        {\n            \"id\": \"%s\",\n            \"name\": \"a\",\n"
        "            \"children\": [\n                {\n                    \"id\": \"%s\",\n"
        "                    \"name\": \"b\"\n                }\n            ]\n        }\n    ]\n}\n",
        a->id, b->id);
    assert_string_equal(text_of(self, scene->document), expected);
    assert_true(b->is_selected && !a->is_selected);
    ed_actors_delete(&a, 1);
    assert_string_equal(text_of(self, scene->document), "{\n    \"actors\": []\n}\n");
    free(expected);
}

static void a_drag_is_one_step(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(self, "{\"actors\": [{\"name\": \"a\"}]}");
    ed_actor* a = named(scene, "a");
    ed_begin(self->project, "Drag");
    for (int i = 1; i <= 50; i++) {
        ed_actor_set_pose(a, (pn_pose){{(float)i}, .scale = {1, 1, 1}});
        assert_float_equal(pn_transform_world_position(scene->world, a->entity).x, i, 0);
    }
    ed_end(self->project);
    assert_int_equal(ed_next_undo(self->project)->changes.count, 1);
    assert_true(ed_undo(self->project));
    assert_float_equal(pn_transform_world_position(scene->world, a->entity).x, 0, 0);
    assert_null(ed_next_undo(self->project));
    assert_false(ed_project_is_dirty(self->project));
}

static void undoing_a_delete_restores_references(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(
        self, "{\"actors\": [{\"name\": \"a\", \"children\": [{\"id\": \"b\", \"name\": \"b\"}]},"
              "{\"name\": \"eye\", \"components\": {\"Camera2D\": {\"target\": {\"$actor\": \"b\"}}}}]}");
    ed_actor* a = named(scene, "a");
    ed_select_only(a);
    ed_actors_delete(&a, 1);
    assert_contains(text_of(self, scene->document), "{\"target\": null}");
    assert_int_equal(target_of(scene, "eye"), 0);
    assert_int_equal(self->project->selection.count, 0);
    ed_undo(self->project);
    assert_string_equal(outline(self, scene), "a(b) eye");
    assert_int_equal(target_of(scene, "eye"), named(scene, "b")->entity);
    assert_true(a->is_selected);
    assert_string_equal(log_of(self), "");
}

static void a_moved_actor_keeps_its_place_in_the_world(void** state)
{
    desk* self = *state;
    write_car(self);
    ed_scene* scene =
        desk_open(self, "{\"actors\": [{\"name\": \"a\", \"transform\": {\"position\": [1, 0]}},"
                        "{\"template\": \"Car\", \"transform\": {\"position\": [5, 0], \"rotation\": 90}}]}");
    ed_actor* a = named(scene, "a");
    ed_actors_move(&a, 1, (ed_spot){named(scene, "seat")});
    assert_string_equal(outline(self, scene), "car(wheel wheel seat(a))");
    assert_contains(text_of(self, scene->document),
                    "/s\", \"transform\": {\"position\": [0, 4], \"rotation\": -90}}");
    assert_like_a_game(self, scene);
    assert_false(ed_actor_can_move(named(scene, "car"), (ed_spot){a}, NULL));
    assert_false(ed_actor_can_move(named(scene, "seat"), (ed_spot){0}, NULL));
}

static void copies_refer_to_each_other_and_pass_between_scenes(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(
        self, "{\"actors\": [{\"id\": \"b\", \"name\": \"b\"},"
              "{\"name\": \"eye\", \"components\": {\"Camera2D\": {\"target\": {\"$actor\": \"b\"}}}}]}");
    fixture_write(self->files, "resources/scenes/other.scene", "{}");
    ed_scene* other = ed_scene_open(self->project, "resources/scenes/other.scene");
    ed_actor* both[] = {named(scene, "b"), named(scene, "eye")};
    char* text = ed_actors_copy(both, 2);
    assert_true(ed_actors_paste(other, (ed_spot){0}, text));
    assert_int_equal(target_of(other, "eye"), named(other, "b")->entity);
    assert_string_not_equal(named(other, "b")->id, "b");
    free(text);

    ed_actors_duplicate(both + 1, 1);
    assert_int_equal(count_occurrences(text_of(self, scene->document), "{\"$actor\": \"b\"}"), 2);
    assert_false(ed_actors_paste(other, (ed_spot){0}, "hello"));
    assert_like_a_game(self, other);
}

static void overrides_are_marked_reverted_and_applied(void** state)
{
    desk* self = *state;
    write_car(self);
    ed_scene* scene = desk_open(
        self,
        "{\"actors\": [{\"name\": \"a\", \"template\": \"Car\"}, {\"name\": \"b\", \"template\": \"Car\"}]}");
    ed_actor* a = named(scene, "a");
    ed_path sorting_order = ED_PATH("components", "Shape", "sorting_order");
    ed_actor_set(a, sorting_order, json(self, "5"));
    ed_sheet sheet = ed_sheet_open(a);
    assert_true(ed_sheet_is_own(&sheet, sorting_order) && sheet.components.items[0].is_inherited);
    ed_sheet_close(&sheet);
    ed_actor_set(a, sorting_order, NULL);
    assert_int_equal(count_occurrences(text_of(self, scene->document), "components"), 0);

    ed_actor_set(a, sorting_order, json(self, "7"));
    assert_true(ed_override_apply(a, sorting_order));
    assert_float_equal(
        ((pn_shape*)pn_get(scene->world, named(scene, "b")->entity, &pn_shape_type))->sorting_order, 7, 0);
    ed_actor* wheel = named(scene, "wheel");
    ed_actor_set(wheel, ED_PATH("name"), json(self, "\"spare\""));
    assert_true(ed_override_apply(wheel, ED_PATH("name")));
    assert_string_equal(outline(self, scene), "a(spare wheel seat) b(spare wheel seat)");
    assert_contains(text_of(self, ed_document_find(self->project, CAR)),
                    "{\"id\": \"wheel#2\", \"name\": \"wheel\"}");
    ed_actors_delete(&wheel, 1);
    assert_string_equal(outline(self, scene), "a(wheel seat) b(spare wheel seat)");
    assert_like_a_game(self, scene);
}

static void a_new_template_keeps_references_both_ways(void** state)
{
    desk* self = *state;
    const char* text = "{\"actors\": [{\"id\": \"o\", \"name\": \"out\", \"components\": {\"Camera2D\": "
                       "{\"target\": {\"$actor\": \"i\"}}}},"
                       "{\"name\": \"top\", \"transform\": {\"position\": [1, 2]}, \"children\": ["
                       "{\"id\": \"i\", \"name\": \"in\", \"components\": {\"Camera2D\": {\"target\": "
                       "{\"$actor\": \"o\"}}}}]}]}";
    ed_scene* scene = desk_open(self, text);
    assert_true(ed_template_make(named(scene, "top"), "Top"));
    assert_true(ed_actor_is_born(named(scene, "in")));
    assert_int_equal(target_of(scene, "out"), named(scene, "in")->entity);
    assert_int_equal(target_of(scene, "in"), named(scene, "out")->entity);
    assert_like_a_game(self, scene);
    assert_string_equal(log_of(self), "");
    assert_false(ed_template_make(named(scene, "out"), "top"));
    assert_false(ed_template_make(named(scene, "out"), "../x"));

    ed_undo(self->project);
    assert_string_equal(text_of(self, scene->document), text);
    assert_null(ed_template_find(self->project, "Top"));
}

static void an_actor_that_loses_its_transform_leaves_the_hierarchy(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(self, "{\"actors\": [{\"name\": \"a\", \"children\": [{\"name\": \"b\", "
                                      "\"children\": [{\"name\": \"c\"}]}]}]}");
    ed_actor_set(named(scene, "b"), ED_PATH("transform"), json(self, "null"));
    assert_string_equal(outline(self, scene), "a(c) b");
    assert_like_a_game(self, scene);
    assert_string_equal(log_of(self), "");
}

static void a_chain_may_be_deeper_than_json_nests(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(self, "{}");
    ed_actor* first = ed_actor_add(scene, (ed_spot){0}, json(self, "{}"));
    ed_actor* last = first;
    for (int i = 0; i < 150; i++) {
        last = ed_actor_add(scene, (ed_spot){last}, json(self, "{}"));
    }
    ed_actors_duplicate(&first, 1);
    assert_like_a_game(self, scene);
    ed_actors_delete(&first, 1);
    assert_int_equal(count_occurrences(outline(self, scene), "("), 150);
    assert_like_a_game(self, scene);
    assert_string_equal(log_of(self), "");
}

static void the_objects_of_a_map_are_not_doubled_by_an_edit(void** state)
{
    desk* self = *state;
    fixture_write(
        self->files, "resources/maps/m.tmx",
        "<map orientation=\"orthogonal\" width=\"1\" height=\"1\" tilewidth=\"8\" tileheight=\"8\">"
        "<objectgroup name=\"things\"><object id=\"1\" name=\"coin\" x=\"1\" y=\"1\"/></objectgroup></map>");
    ed_scene* scene = desk_open(
        self, "{\"actors\": [{\"name\": \"map\", \"components\": {\"Tilemap\": {\"map\": \"m\"}}}]}");
    for (int i = 0; i < 3; i++) {
        pn_world_tick(scene->world);
        assert_int_equal(count_occurrences(outline(self, scene), "coin"), 1);
        assert_ptr_equal(ed_actor_above(scene, pn_actor_find(scene->world, "coin")), named(scene, "map"));
        free(ed_component_add(named(scene, "map"), "Shape", NULL));
    }
}

static void scripts_do_not_run(void** state)
{
    desk* self = *state;
    fixture_write(self->files, "resources/component_types/Loud.lua", "error('ran')");
    ed_scene* scene = desk_open(
        self, "{\"actors\": [{\"name\": \"a\", \"transform\": {\"x\": 2}, \"components\": {\"Loud\": {}, "
              "\"Rigidbody\": {}, \"Velocity\": {\"linear\": [1, 1]}}}]}");
    for (int i = 0; i < 20; i++) {
        assert_true(pn_world_tick(scene->world));
    }
    assert_float_equal(pn_transform_world_position(scene->world, named(scene, "a")->entity).y, 0, 0);
    assert_float_equal(
        ((pn_rigidbody*)pn_get(scene->world, named(scene, "a")->entity, &pn_rigidbody_type))->x, 0, 0);
    ed_actor_set(named(scene, "a"), ED_PATH("enabled"), json(self, "false"));
    ed_sheet sheet = ed_sheet_open(named(scene, "a"));
    assert_true(sheet.components.items[0].is_script);
    ed_sheet_close(&sheet);
    assert_string_equal(log_of(self), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(an_edit_changes_only_its_own_text),
        DESK_TEST(new_actors_are_indented_like_the_file),
        DESK_TEST(a_drag_is_one_step),
        DESK_TEST(undoing_a_delete_restores_references),
        DESK_TEST(a_moved_actor_keeps_its_place_in_the_world),
        DESK_TEST(copies_refer_to_each_other_and_pass_between_scenes),
        DESK_TEST(overrides_are_marked_reverted_and_applied),
        DESK_TEST(a_new_template_keeps_references_both_ways),
        DESK_TEST(an_actor_that_loses_its_transform_leaves_the_hierarchy),
        DESK_TEST(a_chain_may_be_deeper_than_json_nests),
        DESK_TEST(the_objects_of_a_map_are_not_doubled_by_an_edit),
        DESK_TEST(scripts_do_not_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
