// Signals: connections that are saved with the scene, and looked up by name each time that they fire.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// When its actor emits `signal`, `method` of `target` is called.
typedef struct pn_connection {
    char* signal;
    pn_entity target;
    char* method; ///< Of each of the target's scripts that has it, or a pn_method that takes nothing.
} pn_connection;

/// An actor's connections. Contacts emit "OnCollisionEnter", "OnCollisionExit", "OnTriggerEnter" and
/// "OnTriggerExit".
typedef struct pn_signals {
    pn_list connections; ///< Of pn_connection.
} pn_signals;

/// The component "Signals".
extern const pn_type pn_signals_type;

/// Gives the emitter a Signals component if need be. A null target is nobody, and connecting twice is
/// harmless.
void pn_signal_connect(pn_world* world, pn_entity emitter, const char* signal, pn_entity target,
                       const char* method);
void pn_signal_disconnect(pn_world* world, pn_entity emitter, const char* signal, pn_entity target,
                          const char* method);

/// Calls each connected method at once; a script's as `method(self, emitter, other)`. Signals match in any
/// letter case, and `other` may be null.
void pn_signal_emit(pn_world* world, pn_entity emitter, const char* signal, pn_entity other);

PN_END_C
