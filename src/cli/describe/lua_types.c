#include "cli/describe/lua_types.h"

#include "base/file.h"
#include "cli/describe/lua_api.h"
#include "cli/describe/refresh.h"
#include "cli/script_tokens.h"
#include "scene/stage.h"

#include <string.h>

#define PREAMBLE "---@meta _\n-- Written by `pinion build`, which replaces any change.\n"

// The names that have one owner.
typedef struct group {
    const pni_lua_name *first, *end;
} group;

static bool is_operator(const pni_lua_name* name)
{
    return name->sort == PNI_LUA_METHOD && strncmp(name->name, "__", 2) == 0 && name->results.count == 1;
}

// A game's own docs may hold anything, and must stay within their comment.
static void write_doc(pni_buffer* out, const char* before, const char* doc)
{
    pni_buffer_print(out, "%s%s", before, doc[0] == '@' || doc[0] == '|' ? "\\" : "");
    for (; *doc; doc++) {
        pni_buffer_add(out, *doc == '\n' || *doc == '\r' ? " " : doc, 1);
    }
    pni_buffer_add(out, "\n", 1);
}

// Functions

static void write_parameters(pni_buffer* out, const pni_lua_name* name, bool with_types)
{
    for (size_t i = 0; i < name->parameters.count; i++) {
        const pni_lua_slot* slot = &name->parameters.items[i];
        pni_buffer_print(out, "%s%s", i > 0 ? ", " : "", slot->name);
        if (with_types) {
            pni_buffer_print(out, "%s: %s", slot->optional ? "?" : "", slot->type);
        }
    }
}

static void write_function(pni_buffer* out, const pni_lua_name* name, const char* table)
{
    write_doc(out, "\n---", name->doc);
    for (size_t i = 0; i < name->parameters.count; i++) {
        const pni_lua_slot* slot = &name->parameters.items[i];
        // This one is a string that names the type T.
        pni_buffer_print(out, "%s", strcmp(slot->type, "`T`") == 0 ? "---@generic T\n" : "");
        pni_buffer_print(out, "---@param %s%s %s\n", slot->name, slot->optional ? "?" : "", slot->type);
    }
    for (size_t i = 0; i < name->results.count; i++) {
        const pni_lua_slot* slot = &name->results.items[i];
        pni_buffer_print(out, "---@return %s%s%s\n", slot->type, slot->name[0] ? " " : "", slot->name);
    }
    const char* separator = name->sort == PNI_LUA_METHOD ? ":" : ".";
    pni_buffer_print(out, "function %s%s%s(", table, table[0] ? separator : "", name->name);
    write_parameters(out, name, false);
    pni_buffer_print(out, ") end\n");
}

static void write_functions(pni_buffer* out, group all, pni_lua_sort sort, const char* table)
{
    for (const pni_lua_name* name = all.first; name < all.end; name++) {
        if (name->sort == sort && !is_operator(name)) {
            write_function(out, name, table);
        }
    }
}

// Classes

static void write_field(pni_buffer* out, const pni_lua_name* field)
{
    if (pni_is_lua_word(field->name) || strcmp(field->name, "[string]") == 0) {
        // Without "public", a field that is called "private" or "package" would be taken for a scope.
        pni_buffer_print(out, "---@field public %s", field->name);
    } else if (!strpbrk(field->name, "\"\\\r\n")) {
        pni_buffer_print(out, "---@field public [\"%s\"]", field->name);
    } else {
        return;
    }
    pni_buffer_print(out, "%s %s", field->optional ? "?" : "", field->type);
    write_doc(out, " # ", field->doc);
}

static void write_fields(pni_buffer* out, const pni_lua_api* api, const char* owner)
{
    for (size_t i = 0; i < api->names.count; i++) {
        if (api->names.items[i].sort == PNI_LUA_FIELD && strcmp(api->names.items[i].owner, owner) == 0) {
            write_field(out, &api->names.items[i]);
        }
    }
}

// The server takes the first that fits, and an operand of unknown type fits only one that names none.
static void write_operators(pni_buffer* out, const pni_lua_api* api, group all, bool for_classes)
{
    for (const pni_lua_name* name = all.first; name < all.end; name++) {
        const char* operand = name->parameters.count > 0 ? name->parameters.items[0].type : "";
        if (is_operator(name) && for_classes == (pni_lua_api_find(api, PNI_LUA_CLASS, operand, "") != NULL)) {
            pni_buffer_print(out, "---@operator %s", name->name + strlen("__"));
            if (for_classes) {
                pni_buffer_print(out, "(%s)", operand);
            }
            pni_buffer_print(out, ": %s\n", name->results.items[0].type);
        }
    }
}

// A global function of a class's name makes its objects, and that global holds the methods too.
static void write_class(pni_buffer* out, const pni_lua_api* api, const pni_lua_name* class, group all)
{
    write_doc(out, "\n---", class->doc);
    pni_buffer_print(out, "---@class %s%s%s\n", class->owner, class->type[0] ? ": " : "", class->type);
    write_fields(out, api, class->owner);
    if (class->type[0] && pni_lua_api_find(api, PNI_LUA_FIELD, class->owner, "[string]")) {
        write_fields(out, api, class->type); // the server would stop at that, and never ask the parent
    }
    write_operators(out, api, all, true);
    write_operators(out, api, all, false);
    const pni_lua_name* constructor = pni_lua_api_find(api, PNI_LUA_FUNCTION, "", class->owner);
    if (constructor) {
        pni_buffer_print(out, "---@overload fun(");
        write_parameters(out, constructor, true);
        pni_buffer_print(out, "): %s\n%s = {}\n", class->owner, class->owner);
        write_functions(out, all, PNI_LUA_METHOD, class->owner);
    } else if (all.end[-1].sort == PNI_LUA_METHOD) {
        pni_buffer_print(out, "local class = {}\n");
        write_functions(out, all, PNI_LUA_METHOD, "class");
    }
}

static void write_group(pni_buffer* out, const pni_lua_api* api, group all)
{
    for (const pni_lua_name* name = all.first; name < all.end; name++) {
        if (name->sort == PNI_LUA_NAMESPACE) {
            write_doc(out, "\n---", name->doc);
            pni_buffer_print(out, "---@class namespace.%s\n%s = {}\n", name->owner, name->owner);
            write_functions(out, all, PNI_LUA_FUNCTION, name->owner);
        } else if (name->sort == PNI_LUA_CLASS) {
            write_class(out, api, name, all);
        } else if (name->sort == PNI_LUA_ALIAS) {
            write_doc(out, "\n---", name->doc);
            pni_buffer_print(out, "---@alias %s %s\n", name->owner, name->type);
        } else if (!name->owner[0] && name->sort == PNI_LUA_FIELD) {
            write_doc(out, "\n---", name->doc);
            pni_buffer_print(out, "---@type %s\n%s = nil\n", name->type, name->name);
        } else if (!name->owner[0] && !pni_lua_api_find(api, PNI_LUA_CLASS, name->name, "")) {
            write_function(out, name, "");
        }
    }
}

static void write_api(pni_buffer* out, pni_lua_api* api)
{
    pni_lua_api_sort(api);
    const pni_lua_name* last = api->names.items + api->names.count;
    for (group all = {api->names.items, api->names.items}; all.end < last; all.first = all.end) {
        while (all.end < last && strcmp(all.end->owner, all.first->owner) == 0) {
            all.end++;
        }
        write_group(out, api, all);
    }
}

// A project's scripts

// Otherwise its table is a local that it returns, which only a note in the script can give a class.
static bool sets_global(const char* path, const char* name)
{
    pni_bytes script = {0};
    pn_error error;
    bool is_read = pni_file_read(path, pni_script_shelf.size_limit, &script, &error);
    pni_scanner scanner = {is_read ? script.data + pni_bom_length(script.data, script.size) : ""};
    pni_token before = {0}, token = pni_token_next(&scanner);
    for (; token.kind != PNI_TOKEN_END && !pni_token_is(token, name); token = pni_token_next(&scanner)) {
        before = token;
    }
    bool is_global = token.kind != PNI_TOKEN_END && !pni_token_is(before, "local");
    free(script.data);
    return is_global;
}

// Within the script, the server takes `self` for the table that is assigned there, and not for the class. It
// does add to that table the fields that are set on the global here.
static void write_global(pni_buffer* out, const pni_lua_api* api, const char* script)
{
    pni_buffer_print(out, "%s = {}\n", script);
    for (size_t i = 0; i < api->names.count; i++) {
        const pni_lua_name* field = &api->names.items[i];
        if (field->sort == PNI_LUA_FIELD && strcmp(field->owner, "Component") == 0) {
            write_doc(out, "---", field->doc);
            pni_buffer_print(out, "---@type %s\n%s.%s = nil\n", field->type, script, field->name);
        }
    }
}

static void write_script(pni_buffer* out, pni_lua_api* api, const char* shelf, const char* file)
{
    const char* name = pni_lua_api_format(api, "%.*s", (int)strcspn(file, "."), file);
    if (pni_same_word(file + strlen(name), ".lua") && pni_is_lua_word(name)) {
        pni_lua_api_make_way(api, name);
        pni_buffer_print(out, "\n---@class %s: Script\n", name);
        if (sets_global(pni_lua_api_format(api, "%s/%s", shelf, file), name)) {
            write_global(out, api, name);
        }
    }
}

static void write_scripts(pni_buffer* out, pni_lua_api* api, const char* folder)
{
    pni_project project = {pni_copy_text(folder)};
    char* spelling = pni_project_resolve(&project, pni_script_shelf.folder);
    const char* shelf =
        pni_lua_api_format(api, "%s/%s", folder, spelling ? spelling : pni_script_shelf.folder);
    free(spelling);
    pni_project_free(&project);
    pni_names files = pni_folder_list(shelf);
    for (size_t i = 0; i < files.count; i++) {
        write_script(out, api, shelf, files.items[i]);
    }
    pni_names_free(&files);
}

static bool save(pni_buffer* text, const char* folder, const char* name, pn_error* error)
{
    char* path = pni_format("%s/" PNI_LUA_TYPES_FOLDER "/%s", folder, name);
    pni_push(*text, '\0');
    bool is_saved = pni_file_refresh(path, text->items, error);
    free(path);
    return is_saved;
}

bool pni_lua_types_write(const pn_world* world, const char* folder, pn_error* error)
{
    pni_lua_api api = {0};
    pni_buffer engine = {0}, game = {0};
    bool is_written = pni_lua_api_parse(&api, pni_lua_descriptions(), error);
    if (is_written) {
        pni_lua_api_add_words(&api, world);
        pni_lua_api_add_types(&api, world);
        pni_buffer_print(&engine, PREAMBLE);
        pni_buffer_print(&game, PREAMBLE);
        write_scripts(&game, &api, folder); // first, since they may rename the engine's types
        write_api(&engine, &api);
        is_written = save(&engine, folder, "pinion.lua", error) && save(&game, folder, "scripts.lua", error);
    }
    free(engine.items);
    free(game.items);
    pni_lua_api_free(&api);
    return is_written;
}
