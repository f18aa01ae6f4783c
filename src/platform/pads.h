// Gamepads, numbered in the order in which they are plugged in.
#pragma once

#include "pinion/input.h"

#include <SDL.h>

/// Starts as all zeros.
typedef struct pni_pads {
    bool started;
    SDL_GameController* open[PN_MAX_PADS];
} pni_pads;

/// Pads that are already there arrive as events too. On failure there are simply no pads.
void pni_pads_start(pni_pads* pads);
void pni_pads_stop(pni_pads* pads);

/// Returns false for an event that the game need not see.
bool pni_pads_translate(pni_pads* pads, const SDL_Event* from, pn_input_event* to);
