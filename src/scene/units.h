// How many pixels of an image or a map make a metre, for the layers that come before the window's settings.
#pragma once

#include "pinion/world.h"

enum {
    PNI_DEFAULT_PIXELS_PER_METER = 100
};

#define PNI_MIN_PIXELS_PER_METER 0.001f
#define PNI_MAX_PIXELS_PER_METER 1e6f

/// Says where the number is kept, for as long as the world.
void pni_units_follow(pn_world* world, const float* pixels_per_meter);

/// Always within its range. The default in a world without a window's settings.
float pni_pixels_per_meter(const pn_world* world);
