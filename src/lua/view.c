// Camera and Shader.
#include "ecs/field.h"
#include "lua/vm.h"
#include "pinion/camera3d.h"
#include "pinion/shader.h"
#include "render/settings.h"

//: namespace Camera -- The view, and between its pixels and the world.
//: namespace Shader -- The game's own fragment shaders.

//: Camera.SetPosition(x, y: number) -- Centres the view, while there is no Camera2D.
static int set_position(lua_State* lua)
{
    float x = pni_lua_float(lua, 1);
    pn_camera_set_position(pni_lua_world(lua), (pn_vec2){x, pni_lua_float(lua, 2)});
    return 0;
}

//: Camera.GetPositionX(): number -- The x of the centre of the view.
static int get_position_x(lua_State* lua)
{
    lua_pushnumber(lua, pn_camera_position(pni_lua_world(lua)).x);
    return 1;
}

//: Camera.GetPositionY(): number -- The y of the centre of the view.
static int get_position_y(lua_State* lua)
{
    lua_pushnumber(lua, pn_camera_position(pni_lua_world(lua)).y);
    return 1;
}

//: Camera.SetZoom(zoom: number) -- Above 1 is closer. With a Camera2D, this is its zoom.
static int set_zoom(lua_State* lua)
{
    pn_camera_set_zoom(pni_lua_world(lua), pni_lua_float(lua, 1));
    return 0;
}

//: Camera.GetZoom(): number -- Above 1 is closer.
static int get_zoom(lua_State* lua)
{
    lua_pushnumber(lua, pn_camera_zoom(pni_lua_world(lua)));
    return 1;
}

// A vector, or two numbers.
static pn_vec2 point_argument(lua_State* lua)
{
    return lua_isnumber(lua, 1) ? (pn_vec2){pni_lua_float(lua, 1), pni_lua_float(lua, 2)}
                                : pni_lua_vec2(lua, 1);
}

//: Camera.ScreenToWorld(pixel: Vector): Vector2 -- The point that a pixel of the canvas shows.
//: Camera.ScreenToWorld(x, y: number): Vector2 -- The same from two numbers.
static int screen_to_world(lua_State* lua)
{
    pni_lua_push_vec2(lua, pn_camera_to_world(pni_lua_world(lua), point_argument(lua)));
    return 1;
}

//: Camera.WorldToScreen(point: Vector): Vector2 -- The pixel of the canvas that shows a point.
//: Camera.WorldToScreen(x, y: number): Vector2 -- The same from two numbers.
static int world_to_screen(lua_State* lua)
{
    pni_lua_push_vec2(lua, pn_camera_to_canvas(pni_lua_world(lua), point_argument(lua)));
    return 1;
}

//: Camera.GetRay(pixel: Vector): (origin, direction: Vector3)
//:     -- The ray through a pixel of the canvas, in 3D.
//: Camera.GetRay(x, y: number): (origin, direction: Vector3) -- The same from two numbers.
static int get_ray(lua_State* lua)
{
    pn_ray3d ray = pn_camera3d_ray(pni_lua_world(lua), 0, point_argument(lua));
    pni_lua_push_vec3(lua, ray.origin);
    pni_lua_push_vec3(lua, ray.direction);
    return 2;
}

//: Camera.Project(point: Vector): Vector3
//:     -- The pixel that shows a point in 3D, and how far in front of the camera it lies.
static int project(lua_State* lua)
{
    pni_lua_push_vec3(lua, pn_camera3d_project(pni_lua_world(lua), 0, pni_lua_vec3(lua, 1)));
    return 1;
}

static int push_camera(lua_State* lua, pn_entity holder, const pn_type* type)
{
    pni_actor_adopt(pni_vm_of(lua)->stage, holder);
    pni_part* part = pni_part_holding(pni_lua_world(lua), holder, type);
    part ? pni_lua_push_part(lua, part) : lua_pushnil(lua);
    return 1;
}

//: Camera.GetPrimary3D(): Camera3D? -- The one that gives the view.
static int get_primary3d(lua_State* lua)
{
    return push_camera(lua, pn_camera3d_primary(pni_lua_world(lua)), &pn_camera3d_type);
}

//: Camera.GetPrimary(): Camera2D? -- The oldest active one that is `primary`.
static int get_primary(lua_State* lua)
{
    return push_camera(lua, pn_camera2d_primary(pni_lua_world(lua)), &pn_camera2d_type);
}

//: Shader.SetCanvas(shader?: string) -- Passes the finished canvas through it, or through none.
static int set_canvas(lua_State* lua)
{
    pn_world* world = pni_lua_world(lua);
    pni_value name = pni_value_text(pni_lua_text(lua, 1));
    if (name.count > 0) {
        pni_asset_use(world, PN_ASSET_SHADER, name.string);
    }
    pni_settings_write(world, pni_field_find(&pn_window_settings_type, "canvas_shader"), &name);
    return 0;
}

//: alias Uniform = number|boolean|Vector|string
//:     -- A list of numbers is a matrix or an array, and a string names an image.
// Of the shader, or if that is NULL, of the entity's Sprite. The name and the value are arguments 2 and 3.
static int write_uniform(lua_State* lua, const char* shader, pn_entity entity)
{
    pn_world* world = pni_lua_world(lua);
    const char* name = luaL_checkstring(lua, 2);
    luaL_checkany(lua, 3);
    if (lua_type(lua, 3) == LUA_TSTRING) {
        shader ? pn_shader_set_image(world, shader, name, lua_tostring(lua, 3))
               : pn_sprite_set_uniform_image(world, entity, name, lua_tostring(lua, 3));
        return 0;
    }
    const pn_field* field = pni_field_find(&pn_uniform_type, "value");
    pni_arena arena = {0};
    pni_value value = pni_lua_field_value(lua, 3, field, (pni_value[3]){{0}}, &arena);
    if (value.kind == PNI_BOOLEAN) {
        value = (pni_value){.kind = PNI_INTEGER, .integer = value.boolean};
    }
    pn_uniform given = {0};
    if (pni_field_write(world, &pn_uniform_type, field, &given, &value, NULL)) {
        shader ? pn_shader_set(world, shader, name, given.value.items, given.value.count)
               : pn_sprite_set_uniform(world, entity, name, given.value.items, given.value.count);
    }
    pn_struct_release(&pn_uniform_type, &given);
    pni_arena_free(&arena);
    return 0;
}

//: Shader.SetUniform(shader, name: string, value: Uniform) -- For all that the shader draws.
static int set_uniform(lua_State* lua)
{
    return write_uniform(lua, luaL_checkstring(lua, 1), 0);
}

//: Sprite:SetUniform(name: string, value: Uniform) -- As `Shader.SetUniform`, for this sprite alone.
int pni_lua_set_sprite_uniform(lua_State* lua, pn_entity entity)
{
    return write_uniform(lua, NULL, entity);
}

void pni_lua_open_view(pni_vm* vm)
{
    static const luaL_Reg camera[] = {
        {"SetPosition", set_position},
        {"GetPositionX", get_position_x},
        {"GetPositionY", get_position_y},
        {"SetZoom", set_zoom},
        {"GetZoom", get_zoom},
        {"ScreenToWorld", screen_to_world},
        {"WorldToScreen", world_to_screen},
        {"GetPrimary", get_primary},
        {"GetPrimary3D", get_primary3d},
        {"GetRay", get_ray},
        {"Project", project},
        {0},
    };
    static const luaL_Reg shader[] = {{"SetCanvas", set_canvas}, {"SetUniform", set_uniform}, {0}};
    pni_lua_namespace(vm->lua, "Camera", camera);
    pni_lua_namespace(vm->lua, "Shader", shader);
}
