// Entering Lua safely, reporting what goes wrong there, and leaving it when the game quits.
#include "base/system.h"
#include "ecs/world.h"
#include "lua/vm.h"

#include <stdio.h>

// Lua raises this very string without calling any message handler, as it does when memory has run out.
#define UNHANDLED_ERROR "not enough memory"

// The name of a game's file starts with "@", and those of the engine's own Lua and of C with "=".
static bool innermost_script(lua_State* lua, const char* short_name, lua_Debug* frame)
{
    enum {
        MAX_LEVELS = 64
    };
    for (int level = 0; level < MAX_LEVELS && lua_getstack(lua, level, frame); level++) {
        lua_getinfo(lua, "Sl", frame);
        if (frame->source[0] == '@' && (!short_name || strcmp(frame->short_src, short_name) == 0)) {
            return true;
        }
    }
    return false;
}

// The coroutine that `lua` is waiting for, or NULL. It is the upvalue of a function from coroutine.wrap, or
// the first argument of coroutine.resume.
static lua_State* resumed_by(lua_State* lua)
{
    lua_Debug frame;
    if (!lua_getstack(lua, 0, &frame) || !lua_checkstack(lua, 2)) {
        return NULL;
    }
    int top = lua_gettop(lua);
    lua_getinfo(lua, "f", &frame);
    bool found = lua_iscfunction(lua, -1) && (lua_getupvalue(lua, -1, 1) || lua_getlocal(lua, &frame, 1));
    lua_State* next = found ? lua_tothread(lua, -1) : NULL;
    lua_settop(lua, top);
    return next && next != lua && lua_status(next) == LUA_OK && lua_getstack(next, 0, &frame) ? next : NULL;
}

enum {
    MAX_COROUTINE_DEPTH = 200 // Lua's own limit on nested C calls
};

bool pni_lua_locate_in(lua_State* thread, pn_error* place)
{
    lua_Debug frame;
    if (!innermost_script(thread, NULL, &frame)) {
        return false;
    }
    snprintf(place->file, sizeof place->file, "%s", frame.source + 1);
    place->line = frame.currentline;
    return true;
}

bool pni_lua_locate(void* vm, pn_error* place)
{
    bool found = false;
    lua_State* lua = ((pni_vm*)vm)->lua;
    for (int depth = 0; lua && depth < MAX_COROUTINE_DEPTH; depth++, lua = resumed_by(lua)) {
        found |= pni_lua_locate_in(lua, place);
    }
    return found;
}

static void raise_again(lua_State* lua, lua_Debug* frame)
{
    (void)frame;
    lua_pushliteral(lua, UNHANDLED_ERROR);
    lua_error(lua);
}

void pni_lua_leave_if_stopped(lua_State* lua)
{
    if (!pn_world_stopped(pni_lua_world(lua))) {
        return;
    }
    // Whichever of the waiting threads catches the error raises it again before its next instruction.
    lua_State* thread = pni_vm_of(lua)->lua;
    for (int depth = 0; thread && depth < MAX_COROUTINE_DEPTH; depth++, thread = resumed_by(thread)) {
        lua_sethook(thread, raise_again, LUA_MASKCOUNT, 1);
    }
    lua_sethook(lua, raise_again, LUA_MASKCOUNT, 1);
    raise_again(lua, NULL);
}

void pni_lua_parse_error(const char* message, const char* path, pn_error* error)
{
    size_t first_line = strcspn(message, "\n");
    for (const char* colon = memchr(message, ':', first_line); colon; colon = strchr(colon + 1, ':')) {
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits > 0 && strncmp(colon + 1 + digits, ": ", 2) == 0 && colon < message + first_line) {
            pni_fail_at(error, NULL, pni_truncate(strtod(colon + 1, NULL)), "%s", colon + digits + 3);
            snprintf(error->file, sizeof error->file, "%.*s", (int)(colon - message), message);
            if (path && strncmp(error->file, "...", 3) == 0 && pni_has_suffix(path, error->file + 3)) {
                snprintf(error->file, sizeof error->file, "%s", path);
            }
            return;
        }
    }
    pni_fail_at(error, path, 0, "%s", message);
}

int pni_lua_raise(lua_State* lua, const pn_error* error)
{
    if (!error->file[0]) {
        return luaL_error(lua, "%s", error->message);
    }
    if (error->line > 0) {
        lua_pushfstring(lua, "%s:%d: %s", error->file, error->line, error->message);
        return lua_error(lua);
    }
    return luaL_error(lua, "%s: %s", error->file, error->message);
}

int pni_lua_outcome(lua_State* lua, const pn_error* error)
{
    pni_lua_leave_if_stopped(lua);
    lua_pushboolean(lua, !error);
    if (!error) {
        return 1;
    }
    lua_pushfstring(lua, "%s%s%s", error->file, error->file[0] ? ": " : "", error->message);
    pn_log(pni_lua_world(lua), PN_LOG_WARNING, "%s", lua_tostring(lua, -1));
    return 2;
}

// The address of a table would make every repeat of its error look new.
static const char* error_text(lua_State* lua)
{
    if (lua_isstring(lua, 1) || (luaL_callmeta(lua, 1, "__tostring") && lua_isstring(lua, -1))) {
        return lua_tostring(lua, -1);
    }
    lua_pushliteral(lua, "message");
    if (lua_istable(lua, 1) && lua_rawget(lua, 1) == LUA_TSTRING) {
        return lua_tostring(lua, -1);
    }
    return lua_pushfstring(lua, "an error was raised with a %s value", luaL_typename(lua, 1));
}

static bool is_project_file(lua_State* lua, const char* path)
{
    return pni_project_stamp(pni_project_of(pni_lua_world(lua)), path).kind == PNI_FILE_REGULAR;
}

// Reads the error that a handler was given, while the frames that raised it are still there.
static void describe(lua_State* lua, pn_error* error)
{
    const char* message = error_text(lua);
    pni_lua_parse_error(message, NULL, error);
    pn_error parsed = *error;
    pn_error place = {0};
    bool in_engine = strcmp(parsed.file, "pinion") == 0;
    lua_Debug frame;
    if (parsed.file[0] && innermost_script(lua, parsed.file, &frame)) {
        snprintf(error->file, sizeof error->file, "%s", frame.source + 1);
    } else if (!is_project_file(lua, parsed.file) && (pni_lua_locate(pni_vm_of(lua), &place) || in_engine)) {
        // What looked like a place is part of the message, unless it is in the engine's own Lua.
        pni_fail_at(error, place.file, place.line, "%s", in_engine ? parsed.message : message);
    }
}

static bool starts_with(const char* text, const char* start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

// The engine's own Lua, the C that it calls, and the C that calls a game: they tell a game's author nothing.
static bool is_engine_frame(const char* line, const char* caller)
{
    return starts_with(line, "\n\tpinion:") || starts_with(line, "\n\t[C]: in ?") ||
           (starts_with(line, "\n\t[C]:") && starts_with(caller, "\n\tpinion:"));
}

// The callback and the traceback, on lines that each start with a newline. Empty if there is neither.
static const char* push_detail(lua_State* lua)
{
    const pni_vm* vm = pni_vm_of(lua);
    luaL_traceback(lua, lua, NULL, 1);
    const char* line = lua_tostring(lua, -1);
    line += strcspn(line, "\n");
    luaL_Buffer kept;
    luaL_buffinit(lua, &kept);
    if (vm->turn) {
        lua_pushfstring(lua, "\n\tin %s of actor \"%s\"", vm->turn->callback,
                        pn_actor_name(vm->world, vm->turn->actor));
        luaL_addvalue(&kept);
    }
    for (const char* heading = "\nstack traceback:"; *line;) {
        size_t length = 1 + strcspn(line + 1, "\n");
        if (!is_engine_frame(line, line + length)) {
            luaL_addstring(&kept, heading);
            luaL_addlstring(&kept, line, length);
            heading = "";
        }
        line += length;
    }
    luaL_pushresult(&kept);
    return lua_tostring(lua, -1);
}

int pni_lua_report(lua_State* lua)
{
    pni_vm* vm = pni_vm_of(lua);
    if (pn_world_stopped(vm->world)) {
        return 1;
    }

    pn_error error;
    describe(lua, &error);
    vm->overflowed = strstr(error.message, "stack overflow") != NULL;
    const char* detail = push_detail(lua);
    pni_report(vm->world, PN_LOG_SCRIPT, error.file, error.line, error.message,
               detail[0] ? detail + 1 : NULL);

    return 1;
}

// Expects the handler on top of the arguments.
static int call_with_handler(lua_State* lua, int arguments, int results)
{
    int base = lua_gettop(lua) - arguments - 1;
    lua_insert(lua, base);

    // Lua prints numbers and orders strings by the locale, which the program around it may have set.
    void* outer = pni_locale_use_c();
    int status = lua_pcall(lua, arguments, results, base);
    pni_locale_restore(outer);

    lua_remove(lua, base);
    if (status != LUA_OK) {
        lua_pop(lua, 1);
    }
    return status;
}

// For the errors that reach no handler.
static const char* cause_of(int status)
{
    return status == LUA_ERRMEM ? PNI_NO_MEMORY_MESSAGE
                                : "a script raised an error that cannot be turned into text";
}

bool pni_lua_call(lua_State* lua, int arguments, int results)
{
    lua_pushcfunction(lua, pni_lua_report);
    int status = call_with_handler(lua, arguments, results);
    if (status != LUA_OK && status != LUA_ERRRUN && !pn_world_stopped(pni_lua_world(lua))) {
        pn_log(pni_lua_world(lua), PN_LOG_SCRIPT, "%s", cause_of(status));
    }
    return status == LUA_OK;
}

static int keep(lua_State* lua)
{
    describe(lua, lua_touserdata(lua, lua_upvalueindex(1)));
    return 1;
}

bool pni_lua_try(lua_State* lua, int arguments, int results, pn_error* error)
{
    lua_pushlightuserdata(lua, error);
    lua_pushcclosure(lua, keep, 1);
    int status = call_with_handler(lua, arguments, results);
    if (status != LUA_OK && status != LUA_ERRRUN) {
        pni_fail(error, "%s", cause_of(status));
    }
    return status == LUA_OK;
}
