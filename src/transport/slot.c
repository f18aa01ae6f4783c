#include "transport/slot.h"

#include "base/system.h"
#include "transport/datagram.h"
#include "transport/handshake.h"

enum {
    PINGS_PER_TIMEOUT = 8,
    SHORTEST_BACK_OFF = 50, ///< Milliseconds. ENet doubles it.
};

pni_link* pni_socket_caller(const pni_socket* socket)
{
    const pni_transport* transport = socket->transport;
    pni_link* link = !transport->is_server && transport->links.count > 0 ? transport->links.items[0] : NULL;
    return link && !link->carrier && !link->has_ended ? link : NULL;
}

// The reason goes along in case the farewell has not come through. ENet keeps 0 for its own failures.
static void vacate(pni_slot* self)
{
    enet_peer_disconnect_now(self->peer, (self->is_parting ? self->reason : PN_NET_NO_ANSWER) + 1);
    pni_stream_free(&self->stream);
    *self = (pni_slot){self->socket, self->peer};
}

void pni_slot_oust(pni_slot* self)
{
    if (self->link) {
        pni_link_cut(self->link, PN_NET_NO_ANSWER, NULL);
    }
    vacate(self);
}

// The carrier

static void send_message(void* end, const pni_wire_message* message)
{
    pni_slot* self = end;
    if (message->kind == PNI_WIRE_UNRELIABLE) {
        // What was written before it leaves before it.
        pni_stream_pump(&self->stream, self->peer);
        ENetPacket* packet = enet_packet_create(message->data, message->size, ENET_PACKET_FLAG_UNSEQUENCED);
        if (packet && enet_peer_send(self->peer, 0, packet) < 0) {
            enet_packet_destroy(packet);
        }
    } else if (pni_link_check_backlog(self->link, pni_stream_backlog(&self->stream))) {
        pni_stream_write(&self->stream, message);
    }
}

// ENet may be in the middle of a call, so the slot is vacated later.
static void hang_up(void* end, pn_net_reason reason, bool at_once)
{
    pni_slot* self = end;
    const pni_transport* transport = self->socket->transport;
    double deadline = self->link->id ? pni_now() + transport->def.timeout
                                     : self->taken_at + pni_stranger_seconds(transport) + PNI_PARTING_SECONDS;
    self->parts_by = at_once ? 0 : deadline;
    self->is_parting = true;
    self->reason = reason;
    self->link = NULL;
}

static const pni_carrier carrier = {send_message, hang_up};

// What ENet reports

// ENet's timeouts run by the time of day, and come up to twice as late as asked. The links keep their own.
static void never_time_out(ENetPeer* peer)
{
    enet_peer_timeout(peer, 0, UINT32_MAX, UINT32_MAX);
}

void pni_slot_dial(pni_slot* self, const ENetAddress* server)
{
    if (enet_host_connect(self->socket->host, server, 1, 0)) {
        self->peer->roundTripTime = SHORTEST_BACK_OFF / 2;
        never_time_out(self->peer);
    }
}

static void on_connect(pni_slot* self)
{
    pni_socket* socket = self->socket;
    ENetPeer* peer = self->peer;
    double ping_interval = socket->transport->def.timeout * 1000 / PINGS_PER_TIMEOUT;
    enet_peer_ping_interval(peer, (uint32_t)PNI_CLAMP(ping_interval, 1, ENET_PEER_PING_INTERVAL));
    never_time_out(peer);
    peer->packetThrottleDeceleration = 0; // Or ENet drops unreliable packets as the round trip grows.
    peer->mtu = PNI_MAX_DATAGRAM;         // The other side may have asked for less, which means fragments.

    bool is_server = socket->transport->is_server;
    if (!is_server) {
        self->link = pni_socket_caller(socket);
    } else if (!socket->transport->is_closing) {
        self->link = pni_link_open(socket->transport, false, ENET_NET_TO_HOST_32(peer->address.host));
    }
    if (self->link) {
        self->link->carrier = &carrier;
        self->link->end = self;
        if (!is_server) {
            pni_handshake_greet(self->link);
        }
    }
}

static void on_packet(pni_slot* self, const ENetPacket* packet)
{
    pni_wire_message message = {PNI_WIRE_UNRELIABLE, packet->data, packet->dataLength};
    if (!(packet->flags & ENET_PACKET_FLAG_RELIABLE)) {
        pni_link_receive(self->link, &message, self->socket->now);
        return;
    }
    pni_stream_add_piece(&self->stream, packet);
    while (self->link && pni_stream_read(&self->stream, pni_link_size_limit(self->link), &message)) {
        if (message.kind == PNI_WIRE_UNRELIABLE) {
            pni_link_end(self->link, PN_NET_NONSENSE, "a message is out of place");
        } else {
            pni_link_receive(self->link, &message, self->socket->now);
        }
    }
}

void pni_slot_hear(const ENetEvent* event)
{
    pni_slot* self = event->peer->data;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        on_connect(self);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (self->link) {
            on_packet(self, event->packet);
        }
        enet_packet_destroy(event->packet);
    } else {
        if (self->link) {
            pni_link_hear_farewell(self->link, event->data - 1, NULL, 0);
        }
        vacate(self);
    }
}

// Serving

// ENet doubles its wait at each loss without end. A server that starts late, or a network that comes back,
// would go unnoticed for as long again as it was away.
static void limit_back_off(ENetPeer* peer)
{
    uint32_t longest =
        PNI_MAX(SHORTEST_BACK_OFF, 2 * (peer->roundTripTime + 4 * peer->roundTripTimeVariance));
    ENetList* sent = &peer->sentReliableCommands;
    for (ENetListIterator node = enet_list_begin(sent); node != enet_list_end(sent);
         node = enet_list_next(node)) {
        ENetOutgoingCommand* command = (ENetOutgoingCommand*)node;
        command->roundTripTimeout = PNI_MIN(command->roundTripTimeout, longest);
    }
}

static bool is_finished(const pni_slot* self)
{
    const pni_socket* socket = self->socket;
    if (self->is_parting) {
        return pni_stream_is_delivered(&self->stream) || socket->now > self->parts_by;
    }
    if (self->link || pni_socket_caller(socket)) {
        return false;
    }
    return socket->now - self->taken_at > pni_stranger_seconds(socket->transport);
}

void pni_slot_serve(pni_slot* self)
{
    if (self->link) {
        pni_link* link = self->link;
        pni_handshake_advance(link, self->socket->now);
        pni_link_check_silence(link, self->socket->now);
    }
    pni_stream_pump(&self->stream, self->peer);
    limit_back_off(self->peer);
    if (is_finished(self)) {
        vacate(self);
    }
}
