// Lua values as plain values, and back.
#pragma once

#include "lua/vm.h"

/// References must be in their live form. One that leads nowhere gives nil.
void pni_lua_push_value(lua_State* lua, const pni_value* value);

/// A list or an object, even one that spells a vector or another single value.
void pni_lua_push_table(lua_State* lua, const pni_value* value);

/// Pushes a list of two or three numbers as a vector. False, and nothing is pushed, for any other value.
bool pni_lua_push_axes(lua_State* lua, const pni_value* list);

/// Sets a member of an object in the table on top of the stack.
void pni_lua_set_member(lua_State* lua, const pni_value* member);

typedef enum pni_capture_purpose {
    PNI_FOR_SCENE,
    PNI_FOR_SLOT,  ///< Actors and components are refused.
    PNI_FOR_FIELD, ///< Of a struct: a vector is a list, and numbers and strings stay as they are.
} pni_capture_purpose;

typedef struct pni_capture {
    lua_State* lua;
    pni_arena* arena;
    pni_capture_purpose purpose;
    int omitted; ///< The stack index of a set of tables to leave out, or 0.
} pni_capture;

/// Keys come out sorted. Metatables, functions, coroutines, files and what has been destroyed are left out.
/// `name` is what the error calls the value.
bool pni_lua_capture(const pni_capture* how, int index, const char* name, pni_value* value, pn_error* error);

/// A script instance's own fields.
bool pni_lua_capture_instance(const pni_capture* how, const pni_part* part, pni_value* fields,
                              pn_error* error);
