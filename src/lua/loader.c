// What loader.lua needs from C: finding, reading and compiling a project's scripts.
#include "base/log.h"
#include "lua/vm.h"

size_t pni_lua_preamble_length(const pni_bytes* bytes)
{
    size_t length = pni_bom_length(bytes->data, bytes->size);
    return length + (bytes->data[length] == '#' ? strcspn(bytes->data + length, "\n") : 0);
}

// Pushes the file's chunk, or on failure nothing.
static bool push_chunk(lua_State* lua, pn_world* world, const char* path, pn_error* error)
{
    pni_bytes bytes;
    pni_project_witness(world, PNI_USE_READ, path);
    if (!pni_project_read(pni_project_of(world), path, pni_script_shelf.size_limit, &bytes, error)) {
        return false;
    }
    bool compiled = false;
    char* name = pni_format("@%s", path);
    size_t skipped = pni_lua_preamble_length(&bytes);
    if (pni_is_utf16(bytes.data, bytes.size)) {
        pni_fail_at(error, path, 1, "the file is saved as UTF-16; save it as UTF-8");
    } else if (luaL_loadbufferx(lua, bytes.data + skipped, bytes.size - skipped, name, "t") == LUA_OK) {
        compiled = true;
    } else {
        pni_lua_parse_error(pni_lua_text(lua, -1), path, error);
        lua_pop(lua, 1);
    }
    free(name);
    free(bytes.data);
    return compiled;
}

bool pni_lua_compiles(pn_world* world, const char* path, pn_error* error)
{
    lua_State* lua = luaL_newstate();
    bool compiled = push_chunk(lua, world, path, error);
    lua_close(lua);
    return compiled;
}

char* pni_lua_module_path(pn_world* world, const char* name)
{
    static const char* const folders[] = {"resources/", "resources/component_types/", ""};
    static const char* const endings[] = {".lua", "/init.lua"};
    char* stem = pni_copy_text(name);
    for (char* dot = strchr(stem, '.'); dot; dot = strchr(dot, '.')) {
        *dot = '/';
    }
    char* path = NULL;
    for (size_t i = 0; !path && i < PNI_COUNT(folders) * PNI_COUNT(endings); i++) {
        char* guess =
            pni_format("%s%s%s", folders[i / PNI_COUNT(endings)], stem, endings[i % PNI_COUNT(endings)]);
        path = pni_project_resolve(pni_project_of(world), guess);
        free(guess);
    }
    free(stem);
    return path;
}

pni_nearest pni_lua_nearest_module(pn_world* world, const char* name)
{
    static const pni_shelf modules = {"module", "resources", {".lua"}, 0};
    pni_nearest nearest = {.wanted = name};
    pni_project_suggest(pni_project_of(world), &modules, &nearest);
    return nearest;
}

static int module_hint(lua_State* lua)
{
    pni_nearest nearest = pni_lua_nearest_module(pni_lua_world(lua), pni_lua_text(lua, 1));
    lua_pushstring(lua, nearest.hint);
    return 1;
}

int pni_lua_compile(lua_State* lua)
{
    pn_error error;
    if (push_chunk(lua, pni_lua_world(lua), lua_tostring(lua, 1), &error)) {
        return 1;
    }
    error.line = PNI_MAX(error.line, 1); // only with a line is the file read back out of Lua's message
    return pni_lua_raise(lua, &error);
}

// Nil for a file that is absent, as it is for a moment while some editors save. As text it would take room in
// the heap, which must not depend on the file's time.
static int stamp(lua_State* lua)
{
    pni_stamp now = pni_project_stamp(pni_project_of(pni_lua_world(lua)), lua_tostring(lua, 1));
    if (now.kind == PNI_FILE_ABSENT) {
        return 0;
    }
    lua_pushinteger(lua, (lua_Integer)pni_mix((uint64_t)now.modified, (uint64_t)now.size));
    return 1;
}

static int note_reload(lua_State* lua)
{
    pni_project_witness(pni_lua_world(lua), PNI_USE_RELOADED, lua_tostring(lua, 1));
    return 0;
}

static int push_path(lua_State* lua, char* path)
{
    lua_pushstring(lua, path);
    free(path);
    return 1;
}

int pni_lua_find_module(lua_State* lua)
{
    return push_path(lua, pni_lua_module_path(pni_lua_world(lua), pni_lua_text(lua, 1)));
}

static int type_path(lua_State* lua)
{
    pni_project* project = pni_project_of(pni_lua_world(lua));
    return push_path(lua, pni_project_find(project, &pni_script_shelf, pni_lua_text(lua, 1)));
}

// pcall that logs the error.
static int attempt(lua_State* lua)
{
    bool ran = pni_lua_call(lua, lua_gettop(lua) - 1, 1);
    pni_lua_leave_if_stopped(lua);
    lua_pushboolean(lua, ran);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

static void push_loader_function(const pni_vm* vm, const char* name)
{
    pni_lua_push_reference(vm->lua, vm->loader);
    lua_getfield(vm->lua, -1, name);
    lua_remove(vm->lua, -2);
}

static bool push_type(pni_vm* vm, const pni_kind* kind, pn_error* error)
{
    lua_State* lua = vm->lua;
    push_loader_function(vm, "load_type");
    lua_pushstring(lua, kind->path);
    lua_pushstring(lua, kind->name);
    if (!pni_lua_try(lua, 2, 1, error)) {
        return false;
    }
    if (lua_istable(lua, -1)) {
        return true;
    }
    pni_fail_at(error, kind->path, 1, PNI_NO_TABLE_MESSAGE, pni_lua_text(lua, -1));
    lua_pop(lua, 1);
    return false;
}

// A file may quit the game as it runs. That is no failure, and the files after it stay unread.
bool pni_lua_load_type(pni_vm* vm, const pni_kind* kind, pn_error* error)
{
    if (!pn_world_stopped(vm->world) && push_type(vm, kind, error)) {
        return true;
    }
    if (pn_world_stopped(vm->world)) {
        lua_newtable(vm->lua);
    }
    return pn_world_stopped(vm->world);
}

// `inventory = {}` in a type's table looks like a field of each instance, and is no field of any.
void pni_lua_warn_of_unsaved(void* context, const pni_kind* kind)
{
    pni_vm* vm = context;
    lua_State* lua = pni_lua_enter(vm);
    push_loader_function(vm, "changed_default");
    lua_pushstring(lua, kind->path);
    pn_error error;
    if (pni_lua_try(lua, 1, 1, &error)) {
        if (!lua_isnil(lua, -1)) {
            pn_log_at(vm->world, PN_LOG_WARNING, kind->path, 0,
                      "%s.%.64s has changed, but belongs to the type and is not saved; to save it, give each "
                      "instance a table of its own in OnStart",
                      kind->name, lua_tostring(lua, -1));
        }
        lua_pop(lua, 1);
    }
}

bool pn_script_reload(pn_world* world, const char* type_name)
{
    pni_vm* vm = pni_world_vm(world);
    if (!vm) {
        return false;
    }
    lua_State* lua = pni_lua_enter(vm);
    int top = lua_gettop(lua);
    push_loader_function(vm, "reload_type");
    lua_pushstring(lua, type_name);
    bool reloaded = pni_lua_call(lua, 1, 1) && lua_toboolean(lua, -1);
    lua_settop(lua, top);
    return reloaded;
}

static void reload_scripts(pn_world* world, void* context)
{
    const pni_vm* vm = context;
    if (pn_world_ticks(world) % PNI_POLL_TICKS == PNI_POLL_TICKS - 1) {
        push_loader_function(vm, "poll");
        pni_lua_call(vm->lua, 0, 0);
    }
}

void pni_lua_open_loader(pni_vm* vm)
{
    static const luaL_Reg host[] = {
        {"compile", pni_lua_compile}, {"stamp", stamp},
        {"note_reload", note_reload}, {"module_path", pni_lua_find_module},
        {"module_hint", module_hint}, {"type_path", type_path},
        {"attempt", attempt},         {0},
    };
    luaL_newlib(vm->lua, host);
    pni_lua_run_embedded(vm->lua, "swap.lua", 0);
    pni_lua_run_embedded(vm->lua, "patch.lua", 1);
    pni_lua_run_embedded(vm->lua, "loader.lua", 2);
    vm->loader = luaL_ref(vm->lua, LUA_REGISTRYINDEX);
    pn_system_add(vm->world, &(pn_system){"reload_scripts", PN_PHASE_CLEANUP, reload_scripts, vm});
}
