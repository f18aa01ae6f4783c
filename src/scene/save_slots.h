// Save slots as plain values.
#pragma once

#include "base/json.h"
#include "pinion/save.h"

/// `data` is a list or an object.
bool pni_slot_write(pn_world* world, const char* slot, const pni_value* data, pn_error* error);

/// The root is what was written, or null for an empty slot. On failure there is nothing to free.
bool pni_slot_read(pn_world* world, const char* slot, pni_document* document, pn_error* error);

/// In byte order.
pni_names pni_slot_list(pn_world* world);
