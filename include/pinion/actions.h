// Named actions and axes, for each player. They come from resources/input.json or from C, and are latched
// with the devices, so all that input.h says of ticks and frames holds for them too.
#pragma once

#include "pinion/input.h"

PN_BEGIN_C

/// Players count from 1. Player N reads pad N, and all share the keyboard, the mouse and the touch screen.
#define PN_MAX_PLAYERS PN_MAX_PADS

#define PN_MAX_ACTIONS 1024   ///< Axes included.
#define PN_MAX_BINDINGS 32    ///< Of one action or axis.
#define PN_MAX_COMPOSE_KEYS 3 ///< That one binding may need held.

// An unknown name warns once, and is at rest. So is a player who does not exist, without the warning.

/// Held while any of its bindings is. An axis is held while it is outside its dead zone.
pn_button_state pn_input_action(pn_world* world, const char* name, int player);

/// From -1 to 1. An action gives 0 to 1.
float pn_input_axis(pn_world* world, const char* name, int player);

/// Those of the file in its order and then those of C, then NULL. Borrowed for as long as the world.
const char* pn_action_name(pn_world* world, size_t index);
bool pn_action_is_axis(pn_world* world, const char* name);

/// What a pn_control is, and so what its `code` means.
typedef enum pn_control_kind {
    PN_CONTROL_NONE,
    PN_CONTROL_KEY,      ///< `code` is a pn_key.
    PN_CONTROL_MOUSE,    ///< `code` is a pn_mouse_button.
    PN_CONTROL_WHEEL,    ///< `sign` is 1 for up and -1 for down.
    PN_CONTROL_PAD,      ///< `code` is a pn_pad_button.
    PN_CONTROL_PAD_AXIS, ///< `code` is a pn_pad_axis. A `sign` of 1 or -1 takes only that half of it.
    PN_CONTROL_TOUCH,    ///< `code` is a finger, or 0 for any.
} pn_control_kind;

/// One thing that a player can press or move.
typedef struct pn_control {
    pn_control_kind kind;
    int code;
    int sign;

    /// With a size, a touch counts only in this rectangle of the canvas.
    struct {
        float x, y, width, height;
    } area;
} pn_control;

/// For a binding's `dead_zone`, where 0 stands for the usual one.
#define PN_NO_DEAD_ZONE (-1.0f)

/// All zeros are the defaults: `(pn_binding){{PN_CONTROL_KEY, PN_KEY_SPACE}}`.
typedef struct pn_binding {
    pn_control control;                   ///< Of an axis, the whole of it or its positive end.
    pn_control negative;                  ///< The other end.
    pn_control with[PN_MAX_COMPOSE_KEYS]; ///< These must be held too.
    int player;                           ///< 0 is every player.
    float dead_zone;                      ///< Below 1. 0 stands for 0.2 in an axis and for 0.5 in an action.
    bool invert;
} pn_binding;

/// Gives a program its actions and axes without a file. One of the same name in input.json wins.
bool pn_action_define(pn_world* world, const char* name, const pn_binding* bindings, size_t count,
                      pn_error* error);
bool pn_axis_define(pn_world* world, const char* name, const pn_binding* bindings, size_t count,
                    pn_error* error);

// Rebinding. A change holds from the next tick, and is kept in the user's save slot "pinion.bindings". If
// only the saving fails, the change still holds for this run. The player 0 stands for all who have made no
// choice of their own.

/// Fills in the bindings that the player now has, and returns their number.
size_t pn_bindings_get(pn_world* world, const char* name, int player, pn_binding bindings[PN_MAX_BINDINGS]);

/// Replaces the player's bindings for this name.
bool pn_bindings_set(pn_world* world, const char* name, int player, const pn_binding* bindings, size_t count,
                     pn_error* error);

/// Harmless if the player has that binding.
bool pn_bindings_add(pn_world* world, const char* name, int player, const pn_binding* binding,
                     pn_error* error);

/// Forgets the player's choice. Here the player 0 is everyone, and a NULL name is every name. Both together
/// also remove a slot that is damaged.
bool pn_bindings_reset(pn_world* world, const char* name, int player, pn_error* error);

/// Something that was pressed in this tick, for a menu that asks for a key; or PN_CONTROL_NONE. The player 0
/// listens to every pad.
pn_control pn_input_pressed_control(const pn_world* world, int player);

/// Writes English for a menu, such as "Left Ctrl + S", cut short to `size` bytes with the zero.
void pn_binding_describe(const pn_binding* binding, char* text, size_t size);

PN_END_C
