// Game time. Ticks always come at the same rate, and scripts and systems run in each. The scale says how much
// game time passes in one, and so what pn_world_delta gives.
#pragma once

#include "pinion/world.h"

#define PN_MAX_TIME_SCALE 100

/// From the next tick. One that is not from 0 to PN_MAX_TIME_SCALE is refused with a warning.
void pn_time_set_scale(pn_world* world, float scale);
float pn_time_scale(const pn_world* world);

/// From the next tick no game time passes, whatever the scale.
void pn_time_set_paused(pn_world* world, bool paused);
bool pn_time_paused(const pn_world* world);

/// pn_world_delta as if there were no scale and no pause, for menus.
float pn_time_unscaled_delta(const pn_world* world);

/// The seconds of game time in all completed ticks.
double pn_time_elapsed(const pn_world* world);
