// What the program around a world may ask of its Lua, without including Lua's headers.
#pragma once

#include "base/text.h"
#include "pinion/script.h"

/// Takes the name of the file without its extension.
#define PNI_NO_TABLE_MESSAGE "the file must return a table, or define one as `%s = {}`"

/// In bytes. 0 in a world without scripts.
size_t pni_lua_memory(const pn_world* world);

/// Compiles one of the project's files without running it.
bool pni_lua_compiles(pn_world* world, const char* path, pn_error* error);

/// The file that `require(name)` would load from the project, or NULL. The caller frees it.
char* pni_lua_module_path(pn_world* world, const char* name);

/// The project's module that a mistyped name most likely meant.
pni_nearest pni_lua_nearest_module(pn_world* world, const char* name);
