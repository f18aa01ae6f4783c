// What passes between a session and its transport.
#include "ecs/witness.h"
#include "net/client.h"
#include "net/server.h"

// Arrivals. They become bytes, which a recording keeps, and are acted on only from those.

enum {
    WORD = 4,
    ARRIVAL_HEAD = 2 + 2 * WORD,
};

static void note_arrival(void* buffer, const pni_arrival* arrival)
{
    pni_buffer_add_number(buffer, arrival->kind, 1);
    pni_buffer_add_number(buffer, arrival->reason, 1);
    pni_buffer_add_number(buffer, arrival->peer, WORD);
    pni_buffer_add_number(buffer, (uint32_t)arrival->size, WORD);
    pni_buffer_add(buffer, arrival->size > 0 ? arrival->data : "", arrival->size);
}

static void act_on_arrivals(pni_net* net)
{
    const pni_buffer* all = &net->arrivals;
    for (size_t at = 0; at + ARRIVAL_HEAD <= all->count;) {
        const char* head = all->items + at;
        pni_arrival arrival = {pni_read_number(head, 1), pni_read_number(head + 2, WORD),
                               pni_read_number(head + 1, 1) % PNI_NET_REASON_COUNT, head + ARRIVAL_HEAD,
                               pni_read_number(head + 2 + WORD, WORD)};
        at += ARRIVAL_HEAD + arrival.size;
        if (at <= all->count) {
            net->stats.bytes_received += arrival.size;
            net->server ? pni_server_receive(net, &arrival) : pni_client_receive(net, &arrival);
        }
    }
}

void pni_session_receive(pni_net* net)
{
    if (!net->transport) {
        return;
    }
    net->arrivals.count = 0;
    double now = (double)net->ticks_online++ / pn_world_settings(net->world)->tick_rate;
    pni_transport_poll(net->transport, now, note_arrival, &net->arrivals);
    pni_witness_text(net->world, PNI_FACT_NETWORK, &net->arrivals);
    if (net->server) {
        net->server->tick++;
        act_on_arrivals(net);
        pni_server_take_inputs(net);
    } else {
        net->client->clock.ticks++;
        act_on_arrivals(net);
        pni_clock_advance(net);
    }
}

// Sending

pni_bit_writer* pni_packet_begin(pni_net* net, pni_packet_kind kind)
{
    net->packet.bits = 0;
    pni_put(&net->packet, kind, PNI_KIND_BITS);
    return &net->packet;
}

void pni_packet_send(pni_net* net, pni_peer_id peer, bool reliable)
{
    net->stats.bytes_sent += pni_written(&net->packet);
    pni_transport_send(net->transport, peer, net->packet.data, pni_written(&net->packet), reliable);
}

void pni_packet_post(const pni_net* net, pni_outbox* outbox, bool reliable)
{
    size_t size = pni_written(&net->packet);
    pni_push(*outbox, ((pni_outgoing){memcpy(pni_alloc(size), net->packet.data, size), size, reliable}));
}

void pni_outbox_send(pni_net* net, pni_outbox* outbox, pni_peer_id peer)
{
    for (size_t i = 0; i < outbox->count; i++) {
        const pni_outgoing* item = &outbox->items[i];
        net->stats.bytes_sent += item->size;
        pni_transport_send(net->transport, peer, item->data, item->size, item->is_reliable);
        free(item->data);
    }
    outbox->count = 0;
}

void pni_outbox_free(pni_outbox* outbox)
{
    for (size_t i = 0; i < outbox->count; i++) {
        free(outbox->items[i].data);
    }
    free(outbox->items);
}

void pni_session_send(pni_net* net)
{
    if (!net->transport) {
        return;
    }
    net->server ? pni_server_send(net) : pni_client_send(net);
    pni_transport_flush(net->transport);
    if (net->is_leaving) {
        pni_session_end(net);
    }
}
