// Packets between a server and its clients, over ENet or within one process. It knows nothing of worlds.
//
// All that a recording cannot or must not hold ends here: addresses, the clock, passwords and challenges. A
// *peer* exists only once it has shown the right game, schema and password, and has been given a place.
#pragma once

#include "pinion/connection.h"

#define PNI_NET_REASON_COUNT (PN_NET_DIFFERENT_SCHEMA + 1)

enum {
    PNI_PROTOCOL_VERSION = 1,
    PNI_MAX_UNRELIABLE = 1150, ///< Bytes. With the headers of this layer and ENet's, under 1,200.
    PNI_MAX_FROM_CLIENT = 17 * 1024,
    PNI_MAX_FROM_SERVER = 4 * 1024 * 1024,
    PNI_MAX_FAREWELL = 200, ///< Bytes of UTF-8, without control characters.
};

typedef struct pni_transport pni_transport;

/// Counts from 1, and never repeats. A client's server is 1.
typedef uint32_t pni_peer_id;

/// Its strings are copied.
typedef struct pni_transport_def {
    const char*
        address; ///< A server's to bind, by number or NULL for all; or a client's host, by name or number.
    int port;    ///< A server's may be 0, for any that is free.
    bool in_process; ///< It opens no socket.

    uint64_t game, schema; ///< Both sides must have the same.
    const char* password;  ///< NULL or "" for none. A server without one ignores a client's.
    int max_peers;         ///< Of a server. It may be 0.
    double timeout;        ///< Seconds of silence that end a connection, or the wait for one.

    pn_net_sim sim;
    uint64_t seed; ///< Of `sim`.
} pni_transport_def;

/// NULL on failure, such as a port that is taken.
pni_transport* pni_transport_listen(const pni_transport_def* def, pn_error* error);

/// Never fails and never waits: what goes wrong arrives as a farewell. If it is `in_process`, it reaches
/// `server`, which may have a socket too; or nobody, if that is NULL. Either may be closed first.
pni_transport* pni_transport_connect(const pni_transport_def* def, pni_transport* server);

/// Sends what is reliable and then a farewell, waiting for a moment at most. Takes NULL.
void pni_transport_close(pni_transport* transport);

/// The one that a server listens on, or 0 without a socket.
int pni_transport_port(const pni_transport* transport);

typedef struct pni_arrival {
    enum {
        PNI_ARRIVED_PEER,     ///< On a client: it is in.
        PNI_ARRIVED_PACKET,   ///< `data` is not empty, and is within the limit of its sender.
        PNI_ARRIVED_FAREWELL, ///< The peer's last arrival. `data` is a further word on it, or empty.
    } kind;
    pni_peer_id peer;
    pn_net_reason reason;
    const char* data;
    size_t size;
} pni_arrival;

/// It may not call the transport. The arrival is borrowed for the call.
typedef void pni_arrival_fn(void* context, const pni_arrival* arrival);

/// Once a tick. `now` is the caller's seconds, which time `sim` and all else between transports in one
/// process, so that those behave the same in every run. A socket stays alive however long it is between two
/// calls.
void pni_transport_poll(pni_transport* transport, double now, pni_arrival_fn* receive, void* context);

/// Reliable packets come once and in order. Others may be lost, doubled or overtaken, and must be within
/// PNI_MAX_UNRELIABLE. One for a peer that does not exist is dropped, and one past its limit ends the
/// connection with PN_NET_NONSENSE. The other limits are in limits.h.
void pni_transport_send(pni_transport* transport, pni_peer_id peer, const void* data, size_t size,
                        bool reliable);

/// At the end of a tick, so that what it has sent leaves at once.
void pni_transport_flush(pni_transport* transport);

/// The peer gets what was sent reliably, and then this farewell. Its place is free at once, and nothing more
/// arrives from it, not even a farewell. `text` may be NULL.
void pni_transport_drop(pni_transport* transport, pni_peer_id peer, pn_net_reason reason, const char* text);

/// Reads "latency=100,jitter=20,loss=5,duplicate=1", with any of them left out.
bool pni_net_sim_parse(const char* text, pn_net_sim* sim, pn_error* error);
