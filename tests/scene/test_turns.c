#include "scene/probe.h"

static void actors_run_as_created_and_components_by_key(void** state)
{
    fixture* test = *state;
    stage_actors(test,
                 "{'components': {'B': {'type': 'Probe', 'label': 'B'}, '2': {'type': 'Probe', 'label': '2'},"
                 "'10': {'type': 'Probe', 'label': '10'}}}," PROBED("a"));
    assert_tick(test, "start:10 start:2 start:B start:a update:10 update:2 update:B update:a");
    assert_tick(test, "update:10 update:2 update:B update:a");
}

static void spawn_child(pn_world* world, pn_entity entity, void* data)
{
    (void)entity, (void)data;
    pn_entity child = pn_actor_instantiate(world, "Child", NULL);
    assert_int_equal(pn_actor_find(world, "child"), child);
    assert_string_equal(probe_of(world, "child")->label, "child");
    probe_of(world, "child")->number = 9;
}

static void a_spawned_actor_is_there_at_once_and_starts_next_tick(void** state)
{
    fixture* test = *state;
    write_json(test, "actor_templates/Child.template", PROBED("child"));
    stage_actors(test, PROBED("a") "," PROBED("b"));
    fixture_tick(test, 1);
    probe_of(test->world, "a")->on_update = spawn_child;
    assert_tick(test, "update:a update:b");
    assert_tick(test, "start:child update:a update:b update:child");
    assert_int_equal(probe_of(test->world, "child")->number, 9);
}

static void destroy_c_twice(pn_world* world, pn_entity entity, void* data)
{
    (void)entity, (void)data;
    pn_entity victim = pn_actor_find(world, "c");
    pni_actor_destroy(world, victim);
    pni_actor_destroy(world, victim);
    assert_int_equal(pn_actor_find(world, "c"), 0);
    assert_false(pn_actor_alive(world, victim));
    assert_string_equal(pn_actor_name(world, victim), "c");
}

static void destroying_hides_at_once_and_ends_after_the_updates(void** state)
{
    fixture* test = *state;
    stage_actors(test, PROBED("a") "," PROBED("c") "," PROBED("d"));
    fixture_tick(test, 1);
    pn_entity victim = pn_actor_find(test->world, "c");
    probe_of(test->world, "a")->on_update = destroy_c_twice;
    assert_tick(test, "update:a update:d destroy:c");

    assert_string_equal(pn_actor_name(test->world, victim), "");
    assert_int_equal(pn_actor_id(test->world, victim), -1);
    assert_int_equal(pn_actor_attach(test->world, victim, &probe_type), 0);
    assert_int_equal(pn_actor_id(test->world, pn_actor_find(test->world, "a")), 0);
    assert_int_equal(pn_actor_id(test->world, pn_actor_create(test->world, "new")), 3);
}

static void a_behaviour_disabled_at_its_start_starts_before_its_first_update(void** state)
{
    fixture* test = *state;
    stage_actors(test, "{'name': 'a', 'components': {'Probe': {'label': 'a', 'enabled': false}}}");
    assert_tick(test, "");
    const pni_actor* actor = pn_get(test->world, pn_actor_find(test->world, "a"), &pni_actor_type);
    actor->parts.items[0]->enabled = true;
    assert_tick(test, "start:a update:a");
}

static void disabled_and_unstarted_components_are_destroyed_too(void** state)
{
    fixture* test = *state;
    stage_actors(test, "{'name': 'a', 'components': {'Probe': {'label': 'off', 'enabled': false}}}");
    fixture_tick(test, 1);
    pn_entity actor = pn_actor_find(test->world, "a");
    attach_probe(test->world, actor, "new");
    pni_actor_destroy(test->world, actor);
    attach_probe(test->world, actor, "late");
    assert_tick(test, "destroy:off destroy:new destroy:late");
    assert_int_equal(pn_entity_count(test->world), 0);
}

static void attach_two(pn_world* world, pn_entity entity, void* data)
{
    (void)data;
    attach_probe(world, entity, "r0");
    attach_probe(world, entity, "r1");
}

static void an_attached_component_starts_next_tick_in_its_keys_place(void** state)
{
    fixture* test = *state;
    stage_actors(test, "{'name': 'a', 'components': {'z': {'type': 'Probe', 'label': 'z'}}}," PROBED("b"));
    fixture_tick(test, 1);
    probe_of(test->world, "a")->on_update = attach_two;
    assert_tick(test, "update:z update:b");
    assert_tick(test, "start:r0 start:r1 update:r0 update:r1 update:z update:b");

    pn_entity actor = pn_actor_find(test->world, "a");
    pn_entity hidden = pni_actor_first(test->world, actor, &probe_type);
    assert_int_not_equal(hidden, actor);
    assert_int_equal(pn_actor_of(test->world, hidden), actor);
}

static void a_removed_component_is_hidden_at_once_and_leaves_its_twin(void** state)
{
    fixture* test = *state;
    pn_world* world = test->world;
    stage_actors(test, "{'name': 'a', 'components': {'1': {'type': 'Probe', 'label': '1'},"
                       "'2': {'type': 'Probe', 'label': '2'}}}");
    fixture_tick(test, 1);
    pn_entity entity = pn_actor_find(world, "a");
    const pni_actor* actor = pn_get(world, entity, &pni_actor_type);
    pni_part_remove(pni_stage_of(world), actor->parts.items[0]);
    const probe* first = pn_get(world, pni_actor_first(world, entity, &probe_type), &probe_type);
    assert_string_equal(first->label, "2");
    assert_tick(test, "update:2 destroy:1");
    assert_tick(test, "update:2");
}

static void destroy_a(pn_world* world, pn_entity entity, void* data)
{
    (void)entity, (void)data;
    pni_actor_destroy(world, pn_actor_find(world, "a"));
}

static void what_a_destroy_turn_destroys_ends_in_the_same_tick(void** state)
{
    fixture* test = *state;
    stage_actors(test, PROBED("a") "," PROBED("b") "," PROBED("c"));
    fixture_tick(test, 1);
    probe_of(test->world, "b")->on_destroy = destroy_a;
    pni_actor_destroy(test->world, pn_actor_find(test->world, "c"));
    pni_actor_destroy(test->world, pn_actor_find(test->world, "b"));
    assert_tick(test, "update:a destroy:b destroy:c destroy:a");
    assert_int_equal(pn_entity_count(test->world), 0);
}

static void replace_self(pn_world* world, pn_entity entity, void* data)
{
    (void)entity, (void)data;
    pn_entity heir = pn_actor_create(world, "heir");
    attach_probe(world, heir, "heir")->on_destroy = replace_self;
    pni_actor_destroy(world, heir);
}

static void an_actor_that_replaces_itself_cannot_hold_up_the_tick(void** state)
{
    fixture* test = *state;
    replace_self(test->world, 0, NULL);
    assert_tick(test, "destroy:heir");
    assert_tick(test, "destroy:heir");
    assert_int_equal(pn_entity_count(test->world), 1);
}

static void namesakes_are_found_oldest_first_while_being_destroyed(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity rats[4];
    for (size_t i = 0; i < PNI_COUNT(rats); i++) {
        rats[i] = pn_actor_create(world, "rat");
        pn_actor_create(world, "Rat");
    }
    assert_int_equal(pn_actor_find(world, "rat"), rats[0]);
    pni_actor_destroy(world, rats[0]);
    pni_actor_destroy(world, rats[1]);
    assert_int_equal(pn_actor_find(world, "rat"), rats[2]);
    assert_int_equal(pn_actor_find_next(world, rats[0]), rats[2]);
    assert_int_equal(pn_actor_find_next(world, rats[2]), rats[3]);
    assert_int_equal(pn_actor_find_next(world, rats[3]), 0);
}

static void destroying_the_bare_entity_leaves_nothing_behind(void** state)
{
    fixture* test = *state;
    stage_actors(test, PROBED("a"));
    fixture_tick(test, 1);
    pn_entity actor = pn_actor_find(test->world, "a");
    attach_probe(test->world, actor, "hidden");
    pn_entity_destroy(test->world, actor);
    assert_int_equal(pn_actor_find(test->world, "a"), 0);
    assert_int_equal(pn_entity_count(test->world), 0);
    assert_tick(test, "");
}

static void stop_the_world(pn_world* world, pn_entity entity, void* data)
{
    (void)entity, (void)data;
    pn_world_stop(world, 0);
}

static void no_turn_follows_a_stop(void** state)
{
    fixture* test = *state;
    stage_actors(test, PROBED("a") "," PROBED("b"));
    fixture_tick(test, 1);
    probe_of(test->world, "a")->on_update = stop_the_world;
    assert_false(pn_world_tick(test->world));
    const trace* turns = pn_resource(test->world, &trace_type);
    assert_string_equal(turns->text, "start:a start:b update:a update:b update:a");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(actors_run_as_created_and_components_by_key),
        FIXTURE_TEST(a_spawned_actor_is_there_at_once_and_starts_next_tick),
        FIXTURE_TEST(destroying_hides_at_once_and_ends_after_the_updates),
        FIXTURE_TEST(a_behaviour_disabled_at_its_start_starts_before_its_first_update),
        FIXTURE_TEST(disabled_and_unstarted_components_are_destroyed_too),
        FIXTURE_TEST(an_attached_component_starts_next_tick_in_its_keys_place),
        FIXTURE_TEST(a_removed_component_is_hidden_at_once_and_leaves_its_twin),
        FIXTURE_TEST(what_a_destroy_turn_destroys_ends_in_the_same_tick),
        FIXTURE_TEST(an_actor_that_replaces_itself_cannot_hold_up_the_tick),
        FIXTURE_TEST(namesakes_are_found_oldest_first_while_being_destroyed),
        FIXTURE_TEST(destroying_the_bare_entity_leaves_nothing_behind),
        FIXTURE_TEST(no_turn_follows_a_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
