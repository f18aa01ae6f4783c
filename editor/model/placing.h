// The actor that a file of the project makes when it is dropped: an image a Sprite, a model or an SVG drawing
// a Model, a map a Tilemap, a sound an AudioSource, a font a Label, and a template an instance.
//
// A `path` is from the project's folder.
#pragma once

#include "model/commands.h"

bool ed_file_is_placeable(const char* path);

/// An entry for ed_actor_add, or null for a file that makes none.
pni_value ed_file_entry(const char* path, pni_arena* arena);

/// Adds that actor as one step, and selects it. `position` is in the world, and may be NULL. NULL on failure.
ed_actor* ed_file_place(ed_scene* scene, ed_spot spot, const char* path, const pn_vec3* position);

/// The same for each of the paths, which follow each other up to an empty one. Returns the first that it
/// makes.
ed_actor* ed_files_place(ed_scene* scene, ed_spot spot, const char* paths, const pn_vec3* position);
