// What one control did in a latch.
#pragma once

#include "input/devices.h"

#define PNI_AXIS_DEAD_ZONE 0.2f
#define PNI_ACTION_DEAD_ZONE 0.5f

/// All zeros are at rest.
typedef struct pni_reading {
    bool held;    ///< At some time since the latch before.
    bool down;    ///< Still.
    bool pressed; ///< It has not been down all along.
    float value;
    uint64_t pressed_at;  ///< Of a button that is pressed, the number of the event; or 0.
    uint64_t released_at; ///< Likewise.
} pni_reading;

/// The devices of one player.
typedef struct pni_desk {
    const pni_view* view;
    int pad;
    const bool* claimed; ///< For each finger: it came down on a bound area, and counts only for areas.
} pni_desk;

typedef struct pni_sensitivity {
    float dead_zone;
    bool catches_flicks; ///< A stick or a trigger that has gone out and back since the last latch was tapped.
} pni_sensitivity;

pni_reading pni_control_read(const pni_desk* desk, const pn_control* control, pni_sensitivity sensitivity,
                             bool was_down);

/// As if both were wired to one button. It keeps the value of `a`.
pni_reading pni_reading_either(pni_reading a, pni_reading b);
pni_reading pni_reading_of(const pni_switch* button);

/// Whether it is a touch with an area, and that takes this finger where it is.
bool pni_control_covers(const pn_control* control, const pni_view* view, int finger);

static inline bool pni_control_has_area(const pn_control* control)
{
    return control->kind == PN_CONTROL_TOUCH && control->area.width > 0;
}
