// What a code editor needs in order to understand a project.
#pragma once

#include "base/text.h"
#include "pinion/world.h"

/// Writes the schemas and Lua's types into .pinion/, which git ignores, for the world's project and its
/// registered types. A file that would not change keeps its time.
bool pni_workspace_describe(pn_world* world, pn_error* error);

/// Gives the project the settings of VS Code that lead to those. Where it has a file of its own, that stays,
/// and its name is added to `kept`.
bool pni_workspace_set_up(pn_world* world, pni_names* kept, pn_error* error);

/// Where Pinion's version of each such file is, by the last part of its name.
#define PNI_WORKSPACE_SAMPLES ".pinion/vscode"
