// A real server and a real client, with one between them that damages their packets.
#include "base/numbers.h"
#include "support/rogue.h"

static void write_game(const lan* self)
{
    lan_script(self, "Finite", rogue_finite);
    lan_script(self, "Bag",
               "Bag = { replicated = { 'item' } }\n"
               "function Bag:OnInput(input) assert(Finite(input.aim) and math.abs(input.move_x) <= 1) end\n"
               "function Bag:OnUpdate() assert(self.item == self.item) end");
    lan_script(
        self, "Rules",
        "Rules = {} Net.OnDisconnect(function() end) Net.On('m', function(m) assert(Finite(m)) end)\n"
        "function Rules:OnUpdate()\n"
        "  local tick, things = Application.GetFrame(), Actor.FindAll('thing')\n"
        "  local item = { 0.1, tick, 'text', { at = Vector2(1, tick), who = things[1], [5] = true } }\n"
        "  Net.SetInput('aim', item[4])\n"
        "  if tick % 3 == 0 then Net.Send('m', item) end\n"
        "  if Net.GetRole() ~= 'server' then return end\n"
        "  local thing = Actor.Instantiate('Thing')\n"
        "  thing:GetComponent('Bag').item = item\n"
        "  thing:GetComponent('Label').text = ('x'):rep(tick % 20 == 0 and 1500 or 5)\n"
        "  thing:SetParent(tick % 4 == 0 and things[#things] or nil)\n"
        "  if #things > 4 then things[1]:GetComponent('Health'):Damage(999) end\n"
        "  if tick % 70 == 0 then Scene.Load('main') end\n"
        "end");
    lan_template(
        self, "Thing",
        "{'name': 'thing', 'components': {'Replicated': {'ignored': ['Sprite']}, 'Bag': {}, 'Label': {},"
        " 'Health': {}, 'Velocity': {'linear': [9, 1, 0]}}}");
    lan_scene(
        self, "main",
        "{'components': {'Rules': {}}}, {'template': 'Thing'},"
        "{'name': 'ship', 'components': {'Replicated': {'authority': 'client'}, 'Player': {}, 'Bag': {},"
        " 'Controllable': {}, 'Collider': {}, 'Weapon': {'lifetime': 0.2}}}");
}

static void damage(pni_bytes* packet, uint64_t* seed)
{
    uint8_t* byte = (uint8_t*)packet->data + pni_random(seed) % packet->size;
    size_t rest = (size_t)((uint8_t*)packet->data + packet->size - byte);
    switch (pni_random(seed) % 8) {
    case 0:
        packet->size -= rest - 1;
        break;
    case 1:
        memset(byte, pni_random(seed) % 2 ? 0xff : 0, PNI_MIN(rest, 4));
        break;
    case 2:
        memmove(byte, packet->data, rest);
        break;
    default:
        *byte ^= (uint8_t)(1 << pni_random(seed) % 8);
    }
}

static void pass_on(rogue* from, rogue* to, bool damages, uint64_t* seed)
{
    rogue_poll(from);
    for (size_t i = 0; i < from->heard.count; i++) {
        if (damages && pni_random(seed) % 4 == 0) {
            damage(&from->heard.items[i], seed);
        }
        rogue_send_bytes(to, from->heard.items[i].data, from->heard.items[i].size);
    }
}

// Returns whether one side has found the other's packets to be nonsense.
static bool play_once(const lan* self, pn_world* client, bool harms_server, uint64_t seed)
{
    rogue* host = rogue_serve(client);
    while (!host->peer) {
        pn_world_tick(client);
        rogue_poll(host);
    }
    rogue* guest = rogue_connect(self->server);
    int calm = (int)(pni_random(&seed) % 16);
    lan_hold(client, "fire", 1);
    lan_hold(client, "move_x", 0.5f);
    for (int tick = 0; tick < 40 && !guest->has_parted && !host->has_parted; tick++) {
        lan_step(self, 1);
        pass_on(guest, host, !harms_server && tick >= calm, &seed);
        pass_on(host, guest, harms_server && tick >= calm, &seed);
    }
    bool is_refused = harms_server ? guest->has_parted : host->has_parted;
    assert_true(!guest->has_parted || guest->reason == PN_NET_NONSENSE);
    rogue_free(guest);
    rogue_free(host);
    pn_net_leave(client);
    lan_step(self, 1);
    return is_refused;
}

static void play(lan* self, bool harms_server)
{
    write_game(self);
    self->is_strict = true;
    lan_host(self, NULL);
    self->is_strict = harms_server;
    pn_world* client = self->clients[self->count++] = lan_world(self);
    long refusals = 0;
    for (long seed = 1; seed <= lan_seeds(40); seed++) {
        refusals += play_once(self, client, harms_server, (uint64_t)seed);
        if (pn_world_stopped(self->server) || pn_world_stopped(client) ||
            strstr(self->files->log, "assert")) {
            fail_msg("seed %ld:\n%s", seed, self->files->log);
        }
    }
    assert_true(refusals > 0);
    lan_join(self, (pn_net_sim){0});
    assert_int_equal(pn_net_player_at(self->server, 1), 0);
}

static void a_server_survives_damaged_packets(void** state)
{
    play(*state, true);
}

static void a_client_survives_damaged_packets(void** state)
{
    play(*state, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAN_TEST(a_server_survives_damaged_packets),
        LAN_TEST(a_client_survives_damaged_packets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
