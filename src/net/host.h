// What scripts and the program around a world may ask of the network beyond the public API.
#pragma once

#include "base/value.h"
#include "pinion/net.h"

/// The "network" of game.config, and the options of Lua's Net.Host and Net.Join. Its struct is a pn_net_def
/// that owns its text.
extern const pn_type pni_net_def_type;

/// Of an object of those options. A "password" or a "bind" that is no string would leave a server open.
bool pni_net_check_guards(const pni_value* options, pn_error* error);

/// Sets what pn_net_defaults gives. Only peers with the same `game` meet.
void pni_net_configure(pn_world* world, const char* game, const pn_net_def* defaults);

/// All NULL in a world without scripts.
typedef struct pni_net_scripts {
    void* context;
    void (*hear)(void* context, const char* name, const pni_value* payload, int player);

    /// Of one of net.h's events. Returns whether a script listens for it.
    bool (*tell)(void* context, const pn_type* type, const void* event);
} pni_net_scripts;

void pni_net_host_scripts(pn_world* world, const pni_net_scripts* scripts);

/// By pn_net_reason, then NULL.
extern const char* const pni_net_reasons[];

// These take a script's values, whose references are in their live form.

bool pni_net_send_value(pn_world* world, const char* name, const pni_value* payload, pn_delivery delivery,
                        pn_error* error);
bool pni_net_set_input_value(pn_world* world, const char* name, const pni_value* value, pn_error* error);

pni_value pni_net_input_value(pn_world* world, int player, const char* name, pni_arena* arena);

typedef struct pni_net_cost {
    char* name;
    uint64_t bytes;
} pni_net_cost;

typedef PNI_ARRAY(pni_net_cost) pni_net_costs;

/// What each kind of component has taken in snapshots, the most first; and for how long the world has been
/// online. Good until the next call.
const pni_net_costs* pni_net_costs_of(const pn_world* world, double* seconds);

// For tests

/// Worlds of one process that host and join as if each had a machine of its own.
typedef struct pni_net_lan {
    void* context;
    pn_world* (*find_server)(void* context, int port); ///< Or NULL.
} pni_net_lan;

/// From now on the world opens no socket. As a client that loses its server and does not listen for that, it
/// ends with no message and the status 0.
void pni_net_confine(pn_world* world, pni_net_lan lan);

/// The reason for which it ended so, or NULL.
const char* pni_net_parting(const pn_world* world);

/// The one that it last joined.
int pni_net_joined_port(const pn_world* world);

/// Goes offline now, between ticks.
void pni_net_hang_up(pn_world* world);

/// Whether the client has the server's replicated actors and no others, with all that is sent of them.
bool pni_net_compare(pn_world* server, pn_world* client, pn_error* error);
