// What events.lua needs from C, and the bridge between its events and the world's typed ones.
#include "ecs/events.h"

#include "ecs/field.h"
#include "ecs/storage.h"
#include "lua/vm.h"
#include "pinion/states.h"

static int deliver(lua_State* lua)
{
    pni_vm* vm = pni_vm_of(lua);
    vm->overflowed = false;
    bool delivered = pni_lua_call(lua, 2, 0);
    pni_lua_leave_if_stopped(lua);
    lua_pushboolean(lua, !delivered && vm->overflowed);
    return 1;
}

static int warn(lua_State* lua)
{
    pn_log(pni_lua_world(lua), PN_LOG_WARNING, "%s", pni_lua_text(lua, 1));
    return 0;
}

// Takes a type, its struct and a table.
static int fill_event(lua_State* lua)
{
    const pn_type* type = lua_touserdata(lua, 1);
    for (const pn_field* field = pni_fields(type); field->name; field++, lua_settop(lua, 3)) {
        if (lua_getfield(lua, 3, field->name) != LUA_TNIL) {
            pni_arena arena = {0};
            pni_value items[3];
            pni_value value = pni_lua_field_value(lua, 4, field, items, &arena);
            pni_field_write(pni_lua_world(lua), type, field, lua_touserdata(lua, 2), &value, NULL);
            pni_arena_free(&arena);
        }
    }
    return 0;
}

static void send_to_listeners(pni_vm* vm, const pn_type* type, const void* event)
{
    int outer = vm->publishing_depth;
    vm->publishing_depth = vm->world->events.depth + 1;
    pn_event_send(vm->world, type, event);
    vm->publishing_depth = outer;
}

// Takes a name and a payload. Only the engine can know that a state has changed.
static int send(lua_State* lua)
{
    const pn_type* type = pni_event_type_named(pni_lua_world(lua), lua_tostring(lua, 1));
    if (!type || type == &pn_state_changed_type) {
        return 0;
    }
    pni_lua_prepare_to_spawn(lua);
    void* event = pni_alloc(type->size);
    pni_fields_init(type, event);
    bool filled = true;
    if (lua_istable(lua, 2)) {
        lua_pushcfunction(lua, fill_event);
        lua_pushlightuserdata(lua, (void*)type);
        lua_pushlightuserdata(lua, event);
        lua_pushvalue(lua, 2);
        filled = pni_lua_call(lua, 3, 0);
    }
    if (filled) {
        send_to_listeners(pni_vm_of(lua), type, event);
    }
    pn_struct_release(type, event);
    free(event);
    pni_lua_leave_if_stopped(lua);
    return 0;
}

static void push_event_member(lua_State* lua, const char* name)
{
    pni_lua_push_reference(lua, pni_vm_of(lua)->events);
    lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
}

// Takes a type and its struct.
static int dispatch(lua_State* lua)
{
    const pn_type* type = lua_touserdata(lua, 1);
    push_event_member(lua, "lists");
    if (lua_getfield(lua, -1, type->name) != LUA_TNIL) {
        push_event_member(lua, "dispatch");
        lua_pushstring(lua, type->name);
        pni_lua_push_fields(lua, type, lua_touserdata(lua, 2));
        lua_call(lua, 2, 0);
    }
    return 0;
}

// Subscribers get an event that a script has published from Event.Publish itself, with its payload untouched.
static void tap(void* context, const pn_type* type, const void* event)
{
    pni_vm* vm = context;
    if (type->name && vm->world->events.depth != vm->publishing_depth) {
        lua_State* lua = pni_lua_enter(vm);
        lua_pushcfunction(lua, dispatch);
        lua_pushlightuserdata(lua, (void*)type);
        lua_pushlightuserdata(lua, (void*)event);
        pni_lua_call(lua, 2, 0);
    }
}

static void apply_subscriptions(pn_world* world, void* context)
{
    (void)world;
    const pni_vm* vm = context;
    push_event_member(vm->lua, "apply_changes");
    pni_lua_call(vm->lua, 0, 0);
}

void pni_lua_open_events(pni_vm* vm)
{
    lua_pushcfunction(vm->lua, deliver);
    lua_pushcfunction(vm->lua, warn);
    lua_pushcfunction(vm->lua, send);
    pni_lua_run_embedded(vm->lua, "events.lua", 3);
    vm->events = luaL_ref(vm->lua, LUA_REGISTRYINDEX);
    pni_events_tap(vm->world, tap, vm);
    pn_system_add(vm->world, &(pn_system){"subscriptions", PN_PHASE_CLEANUP, apply_subscriptions, vm});
}
