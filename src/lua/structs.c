// Handles to components and resources that are C structs. Their fields and methods come from the pn_type
// alone.
//
// A handle outlives its component. From then on it answers from a table of what it last read, and its
// methods change nothing.
#include "ecs/field.h"
#include "ecs/field_hint.h"
#include "ecs/world.h"
#include "lua/tables.h"
#include "pinion/tilemap.h"

static const char struct_class[] = "component";

typedef struct struct_handle {
    const char* class_name;
    const pn_type* type;
    pn_entity entity; // null once it is buried
    pni_part* part;   // NULL for a transform, and once it is buried
    bool is_resource;
} struct_handle;

// A type's table of members holds a function for a method, a light userdata for a field, and these.
typedef enum part_member {
    MEMBER_ENABLED,
    MEMBER_KEY,
    MEMBER_ACTOR,
    MEMBER_TYPE,
    MEMBER_COUNT,
} part_member;

//: class Component -- What scripts and built-in components have in common.
//: Component.actor: Actor -- The one that holds it.
//: Component.key: string -- Its name within that actor.
//: Component.enabled: boolean -- While it is false, the component takes no turns.
//: class NativeComponent: Component -- A component that is a C struct: a built-in one, or the game's own.
//: NativeComponent.type: string -- The name of its type.
static const char* const part_member_names[MEMBER_COUNT] = {"enabled", "key", "actor", "type"};

static const pn_method* methods_of(const pn_type* type)
{
    static const pn_method none = {0};
    return type->methods ? type->methods : &none;
}

// NULL once the component has gone.
static void* data_of(lua_State* lua, const struct_handle* handle)
{
    pn_world* world = pni_lua_world(lua);
    return handle->is_resource ? pn_resource(world, handle->type)
                               : pn_get(world, handle->entity, handle->type);
}

static void push_part_member(lua_State* lua, const pni_part* part, part_member member)
{
    if (member == MEMBER_ENABLED) {
        lua_pushboolean(lua, part->enabled);
    } else if (member == MEMBER_ACTOR) {
        pni_lua_push_actor(lua, part->actor);
    } else {
        lua_pushstring(lua, member == MEMBER_KEY ? part->key : part->kind->name);
    }
}

static bool is_getter(const pn_method* method)
{
    return method->get_vec2 || method->get_float || method->get_bool;
}

// Returns the number of results, which is 0 unless the method is a getter.
static int push_answer(lua_State* lua, const pn_method* method, pn_entity entity)
{
    if (method->get_vec2) {
        pni_lua_push_vec2(lua, method->get_vec2(pni_lua_world(lua), entity));
    } else if (method->get_float) {
        lua_pushnumber(lua, method->get_float(pni_lua_world(lua), entity));
    } else if (method->get_bool) {
        lua_pushboolean(lua, method->get_bool(pni_lua_world(lua), entity));
    }
    return is_getter(method);
}

static void remember_fields(lua_State* lua, const struct_handle* handle)
{
    const pn_type* type = handle->type;
    void* defaults = memset(lua_newuserdatauv(lua, type->size, 0), 0, type->size);
    pni_fields_init(type, defaults);
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        const void* data = data_of(lua, handle);
        pni_lua_push_field(lua, field, data ? data : defaults);
        lua_setfield(lua, -3, field->name);
    }
    lua_pop(lua, 1);
}

bool pni_lua_is_buried(lua_State* lua, int index)
{
    return !((const struct_handle*)lua_touserdata(lua, index))->entity;
}

void pni_lua_bury_struct(lua_State* lua, int index)
{
    index = lua_absindex(lua, index);
    struct_handle* handle = lua_touserdata(lua, index);
    bool buried = lua_getiuservalue(lua, index, 1) != LUA_TNIL;
    lua_pop(lua, 1);
    if (buried) {
        return;
    }
    lua_createtable(lua, 0, 32);
    remember_fields(lua, handle);
    for (const pn_method* method = methods_of(handle->type); method->name; method++) {
        if (data_of(lua, handle) && push_answer(lua, method, handle->entity)) {
            lua_setfield(lua, -2, method->name);
        }
    }
    for (int member = 0; handle->part && member < MEMBER_COUNT; member++) {
        push_part_member(lua, handle->part, (part_member)member);
        lua_setfield(lua, -2, part_member_names[member]);
    }
    lua_setiuservalue(lua, index, 1);
    handle->entity = 0;
    handle->part = NULL;
}

// Pushes the memories of the handle that is the first argument. C code may have removed its component unseen.
static void push_memories(lua_State* lua)
{
    pni_lua_bury_struct(lua, 1);
    lua_getiuservalue(lua, 1, 1);
}

// Replaces the memory on top of the stack with a copy, as a live field would give.
static void copy_memory(lua_State* lua)
{
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    int memory = lua_gettop(lua);
    if (lua_istable(lua, memory)) {
        lua_newtable(lua);
        for (lua_pushnil(lua); lua_next(lua, memory);) {
            copy_memory(lua);
            lua_pushvalue(lua, -2);
            lua_insert(lua, -2);
            lua_rawset(lua, memory + 1);
        }
        lua_replace(lua, memory);
    } else if (pni_lua_copy_vector(lua, memory)) {
        lua_replace(lua, memory);
    }
}

static int recall(lua_State* lua, const char* name)
{
    push_memories(lua);
    lua_getfield(lua, -1, name);
    copy_memory(lua);
    return 1;
}

static struct_handle* check_type(lua_State* lua, const pn_type* type)
{
    struct_handle* handle = pni_lua_object(lua, 1, struct_class);
    if (!handle || handle->type != type) {
        luaL_argerror(lua, 1, lua_pushfstring(lua, "%s expected; call its methods with a colon", type->name));
    }
    return handle;
}

static struct_handle* check_handle(lua_State* lua)
{
    return check_type(lua, lua_touserdata(lua, lua_upvalueindex(1)));
}

pn_entity pni_lua_struct_holder(lua_State* lua, const pn_type* type)
{
    const struct_handle* handle = check_type(lua, type);
    return data_of(lua, handle) ? handle->entity : 0;
}

bool pni_lua_struct_referent(lua_State* lua, int index, pni_referent* referent)
{
    const struct_handle* handle = pni_lua_object(lua, index, struct_class);
    *referent = (pni_referent){0};
    if (handle && handle->part && !handle->part->removed) {
        *referent = (pni_referent){handle->part->actor, handle->part->key};
    } else if (handle && !handle->part && data_of(lua, handle)) {
        *referent = (pni_referent){handle->entity, handle->type->name};
    }
    return handle != NULL;
}

bool pni_lua_struct_subject(lua_State* lua, int index, pni_subject* subject)
{
    const struct_handle* handle = pni_lua_object(lua, index, struct_class);
    *subject = (pni_subject){0};
    if (handle && data_of(lua, handle)) {
        *subject = handle->part ? pni_subject_of_part(handle->part)
                                : (pni_subject){handle->type, handle->entity, handle->entity};
    }
    return handle != NULL;
}

static int call_method(lua_State* lua)
{
    const pn_method* method = lua_touserdata(lua, lua_upvalueindex(2));
    const struct_handle* handle = check_handle(lua);
    pn_world* world = pni_lua_world(lua);
    if (method->call) {
        return pni_lua_call_method(lua, handle->type, method, handle->entity);
    }
    if (!data_of(lua, handle)) {
        return is_getter(method) ? recall(lua, method->name) : 0;
    }
    if (method->set_vec2) {
        method->set_vec2(world, handle->entity, pni_lua_vec2(lua, 2));
    } else if (method->set_float) {
        method->set_float(world, handle->entity, pni_lua_float(lua, 2));
    } else if (method->act) {
        method->act(world, handle->entity);
    }
    return push_answer(lua, method, handle->entity);
}

static int read_member(lua_State* lua)
{
    lua_pushvalue(lua, 2);
    int sort = lua_rawget(lua, lua_upvalueindex(2));
    if (sort == LUA_TFUNCTION || sort == LUA_TNIL) {
        return 1;
    }
    const struct_handle* handle = check_handle(lua);
    const void* data = data_of(lua, handle);
    if (!data) {
        return recall(lua, lua_tostring(lua, 2));
    }
    if (sort == LUA_TLIGHTUSERDATA) {
        pni_lua_push_field(lua, lua_touserdata(lua, -1), data);
    } else if (handle->part) {
        push_part_member(lua, handle->part, (part_member)lua_tointeger(lua, -1));
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int refuse_member(lua_State* lua, const pn_type* type)
{
    const char* name = pni_lua_text(lua, 2);
    return luaL_error(lua, "%s has no field \"%s\" that can be written%s", type->name, name,
                      pni_field_hint_for(type, name, NULL).text);
}

static int write_member(lua_State* lua)
{
    const struct_handle* handle = check_handle(lua);
    lua_pushvalue(lua, 2);
    int sort = lua_rawget(lua, lua_upvalueindex(2));
    if (sort == LUA_TLIGHTUSERDATA) {
        const pn_field* field = lua_touserdata(lua, -1);
        pni_arena arena = {0};
        pni_value items[3];
        pni_value value = pni_lua_field_value(lua, 3, field, items, &arena);
        void* data = data_of(lua, handle);
        if (data) {
            pni_field_write(pni_lua_world(lua), handle->type, field, data, &value, NULL);
        }
        pni_arena_free(&arena);
    } else if (sort != LUA_TNUMBER || lua_tointeger(lua, -1) != MEMBER_ENABLED) {
        return refuse_member(lua, handle->type);
    } else if (handle->part) {
        pni_part_set_enabled(pni_lua_world(lua), handle->part, lua_toboolean(lua, 3));
    }
    pni_note_edit(pni_lua_world(lua), handle->entity);
    return 0;
}

static void push_members(lua_State* lua, const pn_type* type)
{
    lua_newtable(lua);
    for (int member = 0; member < MEMBER_COUNT; member++) {
        lua_pushinteger(lua, member);
        lua_setfield(lua, -2, part_member_names[member]);
    }
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        lua_pushlightuserdata(lua, (void*)field);
        lua_setfield(lua, -2, field->name);
    }
    for (const pn_method* method = methods_of(type); method->name; method++) {
        lua_pushlightuserdata(lua, (void*)type);
        lua_pushlightuserdata(lua, (void*)method);
        lua_pushcclosure(lua, call_method, 2);
        lua_setfield(lua, -2, method->name);
    }
    if (type == &pn_transform_type) {
        luaL_setfuncs(lua, pni_lua_transform_methods, 0);
    } else if (type == &pn_tilemap_type) {
        luaL_setfuncs(lua, pni_lua_tilemap_methods, 0);
    }
}

// As a key, a type's address would make the collector's order differ from run to run. So a table by type is a
// list of addresses and values in turn. Pushes the value, and returns false, with nothing pushed, without
// one.
static bool push_by_type(lua_State* lua, int list, const pn_type* type)
{
    for (lua_Integer i = 1; lua_rawgeti(lua, list, i) != LUA_TNIL; i += 2) {
        bool found = lua_touserdata(lua, -1) == type;
        lua_pop(lua, 1);
        if (found) {
            lua_rawgeti(lua, list, i + 1);
            return true;
        }
    }
    lua_pop(lua, 1);
    return false;
}

// Leaves the value on the stack.
static void add_by_type(lua_State* lua, int list, const pn_type* type)
{
    lua_Integer length = (lua_Integer)lua_rawlen(lua, list);
    lua_pushlightuserdata(lua, (void*)type);
    lua_rawseti(lua, list, length + 1);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, list, length + 2);
}

static void make_metatable(lua_State* lua, const pn_type* type)
{
    static const luaL_Reg metamethods[] = {{"__index", read_member}, {"__newindex", write_member}, {0}};
    lua_newtable(lua);
    lua_pushstring(lua, type->name);
    lua_setfield(lua, -2, "__name");
    lua_pushlightuserdata(lua, (void*)type);
    push_members(lua, type);
    luaL_setfuncs(lua, metamethods, 2);
}

static void push_metatable(lua_State* lua, const pn_type* type)
{
    pni_lua_push_reference(lua, pni_vm_of(lua)->struct_metatables);
    int list = lua_gettop(lua);
    if (!push_by_type(lua, list, type)) {
        make_metatable(lua, type);
        add_by_type(lua, list, type);
    }
    lua_remove(lua, list);
}

void pni_lua_push_struct(lua_State* lua, pn_entity entity, const pn_type* type)
{
    struct_handle* handle = lua_newuserdatauv(lua, sizeof *handle, 1);
    *handle = (struct_handle){.class_name = struct_class, .type = type, .entity = entity};
    push_metatable(lua, type);
    lua_setmetatable(lua, -2);
}

void pni_lua_push_part(lua_State* lua, pni_part* part)
{
    if (!part->handle && part->kind->type) {
        pni_lua_push_struct(lua, part->holder, part->kind->type);
        ((struct_handle*)lua_touserdata(lua, -1))->part = part;
        if (part->handle) {
            lua_pop(lua, 1); // a finalizer has asked for it meanwhile
        } else {
            part->handle = luaL_ref(lua, LUA_REGISTRYINDEX);
        }
    }
    pni_lua_push_reference(lua, part->handle);
}

//: namespace Resource -- What the game's C keeps once for each world.
//: Resource.Get(type: `T`): T -- The one of that type, whose fields read and write by name; or nil.
static int get_resource(lua_State* lua)
{
    const pn_type* type = pni_registered_named(pni_lua_world(lua), pni_lua_text(lua, 1));
    if (!type || !pn_resource(pni_lua_world(lua), type)) {
        lua_pushnil(lua);
    } else if (!push_by_type(lua, lua_upvalueindex(1), type)) {
        pni_lua_push_struct(lua, 0, type);
        ((struct_handle*)lua_touserdata(lua, -1))->is_resource = true;
        add_by_type(lua, lua_upvalueindex(1), type);
    }
    return 1;
}

void pni_lua_open_resources(pni_vm* vm)
{
    static const luaL_Reg functions[] = {{"Get", get_resource}, {0}};
    lua_newtable(vm->lua);
    vm->struct_metatables = luaL_ref(vm->lua, LUA_REGISTRYINDEX);
    lua_newtable(vm->lua);
    lua_newtable(vm->lua); // the handles, by type
    luaL_setfuncs(vm->lua, functions, 1);
    lua_setglobal(vm->lua, "Resource");
}
