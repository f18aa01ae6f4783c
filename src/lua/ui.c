// UI. A widget needs no binding: its fields and methods come from its type.
#include "pinion/ui.h"

#include "lua/vm.h"

//: namespace UI -- The focus, and what the widgets have taken of the input.

//: UI.GetFocus(): Actor? -- The widget that has it.
static int get_focus(lua_State* lua)
{
    pni_lua_push_actor(lua, pn_ui_focus(pni_lua_world(lua)));
    return 1;
}

//: UI.SetFocus(actor?: Actor): boolean
//:     -- Gives it to that widget or its first control, or with nil to nobody. False if it cannot.
static int set_focus(lua_State* lua)
{
    lua_pushboolean(lua, pn_ui_set_focus(pni_lua_world(lua), pni_lua_optional_actor(lua, 1)));
    return 1;
}

//: UI.GetHovered(): Actor? -- The topmost widget under the mouse.
static int get_hovered(lua_State* lua)
{
    pni_lua_push_actor(lua, pn_ui_hovered(pni_lua_world(lua)));
    return 1;
}

//: UI.TookPointer(): boolean -- Whether, in this tick, a pointer is on a widget or holds one.
static int took_pointer(lua_State* lua)
{
    lua_pushboolean(lua, pn_ui_took_pointer(pni_lua_world(lua)));
    return 1;
}

//: UI.TookKeys(): boolean -- Whether a widget has used a key or a pad's button, or is being typed into.
static int took_keys(lua_State* lua)
{
    lua_pushboolean(lua, pn_ui_took_keys(pni_lua_world(lua)));
    return 1;
}

//: UI.SetBlocked(blocked: boolean) -- Keeps all input from the UI, until the scene changes.
static int set_blocked(lua_State* lua)
{
    luaL_checkany(lua, 1);
    pn_ui_set_blocked(pni_lua_world(lua), lua_toboolean(lua, 1));
    return 0;
}

void pni_lua_open_ui(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"GetFocus", get_focus},
        {"SetFocus", set_focus},
        {"GetHovered", get_hovered},
        {"TookPointer", took_pointer},
        {"TookKeys", took_keys},
        {"SetBlocked", set_blocked},
        {0},
    };
    pni_lua_namespace(vm->lua, "UI", functions);
}
