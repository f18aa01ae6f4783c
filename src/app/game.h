// The inside of a game, and what a test needs of it beyond the public API.
#pragma once

#include "app/agones.h"
#include "app/pace.h"
#include "app/recorder.h"
#include "app/screen.h"
#include "app/stats.h"
#include "assets/image.h"

struct pn_game {
    pn_game_def def;
    pn_world* world;
    pni_screen screen;
    bool began; ///< It opened without a fault.
    double frame_start;
    pni_pace pace;
    pni_stats stats;
    pni_recorder* recorder; ///< Or NULL.
    pni_replay* replay;     ///< Or NULL.
    pni_controls controls;
    bool is_test;

    double next_tick; ///< Of an online game with a number of frames.
    bool has_listened;
    pni_agones* agones; ///< Or NULL.
};

/// pn_game_open with empty saves, and clocks that follow the ticks. A recording plays its input unverified.
pn_game* pni_game_open_for_test(const pn_game_def* def);

/// The last completed frame. The caller frees the pixels.
bool pni_game_picture(pn_game* game, pni_image* picture, pn_error* error);
