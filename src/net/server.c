// A server's clients: their coming and going, and their turns at the end of a tick.
#include "net/server.h"

// Peers

static int compare_numbers(const void* number, const void* peer)
{
    int a = *(const int*)number, b = (*(pni_peer*const*)peer)->player.number;
    return (a > b) - (a < b);
}

pni_peer* pni_peer_find(const pni_net* net, int player)
{
    const pni_server* server = net->server;
    pni_peer** found =
        server && server->peers.count > 0
            ? bsearch(&player, server->peers.items, server->peers.count, sizeof(pni_peer*), compare_numbers)
            : NULL;
    return found ? *found : NULL;
}

pni_peer* pni_peer_of(const pni_net* net, int player)
{
    pni_peer* peer = pni_peer_find(net, player);
    return peer && !peer->is_dropped ? peer : NULL;
}

void pni_peer_drop(pni_peer* peer, pn_net_reason reason, const char* text)
{
    if (!peer->is_dropped) {
        peer->is_dropped = true;
        peer->reason = reason;
        peer->farewell = text ? pni_copy_text(text) : NULL;
    }
}

static int free_slot(const pni_net* net)
{
    bool is_taken[PN_MAX_NET_PLAYERS + 2] = {true, net->player != 0};
    for (size_t i = 0; i < net->server->peers.count; i++) {
        is_taken[net->server->peers.items[i]->player.slot] = true;
    }
    int slot = 1;
    while (is_taken[slot]) {
        slot++;
    }
    return slot;
}

static void add_peer(pni_net* net, pni_peer_id id)
{
    pni_server* server = net->server;
    pni_peer* peer = pni_alloc(sizeof *peer);
    peer->id = id;
    peer->player = (pni_player){++server->last_number, free_slot(net)};
    pni_push(server->peers, peer);
    pni_inbox_add(net, (pni_letter){PNI_JOINED, .player = peer->player.number, .detail = peer->player.slot},
                  NULL);

    pni_bit_writer* packet = pni_packet_begin(net, PNI_WELCOME);
    pni_put_number(packet, (uint32_t)peer->player.number, 0);
    pni_put_number(packet, (uint32_t)peer->player.slot, 0);
    pni_put_number(packet, (uint32_t)server->interval, 0);
    pni_put_real(packet, net->precision);
    pni_put_real(packet, net->angle_precision);
    pni_packet_send(net, id, true);
}

static void free_peer(pni_peer* peer)
{
    for (size_t i = 0; i < PNI_LOG_RING; i++) {
        free(peer->log[i].places.items);
    }
    for (size_t i = 0; i < peer->pins.count; i++) {
        pni_state_release(peer->pins.items[i].moments[0].state);
        pni_state_release(peer->pins.items[i].moments[1].state);
    }
    free(peer->pins.items);
    free(peer->parcel.places.items);
    free(peer->sights.items);
    free(peer->farewell);
    pni_outbox_free(&peer->outbox);
    free(peer);
}

static void remove_peer(pni_net* net, size_t index, pn_net_reason reason)
{
    pni_server* server = net->server;
    pni_peer** place = &server->peers.items[index];
    pni_inbox_add(net, (pni_letter){PNI_LEFT, .player = (*place)->player.number, .detail = (int)reason},
                  NULL);
    free_peer(*place);
    memmove(place, place + 1, (--server->peers.count - index) * sizeof(pni_peer*));
}

void pni_server_broadcast(pni_net* net, bool reliable)
{
    for (size_t i = 0; i < net->server->peers.count; i++) {
        pni_peer* peer = net->server->peers.items[i];
        if (peer->has_joined && !peer->is_dropped) {
            pni_packet_post(net, &peer->outbox, reliable);
        }
    }
}

// The session

void pni_server_begin(pni_net* net, const pn_net_def* def)
{
    pni_server* server = net->server = pni_alloc(sizeof *server);
    server->max_players = def->max_players;
    server->interval = def->snapshot_rate > 0 ? pni_ticks_in(net, 1.0 / def->snapshot_rate) : 1;
    server->interval = PNI_MIN(server->interval, PNI_MAX_INTERVAL);
    server->bandwidth = def->bandwidth;
    server->interest = def->interest;

    // A player who has not yet been announced goes unnoticed, and leaves the number to the first client.
    bool is_fresh = net->inbox.count > 0 && net->inbox.items->kind == PNI_JOINED;
    server->last_number = def->dedicated && is_fresh ? 0 : 1;
    if (def->dedicated) {
        net->player = 0;
        pni_inbox_drop(net, net->inbox.count);
        is_fresh ? pni_player_forget(net, 1) : pni_inbox_add(net, (pni_letter){PNI_LEFT, .player = 1}, NULL);
    }
}

void pni_server_free(pni_net* net)
{
    pni_server* server = net->server;
    for (size_t i = 0; i < server->peers.count; i++) {
        pni_peer* peer = server->peers.items[i];
        if (!peer->needs_scene) {
            pni_outbox_send(net, &peer->outbox, peer->id);
        }
        free_peer(peer);
    }
    pni_records_free(server);
    void* arrays[] = {server->peers.items, server->combat.items, server->due.items, server->order.items,
                      server->too_large.items};
    for (size_t i = 0; i < PNI_COUNT(arrays); i++) {
        free(arrays[i]);
    }
    free(server);
    net->server = NULL;
}

void pn_net_set_interest(pn_world* world, float radius)
{
    pni_net* net = pni_net_of(world);
    net->defaults.interest = radius > 0 ? radius : 0;
    if (net->server) {
        net->server->interest = net->defaults.interest;
    }
}

// Arrivals

void pni_server_receive(pni_net* net, const pni_arrival* arrival)
{
    pni_server* server = net->server;
    size_t index = 0;
    while (index < server->peers.count && server->peers.items[index]->id != arrival->peer) {
        index++;
    }
    pni_peer* peer = index < server->peers.count ? server->peers.items[index] : NULL;
    if (!peer && arrival->kind == PNI_ARRIVED_PEER && index < (size_t)server->max_players) {
        add_peer(net, arrival->peer);
    } else if (peer && arrival->kind == PNI_ARRIVED_FAREWELL) {
        remove_peer(net, index, peer->is_dropped ? peer->reason : arrival->reason);
    } else if (peer && arrival->kind == PNI_ARRIVED_PACKET && !peer->is_dropped) {
        pni_peer_read(net, peer, pni_bits_of(arrival->data, arrival->size));
    }
}

// The end of a tick

static void serve(pni_net* net, pni_peer* peer, bool is_snapshot_due)
{
    if (peer->needs_scene) {
        pni_scene_send(net, peer);
    } else if (is_snapshot_due && !peer->is_loading) {
        pni_snapshot_send(net, peer);
    }
    pni_combat_post(net, peer);
    pni_outbox_send(net, &peer->outbox, peer->id);
}

void pni_server_send(pni_net* net)
{
    pni_server* server = net->server;
    bool is_snapshot_due = server->tick % server->interval == 0;
    bool is_wanted = is_snapshot_due;
    for (size_t i = 0; i < server->peers.count; i++) {
        is_wanted |= server->peers.items[i]->needs_scene;
    }
    if (is_wanted && server->tick > 0) {
        pni_records_capture(net);
    }
    for (size_t i = 0; i < server->peers.count;) {
        pni_peer* peer = server->peers.items[i];
        if (peer->has_joined) {
            serve(net, peer, is_snapshot_due);
        }
        if (peer->is_dropped) {
            pni_transport_drop(net->transport, peer->id, peer->reason, peer->farewell);
            remove_peer(net, i, peer->reason);
        } else {
            i++;
        }
    }
    server->combat.count = 0;
    if (server->tick >= PNI_LAST_TICK - PNI_INPUT_RING ||
        server->last_number > INT32_MAX - PN_MAX_NET_PLAYERS) {
        pn_log_at(net->world, PN_LOG_WARNING, NULL, 0,
                  "the server closes, as it has run out of ticks or of players' numbers");
        net->is_leaving = true;
    }
}
