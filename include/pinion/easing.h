// Easings: how a tween or a keyframe spreads its way over its time.
#pragma once

#include "pinion/base.h"

/// "In" starts gently, "out" ends gently, and "in-out" does both. Files and scripts write "in_out_sine".
typedef enum pn_easing {
    PN_LINEAR,
    PN_IN_SINE,
    PN_OUT_SINE,
    PN_IN_OUT_SINE,
    PN_IN_QUAD,
    PN_OUT_QUAD,
    PN_IN_OUT_QUAD,
    PN_IN_CUBIC,
    PN_OUT_CUBIC,
    PN_IN_OUT_CUBIC,
    PN_IN_QUART,
    PN_OUT_QUART,
    PN_IN_OUT_QUART,
    PN_IN_QUINT,
    PN_OUT_QUINT,
    PN_IN_OUT_QUINT,
    PN_IN_EXPO,
    PN_OUT_EXPO,
    PN_IN_OUT_EXPO,
    PN_IN_CIRC,
    PN_OUT_CIRC,
    PN_IN_OUT_CIRC,
    PN_IN_BACK,
    PN_OUT_BACK,
    PN_IN_OUT_BACK,
    PN_IN_ELASTIC,
    PN_OUT_ELASTIC,
    PN_IN_OUT_ELASTIC,
    PN_IN_BOUNCE,
    PN_OUT_BOUNCE,
    PN_IN_OUT_BOUNCE,
} pn_easing;

/// The share of the way after this share of the time. It is exactly 0 up to 0, exactly 1 from 1, and the same
/// on every machine. Back and elastic overshoot in between. An unknown easing is linear.
double pn_ease(pn_easing easing, double progress);
