#include "transport/party.h"

#define HOME 0x0a000001u
#define ELSEWHERE 0x0a000002u

static void a_client_is_told_why_it_is_refused(void** state)
{
    party* self = *state;
    self->def.password = "right";
    self->def.max_peers = 1;
    side* server = party_listen(self);
    pni_transport_def right = self->def;

    self->def.password = "Right";
    assert_int_equal(party_refusal(self), PN_NET_WRONG_PASSWORD);
    self->def.password = NULL;
    assert_int_equal(party_refusal(self), PN_NET_WRONG_PASSWORD);
    assert_string_equal(self->clients[1].farewell.data, "the server needs a password");
    self->def.schema ^= UINT64_C(1) << 63;
    assert_int_equal(party_refusal(self), PN_NET_DIFFERENT_SCHEMA);
    self->def.game ^= UINT64_C(1) << 63;
    assert_int_equal(party_refusal(self), PN_NET_DIFFERENT_GAME);
    assert_int_equal(server->log.count, 0);

    self->def = right;
    party_join(self);
    assert_int_equal(party_refusal(self), PN_NET_FULL);
    assert_int_equal(server->log.count, 1);
    assert_int_equal(server->log.items[0].arrival.peer, 1);
}

static void a_server_without_a_password_ignores_one(void** state)
{
    party* self = *state;
    self->def.password = "";
    party_listen(self);
    self->def.password = "needless";
    party_join(self);
}

static void a_server_may_have_no_places(void** state)
{
    party* self = *state;
    self->def.max_peers = 0;
    party_listen(self);
    assert_int_equal(party_refusal(self), PN_NET_FULL);
}

static void another_version_of_the_protocol_is_named(void** state)
{
    party* self = *state;
    party_listen(self);
    stranger* newer = party_knock(self, HOME);
    stranger_send(newer, PNI_WIRE_HELLO, (uint8_t[100]){9}, 100);
    TICK_UNTIL(self, newer->has_ended);
    assert_int_equal(newer->reason, PN_NET_DIFFERENT_SCHEMA);
    assert_contains(newer->text, "the client version 9");
}

static void a_stranger_reaches_no_game(void** state)
{
    party* self = *state;
    self->def.password = "secret";
    side* server = party_listen(self);
    static const uint8_t bytes[PNI_MAX_FROM_STRANGER + 1] = {PNI_PROTOCOL_VERSION};
    const pni_wire_message wrong[] = {
        {PNI_WIRE_RELIABLE, bytes, 5},  {PNI_WIRE_UNRELIABLE, bytes, 5},
        {PNI_WIRE_WELCOME, bytes, 0},   {PNI_WIRE_HELLO, bytes, 3},
        {PNI_WIRE_HELLO, bytes, 21},    {PNI_WIRE_HELLO, bytes, sizeof bytes},
        {PNI_WIRE_RESPONSE, bytes, 31}, {PNI_WIRE_CHALLENGE, bytes, 48},
        {PNI_WIRE_FAREWELL, bytes, 0},  {200, bytes, 1},
    };
    for (size_t i = 0; i < 2 * PNI_COUNT(wrong); i++) {
        stranger* intruder = i % 2 ? party_greet(self, HOME) : party_knock(self, HOME);
        TICK_UNTIL(self, intruder->is_connected);
        stranger_send(intruder, wrong[i / 2].kind, wrong[i / 2].data, wrong[i / 2].size);
        TICK_UNTIL(self, intruder->has_ended);
        assert_int_equal(intruder->reason, PN_NET_NONSENSE);
    }
    party_tick(self);
    assert_int_equal(server->log.count, 0);
}

static pni_key key_for(const party* self, const stranger* guesser, const char* password)
{
    pni_key key = pni_key_of(password, GAME);
    assert_true(self->def.in_process || pni_key_stretch(&key, &guesser->challenge));
    return key;
}

static void respond(party* self, stranger* guesser, pni_key response)
{
    stranger_send(guesser, PNI_WIRE_RESPONSE, &response, sizeof response);
    TICK_UNTIL(self, guesser->is_in || guesser->has_ended);
}

static void an_overheard_response_is_no_use(void** state)
{
    party* self = *state;
    self->def.password = "secret";
    party_listen(self);
    stranger* honest = party_greet(self, HOME);
    pni_key key = key_for(self, honest, "secret");
    pni_key response = pni_challenge_answer(&honest->challenge, &key);
    respond(self, honest, response);
    assert_true(honest->is_in);

    stranger* parrot = party_greet(self, HOME);
    respond(self, parrot, response);
    assert_int_equal(parrot->reason, PN_NET_WRONG_PASSWORD);
}

static void a_socket_takes_only_the_stretched_key(void** state)
{
    party* self = *state;
    self->def.password = "secret";
    party_listen(self);
    stranger* hasty = party_greet(self, HOME);
    pni_key key = pni_key_of("secret", GAME);
    respond(self, hasty, pni_challenge_answer(&hasty->challenge, &key));
    assert_int_equal(hasty->reason, PN_NET_WRONG_PASSWORD);
}

static void guesses_are_counted_across_parallel_connections(void** state)
{
    party* self = *state;
    self->def.password = "secret";
    party_listen(self);
    stranger* guessers[PNI_FREE_GUESSES + 2];
    for (size_t i = 0; i < PNI_COUNT(guessers); i++) {
        guessers[i] = party_greet(self, HOME);
    }
    for (int i = 0; i <= PNI_FREE_GUESSES; i++) {
        respond(self, guessers[i], (pni_key){{(uint8_t)i}});
        assert_int_equal(guessers[i]->reason,
                         i < PNI_FREE_GUESSES ? PN_NET_WRONG_PASSWORD : PN_NET_TOO_MANY_GUESSES);
    }
    stranger* lucky = guessers[PNI_FREE_GUESSES + 1];
    pni_key key = key_for(self, lucky, "secret");
    respond(self, lucky, pni_challenge_answer(&lucky->challenge, &key));
    assert_int_equal(lucky->reason, PN_NET_TOO_MANY_GUESSES);
}

static void a_guesser_waits_and_others_do_not(void** state)
{
    party* self = *state;
    self->def.password = "secret";
    party_listen(self);
    self->def.password = "wrong";
    for (int i = 0; i < PNI_FREE_GUESSES; i++) {
        assert_int_equal(party_refusal(self), PN_NET_WRONG_PASSWORD);
    }
    stranger* other = party_greet(self, ELSEWHERE);
    pni_key key = key_for(self, other, "secret");
    respond(self, other, pni_challenge_answer(&other->challenge, &key));
    assert_true(other->is_in);

    party_pass(self, PNI_SECONDS_PER_GUESS - 1);
    assert_int_equal(party_refusal(self), PN_NET_TOO_MANY_GUESSES);
    party_pass(self, 1);
    assert_int_equal(party_refusal(self), PN_NET_WRONG_PASSWORD);
    assert_int_equal(party_refusal(self), PN_NET_TOO_MANY_GUESSES);
}

static void a_crowd_of_guessers_is_bounded_and_clears_nobody(void** state)
{
    (void)state;
    pni_guessers guessers = {0};
    for (int i = 0; i < PNI_FREE_GUESSES; i++) {
        pni_count_wrong_guess(&guessers, 0, 0);
    }
    for (uint32_t address = 1; address < 3 * PNI_MAX_GUESSERS; address++) {
        pni_count_wrong_guess(&guessers, address, 1);
    }
    assert_int_equal(guessers.count, PNI_MAX_GUESSERS);
    assert_false(pni_may_guess(&guessers, 0, 2));
    free(guessers.items);
}

static void one_address_gets_a_share_of_the_places(void** state)
{
    party* self = *state;
    int share = self->def.max_peers / 4;
    party_listen(self);
    for (int i = 0; i < share; i++) {
        assert_true(party_greet(self, HOME)->is_in);
    }
    stranger* late = party_greet(self, HOME);
    assert_int_equal(late->reason, PN_NET_FULL);
    assert_contains(late->text, "this address");
    assert_true(party_greet(self, ELSEWHERE)->is_in);
}

static void a_household_may_fill_a_small_server(void** state)
{
    party* self = *state;
    self->def.max_peers = PNI_PLACES_PER_ADDRESS;
    party_listen(self);
    for (int i = 0; i < PNI_PLACES_PER_ADDRESS; i++) {
        assert_true(party_greet(self, HOME)->is_in);
    }
}

static void this_machine_may_bring_all_64_at_once(void** state)
{
    party* self = *state;
    self->def.password = self->def.in_process ? "secret" : NULL;
    side* server = party_listen(self);
    for (int i = 0; i < 64; i++) {
        party_connect(self);
    }
    for (int i = 0; i < 64; i++) {
        TICK_UNTIL(self, self->clients[i].peers);
    }
    assert_int_equal(party_refusal(self), PN_NET_FULL);
    assert_int_equal(server->peers, 64);
    assert_int_equal(server->farewells, 0);
}

static void a_place_passes_on_only_after_the_game_has_heard_the_farewell(void** state)
{
    party* self = *state;
    self->def.max_peers = 1;
    side* server = party_listen(self);
    side* first = party_join(self);
    server->is_stalled = true;
    side_close(first);
    side* second = party_connect(self);
    party_pass(self, 0.05);
    assert_int_equal(second->log.count, 0);
    server->is_stalled = false;
    TICK_UNTIL(self, second->peers && server->peers == 2);
    assert_int_equal(server->log.items[1].arrival.kind, PNI_ARRIVED_FAREWELL);
    assert_int_equal(server->log.items[2].arrival.peer, 2);
}

static void the_last_place_goes_to_one_of_two_that_were_challenged(void** state)
{
    party* self = *state;
    self->def.password = "secret";
    self->def.max_peers = 1;
    party_listen(self);
    stranger* slow = party_greet(self, HOME);
    party_join(self);
    pni_key key = key_for(self, slow, "secret");
    respond(self, slow, pni_challenge_answer(&slow->challenge, &key));
    assert_int_equal(slow->reason, PN_NET_FULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BOTH_TESTS(a_client_is_told_why_it_is_refused),
        BOTH_TESTS(a_server_without_a_password_ignores_one),
        BOTH_TESTS(a_server_may_have_no_places),
        BOTH_TESTS(another_version_of_the_protocol_is_named),
        BOTH_TESTS(a_stranger_reaches_no_game),
        BOTH_TESTS(an_overheard_response_is_no_use),
        SOCKET_TEST(a_socket_takes_only_the_stretched_key),
        BOTH_TESTS(guesses_are_counted_across_parallel_connections),
        PIPE_TEST(a_guesser_waits_and_others_do_not),
        cmocka_unit_test(a_crowd_of_guessers_is_bounded_and_clears_nobody),
        PIPE_TEST(one_address_gets_a_share_of_the_places),
        PIPE_TEST(a_household_may_fill_a_small_server),
        BOTH_TESTS(this_machine_may_bring_all_64_at_once),
        BOTH_TESTS(a_place_passes_on_only_after_the_game_has_heard_the_farewell),
        PIPE_TEST(the_last_place_goes_to_one_of_two_that_were_challenged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
