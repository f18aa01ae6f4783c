// Rays, points and areas.
#pragma once

#include "pinion/world.h"
