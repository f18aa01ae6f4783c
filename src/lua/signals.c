// The methods of an actor that concern its signals.
#include "pinion/signals.h"

#include "lua/vm.h"

typedef void connection_fn(pn_world* world, pn_entity emitter, const char* signal, pn_entity target,
                           const char* method);

static int change_connection(lua_State* lua, connection_fn* change)
{
    const char* signal = pni_lua_text(lua, 2);
    if (!lua_isstring(lua, 4)) {
        return luaL_typeerror(lua, 4, "the name of a method");
    }
    const char* method = lua_tostring(lua, 4);
    pn_entity emitter = pni_lua_actor(lua, 1);
    pn_entity target = lua_isnil(lua, 3) ? emitter : pni_lua_optional_actor(lua, 3);
    change(pni_lua_world(lua), emitter, signal, target, method);
    return 0;
}

//: Actor:Connect(signal: string, target: Actor?, method: string)
//:     -- Has the signal call that method of the target's components. A nil target is the actor itself.
static int connect(lua_State* lua)
{
    return change_connection(lua, pn_signal_connect);
}

//: Actor:Disconnect(signal: string, target: Actor?, method: string) -- Removes that connection.
static int disconnect(lua_State* lua)
{
    return change_connection(lua, pn_signal_disconnect);
}

//: Actor:Emit(signal: string, other?: Actor)
//:     -- Calls `method(self, actor, other)` for each connection, at once.
static int emit(lua_State* lua)
{
    const char* signal = pni_lua_text(lua, 2);
    pni_lua_prepare_to_spawn(lua);
    pn_signal_emit(pni_lua_world(lua), pni_lua_actor(lua, 1), signal, pni_lua_optional_actor(lua, 3));
    pni_lua_leave_if_stopped(lua);
    return 0;
}

const luaL_Reg pni_lua_signal_methods[] = {
    {"Connect", connect}, {"Disconnect", disconnect}, {"Emit", emit}, {0}};
