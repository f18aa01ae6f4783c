// The rows of the hierarchy, the presets, and signal connections.
#include "editing/desk.h"
#include "model/outline.h"
#include "model/presets.h"
#include "model/wiring.h"

static bool has_part(const char* search, const char* text)
{
    return strstr(text, search) != NULL;
}

static void assert_rows(ed_outline* list, const char* search, const char* expected)
{
    pn_text_set(&list->search, search);
    list->is_stale = true;
    assert_true(ed_outline_update(list));
    pni_buffer text = {0};
    for (size_t i = 0; i < list->rows.count; i++) {
        ed_outline_row row = list->rows.items[i];
        pni_buffer_print(&text, "%s%d ",
                         row.actor ? pn_actor_name(list->scene->world, row.actor->entity) : "-", row.depth);
    }
    pni_push(text, '\0');
    assert_string_equal(text.items, expected);
    free(text.items);
}

static void assert_names(pni_names names, size_t count, const char* const* expected)
{
    assert_true(names.count >= count);
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(names.items[i], expected[i]);
    }
    pni_names_free(&names);
}

static ed_scene* open_house(desk* self)
{
    fixture_write(self->files, "resources/component_types/Door.lua",
                  "\xef\xbb\xbf"
                  "Door = {\r\n  Knock = function(self) end,\r\n}\r\n-- function Door:Gone()\r\n"
                  "--[[\r\nfunction Door:Old()\r\n]]\r\nlocal function helper() end\r\n"
                  "function Door:Open()\r\n  self.actor:Emit('Opened')\r\nend\r\nDoor.Shut = function() end");
    fixture_write(self->files, "resources/actor_templates/Gate.template",
                  "{\"id\": \"gate\", \"components\": {\"Door\": {}}, \"children\": [{\"name\": \"bell\", "
                  "\"components\": {\"Signals\": {\"connections\": [{\"signal\": \"OnClick\", \"target\": "
                  "{\"$actor\": \"gate\"}, \"method\": \"Knock\"}]}}}]}");
    return desk_open(self, "{\"actors\": [{\"name\": \"rules\", \"transform\": null}, {\"name\": \"house\", "
                           "\"children\": [{\"name\": \"front\", \"template\": \"Gate\"}]}, "
                           "{\"name\": \"mat\", \"tag\": \"soft\", \"components\": {\"Sprite\": {}}}]}");
}

static void rows_follow_folds_and_searches(void** state)
{
    ed_scene* scene = open_house(*state);
    ed_outline list = {scene, has_part};
    assert_rows(&list, NULL, "house1 mat1 -1 rules1 ");
    ed_outline_unfold(&list, named(scene, "bell"));
    assert_rows(&list, NULL, "house1 front2 bell3 mat1 -1 rules1 ");
    assert_rows(&list, "soft", "mat1 ");
    assert_rows(&list, "Sprite", "mat1 ");
    assert_rows(&list, "Door", "front1 ");
    assert_rows(&list, "bel", "bell1 ");
    assert_rows(&list, "name", "");
    ed_outline_free(&list);
}

static void a_large_scene_is_listed_in_slices(void** state)
{
    enum {
        COUNT = 1500
    };
    pni_buffer text = {0};
    pni_buffer_print(&text, "{\"actors\": [");
    for (int i = 0; i < COUNT; i++) {
        pni_buffer_print(&text, "{\"name\": \"a%d\", \"components\": {\"Timer\": {}}},", i);
    }
    pni_buffer_print(&text, "]}");
    pni_push(text, '\0');
    ed_scene* scene = desk_open(*state, text.items);
    free(text.items);
    ed_outline list = {scene, has_part, pni_copy_text("Timer")};
    assert_false(ed_outline_update(&list));
    ed_actors_delete((ed_actor*[]){named(scene, "a0")}, 1);
    assert_false(ed_outline_update(&list));
    assert_true(ed_outline_update(&list));
    assert_int_equal(list.rows.count, COUNT - 1);
    assert_ptr_equal(list.rows.items[0].actor, named(scene, "a1"));
    ed_outline_free(&list);
}

static void every_preset_loads_without_a_complaint(void** state)
{
    desk* self = *state;
    ed_scene* scene = desk_open(self, "{}");
    for (const ed_preset* preset = ed_presets; preset->name; preset++) {
        assert_non_null(ed_preset_add(scene, (ed_spot){0}, preset));
    }
    assert_string_equal(log_of(self), "");
    assert_true(pn_has(scene->world, named(scene, "Actor")->entity, &pn_transform_type));
    assert_false(pn_has(scene->world, named(scene, "Manager")->entity, &pn_transform_type));
}

static void names_are_found_in_scripts(void** state)
{
    ed_actor* front = named(open_house(*state), "front");
    assert_names(ed_signal_names(front), 2, ED_PATH("Opened", "OnClick"));
    pni_names methods = ed_method_names(front);
    assert_int_equal(methods.count, 3);
    assert_names(methods, 3, ED_PATH("Knock", "Open", "Shut"));
}

static size_t count_wires(const ed_scene* scene, bool of_selection)
{
    ed_wires wires = ed_wires_of(scene, of_selection);
    free(wires.items);
    return wires.count;
}

static void connections_are_changed_and_undone(void** state)
{
    desk* self = *state;
    ed_scene* scene = open_house(self);
    ed_actor *bell = named(scene, "bell"), *front = named(scene, "front"), *mat = named(scene, "mat");
    ed_wire_put(NULL, bell, (pn_connection){"OnPress", front->entity, "Gone"});
    assert_int_equal(ed_wire_read((ed_wire){bell, 0})->target, front->entity);
    assert_null(ed_wire_fault(scene, ed_wire_read((ed_wire){bell, 0})));
    assert_contains(ed_wire_fault(scene, ed_wire_read((ed_wire){bell, 1})), "method");

    ed_wire_put(&(ed_wire){bell, 1}, mat, (pn_connection){"OnPress", front->entity, "Open"});
    assert_int_equal(count_wires(scene, false), 2);
    ed_select_only(mat);
    assert_int_equal(count_wires(scene, true), 1);
    assert_like_a_game(self, scene);

    ed_actors_delete(&front, 1);
    assert_contains(ed_wire_fault(scene, ed_wire_read((ed_wire){mat, 0})), "missing");
    ed_wire_remove((ed_wire){mat, 0});
    assert_int_equal(count_wires(scene, false), 0);
    for (int i = 0; i < 4; i++) {
        assert_true(ed_undo(self->project));
    }
    assert_null(ed_next_undo(self->project));
    assert_int_equal(count_wires(scene, false), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(rows_follow_folds_and_searches),         DESK_TEST(a_large_scene_is_listed_in_slices),
        DESK_TEST(every_preset_loads_without_a_complaint), DESK_TEST(names_are_found_in_scripts),
        DESK_TEST(connections_are_changed_and_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
