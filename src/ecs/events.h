// What a bridge to scripts needs from events.
#pragma once

#include "pinion/events.h"

typedef void pni_event_tap_fn(void* context, const pn_type* type, const void* event);

/// `tap` sees every event that is sent, after its listeners. A world has one tap; NULL removes it.
void pni_events_tap(pn_world* world, pni_event_tap_fn* tap, void* context);

/// Whether C listens to the type.
bool pni_event_is_heard(const pn_world* world, const pn_type* type);

/// A type that has been registered, sent or listened to, or NULL.
const pn_type* pni_event_type_named(const pn_world* world, const char* name);

/// Those types in the order in which the world met them, then NULL.
const pn_type* pni_event_type_at(const pn_world* world, size_t index);
