// Scenes: loading them, saving them, and writing them in C.
//
// A scene's *name* is that of one registered here, or of a file in resources/scenes; or else it is a path
// that ends in .scene or .bscene. Relative paths start at the project's folder.
#pragma once

#include "pinion/actor.h"

PN_BEGIN_C

/// Sets the folder that holds resources/. Call it before anything is loaded; the default is ".".
void pn_project_set(pn_world* world, const char* folder);

/// A whole file of up to 256 MiB, and a zero byte after it; release it with free. The path starts at the
/// project's folder, and matches in any letter case. Unlike fopen, it finds the resources/ of an exported
/// game. `size` may be NULL. On failure the result is NULL.
char* pn_project_read(pn_world* world, const char* path, size_t* size, pn_error* error);

/// Changes scene when the next tick begins; the last call wins. Every entity that is not kept is destroyed,
/// unless that is the world's first tick. A scene that cannot be loaded stops the world with status 1.
void pn_scene_load(pn_world* world, const char* name);

/// The name by which the current scene was loaded, or "".
const char* pn_scene_current(const pn_world* world);

/// Adds a scene's actors to those that there are, at once, below `parent` unless that is null.
/// On failure nothing is made.
bool pn_scene_add(pn_world* world, const char* name, pn_entity parent, pn_error* error);

/// Makes `build` a scene. The systems and listeners that it adds are removed when the scene changes,
/// even to a save of it. What a save needs belongs in a plugin or in `setup`.
void pn_scene_register(pn_world* world, const char* name, void (*build)(pn_world* world));

/// Writes every actor, with the fields of its scripts and of its registered components. Other entities that
/// have such a component or a transform are written as actors, and registered resources too. The path ends in
/// .scene for JSON or .bscene for BEVE. On failure the old file is left whole.
bool pn_scene_save(pn_world* world, const char* path, pn_error* error);

/// Writes the actor and its subtree as a .template or .prefab in JSON, or a .btemplate in BEVE. References
/// that lead out of it become null.
bool pn_template_save(pn_world* world, pn_entity actor, const char* path, pn_error* error);

PN_END_C
