// The Timer component, and alarms.
#pragma once

#include "pinion/time.h"

void pni_timers_build(pn_world* world);

/// Ends the alarms that have no owner.
void pni_alarms_end_scene(pn_world* world);
