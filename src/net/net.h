// What every peer has, even offline. server.h and client.h have the rest, and docs/protocol.md the packets.
//
// A *session* lasts while the world is online. Within one, ticks are the server's, and count from 1.
#pragma once

#include "net/host.h"
#include "net/state.h"
#include "scene/matrix.h"
#include "transport/transport.h"

typedef enum pni_packet_kind {
    // From a server.
    PNI_SNAPSHOT,
    PNI_WELCOME,
    PNI_SCENE,  ///< Its name, and all that the client is to see of it.
    PNI_PARCEL, ///< A reliable snapshot, of the actors that are too large for a packet.
    PNI_JOINED,
    PNI_LEFT,
    PNI_COMBAT,

    PNI_MESSAGE,

    // From a client.
    PNI_INPUT,
    PNI_RECEIPT, ///< For a scene or a parcel.

    PNI_DISCONNECTED, ///< Only ever a letter.
} pni_packet_kind;

enum {
    PNI_KIND_BITS = 4,
    PNI_SHORT_BITS = 16, ///< Of a count that wraps round.
    PNI_ACK_BITS = 32,
    PNI_TICK_ORDER = 16,
    PNI_AGE_ORDER = 3,
    PNI_LAST_TICK = INT32_MAX / 2,

    PNI_HISTORY = 64,     ///< Ticks for which a server knows what was: for deltas, and for what a player saw.
    PNI_INPUT_RING = 128, ///< A server keeps half as many ticks of input ahead, and half behind.
    PNI_MAX_INTERVAL = 16, ///< Ticks from one snapshot to the next.
    PNI_REPEATED_INPUTS = 8,
    PNI_MAX_ACTIVE = 32, ///< Actions and axes in one input that are not at rest.
    PNI_LAG_STEPS = 4,   ///< In a tick.
};

/// What a snapshot says of one actor.
typedef enum pni_entry_form {
    PNI_DELTA,
    PNI_WHOLE,
    PNI_GONE,
    PNI_HIDDEN, ///< Out of the client's interest.
} pni_entry_form;

typedef struct pni_active {
    uint16_t action;
    int16_t value;
    pn_button_state button;
} pni_active;

/// Each is a byte for the length of a name, the name, a byte for the length of a value, and that.
typedef struct pni_input_values {
    size_t size;
    uint8_t bytes[PN_MAX_INPUT_VALUES];
} pni_input_values;

/// What one player did in one tick.
typedef struct pni_input {
    int32_t tick; ///< 0 for none.
    uint32_t lag; ///< How far what the player saw lay before that, in steps.
    size_t active_count;
    pni_active active[PNI_MAX_ACTIVE];
    pni_input_values values;
} pni_input;

/// What waits for the game to be told of it.
typedef struct pni_letter {
    pni_packet_kind kind;
    int32_t tick;    ///< A client holds it back until it shows this one.
    int64_t arrived; ///< In the world's own ticks.
    int player;
    int detail;    ///< A slot or a reason.
    bool is_local; ///< From this peer to itself.

    uint8_t* data; ///< Its packet,
    size_t size;
    size_t start; ///< and the bit at which the rest begins.
} pni_letter;

typedef struct pni_outgoing {
    void* data;
    size_t size;
    bool is_reliable;
} pni_outgoing;

typedef PNI_ARRAY(pni_outgoing) pni_outbox;

typedef struct pni_player {
    int number, slot;
    pn_entity oldest; ///< Of their actors. It may have gone since.
    bool is_oldest_known;
} pni_player;

/// An actor of the scene that stands for each player's.
typedef struct pni_prototype {
    uint32_t mark;
    pn_entity shelved;  ///< A copy, as the scene had it.
    pn_entity original; ///< It becomes this peer's own player's, so that the scene's references lead there.
    bool is_enabled;
} pni_prototype;

/// The actors that every peer has from the scene.
typedef struct pni_cast {
    int64_t first_id, end_id;
    PNI_ARRAY(pni_prototype) prototypes;
    bool is_indexed;
    pni_map by_mark;
    pni_arena arena;
} pni_cast;

typedef struct pni_listener {
    const pn_type* type;
    pn_message_fn* hear;
    void* context;
} pni_listener;

typedef struct pni_net {
    pn_world* world;
    pni_stage* stage;
    pn_net_def defaults;
    pni_arena texts; ///< Of the defaults.
    uint64_t game;
    pni_net_scripts scripts;
    pni_map listeners;
    pni_net_lan lan;

    pni_cast cast;
    int player;
    PNI_ARRAY(pni_player) players;
    PNI_ARRAY(pni_letter) inbox;
    size_t inbox_bytes;
    const char* delivering; ///< The name of the message whose listeners are running.

    pni_input_values next_values; ///< As the game sets them.
    pni_input_values own_values;  ///< Of this tick, on a server.
    int acting;                   ///< The player whose input is being acted on, or 0.
    bool looks_back;              ///< In pn_net_as_seen_by.
    pni_arena answer;             ///< Of pn_net_input.

    // Of a session.
    struct pni_server* server;
    struct pni_client* client;
    bool is_leaving;
    pni_transport* transport;
    pni_schema schema;
    pni_naming naming;
    int port;
    float precision, angle_precision;

    // Of the last one.
    pn_net_stats stats;
    int64_t ticks_online;
    pni_net_costs costs;
    int joined_port;
    const char* parting;

    // Room to work in.
    pni_bit_writer packet, bytes;
    pni_buffer arrivals;
    pni_draft draft;
    pni_habits habits;
} pni_net;

// plugin.c

pni_net* pni_net_of(const pn_world* world);

// replicated.c

/// NULL unless the actor has one that is not shared.
pn_replicated* pni_replicated_of(const pn_world* world, pn_entity actor);

/// Every actor that has such a one and has not been destroyed, inactive ones too. The caller frees the items.
pni_entities pni_replicated_actors(pn_world* world, bool (*wanted)(const pn_replicated* replicated));

/// Writes the actor's local values, if it has a transform.
void pni_pose_put(pn_world* world, pn_entity actor, pn_pose pose);

bool pni_is_ignored(const pn_replicated* replicated, const char* type_name);

// session.c

/// So many seconds in ticks, and at least one.
int32_t pni_ticks_in(const pni_net* net, double seconds);

void pni_session_end(pni_net* net);

/// Frees what the session holds, and leaves the actors as they are.
void pni_session_free(pni_net* net);

// traffic.c

/// The first and the last that a tick does.
void pni_session_receive(pni_net* net);
void pni_session_send(pni_net* net);

/// Clears `net->packet`, and writes the kind.
pni_bit_writer* pni_packet_begin(pni_net* net, pni_packet_kind kind);

/// Sends `net->packet`, or puts a copy of it in an outbox.
void pni_packet_send(pni_net* net, pni_peer_id peer, bool reliable);
void pni_packet_post(const pni_net* net, pni_outbox* outbox, bool reliable);

void pni_outbox_send(pni_net* net, pni_outbox* outbox, pni_peer_id peer);
void pni_outbox_free(pni_outbox* outbox);

static inline void pni_put_tick(pni_bit_writer* writer, int32_t tick)
{
    pni_put_number(writer, (uint32_t)tick, PNI_TICK_ORDER);
}

static inline int32_t pni_get_tick(pni_bit_reader* reader)
{
    return (int32_t)pni_get_up_to(reader, PNI_TICK_ORDER, PNI_LAST_TICK);
}

// figures.c

/// Each moves a running mean on.
void pni_note_round_trip(const pni_net* net, float* mean, int32_t ticks);
void pni_note_loss(float* mean, bool is_lost);

/// Brings `net->costs` up to date, if there is a session.
void pni_costs_list(pni_net* net);

// players.c

pni_player* pni_player_find(const pni_net* net, int number);

/// Takes the player off the list, and on a server their actors with them.
void pni_player_forget(pni_net* net, int number);

/// Each of these delivers a letter of its kind.
void pni_player_joins(pni_net* net, int number, int slot);
void pni_player_leaves(pni_net* net, int number, pn_net_reason reason);
void pni_player_disconnects(pni_net* net, pn_net_reason reason, const char* text);

/// Leaves the world with one player, who is 1 and keeps the actors of `own`, unless that is 0.
void pni_players_go_offline(pni_net* net, int own);

// ownership.c

/// An actor gets its owner only through the first of these, or else the second is told.
void pni_owner_put(const pni_net* net, pni_actor* actor, int player);
void pni_owner_has_gained(const pni_net* net, int player);

void pni_disown(pn_world* world, int player);

/// Gives the actors of `own` to player 1, disowns the rest, and makes all the world's own.
void pni_actors_go_offline(pni_net* net, int own);

// inbox.c

/// With a copy of the reader's packet, unless that is NULL.
void pni_inbox_add(pni_net* net, pni_letter letter, const pni_bit_reader* reader);
void pni_inbox_deliver(pni_net* net);
void pni_inbox_drop(pni_net* net, size_t oldest);
pni_bit_reader pni_letter_read(const pni_letter* letter);

// messages.c and combat.c

/// Each returns false if the letter makes no sense.
bool pni_message_deliver(pni_net* net, const pni_letter* letter);
bool pni_combat_deliver(pni_net* net, const pni_letter* letter);

/// Listens for the arcade kit's events.
void pni_combat_note(pn_world* world, const void* event, void* net);

// cast.c

/// For the stage.
void pni_cast_enter(pn_world* world, int64_t first_id);
void pni_cast_free(pni_cast* cast);

/// The mark of an actor that came with the scene, or 0; and the other way round. A mark is odd.
uint32_t pni_cast_mark(pni_net* net, pn_entity actor);
pn_entity pni_cast_find(pni_net* net, uint32_t mark);

/// Null if the scene has no such prototype.
pn_entity pni_cast_spawn(pni_net* net, uint32_t mark, int player);

/// Whether the scene was loaded while the world was joining, and so has yet to give anyone an actor.
bool pni_cast_is_unseated(const pni_net* net);

/// Between peers, an actor goes by its mark, or by twice its id. An id is a place in a list, from 1.
pni_naming pni_cast_naming(pni_net* net);

// capture.c

/// Of the actor as it is now. `similar` is the last one, or NULL. `header` lacks all that can be read from
/// the actor.
pni_state* pni_capture_actor(pni_net* net, pn_entity actor, pni_header header, bool exact,
                             pni_state* similar);

/// NULL if the part's struct has gone.
pni_piece* pni_capture_part(pni_net* net, const pni_part* part, pni_net_kind* kind, const char* key,
                            bool exact, pni_piece* similar);
pni_piece* pni_capture_transform(pni_net* net, pn_entity actor, bool exact, pni_piece* similar);

// inputs.c

/// Reads the devices.
void pni_input_sample(pni_net* net, pni_input* input);

/// The input of a later tick in which nothing has changed.
pni_input pni_input_repeat(const pni_input* input, int32_t tick);

/// Adds the presses and releases of an earlier one, which would otherwise be lost.
void pni_input_merge(pni_input* input, const pni_input* earlier);

bool pni_input_has_edges(const pni_input* input);
bool pni_input_acts_alike(const pni_input* a, const pni_input* b);

/// `newer` is the one before it in the packet, or NULL.
void pni_put_input(pni_bit_writer* writer, const pni_input* input, const pni_input* newer);

/// `input` comes as the one before, or as all zeros.
void pni_get_input(pni_bit_reader* reader, const pni_schema* schema, pni_input* input);

/// NULL for a player of whom this peer has no input, or reads the devices.
const pni_input* pni_input_of(const pni_net* net, int player);

/// Has each player's actions come from that player's input, or from the devices again.
void pni_inputs_lend(pni_net* net, bool online);

// input_values.c

bool pni_input_values_are_sound(const pni_input_values* values);

// units.c. A *unit* is an actor that is Replicated or a Player, with those below it that are neither.

/// Calls OnInput for every unit that has a player here.
void pni_units_act(pni_net* net);

/// Whether a client can move it as the server will.
bool pni_unit_is_predictable(pni_net* net, pn_entity actor);

/// Whether running a tick again moves this part on.
bool pni_part_is_rewound(pni_net* net, const pni_part* part);

/// Between the first and the last, each call of the second runs one tick of the unit with the client's input.
void pni_unit_begin_rewind(pni_net* net, pn_entity actor);
void pni_unit_step(pni_net* net, pn_entity actor);
void pni_unit_end_rewind(pni_net* net, pn_entity actor, int64_t first_new_id);

/// Notes that a player's input has just made this actor.
void pni_unit_has_made(pni_net* net, pn_entity actor, int player);
