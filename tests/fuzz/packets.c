// Packets to a server and to a client, from a peer in this process that has passed the handshake.
#include "fuzz/fuzz.h"
#include "net/net.h"
#include "transport/link.h"

#include <math.h>

// The tag of a packet's record.
enum {
    KIND_BITS = 7,       // of a pni_wire_kind
    TICK_AFTER = 1 << 3, // the packet, which may be empty
    OTHER_GUEST = 1 << 4,
    MOST_TICKS = 24,
};

typedef struct peer {
    pni_transport* transport;
    double now;
    pni_peer_id other; // or 0

    // While seeds are made, it passes on what it hears, and writes that down.
    struct peer* relay;
    pni_buffer heard;
} peer;

static void hear(void* context, const pni_arrival* arrival)
{
    peer* self = context;
    if (arrival->kind != PNI_ARRIVED_PACKET) {
        self->other = arrival->kind == PNI_ARRIVED_PEER ? arrival->peer : 0;
    } else if (self->relay) {
        fuzz_record_add(&self->heard, &(fuzz_record){PNI_WIRE_RELIABLE, arrival->data, arrival->size});
        pni_transport_send(self->relay->transport, self->relay->other, arrival->data, arrival->size, true);
    }
}

static void listen_once(peer* self)
{
    pni_transport_poll(self->transport, self->now += 1.0 / 60, hear, self);
}

static void send_record(const peer* self, const fuzz_record* record)
{
    if (self->other && record->size > 0) {
        pni_link_send(self->transport->peers.items[0], record->tag & KIND_BITS, record->data, record->size);
    }
}

static pni_transport_def transport_def(const pn_world* world)
{
    const pni_net* net = pni_net_of(world);
    return (pni_transport_def){
        .in_process = true, .game = net->game, .schema = net->schema.hash, .max_peers = 1, .timeout = 5};
}

static void take_message(pn_world* world, const void* message, int player, void* context)
{
    (void)world, (void)player, (void)context;
    const pn_figure* figure = &((const pn_shape*)message)->figure;
    fuzz_expect(isfinite(figure->radius) && figure->sides >= 3 && figure->kind <= PN_SHAPE_LINE);
}

static pn_world* open_world(pn_net_def* def)
{
    pn_world* world = fuzz_world(&pn_script_plugin);
    pn_scene_load(world, "online");
    pn_net_listen(world, &pn_shape_type, take_message, NULL); // for its many kinds of field
    *def = pn_net_defaults(world);
    def->in_process = def->dedicated = true;
    return world;
}

// The server

static pn_world* open_server(void)
{
    pn_net_def def;
    pn_world* server = open_world(&def);
    fuzz_expect(pn_net_host(server, &def, NULL) && pn_world_tick(server));
    return server;
}

static void join(peer* guest, const pn_world* server)
{
    pni_transport_close(guest->transport);
    pni_transport_def def = transport_def(server);
    *guest = (peer){pni_transport_connect(&def, pni_net_of(server)->transport)};
    listen_once(guest);
}

// A guest that is dropped comes back, so that the rest of the input counts. Nothing may stop the server.
static void run_server(const pni_bytes* input)
{
    pn_world* server = open_server();
    peer guests[2] = {0};
    fuzz_record record;
    for (size_t at = 0; pn_world_ticks(server) < MOST_TICKS && fuzz_record_next(input, &at, &record);) {
        peer* guest = &guests[(record.tag & OTHER_GUEST) != 0];
        if (!guest->other) {
            join(guest, server);
        }
        send_record(guest, &record);
        if (record.tag & TICK_AFTER) {
            pn_world_tick(server);
            listen_once(guest);
        }
    }
    fuzz_play(server, 2);
    fuzz_expect(!pn_world_stopped(server));
    pni_transport_close(guests[0].transport);
    pni_transport_close(guests[1].transport);
    pn_world_destroy(server);
}

// The client

// It sets out to join nobody, and is then given a transport that leads to `host`.
static pn_world* open_client(peer* host)
{
    pn_net_def settings;
    pn_world* client = open_world(&settings);
    fuzz_expect(pn_net_join_world(client, client, &settings, NULL));
    pni_transport_def def = transport_def(client);
    pn_error error;
    *host = (peer){pni_transport_listen(&def, &error)};
    pni_transport_close(pni_net_of(client)->transport);
    pni_net_of(client)->transport = pni_transport_connect(&def, host->transport);
    pn_world_tick(client);
    listen_once(host);
    fuzz_expect(host->other);
    return client;
}

static void run_client(const pni_bytes* input)
{
    peer host;
    pn_world* client = open_client(&host);
    fuzz_record record;
    for (size_t at = 0; host.other && fuzz_record_next(input, &at, &record);) {
        send_record(&host, &record);
        if (record.tag & TICK_AFTER && pn_world_ticks(client) < MOST_TICKS) {
            fuzz_play(client, 1);
            listen_once(&host);
        }
    }
    fuzz_play(client, host.other ? 4 : 1);
    pni_transport_close(host.transport);
    pn_world_destroy(client);
}

// Seeds: ever longer starts of what a real server and a real client say to each other.

static void sow_session(bool of_server, fuzz_sow_fn* sow)
{
    peer host;
    peer guest = {0};
    peer visitor = {0};
    pn_world* server = open_server();
    pn_world* client = open_client(&host);
    join(&guest, server);
    join(&visitor, server);
    host.relay = &guest;
    guest.relay = &host;
    pn_input_send(client, &(pn_input_event){PN_INPUT_ACTION, 1, .value = 1, .text = "fire"});
    pn_input_send(client, &(pn_input_event){PN_INPUT_ACTION, 1, .value = 0.5f, .text = "move_x"});
    pni_buffer* said = of_server ? &guest.heard : &host.heard;
    for (int tick = 1; tick < MOST_TICKS; tick++) {
        if (tick == 4) {
            pni_transport_close(visitor.transport);
        }
        pn_world_tick(server);
        listen_once(&guest);
        pn_world_tick(client);
        listen_once(&host);
        fuzz_record_add(said, &(fuzz_record){TICK_AFTER, ""});
        sow(said->items, said->count);
    }
    fuzz_expect(pn_net_role_of(client) == PN_NET_CLIENT);
    pni_transport_close(guest.transport);
    pni_transport_close(host.transport);
    free(guest.heard.items);
    free(host.heard.items);
    pn_world_destroy(client);
    pn_world_destroy(server);
}

static void seed_server(fuzz_sow_fn* sow)
{
    sow_session(false, sow);
}

static void seed_client(fuzz_sow_fn* sow)
{
    sow_session(true, sow);
}

const fuzz_target fuzz_server = {"server", FUZZ_RECORDS, run_server, seed_server};
const fuzz_target fuzz_client = {"client", FUZZ_RECORDS, run_client, seed_client};
