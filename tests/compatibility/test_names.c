// Holds the engine to names.txt. With --update, it adds new names to that list. It never takes one out.
#include "app/config.h"
#include "base/file.h"
#include "cli/describe/lua_api.h"
#include "cli/native.h"
#include "ecs/field.h"
#include "net/host.h"
#include "pinion/pinion.h"
#include "support/fixture.h"

#include <stdio.h>
#include <string.h>

static bool updating;

// A saved scene leaves out what has its default, so a default is as much a promise as a name.
static void list_fields(pni_buffer* names, const char* owner, const pn_type* type)
{
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        char* name = pni_format("%s.%s", owner, field->name);
        if (field->kind == PN_ENUM) {
            pni_buffer_print(names, "field %s = %s\n", name, field->choices[(int)field->initial]);
        } else if (field->kind == PN_TEXT || field->kind == PN_ENTITY || field->kind == PN_LIST) {
            pni_buffer_print(names, "field %s\n", name);
        } else {
            pni_buffer_print(names, "field %s = %.10g\n", name, field->initial);
        }
        for (size_t i = 0; field->choices && field->choices[i]; i++) {
            pni_buffer_print(names, "word %s %s\n", name, field->choices[i]);
        }
        if (field->element && !pni_is_bare(field->element)) {
            list_fields(names, name, field->element);
        }
        free(name);
    }
}

static void list_types(pni_buffer* names, const pn_world* world)
{
    const pn_type* const unregistered[] = {&pn_transform_type, &pn_window_settings_type,
                                           &pni_game_config_type, &pni_net_def_type};
    for (size_t i = 0; i < PNI_COUNT(unregistered); i++) {
        list_fields(names, unregistered[i]->name, unregistered[i]);
    }
    const pn_type* type;
    for (size_t i = 0; (type = pn_registered(world, i)); i++) {
        list_fields(names, type->name, type);
    }
}

static void list_lua(pni_buffer* names, const pn_world* world)
{
    pni_lua_api api = {0};
    assert_true(pni_lua_api_parse(&api, pni_lua_descriptions(), NULL));
    pni_lua_api_add_words(&api, world);
    pni_lua_api_add_types(&api, world);
    for (size_t i = 0; i < api.names.count; i++) {
        const pni_lua_name* name = &api.names.items[i];
        const char* joint = name->sort == PNI_LUA_METHOD ? ":" : ".";
        if (name->name[0]) {
            pni_buffer_print(names, "lua %s%s%s\n", name->owner, name->owner[0] ? joint : "", name->name);
        }
    }
    pni_lua_api_free(&api);
}

const pni_kit* const pni_native_kit = NULL;
const pn_plugin* const* const pni_native_plugins = NULL;

static void list_options(pni_buffer* names)
{
    const pni_command* const commands[] = {&pni_new_command,   &pni_create_command,  &pni_run_command,
                                           &pni_edit_command,  &pni_build_command,   &pni_check_command,
                                           &pni_test_command,  &pni_convert_command, &pni_merge_command,
                                           &pni_export_command};
    for (size_t i = 0; i < PNI_COUNT(commands); i++) {
        pni_buffer_print(names, "command %s\n", commands[i]->name);
        for (const pni_option* option = commands[i]->options; option->name; option++) {
            pni_buffer_print(names, "command %s %s\n", commands[i]->name, option->name);
        }
    }
}

static void no_public_name_has_gone(void** state)
{
    const fixture* self = *state;
    pn_plugin_add(self->world, &pn_script_plugin);
    pni_buffer names = {0};
    list_types(&names, self->world);
    list_lua(&names, self->world);
    list_options(&names);
    pni_bytes text = pni_buffer_finish(&names);
    const char* const arguments[] = {SOURCE_FOLDER, text.data, updating ? "update" : ""};
    pn_script_arguments(self->world, PNI_COUNT(arguments), arguments);
    pn_script_run(self->world, "dofile(arg[1] .. '/tests/compatibility/names.lua')");
    free(text.data);
    assert_string_equal(self->log, "");
}

static void the_version_is_the_same_everywhere(void** state)
{
    (void)state;
    char* numbers = pni_format("%d.%d.%d", PN_VERSION_MAJOR, PN_VERSION_MINOR, PN_VERSION_PATCH);
    assert_string_equal(numbers, PN_VERSION);
    assert_string_equal(numbers, PROJECT_VERSION);
    free(numbers);
}

int main(int argc, char** argv)
{
    updating = argc > 1 && strcmp(argv[1], "--update") == 0;
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(no_public_name_has_gone),
        cmocka_unit_test(the_version_is_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
