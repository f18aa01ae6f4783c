// The debug overlay of the 3D simulation, as lines.
#pragma once

#include "render3d/effects.h"
#include "render3d/lens.h"

bool pni_overlay3d_is_shown(const pn_world* world);

/// Appends those that can be seen.
void pni_overlay3d_trace(pn_world* world, const pni_frustum* view, pni_marks* marks);
