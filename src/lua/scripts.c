// The stage's script host: making instances of scripts, and calling them.
#include "lua/vm.h"

static const char* const callback_names[PNI_CALL_COUNT] = {
    [PNI_CALL_START] = "OnStart",
    [PNI_CALL_UPDATE] = "OnUpdate",
    [PNI_CALL_LATE_UPDATE] = "OnLateUpdate",
    [PNI_CALL_DESTROY] = "OnDestroy",
    [PNI_CALL_COLLISION_ENTER] = "OnCollisionEnter",
    [PNI_CALL_COLLISION_EXIT] = "OnCollisionExit",
    [PNI_CALL_TRIGGER_ENTER] = "OnTriggerEnter",
    [PNI_CALL_TRIGGER_EXIT] = "OnTriggerExit",
};

// The stage may be called from a coroutine, while the main thread's stack is as full as its script left it.
static lua_State* enter(void* vm)
{
    lua_State* lua = ((pni_vm*)vm)->lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    return lua;
}

// A kind's handle is the metatable of its instances.
static bool load(void* vm, pni_kind* kind, pn_error* error)
{
    lua_State* lua = enter(vm);
    if (!pni_lua_load_type(vm, kind, error)) {
        return false;
    }
    lua_createtable(lua, 0, 1);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    kind->handle = luaL_ref(lua, LUA_REGISTRYINDEX);
    return true;
}

static void push_value(lua_State* lua, const pni_value* value)
{
    switch (value->kind) {
    case PNI_NULL:
        lua_pushnil(lua);
        break;
    case PNI_BOOLEAN:
        lua_pushboolean(lua, value->boolean);
        break;
    case PNI_INTEGER:
        lua_pushinteger(lua, value->integer);
        break;
    case PNI_NUMBER:
        lua_pushnumber(lua, value->number);
        break;
    case PNI_STRING:
        lua_pushlstring(lua, value->string, value->count);
        break;
    case PNI_LIST:
    case PNI_OBJECT:
        luaL_checkstack(lua, 3, NULL);
        lua_newtable(lua);
        for (size_t i = 0; i < value->count; i++) {
            push_value(lua, &value->items[i]);
            if (value->kind == PNI_LIST) {
                lua_rawseti(lua, -2, (lua_Integer)i + 1);
            } else {
                lua_setfield(lua, -2, value->items[i].key);
            }
        }
        break;
    }
}

static void assign(void* vm, pni_part* part, const pni_value* member)
{
    lua_State* lua = enter(vm);
    pni_lua_push_reference(lua, part->handle);
    lua_pushstring(lua, member->key);
    push_value(lua, member);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

static void create(void* vm, pni_part* part)
{
    lua_State* lua = enter(vm);
    lua_createtable(lua, 0, 3);
    lua_pushboolean(lua, true);
    lua_setfield(lua, -2, "enabled");

    lua_pushstring(lua, part->key);
    lua_setfield(lua, -2, "key");
    pni_lua_push_actor(lua, part->actor);
    lua_setfield(lua, -2, "actor");
    pni_lua_push_reference(lua, part->kind->handle);
    lua_setmetatable(lua, -2);
    part->handle = luaL_ref(lua, LUA_REGISTRYINDEX);
}

static void disable(void* vm, pni_part* part)
{
    lua_State* lua = enter(vm);
    pni_lua_push_reference(lua, part->handle);
    lua_pushliteral(lua, "enabled");
    lua_pushboolean(lua, false);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

static void push_contact(lua_State* lua, const pn_contact* contact)
{
    lua_createtable(lua, 0, 4);
    pni_lua_push_actor(lua, contact->other);
    lua_setfield(lua, -2, "other");
    pni_lua_push_vec2(lua, contact->point);
    lua_setfield(lua, -2, "point");
    pni_lua_push_vec2(lua, contact->normal);
    lua_setfield(lua, -2, "normal");
    pni_lua_push_vec2(lua, contact->relative_velocity);
    lua_setfield(lua, -2, "relative_velocity");
}

typedef struct round_of_turns {
    pni_turn turn;
    pni_part* const* parts;
    size_t count;
    size_t next;
    pni_callback callback;
    const pn_contact* contact;
} round_of_turns;

static bool goes_on(const round_of_turns* round, const pn_world* world)
{
    return round->next < round->count && !round->parts[round->next]->kind->type && !pn_world_stopped(world);
}

// One protected call covers the whole round. After an error, the next picks up where this one left off.
static int take_turns(lua_State* lua)
{
    enum {
        ROUND = 1,
        CALLBACK_KEY,
        ENABLED_KEY,
        INSTANCE,
    };
    round_of_turns* round = lua_touserdata(lua, ROUND);
    lua_pushstring(lua, round->turn.callback);
    lua_pushliteral(lua, "enabled");
    bool even_if_disabled = round->callback == PNI_CALL_DESTROY;
    for (; goes_on(round, pni_lua_world(lua)); lua_settop(lua, ENABLED_KEY)) {
        const pni_part* part = round->parts[round->next++];
        round->turn.actor = part->actor;
        pni_lua_push_reference(lua, part->handle);
        lua_pushvalue(lua, CALLBACK_KEY);
        if (lua_gettable(lua, INSTANCE) == LUA_TNIL) {
            continue;
        }
        lua_pushvalue(lua, ENABLED_KEY);
        lua_gettable(lua, INSTANCE);
        if (even_if_disabled || (lua_toboolean(lua, -1) && !part->doomed)) {
            lua_copy(lua, INSTANCE, -1);
            if (round->contact) {
                push_contact(lua, round->contact);
            }
            lua_call(lua, round->contact ? 2 : 1, 0);
        }
    }
    return 0;
}

static size_t call(void* context, pni_part* const* parts, size_t count, pni_callback callback,
                   const pn_contact* contact)
{
    pni_vm* vm = context;
    lua_State* lua = enter(vm);
    round_of_turns round = {{callback_names[callback], 0}, parts, count, 0, callback, contact};
    const pni_turn* outer = vm->turn;
    vm->turn = &round.turn;
    while (goes_on(&round, vm->world)) {
        size_t first = round.next;
        lua_pushcfunction(lua, take_turns);
        lua_pushlightuserdata(lua, &round);
        pni_lua_call(lua, 1, 0);
        // With the stack full, even the first turn cannot begin.
        round.next += round.next == first;
    }
    vm->turn = outer;
    return round.next;
}

static void release_part(void* vm, pni_part* part)
{
    lua_State* lua = enter(vm);
    if (part->kind->type) {
        pni_lua_push_reference(lua, part->handle);
        pni_lua_bury_struct(lua, -1);
        lua_pop(lua, 1);
    }
    luaL_unref(lua, LUA_REGISTRYINDEX, part->handle);
    part->handle = 0;
}

void pni_lua_host_scripts(pni_vm* vm)
{
    vm->stage->host = (pni_script_host){
        .context = vm,
        .load = load,
        .create = create,
        .assign = assign,
        .disable = disable,
        .call = call,
        .release_part = release_part,
        .release_actor = pni_lua_release_actor,
    };
}
