// Multiplayer. One game runs alone, as a server and as a client, and its code runs on all of them. The server
// has the last word on each actor that is Replicated; clients send it only input and messages.
//
// A world is *offline* until it hosts or joins. It is then its own server, and its player is 1.
#pragma once

#include "pinion/connection.h"
#include "pinion/script.h"

PN_BEGIN_C

/// Registers Replicated, and runs a session once the game hosts or joins.
extern const pn_plugin pn_net_plugin;

#define PN_MAX_REPLICATED 65535 ///< Actors at one time.

/// Bytes, as they are sent. A small number takes two, and text one more than its length.
#define PN_MAX_MESSAGE 16384
#define PN_MAX_UNRELIABLE_MESSAGE 1024
#define PN_MAX_INPUT_VALUES 200 ///< All that pn_net_set_input is given for a tick, with the names.

// Connections

/// Its strings are copied.
typedef struct pn_net_def {
    const char* host; ///< Whom a client joins, perhaps with ":PORT"; "127.0.0.1".
    const char* bind; ///< The address that a server listens on. NULL is all.
    int32_t port;     ///< PN_DEFAULT_PORT. A server takes any that is free for 0.
    const char* password;
    float timeout; ///< Seconds of silence that end a connection, or the wait for one; 5.
    pn_net_sim sim;
    bool in_process; ///< No socket is opened, so only pn_net_join_world reaches this server.

    // The rest is the server's to say.

    bool dedicated;      ///< It has no player of its own.
    int32_t max_players; ///< 64.

    int32_t snapshot_rate; ///< A second; 0 is one in each tick.
    int32_t bandwidth;     ///< Bytes of snapshots a second to each client; 32,000. 0 is as many as it takes.
    float precision;       ///< Of positions, in metres. 0 is a fifth of a pixel.
    float angle_precision; ///< 0.1 degrees.
    float interest;        ///< See pn_net_set_interest.
} pn_net_def;

/// What game.config and the command line say. The strings are borrowed for as long as the world.
pn_net_def pn_net_defaults(pn_world* world);

/// Makes the running game a server. False if it is online already, or cannot listen.
bool pn_net_host(pn_world* world, const pn_net_def* def, pn_error* error);

/// Makes it a client. It goes on in its scene until the server answers, and then takes the server's. False
/// only if it is online already; any other failure comes as a pn_disconnected.
bool pn_net_join(pn_world* world, const pn_net_def* def, pn_error* error);

/// The same with a server in this process, for tests. Time is then counted in ticks, so every run is the
/// same.
bool pn_net_join_world(pn_world* world, pn_world* server, const pn_net_def* def, pn_error* error);

/// Goes offline when this tick ends. A server's clients are told that it has closed.
void pn_net_leave(pn_world* world);

/// What a world is to its peers.
typedef enum pn_net_role {
    PN_NET_OFFLINE,
    PN_NET_SERVER,
    PN_NET_JOINING,
    PN_NET_CLIENT,
} pn_net_role;

/// A client is PN_NET_JOINING until the server has let it in.
pn_net_role pn_net_role_of(const pn_world* world);

/// True offline too.
bool pn_net_is_server(const pn_world* world);

/// The one that this server listens on, or 0.
int pn_net_port(const pn_world* world);

/// The server's count of ticks; on a client, as of what it shows. 0 offline.
int64_t pn_net_tick(const pn_world* world);

// Players. A number counts from 1, and is never given again.

/// This peer's own, or 0 on a dedicated server and while joining.
int pn_net_player(const pn_world* world);

/// All of them in the order of their numbers, then 0.
int pn_net_player_at(const pn_world* world, size_t index);

/// What this peer knows of a player.
typedef struct pn_player_info {
    int slot; ///< From 1 to `max_players`, for a colour. It is given again. 0 if there is no such player.

    // A server knows these of each client, and a client of itself. Otherwise they are 0.
    float round_trip; ///< Seconds, with the ticks that packets wait for.
    float loss;       ///< Of snapshots, from 0 to 1.
} pn_player_info;

/// All zeros if there is no such player.
pn_player_info pn_net_player_info(const pn_world* world, int player);

/// On a server. The player is shown `text`, which may be NULL. False unless that is a client.
bool pn_net_kick(pn_world* world, int player, const char* text);

// Events; see events.h. They are sent before the scripts' updates.

/// On every peer, for each player: its own, and those who were there before.
typedef struct pn_player_joined {
    int32_t player;
} pn_player_joined;

/// On every other peer. On the server, that player's actors are still there.
typedef struct pn_player_left {
    int32_t player;
    pn_net_reason reason;
} pn_player_left;

/// A client could not get in, or is in no more. Unless the game listens for this, it ends with a message, and
/// with the status 1 if the server did not close in order.
typedef struct pn_disconnected {
    pn_net_reason reason;
    char* text; ///< A sentence for the player.
} pn_disconnected;

/// The types of those three events.
extern const pn_type pn_player_joined_type, pn_player_left_type, pn_disconnected_type;

// Replication

/// Whose a Replicated actor is.
typedef enum pn_authority {
    PN_AUTHORITY_SERVER,
    PN_AUTHORITY_CLIENT, ///< In a scene, it stands for one actor for each player, which that player owns.
    PN_AUTHORITY_SHARED, ///< Never sent. Each peer has its own.
} pn_authority;

/// The server sends its actor's name, tag, parent, transform and components, and those of their fields that
/// are flagged. A client's writes to these last for a tick, and it cannot destroy the actor.
typedef struct pn_replicated {
    pn_authority authority;
    float priority;  ///< 1. When not all fits, one that has 2 is sent twice as often.
    bool everywhere; ///< It is sent however far away it is.
    bool predicted;  ///< True. Its owner's client moves it without waiting for the server.
    pn_list ignored; ///< Of pn_text_item: types, or "transform", that each peer keeps for itself.

    struct {
        uint32_t id;
        uint32_t prototype;
        int32_t maker, made_at;
        int32_t waited;
        bool is_spared;
    } internal;
} pn_replicated;

/// The component "Replicated".
extern const pn_type pn_replicated_type;

/// Adds Replicated, and gives the actor to `owner` unless that is 0. Code that runs on every peer may call
/// it: a client drops its own actor and gets the server's. One that it makes in `on_input` shows until then.
void pn_net_replicate(pn_world* world, pn_entity actor, int owner);

/// The player that the actor or its nearest owned ancestor belongs to, or 0.
int pn_net_owner(const pn_world* world, pn_entity actor);

/// On a server. `player` may be 0.
void pn_net_set_owner(pn_world* world, pn_entity actor, int player);

/// The oldest actor that the player owns, or null.
pn_entity pn_net_actor(pn_world* world, int player);

/// On a server: gives the player each of the scene's PN_AUTHORITY_CLIENT actors that they lack. Returns the
/// first that it makes, or null.
pn_entity pn_net_respawn(pn_world* world, int player);

/// On a server: a client is sent only the actors within this many metres of one that it owns. 0 is all.
void pn_net_set_interest(pn_world* world, float radius);

// Input and prediction

/// Adds a value, such as an aim, to this tick's input of this peer's player. Call it before the updates end.
void pn_net_set_input(pn_world* world, const char* name, pn_script_value value);

/// Nil if the player has set none. A client may send any kind. Text is good until the next of these calls.
pn_script_value pn_net_input(pn_world* world, int player, const char* name);

/// Whether `on_input` is being called for a tick that has been run before. Sounds, bursts of particles,
/// messages and new actors come to nothing meanwhile.
bool pn_net_is_rewinding(const pn_world* world);

/// On a server: calls `test` while the actors of others are where the player saw them, up to 64 ticks ago. It
/// is for rays and overlaps. Elsewhere it only calls `test`.
void pn_net_as_seen_by(pn_world* world, int player, void (*test)(pn_world* world, void* context),
                       void* context);

// Messages. One is a struct that a pn_type describes, and scripts know it as a table by the type's name.

/// How a message travels. All zeros is once, in order and to all.
typedef struct pn_delivery {
    int player;      ///< On a server, the only one to get it. 0 is all.
    bool unreliable; ///< It may be lost, doubled or overtaken, and never holds up another.
} pn_delivery;

/// A client sends to the server, and a server to players; its own player gets it in the next tick. NULL sends
/// the type's defaults. One that is too large is a fault.
void pn_net_send(pn_world* world, const pn_type* type, const void* message, pn_delivery delivery);

/// `player` is the sender, or 0 on a client. A field that came with the wrong type has its default, and a
/// number is within its range.
typedef void pn_message_fn(pn_world* world, const void* message, int player, void* context);

/// Takes the place of any listener to this type. `hear` may be NULL.
void pn_net_listen(pn_world* world, const pn_type* type, pn_message_fn* hear, void* context);

// Figures, since the world last went online.

/// Counts of this peer's traffic.
typedef struct pn_net_stats {
    uint64_t bytes_sent, bytes_received; ///< Without the headers of ENet, UDP and IP.
    uint64_t snapshots;                  ///< Packets of them, sent or received.
    uint64_t updates;                    ///< Of one actor each, in those.

    // Of a client.
    uint64_t rewinds;
    uint64_t corrections; ///< Those rewinds that left an actor somewhere else.
    float largest_correction;
} pn_net_stats;

/// As they are now.
pn_net_stats pn_net_stats_of(const pn_world* world);

PN_END_C
