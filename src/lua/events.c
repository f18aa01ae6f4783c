// What events.lua needs from C.
#include "lua/vm.h"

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

static void apply_subscriptions(pn_world* world, void* context)
{
    (void)world;
    const pni_vm* vm = context;
    pni_lua_push_reference(vm->lua, vm->events);
    pni_lua_call(vm->lua, 0, 0);
}

void pni_lua_open_events(pni_vm* vm)
{
    lua_pushcfunction(vm->lua, deliver);
    lua_pushcfunction(vm->lua, warn);
    pni_lua_run_embedded(vm->lua, "events.lua", 2);
    vm->events = luaL_ref(vm->lua, LUA_REGISTRYINDEX);
    pn_system_add(vm->world, &(pn_system){"subscriptions", PN_PHASE_CLEANUP, apply_subscriptions, vm});
}
