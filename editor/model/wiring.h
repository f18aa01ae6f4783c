// The signal connections of a scene, and the names that they may use.
#pragma once

#include "model/commands.h"
#include "pinion/signals.h"

/// One connection, by its place in its emitter's Signals.
typedef struct ed_wire {
    ed_actor* emitter;
    size_t index;
    int64_t order;
} ed_wire;

typedef PNI_ARRAY(ed_wire) ed_wires;

/// All, or those with a selected actor at either end; the oldest emitter's first. The caller frees the items.
ed_wires ed_wires_of(const ed_scene* scene, bool of_selection);

/// Good until the next edit. NULL if it is there no longer. Its texts may be NULL.
const pn_connection* ed_wire_read(ed_wire wire);

/// Why it would call nothing, or NULL.
const char* ed_wire_fault(const ed_scene* scene, const pn_connection* connection);

// Each of these is a step.

/// Puts it in the place of `former`, whose emitter may be another; or with NULL for that, adds it.
void ed_wire_put(const ed_wire* former, ed_actor* emitter, pn_connection connection);
void ed_wire_remove(ed_wire wire);

// Scripts are read as text and are not run, so these miss what one takes from another file. The caller frees
// the names.

/// Those that its scripts emit, and then the built-in ones. `emitter` may be NULL.
pni_names ed_signal_names(ed_actor* emitter);

/// The functions of its scripts, and its components' methods that take nothing.
pni_names ed_method_names(ed_actor* target);
