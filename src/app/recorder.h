// Writes down a run as it goes.
#pragma once

#include "pinion/app.h"

typedef struct pni_recorder pni_recorder;

/// Becomes the world's witness. Call it before any of the game's own code. NULL on failure.
pni_recorder* pni_recorder_open(pn_world* world, const pn_game_def* def, pn_error* error);

/// Call it when the game's setup has run.
void pni_recorder_opened(pni_recorder* recorder);

/// pn_world_tick and pn_world_frame, for a world that has not stopped.
void pni_recorder_tick(pni_recorder* recorder);
void pni_recorder_frame(pni_recorder* recorder, float seconds);

/// If the recording could not be written whole, this gives the world the status 1.
void pni_recorder_close(pni_recorder* recorder);
