// Lua components and the Lua API. Each world has a Lua state of its own.
#pragma once

#include "pinion/world.h"

/// Installs every plugin that the Lua API reaches.
extern const pn_plugin pn_script_plugin;

/// Fills the global table `arg`, from 1.
void pn_script_arguments(pn_world* world, int count, const char* const* arguments);

/// Runs Lua text among the game's globals. An error is logged as a script error, and gives false.
bool pn_script_run(pn_world* world, const char* text);
