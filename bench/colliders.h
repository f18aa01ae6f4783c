// Triggers of mixed sizes, balls and boxes in turn, that drift across a field.
#pragma once

#include "bench.h"

enum {
    DRIFT_TICK_RATE = 64, // with speeds in eighths, both sides work out the very same places
    DRIFT_WARMING_TICKS = 30,
    DRIFT_TIMED_TICKS = 120,
};

/// Overlaps are counted after the last tick. The two engines differ over figures that only just touch, so
/// those that are less than this deep, in metres, are left out on both sides.
#define DRIFT_CLEAR_DEPTH 0.05f

typedef struct drifter {
    pn_vec2 position, velocity;
    float half_size;
    bool is_ball;
} drifter;

/// The field grows with the count, so each has as many neighbours at any size.
drifter drifter_at(int index, int count);

/// Whether a pair that an engine has reported counts.
bool drifters_overlap_clearly(int a, pn_vec2 place_of_a, int b, pn_vec2 place_of_b, int count);
