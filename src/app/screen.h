// Keeps a window in step with its world: settings go out, and events come in.
#pragma once

#include "app/replay_controls.h"
#include "assets/assets.h"
#include "platform/window.h"

/// Starts as all zeros but for the world and the flags.
typedef struct pni_screen {
    pn_world* world;
    bool hidden;
    bool never_waits; ///< Whatever the setting of vsync.

    /// Until these have a player they get the events, and the world hears nothing of the window.
    pni_controls* controls;

    pni_window* window; ///< NULL until it is opened.
    bool cursor_hidden;
    pn_vec2 text_corner; ///< On the surface, as the window last heard it.
    uint32_t cancels;    ///< Of compositions, likewise.
    const pni_asset* icon;
    uint32_t icon_version;
} pni_screen;

/// Opens the window and the renderer. The window is the caller's to close, after the world.
bool pni_screen_open(pni_screen* screen, pn_error* error);

static inline bool pni_screen_is_seen(const pni_screen* screen)
{
    return screen->window && pni_window_is_seen(screen->window);
}

void pni_screen_poll(pni_screen* screen);

/// Applies the settings, and shows the canvas.
void pni_screen_present(pni_screen* screen);
