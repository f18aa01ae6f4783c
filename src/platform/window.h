// The window, its OpenGL context, and the events that reach it.
#pragma once

#include "pinion/input.h"

typedef struct pni_window pni_window;

typedef struct pni_window_def {
    const char* title;
    int width, height; ///< Shrunk, in proportion, to fit the desktop.
    bool hidden;       ///< Only the context is wanted: no display is used, and no gamepads.
    bool vsync;
    bool fixed_size;
    bool fullscreen;
} pni_window_def;

typedef struct pni_size {
    int width, height;
} pni_size;

/// Makes an OpenGL 3.3 core context current. With no display it succeeds too, but is not seen.
/// A process has one window at a time.
pni_window* pni_window_open(const pni_window_def* def, pn_error* error);
void pni_window_close(pni_window* window);

/// OpenGL draws in the window that was last opened, or last given to this.
void pni_window_use(const pni_window* window);

/// Applies what differs from the last def, so a size that the user chose stays. `hidden` cannot change.
void pni_window_change(pni_window* window, const pni_window_def* def);

/// `pixels` are rows from the top.
void pni_window_set_icon(pni_window* window, pni_size size, const pn_color* pixels);

bool pni_window_is_seen(const pni_window* window);

/// True until a poll has met its loss.
bool pni_window_has_focus(const pni_window* window);

/// Of the display that it is on, in hertz; 60 where that is not known.
int pni_window_refresh_rate(const pni_window* window);

/// Of the surface that OpenGL draws to, in its pixels.
pni_size pni_window_size(const pni_window* window);

/// Takes the next event, if there is one. Positions are in pixels of the surface, and text is borrowed
/// until the next call. Gamepads are looked for once a frame has been presented.
bool pni_window_poll(pni_window* window, pn_input_event* event);

/// True once a poll has met the user's request to close.
bool pni_window_closing(const pni_window* window);

/// Forgets that request.
void pni_window_keep_open(pni_window* window);

void pni_window_present(pni_window* window);
void pni_window_show_cursor(pni_window* window, bool visible);

/// While it is locked and has the focus, motion comes as PN_INPUT_MOUSE_DELTA; without the focus, not at all.
/// Unlocking puts the cursor back where it was.
void pni_window_lock_cursor(pni_window* window, bool locked);

/// Has the input method show its candidates beside this box, which is in pixels of the surface.
void pni_window_place_composition(pni_window* window, pn_vec2 position, pn_vec2 size);
void pni_window_cancel_composition(pni_window* window);

/// Hands the URL to the user's browser as one argument. Refuses one that is empty or starts with "-".
bool pni_open_url(const char* url, pn_error* error);
