// Hashing the fields of scripts, however they nest, loop and share.
//
// A hash must not depend on the order of keys, which any edit may change. So tables are walked a level at a
// time, and each is known by a *label*: the sum of the paths that first reach it. A table is walked once in a
// round, and after that counts as its label.
//
// Nor may hashing leave a trace in Lua's heap. It only reads, on a thread of its own whose stack it shrinks
// again.
#include "lua/heap.h"
#include "lua/vm.h"

enum {
    // Of the values that have no contents.
    NOTHING = 0,
    A_TABLE = LUA_NUMTYPES,
    A_KEY,
    AN_INTEGER,

    // More than the stack that a thread starts with, whose block then waits to be taken back.
    ROOM = 4 * LUA_MINSTACK,
};

// The tables of one instance lie on the walker's stack, in the order of their labels.
typedef struct walk {
    pni_vm* vm;
    lua_State* lua;
    pni_heap* heap;
    size_t first;      // the label of the table at the bottom of the stack
    size_t next_level; // labels from here on are still growing
    int count;         // of tables
} walk;

static bool is_weak(const walk* self, int index)
{
    if (!lua_getmetatable(self->lua, index)) {
        return false;
    }
    pni_lua_push_reference(self->lua, self->vm->mode_key);
    bool weak = lua_rawget(self->lua, -2) != LUA_TNIL;
    lua_pop(self->lua, 2);
    return weak;
}

// `index` is above the tables, as are all the values that are being looked at.
static uint64_t reach_table(walk* self, int index, uint64_t path)
{
    pni_hashing* hashing = &self->vm->hashing;
    uint32_t* note = pni_heap_note(self->heap, lua_topointer(self->lua, index));
    if (*note <= hashing->notes_used) {
        if (is_weak(self, index) || !lua_checkstack(self->lua, LUA_MINSTACK)) {
            return A_TABLE;
        }
        lua_pushvalue(self->lua, index);
        lua_insert(self->lua, ++self->count);
        pni_push(hashing->labels, 0);
        *note = hashing->notes_used + (uint32_t)hashing->labels.count;
    }
    size_t place = *note - hashing->notes_used - 1;
    if (place < self->next_level) {
        return hashing->labels.items[place];
    }
    hashing->labels.items[place] += path;
    return A_TABLE;
}

// NOTHING for a table that is no component, which is the caller's to reach.
static uint64_t hash_object(lua_State* lua, int index)
{
    pni_referent referent;
    if (pni_lua_to_referent(lua, index, &referent)) {
        return pni_mix_text(pni_mix(LUA_TUSERDATA, referent.actor), referent.key);
    }
    if (lua_istable(lua, index)) {
        return NOTHING;
    }
    float axes[3];
    return pni_mix_bytes(LUA_TUSERDATA, axes, (size_t)pni_lua_to_axes(lua, index, axes) * sizeof *axes);
}

static uint64_t hash_value(lua_State* lua, int index)
{
    int type = lua_type(lua, index);
    if (type == LUA_TSTRING) {
        size_t length;
        const char* text = lua_tolstring(lua, index, &length);
        return pni_mix_bytes(LUA_TSTRING, text, length);
    }
    if (lua_isinteger(lua, index)) {
        return pni_mix(AN_INTEGER, (uint64_t)lua_tointeger(lua, index));
    }
    if (type == LUA_TNUMBER) {
        double number = lua_tonumber(lua, index);
        return pni_mix_bytes(LUA_TNUMBER, &number, sizeof number);
    }
    if (type == LUA_TTABLE || type == LUA_TUSERDATA) {
        return hash_object(lua, index);
    }
    return pni_mix((uint64_t)type, (uint64_t)lua_toboolean(lua, index));
}

// The key and the value are on top of the stack.
static uint64_t hash_entry(walk* self, uint64_t label)
{
    uint64_t key = hash_value(self->lua, -2);
    uint64_t value = hash_value(self->lua, -1);
    uint64_t path = pni_mix(pni_mix(label, key), value);
    if (key == NOTHING) {
        key = reach_table(self, lua_gettop(self->lua) - 1, pni_mix(path, A_KEY));
    }
    if (value == NOTHING) {
        value = reach_table(self, lua_gettop(self->lua), path);
    }
    return pni_mix(key, value);
}

// Functions are code, not state: an edit may add one to a table that a field leads to.
static uint64_t hash_table(walk* self, int index, uint64_t label)
{
    uint64_t sum = 0;
    for (lua_pushnil(self->lua); lua_next(self->lua, index); lua_pop(self->lua, 1)) {
        sum += lua_isfunction(self->lua, -1) ? 0 : hash_entry(self, label);
    }
    return pni_mix(label, sum);
}

uint64_t pni_lua_hash_instance(void* context, const pni_part* part)
{
    pni_vm* vm = context;
    pni_hashing* hashing = &vm->hashing;
    walk self = {vm, hashing->walker, vm->heap, hashing->labels.count, hashing->labels.count, 1};
    pni_push(hashing->labels, pni_mix_text(part->actor, part->key));
    lua_checkstack(self.lua, ROOM);
    pni_lua_push_reference(self.lua, part->handle);
    uint64_t sum = 0;
    for (int index = 1; index <= self.count; index++) {
        size_t place = self.first + (size_t)index - 1;
        if (place == self.next_level) {
            self.next_level = hashing->labels.count;
        }
        sum += hash_table(&self, index, hashing->labels.items[place]);
    }
    lua_resetthread(self.lua);
    return sum;
}

// Notes only count up, so those of earlier rounds need no clearing until the numbers run out.
static void begin_round(pni_vm* vm)
{
    pni_hashing* hashing = &vm->hashing;
    hashing->notes_used += (uint32_t)hashing->labels.count;
    hashing->labels.count = 0;
    if (hashing->notes_used > INT32_MAX) {
        hashing->notes_used = 0;
        pni_heap_forget_notes(vm->heap);
    }
}

void pni_lua_digest(void* context, pni_digest* digest, bool begins_round)
{
    pni_vm* vm = context;
    if (begins_round) {
        begin_round(vm);
    }
    pni_digest_add(digest, "math.random", 0, pni_mix_bytes(0, vm->random, vm->random_size));
}

void pni_lua_open_hashing(pni_vm* vm)
{
    vm->hashing.walker = lua_newthread(vm->lua);
    luaL_ref(vm->lua, LUA_REGISTRYINDEX);
    lua_resetthread(vm->hashing.walker);
    lua_pushliteral(vm->lua, "__mode");
    vm->mode_key = luaL_ref(vm->lua, LUA_REGISTRYINDEX);
}
