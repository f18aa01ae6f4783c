// Tweens.
#pragma once

#include "pinion/world.h"

extern const pn_plugin pn_anim_plugin;
