// Sessions that begin and end at awkward times, run at other rates, or go on for long.
#include "base/numbers.h"
#include "net/client.h"
#include "net/server.h"
#include "support/rogue.h"

#define WALK \
    "function Walk:OnInput(input) self.actor.transform.x = self.actor.transform.x + input.move_x end\n"
#define LAG ((pn_net_sim){.latency = 100})

static void write_game(const lan* self)
{
    lan_script(self, "Walk",
               "Walk = { hp = 1, replicated = { 'hp' } } log = {}\n" WALK
               "Net.OnJoin(function(player) log[#log + 1] = 'join ' .. player end)\n"
               "Net.OnLeave(function(player) log[#log + 1] = 'leave ' .. player end)\n"
               "Net.OnDisconnect(function() end)");
    lan_template(self, "Puff", "{'name': 'puff', 'transform': {}, 'components': {'Replicated': {}}}");
    lan_scene(self, "main",
              "{'name': 'hero', 'components': {'Replicated': {'authority': 'client'}, 'Walk': {}}},"
              "{'name': 'rock', 'transform': {}, 'components': {'Replicated': {}}}, {'name': 'shelf', "
              "'transform': {}}");
}

static void assert_walks(const lan* self, pn_world* client, int ticks_to_settle)
{
    lan_run(self, client, "before = Net.GetActor().transform.x");
    lan_hold(client, "move_x", 1);
    lan_step(self, 9);
    lan_hold(client, "move_x", 0);
    lan_step(self, ticks_to_settle);
    assert_lua(self, client, "Net.GetActor().transform.x == before + 9");
}

// Going offline and online

static void change_role(const lan* self, pn_world* world, pn_world* other, uint64_t* seed)
{
    pn_net_def def = lan_def();
    def.dedicated = pni_random(seed) % 2;
    def.timeout = 0.2f;
    def.sim.latency = (float)(pni_random(seed) % 3 * 30);
    if (pn_net_role_of(world) != PN_NET_OFFLINE) {
        pn_net_leave(world);
    } else if (pn_net_role_of(other) == PN_NET_SERVER || pni_random(seed) % 3 == 0) {
        assert_true(pn_net_join_world(world, other, &def, NULL));
    } else {
        assert_true(pn_net_host(world, &def, NULL));
    }
    lan_step(self, (int)(pni_random(seed) % 12));
}

static void in_any_order_each_peer_ends_with_one_hero_of_its_own(void** state)
{
    lan* self = *state;
    write_game(self);
    self->server = lan_world(self);
    self->clients[self->count++] = lan_world(self);
    pn_world* worlds[] = {self->server, self->clients[0]};
    for (uint64_t round = 0, seed = 1; round < (uint64_t)lan_seeds(60); round++) {
        for (int i = 0; i < 5; i++) {
            uint64_t turn = pni_random(&seed) % 2;
            change_role(self, worlds[turn], worlds[!turn], &seed);
        }
        pn_net_leave(worlds[0]);
        pn_net_leave(worlds[1]);
        lan_step(self, 2);
        for (int i = 0; i < 2; i++) {
            assert_lua(self, worlds[i],
                       "#Actor.FindAll('hero') == 1 and Net.GetActor() == Actor.Find('hero')");
            assert_lua(self, worlds[i], "#Actor.FindAll('rock') == 1 and #Net.GetPlayers() == 1");
            assert_walks(self, worlds[i], 1);
        }
    }
    assert_string_equal(self->files->log, "");
}

static void a_client_that_turns_server_sends_all_that_it_has(void** state)
{
    lan* self = *state;
    write_game(self);
    lan_host(self, NULL);
    pn_world* heir = lan_join(self, LAG);
    lan_run(self, heir,
            "function Walk:OnInput() Walk.OnInput = nil Actor.Instantiate('Puff') Net.Leave() end");
    lan_step(self, 2);
    pn_world_destroy(self->server);
    self->server = heir;
    self->clients[0] = NULL;
    pn_net_def def = lan_def();
    assert_true(pn_net_host(heir, &def, NULL));
    assert_true(pn_actor_find(lan_join(self, LAG), "puff"));
    assert_clients_equal_server(self);
}

static void a_server_that_is_dedicated_from_its_start_never_had_a_player(void** state)
{
    lan* self = *state;
    write_game(self);
    lan_script(self, "Boot",
               "Boot = {} function Boot:OnStart() assert(Net.Host({ bind = '127.0.0.1', port = 0, dedicated "
               "= true })) end");
    lan_scene(self, "main", "{'components': {'Boot': {}}}");
    self->server = lan_world(self);
    lan_step(self, 3);
    assert_lua(self, self->server, "#log == 0 and #Net.GetPlayers() == 0");
}

static void a_file_is_told_not_to_go_online_as_it_loads(void** state)
{
    lan* self = *state;
    lan_script(self, "Boot", "Boot = {} Net.Host({ bind = '127.0.0.1', port = 0 })");
    lan_scene(self, "main", "{'components': {'Boot': {}}}");
    self->server = lan_world(self);
    lan_step(self, 1);
    assert_int_equal(pn_net_role_of(self->server), PN_NET_OFFLINE);
    assert_contains(self->files->log, "do it in OnStart");
}

// Owners

static void a_player_s_actor_is_the_oldest_that_they_have_now(void** state)
{
    lan* self = *state;
    write_game(self);
    pn_world* server = lan_host(self, NULL);
    pn_world* client = lan_join(self, (pn_net_sim){0});
    const char* steps[][2] = {
        {"rock = Actor.Find('rock') Actor.Destroy(Net.GetActor(1))", "assert(not Net.GetActor(1))"},
        {"rock:SetOwner(1)", "assert(Net.GetActor(1):GetName() == 'rock')"},
        {"rock:SetOwner(nil) Net.Respawn(1)", "assert(Net.GetActor(1):GetName() == 'hero')"},
    };
    for (size_t i = 0; i < PNI_COUNT(steps); i++) {
        lan_run(self, server, steps[i][0]);
        lan_run(self, server, steps[i][1]);
        lan_step(self, 10);
        lan_run(self, client, steps[i][1]);
    }
}

static void what_a_rewind_makes_comes_to_nothing_wherever_it_hangs(void** state)
{
    lan* self = *state;
    write_game(self);
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    lan_run(self, client,
            "function Walk:OnInput() if Net.IsRewinding() then made = true "
            "Actor.Create('dust'):SetParent(Actor.Find('shelf')) end end");
    lan_run(self, self->server, "Net.GetActor(1).transform.x = 5");
    lan_step(self, 20);
    assert_lua(self, client, "made and not Actor.Find('dust')");
}

static void a_shot_that_ends_early_does_not_take_the_next_one_s_place(void** state)
{
    lan* self = *state;
    write_game(self);
    lan_script(self, "Walk",
               "Walk = {} function Walk:OnInput(input)"
               " if input:GetActionDown('fire') then Actor.Instantiate('Puff') end end");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    for (int tick = 0; tick < 6; tick++) {
        lan_hold(client, "fire", tick == 0 || tick == 4);
        lan_step(self, 1);
    }
    pn_entity first = pn_actor_find(client, "puff"), second = pn_actor_find_next(client, first);
    for (int tick = 0; tick < 30 && !pni_replicated_of(client, first)->internal.id; tick++) {
        lan_step(self, 1);
    }
    pn_entity_destroy(client, first);
    lan_step(self, 10);
    assert_false(pn_actor_alive(client, first));
    assert_int_equal(pni_replicated_of(client, second)->internal.id,
                     4); // after the rock, the hero and the first
}

// Files

static void scripts_and_templates_reload_while_online(void** state)
{
    lan* self = *state;
    write_game(self);
    pn_world* server = lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    lan_run(self, server, "Actor.Instantiate('Puff')");
    lan_step(self, 20);
    lan_script(self, "Walk", "Walk = { version = 2, replicated = { 'mana', 'hp' } }\n" WALK);
    lan_script(self, "Novel", "Novel = {}");
    lan_template(self, "Puff",
                 "{'name': 'puff', 'components': {'Replicated': {}, 'Walk': {'hp': 3}, 'Label': {}}}");
    lan_step(self, 2 * PNI_POLL_TICKS);
    lan_run(self, server, "Actor.Instantiate('Puff') Net.GetActor(1):GetComponent('Walk').hp = 8");
    assert_walks(self, client, 30);
    assert_lua(self, client, "Walk.version == 2 and Net.GetActor():GetComponent('Walk').hp == 8");
    assert_clients_equal_server(self);
    assert_null(strstr(self->files->log, "warning"));
}

static void a_server_takes_its_clients_to_a_saved_scene_that_they_have_too(void** state)
{
    lan* self = *state;
    write_game(self);
    pn_world* server = lan_host(self, NULL);
    pn_world* clients[] = {lan_join(self, LAG), NULL};
    lan_run(self, server,
            "Actor.Instantiate('Puff') Actor.Find('rock').transform.x = 4 assert(Scene.Save('saved.scene'))");
    clients[1] = lan_join(self, LAG);
    lan_run(self, server, "Actor.Find('rock').transform.x = 0 Scene.Load('saved.scene')");
    lan_step(self, 40);
    assert_lua(self, clients[1], "Actor.Find('rock').transform.x == 4 and #Actor.FindAll('puff') == 1");
    assert_lua(self, clients[1], "#Actor.FindAll('hero') == 2");
    assert_walks(self, clients[0], 30);
    assert_clients_equal_server(self);
    assert_string_equal(self->files->log, "");
}

// Values

static void a_script_s_field_may_be_infinite_and_is_never_nan(void** state)
{
    lan* self = *state;
    write_game(self);
    pn_world* server = lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    lan_run(self, server,
            "Net.GetActor(1):GetComponent('Walk').hp = { math.huge, -math.huge, 0 / 0, Vector2(2, 0) / 0 }");
    lan_step(self, 20);
    lan_run(self, client, "hp = Net.GetActor():GetComponent('Walk').hp");
    assert_lua(self, client,
               "hp[1] == math.huge and hp[2] == -math.huge and hp[3] == 0 and hp[4].x + hp[4].y == 0");
    assert_string_equal(self->files->log, "");
}

// One that stands between them holds the parcel back, and lets the snapshots pass.
static void an_actor_that_goes_while_its_parcel_is_on_its_way_stays_gone(void** state)
{
    lan* self = *state;
    write_game(self);
    pn_world* server = lan_host(self, NULL);
    self->clients[self->count++] = lan_world(self);
    rogue *host = rogue_serve(self->clients[0]), *guest = rogue_connect(server);
    pni_bytes parcel = {0};
    for (int tick = 0; tick < 230; tick++) {
        lan_run(self, server, tick == 20 ? "Actor.Instantiate('Puff'):SetTag(('x'):rep(5000))" : "");
        lan_run(self, server, tick == 25 ? "Actor.Destroy(Actor.Find('puff'))" : "");
        lan_step(self, 1);
        rogue_poll(host);
        rogue_poll(guest);
        for (size_t i = 0; i < host->heard.count; i++) {
            rogue_send_bytes(guest, host->heard.items[i].data, host->heard.items[i].size);
        }
        for (size_t i = 0; i < guest->heard.count; i++) {
            pni_bytes* packet = &guest->heard.items[i];
            if (packet->size > PNI_MAX_UNRELIABLE) {
                parcel = *packet;
                packet->data = NULL;
            } else {
                rogue_send_bytes(host, packet->data, packet->size);
            }
        }
        rogue_send_bytes(host, parcel.data, tick == 200 ? parcel.size : 0);
    }
    assert_non_null(parcel.data);
    assert_clients_equal_server(self);
    rogue_free(host);
    rogue_free(guest);
    free(parcel.data);
}

// Rates

static void other_rates_of_ticks_and_snapshots_predict_exactly(void** state)
{
    (void)state;
    const int rates[][2] = {{60, 4}, {10, 0}, {30, 4}, {144, 20}, {240, 4}};
    for (size_t i = 0; i < PNI_COUNT(rates); i++) {
        lan* self;
        lan_set_up((void**)&self);
        write_game(self);
        self->tick_rate = rates[i][0];
        pn_net_def def = lan_def();
        def.snapshot_rate = rates[i][1];
        lan_host(self, &def);
        pn_world* client = lan_join(self, (pn_net_sim){.latency = 150});
        lan_join(self, (pn_net_sim){150, 20, 10});
        lan_step(self, 2 * self->tick_rate);
        lan_run(self, self->server, "Actor.Instantiate('Puff') Actor.Destroy(Actor.Find('rock'))");
        assert_walks(self, client, 200);
        assert_int_equal(pn_net_stats_of(client).corrections, 0);
        assert_float_equal(pn_net_player_info(client, 1).round_trip, 0.15, (3 / (float)self->tick_rate));
        assert_clients_equal_server(self);
        assert_string_equal(self->files->log, "");
        lan_tear_down((void**)&self);
    }
}

// Long ones

// Counts of 16 bits wrap round in it. PINION_SEEDS is its length in minutes.
static void a_long_session_uses_its_ids_and_its_memory_again(void** state)
{
    lan* self = *state;
    write_game(self);
    lan_script(self, "Churn",
               "Churn = {} function Churn:OnUpdate()\n"
               "  if self.puff then Actor.Destroy(self.puff) end\n"
               "  self.puff = Actor.Instantiate('Puff')\n"
               "  Net.Send('puff', self.puff)\n"
               "end");
    pn_world* server = lan_host(self, NULL);
    pn_net_def def = lan_def();
    def.sim = (pn_net_sim){100, 20, 5, 2};
    pn_world* client = lan_add(self, &def);
    pni_net_of(client)->client->clock.ticks = UINT16_MAX - 1000;
    lan_step(self, 8);
    pni_peer* peer = pni_peer_of(pni_net_of(server), 1);
    peer->next_sequence = peer->judged = UINT16_MAX - 1500;
    lan_run(self, client, "Net.On('puff', function(puff) latest = puff end)");
    lan_run(self, server, "Actor.Find('shelf'):AddComponent('Churn')");
    size_t early = 0;
    for (long round = 0; round < 6 * lan_seeds(1); round++) {
        lan_hold(client, "move_x", round % 2 ? 1 : -1);
        lan_step(self, 600);
        early = round == 1 ? heap_bytes() : early;
        for (int i = 0; i < 2; i++) {
            lan_run(self, i ? client : server,
                    "collectgarbage() kib = collectgarbage('count') early = early or kib");
            assert_lua(self, i ? client : server, "kib < early + 50");
        }
        assert_float_equal(pn_net_player_info(client, 1).round_trip, 0.12, 0.05);
        assert_float_equal(pn_net_player_info(server, 1).round_trip, 0.12, 0.05);
        assert_float_equal(pn_net_player_info(server, 1).loss, 0.1, 0.1);
        assert_in_range(pn_net_tick(server) - pn_net_tick(client), 1, 15);
    }
    assert_true(peer->next_sequence > UINT16_MAX);
    assert_in_range(heap_bytes(), 0, early + 100 * 1024);
    assert_in_range(pni_net_of(server)->server->records.count, 0, 2 * PNI_HISTORY + 10);
    lan_run(self, server, "Actor.Destroy(Actor.Find('shelf'))");
    lan_hold(client, "move_x", 0);
    lan_step(self, 60);
    assert_clients_equal_server(self);
    assert_string_equal(self->files->log, "");
}

static void a_server_that_runs_out_of_ticks_closes_in_order(void** state)
{
    lan* self = *state;
    write_game(self);
    pn_world* server = lan_host(self, NULL);
    pni_net_of(server)->server->tick = PNI_LAST_TICK - 300;
    pn_world* client = lan_join(self, LAG);
    lan_run(self, client, "Net.OnDisconnect(function(reason) why = reason end)");
    assert_walks(self, client, 30);
    lan_step(self, 300);
    assert_lua(self, client, "why == 'closed'");
    assert_contains(self->files->log, "run out of ticks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAN_TEST(in_any_order_each_peer_ends_with_one_hero_of_its_own),
        LAN_TEST(a_client_that_turns_server_sends_all_that_it_has),
        LAN_TEST(a_server_that_is_dedicated_from_its_start_never_had_a_player),
        LAN_TEST(a_file_is_told_not_to_go_online_as_it_loads),
        LAN_TEST(a_player_s_actor_is_the_oldest_that_they_have_now),
        LAN_TEST(what_a_rewind_makes_comes_to_nothing_wherever_it_hangs),
        LAN_TEST(a_shot_that_ends_early_does_not_take_the_next_one_s_place),
        LAN_TEST(scripts_and_templates_reload_while_online),
        LAN_TEST(a_server_takes_its_clients_to_a_saved_scene_that_they_have_too),
        LAN_TEST(a_script_s_field_may_be_infinite_and_is_never_nan),
        LAN_TEST(an_actor_that_goes_while_its_parcel_is_on_its_way_stays_gone),
        cmocka_unit_test(other_rates_of_ticks_and_snapshots_predict_exactly),
        LAN_TEST(a_long_session_uses_its_ids_and_its_memory_again),
        LAN_TEST(a_server_that_runs_out_of_ticks_closes_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
