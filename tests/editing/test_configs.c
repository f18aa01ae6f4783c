// Settings, keys and the items of lists, in a project's plain files.
#include "app/config.h"
#include "ecs/field.h"
#include "editing/desk.h"
#include "model/configs.h"
#include "model/lists.h"
#include "pinion/physics2d.h"

#define LIST ED_PATH("a")

static ed_document* open_text(desk* self, const char* path, const char* text)
{
    ed_document* document = ed_document_open(self->project, path);
    assert_true(ed_document_replace(document, text, strlen(text), "Replace", &(pn_error){0}));
    return document;
}

static void an_item_changes_and_the_comments_of_others_stay(void** state)
{
    static const struct {
        const char* before;
        size_t index;
        const char *value, *after;
    } cases[] = {
        {"{\"a\": []}", 0, "1", "{\"a\": [1]}"},
        {"{\"a\": {}}", 0, "1", "{\"a\": [1]}"},
        {"{\"b\": 0}", 0, "1", "{\"b\": 0, \"a\": [1]}"},
        {"{\"a\": \"x\"}", 1, "{\"k\": 1}", "{\"a\": [\"x\", {\"k\": 1}]}"},
        {"{\"a\": [1 /* one */, 2]}", 1, "3", "{\"a\": [1 /* one */, 3]}"},
        {"{\"a\": [\r\n  1 // one\r\n]}", 1, "2", "{\"a\": [\r\n  1, // one\r\n  2\r\n]}"},
        {"{\"a\": [\n  1,\n]}", 1, "2", "{\"a\": [\n  1,\n  2,\n]}"},
        {"{\"a\": [\n  1, // one\n  2\n]}", 1, NULL, "{\"a\": [\n  1 // one\n]}"},
        {"{\"a\": [ 1 /* one */ ]}", 1, "2", "{\"a\": [ 1 /* one */, 2 ]}"},
        {"{\"a\": [1, 2]}", 0, NULL, "{\"a\": [2]}"},
    };
    desk* self = *state;
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        char* path = pni_format("resources/%zu.json", i);
        fixture_write(self->files, path, cases[i].before);
        ed_document* document = ed_document_open(self->project, path);
        free(path);
        ed_entry_set_item(document->root, LIST, cases[i].index,
                          cases[i].value ? json(self, cases[i].value) : NULL);
        assert_string_equal(text_of(self, document), cases[i].after);
        assert_true(ed_undo(self->project));
        assert_string_equal(text_of(self, document), cases[i].before);
    }
}

static void an_item_goes_first_with_its_comment(void** state)
{
    desk* self = *state;
    ed_document* document = open_text(self, ED_GAME_CONFIG, "{\"a\": [\n  1, // one\n  2 // two\n]}");
    ed_entry_put_first(document->root, LIST, 1);
    assert_string_equal(text_of(self, document), "{\"a\": [\n  2, // two\n  1 // one\n]}");
    document = open_text(self, ED_GAME_CONFIG, "{\"a\": [1, 2, 3]}");
    ed_entry_put_first(document->root, LIST, 1);
    assert_string_equal(text_of(self, document), "{\"a\": [2, 1, 3]}");
}

static void a_key_is_renamed_in_its_place(void** state)
{
    desk* self = *state;
    ed_document* document = open_text(self, ED_GAME_CONFIG, "{\"a\": {\"x\\\"\" /* : */ : 1, \"y\": 2}}");
    ed_entry_rename(document->root, ED_PATH("a", "x\""), "z\\");
    assert_string_equal(text_of(self, document), "{\"a\": {\"z\\\\\" /* : */ : 1, \"y\": 2}}");
}

static void a_setting_is_stored_and_reset_under_any_of_its_names(void** state)
{
    desk* self = *state;
    ed_document* document = open_text(
        self, ED_RENDERING_CONFIG, "{\"width\": 1, \"x_resolution\": 2, \"clear_color_g\": 7, \"mine\": 0}");
    ed_config config = ed_config_open(self->project, ED_RENDERING_SETTINGS);
    pn_window_settings* settings = config.data;
    assert_int_equal(settings->width, 2);
    assert_int_equal(settings->background.g, 7);
    uint64_t look = ed_config_look(&config);
    settings->vsync = false;
    assert_int_equal(ed_config_look(&config), look);
    settings->width = 3;
    assert_int_not_equal(ed_config_look(&config), look);
    ed_config_store(&config, pni_field_find(config.type, "width"));
    ed_config_store(&config, pni_field_find(config.type, "background"));
    ed_config_close(&config);
    assert_string_equal(text_of(self, document),
                        "{\"x_resolution\": 3, \"mine\": 0, \"background\": [255, 7, 255, 255]}");

    config = ed_config_open(self->project, ED_RENDERING_SETTINGS);
    ed_config_reset(&config, pni_field_find(config.type, "width"));
    ed_config_close(&config);
    assert_null(pni_value_member(ed_document_value(document), "x_resolution"));
}

static void the_defaults_are_a_games_and_have_docs(void** state)
{
    desk* self = *state;
    pn_vec2 gravity = pn_physics2d_gravity(desk_open(self, "{}")->world);
    for (ed_config_part part = 0; part < ED_CONFIG_PARTS; part++) {
        ed_config config = ed_config_open(self->project, part);
        for (const pn_field* field = config.type->fields; field->name; field++) {
            assert_non_null(field->doc);
        }
        if (part == ED_GAME_SETTINGS) {
            assert_memory_equal(&((pni_game_config*)config.data)->gravity, &gravity, sizeof gravity);
        }
        ed_config_close(&config);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(an_item_changes_and_the_comments_of_others_stay),
        DESK_TEST(an_item_goes_first_with_its_comment),
        DESK_TEST(a_key_is_renamed_in_its_place),
        DESK_TEST(a_setting_is_stored_and_reset_under_any_of_its_names),
        DESK_TEST(the_defaults_are_a_games_and_have_docs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
