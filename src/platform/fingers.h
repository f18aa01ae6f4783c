// Numbers the fingers on a touch screen.
#pragma once

#include "pinion/input.h"

#include <SDL.h>

/// Starts as all zeros.
typedef struct pni_fingers {
    struct {
        bool down;
        SDL_TouchID screen;
        SDL_FingerID id;
    } items[PN_MAX_FINGERS];
} pni_fingers;

/// The position is a share of the window's size. False for an event that is not a finger's on a screen.
bool pni_fingers_translate(pni_fingers* fingers, const SDL_Event* from, pn_input_event* to);
