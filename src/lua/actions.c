// The part of Input that works by the names of actions.
#include "input/bindings.h"
#include "lua/values.h"

enum {
    EVERY_PLAYER = 0,
    LONGEST_DESCRIPTION = 256,
};

static int player_at(lua_State* lua, int index, int usual)
{
    return pni_truncate(luaL_optnumber(lua, index, usual));
}

static pn_button_state read_action(lua_State* lua)
{
    return pn_input_action(pni_lua_world(lua), pni_lua_text(lua, 1), player_at(lua, 2, 1));
}

//: Input.GetAction(name: string, player?: integer): boolean
//:     -- Whether it is held. Players count from 1, the default.
static int is_held(lua_State* lua)
{
    lua_pushboolean(lua, read_action(lua).held);
    return 1;
}

//: Input.GetActionDown(name: string, player?: integer): boolean -- Whether it was pressed in this tick.
static int was_pressed(lua_State* lua)
{
    lua_pushboolean(lua, read_action(lua).pressed);
    return 1;
}

//: Input.GetActionUp(name: string, player?: integer): boolean -- Whether it was released in this tick.
static int was_released(lua_State* lua)
{
    lua_pushboolean(lua, read_action(lua).released);
    return 1;
}

//: Input.GetAxis(name: string, player?: integer): number -- From -1 to 1. An action gives 0 to 1.
static int get_axis(lua_State* lua)
{
    lua_pushnumber(lua, pn_input_axis(pni_lua_world(lua), pni_lua_text(lua, 1), player_at(lua, 2, 1)));
    return 1;
}

//: Input.SetAction(name: string, value: boolean|number, player?: integer)
//:     -- From the next tick, holds an action or an axis as one more binding would.
static int set_action(lua_State* lua)
{
    pn_input_event event = {PN_INPUT_ACTION, player_at(lua, 3, 1), .text = pni_lua_text(lua, 1)};
    event.value = lua_isnumber(lua, 2) ? pni_lua_float(lua, 2) : (float)lua_toboolean(lua, 2);
    pn_input_send(pni_lua_world(lua), &event);
    return 0;
}

static void push_names(lua_State* lua, bool of_axes)
{
    pn_world* world = pni_lua_world(lua);
    lua_Integer count = 0;
    lua_newtable(lua);
    for (size_t i = 0; pn_action_name(world, i); i++) {
        if (pn_action_is_axis(world, pn_action_name(world, i)) == of_axes) {
            lua_pushstring(lua, pn_action_name(world, i));
            lua_rawseti(lua, -2, ++count);
        }
    }
}

//: Input.GetActionNames(): (actions, axes: string[]) -- Both lists are in the order of input.json.
static int get_action_names(lua_State* lua)
{
    push_names(lua, false);
    push_names(lua, true);
    return 2;
}

// Bindings are tables, laid out as in input.json.

//: class Binding -- What works an action or an axis, as in input.json.
//: Binding.key?: Key -- A key.
//: Binding.mouse?: integer|MouseButton -- A button of the mouse, or a turn of its wheel.
//: Binding.pad?: PadButton|PadAxis|string
//:     -- A button or an axis. "-leftx" and "+leftx" are halves of a stick.
//: Binding.touch?: integer|"any" -- A finger.
//: Binding.area?: number[] -- With `touch`, an on-screen button: x, y, width and height in pixels.
//: Binding.negative?: string|Binding -- The low end of an axis.
//: Binding.positive?: string|Binding -- The high end of an axis.
//: Binding.with?: string|Binding|(string|Binding)[] -- Up to three more that must be held.
//: Binding.player?: integer -- It is for that player alone.
//: Binding.dead_zone?: number -- Of a stick or a trigger.
//: Binding.invert?: boolean -- Reverses it.
static size_t bindings_at(lua_State* lua, int index, pn_binding bindings[PN_MAX_BINDINGS])
{
    luaL_checkany(lua, index);
    pni_arena arena = {0};
    pni_value value;
    pn_error error;
    size_t count = 0;
    bool is_sound = pni_lua_capture(&(pni_capture){lua, &arena, PNI_FOR_FIELD, 0}, index, "the binding",
                                    &value, &error) &&
                    pni_bindings_parse(&value, bindings, &count, &error);
    pni_arena_free(&arena);
    if (!is_sound) {
        pni_lua_raise(lua, &error);
    }
    return count;
}

static pn_binding binding_at(lua_State* lua, int index)
{
    pn_binding bindings[PN_MAX_BINDINGS];
    luaL_argexpected(lua, bindings_at(lua, index, bindings) == 1, index, "one binding");
    return bindings[0];
}

//: Input.GetBindings(name: string, player?: integer): Binding[] -- Those of an action or an axis.
static int get_bindings(lua_State* lua)
{
    pn_binding bindings[PN_MAX_BINDINGS];
    size_t count =
        pn_bindings_get(pni_lua_world(lua), pni_lua_text(lua, 1), player_at(lua, 2, EVERY_PLAYER), bindings);
    pni_arena arena = {0};
    pni_value list = pni_bindings_value(bindings, count, &arena);
    pni_lua_push_value(lua, &list);
    pni_arena_free(&arena);
    return 1;
}

//: Input.SetBindings(name: string, bindings: Binding[], player?: integer): (done: boolean, why: string?)
//:     -- Replaces them, and saves the change.
static int set_bindings(lua_State* lua)
{
    pn_binding bindings[PN_MAX_BINDINGS];
    size_t count = bindings_at(lua, 2, bindings);
    pn_error error;
    bool done = pn_bindings_set(pni_lua_world(lua), pni_lua_text(lua, 1), player_at(lua, 3, EVERY_PLAYER),
                                bindings, count, &error);
    return pni_lua_outcome(lua, done ? NULL : &error);
}

//: Input.AddBinding(name: string, binding: Binding, player?: integer): (done: boolean, why: string?)
//:     -- Adds one, and saves the change.
static int add_binding(lua_State* lua)
{
    pn_binding binding = binding_at(lua, 2);
    pn_error error;
    bool done = pn_bindings_add(pni_lua_world(lua), pni_lua_text(lua, 1), player_at(lua, 3, EVERY_PLAYER),
                                &binding, &error);
    return pni_lua_outcome(lua, done ? NULL : &error);
}

//: Input.ResetBindings(name?: string, player?: integer): (done: boolean, why: string?)
//:     -- Goes back to the game's own: without a name for every name, and without a player for everyone.
static int reset_bindings(lua_State* lua)
{
    const char* name = lua_isnoneornil(lua, 1) ? NULL : pni_lua_text(lua, 1);
    pn_error error;
    bool done = pn_bindings_reset(pni_lua_world(lua), name, player_at(lua, 2, EVERY_PLAYER), &error);
    return pni_lua_outcome(lua, done ? NULL : &error);
}

//: Input.GetPressedBinding(player?: integer): Binding? -- For something that was pressed in this tick.
static int get_pressed_binding(lua_State* lua)
{
    pn_binding binding = {pn_input_pressed_control(pni_lua_world(lua), player_at(lua, 1, EVERY_PLAYER))};
    pni_arena arena = {0};
    pni_value value = binding.control.kind ? pni_binding_value(&binding, &arena) : (pni_value){0};
    pni_lua_push_value(lua, &value);
    pni_arena_free(&arena);
    return 1;
}

//: Input.DescribeBinding(binding?: Binding): string -- English such as "Left Ctrl + S".
static int describe_binding(lua_State* lua)
{
    pn_binding binding = lua_isnoneornil(lua, 1) ? (pn_binding){0} : binding_at(lua, 1);
    char text[LONGEST_DESCRIPTION];
    pn_binding_describe(&binding, text, sizeof text);
    lua_pushstring(lua, text);
    return 1;
}

const luaL_Reg pni_lua_action_functions[] = {
    {"GetAction", is_held},
    {"GetActionDown", was_pressed},
    {"GetActionUp", was_released},
    {"GetAxis", get_axis},
    {"SetAction", set_action},
    {"GetActionNames", get_action_names},
    {"GetBindings", get_bindings},
    {"SetBindings", set_bindings},
    {"AddBinding", add_binding},
    {"ResetBindings", reset_bindings},
    {"GetPressedBinding", get_pressed_binding},
    {"DescribeBinding", describe_binding},
    {0},
};
