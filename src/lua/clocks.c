// os.time, os.clock and os.date, whose answers are input.
#include "ecs/witness.h"
#include "lua/vm.h"

#include <math.h>
#include <time.h>

static int64_t now(lua_State* lua)
{
    return pni_witness_number(pni_lua_world(lua), PNI_FACT_TIME, time(NULL));
}

static int os_time(lua_State* lua)
{
    if (lua_isnoneornil(lua, 1)) {
        lua_pushinteger(lua, now(lua));
    } else {
        pni_lua_call_original(lua); // which goes by the player's zone
        lua_pushinteger(lua, pn_recorded(pni_lua_world(lua), lua_tointeger(lua, -1)));
    }
    return 1;
}

static int os_clock(lua_State* lua)
{
    pni_lua_call_original(lua);
    int64_t live = llround(lua_tonumber(lua, -1) * 1e6);
    lua_pushnumber(lua, (double)pni_witness_number(pni_lua_world(lua), PNI_FACT_CLOCK, live) / 1e6);
    return 1;
}

// A date that is a table passes the witness as one number for each of these.
static const char* const date_fields[] = {"year", "month", "day",  "hour", "min",
                                          "sec",  "yday",  "wday", "isdst"};

enum {
    DAYLIGHT_FIELD = PNI_COUNT(date_fields) - 1,
    FIELD_SIZE = 4,
};

static void pack_fields(lua_State* aside, pni_buffer* date)
{
    for (size_t i = 0; i < PNI_COUNT(date_fields); i++) {
        lua_getfield(aside, 1, date_fields[i]);
        lua_Integer value = i == DAYLIGHT_FIELD ? lua_toboolean(aside, -1) : lua_tointeger(aside, -1);
        pni_buffer_add_number(date, (uint32_t)value, FIELD_SIZE);
    }
}

static void push_fields(lua_State* lua, const pni_buffer* date)
{
    lua_createtable(lua, 0, PNI_COUNT(date_fields));
    for (size_t i = 0; i < PNI_COUNT(date_fields) && (i + 1) * FIELD_SIZE <= date->count; i++) {
        int32_t value = (int32_t)pni_read_number(date->items + i * FIELD_SIZE, FIELD_SIZE);
        i == DAYLIGHT_FIELD ? lua_pushboolean(lua, value) : lua_pushinteger(lua, value);
        lua_setfield(lua, -2, date_fields[i]);
    }
}

// The original runs in a Lua of its own, so that the game's heap never holds a date that a replay replaces.
static int os_date(lua_State* lua)
{
    size_t length;
    const char* format = luaL_optlstring(lua, 1, "%c", &length);
    lua_Integer moment = lua_isnoneornil(lua, 2) ? now(lua) : luaL_checkinteger(lua, 2);
    lua_State* aside = luaL_newstate();
    lua_pushcfunction(aside, lua_tocfunction(lua, lua_upvalueindex(1)));
    lua_pushlstring(aside, format, length);
    lua_pushinteger(aside, moment);
    bool is_good = lua_pcall(aside, 2, 1, 0) == LUA_OK;
    bool is_table = lua_istable(aside, 1);
    pni_buffer date = {0};
    if (is_table) {
        pack_fields(aside, &date);
    } else {
        const char* text = lua_tolstring(aside, 1, &length);
        pni_buffer_add(&date, text, length);
    }
    lua_close(aside);
    if (is_good) {
        pni_witness_text(pni_lua_world(lua), PNI_FACT_DATE, &date);
        is_table ? push_fields(lua, &date) : (void)lua_pushlstring(lua, date.items, date.count);
    }
    free(date.items);
    return is_good ? 1 : pni_lua_call_original(lua); // which raises the error in the game's own terms
}

void pni_lua_open_clocks(pni_vm* vm)
{
    pni_lua_override(vm->lua, "os", "time", os_time);
    pni_lua_override(vm->lua, "os", "clock", os_clock);
    pni_lua_override(vm->lua, "os", "date", os_date);
}
