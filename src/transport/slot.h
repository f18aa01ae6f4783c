// One connection of a socket, from ENet's first datagram until the last message has gone out.
#pragma once

#include "transport/link.h"
#include "transport/lookup.h"
#include "transport/socket.h"
#include "transport/stream.h"

/// How long a farewell may hold up a socket that closes, or a stranger's slot.
#define PNI_PARTING_SECONDS 0.5

/// Goes with the peer of ENet's at the same index.
typedef struct pni_slot {
    pni_socket* socket;
    ENetPeer* peer;
    pni_link* link; ///< NULL while ENet connects, and while the last messages go out.
    double taken_at;
    pni_meter datagrams;
    pni_stream stream;

    bool is_parting;
    double parts_by;
    pn_net_reason reason;
} pni_slot;

struct pni_socket {
    pni_transport* transport;
    ENetHost* host; ///< NULL until a client knows the address.
    pni_slot* slots;
    size_t slot_count;
    double now;

    pni_lookup lookup; ///< Of a client's server.
    int port;
};

static inline bool pni_slot_is_taken(const pni_slot* slot)
{
    return slot->peer->state != ENET_PEER_STATE_DISCONNECTED;
}

/// A client's link, until it connects or ends.
pni_link* pni_socket_caller(const pni_socket* socket);

/// Asks again and again, until the server answers or the caller ends.
void pni_slot_dial(pni_slot* slot, const ENetAddress* server);

void pni_slot_hear(const ENetEvent* event);

/// Minds the time of one that is taken.
void pni_slot_serve(pni_slot* slot);

/// Frees it at once, and cuts its link.
void pni_slot_oust(pni_slot* slot);
