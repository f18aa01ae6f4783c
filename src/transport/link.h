// One end of a connection, whatever carries it, and the transport that owns such ends.
//
// A carrier hands each message to pni_link_receive as it comes, on the game's thread or the socket's. So the
// handshake and the limits go on while the game is busy, and only what has passed them waits for a poll.
#pragma once

#include "base/task.h"
#include "base/ticker.h"
#include "transport/limits.h"
#include "transport/password.h"
#include "transport/sim.h"

/// Addresses are IPv4, with the first number in the highest byte.
#define PNI_LOOPBACK 0x7f000001u

static inline bool pni_is_loopback(uint32_t address)
{
    return address >> 24 == PNI_LOOPBACK >> 24;
}

typedef struct pni_carrier {
    void (*send)(void* end, const pni_wire_message* message);

    /// Forgets the link. What was sent still goes out, unless `at_once`.
    void (*hang_up)(void* end, pn_net_reason reason, bool at_once);
} pni_carrier;

typedef enum pni_link_stage {
    PNI_LINK_GREETING,   ///< A server awaits the hello, and a client the answer to it.
    PNI_LINK_CHALLENGED, ///< A server awaits the response, and a client works it out.
    PNI_LINK_PASSED,     ///< Both await a place.
    PNI_LINK_IN,
} pni_link_stage;

typedef struct pni_link {
    pni_transport* transport;
    const pni_carrier* carrier; ///< NULL before it connects and after it ends.
    void* end;                  ///< The carrier's.
    bool in_process;
    uint32_t address;

    pni_link_stage stage;
    pni_peer_id id;    ///< 0 for a stranger.
    bool is_announced; ///< The game has been told that it is in.
    bool has_ended;
    bool is_gone; ///< The game has heard the last of it, or was never to hear of it.

    double opened_at, heard_at;
    bool has_stirred; ///< In process, the other side has polled since this one did.
    pni_challenge challenge;
    pni_task* stretching;

    pni_meter packets, bytes;
    pni_wire_queue inbox;
    size_t unread_bytes;      ///< Of the reliable packets in it.
    size_t unread_unreliable; ///< Packets.
    pni_delay_line incoming, outgoing;
} pni_link;

/// How one carrier's strangers are asked for the password. Each has its own clock.
typedef struct pni_door {
    pni_key key;
    pni_guessers guessers;
} pni_door;

typedef PNI_ARRAY(pni_link*) pni_links;

struct pni_transport {
    pni_transport_def def; ///< Without its strings.
    bool is_server;
    bool is_closing;

    bool has_password;
    pni_challenge salted; ///< Only its salt counts.
    pni_door pipe_door, socket_door;

    struct pni_socket* socket;
    pni_ticker* ticker; ///< Serves the socket. Its lock guards all here but `arrivals`.
    pni_ticker* lock;   ///< That ticker, or the server's while this is its client in the same process.

    pni_links links; ///< Oldest first.
    pni_links peers; ///< Those with an id, in its order.
    pni_peer_id last_id;

    bool has_polled;
    double first_now;
    double clock; ///< The caller's seconds since its first poll.
    pni_wire_queue arrivals;
};

pni_link* pni_link_open(pni_transport* transport, bool in_process, uint32_t address);

/// Gives it the next id.
void pni_link_make_peer(pni_link* link);

/// Frees those that are gone.
void pni_links_sweep(pni_transport* transport);

/// Seconds: the caller's in process, and otherwise real ones.
double pni_link_clock(const pni_link* link);

/// The most bytes that the other side may put in a reliable message now.
size_t pni_link_size_limit(const pni_link* link);

/// `sent_at` is by a clock that runs at the sender's pace, so that a stall of this side makes no flood.
void pni_link_receive(pni_link* link, const pni_wire_message* message, double sent_at);

void pni_link_send(pni_link* link, pni_wire_kind kind, const void* data, size_t size);

// Each of these ends the link, unless it has ended, and leaves a farewell for the game. `text` may be NULL.

/// The other side gets what was sent, and then the same farewell.
void pni_link_end(pni_link* link, pn_net_reason reason, const char* text);

/// The other side is not listening, so at best it gets the reason.
void pni_link_cut(pni_link* link, pn_net_reason reason, const char* text);

/// The other side has ended it. What it claims is not trusted.
void pni_link_hear_farewell(pni_link* link, uint32_t claimed_reason, const char* text, size_t size);

/// Cuts a link that has been silent for too long.
void pni_link_check_silence(pni_link* link, double now);

/// Cuts a link that has more than PNI_MAX_BACKLOG bytes yet to take. False if it did.
bool pni_link_check_backlog(pni_link* link, size_t bytes);
