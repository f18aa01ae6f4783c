// Joints between rigid bodies.
#pragma once

#include "pinion/world.h"
