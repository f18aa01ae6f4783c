// What a client cannot do to a strict server, or to the player beside it.
#include "base/numbers.h"
#include "support/rogue.h"

#include <math.h>

enum {
    MOVE_X = 2, // among the sorted actions
    FULL_TILT = 128,
};

static void start_game(lan* self)
{
    lan_script(self, "Walk",
               "Walk = {} function Walk:OnInput(input) assert(Finite(input.aim))"
               " self.actor.transform.x = self.actor.transform.x + input.move_x end");
    lan_script(self, "Finite", rogue_finite);
    lan_script(self, "Rules",
               "Rules = {} heard = 0 Net.OnLeave(function(_, reason) left = reason end)\n"
               "Net.On('m', function(payload) assert(Finite(payload)) heard, last = heard + 1, payload end)\n"
               "function Rules:OnUpdate()\n"
               "  if churn and Net.IsServer() then\n"
               "    Actor.Find('rock').transform.x = Net.GetTick()\n"
               "    if self.spark then Actor.Destroy(self.spark) end\n"
               "    self.spark = Net.Replicate(Actor.Create('spark'))\n"
               "  end\n"
               "end");
    lan_scene(self, "main",
              "{'name': 'hero', 'components': {'Replicated': {'authority': 'client'}, 'Walk': {}}},"
              "{'name': 'rock', 'transform': {}, 'components': {'Replicated': {}, 'Rules': {}}}");
    self->is_strict = true;
    lan_host(self, NULL);
    lan_join(self, (pn_net_sim){0});
}

static void assert_the_other_plays_on(lan* self)
{
    lan_run(self, self->server, "churn = false before = Net.GetActor(1).transform.x");
    lan_hold(self->clients[0], "move_x", 1);
    lan_step(self, 7);
    lan_hold(self->clients[0], "move_x", 0);
    lan_step(self, 30);
    assert_lua(self, self->server, "Net.GetActor(1).transform.x == before + 7");
    assert_clients_equal_server(self);
    assert_string_equal(self->files->log, "");
}

static void step(const lan* self, rogue* guest, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        lan_step(self, 1);
        rogue_poll(guest);
    }
}

static rogue* arrive(const lan* self)
{
    rogue* guest = rogue_connect(self->server);
    while (!guest->scene_tick) {
        assert_in_range(guest->ticks, 0, 10);
        step(self, guest, 1);
    }
    return guest;
}

static rogue* enter(const lan* self)
{
    rogue* guest = arrive(self);
    pni_put_tick(rogue_begin(guest, PNI_RECEIPT), guest->scene_tick);
    rogue_send(guest);
    return guest;
}

static void assert_dropped(const lan* self, rogue* guest)
{
    rogue_send(guest);
    step(self, guest, 2);
    assert_true(guest->has_parted);
    assert_int_equal(guest->reason, PN_NET_NONSENSE);
    assert_lua(self, self->server, "left == 'nonsense' and #Net.GetPlayers() == 1");
    rogue_free(guest);
}

// Up to its first input.
static pni_bit_writer* begin_inputs(rogue* guest, uint32_t tick, uint16_t sequence, uint32_t earlier)
{
    pni_bit_writer* packet = rogue_begin(guest, PNI_INPUT);
    pni_put(packet, (uint16_t)(earlier + guest->ticks), PNI_SHORT_BITS);
    pni_put(packet, true, 1);
    pni_put(packet, sequence, PNI_SHORT_BITS);
    pni_put(packet, earlier, PNI_ACK_BITS);
    pni_put_number(packet, tick, PNI_TICK_ORDER);
    return packet;
}

static void put_inputs(pni_bit_writer* packet, const pni_input* input, int count)
{
    for (int i = 0; i < count; i++) {
        pni_put(packet, true, 1);
        pni_put_input(packet, input, i > 0 ? input : NULL);
    }
    pni_put(packet, false, 1);
}

static pni_input aiming(const pni_bit_writer* value)
{
    pni_input input = {.values = {5 + pni_written(value), {3, 'a', 'i', 'm', (uint8_t)pni_written(value)}}};
    memcpy(input.values.bytes + 5, value->data, pni_written(value));
    return input;
}

static const pni_input running = {.lag = 9, 1, {{MOVE_X, FULL_TILT, {true, true}}}};

static void write_sound_packet(rogue* guest, pni_packet_kind kind)
{
    pni_value items[] = {pni_value_text("text"), {PNI_NUMBER, .number = 0.1}, {PNI_INTEGER, .integer = -7}};
    if (kind == PNI_INPUT) {
        put_inputs(begin_inputs(guest, 100, 0, 0), &running, 3);
    } else if (kind == PNI_RECEIPT) {
        pni_put_tick(rogue_begin(guest, PNI_RECEIPT), 100);
    } else {
        pni_put_value(rogue_begin_message(guest, 0, "m"), &(pni_value){PNI_LIST, .count = 3, .items = items},
                      &(pni_naming){0});
    }
}

static void a_packet_must_have_just_its_length(void** state)
{
    lan* self = *state;
    start_game(self);
    for (pni_packet_kind kind = PNI_MESSAGE; kind <= PNI_RECEIPT; kind++) {
        for (size_t size = 1, whole = 1; size <= whole + 1; size++) {
            rogue* guest = enter(self);
            write_sound_packet(guest, kind);
            whole = pni_written(&guest->packet);
            if (size == whole) {
                rogue_send(guest);
                step(self, guest, 3);
                assert_false(guest->has_parted);
                rogue_free(guest);
                continue;
            }
            pni_put(&guest->packet, 0, 16);
            guest->packet.bits = 8 * size;
            assert_dropped(self, guest);
        }
    }
    assert_lua(self, self->server, "heard == 1 and last[3] == -7");
    assert_the_other_plays_on(self);
}

static void a_client_may_not_send_what_a_server_does(void** state)
{
    lan* self = *state;
    start_game(self);
    for (unsigned kind = 0; kind < 1 << PNI_KIND_BITS; kind++) {
        if (kind < PNI_MESSAGE || kind > PNI_RECEIPT) {
            rogue* guest = enter(self);
            pni_put_tick(rogue_begin(guest, kind), guest->scene_tick);
            assert_dropped(self, guest);
        }
    }
    assert_the_other_plays_on(self);
}

static void put_infinity(pni_bit_writer* packet)
{
    pni_put(packet, PNI_TAG_INFINITY, PNI_TAG_BITS + 1);
}

static void assert_payload_refused(const lan* self, void (*put)(pni_bit_writer* packet))
{
    rogue* guest = enter(self);
    put(rogue_begin_message(guest, 0, "m"));
    assert_dropped(self, guest);

    pni_bit_writer value = {0};
    put(&value);
    pni_input input = aiming(&value);
    guest = enter(self);
    put_inputs(begin_inputs(guest, (uint32_t)pn_net_tick(self->server) + 1, 0, 0), &input, 1);
    assert_dropped(self, guest);
    free(value.data);
}

static void a_bad_value_reaches_no_script(void** state)
{
    lan* self = *state;
    start_game(self);
    for (size_t i = 0; rogue_bad_payloads[i]; i++) {
        assert_payload_refused(self, rogue_bad_payloads[i]);
    }
    assert_payload_refused(self, put_infinity);
    assert_lua(self, self->server, "heard == 0");
    assert_the_other_plays_on(self);
}

static void write_text_message(rogue* guest, const char* name, size_t size)
{
    static const char text[PNI_MAX_FROM_CLIENT];
    pni_put_value(rogue_begin_message(guest, 0, name),
                  &(pni_value){PNI_STRING, .count = size, .string = text}, &(pni_naming){0});
}

static void a_message_must_keep_the_limits_of_its_sender(void** state)
{
    lan* self = *state;
    start_game(self);
    char* long_name = pni_format("%65s", "m");
    const char* names[] = {"", long_name, "m"};
    for (size_t i = 0; i < PNI_COUNT(names); i++) {
        rogue* guest = enter(self);
        write_text_message(guest, names[i], i == 2 ? PN_MAX_MESSAGE : 1);
        assert_dropped(self, guest);
    }
    free(long_name);
    assert_lua(self, self->server, "heard == 0");
}

static void an_unknown_actor_is_nil(void** state)
{
    lan* self = *state;
    start_game(self);
    rogue* guest = enter(self);
    const uint64_t names[] = {0,          1,         2 * 999, 2 * PN_MAX_REPLICATED + 2, UINT32_MAX - 1,
                              UINT32_MAX, UINT64_MAX};
    for (size_t i = 0; i < PNI_COUNT(names); i++) {
        pni_bit_writer* packet = rogue_begin_message(guest, 0, "m");
        pni_put(packet, PNI_TAG_REFERENCE, PNI_TAG_BITS);
        pni_put_wide(packet, names[i]);
        pni_put_text(packet, i % 2 ? "Walk" : "");
        rogue_send(guest);
        lan_run(self, self->server, "last = true");
        step(self, guest, 1);
        assert_lua(self, self->server, "last == nil");
    }
    rogue_free(guest);
}

static void an_input_must_be_one_that_devices_could_give(void** state)
{
    lan* self = *state;
    start_game(self);
    const pni_input inputs[] = {
        {.active_count = 1, {{4, 1}}},
        {.active_count = 1, {{MOVE_X, FULL_TILT + 1}}},
        {.values = {1, {200}}},
        {.values = {4, {1, 'a', 9, 0}}},
    };
    for (size_t i = 0; i < PNI_COUNT(inputs); i++) {
        rogue* guest = enter(self);
        put_inputs(begin_inputs(guest, 100, 0, 0), &inputs[i], 1);
        assert_dropped(self, guest);
    }
    // A lag, a count of actions and a size of values, each of which follows a bit.
    for (int part = 0; part < 3; part++) {
        rogue* guest = enter(self);
        pni_bit_writer* packet = begin_inputs(guest, 100, 0, 0);
        pni_put(packet, 1 | 2u << part, 2 + part);
        pni_put_number(packet, 600, (int[]){5, 0, 3}[part]);
        for (int i = 0; i < 1200; i++) {
            pni_put(packet, 1, 8);
        }
        assert_dropped(self, guest);
    }
    rogue* guest = enter(self);
    put_inputs(begin_inputs(guest, 100, 0, 0), &running, PNI_REPEATED_INPUTS + 1);
    assert_dropped(self, guest);
    guest = enter(self);
    put_inputs(begin_inputs(guest, PNI_LAST_TICK + 1, 0, 0), &running, 1);
    assert_dropped(self, guest);
    assert_the_other_plays_on(self);
}

static void no_input_moves_more_than_a_step_a_tick_or_another_s_actor(void** state)
{
    lan* self = *state;
    start_game(self);
    rogue* guest = enter(self);
    pni_input input = running;
    while (input.active_count < PNI_MAX_ACTIVE) {
        input.active[input.active_count++] = running.active[0];
    }
    for (int tick = 0; tick < 50; tick++) {
        uint32_t now = (uint32_t)pn_net_tick(self->server);
        const uint32_t ticks[] = {0,       1,        now / 2,  now,       now + 1,      now + 1,
                                  now + 9, now + 64, now + 65, now + 129, PNI_LAST_TICK};
        for (size_t i = 0; i < PNI_COUNT(ticks); i++) {
            const uint16_t sequences[] = {0, guest->sequence + 1, guest->sequence + 0x8000, UINT16_MAX};
            put_inputs(begin_inputs(guest, ticks[i], sequences[i % 4], i % 3 ? UINT32_MAX : 0x8000), &input,
                       PNI_REPEATED_INPUTS);
            rogue_send(guest);
            pni_put_tick(rogue_begin(guest, PNI_RECEIPT), (int32_t)ticks[i]);
            rogue_send(guest);
        }
        step(self, guest, 1);
    }
    assert_lua(self, self->server, "Net.GetActor(2).transform.x == 50 and Net.GetActor(1).transform.x == 0");
    assert_lua(self, self->server, "Net.GetRoundTrip(2) < 1 and Finite(Net.GetLoss(2))");
    rogue_free(guest);
    assert_the_other_plays_on(self);
}

static void one_that_floods_is_dropped(void** state)
{
    lan* self = *state;
    start_game(self);
    for (int is_large = 0; is_large < 2; is_large++) {
        rogue* guest = enter(self);
        write_text_message(guest, "unheard", is_large ? 16000 : 1);
        while (!guest->has_parted && guest->ticks < 20) {
            for (int i = 0; i < (is_large ? 100 : 2000); i++) {
                rogue_send(guest);
            }
            step(self, guest, 1);
        }
        step(self, guest, 1);
        assert_lua(self, self->server, "left == 'flooded' and #Net.GetPlayers() == 1");
        rogue_free(guest);
    }
    assert_the_other_plays_on(self);
}

// One never confirms its scene, one no snapshot, and one a few at random.
static void one_that_will_not_answer_costs_little_and_is_timed_out(void** state)
{
    lan* self = *state;
    start_game(self);
    lan_run(self, self->server, "churn = true");
    rogue* guests[] = {arrive(self), enter(self), enter(self)};
    uint64_t seed = 1;
    size_t before = heap_bytes();
    for (int tick = 0; tick < 33 * 60; tick++) {
        lan_step(self, 1);
        for (size_t i = 0; i < PNI_COUNT(guests); i++) {
            rogue_poll(guests[i]);
        }
        if (pni_random(&seed) % 20 == 0) {
            uint16_t sequence = (uint16_t)(guests[2]->sequence - pni_random(&seed) % 50);
            put_inputs(begin_inputs(guests[2], 0, sequence, (uint32_t)pni_random(&seed)), NULL, 0);
            rogue_send(guests[2]);
        }
        assert_in_range(tick % 60 ? 0 : heap_bytes(), 0, before + 4 * PNI_MEBIBYTE);
    }
    for (size_t i = 0; i < PNI_COUNT(guests); i++) {
        assert_true(i == 2 ? !guests[i]->has_parted : guests[i]->reason == PN_NET_TIMED_OUT);
        rogue_free(guests[i]);
    }
    assert_the_other_plays_on(self);
}

static void coming_and_going_leaves_nothing_behind(void** state)
{
    lan* self = *state;
    start_game(self);
    size_t early = 0;
    for (int visit = 0; visit < 400; visit++) {
        rogue* guest = rogue_connect(self->server);
        step(self, guest, visit % 5);
        rogue_free(guest);
        early = visit == 199 ? heap_bytes() : early;
    }
    assert_in_range(heap_bytes(), 0, early + 32 * 1024);
    assert_the_other_plays_on(self);
    assert_lua(self, self->server, "#Net.GetPlayers() == 1 and #Actor.FindAll('hero') == 1");
}

static void one_that_holds_every_id_is_dropped_and_stops_no_server(void** state)
{
    lan* self = *state;
    self->is_strict = true;
    pn_net_def def = lan_def();
    def.snapshot_rate = 4;
    pn_world* server = lan_host(self, &def);
    rogue* guest = enter(self);
    lan_run(self, server, "crowd = {} for i = 1, 65535 do crowd[i] = Net.Replicate(Actor.Create('')) end");
    step(self, guest, 15);
    lan_run(self, server, "for _, actor in ipairs(crowd) do Actor.Destroy(actor) end");
    step(self, guest, 15);
    lan_run(self, server, "Net.Replicate(Actor.Create('late'))");
    step(self, guest, 6 * 60);
    assert_string_equal(self->files->log, "");
    assert_int_equal(guest->reason, PN_NET_TIMED_OUT);
    assert_true(pni_replicated_of(server, pn_actor_find(server, "late"))->internal.id != 0);
    rogue_free(guest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAN_TEST(a_packet_must_have_just_its_length),
        LAN_TEST(a_client_may_not_send_what_a_server_does),
        LAN_TEST(a_bad_value_reaches_no_script),
        LAN_TEST(a_message_must_keep_the_limits_of_its_sender),
        LAN_TEST(an_unknown_actor_is_nil),
        LAN_TEST(an_input_must_be_one_that_devices_could_give),
        LAN_TEST(no_input_moves_more_than_a_step_a_tick_or_another_s_actor),
        LAN_TEST(one_that_floods_is_dropped),
        LAN_TEST(one_that_will_not_answer_costs_little_and_is_timed_out),
        LAN_TEST(coming_and_going_leaves_nothing_behind),
        LAN_TEST(one_that_holds_every_id_is_dropped_and_stops_no_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
