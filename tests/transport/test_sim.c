#include "transport/party.h"

#include "base/numbers.h"

#include <math.h>

static const pn_net_sim rough = {.latency = 200, .jitter = 40, .loss = 15, .duplicate = 10};

enum {
    COUNT = 1000
};

static int number_of(const heard* packet)
{
    return *(const int*)packet->arrival.data;
}

static void join(party* self, pn_net_sim sim, bool on_server)
{
    self->def.sim = on_server ? sim : (pn_net_sim){0};
    party_listen(self);
    self->def.sim = on_server ? (pn_net_sim){0} : sim;
    party_join(self);
}

static void exchange_numbers(party* self, bool reliable)
{
    for (int i = 0; i < COUNT; i++) {
        pni_transport_send(self->server.transport, 1, &i, sizeof i, reliable);
        pni_transport_send(self->clients[0].transport, 1, &i, sizeof i, reliable);
        if (i % 10 == 9) {
            party_tick(self);
        }
    }
    for (int i = 0; i < 60; i++) {
        party_tick(self);
    }
}

static int ticks_from(party* self, side* from, side* to)
{
    size_t before = to->packets;
    double start = self->now;
    pni_transport_send(from->transport, 1, "ping", 4, false);
    TICK_UNTIL(self, to->packets > before);
    return (int)lround((self->now - start) / TICK);
}

// Without a simulation each way takes one tick here. The server ticks first, so what it has held reaches the
// client within the same tick.
static void a_server_adds_half_the_latency_each_way(void** state)
{
    party* self = *state;
    join(self, (pn_net_sim){.latency = 100}, true);
    for (int i = 0; i < 50; i++) {
        assert_int_equal(ticks_from(self, &self->server, self->clients), 3);
        assert_int_equal(ticks_from(self, self->clients, &self->server), 1 + 3);
    }
}

static void so_does_a_client(void** state)
{
    party* self = *state;
    join(self, (pn_net_sim){.latency = 100}, false);
    assert_int_equal(ticks_from(self, &self->server, self->clients), 1 + 3);
    assert_int_equal(ticks_from(self, self->clients, &self->server), 1 + 3);
}

static void assert_roughly_treated(const side* receiver)
{
    int seen[COUNT] = {0};
    int counts[3] = {0};
    int overtaken = 0;
    for (size_t i = 0; i < receiver->packets; i++) {
        int number = number_of(side_packet(receiver, i));
        overtaken += !seen[number]++ && i > 0 && number < number_of(side_packet(receiver, i - 1));
    }
    for (int i = 0; i < COUNT; i++) {
        assert_in_range(seen[i], 0, 2);
        counts[seen[i]]++;
    }
    assert_in_range(counts[0], 110, 190);
    assert_in_range(counts[2], 55, 115);
    assert_true(overtaken > 100);
}

static void unreliable_packets_are_lost_doubled_and_overtaken_both_ways(void** state)
{
    party* self = *state;
    join(self, rough, false);
    exchange_numbers(self, false);
    assert_roughly_treated(&self->server);
    assert_roughly_treated(self->clients);
}

static void reliable_packets_come_once_and_in_order(void** state)
{
    party* self = *state;
    join(self, rough, true);
    exchange_numbers(self, true);
    TICK_UNTIL(self, self->server.packets >= COUNT && self->clients->packets >= COUNT);
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(number_of(side_packet(&self->server, (size_t)i)), i);
        assert_int_equal(number_of(side_packet(self->clients, (size_t)i)), i);
    }
    assert_int_equal(self->server.packets + self->clients->packets, 2 * COUNT);
}

static void a_lost_reliable_packet_comes_a_round_trip_later(void** state)
{
    party* self = *state;
    join(self, (pn_net_sim){.latency = 100, .loss = 100}, true);
    double start = self->now;
    pni_transport_send(self->server.transport, 1, "never", 5, false);
    pni_transport_send(self->server.transport, 1, "late", 4, true);
    party_pass(self, 1);
    assert_int_equal(self->clients->packets, 1);
    assert_int_equal(lround((side_packet(self->clients, 0)->at - start) * 1000), 150);
}

static void a_farewell_is_last_and_loses_nothing_reliable(void** state)
{
    party* self = *state;
    self->def.sim = rough;
    side* server = party_listen(self);
    side* client = party_join(self);
    for (int i = 0; i < 100; i++) {
        pni_transport_send(client->transport, 1, &i, sizeof i, true);
        pni_transport_send(client->transport, 1, "x", 1, false);
    }
    side_close(client);
    TICK_UNTIL(self, server->farewells);
    for (int i = 0; i < 60; i++) {
        party_tick(self);
    }
    int reliable = 0;
    for (size_t i = 0; i < server->packets; i++) {
        reliable += side_packet(server, i)->arrival.size == sizeof(int);
    }
    assert_int_equal(reliable, 100);
    assert_int_equal(server->log.items[server->log.count - 1].arrival.kind, PNI_ARRIVED_FAREWELL);
}

static uint64_t hash_log(uint64_t hash, const side* self)
{
    for (const heard* entry = self->log.items; entry < self->log.items + self->log.count; entry++) {
        hash = pni_mix(pni_mix(hash, entry->arrival.kind), entry->arrival.peer);
        hash = pni_mix_bytes(pni_mix_bytes(hash, &entry->at, sizeof entry->at), entry->arrival.data,
                             entry->arrival.size);
    }
    return hash;
}

// Clients come, go, are kicked and chatter, always by the same plan.
static uint64_t hash_of_a_run(uint64_t seed)
{
    void* state;
    party_set_up_in_process(&state);
    party* self = state;
    self->def.sim = rough;
    self->def.seed = seed;
    self->def.password = "secret";
    self->def.max_peers = 6;
    party_listen(self);
    party_connect(self);
    uint64_t plan = 1;
    for (int tick = 0; tick < 2000; tick++) {
        uint64_t roll = pni_random(&plan);
        size_t index = (roll >> 32) % (size_t)self->client_count;
        side* client = &self->clients[index];
        if (roll % 40 == 0 && self->client_count < MAX_CLIENTS) {
            party_connect(self);
        } else if (roll % 40 == 1) {
            side_close(client);
        } else if (roll % 40 == 2) {
            pni_transport_drop(self->server.transport, (pni_peer_id)index, PN_NET_KICKED, NULL);
        } else if (client->transport) {
            pni_transport_send(client->transport, 1, &tick, sizeof tick, roll & 256);
        }
        pni_transport_send(self->server.transport, (pni_peer_id)index, &tick, sizeof tick, roll & 512);
        party_tick(self);
    }
    assert_true(self->server.peers > 6 && self->server.farewells > 0 && self->server.packets > 100);
    uint64_t hash = hash_log(0, &self->server);
    for (int i = 0; i < self->client_count; i++) {
        hash = hash_log(hash, &self->clients[i]);
    }
    party_tear_down(&state);
    return hash;
}

static void a_run_follows_from_its_seed(void** state)
{
    (void)state;
    assert_int_equal(hash_of_a_run(1), hash_of_a_run(1));
    assert_int_not_equal(hash_of_a_run(1), hash_of_a_run(2));
}

static void settings_are_read_as_people_type_them(void** state)
{
    (void)state;
    pn_net_sim sim;
    pn_error error;
    assert_true(pni_net_sim_parse("latency=200,jitter=40,loss=15,duplicate=10", &sim, &error));
    assert_memory_equal(&sim, &rough, sizeof sim);
    assert_true(pni_net_sim_parse(" Loss = 2.5% , latency=80 ms,", &sim, &error));
    assert_memory_equal(&sim, (&(pn_net_sim){.latency = 80, .loss = 2.5f}), sizeof sim);

    const char* wrong[][2] = {
        {"lag=5", "\"lag\" is not latency"},
        {"100", "\"100\" is not latency"},
        {"loss", "loss must be"},
        {"loss=101", "from 0 to 100 %"},
        {"jitter=-1", "not \"-1\""},
        {"latency=nan", "not \"nan\""},
        {"latency=1s", "not \"1s\""},
        {"latency=1.2.3", "latency must be"},
        {"latency=10001", "to 10000 ms"},
    };
    for (size_t i = 0; i < PNI_COUNT(wrong); i++) {
        assert_false(pni_net_sim_parse(wrong[i][0], &sim, &error));
        assert_contains(error.message, wrong[i][1]);
        assert_float_equal(sim.latency, 80, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PIPE_TEST(a_server_adds_half_the_latency_each_way),
        PIPE_TEST(so_does_a_client),
        BOTH_TESTS(unreliable_packets_are_lost_doubled_and_overtaken_both_ways),
        BOTH_TESTS(reliable_packets_come_once_and_in_order),
        PIPE_TEST(a_lost_reliable_packet_comes_a_round_trip_later),
        BOTH_TESTS(a_farewell_is_last_and_loses_nothing_reliable),
        cmocka_unit_test(a_run_follows_from_its_seed),
        cmocka_unit_test(settings_are_read_as_people_type_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
