// A peer in this process that has passed the handshake, and then sends whatever a test likes.
#pragma once

#include "net/net.h"
#include "support/lan.h"

typedef struct rogue {
    pni_transport* transport;
    int64_t ticks;
    pni_peer_id peer; ///< The other side, or 0 while there is none.
    bool has_parted;
    pn_net_reason reason; ///< Once it has.

    PNI_ARRAY(pni_bytes) heard; ///< The packets of the last poll.
    int32_t scene_tick;         ///< Of the last scene among them.
    uint16_t sequence;          ///< Of the last snapshot.

    pni_bit_writer packet;
    pni_habits habits;
} rogue;

/// As a client, which has yet to poll.
rogue* rogue_connect(const pn_world* server);

/// As the server of an offline world, which it makes join. Neither has yet polled.
rogue* rogue_serve(pn_world* client);

void rogue_free(rogue* self);

/// Once a tick.
void rogue_poll(rogue* self);

/// Clears its packet, and writes the kind.
pni_bit_writer* rogue_begin(rogue* self, unsigned kind);

/// Sends that packet, reliably.
void rogue_send(rogue* self);
void rogue_send_bytes(rogue* self, const void* data, size_t size);

/// Begins a message, up to its payload. A server's has a tick, and a client's has 0 for none.
pni_bit_writer* rogue_begin_message(rogue* self, int32_t tick, const char* name);

/// Ways to write a payload that no peer may send, and then NULL.
extern void (*const rogue_bad_payloads[])(pni_bit_writer* packet);

/// Defines the Lua function `Finite(value)`, which looks into tables and vectors too.
extern const char rogue_finite[];
