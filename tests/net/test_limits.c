// Just past the limits of docs/protocol.md that an honest game can run into.
#include "base/file.h"
#include "support/lan.h"

static void host_with_script(lan* self, const char* script)
{
    lan_script(self, "Thing", script);
    lan_scene(self, "main", "{'name': 'it', 'components': {'Replicated': {}, 'Thing': {}}}");
    pn_net_def def = lan_def();
    def.bandwidth = 0;
    lan_host(self, &def);
}

static void components_past_the_limit_are_left_out(void** state)
{
    lan* self = *state;
    host_with_script(self, "Thing = {}");
    lan_run(self, self->server, "for i = 2, 255 do Actor.Find('it'):AddComponent('Thing') end");
    pn_world* client = lan_join(self, (pn_net_sim){0});
    assert_lua(self, client, "#Actor.Find('it'):GetComponents('Thing') == 253"); // and its Replicated
    assert_contains(self->files->log, "254 components");
}

static void a_script_may_list_only_so_many_fields(void** state)
{
    lan* self = *state;
    host_with_script(self, "Thing = {replicated = {}} for i = 1, 257 do Thing.replicated[i] = 'f' .. i end");
    assert_contains(self->files->log, "up to 256 names");
}

static void a_field_or_an_actor_that_is_too_large_is_not_sent(void** state)
{
    lan* self = *state;
    host_with_script(self, "Thing = {replicated = {'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i'}}");
    pn_world* client = lan_join(self, (pn_net_sim){0});
    lan_run(self, client, "thing = Actor.Find('it'):GetComponent('Thing')");
    lan_run(self, self->server,
            "thing = Actor.Find('it'):GetComponent('Thing') thing.a, thing.c = ('a'):rep(65537), 1\n"
            "for i = 1, 33 do thing.b = {thing.b} end");
    lan_step(self, 20);
    assert_contains(self->files->log, "\"a\" of Thing of actor \"it\" is not replicated: it may have 64 KiB");
    assert_contains(
        self->files->log,
        "\"b\" of Thing of actor \"it\" is not replicated: it may have 64 KiB, and be nested 32 deep");
    assert_lua(self, client, "not thing.a and not thing.b and thing.c == 1");

    lan_run(self, self->server,
            "for _, name in ipairs(Thing.replicated) do thing[name] = ('a'):rep(58300) end");
    lan_step(self, 20);
    assert_contains(self->files->log, "more than 512 KiB");
    assert_lua(self, client, "thing.c == 1");
}

static void a_message_or_an_input_that_is_too_large_is_an_error(void** state)
{
    lan* self = *state;
    lan_run(self, lan_host(self, NULL),
            "local function refused(why, ...) local ok, text = pcall(...) assert(not ok and text:find(why), "
            "why) end\n"
            "local deep = {} for i = 2, 32 do deep = {deep} end\n"
            "Net.Send(('m'):rep(64), deep) refused('32 deep', Net.Send, 'm', {deep})\n"
            "refused('64 bytes', Net.Send, ('m'):rep(65))\n"
            "refused('16384', Net.Send, 'm', ('x'):rep(16385))\n"
            "refused('1024', Net.SendUnreliable, 'm', ('x'):rep(1025))\n"
            "refused('200 bytes', Net.SetInput, 'a', ('x'):rep(200))");
}

static void a_client_sends_only_so_many_messages_in_a_tick(void** state)
{
    lan* self = *state;
    lan_run(self, lan_host(self, NULL), "heard = 0 Net.On('m', function() heard = heard + 1 end)");
    pn_world* client = lan_join(self, (pn_net_sim){0});
    lan_run(self, client, "for i = 1, 1024 do Net.Send('m') end");
    assert_lua(self, client, "select(2, pcall(Net.Send, 'm')):find('1024 messages')");
    lan_step(self, 20);
    assert_lua(self, self->server, "heard == 1024");
}

static void actions_past_the_limit_are_at_rest(void** state)
{
    lan* self = *state;
    pni_buffer actions = {0};
    pni_buffer_print(&actions, "{\"actions\": {\"a1\": []");
    for (int i = 2; i <= 33; i++) {
        pni_buffer_print(&actions, ", \"a%d\": []", i);
    }
    pni_buffer_print(&actions, "}}");
    fixture_write_bytes(self->files, "resources/input.json", actions.items, actions.count);
    free(actions.items);
    lan_script(self, "Counter",
               "Counter = {} function Counter:OnInput(input)\n"
               "  held = 0 for i = 1, 33 do held = held + (input:GetAction('a' .. i) and 1 or 0) end\n"
               "end");
    lan_scene(self, "main", "{'components': {'Replicated': {'authority': 'client'}, 'Counter': {}}}");
    lan_host(self, NULL);
    lan_run(self, lan_join(self, (pn_net_sim){0}), "for i = 1, 33 do Input.SetAction('a' .. i, 1) end");
    lan_step(self, 20);
    assert_lua(self, self->server, "held == 32");
}

static void an_actor_waits_while_every_id_is_taken_or_lately_freed(void** state)
{
    lan* self = *state;
    pn_world* server = lan_host(self, NULL);
    lan_run(self, server, "for i = 1, 65535 do Net.Replicate(Actor.Create('')) end");
    lan_step(self, 1);
    assert_string_equal(self->files->log, "");
    lan_run(self, server, "Net.Replicate(Actor.Create('late'))");
    lan_step(self, 1);
    assert_contains(self->files->log, "65535 actors are replicated already");

    lan_run(self, server, "for _, actor in ipairs(Actor.FindAll('')) do Actor.Destroy(actor) end");
    const pn_entity late = pn_actor_find(server, "late");
    lan_step(self, 127);
    assert_int_equal(((pn_replicated*)pn_get(server, late, &pn_replicated_type))->internal.id, 0);
    lan_step(self, 5);
    assert_int_not_equal(((pn_replicated*)pn_get(server, late, &pn_replicated_type))->internal.id, 0);
}

// The clock's x counts ticks, and the round trip is 150 of them.
static void a_rewind_and_a_look_back_are_cut_short(void** state)
{
    lan* self = *state;
    lan_script(self, "Looker",
               "Looker = {mark = 0, replicated = {'mark'}} again = {}\n"
               "local function now() return Actor.Find('clock').transform.x end\n"
               "function Looker:OnInput(input)\n"
               "  local frame = Application.GetFrame()\n"
               "  again[frame] = (again[frame] or 0) + (Net.IsRewinding() and 1 or 0)\n"
               "  most = math.max(most or 0, again[frame])\n"
               "  back = now() - Net.AsSeenBy(input.player, now)\n"
               "  self.mark = Net.IsServer() and frame or 0\n"
               "end");
    lan_scene(self, "main",
              "{'components': {'Replicated': {'authority': 'client'}, 'Looker': {}}},"
              "{'name': 'clock', 'components': {'Replicated': {}, 'Velocity': {'x': 60}, 'Collider': {}}}");
    pn_net_def def = lan_def();
    def.timeout = 20;
    lan_host(self, &def);
    def.sim.latency = 2500;
    pn_world* client = lan_add(self, &def);
    lan_step(self, 1500);
    assert_lua(self, self->server, "math.abs(back - 64) <= 1");
    assert_lua(self, client, "most > 120 and most <= 128");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAN_TEST(components_past_the_limit_are_left_out),
        LAN_TEST(a_script_may_list_only_so_many_fields),
        LAN_TEST(a_field_or_an_actor_that_is_too_large_is_not_sent),
        LAN_TEST(a_message_or_an_input_that_is_too_large_is_an_error),
        LAN_TEST(a_client_sends_only_so_many_messages_in_a_tick),
        LAN_TEST(actions_past_the_limit_are_at_rest),
        LAN_TEST(an_actor_waits_while_every_id_is_taken_or_lately_freed),
        LAN_TEST(a_rewind_and_a_look_back_are_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
