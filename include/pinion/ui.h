// Widgets.
#pragma once

#include "pinion/world.h"

extern const pn_plugin pn_ui_plugin;
