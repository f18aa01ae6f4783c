// The fields of Lua tables, as tweens and animations read and write them.
#pragma once

#include "anim/port.h"
#include "lua/vm.h"

void pni_lua_open_tables(pni_vm* vm);

/// Reads a number, a vector, or a table of up to four numbers in a list or under x, y, z or r, g, b, a.
/// It reads raw, and never raises.
bool pni_lua_to_amount(lua_State* lua, int index, pni_amount* amount);

/// False unless the value is the handle of a component or a resource. One that has gone gives all zeros.
bool pni_lua_struct_subject(lua_State* lua, int index, pni_subject* subject);

/// The same for an actor or any of its components. An actor stands for its transform.
bool pni_lua_to_subject(lua_State* lua, int index, pni_subject* subject);
