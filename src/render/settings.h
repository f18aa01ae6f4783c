// The window as a world sees it. Nothing here needs one to exist.
#pragma once

#include "base/value.h"
#include "pinion/window.h"

extern const pn_plugin pni_window_plugin;

/// Its numbers are always within their ranges.
const pn_window_settings* pni_settings_of(const pn_world* world);

/// Stores a value from the running script in one of the fields of pn_window_settings_type.
void pni_settings_write(pn_world* world, const pn_field* field, const pni_value* value);

typedef struct pni_window_condition {
    pn_window_resize size; ///< Zero without a window that can be seen.
    bool focused;
    bool closing;
} pni_window_condition;

/// What the next tick will find.
pni_window_condition pni_window_reported(const pn_world* world);

/// Says that the game has a window that can be seen, and how it starts.
void pni_window_attach(pn_world* world, pn_window_resize size);

/// The next tick sends an event for whatever differs from the last report.
void pni_window_report(pn_world* world, pn_window_resize size, bool focused);
