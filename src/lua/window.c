// Window.
#include "ecs/field.h"
#include "lua/values.h"
#include "render/settings.h"

//: namespace Window -- The window, and the settings of rendering.config.

static const pn_field* setting_argument(lua_State* lua)
{
    const char* name = luaL_checkstring(lua, 1);
    const pn_field* field = pni_field_find(&pn_window_settings_type, name);
    if (!field) {
        pni_nearest nearest = {.wanted = name};
        for (const pn_field* other = pn_window_settings_type.fields; other->name; other++) {
            pni_nearest_offer(&nearest, other->name);
        }
        luaL_error(lua, "the window has no setting \"%s\"%s", name, nearest.hint);
    }
    return field;
}

static void push_color(lua_State* lua, const uint8_t channels[4])
{
    lua_createtable(lua, 4, 0);
    for (int i = 0; i < 4; i++) {
        lua_pushinteger(lua, channels[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

//: Window.Get(setting: WindowSetting): any -- Its present value. A colour is a list of numbers.
static int get(lua_State* lua)
{
    const pn_field* field = setting_argument(lua);
    const pn_window_settings* settings = pni_settings_of(pni_lua_world(lua));
    if (field->kind == PN_COLOR) {
        push_color(lua, (const uint8_t*)settings + field->offset);
    } else {
        pni_value value = pni_field_read(field, settings, (pni_value[3]){{0}});
        pni_lua_push_value(lua, &value);
    }
    return 1;
}

//: Window.Set(setting: WindowSetting, value: any) -- Changes it while the game runs.
static int set(lua_State* lua)
{
    const pn_field* field = setting_argument(lua);
    luaL_checkany(lua, 2);
    pni_arena arena = {0};
    pni_value value;
    pn_error error;
    bool captured =
        pni_lua_capture(&(pni_capture){lua, &arena, PNI_FOR_FIELD}, 2, field->name, &value, &error);
    if (captured) {
        pni_settings_write(pni_lua_world(lua), field, &value);
    }
    pni_arena_free(&arena);
    return captured ? 0 : pni_lua_raise(lua, &error);
}

static int push_size(lua_State* lua, pn_vec2 size)
{
    lua_pushinteger(lua, (lua_Integer)size.x);
    lua_pushinteger(lua, (lua_Integer)size.y);
    return 2;
}

//: Window.GetSize(): (width, height: integer) -- Of the window, in pixels.
static int get_size(lua_State* lua)
{
    return push_size(lua, pn_window_size(pni_lua_world(lua)));
}

//: Window.GetCanvasSize(): (width, height: integer) -- Of what the game draws on, in pixels.
static int get_canvas_size(lua_State* lua)
{
    return push_size(lua, pn_canvas_size(pni_lua_world(lua)));
}

//: Window.IsFocused(): boolean -- Whether the keyboard reaches the game.
static int is_focused(lua_State* lua)
{
    lua_pushboolean(lua, pn_window_focused(pni_lua_world(lua)));
    return 1;
}

//: Window.RequestClose() -- Does what the close button does.
static int request_close(lua_State* lua)
{
    pn_window_request_close(pni_lua_world(lua));
    return 0;
}

//: Window.RefuseClose() -- Keeps the game running, in the tick of a "WindowClose" event.
static int refuse_close(lua_State* lua)
{
    pn_window_refuse_close(pni_lua_world(lua));
    return 0;
}

void pni_lua_open_window(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"Get", get},
        {"Set", set},
        {"GetSize", get_size},
        {"GetCanvasSize", get_canvas_size},
        {"IsFocused", is_focused},
        {"RequestClose", request_close},
        {"RefuseClose", refuse_close},
        {0},
    };
    pni_lua_namespace(vm->lua, "Window", functions);
}
