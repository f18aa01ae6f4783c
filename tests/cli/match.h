// A small game for the command to play online, in several processes on 127.0.0.1.
#pragma once

#include "cli/shell.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

// It prints what happens to its players. Its first argument is Lua to run as it starts, and a client's
// message "do" is Lua for the server to run.
#define MATCH_SCRIPT                                                                         \
    "function Main:OnStart() if Started then return end Started = true\n"                    \
    "  load(arg[1] or '')() end\n"                                                           \
    "function Main:OnUpdate() if Each then Each() end end\n"                                 \
    "Net.OnJoin(function(player) print('join ' .. player .. ' as ' .. Net.GetRole()) end)\n" \
    "Net.OnLeave(function(player, reason) print('leave ' .. player .. ' ' .. reason) end)\n" \
    "Net.On('do', function(text, player) load(text)(player) end)"

typedef struct match {
    shell* shell;
    program peers[4];
    char port[8]; ///< The last that a server or match_take_port has taken.
} match;

static inline void match_configure(const match* self, const char* folder, const char* title,
                                   const char* network)
{
    char* text = pni_format("{\"game_title\": \"%s\", \"initial_scene\": \"main\", \"network\": {%s}}", title,
                            network);
    shell_write(self->shell, folder, "game.config", text);
    free(text);
}

static inline void match_write(const match* self, const char* folder)
{
    const char* scene =
        "{\"actors\": [{\"name\": \"main\", \"components\": {\"Main\": {}}},"
        " {\"name\": \"hero\", \"transform\": {}, \"components\": {\"Hero\": {}, \"Shape\": {},"
        " \"Replicated\": {\"authority\": \"client\"}}}]}";
    shell_write_game(self->shell, folder, MATCH_SCRIPT);
    shell_write(self->shell, folder, "component_types/Hero.lua",
                "Hero = { steps = 0, replicated = { 'steps' } }\n"
                "function Hero:OnInput(input) self.steps = self.steps + input.move_x\n"
                "  self.actor.transform.x = self.steps / 100 end");
    shell_write(self->shell, folder, "input.json", "{\"axes\": {\"move_x\": [{\"pad\": \"leftx\"}]}}");
    shell_write(self->shell, folder, "scenes/main.scene", scene);
    shell_write(self->shell, folder, "scenes/other.scene", scene);
    match_configure(self, folder, "PinionGame", "\"timeout\": 60");
}

static inline int match_set_up(void** state)
{
    unsetenv("PINION_PASSWORD");
    unsetenv("AGONES_SDK_HTTP_PORT");
    int failed = shell_set_up(state);
    match* self = pni_alloc(sizeof *self);
    self->shell = *state;
    match_write(self, "game");
    *state = self;
    return failed;
}

static inline int match_tear_down(void** state)
{
    match* self = *state;
    for (size_t i = 0; i < PNI_COUNT(self->peers); i++) {
        program_free(&self->peers[i]);
    }
    *state = self->shell;
    free(self);
    return shell_tear_down(state);
}

#define MATCH_TEST(function) cmocka_unit_test_setup_teardown(function, match_set_up, match_tear_down)

/// Each peer runs in a folder of its own, beside "game".
static inline program* match_start_with(match* self, int peer, const char* const* arguments)
{
    char* file = pni_format("%d/stdout", peer);
    fixture_write(self->shell->files, file, "");
    char* folder = pni_format("%s/%d", self->shell->files->folder, peer);
    program_start(&self->peers[peer], folder, arguments);
    free(folder);
    free(file);
    return &self->peers[peer];
}

#define match_start(self, peer, ...) \
    match_start_with(self, peer, (const char* const[]){"run", __VA_ARGS__, NULL})

static inline program* match_await_port(match* self, program* server)
{
    const char* note = "listening on port ";
    program_await(server, note);
    const char* digits = strstr(strstr(server->err, note) ? server->err : server->out, note) + strlen(note);
    snprintf(self->port, sizeof self->port, "%.*s", (int)strspn(digits, "0123456789"), digits);
    return server;
}

/// Starts peer 0, and waits until it listens.
#define match_serve(self, ...)                                                                               \
    match_await_port(self, match_start(self, 0, "../game", "--server", "--bind", "127.0.0.1", "--port", "0", \
                                       __VA_ARGS__))

#define match_join(self, peer, ...) \
    match_start(self, peer, "../game", "--client", "--port", (self)->port, __VA_ARGS__)

static inline struct sockaddr_in match_address(const char* port)
{
    return (struct sockaddr_in){AF_INET, htons((uint16_t)strtol(port, NULL, 10)), {htonl(INADDR_LOOPBACK)}};
}

/// Returns a UDP socket on a port that was free.
static inline int match_take_port(match* self)
{
    struct sockaddr_in address = match_address("0");
    socklen_t size = sizeof address;
    int taken = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(taken, (struct sockaddr*)&address, size), 0);
    assert_int_equal(getsockname(taken, (struct sockaddr*)&address, &size), 0);
    snprintf(self->port, sizeof self->port, "%d", ntohs(address.sin_port));
    return taken;
}

/// Waits for the program to end with this status, and with this on stderr.
static inline void assert_ends(program* peer, int status, const char* text)
{
    if (program_finish(peer) != status || !strstr(peer->err, text)) {
        fail_msg("expected the status %d and \"%s\", but got %d:\n%s%s", status, text, peer->status,
                 peer->out, peer->err);
    }
}

static inline void match_terminate(program* server)
{
    kill(server->process, SIGTERM);
    assert_ends(server, 0, "");
}
