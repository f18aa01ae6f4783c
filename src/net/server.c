// A server's clients: their coming and going, and what they send.
#include "net/server.h"

#include "pinion/arcade.h"

// Peers

pni_peer* pni_peer_of(const pni_net* net, int player)
{
    for (size_t i = 0; net->server && i < net->server->peers.count; i++) {
        pni_peer* peer = net->server->peers.items[i];
        if (peer->player.number == player) {
            return peer->is_dropped ? NULL : peer;
        }
    }
    return NULL;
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
        pni_state_release(peer->pins.items[i].state);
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
    bool is_fresh = pn_world_ticks(net->world) == 0 && pni_world_phase(net->world) == PN_PHASE_COUNT;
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

// Acknowledgements

static void acknowledge(const pni_net* net, pni_peer* peer, uint32_t sequence, bool is_newest)
{
    pni_shipment* shipment = &peer->log[sequence % PNI_LOG_RING];
    if (peer->next_sequence - 1 - sequence >= PNI_MIN(peer->next_sequence, PNI_LOG_RING) ||
        shipment->tick == 0) {
        return;
    }
    if (is_newest) {
        pni_note_round_trip(net, &peer->round_trip, net->server->tick - shipment->tick);
    }
    pni_shipment_arrived(peer, shipment);
}

static void take_acks(const pni_net* net, pni_peer* peer, uint16_t newest, uint32_t earlier)
{
    uint32_t last = peer->next_sequence - 1;
    uint32_t sequence = last - (uint16_t)(last - newest);
    acknowledge(net, peer, sequence, true);
    for (uint32_t i = 0; i < PNI_ACK_BITS; i++) {
        if (earlier >> i & 1) {
            acknowledge(net, peer, sequence - 1 - i, false);
        }
    }
    if (peer->next_sequence - peer->judged > PNI_LOG_RING) {
        peer->judged = peer->next_sequence - PNI_LOG_RING;
    }
    for (; sequence < peer->next_sequence && peer->judged + PNI_ACK_BITS < sequence; peer->judged++) {
        pni_note_loss(&peer->loss, peer->log[peer->judged % PNI_LOG_RING].tick != 0);
    }
}

// Input. One is acted on in each tick, however many come.

static void take_input(const pni_server* server, pni_peer* peer, const pni_input* input)
{
    pni_input* place = &peer->inputs[(uint32_t)input->tick % PNI_INPUT_RING];
    int32_t ahead = input->tick - server->tick;
    if (input->tick <= 0 || ahead < -PNI_INPUT_RING / 2 || ahead >= PNI_INPUT_RING / 2 ||
        place->tick == input->tick) {
        return;
    }
    *place = *input;
    if (ahead < 0) {
        pni_input_merge(&peer->missed, input);
        peer->latest = input->tick > peer->latest.tick ? *input : peer->latest;
    }
}

static void note_echo(const pni_server* server, pni_peer* peer, uint16_t sent_at)
{
    if (peer->echo_tick == 0 || (int16_t)((server->tick - sent_at) - (peer->echo_tick - peer->echo)) > 0) {
        peer->echo_tick = server->tick;
        peer->echo = sent_at;
    }
}

static void read_inputs(pni_net* net, pni_peer* peer, pni_bit_reader* reader)
{
    note_echo(net->server, peer, (uint16_t)pni_get(reader, PNI_SHORT_BITS));
    bool has_acks = pni_get(reader, 1);
    uint16_t newest = (uint16_t)pni_get(reader, has_acks ? PNI_SHORT_BITS : 0);
    uint32_t earlier = (uint32_t)pni_get(reader, has_acks ? PNI_ACK_BITS : 0);
    pni_input input = {pni_get_tick(reader)};
    for (int count = 1; pni_get(reader, 1); count++, input.tick--) {
        pni_get_input(reader, &net->schema, &input);
        if (pni_expect(reader, count <= PNI_REPEATED_INPUTS)) {
            take_input(net->server, peer, &input);
        }
    }
    if (pni_read_all(reader) && has_acks) {
        take_acks(net, peer, newest, earlier);
    }
}

// A player whose input is late is taken to go on as before, for a while.
void pni_server_take_inputs(pni_net* net)
{
    const double patience = 0.5;
    const pni_server* server = net->server;
    for (size_t i = 0; i < server->peers.count; i++) {
        pni_peer* peer = server->peers.items[i];
        const pni_input* due = &peer->inputs[server->tick % PNI_INPUT_RING];
        if (due->tick == server->tick) {
            peer->input = peer->latest = *due;
        } else if (server->tick - peer->latest.tick <= pni_ticks_in(net, patience)) {
            peer->input = pni_input_repeat(&peer->latest, server->tick);
        } else {
            peer->input = (pni_input){server->tick};
        }
        pni_input_merge(&peer->input, &peer->missed);
        peer->missed.active_count = 0;
    }
}

// Arrivals

static void read_receipt(pni_peer* peer, pni_bit_reader* reader)
{
    int32_t tick = pni_get_tick(reader);
    if (pni_read_all(reader) && tick != 0 && tick == peer->parcel.tick) {
        pni_shipment_arrived(peer, &peer->parcel);
        peer->is_loading = false;
    }
}

static void read_packet(pni_net* net, pni_peer* peer, pni_bit_reader reader)
{
    pni_packet_kind kind = (pni_packet_kind)pni_get(&reader, PNI_KIND_BITS);
    if (kind == PNI_INPUT) {
        read_inputs(net, peer, &reader);
    } else if (kind == PNI_RECEIPT) {
        read_receipt(peer, &reader);
    } else if (pni_expect(&reader, kind == PNI_MESSAGE)) {
        pni_inbox_add(net, (pni_letter){kind, .player = peer->player.number}, &reader);
    }
    if (reader.failed) {
        pni_peer_drop(peer, PN_NET_NONSENSE, NULL);
    }
}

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
        read_packet(net, peer, pni_bits_of(arrival->data, arrival->size));
    }
}

// The end of a tick

// A client has seen its own shots already.
static void post_combat(pni_net* net, pni_peer* peer)
{
    const pni_server* server = net->server;
    pni_bit_writer* packet = pni_packet_begin(net, PNI_COMBAT);
    pni_put_tick(packet, (server->tick + server->interval - 1) / server->interval * server->interval);
    size_t start = packet->bits;
    for (size_t i = 0; i < server->combat.count; i++) {
        const pni_combat* event = &server->combat.items[i];
        size_t place = event->actor / 2 - 1;
        pni_view_form form = place < peer->sights.count ? peer->sights.items[place].form : PNI_SEES_NOTHING;
        if (form != PNI_SEES_NOTHING && form != PNI_SEES_HIDDEN &&
            !(form == PNI_SEES_EXACT && event->kind == PN_COMBAT_FIRE)) {
            pni_put(packet, true, 1);
            pni_put_number(packet, event->kind, 1);
            pni_put_wide(packet, event->actor);
            pni_put_wide(packet, event->other);
            pni_put_number(packet, event->amount, 1);
        }
    }
    if (packet->bits > start) {
        pni_put(packet, false, 1);
        pni_packet_post(net, &peer->outbox, true);
    }
}

static void serve(pni_net* net, pni_peer* peer, bool is_snapshot_due)
{
    if (peer->needs_scene) {
        pni_scene_send(net, peer);
    } else if (is_snapshot_due && !peer->is_loading) {
        pni_snapshot_send(net, peer);
    }
    post_combat(net, peer);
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
}
