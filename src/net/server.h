// A server's side of a session.
#pragma once

#include "net/net.h"

enum {
    PNI_LOG_RING = 1024, ///< Packets to one client that may wait for an answer.
    PNI_MAX_FOCI = 8,
};

/// A replicated actor, and what it has been.
typedef struct pni_server_record {
    pn_entity actor; ///< Null once it has gone.
    int32_t gone_at;
    pni_header origin;
    int64_t table;         ///< In which its entity was when its parts were last brought into line.
    pni_moments tracks[2]; ///< Coarse, and exact.
} pni_server_record;

/// What choosing among the records needs, packed closely since each client's snapshot reads it all.
typedef struct pni_beacon {
    pn_vec3 position;
    float priority;
    int32_t changed; ///< When its coarse state last did.
    int32_t owner;
    bool is_live, is_predicted, is_everywhere;
} pni_beacon;

typedef enum pni_view_form {
    PNI_SEES_NOTHING,
    PNI_SEES_COARSE,
    PNI_SEES_EXACT,
    PNI_SEES_HIDDEN,
    PNI_SEES_GONE,
} pni_view_form;

/// What one client is to know of one record. Each tick here is 0 for never.
typedef struct pni_sight {
    int32_t since; ///< It has had this form.
    int32_t sent, acked;
    uint8_t form;
    bool is_in_parcel;
    uint8_t gap;        ///< From the last tick but one that it has confirmed to the last; or 0.
    uint8_t unanswered; ///< Times that it has been sent since the last answer.
} pni_sight;

typedef PNI_ARRAY(uint16_t) pni_places;

/// A snapshot that has not been answered.
typedef struct pni_shipment {
    int32_t tick; ///< 0 once it has.
    pni_places places;
} pni_shipment;

/// The last two coarse states that a client has confirmed, if their track has dropped them; each by that
/// tick.
typedef struct pni_pins {
    pni_moment moments[2];
} pni_pins;

typedef struct pni_peer {
    pni_peer_id id;
    pni_player player;
    pni_outbox outbox;
    bool has_joined; ///< The game has been told.
    bool needs_scene;
    bool is_loading;

    bool is_dropped; ///< When this tick ends.
    pn_net_reason reason;
    char* farewell;

    PNI_ARRAY(pni_sight) sights;
    PNI_ARRAY(pni_pins) pins; ///< By place.
    float least_urgency;      ///< That had a chance in the last snapshot.
    int32_t oldest_base;      ///< Of the ticks that it has confirmed of actors which have changed since.
    pni_shipment log[PNI_LOG_RING];
    pni_shipment parcel;
    uint32_t next_sequence;
    uint32_t judged; ///< The packets before this have been counted as lost or not.
    double credit;   ///< Bytes.
    float round_trip, loss;

    pn_vec3 foci[PNI_MAX_FOCI]; ///< Where its actors are, or last were.
    size_t focus_count;
    int32_t focused_at;

    pni_input inputs[PNI_INPUT_RING];
    pni_input input;  ///< Of this tick.
    pni_input latest; ///< Of those whose tick has come.
    pni_input missed; ///< The presses and releases of those that came too late.

    /// The slowest packet of input since the last snapshot: when it came, and the client's own tick in it.
    int32_t echo_tick;
    uint16_t echo;
} pni_peer;

/// One of the arcade kit's events, with the names of its actors.
typedef struct pni_combat {
    uint32_t kind, actor, other, amount;
} pni_combat;

typedef struct pni_due {
    uint16_t place, rank;
} pni_due;

typedef struct pni_server {
    int32_t tick;
    int max_players;
    int32_t interval; ///< Ticks from one snapshot to the next.
    int32_t bandwidth;
    float interest;
    int last_number;
    PNI_ARRAY(pni_peer*) peers; ///< In the order of their numbers.

    PNI_ARRAY(pni_server_record*) records; ///< NULL where a place is free.
    PNI_ARRAY(pni_beacon) beacons;
    pni_places free_places;
    size_t gone_count;     ///< Records that have outlived their actors.
    int32_t lacked_ids_at; ///< The last tick in which an actor found none free.
    int32_t last_serial;
    int32_t captured; ///< The tick in which they last were.

    PNI_ARRAY(pni_combat) combat;

    // Room to work in.
    PNI_ARRAY(pni_due) due;
    pni_places order, too_large;
} pni_server;

// server.c

void pni_server_begin(pni_net* net, const pn_net_def* def);
void pni_server_free(pni_net* net);

void pni_server_receive(pni_net* net, const pni_arrival* arrival);
void pni_server_send(pni_net* net);

/// That of the first snapshot to show what is happening now.
static inline int32_t pni_news_tick(const pni_server* server)
{
    return (server->captured / server->interval + 1) * server->interval;
}

/// Either may give NULL, and the second does so for one that is being dropped.
pni_peer* pni_peer_find(const pni_net* net, int player);
pni_peer* pni_peer_of(const pni_net* net, int player);
void pni_peer_drop(pni_peer* peer, pn_net_reason reason, const char* text);

/// Posts `net->packet` to every client that has joined.
void pni_server_broadcast(pni_net* net, bool reliable);

// intake.c

/// Drops the peer if the packet makes no sense.
void pni_peer_read(pni_net* net, pni_peer* peer, pni_bit_reader reader);

/// After a tick's arrivals.
void pni_server_take_inputs(pni_net* net);

// combat.c

/// Those of this tick's events that the client can see.
void pni_combat_post(pni_net* net, pni_peer* peer);

// records.c

/// Its id, which it gets now if it has none. 0 for one that is not replicated.
uint32_t pni_record_id(pni_net* net, pn_entity actor);

/// Brings every record and beacon up to this tick.
void pni_records_capture(pni_net* net);
void pni_records_free(pni_server* server);

// snapshot.c

void pni_snapshot_send(pni_net* net, pni_peer* peer);
void pni_scene_send(pni_net* net, pni_peer* peer);

/// The client has all that this held.
void pni_shipment_arrived(pni_peer* peer, pni_shipment* shipment);

// survey.c

/// Brings the peer's sights up to date, and leaves the places that are due in `server->order`, the most
/// urgent first.
void pni_survey(pni_server* server, pni_peer* peer);

/// Notes how many of them were sent, so that the next survey need not rank those that have no chance.
void pni_survey_conclude(const pni_server* server, pni_peer* peer, size_t sent);
