#include "base/memory.h"
#include "support/lan.h"

#include <string.h>

#define ROUGH ((pn_net_sim){200, 40, 15, 5})
#define LISTEN "got = {} Net.On('m', function(payload, player) got[#got + 1] = payload from = player end)"

static void reliable_messages_come_once_and_in_order(void** state)
{
    lan* self = *state;
    pn_world* worlds[] = {lan_host(self, NULL), lan_join(self, ROUGH)};
    for (int i = 0; i < 2; i++) {
        lan_run(self, worlds[i], LISTEN " sent = 0");
    }
    for (int tick = 0; tick < 200; tick++) {
        lan_run(self, worlds[tick % 2], "sent = sent + 1 Net.Send('m', sent)");
        lan_step(self, 1);
    }
    lan_step(self, 120);
    for (int i = 0; i < 2; i++) {
        lan_run(self, worlds[i], "assert(#got == 100) for i = 1, 100 do assert(got[i] == i) end");
    }
    assert_lua(self, worlds[0], "from == 1");
    assert_lua(self, worlds[1], "from == nil");
}

static void unreliable_ones_may_be_lost(void** state)
{
    lan* self = *state;
    pn_world* server = lan_host(self, NULL);
    pn_world* client = lan_join(self, (pn_net_sim){.loss = 30});
    lan_run(self, client, LISTEN);
    lan_run(self, server, "for i = 1, 200 do Net.SendUnreliable('m', i) end");
    lan_step(self, 30);
    assert_lua(self, client, "#got > 110 and #got < 170");
}

static void a_server_sends_to_one_or_to_all_and_its_own_player_hears_too(void** state)
{
    lan* self = *state;
    pn_net_def def = lan_def();
    def.dedicated = false;
    pn_world* worlds[] = {lan_host(self, &def), lan_join(self, ROUGH), lan_join(self, ROUGH)};
    for (int i = 0; i < 3; i++) {
        lan_run(self, worlds[i], LISTEN);
    }
    lan_run(self, worlds[0], "Net.Send('m', 'all') for player = 1, 4 do Net.Send('m', player, player) end");
    lan_step(self, 90);
    for (int i = 0; i < 3; i++) {
        assert_lua(self, worlds[i], "table.concat(got, ' ') == 'all ' .. Net.GetPlayer()");
    }
}

static void a_message_that_is_passed_on_is_heard_once_by_each(void** state)
{
    lan* self = *state;
    pn_net_def def = lan_def();
    def.dedicated = false;
    pn_world* worlds[] = {lan_host(self, &def), lan_join(self, ROUGH)};
    for (int i = 0; i < 2; i++) {
        lan_run(self, worlds[i],
                "lines = 0 Net.On('chat', function(text) lines = lines + 1"
                " if Net.IsServer() then Net.Send('chat', text) end end)");
    }
    lan_run(self, worlds[1], "Net.Send('chat', 'hello')");
    lan_step(self, 120);
    assert_lua(self, worlds[0], "lines == 1");
    assert_lua(self, worlds[1], "lines == 1");
}

static void a_payload_may_name_an_actor_that_has_just_been_made(void** state)
{
    lan* self = *state;
    pn_world* server = lan_host(self, NULL);
    pn_world* client = lan_join(self, (pn_net_sim){.latency = 100});
    lan_run(self, server, LISTEN);
    lan_run(self, client, "Net.On('m', function(payload) Net.Send('m', payload) end)");
    lan_run(self, server,
            "gem = Net.Replicate(Actor.Create('gem')) shape = gem:AddComponent('Shape')"
            " Net.Send('m', { gem, shape, Vector3(1, 2, 3), 0.1, { deep = { true } }, local_one = "
            "Actor.Create('x') })");
    lan_step(self, 30);
    assert_lua(self, server,
               "got[1][1] == gem and got[1][2] == shape and got[1][3].z == 3 and got[1][4] == 0.1");
    assert_lua(self, server, "got[1][5].deep[1] == true and got[1].local_one == nil");
}

static void what_cannot_be_sent_is_an_error_even_offline(void** state)
{
    lan* self = *state;
    self->server = lan_world(self);
    lan_run(
        self, self->server,
        "local function refused(why, ...) local ok, text = pcall(...) assert(not ok and text:find(why), "
        "text) end\n"
        "local deep = {} for i = 1, 40 do deep = { deep } end\n"
        "refused('not finite', Net.Send, 'm', { 0 / 0 }) refused('not finite', Net.Send, 'm', "
        "Vector2(math.huge, 0))\n"
        "refused('32 deep', Net.Send, 'm', deep) refused('may have 16384', Net.Send, 'm', ('x'):rep(17000))\n"
        "refused('may have 1024', Net.SendUnreliable, 'm', ('x'):rep(1100)) refused('1 to 64', Net.Send, "
        "'')\n"
        "refused('200 bytes', Net.SetInput, 'aim', ('x'):rep(200)) refused('not finite', Net.SetInput, "
        "'aim', 1 / 0)\n"
        "refused('did you mean .port', Net.Host, { prot = 1 })");
}

static void a_listener_ends_with_its_actor_or_when_told_to(void** state)
{
    lan* self = *state;
    lan_script(
        self, "Ear",
        "Ear = {} heard = heard or '' Net.On('m', function() heard = heard .. 'f' end)"
        " function Ear:OnStart() id = Net.On('m', function() heard = heard .. self.actor:GetName() end) end");
    lan_scene(self, "main",
              "{'name': 'a', 'components': {'Ear': {}}}, {'name': 'b', 'components': {'Ear': {}}},"
              "{'name': 'c', 'components': {'Ear': {}}}");
    self->server = lan_world(self);
    lan_step(self, 1);
    lan_run(self, self->server, "Net.Send('m')");
    lan_step(self, 1);
    assert_true(pn_script_reload(self->server, "Ear"));
    lan_run(self, self->server, "Actor.Destroy(Actor.Find('a')) Net.Off(id) Net.Send('m')");
    lan_step(self, 1);
    assert_lua(self, self->server, "heard == 'fabcbf'");
}

typedef struct order {
    int32_t count;
    pn_vec2 place;
    char* note;
    pn_entity target;
} order;

static const pn_type order_type = {
    PN_TYPE(order, "Order"),
    PN_FIELDS({PN_FIELD(order, count, PN_INT), .initial = 1, .max = 10}, {PN_FIELD(order, place, PN_VEC2)},
              {PN_FIELD(order, note, PN_TEXT)}, {PN_FIELD(order, target, PN_ENTITY)}),
};

static void describe_order(pn_world* world, const void* message, int player, void* text)
{
    const order* given = message;
    free(*(char**)text);
    *(char**)text =
        pni_format("%d: %d at %g %g, %s, %s", player, given->count, given->place.x, given->place.y,
                   given->note ? given->note : "", pn_actor_name(world, given->target));
}

static void typed_messages_pass_between_c_and_scripts(void** state)
{
    lan* self = *state;
    lan_scene(self, "main", "{'name': 'shop'}");
    pn_world* server = lan_host(self, NULL);
    pn_world* client = lan_join(self, (pn_net_sim){0});
    char* heard = NULL;
    pn_net_listen(server, &order_type, describe_order, &heard);
    lan_run(self, server, "Net.On('Order', function(order) last = order end)");
    pn_net_send(client, &order_type, &(order){3, {1.5f, 2}, "tea", pn_actor_find(client, "shop")},
                (pn_delivery){0});
    lan_step(self, 3);
    assert_string_equal(heard, "1: 3 at 1.5 2, tea, shop");
    assert_lua(self, server, "last.place.x == 1.5 and last.target == Actor.Find('shop')");

    lan_run(self, client,
            "Net.Send('Order', { count = 99, place = Vector2(4, 5), note = {}, target = 12, extra = 1 })");
    lan_step(self, 3);
    assert_string_equal(heard, "1: 10 at 4 5, , ");
    assert_string_equal(self->files->log, "");
    free(heard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAN_TEST(reliable_messages_come_once_and_in_order),
        LAN_TEST(unreliable_ones_may_be_lost),
        LAN_TEST(a_server_sends_to_one_or_to_all_and_its_own_player_hears_too),
        LAN_TEST(a_message_that_is_passed_on_is_heard_once_by_each),
        LAN_TEST(a_payload_may_name_an_actor_that_has_just_been_made),
        LAN_TEST(what_cannot_be_sent_is_an_error_even_offline),
        LAN_TEST(a_listener_ends_with_its_actor_or_when_told_to),
        LAN_TEST(typed_messages_pass_between_c_and_scripts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
