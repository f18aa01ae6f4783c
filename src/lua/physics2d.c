// Physics. A Rigidbody needs no binding: its fields and methods come from its type.
#include "pinion/physics2d.h"

#include "lua/vm.h"

typedef struct ray {
    pn_vec2 origin;
    pn_vec2 direction;
    float distance;
} ray;

static ray ray_arguments(lua_State* lua)
{
    ray result = {.origin = pni_lua_vec2(lua, 1)};
    result.direction = pni_lua_vec2(lua, 2);
    result.distance = pni_lua_float(lua, 3);
    return result;
}

static void push_hit(lua_State* lua, const pn_ray_hit* hit)
{
    lua_createtable(lua, 0, 4);
    pni_lua_push_actor(lua, hit->actor);
    lua_setfield(lua, -2, "actor");
    pni_lua_push_vec2(lua, hit->point);
    lua_setfield(lua, -2, "point");
    pni_lua_push_vec2(lua, hit->normal);
    lua_setfield(lua, -2, "normal");
    lua_pushboolean(lua, hit->is_trigger);
    lua_setfield(lua, -2, "is_trigger");
}

static int raycast(lua_State* lua)
{
    ray cast = ray_arguments(lua);
    pn_ray_hit hit;
    if (pn_raycast(pni_lua_world(lua), cast.origin, cast.direction, cast.distance, &hit)) {
        push_hit(lua, &hit);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int raycast_all(lua_State* lua)
{
    ray cast = ray_arguments(lua);
    size_t count;
    const pn_ray_hit* borrowed =
        pn_raycast_all(pni_lua_world(lua), cast.origin, cast.direction, cast.distance, &count);

    // Any allocation may run a finalizer, and that may cast a ray of its own. Lua copies a string first.
    const char* hits = lua_pushlstring(lua, (const char*)borrowed, count * sizeof *borrowed);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        pn_ray_hit hit;
        memcpy(&hit, hits + i * sizeof hit, sizeof hit);
        push_hit(lua, &hit);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

void pni_lua_open_physics2d(pni_vm* vm)
{
    static const luaL_Reg functions[] = {{"Raycast", raycast}, {"RaycastAll", raycast_all}, {0}};
    pni_lua_namespace(vm->lua, "Physics", functions);
}
