#include "transport/party.h"

#include "transport/slot.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define SHORT 0.4

static double clock_of(const party* self)
{
    return self->def.in_process ? self->now : pni_now();
}

static void nobody_answers(void** state)
{
    party* self = *state;
    ENetAddress address;
    ENetSocket deaf = open_udp(&address);
    self->def.port = address.port;
    self->def.timeout = 0.1;
    double start = clock_of(self);
    assert_int_equal(party_refusal(self), PN_NET_NO_ANSWER);
    assert_true(clock_of(self) - start >= self->def.timeout);
    enet_socket_destroy(deaf);
}

static void a_bad_name_or_port_is_named(void** state)
{
    party* self = *state;
    assert_int_equal(party_refusal(self), PN_NET_NO_ANSWER);
    assert_contains(self->clients[0].farewell.data, "a port must be");
    self->def.port = PN_DEFAULT_PORT;
    self->def.address = "";
    assert_int_equal(party_refusal(self), PN_NET_NO_ANSWER);
    assert_contains(self->clients[1].farewell.data, "no IPv4 address");
}

static void a_client_may_start_before_its_server(void** state)
{
    party* self = *state;
    ENetAddress address;
    ENetSocket placeholder = open_udp(&address);
    self->def.port = address.port;
    self->def.address = "localhost";
    side_close(party_connect(self));
    side* client = party_connect(self);
    party_pass(self, 0.15);
    enet_socket_destroy(placeholder);
    side* server = party_listen(self);
    TICK_UNTIL(self, client->peers && server->peers);
}

static void the_wait_between_tries_does_not_grow(void** state)
{
    party* self = *state;
    ENetAddress address;
    ENetSocket deaf = open_udp(&address);
    self->def.port = address.port;
    pni_transport* client = party_connect(self)->transport;
    char bytes[64];
    for (int tries = 0; tries < 4; tries++) {
        TICK_UNTIL(self, enet_socket_receive(deaf, NULL, &(ENetBuffer){bytes, sizeof bytes}, 1) > 0);
    }
    pni_ticker_lock(client->lock);
    const ENetOutgoingCommand* request = enet_list_front(&client->socket->slots->peer->sentReliableCommands);
    uint32_t milliseconds = request->roundTripTimeout;
    pni_ticker_unlock(client->lock);
    assert_in_range(milliseconds, 1, 100);
    enet_socket_destroy(deaf);
}

static void a_silent_stranger_is_sent_away(void** state)
{
    party* self = *state;
    self->def.timeout = self->def.in_process ? 60 : 0.2;
    self->def.password = "secret";
    side* server = party_listen(self);
    double start = clock_of(self);
    stranger* mute = party_knock(self, PNI_LOOPBACK);
    stranger* tongue_tied = party_greet(self, PNI_LOOPBACK);
    TICK_UNTIL(self, mute->has_ended && tongue_tied->has_ended);
    assert_int_equal(tongue_tied->reason, PN_NET_TIMED_OUT);
    assert_true(!self->def.in_process || clock_of(self) - start < PNI_STRANGER_SECONDS + 0.1);
    assert_int_equal(server->log.count, 0);
}

static void in_process_a_side_that_stops_polling_times_out(void** state)
{
    party* self = *state;
    self->def.timeout = 3;
    side* server = party_listen(self);
    side* first = party_join(self);
    side* second = party_join(self);
    party_pass(self, 10);
    first->is_stalled = true;
    party_pass(self, 2.9);
    assert_int_equal(server->farewells, 0);
    party_pass(self, 0.2);
    assert_int_equal(server->farewells, 1);
    assert_int_equal(server->farewell.reason, PN_NET_TIMED_OUT);

    server->is_stalled = true;
    party_pass(self, 2.9);
    assert_int_equal(second->farewells, 0);
    party_pass(self, 0.2);
    assert_int_equal(second->farewell.reason, PN_NET_TIMED_OUT);
}

// The copy is made before any thread starts, and the server tells the client its port through a pipe.
static void kill_the_other_side(party* self, bool is_server)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t copy = fork();
    assert_true(copy >= 0);
    self->def.timeout = copy ? SHORT : PATIENCE;
    side* here;
    if (is_server == (copy != 0)) {
        here = party_listen(self);
        assert_int_equal(write(ends[1], &self->def.port, sizeof(int)), sizeof(int));
    } else {
        assert_int_equal(read(ends[0], &self->def.port, sizeof(int)), sizeof(int));
        here = party_connect(self);
    }
    if (!copy) {
        pni_sleep(PATIENCE);
        _exit(1);
    }
    TICK_UNTIL(self, here->log.count);
    kill(copy, SIGKILL);
    waitpid(copy, NULL, 0);
    TICK_UNTIL(self, here->farewells);
    assert_int_equal(here->peers, 1);
    assert_int_equal(here->farewell.reason, PN_NET_TIMED_OUT);
    close(ends[0]);
    close(ends[1]);
}

static void a_killed_client_is_noticed(void** state)
{
    kill_the_other_side(*state, true);
}

static void a_killed_server_is_noticed(void** state)
{
    kill_the_other_side(*state, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SOCKET_TEST(a_killed_client_is_noticed),
        SOCKET_TEST(a_killed_server_is_noticed),
        BOTH_TESTS(nobody_answers),
        SOCKET_TEST(a_bad_name_or_port_is_named),
        SOCKET_TEST(a_client_may_start_before_its_server),
        SOCKET_TEST(the_wait_between_tries_does_not_grow),
        BOTH_TESTS(a_silent_stranger_is_sent_away),
        PIPE_TEST(in_process_a_side_that_stops_polling_times_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
