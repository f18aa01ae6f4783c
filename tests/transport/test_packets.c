#include "transport/party.h"

#include "base/numbers.h"

static char* make_noise(size_t size)
{
    char* noise = pni_alloc(size);
    uint64_t random = size;
    for (size_t i = 0; i < size; i++) {
        noise[i] = (char)pni_random(&random);
    }
    return noise;
}

static void send_sizes(party* self, side* from, side* to, const size_t* sizes, size_t count, bool reliable)
{
    size_t before = to->packets;
    for (size_t i = 0; i < count; i++) {
        char* noise = make_noise(sizes[i]);
        pni_transport_send(from->transport, 1, noise, sizes[i], reliable);
        free(noise);
    }
    TICK_UNTIL(self, to->packets == before + count);
    for (size_t i = 0; i < count; i++) {
        const pni_arrival* packet = &side_packet(to, before + i)->arrival;
        char* noise = make_noise(sizes[i]);
        assert_int_equal(packet->peer, 1);
        assert_int_equal(packet->size, sizes[i]);
        assert_memory_equal(packet->data, noise, sizes[i]);
        free(noise);
    }
}

static void packets_of_every_size_arrive_whole_and_in_order(void** state)
{
    party* self = *state;
    self->def.password = "open sesame";
    side* server = party_listen(self);
    side* client = party_join(self);
    size_t small[] = {1, 7, 8, PNI_MAX_UNRELIABLE};
    size_t up[] = {1, 1145, 1146, 1147, 1150, 1151, PNI_MAX_FROM_CLIENT, 2};
    size_t down[] = {3, PNI_MAX_FROM_SERVER, 1, 65536};
    send_sizes(self, client, server, small, PNI_COUNT(small), false);
    send_sizes(self, server, client, small, PNI_COUNT(small), false);
    send_sizes(self, client, server, up, PNI_COUNT(up), true);
    send_sizes(self, server, client, down, PNI_COUNT(down), true);
    assert_int_equal(server->farewells + client->farewells, 0);
}

static void a_dropped_peer_gets_its_packets_and_then_the_farewell(void** state)
{
    party* self = *state;
    self->def.max_peers = 1;
    side* server = party_listen(self);
    side* client = party_join(self);
    char* noise = make_noise(300000);
    pni_transport_send(client->transport, 1, "unheard", 7, true);
    pni_transport_send(server->transport, 1, noise, 300000, true);
    free(noise);
    pni_transport_drop(server->transport, 1, PN_NET_KICKED, "Spielverderber ☹");
    pni_transport_send(server->transport, 1, "late", 4, true);
    party_join(self);
    TICK_UNTIL(self, client->farewells);

    assert_int_equal(client->log.count, 3);
    assert_int_equal(side_packet(client, 0)->arrival.size, 300000);
    assert_int_equal(client->farewell.reason, PN_NET_KICKED);
    assert_string_equal(client->farewell.data, "Spielverderber ☹");
    assert_int_equal(server->log.count, 2);
    assert_int_equal(server->log.items[1].arrival.peer, 2);
}

static void either_side_may_close_first(void** state)
{
    party* self = *state;
    side* server = party_listen(self);
    side* first = party_join(self);
    side* second = party_join(self);
    pni_transport_send(first->transport, 1, "bye", 3, true);
    side_close(first);
    TICK_UNTIL(self, server->farewells);
    assert_string_equal(side_packet(server, 0)->arrival.data, "bye");
    assert_int_equal(server->farewell.peer, 1);
    assert_int_equal(server->farewell.reason, PN_NET_LEFT);

    pni_transport_send(server->transport, 2, "the end", 7, true);
    side_close(server);
    TICK_UNTIL(self, second->farewells);
    assert_string_equal(side_packet(second, 0)->arrival.data, "the end");
    assert_int_equal(second->farewell.reason, PN_NET_CLOSED);
    pni_transport_send(second->transport, 1, "hello?", 6, true);
    party_tick(self);
    assert_int_equal(second->log.count, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BOTH_TESTS(packets_of_every_size_arrive_whole_and_in_order),
        BOTH_TESTS(a_dropped_peer_gets_its_packets_and_then_the_farewell),
        BOTH_TESTS(either_side_may_close_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
