#include "transport/transport.h"

#include "base/log.h"
#include "transport/handshake.h"
#include "transport/pipe.h"
#include "transport/socket.h"

#include <math.h>

#define SERVING_REST 0.004

// A pipe that parts takes the lock from its client, so the one to unlock is remembered.
static pni_ticker* lock(const pni_transport* transport)
{
    pni_ticker_lock(transport->lock);
    return transport->lock;
}

static void serve_socket(void* context)
{
    pni_transport* transport = context;
    pni_socket_serve(transport->socket);
    pni_links_sweep(transport);
}

static pni_transport* create(const pni_transport_def* def, bool is_server)
{
    pni_transport* transport = pni_alloc(sizeof *transport);
    transport->def = *def;
    transport->def.address = transport->def.password = NULL;
    transport->is_server = is_server;
    return transport;
}

static void start_serving(pni_transport* transport)
{
    transport->lock = transport->ticker = pni_ticker_start(serve_socket, transport, SERVING_REST);
}

static bool open_server(pni_transport* transport, const pni_transport_def* def, pn_error* error)
{
    if (def->max_peers < 0 || def->max_peers > PN_MAX_NET_PLAYERS) {
        return pni_fail(error, "a server takes up to %d players, not %d", PN_MAX_NET_PLAYERS, def->max_peers);
    }
    if (!pni_handshake_prepare(transport, def->password)) {
        return pni_fail(error, "there is too little memory to prepare the password");
    }
    if (def->in_process) {
        return true;
    }
    transport->socket = pni_socket_listen(transport, def->address, def->port, error);
    if (transport->socket) {
        start_serving(transport);
    }
    return transport->socket != NULL;
}

pni_transport* pni_transport_listen(const pni_transport_def* def, pn_error* error)
{
    pni_transport* transport = create(def, true);
    if (!open_server(transport, def, error)) {
        pni_transport_close(transport);
        return NULL;
    }
    return transport;
}

pni_transport* pni_transport_connect(const pni_transport_def* def, pni_transport* server)
{
    pni_transport* transport = create(def, false);
    pni_handshake_prepare(transport, def->password);
    pni_link* link = pni_link_open(transport, def->in_process, 0);
    pni_link_make_peer(link);
    if (!def->in_process) {
        transport->socket = pni_socket_dial(transport, def->address ? def->address : "localhost", def->port);
        start_serving(transport);
    } else if (server) {
        pni_ticker* held = lock(server);
        pni_pipe_join(link, server, PNI_LOOPBACK);
        pni_handshake_greet(link);
        pni_ticker_unlock(held);
    }
    return transport;
}

int pni_transport_port(const pni_transport* transport)
{
    return transport->is_server && transport->socket ? pni_socket_port(transport->socket) : 0;
}

// Sending

static pni_link* find_peer(const pni_transport* transport, pni_peer_id id)
{
    size_t low = 0;
    for (size_t high = transport->peers.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (transport->peers.items[middle]->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < transport->peers.count && transport->peers.items[low]->id == id ? transport->peers.items[low]
                                                                                 : NULL;
}

static void send_now(void* link, const pni_wire_message* message)
{
    pni_link_send(link, message->kind, message->data, message->size);
}

static void send_packet(pni_link* link, const pni_wire_message* message)
{
    const pni_transport* transport = link->transport;
    size_t reliable_limit = transport->is_server ? PNI_MAX_FROM_SERVER : PNI_MAX_FROM_CLIENT;
    if (message->size > (message->kind == PNI_WIRE_RELIABLE ? reliable_limit : PNI_MAX_UNRELIABLE)) {
        pni_link_end(link, PN_NET_NONSENSE, "a packet is too large to send");
    } else if (pni_net_sim_is_on(&transport->def.sim)) {
        pni_delay_line_push(&link->outgoing, &transport->def.sim, message, transport->clock);
    } else {
        send_now(link, message);
    }
}

void pni_transport_send(pni_transport* transport, pni_peer_id peer, const void* data, size_t size,
                        bool reliable)
{
    pni_ticker* held = lock(transport);
    pni_link* link = find_peer(transport, peer);
    if (link && link->is_announced && size > 0) {
        send_packet(link,
                    &(pni_wire_message){reliable ? PNI_WIRE_RELIABLE : PNI_WIRE_UNRELIABLE, data, size});
    }
    pni_ticker_unlock(held);
}

static void send_what_is_due(pni_transport* transport)
{
    for (size_t i = 0; i < transport->peers.count; i++) {
        pni_link* link = transport->peers.items[i];
        pni_delay_line_release(&link->outgoing, transport->clock, send_now, link);
    }
}

void pni_transport_flush(pni_transport* transport)
{
    pni_ticker* held = lock(transport);
    send_what_is_due(transport);
    if (transport->socket) {
        pni_socket_flush(transport->socket);
    }
    pni_ticker_unlock(held);
}

// Parting

// Nothing will be there to send it later, so what the simulation holds goes now.
static void dismiss(pni_link* link, pn_net_reason reason, const char* text)
{
    pni_delay_line_release(&link->outgoing, INFINITY, send_now, link);
    pni_link_end(link, reason, text);
    link->is_gone = true;
}

void pni_transport_drop(pni_transport* transport, pni_peer_id peer, pn_net_reason reason, const char* text)
{
    pni_ticker* held = lock(transport);
    pni_link* link = find_peer(transport, peer);
    if (link) {
        dismiss(link, reason, text);
        pni_links_sweep(transport);
    }
    pni_ticker_unlock(held);
}

void pni_transport_close(pni_transport* transport)
{
    if (!transport) {
        return;
    }
    pni_ticker* held = lock(transport);
    for (size_t i = 0; i < transport->links.count; i++) {
        dismiss(transport->links.items[i], transport->is_server ? PN_NET_CLOSED : PN_NET_LEFT, NULL);
    }
    transport->is_closing = true;
    pni_ticker_unlock(held);
    pni_ticker_stop(transport->ticker);
    pni_socket_close(transport->socket);
    pni_links_sweep(transport);

    free(transport->links.items);
    free(transport->peers.items);
    free(transport->pipe_door.guessers.items);
    free(transport->socket_door.guessers.items);
    free(transport->arrivals.items);
    free(transport);
}

// Polling

static void add_arrival(void* context, const pni_wire_message* message)
{
    pni_link* link = context;
    if (!link->is_gone) {
        pni_wire_queue_push(&link->transport->arrivals,
                            &(pni_wire_message){message->kind, message->data, message->size, link->id});
        link->is_announced |= message->kind == PNI_WIRE_WELCOME;
        link->is_gone = message->kind == PNI_WIRE_FAREWELL;
    }
}

// The welcome is not delayed, since nothing may overtake it.
static void gather(pni_link* link)
{
    const pni_transport* transport = link->transport;
    bool is_simulated = pni_net_sim_is_on(&transport->def.sim);
    pni_wire_message message;
    for (size_t place = 0; pni_wire_queue_next(&link->inbox, &place, &message);) {
        if (is_simulated && link->is_announced) {
            pni_delay_line_push(&link->incoming, &transport->def.sim, &message, transport->clock);
        } else {
            add_arrival(link, &message);
        }
    }
    pni_wire_queue_clear(&link->inbox);
    link->unread_bytes = link->unread_unreliable = 0;
    pni_delay_line_release(&link->incoming, transport->clock, add_arrival, link);
}

static void advance_clock(pni_transport* transport, double now)
{
    if (!transport->has_polled) {
        transport->has_polled = true;
        transport->first_now = now;
    }
    transport->clock = fmax(transport->clock, now - transport->first_now);
}

static pni_arrival arrival_of(const pni_wire_message* message)
{
    const char* data = message->data;
    switch (message->kind) {
    case PNI_WIRE_WELCOME:
        return (pni_arrival){PNI_ARRIVED_PEER, message->peer, .data = data};
    case PNI_WIRE_FAREWELL:
        return (pni_arrival){PNI_ARRIVED_FAREWELL, message->peer, (pn_net_reason)data[0], data + 1,
                             message->size - 1};
    default:
        return (pni_arrival){PNI_ARRIVED_PACKET, message->peer, .data = data, .size = message->size};
    }
}

void pni_transport_poll(pni_transport* transport, double now, pni_arrival_fn* receive, void* context)
{
    pni_ticker* held = lock(transport);
    advance_clock(transport, now);
    send_what_is_due(transport);
    if (transport->socket) {
        pni_socket_serve(transport->socket);
    }
    for (size_t i = 0; i < transport->links.count; i++) {
        if (transport->links.items[i]->in_process) {
            pni_pipe_serve(transport->links.items[i]);
        }
    }
    for (size_t i = 0; i < transport->peers.count; i++) {
        gather(transport->peers.items[i]);
    }
    pni_links_sweep(transport);
    pni_ticker_unlock(held);

    pni_wire_message message;
    for (size_t place = 0; pni_wire_queue_next(&transport->arrivals, &place, &message);) {
        pni_arrival arrival = arrival_of(&message);
        receive(context, &arrival);
    }
    pni_wire_queue_clear(&transport->arrivals);
}
