// Typed events. An event is a plain struct that a pn_type describes:
//
//     typedef struct scored { int32_t points; } scored;
//     static const pn_type scored_type = {PN_TYPE(scored, "Scored")};
//
//     pn_event_listen(world, &scored_type, play_jingle, NULL);
//     pn_event_send(world, &scored_type, &(scored){10});
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// How deep listeners may send from within each other. Going deeper is a fault, and every event is then
/// dropped until the outermost send has returned.
#define PN_MAX_EVENT_DEPTH 32

/// Never zero, and never used again by its world.
typedef uint64_t pn_listener;

/// `event` is borrowed for the length of the call.
typedef void pn_listener_fn(pn_world* world, const void* event, void* context);

/// Lets scripts name the type before C has sent it or listened to it.
void pn_event_register(pn_world* world, const pn_type* type);

/// A listener that is added during a send does not hear that event.
pn_listener pn_event_listen(pn_world* world, const pn_type* type, pn_listener_fn* hear, void* context);

/// Takes effect at once, even during a send. Harmless on a listener that has gone.
void pn_event_unlisten(pn_world* world, pn_listener listener);

/// Calls the listeners now, in the order in which they were added. The event is copied with its text and
/// lists. NULL sends the type's defaults.
void pn_event_send(pn_world* world, const pn_type* type, const void* event);

/// A list that is borrowed from the world.
typedef struct pn_events {
    const void* items; ///< An array of the type's structs.
    size_t count;
} pn_events;

/// The events of the last completed tick in the order of sending, so a system that reads them in every tick
/// sees each once. Those sent between two ticks count for the second. Good until the next tick ends.
pn_events pn_events_read(const pn_world* world, const pn_type* type);

PN_END_C
