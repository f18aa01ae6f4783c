// The drawers of the effects.
#pragma once

#include "render3d/shot.h"

extern const pni_drawer pni_particle_drawer;

/// Of Lines, Points, and what has been drawn without a component.
extern const pni_drawer pni_mark_drawer;
