// Strings.
#include "pinion/strings.h"

#include "lua/vm.h"

//: namespace Strings -- The game's text in each of its languages.

enum {
    MAX_VALUES = 32
};

// The names and texts are borrowed from the stack.
static void read_values(lua_State* lua, pn_string_value values[MAX_VALUES + 1])
{
    luaL_checktype(lua, 2, LUA_TTABLE);
    lua_settop(lua, 2);
    luaL_checkstack(lua, 3 * MAX_VALUES + LUA_MINSTACK, NULL);
    lua_pushnil(lua);
    for (int count = 0; lua_next(lua, 2); count++) {
        luaL_argcheck(lua, count < MAX_VALUES, 2, "a string takes up to 32 values");
        int key = lua_gettop(lua) - 1;
        if (lua_type(lua, key + 1) == LUA_TNUMBER && !lua_isinteger(lua, key + 1)) {
            values[count].number = lua_tonumber(lua, key + 1);
        } else {
            values[count].text = luaL_tolstring(lua, key + 1, NULL);
            lua_replace(lua, key + 1);
        }
        values[count].name = luaL_tolstring(lua, key, NULL);
        lua_pushvalue(lua, key);
    }
}

//: Strings.Get(key: string, values?: table): string
//:     -- In the present language. `values` fills its placeholders.
static int get(lua_State* lua)
{
    const char* key = luaL_checkstring(lua, 1);
    if (lua_isnoneornil(lua, 2)) {
        lua_pushstring(lua, pn_string_get(pni_lua_world(lua), key));
        return 1;
    }
    pn_string_value values[MAX_VALUES + 1] = {{0}};
    read_values(lua, values);
    char* text = pn_string_format(pni_lua_world(lua), key, values);
    lua_pushstring(lua, text);
    free(text);
    return 1;
}

//: Strings.Has(key: string): boolean -- Whether it would be found.
static int has(lua_State* lua)
{
    lua_pushboolean(lua, pn_string_exists(pni_lua_world(lua), luaL_checkstring(lua, 1)));
    return 1;
}

//: Strings.GetLanguage(): string -- The code in use, as its file spells it.
static int get_language(lua_State* lua)
{
    lua_pushstring(lua, pn_language_get(pni_lua_world(lua)));
    return 1;
}

//: Strings.SetLanguage(code: string): boolean -- Switches to the closest language. False if none is close.
static int set_language(lua_State* lua)
{
    const char* code = luaL_checkstring(lua, 1);
    pni_lua_prepare_to_spawn(lua);
    bool known = pn_language_set(pni_lua_world(lua), code);
    pni_lua_leave_if_stopped(lua);
    lua_pushboolean(lua, known);
    return 1;
}

//: Strings.GetLanguages(): Language[] -- In the order of their codes.
//: class Language -- One of the game's languages.
//: Language.code: string -- Such as "pt-BR".
//: Language.name: string -- Its file's `$name`, or else the code.
static int get_languages(lua_State* lua)
{
    lua_newtable(lua);
    pn_language language;
    for (size_t i = 0; (language = pn_language_at(pni_lua_world(lua), i)).code; i++) {
        lua_createtable(lua, 0, 2);
        lua_pushstring(lua, language.code);
        lua_setfield(lua, -2, "code");
        lua_pushstring(lua, language.name);
        lua_setfield(lua, -2, "name");
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

//: Strings.GetPreferredLanguage(): string -- The one that suits the player's system, or else the default.
static int get_preferred_language(lua_State* lua)
{
    lua_pushstring(lua, pn_language_preferred(pni_lua_world(lua)));
    return 1;
}

void pni_lua_open_strings(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"Get", get},
        {"Has", has},
        {"GetLanguage", get_language},
        {"SetLanguage", set_language},
        {"GetLanguages", get_languages},
        {"GetPreferredLanguage", get_preferred_language},
        {0},
    };
    pni_lua_namespace(vm->lua, "Strings", functions);
}
