// The widgets for one binding of an action or an axis.
#pragma once

#include "pinion/actions.h"

/// What a press is to become.
typedef enum ed_slot {
    ED_NO_SLOT,
    ED_CONTROL_SLOT,
    ED_NEGATIVE_SLOT,
    ED_POSITIVE_SLOT,
    ED_WITH_SLOT,
} ed_slot;

typedef struct ed_binding_events {
    bool changed;
    bool removed;
    ed_slot clicked;
} ed_binding_events;

ed_binding_events ed_binding_row(pn_binding* binding, bool is_axis);
