// Physics3D. The components need no binding: their fields and methods come from their types.
#include "pinion/physics3d.h"

#include "lua/vm.h"

#include <math.h>

//: namespace Physics3D -- Gravity and queries in 3D. In place of its options, a query also takes a mask.

/// A query's arguments, which are read from left to right.
typedef struct query {
    lua_State* lua;
    int next;
    pn_probe3d probe;
    pn_vec3 direction;
    float distance;
    pn_filter3d filter;
} query;

static query read_probe(lua_State* lua, pn_shape3d_kind shape)
{
    query self = {lua, 2, {pni_lua_vec3(lua, 1), shape}};
    if (shape == PN_SHAPE3D_BOX) {
        self.probe.size = pni_lua_vec3(lua, self.next++);
    } else if (shape != PN_SHAPE3D_AUTO) {
        self.probe.size.x = 2 * pni_lua_float(lua, self.next++);
    }
    if (shape == PN_SHAPE3D_CAPSULE) {
        self.probe.size.y = pni_lua_float(lua, self.next++);
    }
    return self;
}

//: class Filter3D -- The options of a query in 3D.
//: Filter3D.mask?: integer -- The bits of the layers that it finds; all by default.
//: Filter3D.triggers?: boolean -- False passes through triggers.
//: Filter3D.ignore?: Actor -- An actor that it passes through.
//: Filter3D.rotation?: Vector3|number[] -- The Euler angles of a box or a capsule.
// As in a field, a negative number stands for its low 32 bits.
static void read_option(query* self, const char* name)
{
    lua_State* lua = self->lua;
    float angles[3] = {0};
    if (strcmp(name, "mask") == 0 && lua_isnumber(lua, -1)) {
        self->filter.skip_layers = ~(uint32_t)luaL_checkinteger(lua, -1);
    } else if (strcmp(name, "triggers") == 0 && lua_isboolean(lua, -1)) {
        self->filter.skip_triggers = !lua_toboolean(lua, -1);
    } else if (strcmp(name, "ignore") == 0 && lua_isuserdata(lua, -1)) {
        self->filter.ignore = pni_lua_actor(lua, lua_gettop(lua));
    } else if (strcmp(name, "rotation") == 0 && pni_lua_to_axes(lua, lua_gettop(lua), angles) == 3) {
        self->probe.rotation = (pn_vec3){angles[0], angles[1], angles[2]};
    } else {
        luaL_argerror(lua, self->next,
                      lua_pushfstring(lua,
                                      "\"%s\" as a %s is no option; there are mask (a number), triggers (a "
                                      "boolean), ignore (an actor) and rotation (a Vector3)",
                                      name, luaL_typename(lua, -1)));
    }
}

// A mask, or a table.
static void read_options(query* self)
{
    lua_State* lua = self->lua;
    if (!lua_istable(lua, self->next)) {
        self->filter.skip_layers = ~(uint32_t)luaL_optinteger(lua, self->next, PN_ALL_LAYERS);
        return;
    }
    for (lua_pushnil(lua); lua_next(lua, self->next); lua_pop(lua, 1)) {
        read_option(self, lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "?");
    }
}

static query read_cast(lua_State* lua, pn_shape3d_kind shape)
{
    query self = read_probe(lua, shape);
    self.direction = pni_lua_vec3(lua, self.next++);
    self.distance = lua_isnoneornil(lua, self.next) ? INFINITY : pni_lua_float(lua, self.next);
    self.next++;
    read_options(&self);
    return self;
}

//: class Hit3D -- What a ray or a moving shape has met in 3D.
//: Hit3D.actor: Actor -- That of the body.
//: Hit3D.collider: Actor -- That of the collider, which may lie below it.
//: Hit3D.point: Vector3 -- Where, in the world.
//: Hit3D.normal: Vector3 -- Out of the surface there.
//: Hit3D.distance: number -- How far the ray or the shape had come.
//: Hit3D.is_trigger: boolean -- Whether the collider is a trigger.
static void push_hit(lua_State* lua, const void* data)
{
    pn_hit3d hit;
    memcpy(&hit, data, sizeof hit);
    lua_createtable(lua, 0, 6);
    pni_lua_push_actor(lua, hit.actor);
    lua_setfield(lua, -2, "actor");
    pni_lua_push_actor(lua, hit.collider);
    lua_setfield(lua, -2, "collider");
    pni_lua_push_vec3(lua, hit.point);
    lua_setfield(lua, -2, "point");
    pni_lua_push_vec3(lua, hit.normal);
    lua_setfield(lua, -2, "normal");
    lua_pushnumber(lua, hit.distance);
    lua_setfield(lua, -2, "distance");
    lua_pushboolean(lua, hit.is_trigger);
    lua_setfield(lua, -2, "is_trigger");
}

static int cast(lua_State* lua, pn_shape3d_kind shape)
{
    query self = read_cast(lua, shape);
    pn_hit3d hit;
    if (pn_cast3d(pni_lua_world(lua), self.probe, self.direction, self.distance, &self.filter, &hit)) {
        push_hit(lua, &hit);
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

//: Physics3D.RaycastAll(origin, direction: Vector, distance?: number, options?: Filter3D|integer): Hit3D[]
//:     -- A hit for each collider, nearest first.
static int raycast_all(lua_State* lua)
{
    query self = read_cast(lua, PN_SHAPE3D_AUTO);
    size_t count;
    const pn_hit3d* hits =
        pn_cast3d_all(pni_lua_world(lua), self.probe, self.direction, self.distance, &self.filter, &count);
    return pni_lua_push_finds(lua, hits, count, sizeof *hits, push_hit);
}

static int overlap(lua_State* lua, pn_shape3d_kind shape)
{
    query self = read_probe(lua, shape);
    read_options(&self);
    size_t count;
    const pn_entity* actors = pn_overlap3d(pni_lua_world(lua), self.probe, &self.filter, &count);
    return pni_lua_push_found_actors(lua, actors, count);
}

#define WITH_SHAPE(name, function, shape) \
    static int name(lua_State* lua)       \
    {                                     \
        return function(lua, shape);      \
    }

//: Physics3D.Raycast(origin, direction: Vector, distance?: number, options?: Filter3D|integer): Hit3D?
//:     -- The nearest hit. A ray misses a collider that it starts in.
WITH_SHAPE(raycast, cast, PN_SHAPE3D_AUTO)
//: Physics3D.SphereCast(center: Vector, radius: number, direction: Vector, distance?: number,
//:     options?: Filter3D|integer): Hit3D? -- The first hit of a moving sphere.
WITH_SHAPE(sphere_cast, cast, PN_SHAPE3D_SPHERE)
//: Physics3D.BoxCast(center, size, direction: Vector, distance?: number, options?: Filter3D|integer): Hit3D?
//:     -- The first hit of a moving box.
WITH_SHAPE(box_cast, cast, PN_SHAPE3D_BOX)
//: Physics3D.CapsuleCast(center: Vector, radius, height: number, direction: Vector, distance?: number,
//:     options?: Filter3D|integer): Hit3D?
//:     -- The first hit of a moving capsule, whose height includes the caps.
WITH_SHAPE(capsule_cast, cast, PN_SHAPE3D_CAPSULE)
//: Physics3D.OverlapPoint(point: Vector, options?: Filter3D|integer): Actor[]
//:     -- The actors there, each once, oldest first. A mesh has no inside.
WITH_SHAPE(overlap_point, overlap, PN_SHAPE3D_AUTO)
//: Physics3D.OverlapSphere(center: Vector, radius: number, options?: Filter3D|integer): Actor[]
//:     -- The actors that the sphere touches.
WITH_SHAPE(overlap_sphere, overlap, PN_SHAPE3D_SPHERE)
//: Physics3D.OverlapBox(center, size: Vector, options?: Filter3D|integer): Actor[]
//:     -- The actors that the box touches.
WITH_SHAPE(overlap_box, overlap, PN_SHAPE3D_BOX)
//: Physics3D.OverlapCapsule(center: Vector, radius, height: number, options?: Filter3D|integer): Actor[]
//:     -- The actors that the capsule touches.
WITH_SHAPE(overlap_capsule, overlap, PN_SHAPE3D_CAPSULE)

//: Physics3D.GetGravity(): Vector3 -- In metres a second squared. It starts as (0, -9.81, 0).
static int get_gravity(lua_State* lua)
{
    pni_lua_push_vec3(lua, pn_physics3d_gravity(pni_lua_world(lua)));
    return 1;
}

//: Physics3D.SetGravity(gravity: Vector) -- Changes it for every body.
//: Physics3D.SetGravity(x, y, z: number) -- The same from three numbers.
static int set_gravity(lua_State* lua)
{
    pn_vec3 gravity = lua_isnumber(lua, 1)
                          ? (pn_vec3){pni_lua_float(lua, 1), pni_lua_float(lua, 2), pni_lua_float(lua, 3)}
                          : pni_lua_vec3(lua, 1);
    pn_physics3d_set_gravity(pni_lua_world(lua), gravity);
    return 0;
}

void pni_lua_open_physics3d(pni_vm* vm)
{
    static const luaL_Reg functions[] = {
        {"Raycast", raycast},
        {"RaycastAll", raycast_all},
        {"SphereCast", sphere_cast},
        {"BoxCast", box_cast},
        {"CapsuleCast", capsule_cast},
        {"OverlapPoint", overlap_point},
        {"OverlapSphere", overlap_sphere},
        {"OverlapBox", overlap_box},
        {"OverlapCapsule", overlap_capsule},
        {"GetGravity", get_gravity},
        {"SetGravity", set_gravity},
        {0},
    };
    pni_lua_namespace(vm->lua, "Physics3D", functions);
}
