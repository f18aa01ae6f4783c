#pragma once

#include "pinion/world.h"

/// Reports the faults of every animation file, and of the Tweens and Animations that have been spawned.
void pni_check_motion(pn_world* world);
