// Telling Agones, which runs fleets of servers on Kubernetes, how this one is doing.
//
// A thread talks to the sidecar, so no tick waits for it. What goes wrong is written to stderr.
#pragma once

#include "pinion/base.h"

#define PNI_AGONES_HEALTH_SECONDS 2.0

typedef struct pni_agones pni_agones;

/// Once the server listens. NULL unless AGONES_SDK_HTTP_PORT names a port. Posts /ready until that is
/// accepted, and never again, since that would offer a match in progress to other players.
pni_agones* pni_agones_open(void);

/// Likewise, with another time between two posts of /health. Its other waits are in proportion.
pni_agones* pni_agones_open_paced(double health_seconds);

// These are harmless on NULL.

/// /health is posted only if this has been called since the last time.
void pni_agones_tick(pni_agones* agones);

/// Posts /shutdown. If the sidecar does not answer, this takes up to about PNI_AGONES_HEALTH_SECONDS.
void pni_agones_close(pni_agones* agones);
