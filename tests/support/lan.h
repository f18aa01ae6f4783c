// A server and its clients in one process, each with the scripts of a fixture's project.
#pragma once

#include "pinion/actor.h"
#include "pinion/net.h"
#include "support/fixture.h"

enum {
    LAN_MOST_CLIENTS = 80
};

typedef struct lan {
    fixture* files;
    pn_world* server;
    pn_world* clients[LAN_MOST_CLIENTS]; ///< NULL once one has been ended.
    size_t count;
    void (*prepare)(pn_world* world); ///< If set, it is given each new world.
    int tick_rate;                    ///< Likewise.
    bool is_strict;
} lan;

int lan_set_up(void** state);
int lan_tear_down(void** state);

/// The test finds its `lan` in `*state`. The project has the actions "fire" and "jump", and the axes "move_x"
/// and "move_y".
#define LAN_TEST(function) cmocka_unit_test_setup_teardown(function, lan_set_up, lan_tear_down)

// Each of these writes a file of the project. In JSON, ' stands for ".

void lan_scene(const lan* self, const char* name, const char* actors);
void lan_template(const lan* self, const char* name, const char* entry);
void lan_script(const lan* self, const char* name, const char* text);

/// An offline world that is about to load the scene "main".
pn_world* lan_world(lan* self);

/// A dedicated server in this process, with the usual settings.
pn_net_def lan_def(void);

/// Starts the server, and runs its first tick. `def` may be NULL.
pn_world* lan_host(lan* self, const pn_net_def* def);

/// Starts a client, which has yet to tick.
pn_world* lan_add(lan* self, const pn_net_def* def);

/// The same, and steps until the client is in and has found its pace.
pn_world* lan_join(lan* self, pn_net_sim sim);

/// PINION_SEEDS, or else `usual`.
long lan_seeds(long usual);

/// Destroys a client's world.
void lan_end(lan* self, pn_world* client);

/// In each tick the server goes first.
void lan_step(const lan* self, int ticks);

/// Runs Lua, which must not fail.
void lan_run(const lan* self, pn_world* world, const char* text);

/// Holds an action or an axis of a world's own player at a value.
void lan_hold(pn_world* world, const char* action, float value);

pn_vec3 lan_position(const pn_world* world, const char* actor_name);

/// Every client that is in has the server's replicated actors and no others, with their names, parents,
/// owners, components and flagged fields.
void assert_clients_equal_server(const lan* self);

#define assert_lua(self, world, condition) \
    lan_run(self, world, "assert(" condition ", [==[" condition "]==])")
