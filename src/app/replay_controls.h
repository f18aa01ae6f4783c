// The keys and the caption of a replay in a window.
#pragma once

#include "app/replay.h"
#include "pinion/input.h"

/// Starts as all zeros but for the first two.
typedef struct pni_controls {
    pni_replay* replay;
    bool takes_over; ///< The player is to go on when the recording ends.

    bool is_paused;
    bool is_hidden;
    bool wants_to_quit;
    bool has_player;  ///< The game is theirs now, and the controls are over.
    int speed;        ///< As a power of two.
    int steps;        ///< Ticks that have been asked for one by one.
    double ticks_due; ///< The part of a tick that a slow replay carries over.
    char caption[256];
} pni_controls;

void pni_controls_handle(pni_controls* controls, const pn_input_event* event);

/// Replays as much as a frame of this many ticks calls for, but not past `last_tick` unless that is -1.
void pni_controls_run(pni_controls* controls, pn_world* world, int ticks, int64_t last_tick);

/// Lines for pni_renderer_overlay, or NULL.
const char* pni_controls_caption(pni_controls* controls);
