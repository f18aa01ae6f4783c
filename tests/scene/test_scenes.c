#include "scene/probe.h"

#include <malloc.h>

static void the_last_load_acts_when_the_next_tick_begins(void** state)
{
    fixture* test = *state;
    write_json(test, "scenes/levels/Два.scene", "{'actors': [" PROBED("new") "]}");
    stage_actors(test, PROBED("old"));
    fixture_tick(test, 1);
    pn_scene_load(test->world, "absent");
    pn_scene_load(test->world, "Levels/два");
    assert_string_equal(pn_scene_current(test->world), "main");
    assert_tick(test, "destroy:old start:new update:new");
    assert_string_equal(pn_scene_current(test->world), "Levels/два");
    assert_int_equal(pn_world_ticks(test->world), 2);
}

static void kept_actors_do_not_restart_and_run_first(void** state)
{
    fixture* test = *state;
    stage_actors(test, PROBED("a") "," PROBED("b"));
    fixture_tick(test, 1);
    pn_actor_keep(test->world, pn_actor_find(test->world, "b"));
    pn_text_set(&probe_of(test->world, "b")->label, "kept");
    pn_scene_load(test->world, pn_scene_current(test->world));
    assert_tick(test, "destroy:a start:a start:b update:kept update:a update:b");
    assert_string_equal(probe_of(test->world, "b")->label, "kept");
}

static void look_for_manager(pn_world* world, pn_entity entity, void* data)
{
    (void)entity, (void)data;
    trace_turn(world, "found", probe_of(world, "manager"));
}

static void leaving_actors_can_still_find_each_other(void** state)
{
    fixture* test = *state;
    stage_actors(test, PROBED("manager") "," PROBED("a"));
    fixture_tick(test, 1);
    probe_of(test->world, "a")->on_destroy = look_for_manager;
    stage_actors(test, "");
    assert_tick(test, "destroy:manager destroy:a found:manager");
}

static void attach_while_leaving(pn_world* world, pn_entity entity, void* data)
{
    (void)data;
    attach_probe(world, entity, "last");
}

static void expect_a_live_player(pn_world* world, void* context)
{
    (void)context;
    assert_true(pn_actor_alive(world, pn_actor_find(world, "player")));
}

static void the_new_scene_never_finds_an_actor_of_the_old(void** state)
{
    fixture* test = *state;
    pn_system_add(test->world, &(pn_system){"expect", PN_PHASE_START, expect_a_live_player, NULL});
    stage_actors(test, PROBED("player"));
    fixture_tick(test, 1);
    probe_of(test->world, "player")->on_destroy = attach_while_leaving;
    pn_scene_load(test->world, "main");
    assert_tick(test, "destroy:player start:player update:player destroy:last");
}

static void a_missing_scene_stops_the_world_and_names_the_nearest(void** state)
{
    fixture* test = *state;
    stage_actors(test, "");
    pn_scene_load(test->world, "mian");
    assert_false(pn_world_tick(test->world));
    assert_int_equal(pn_world_status(test->world), 1);
    assert_contains(test->log, "there is no scene \"mian\" in resources/scenes; did you mean \"main\"?");
}

static void broken_json_stops_the_world_with_file_and_line(void** state)
{
    fixture* test = *state;
    stage_actors(test, "\n{'name': 'a'}\n{'name': 'b'}");
    assert_false(pn_world_tick(test->world));
    assert_int_equal(pn_world_status(test->world), 1);
    assert_contains(test->log, "resources/scenes/main.scene:3: expected ',' or ']'");
}

static void every_fault_of_a_scene_is_listed(void** state)
{
    fixture* test = *state;
    stage_actors(test, "7,\n{'template': 7},\n{'components': []},\n{'components': {'a': 7}},\n"
                       "{'components': {'a': {'type': 7}}},\n{'components': {'a': {'type': 'Prob'}}},\n"
                       "{'components': {'Prob': {}}},\n{'template': 'Absent', 'components': {'a': {}}}");
    assert_false(pn_world_tick(test->world));
    assert_contains(test->log, "main.scene:1: an actor must be an object, not a number");
    assert_contains(test->log, "main.scene:2: \"template\" must be a string, not a number");
    assert_contains(test->log, "main.scene:3: \"components\" must be an object, not a list");
    assert_contains(test->log, "main.scene:4: a component must be an object, not a number");
    assert_contains(test->log, "main.scene:5: \"type\" must be a string, not a number");
    assert_contains(test->log, "main.scene:6: there is no component type \"Prob\"");
    assert_contains(test->log,
                    "main.scene:7: this component has no \"type\", and there is no component type");
    assert_contains(test->log, "main.scene:8: there is no template \"Absent\"");
    assert_int_equal(count_occurrences(test->log, "did you mean \"Probe\"?"), 2);
    assert_int_equal(count_occurrences(test->log, "\n"), 8);
}

static void bad_fields_and_missing_images_only_warn(void** state)
{
    fixture* test = *state;
    stage_actors(test,
                 "{'name': 7,\n'transform': 7,\n'components': {'Probe': {\n'number': 'x',\n'enabled': 0,\n"
                 "'image': 'absent'}}}");
    assert_tick(test, "start: update:");
    assert_int_equal(probe_of(test->world, "")->number, 5);
    assert_contains(test->log, "main.scene:1: warning: \"name\" must be a string, not a number");
    assert_contains(test->log, "main.scene:2: warning: \"transform\" must be an object, not a number");
    assert_contains(test->log, "main.scene:4: warning: \"number\" of Probe must be a number, not a string");
    assert_contains(test->log, "main.scene:5: warning: \"enabled\" must be true or false, not a number");
    assert_contains(test->log, "main.scene:6: warning: there is no image \"absent\"");
    pni_asset_use(test->world, PN_ASSET_IMAGE, "absent");
    assert_int_equal(count_occurrences(test->log, "\n"), 5);
}

static void a_thousand_loads_leave_memory_flat(void** state)
{
    fixture* test = *state;
    write_json(test, "actor_templates/Pair.template",
               "{'components': {'Probe': {}, 'b': {'type': 'Probe'}}}");
    stage_actors(test, PROBED("a") ", {'template': 'Pair', 'name': 'b'}");
    size_t early = 0;
    for (int load = 0; load < 1000; load++) {
        char* unique_name = pni_format("visitor %d", load);
        pn_actor_create(test->world, unique_name);
        free(unique_name);
        pn_scene_load(test->world, "main");
        fixture_tick(test, 1);
        pn_text_set(&((trace*)pn_resource(test->world, &trace_type))->text, NULL);
        early = load == 100 ? mallinfo2().uordblks : early;
    }
    assert_int_equal(pn_entity_count(test->world), 3);

    // Less than the smallest block for each load, and enough for what malloc keeps at hand.
    assert_in_range(mallinfo2().uordblks, 0, early + 8192);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_last_load_acts_when_the_next_tick_begins),
        FIXTURE_TEST(kept_actors_do_not_restart_and_run_first),
        FIXTURE_TEST(leaving_actors_can_still_find_each_other),
        FIXTURE_TEST(the_new_scene_never_finds_an_actor_of_the_old),
        FIXTURE_TEST(a_missing_scene_stops_the_world_and_names_the_nearest),
        FIXTURE_TEST(broken_json_stops_the_world_with_file_and_line),
        FIXTURE_TEST(every_fault_of_a_scene_is_listed),
        FIXTURE_TEST(bad_fields_and_missing_images_only_warn),
        FIXTURE_TEST(a_thousand_loads_leave_memory_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
