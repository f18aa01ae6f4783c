#include "assets/assets.h"
#include "ecs/field.h"
#include "editing/desk.h"
#include "model/form.h"
#include "model/script_fields.h"

#define CAR "resources/actor_templates/Car.template"

static void assert_json(desk* self, const pni_value* value, const char* expected)
{
    assert_non_null(value);
    if (!pni_value_equal(value, json(self, expected))) {
        fail_msg("%s is not %s", pni_json_write(value), expected);
    }
}

static void assert_actor_has(desk* self, const char* name, ed_path path, const char* expected)
{
    ed_sheet sheet = ed_sheet_open(named(self->scene, name));
    assert_json(self, ed_sheet_get(&sheet, path), expected);
    ed_sheet_close(&sheet);
}

static ed_form_section* section_at(ed_form* form, size_t index)
{
    ed_form_update(form, SIZE_MAX);
    assert_true(index < form->sections.count);
    return &form->sections.items[index];
}

static ed_form_row* row_at(ed_form* form, size_t index, const char* name)
{
    ed_form_row* row = ed_form_find(section_at(form, index), name);
    assert_non_null(row);
    return row;
}

static void set(ed_form* form, size_t index, const char* name, const pni_value* value, unsigned parts)
{
    const ed_form_section* section = section_at(form, index);
    ed_form_set(form, section, row_at(form, index, name), value, parts);
}

static void act(ed_form* form, size_t index, const char* name, ed_form_action action)
{
    const ed_form_section* section = section_at(form, index);
    ed_form_do(form, section, name ? row_at(form, index, name) : NULL, action);
}

static void assert_defaults(desk* self, const char* script, const char* expected)
{
    pni_arena arena = {0};
    ed_script_fields fields = ed_script_fields_read(script, "Gun", &arena);
    pni_values members = {0};
    for (size_t i = 0; i < fields.count; i++) {
        pni_values_put(&members, fields.items[i].name, fields.items[i].value);
    }
    pni_value all = pni_values_finish(&members, PNI_OBJECT, &arena);
    assert_json(self, &all, expected);
    free(fields.items);
    pni_arena_free(&arena);
}

static void a_scripts_literal_fields_are_read_from_its_text(void** state)
{
    const char* script =
        "\xEF\xBB\xBFlocal other = { no = 1 }\r\n-- Gun = { no = 2 }\r\n"
        "Gun = { a = -1.5e-1, b = 0x10; c = 'it\\'s', sum = 1 + 2, call = f(1, 2), d = .5,\r\n"
        "  f = function(x, y) local no, z = 1, 2 end, ['e'] = { 1, { k = true } },\r\n"
        "  v = Vector2(1, -2), text = 'a' .. b, target = nil }\r\n"
        "Gun.late = 3\r\nfunction Gun:Fire() Gun.no = 4 end";
    assert_defaults(*state, script,
                    "{\"a\": -0.15, \"b\": 16, \"c\": \"it's\", \"d\": 0.5, \"e\": [1, {\"k\": true}],"
                    "\"v\": {\"$vector\": [1, -2]}, \"target\": null, \"late\": 3}");
    assert_defaults(*state, "local M = { a = 1 }\nreturn M", "{\"a\": 1}");
    assert_defaults(*state, "return { a = false }", "{\"a\": false}");
    for (size_t length = 0; length < strlen(script); length++) {
        char* start = pni_copy_span(script, length);
        pni_arena arena = {0};
        ed_script_fields fields = ed_script_fields_read(start, "Gun", &arena);
        assert_true(fields.count <= 9);
        free(fields.items);
        pni_arena_free(&arena);
        free(start);
    }
}

static void several_actors_keep_the_parts_that_are_not_edited(void** state)
{
    desk* self = *state;
    const char* text =
        "{\"actors\": [{\"name\": \"a\", \"transform\": {\"x\": 1, \"y\": 2}, \"components\": "
        "{\"Collider\": {\"mask\": 1}, \"Shape\": {}}}, {\"name\": \"b\", \"transform\": "
        "{\"position\": [1, 5]}, \"components\": {\"c\": {\"type\": \"Collider\", \"mask\": 2}}}]}";
    desk_open(self, text);
    ed_select(named(self->scene, "a"), true);
    ed_select(named(self->scene, "b"), true);
    ed_form form = {self->project};
    ed_form_update(&form, 1);
    assert_int_equal(form.compared, 1);
    assert_int_equal(row_at(&form, 1, "position")->mixed, 2);
    assert_null(ed_form_find(section_at(&form, 1), "x"));
    assert_int_equal(row_at(&form, 2, "mask")->mixed, 3);
    assert_true(section_at(&form, 3)->is_lacking);

    set(&form, 1, "position", json(self, "[7, 0, 0]"), 1);
    set(&form, 2, "mask", json(self, "5"), 4);
    assert_actor_has(self, "a", ED_PATH("transform"), "{\"position\": [7, 2, 0]}");
    assert_actor_has(self, "b", ED_PATH("transform"), "{\"position\": [7, 5]}");
    assert_actor_has(self, "b", ED_PATH("components", "c", "mask"), "6");
    assert_true(ed_undo(self->project) && ed_undo(self->project));
    assert_string_equal(text_of(self, self->scene->document), text);

    act(&form, 1, "position", ED_FORM_RESET);
    assert_false(row_at(&form, 1, "position")->is_changed);
    act(&form, 1, NULL, ED_FORM_REMOVE);
    assert_true(section_at(&form, 1)->is_lacking);
    ed_form_add_transform(&form);
    assert_false(section_at(&form, 1)->is_lacking);
    ed_form_clear(&form);
}

static void overrides_are_reverted_applied_and_reset(void** state)
{
    desk* self = *state;
    fixture_write(self->files, CAR, "{\"components\": {\"Shape\": {\"sorting_order\": 2}}}");
    desk_open(
        self,
        "{\"actors\": [{\"name\": \"a\", \"template\": \"Car\"}, {\"name\": \"b\", \"template\": \"Car\"}]}");
    ed_select_only(named(self->scene, "a"));
    ed_form form = {self->project};
    assert_false(row_at(&form, 2, "sorting_order")->is_override);
    act(&form, 2, "sorting_order", ED_FORM_RESET);
    assert_json(self, &row_at(&form, 2, "sorting_order")->value, "0");
    assert_true(row_at(&form, 2, "sorting_order")->is_override);
    act(&form, 2, "sorting_order", ED_FORM_REVERT);
    assert_json(self, &row_at(&form, 2, "sorting_order")->value, "2");
    set(&form, 2, "sorting_order", json(self, "9"), ED_ALL_PARTS);
    act(&form, 2, "sorting_order", ED_FORM_APPLY);
    assert_false(row_at(&form, 2, "sorting_order")->is_override);
    assert_actor_has(self, "b", ED_PATH("components", "Shape", "sorting_order"), "9");
    act(&form, 2, NULL, ED_FORM_REMOVE);
    assert_int_equal(section_at(&form, 2)->kind, ED_SECTION_REMOVED);
    act(&form, 2, NULL, ED_FORM_REVERT);
    assert_int_equal(section_at(&form, 2)->kind, ED_SECTION_COMPONENT);
    ed_form_clear(&form);
}

static void a_script_gets_rows_which_its_layout_dresses(void** state)
{
    desk* self = *state;
    fixture_write(self->files, "resources/component_types/Gun.lua",
                  "Gun = {\n speed = 2, -- How fast.\n aim = Vector2(1, 2), target = nil, mode = 'one' }");
    desk_open(self, "{\"actors\": [{\"name\": \"a\", \"components\": {\"Gun\": {\"extra\": {\"k\": 1}}}}, "
                    "{\"name\": \"b\"}]}");
    ed_select_only(named(self->scene, "a"));
    ed_form form = {self->project};
    assert_string_equal(row_at(&form, 2, "speed")->field.doc, "How fast.");
    assert_int_equal(row_at(&form, 2, "extra")->kind, ED_ROW_JSON);
    set(&form, 2, "aim", json(self, "[0, 5]"), 2);
    assert_actor_has(self, "a", ED_PATH("components", "Gun", "aim"), "{\"$vector\": [1, 5]}");
    pni_arena arena = {0};
    pni_value reference = pni_value_reference(named(self->scene, "b")->entity, &arena);
    set(&form, 2, "target", &reference, ED_ALL_PARTS);
    assert_int_equal(pni_value_entity(&row_at(&form, 2, "target")->value), named(self->scene, "b")->entity);
    pni_arena_free(&arena);

    assert_false(ed_form_notice_files(&form));
    fixture_write(self->files, "editor/Gun.json",
                  "{\"rows\": [{\"field\": \"mode\", \"choices\": [\"one\", \"many\"]},\n"
                  "{\"field\": \"speed\", \"when\": {\"mode\": \"many\"}},\n"
                  "{\"button\": \"Spray\", \"set\": {\"mode\": \"many\"}}, {\"field\": \"sped\"}]}");
    assert_true(ed_form_notice_files(&form));
    const ed_form_section* gun = section_at(&form, 2);
    assert_int_equal(gun->rows.count, 7);
    assert_int_equal(gun->rows.items[0].field.kind, PN_ENUM);
    assert_non_null(strstr(gun->rows.items[3].label, "editor/Gun.json:3: "));
    assert_false(ed_form_shows(gun, &gun->rows.items[1]));
    ed_form_set_all(&form, gun, &gun->rows.items[2].value);
    gun = section_at(&form, 2);
    assert_true(ed_form_shows(gun, &gun->rows.items[1]));
    ed_form_clear(&form);
}

static void every_field_of_every_type_takes_its_own_value(void** state)
{
    desk* self = *state;
    desk_open(self, "{\"actors\": [{\"name\": \"a\"}]}");
    ed_select_only(named(self->scene, "a"));
    ed_form form = {self->project};
    const pn_type* type;
    for (size_t i = 0; (type = pn_registered(self->scene->world, i)); i++) {
        if (pn_resource(self->scene->world, type)) {
            continue;
        }
        ed_form_add_component(&form, type->name);
        const ed_form_section* section = section_at(&form, 2);
        void* data = pni_struct_create(type);
        for (size_t j = 0; j < section->rows.count; j++) {
            const ed_form_row* row = &section->rows.items[j];
            if (row->is_changed || !pni_field_write(NULL, type, row->declared, data, &row->value, NULL)) {
                fail_msg("%s of %s", row->label, type->name);
            }
        }
        pni_struct_destroy(type, data);
        assert_true(ed_undo(self->project));
    }
    ed_form_clear(&form);
}

static void items_of_a_list_keep_their_unknown_members(void** state)
{
    desk* self = *state;
    desk_open(self, "{\"actors\": [{\"name\": \"a\", \"components\": {\"Model\": {\"morphs\": "
                    "[{\"name\": \"x\"}, {\"name\": \"y\", \"mine\": 1}]}}}]}");
    ed_select_only(named(self->scene, "a"));
    ed_form form = {self->project};
    pni_value rest = row_at(&form, 2, "morphs")->value;
    assert_int_equal(rest.count, 2);
    rest.count--;
    rest.items++;
    set(&form, 2, "morphs", &rest, ED_ALL_PARTS);
    const pni_value* list = &row_at(&form, 2, "morphs")->value;
    assert_int_equal(list->count, 1);
    assert_json(self, pni_value_member(list->items, "mine"), "1");
    ed_form_clear(&form);
}

static void a_file_gets_its_shortest_name(void** state)
{
    desk* self = *state;
    fixture_write(self->files, "resources/images/ui/ship.png", "");
    desk_open(self, "{}");
    const pni_shelf* shelf = &pni_reader_of(PN_ASSET_IMAGE)->shelf;
    char* name = ed_form_name_of_file(self->project, shelf, "resources/images/ui/ship.png");
    assert_string_equal(name, "ui/ship");
    assert_null(ed_form_name_of_file(self->project, shelf, MAIN_SCENE));
    ed_form form = {self->project, self->scene};
    assert_false(ed_form_asset_is_missing(&form, PN_ASSET_IMAGE, name));
    assert_true(ed_form_asset_is_missing(&form, PN_ASSET_IMAGE, "ship"));
    free(name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_scripts_literal_fields_are_read_from_its_text),
        DESK_TEST(several_actors_keep_the_parts_that_are_not_edited),
        DESK_TEST(overrides_are_reverted_applied_and_reset),
        DESK_TEST(a_script_gets_rows_which_its_layout_dresses),
        DESK_TEST(every_field_of_every_type_takes_its_own_value),
        DESK_TEST(items_of_a_list_keep_their_unknown_members),
        DESK_TEST(a_file_gets_its_shortest_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
