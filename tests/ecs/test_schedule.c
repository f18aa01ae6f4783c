#include "support/fixture.h"

#include "ecs/world.h"

#include <math.h>
#include <string.h>

static const pn_type trail_type = {.name = "Trail", .size = 64};

static char* trail(pn_world* world)
{
    return pn_resource_add(world, &trail_type);
}

static void mark(pn_world* world, void* name)
{
    trail(world)[strlen(trail(world))] = *(const char*)name;
}

// Unless it says otherwise, the system runs in the update phase and marks the trail with its letter.
static void add(pn_world* world, pn_system system)
{
    system.phase = system.phase ? system.phase : PN_PHASE_UPDATE;
    system.run = system.run ? system.run : mark;
    system.context = (void*)system.name;
    pn_system_add(world, &system);
}

static void only_the_system_with_the_constraint_moves(void** state)
{
    fixture* test = *state;
    add(test->world, (pn_system){"a", .after = {"c"}});
    add(test->world, (pn_system){"b"});
    add(test->world, (pn_system){"c"});
    add(test->world, (pn_system){"d"});
    add(test->world, (pn_system){"e", .before = {"b", "z"}});
    add(test->world, (pn_system){"z", PN_PHASE_LATE, .after = {"a"}});
    fixture_tick(test, 1);
    assert_string_equal(trail(test->world), "ebcadz");
    add(test->world, (pn_system){"f", .after = {"b"}, .before = {"c"}});
    fixture_tick(test, 1);
    assert_string_equal(trail(test->world) + 6, "ebfcadz");
    assert_string_equal(test->log, "");
}

static void a_cycle_is_an_error_that_names_it(void** state)
{
    fixture* test = *state;
    add(test->world, (pn_system){"x", .after = {"a"}});
    add(test->world, (pn_system){"a", .after = {"c"}});
    add(test->world, (pn_system){"b", .after = {"a"}, .before = {"c"}});
    add(test->world, (pn_system){"c"});
    assert_false(pn_world_tick(test->world));
    assert_contains(test->log, "a cycle: \"c\" before \"a\" before \"b\" before \"c\"\n");
    assert_string_equal(trail(test->world), "");
}

static void a_system_cannot_follow_itself(void** state)
{
    fixture* test = *state;
    add(test->world, (pn_system){"a", .after = {"a"}});
    assert_false(pn_world_tick(test->world));
    assert_contains(test->log, "a cycle: \"a\" before \"a\"\n");
}

static void constraints_that_cannot_hold_are_named(void** state)
{
    fixture* test = *state;
    add(test->world, (pn_system){"steer"});
    add(test->world, (pn_system){"aim", .after = {"ster"}});
    fixture_tick(test, 1);
    assert_contains(test->log,
                    "\"aim\" is to run after \"ster\", which does not exist; did you mean \"steer\"?");
    add(test->world, (pn_system){"follow", PN_PHASE_LATE, .before = {"steer"}});
    assert_false(pn_world_tick(test->world));
    assert_contains(test->log, "\"follow\" cannot run before \"steer\", which is in an earlier phase");
}

static void malformed_systems_are_refused(void** state)
{
    fixture* test = *state;
    pn_system_add(test->world, &(pn_system){0});
    add(test->world, (pn_system){"a", PNI_PHASE_COUNT});
    add(test->world, (pn_system){"b", .when = {"playing"}});
    assert_contains(test->log, "system \"unnamed\" has no function to run");
    assert_contains(test->log, "system \"a\" is in none of the phases");
    assert_contains(test->log, "system \"b\" needs both a group and a value");
    assert_int_equal(pn_world_status(test->world), 1);
}

static void systems_are_switched_by_name(void** state)
{
    fixture* test = *state;
    add(test->world, (pn_system){"aim"});
    add(test->world, (pn_system){"bob"});
    add(test->world, (pn_system){"aim", PN_PHASE_LATE});
    pn_system_set_enabled(test->world, "aim", false);
    assert_false(pn_system_enabled(test->world, "aim"));
    fixture_tick(test, 1);
    pn_system_set_enabled(test->world, "aim", true);
    assert_true(pn_system_enabled(test->world, "aim"));
    fixture_tick(test, 1);
    assert_string_equal(trail(test->world), "baba");
    pn_system_set_enabled(test->world, "bobb", false);
    assert_contains(test->log, "there is no system \"bobb\"; did you mean \"bob\"?");
}

static void change_scene(pn_world* world, void* context)
{
    mark(world, context);
    pni_scene_scope_clear(world);
    add(world, (pn_system){"n"});
    add(world, (pn_system){"l", PN_PHASE_LATE});
}

static void the_list_may_change_while_it_runs(void** state)
{
    fixture* test = *state;
    pni_scene_scope_set(test->world, true);
    add(test->world, (pn_system){"a"});
    add(test->world, (pn_system){"b", .run = change_scene});
    add(test->world, (pn_system){"c"});
    pni_scene_scope_set(test->world, false);
    add(test->world, (pn_system){"d"});
    fixture_tick(test, 2);
    assert_string_equal(trail(test->world), "abdldnl");
}

static void destroy_twice(pn_world* world, void* entity)
{
    pn_entity_destroy(world, *(pn_entity*)entity);
    pn_entity_destroy(world, *(pn_entity*)entity);
    assert_true(pn_entity_alive(world, *(pn_entity*)entity));
}

static void expect_dead(pn_world* world, void* entity)
{
    assert_false(pn_entity_alive(world, *(pn_entity*)entity));
}

static void a_destroyed_entity_lasts_until_its_system_returns(void** state)
{
    fixture* test = *state;
    pn_entity entity = pn_entity_create(test->world);
    pn_system_add(test->world, &(pn_system){"destroy", PN_PHASE_UPDATE, destroy_twice, &entity});
    pn_system_add(test->world, &(pn_system){"check", PN_PHASE_UPDATE, expect_dead, &entity});
    fixture_tick(test, 1);
    assert_int_equal(pn_entity_count(test->world), 0);
}

static void an_update_runs_the_due_ticks_and_one_frame(void** state)
{
    fixture* test = *state;
    add(test->world, (pn_system){"t"});
    add(test->world, (pn_system){"f", PN_PHASE_FRAME});
    const float lengths[] = {0.01f, 0.01f, 0.05f, 0, -1, NAN, INFINITY};
    for (size_t i = 0; i < PNI_COUNT(lengths); i++) {
        assert_true(pn_world_update(test->world, lengths[i]));
    }
    assert_string_equal(trail(test->world), "ftftttff");
    assert_int_equal(count_occurrences(test->log, "takes a finite time from 0 up"), 3);
}

static void the_length_of_a_tick_gives_one_tick_at_any_rate(void** state)
{
    (void)state;
    pn_world_def def = pn_world_defaults();
    for (def.tick_rate = 1; def.tick_rate <= 240; def.tick_rate++) {
        pn_world* world = pn_world_create(&def);
        for (int ticks = 1; ticks <= 100; ticks++) {
            pn_world_update(world, pn_world_delta(world));
            assert_int_equal(pn_world_ticks(world), ticks);
        }
        pn_world_destroy(world);
    }
}

static void tick_again(pn_world* world, void* context)
{
    (void)context;
    pn_world_update(world, 1);
}

static void a_system_cannot_step_its_world(void** state)
{
    fixture* test = *state;
    add(test->world, (pn_system){"again", .run = tick_again});
    assert_false(pn_world_tick(test->world));
    assert_contains(test->log, "a world cannot be stepped from its own systems");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(only_the_system_with_the_constraint_moves),
        FIXTURE_TEST(a_cycle_is_an_error_that_names_it),
        FIXTURE_TEST(a_system_cannot_follow_itself),
        FIXTURE_TEST(constraints_that_cannot_hold_are_named),
        FIXTURE_TEST(malformed_systems_are_refused),
        FIXTURE_TEST(systems_are_switched_by_name),
        FIXTURE_TEST(the_list_may_change_while_it_runs),
        FIXTURE_TEST(a_destroyed_entity_lasts_until_its_system_returns),
        FIXTURE_TEST(an_update_runs_the_due_ticks_and_one_frame),
        FIXTURE_TEST(the_length_of_a_tick_gives_one_tick_at_any_rate),
        FIXTURE_TEST(a_system_cannot_step_its_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
