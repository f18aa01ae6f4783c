// Asking for a key, a button or a stick: by a press, or from a list.
#pragma once

#include "pinion/actions.h"

typedef struct ed_control_label {
    char text[160];
} ed_control_label;

/// With its icon. "None" for no control.
ed_control_label ed_label_control(pn_control control);

static inline bool ed_is_stick(pn_control control)
{
    return control.kind == PN_CONTROL_PAD_AXIS && control.code < PN_AXIS_LEFT_TRIGGER;
}

/// A button that opens a list of every control. True when one has been chosen.
bool ed_control_picker(const char* tip, bool offers_none, pn_control* chosen);

/// Starts as all zeros.
typedef struct ed_listener {
    pn_control modifiers[PN_MAX_COMPOSE_KEYS]; ///< That have been pressed so far.
    int modifier_count;
    int quiet_frames; ///< Since they were all let go.
} ed_listener;

typedef enum ed_heard {
    ED_HEARD_NOTHING,
    ED_HEARD_ESCAPE,
    ED_HEARD_CONTROL,
} ed_heard;

/// Call it in each frame. It fills in a `control`, and as `with` the modifiers that were held for that. A
/// modifier is itself the control if it is let go first.
ed_heard ed_listen(ed_listener* listener, pn_binding* heard);
