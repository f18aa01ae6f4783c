// A client's side of a session.
#pragma once

#include "net/net.h"

enum {
    PNI_SERVER_PEER = 1,
    PNI_OLDEST_SNAPSHOT = 16, ///< Ticks before the newest. An older one is of no use.
    PNI_KEPT_TICKS = PNI_HISTORY + PNI_OLDEST_SNAPSHOT, ///< A base from before is among the last few states.
};

/// The most ticks by which what is shown moves on in one, unless it jumps.
#define PNI_FASTEST_CLOCK 1.25

/// The most that a number has been in the last second or two.
typedef struct pni_peak {
    int64_t recent, earlier;
    int32_t age;
    bool is_known;
} pni_peak;

/// A client runs in three times: its own ticks, the server's that it shows, and the server's that it
/// predicts.
typedef struct pni_clock {
    int32_t ticks;

    int32_t newest; ///< That a snapshot has had.
    pni_peak delay; ///< Its own tick when a snapshot came, less the snapshot's.
    double shown;

    pni_peak lag;      ///< The server's tick when an input came, less the client's own when it left.
    int32_t predicted; ///< 0 until it is known.
    int32_t slowed_at;
} pni_clock;

/// A difference from where an actor should be, which shrinks to nothing.
typedef struct pni_fade {
    pn_vec3 position, rotation;
    int32_t ticks_left;
} pni_fade;

/// What the client knows of one of the server's actors.
typedef struct pni_replica {
    uint32_t id;
    pni_moments timeline;
    uint64_t last_packet; ///< To have named it, which none may do twice.
    double shown;         ///< It trails the clock while news of it is slow to come.

    pn_entity actor;
    int32_t serial; ///< 0 for an actor of the scene that has only ever been hidden.
    bool is_of_scene;
    pni_piece* header_piece;
    pni_header header; ///< Its `anchor` is a name between peers.

    /// The serial of the part that each piece stands for, in the state that the actor last had. Empty at
    /// first.
    PNI_ARRAY(uint64_t) parts;
    uint64_t layout;

    int32_t jumps;   ///< As the server last had them.
    bool has_jumped; ///< Since a prediction was last compared.
    bool has_pose;
    pn_pose pose; ///< Where it is held in this tick, without the fade.
    pni_fade fade;
    bool was_ahead; ///< Until this tick it has moved by itself.

    bool is_merging;   ///< The client has made it itself, and it is yet to fall back in line.
    int32_t shy_until; ///< It has ended here, and is not made again before.

    /// Of one that is predicted.
    pni_moment news;     ///< The server's newest, which is borrowed for a tick.
    pni_moment* history; ///< A ring, by tick.
    int32_t confirmed;   ///< The tick of the last state that has been compared.
    bool is_veiled;      ///< Its transform has the fade in it.
} pni_replica;

/// An actor that the client has made in the belief that the server will too.
typedef struct pni_forecast {
    pn_entity actor;
    const char* template_name;
    int32_t tick;
    pn_vec3 position; ///< After that tick.
} pni_forecast;

typedef struct pni_client {
    char* address; ///< For messages.
    char* postponed_scene;
    bool has_scene;   ///< One has come.
    bool is_in_scene; ///< One of the server's.
    bool is_loading;  ///< The first letter is a scene, which is being loaded.
    bool is_over;
    int32_t scene_tick;
    int32_t interval;
    pni_outbox outbox;

    bool has_acks;
    uint16_t newest_sequence;
    uint32_t acks;  ///< A bit for each packet before that one.
    int acks_known; ///< How many of those bits stand for a packet.
    float round_trip, loss;
    bool is_paused;
    float time_scale;

    pni_clock clock;
    pni_input inputs[PNI_INPUT_RING];
    pni_input input;   ///< Of the tick that is running, or being run again.
    bool is_sampling;  ///< So the devices are what counts.
    bool is_repeating; ///< This tick is the last one again, since the client was too far ahead.
    bool must_rewind;

    PNI_ARRAY(pni_replica*) replicas; ///< By id, less 1. Some are NULL.
    PNI_ARRAY(pni_replica*) predicted;
    PNI_ARRAY(pni_forecast) forecasts;
} pni_client;

// client.c

void pni_client_begin(pni_net* net, const char* address);
void pni_client_free(pni_net* net);
void pni_client_receive(pni_net* net, const pni_arrival* arrival);
void pni_client_send(pni_net* net);

/// Ends the session for a packet that breaks the rules.
void pni_client_refuse(pni_net* net);

/// Before and after the system that changes the scene.
void pni_client_choose_scene(pni_net* net);
void pni_client_enter_scene(pni_net* net);

// clock.c

void pni_peak_note(pni_peak* peak, int64_t value);

/// After a tick's arrivals: moves all three times on, and takes the input.
void pni_clock_advance(pni_net* net);

/// What the client has sent for a tick, or else rest.
pni_input pni_client_input(const pni_client* client, int32_t tick);

// entries.c

/// False if one needs a state that the client lacks, or the reader fails.
bool pni_entries_read(pni_net* net, pni_bit_reader* reader, int32_t tick);

// replicas.c

/// Makes the actors that are due, and gives all their fields.
void pni_replicas_show(pni_net* net);

/// Ends or hides those that the server has.
void pni_replicas_remove(pni_net* net);

/// Puts the puppets back where they are held, whatever has moved them since.
void pni_replicas_hold(pni_net* net);

/// For a change of scene. The actors that are kept stay bound.
void pni_replicas_forget(pni_client* client);
void pni_replicas_free(pni_client* client);

// origins.c

/// Finds or makes the replica's actor. False while it has to wait.
bool pni_replica_embody(pni_net* net, pni_replica* replica, const pni_state* state);

/// For an actor of the scene of which nothing else is known.
void pni_replica_claim(pni_net* net, pni_replica* replica, uint32_t mark);

/// The actor that the header names as its parent. False if that is not here.
bool pni_replica_parent(pni_net* net, const pni_replica* replica, pn_entity* parent);

/// Drops the actors that say they are replicated, and that the server has not sent. Unless `at_once`, those
/// that it may yet send are given time.
void pni_strays_drop(pni_net* net, bool at_once);

// dress.c

/// Gives the actor the state's name, parent and so on, and one part for each of its pieces.
void pni_replica_fit(pni_net* net, pni_replica* replica, const pni_state* state);

/// The part of a piece in that state. NULL for the transform, and for one that has gone.
pni_part* pni_replica_part(const pni_net* net, const pni_replica* replica, size_t place);

void pni_replica_write(pni_net* net, const pni_replica* replica, size_t place, pni_source_piece from);

// prediction.c

/// Compares each predicted actor with the server's newest word on it, and runs ticks again where they differ.
void pni_predictions_reconcile(pni_net* net);

/// At the end of a tick's movement.
void pni_predictions_note(pni_net* net);

void pni_prediction_forget(pni_replica* replica);

// fade.c

/// Puts the fades into the transforms, so that scripts and the picture see them; or takes them out.
void pni_predictions_veil(pni_net* net, bool veiled);

void pni_fade_begin(pni_fade* fade, pn_pose from, pn_pose to, int32_t ticks);
void pni_fade_advance(pni_fade* fade);
pn_pose pni_fade_apply(const pni_fade* fade, pn_pose pose);
