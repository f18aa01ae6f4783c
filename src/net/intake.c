// What a client sends, and what the server makes of it.
#include "net/server.h"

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

// Packets

static void read_receipt(pni_peer* peer, pni_bit_reader* reader)
{
    int32_t tick = pni_get_tick(reader);
    if (pni_read_all(reader) && tick != 0 && tick == peer->parcel.tick) {
        pni_shipment_arrived(peer, &peer->parcel);
        peer->is_loading = false;
    }
}

void pni_peer_read(pni_net* net, pni_peer* peer, pni_bit_reader reader)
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
