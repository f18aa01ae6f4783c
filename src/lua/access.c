// Reading, writing and calling a script from C. A metamethod may raise, so each is a protected call.
#include "lua/vm.h"

typedef struct request {
    pn_entity actor;
    const char* script;
    const char* name;
    const pn_script_value* values;
    size_t count;
    pn_script_value result;
    bool done;
} request;

static void push_simple(lua_State* lua, const pn_script_value* value)
{
    switch (value->kind) {
    case PN_SCRIPT_BOOL:
        lua_pushboolean(lua, value->boolean);
        break;
    case PN_SCRIPT_INTEGER:
        lua_pushinteger(lua, value->integer);
        break;
    case PN_SCRIPT_NUMBER:
        lua_pushnumber(lua, value->number);
        break;
    case PN_SCRIPT_TEXT:
        lua_pushstring(lua, value->text ? value->text : "");
        break;
    case PN_SCRIPT_VEC2:
        pni_lua_push_vec2(lua, (pn_vec2){value->vector.x, value->vector.y});
        break;
    case PN_SCRIPT_VEC3:
        pni_lua_push_vec3(lua, value->vector);
        break;
    case PN_SCRIPT_ACTOR:
        pni_lua_push_actor(lua, value->actor);
        break;
    default:
        lua_pushnil(lua);
    }
}

static void read_object(lua_State* lua, pn_script_value* value)
{
    float axes[3];
    int count = pni_lua_to_axes(lua, -1, axes);
    pni_referent referent;
    if (count > 0) {
        value->kind = count == 2 ? PN_SCRIPT_VEC2 : PN_SCRIPT_VEC3;
        value->vector = (pn_vec3){axes[0], axes[1], axes[2]};
    } else if (pni_lua_to_referent(lua, -1, &referent) && referent.actor && !referent.key) {
        value->kind = PN_SCRIPT_ACTOR;
        value->actor = referent.actor;
    }
}

// Reads the top of the stack.
static pn_script_value to_simple(lua_State* lua)
{
    pn_script_value value = {PN_SCRIPT_OTHER, .boolean = lua_toboolean(lua, -1)};
    int type = lua_type(lua, -1);
    if (type == LUA_TNIL || type == LUA_TBOOLEAN) {
        value.kind = type == LUA_TNIL ? PN_SCRIPT_NIL : PN_SCRIPT_BOOL;
    } else if (type == LUA_TNUMBER) {
        value.kind = lua_isinteger(lua, -1) ? PN_SCRIPT_INTEGER : PN_SCRIPT_NUMBER;
        value.integer = lua_isinteger(lua, -1) ? lua_tointeger(lua, -1) : 0;
        value.number = lua_tonumber(lua, -1);
    } else if (type == LUA_TSTRING) {
        value.kind = PN_SCRIPT_TEXT;
        value.text = lua_tostring(lua, -1);
        lua_setfield(lua, LUA_REGISTRYINDEX, "text lent to C");
    } else if (type == LUA_TUSERDATA) {
        read_object(lua, &value);
    }
    return value;
}

// Pushes the instance or the globals, if there are any.
static bool push_owner(lua_State* lua, const request* self)
{
    if (!self->script) {
        lua_pushglobaltable(lua);
        return true;
    }
    const pni_kind* kind = pni_kind_find(pni_vm_of(lua)->stage, self->script, strlen(self->script));
    pni_parts parts = pni_lua_parts(lua, self->actor);
    for (size_t i = 0; i < parts.count; i++) {
        pni_part* part = parts.items[i];
        if (part->kind == kind && !kind->type && part->handle && !part->removed) {
            pni_lua_push_part(lua, part);
            return true;
        }
    }
    return false;
}

static int get(lua_State* lua)
{
    request* self = lua_touserdata(lua, 1);
    if (push_owner(lua, self)) {
        lua_getfield(lua, 2, self->name);
        self->result = to_simple(lua);
    }
    return 0;
}

static int set(lua_State* lua)
{
    request* self = lua_touserdata(lua, 1);
    if (push_owner(lua, self)) {
        push_simple(lua, self->values);
        lua_setfield(lua, 2, self->name);
        self->done = true;
    }
    return 0;
}

static int call(lua_State* lua)
{
    request* self = lua_touserdata(lua, 1);
    if (!push_owner(lua, self) || lua_getfield(lua, 2, self->name) != LUA_TFUNCTION) {
        return 0;
    }
    if (self->script) {
        lua_pushvalue(lua, 2);
    }
    for (size_t i = 0; i < self->count; i++) {
        luaL_checkstack(lua, LUA_MINSTACK, "too many arguments");
        push_simple(lua, &self->values[i]);
    }
    lua_call(lua, lua_gettop(lua) - 3, 1);
    self->result = to_simple(lua);
    self->done = true;
    return 0;
}

static void attempt(pn_world* world, lua_CFunction function, request* self)
{
    pni_vm* vm = pni_world_vm(world);
    if (!vm) {
        return;
    }
    lua_State* lua = pni_lua_enter(vm);
    pni_turn turn = {self->name, self->actor};
    const pni_turn* outer = vm->turn;
    vm->turn = self->script ? &turn : NULL;
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, self);
    pni_lua_call(lua, 1, 0);
    vm->turn = outer;
}

pn_script_value pn_script_get(pn_world* world, pn_entity actor, const char* script, const char* field)
{
    request self = {actor, script, field};
    attempt(world, get, &self);
    return self.result;
}

bool pn_script_set(pn_world* world, pn_entity actor, const char* script, const char* field,
                   pn_script_value value)
{
    request self = {actor, script, field, &value, 1};
    attempt(world, set, &self);
    return self.done;
}

bool pn_script_call(pn_world* world, pn_entity actor, const char* script, const char* method,
                    const pn_script_value* arguments, size_t count, pn_script_value* result)
{
    request self = {actor, script, method, arguments, count};
    if (!pn_world_stopped(world)) {
        attempt(world, call, &self);
    }
    if (result) {
        *result = self.result;
    }
    return self.done;
}
