// Holds docs/lua_api.md to the descriptions of the bindings. With --update, it writes that page.
#include "base/file.h"
#include "docs/lua_api.h"

#include <ctype.h>
#include <string.h>

static bool updating;

static void print_cell(pni_buffer* out, const char* text, bool is_code)
{
    for (; *text; text++) {
        if (*text == '|' || (*text == '`' && is_code)) {
            pni_buffer_print(out, "%s", *text == '|' ? "\\|" : "");
        } else {
            pni_buffer_add(out, text, 1);
        }
    }
}

// Neighbours of one type share it, as in the descriptions.
static void print_list(pni_buffer* out, const pni_lua_slots* slots)
{
    pni_buffer_print(out, "(");
    for (size_t i = 0; i < slots->count; i++) {
        const pni_lua_slot* slot = &slots->items[i];
        pni_buffer_print(out, "%s%s%s", i > 0 ? ", " : "", slot->name, slot->optional ? "?" : "");
        if (i + 1 == slots->count || strcmp(slot->type, slot[1].type) != 0) {
            pni_buffer_print(out, ": ");
            print_cell(out, slot->type, true);
        }
    }
    pni_buffer_print(out, ")");
}

static void print_row(pni_buffer* out, const pni_lua_name* name)
{
    const char* separator = name->sort == PNI_LUA_METHOD ? ":" : ".";
    bool is_plain = name->owner[0] && name->name[0] != '[';
    pni_buffer_print(out, "| `%s%s%s%s", name->owner, is_plain ? separator : "", name->name,
                     name->optional ? "?" : "");
    if (name->sort != PNI_LUA_FIELD) {
        print_list(out, &name->parameters);
    }
    bool has_type = name->sort == PNI_LUA_FIELD || name->results.count > 0;
    pni_buffer_print(out, "` | %s", has_type ? "`" : "");
    if (name->results.count > 1) {
        print_list(out, &name->results);
    } else {
        print_cell(out, name->results.count > 0 ? name->results.items[0].type : name->type, true);
    }
    pni_buffer_print(out, "%s | ", has_type ? "`" : "");
    print_cell(out, name->doc, false);
    pni_buffer_print(out, " |\n");
}

static void print_heading(pni_buffer* out, const pni_lua_api* api, const char* owner)
{
    const pni_lua_name* namespace = pni_lua_api_find(api, PNI_LUA_NAMESPACE, owner, "");
    const pni_lua_name* class = pni_lua_api_find(api, PNI_LUA_CLASS, owner, "");
    pni_buffer_print(out, "\n## %s\n\n", owner[0] ? owner : "Globals");
    if (namespace) {
        pni_buffer_print(out, "%s\n\n", namespace->doc);
    }
    if (class && class->type[0]) {
        pni_buffer_print(out, "%s It has all that [%s](#", class->doc, class->type);
        for (const char* letter = class->type; *letter; letter++) {
            pni_buffer_print(out, "%c", tolower(*letter));
        }
        pni_buffer_print(out, ") has.\n\n");
    } else if (class) {
        pni_buffer_print(out, "%s\n\n", class->doc);
    } else if (!namespace && owner[0]) {
        pni_buffer_print(out, "Besides what [its table](components.md) gives it:\n\n");
    }
    pni_buffer_print(out, "| Name | Gives | Meaning |\n|---|---|---|\n");
}

static void print_aliases(pni_buffer* out, const pni_lua_api* api)
{
    pni_buffer_print(out, "\n## Other types\n\n| Name | Is | Meaning |\n|---|---|---|\n");
    for (size_t i = 0; i < api->names.count; i++) {
        const pni_lua_name* name = &api->names.items[i];
        if (name->sort == PNI_LUA_ALIAS) {
            pni_buffer_print(out, "| `%s` | ", name->owner);
            if (strcmp(name->owner, "Key") == 0) {
                pni_buffer_print(out, "[Its name](input.md#names) | ");
            } else {
                pni_buffer_print(out, "`");
                for (const char* letter = name->type; *letter; letter++) {
                    pni_buffer_add(out, *letter == '|' ? "`, `" : letter,
                                   *letter == '|' ? strlen("`, `") : 1);
                }
                pni_buffer_print(out, "` | ");
            }
            print_cell(out, name->doc, false);
            pni_buffer_print(out, " |\n");
        }
    }
}

static pni_bytes make_index(const pni_lua_api* api)
{
    pni_buffer out = {0};
    pni_buffer_print(&out,
                     "# Index of the Lua API\n\n"
                     "This page is generated from the descriptions of the bindings. [The Lua "
                     "reference](lua.md) explains them, and\n"
                     "[Built-in components](components.md) has the fields and methods of components.\n\n"
                     "A name without a type has that of the next. `?` marks what may be left out, or be nil. "
                     "`T` is the type that\n"
                     "a string names, so `actor:GetComponent(\"Sprite\")` gives a Sprite.\n");
    const char* owner = NULL;
    for (size_t i = 0; i < api->names.count; i++) {
        const pni_lua_name* name = &api->names.items[i];
        if (name->sort >= PNI_LUA_FIELD) {
            if (!owner || strcmp(owner, name->owner) != 0) {
                owner = name->owner;
                print_heading(&out, api, owner);
            }
            print_row(&out, name);
        }
    }
    print_aliases(&out, api);
    return pni_buffer_finish(&out);
}

static void the_index_is_made_from_the_descriptions(void** state)
{
    pni_lua_api api = read_lua_api(((fixture*)*state)->world);
    pni_lua_api_sort(&api);
    pni_bytes made = make_index(&api);
    pn_error error;
    assert_true(!updating || pni_file_write(DOCS_FOLDER "/lua_api.md", made.data, made.size, &error));
    pni_bytes kept;
    assert_true(pni_file_read(DOCS_FOLDER "/lua_api.md", PNI_MEBIBYTE, &kept, &error));
    if (strcmp(kept.data, made.data) != 0) {
        fail_msg("%s", "docs/lua_api.md is stale; run this test with --update");
    }
    free(kept.data);
    free(made.data);
    pni_lua_api_free(&api);
}

int main(int argc, char** argv)
{
    updating = argc > 1 && strcmp(argv[1], "--update") == 0;
    const struct CMUnitTest tests[] = {FIXTURE_TEST(the_index_is_made_from_the_descriptions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
