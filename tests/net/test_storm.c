// A server that does everything at random, over a bad network, while players come and go.
#include "base/file.h"
#include "base/numbers.h"
#include "pinion/input.h"
#include "support/lan.h"

#define THING "'name': 'thing', 'components': {'Replicated': {}, 'Bag': {}, 'Label': {}}"
#define CAST                                                                                                \
    "{'components': {'Storm': {}}}, {" THING "}, {" THING ", 'children': [{" THING                          \
    "}]}, {'template': 'Thing'},"                                                                           \
    "{'name': 'ship', 'components': {'Replicated': {'authority': 'client'}, 'Player': {}, 'Controllable': " \
    "{},"                                                                                                   \
    " 'Weapon': {'lifetime': 0.5}}, 'children': [{" THING "}]}"

static void write_game(const lan* self)
{
    pni_bytes storm;
    assert_true(pni_file_read(SCRIPTS "/Storm.lua", PNI_MEBIBYTE, &storm, &(pn_error){0}));
    lan_script(self, "Storm", storm.data);
    free(storm.data);
    lan_script(self, "Bag", "Bag = { replicated = { 'item' } }");
    lan_template(self, "Thing", "{" THING ", 'children': [{" THING "}]}");
    lan_scene(self, "main", CAST);
    lan_scene(self, "other", "{" THING "}," CAST);
}

static void meddle(lan* self, const pn_net_def* def, uint64_t* seed)
{
    static const char* const actions[] = {"move_x", "move_y", "fire"};
    pn_world* client = self->clients[pni_random(seed) % self->count];
    uint64_t roll = pni_random(seed) % 100;
    if (roll == 0) {
        lan_add(self, def);
    } else if (roll == 1 && client != self->clients[0]) {
        lan_end(self, client);
    } else if (roll < 20 && client) {
        lan_hold(client, actions[roll % 3], (float)(pni_random(seed) % 3) - 1);
    }
}

static void calm_down(const lan* self)
{
    lan_run(self, self->server, "calm = true");
    for (size_t i = 0; i < self->count; i++) {
        if (self->clients[i]) {
            pn_input_send(self->clients[i], &(pn_input_event){.kind = PN_INPUT_FOCUS_LOST});
        }
    }
    lan_step(self, 250);
}

static void weather(uint64_t seed)
{
    lan* self;
    lan_set_up((void**)&self);
    write_game(self);
    pn_net_def def = lan_def();
    def.dedicated = seed % 2;
    def.bandwidth = seed % 3 == 1 ? 8000 : def.bandwidth;
    def.snapshot_rate = seed % 4 == 2 ? 20 : 0;
    char* seeding = pni_format("math.randomseed(%d)", (int)seed);
    lan_run(self, lan_host(self, &def), seeding);
    def.sim = (pn_net_sim){200, 40, 15, 5};
    for (int i = 0; i < 3; i++) {
        lan_add(self, &def);
    }
    for (int tick = 0; tick < 300; tick++) {
        meddle(self, &def, &seed);
        lan_step(self, 1);
    }
    calm_down(self);
    assert_string_equal(self->files->log, "");
    for (size_t i = 0; i < self->count; i++) {
        assert_true(!self->clients[i] || pn_net_role_of(self->clients[i]) == PN_NET_CLIENT);
    }
    assert_clients_equal_server(self);
    free(seeding);
    lan_tear_down((void**)&self);
}

static void every_client_ends_equal_to_the_server(void** state)
{
    (void)state;
    for (long seed = 1; seed <= lan_seeds(2); seed++) {
        print_message("seed %ld\n", seed);
        weather((uint64_t)seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_client_ends_equal_to_the_server)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
