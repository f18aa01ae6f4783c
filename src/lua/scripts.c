// The stage's script host: making instances of scripts, and calling them.
#include "lua/values.h"

//: class Script: Component -- A component that a file in resources/component_types defines.
//: Script.[string]: any -- Its own fields.
//: Script:OnStart() -- Once, before the first update.
//: Script:OnUpdate() -- In every tick.
//: Script:OnLateUpdate() -- In every tick, after all updates.
//: Script:OnDestroy() -- When the component or its actor is removed, or its scene ends.
//: Script:OnCollisionEnter(contact: Contact) -- Two colliders begin to touch.
//: Script:OnCollisionExit(contact: Contact) -- They cease to.
//: Script:OnTriggerEnter(contact: Contact) -- A trigger begins to overlap something.
//: Script:OnTriggerExit(contact: Contact) -- It ceases to.
//: Script:OnCollisionStay(contact: Contact) -- In each further tick of a Collider's touch.
//: Script:OnTriggerStay(contact: Contact) -- In each further tick of a Collider's overlap.
static const char* const callback_names[PNI_CALL_COUNT] = {
    [PNI_CALL_START] = "OnStart",
    [PNI_CALL_UPDATE] = "OnUpdate",
    [PNI_CALL_LATE_UPDATE] = "OnLateUpdate",
    [PNI_CALL_DESTROY] = "OnDestroy",
    [PNI_CALL_COLLISION_ENTER] = "OnCollisionEnter",
    [PNI_CALL_COLLISION_EXIT] = "OnCollisionExit",
    [PNI_CALL_TRIGGER_ENTER] = "OnTriggerEnter",
    [PNI_CALL_TRIGGER_EXIT] = "OnTriggerExit",
    [PNI_CALL_COLLISION_STAY] = "OnCollisionStay",
    [PNI_CALL_TRIGGER_STAY] = "OnTriggerStay",
};

//: Script:onCreate(actor: Actor) -- Stands in for an `OnStart` that is missing.
//: Script:onUpdate(actor: Actor, seconds: number) -- Stands in for an `OnUpdate` that is missing.
// Scripts in another style have these instead, which are also given the actor.
static const char* const other_names[PNI_CALL_COUNT] = {
    [PNI_CALL_START] = "onCreate",
    [PNI_CALL_UPDATE] = "onUpdate",
};

// Its address is a key in the metatable of instances.
static const char instance_mark;

// A kind's handle is the metatable of its instances.
static bool load(void* context, pni_kind* kind, pn_error* error)
{
    pni_vm* vm = context;
    lua_State* lua = pni_lua_enter(vm);

    // What a file does is not the doing of the actor that first needs it.
    const pni_turn* outer = vm->turn;
    vm->turn = NULL;
    bool has_loaded = pni_lua_load_type(vm, kind, error);
    vm->turn = outer;
    if (!has_loaded) {
        return false;
    }
    lua_createtable(lua, 0, 2);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_pushboolean(lua, true);
    lua_rawsetp(lua, -2, &instance_mark);
    kind->handle = luaL_ref(lua, LUA_REGISTRYINDEX);
    return true;
}

static pni_value_kind declares(void* vm, const pni_kind* kind, const char* field)
{
    lua_State* lua = pni_lua_enter(vm);
    pni_lua_push_reference(lua, kind->handle);
    lua_getfield(lua, -1, "__index");
    lua_pushstring(lua, field);
    int type = lua_istable(lua, -2) ? lua_rawget(lua, -2) : LUA_TNIL;
    lua_pop(lua, 3);
    switch (type) {
    case LUA_TNIL:
    case LUA_TFUNCTION:
        return PNI_NULL;
    case LUA_TBOOLEAN:
        return PNI_BOOLEAN;
    case LUA_TNUMBER:
        return PNI_NUMBER;
    case LUA_TSTRING:
        return PNI_STRING;
    default:
        return PNI_OBJECT;
    }
}

bool pni_lua_is_instance(lua_State* lua, int index)
{
    if (!lua_getmetatable(lua, index)) {
        return false;
    }
    bool marked = lua_rawgetp(lua, -1, &instance_mark) != LUA_TNIL;
    lua_pop(lua, 2);
    return marked;
}

static void assign(void* vm, pni_part* part, const pni_value* member)
{
    lua_State* lua = pni_lua_enter(vm);
    pni_lua_push_reference(lua, part->handle);
    pni_lua_set_member(lua, member);
    lua_pop(lua, 1);
}

static bool capture(void* vm, pni_part* part, pni_arena* arena, pni_value* fields, pn_error* error)
{
    lua_State* lua = pni_lua_enter(vm);
    pni_lua_push_code_tables(lua);
    bool whole = pni_lua_capture_instance(&(pni_capture){lua, arena, PNI_FOR_SCENE, lua_gettop(lua)}, part,
                                          fields, error);
    lua_pop(lua, 1);
    return whole;
}

static void create(void* vm, pni_part* part)
{
    lua_State* lua = pni_lua_enter(vm);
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
    lua_State* lua = pni_lua_enter(vm);
    pni_lua_push_reference(lua, part->handle);
    lua_pushliteral(lua, "enabled");
    lua_pushboolean(lua, false);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

static void fill_contact_3d(lua_State* lua, const pn_contact* contact)
{
    pni_lua_push_vec3(lua, contact->point_3d);
    lua_setfield(lua, -2, "point");
    pni_lua_push_vec3(lua, contact->normal_3d);
    lua_setfield(lua, -2, "normal");
    pni_lua_push_vec3(lua, contact->relative_velocity_3d);
    lua_setfield(lua, -2, "relative_velocity");
    pni_lua_push_actor(lua, contact->collider);
    lua_setfield(lua, -2, "collider");
    pni_lua_push_actor(lua, contact->other_collider);
    lua_setfield(lua, -2, "other_collider");
}

//: class Contact -- What a collision or a trigger tells a script. Its vectors have a z in 3D.
//: Contact.other: Actor -- The one that it has met.
//: Contact.point: Vector2|Vector3
//:     -- Where, in the world; -999 on each axis for exits and a Rigidbody's triggers.
//: Contact.normal: Vector2|Vector3 -- Of the surfaces there, or -999 as for `point`.
//: Contact.relative_velocity: Vector2|Vector3 -- The difference of their velocities.
//: Contact.collider?: Actor -- In 3D, the actor of its own collider, which may lie below that of the body.
//: Contact.other_collider?: Actor -- In 3D, the actor of the other's collider.
static void push_contact(lua_State* lua, const pn_contact* contact)
{
    lua_createtable(lua, 0, 4);
    pni_lua_push_actor(lua, contact->other);
    lua_setfield(lua, -2, "other");
    if (contact->is_3d) {
        fill_contact_3d(lua, contact);
        return;
    }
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

// Pushes what a callback takes after its instance, and returns how many values that is.
static int push_arguments(lua_State* lua, const round_of_turns* round, bool other_style)
{
    if (round->contact) {
        push_contact(lua, round->contact);
        return 1;
    }
    if (!other_style) {
        return 0;
    }
    pni_lua_push_actor(lua, round->turn.actor);
    if (round->callback != PNI_CALL_UPDATE) {
        return 1;
    }
    lua_pushnumber(lua, pni_world_tick_seconds(pni_lua_world(lua)));
    return 2;
}

// One protected call covers the whole round. After an error, the next picks up where this one left off.
static int take_turns(lua_State* lua)
{
    enum {
        ROUND = 1,
        CALLBACK_KEY,
        OTHER_KEY,
        ENABLED_KEY,
        INSTANCE,
    };
    round_of_turns* round = lua_touserdata(lua, ROUND);
    const char* name = callback_names[round->callback];
    const char* other_name = other_names[round->callback];
    lua_pushstring(lua, name);
    lua_pushstring(lua, other_name);
    lua_pushliteral(lua, "enabled");
    bool even_if_disabled = round->callback == PNI_CALL_DESTROY;
    for (; goes_on(round, pni_lua_world(lua)); lua_settop(lua, ENABLED_KEY)) {
        const pni_part* part = round->parts[round->next++];
        if (even_if_disabled ? part->erased : part->dormant) {
            continue;
        }
        round->turn = (pni_turn){name, part->actor};
        pni_lua_push_reference(lua, part->handle);
        lua_pushvalue(lua, CALLBACK_KEY);
        bool other_style = lua_gettable(lua, INSTANCE) == LUA_TNIL;
        if (other_style) {
            if (!other_name) {
                continue;
            }
            round->turn.callback = other_name;
            lua_copy(lua, OTHER_KEY, -1);
            if (lua_gettable(lua, INSTANCE) == LUA_TNIL) {
                continue;
            }
        }
        lua_pushvalue(lua, ENABLED_KEY);
        lua_gettable(lua, INSTANCE);
        if (even_if_disabled || (lua_toboolean(lua, -1) && !part->doomed)) {
            lua_copy(lua, INSTANCE, -1);
            lua_call(lua, 1 + push_arguments(lua, round, other_style), 0);
        }
    }
    return 0;
}

static size_t call(void* context, pni_part* const* parts, size_t count, pni_callback callback,
                   const pn_contact* contact)
{
    pni_vm* vm = context;
    lua_State* lua = pni_lua_enter(vm);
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

typedef struct invocation {
    const pni_part* part;
    const char* method;
    pn_entity emitter;
    pn_entity other;
    bool found;
} invocation;

static int call_method(lua_State* lua)
{
    invocation* call = lua_touserdata(lua, 1);
    pni_lua_push_reference(lua, call->part->handle);
    lua_getfield(lua, 2, "enabled");
    bool enabled = lua_toboolean(lua, -1) && !call->part->doomed && !call->part->dormant;
    call->found = lua_getfield(lua, 2, call->method) == LUA_TFUNCTION;
    if (call->found && enabled) {
        lua_pushvalue(lua, 2);
        pni_lua_push_actor(lua, call->emitter);
        pni_lua_push_actor(lua, call->other);
        lua_call(lua, 3, 0);
    }
    return 0;
}

static bool invoke(void* context, pni_part* part, const char* method, pn_entity emitter, pn_entity other)
{
    pni_vm* vm = context;
    lua_State* lua = pni_lua_enter(vm);

    // The name may be that of a connection which the method removes.
    char* name = pni_copy_text(method);
    invocation call = {part, name, emitter, other, true};
    pni_turn turn = {name, part->actor};
    const pni_turn* outer = vm->turn;
    vm->turn = &turn;
    lua_pushcfunction(lua, call_method);
    lua_pushlightuserdata(lua, &call);
    pni_lua_call(lua, 1, 0);
    vm->turn = outer;
    free(name);
    return call.found;
}

static void release_part(void* vm, pni_part* part)
{
    lua_State* lua = pni_lua_enter(vm);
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
        .declares = declares,
        .create = create,
        .assign = assign,
        .capture = capture,
        .warn_of_unsaved = pni_lua_warn_of_unsaved,
        .copy = pni_lua_copy_scripts,
        .digest = pni_lua_digest,
        .hash = pni_lua_hash_instance,
        .invoke = invoke,
        .disable = disable,
        .call = call,
        .hear = pni_lua_hear,
        .end_orphans = pni_lua_end_orphans,
        .release_part = release_part,
        .release_actor = pni_lua_release_actor,
    };
}
