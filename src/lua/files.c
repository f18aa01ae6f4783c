// Lua's own file functions, with relative paths taken from the project's folder and in any letter case.
//
// Where a file really lies, perhaps in a sandbox, must show in no message and in the size of no allocation;
// see repeatable.c. So the functions that would put it there are replaced, and the rest get it padded.
#include "base/disk.h"
#include "base/underlay.h"
#include "lua/vm.h"

#include <errno.h>
#include <stdio.h>

typedef struct place {
    const char* name; // the argument
    char path[4096];  // for the OS
    bool writes;
} place;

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

// Without its folder a write fails. A replay goes by whether the player had one.
static bool has_folder(pn_world* world, const char* name)
{
    const char* slash = strrchr(name, '/');
    char* folder = pni_copy_span(name, slash ? (size_t)(slash - name) + 1 : 0);
    bool found = pni_project_stamp(pni_project_of(world), folder).kind == PNI_FILE_FOLDER;
    free(folder);
    return pn_recorded(world, found) || found;
}

static void find(lua_State* lua, int index, bool writes, place* found)
{
    const char* given = found->name = luaL_checkstring(lua, index);
    found->writes = writes;
    pn_world* world = pni_lua_world(lua);
    pni_project* project = pni_project_of(world);
    char* on_disk = !given[0] || pni_path_is_absolute(given) ? NULL : spelling_on_disk(project, given);
    const char* name = on_disk ? on_disk : given;
    char* path = writes && given[0] && has_folder(world, name) ? pni_project_path_to_write(project, name)
                                                               : pni_project_full_path(project, name);
    int length = snprintf(found->path, sizeof found->path, "%s", given[0] ? path : "");
    if (writes) {
        pni_underlay_copy_up(found->path);
    }
    if (on_disk) {
        pni_witness_file(world, writes ? PNI_USE_CLAIMED : PNI_USE_READ, name, found->path);
    }
    free(path);
    free(on_disk);
    luaL_argcheck(lua, (size_t)length < sizeof found->path, index, "the path is longer than 4095 bytes");
}

// Returns 0, or else why the file cannot be opened in this mode, if it is one of the two usual causes.
static int obstacle(const place* file, const char* mode)
{
    pni_file_kind kind = pni_file_stamp(file->path).kind;
    if (kind == PNI_FILE_FOLDER && strpbrk(mode, "wa+")) {
        return EISDIR;
    }
    return kind == PNI_FILE_ABSENT && mode[0] == 'r' ? ENOENT : 0;
}

static int call_with_path(lua_State* lua, const char* path)
{
    char padded[sizeof(place){0}.path];
    lua_pushlstring(lua, strncpy(padded, path, sizeof padded), sizeof padded);
    lua_replace(lua, 1);
    return pni_lua_call_original(lua);
}

// Lua cannot open what is in an export's archive. It opens an empty file, whose handle is the last result of
// each of its functions, and that gets our stream.
static int call_original_on(lua_State* lua, const place* file)
{
    bool is_packed = !file->writes && pni_underlay_serves(file->path);
    int count = call_with_path(lua, is_packed ? "/dev/null" : file->path);
    luaL_Stream* handle = is_packed ? luaL_testudata(lua, -1, LUA_FILEHANDLE) : NULL;
    FILE* stream = handle ? pni_file_open(file->path) : NULL;
    if (stream) {
        fclose(handle->f);
        handle->f = stream;
    }
    return count;
}

static int open_file(lua_State* lua)
{
    const char* mode = luaL_optstring(lua, 2, "r");
    place file;
    find(lua, 1, strpbrk(mode, "wa+") != NULL, &file);
    int cause = obstacle(&file, mode);
    errno = cause;
    return cause ? luaL_fileresult(lua, false, file.name) : call_original_on(lua, &file);
}

// These take an open file, or nothing, too.
static int open_or_raise(lua_State* lua, const char* mode)
{
    if (!lua_isstring(lua, 1)) {
        return pni_lua_call_original(lua);
    }
    place file;
    find(lua, 1, mode[0] == 'w', &file);
    int cause = obstacle(&file, mode);
    return cause ? luaL_error(lua, "cannot open file '%s' (%s)", file.name, strerror(cause))
                 : call_original_on(lua, &file);
}

static int open_to_read(lua_State* lua)
{
    return open_or_raise(lua, "r");
}

static int open_to_write(lua_State* lua)
{
    return open_or_raise(lua, "w");
}

static int remove_file(lua_State* lua)
{
    place file;
    find(lua, 1, true, &file);
    return luaL_fileresult(lua, remove(file.path) == 0, file.name);
}

static int rename_file(lua_State* lua)
{
    place from;
    place to;
    find(lua, 1, true, &from);
    find(lua, 2, true, &to);
    return luaL_fileresult(lua, pni_disk_rename(from.path, to.path), NULL);
}

// Pushes the chunk of the file that the first argument names, or else a message.
static bool push_chunk(lua_State* lua, const char* mode)
{
    place file;
    find(lua, 1, false, &file);
    const char* name = lua_pushfstring(lua, "@%s", file.name);
    pni_bytes bytes;
    pn_error error;
    if (!pni_file_read(file.path, pni_script_shelf.size_limit, &bytes, &error)) {
        int cause = obstacle(&file, "r");
        lua_pushfstring(lua, "cannot open %s: %s", file.name, cause ? strerror(cause) : error.message);
        return false;
    }
    size_t skipped = pni_lua_preamble_length(&bytes);
    int status = luaL_loadbufferx(lua, bytes.data + skipped, bytes.size - skipped, name, mode);
    free(bytes.data);
    return status == LUA_OK;
}

static int load_file(lua_State* lua)
{
    enum {
        ENVIRONMENT = 3
    };
    if (lua_isnoneornil(lua, 1)) {
        return pni_lua_call_original(lua);
    }
    bool has_environment = !lua_isnone(lua, ENVIRONMENT);
    if (!push_chunk(lua, luaL_optstring(lua, 2, NULL))) {
        lua_pushnil(lua);
        lua_insert(lua, -2);
        return 2;
    }
    int chunk = lua_gettop(lua);
    if (has_environment) {
        lua_pushvalue(lua, ENVIRONMENT);
        lua_setupvalue(lua, chunk, 1);
        lua_settop(lua, chunk);
    }
    return 1;
}

static int results_above(lua_State* lua, int status, lua_KContext base)
{
    (void)status;
    return lua_gettop(lua) - (int)base;
}

static int do_file(lua_State* lua)
{
    if (lua_isnoneornil(lua, 1)) {
        return pni_lua_call_original(lua);
    }
    if (!push_chunk(lua, NULL)) {
        return lua_error(lua);
    }
    int base = lua_gettop(lua) - 1;
    lua_callk(lua, 0, LUA_MULTRET, base, results_above);
    return results_above(lua, LUA_OK, base);
}

void pni_lua_open_files(pni_vm* vm)
{
    pni_lua_override(vm->lua, "_G", "dofile", do_file);
    pni_lua_override(vm->lua, "_G", "loadfile", load_file);
    pni_lua_override(vm->lua, "io", "open", open_file);
    pni_lua_override(vm->lua, "io", "lines", open_to_read);
    pni_lua_override(vm->lua, "io", "input", open_to_read);
    pni_lua_override(vm->lua, "io", "output", open_to_write);
    pni_lua_override(vm->lua, "os", "remove", remove_file);
    pni_lua_override(vm->lua, "os", "rename", rename_file);
}
