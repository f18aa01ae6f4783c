// Giving the scripts of a clone their fields: a deep copy that keeps the shape of what it copies.
#include "lua/vm.h"

// The stack of `copy_fields`.
enum {
    CLONE = 1,
    COPIES,  // by original
    WAITING, // the originals whose copies are still empty, so that no depth can overflow a stack
    SHARED,  // the set of tables that all actors have in common; nil until a table turns up
};

static void add_values(lua_State* lua, int set)
{
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        if (lua_istable(lua, -1)) {
            lua_pushboolean(lua, true);
            lua_rawset(lua, set);
        } else {
            lua_pop(lua, 1);
        }
    }
    lua_pop(lua, 1);
}

void pni_lua_push_code_tables(lua_State* lua)
{
    const pni_stage* stage = pni_vm_of(lua)->stage;
    lua_createtable(lua, 0, 32);
    int set = lua_gettop(lua);
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    add_values(lua, set);
    for (size_t i = 0; i < stage->kinds.count; i++) {
        if (stage->kinds.items[i]->handle) {
            pni_lua_push_reference(lua, stage->kinds.items[i]->handle);
            add_values(lua, set); // the type's table is the __index of its instances' metatable
        }
    }
}

static bool has_key(lua_State* lua, int table, int key)
{
    lua_pushvalue(lua, key);
    bool found = lua_rawget(lua, table) != LUA_TNIL;
    lua_pop(lua, 1);
    return found;
}

static bool is_shared(lua_State* lua, int table)
{
    if (lua_isnil(lua, SHARED)) {
        pni_lua_push_code_tables(lua);
        lua_replace(lua, SHARED);
        lua_pushglobaltable(lua);
        add_values(lua, SHARED);
    }
    pni_lua_push_reference(lua, pni_vm_of(lua)->loader);
    lua_getfield(lua, -1, "file_tables");
    bool shared = has_key(lua, lua_gettop(lua), table) || has_key(lua, SHARED, table) ||
                  pni_lua_to_referent(lua, table, &(pni_referent){0});
    lua_pop(lua, 2);
    return shared;
}

static void fill_later(lua_State* lua, int original)
{
    lua_pushvalue(lua, original);
    lua_rawseti(lua, WAITING, (lua_Integer)lua_rawlen(lua, WAITING) + 1);
}

// Pushes what stands for the value in the clone.
static void push_copy(lua_State* lua, int original)
{
    lua_pushvalue(lua, original);
    if (lua_rawget(lua, COPIES) != LUA_TNIL) {
        return;
    }
    lua_pop(lua, 1);
    if (lua_istable(lua, original) && !is_shared(lua, original)) {
        lua_newtable(lua);
        fill_later(lua, original);
    } else if (!pni_lua_copy_vector(lua, original)) {
        lua_pushvalue(lua, original);
        return;
    }
    lua_pushvalue(lua, original);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, COPIES);
}

// Fills the copy of the table on top of the stack.
static void fill(lua_State* lua)
{
    int original = lua_gettop(lua);
    int copy = original + 1;
    push_copy(lua, original);
    for (lua_pushnil(lua); lua_next(lua, original); lua_pop(lua, 1)) {
        push_copy(lua, copy + 1);
        push_copy(lua, copy + 2);
        lua_rawset(lua, copy);
    }
    if (lua_getmetatable(lua, original)) {
        lua_setmetatable(lua, copy);
    }
}

// Takes an original and its copy from the stack.
static void pair_up(lua_State* lua)
{
    if (lua_isnil(lua, -2)) {
        lua_pop(lua, 2);
    } else {
        lua_rawset(lua, COPIES);
    }
}

// Only what has a handle can be in a script's fields.
static void pair_handles(lua_State* lua, const pni_clone* clone)
{
    for (size_t i = 0; i < clone->actors.count; i += 2) {
        const pni_actor* actor = pn_get(pni_lua_world(lua), clone->actors.items[i], &pni_actor_type);
        if (actor && actor->handle) {
            pni_lua_push_actor(lua, clone->actors.items[i]);
            pni_lua_push_actor(lua, clone->actors.items[i + 1]);
            pair_up(lua);
        }
    }
    for (size_t i = 0; i < clone->parts.count; i += 2) {
        if (clone->parts.items[i]->handle) {
            pni_lua_push_part(lua, clone->parts.items[i]);
            if (lua_istable(lua, -1)) {
                fill_later(lua, lua_gettop(lua));
            }
            pni_lua_push_part(lua, clone->parts.items[i + 1]);
            pair_up(lua);
        }
    }
}

// A handle costs something when its actor ends, so a copy gets one only if its original has one.
static void pair_transforms(lua_State* lua, const pni_clone* clone)
{
    for (size_t i = 0; i < clone->actors.count; i += 2) {
        if (pni_lua_has_transform_handle(lua, clone->actors.items[i])) {
            pni_lua_push_transform(lua, clone->actors.items[i]);
            pni_lua_push_transform(lua, clone->actors.items[i + 1]);
            pair_up(lua);
        }
    }
}

static int copy_fields(lua_State* lua)
{
    const pni_clone* clone = lua_touserdata(lua, CLONE);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushnil(lua);
    pair_handles(lua, clone);
    pair_transforms(lua, clone);
    for (lua_Integer next = 1; lua_rawgeti(lua, WAITING, next) != LUA_TNIL; next++) {
        fill(lua);
        lua_settop(lua, SHARED);
    }
    return 0;
}

void pni_lua_copy_scripts(void* vm, const pni_clone* clone)
{
    lua_State* lua = pni_lua_enter(vm);
    lua_pushcfunction(lua, copy_fields);
    lua_pushlightuserdata(lua, (void*)clone);
    pni_lua_call(lua, 1, 0);
}
