// The methods of an actor that concern its parent, its siblings and its subtree.
#include "lua/vm.h"

// Takes over the list. Making a handle may run a finalizer, so the actors are gathered first.
static int push_actors(lua_State* lua, pni_entities actors)
{
    lua_createtable(lua, (int)actors.count, 0);
    for (size_t i = 0; i < actors.count; i++) {
        pni_lua_push_actor(lua, actors.items[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    free(actors.items);
    return 1;
}

static const char* obstacle(const pn_world* world, pn_entity actor, pn_entity parent, bool has_parent)
{
    if (!pn_actor_alive(world, actor)) {
        return "it has been destroyed";
    }
    if (has_parent && !pn_actor_alive(world, parent)) {
        return "the parent has been destroyed";
    }
    if (!pn_get(world, actor, &pn_transform_type)) {
        return "it has no transform";
    }
    if (has_parent && !pn_get(world, parent, &pn_transform_type)) {
        return "the parent has no transform";
    }
    return "it would be its own ancestor";
}

//: Actor:SetParent(parent?: Actor, keep_world?: boolean): boolean
//:     -- Makes it the last child, or top-level for nil. It keeps its local values unless `keep_world` is
//:        true.
static int set_parent(lua_State* lua)
{
    pn_world* world = pni_lua_world(lua);
    pn_entity actor = pni_lua_actor(lua, 1);
    pn_entity parent = pni_lua_optional_actor(lua, 2);
    bool has_parent = !lua_isnoneornil(lua, 2);

    // A parent that has ended is null, which must not be taken for the top level.
    bool done = (parent || !has_parent) && pn_actor_set_parent(world, actor, parent, lua_toboolean(lua, 3));
    if (!done) {
        pn_log(world, PN_LOG_WARNING, "SetParent leaves actor \"%s\" where it is: %s",
               pn_actor_name(world, actor), obstacle(world, actor, parent, has_parent));
    }
    pni_lua_leave_if_stopped(lua);
    lua_pushboolean(lua, done);
    return 1;
}

//: Actor:GetParent(): Actor? -- Nil at the top level.
static int get_parent(lua_State* lua)
{
    pni_lua_push_actor(lua, pn_actor_parent(pni_lua_world(lua), pni_lua_actor(lua, 1)));
    return 1;
}

//: Actor:GetRoot(): Actor -- The top-level actor that it is or lies below.
static int get_root(lua_State* lua)
{
    pni_lua_push_actor(lua, pn_actor_root(pni_lua_world(lua), pni_lua_actor(lua, 1)));
    return 1;
}

static pni_entities children_of(const pn_world* world, pn_entity parent)
{
    pni_entities children = {0};
    for (pn_entity child = pn_actor_first_child(world, parent); child;
         child = pn_actor_next_sibling(world, child)) {
        if (pn_actor_alive(world, child)) {
            pni_push(children, child);
        }
    }
    return children;
}

//: Actor:GetChildren(): Actor[] -- In their order.
static int get_children(lua_State* lua)
{
    pn_entity actor = pni_lua_actor(lua, 1);
    return push_actors(lua, actor ? children_of(pni_lua_world(lua), actor) : (pni_entities){0});
}

//: Actor.GetRoots(): Actor[] -- The top-level actors.
static int get_roots(lua_State* lua)
{
    return push_actors(lua, children_of(pni_lua_world(lua), 0));
}

//: Actor:IsBelow(ancestor: Actor): boolean -- Whether it lies in that actor's subtree.
static int is_below(lua_State* lua)
{
    pn_entity actor = pni_lua_actor(lua, 1);
    pn_entity ancestor = pni_lua_actor(lua, 2);
    lua_pushboolean(lua, actor && ancestor && pn_actor_is_below(pni_lua_world(lua), actor, ancestor));
    return 1;
}

//: Actor:GetSiblingIndex(): integer -- Its place among its parent's children, from 1.
static int get_sibling_index(lua_State* lua)
{
    lua_pushinteger(lua, (lua_Integer)pn_actor_index(pni_lua_world(lua), pni_lua_actor(lua, 1)) + 1);
    return 1;
}

//: Actor:SetSiblingIndex(index: integer) -- An index past the end makes it the last.
static int set_sibling_index(lua_State* lua)
{
    int32_t index = pni_lua_int(lua, 2);
    pn_actor_set_index(pni_lua_world(lua), pni_lua_actor(lua, 1), (size_t)PNI_MAX(index, 1) - 1);
    return 0;
}

typedef struct search {
    pn_search terms;
    bool wants_all;
    pni_entities found;
} search;

static bool gather(pn_world* world, pn_entity actor, void* context)
{
    (void)world;
    search* self = context;
    pni_push(self->found, actor);
    return self->wants_all;
}

//: class Query -- What an actor must have to be found. With nothing, every actor matches.
//: Query.name?: string -- This name.
//: Query.tag?: string -- This tag.
//: Query.component?: string -- A component of this type.
// A mistyped key would match every actor.
static search read_query(lua_State* lua, int index)
{
    search query = {0};
    if (!lua_istable(lua, index)) {
        query.terms.name = lua_isnoneornil(lua, index) ? NULL : pni_lua_text(lua, index);
        return query;
    }
    for (lua_pushnil(lua); lua_next(lua, index); lua_insert(lua, -2)) { // each value stays on the stack
        const char* key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        if (strcmp(key, "name") == 0) {
            query.terms.name = pni_lua_text(lua, -1);
        } else if (strcmp(key, "tag") == 0) {
            query.terms.tag = pni_lua_text(lua, -1);
        } else if (strcmp(key, "component") == 0) {
            query.terms.component = pni_lua_text(lua, -1);
        } else {
            luaL_error(lua, "a query takes name, tag and component, not \"%s\"",
                       luaL_tolstring(lua, -2, NULL));
        }
    }
    return query;
}

static pni_entities search_below(lua_State* lua, bool wants_all)
{
    search query = read_query(lua, 2);
    query.wants_all = wants_all;
    pn_entity root = pni_lua_actor(lua, 1);
    if (root) {
        pn_actor_walk(pni_lua_world(lua), root, &query.terms, gather, &query);
    }
    return query.found;
}

//: Actor:Find(query?: string|Query): Actor
//:     -- The first match below it in pre-order, or nil. A string is a name.
static int find_below(lua_State* lua)
{
    pni_entities found = search_below(lua, false);
    pn_entity first = found.count > 0 ? found.items[0] : 0;
    free(found.items);
    pni_lua_push_actor(lua, first);
    return 1;
}

//: Actor:FindAll(query?: string|Query): Actor[] -- All the matches below it.
static int find_all_below(lua_State* lua)
{
    return push_actors(lua, search_below(lua, true));
}

//: Actor.Search(query?: string|Query): Actor[] -- All the matches in the whole scene.
static int search_scene(lua_State* lua)
{
    search query = read_query(lua, 1);
    query.wants_all = true;
    pn_actor_walk(pni_lua_world(lua), 0, &query.terms, gather, &query);
    return push_actors(lua, query.found);
}

const luaL_Reg pni_lua_hierarchy_methods[] = {
    {"SetParent", set_parent},
    {"GetParent", get_parent},
    {"GetRoot", get_root},
    {"GetChildren", get_children},
    {"IsBelow", is_below},
    {"GetSiblingIndex", get_sibling_index},
    {"SetSiblingIndex", set_sibling_index},
    {"Find", find_below},
    {"FindAll", find_all_below},
    {0},
};

const luaL_Reg pni_lua_hierarchy_functions[] = {{"GetRoots", get_roots}, {"Search", search_scene}, {0}};
