// Vector2 and Vector3: mutable 32-bit floats, with arithmetic that rounds as Box2D's does.
// The two share their functions, and a Vector2 counts as a Vector3 whose z is 0.
#include "lua/vm.h"
#include "scene/matrix.h"

#include <float.h>
#include <math.h>

//: class Vector2
//:     -- Two 32-bit floats. Assignment shares a vector. Where it meets a Vector3, the result is a Vector3.
//: class Vector3 -- Three 32-bit floats. Assignment shares a vector.
//: Vector2|Vector3.x: number -- To the right.
//: Vector2|Vector3.y: number -- Down in 2D, and up in 3D.
//: Vector3.z: number -- Towards the viewer.

static const char vector2_class[] = "Vector2";
static const char vector3_class[] = "Vector3";

typedef struct vector {
    const char* class_name;
    float axes[3]; // a Vector2's z stays 0
} vector;

static void push_vector(lua_State* lua, int count, const float axes[3])
{
    vector* pushed = lua_newuserdatauv(lua, sizeof *pushed, 0);
    *pushed =
        (vector){count == 2 ? vector2_class : vector3_class, {axes[0], axes[1], count == 2 ? 0 : axes[2]}};
    const pni_vm* vm = pni_vm_of(lua);
    pni_lua_push_reference(lua, count == 2 ? vm->vector2_metatable : vm->vector3_metatable);
    lua_setmetatable(lua, -2);
}

void pni_lua_push_vec2(lua_State* lua, pn_vec2 value)
{
    push_vector(lua, 2, (float[3]){value.x, value.y});
}

void pni_lua_push_vec3(lua_State* lua, pn_vec3 value)
{
    push_vector(lua, 3, (float[3]){value.x, value.y, value.z});
}

static vector* to_vector(lua_State* lua, int index)
{
    vector* found = pni_lua_object(lua, index, vector2_class);
    return found ? found : pni_lua_object(lua, index, vector3_class);
}

static int axis_count(const vector* value)
{
    return value->class_name == vector2_class ? 2 : 3;
}

bool pni_lua_copy_vector(lua_State* lua, int index)
{
    const vector* value = to_vector(lua, index);
    if (value) {
        push_vector(lua, axis_count(value), value->axes);
    }
    return value != NULL;
}

static int table_to_axes(lua_State* lua, int index, float axes[3])
{
    static const char* const names[] = {"x", "y", "z"};
    int count = 0;
    for (int found = true; found && count < 3; count += found) {
        if (lua_getfield(lua, index, names[count]) == LUA_TNIL) {
            lua_pop(lua, 1);
            lua_rawgeti(lua, index, count + 1);
        }
        axes[count] = (float)lua_tonumberx(lua, -1, &found);
        lua_pop(lua, 1);
    }
    return count < 2 ? 0 : count;
}

//: alias Vector = Vector2|Vector3|{x: number, y: number, z?: number}|number[]
//:     -- What a function takes as a vector. A missing z is 0.
int pni_lua_to_axes(lua_State* lua, int index, float axes[3])
{
    const vector* value = to_vector(lua, index);
    if (value) {
        memcpy(axes, value->axes, sizeof value->axes);
        return axis_count(value);
    }
    return lua_istable(lua, index) ? table_to_axes(lua, lua_absindex(lua, index), axes) : 0;
}

static int check_axes(lua_State* lua, int index, float axes[3])
{
    int count = pni_lua_to_axes(lua, index, axes);
    return count > 0 ? count : luaL_typeerror(lua, index, vector2_class);
}

pn_vec2 pni_lua_vec2(lua_State* lua, int index)
{
    float axes[3];
    check_axes(lua, index, axes);
    return (pn_vec2){axes[0], axes[1]};
}

static vector* check_self(lua_State* lua)
{
    vector* self = to_vector(lua, 1);
    if (!self) {
        luaL_typeerror(lua, 1, vector2_class);
    }
    return self;
}

static float dot_of(const float a[3], const float b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// Reads the first two arguments, and returns the larger of their numbers of axes.
static int check_pair(lua_State* lua, float a[3], float b[3])
{
    int first = check_axes(lua, 1, a);
    int second = check_axes(lua, 2, b);
    return PNI_MAX(first, second);
}

//: Vector2|Vector3:__add(other: Vector): Self -- Their sum.
//: Vector2:__add(other: Vector3): Vector3 -- Their sum, with the other's z.
static int add(lua_State* lua)
{
    float a[3], b[3];
    int count = check_pair(lua, a, b);
    push_vector(lua, count, (float[3]){a[0] + b[0], a[1] + b[1], a[2] + b[2]});
    return 1;
}

//: Vector2|Vector3:__sub(other: Vector): Self -- Their difference.
//: Vector2:__sub(other: Vector3): Vector3 -- Their difference, with the other's z negated.
static int subtract(lua_State* lua)
{
    float a[3], b[3];
    int count = check_pair(lua, a, b);
    push_vector(lua, count, (float[3]){a[0] - b[0], a[1] - b[1], a[2] - b[2]});
    return 1;
}

static int push_scaled(lua_State* lua, int index, float factor)
{
    float a[3];
    int count = check_axes(lua, index, a);
    push_vector(lua, count, (float[3]){a[0] * factor, a[1] * factor, a[2] * factor});
    return 1;
}

//: Vector2|Vector3:__mul(factor: number): Self -- Scaled. The number may come first.
static int multiply(lua_State* lua)
{
    bool number_first = lua_isnumber(lua, 1);
    return push_scaled(lua, number_first ? 2 : 1, pni_lua_float(lua, number_first ? 1 : 2));
}

//: Vector2|Vector3:__unm(): Self -- Its opposite.
static int negate(lua_State* lua)
{
    return push_scaled(lua, 1, -1);
}

//: Vector2|Vector3:__div(divisor: number): Self -- Scaled by the inverse.
static int divide(lua_State* lua)
{
    float a[3];
    int count = check_axes(lua, 1, a);
    float divisor = pni_lua_float(lua, 2);
    push_vector(lua, count, (float[3]){a[0] / divisor, a[1] / divisor, a[2] / divisor});
    return 1;
}

//: Vector2|Vector3:Length(): number -- Its distance from zero.
static int length(lua_State* lua)
{
    float a[3];
    check_axes(lua, 1, a);
    lua_pushnumber(lua, sqrtf(dot_of(a, a)));
    return 1;
}

//: Vector2|Vector3:Normalize(): number
//:     -- Changes it to length 1, unless it is zero. Returns the former length.
static int normalize(lua_State* lua)
{
    float* axes = check_self(lua)->axes;
    float former = sqrtf(dot_of(axes, axes));
    if (former < FLT_EPSILON) {
        lua_pushnumber(lua, 0);
        return 1;
    }
    float inverse = 1 / former;
    for (int i = 0; i < axis_count(check_self(lua)); i++) {
        axes[i] *= inverse;
    }
    lua_pushnumber(lua, former);
    return 1;
}

//: Vector2|Vector3:Dot(other: Vector): number -- Their dot product.
static int dot(lua_State* lua)
{
    float a[3], b[3];
    check_pair(lua, a, b);
    lua_pushnumber(lua, dot_of(a, b));
    return 1;
}

//: Vector2|Vector3:Distance(other: Vector): number -- How far apart they are.
static int distance(lua_State* lua)
{
    float a[3], b[3];
    check_pair(lua, a, b);
    float between[3] = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    lua_pushnumber(lua, sqrtf(dot_of(between, between)));
    return 1;
}

pn_vec3 pni_lua_vec3(lua_State* lua, int index)
{
    float axes[3] = {0};
    check_axes(lua, index, axes);
    return pni_vec3_at(axes);
}

// The result is a Vector2 only if the first `inputs` arguments all are.
static int answer(lua_State* lua, int inputs, pn_vec3 result)
{
    int count = 0;
    for (int index = 1; index <= inputs; index++) {
        int own = check_axes(lua, index, (float[3]){0});
        count = PNI_MAX(count, own);
    }
    push_vector(lua, count, (float[3]){result.x, result.y, result.z});
    return 1;
}

//: Vector2|Vector3:Normalized(): Self -- A copy of length 1, or zero.
static int normalized(lua_State* lua)
{
    return answer(lua, 1, pn_vec3_normalize(pni_lua_vec3(lua, 1)));
}

//: Vector2:Cross(other: Vector2): number -- The z of their cross product.
//: Vector2:Cross(other: Vector3): Vector3 -- Their cross product.
//: Vector3:Cross(other: Vector): Vector3 -- Their cross product.
static int cross(lua_State* lua)
{
    float a[3], b[3];
    int count = check_pair(lua, a, b);
    pn_vec3 normal = pn_vec3_cross(pni_vec3_at(a), pni_vec3_at(b));
    if (count == 2) {
        lua_pushnumber(lua, normal.z);
    } else {
        pni_lua_push_vec3(lua, normal);
    }
    return 1;
}

//: Vector2|Vector3:Angle(other: Vector): number -- The degrees between them, from 0 to 180.
static int angle(lua_State* lua)
{
    pn_vec3 a = pn_vec3_normalize(pni_lua_vec3(lua, 1));
    pn_vec3 b = pn_vec3_normalize(pni_lua_vec3(lua, 2));
    lua_pushnumber(lua, pni_angle_of(pn_vec3_dot(a, b), pn_vec3_length(pn_vec3_cross(a, b))));
    return 1;
}

//: Vector2|Vector3:Lerp(other: Vector, share: number): Self
//:     -- The point that share of the way to the other. It goes on past 0 and 1.
static int lerp(lua_State* lua)
{
    pn_vec3 from = pni_lua_vec3(lua, 1);
    pn_vec3 to = pni_lua_vec3(lua, 2);
    float share = pni_lua_float(lua, 3);
    return answer(lua, 2, pn_vec3_add(pn_vec3_scale(from, 1 - share), pn_vec3_scale(to, share)));
}

//: Vector2|Vector3:MoveTowards(other: Vector, distance: number): Self
//:     -- The point at most that far along the way to the other.
static int move_towards(lua_State* lua)
{
    pn_vec3 from = pni_lua_vec3(lua, 1);
    pn_vec3 to = pni_lua_vec3(lua, 2);
    float step = pni_lua_float(lua, 3);
    pn_vec3 way = pn_vec3_subtract(to, from);
    bool arrives = pn_vec3_length(way) <= step;
    return answer(lua, 2, arrives ? to : pn_vec3_add(from, pn_vec3_scale(pn_vec3_normalize(way), step)));
}

// The part of the first argument that lies along the second.
static pn_vec3 projection(lua_State* lua)
{
    pn_vec3 whole = pni_lua_vec3(lua, 1);
    pn_vec3 along = pn_vec3_normalize(pni_lua_vec3(lua, 2));
    return pn_vec3_scale(along, pn_vec3_dot(whole, along));
}

//: Vector2|Vector3:Project(other: Vector): Self -- Its part along the other.
static int project(lua_State* lua)
{
    return answer(lua, 2, projection(lua));
}

//: Vector2|Vector3:Reflect(normal: Vector): Self -- As it bounces off a surface.
static int reflect(lua_State* lua)
{
    pn_vec3 twice = pn_vec3_scale(projection(lua), 2);
    return answer(lua, 2, pn_vec3_subtract(pni_lua_vec3(lua, 1), twice));
}

//: Vector2|Vector3:Rotated(rotation: Rotation): Self -- A copy that is turned.
static int rotated(lua_State* lua)
{
    pn_vec3 before = pni_lua_vec3(lua, 1);
    bool about_z = lua_isnumber(lua, 2);
    pn_vec3 rotation = about_z ? (pn_vec3){0, 0, pni_lua_float(lua, 2)} : pni_lua_vec3(lua, 2);
    return answer(lua, about_z ? 1 : 2, pn_matrix_vector(pni_rotation_matrix(rotation), before));
}

//: Vector2:ToRotation(): number -- The angle that aims right along it.
//: Vector3:ToRotation(): Vector3 -- The Euler angles that aim forward along it, with no roll.
static int to_rotation(lua_State* lua)
{
    float axes[3] = {0};
    int count = check_axes(lua, 1, axes);
    pn_vec3 way = pni_vec3_at(axes);
    if (count == 2) {
        lua_pushnumber(lua, pni_angle_of(way.x, way.y));
    } else {
        float pitch = pni_angle_of(pni_vec3_length((pn_vec3){way.x, 0, way.z}), way.y);
        pni_lua_push_vec3(lua, (pn_vec3){pitch, pni_angle_of(-way.z, -way.x), 0});
    }
    return 1;
}

static int to_text(lua_State* lua)
{
    const vector* self = check_self(lua);
    lua_pushfstring(lua, axis_count(self) == 2 ? "(%f, %f)" : "(%f, %f, %f)", (double)self->axes[0],
                    (double)self->axes[1], (double)self->axes[2]);
    return 1;
}

// The axis that the second argument names, or NULL.
static float* named_axis(lua_State* lua)
{
    vector* self = check_self(lua);
    const char* name = pni_lua_text(lua, 2);
    int axis = name[0] - 'x';
    return axis >= 0 && axis < axis_count(self) && !name[1] ? &self->axes[axis] : NULL;
}

static int read_member(lua_State* lua)
{
    const float* axis = named_axis(lua);
    if (axis) {
        lua_pushnumber(lua, *axis);
    } else {
        lua_settop(lua, 2);
        lua_rawget(lua, lua_upvalueindex(1));
    }
    return 1;
}

static int write_member(lua_State* lua)
{
    float* axis = named_axis(lua);
    if (!axis) {
        return luaL_error(lua, "%s has no field \"%s\"", check_self(lua)->class_name, pni_lua_text(lua, 2));
    }
    *axis = pni_lua_float(lua, 3);
    return 0;
}

//: Vector2(x?, y?: number): Vector2 -- Makes one. What is left out is 0.
//: Vector3(x?, y?, z?: number): Vector3 -- Makes one. What is left out is 0.
static int construct(lua_State* lua)
{
    if (lua_gettop(lua) > 0) {
        lua_remove(lua, 1); // the class itself, which messages must not count
    }
    int count = (int)lua_tointeger(lua, lua_upvalueindex(1));
    float axes[3] = {0};
    for (int i = 0; i < count; i++) {
        axes[i] = (float)luaL_optnumber(lua, i + 1, 0);
    }
    push_vector(lua, count, axes);
    return 1;
}

static const luaL_Reg methods[] = {
    {"Length", length},
    {"Normalize", normalize},
    {"Dot", dot},
    {"Distance", distance},
    {"Normalized", normalized},
    {"Cross", cross},
    {"Angle", angle},
    {"Lerp", lerp},
    {"MoveTowards", move_towards},
    {"Project", project},
    {"Reflect", reflect},
    {"Rotated", rotated},
    {"ToRotation", to_rotation},
    {0},
};

static const luaL_Reg operators[] = {
    {"__add", add},
    {"__sub", subtract},
    {"__mul", multiply},
    {"__div", divide},
    {"__unm", negate},
    {"__tostring", to_text},
    {0},
};

// The global is also the table of methods, among which are the operators. Returns the metatable's reference.
static int open_class(lua_State* lua, const char* name, int count)
{
    luaL_newmetatable(lua, name);
    luaL_setfuncs(lua, operators, 0);
    lua_pushcfunction(lua, write_member);
    lua_setfield(lua, -2, "__newindex");

    luaL_newlib(lua, methods);
    luaL_setfuncs(lua, operators, 0);
    lua_newtable(lua);
    lua_pushinteger(lua, count);
    lua_pushcclosure(lua, construct, 1);
    lua_setfield(lua, -2, "__call");
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_setglobal(lua, name);

    lua_pushcclosure(lua, read_member, 1);
    lua_setfield(lua, -2, "__index");
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

void pni_lua_open_vectors(pni_vm* vm)
{
    vm->vector2_metatable = open_class(vm->lua, vector2_class, 2);
    vm->vector3_metatable = open_class(vm->lua, vector3_class, 3);
}
