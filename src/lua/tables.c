#include "lua/tables.h"

#include "base/text.h"

#include <math.h>

// The largest integer that a double holds along with all those below it.
#define MAX_EXACT 0x1p53

typedef struct access {
    int table;
    const char* name;
    const char* owner;
    pni_amount amount;
    unsigned axes;
    pn_error* error;
    bool done;
} access;

bool pni_lua_to_subject(lua_State* lua, int index, pni_subject* subject)
{
    pni_referent referent;
    if (pni_lua_struct_subject(lua, index, subject)) {
        return true;
    }
    if (!pni_lua_to_referent(lua, index, &referent)) {
        return false;
    }
    pn_error gone;
    if (referent.actor && !referent.key) {
        *subject = (pni_subject){&pn_transform_type, referent.actor, referent.actor};
    } else if (referent.actor) {
        pni_subject_find(pni_lua_world(lua), referent.actor, referent.key, subject, &gone);
    }
    return true;
}

// Pushes the key under which the table has a number for this axis, and that number. Or else nothing.
static bool push_axis(lua_State* lua, int table, int axis)
{
    static const char* const names[][PNI_MAX_AXES] = {{"x", "y", "z", "w"}, {"r", "g", "b", "a"}};
    for (size_t i = 0; i <= PNI_COUNT(names); i++) {
        if (i == 0) {
            lua_pushinteger(lua, axis + 1);
        } else {
            lua_pushstring(lua, names[i - 1][axis]);
        }
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) == LUA_TNUMBER) {
            return true;
        }
        lua_pop(lua, 2);
    }
    return false;
}

bool pni_lua_to_amount(lua_State* lua, int index, pni_amount* amount)
{
    index = lua_absindex(lua, index);
    *amount = (pni_amount){0};
    if (lua_type(lua, index) == LUA_TNUMBER) {
        *amount = (pni_amount){{{lua_tonumber(lua, index)}}, 1, .whole = lua_isinteger(lua, index)};
    } else if (lua_istable(lua, index)) {
        amount->whole = true;
        for (; amount->count < PNI_MAX_AXES && push_axis(lua, index, amount->count); lua_pop(lua, 2)) {
            amount->numbers[amount->count++] = lua_tonumber(lua, -1);
            amount->whole &= lua_isinteger(lua, -1);
        }
        return amount->count > 1 && lua_rawlen(lua, index) <= PNI_MAX_AXES;
    } else {
        float axes[3];
        amount->count = (uint8_t)pni_lua_to_axes(lua, index, axes);
        for (int i = 0; i < amount->count; i++) {
            amount->numbers[i] = axes[i];
        }
    }
    return amount->count > 0;
}

// Pushes the first key of a name with dots, and returns the rest, or NULL. Digits are a place in a list.
static const char* push_key(lua_State* lua, const char* name)
{
    size_t length = strcspn(name, ".");
    if (length > 0 && strspn(name, "0123456789") == length) {
        lua_pushinteger(lua, strtoll(name, NULL, 10));
    } else {
        lua_pushlstring(lua, name, length);
    }
    return name[length] ? name + length + 1 : NULL;
}

static bool has_members(lua_State* lua, int index)
{
    float axes[3];
    return lua_istable(lua, index) || pni_lua_to_axes(lua, index, axes) > 0;
}

// Reading

// Of the table on top of the stack, which is popped. The order of its keys must not show in the hint.
static void offer_keys(lua_State* lua, pni_nearest* nearest)
{
    pni_names names = {0};
    if (lua_istable(lua, -1)) {
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            if (lua_type(lua, -2) == LUA_TSTRING && !lua_isfunction(lua, -1)) {
                pni_push(names, pni_copy_text(lua_tostring(lua, -2)));
            }
        }
    }
    lua_pop(lua, 1);
    pni_names_sort(&names);
    for (size_t i = 0; i < names.count; i++) {
        pni_nearest_offer(nearest, names.items[i]);
    }
    pni_names_free(&names);
}

// The table and the key that it lacks are on top of the stack.
static int refuse_key(lua_State* lua, const access* self)
{
    pni_nearest nearest = {.wanted = pni_lua_text(lua, -1)};
    int table = lua_absindex(lua, -2);
    lua_pushvalue(lua, table);
    offer_keys(lua, &nearest);
    if (luaL_getmetafield(lua, table, "__index") != LUA_TNIL) {
        offer_keys(lua, &nearest);
    }
    pni_fail(self->error, "%s has no field \"%.64s\"%s", self->owner, self->name, nearest.hint);
    return 0;
}

static int read_protected(lua_State* lua)
{
    access* self = lua_touserdata(lua, 1);
    pni_lua_push_reference(lua, self->table);
    for (const char* rest = self->name; rest; lua_replace(lua, 2), lua_settop(lua, 2)) {
        rest = push_key(lua, rest);
        lua_pushvalue(lua, -1);
        if (!has_members(lua, 2) || lua_gettable(lua, 2) == LUA_TNIL) {
            lua_pop(lua, 1);
            return refuse_key(lua, self);
        }
    }
    self->done = true;
    if (lua_isboolean(lua, 2)) {
        self->amount = (pni_amount){{{lua_toboolean(lua, 2)}}, 1, PNI_FLAG};
    } else if (lua_type(lua, 2) == LUA_TSTRING) {
        self->amount = (pni_amount){.count = 1, .kind = PNI_WORDS};
    } else if (!pni_lua_to_amount(lua, 2, &self->amount)) {
        self->done = pni_fail(self->error, "\"%.64s\" of %s is a %s that cannot be animated", self->name,
                              self->owner, luaL_typename(lua, 2));
    }
    return 0;
}

static bool read_field(void* vm, int table, const char* name, const char* owner, pni_amount* amount,
                       pn_error* error)
{
    lua_State* lua = pni_lua_enter(vm);
    access self = {table, name, owner, .error = error};
    lua_pushcfunction(lua, read_protected);
    lua_pushlightuserdata(lua, &self);
    pni_lua_try(lua, 1, 0, error);
    *amount = self.amount;
    return self.done;
}

// Writing

static void push_number(lua_State* lua, const pni_amount* amount, int axis)
{
    double number = amount->numbers[axis];
    if (amount->whole && fabs(number) <= MAX_EXACT && number == trunc(number)) {
        lua_pushinteger(lua, (lua_Integer)number);
    } else {
        lua_pushnumber(lua, number);
    }
}

static void push_table_copy(lua_State* lua, int table)
{
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table); lua_rawset(lua, -4)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    if (lua_getmetatable(lua, table)) {
        lua_setmetatable(lua, -2);
    }
}

// Pushes a copy of the value on top of the stack with the new axes: the old may be a default that is shared.
static bool push_changed_copy(lua_State* lua, const access* self)
{
    static const char* const names[PNI_MAX_AXES] = {"x", "y", "z", "w"};
    bool is_table = lua_istable(lua, -1);
    if (is_table) {
        push_table_copy(lua, lua_gettop(lua));
    } else if (!pni_lua_copy_vector(lua, -1)) {
        return false;
    }
    int copy = lua_gettop(lua);
    for (int axis = 0; axis < self->amount.count; axis++) {
        if (!(self->axes & 1u << axis)) {
            continue;
        }
        if (!is_table) {
            push_number(lua, &self->amount, axis);
            lua_setfield(lua, copy, names[axis]);
        } else if (push_axis(lua, copy, axis)) {
            lua_pop(lua, 1);
            push_number(lua, &self->amount, axis);
            lua_rawset(lua, copy);
        }
    }
    return true;
}

static bool push_new_value(lua_State* lua, const access* self)
{
    if (self->amount.kind == PNI_WORDS) {
        lua_pushstring(lua, self->amount.text);
    } else if (self->amount.kind == PNI_FLAG) {
        lua_pushboolean(lua, self->amount.numbers[0] != 0);
    } else if (self->amount.count == 1) {
        push_number(lua, &self->amount, 0);
    } else {
        return push_changed_copy(lua, self);
    }
    return true;
}

static int write_protected(lua_State* lua)
{
    enum {
        TABLE = 2,
        KEY,
        VALUE
    };
    access* self = lua_touserdata(lua, 1);
    pni_lua_push_reference(lua, self->table);
    for (const char* rest = self->name;; lua_replace(lua, TABLE), lua_settop(lua, TABLE)) {
        rest = push_key(lua, rest);
        lua_pushvalue(lua, KEY);
        lua_gettable(lua, TABLE);
        if (!rest) {
            break;
        }
        if (pni_lua_copy_vector(lua, VALUE)) {
            lua_pushvalue(lua, KEY);
            lua_pushvalue(lua, -2);
            lua_settable(lua, TABLE);
        } else if (!lua_istable(lua, VALUE)) {
            return 0;
        }
    }
    if (push_new_value(lua, self)) {
        lua_replace(lua, VALUE);
        lua_settable(lua, TABLE);
        self->done = true;
    }
    return 0;
}

// A number that the table has itself can be replaced without the cost of a protected call.
static bool replace_number(lua_State* lua, const access* self)
{
    int top = lua_gettop(lua);
    pni_lua_push_reference(lua, self->table);
    lua_pushstring(lua, self->name);
    lua_pushvalue(lua, -1);
    bool is_there = lua_rawget(lua, top + 1) == LUA_TNUMBER;
    if (is_there) {
        lua_pop(lua, 1);
        push_number(lua, &self->amount, 0);
        lua_rawset(lua, top + 1);
    }
    lua_settop(lua, top);
    return is_there;
}

static bool write_field(void* vm, int table, const char* name, const pni_amount* amount, unsigned axes)
{
    lua_State* lua = pni_lua_enter(vm);
    access self = {table, name, .amount = *amount, .axes = axes};
    if (amount->kind == PNI_NUMBERS && amount->count == 1 && replace_number(lua, &self)) {
        return true;
    }
    lua_pushcfunction(lua, write_protected);
    lua_pushlightuserdata(lua, &self);
    pni_lua_call(lua, 1, 0);
    return self.done;
}

static void release(void* vm, int handle)
{
    luaL_unref(pni_lua_enter(vm), LUA_REGISTRYINDEX, handle);
}

void pni_lua_open_tables(pni_vm* vm)
{
    *pni_tables_of(vm->world) = (pni_tables){vm, read_field, write_field, release};
}
