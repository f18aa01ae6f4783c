// Keys, buttons and axes, and the names by which scripts and files know them.
#pragma once

#include "pinion/base.h"

PN_BEGIN_C

/// A position on the keyboard, called after what a US layout has there. The values are USB HID's.
typedef enum pn_key {
    PN_KEY_NONE = 0,
    PN_KEY_A = 4,
    PN_KEY_B,
    PN_KEY_C,
    PN_KEY_D,
    PN_KEY_E,
    PN_KEY_F,
    PN_KEY_G,
    PN_KEY_H,
    PN_KEY_I,
    PN_KEY_J,
    PN_KEY_K,
    PN_KEY_L,
    PN_KEY_M,
    PN_KEY_N,
    PN_KEY_O,
    PN_KEY_P,
    PN_KEY_Q,
    PN_KEY_R,
    PN_KEY_S,
    PN_KEY_T,
    PN_KEY_U,
    PN_KEY_V,
    PN_KEY_W,
    PN_KEY_X,
    PN_KEY_Y,
    PN_KEY_Z,
    PN_KEY_1,
    PN_KEY_2,
    PN_KEY_3,
    PN_KEY_4,
    PN_KEY_5,
    PN_KEY_6,
    PN_KEY_7,
    PN_KEY_8,
    PN_KEY_9,
    PN_KEY_0,
    PN_KEY_RETURN,
    PN_KEY_ESCAPE,
    PN_KEY_BACKSPACE,
    PN_KEY_TAB,
    PN_KEY_SPACE,
    PN_KEY_MINUS,
    PN_KEY_EQUALS,
    PN_KEY_LEFT_BRACKET,
    PN_KEY_RIGHT_BRACKET,
    PN_KEY_BACKSLASH,
    PN_KEY_SEMICOLON = 51,
    PN_KEY_APOSTROPHE,
    PN_KEY_GRAVE,
    PN_KEY_COMMA,
    PN_KEY_PERIOD,
    PN_KEY_SLASH,
    PN_KEY_CAPS_LOCK,
    PN_KEY_F1,
    PN_KEY_F2,
    PN_KEY_F3,
    PN_KEY_F4,
    PN_KEY_F5,
    PN_KEY_F6,
    PN_KEY_F7,
    PN_KEY_F8,
    PN_KEY_F9,
    PN_KEY_F10,
    PN_KEY_F11,
    PN_KEY_F12,
    PN_KEY_PRINT_SCREEN,
    PN_KEY_SCROLL_LOCK,
    PN_KEY_PAUSE,
    PN_KEY_INSERT,
    PN_KEY_HOME,
    PN_KEY_PAGE_UP,
    PN_KEY_DELETE,
    PN_KEY_END,
    PN_KEY_PAGE_DOWN,
    PN_KEY_RIGHT,
    PN_KEY_LEFT,
    PN_KEY_DOWN,
    PN_KEY_UP,
    PN_KEY_NUM_LOCK,
    PN_KEY_KP_DIVIDE,
    PN_KEY_KP_MULTIPLY,
    PN_KEY_KP_MINUS,
    PN_KEY_KP_PLUS,
    PN_KEY_KP_ENTER,
    PN_KEY_KP_1,
    PN_KEY_KP_2,
    PN_KEY_KP_3,
    PN_KEY_KP_4,
    PN_KEY_KP_5,
    PN_KEY_KP_6,
    PN_KEY_KP_7,
    PN_KEY_KP_8,
    PN_KEY_KP_9,
    PN_KEY_KP_0,
    PN_KEY_KP_PERIOD,
    PN_KEY_NON_US_BACKSLASH,
    PN_KEY_MENU,
    PN_KEY_LCTRL = 224,
    PN_KEY_LSHIFT,
    PN_KEY_LALT,
    PN_KEY_LGUI,
    PN_KEY_RCTRL,
    PN_KEY_RSHIFT,
    PN_KEY_RALT,
    PN_KEY_RGUI,
    PN_KEY_COUNT, ///< Above every key.
} pn_key;

/// The numbers that Lua and input.json use.
typedef enum pn_mouse_button {
    PN_MOUSE_LEFT = 1,
    PN_MOUSE_MIDDLE,
    PN_MOUSE_RIGHT,
    PN_MOUSE_BACK,
    PN_MOUSE_FORWARD,
    PN_MOUSE_COUNT, ///< Above every button.
} pn_mouse_button;

/// Laid out as on an Xbox pad. The values are SDL's.
typedef enum pn_pad_button {
    PN_PAD_NONE = -1,
    PN_PAD_A,
    PN_PAD_B,
    PN_PAD_X,
    PN_PAD_Y,
    PN_PAD_BACK,
    PN_PAD_GUIDE,
    PN_PAD_START,
    PN_PAD_LEFT_STICK,
    PN_PAD_RIGHT_STICK,
    PN_PAD_LEFT_SHOULDER,
    PN_PAD_RIGHT_SHOULDER,
    PN_PAD_UP,
    PN_PAD_DOWN,
    PN_PAD_LEFT,
    PN_PAD_RIGHT,
    PN_PAD_MISC1,
    PN_PAD_PADDLE1,
    PN_PAD_PADDLE2,
    PN_PAD_PADDLE3,
    PN_PAD_PADDLE4,
    PN_PAD_TOUCHPAD,
    PN_PAD_BUTTON_COUNT,
} pn_pad_button;

/// The sticks and triggers. The values are SDL's.
typedef enum pn_pad_axis {
    PN_AXIS_NONE = -1,
    PN_AXIS_LEFT_X,
    PN_AXIS_LEFT_Y,
    PN_AXIS_RIGHT_X,
    PN_AXIS_RIGHT_Y,
    PN_AXIS_LEFT_TRIGGER,
    PN_AXIS_RIGHT_TRIGGER,
    PN_AXIS_COUNT,
} pn_pad_axis;

// Names are in lower case. One that is unknown, or NULL, gives the enumeration's NONE.

/// A key that types a letter, digit or symbol is named by it: "a", "1", "/". The others are "space",
/// "return" or "enter", "up", "pageup", "lshift", "f1", "kp_1", "kp_enter" and so on.
pn_key pn_key_named(const char* name);

/// "a", "b", "x", "y", "back", "guide", "start", "leftstick", "leftshoulder", "dpup", "dpleft" and so on.
pn_pad_button pn_pad_button_named(const char* name);

/// "leftx", "lefty", "rightx", "righty", "lefttrigger" or "righttrigger".
pn_pad_axis pn_pad_axis_named(const char* name);

PN_END_C
