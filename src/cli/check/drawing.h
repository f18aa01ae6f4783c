// The part of `pinion check` that looks at sprites, meshes, skies and shaders.
#pragma once

#include "pinion/world.h"

/// Call it after each file has been spawned. What is newly wrong with meshes and skies is reported as its.
void pni_check_meshes(pn_world* world, const char* path);

/// Call it once the scenes and templates have been spawned.
void pni_check_drawing(pn_world* world);
