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

static void a_farewell_is_cleaned_and_cut_between_characters(void** state)
{
    party* self = *state;
    side* server = party_listen(self);
    side* client = party_join(self);
    char text[400] = "a\x1b[2J\nb\xff\xc2\x9b\xe2\x80\xae"
                     "c";
    for (int i = 0; i < 100; i++) {
        strcat(text, "é");
    }
    pni_transport_drop(server->transport, 1, PN_NET_KICKED, text);
    TICK_UNTIL(self, client->farewells);
    assert_memory_equal(client->farewell.data, "a [2J b?  cé", 13);
    assert_int_equal(client->farewell.size, PNI_MAX_FAREWELL - 1);
}

static void a_client_can_only_say_that_it_left(void** state)
{
    party* self = *state;
    side* server = party_listen(self);
    stranger* liar = party_greet(self, PNI_LOOPBACK);
    stranger_send(liar, PNI_WIRE_FAREWELL, (char[]){PN_NET_KICKED, 'a', '\0', '\r', 'b'}, 5);
    TICK_UNTIL(self, server->farewells);
    assert_int_equal(server->farewell.reason, PN_NET_LEFT);
    assert_string_equal(server->farewell.data, "a  b");
}

static void a_packet_past_its_limit_ends_the_connection_on_both_sides(void** state)
{
    party* self = *state;
    side* server = party_listen(self);
    side* client = party_join(self);
    static const char large[PNI_MAX_UNRELIABLE + 1];
    pni_transport_send(server->transport, 7, large, sizeof large, false);
    pni_transport_send(server->transport, 1, large, 0, false);
    pni_transport_send(server->transport, 1, large, sizeof large, false);
    TICK_UNTIL(self, client->farewells && server->farewells);
    assert_int_equal(client->packets, 0);
    assert_int_equal(client->farewell.reason, PN_NET_NONSENSE);
    assert_string_equal(server->farewell.data, "a packet is too large to send");
}

static void a_server_takes_both_kinds_of_client_at_once(void** state)
{
    party* self = *state;
    self->def.password = "both";
    side* server = party_listen(self);
    side* far = party_join(self);
    self->def.in_process = true;
    side* near = party_join(self);
    self->def.in_process = false;
    assert_int_equal(pni_transport_port(near->transport), 0);
    for (int i = 0; i < 200; i++) {
        pni_transport_send(far->transport, 1, "far", 3, true);
        pni_transport_send(near->transport, 1, "near", 4, true);
        pni_transport_send(server->transport, 2, "back", 4, true);
        party_tick(self);
    }
    TICK_UNTIL(self, server->packets == 400 && near->packets == 200);
    side_close(server);
    TICK_UNTIL(self, far->farewells && near->farewells);
    assert_int_equal(far->packets, 0);
}

static void listening_says_why_it_cannot(void** state)
{
    party* self = *state;
    party_listen(self);
    pn_error error;
    assert_null(pni_transport_listen(&self->def, &error));
    assert_contains(error.message, "already in use");
    self->def.port = 65536;
    assert_null(pni_transport_listen(&self->def, &error));
    assert_contains(error.message, "from 0 to 65535");
    self->def.address = "127.0.0.1.1";
    assert_null(pni_transport_listen(&self->def, &error));
    assert_contains(error.message, "must be an IPv4 address");
    self->def.max_peers = PN_MAX_NET_PLAYERS + 1;
    assert_null(pni_transport_listen(&self->def, &error));
    assert_contains(error.message, "up to 1024 players");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BOTH_TESTS(packets_of_every_size_arrive_whole_and_in_order),
        BOTH_TESTS(a_dropped_peer_gets_its_packets_and_then_the_farewell),
        BOTH_TESTS(either_side_may_close_first),
        BOTH_TESTS(a_farewell_is_cleaned_and_cut_between_characters),
        BOTH_TESTS(a_client_can_only_say_that_it_left),
        BOTH_TESTS(a_packet_past_its_limit_ends_the_connection_on_both_sides),
        SOCKET_TEST(a_server_takes_both_kinds_of_client_at_once),
        SOCKET_TEST(listening_says_why_it_cannot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
