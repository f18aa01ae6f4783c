// A game that a recording plays, or a test: how far it goes, and how it ends.
#pragma once

#include "pinion/app.h"

typedef struct pni_replay pni_replay;

/// Reads `def->replay`, and gives `def` the settings of the recorded run, whose strings it borrows. NULL on
/// failure. For a test nothing is verified, there need be no recording, and the game goes on after it.
pni_replay* pni_replay_open(pn_game_def* def, bool is_test, pn_error* error);

/// Call the first before any of the game's own code, and the second when its setup has run.
bool pni_replay_begin(pni_replay* replay, pn_world* world, pn_error* error);
void pni_replay_opened(pni_replay* replay);

/// False for NULL, and once the recording is no longer in control.
bool pni_replay_is_playing(const pni_replay* replay);

typedef struct pni_replay_progress {
    int64_t tick, ticks;
    int tick_rate;
    bool has_diverged;
} pni_replay_progress;

pni_replay_progress pni_replay_progress_of(const pni_replay* replay);

/// On a terminal, where it is for the terminal to flush stdout. False for NULL.
bool pni_replay_shows_progress(const pni_replay* replay);

typedef enum pni_audience {
    PNI_NOBODY,  ///< A divergence ends the replay, unless an edit explains it.
    PNI_WATCHER, ///< It plays to its end.
    PNI_PLAYER,  ///< The game then goes on. If it ended itself, the replay stops just short of that.
} pni_audience;

/// Runs one recorded tick, and the frames that followed it.
void pni_replay_tick(pni_replay* replay, pni_audience audience);

/// Ends the recording's control now.
void pni_replay_hand_over(pni_replay* replay);

/// Gives the verdict, and the world the status 1 after a divergence. Call it before the world is destroyed.
void pni_replay_end(pni_replay* replay);

/// Harmless on NULL.
void pni_replay_free(pni_replay* replay);
