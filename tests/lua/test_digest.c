// What a recording's hashes see of scripts, and what they must not.
#include "pinion/pinion.h"
#include "scene/stage.h"
#include "support/fixture.h"

// Gives the scripts `a` and `b` to the text, on actors of those names.
static pn_world* world_after(fixture* self, const char* text)
{
    fixture_write(self, "resources/component_types/Thing.lua", "Thing = {}");
    pn_world_def def = fixture_world_def(self);
    pn_world* world = pn_world_create(&def);
    pn_project_set(world, self->folder);
    pn_plugin_add(world, &pn_script_plugin);
    assert_true(pn_script_run(world, "a = Actor.Create('a'):AddComponent('Thing') "
                                     "b = Actor.Create('b'):AddComponent('Thing')"));
    assert_true(pn_script_run(world, text));
    return world;
}

static uint32_t total_of(pn_world* world, size_t turns)
{
    pni_digest digest = {0};
    uint32_t total = 0;
    for (size_t turn = 0; turn < turns; turn++) {
        pni_stage_digest(&digest, world, turn, turns);
        total += digest.total;
    }
    pni_digest_free(&digest);
    return total;
}

static uint32_t hash_after(fixture* self, const char* text, size_t turns)
{
    pn_world* world = world_after(self, text);
    uint32_t total = total_of(world, turns);
    assert_int_equal(total_of(world, turns), total);
    pn_world_destroy(world);
    return total;
}

static void every_difference_of_state_shows(void** state)
{
    static const char* const states[] = {
        "",
        "a.x = 1",
        "b.x = 1",
        "a.y = 1",
        "a.x = 1.0",
        "a.x = 1 + 2^-52",
        "a.x = '1'",
        "a.x = '1\\0'",
        "a.x = true",
        "a.x = false",
        "a.enabled = false",
        "a.x = Vector2(1, 2)",
        "a.x = Vector2(2, 1)",
        "a.x = Vector3(1, 2, 0)",
        "a.x = a.actor",
        "a.x = b.actor",
        "a.x = b",
        "a.x = a",
        "a.x = a.actor.transform",
        "a.x = {}",
        "a.x = {{}}",
        "a.x = {1, 2}",
        "a.x = {2, 1}",
        "a.x = {{1}, {2}}",
        "a.x = {{2}, {1}}",
        "a.x = {{1}, {1}}",
        "local t = {1} a.x = {t, t}",
        "a.x = {} a.x.next = a.x",
        "a.x = {next = {}} a.x.next.next = a.x",
        "a.x = {next = {}} a.x.next.next = a.x.next",
        "a.x = {[{p = 1, q = 1}] = true, [{p = 2, q = 2}] = true}",
        "a.x = {[{p = 1, q = 2}] = true, [{p = 2, q = 1}] = true}",
        "a.x = {[{1}] = 1, [{2}] = 2}",
        "a.x = {[{1}] = 2, [{2}] = 1}",
        "a.x = {1} b.x = a.x",
        "a.x = {1} b.x = {1}",
        "a.x = 1 for _ = 1, 100000 do a.x = {a.x} end",
        "a.x = 2 for _ = 1, 100000 do a.x = {a.x} end",
        "a.x = {1} for _ = 1, 200 do a.x = {a.x, a.x} end",
        "math.random()",
        "a.actor.transform.x = 1",
        "a.actor:SetName('c')",
        "a.actor:SetTag('c')",
        "a.actor:SetEnabled(false)",
        "a.actor:SetParent(b.actor)",
        "a.actor:AddComponent('Rigidbody')",
        "a.actor:AddComponent('Rigidbody'):SetVelocity(Vector2(1, 0))",
        "a.actor:AddComponent('Rigidbody').enabled = false",
        "a.actor:Connect('x', b.actor, 'y')",
        "State.Define('g', {'x'})",
    };
    for (size_t turns = 1; turns <= 60; turns *= 60) {
        uint32_t hashes[PNI_COUNT(states)];
        for (size_t i = 0; i < PNI_COUNT(states); i++) {
            hashes[i] = hash_after(*state, states[i], turns);
            for (size_t earlier = 0; earlier < i; earlier++) {
                if (hashes[earlier] == hashes[i]) {
                    fail_msg("`%s` hashes like `%s`", states[i], states[earlier]);
                }
            }
        }
    }
}

static void code_and_what_the_collector_decides_do_not_show(void** state)
{
    uint32_t plain = hash_after(*state, "a.x = {}", 1);
    assert_int_equal(hash_after(*state, "a.x = {help = print} Thing.speed = 3 Other = 1", 1), plain);
    assert_int_equal(hash_after(*state, "a.x = setmetatable({a}, {__mode = 'v'})", 1),
                     hash_after(*state, "a.x = setmetatable({}, {__mode = 'v'})", 1));
}

// One random graph, with tables as keys too, whose tables are made and filled in an order that varies.
static void neither_addresses_nor_the_order_of_keys_show(void** state)
{
    const char* text =
        "local function shuffled(count) local order = {}\n"
        "  for i = 1, count do table.insert(order, math.random(i), i) end return order end\n"
        "math.randomseed(%d) local edges, nodes = {}, {}\n"
        "for i = 1, 120 do edges[i] = {math.random(40), math.random(40), math.random(3)} end\n"
        "math.randomseed(%d)\n"
        "for _, i in ipairs(shuffled(40)) do nodes[i] = {n = i %% 3} end\n"
        "for _, i in ipairs(shuffled(120)) do local from, to, kind = table.unpack(edges[i])\n"
        "  if kind == 1 then nodes[from][nodes[to]] = true else nodes[from][kind == 2 and 'k' .. i or i] = "
        "nodes[to] end\n"
        "end\n"
        "a.graph, b.graph = nodes[edges[1][1]], nodes[2] math.randomseed(0)";
    uint32_t previous = 0;
    for (int graph = 0; graph < 20; graph++) {
        uint32_t hashes[3];
        for (int order = 0; order < 3; order++) {
            char* script = pni_format(text, graph, order);
            hashes[order] = hash_after(*state, script, 1);
            assert_int_equal(hashes[order], hashes[0]);
            free(script);
        }
        assert_int_not_equal(hashes[0], previous);
        previous = hashes[0];
    }
}

static void a_new_table_at_an_old_address_is_not_taken_for_the_old(void** state)
{
    uint32_t totals[2];
    for (int i = 0; i < 2; i++) {
        pn_world* world = world_after(*state, "collectgarbage() a.x = {} where = tostring(a.x)");
        pni_digest digest = {0};
        pni_stage_digest(&digest, world, 0, 2);
        pn_script_set(world, 0, NULL, "value", (pn_script_value){PN_SCRIPT_INTEGER, .integer = i});
        assert_true(pn_script_run(world, "a.x = nil collectgarbage() collectgarbage('stop')\n"
                                         "repeat b.x = {} until tostring(b.x) == where b.x[1] = value"));
        pni_stage_digest(&digest, world, 1, 2);
        totals[i] = digest.total;
        pni_digest_free(&digest);
        pn_world_destroy(world);
    }
    assert_int_not_equal(totals[0], totals[1]);
}

static void hashing_moves_no_later_address(void** state)
{
    int64_t traces[2];
    for (int hashes = 0; hashes < 2; hashes++) {
        pn_world* world = world_after(
            *state,
            "trace = 0 function churn() for i = 1, 300 do local t = {('x'):rep(i * 2), {}} a[i % 90] = t\n"
            "trace = trace * 31 + (tonumber(('%p'):format(t)) & 0xffffffff) "
            "end end");
        for (int round = 0; round < 50; round++) {
            assert_true(pn_script_call(world, 0, NULL, "churn", NULL, 0, NULL));
            if (hashes) {
                total_of(world, 1);
            }
        }
        traces[hashes] = pn_script_get(world, 0, NULL, "trace").integer;
        pn_world_destroy(world);
    }
    assert_int_not_equal(traces[0], 0);
    assert_int_equal(traces[0], traces[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_difference_of_state_shows),
        FIXTURE_TEST(code_and_what_the_collector_decides_do_not_show),
        FIXTURE_TEST(neither_addresses_nor_the_order_of_keys_show),
        FIXTURE_TEST(a_new_table_at_an_old_address_is_not_taken_for_the_old),
        FIXTURE_TEST(hashing_moves_no_later_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
