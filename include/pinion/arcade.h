// Movement, weapons and health.
#pragma once

#include "pinion/world.h"

extern const pn_plugin pn_arcade_plugin;
