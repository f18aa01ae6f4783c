// Maps from Tiled.
#pragma once

#include "pinion/world.h"

extern const pn_plugin pn_tilemap_plugin;
