// Makes Lua do the same in every run. Its tables order their keys by address, so even the sizes and the order
// of its allocations must repeat: one byte more moves the collector, and with it every address to come.
#include "lua/vm.h"

#include <lualib.h>

// cmake/Lua.cmake sends Lua's own calls of these two here.
// NOLINTBEGIN(bugprone-reserved-identifier)
unsigned __wrap_luaS_hash(const char* text, size_t length, unsigned seed);
struct TString* __wrap_luaS_new(lua_State* lua, const char* text);
struct TString* __real_luaS_new(lua_State* lua, const char* text);
struct TString* luaS_newlstr(lua_State* lua, const char* text, size_t length);

// Its one caller seeds the hashes of strings from the clock and from addresses.
unsigned __wrap_luaS_hash(const char* text, size_t length, unsigned seed)
{
    (void)text, (void)length, (void)seed;
    return 0x9e3779b9u;
}

// Lua caches C strings by their address. A long string is not interned, so there a hit saves an allocation.
struct TString* __wrap_luaS_new(lua_State* lua, const char* text)
{
    const size_t longest_interned = 40;
    size_t length = strlen(text);
    return length > longest_interned ? luaS_newlstr(lua, text, length) : __real_luaS_new(lua, text);
}
// NOLINTEND(bugprone-reserved-identifier)

// Given no seed, Lua would make one from the clock and an address.
static int seed_random(lua_State* lua)
{
    if (lua_isnone(lua, 1)) {
        lua_pushinteger(lua, (lua_Integer)pni_random(&pni_vm_of(lua)->seeds));
    }
    return lua_tocfunction(lua, lua_upvalueindex(2))(lua);
}

// The original finds the generator in the first upvalue, so the replacement has it there too.
static void open_random(pni_vm* vm)
{
    lua_State* lua = vm->lua;
    vm->seeds = pn_world_settings(vm->world)->seed;
    lua_getglobal(lua, "math");
    lua_getfield(lua, -1, "randomseed");
    lua_getupvalue(lua, -1, 1);
    vm->random = lua_touserdata(lua, -1);
    vm->random_size = lua_rawlen(lua, -1);
    lua_insert(lua, -2);
    lua_pushcclosure(lua, seed_random, 2);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, "randomseed");
    lua_pushinteger(lua, (lua_Integer)vm->seeds);
    lua_call(lua, 1, 0);
    lua_pop(lua, 1);
}

void pni_lua_open_standard_library(pni_vm* vm)
{
    // Otherwise package.path would come from the environment.
    lua_pushboolean(vm->lua, true);
    lua_setfield(vm->lua, LUA_REGISTRYINDEX, "LUA_NOENV");
    luaL_openlibs(vm->lua);
    open_random(vm);
    pni_lua_open_sort(vm);
    pni_lua_open_clocks(vm);
    pni_lua_open_files(vm);
}
