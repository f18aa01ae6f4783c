// The 2D simulation, for the debug overlay.
#pragma once

#include "scene/pen.h"

/// Bodies, joints and contacts. It does nothing in a world without the plugin.
void pni_physics_sketch(pn_world* world, pni_pen* pen);
