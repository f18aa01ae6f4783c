// The methods of actor.transform. Once a transform has gone, its last local values stand for the world's.
#include "lua/vm.h"
#include "scene/quaternion.h"

#include <math.h>

static pn_entity check_self(lua_State* lua)
{
    return pni_lua_struct_holder(lua, &pn_transform_type);
}

// With two axes given, z is `missing`.
static pn_vec3 check_vector(lua_State* lua, int index, float missing)
{
    float axes[3] = {0};
    int count = pni_lua_to_axes(lua, index, axes);
    luaL_argexpected(lua, count > 0, index, "Vector2 or Vector3");
    pn_vec3 vector = {axes[0], axes[1], count == 3 ? axes[2] : missing};
    luaL_argcheck(lua, isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z), index,
                  "its numbers must be finite");
    return vector;
}

static float check_finite(lua_State* lua, int index)
{
    float number = pni_lua_float(lua, index);
    luaL_argcheck(lua, isfinite(number), index, "the number must be finite");
    return number;
}

//: alias Rotation = number|Vector -- Degrees about Z, or three Euler angles.
static pn_vec3 check_rotation(lua_State* lua, int index)
{
    return lua_isnumber(lua, index) ? (pn_vec3){0, 0, check_finite(lua, index)} : check_vector(lua, index, 0);
}

static pn_vec3 check_scale(lua_State* lua, int index, float missing)
{
    if (!lua_isnumber(lua, index)) {
        return check_vector(lua, index, missing);
    }
    float factor = check_finite(lua, index);
    return (pn_vec3){factor, factor, factor};
}

//: alias Space = "local"|"world" -- Whose axes a value is in. The default is "local".
static pn_space check_space(lua_State* lua, int index)
{
    static const char* const spaces[] = {[PN_LOCAL] = "local", [PN_WORLD] = "world", NULL};
    return (pn_space)luaL_checkoption(lua, index, spaces[PN_LOCAL], spaces);
}

static pn_vec3 remembered(lua_State* lua, const char* field)
{
    float axes[3] = {0};
    if (lua_getfield(lua, 1, field) == LUA_TNUMBER) {
        axes[2] = (float)lua_tonumber(lua, -1); // a turn about Z
    }
    pni_lua_to_axes(lua, -1, axes);
    lua_pop(lua, 1);
    return (pn_vec3){axes[0], axes[1], axes[2]};
}

static pn_pose pose_in(lua_State* lua, pn_space space)
{
    pn_entity entity = check_self(lua);
    if (!entity) {
        return (pn_pose){remembered(lua, "position"), remembered(lua, "rotation"), remembered(lua, "scale")};
    }
    if (space == PN_WORLD) {
        return pn_transform_world_pose(pni_lua_world(lua), entity);
    }
    const pn_transform* local = pn_get(pni_lua_world(lua), entity, &pn_transform_type);
    return (pn_pose){local->position, local->rotation, local->scale};
}

static pn_matrix world_matrix(lua_State* lua)
{
    pn_entity entity = check_self(lua);
    return entity ? pn_transform_world_matrix(pni_lua_world(lua), entity)
                  : pn_matrix_from_pose(pose_in(lua, PN_LOCAL));
}

static int answer(lua_State* lua, pn_vec3 vector)
{
    pni_lua_push_vec3(lua, vector);
    return 1;
}

//: Transform:GetWorldPosition(): Vector3 -- Always current.
static int get_world_position(lua_State* lua)
{
    pn_entity entity = check_self(lua);
    return answer(lua, entity ? pn_transform_world_position(pni_lua_world(lua), entity)
                              : remembered(lua, "position"));
}

//: Transform:GetWorldRotation(): number|Vector3 -- A rotation about Z alone is a number.
static int get_world_rotation(lua_State* lua)
{
    pn_vec3 rotation = pose_in(lua, PN_WORLD).rotation;
    if (rotation.x != 0 || rotation.y != 0) {
        return answer(lua, rotation);
    }
    lua_pushnumber(lua, rotation.z);
    return 1;
}

//: Transform:GetWorldScale(): Vector3 -- With that of its ancestors.
static int get_world_scale(lua_State* lua)
{
    return answer(lua, pose_in(lua, PN_WORLD).scale);
}

static int get_direction(lua_State* lua, pn_vec3 (*live)(const pn_world*, pn_entity), pn_vec3 axis)
{
    pn_entity entity = check_self(lua);
    if (entity) {
        return answer(lua, live(pni_lua_world(lua), entity));
    }
    pn_pose turned = {.rotation = remembered(lua, "rotation"), .scale = {1, 1, 1}};
    return answer(lua, pn_matrix_vector(pn_matrix_from_pose(turned), axis));
}

//: Transform:GetForward(): Vector3 -- Its -Z in the world.
static int get_forward(lua_State* lua)
{
    return get_direction(lua, pn_transform_forward, (pn_vec3){0, 0, -1});
}

//: Transform:GetRight(): Vector3 -- Its +X in the world.
static int get_right(lua_State* lua)
{
    return get_direction(lua, pn_transform_right, (pn_vec3){1, 0, 0});
}

//: Transform:GetUp(): Vector3 -- Its +Y in the world.
static int get_up(lua_State* lua)
{
    return get_direction(lua, pn_transform_up, (pn_vec3){0, 1, 0});
}

//: Transform:IsVisible(): boolean -- Whether it and all its ancestors are `visible`.
static int is_visible(lua_State* lua)
{
    pn_entity entity = check_self(lua);
    lua_pushboolean(lua, entity && pn_transform_visible(pni_lua_world(lua), entity));
    return 1;
}

//: Transform:TranslateTo(position: Vector, space?: Space) -- Moves it there. A Vector2 leaves z alone.
static int translate_to(lua_State* lua)
{
    pn_space space = check_space(lua, 3);
    pn_vec3 position = check_vector(lua, 2, pose_in(lua, space).position.z);
    pn_transform_translate_to(pni_lua_world(lua), check_self(lua), position, space);
    return 0;
}

//: Transform:Teleport(position: Vector)
//:     -- Moves it to a world position without passing through what lies between.
static int teleport(lua_State* lua)
{
    pn_vec3 position = check_vector(lua, 2, pose_in(lua, PN_WORLD).position.z);
    pn_transform_teleport(pni_lua_world(lua), check_self(lua), position);
    return 0;
}

//: Transform:TranslateBy(offset: Vector, space?: Space) -- Moves it that far.
static int translate_by(lua_State* lua)
{
    pn_entity entity = check_self(lua);
    pn_transform_translate_by(pni_lua_world(lua), entity, check_vector(lua, 2, 0), check_space(lua, 3));
    return 0;
}

//: Transform:RotateTo(rotation: Rotation, space?: Space) -- Replaces its rotation.
static int rotate_to(lua_State* lua)
{
    pn_entity entity = check_self(lua);
    pn_transform_rotate_to(pni_lua_world(lua), entity, check_rotation(lua, 2), check_space(lua, 3));
    return 0;
}

//: Transform:RotateBy(turn: Rotation, space?: Space) -- Turns it further.
static int rotate_by(lua_State* lua)
{
    pn_entity entity = check_self(lua);
    pn_transform_rotate_by(pni_lua_world(lua), entity, check_rotation(lua, 2), check_space(lua, 3));
    return 0;
}

//: Transform:RotateTowards(rotation: Rotation, degrees: number, space?: Space)
//:     -- Turns it by at most `degrees`, the shortest way.
static int rotate_towards(lua_State* lua)
{
    pn_space space = check_space(lua, 4);
    pn_vec3 from = pose_in(lua, space).rotation;
    pn_vec3 goal = check_rotation(lua, 2);
    float most = check_finite(lua, 3);
    pn_transform_rotate_to(pni_lua_world(lua), check_self(lua), pni_rotation_towards(from, goal, most),
                           space);
    return 0;
}

//: Transform:ScaleTo(scale: number|Vector, space?: Space) -- Replaces its scale.
static int scale_to(lua_State* lua)
{
    pn_space space = check_space(lua, 3);
    pn_vec3 scale = check_scale(lua, 2, pose_in(lua, space).scale.z);
    pn_transform_scale_to(pni_lua_world(lua), check_self(lua), scale, space);
    return 0;
}

//: Transform:ScaleBy(factors: number|Vector) -- Multiplies its scale.
static int scale_by(lua_State* lua)
{
    pn_entity entity = check_self(lua);
    pn_transform_scale_by(pni_lua_world(lua), entity, check_scale(lua, 2, 1));
    return 0;
}

//: Transform:LookAt(point: Vector, up?: Vector) -- Aims its forward at a world point.
static int look_at(lua_State* lua)
{
    pn_entity entity = check_self(lua);
    pn_vec3 up = lua_isnoneornil(lua, 3) ? (pn_vec3){0} : check_vector(lua, 3, 0);
    pn_transform_look_at(pni_lua_world(lua), entity, check_vector(lua, 2, 0), up);
    return 0;
}

//: Transform:LookAt2D(point: Vector) -- Aims its right at a world point.
static int look_at_2d(lua_State* lua)
{
    pn_entity entity = check_self(lua);
    pn_vec3 target = check_vector(lua, 2, 0);
    pn_transform_look_at_2d(pni_lua_world(lua), entity, (pn_vec2){target.x, target.y});
    return 0;
}

//: Transform:ToWorld(point: Vector): Vector3 -- Where one of its own points lies in the world.
static int to_world(lua_State* lua)
{
    pn_matrix matrix = world_matrix(lua);
    return answer(lua, pn_matrix_point(matrix, check_vector(lua, 2, 0)));
}

//: Transform:ToLocal(point: Vector): Vector3 -- A world point as one of its own, or nil at a scale of zero.
static int to_local(lua_State* lua)
{
    pn_matrix inverse;
    bool invertible = pn_matrix_invert(world_matrix(lua), &inverse);
    pn_vec3 point = check_vector(lua, 2, 0);
    if (invertible) {
        return answer(lua, pn_matrix_point(inverse, point));
    }
    lua_pushnil(lua);
    return 1;
}

//: class Matrix -- A transform as its three axes and its origin.
//: Matrix.x: Vector3 -- Where it takes +X.
//: Matrix.y: Vector3 -- Where it takes +Y.
//: Matrix.z: Vector3 -- Where it takes +Z.
//: Matrix.origin: Vector3 -- Where it takes zero.
static const char* const column_names[] = {"x", "y", "z", "origin"};

static int push_matrix(lua_State* lua, pn_matrix matrix)
{
    const pn_vec3 columns[] = {matrix.x, matrix.y, matrix.z, matrix.origin};
    lua_createtable(lua, 0, PNI_COUNT(columns));
    for (size_t i = 0; i < PNI_COUNT(columns); i++) {
        pni_lua_push_vec3(lua, columns[i]);
        lua_setfield(lua, -2, column_names[i]);
    }
    return 1;
}

//: Transform:GetLocalMatrix(): Matrix -- From its own points to its parent's.
static int get_local_matrix(lua_State* lua)
{
    return push_matrix(lua, pn_matrix_from_pose(pose_in(lua, PN_LOCAL)));
}

//: Transform:GetWorldMatrix(): Matrix -- From its own points to the world's.
static int get_world_matrix(lua_State* lua)
{
    return push_matrix(lua, world_matrix(lua));
}

//: Transform:SetWorldMatrix(matrix: Matrix) -- Sets the local values that give this matrix.
static int set_world_matrix(lua_State* lua)
{
    pn_entity entity = check_self(lua);
    luaL_checktype(lua, 2, LUA_TTABLE);
    lua_settop(lua, 2);
    lua_pushvalue(lua, 2);
    pn_vec3 columns[PNI_COUNT(column_names)];
    for (size_t i = 0; i < PNI_COUNT(columns); i++) {
        lua_getfield(lua, 3, column_names[i]);
        lua_replace(lua, 2); // so that an error names the argument
        columns[i] = check_vector(lua, 2, 0);
    }
    pn_matrix matrix = {columns[0], columns[1], columns[2], columns[3]};
    pn_transform_set_world_matrix(pni_lua_world(lua), entity, matrix);
    return 0;
}

const luaL_Reg pni_lua_transform_methods[] = {
    {"GetWorldPosition", get_world_position},
    {"GetWorldRotation", get_world_rotation},
    {"GetWorldScale", get_world_scale},
    {"GetForward", get_forward},
    {"GetRight", get_right},
    {"GetUp", get_up},
    {"IsVisible", is_visible},
    {"TranslateTo", translate_to},
    {"TranslateBy", translate_by},
    {"Teleport", teleport},
    {"RotateTo", rotate_to},
    {"RotateBy", rotate_by},
    {"RotateTowards", rotate_towards},
    {"ScaleTo", scale_to},
    {"ScaleBy", scale_by},
    {"LookAt", look_at},
    {"LookAt2D", look_at_2d},
    {"ToWorld", to_world},
    {"ToLocal", to_local},
    {"GetLocalMatrix", get_local_matrix},
    {"GetWorldMatrix", get_world_matrix},
    {"SetWorldMatrix", set_world_matrix},
    {0},
};
