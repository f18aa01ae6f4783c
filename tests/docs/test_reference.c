// Holds the reference pages to the engine. With --update, it writes docs/components.md.
#include "base/file.h"
#include "ecs/field.h"
#include "lua/testing.h"
#include "pinion/pinion.h"
#include "support/fixture.h"

#include <stdio.h>
#include <string.h>

static bool updating;

static void write_default(FILE* page, const pn_field* field)
{
    if (field->kind == PN_BOOL) {
        fputs(field->initial != 0 ? "true" : "false", page);
    } else if (field->kind == PN_ENUM) {
        fprintf(page, "`\"%s\"`", field->choices[(int)field->initial]);
    } else if (field->kind == PN_INT && field->choices && field->initial > field->max) {
        fprintf(page, "`\"%s\"`", field->choices[(int)(field->initial - field->max) - 1]);
    } else if (field->kind == PN_TEXT) {
        fputs("`\"\"`", page);
    } else if (field->kind == PN_COLOR) {
        unsigned initial = (unsigned)field->initial;
        fprintf(page, "`\"#%08x\"`", initial > UINT8_MAX ? initial : initial * 0x01010101u);
    } else if (field->kind == PN_ENTITY || field->kind == PN_LIST) {
        fputs("none", page);
    } else {
        fprintf(page, "%.10g", field->initial);
    }
}

static void write_values(FILE* page, const pn_field* field)
{
    static const char* const kinds[] = {
        [PN_BOOL] = "boolean", [PN_INT] = "integer",
        [PN_FLOAT] = "number", [PN_ENUM] = "",
        [PN_TEXT] = "string",  [PN_VEC2] = "Vector2",
        [PN_VEC3] = "Vector3", [PN_ROTATION] = "number or Vector3",
        [PN_COLOR] = "colour", [PN_ENTITY] = "actor",
        [PN_LIST] = "list",
    };
    fputs(kinds[field->kind], page);
    if (field->max == INT32_MAX) {
        fprintf(page, ", from %g", field->min);
    } else if (field->min != field->max) {
        fprintf(page, ", %g to %g", field->min, field->max);
    }
    for (size_t i = 0; field->choices && field->choices[i]; i++) {
        fprintf(page, "%s`\"%s\"`", i > 0 || field->kind == PN_INT ? ", " : "", field->choices[i]);
    }
}

static void write_replication(FILE* page, const pn_type* type)
{
    if (!type->replicated) {
        return;
    }
    const char* separator = ", except";
    fputs(" It is [replicated](multiplayer.md#what-is-sent)", page);
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        if (field->flags & (PN_FIELD_TRANSIENT | PN_FIELD_COSMETIC) ||
            (field->flags & PN_FIELD_LOCAL) == PN_FIELD_LOCAL) {
            fprintf(page, "%s `%s`", separator, field->name);
            separator = ",";
        }
    }
    fputc('.', page);
}

static void write_type(FILE* page, const pn_type* type)
{
    fprintf(page, "\n## %s\n\n%s", type->name, type->doc);
    write_replication(page, type);
    fputs("\n\n| Field | Default | Takes | Unit | Meaning |\n|---|---|---|---|---|\n", page);
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        assert_non_null(field->doc);
        fprintf(page, "| `%s` | ", field->name);
        write_default(page, field);
        fputs(" | ", page);
        write_values(page, field);
        fprintf(page, " | %s | %s |\n", field->unit ? field->unit : "", field->doc);
    }
    if (type->methods) {
        fputs("\n| Method | Meaning |\n|---|---|\n", page);
    }
    for (const pn_method* method = type->methods; method && method->name; method++) {
        const char* parameter = method->set_float ? "number" : "";
        fprintf(page, "| `%s(%s", method->name, method->set_vec2 ? "Vector2" : parameter);
        for (size_t i = 0; method->arguments && method->arguments->fields[i].name; i++) {
            fprintf(page, "%s%s", i > 0 ? ", " : "", method->arguments->fields[i].name);
        }
        fprintf(page, ")` | %s |\n", method->doc);
    }
}

static pni_bytes read_page(const char* path)
{
    pni_bytes page;
    pn_error error;
    assert_true(pni_file_read(path, PNI_MEBIBYTE, &page, &error));
    return page;
}

static void the_components_page_is_made_from_the_field_tables(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_plugin_add(world, &pn_script_plugin);
    pni_bytes made;
    FILE* page = open_memstream(&made.data, &made.size);
    fputs("# Built-in components\n\nThis page is generated from the engine's field tables. A "
          "[scene](scenes.md) sets a "
          "field by its name, and so does\n[a script](lua.md#components). A vector whose default is one "
          "number has it on each axis.\n",
          page);
    write_type(page, &pn_transform_type);
    for (size_t i = 0; pn_registered(world, i); i++) {
        write_type(page, pn_registered(world, i));
    }
    write_type(page, &pn_window_settings_type);
    fclose(page);

    pn_error error;
    assert_true(!updating || pni_file_write(DOCS_FOLDER "/components.md", made.data, made.size, &error));
    pni_bytes kept = read_page(DOCS_FOLDER "/components.md");
    if (strcmp(kept.data, made.data) != 0) {
        fail_msg("%s", "docs/components.md is stale; run this test with --update");
    }
    free(kept.data);
    free(made.data);
}

static void never_mind(void* context)
{
    (void)context;
}

static void the_testing_page_has_every_function_and_no_other(void** state)
{
    const fixture* self = *state;
    pn_plugin_add(self->world, &pn_script_plugin);
    pni_bytes page = read_page(DOCS_FOLDER "/testing.md");
    pn_script_arguments(self->world, 1, (const char* const*)&page.data);
    fixture_write(
        self, "page.lua",
        "for name in pairs(Test) do assert(arg[1]:find('`Test.' .. name .. '(', 1, true), name) end\n"
        "for name in arg[1]:gmatch('Test%.(%w+)%(') do assert(Test[name], name) end");
    assert_true(pni_lua_load_tests(self->world, "page.lua", &(pni_test_host){.watch = never_mind}));
    assert_string_equal(self->log, "");
    free(page.data);
}

int main(int argc, char** argv)
{
    updating = argc > 1 && strcmp(argv[1], "--update") == 0;
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_components_page_is_made_from_the_field_tables),
        FIXTURE_TEST(the_testing_page_has_every_function_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
