// Colliders: overlap and push-out, without dynamics.
#pragma once

#include "pinion/world.h"

extern const pn_plugin pn_collider_plugin;
