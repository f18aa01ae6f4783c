// What the rest of the engine may ask of a world beyond the public API.
#pragma once

#include "base/log.h"
#include "pinion/world.h"

typedef struct pni_timed_system {
    pn_system system;
    double seconds; ///< In all of its runs.
} pni_timed_system;

/// The systems of a phase in their order, then NULL.
const pni_timed_system* pni_world_system(const pn_world* world, pn_phase phase, size_t index);

/// Between these no component moves: adds, removes and destroys wait for the outermost unlock.
void pni_lock(pn_world* world);
void pni_unlock(pn_world* world);

pni_log* pni_world_log(pn_world* world);

/// pn_log_at with a finished message, and lines of detail that may be NULL.
void pni_report(pn_world* world, pn_log_level level, const char* file, int line, const char* message,
                const char* detail);

/// An error without a file is reported at the line of the running script.
void pni_report_error(pn_world* world, pn_log_level level, const pn_error* error);
