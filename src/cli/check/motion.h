#pragma once

#include "pinion/world.h"

/// Reports the faults of every animation file, and of the Animations that have been spawned.
void pni_check_motion(pn_world* world);

/// Reports the faults of the Tweens that this file has just spawned, whose actors have ids from `first_id`
/// on.
void pni_check_tweens(pn_world* world, const char* path, int64_t first_id);
