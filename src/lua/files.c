// Lua's own file functions, with relative paths taken from the project's folder and in any letter case.
#include "ecs/witness.h"
#include "lua/vm.h"

typedef enum access {
    READS,
    WRITES,
    WRITES_BY_MODE, // which is the second argument
} access;

typedef struct file_function {
    const char* library;
    const char* name;
    int paths;
    access access;
} file_function;

// A file that is yet to be written keeps its name, in its folder as that is spelled on disk. Returns NULL if
// there is no such folder.
static char* spelling_on_disk(pni_project* project, const char* given)
{
    char* path = pni_project_resolve(project, given);
    const char* name = given + strlen(given);
    while (name > given && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    char* given_folder = pni_copy_span(given, (size_t)(name - given));
    char* folder = path ? NULL : pni_project_resolve(project, given_folder);
    if (folder) {
        path = pni_format("%s%s%s", folder, folder[0] ? "/" : "", name);
    }
    free(folder);
    free(given_folder);
    return path;
}

// Where the file lies must not show in the size of an allocation; see repeatable.c.
static void push_padded(lua_State* lua, const char* path)
{
    char padded[1024] = {0};
    size_t length = strlen(path);
    if (length < sizeof padded) {
        lua_pushlstring(lua, memcpy(padded, path, length + 1), sizeof padded);
    } else {
        lua_pushstring(lua, path);
    }
}

static bool has_folder(const pni_project* project, const char* path)
{
    const char* slash = strrchr(path, '/');
    char* folder = pni_copy_span(path, slash ? (size_t)(slash - path) + 1 : 0);
    bool found = pni_project_stamp(project, folder).kind == PNI_FILE_FOLDER;
    free(folder);
    return found;
}

static void resolve_argument(lua_State* lua, int index, bool writes)
{
    const char* given = lua_isstring(lua, index) ? lua_tostring(lua, index) : NULL;
    if (!given || !given[0]) {
        return;
    }
    pn_world* world = pni_lua_world(lua);
    pni_project* project = pni_project_of(world);
    char* on_disk = pni_path_is_absolute(given) ? NULL : spelling_on_disk(project, given);
    const char* path = on_disk ? on_disk : given;

    // Without its folder a write fails, and so it must in a sandbox.
    char* full = writes && has_folder(project, path) ? pni_project_path_to_write(project, path)
                                                     : pni_project_full_path(project, path);
    if (on_disk) {
        pni_witness_file(world, writes ? PNI_USE_CLAIMED : PNI_USE_READ, path, full);
    }
    push_padded(lua, full);
    lua_replace(lua, index);
    free(full);
    free(on_disk);
}

// The original runs in this same call, so its messages, and a yield from dofile, are as they always were.
static int with_paths(lua_State* lua)
{
    const file_function* function = lua_touserdata(lua, lua_upvalueindex(2));
    const char* mode = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    bool writes = function->access == WRITES || (function->access == WRITES_BY_MODE && strpbrk(mode, "wa+"));
    for (int index = 1; index <= function->paths; index++) {
        resolve_argument(lua, index, writes);
    }
    return pni_lua_call_original(lua);
}

void pni_lua_open_files(pni_vm* vm)
{
    static const file_function functions[] = {
        {"_G", "dofile", 1, READS},  {"_G", "loadfile", 1, READS}, {"io", "open", 1, WRITES_BY_MODE},
        {"io", "lines", 1, READS},   {"io", "input", 1, READS},    {"io", "output", 1, WRITES},
        {"os", "remove", 1, WRITES}, {"os", "rename", 2, WRITES},
    };
    lua_State* lua = vm->lua;
    for (size_t i = 0; i < PNI_COUNT(functions); i++) {
        lua_getglobal(lua, functions[i].library);
        lua_getfield(lua, -1, functions[i].name);
        lua_pushlightuserdata(lua, (void*)&functions[i]);
        lua_pushcclosure(lua, with_paths, 2);
        lua_setfield(lua, -2, functions[i].name);
        lua_pop(lua, 1);
    }
}
