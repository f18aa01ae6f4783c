#include "transport/party.h"

static int set_up(void** state, bool in_process)
{
    party* self = pni_alloc(sizeof *self);
    self->def =
        (pni_transport_def){"127.0.0.1", 0, in_process, GAME, SCHEMA, .max_peers = 64, .timeout = PATIENCE};
    self->now = 1000;
    *state = self;
    return 0;
}

int party_set_up_in_process(void** state)
{
    return set_up(state, true);
}

int party_set_up_on_sockets(void** state)
{
    return set_up(state, false);
}

void side_close(side* self)
{
    pni_transport_close(self->transport);
    self->transport = NULL;
}

static void release(side* self)
{
    side_close(self);
    for (size_t i = 0; i < self->log.count; i++) {
        free((char*)self->log.items[i].arrival.data);
    }
    free(self->log.items);
}

int party_tear_down(void** state)
{
    party* self = *state;
    for (int i = 0; i < self->stranger_count; i++) {
        stranger_free(&self->strangers[i]);
    }
    release(&self->server);
    for (int i = 0; i < self->client_count; i++) {
        release(&self->clients[i]);
    }
    free(self);
    return 0;
}

side* party_listen(party* self)
{
    pn_error error;
    self->server.transport = pni_transport_listen(&self->def, &error);
    if (!self->server.transport) {
        fail_msg("%s", error.message);
    }
    self->def.port = pni_transport_port(self->server.transport);
    return &self->server;
}

side* party_connect(party* self)
{
    assert_true(self->client_count < MAX_CLIENTS);
    side* client = &self->clients[self->client_count++];
    client->transport = pni_transport_connect(&self->def, self->server.transport);
    return client;
}

side* party_join(party* self)
{
    size_t before = self->server.peers;
    side* client = party_connect(self);
    TICK_UNTIL(self, client->farewells || (client->peers && self->server.peers > before));
    assert_int_equal(client->farewells, 0);
    return client;
}

pn_net_reason party_refusal(party* self)
{
    side* client = party_connect(self);
    TICK_UNTIL(self, client->farewells || client->peers);
    assert_int_equal(client->log.count, 1);
    assert_int_equal(client->farewell.peer, 1);
    return client->farewell.reason;
}

static void remember(void* context, const pni_arrival* arrival)
{
    side* self = context;
    heard copy = {*arrival, self->now};
    copy.arrival.data = memcpy(pni_alloc(arrival->size + 1), arrival->data, arrival->size);
    pni_push(self->log, copy);
    self->peers += arrival->kind == PNI_ARRIVED_PEER;
    self->packets += arrival->kind == PNI_ARRIVED_PACKET;
    if (arrival->kind == PNI_ARRIVED_FAREWELL) {
        self->farewells++;
        self->farewell = copy.arrival;
    }
}

static void tick(side* self, double now)
{
    if (self->transport && !self->is_stalled) {
        self->now = now;
        pni_transport_poll(self->transport, now, remember, self);
        pni_transport_flush(self->transport);
    }
}

void party_tick(party* self)
{
    self->now += TICK;
    tick(&self->server, self->now);
    for (int i = 0; i < self->client_count; i++) {
        tick(&self->clients[i], self->now);
    }
    for (int i = 0; i < self->stranger_count; i++) {
        stranger_update(&self->strangers[i]);
    }
    if (!self->def.in_process) {
        pni_sleep(0.0005);
    }
}

void party_pass(party* self, double seconds)
{
    double end = seconds + (self->def.in_process ? self->now : pni_now());
    while ((self->def.in_process ? self->now : pni_now()) < end) {
        party_tick(self);
    }
}

const heard* side_packet(const side* self, size_t index)
{
    for (size_t i = 0; i < self->log.count; i++) {
        if (self->log.items[i].arrival.kind == PNI_ARRIVED_PACKET && index-- == 0) {
            return &self->log.items[i];
        }
    }
    fail_msg("there are only %zu packets", self->packets);
    return NULL;
}

ENetAddress loopback_at(int port)
{
    return (ENetAddress){ENET_HOST_TO_NET_32(PNI_LOOPBACK), (uint16_t)port};
}

ENetSocket open_udp(ENetAddress* address)
{
    ENetSocket udp = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    *address = loopback_at(0);
    assert_int_equal(enet_socket_bind(udp, address), 0);
    assert_int_equal(enet_socket_get_address(udp, address), 0);
    enet_socket_set_option(udp, ENET_SOCKOPT_NONBLOCK, 1);
    return udp;
}
