#include "base/memory.h"
#include "pinion/events.h"
#include "support/lan.h"

#define HERO "{'id': 'h', 'name': 'hero', 'components': {'Replicated': {'authority': 'client'}, 'Walk': {}}}"
#define LAG ((pn_net_sim){.latency = 100})

static void write_game(const lan* self)
{
    lan_script(self, "Walk",
               "Walk = {} function Walk:OnInput(input)"
               " self.actor.transform.x = self.actor.transform.x + input.move_x * (input.stride or 1) end");
    lan_script(self, "Log",
               "Log = {} log = {} local function note(...) log[#log + 1] = table.concat({ ... }, ' ') end\n"
               "function Log:OnStart()\n"
               "  note('start', Net.GetPlayer() or 'none')\n"
               "  Net.OnJoin(function(player) note('join', player, Net.GetSlot(player)) end)\n"
               "  Net.OnLeave(function(player, reason) note('leave', player, reason) end)\n"
               "end\n"
               "function Heard() local all = table.concat(log, ', ') log = {} return all end");
    lan_scene(self, "main", HERO ", {'name': 'log', 'components': {'Log': {'target': {'$actor': 'h'}}}}");
}

static void offline_the_game_is_its_own_server_with_one_player(void** state)
{
    lan* self = *state;
    write_game(self);
    pn_world* world = self->server = lan_world(self);
    lan_hold(world, "move_x", 1);
    lan_run(self, world, "Net.SetInput('stride', 5)");
    lan_step(self, 3);
    assert_lua(
        self, world,
        "Net.IsServer() and Net.GetPlayer() == 1 and Net.GetRole() == 'offline' and not Net.GetPort()");
    assert_lua(self, world, "Heard() == 'start 1, join 1 1' and #Actor.FindAll('hero') == 1");
    assert_lua(self, world,
               "Net.GetActor():GetOwner() == 1 and Net.GetActor().transform.x == 7 and not "
               "Actor.Find('log'):GetOwner()");

    lan_run(self, world, "assert(not Net.Respawn(1)) Actor.Destroy(Net.GetActor())");
    lan_step(self, 1);
    assert_lua(self, world, "Net.Respawn(1).transform.x == 0 and #Actor.FindAll('hero') == 1");
    assert_string_equal(self->files->log, "");
}

static void each_player_has_an_actor_a_number_and_a_slot(void** state)
{
    lan* self = *state;
    write_game(self);
    lan_host(self, NULL);
    pn_world* first = lan_join(self, LAG);
    pn_world* second = lan_join(self, LAG);
    assert_lua(self, self->server, "Heard() == 'start none, join 1 1, join 2 2' and not Net.GetPlayer()");
    assert_lua(self, second, "Heard() == 'start 2, join 1 1, join 2 2' and not Net.IsServer()");
    assert_lua(self, second, "Actor.Find('log'):GetComponent('Log').target:GetOwner() == 2");

    lan_run(self, first, "Net.Leave()");
    pn_world* third = (lan_step(self, 20), lan_join(self, LAG));
    assert_lua(self, second, "Heard() == 'leave 1 left, join 3 1' and #Actor.FindAll('hero') == 2");
    assert_lua(self, third, "table.concat(Net.GetPlayers(), ' ') == '2 3' and Net.GetSlot() == 1");
    assert_lua(self, first, "Net.GetRole() == 'offline' and Net.GetActor(1) and Net.GetPlayer() == 1");
    assert_clients_equal_server(self);
    assert_string_equal(self->files->log, "");
}

static void each_player_moves_only_their_own(void** state)
{
    lan* self = *state;
    write_game(self);
    pn_net_def def = lan_def();
    def.dedicated = false;
    pn_world* server = lan_host(self, &def);
    pn_world* client = lan_join(self, LAG);
    lan_hold(server, "move_x", -1);
    lan_hold(client, "move_x", 0.5f);
    lan_step(self, 10);
    assert_lua(self, server,
               "Input.GetAxis('move_x') == -1 and Input.GetAxis('move_x', 2) == 0.5 and "
               "Input.GetAxis('move_x', 3) == 0");
    assert_lua(self, client, "Input.GetAxis('move_x') == 0.5 and Input.GetAxis('move_x', 2) == 0.5");
    lan_hold(server, "move_x", 0);
    lan_hold(client, "move_x", 0);
    lan_step(self, 30);
    assert_lua(self, client, "Net.GetActor(1).transform.x == -10 and Net.GetActor(2).transform.x == 5");
    assert_clients_equal_server(self);
}

static void an_actor_changes_hands_and_outlasts_its_owner(void** state)
{
    lan* self = *state;
    write_game(self);
    lan_scene(self, "main", "{'name': 'car', 'components': {'Walk': {}, 'Replicated': {}}}");
    lan_host(self, NULL);
    pn_world* drivers[] = {lan_join(self, LAG), lan_join(self, LAG)};
    lan_hold(drivers[0], "move_x", 1);
    lan_hold(drivers[1], "move_x", -1);
    lan_step(self, 20);
    lan_run(self, self->server, "Actor.Find('car'):SetOwner(1)");
    lan_step(self, 50);
    assert_true(lan_position(drivers[0], "car").x > lan_position(self->server, "car").x);
    assert_true(lan_position(self->server, "car").x == 50);
    lan_run(self, self->server, "Actor.Find('car'):SetOwner(2)");
    lan_step(self, 30);
    assert_true(lan_position(self->server, "car").x == 20);
    lan_end(self, drivers[1]);
    lan_step(self, 90);
    assert_lua(self, drivers[0], "not Actor.Find('car'):GetOwner()");
    assert_clients_equal_server(self);
}

static void sixty_four_get_in_and_the_next_is_told_why_not(void** state)
{
    lan* self = *state;
    write_game(self);
    lan_host(self, NULL);
    pn_net_def def = lan_def();
    for (int i = 0; i < 65; i++) {
        lan_add(self, &def);
    }
    lan_step(self, 20);
    assert_lua(self, self->clients[63],
               "#Net.GetPlayers() == 64 and #Actor.FindAll('hero') == 64 and Net.GetSlot() == 64");
    assert_int_equal(pn_world_status(self->clients[64]), 1);
    assert_string_equal(self->files->log, "pinion: cannot connect to 127.0.0.1:7777: the server is full\n");
}

static void assert_refused(lan* self, const pn_net_def* def, const char* why)
{
    pn_world* client = lan_add(self, def);
    lan_step(self, 10);
    assert_int_equal(pn_world_status(client), 1);
    assert_contains(self->files->log, why);
    self->files->log[0] = '\0';
}

static void a_client_that_does_not_belong_is_refused_and_reaches_no_script(void** state)
{
    lan* self = *state;
    write_game(self);
    pn_net_def def = lan_def();
    def.password = "sesame";
    lan_host(self, &def);
    def.password = "Sesame";
    assert_refused(self, &def, "wrong password");
    def.password = "sesame";
    lan_script(self, "Walk", "Walk = { replicated = { 'hp' } }");
    assert_refused(self, &def, "different schema");
    write_game(self);
    fixture_write(self->files, "resources/input.json", "{\"actions\": {\"duck\": []}}");
    assert_refused(self, &def, "different schema");
    assert_lua(self, self->server, "Heard() == 'start none'");
}

static void a_game_that_listens_for_a_failure_goes_on_offline(void** state)
{
    lan* self = *state;
    lan_script(self, "Menu",
               "Menu = {} function Menu:OnStart() Net.OnDisconnect(function(...) why = table.concat({ ... }, "
               "'/') end) end");
    lan_scene(self, "main", "{'components': {'Menu': {}}}");
    pn_world* server = lan_host(self, NULL);
    pn_world* kicked = lan_join(self, LAG);
    pn_world* stranded = lan_join(self, LAG);
    lan_run(self, kicked, "Net.On('bye', function(word) last = word end)");
    lan_run(self, server, "Net.Send('bye', 'sorry', 1) assert(Net.Kick(1, 'idle') and not Net.Kick(7))");
    lan_step(self, 20);
    assert_lua(self, kicked,
               "why == 'kicked/kicked by the server: idle' and last == 'sorry' and Net.IsServer()");

    lan_run(self, server, "Net.Leave()");
    pn_world* late = (lan_step(self, 20), lan_add(self, &(pn_net_def){.timeout = 0.1f}));
    lan_step(self, 20);
    assert_lua(self, stranded, "why == 'closed/the server has closed'");
    assert_lua(self, late, "why:find('^no_answer/')");
    assert_lua(self, server, "Net.GetPlayer() == 1");
    assert_string_equal(self->files->log, "");
}

static void one_that_falls_silent_times_out_on_both_sides(void** state)
{
    lan* self = *state;
    write_game(self);
    pn_world* server = lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    lan_run(self, server, "Heard()");
    for (int tick = 0; tick < 330; tick++) {
        pn_world_tick(server);
    }
    assert_lua(self, server, "Heard() == 'leave 1 timed_out' and not Actor.Find('hero')");
    for (int tick = 0; tick < 330; tick++) {
        pn_world_tick(client);
    }
    assert_int_equal(pn_world_status(client), 1);
    assert_contains(self->files->log, "disconnected from 127.0.0.1:7777: the connection timed out");
}

static void a_running_game_can_host_and_another_can_join_from_its_menu(void** state)
{
    lan* self = *state;
    write_game(self);
    lan_scene(self, "menu", "{'name': 'button'}");
    pn_world* server = self->server = lan_world(self);
    lan_hold(server, "move_x", 1);
    lan_step(self, 3);
    lan_hold(server, "move_x", 0);
    pn_net_def def = lan_def();
    def.dedicated = false;
    assert_true(pn_net_host(server, &def, NULL));
    assert_false(pn_net_host(server, &def, &(pn_error){0}));

    pn_world* client = self->clients[self->count++] = lan_world(self);
    pn_scene_load(client, "menu");
    lan_step(self, 3);
    for (int visit = 0; visit < 2; visit++) {
        assert_true(pn_net_join_world(client, server, &def, NULL));
        assert_lua(self, client, "Net.GetRole() == 'joining' and not Net.GetPlayer()");
        lan_step(self, 20);
        assert_lua(self, client,
                   "not Actor.Find('button') and Net.GetActor(1).transform.x == 3 and "
                   "Net.GetActor().transform.x == 0");
        assert_int_equal(pn_net_player(client), 2 + visit);
        assert_clients_equal_server(self);
        pn_net_leave(client);
        lan_step(self, 5);
    }
    assert_string_equal(self->files->log, "");
}

static void loss_is_measured_on_both_sides(void** state)
{
    lan* self = *state;
    lan_host(self, NULL);
    pn_world* client = lan_join(self, (pn_net_sim){100, 20, 20});
    float ours = 0, theirs = 0;
    lan_step(self, 400);
    for (int i = 0; i < 20; i++) {
        lan_step(self, 100);
        ours += pn_net_player_info(client, 1).loss / 20;
        theirs += pn_net_player_info(self->server, 1).loss / 20;
    }
    assert_float_equal(ours, 0.2, 0.03);
    assert_float_equal(theirs, 0.2, 0.03);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAN_TEST(offline_the_game_is_its_own_server_with_one_player),
        LAN_TEST(each_player_has_an_actor_a_number_and_a_slot),
        LAN_TEST(each_player_moves_only_their_own),
        LAN_TEST(an_actor_changes_hands_and_outlasts_its_owner),
        LAN_TEST(sixty_four_get_in_and_the_next_is_told_why_not),
        LAN_TEST(a_client_that_does_not_belong_is_refused_and_reaches_no_script),
        LAN_TEST(a_game_that_listens_for_a_failure_goes_on_offline),
        LAN_TEST(one_that_falls_silent_times_out_on_both_sides),
        LAN_TEST(a_running_game_can_host_and_another_can_join_from_its_menu),
        LAN_TEST(loss_is_measured_on_both_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
