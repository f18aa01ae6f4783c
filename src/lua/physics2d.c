// Physics. A Rigidbody or a Joint2D needs no binding: its fields and methods come from its type.
#include "pinion/physics2d.h"

#include "lua/vm.h"

//: namespace Physics -- Gravity and queries in 2D. A `mask` is an integer of layer bits, all set by default.

typedef struct ray {
    pn_vec2 origin;
    pn_vec2 direction;
    float distance;
    uint32_t mask;
} ray;

// As in a field, a negative number stands for its low 32 bits.
static uint32_t optional_mask(lua_State* lua, int index)
{
    return (uint32_t)luaL_optinteger(lua, index, PN_ALL_LAYERS);
}

static ray ray_arguments(lua_State* lua)
{
    ray result = {.origin = pni_lua_vec2(lua, 1)};
    result.direction = pni_lua_vec2(lua, 2);
    result.distance = pni_lua_float(lua, 3);
    result.mask = optional_mask(lua, 4);
    return result;
}

//: class Hit -- What a ray has met in 2D.
//: Hit.actor: Actor -- Whose shape it is.
//: Hit.point: Vector2 -- Where, in the world.
//: Hit.normal: Vector2 -- Out of the surface there.
//: Hit.distance: number -- From the ray's origin.
//: Hit.is_trigger: boolean -- Whether the shape is a trigger.
static void push_hit(lua_State* lua, const void* data)
{
    pn_ray_hit hit;
    memcpy(&hit, data, sizeof hit);
    lua_createtable(lua, 0, 5);
    pni_lua_push_actor(lua, hit.actor);
    lua_setfield(lua, -2, "actor");
    pni_lua_push_vec2(lua, hit.point);
    lua_setfield(lua, -2, "point");
    pni_lua_push_vec2(lua, hit.normal);
    lua_setfield(lua, -2, "normal");
    lua_pushnumber(lua, hit.distance);
    lua_setfield(lua, -2, "distance");
    lua_pushboolean(lua, hit.is_trigger);
    lua_setfield(lua, -2, "is_trigger");
}

//: Physics.Raycast(origin, direction: Vector, distance: number, mask?: integer): Hit? -- The nearest hit.
static int raycast(lua_State* lua)
{
    ray cast = ray_arguments(lua);
    pn_ray_hit hit;
    if (pn_raycast(pni_lua_world(lua), cast.origin, cast.direction, cast.distance, cast.mask, &hit)) {
        push_hit(lua, &hit);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

// Any allocation may run a finalizer, and that may make a query of its own. Lua copies a string first.
int pni_lua_push_finds(lua_State* lua, const void* borrowed, size_t count, size_t item_size,
                       void (*push)(lua_State* lua, const void* item))
{
    const char* items = lua_pushlstring(lua, borrowed, count * item_size);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push(lua, items + i * item_size);
        lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    }
    return 1;
}

static void push_actor(lua_State* lua, const void* data)
{
    pn_entity actor;
    memcpy(&actor, data, sizeof actor);
    pni_lua_push_actor(lua, actor);
}

int pni_lua_push_found_actors(lua_State* lua, const pn_entity* borrowed, size_t count)
{
    return pni_lua_push_finds(lua, borrowed, count, sizeof *borrowed, push_actor);
}

//: Physics.RaycastAll(origin, direction: Vector, distance: number, mask?: integer): Hit[]
//:     -- A hit for each shape, nearest first.
static int raycast_all(lua_State* lua)
{
    ray cast = ray_arguments(lua);
    size_t count;
    const pn_ray_hit* hits =
        pn_raycast_all(pni_lua_world(lua), cast.origin, cast.direction, cast.distance, cast.mask, &count);
    return pni_lua_push_finds(lua, hits, count, sizeof *hits, push_hit);
}

//: Physics.OverlapPoint(point: Vector, mask?: integer): Actor[] -- The actors there, each once, oldest first.
static int overlap_point(lua_State* lua)
{
    pn_vec2 point = pni_lua_vec2(lua, 1);
    size_t count;
    const pn_entity* actors = pn_overlap_point(pni_lua_world(lua), point, optional_mask(lua, 2), &count);
    return pni_lua_push_found_actors(lua, actors, count);
}

//: Physics.OverlapCircle(center: Vector, radius: number, mask?: integer): Actor[]
//:     -- The actors that the circle touches, each once, oldest first.
static int overlap_circle(lua_State* lua)
{
    pn_vec2 center = pni_lua_vec2(lua, 1);
    float radius = pni_lua_float(lua, 2);
    size_t count;
    const pn_entity* actors =
        pn_overlap_circle(pni_lua_world(lua), center, radius, optional_mask(lua, 3), &count);
    return pni_lua_push_found_actors(lua, actors, count);
}

//: Physics.OverlapBox(center, size: Vector, degrees?: number, mask?: integer): Actor[]
//:     -- The actors that the box touches. `size` is its full extents.
static int overlap_box(lua_State* lua)
{
    pn_vec2 center = pni_lua_vec2(lua, 1);
    pn_vec2 size = pni_lua_vec2(lua, 2);
    float degrees = lua_isnoneornil(lua, 3) ? 0 : pni_lua_float(lua, 3);
    size_t count;
    const pn_entity* actors =
        pn_overlap_box(pni_lua_world(lua), center, size, degrees, optional_mask(lua, 4), &count);
    return pni_lua_push_found_actors(lua, actors, count);
}

//: Physics.GetGravity(): Vector2 -- In metres a second squared.
static int get_gravity(lua_State* lua)
{
    pni_lua_push_vec2(lua, pn_physics2d_gravity(pni_lua_world(lua)));
    return 1;
}

//: Physics.SetGravity(gravity: Vector) -- Wakes every body, and lasts through scene changes.
//: Physics.SetGravity(x, y: number) -- The same from two numbers.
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
