#include "audio/listener.h"
#include "base/numbers.h"
#include "pinion/actions.h"
#include "pinion/particles.h"
#include "pinion/physics3d.h"
#include "support/lan.h"

#include <math.h>

#define OWN "'Replicated': {'authority': 'client'}"
#define LAG ((pn_net_sim){.latency = 150})
#define WALL(x, y, width, height)            \
    "{'transform': {'position': [" #x "," #y \
    "]}, 'components': {'Collider': {'static': true, 'size': [" #width "," #height "]}}}"

static void mash_buttons(const lan* self, pn_world* client, uint64_t seed, int ticks)
{
    static const char* const names[] = {"move_x", "move_y", "jump", "fire"};
    for (int tick = 0; tick < ticks; tick++) {
        size_t which = pni_random(&seed) % 16;
        if (which < PNI_COUNT(names)) {
            lan_hold(client, names[which],
                     which < 2 ? pni_random_between(&seed, -1, 1) : (float)(pni_random(&seed) % 2));
        }
        lan_step(self, 1);
    }
    for (size_t i = 0; i < PNI_COUNT(names); i++) {
        lan_hold(client, names[i], 0);
    }
    lan_step(self, 150);
}

static void shove(const lan* self)
{
    lan_run(self, self->server, "local me = Actor.Find('me').transform me.x = me.x + 0.25");
}

// First left alone, and then shoved by the server, which must cost one correction each time and no more.
static void assert_predicted_exactly(lan* self)
{
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    uint64_t rewinds = pn_net_stats_of(client).rewinds;
    mash_buttons(self, client, 1, 600);
    assert_string_equal(self->files->log, "");
    assert_true(fabsf(lan_position(client, "me").x) > 0.01f);
    assert_int_equal(pn_net_stats_of(client).corrections, 0);
    assert_int_equal(pn_net_stats_of(client).rewinds, rewinds);
    assert_clients_equal_server(self);

    for (uint64_t i = 1; i <= 5; i++) {
        lan_hold(client, "move_x", i % 2 ? 1 : -1);
        lan_hold(client, "jump", 1);
        lan_step(self, (int)(5 * i));
        shove(self);
        mash_buttons(self, client, i, 60);
    }
    assert_in_range(pn_net_stats_of(client).rewinds - rewinds, 3, 5); // a wall may undo a shove
    assert_true(lan_position(client, "me").x == lan_position(self->server, "me").x);
    assert_string_equal(self->files->log, "");
}

static void a_controllable_among_walls_is_never_corrected(void** state)
{
    lan_scene(*state, "main",
              "{'name': 'me', 'components': {" OWN ", 'Player': {}, 'Controllable': {'acceleration': 30},"
              " 'Collider': {'radius': 0.3, 'max_slope': 0}, 'Weapon': {'lifetime': 0.5}}}," WALL(
                  2, 0, 1, 9) "," WALL(-2, 0, 1, 9) "," WALL(0, 2, 9, 1) "," WALL(0, -2, 9, 1));
    assert_predicted_exactly(*state);
}

static void a_jumper_on_slopes_is_never_corrected(void** state)
{
    lan_script(*state, "Jumper",
               "Jumper = { jumps = 0, replicated = { 'jumps' } }\n"
               "function Jumper:OnInput(input)\n"
               "  local velocity = self.actor:GetComponent('Velocity')\n"
               "  velocity.x = 4 * input.move_x\n"
               "  if input:GetActionDown('jump') and self.actor:GetComponent('Collider'):IsGrounded() then\n"
               "    velocity.y, self.jumps = -6, self.jumps + 1\n"
               "  end\n"
               "end");
    lan_scene(
        *state, "main",
        "{'name': 'me', 'components': {" OWN ", 'Jumper': {}, 'Velocity': {'acceleration': [0, 20]},"
        " 'Collider': {'size': [0.5, 0.8]}}},"
        "{'components': {'Collider': {'static': true, 'points': [[0.5, 1.5], [3.5, 0.3], [3.5, 1.5]]}}},"
        "{'transform': {'position': [-1.5, 0.9]}, 'components': {'Collider': {'static': true, 'one_way': "
        "true, 'size': [1, 0.1]}}}," WALL(4, 0, 1, 9) "," WALL(-4, 0, 1, 9) "," WALL(0, 2, 9, 1));
    assert_predicted_exactly(*state);
    lan* self = *state;
    assert_lua(self, self->server, "Actor.Find('me'):GetComponent('Jumper').jumps > 8");
}

static void a_character_in_3d_is_never_corrected(void** state)
{
    if (!pn_physics3d_available(NULL)) {
        skip();
    }
    lan_script(
        *state, "Walker",
        "Walker = {}\n"
        "function Walker:OnUpdate() Net.SetInput('yaw', Application.GetFrame() // 7) end\n"
        "function Walker:OnInput(input)\n"
        "  local body = self.actor:GetComponent('CharacterController')\n"
        "  if input.yaw and input.move_x ~= 0 then self.actor.transform.rotation = { 0, input.yaw, 0 } end\n"
        "  body:Move(Vector3(4 * input.move_x, 0, 4 * input.move_y))\n"
        "  if input:GetActionDown('jump') then body:Jump(4) end\n"
        "end");
    lan_scene(
        *state, "main",
        "{'name': 'me', 'transform': {'position': [0, 1, 0]}, 'components': {" OWN
        ", 'Walker': {}, 'CharacterController': {}}},"
        "{'transform': {'position': [0, -0.5, 0]}, 'components': {'Collider3D': {'size': [200, 1, 200]}}},"
        "{'transform': {'position': [2, 0, 0], 'rotation': 15}, 'components': {'Collider3D': {'size': [3, "
        "0.4, 50]}}},"
        "{'transform': {'position': [-2, 0, 0]}, 'components': {'Collider3D': {'size': [1, 0.4, 50]}}}");
    assert_predicted_exactly(*state);
}

typedef struct hopper {
    int32_t hops;
} hopper;

static void hop(pn_world* world, pn_entity entity, void* data, int player)
{
    pn_script_value stride = pn_net_input(world, player, "stride");
    ((hopper*)data)->hops += pn_input_action(world, "jump", player).pressed;
    pn_transform* transform = pn_get(world, entity, &pn_transform_type);
    transform->position.x += pn_input_axis(world, "move_x", player) * stride.vector.x;
    transform->position.y = (float)((hopper*)data)->hops;
}

static void set_stride(pn_world* world, pn_entity entity, void* data, float seconds)
{
    (void)entity, (void)data;
    pn_net_set_input(world, "stride", (pn_script_value){PN_SCRIPT_VEC2, .vector = {seconds, 0}});
}

static const pn_type hopper_type = {
    PN_TYPE(hopper, "Hopper"),
    PN_FIELDS({PN_FIELD(hopper, hops, PN_INT)}),
    .fixed_update = set_stride,
    .replicated = true,
    .on_input = hop,
};

static void register_hopper(pn_world* world)
{
    pn_register(world, &hopper_type);
}

static void a_behaviour_in_c_is_never_corrected(void** state)
{
    ((lan*)*state)->prepare = register_hopper;
    lan_scene(*state, "main", "{'name': 'me', 'components': {" OWN ", 'Hopper': {}}}");
    assert_predicted_exactly(*state);
}

#define SHIP "{'name': 'me', 'components': {" OWN ", 'Player': {}, 'Controllable': {'speed': 6}"

static void the_owner_moves_at_once_and_the_rest_follow(void** state)
{
    lan* self = *state;
    lan_scene(self, "main", SHIP "}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    lan_hold(client, "move_x", 1);
    lan_step(self, 1);
    assert_float_equal(lan_position(client, "me").x, 0.1, 1e-6);
    lan_step(self, 4);
    assert_true(lan_position(self->server, "me").x == 0);
    lan_step(self, 4);
    assert_true(lan_position(self->server, "me").x > 0);
    assert_float_equal(pn_net_player_info(client, 1).round_trip, 0.17, 0.02);
    assert_float_equal(pn_net_player_info(self->server, 1).round_trip, 0.17, 0.02);
}

static void an_error_fades_and_a_teleport_does_not(void** state)
{
    lan* self = *state;
    lan_scene(self, "main", SHIP "}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    shove(self);
    for (int tick = 0; tick < 40; tick++) {
        float before = lan_position(client, "me").x;
        lan_step(self, 1);
        assert_float_equal(lan_position(client, "me").x - before, 0.015, 0.016);
    }
    assert_true(lan_position(client, "me").x == 0.25f);
    assert_int_equal(pn_net_stats_of(client).corrections, 1);
    assert_true(pn_net_stats_of(client).largest_correction == 0.25f);

    pn_transform_teleport(self->server, pn_actor_find(self->server, "me"), (pn_vec3){1, 0, 0});
    for (int tick = 0; tick < 40; tick++) {
        lan_step(self, 1);
        assert_true(lan_position(client, "me").x == 0.25f || lan_position(client, "me").x == 1);
    }
    assert_clients_equal_server(self);
}

static void count_sound(void* count, const char* name, const pni_asset* clip)
{
    (void)name, (void)clip;
    ++*(int*)count;
}

static void a_rewind_is_neither_seen_nor_heard(void** state)
{
    lan* self = *state;
    static const char beep[] =
        "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x44\xac\0\0\x88\x58\1\0\2\0\x10\0data\4\0\0\0\1\0\2\0";
    fixture_write_bytes(self->files, "resources/audio/beep.wav", beep, sizeof beep - 1);
    lan_template(self, "Dust", "{'name': 'dust'}");
    lan_script(self, "Noisy",
               "Noisy = { presses = 0 } calls, heard = 0, 0\n"
               "Net.On('hop', function() heard = heard + 1 end)\n"
               "function Noisy:OnInput(input)\n"
               "  if not input:GetActionDown('jump') then return end\n"
               "  calls, self.presses = calls + 1, self.presses + 1\n"
               "  Audio.Play(0, 'beep', false) self.actor:GetComponent('AudioSource'):Play()\n"
               "  self.actor:GetComponent('ParticleSystem'):Burst()\n"
               "  Actor.Instantiate('Dust')\n"
               "  if not Net.IsServer() then Net.Send('hop') end\n"
               "end\n"
               "function Noisy:OnStart() self.actor:GetComponent('ParticleSystem'):Stop() end");
    lan_scene(self, "main",
              "{'name': 'me', 'components': {" OWN ", 'Noisy': {}, 'AudioSource': {'clip': 'beep'},"
              " 'ParticleSystem': {'burst_quantity': 5}}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    int sounds = 0;
    pni_audio_listen(client, count_sound, &sounds);
    size_t particles = pn_particles_count(client, pn_actor_find(client, "me"));
    lan_hold(client, "jump", 1);
    for (int tick = 0; tick < 30; tick++) {
        shove(self);
        lan_step(self, 1);
    }
    assert_lua(
        self, client,
        "calls > 4 and Actor.Find('me'):GetComponent('Noisy').presses == 1 and #Actor.FindAll('dust') == 1");
    assert_lua(self, self->server, "calls == 1 and heard == 1");
    assert_int_equal(sounds, 2);
    assert_int_equal(pn_particles_count(client, pn_actor_find(client, "me")), particles + 5);
}

static void what_the_server_changes_beside_motion_needs_no_rewind(void** state)
{
    lan* self = *state;
    lan_script(self, "Face",
               "Face = {} function Face:OnUpdate()"
               " self.actor:GetComponent('Label').text = self.actor:GetComponent('Velocity').x > 0 and '>' "
               "or '.' end");
    lan_scene(self, "main", SHIP ", 'Velocity': {}, 'Health': {'max': 50}, 'Label': {}, 'Face': {}}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    uint64_t rewinds = pn_net_stats_of(client).rewinds;
    lan_hold(client, "move_x", 1);
    lan_step(self, 1);
    for (int tick = 0; tick < 20; tick++) {
        lan_run(self, self->server, "Actor.Find('me'):GetComponent('Health'):Damage(1)");
        lan_step(self, 1);
        assert_lua(self, client, "Actor.Find('me'):GetComponent('Label').text == '>'");
    }
    lan_step(self, 20);
    assert_lua(self, client, "Actor.Find('me'):GetComponent('Health').hp == 30");
    assert_int_equal(pn_net_stats_of(client).rewinds, rewinds);
}

static size_t count_named(const pn_world* world, const char* name)
{
    size_t count = 0;
    for (pn_entity each = pn_actor_find(world, name); each; each = pn_actor_find_next(world, each)) {
        count++;
    }
    return count;
}

static void tap(const lan* self, pn_world* client, const char* action)
{
    lan_hold(client, action, 1);
    lan_hold(client, action, 0);
    lan_step(self, 1);
}

static void a_shot_shows_at_once_and_becomes_the_server_s(void** state)
{
    lan* self = *state;
    lan_scene(self, "main", SHIP ", 'Weapon': {'speed': 6}}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    pn_world* other = lan_join(self, LAG);
    tap(self, client, "fire");
    pn_entity shot = pn_actor_find(client, "projectile");
    for (int tick = 0; tick < 100; tick++) {
        float before = lan_position(client, "projectile").x;
        lan_step(self, 1);
        assert_int_equal(count_named(client, "projectile"), 1);
        assert_float_equal(lan_position(client, "projectile").x - before, 0.08, 0.025);
    }
    assert_true(pn_actor_alive(client, shot));
    assert_float_equal(lan_position(client, "projectile").x, lan_position(other, "projectile").x, 0.11);
    lan_step(self, 120);
    assert_int_equal(count_named(client, "projectile") + count_named(other, "projectile"), 0);
}

// Ids are used again, so the server's shots of one tick do not come in the order of their making.
static void each_shot_of_a_spread_becomes_its_own_counterpart(void** state)
{
    lan* self = *state;
    lan_script(self, "Watch",
               "Watch = {} headings = {} swaps = 0 function Watch:OnLateUpdate()"
               " for _, shot in ipairs(Actor.FindAll('projectile')) do"
               " local id, heading = shot:GetID(), shot:GetComponent('Velocity').y"
               " if math.abs(heading - (headings[id] or heading)) > 1 then swaps = swaps + 1 end"
               " headings[id] = heading end end");
    lan_scene(self, "main",
              SHIP ", 'Watch': {}, 'Weapon': {'lifetime': 0.6},"
                   " 'up': {'type': 'Weapon', 'angle': -30, 'lifetime': 0.9},"
                   " 'down': {'type': 'Weapon', 'angle': 30, 'lifetime': 0.5}}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    lan_run(self, client, "Input.SetAction('fire', true)");
    lan_step(self, 400);
    assert_in_range(count_named(client, "projectile"), 9, 18);
    assert_lua(self, client, "swaps == 0");
}

static void a_shot_that_hits_is_told_of_once_on_every_peer(void** state)
{
    lan* self = *state;
    lan_script(self, "Log",
               "Log = {} events = {} for _, name in ipairs { 'OnFire', 'OnDamage', 'OnDeath', 'OnKill', "
               "'OnDestroy' } do"
               " Log[name] = function() events[#events + 1] = name end end");
    lan_scene(self, "main",
              SHIP
              ", 'Weapon': {}, 'Stats': {}, 'Log': {}}},"
              "{'name': 'foe', 'transform': {'position': [2, 0]}, 'components': {'Replicated': {}, 'Log': {},"
              " 'Collider': {'layer': 'enemy', 'trigger': true}, 'Health': {'reward': 5}}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    pn_world* other = lan_join(self, LAG);
    lan_run(self, self->server, "events = {}");
    tap(self, client, "fire");
    bool has_ended = false;
    for (int tick = 0; tick < 100; tick++) {
        lan_step(self, 1);
        assert_in_range(count_named(client, "projectile"), 0, !has_ended);
        has_ended = count_named(client, "projectile") == 0;
    }
    pn_world* const worlds[] = {self->server, client, other};
    for (size_t i = 0; i < PNI_COUNT(worlds); i++) {
        assert_lua(self, worlds[i],
                   "table.concat(events, ' ') == 'OnFire OnDamage OnDeath OnKill OnDestroy'");
        assert_lua(self, worlds[i], "Net.GetActor(1):GetComponent('Stats').score == 5");
    }
}

static void what_a_script_spawns_from_input_is_forecast_or_taken_back(void** state)
{
    lan* self = *state;
    lan_template(self, "Mine", "{'name': 'mine'}");
    lan_script(self, "Layer",
               "Layer = {} function Layer:OnInput(input)"
               " if input:GetActionDown('fire') and not refuses then"
               " Net.Replicate(Actor.Instantiate('Mine')).transform.x = Net.IsServer() and 1 or 0 end end");
    lan_scene(self, "main", "{'name': 'me', 'components': {" OWN ", 'Layer': {}}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    tap(self, client, "fire");
    pn_entity mine = pn_actor_find(client, "mine");
    lan_step(self, 100);
    assert_true(pn_actor_alive(client, mine));
    assert_clients_equal_server(self);

    lan_run(self, self->server, "refuses = true");
    tap(self, client, "fire");
    assert_int_equal(count_named(client, "mine"), 2);
    lan_step(self, 60);
    assert_clients_equal_server(self);
}

static void every_press_arrives_once_through_loss(void** state)
{
    lan* self = *state;
    lan_script(self, "Count",
               "Count = {} presses = 0 function Count:OnInput(input)"
               " if input:GetActionDown('fire') then presses = presses + 1 end end");
    lan_scene(self, "main", "{'name': 'me', 'components': {" OWN ", 'Count': {}}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, (pn_net_sim){200, 40, 15, 5});
    lan_step(self, 60);
    for (int i = 0; i < 200; i++) {
        tap(self, client, "fire");
        lan_step(self, 6);
    }
    lan_step(self, 60);
    assert_lua(self, self->server, "presses == 200");
}

static void a_client_that_runs_fast_gains_nothing(void** state)
{
    lan* self = *state;
    lan_scene(self, "main", SHIP "}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, (pn_net_sim){0});
    lan_hold(client, "move_x", 1);
    for (int tick = 0; tick < 120; tick++) {
        lan_step(self, 1);
        pn_world_tick(client);
        pn_world_tick(client);
    }
    assert_in_range(lan_position(self->server, "me").x * 10, 1, 120);
}

static void a_client_finds_its_pace_again_after_either_side_stalls(void** state)
{
    lan* self = *state;
    lan_scene(self, "main", SHIP "}}");
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    for (int round = 0; round < 6; round++) {
        for (int tick = 0; tick < (int[]){5, 20, 100}[round / 2]; tick++) {
            pn_world_tick(round % 2 ? client : self->server);
        }
        lan_step(self, 300);
        uint64_t corrections = pn_net_stats_of(client).corrections;
        float before = lan_position(self->server, "me").x;
        lan_hold(client, "move_x", 1);
        lan_step(self, 12);
        assert_true(lan_position(self->server, "me").x > before);
        assert_in_range(pn_net_tick(self->server) - pn_net_tick(client), 5, 8);
        mash_buttons(self, client, 3, 100);
        assert_int_equal(pn_net_stats_of(client).corrections, corrections);
    }
}

static void assert_judged_as_seen(lan* self, const char* target, const char* ray)
{
    char* script = pni_format(
        "Sniper = {}\n"
        "local function cast(x) return %s ~= nil end\n"
        "function Sniper:OnUpdate() Net.SetInput('aim', Actor.Find('duck').transform.x) end\n"
        "function Sniper:OnInput(input)\n"
        "  if input:GetActionDown('fire') then\n"
        "    before, seen, after = cast(input.aim), Net.AsSeenBy(input.player, cast, input.aim), "
        "cast(input.aim)\n"
        "    local x = Actor.Find('duck').transform.x\n"
        "    present = cast(x) or cast(x - 0.1) -- Jolt learns of a Velocity's move in the next step\n"
        "  end\n"
        "end",
        ray);
    char* scene = pni_format(
        "{'name': 'me', 'components': {" OWN ", 'Sniper': {}}},"
        "{'name': 'duck', 'transform': {'position': [0, 5]}, 'components': {'Replicated': {}, %s}}",
        target);
    lan_script(self, "Sniper", script);
    lan_scene(self, "main", scene);
    lan_host(self, NULL);
    pn_world* client = lan_join(self, LAG);
    float start = lan_position(self->server, "duck").x;
    tap(self, client, "fire");
    lan_step(self, 29);
    assert_lua(self, self->server, "seen and present and not before and not after");
    assert_lua(self, client, "seen");
    assert_float_equal(lan_position(self->server, "duck").x - start, 3, 1e-3);
    free(script);
    free(scene);
}

#define RAY_2D "Physics.Raycast(Vector2(x, 0), Vector2(0, 1), 20)"
#define RAY_3D "Physics3D.Raycast(Vector3(x, 0, 0), Vector3(0, 1, 0), 20)"

static void a_collider_is_hit_where_the_shooter_saw_it(void** state)
{
    assert_judged_as_seen(*state, "'Velocity': {'x': 6}, 'Collider': {'size': [0.05, 1]}", RAY_2D);
}

static void a_rigid_body_is_hit_where_the_shooter_saw_it(void** state)
{
    assert_judged_as_seen(
        *state,
        "'Rigidbody': {'start_velocity': [6, 0], 'gravity_scale': 0, 'width': 0.05, 'has_trigger': false}",
        RAY_2D);
}

static void a_collider_in_3d_is_hit_where_the_shooter_saw_it(void** state)
{
    if (!pn_physics3d_available(NULL)) {
        skip();
    }
    assert_judged_as_seen(*state, "'Velocity': {'x': 6}, 'Collider3D': {'size': [0.05, 1, 1]}", RAY_3D);
}

static void a_body_in_3d_is_hit_where_the_shooter_saw_it(void** state)
{
    if (!pn_physics3d_available(NULL)) {
        skip();
    }
    assert_judged_as_seen(*state,
                          "'Rigidbody3D': {'start_velocity': [6, 0, 0], 'gravity_scale': 0}, 'Collider3D': "
                          "{'size': [0.05, 1, 1]}",
                          RAY_3D);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAN_TEST(a_controllable_among_walls_is_never_corrected),
        LAN_TEST(a_jumper_on_slopes_is_never_corrected),
        LAN_TEST(a_character_in_3d_is_never_corrected),
        LAN_TEST(a_behaviour_in_c_is_never_corrected),
        LAN_TEST(the_owner_moves_at_once_and_the_rest_follow),
        LAN_TEST(an_error_fades_and_a_teleport_does_not),
        LAN_TEST(a_rewind_is_neither_seen_nor_heard),
        LAN_TEST(what_the_server_changes_beside_motion_needs_no_rewind),
        LAN_TEST(a_shot_shows_at_once_and_becomes_the_server_s),
        LAN_TEST(each_shot_of_a_spread_becomes_its_own_counterpart),
        LAN_TEST(a_shot_that_hits_is_told_of_once_on_every_peer),
        LAN_TEST(what_a_script_spawns_from_input_is_forecast_or_taken_back),
        LAN_TEST(every_press_arrives_once_through_loss),
        LAN_TEST(a_client_that_runs_fast_gains_nothing),
        LAN_TEST(a_client_finds_its_pace_again_after_either_side_stalls),
        LAN_TEST(a_collider_is_hit_where_the_shooter_saw_it),
        LAN_TEST(a_rigid_body_is_hit_where_the_shooter_saw_it),
        LAN_TEST(a_collider_in_3d_is_hit_where_the_shooter_saw_it),
        LAN_TEST(a_body_in_3d_is_hit_where_the_shooter_saw_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
