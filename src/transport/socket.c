#include "transport/socket.h"

#include "base/log.h"
#include "base/system.h"
#include "transport/datagram.h"
#include "transport/handshake.h"
#include "transport/lookup.h"
#include "transport/stream.h"

#include <errno.h>
#include <stdio.h>

#define CLOSING_SECONDS 0.5
#define CLOSING_REST 0.001

enum {
    MAX_ROUNDS = 32, ///< Of up to 256 datagrams, in one serving. A flood must not hold a tick for ever.
    PINGS_PER_TIMEOUT = 8,
    SHORTEST_BACK_OFF = 50, ///< Milliseconds. ENet doubles it.
};

// Goes with the peer of ENet's at the same index.
typedef struct slot {
    pni_socket* socket;
    ENetPeer* peer;
    pni_link* link; ///< NULL while ENet connects, and while the last messages go out.
    double taken_at;
    pni_meter datagrams;
    pni_stream stream;

    bool is_parting;
    double parts_by;
    pn_net_reason reason;
} slot;

struct pni_socket {
    pni_transport* transport;
    ENetHost* host; ///< NULL until a client knows the address.
    slot* slots;
    size_t slot_count;
    double now;

    pni_lookup lookup; ///< Of a client's server.
    int port;
};

// A client's link, until it connects or ends.
static pni_link* caller_of(const pni_socket* socket)
{
    const pni_transport* transport = socket->transport;
    pni_link* link = !transport->is_server && transport->links.count > 0 ? transport->links.items[0] : NULL;
    return link && !link->carrier && !link->has_ended ? link : NULL;
}

static bool is_taken(const slot* self)
{
    return self->peer->state != ENET_PEER_STATE_DISCONNECTED;
}

// The reason goes along in case the farewell has not come through. ENet keeps 0 for its own failures.
static void vacate(slot* self)
{
    enet_peer_disconnect_now(self->peer, (self->is_parting ? self->reason : PN_NET_NO_ANSWER) + 1);
    pni_stream_free(&self->stream);
    *self = (slot){self->socket, self->peer};
}

// The carrier

static void send_message(void* end, const pni_wire_message* message)
{
    slot* self = end;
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
    slot* self = end;
    const pni_transport* transport = self->socket->transport;
    double deadline = self->link->id ? pni_now() + transport->def.timeout
                                     : self->taken_at + pni_stranger_seconds(transport) + CLOSING_SECONDS;
    self->parts_by = at_once ? 0 : deadline;
    self->is_parting = true;
    self->reason = reason;
    self->link = NULL;
}

static const pni_carrier carrier = {send_message, hang_up};

// Who may connect

// One that has not even answered ENet goes first, since its address may be forged.
static bool is_ousted_before(const slot* a, const slot* b)
{
    bool a_is_mute = !a->link && !a->is_parting;
    bool b_is_mute = !b->link && !b->is_parting;
    return a_is_mute != b_is_mute ? a_is_mute : a->taken_at < b->taken_at;
}

static void oust(slot* self)
{
    if (self->link) {
        pni_link_cut(self->link, PN_NET_NO_ANSWER, NULL);
    }
    vacate(self);
}

// There are PNI_MAX_STRANGERS more slots than places, so one is free whenever this agrees.
static bool make_room_for_stranger(pni_socket* socket, uint32_t connect_id)
{
    const ENetAddress* from = &socket->host->receivedAddress;
    int strangers = 0;
    int housemates = 0;
    slot* victim = NULL;
    for (slot* other = socket->slots; other < socket->slots + socket->slot_count; other++) {
        bool is_housemate = is_taken(other) && other->peer->address.host == from->host;
        if (is_housemate && other->peer->address.port == from->port && other->peer->connectID == connect_id) {
            return false;
        }
        if (is_taken(other) && !(other->link && other->link->id)) {
            strangers++;
            housemates += is_housemate;
            victim = !victim || is_ousted_before(other, victim) ? other : victim;
        }
    }
    if (housemates >= PNI_MAX_STRANGERS_PER_ADDRESS) {
        return false;
    }
    if (strangers >= PNI_MAX_STRANGERS) {
        oust(victim);
    }
    return true;
}

// ENet takes the first that is free, and says nothing until the stranger has answered.
static void note_next_slot(pni_socket* socket)
{
    for (slot* next = socket->slots; next < socket->slots + socket->slot_count; next++) {
        if (!is_taken(next)) {
            next->taken_at = socket->now;
            return;
        }
    }
}

static bool accept_datagram(pni_socket* socket)
{
    bool is_server = socket->transport->is_server;
    pni_datagram datagram;
    if (!pni_datagram_read(socket->host, &datagram)) {
        return false;
    }
    if (!datagram.sender) {
        bool has_room = is_server && make_room_for_stranger(socket, datagram.connect_id);
        note_next_slot(socket);
        return has_room;
    }
    slot* self = datagram.sender->data;
    if (self->link) {
        self->link->heard_at = socket->now;
        if (is_server && !pni_meter_take(&self->datagrams, 1, PNI_MAX_DATAGRAM_RATE, socket->now)) {
            pni_link_end(self->link, PN_NET_FLOODED, "it sent too many packets");
        }
    }
    return true;
}

static int intercept(ENetHost* host, ENetEvent* event)
{
    (void)event;
    return !accept_datagram(((slot*)host->peers[0].data)->socket);
}

// What ENet reports

// ENet's timeouts run by the time of day, and come up to twice as late as asked. The links keep their own.
static void never_time_out(ENetPeer* peer)
{
    enet_peer_timeout(peer, 0, UINT32_MAX, UINT32_MAX);
}

static void on_connect(slot* self)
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
        self->link = caller_of(socket);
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

static void on_packet(slot* self, const ENetPacket* packet)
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

static void on_event(const ENetEvent* event)
{
    slot* self = event->peer->data;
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

// A failure is one datagram that is too large or cannot be sent, and the next round goes on after it.
static void exchange(ENetHost* host)
{
    for (int round = 0; round < MAX_ROUNDS; round++) {
        uint32_t received = host->totalReceivedPackets;
        ENetEvent event;
        int result = enet_host_service(host, &event, 0);
        if (result > 0) {
            on_event(&event);
        }
        while (enet_host_check_events(host, &event) > 0) {
            on_event(&event);
        }
        if (result == 0 && host->totalReceivedPackets == received) {
            return;
        }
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

static bool is_finished(const slot* self)
{
    const pni_socket* socket = self->socket;
    if (self->is_parting) {
        return pni_stream_is_delivered(&self->stream) || socket->now > self->parts_by;
    }
    if (self->link || caller_of(socket)) {
        return false;
    }
    return socket->now - self->taken_at > pni_stranger_seconds(socket->transport);
}

static void serve_slot(slot* self)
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

static bool open_host(pni_socket* socket, uint32_t address, int port, size_t slot_count)
{
    enet_initialize();
    ENetHost* host =
        enet_host_create(&(ENetAddress){ENET_HOST_TO_NET_32(address), (uint16_t)port}, slot_count, 1, 0, 0);
    if (!host) {
        return false;
    }
    pni_keep_from_children(host->socket);
    host->maximumPacketSize = PNI_MAX_UNRELIABLE;
    host->intercept = intercept;
    socket->host = host;
    socket->slots = pni_alloc(slot_count * sizeof(slot));
    socket->slot_count = slot_count;
    for (size_t i = 0; i < slot_count; i++) {
        socket->slots[i] = (slot){socket, &host->peers[i]};
        host->peers[i].data = &socket->slots[i];
    }
    return true;
}

static void call(pni_socket* socket, pni_link* caller)
{
    uint32_t address = socket->lookup.address;
    if (!socket->host && !open_host(socket, pni_is_loopback(address) ? PNI_LOOPBACK : ENET_HOST_ANY, 0, 1)) {
        pni_link_cut(caller, PN_NET_NO_ANSWER, "no socket can be opened");
    } else if (!is_taken(socket->slots)) {
        ENetAddress server = {ENET_HOST_TO_NET_32(address), (uint16_t)socket->port};
        ENetPeer* peer = enet_host_connect(socket->host, &server, 1, 0);
        if (peer) {
            peer->roundTripTime = SHORTEST_BACK_OFF / 2;
            never_time_out(peer);
        }
    }
}

static void serve_caller(pni_socket* socket, pni_link* caller)
{
    pni_lookup_check(&socket->lookup);
    if (socket->port < 1 || socket->port > UINT16_MAX) {
        pni_link_cut(caller, PN_NET_NO_ANSWER, "a port must be from 1 to 65535");
    } else if (socket->lookup.status == PNI_LOOKUP_FAILED) {
        pni_link_cut(caller, PN_NET_NO_ANSWER, "no IPv4 address was found for that name");
    } else if (socket->lookup.status == PNI_LOOKUP_FOUND) {
        call(socket, caller);
    }
    pni_handshake_advance(caller, socket->now);
}

void pni_socket_serve(pni_socket* socket)
{
    socket->now = pni_now();
    pni_link* caller = caller_of(socket);
    if (caller) {
        serve_caller(socket, caller);
    }
    if (!socket->host) {
        return;
    }
    exchange(socket->host);
    for (size_t i = 0; i < socket->slot_count; i++) {
        if (is_taken(&socket->slots[i])) {
            serve_slot(&socket->slots[i]);
        }
    }
    enet_host_flush(socket->host);
}

void pni_socket_flush(pni_socket* socket)
{
    for (size_t i = 0; i < socket->slot_count; i++) {
        pni_stream_pump(&socket->slots[i].stream, socket->slots[i].peer);
    }
    if (socket->host) {
        enet_host_flush(socket->host);
    }
}

// Opening and closing

pni_socket* pni_socket_listen(pni_transport* transport, const char* address, int port, pn_error* error)
{
    uint32_t number = ENET_HOST_ANY;
    if (address && !pni_address_parse(address, &number)) {
        pni_fail(error, "cannot listen on \"%s\": it must be an IPv4 address, such as 127.0.0.1", address);
        return NULL;
    }
    if (port < 0 || port > UINT16_MAX) {
        pni_fail(error, "cannot listen on port %d: it must be from 0 to 65535", port);
        return NULL;
    }
    pni_socket* socket = pni_alloc(sizeof *socket);
    socket->transport = transport;
    if (!open_host(socket, number, port, (size_t)transport->def.max_peers + PNI_MAX_STRANGERS)) {
        pni_fail(error, "cannot listen on %s%sport %d: %s", address ? address : "", address ? ", " : "", port,
                 strerror(errno));
        free(socket);
        return NULL;
    }
    return socket;
}

pni_socket* pni_socket_dial(pni_transport* transport, const char* name, int port)
{
    pni_socket* socket = pni_alloc(sizeof *socket);
    *socket = (pni_socket){transport, .lookup = pni_lookup_start(name), .port = port};
    return socket;
}

static bool is_anyone_parting(const pni_socket* socket)
{
    for (size_t i = 0; i < socket->slot_count; i++) {
        if (socket->slots[i].is_parting) {
            return true;
        }
    }
    return false;
}

void pni_socket_close(pni_socket* socket)
{
    if (!socket) {
        return;
    }
    for (double deadline = pni_now() + CLOSING_SECONDS; is_anyone_parting(socket) && pni_now() < deadline;) {
        pni_socket_serve(socket);
        pni_sleep(CLOSING_REST);
    }
    for (size_t i = 0; i < socket->slot_count; i++) {
        oust(&socket->slots[i]);
    }
    enet_host_destroy(socket->host);
    pni_task_release(socket->lookup.task);
    free(socket->slots);
    free(socket);
}

int pni_socket_port(const pni_socket* socket)
{
    return socket->host->address.port;
}
