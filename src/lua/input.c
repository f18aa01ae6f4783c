// Input.
#include "pinion/input.h"

#include "lua/vm.h"

//: namespace Input -- Named actions and axes, and each device.

//: Input.GetKey(key: Key): boolean -- Whether it is held.
//: Input.GetKeyDown(key: Key): boolean -- Whether it was pressed in this tick.
//: Input.GetKeyUp(key: Key): boolean -- Whether it was released in this tick.
static pn_button_state key(lua_State* lua)
{
    return pn_input_key(pni_lua_world(lua), pn_key_named(pni_lua_text(lua, 1)));
}

//: Input.GetMouseButton(button: integer): boolean
//:     -- Whether it is held: 1 is left, 2 middle, 3 right, 4 back and 5 forward.
//: Input.GetMouseButtonDown(button: integer): boolean -- Whether it was pressed in this tick.
//: Input.GetMouseButtonUp(button: integer): boolean -- Whether it was released in this tick.
static pn_button_state mouse_button(lua_State* lua)
{
    return pn_input_mouse(pni_lua_world(lua), (pn_mouse_button)pni_lua_int(lua, 1));
}

static int pad_number(lua_State* lua)
{
    return pni_truncate(luaL_optnumber(lua, 2, 1));
}

//: Input.GetControllerButton(button: PadButton, pad?: integer): boolean
//:     -- Whether it is held. Pads count from 1, the default.
//: Input.GetControllerButtonDown(button: PadButton, pad?: integer): boolean
//:     -- Whether it was pressed in this tick.
//: Input.GetControllerButtonUp(button: PadButton, pad?: integer): boolean
//:     -- Whether it was released in this tick.
static pn_button_state pad_button(lua_State* lua)
{
    return pn_input_pad(pni_lua_world(lua), pad_number(lua), pn_pad_button_named(pni_lua_text(lua, 1)));
}

static pn_touch touch(lua_State* lua)
{
    return pn_input_touch(pni_lua_world(lua), pni_truncate(luaL_optnumber(lua, 1, 1)));
}

//: Input.GetTouch(finger?: integer): boolean -- Whether it is down. Fingers count from 1, the default.
//: Input.GetTouchDown(finger?: integer): boolean -- Whether it came down in this tick.
//: Input.GetTouchUp(finger?: integer): boolean -- Whether it was lifted in this tick.
static pn_button_state finger(lua_State* lua)
{
    return touch(lua).button;
}

typedef struct button_family {
    const char* name;
    pn_button_state (*read)(lua_State* lua);
} button_family;

static pn_button_state read_button(lua_State* lua)
{
    return ((const button_family*)lua_touserdata(lua, lua_upvalueindex(1)))->read(lua);
}

static int is_held(lua_State* lua)
{
    lua_pushboolean(lua, read_button(lua).held);
    return 1;
}

static int was_pressed(lua_State* lua)
{
    lua_pushboolean(lua, read_button(lua).pressed);
    return 1;
}

static int was_released(lua_State* lua)
{
    lua_pushboolean(lua, read_button(lua).released);
    return 1;
}

//: Input.GetControllerAxis(axis: PadAxis, pad?: integer): number
//:     -- From -1 to 1 for a stick, with +Y down, and 0 to 1 for a trigger. There is no dead zone.
static int get_controller_axis(lua_State* lua)
{
    pn_pad_axis axis = pn_pad_axis_named(pni_lua_text(lua, 1));
    lua_pushnumber(lua, pn_input_pad_axis(pni_lua_world(lua), pad_number(lua), axis));
    return 1;
}

//: Input.GetMousePosition(): Vector2 -- In pixels of the canvas. It may lie outside the canvas.
static int get_mouse_position(lua_State* lua)
{
    pni_lua_push_vec2(lua, pn_input_mouse_position(pni_lua_world(lua)));
    return 1;
}

//: Input.GetMouseDelta(): Vector2 -- How far it moved in this tick, even while the cursor is locked.
static int get_mouse_delta(lua_State* lua)
{
    pni_lua_push_vec2(lua, pn_input_mouse_delta(pni_lua_world(lua)));
    return 1;
}

//: Input.GetTouchPosition(finger?: integer): Vector2 -- Where it is or last was, in pixels of the canvas.
static int get_touch_position(lua_State* lua)
{
    pni_lua_push_vec2(lua, touch(lua).position);
    return 1;
}

//: Input.GetTouchDelta(finger?: integer): Vector2 -- How far it moved in this tick.
static int get_touch_delta(lua_State* lua)
{
    pni_lua_push_vec2(lua, touch(lua).motion);
    return 1;
}

//: Input.GetMouseScrollDelta(): number -- Notches in this tick; up is positive.
static int get_scroll(lua_State* lua)
{
    lua_pushnumber(lua, pn_input_scroll(pni_lua_world(lua)));
    return 1;
}

//: Input.GetText(): string -- The UTF-8 that was typed in this tick.
static int get_text(lua_State* lua)
{
    lua_pushstring(lua, pn_input_text(pni_lua_world(lua)));
    return 1;
}

//: Input.GetComposition(): string -- The text that an input method has under way, or "".
static int get_composition(lua_State* lua)
{
    lua_pushstring(lua, pn_input_composition(pni_lua_world(lua)));
    return 1;
}

//: Input.SetTextArea(x, y, width, height: number)
//:     -- Where the caret is on the canvas, so that an input method's candidates appear beside it.
static int set_text_area(lua_State* lua)
{
    pn_vec2 position = {pni_lua_float(lua, 1), pni_lua_float(lua, 2)};
    pn_vec2 size = {pni_lua_float(lua, 3), pni_lua_float(lua, 4)};
    pn_input_set_text_area(pni_lua_world(lua), position, size);
    return 0;
}

//: Input.GetClipboard(): string -- Its text.
static int get_clipboard(lua_State* lua)
{
    lua_pushstring(lua, pn_clipboard_get(pni_lua_world(lua)));
    return 1;
}

//: Input.SetClipboard(text: Printable) -- Replaces its text.
static int set_clipboard(lua_State* lua)
{
    pn_clipboard_set(pni_lua_world(lua), luaL_checkstring(lua, 1));
    return 0;
}

//: Input.HideCursor() -- Hides the pointer while it is over the window.
static int hide_cursor(lua_State* lua)
{
    pn_cursor_set_visible(pni_lua_world(lua), false);
    return 0;
}

//: Input.ShowCursor() -- Shows the pointer again.
static int show_cursor(lua_State* lua)
{
    pn_cursor_set_visible(pni_lua_world(lua), true);
    return 0;
}

//: Input.LockCursor(locked?: boolean) -- Hides the pointer and holds it, for mouse look. False frees it.
static int lock_cursor(lua_State* lua)
{
    pn_cursor_set_locked(pni_lua_world(lua), lua_isnone(lua, 1) || lua_toboolean(lua, 1));
    return 0;
}

//: Input.IsCursorLocked(): boolean -- Whether the game has locked it.
static int is_cursor_locked(lua_State* lua)
{
    lua_pushboolean(lua, pn_cursor_locked(pni_lua_world(lua)));
    return 1;
}

void pni_lua_open_input(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"GetClipboard", get_clipboard},
        {"GetComposition", get_composition},
        {"GetControllerAxis", get_controller_axis},
        {"GetMouseDelta", get_mouse_delta},
        {"GetMousePosition", get_mouse_position},
        {"GetMouseScrollDelta", get_scroll},
        {"GetText", get_text},
        {"GetTouchDelta", get_touch_delta},
        {"GetTouchPosition", get_touch_position},
        {"HideCursor", hide_cursor},
        {"IsCursorLocked", is_cursor_locked},
        {"LockCursor", lock_cursor},
        {"SetClipboard", set_clipboard},
        {"SetTextArea", set_text_area},
        {"ShowCursor", show_cursor},
        {0},
    };
    static const button_family families[] = {{"GetKey", key},
                                             {"GetMouseButton", mouse_button},
                                             {"GetControllerButton", pad_button},
                                             {"GetTouch", finger}};
    static const luaL_Reg forms[] = {{"", is_held}, {"Down", was_pressed}, {"Up", was_released}};

    lua_State* lua = vm->lua;
    luaL_newlib(lua, functions);
    luaL_setfuncs(lua, pni_lua_action_functions, 0);
    for (size_t family = 0; family < PNI_COUNT(families); family++) {
        for (size_t form = 0; form < PNI_COUNT(forms); form++) {
            lua_pushfstring(lua, "%s%s", families[family].name, forms[form].name);
            lua_pushlightuserdata(lua, (void*)&families[family]);
            lua_pushcclosure(lua, forms[form].func, 1);
            lua_rawset(lua, -3);
        }
    }
    lua_setglobal(lua, "Input");
}
