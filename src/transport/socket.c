#include "transport/socket.h"

#include "base/log.h"
#include "base/system.h"
#include "transport/gate.h"
#include "transport/handshake.h"
#include "transport/slot.h"

#define CLOSING_REST 0.001

enum {
    MAX_ROUNDS = 32, ///< Of up to 256 datagrams, in one serving. A flood must not hold a tick for ever.
};

// A failure is one datagram that is too large or cannot be sent, and the next round goes on after it.
static void exchange(ENetHost* host)
{
    for (int round = 0; round < MAX_ROUNDS; round++) {
        uint32_t received = host->totalReceivedPackets;
        ENetEvent event;
        int result = enet_host_service(host, &event, 0);
        if (result > 0) {
            pni_slot_hear(&event);
        }
        while (enet_host_check_events(host, &event) > 0) {
            pni_slot_hear(&event);
        }
        if (result == 0 && host->totalReceivedPackets == received) {
            return;
        }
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
    pni_keep_from_children((int)host->socket);
    host->maximumPacketSize = PNI_MAX_UNRELIABLE;
    host->intercept = pni_gate_intercept;
    socket->host = host;
    socket->slots = pni_alloc(slot_count * sizeof(pni_slot));
    socket->slot_count = slot_count;
    for (size_t i = 0; i < slot_count; i++) {
        socket->slots[i] = (pni_slot){socket, &host->peers[i]};
        host->peers[i].data = &socket->slots[i];
    }
    return true;
}

static void call(pni_socket* socket, pni_link* caller)
{
    uint32_t address = socket->lookup.address;
    if (!socket->host && !open_host(socket, pni_is_loopback(address) ? PNI_LOOPBACK : ENET_HOST_ANY, 0, 1)) {
        pni_link_cut(caller, PN_NET_NO_ANSWER, "no socket can be opened");
    } else if (!pni_slot_is_taken(socket->slots)) {
        pni_slot_dial(socket->slots, &(ENetAddress){ENET_HOST_TO_NET_32(address), (uint16_t)socket->port});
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
    pni_link* caller = pni_socket_caller(socket);
    if (caller) {
        serve_caller(socket, caller);
    }
    if (!socket->host) {
        return;
    }
    exchange(socket->host);
    for (size_t i = 0; i < socket->slot_count; i++) {
        if (pni_slot_is_taken(&socket->slots[i])) {
            pni_slot_serve(&socket->slots[i]);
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
                 pni_socket_failure());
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
    for (double deadline = pni_now() + PNI_PARTING_SECONDS;
         is_anyone_parting(socket) && pni_now() < deadline;) {
        pni_socket_serve(socket);
        pni_sleep(CLOSING_REST);
    }
    for (size_t i = 0; i < socket->slot_count; i++) {
        pni_slot_oust(&socket->slots[i]);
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
