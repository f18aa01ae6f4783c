// Calls of a component's methods whose arguments and results are described by field tables.
#include "ecs/field.h"
#include "lua/vm.h"
#include "pinion/sprite.h"

enum {
    FIRST_ARGUMENT = 2, // after the component
    MAX_ARGUMENTS = 16,
};

typedef struct given {
    pni_value value;
    pni_value axes[3];
    bool is_there;
} given;

static int count_of(const pn_type* type)
{
    int count = 0;
    while (type && pni_fields(type)[count].name) {
        count++;
    }
    return count;
}

// As in every other binding, a number or a vector that is none raises an error.
static void check_argument(lua_State* lua, int index, const pn_field* field)
{
    if (field->kind == PN_INT || field->kind == PN_FLOAT) {
        luaL_checknumber(lua, index);
    } else if (field->kind == PN_VEC2 || field->kind == PN_VEC3) {
        luaL_argexpected(lua, pni_lua_to_axes(lua, index, (float[3]){0}) > 0, index,
                         field->kind == PN_VEC2 ? "Vector2" : "Vector3");
    } else {
        luaL_checkany(lua, index);
    }
}

// All that can raise an error happens here, before a struct is held.
static void read_arguments(lua_State* lua, const pn_method* method, int count, given* values,
                           pni_arena* arena)
{
    for (int i = 0; i < count; i++) {
        values[i].is_there = i < method->required || !lua_isnoneornil(lua, FIRST_ARGUMENT + i);
        if (values[i].is_there) {
            check_argument(lua, FIRST_ARGUMENT + i, &method->arguments->fields[i]);
        }
    }
    for (int i = 0; i < count; i++) {
        const pn_field* field = &method->arguments->fields[i];
        if (values[i].is_there) {
            values[i].value = pni_lua_field_value(lua, FIRST_ARGUMENT + i, field, values[i].axes, arena);
        }
        if (values[i].is_there && field->kind == PN_VEC2) {
            values[i].value.count = 2; // a Vector3 will do
        }
    }
}

int pni_lua_call_method(lua_State* lua, const pn_type* type, const pn_method* method, pn_entity entity)
{
    if (type == &pn_sprite_type && strcmp(method->name, "SetUniform") == 0) {
        return pni_lua_set_sprite_uniform(lua, entity);
    }
    pn_world* world = pni_lua_world(lua);
    int count = PNI_MIN(count_of(method->arguments), MAX_ARGUMENTS);
    int result_count = count_of(method->results);
    luaL_checkstack(lua, result_count + LUA_MINSTACK, NULL);
    given values[MAX_ARGUMENTS];
    pni_arena arena = {0};
    read_arguments(lua, method, count, values, &arena);

    const pn_type in_messages = {.name = method->name};
    void* arguments = pni_struct_create(method->arguments);
    void* results = pni_struct_create(method->results);
    bool is_sound = entity ? pn_get(world, entity, type) : pn_resource(world, type);
    for (int i = 0; i < count && is_sound; i++) {
        is_sound = !values[i].is_there || pni_field_write(world, &in_messages, &method->arguments->fields[i],
                                                          arguments, &values[i].value, NULL);
    }
    pni_arena_free(&arena);
    if (is_sound) {
        method->call(world, entity, arguments, results);
    }
    for (int i = 0; i < result_count; i++) {
        pni_lua_push_field(lua, &method->results->fields[i], results);
    }
    pni_struct_destroy(method->arguments, arguments);
    pni_struct_destroy(method->results, results);
    return result_count;
}
