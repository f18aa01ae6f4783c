// Scripts that do anything at all, from every callback that the network makes.
#include "base/file.h"
#include "net/net.h"
#include "pinion/time.h"
#include "support/lan.h"

#define THING \
    "'name': 'thing', 'components': {'Replicated': {}, 'Meddler': {}, 'Velocity': {'linear': [1, 0, 0]}}"

static void write_game(const lan* self)
{
    pni_bytes script;
    assert_true(pni_file_read(SCRIPTS "/Meddler.lua", PNI_MEBIBYTE, &script, &(pn_error){0}));
    lan_script(self, "Meddler", script.data);
    free(script.data);
    lan_template(self, "Thing", "{" THING "}");
    lan_scene(
        self, "main",
        "{" THING ", 'children': [{" THING
        "}]}, {'name': 'deck', 'transform': {}, 'children': [{'name': 'ship', 'components':"
        " {'Replicated': {'authority': 'client'}, 'Meddler': {}, 'Player': {}, 'Controllable': {},"
        " 'Weapon': {'lifetime': 0.2}}, 'children': [{'name': 'gun', 'components': {'Meddler': {}}}]}]}");
}

static pn_world* set_loose(const lan* self, pn_world* world, long seed)
{
    char* start = pni_format("meddling = true math.randomseed(%ld, %zu)", seed, self->count);
    lan_run(self, world, start);
    lan_hold(world, "fire", 1);
    free(start);
    return world;
}

// Whoever is offline goes online again.
static void reconnect(lan* self, const pn_net_def* def, long seed)
{
    if (pn_net_role_of(self->server) == PN_NET_OFFLINE) {
        assert_true(pn_net_host(self->server, def, NULL));
    }
    for (size_t i = 0; i < self->count; i++) {
        pn_world* client = self->clients[i];
        if (client && (pn_world_stopped(client) || pn_net_role_of(client) == PN_NET_SERVER)) {
            lan_end(self, client);
            set_loose(self, lan_add(self, def), seed);
        } else if (client && pn_net_role_of(client) == PN_NET_OFFLINE) {
            assert_true(pn_net_join_world(client, self->server, def, NULL));
        }
    }
}

// Some hang from actors that only the server has.
static void free_from_parents(pn_world* world)
{
    pni_entities actors = pni_replicated_actors(world, NULL);
    for (size_t i = 0; i < actors.count; i++) {
        if (!pni_replicated_of(world, actors.items[i])->internal.is_spared) {
            pn_actor_set_parent(world, actors.items[i], 0, false);
        }
    }
    free(actors.items);
}

static void meddle(long seed)
{
    lan* self;
    lan_set_up((void**)&self);
    write_game(self);
    pn_net_def def = lan_def();
    def.dedicated = seed % 2;
    def.snapshot_rate = seed % 3 ? 0 : 20;
    def.sim.latency = 50;
    set_loose(self, lan_host(self, &def), seed);
    set_loose(self, lan_add(self, &def), seed);
    set_loose(self, lan_add(self, &def), seed);
    for (int round = 0; round < 20; round++) {
        lan_step(self, 10);
        reconnect(self, &def, seed);
    }
    assert_lua(self, self->server, "deeds_done > 0");

    // The server must still serve one that behaves.
    lan_run(self, self->server, "meddling = false");
    for (size_t i = 0; i < self->count; i++) {
        lan_end(self, self->clients[i]);
    }
    lan_step(self, 2);
    reconnect(self, &def, seed);
    free_from_parents(self->server);
    lan_join(self, (pn_net_sim){0});
    pn_time_set_paused(self->server, true);
    lan_step(self, 40);
    assert_clients_equal_server(self);
    assert_int_equal(count_occurrences(self->files->log, "\n"),
                     count_occurrences(self->files->log, "warning: "));
    lan_tear_down((void**)&self);
}

static void no_callback_can_break_a_session(void** state)
{
    (void)state;
    for (long seed = 1; seed <= lan_seeds(6); seed++) {
        print_message("seed %ld\n", seed);
        meddle(seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_callback_can_break_a_session)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
