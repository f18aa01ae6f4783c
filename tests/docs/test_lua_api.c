// Holds the descriptions of the Lua API to the engine, and the manual to them.
#include "base/file.h"
#include "docs/lua_api.h"
#include "support/program.h"

#include <stdio.h>

static void print_slots(pni_buffer* out, const char* key, const pni_lua_slots* slots)
{
    pni_buffer_print(out, "%s = {", key);
    for (size_t i = 0; i < slots->count; i++) {
        const pni_lua_slot* slot = &slots->items[i];
        pni_buffer_print(out, "{name = '%s', type = [=[%s]=], optional = %s},", slot->name, slot->type,
                         slot->optional ? "true" : "false");
    }
    pni_buffer_print(out, "}, ");
}

static char* as_lua_table(const pni_lua_api* api, size_t described)
{
    static const char* const sorts[] = {"namespace", "class", "alias", "field", "function", "method"};
    pni_buffer out = {0};
    pni_buffer_print(&out, "return {\n");
    for (size_t i = 0; i < api->names.count; i++) {
        const pni_lua_name* name = &api->names.items[i];
        pni_buffer_print(&out, "{sort = '%s', owner = '%s', name = '%s', type = [=[%s]=], doc = [=[%s]=], ",
                         sorts[name->sort], name->owner, name->name, name->type, name->doc);
        print_slots(&out, "parameters", &name->parameters);
        print_slots(&out, "results", &name->results);
        pni_buffer_print(&out, "optional = %s, is_described = %s},\n", name->optional ? "true" : "false",
                         i < described ? "true" : "false");
    }
    pni_buffer_print(&out, "}");
    return pni_buffer_finish(&out).data;
}

static void the_descriptions_are_true_of_a_running_game(void** state)
{
    const fixture* self = *state;
    pni_lua_api api = read_lua_api(self->world);
    size_t described = api.names.count;
    pni_lua_api_add_types(&api, self->world);
    char* table = as_lua_table(&api, described);
    fixture_write(self, "names.lua", table);
    char* path = pni_format("%s/names.lua", self->folder);
    program run = {0};
    if (program_run(&run, self->folder, "test", API_GAME, "--", path, JOLT ? "jolt" : "") != 0) {
        fprintf(stderr, "%s%s", run.err, run.out);
        fail();
    }
    assert_contains(run.out, "3 passed");
    program_free(&run);
    free(path);
    free(table);
    pni_lua_api_free(&api);
}

static void every_name_has_a_doc(void** state)
{
    const fixture* self = *state;
    pni_lua_api api = read_lua_api(self->world);
    pni_lua_api_add_types(&api, self->world);
    int missing = 0;
    for (size_t i = 0; i < api.names.count; i++) {
        const pni_lua_name* name = &api.names.items[i];
        if (!name->doc[0] || name->doc[0] == ' ') {
            print_error("%s.%s has no doc\n", name->owner, name->name);
            missing++;
        }
    }
    assert_int_equal(missing, 0);
    pni_lua_api_free(&api);
}

static pni_bytes read_page(const char* name)
{
    char* path = pni_format(DOCS_FOLDER "/%s", name);
    pni_bytes page;
    pn_error error;
    assert_true(pni_file_read(path, PNI_MEBIBYTE, &page, &error));
    free(path);
    return page;
}

// Of `Namespace.Function(` anywhere, and of `actor:Method` and the like where a span of code starts.
static void the_pages_name_no_function_that_is_not_there(void** state)
{
    const fixture* self = *state;
    pni_lua_api api = read_lua_api(self->world);
    pni_lua_api_add_types(&api, self->world);
    char* table = as_lua_table(&api, 0);
    pni_names files = pni_folder_list(DOCS_FOLDER);
    for (size_t i = 0; i < files.count; i++) {
        if (pni_has_suffix(files.items[i], ".md")) {
            pni_bytes page = read_page(files.items[i]);
            pn_script_arguments(self->world, 3, (const char*[]){table, files.items[i], page.data});
            pn_script_run(
                self->world,
                "if not known then\n"
                "  known = {}\n"
                "  for _, name in ipairs(load(arg[1])()) do known[name.owner .. '.' .. name.name] = "
                "name.sort end\n"
                "end\n"
                "local function check(owner, name)\n"
                "  assert(known[owner .. '.' .. name], arg[2] .. ' names ' .. owner .. '.' .. name)\n"
                "end\n"
                "for before, owner, name in arg[3]:gmatch('(%W)(%u%w+)%.(%w+)%(') do\n"
                "  if before == '`' or known[owner .. '.'] then check(owner, name) end\n"
                "end\n"
                "for word, class in pairs({actor = 'Actor', transform = 'Transform', tilemap = 'Tilemap',\n"
                "                          tween = 'TweenHandle', input = 'PlayerInput'}) do\n"
                "  for name in arg[3]:gmatch('`' .. word .. ':(%w+)') do check(class, name) end\n"
                "end");
            free(page.data);
        }
    }
    assert_string_equal(self->log, "");
    pni_names_free(&files);
    free(table);
    pni_lua_api_free(&api);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_descriptions_are_true_of_a_running_game),
        FIXTURE_TEST(every_name_has_a_doc),
        FIXTURE_TEST(the_pages_name_no_function_that_is_not_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
