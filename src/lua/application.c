// Application and Debug.
#include "base/system.h"
#include "ecs/world.h"
#include "lua/vm.h"

#include <stdio.h>

//: namespace Application -- The running game.
//: namespace Debug -- Messages and marks for whoever is making the game.

static int stop_with(lua_State* lua, int status)
{
    pn_world_stop(pni_lua_world(lua), status);
    pni_lua_leave_if_stopped(lua);
    return 0;
}

//: Application.Quit() -- Stops at once: no further statement or callback runs.
static int quit(lua_State* lua)
{
    return stop_with(lua, 0);
}

// Lua's own os.exit would skip the orderly shutdown.
static int exit_with_status(lua_State* lua)
{
    return stop_with(lua, lua_isboolean(lua, 1) ? !lua_toboolean(lua, 1) : (int)luaL_optinteger(lua, 1, 0));
}

//: Application.Sleep(milliseconds: number) -- Blocks the game, for 10 s at most.
static int sleep_milliseconds(lua_State* lua)
{
    enum {
        LONGEST = 10000
    };
    int32_t milliseconds = pni_lua_int(lua, 1);
    if (milliseconds > LONGEST) {
        pn_log(pni_lua_world(lua), PN_LOG_WARNING, "Application.Sleep waits for %d ms at most", LONGEST);
    }
    fflush(stdout);
    if (!pni_witness_rehearses(pni_lua_world(lua))) {
        pni_sleep(PNI_CLAMP(milliseconds, 0, LONGEST) / 1000.0);
    }
    return 0;
}

//: Application.GetFrame(): integer -- Counts ticks from 0, through scene changes.
static int get_frame(lua_State* lua)
{
    lua_pushinteger(lua, pn_world_ticks(pni_lua_world(lua)));
    return 1;
}

//: Application.OpenURL(url: string) -- Opens it in the browser. Without a window it does nothing.
static int open_url(lua_State* lua)
{
    pn_open_url(pni_lua_world(lua), pni_lua_text(lua, 1));
    return 0;
}

//: Debug.Log(text: Printable) -- Prints a line on stdout.
static int log_line(lua_State* lua)
{
    size_t length = 0;
    const char* text = lua_tolstring(lua, 1, &length);
    if (!text && !lua_isnoneornil(lua, 1)) {
        pn_log(pni_lua_world(lua), PN_LOG_WARNING,
               "Debug.Log shows only a string or a number; print shows any value");
    }
    fwrite(text ? text : "", 1, length, stdout);
    putchar('\n');
    return 0;
}

//: Debug.LogError(text: Printable) -- Prints a line on stderr, with its file and line.
static int log_error(lua_State* lua)
{
    pn_log(pni_lua_world(lua), PN_LOG_NOTE, "%s", pni_lua_text(lua, 1));
    return 0;
}

//: log(...: any) -- Another name for `print`.
void pni_lua_open_application(pni_vm* vm)
{
    static const luaL_Reg application[] = {
        {"Quit", quit}, {"Sleep", sleep_milliseconds}, {"GetFrame", get_frame}, {"OpenURL", open_url}, {0},
    };
    static const luaL_Reg debug[] = {{"Log", log_line}, {"LogError", log_error}, {0}};

    lua_State* lua = vm->lua;
    pni_lua_namespace(lua, "Application", application);
    pni_lua_namespace(lua, "Debug", debug);

    lua_getglobal(lua, "print");
    lua_setglobal(lua, "log");
    lua_getglobal(lua, "os");
    lua_pushcfunction(lua, exit_with_status);
    lua_setfield(lua, -2, "exit");
    lua_pop(lua, 1);
}
