// What the kit's files share.
#pragma once

#include "pinion/arcade.h"

// velocity.c

void pni_velocity_build(pn_world* world);
