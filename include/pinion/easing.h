// Easings: how a tween or a keyframe spreads its way over its time.
#pragma once

#include "pinion/base.h"

PN_BEGIN_C

/// "In" starts gently, "out" ends gently, and "in-out" does both. Files and scripts write "in_out_sine".
typedef enum pn_easing {
    PN_EASE_LINEAR,
    PN_EASE_IN_SINE,
    PN_EASE_OUT_SINE,
    PN_EASE_IN_OUT_SINE,
    PN_EASE_IN_QUAD,
    PN_EASE_OUT_QUAD,
    PN_EASE_IN_OUT_QUAD,
    PN_EASE_IN_CUBIC,
    PN_EASE_OUT_CUBIC,
    PN_EASE_IN_OUT_CUBIC,
    PN_EASE_IN_QUART,
    PN_EASE_OUT_QUART,
    PN_EASE_IN_OUT_QUART,
    PN_EASE_IN_QUINT,
    PN_EASE_OUT_QUINT,
    PN_EASE_IN_OUT_QUINT,
    PN_EASE_IN_EXPO,
    PN_EASE_OUT_EXPO,
    PN_EASE_IN_OUT_EXPO,
    PN_EASE_IN_CIRC,
    PN_EASE_OUT_CIRC,
    PN_EASE_IN_OUT_CIRC,
    PN_EASE_IN_BACK,
    PN_EASE_OUT_BACK,
    PN_EASE_IN_OUT_BACK,
    PN_EASE_IN_ELASTIC,
    PN_EASE_OUT_ELASTIC,
    PN_EASE_IN_OUT_ELASTIC,
    PN_EASE_IN_BOUNCE,
    PN_EASE_OUT_BOUNCE,
    PN_EASE_IN_OUT_BOUNCE,
} pn_easing;

/// The share of the way after this share of the time. It is exactly 0 up to 0, exactly 1 from 1, and the same
/// on every machine. Back and elastic overshoot in between. An unknown easing is linear.
double pn_ease(pn_easing easing, double progress);

PN_END_C
