// Physics. A Rigidbody or a Joint2D needs no binding: its fields and methods come from its type.
#include "pinion/physics2d.h"

#include "lua/vm.h"

typedef struct ray {
    pn_vec2 origin;
    pn_vec2 direction;
    float distance;
    uint32_t mask;
} ray;

// As in a field, a negative number stands for its low 32 bits.
static uint32_t optional_mask(lua_State* lua, int index)
{
    return (uint32_t)luaL_optinteger(lua, index, PN_EVERY_LAYER);
}

static ray ray_arguments(lua_State* lua)
{
    ray result = {.origin = pni_lua_vec2(lua, 1)};
    result.direction = pni_lua_vec2(lua, 2);
    result.distance = pni_lua_float(lua, 3);
    result.mask = optional_mask(lua, 4);
    return result;
}

static void push_hit(lua_State* lua, const pn_ray_hit* hit)
{
    lua_createtable(lua, 0, 5);
    pni_lua_push_actor(lua, hit->actor);
    lua_setfield(lua, -2, "actor");
    pni_lua_push_vec2(lua, hit->point);
    lua_setfield(lua, -2, "point");
    pni_lua_push_vec2(lua, hit->normal);
    lua_setfield(lua, -2, "normal");
    lua_pushnumber(lua, hit->distance);
    lua_setfield(lua, -2, "distance");
    lua_pushboolean(lua, hit->is_trigger);
    lua_setfield(lua, -2, "is_trigger");
}

static int raycast(lua_State* lua)
{
    ray cast = ray_arguments(lua);
    pn_ray_hit hit;
    if (pn_raycast_masked(pni_lua_world(lua), cast.origin, cast.direction, cast.distance, cast.mask, &hit)) {
        push_hit(lua, &hit);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

// Any allocation may run a finalizer, and that may make a query of its own. Lua copies a string first.
static const char* keep(lua_State* lua, const void* borrowed, size_t size)
{
    return lua_pushlstring(lua, borrowed, size);
}

static int raycast_all(lua_State* lua)
{
    ray cast = ray_arguments(lua);
    size_t count;
    const pn_ray_hit* borrowed = pn_raycast_all_masked(pni_lua_world(lua), cast.origin, cast.direction,
                                                       cast.distance, cast.mask, &count);

    const char* hits = keep(lua, borrowed, count * sizeof *borrowed);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        pn_ray_hit hit;
        memcpy(&hit, hits + i * sizeof hit, sizeof hit);
        push_hit(lua, &hit);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int push_actors(lua_State* lua, const pn_entity* borrowed, size_t count)
{
    const char* actors = keep(lua, borrowed, count * sizeof *borrowed);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        pn_entity actor;
        memcpy(&actor, actors + i * sizeof actor, sizeof actor);
        pni_lua_push_actor(lua, actor);
        lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    }
    return 1;
}

static int overlap_point(lua_State* lua)
{
    pn_vec2 point = pni_lua_vec2(lua, 1);
    size_t count;
    const pn_entity* actors = pn_overlap_point(pni_lua_world(lua), point, optional_mask(lua, 2), &count);
    return push_actors(lua, actors, count);
}

static int overlap_circle(lua_State* lua)
{
    pn_vec2 center = pni_lua_vec2(lua, 1);
    float radius = pni_lua_float(lua, 2);
    size_t count;
    const pn_entity* actors =
        pn_overlap_circle(pni_lua_world(lua), center, radius, optional_mask(lua, 3), &count);
    return push_actors(lua, actors, count);
}

static int overlap_box(lua_State* lua)
{
    pn_vec2 center = pni_lua_vec2(lua, 1);
    pn_vec2 size = pni_lua_vec2(lua, 2);
    float degrees = lua_isnoneornil(lua, 3) ? 0 : pni_lua_float(lua, 3);
    size_t count;
    const pn_entity* actors =
        pn_overlap_box(pni_lua_world(lua), center, size, degrees, optional_mask(lua, 4), &count);
    return push_actors(lua, actors, count);
}

static int get_gravity(lua_State* lua)
{
    pni_lua_push_vec2(lua, pn_physics2d_gravity(pni_lua_world(lua)));
    return 1;
}

static int set_gravity(lua_State* lua)
{
    pn_vec2 gravity =
        lua_isnumber(lua, 1) ? (pn_vec2){pni_lua_float(lua, 1), pni_lua_float(lua, 2)} : pni_lua_vec2(lua, 1);
    pn_physics2d_set_gravity(pni_lua_world(lua), gravity);
    return 0;
}

void pni_lua_open_physics2d(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"Raycast", raycast},
        {"RaycastAll", raycast_all},
        {"OverlapPoint", overlap_point},
        {"OverlapCircle", overlap_circle},
        {"OverlapBox", overlap_box},
        {"GetGravity", get_gravity},
        {"SetGravity", set_gravity},
        {0},
    };
    pni_lua_namespace(vm->lua, "Physics", functions);
}
