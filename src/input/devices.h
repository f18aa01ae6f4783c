// The devices as one latch sees them. Ticks have one view, and frames another.
#pragma once

#include "input/typing.h"
#include "pinion/actions.h"

typedef enum pni_latch {
    PNI_LATCH_TICKS,
    PNI_LATCH_FRAMES,
    PNI_LATCH_COUNT,
} pni_latch;

/// Presses and releases alternate, so the ones that wait need only be counted.
typedef struct pni_switch {
    pn_button_state latched;
    bool down;                        ///< After the changes that have been latched.
    uint32_t unseen;                  ///< Changes that wait for a latch.
    uint64_t pressed_at, released_at; ///< The numbers of the last events that did so.
} pni_switch;

/// An event that changes nothing, such as an auto-repeat, is dropped.
void pni_switch_move(pni_switch* self, bool down, uint64_t event);

/// A latch can show one press and one release. Any more wait for the next.
void pni_switch_latch(pni_switch* self);

typedef struct pni_lever {
    float value;
    float lowest, highest; ///< Of 0 and the values that have come since the latch before.
} pni_lever;

typedef struct pni_finger {
    pn_vec2 position;
    pn_vec2 motion; ///< Since the latch before.
} pni_finger;

typedef struct pni_analog {
    pn_vec2 mouse;
    bool mouse_placed;         ///< The mouse has said where it is, and that still holds.
    bool mouse_jumped;         ///< Since the latch before, its position has changed by other than moving.
    double counts_x, counts_y; ///< Of PN_INPUT_MOUSE_DELTA, since the latch before.
    float scroll;
    pni_lever axes[PN_MAX_PADS][PN_AXIS_COUNT];
    pni_finger fingers[PN_MAX_FINGERS];
} pni_analog;

typedef struct pni_view {
    pni_switch keys[PN_KEY_COUNT];
    pni_switch mouse[PN_MOUSE_COUNT];
    pni_switch pads[PN_MAX_PADS][PN_PAD_BUTTON_COUNT];
    pni_switch fingers[PN_MAX_FINGERS];
    pni_analog before, latched, next;
    pni_typing typing, next_typing;
    uint64_t events; ///< How many have been gathered.
} pni_view;

void pni_view_gather(pni_view* self, const pn_input_event* event);
void pni_view_latch(pni_view* self);
void pni_view_free(pni_view* self);

pn_vec2 pni_view_mouse_delta(const pni_view* self);

/// Those that are down, counting the events that wait for a latch.
unsigned pni_view_modifiers(const pni_view* self);

/// The one that a read in this phase means.
pni_latch pni_latch_now(const pn_world* world);
const pni_view* pni_view_of(const pn_world* world, pni_latch latch);

static inline bool pni_is_key(int code)
{
    return code > PN_KEY_NONE && code < PN_KEY_COUNT;
}

static inline bool pni_is_mouse_button(int code)
{
    return code >= PN_MOUSE_LEFT && code < PN_MOUSE_COUNT;
}

static inline bool pni_is_pad(int pad)
{
    return pad >= 1 && pad <= PN_MAX_PADS;
}

static inline bool pni_is_pad_button(int pad, int code)
{
    return pni_is_pad(pad) && code >= 0 && code < PN_PAD_BUTTON_COUNT;
}

static inline bool pni_is_pad_axis(int pad, int code)
{
    return pni_is_pad(pad) && code >= 0 && code < PN_AXIS_COUNT;
}

static inline bool pni_is_finger(int finger)
{
    return finger >= 1 && finger <= PN_MAX_FINGERS;
}
