// One direction of a simulated network.
#pragma once

#include "transport/queue.h"

typedef struct pni_delayed {
    double due;
    pni_wire_message message; ///< Owns its data.
} pni_delayed;

/// Starts as all zeros but for `random`.
typedef struct pni_delay_line {
    uint64_t random;
    double last_reliable_due;
    PNI_ARRAY(pni_delayed) held; ///< Soonest first.
} pni_delay_line;

bool pni_net_sim_is_on(const pn_net_sim* sim);

/// Keeps no copy of the message, or one, or two.
void pni_delay_line_push(pni_delay_line* line, const pn_net_sim* sim, const pni_wire_message* message,
                         double now);

/// Passes on what is due. `pass` must leave the line alone.
void pni_delay_line_release(pni_delay_line* line, double now,
                            void (*pass)(void* context, const pni_wire_message* message), void* context);

void pni_delay_line_free(pni_delay_line* line);
