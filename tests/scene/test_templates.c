#include "scene/probe.h"

static const pn_transform* transform_of(const fixture* test, const char* name)
{
    return pn_get(test->world, pn_actor_find(test->world, name), &pn_transform_type);
}

static void an_entry_merges_over_its_templates_field_by_field(void** state)
{
    fixture* test = *state;
    fixture_use_decimal_comma();
    write_json(test, "actor_templates/Base.prefab",
               "{'name': 'base', 'transform': {'position': [1, 2, 3], 'rotation': 22.5},"
               " 'components': {'p': {'type': 'Probe', 'label': 'base', 'number': 1, 'enabled': false}}}");
    write_json(test, "actor_templates/Ship.template",
               "{'template': 'base', 'name': 'ship', 'components': {'p': {'number': 2}}}");
    stage_actors(test, "{'template': 'SHIP', 'name': 'mine', 'transform': {'position': [0.5, 6]},"
                       " 'components': {'p': {'enabled': true}, 'q': {'type': 'Probe', 'label': 'extra'}}},"
                       "{'template': 'Ship'}");
    assert_tick(test, "start:base start:extra update:base update:extra");
    assert_int_equal(probe_of(test->world, "mine")->number, 2);
    assert_memory_equal(transform_of(test, "mine"), ((pn_vec3[]){{0.5f, 6, 3}, {0, 0, 22.5f}, {1, 1, 1}}),
                        sizeof(pn_vec3[3]));
    assert_true(transform_of(test, "ship")->position.x == 1);
    assert_string_equal(test->log, "");
}

static void a_null_transform_takes_the_transform_away(void** state)
{
    fixture* test = *state;
    write_json(test, "actor_templates/Placed.template", "{'transform': {'x': 1}}");
    write_json(test, "actor_templates/Bare.template", "{'template': 'Placed', 'transform': null}");
    stage_actors(test, "{'name': 'plain'}, {'name': 'bare', 'template': 'Bare'},"
                       "{'name': 'again', 'template': 'Bare', 'transform': {'y': 2}}");
    fixture_tick(test, 1);
    assert_non_null(transform_of(test, "plain"));
    assert_null(transform_of(test, "bare"));
    assert_memory_equal(&transform_of(test, "again")->position, (&(pn_vec3){0, 2, 0}), sizeof(pn_vec3));
}

static void assert_refused(const fixture* test, const char* name, const char* place, const char* cause)
{
    pn_error error;
    assert_int_equal(pn_actor_instantiate(test->world, name, &error), 0);
    char* found = pni_format("%s:%d", error.file, error.line);
    assert_string_equal(found, place);
    free(found);
    assert_contains(error.message, cause);
    assert_int_equal(pn_entity_count(test->world), 0);
    assert_string_equal(test->log, "");
}

static void a_failed_instantiation_makes_nothing(void** state)
{
    fixture* test = *state;
    pn_register(test->world, &probe_type);
    write_json(test, "actor_templates/Typo.template",
               "{'components': {'Probe': {},\n'z': {'type': 'Prob'}}}");
    write_json(test, "actor_templates/Broken.template", "{\n\n'name'}");
    write_json(test, "actor_templates/Heir.template", "{'template': 'Broken'}");
    write_json(test, "actor_templates/Loop.template", "{\n'template': 'loop'}");
    assert_refused(test, "Typo", "resources/actor_templates/Typo.template:2", "did you mean \"Probe\"?");
    assert_refused(test, "Heir", "resources/actor_templates/Broken.template:3", "expected ':'");
    assert_refused(test, "Loop", "resources/actor_templates/Loop.template:2",
                   "contains itself: Loop -> loop");
    assert_refused(test, "Hair", ":0",
                   "no template \"Hair\" in resources/actor_templates; did you mean \"Heir\"?");

    assert_int_equal(pn_actor_instantiate(test->world, "Typo", NULL), 0);
    assert_contains(test->log, "Typo.template:2: warning: there is no component type");
    fixture_tick(test, 1);
}

static void hints_name_unknown_and_repeated_keys_only(void** state)
{
    fixture* test = *state;
    write_json(test, "actor_templates/Loop.template", "{'template': 'Loop', 'components': {'Probe': {}}}");
    write_json(test, "actor_templates/Twice.template",
               "{'nmae': 'a', 'components': {'Probe': {},\n'Probe': {}}}");
    pn_world_def def = fixture_world_def(test);
    def.hints = true;
    pn_world* world = pn_world_create(&def);
    pn_project_set(world, test->folder);
    pn_plugin_add(world, &pn_scene_plugin);
    pn_register(world, &probe_type);
    pn_error error;
    assert_int_equal(pn_actor_instantiate(world, "Loop", &error), 0);
    assert_string_equal(test->log, "");
    assert_int_not_equal(pn_actor_instantiate(world, "Twice", &error), 0);
    assert_contains(test->log, "Twice.template:1: warning: an actor has no \"nmae\"; did you mean \"name\"?");
    assert_contains(test->log, "Twice.template:2: warning: the key \"Probe\" is used twice");
    pn_world_destroy(world);
}

static void check_number(pn_world* world, pn_entity entity, void* data)
{
    assert_int_equal(((probe*)data)->number, 7);
    assert_non_null(pn_get(world, entity, &probe_type));
}

static void on_add_sees_the_whole_actor_as_its_file_gives_it(void** state)
{
    static const pn_type type = {"Checked", .size = sizeof(probe), .fields = probe_fields,
                                 .on_add = check_number};
    fixture* test = *state;
    pn_register(test->world, &type);
    stage_actors(test, "{'components': {'Checked': {'number': 7}, 'Probe': {}}}");
    assert_tick(test, "start: update:");
}

static void destroy_actor(pn_world* world, pn_entity entity, void* data)
{
    (void)data;
    pni_actor_destroy(world, entity);
}

static void destroy_entity(pn_world* world, pn_entity entity, void* data)
{
    (void)data;
    pn_entity_destroy(world, entity);
}

static void on_add_may_destroy_the_actor_that_is_being_made(void** state)
{
    static const pn_type gentle = {.name = "Gentle", .on_add = destroy_actor};
    static const pn_type harsh = {.name = "Harsh", .on_add = destroy_entity};
    fixture* test = *state;
    pn_register(test->world, &gentle);
    pn_register(test->world, &harsh);
    stage_actors(test, "{'components': {'Gentle': {}, 'Probe': {'label': 'gentle'}}},"
                       "{'components': {'Harsh': {}, 'Probe': {'label': 'harsh'}}}");
    assert_tick(test, "destroy:gentle destroy:harsh");
    assert_int_equal(pn_entity_count(test->world), 0);
}

static bool pretend_to_load(void* context, pni_kind* kind, pn_error* error)
{
    (void)context, (void)error;
    kind->handle = 1;
    return true;
}

static void a_script_wins_over_a_built_in_type_of_exactly_its_name(void** state)
{
    static const pn_type other_type = {.name = "Other"};
    fixture* test = *state;
    pni_stage* stage = pni_stage_of(test->world);
    stage->host.load = pretend_to_load;
    pn_register(test->world, &probe_type);
    pn_register(test->world, &other_type);
    fixture_write(test, "resources/component_types/Probe.lua", "");
    fixture_write(test, "resources/component_types/other.lua", "");

    // Even after C code has used the built-in one.
    attach_probe(test->world, pn_actor_create(test->world, "a"), "a");
    pn_error error;
    const pni_kind* script = pni_kind_load(stage, "Probe", &error);
    assert_null(script->type);
    assert_ptr_equal(pni_kind_load(stage, "PROBE", &error), script);
    assert_ptr_equal(pni_kind_load(stage, "Other", &error)->type, &other_type);
}

static void slips_in_an_entry_are_named(void** state)
{
    fixture* test = *state;
    pn_register(test->world, &probe_type);
    write_json(test, "actor_templates/Cart.template",
               "{'components': {'probe': {'type': 'Probe'}},"
               " 'children': [{'name': 'g'}, {'name': 'wheel', 'children': [{'name': 'nut'}]}]}");
    write_json(test, "actor_templates/Moved.template", "{'components': {'Transform': {}}}");
    assert_refused(test, "Moved", "resources/actor_templates/Moved.template:1",
                   "the actor's own \"transform\"");
    stage_actors(test,
                 "{'id': 5, 'template': 'Cart', 'components': {'Probe': {}}, 'overrides': {'nut': {}}}");
    fixture_tick(test, 1);
    assert_contains(test->log, "\"id\" must be a string");
    assert_contains(test->log,
                    "\"Probe\" adds a second component; to override the template's, spell it \"probe\"");
    assert_contains(test->log, "did you mean \"wheel.nut\"?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_entry_merges_over_its_templates_field_by_field),
        FIXTURE_TEST(a_null_transform_takes_the_transform_away),
        FIXTURE_TEST(a_failed_instantiation_makes_nothing),
        FIXTURE_TEST(hints_name_unknown_and_repeated_keys_only),
        FIXTURE_TEST(on_add_sees_the_whole_actor_as_its_file_gives_it),
        FIXTURE_TEST(on_add_may_destroy_the_actor_that_is_being_made),
        FIXTURE_TEST(a_script_wins_over_a_built_in_type_of_exactly_its_name),
        FIXTURE_TEST(slips_in_an_entry_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
