// The keyboard, the mouse, gamepads and touches. Events queue up as they happen and are latched when a tick
// begins, so that every press reaches exactly one tick, however short it was. A tick shows one press
// and one release of a button; any more wait for the ticks that follow.
//
// Frames have a latch of their own. Read from a frame, such as in a behaviour's `update`, "tick" below
// means that frame, and every press reaches exactly one frame too.
#pragma once

#include "pinion/keys.h"
#include "pinion/world.h"

PN_BEGIN_C

/// The devices, and the actions of actions.h.
extern const pn_plugin pn_input_plugin;

/// Pads count from 1. One that is plugged in takes the lowest free number.
#define PN_MAX_PADS 8

/// Fingers likewise.
#define PN_MAX_FINGERS 10

/// Of a key, a button, a finger or an action.
typedef struct pn_button_state {
    bool held;     ///< Also true in the tick of a press that was released at once.
    bool pressed;  ///< In this tick.
    bool released; ///< In this tick.
} pn_button_state;

/// A key, button, axis or pad that does not exist is at rest.
pn_button_state pn_input_key(const pn_world* world, pn_key key);
pn_button_state pn_input_mouse(const pn_world* world, pn_mouse_button button);
pn_button_state pn_input_pad(const pn_world* world, int pad, pn_pad_button button);

/// From -1 to 1 for a stick, with +Y down, and from 0 to 1 for a trigger.
float pn_input_pad_axis(const pn_world* world, int pad, pn_pad_axis axis);

/// In whole pixels of the canvas, from its top-left corner. It may lie outside the canvas.
pn_vec2 pn_input_mouse_position(const pn_world* world);

/// How far the mouse has moved in this tick, with +Y down. That is in pixels of the canvas; but while the
/// cursor is locked it is in the mouse's own counts, whatever the window's size, and no edge stops it.
pn_vec2 pn_input_mouse_delta(const pn_world* world);

/// One finger.
typedef struct pn_touch {
    pn_button_state button;
    pn_vec2 position; ///< In whole pixels of the canvas. It stays when the finger lifts.
    pn_vec2 motion;   ///< In this tick.
} pn_touch;

/// Fingers count from 1.
pn_touch pn_input_touch(const pn_world* world, int finger);

/// Notches of the wheel in this tick; up is positive.
float pn_input_scroll(const pn_world* world);

/// The UTF-8 typed in this tick. Borrowed until the next.
const char* pn_input_text(const pn_world* world);

/// What an input method has under way, such as kana that are yet to become kanji; or "". Borrowed likewise.
const char* pn_input_composition(const pn_world* world);

/// Where the caret is, in pixels of the canvas, so that an input method shows its candidates beside it.
void pn_input_set_text_area(pn_world* world, pn_vec2 position, pn_vec2 size);

/// Bytes. Longer text is cut, on its way to the clipboard and from it.
#define PN_MAX_CLIPBOARD 1048576

/// The desktop's clipboard for a game in a window. Any other world, and a replay, has one of its own.
/// The text is borrowed until the next of these calls.
const char* pn_clipboard_get(pn_world* world);
void pn_clipboard_set(pn_world* world, const char* text);

/// Over the game's window. It starts visible.
void pn_cursor_set_visible(pn_world* world, bool visible);
bool pn_cursor_visible(const pn_world* world);

/// A locked cursor is hidden and stays where it is, and the UI ignores the mouse. The window lets go of it
/// while it lacks the focus, but it still counts as locked.
void pn_cursor_set_locked(pn_world* world, bool locked);
bool pn_cursor_locked(const pn_world* world);

/// What a pn_input_event is, with the members that each uses.
typedef enum pn_input_kind {
    PN_INPUT_KEY_DOWN,   ///< code; and text, if the layout has another letter there than the US one
    PN_INPUT_KEY_UP,     ///< code
    PN_INPUT_MOUSE_MOVE, ///< position
    PN_INPUT_MOUSE_DOWN, ///< code
    PN_INPUT_MOUSE_UP,   ///< code
    PN_INPUT_SCROLL,     ///< value
    PN_INPUT_TEXT,       ///< text
    PN_INPUT_PAD_DOWN,   ///< device, code
    PN_INPUT_PAD_UP,     ///< device, code
    PN_INPUT_PAD_AXIS,   ///< device, code, value
    PN_INPUT_PAD_LOST,   ///< device; all that it held is released
    PN_INPUT_TOUCH_DOWN, ///< device, position; finger 1 is also the left mouse button
    PN_INPUT_TOUCH_UP,   ///< device
    PN_INPUT_FOCUS_LOST, ///< All but the pads are released.
    PN_INPUT_TOUCH_MOVE, ///< device, position
    PN_INPUT_ACTION, ///< device, text, value; holds a player's action or axis at the value, until that is 0
    PN_INPUT_COMPOSITION, ///< text, which is "" at its end; code, the characters that follow its caret
    PN_INPUT_MOUSE_DELTA, ///< position, as whole counts of motion; the cursor stays where it is
} pn_input_kind;

/// Each kind names the members that it uses.
typedef struct pn_input_event {
    pn_input_kind kind;
    int device; ///< A pad, a finger or a player, from 1.
    int code;   ///< A pn_key, pn_mouse_button, pn_pad_button or pn_pad_axis.
    float value;
    pn_vec2 position; ///< In pixels of the canvas.
    const char* text; ///< UTF-8. It is copied.
} pn_input_event;

/// Queues an event for the next tick, as a window does.
void pn_input_send(pn_world* world, const pn_input_event* event);

/// Plays a file of lines such as `10 key_down space`, each in the tick that it names. On failure the
/// error names the line, and nothing is played. Lines may be in any order and letter case, and # starts
/// a comment except in a text. Lines whose tick has passed play in the next. A second file replaces the
/// first.
bool pn_input_play(pn_world* world, const char* path, pn_error* error);

PN_END_C
