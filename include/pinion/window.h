// The window and the canvas that it shows. They come with pn_draw_plugin, so a world without a window keeps
// the same settings.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// 4 samples for 3D, and none for 2D and pixel art.
#define PN_MSAA_AUTO 33

/// These are also the keys of rendering.config, and what Lua's Window.Get and Window.Set name.
typedef struct pn_window_settings {
    const char* title;
    const char* icon; ///< The name of an image.

    int32_t width, height; ///< Of the canvas that the game draws into, in pixels. The window scales it.
    int32_t window_width, window_height; ///< 0 follows the canvas.
    pn_color background;                 ///< Its alpha is ignored.
    int32_t msaa;                        ///< Samples in each pixel, or PN_MSAA_AUTO; 0 or 1 is off.
    float zoom_factor;                   ///< The camera's zoom when the game opens.
    float pixels_per_meter;

    bool resizable;
    bool fullscreen; ///< Covers the desktop, whose mode stays as it is.
    bool vsync;
    bool escape_quits; ///< The Escape key calls pn_window_request_close.
    bool stats;        ///< An overlay, and one line of JSON on stderr at the end.

    int32_t frame_cap; ///< The most frames in a second; 0 is no cap.
    float frame_time;  ///< Each frame counts as this many seconds, however long it took; 0 follows the clock.
    int32_t frame_limit;    ///< The game ends after this many frames; 0 is no limit.
    const char* screenshot; ///< A PNG file for the last completed frame.

    bool pixel_art; ///< The window scales the canvas by a whole number, and components stand on whole pixels.
    bool interpolate;          ///< Components are drawn between the last two ticks.
    bool debug_draw;           ///< Colliders, bodies, joints and contacts are sketched over the world.
    const char* canvas_shader; ///< The finished canvas passes through it. See shader.h.
    bool sharp_ui; ///< 3D, and a screen that has a widget or a Label, are drawn in the window's own pixels.
} pn_window_settings;

/// Their field table, with the ranges.
extern const pn_type pn_window_settings_type;

/// A white canvas of 640 x 360 and 100 pixels to the metre, in a resizable window with vsync.
pn_window_settings pn_window_defaults(void);

/// Its texts are borrowed until the settings next change. NULL is "".
pn_window_settings pn_window_get(const pn_world* world);

/// Takes effect by the next frame. Texts are copied, and a number out of its range is clamped with a warning.
void pn_window_set(pn_world* world, const pn_window_settings* settings);

/// In pixels, as it was when the tick began. Without a window it is the size of the canvas.
pn_vec2 pn_window_size(const pn_world* world);
pn_vec2 pn_canvas_size(const pn_world* world);

/// Whether the keyboard reaches the game. True without a window.
bool pn_window_focused(const pn_world* world);

/// Does what the close button does: the next tick begins with a "WindowClose" event, and the game stops with
/// status 0 when that tick has ended.
void pn_window_request_close(pn_world* world);

/// Call it in the tick of that event to go on playing.
void pn_window_refuse_close(pn_world* world);

// Events. They are sent as a tick begins.

/// The window has gained or lost the keyboard.
typedef struct pn_window_focus {
    bool focused;
} pn_window_focus;

/// The window's new size, in pixels.
typedef struct pn_window_resize {
    int32_t width, height;
} pn_window_resize;

extern const pn_type pn_window_focus_type;  ///< "WindowFocus", a pn_window_focus.
extern const pn_type pn_window_resize_type; ///< "WindowResize", a pn_window_resize.
extern const pn_type pn_window_close_type;  ///< "WindowClose", with no data.

/// Hands the URL to the user's browser. A game whose window cannot be seen opens nothing.
/// A failure is a warning.
void pn_open_url(pn_world* world, const char* url);

PN_END_C
