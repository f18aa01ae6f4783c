// Lua's own file functions, with relative paths taken from the project's folder and in any letter case.
#include "lua/vm.h"

// A file that is yet to be written keeps its name, in its folder as that is spelled on disk.
static char* spelling_on_disk(pni_project* project, const char* given)
{
    char* path = pni_project_resolve(project, given);
    const char* name = given + strlen(given);
    while (name > given && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    char* given_folder = pni_copy_span(given, (size_t)(name - given));
    char* folder = path ? NULL : pni_project_resolve(project, given_folder);
    if (!path) {
        path = folder && folder[0] ? pni_format("%s/%s", folder, name) : pni_copy_text(given);
    }
    free(folder);
    free(given_folder);
    return path;
}

static void resolve_argument(lua_State* lua, int index)
{
    const char* given = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : NULL;
    if (!given || !given[0] || pni_path_is_absolute(given)) {
        return;
    }
    pni_project* project = pni_project_of(pni_lua_world(lua));
    char* on_disk = spelling_on_disk(project, given);
    char* full = pni_project_full_path(project, on_disk);
    lua_pushstring(lua, full);
    lua_replace(lua, index);
    free(full);
    free(on_disk);
}

// The original runs in this same call, so its messages, and a yield from dofile, are as they always were.
static int with_paths(lua_State* lua)
{
    for (int index = 1; index <= lua_tointeger(lua, lua_upvalueindex(2)); index++) {
        resolve_argument(lua, index);
    }
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void pni_lua_open_files(pni_vm* vm)
{
    static const struct {
        const char* library;
        const char* name;
        int paths;
    } functions[] = {
        {"_G", "dofile", 1}, {"_G", "loadfile", 1}, {"io", "open", 1},   {"io", "lines", 1},
        {"io", "input", 1},  {"io", "output", 1},   {"os", "remove", 1}, {"os", "rename", 2},
    };
    lua_State* lua = vm->lua;
    for (size_t i = 0; i < PNI_COUNT(functions); i++) {
        lua_getglobal(lua, functions[i].library);
        lua_getfield(lua, -1, functions[i].name);
        lua_pushinteger(lua, functions[i].paths);
        lua_pushcclosure(lua, with_paths, 2);
        lua_setfield(lua, -2, functions[i].name);
        lua_pop(lua, 1);
    }
}
