// The fields of a C struct as Lua values, and back.
#include "ecs/field.h"
#include "lua/values.h"

//: alias Printable = string|number -- A number is taken as its text.
//: alias Color = integer[]|string -- Three or four numbers from 0 to 255, or "#rrggbb" with or without alpha.

static void push_item(lua_State* lua, const pn_type* type, const pni_value* item);

// A file's whole numbers and lists become floats and vectors again.
static void push_captured(lua_State* lua, const pn_field* field, const pni_value* value)
{
    double number;
    if (field->kind == PN_LIST) {
        lua_createtable(lua, (int)value->count, 0);
        for (size_t i = 0; i < value->count; i++) {
            push_item(lua, field->element, &value->items[i]);
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (field->kind != PN_INT && pni_value_to_number(value, &number)) {
        lua_pushnumber(lua, (float)number);
    } else if (field->kind == PN_COLOR || !pni_lua_push_axes(lua, value)) {
        pni_lua_push_value(lua, value);
    }
}

static void push_item(lua_State* lua, const pn_type* type, const pni_value* item)
{
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (pni_is_bare(type)) {
        push_captured(lua, type->fields, item);
        return;
    }
    lua_createtable(lua, 0, (int)item->count);
    for (size_t i = 0; i < item->count; i++) {
        push_captured(lua, pni_field_find(type, item->items[i].key), &item->items[i]);
        lua_setfield(lua, -2, item->items[i].key);
    }
}

void pni_lua_push_fields(lua_State* lua, const pn_type* type, const void* data)
{
    pni_arena arena = {0};
    pni_values members = {0};
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        pni_values_put(&members, field->name, pni_field_capture(field, data, &arena));
    }
    pni_value whole = pni_values_finish(&members, PNI_OBJECT, &arena);
    push_item(lua, type, &whole);
    pni_arena_free(&arena);
}

void pni_lua_push_field(lua_State* lua, const pn_field* field, const void* data)
{
    pni_value axes[3];
    pni_value value = pni_field_read(field, data, axes);
    if (value.kind == PNI_NUMBER) {
        lua_pushnumber(lua, value.number);
    } else if (value.kind == PNI_LIST) {
        pni_lua_push_axes(lua, &value);
    } else if (value.kind != PNI_NULL) {
        pni_lua_push_value(lua, &value);
    } else {
        pni_arena arena = {0};
        value = pni_field_capture(field, data, &arena);
        push_captured(lua, field, &value);
        pni_arena_free(&arena);
    }
}

static pni_value capture(lua_State* lua, int index, const pn_field* field, pni_arena* arena)
{
    pni_value value;
    pn_error error;
    if (!pni_lua_capture(&(pni_capture){lua, arena, PNI_FOR_FIELD, 0}, index, field->name, &value, &error)) {
        pni_arena_free(arena);
        pni_lua_raise(lua, &error);
    }
    return value;
}

pni_value pni_lua_field_value(lua_State* lua, int index, const pn_field* field, pni_value items[3],
                              pni_arena* arena)
{
    if (field->kind == PN_COLOR || field->kind == PN_ENTITY || field->kind == PN_LIST) {
        return capture(lua, index, field, arena);
    }
    bool wants_text = field->kind == PN_TEXT || field->kind == PN_ENUM;
    if (field->kind == PN_BOOL || (!wants_text && lua_isboolean(lua, index))) {
        return (pni_value){.kind = PNI_BOOLEAN, .boolean = lua_toboolean(lua, index)};
    }
    if (!wants_text && lua_isnumber(lua, index)) {
        return (pni_value){.kind = PNI_NUMBER, .number = lua_tonumber(lua, index)};
    }
    if (wants_text || lua_isstring(lua, index)) {
        return pni_value_text(pni_lua_text(lua, index));
    }
    float axes[3];
    int count = pni_lua_to_axes(lua, index, axes);
    for (int i = 0; i < count; i++) {
        items[i] = (pni_value){.kind = PNI_NUMBER, .number = axes[i]};
    }
    pni_value_kind other = lua_isnil(lua, index) ? PNI_NULL : PNI_OBJECT;
    return (pni_value){.kind = count > 0 ? PNI_LIST : other, .items = items, .count = (size_t)count};
}
