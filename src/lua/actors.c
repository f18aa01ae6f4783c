// Actor, and the methods of an actor that concern itself and its components.
#include "base/json.h"
#include "lua/vm.h"

//: namespace Actor -- Finding, making and destroying actors.
//: class Actor -- A thing in a scene, which holds components. Its handle stays safe after it has gone.

static const char actor_class[] = "Actor";

typedef struct actor_handle {
    const char* class_name;
    pn_entity entity; // null once it has ended
    int64_t id;
} actor_handle;

enum {
    LAST_NAME = 1, // user values of a handle
    TRANSFORM,
};

// Allocating may run a finalizer, which may move the actor, or ask for its handle too.
static void make_handle(lua_State* lua, pn_entity entity)
{
    const pni_vm* vm = pni_vm_of(lua);
    actor_handle* handle = lua_newuserdatauv(lua, sizeof *handle, TRANSFORM);
    pni_actor* actor = pn_get(vm->world, entity, &pni_actor_type);
    *handle = (actor_handle){actor_class, entity, actor->id};
    pni_lua_push_reference(lua, vm->actor_metatable);
    lua_setmetatable(lua, -2);
    if (actor->handle) {
        lua_pop(lua, 1);
    } else {
        actor->handle = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
}

void pni_lua_push_actor(lua_State* lua, pn_entity entity)
{
    const pni_actor* actor = pn_get(pni_lua_world(lua), entity, &pni_actor_type);
    if (!actor || !actor->namesakes) {
        lua_pushnil(lua);
    } else if (actor->handle) {
        pni_lua_push_reference(lua, actor->handle);
    } else {
        make_handle(lua, entity);
        pni_lua_push_actor(lua, entity);
    }
}

void pni_lua_release_actor(void* vm, pn_entity entity)
{
    lua_State* lua = ((pni_vm*)vm)->lua;
    pn_world* world = pni_lua_world(lua);
    int reference = ((pni_actor*)pn_get(world, entity, &pni_actor_type))->handle;
    pni_lua_push_reference(lua, reference);
    ((actor_handle*)lua_touserdata(lua, -1))->entity = 0; // first, so that no finalizer can add to it
    lua_pushstring(lua, pn_actor_name(world, entity));
    lua_setiuservalue(lua, -2, LAST_NAME);
    if (lua_getiuservalue(lua, -1, TRANSFORM) != LUA_TNIL) {
        pni_lua_bury_struct(lua, -1);
    }
    lua_pop(lua, 2);
    luaL_unref(lua, LUA_REGISTRYINDEX, reference);
}

static const actor_handle* check_actor(lua_State* lua, int index)
{
    const actor_handle* handle = pni_lua_object(lua, index, actor_class);
    if (!handle) {
        luaL_typeerror(lua, index, actor_class);
    }
    return handle;
}

pn_entity pni_lua_actor(lua_State* lua, int index)
{
    return check_actor(lua, index)->entity;
}

pn_entity pni_lua_optional_actor(lua_State* lua, int index)
{
    return lua_isnoneornil(lua, index) ? 0 : pni_lua_actor(lua, index);
}

pni_parts pni_lua_parts(lua_State* lua, pn_entity entity)
{
    const pni_actor* actor = pn_get(pni_lua_world(lua), entity, &pni_actor_type);
    return actor ? actor->parts : (pni_parts){0};
}

static pni_parts parts_of(lua_State* lua)
{
    return pni_lua_parts(lua, pni_lua_actor(lua, 1));
}

// Catches up with the components that C has added and removed.
static void adopt(lua_State* lua)
{
    pni_actor_adopt(pni_vm_of(lua)->stage, pni_lua_actor(lua, 1));
}

// The part that the value is the instance or the handle of, or NULL.
static pni_part* part_with_handle(lua_State* lua, pni_parts parts, int index)
{
    pni_part* found = NULL;
    for (size_t i = 0; !found && i < parts.count; i++) {
        if (parts.items[i]->handle) {
            pni_lua_push_reference(lua, parts.items[i]->handle);
            found = lua_rawequal(lua, index, -1) ? parts.items[i] : NULL;
            lua_pop(lua, 1);
        }
    }
    return found;
}

static bool instance_referent(lua_State* lua, int index, pni_referent* referent)
{
    pni_lua_push_reference(lua, pni_vm_of(lua)->actor_key);
    lua_rawget(lua, index);
    const actor_handle* handle = pni_lua_object(lua, -1, actor_class);
    lua_pop(lua, 1);
    const pni_part* part = handle ? part_with_handle(lua, pni_lua_parts(lua, handle->entity), index) : NULL;
    *referent = part && !part->removed ? (pni_referent){part->actor, part->key} : (pni_referent){0};
    return part || pni_lua_is_instance(lua, index);
}

bool pni_lua_to_referent(lua_State* lua, int index, pni_referent* referent)
{
    if (lua_istable(lua, index)) {
        return instance_referent(lua, lua_absindex(lua, index), referent);
    }
    const actor_handle* handle = pni_lua_object(lua, index, actor_class);
    *referent = (pni_referent){handle ? handle->entity : 0, NULL};
    return handle || pni_lua_struct_referent(lua, index, referent);
}

static const pni_kind* kind_named(lua_State* lua, int index)
{
    const char* name = pni_lua_text(lua, index);
    return pni_kind_find(pni_vm_of(lua)->stage, name, strlen(name));
}

//: Actor:GetName(): string -- Its name, even after it has gone.
static int get_name(lua_State* lua)
{
    pn_entity entity = check_actor(lua, 1)->entity;
    if (lua_getiuservalue(lua, 1, LAST_NAME) == LUA_TNIL) {
        lua_pushstring(lua, pn_actor_name(pni_lua_world(lua), entity));
    }
    return 1;
}

//: Actor:SetName(name: string) -- Renames it.
static int set_name(lua_State* lua)
{
    const char* name = pni_lua_text(lua, 2);
    pn_actor_set_name(pni_lua_world(lua), pni_lua_actor(lua, 1), name);
    return 0;
}

//: Actor:GetTag(): string -- Its tag, or "".
static int get_tag(lua_State* lua)
{
    lua_pushstring(lua, pn_actor_tag(pni_lua_world(lua), pni_lua_actor(lua, 1)));
    return 1;
}

//: Actor:SetTag(tag: string) -- Replaces its tag.
static int set_tag(lua_State* lua)
{
    const char* tag = pni_lua_text(lua, 2);
    pn_actor_set_tag(pni_lua_world(lua), pni_lua_actor(lua, 1), tag);
    return 0;
}

//: Actor:GetID(): integer -- Counts from 0, and never repeats.
static int get_id(lua_State* lua)
{
    lua_pushinteger(lua, check_actor(lua, 1)->id);
    return 1;
}

//: Actor:IsAlive(): boolean -- False from the moment of `Actor.Destroy`.
static int is_alive(lua_State* lua)
{
    lua_pushboolean(lua, pn_actor_alive(pni_lua_world(lua), check_actor(lua, 1)->entity));
    return 1;
}

//: Actor:IsEnabled(): boolean -- Its own switch, whatever those of its ancestors are.
static int is_enabled(lua_State* lua)
{
    lua_pushboolean(lua, pn_actor_enabled(pni_lua_world(lua), pni_lua_actor(lua, 1)));
    return 1;
}

//: Actor:SetEnabled(on: boolean) -- Turns it on or off, with its subtree.
static int set_enabled(lua_State* lua)
{
    pn_actor_set_enabled(pni_lua_world(lua), pni_lua_actor(lua, 1), lua_toboolean(lua, 2));
    pni_lua_leave_if_stopped(lua);
    return 0;
}

//: Actor:IsActive(): boolean -- Whether it and all its ancestors are enabled.
static int is_active(lua_State* lua)
{
    lua_pushboolean(lua, pn_actor_active(pni_lua_world(lua), pni_lua_actor(lua, 1)));
    return 1;
}

//: Actor:GetComponentByKey(key: string): any -- The component that has this key, or nil.
static int get_component_by_key(lua_State* lua)
{
    const char* key = pni_lua_text(lua, 2);
    adopt(lua);
    pni_parts parts = parts_of(lua);
    for (size_t i = 0; i < parts.count; i++) {
        if (pni_part_visible(parts.items[i]) && strcmp(parts.items[i]->key, key) == 0) {
            pni_lua_push_part(lua, parts.items[i]);
            return 1;
        }
    }
    lua_pushnil(lua);
    return 1;
}

static pni_part* first_part(lua_State* lua, const pni_kind* kind)
{
    pni_parts parts = parts_of(lua);
    for (size_t i = 0; i < parts.count; i++) {
        if (parts.items[i]->kind == kind && pni_part_visible(parts.items[i])) {
            return parts.items[i];
        }
    }
    return NULL;
}

//: Actor:GetComponent(type: `T`): T -- The first component of that type, or nil.
// Games call this in every frame, so it looks for what C has changed only when that could matter.
static int get_component(lua_State* lua)
{
    const pni_kind* kind = kind_named(lua, 2);
    pni_part* part = first_part(lua, kind);
    if (!kind || (kind->type && !(part && pn_get(pni_lua_world(lua), part->holder, kind->type)))) {
        adopt(lua);
        part = first_part(lua, kind_named(lua, 2));
    }
    if (part) {
        pni_lua_push_part(lua, part);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

//: Actor:GetComponents(type: `T`): T[] -- All its components of that type.
static int get_components(lua_State* lua)
{
    adopt(lua);
    const pni_kind* kind = kind_named(lua, 2);
    lua_Integer found = 0;
    lua_newtable(lua);
    for (size_t i = 0; i < parts_of(lua).count; i++) {
        pni_part* part = parts_of(lua).items[i];
        if (part->kind == kind && pni_part_visible(part)) {
            pni_lua_push_part(lua, part);
            lua_rawseti(lua, -2, ++found);
        }
    }
    return 1;
}

// Instances are built on the main thread's stack, where an overflow would leave an actor half made.
void pni_lua_prepare_to_spawn(lua_State* lua)
{
    pni_lua_leave_if_stopped(lua);
    if (!lua_checkstack(pni_vm_of(lua)->lua, 2 * PNI_MAX_JSON_DEPTH + 4 * LUA_MINSTACK)) {
        luaL_error(lua, "stack overflow");
    }
}

//: Actor:AddComponent(type: `T`): T -- Lookups see it when this tick ends, and it starts in the next.
static int add_component(lua_State* lua)
{
    pni_stage* stage = pni_vm_of(lua)->stage;
    pn_entity entity = check_actor(lua, 1)->entity;
    pni_lua_prepare_to_spawn(lua);
    pn_error error;
    const pni_kind* kind = pni_kind_load(stage, pni_lua_text(lua, 2), &error);
    pni_lua_leave_if_stopped(lua);
    if (!kind) {
        return pni_lua_raise(lua, &error);
    }
    pni_part* part = pni_part_add(stage, entity, kind);
    if (part) {
        pni_lua_push_part(lua, part);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

//: Actor:RemoveComponent(component: Component) -- Disables and hides it at once. It ends with the tick.
static int remove_component(lua_State* lua)
{
    lua_settop(lua, 2);
    pni_part* part = part_with_handle(lua, parts_of(lua), 2);
    if (part) {
        pni_part_remove(pni_vm_of(lua)->stage, part);
    }
    return 0;
}

// An actor that has ended keeps its last handle. On a live one, C may have removed the transform, or replaced
// one whose handle is buried.
static void push_transform_of(lua_State* lua, int index)
{
    pn_entity entity = pni_lua_actor(lua, index);
    if (entity && !pn_get(pni_lua_world(lua), entity, &pn_transform_type)) {
        lua_pushnil(lua);
        return;
    }
    if (lua_getiuservalue(lua, index, TRANSFORM) == LUA_TNIL || (entity && pni_lua_is_buried(lua, -1))) {
        lua_pop(lua, 1);
        pni_lua_push_struct(lua, entity, &pn_transform_type);
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, index, TRANSFORM);
    }
}

void pni_lua_push_transform(lua_State* lua, pn_entity entity)
{
    pni_lua_push_actor(lua, entity);
    if (!lua_isnil(lua, -1)) {
        push_transform_of(lua, lua_gettop(lua));
        lua_remove(lua, -2);
    }
}

bool pni_lua_has_transform_handle(lua_State* lua, pn_entity entity)
{
    const pni_actor* actor = pn_get(pni_lua_world(lua), entity, &pni_actor_type);
    if (!actor || !actor->handle) {
        return false;
    }
    pni_lua_push_reference(lua, actor->handle);
    bool found = lua_getiuservalue(lua, -1, TRANSFORM) != LUA_TNIL;
    lua_pop(lua, 2);
    return found;
}

//: Actor:AddTransform(): Transform -- Gives it a transform, if it has none.
static int add_transform(lua_State* lua)
{
    pn_add(pni_lua_world(lua), pni_lua_actor(lua, 1), &pn_transform_type);
    push_transform_of(lua, 1);
    return 1;
}

//: Actor:RemoveTransform() -- Its other components stay. Its children pass to its parent.
static int remove_transform(lua_State* lua)
{
    pn_entity entity = pni_lua_actor(lua, 1);
    if (lua_getiuservalue(lua, 1, TRANSFORM) != LUA_TNIL) {
        pni_lua_bury_struct(lua, -1);
    }
    pn_remove(pni_lua_world(lua), entity, &pn_transform_type);
    return 0;
}

// What to write for a member that actors have in other engines, or NULL.
static const char* in_place_of(const char* name)
{
    static const char* const advice[][2] = {
        {"name", "actor:GetName() and SetName"},
        {"tag", "actor:GetTag() and SetTag"},
        {"parent", "actor:GetParent() and SetParent"},
        {"position", "actor.transform.position"},
        {"rotation", "actor.transform.rotation"},
        {"scale", "actor.transform.scale"},
        {"visible", "actor.transform.visible"},
        {"x", "actor.transform.x"},
        {"y", "actor.transform.y"},
        {"z", "actor.transform.z"},
        {"Destroy", "Actor.Destroy(actor)"},
    };
    for (size_t i = 0; i < PNI_COUNT(advice); i++) {
        if (strcmp(name, advice[i][0]) == 0) {
            return advice[i][1];
        }
    }
    return NULL;
}

//: Actor.transform: Transform -- Where it is. Nil for an actor that was made without one.
// In the table of members, `true` stands for the transform.
static int index_actor(lua_State* lua)
{
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, lua_upvalueindex(1));
    const char* advice = type == LUA_TNIL ? in_place_of(pni_lua_text(lua, 2)) : NULL;
    if (type == LUA_TBOOLEAN) {
        push_transform_of(lua, 1);
    } else if (advice) {
        pn_log(pni_lua_world(lua), PN_LOG_WARNING, "an actor's \"%s\" is always nil; use %s",
               pni_lua_text(lua, 2), advice);
    }
    return 1;
}

static int refuse_field(lua_State* lua)
{
    const char* name = pni_lua_text(lua, 2);
    const char* advice = in_place_of(name);
    return luaL_error(lua, "an actor takes no field \"%s\"; %s%s", name,
                      advice ? "use " : "keep it on one of its components", advice ? advice : "");
}

static int actor_to_text(lua_State* lua)
{
    get_name(lua);
    lua_pushfstring(lua, "Actor %I \"%s\"", (lua_Integer)check_actor(lua, 1)->id, lua_tostring(lua, -1));
    return 1;
}

//: Actor.Find(name: string): Actor -- The oldest actor of that name, or nil.
static int find(lua_State* lua)
{
    pni_lua_push_actor(lua, pn_actor_find(pni_lua_world(lua), pni_lua_text(lua, 1)));
    return 1;
}

//: Actor.FindAll(name: string): Actor[] -- All of that name, oldest first.
static int find_all(lua_State* lua)
{
    pn_world* world = pni_lua_world(lua);
    pn_entity actor = pn_actor_find(world, pni_lua_text(lua, 1));
    lua_newtable(lua);
    for (lua_Integer count = 1; actor; count++, actor = pn_actor_find_next(world, actor)) {
        pni_lua_push_actor(lua, actor);
        lua_rawseti(lua, -2, count);
    }
    return 1;
}

//: Actor.Instantiate(template: string): Actor
//:     -- It can be found and written at once, and starts in the next tick.
static int instantiate(lua_State* lua)
{
    if (!lua_isnoneornil(lua, 2)) {
        pn_log(pni_lua_world(lua), PN_LOG_WARNING,
               "Actor.Instantiate takes only a template; write the transform of the actor that it returns");
    }
    pni_lua_prepare_to_spawn(lua);
    pn_error error;
    pn_entity actor = pn_actor_instantiate(pni_lua_world(lua), pni_lua_text(lua, 1), &error);
    pni_lua_leave_if_stopped(lua);
    if (!actor) {
        return pni_lua_raise(lua, &error);
    }
    pni_lua_push_actor(lua, actor);
    return 1;
}

//: Actor.Create(name?: string): Actor -- Makes an actor with only a transform.
static int create(lua_State* lua)
{
    pni_lua_leave_if_stopped(lua);
    pni_lua_push_actor(lua, pn_actor_create(pni_lua_world(lua), pni_lua_text(lua, 1)));
    return 1;
}

//: Actor:Clone(name?: string): Actor -- Copies it and its subtree, as its parent's last child.
static int clone(lua_State* lua)
{
    const char* name = lua_isnoneornil(lua, 2) ? NULL : pni_lua_text(lua, 2);
    pni_lua_prepare_to_spawn(lua);
    pn_entity copy = pn_actor_clone(pni_lua_world(lua), pni_lua_actor(lua, 1), name);
    pni_lua_leave_if_stopped(lua);
    pni_lua_push_actor(lua, copy);
    return 1;
}

//: Actor.Destroy(actor?: Actor) -- Hides it and its subtree at once. They end with the tick.
static int destroy(lua_State* lua)
{
    if (!lua_isnoneornil(lua, 1)) {
        pni_actor_destroy(pni_lua_world(lua), check_actor(lua, 1)->entity);
    }
    return 0;
}

static const luaL_Reg actor_methods[] = {
    {"GetName", get_name},
    {"SetName", set_name},
    {"GetTag", get_tag},
    {"SetTag", set_tag},
    {"GetID", get_id},
    {"IsAlive", is_alive},
    {"IsEnabled", is_enabled},
    {"SetEnabled", set_enabled},
    {"IsActive", is_active},
    {"Clone", clone},
    {"AddTransform", add_transform},
    {"RemoveTransform", remove_transform},
    {"GetComponentByKey", get_component_by_key},
    {"GetComponent", get_component},
    {"GetComponents", get_components},
    {"AddComponent", add_component},
    {"RemoveComponent", remove_component},
    {0},
};

static const luaL_Reg actor_metamethods[] = {
    {"__index", index_actor},
    {"__newindex", refuse_field},
    {"__tostring", actor_to_text},
    {0},
};

static const luaL_Reg actor_functions[] = {
    {"Find", find},       {"FindAll", find_all},
    {"Create", create},   {"Instantiate", instantiate},
    {"Destroy", destroy}, {0},
};

void pni_lua_open_actors(pni_vm* vm)
{
    lua_State* lua = vm->lua;
    luaL_newmetatable(lua, actor_class);
    luaL_newlib(lua, actor_methods);
    luaL_setfuncs(lua, pni_lua_hierarchy_methods, 0);
    luaL_setfuncs(lua, pni_lua_signal_methods, 0);
    luaL_setfuncs(lua, pni_lua_owner_methods, 0);
    lua_pushboolean(lua, true);
    lua_setfield(lua, -2, "transform");
    luaL_setfuncs(lua, actor_metamethods, 1);
    vm->actor_metatable = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_pushliteral(lua, "actor");
    vm->actor_key = luaL_ref(lua, LUA_REGISTRYINDEX);

    luaL_newlib(lua, actor_functions);
    luaL_setfuncs(lua, pni_lua_hierarchy_functions, 0);
    lua_setglobal(lua, "Actor");
}
