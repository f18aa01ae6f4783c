// Time: its scale, and timers.
#include "pinion/time.h"

#include "lua/vm.h"

#include <math.h>

//: namespace Time -- Game time, and timers.

//: Time.GetDelta(): number -- The seconds of game time in this tick.
static int get_delta(lua_State* lua)
{
    lua_pushnumber(lua, pni_world_tick_seconds(pni_lua_world(lua)));
    return 1;
}

//: Time.GetUnscaledDelta(): number -- The seconds in this tick, without the scale or the pause.
static int get_unscaled_delta(lua_State* lua)
{
    lua_pushnumber(lua, 1.0 / pn_world_settings(pni_lua_world(lua))->tick_rate);
    return 1;
}

//: Time.GetElapsed(): number -- The seconds of game time before this tick.
static int get_elapsed(lua_State* lua)
{
    lua_pushnumber(lua, pn_time_elapsed(pni_lua_world(lua)));
    return 1;
}

//: Time.SetScale(scale: number) -- How fast game time passes from the next tick, from 0 to 100.
static int set_scale(lua_State* lua)
{
    pn_time_set_scale(pni_lua_world(lua), pni_lua_float(lua, 1));
    return 0;
}

//: Time.GetScale(): number -- How fast game time passes. A pause leaves it alone.
static int get_scale(lua_State* lua)
{
    lua_pushnumber(lua, pn_time_scale(pni_lua_world(lua)));
    return 1;
}

//: Time.SetPaused(paused: boolean) -- From the next tick, no game time passes.
static int set_paused(lua_State* lua)
{
    luaL_checkany(lua, 1);
    pn_time_set_paused(pni_lua_world(lua), lua_toboolean(lua, 1));
    return 0;
}

//: Time.IsPaused(): boolean -- Whether game time stands still.
static int is_paused(lua_State* lua)
{
    lua_pushboolean(lua, pn_time_paused(pni_lua_world(lua)));
    return 1;
}

static void call_function(pn_world* world, pn_alarm alarm, void* vm)
{
    lua_State* lua = pni_lua_enter(vm);
    pni_lua_push_reference(lua, ((pni_vm*)vm)->timers);
    lua_rawgeti(lua, -1, (lua_Integer)alarm);
    if (pni_lua_call(lua, 0, 1)) {
        if (lua_isboolean(lua, -1) && !lua_toboolean(lua, -1)) {
            pn_alarm_cancel(world, alarm);
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

// When the world ends, Lua has gone before its alarms.
static void forget_function(pn_world* world, pn_alarm alarm, void* vm)
{
    if (pni_world_vm(world)) {
        lua_State* lua = pni_lua_enter(vm);
        pni_lua_push_reference(lua, ((pni_vm*)vm)->timers);
        lua_pushnil(lua);
        lua_rawseti(lua, -2, (lua_Integer)alarm);
        lua_pop(lua, 1);
    }
}

static void check_option_names(lua_State* lua, int index)
{
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        const char* name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        luaL_argcheck(lua, strcmp(name, "unscaled") == 0 || strcmp(name, "owner") == 0, index,
                      "the only options are \"unscaled\" and \"owner\"");
    }
}

//: class TimerOptions -- Those of `Time.After` and `Time.Every`.
//: TimerOptions.unscaled?: boolean -- It ignores the scale and the pause.
//: TimerOptions.owner?: Actor|Component -- It waits and ends with this actor, and not with the scene.
// False if the owner has gone.
static bool read_options(lua_State* lua, int index, pn_alarm_def* def)
{
    if (lua_isnoneornil(lua, index)) {
        return true;
    }
    luaL_checktype(lua, index, LUA_TTABLE);
    check_option_names(lua, index);
    lua_getfield(lua, index, "unscaled");
    def->unscaled = lua_toboolean(lua, -1);
    if (lua_getfield(lua, index, "owner") == LUA_TNIL) {
        return true;
    }
    pni_referent owner;
    luaL_argcheck(lua, pni_lua_to_referent(lua, -1, &owner), index, "its owner must be an actor");
    def->owner = owner.actor;
    return owner.actor != 0;
}

static int set_alarm(lua_State* lua, bool repeating)
{
    pni_vm* vm = pni_vm_of(lua);
    pn_alarm_def def = {pni_lua_float(lua, 1), call_function, vm, repeating, .end = forget_function};
    luaL_argcheck(lua, !isnan(def.seconds), 1, "seconds expected, got NaN");
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_Integer alarm = read_options(lua, 3, &def) ? (lua_Integer)pn_alarm_set(vm->world, &def) : 0;
    if (alarm) {
        pni_lua_push_reference(lua, vm->timers);
        lua_pushvalue(lua, 2);
        lua_rawseti(lua, -2, alarm);
    }
    lua_pushinteger(lua, alarm);
    return 1;
}

//: Time.After(seconds: number, callback: function, options?: TimerOptions): integer
//:     -- Calls it once. Returns a number for `Cancel`.
static int after(lua_State* lua)
{
    return set_alarm(lua, false);
}

//: Time.Every(seconds: number, callback: function, options?: TimerOptions): integer
//:     -- Calls it again and again, until it returns false.
static int every(lua_State* lua)
{
    return set_alarm(lua, true);
}

//: Time.Cancel(timer?: integer): boolean -- False if it had ended already.
static int cancel(lua_State* lua)
{
    lua_pushboolean(lua, pn_alarm_cancel(pni_lua_world(lua), (pn_alarm)luaL_optinteger(lua, 1, 0)));
    return 1;
}

void pni_lua_open_time(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"GetDelta", get_delta},
        {"GetUnscaledDelta", get_unscaled_delta},
        {"GetElapsed", get_elapsed},
        {"SetScale", set_scale},
        {"GetScale", get_scale},
        {"SetPaused", set_paused},
        {"IsPaused", is_paused},
        {"After", after},
        {"Every", every},
        {"Cancel", cancel},
        {0},
    };
    pni_lua_namespace(vm->lua, "Time", functions);
    lua_newtable(vm->lua);
    vm->timers = luaL_ref(vm->lua, LUA_REGISTRYINDEX);
}
