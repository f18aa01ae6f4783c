// What the network needs of a script: the fields that it lists as `replicated`, and its OnInput.
#include "base/log.h"
#include "input/actions.h"
#include "lua/values.h"
#include "net/host.h"
#include "pinion/actions.h"

enum {
    MAX_ANCESTORS = 16, // of a type that inherits from others
    MAX_FIELDS = 256,
};

// Replaces the table on top with its field. It reads raw, and so runs no script.
static int take_inherited(lua_State* lua, const char* name)
{
    for (int i = 0; i < MAX_ANCESTORS && lua_istable(lua, -1); i++) {
        lua_pushstring(lua, name);
        if (lua_rawget(lua, -2) != LUA_TNIL) {
            lua_remove(lua, -2);
            return lua_type(lua, -1);
        }
        if (luaL_getmetafield(lua, -2, "__index") != LUA_TNIL) {
            lua_remove(lua, -2);
        }
        lua_remove(lua, -2);
    }
    lua_pop(lua, 1);
    lua_pushnil(lua);
    return LUA_TNIL;
}

// Fields

static bool read_field(void* vm, const pni_part* part, const char* field, pni_arena* arena, pni_value* value,
                       pn_error* error)
{
    lua_State* lua = pni_lua_enter(vm);
    pni_lua_push_reference(lua, part->handle);
    take_inherited(lua, field);
    bool is_whole = pni_lua_capture(&(pni_capture){lua, arena, PNI_FOR_SCENE, 0}, -1, field, value, error);
    lua_pop(lua, 1);
    return is_whole;
}

static bool is_reserved(const char* name)
{
    return strcmp(name, "actor") == 0 || strcmp(name, "key") == 0 || name[0] == '$';
}

//: Script.replicated?: string[] -- The fields that a server sends to its clients.
static bool list_fields(void* vm, const pni_kind* kind, pni_names* fields, pn_error* error)
{
    lua_State* lua = pni_lua_enter(vm);
    pni_lua_push_reference(lua, kind->handle);
    lua_getfield(lua, -1, "__index");
    bool is_list = take_inherited(lua, "replicated") == LUA_TTABLE;
    size_t count = is_list ? lua_rawlen(lua, -1) : 0;
    bool is_sound = is_list || lua_isnil(lua, -1);
    if (is_list && count == 0) {
        lua_pushnil(lua);
        is_sound = !lua_next(lua, -2);
        lua_pop(lua, is_sound ? 0 : 2);
    }
    for (size_t i = 0; is_sound && i < count; i++, lua_pop(lua, 1)) {
        is_sound = lua_rawgeti(lua, -1, (lua_Integer)i + 1) == LUA_TSTRING && i < MAX_FIELDS &&
                   !is_reserved(lua_tostring(lua, -1));
        if (is_sound) {
            pni_push(*fields, pni_copy_text(lua_tostring(lua, -1)));
        }
    }
    lua_pop(lua, 2);
    return is_sound ||
           pni_fail(
               error,
               "`replicated` of %s must be a list of up to %d names of its own fields, such as { \"hp\" }",
               kind->name, MAX_FIELDS);
}

static void copy_fields(lua_State* lua, int from, int to)
{
    for (lua_pushnil(lua); lua_next(lua, from);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, to);
    }
}

static void set_aside(void* context, const pni_part* part)
{
    const pni_vm* vm = context;
    lua_State* lua = pni_lua_enter(context);
    pni_lua_push_reference(lua, vm->set_aside);
    pni_lua_push_reference(lua, part->handle);
    lua_newtable(lua);
    copy_fields(lua, lua_gettop(lua) - 1, lua_gettop(lua));
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

static void take_back(void* context, const pni_part* part, const pni_names* spared)
{
    const pni_vm* vm = context;
    lua_State* lua = pni_lua_enter(context);
    const int all = lua_gettop(lua) + 1, instance = all + 1, noted = all + 2;
    pni_lua_push_reference(lua, vm->set_aside);
    pni_lua_push_reference(lua, part->handle);
    lua_pushvalue(lua, instance);
    if (lua_rawget(lua, all) == LUA_TTABLE) {
        for (size_t i = 0; i < spared->count; i++) {
            lua_pushstring(lua, spared->items[i]);
            lua_pushvalue(lua, -1);
            lua_rawget(lua, instance);
            lua_rawset(lua, noted);
        }
        for (lua_pushnil(lua); lua_next(lua, instance); lua_rawset(lua, instance)) {
            lua_copy(lua, -2, -1);
            lua_pushnil(lua);
        }
        copy_fields(lua, noted, instance);
        lua_pushvalue(lua, instance);
        lua_pushnil(lua);
        lua_rawset(lua, all);
    }
    lua_settop(lua, all - 1);
}

// The argument of OnInput

static const char input_class[] = "input";

typedef struct input_handle {
    const char* class_name;
    int player;
} input_handle;

static int player_of(lua_State* lua)
{
    const input_handle* handle = pni_lua_object(lua, 1, input_class);
    luaL_argexpected(lua, handle != NULL, 1, input_class);
    return handle->player;
}

static pn_button_state read_action(lua_State* lua)
{
    int player = player_of(lua);
    return pn_input_action(pni_lua_world(lua), pni_lua_text(lua, 2), player);
}

//: PlayerInput:GetAction(name: string): boolean -- Whether it is held.
static int is_held(lua_State* lua)
{
    lua_pushboolean(lua, read_action(lua).held);
    return 1;
}

//: PlayerInput:GetActionDown(name: string): boolean -- Whether it was pressed in this tick.
static int was_pressed(lua_State* lua)
{
    lua_pushboolean(lua, read_action(lua).pressed);
    return 1;
}

//: PlayerInput:GetActionUp(name: string): boolean -- Whether it was released in this tick.
static int was_released(lua_State* lua)
{
    lua_pushboolean(lua, read_action(lua).released);
    return 1;
}

//: PlayerInput:GetAxis(name: string): number -- From -1 to 1.
static int get_axis(lua_State* lua)
{
    int player = player_of(lua);
    lua_pushnumber(lua, pn_input_axis(pni_lua_world(lua), pni_lua_text(lua, 2), player));
    return 1;
}

//: class PlayerInput -- What `OnInput` is given: one player's input for one tick.
//: PlayerInput.player: integer -- Whose it is.
//: PlayerInput.[string]: any
//:     -- An axis as a number, whether an action is held, or a value from `Net.SetInput`.
// A client's values come last, so that they cannot stand in for anything else.
static int index_input(lua_State* lua)
{
    pn_world* world = pni_lua_world(lua);
    int player = player_of(lua);
    const char* name = pni_lua_text(lua, 2);
    if (lua_getfield(lua, lua_upvalueindex(1), name) != LUA_TNIL) {
        return 1;
    }
    if (strcmp(name, "player") == 0) {
        lua_pushinteger(lua, player);
        return 1;
    }
    if (pni_action_exists(world, name)) {
        return pn_action_is_axis(world, name) ? get_axis(lua) : is_held(lua);
    }
    pni_arena arena = {0};
    pni_value value = pni_net_input_value(world, player, name, &arena);
    pni_lua_push_value(lua, &value);
    pni_arena_free(&arena);
    return 1;
}

typedef struct invocation {
    const pni_part* part;
    int player;
} invocation;

//: Script:OnInput(input: PlayerInput)
//:     -- In every tick, for an actor with an owner or a Player: on the server, and on its owner's client.
static int call_on_input(lua_State* lua)
{
    const invocation* call = lua_touserdata(lua, 1);
    pni_lua_push_reference(lua, call->part->handle);
    lua_getfield(lua, 2, "enabled");
    if (lua_toboolean(lua, -1)) {
        lua_getfield(lua, 2, "OnInput");
        lua_pushvalue(lua, 2);
        *(input_handle*)lua_newuserdatauv(lua, sizeof(input_handle), 0) =
            (input_handle){input_class, call->player};
        luaL_setmetatable(lua, input_class);
        lua_call(lua, 2, 0);
    }
    return 0;
}

static bool give_input(void* context, pni_part* part, int player)
{
    pni_vm* vm = context;
    lua_State* lua = pni_lua_enter(vm);
    pni_lua_push_reference(lua, part->handle);
    bool takes_it = take_inherited(lua, "OnInput") == LUA_TFUNCTION;
    lua_pop(lua, 1);
    if (takes_it && player) {
        const pni_turn* outer = vm->turn;
        vm->turn = &(pni_turn){"OnInput", part->actor};
        lua_pushcfunction(lua, call_on_input);
        lua_pushlightuserdata(lua, &(invocation){part, player});
        pni_lua_call(lua, 1, 0);
        vm->turn = outer;
    }
    return takes_it;
}

void pni_lua_host_replication(pni_vm* vm)
{
    static const luaL_Reg methods[] = {{"GetAction", is_held},
                                       {"GetActionDown", was_pressed},
                                       {"GetActionUp", was_released},
                                       {"GetAxis", get_axis},
                                       {0}};
    lua_State* lua = vm->lua;
    luaL_newmetatable(lua, input_class);
    luaL_newlib(lua, methods);
    lua_pushcclosure(lua, index_input, 1);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
    lua_newtable(lua); // weak, since an instance may leave its unit before its fields are taken back
    lua_newtable(lua);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    vm->set_aside = luaL_ref(lua, LUA_REGISTRYINDEX);

    pni_script_host* host = &vm->stage->host;
    host->read = read_field;
    host->replicated = list_fields;
    host->input = give_input;
    host->set_aside = set_aside;
    host->take_back = take_back;
}
