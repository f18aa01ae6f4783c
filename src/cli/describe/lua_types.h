// The files from which the Lua language server learns the API, for completion and for checking types.
#pragma once

#include "pinion/world.h"

/// Where they go, from the project's folder. The server needs it in `workspace.library`.
#define PNI_LUA_TYPES_FOLDER ".pinion/lua"

/// Writes them for the project in `folder`: the API, the components, resources and events of the world, and a
/// class for each of the project's scripts. The world needs the script plugin and the game's own.
bool pni_lua_types_write(const pn_world* world, const char* folder, pn_error* error);
