#include "transport/party.h"

static const char filler[PNI_MAX_FROM_SERVER];

// The first client has been dropped, and the second still plays.
static void assert_only_first_is_dropped(party* self, pn_net_reason reason, const char* text)
{
    side* server = &self->server;
    side* bystander = &self->clients[self->client_count - 1];
    TICK_UNTIL(self, server->farewells);
    assert_int_equal(server->farewell.peer, 1);
    assert_int_equal(server->farewell.reason, reason);
    assert_contains(server->farewell.data, text);

    size_t before = server->packets;
    pni_transport_send(bystander->transport, 1, "here", 4, true);
    pni_transport_send(server->transport, 2, "there", 5, true);
    TICK_UNTIL(self, server->packets > before && bystander->packets);
    assert_int_equal(side_packet(server, before)->arrival.peer, 2);
    assert_int_equal(server->farewells, 1);
}

static side* join_two(party* self)
{
    party_listen(self);
    side* first = party_join(self);
    party_join(self);
    return first;
}

static void flood(party* self, side* client, int count, size_t size, bool reliable)
{
    for (double deadline = pni_now() + PATIENCE; !client->farewells; party_tick(self)) {
        assert_true(pni_now() < deadline);
        for (int i = 0; i < count; i++) {
            pni_transport_send(client->transport, 1, filler, size, reliable);
        }
    }
    assert_int_equal(client->farewell.reason, PN_NET_FLOODED);
}

static void too_many_packets_are_a_flood(void** state)
{
    flood(*state, join_two(*state), 1000, 1, false);
    assert_only_first_is_dropped(*state, PN_NET_FLOODED, "too many packets");
}

static void too_many_bytes_are_a_flood(void** state)
{
    flood(*state, join_two(*state), 3, PNI_MAX_FROM_CLIENT, true);
    assert_only_first_is_dropped(*state, PN_NET_FLOODED, "too many bytes");
}

static void too_much_for_a_busy_server_is_a_flood(void** state)
{
    party* self = *state;
    side* client = join_two(self);
    self->server.is_stalled = true;
    flood(self, client, 1, PNI_MAX_FROM_CLIENT, true);
    self->server.is_stalled = false;
    assert_only_first_is_dropped(self, PN_NET_FLOODED, "more than the server could read");
    assert_in_range(self->server.packets, 100, PNI_MAX_UNREAD_FROM_CLIENT / PNI_MAX_FROM_CLIENT + 2);
}

static void pings_count_toward_a_flood(void** state)
{
    party* self = *state;
    party_listen(self);
    stranger* pinger = party_greet(self, PNI_LOOPBACK);
    party_join(self);
    ENetPeer* peer = pinger->host->peers;
    uint8_t ping[6] = {(uint8_t)(peer->outgoingSessionID << 4), (uint8_t)peer->outgoingPeerID,
                       ENET_PROTOCOL_COMMAND_PING};
    for (double deadline = pni_now() + PATIENCE; !self->server.farewells; party_tick(self)) {
        assert_true(pni_now() < deadline);
        for (int i = 0; i < 200; i++) {
            enet_socket_send(pinger->host->socket, &peer->address, &(ENetBuffer){ping, sizeof ping}, 1);
        }
    }
    assert_only_first_is_dropped(self, PN_NET_FLOODED, "too many packets");
}

static void the_fastest_honest_client_outlasts_stalls_of_both_sides(void** state)
{
    party* self = *state;
    side* server = party_listen(self);
    side* client = party_join(self);
    for (int tick = 0; tick < 60 * 40; tick++) {
        int second = tick / 60;
        server->is_stalled = second >= 5 && second < 20;
        client->is_stalled = second >= 25 && second < 29;
        int due = tick == 29 * 60 ? 4000 : 17;
        for (int i = 0; i < due && !client->is_stalled; i++) {
            pni_transport_send(client->transport, 1, filler, PNI_MAX_UNRELIABLE, false);
        }
        pni_transport_send(client->transport, 1, filler, 200, true);
        party_tick(self);
    }
    assert_int_equal(server->farewells + client->farewells, 0);
}

static void a_burst_of_three_seconds_is_no_flood(void** state)
{
    party* self = *state;
    side* server = party_listen(self);
    side* client = party_join(self);
    for (int i = 0; i < 3 * PNI_MAX_PACKET_RATE; i++) {
        pni_transport_send(client->transport, 1, filler, 100, true);
    }
    TICK_UNTIL(self, server->farewells || server->packets == 3 * PNI_MAX_PACKET_RATE);
    assert_int_equal(server->farewells, 0);
}

static void a_client_that_does_not_keep_up_is_dropped(void** state)
{
    party* self = *state;
    side* client = join_two(self);
    client->is_stalled = true;
    // A socket's thread would go on taking packets.
    pni_ticker_lock(client->transport->ticker);
    for (int i = 0; i < PNI_MAX_BACKLOG / PNI_MAX_FROM_SERVER + 2; i++) {
        pni_transport_send(self->server.transport, 1, filler, sizeof filler, true);
    }
    pni_ticker_unlock(client->transport->ticker);
    assert_only_first_is_dropped(self, PN_NET_TIMED_OUT, "too far behind");
    client->is_stalled = false;
    TICK_UNTIL(self, client->farewells);
    assert_int_equal(client->farewell.reason, PN_NET_TIMED_OUT);
}

static void a_wrong_message_from_a_peer_is_nonsense(void** state)
{
    party* self = *state;
    side* server = party_listen(self);
    const pni_wire_message wrong[] = {
        {PNI_WIRE_RELIABLE, filler, PNI_MAX_FROM_CLIENT + 1},
        {PNI_WIRE_RELIABLE, filler, 0},
        {PNI_WIRE_UNRELIABLE, filler, 0},
        {PNI_WIRE_HELLO, filler, 20},
        {PNI_WIRE_WELCOME, filler, 0},
    };
    for (size_t i = 0; i < PNI_COUNT(wrong); i++) {
        stranger_send(party_greet(self, PNI_LOOPBACK), wrong[i].kind, wrong[i].data, wrong[i].size);
        TICK_UNTIL(self, server->farewells > i);
        assert_int_equal(server->farewell.reason, PN_NET_NONSENSE);
    }
    assert_int_equal(server->packets, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BOTH_TESTS(too_many_packets_are_a_flood),
        BOTH_TESTS(too_many_bytes_are_a_flood),
        BOTH_TESTS(too_much_for_a_busy_server_is_a_flood),
        SOCKET_TEST(pings_count_toward_a_flood),
        PIPE_TEST(the_fastest_honest_client_outlasts_stalls_of_both_sides),
        BOTH_TESTS(a_burst_of_three_seconds_is_no_flood),
        BOTH_TESTS(a_client_that_does_not_keep_up_is_dropped),
        BOTH_TESTS(a_wrong_message_from_a_peer_is_nonsense),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
