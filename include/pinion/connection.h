// How a game reaches its peers, and why it parts from them. See net.h.
#pragma once

#include "pinion/base.h"

PN_BEGIN_C

/// Of UDP.
#define PN_DEFAULT_PORT 7777

/// The most that a server can be set to take.
#define PN_MAX_NET_PLAYERS 1024

/// A worse network than the real one, for trying a game out. It follows from the world's seed.
typedef struct pn_net_sim {
    float latency;   ///< Milliseconds that are added to a round trip, half each way.
    float jitter;    ///< A round trip takes up to so many more or fewer, so packets overtake each other.
    float loss;      ///< Percent of the packets, each way. A reliable one comes a round trip later instead.
    float duplicate; ///< Percent of the others that come twice.
} pn_net_sim;

/// Why a connection has ended. Packets and recordings hold these numbers, so new ones go at the end.
typedef enum pn_net_reason {
    PN_NET_LEFT,      ///< The client chose to.
    PN_NET_CLOSED,    ///< The server chose to end.
    PN_NET_TIMED_OUT, ///< The other side fell silent, or fell too far behind.
    PN_NET_KICKED,
    PN_NET_FLOODED,
    PN_NET_NONSENSE, ///< A packet broke the rules.

    // A client that never got in.
    PN_NET_NO_ANSWER,
    PN_NET_FULL,
    PN_NET_WRONG_PASSWORD,
    PN_NET_TOO_MANY_GUESSES,
    PN_NET_DIFFERENT_GAME,
    PN_NET_DIFFERENT_SCHEMA,
} pn_net_reason;

PN_END_C
