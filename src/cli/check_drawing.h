// The part of `pinion check` that looks at sprites and shaders.
#pragma once

#include "pinion/world.h"

/// Call it once the scenes and templates have been spawned.
void pni_check_drawing(pn_world* world);
