#include "transport/party.h"

static void sockets_connect_and_stay_alive_without_a_poll(void** state)
{
    party* self = *state;
    self->def.timeout = 0.6;
    side* server = party_listen(self);
    side* client = party_connect(self);
    pni_sleep(2 * self->def.timeout);
    self->now += 100;
    party_tick(self);
    assert_int_equal(server->peers + client->peers, 2);
    pni_transport_send(client->transport, 1, "alive", 5, true);
    TICK_UNTIL(self, server->packets || server->farewells);
    assert_int_equal(server->farewells + client->farewells, 0);
}

static bool has_unread_reliable(const side* self)
{
    pni_ticker_lock(self->transport->lock);
    bool has = self->transport->peers.items[0]->unread_bytes > 0;
    pni_ticker_unlock(self->transport->lock);
    return has;
}

static void a_busy_side_keeps_only_the_newest_unreliable_packets(void** state)
{
    party* self = *state;
    side* server = party_listen(self);
    side* client = party_join(self);
    client->is_stalled = true;
    int count = 4 * PNI_MAX_UNREAD_UNRELIABLE;
    for (int i = 0; i < count; i++) {
        pni_transport_send(server->transport, 1, &i, sizeof i, false);
    }
    pni_transport_send(server->transport, 1, &count, sizeof count, true);
    TICK_UNTIL(self, has_unread_reliable(client));
    client->is_stalled = false;
    party_tick(self);
    assert_in_range(client->packets, PNI_MAX_UNREAD_UNRELIABLE / 2, PNI_MAX_UNREAD_UNRELIABLE + 1);
    for (size_t i = 0; i < client->packets; i++) {
        assert_int_equal(*(const int*)side_packet(client, i)->arrival.data,
                         (size_t)count + 1 - client->packets + i);
    }
}

static void thinning_spares_reliable_packets(void** state)
{
    party* self = *state;
    side* server = party_listen(self);
    side* client = party_join(self);
    for (int i = 0; i < 3000; i++) {
        pni_transport_send(server->transport, 1, &i, sizeof i, i % 10 == 0);
    }
    party_tick(self);
    int next = 0;
    for (size_t i = 0; i < client->packets; i++) {
        next += *(const int*)side_packet(client, i)->arrival.data == next ? 10 : 0;
    }
    assert_int_equal(next, 3000);
    assert_true(client->packets <= 300 + PNI_MAX_UNREAD_UNRELIABLE);
}

static void a_busy_client_holds_only_so_much(void** state)
{
    party* self = *state;
    side* server = party_listen(self);
    side* client = party_join(self);
    client->is_stalled = true;
    static const char packet[32 * 1024];
    for (double deadline = pni_now() + PATIENCE; !server->farewells; party_tick(self)) {
        assert_true(pni_now() < deadline);
        pni_ticker_lock(client->transport->lock);
        pni_link_receive(client->transport->peers.items[0],
                         &(pni_wire_message){PNI_WIRE_RELIABLE, packet, sizeof packet}, 0);
        pni_ticker_unlock(client->transport->lock);
    }
    client->is_stalled = false;
    party_tick(self);
    assert_int_equal(client->packets, PNI_MAX_UNREAD_FROM_SERVER / sizeof packet);
    assert_int_equal(client->farewell.reason, PN_NET_TIMED_OUT);
    assert_contains(server->farewell.data, "too far behind");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SOCKET_TEST(sockets_connect_and_stay_alive_without_a_poll),
        BOTH_TESTS(a_busy_side_keeps_only_the_newest_unreliable_packets),
        PIPE_TEST(thinning_spares_reliable_packets),
        SOCKET_TEST(a_busy_client_holds_only_so_much),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
