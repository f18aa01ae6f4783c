// States: named groups, each of which has one of its named values at a time.
//
//     pn_state_define(world, "game", (const char*[]){"menu", "playing", NULL});
//     pn_system_add(world, &(pn_system){"steer", PN_PHASE_UPDATE, steer, .when = {"game", "playing"}});
//     pn_state_set(world, "game", "playing");
//
// Naming a group or a value that has not been defined is a fault. States last through scene changes.
#pragma once

#include "pinion/events.h"

PN_BEGIN_C

/// `values` ends with NULL, and the group starts in the first, without an event. Defining a group again
/// adds the values that it lacks and leaves it in its state. The names are copied.
void pn_state_define(pn_world* world, const char* group, const char* const* values);

/// Asks for a value from the start of the next tick. The last request counts, and one for the current value
/// changes nothing. Returns false after a fault.
bool pn_state_set(pn_world* world, const char* group, const char* value);

/// Good for as long as the world is. NULL after a fault.
const char* pn_state_current(pn_world* world, const char* group);

/// The value that the next tick will begin with, or NULL if that is the current one.
const char* pn_state_next(pn_world* world, const char* group);

/// Whether the group has this value now.
bool pn_state_is(pn_world* world, const char* group, const char* value);

/// Sent as a tick begins, once every group has its new value, in the order in which they were defined.
typedef struct pn_state_changed {
    const char* group;
    const char* from;
    const char* to;
} pn_state_changed;

/// The event "StateChanged".
extern const pn_type pn_state_changed_type;

PN_END_C
