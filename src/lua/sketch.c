// Debug.DrawLine and Debug.DrawPoint.
#include "ecs/field.h"
#include "lua/vm.h"
#include "pinion/effects3d.h"

static pn_vec3 check_point(lua_State* lua, int index)
{
    float axes[3] = {0};
    luaL_argexpected(lua, pni_lua_to_axes(lua, index, axes) > 0, index, "Vector3");
    return (pn_vec3){axes[0], axes[1], axes[2]};
}

// It takes what a colour field takes.
static pn_color optional_color(lua_State* lua, int index)
{
    pn_color color = PN_WHITE;
    if (!lua_isnoneornil(lua, index)) {
        const pn_field* field = pn_color_item.fields;
        pni_arena arena = {0};
        pni_value value = pni_lua_field_value(lua, index, field, (pni_value[3]){0}, &arena);
        pni_field_write(pni_lua_world(lua), &(pn_type){.name = "Debug"}, field, &color, &value, NULL);
        pni_arena_free(&arena);
    }
    return color;
}

//: Debug.DrawLine(from, to: Vector, color?: Color, thickness?: number) -- In 3D, until the next tick.
static int draw_line(lua_State* lua)
{
    pn_vec3 from = check_point(lua, 1);
    pn_vec3 to = check_point(lua, 2);
    float thickness = (float)luaL_optnumber(lua, 4, 2);
    pn_draw_line3d(pni_lua_world(lua), from, to, optional_color(lua, 3), thickness);
    return 0;
}

//: Debug.DrawPoint(point: Vector, color?: Color, size?: number) -- In 3D, until the next tick.
static int draw_point(lua_State* lua)
{
    pn_vec3 point = check_point(lua, 1);
    float size = (float)luaL_optnumber(lua, 3, 6);
    pn_draw_point3d(pni_lua_world(lua), point, optional_color(lua, 2), size);
    return 0;
}

void pni_lua_open_sketch(pni_vm* vm)
{
    static const luaL_Reg functions[] = {{"DrawLine", draw_line}, {"DrawPoint", draw_point}, {0}};
    lua_getglobal(vm->lua, "Debug");
    luaL_setfuncs(vm->lua, functions, 0);
    lua_pop(vm->lua, 1);
}
