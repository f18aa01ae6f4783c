// When ticks and frames are due.
#pragma once

#include <stdint.h>

/// Starts as all zeros but for the period.
typedef struct pni_pace {
    double period;
    double next;         ///< When the next tick is due.
    double frame_period; ///< The least time between frames.
    double next_frame;
    int64_t lead; ///< Of the ticks over frames of a fixed length, in millionths of a tick.
} pni_pace;

/// Seconds until a tick is due; 0 or less if one is.
double pni_pace_wait(const pni_pace* pace, double now);

/// How many ticks to run now. A long stall is dropped, not caught up.
int pni_pace_take(pni_pace* pace, double now);

/// How far the moment that a frame shows lies from the tick before the last (0) to the last (1).
float pni_pace_blend(const pni_pace* pace, double now);

/// Likewise after pni_pace_take_fixed.
float pni_pace_blend_fixed(const pni_pace* pace);

/// Seconds to wait before the frame that this books; 0 or less if it is due.
double pni_pace_book_frame(pni_pace* pace, double now);

/// How many ticks to run in a frame that counts as this long. The first frame has at least one.
int pni_pace_take_fixed(pni_pace* pace, double seconds);
