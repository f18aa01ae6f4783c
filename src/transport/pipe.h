// The carrier within one process: a message goes straight to the other end's link. Both transports must be
// called from one thread.
#pragma once

#include "transport/link.h"

/// Gives a client's link a carrier, and the server a stranger from `address`.
void pni_pipe_join(pni_link* client, pni_transport* server, uint32_t address);

/// At each poll. A side is silent while it does not poll.
void pni_pipe_serve(pni_link* link);
