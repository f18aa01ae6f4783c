// How a stranger becomes a peer. The client says hello; the server sends a challenge if it has a password,
// and checks the response; then it sends a welcome. A farewell may take the place of any of them.
#pragma once

#include "transport/link.h"

/// Makes the keys. False if memory is too short to stretch one.
bool pni_handshake_prepare(pni_transport* transport, const char* password);

/// On a client, once its link has a carrier.
void pni_handshake_greet(pni_link* link);

/// False if the message has no place at this stage.
bool pni_handshake_receive(pni_link* link, const pni_wire_message* message);

/// Does what waits for time and not for a message.
void pni_handshake_advance(pni_link* link, double now);

/// How long a server bears with a stranger.
double pni_stranger_seconds(const pni_transport* transport);
