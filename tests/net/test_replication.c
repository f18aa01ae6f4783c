#include "base/memory.h"
#include "pinion/arcade.h"
#include "support/lan.h"

#include <math.h>

#define SENT "'Replicated': {}"
#define LAG ((pn_net_sim){.latency = 100})

static void settle(const lan* self)
{
    lan_step(self, 40);
    assert_clients_equal_server(self);
    assert_string_equal(self->files->log, "");
}

static void fields_of_built_in_components_follow_the_server(void** state)
{
    lan* self = *state;
    lan_scene(self, "main",
              "{'id': 'a', 'name': 'box', 'components': {" SENT
              ", 'Shape': {}, 'Health': {'max': 9}, 'Label': {},"
              " 'MeshRenderer': {}}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    lan_run(
        self, self->server,
        "local box = Actor.Find('box') box.transform.position = {1.5, -2, 3} box.transform.rotation = {10, "
        "720, -30}"
        " box.transform.scale = {2, 2, 2} box:GetComponent('Shape').color = {1, 2, 3, 4}"
        " box:GetComponent('Shape').points = {{0, 0}, {1, 0}, {0, 1}} box:GetComponent('Health'):Damage(4)"
        " box:GetComponent('Label').text = 'héllo' box:GetComponent('MeshRenderer').enabled = false"
        " box:SetTag('red') box:SetName('crate')");
    settle(self);
    assert_lua(self, client,
               "Actor.Find('crate').transform.x == 1.5 and Actor.Find('crate').transform.rotation.y == 720");
    assert_lua(self, client, "Actor.Find('crate'):GetComponent('Health').hp == 5");
    assert_lua(self, client, "Actor.Find('crate'):GetComponent('Label').text == 'héllo'");
}

static void a_script_sends_only_the_fields_that_it_lists(void** state)
{
    lan* self = *state;
    lan_script(self, "Bag", "Bag = { hp = 3, secret = 0, replicated = { 'hp', 'items', 'friend', 'far' } }");
    lan_scene(self, "main",
              "{'name': 'a', 'components': {" SENT ", 'Bag': {}}}, {'name': 'b', 'components': {" SENT "}},"
              "{'name': 'rock'}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    lan_run(self, self->server,
            "bag = Actor.Find('a'):GetComponent('Bag') bag.hp = 2.5 bag.secret = 7 bag.far = math.huge"
            " bag.friend = Actor.Find('b')"
            " bag.items = { 'key', { at = Vector2(1, 2), on = Actor.Find('rock') }, [9] = 1 << 60, raw = "
            "'\\0\\255' }");
    settle(self);
    lan_run(self, client, "bag = Actor.Find('a'):GetComponent('Bag')");
    assert_lua(
        self, client,
        "bag.hp == 2.5 and bag.secret == 0 and bag.friend == Actor.Find('b') and bag.far == math.huge");
    assert_lua(self, client, "bag.items[2].at.y == 2 and bag.items[2].on == Actor.Find('rock')");
    assert_lua(self, client, "bag.items[9] == 1 << 60 and bag.items.raw == '\\0\\255'");

    lan_run(self, self->server, "bag.items[1] = 'coin' bag.hp = nil Actor.Destroy(bag.friend)");
    settle(self);
    assert_lua(self, client, "bag.items[1] == 'coin' and bag.hp == 3 and bag.friend == nil");
}

typedef struct mana {
    float level;
    int32_t secret;
    pn_entity source;
} mana;

static const pn_type mana_type = {
    PN_TYPE(mana, "Mana"),
    PN_FIELDS({PN_FIELD(mana, level, PN_FLOAT), .flags = PN_FIELD_REPLICATED, .precision = 0.25},
              {PN_FIELD(mana, secret, PN_INT)},
              {PN_FIELD(mana, source, PN_ENTITY), .flags = PN_FIELD_REPLICATED}),
};

static const pn_type cursed_type = {.name = "Cursed", .replicated = true};

static void register_types(pn_world* world)
{
    pn_register(world, &mana_type);
    pn_register(world, &cursed_type);
}

static void register_types_backward(pn_world* world)
{
    pn_register(world, &cursed_type);
    pn_register(world, &mana_type);
}

static void a_game_s_own_types_replicate_whatever_their_order(void** state)
{
    lan* self = *state;
    self->prepare = register_types;
    pn_world* server = lan_host(self, NULL);
    self->prepare = register_types_backward;
    pn_world* client = lan_join(self, LAG);
    pn_entity wizard = pn_actor_create(server, "wizard");
    pn_net_replicate(server, wizard, 0);
    pn_set(server, wizard, &mana_type, &(mana){1.3f, 5, wizard});
    pn_add(server, wizard, &cursed_type);
    settle(self);
    pn_entity copy = pn_actor_find(client, "wizard");
    assert_memory_equal(pn_get(client, copy, &mana_type), (&(mana){1.25f, 0, copy}), sizeof(mana));
    assert_true(pn_has(client, copy, &cursed_type));

    pn_remove(server, wizard, &cursed_type);
    settle(self);
    assert_false(pn_has(client, copy, &cursed_type));
}

static void components_come_and_go(void** state)
{
    lan* self = *state;
    lan_script(self, "Shield",
               "Shield = { power = 1, replicated = { 'power' } }"
               " function Shield:OnStart() started = self.power end"
               " function Shield:OnDestroy() ended = true end");
    lan_scene(self, "main", "{'name': 'a', 'components': {" SENT ", 'Label': {}, 'Camera2D': {}}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    lan_run(self, client, "Actor.Find('a'):AddComponent('Opacity')");
    lan_run(self, self->server,
            "a = Actor.Find('a') a:AddComponent('Shield').power = 4 a:AddComponent('Shape').radius = 2"
            " a:AddComponent('Shape').radius = 3 a:RemoveComponent(a:GetComponent('Label'))"
            " a:RemoveComponent(a:GetComponent('Camera2D'))");
    lan_step(self, 40);
    lan_run(self, client, "a = Actor.Find('a')");
    assert_lua(self, client,
               "started == 4 and #a:GetComponents('Shape') == 2 and not a:GetComponent('Label')");
    assert_lua(self, client, "a:GetComponent('Camera2D') and a:GetComponent('Opacity')");

    lan_run(self, client,
            "a:RemoveComponent(a:GetComponent('Opacity')) a:RemoveComponent(a:GetComponent('Shape'))");
    lan_run(self, self->server, "a:RemoveComponent(a:GetComponent('Shield'))");
    settle(self);
    assert_lua(self, client, "ended and #a:GetComponents('Shape') == 2");
}

static void a_client_s_writes_do_not_last(void** state)
{
    lan* self = *state;
    lan_script(self, "Boss", "Boss = { hp = 3, replicated = { 'hp' } }");
    lan_scene(self, "main", "{'name': 'boss', 'components': {" SENT ", 'Boss': {}, 'Health': {'max': 5}}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    lan_run(self, client,
            "boss = Actor.Find('boss') boss.transform.x = 9 boss:GetComponent('Boss').hp = 0 "
            "boss:SetEnabled(false)"
            " assert(boss:GetComponent('Health'):Damage(5) == 0) Actor.Destroy(boss) boss:SetOwner(1)");
    lan_step(self, 1);
    assert_lua(self, client, "boss:IsAlive()");
    assert_clients_equal_server(self);
}

static void what_is_ignored_or_shared_stays_each_peer_s_own(void** state)
{
    lan* self = *state;
    lan_scene(self, "main",
              "{'name': 'a', 'components': {'Replicated': {'ignored': ['transform', 'shape']}, 'Shape': "
              "{}, 'Label': {}}},"
              "{'name': 'b', 'components': {'Replicated': {'authority': 'shared'}}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    lan_run(self, self->server,
            "a = Actor.Find('a') a.transform.x = 1 a:GetComponent('Shape').radius = 1 "
            "a:GetComponent('Label').size = 9"
            " Actor.Destroy(Actor.Find('b'))");
    lan_run(self, client, "a = Actor.Find('a') a.transform.x = 2 a:GetComponent('Shape').radius = 2");
    lan_step(self, 40);
    assert_lua(
        self, client,
        "a.transform.x == 2 and a:GetComponent('Shape').radius == 2 and a:GetComponent('Label').size == 9");
    assert_lua(self, client, "Actor.Find('b')");
}

static void a_late_joiner_gets_the_world_as_it_is(void** state)
{
    lan* self = *state;
    lan_script(self, "Coin",
               "Coin = { worth = 1, replicated = { 'worth' } } seen = {}"
               " function Coin:OnStart() seen[#seen + 1] = self.actor:GetName() .. self.worth end"
               " function Coin:OnDestroy() seen[#seen + 1] = 'end' end");
    lan_template(self, "Gem", "{'name': 'gem', 'components': {'Coin': {'own': 'kept'}, 'Label': {}}}");
    lan_scene(self, "main",
              "{'id': 'x', 'name': 'taken', 'components': {" SENT ", 'Coin': {}}},"
              "{'name': 'coin', 'components': {" SENT ", 'Coin': {'own': 'first'}}},"
              "{'name': 'coin', 'components': {" SENT ", 'Coin': {'own': 'second'}}}");
    lan_host(self, NULL);
    lan_run(self, self->server,
            "Actor.Destroy(Actor.Find('taken')) Actor.Destroy(Actor.Find('coin'))"
            " Actor.Find('coin'):GetComponent('Coin').worth = 5 local gem = "
            "Net.Replicate(Actor.Instantiate('Gem'))"
            " gem:GetComponent('Coin').worth = 9 gem:RemoveComponent(gem:GetComponent('Label'))");
    lan_step(self, 200);
    pn_world* client = lan_join(self, LAG);
    settle(self);
    assert_lua(self, client, "table.concat(seen, ' ') == 'coin5 gem9'");
    assert_lua(self, client, "Actor.Find('coin'):GetComponent('Coin').own == 'second'");
    assert_lua(self, client, "Actor.Find('gem'):GetComponent('Coin').own == 'kept'");
}

static void scene_actors_are_matched_by_id_and_not_by_place(void** state)
{
    lan* self = *state;
#define ONE "{'id': 'one', 'name': 'n', 'components': {" SENT ", 'Timer': {'seconds': 1}}}"
#define TWO "{'id': 'two', 'name': 'n', 'components': {" SENT ", 'Timer': {'seconds': 2}}}"
    lan_scene(self, "main", ONE "," TWO);
    lan_host(self, NULL);
    lan_run(self, self->server, "Actor.Find('n'):SetName('first')");
    lan_scene(self, "main", "{'name': 'new'}," TWO "," ONE);
    pn_world* client = lan_join(self, LAG);
    assert_lua(self, client, "Actor.Find('first'):GetComponent('Timer').seconds == 1");
}

static void a_spawner_that_runs_everywhere_makes_one_actor(void** state)
{
    lan* self = *state;
    lan_script(self, "Spawner",
               "Spawner = {} function Spawner:OnStart() Actor.Instantiate('Foe')"
               " Net.Replicate(Actor.Instantiate('Plain')) end");
    lan_script(self, "Foe",
               "Foe = {} starts = 0 function Foe:OnStart() starts = starts + 1 end"
               " function Foe:OnDestroy() starts = starts + 100 end");
    lan_template(self, "Foe", "{'name': 'foe', 'components': {" SENT ", 'Foe': {}}}");
    lan_template(self, "Plain", "{'name': 'foe', 'components': {'Foe': {}}}");
    lan_scene(self, "main", "{'components': {'Spawner': {}}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    settle(self);
    assert_lua(self, client, "#Actor.FindAll('foe') == 2 and starts == 2");
}

static void parents_follow_even_those_that_are_not_replicated(void** state)
{
    lan* self = *state;
    lan_template(self, "Tank",
                 "{'name': 'tank', 'components': {" SENT "}, 'children': [{'name': 'deck', 'children': ["
                 "{'name': 'gun', 'components': {" SENT
                 ", 'Timer': {'seconds': 7}}}, {'name': 'flag', 'components': {" SENT "}}]}]}");
    lan_scene(self, "main", "{'name': 'shelf'}, {'name': 'cup', 'components': {" SENT "}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, (pn_net_sim){100, 30, 20});
    lan_run(self, self->server,
            "Actor.Instantiate('Tank') Actor.Find('gun').transform.rotation = 45 "
            "Actor.Destroy(Actor.Find('flag'))"
            " Actor.Find('cup'):SetParent(Actor.Find('shelf'))");
    lan_step(self, 150);
    settle(self);
    assert_lua(self, client,
               "Actor.Find('gun'):GetComponent('Timer').seconds == 7 and not Actor.Find('flag')");
    lan_run(self, self->server, "Actor.Find('cup'):SetParent(Actor.Find('deck'))");
    settle(self);
    assert_lua(self, client, "Actor.Find('cup'):GetParent() == Actor.Find('deck')");
    lan_run(self, self->server, "Actor.Destroy(Actor.Find('tank'))");
    settle(self);
    assert_lua(self, client, "not Actor.Find('cup') and not Actor.Find('deck')");
}

static void a_scene_change_takes_the_clients_along(void** state)
{
    lan* self = *state;
    lan_script(self, "Mind", "Mind = {} starts = 0 function Mind:OnStart() starts = starts + 1 end");
#define HERO "{'name': 'hero', 'components': {'Replicated': {'authority': 'client'}}}"
    lan_scene(self, "main",
              HERO ", {'name': 'old', 'components': {" SENT "}},"
                   "{'name': 'score', 'components': {" SENT ", 'Stats': {}, 'Mind': {}}}");
    lan_scene(self, "cave", "{'name': 'bat', 'components': {" SENT "}}," HERO);
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    lan_run(self, client, "Scene.Load('cave')");
    settle(self);
    assert_string_equal(pn_scene_current(client), "main");

    lan_run(self, self->server,
            "Scene.DontDestroy(Actor.Find('score')) Actor.Find('score'):GetComponent('Stats').score = 8");
    lan_step(self, 20);
    lan_run(self, self->server, "Scene.Load('cave')");
    settle(self);
    assert_string_equal(pn_scene_current(client), "cave");
    assert_lua(self, client, "starts == 1 and not Actor.Find('old') and Actor.Find('hero'):GetOwner() == 1");
    pn_world* late = lan_join(self, LAG);
    settle(self);
    assert_lua(self, late,
               "Actor.Find('score'):GetComponent('Stats').score == 8 and #Actor.FindAll('hero') == 2");
}

static void motion_is_even_through_jitter_and_loss(void** state)
{
    lan* self = *state;
    lan_scene(self, "main",
              "{'name': 'a', 'components': {" SENT ", 'Velocity': {'linear': [6, 0], 'angular': 600}}}");
    pn_net_def def = lan_def();
    def.snapshot_rate = 20;
    lan_host(self, &def);
    pn_world* client = lan_join(self, (pn_net_sim){150, 30, 5});
    lan_step(self, 300);
    for (int tick = 0; tick < 600; tick++) {
        float before = lan_position(client, "a").x;
        lan_step(self, 1);
        float x = lan_position(client, "a").x;
        assert_float_equal(x - before, 0.1, 0.028);
        float turned = pn_transform_world_rotation(client, pn_actor_find(client, "a")).z;
        assert_float_equal(remainderf(turned - 100 * x, 360), 0, 0.5);
    }
}

static void neither_a_start_nor_a_teleport_is_smeared(void** state)
{
    lan* self = *state;
    lan_scene(self, "main", "{'name': 'a', 'components': {" SENT "}}");
    pn_net_def def = lan_def();
    def.snapshot_rate = 10;
    pn_world* server = lan_host(self, &def);
    pn_world* client = lan_join(self, LAG);
    lan_step(self, 200);
    pn_transform_teleport(server, pn_actor_find(server, "a"), (pn_vec3){50, 0, 0});
    for (int tick = 0; tick < 60; tick++) {
        lan_step(self, 1);
        assert_true(lan_position(client, "a").x == 0 || lan_position(client, "a").x == 50);
    }
    pn_transform_translate_to(server, pn_actor_find(server, "a"), (pn_vec3){56, 0, 0}, PN_LOCAL);
    for (int tick = 0; tick < 60; tick++) {
        float before = lan_position(client, "a").x;
        lan_step(self, 1);
        assert_float_equal(lan_position(client, "a").x - before, 0.5, 0.51);
    }
    assert_true(lan_position(client, "a").x == 56);
}

static void rigid_bodies_come_to_rest_where_the_server_s_do(void** state)
{
    lan* self = *state;
    lan_scene(self, "main",
              "{'transform': {'position': [0, 3]}, 'components': {'Rigidbody': {'body_type': 'static', "
              "'width': 9}}},"
              "{'name': 'crate', 'transform': {'rotation': 20}, 'components': {" SENT ", 'Rigidbody': {}}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    lan_step(self, 300);
    settle(self);
    assert_float_equal(lan_position(client, "crate").y, 2, 0.03);
    assert_lua(self, client,
               "math.abs(Actor.Find('crate'):GetComponent('Rigidbody'):GetPosition().y - 2) < 0.03");
}

static void what_is_too_large_for_a_packet_still_arrives(void** state)
{
    lan* self = *state;
    lan_scene(self, "main", "{'name': 'a', 'components': {" SENT ", 'Label': {}}}");
    lan_host(self, NULL);
    lan_join(self, (pn_net_sim){100, 20, 10});
    lan_run(self, self->server,
            "for i = 1, 30 do Net.Replicate(Actor.Create('b')):AddComponent('Label').text = ('x'):rep(3000 "
            "+ i) end"
            " Actor.Find('a'):GetComponent('Label').text = ('y'):rep(60000)");
    lan_step(self, 300);
    settle(self);
    lan_run(self, self->server, "Actor.Find('a'):GetComponent('Label').text = ('y'):rep(70000)");
    lan_step(self, 2);
    assert_contains(self->files->log,
                    "\"text\" of Label of actor \"a\" is not replicated: it may have 64 KiB");
}

static void add_runners(const lan* self, int count, float priority)
{
    for (int i = 0; i < count; i++) {
        pn_entity runner = pn_actor_create(self->server, priority > 1 ? "urgent" : "runner");
        pn_set(self->server, runner, &pn_replicated_type, &(pn_replicated){.priority = priority});
        pn_set(self->server, runner, &pn_velocity_type, &(pn_velocity){{1, 0, 0}});
    }
}

static float worst_lag(const lan* self, const pn_world* client, const char* name)
{
    float least = INFINITY;
    for (pn_entity each = pn_actor_find(client, name); each; each = pn_actor_find_next(client, each)) {
        least = fminf(least, pn_transform_world_position(client, each).x);
    }
    return lan_position(self->server, name).x - least;
}

static void a_budget_is_kept_and_starves_nobody(void** state)
{
    lan* self = *state;
    pn_net_def def = lan_def();
    def.bandwidth = 6000;
    lan_host(self, &def);
    pn_world* client = lan_join(self, (pn_net_sim){0});
    add_runners(self, 1000, 1);
    add_runners(self, 5, 20);
    lan_step(self, 700);
    uint64_t before = pn_net_stats_of(self->server).bytes_sent;
    lan_step(self, 120);
    assert_in_range(pn_net_stats_of(self->server).bytes_sent - before, 11000, 12100);
    assert_true(worst_lag(self, client, "runner") < 1);
    assert_true(worst_lag(self, client, "urgent") < 0.1f);
    assert_true(worst_lag(self, client, "runner") > 0.2f);
}

static void actors_at_rest_cost_nothing(void** state)
{
    lan* self = *state;
    lan_host(self, NULL);
    lan_run(self, self->server, "for i = 1, 500 do Net.Replicate(Actor.Create('rock')).transform.x = i end");
    lan_join(self, LAG);
    settle(self);
    uint64_t before = pn_net_stats_of(self->server).updates;
    lan_step(self, 60);
    assert_int_equal(pn_net_stats_of(self->server).updates, before);
}

static void only_what_is_near_is_sent(void** state)
{
    lan* self = *state;
#define FAR "'transform': {'position': [50, 0]}, 'components': "
    lan_scene(self, "main",
              "{'name': 'me', 'components': {'Replicated': {'authority': 'client'}}},"
              "{'name': 'door', " FAR "{" SENT ", 'Timer': {'seconds': 7}}}, {'name': 'doomed', " FAR "{" SENT
              "}},"
              "{'name': 'sun', " FAR "{'Replicated': {'everywhere': true}}},"
              "{'name': 'rules', 'transform': null, 'components': {" SENT "}}");
    lan_host(self, NULL);
    lan_run(self, self->server, "Net.SetInterest(10) Net.Replicate(Actor.Create('wolf')).transform.x = 45");
    pn_world* client = lan_join(self, LAG);
    lan_run(self, self->server, "Actor.Find('door').transform.y = 1 Actor.Destroy(Actor.Find('doomed'))");
    lan_step(self, 40);
    assert_lua(self, client,
               "not Actor.Find('wolf') and not Actor.Find('doomed') and not Actor.Find('door'):IsEnabled()");
    assert_lua(self, client,
               "Actor.Find('door').transform.y == 0 and Actor.Find('sun'):IsEnabled() and "
               "Actor.Find('rules'):IsEnabled()");

    lan_run(self, self->server, "Actor.Find('me').transform.x = 44");
    settle(self);
    assert_lua(self, client, "Actor.Find('door'):GetComponent('Timer').seconds == 7");
    lan_run(self, self->server, "Actor.Find('me').transform.x = 0");
    lan_step(self, 40);
    assert_lua(self, client, "not Actor.Find('wolf') and not Actor.Find('door'):IsEnabled()");
    lan_run(self, self->server, "Net.SetInterest()");
    settle(self);
}

static void the_server_s_pause_holds_on_its_clients(void** state)
{
    lan* self = *state;
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    lan_run(self, self->server, "Time.SetScale(0.5) Time.SetPaused(true)");
    lan_step(self, 20);
    assert_lua(self, client, "Time.IsPaused() and Time.GetScale() == 0.5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAN_TEST(fields_of_built_in_components_follow_the_server),
        LAN_TEST(a_script_sends_only_the_fields_that_it_lists),
        LAN_TEST(a_game_s_own_types_replicate_whatever_their_order),
        LAN_TEST(components_come_and_go),
        LAN_TEST(a_client_s_writes_do_not_last),
        LAN_TEST(what_is_ignored_or_shared_stays_each_peer_s_own),
        LAN_TEST(a_late_joiner_gets_the_world_as_it_is),
        LAN_TEST(scene_actors_are_matched_by_id_and_not_by_place),
        LAN_TEST(a_spawner_that_runs_everywhere_makes_one_actor),
        LAN_TEST(parents_follow_even_those_that_are_not_replicated),
        LAN_TEST(a_scene_change_takes_the_clients_along),
        LAN_TEST(motion_is_even_through_jitter_and_loss),
        LAN_TEST(neither_a_start_nor_a_teleport_is_smeared),
        LAN_TEST(rigid_bodies_come_to_rest_where_the_server_s_do),
        LAN_TEST(what_is_too_large_for_a_packet_still_arrives),
        LAN_TEST(a_budget_is_kept_and_starves_nobody),
        LAN_TEST(actors_at_rest_cost_nothing),
        LAN_TEST(only_what_is_near_is_sent),
        LAN_TEST(the_server_s_pause_holds_on_its_clients),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
