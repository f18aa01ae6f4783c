// Feeds a recording to a world, a step at a time, in place of all that would reach it from outside. What the
// game writes goes to a sandbox.
//
// A game that has been edited may ask for other things than were recorded. So each step answers from what it
// holds, and past that the clocks move with the ticks. Without a recording they do so from the start.
#pragma once

#include "app/seal.h"

typedef struct pni_game_clock {
    int64_t microseconds; ///< When it was last read.
    int64_t tick;
} pni_game_clock;

/// Starts as all zeros.
typedef struct pni_playback {
    pn_world* world;
    bool is_playing; ///< While it is, no other input reaches the game.
    bool is_feeding; ///< The input that comes now is its own.
    bool keeps_open; ///< The window's close button is left out.

    pni_entry step;          ///< Says what the next step is. It is PNI_ENTRY_START past the last one.
    pni_entry_reader start;  ///< Of that step.
    pni_entry_reader reader; ///< At its end.
    pni_entry_reader facts[PNI_FACT_COUNT]; ///< Within it, for each fact that has been asked for.
    pni_part_names parts;                   ///< Of the seals up to its own.
    pni_game_clock clocks[PNI_FACT_CLOCK + 1];
} pni_playback;

/// Becomes the world's witness, and feeds it the step in which it opens. `recording` is borrowed, or NULL.
bool pni_playback_begin(pni_playback* playback, pn_world* world, const pni_recording* recording,
                        pn_error* error);

/// Runs the next step, if that is a tick or a frame.
void pni_playback_run(pni_playback* playback);

/// Moves on to the step after it.
void pni_playback_advance(pni_playback* playback);

/// Lets other input in from now on. What the recording held down is released.
void pni_playback_stop(pni_playback* playback, bool rehearses);

void pni_playback_free(pni_playback* playback);
