// State.
#include "pinion/states.h"

#include "lua/vm.h"

//: namespace State -- Named groups that each have one of their values at a time.

//: State.Define(group: string, values: string[])
//:     -- The group starts in the first. Defining it again only adds values.
static int define(lua_State* lua)
{
    const char* group = pni_lua_text(lua, 1);
    luaL_checktype(lua, 2, LUA_TTABLE);
    luaL_argcheck(lua, lua_rawlen(lua, 2) > 0, 2, "a list of at least one value expected");
    for (lua_Integer i = 1; lua_rawgeti(lua, 2, i) != LUA_TNIL; i++, lua_pop(lua, 1)) {
        pn_state_define(pni_lua_world(lua), group, (const char*[]){pni_lua_text(lua, -1), NULL});
    }
    return 0;
}

//: State.Set(group, value: string): boolean
//:     -- From the next tick, which begins with the event "StateChanged". False if there is no such value.
static int set(lua_State* lua)
{
    lua_pushboolean(lua, pn_state_set(pni_lua_world(lua), pni_lua_text(lua, 1), pni_lua_text(lua, 2)));
    return 1;
}

//: State.Get(group: string): string? -- Its present value.
static int get(lua_State* lua)
{
    lua_pushstring(lua, pn_state_current(pni_lua_world(lua), pni_lua_text(lua, 1)));
    return 1;
}

//: State.GetNext(group: string): string? -- The value that has been asked for.
static int get_next(lua_State* lua)
{
    lua_pushstring(lua, pn_state_next(pni_lua_world(lua), pni_lua_text(lua, 1)));
    return 1;
}

//: State.Is(group, value: string): boolean -- Whether that is its present value.
static int is(lua_State* lua)
{
    lua_pushboolean(lua, pn_state_is(pni_lua_world(lua), pni_lua_text(lua, 1), pni_lua_text(lua, 2)));
    return 1;
}

void pni_lua_open_states(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"Define", define}, {"Set", set}, {"Get", get}, {"GetNext", get_next}, {"Is", is}, {0},
    };
    pni_lua_namespace(vm->lua, "State", functions);
}
