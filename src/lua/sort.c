// table.sort. On more than 128 items Lua's own may take its pivots from the clock, which reorders equal items
// from run to run. Those get a merge sort.
#include "lua/vm.h"

#include <limits.h>

enum {
    LONGEST_REPEATABLE = 128
};

// The stack.
enum {
    LIST = 1,
    COMPARISON,
    ITEMS, // a copy, so that an error in the comparison leaves the list whole
};

static bool comes_before(lua_State* lua, int a, int b)
{
    bool is_given = !lua_isnil(lua, COMPARISON);
    if (is_given) {
        lua_pushvalue(lua, COMPARISON);
    }
    lua_rawgeti(lua, ITEMS, a);
    lua_rawgeti(lua, ITEMS, b);
    if (is_given) {
        lua_call(lua, 2, 1);
    }
    bool before = is_given ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
    lua_pop(lua, is_given ? 1 : 2);
    return before;
}

// `spare` has room for half of them.
static void sort_places(lua_State* lua, int* places, int* spare, size_t count)
{
    if (count < 2) {
        return;
    }
    size_t half = count / 2;
    sort_places(lua, places, spare, half);
    sort_places(lua, places + half, spare, count - half);

    // Games sort the same list in every frame, and find it nearly in order.
    if (!comes_before(lua, places[half], places[half - 1])) {
        return;
    }
    memcpy(spare, places, half * sizeof *places);
    for (size_t left = 0, right = half, next = 0; left < half; next++) {
        bool takes_right = right < count && comes_before(lua, places[right], spare[left]);
        places[next] = takes_right ? places[right++] : spare[left++];
    }
}

static void merge_sort(lua_State* lua, int count)
{
    lua_settop(lua, COMPARISON);
    lua_createtable(lua, count, 0);
    int* places = lua_newuserdatauv(lua, ((size_t)count + (size_t)count / 2) * sizeof *places, 0);
    for (int i = 1; i <= count; i++) {
        places[i - 1] = i;
        lua_geti(lua, LIST, i);
        lua_rawseti(lua, ITEMS, i);
    }
    sort_places(lua, places, places + count, (size_t)count);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(lua, ITEMS, places[i - 1]);
        lua_seti(lua, LIST, i);
    }
}

// The original also gets every call that it refuses, to word the error.
static int sort(lua_State* lua)
{
    bool is_good =
        lua_istable(lua, LIST) && (lua_isnoneornil(lua, COMPARISON) || lua_isfunction(lua, COMPARISON));
    lua_Integer count = is_good ? luaL_len(lua, LIST) : 0;
    if (count <= LONGEST_REPEATABLE || count >= INT_MAX) {
        return pni_lua_call_original(lua);
    }
    merge_sort(lua, (int)count);
    return 0;
}

void pni_lua_open_sort(pni_vm* vm)
{
    pni_lua_override(vm->lua, "table", "sort", sort);
}
