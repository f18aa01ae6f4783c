// Transports that remember what has arrived, and run over either carrier.
#pragma once

#include "base/system.h"
#include "support/fixture.h"
#include "transport/handshake.h"
#include "transport/stream.h"

#include <string.h>

#define TICK (1.0 / 60)
#define PATIENCE 20.0 ///< Real seconds after which a wait fails its test.

enum {
    MAX_CLIENTS = 80,
    GAME = 11,
    SCHEMA = 22,
};

typedef struct heard {
    pni_arrival arrival; ///< Owns its data.
    double at;
} heard;

typedef struct side {
    pni_transport* transport;
    bool is_stalled; ///< It is not polled.
    double now;
    PNI_ARRAY(heard) log;
    size_t peers, packets, farewells;
    pni_arrival farewell; ///< The last.
} side;

/// A client that says only what the test tells it to.
typedef struct stranger {
    pni_link end; ///< In process, where it is the carrier of the server's `link`.
    pni_link* link;
    ENetHost* host;
    pni_stream stream;

    bool is_connected, is_challenged, is_in, has_ended;
    pni_challenge challenge;
    pn_net_reason reason;
    char text[PNI_MAX_FAREWELL + 1];
} stranger;

typedef struct party {
    pni_transport_def def; ///< For the next transport.
    side server, clients[MAX_CLIENTS];
    int client_count;
    stranger strangers[MAX_CLIENTS];
    int stranger_count;
    double now;
} party;

int party_set_up_in_process(void** state);
int party_set_up_on_sockets(void** state);
int party_tear_down(void** state);

#define PIPE_TEST(function)                                                         \
    {                                                                               \
#function " in process", function, party_set_up_in_process, party_tear_down \
    }
#define SOCKET_TEST(function)                                                       \
    {                                                                               \
#function " on sockets", function, party_set_up_on_sockets, party_tear_down \
    }
#define BOTH_TESTS(function) PIPE_TEST(function), SOCKET_TEST(function)

side* party_listen(party* self);

/// Starts a client.
side* party_connect(party* self);

/// Starts one, and waits until both sides have it in.
side* party_join(party* self);

/// Starts one, and waits for its farewell.
pn_net_reason party_refusal(party* self);

/// Polls and flushes all that are not stalled.
void party_tick(party* self);

/// Ticks for so long, by the clock of its carrier.
void party_pass(party* self, double seconds);

#define TICK_UNTIL(self, condition)                               \
    for (double deadline = pni_now() + PATIENCE; !(condition);) { \
        if (pni_now() > deadline) {                               \
            fail_msg("this never came true: %s", #condition);     \
        }                                                         \
        party_tick(self);                                         \
    }

void side_close(side* self);

/// Its packet of that index.
const heard* side_packet(const side* self, size_t index);

/// `address` counts only in process. On sockets, it may yet have to connect.
stranger* party_knock(party* self, uint32_t address);

/// Knocks, says hello, and waits for the answer.
stranger* party_greet(party* self, uint32_t address);

void stranger_send(stranger* self, pni_wire_kind kind, const void* data, size_t size);
void stranger_update(stranger* self);
void stranger_free(stranger* self);

/// On 127.0.0.1, with a free port.
ENetSocket open_udp(ENetAddress* address);
ENetAddress loopback_at(int port);
