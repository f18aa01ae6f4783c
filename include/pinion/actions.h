// Named actions and axes.
#pragma once

#include "pinion/world.h"
