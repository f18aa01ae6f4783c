// pinion run, as a server and its clients.
#include "app/recording.h"
#include "cli/match.h"
#include "support/sidecar.h"

#include <poll.h>
#include <sys/wait.h>

#define QUIT_WHEN_IN "Each = function() if Net.GetRole() == 'client' then Application.Quit() end end"

static void the_killed_time_out(void** state)
{
    match* self = *state;
    match_configure(self, "game", "PinionGame", "\"timeout\": 1");
    program* server = match_serve(self, "--headless");
    program* first = match_join(self, 1, "--headless");
    program_await(first, "join 1 as client");
    program* second = match_join(self, 2, "--headless");
    program_await(second, "join 2 as client");
    kill(first->process, SIGKILL);
    program_await(server, "leave 1 timed_out");
    program_await(second, "leave 1 timed_out");
    kill(server->process, SIGKILL);
    assert_ends(second, 1, "pinion: disconnected from 127.0.0.1:");
    assert_contains(second->err, "timed out");
}

static void an_orderly_end_is_no_failure(void** state)
{
    match* self = *state;
    program* server = match_serve(self, "--headless");
    program* stays = match_join(self, 1, "--headless");
    program_await(stays, "join 1 as client");
    assert_ends(match_join(self, 2, "--headless", "--", QUIT_WHEN_IN), 0, "");
    program_await(stays, "leave 2 left");
    program_await(match_join(self, 2, "--headless"), "join 3 as client");
    kill(self->peers[2].process, SIGTERM);
    assert_ends(&self->peers[2], 128 + SIGTERM, "");
    program_await(server, "leave 3 left");
    match_terminate(server);
    assert_ends(stays, 0, "closed");
}

static void each_refusal_says_why(void** state)
{
    match* self = *state;
    match_configure(self, "game", "PinionGame",
                    "\"timeout\": 60, \"max_players\": 1, \"password\": \"right\"");
    match_write(self, "title");
    match_configure(self, "title", "Another", "\"timeout\": 60");
    match_write(self, "schema");
    shell_write(self->shell, "schema", "component_types/Extra.lua", "Extra = {}");
    program* server = match_serve(self, "--headless");
    assert_ends(match_join(self, 1, "--headless", "--password", "wrong"), 1, "password");
    assert_contains(self->peers[1].err, "pinion: cannot connect to 127.0.0.1:");
    assert_ends(match_start(self, 1, "../title", "--headless", "--client", "--port", self->port), 1,
                "different game");
    assert_ends(match_start(self, 1, "../schema", "--headless", "--client", "--port", self->port), 1,
                "version");
    program_await(match_join(self, 2, "--headless"), "join 1 as client");
    assert_ends(match_join(self, 1, "--headless"), 1, "full");
    match_terminate(server);
    assert_string_equal(server->out, "join 1 as server\n");
}

static void a_port_that_another_holds_neither_answers_nor_serves(void** state)
{
    match* self = *state;
    match_configure(self, "game", "PinionGame", "\"timeout\": 0.1");
    int taken = match_take_port(self);
    assert_ends(match_join(self, 1, "--headless"), 1, "no answer");
    assert_ends(match_start(self, 0, "../game", "--headless", "--server", "--bind", "127.0.0.1", "--port",
                            self->port),
                1, "in use");
    close(taken);
}

static void a_client_may_start_before_its_server(void** state)
{
    match* self = *state;
    int taken = match_take_port(self);
    char* address = pni_format("localhost:%s", self->port);
    program* client = match_start(self, 1, "../game", "--headless", "--client", "--host", address);
    free(address);
    assert_int_equal(poll(&(struct pollfd){taken, POLLIN}, 1, 60000), 1);
    close(taken);
    match_start(self, 0, "../game", "--headless", "--server", "--bind", "127.0.0.1", "--port", self->port);
    program_await(client, "join 1 as client");
}

// The password

#define SECRET "open-sesame-1234"

static bool holds(const char* bytes, size_t size, const char* text)
{
    size_t length = strlen(text), at = 0;
    while (at + length <= size && memcmp(bytes + at, text, length) != 0) {
        at++;
    }
    return at + length <= size;
}

static bool has_ended(const program* peer)
{
    siginfo_t ending = {0};
    return waitid(P_PID, (id_t)peer->process, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ending.si_pid != 0;
}

// Passes datagrams both ways until the client has ended, and returns them all.
static pni_bytes relay(int through, struct sockaddr_in server, const program* client)
{
    pni_buffer seen = {0};
    struct sockaddr_in from = {0}, back = {0};
    while (!has_ended(client)) {
        char datagram[2048];
        if (poll(&(struct pollfd){through, POLLIN}, 1, 10) == 1) {
            ssize_t size = recvfrom(through, datagram, sizeof datagram, 0, (struct sockaddr*)&from,
                                    &(socklen_t){sizeof from});
            assert_true(size >= 0);
            bool is_reply = from.sin_port == server.sin_port;
            back = is_reply ? back : from;
            sendto(through, datagram, (size_t)size, 0, (struct sockaddr*)(is_reply ? &back : &server),
                   sizeof server);
            pni_buffer_add(&seen, datagram, (size_t)size);
        }
    }
    return pni_buffer_finish(&seen);
}

static void assert_keeps_secret(const program* peer)
{
    char* path = pni_format("%s/run.rec", peer->folder);
    pni_recording recording;
    assert_true(pni_recording_read(path, &recording, &(pn_error){0}));
    assert_true(holds(recording.entries.data, recording.entries.size, "in the clear"));
    assert_false(holds(recording.entries.data, recording.entries.size, SECRET));
    assert_false(strstr(peer->out, SECRET) || strstr(peer->err, SECRET));
    pni_recording_free(&recording);
    free(path);
}

static void the_password_is_never_shown(void** state)
{
    match* self = *state;
    setenv("PINION_PASSWORD", SECRET, 1);
    program* server =
        match_serve(self, "--headless", "--stats", "--record", "run.rec", "--", "-- in the clear");
    unsetenv("PINION_PASSWORD");
    assert_ends(match_join(self, 1, "--headless"), 1, "password");
    struct sockaddr_in address = match_address(self->port);
    int through = match_take_port(self);
    setenv("PINION_PASSWORD", "the option wins", 1);
    const char* marked = QUIT_WHEN_IN " -- in the clear";
    program* client = match_join(self, 1, "--headless", "--stats", "--record", "run.rec", "--password",
                                 SECRET, "--", marked);
    pni_bytes traffic = relay(through, address, client);
    close(through);
    assert_ends(client, 0, "");
    match_terminate(server);
    assert_contains(server->out, "join 1 as server");
    assert_true(traffic.size > 100);
    assert_false(holds(traffic.data, traffic.size, SECRET));
    free(traffic.data);
    assert_keeps_secret(server);
    assert_keeps_secret(client);
    assert_ends(match_start(self, 1, "--pasword=" SECRET), 2, "no option --pasword; did you mean");
}

// Other ways to start

static void a_server_in_a_window_plays_as_player_1(void** state)
{
    match* self = *state;
    self->shell->screen = display_start();
    fixture_write(self->shell->files, "moves", "0 action 1 move_x 1");
    program* server = match_serve(self, "--input", "../moves", "--stats");
    const char* script =
        "Each = function() local host = Net.GetActor(1)\n"
        "  if Net.GetPlayer() == 2 and host and host.transform.x > 0.3 then Application.Quit() end end";
    program* client = match_join(self, 1, "--headless", "--stats", "--", script);
    assert_ends(client, 0, "\"bytes_by_component\":{");
    match_terminate(server);
    assert_contains(server->out, "join 1 as server\njoin 2 as server\n");
    const char* costs = strstr(server->err, "\"bytes_by_component\":{");
    assert_true(costs && strstr(costs, "\"Hero\":") && strstr(costs, "\"transform\":"));
}

static void scripts_host_and_join(void** state)
{
    match* self = *state;
    program* server = match_start(
        self, 0, "../game", "--headless", "--bind", "127.0.0.1", "--",
        "assert(Net.Host({ port = 0, password = 'p' })) print('listening on port ' .. Net.GetPort())");
    match_await_port(self, server);
    const char* script =
        "Net.OnDisconnect(function(reason) print(reason) Net.Join({ password = 'p' }) end)\n"
        "Each = function() if Net.GetPlayer() == 2 then Net.Send('do', 'Net.Leave()') end end\n"
        "Net.Join()";
    program* client = match_start(self, 1, "../game", "--headless", "--port", self->port, "--", script);
    assert_ends(client, 0, "closed");
    assert_contains(client->out, "wrong_password\njoin 1 as client\njoin 2 as client\n");
}

static void a_fleet_hears_from_its_server(void** state)
{
    match* self = *state;
    for (int by_signal = 0; by_signal < 2; by_signal++) {
        sidecar* agones = sidecar_reserve();
        sidecar_answer(agones, 200);
        program* server = match_serve(self, "--headless");
        sidecar_await(agones, "/health", 1);
        program* client =
            match_join(self, 1, "--headless", "--", by_signal ? "" : "Net.Send('do', 'Application.Quit()')");
        if (by_signal) {
            program_await(client, "join 1 as client");
            assert_int_equal(sidecar_count(agones, "/shutdown"), 0);
            kill(server->process, SIGTERM);
        }
        assert_ends(server, 0, "");
        assert_ends(client, 0, "closed");
        assert_int_equal(sidecar_count(agones, "/ready"), 1);
        assert_int_equal(sidecar_count(agones, "/shutdown"), 1);
        sidecar_free(agones);
    }
}

// Mistakes

static void wrong_options_are_explained(void** state)
{
    static const char* const wrong[][4] = {
        {"--server", "--client", "--headless", "cannot be given together"},
        {"--server", "--host", "localhost", "a server's address is --bind"},
        {"--server", "--port", "65536", "from 0 to 65535"},
        {"--client", "--port", "0", "from 1 to 65535"},
        {"--headless", "--net-sim", "loss=101", "--net-sim: loss must be from 0 to 100"},
    };
    for (size_t i = 0; i < PNI_COUNT(wrong); i++) {
        assert_ends(match_start(*state, 0, "nowhere", wrong[i][0], wrong[i][1], wrong[i][2]), 2, wrong[i][3]);
    }
}

static void a_mistyped_password_leaves_no_server_open(void** state)
{
    match* self = *state;
    assert_ends(match_start(self, 0, "../game", "--headless", "--strict", "--frames", "1", "--",
                            "Net.Host({ bind = '127.0.0.1', port = 0, password = 1234 })"),
                1, "\"password\" of network must be a string");
    match_configure(self, "game", "PinionGame", "\n\"password\": 1234");
    pinion(self->shell, 1, "check", "game");
    assert_contains(self->shell->last.err, "game.config:2: \"password\" of network must be a string");
}

static void check_finds_an_ignored_name_that_is_no_type(void** state)
{
    shell* self = ((match*)*state)->shell;
    pinion(self, 0, "check", "game", "--strict");
    shell_write(self, "game", "scenes/other.scene",
                "{\"actors\": [{\"name\": \"a\", \"components\": {\"Replicated\": {\"authority\": \"client\","
                " \"ignored\": [\"Sprit\", \"transform\", \"shape\", \"hero\"]}}}]}");
    shell_write(self, "game", "actor_templates/b.template",
                "{\"name\": \"b\", \"components\": {\"Replicated\": {\"ignored\": [\"Heroe\"]}}}");
    pinion(self, 1, "check", "game", "--strict");
    assert_contains(self->last.err, "other.scene: warning: in \"ignored\" of the actor \"a\"");
    assert_contains(self->last.err, "did you mean \"Sprite\"?");
    assert_contains(self->last.err, "b.template: warning: in \"ignored\" of the actor \"b\"");
    assert_contains(self->last.err, "0 errors, 2 warnings");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MATCH_TEST(the_killed_time_out),
        MATCH_TEST(an_orderly_end_is_no_failure),
        MATCH_TEST(each_refusal_says_why),
        MATCH_TEST(a_port_that_another_holds_neither_answers_nor_serves),
        MATCH_TEST(a_client_may_start_before_its_server),
        MATCH_TEST(the_password_is_never_shown),
        MATCH_TEST(a_server_in_a_window_plays_as_player_1),
        MATCH_TEST(scripts_host_and_join),
        MATCH_TEST(a_fleet_hears_from_its_server),
        MATCH_TEST(wrong_options_are_explained),
        MATCH_TEST(a_mistyped_password_leaves_no_server_open),
        MATCH_TEST(check_finds_an_ignored_name_that_is_no_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
