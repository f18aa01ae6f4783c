#include "support/fixture.h"

#include "base/memory.h"

static const pn_type number_type = {.name = "Number", .size = sizeof(int)};

static void note(pn_world* world, const char* text)
{
    pn_log(world, PN_LOG_NOTE, "%s", text);
}

static void null_and_dead_ids_are_harmless(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity dead = pn_entity_create(world);
    pn_entity_destroy(world, dead);
    pn_entity heir = pn_entity_create(world);
    pn_add(world, heir, &number_type);

    const pn_entity bad[] = {0, dead, UINT64_MAX};
    for (size_t i = 0; i < PNI_COUNT(bad); i++) {
        assert_false(pn_entity_alive(world, bad[i]));
        assert_null(pn_get(world, bad[i], &number_type));
        assert_null(pn_add(world, bad[i], &number_type));
        assert_null(pn_set(world, bad[i], &number_type, NULL));
        assert_false(pn_has(world, bad[i], &number_type));
        pn_remove(world, bad[i], &number_type);
        pn_entity_destroy(world, bad[i]);
    }
    assert_non_null(pn_get(world, heir, &number_type));
}

static void an_id_is_never_given_twice_however_often_its_place_is_used(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity first = pn_entity_create(world);
    pn_entity previous = first;
    for (int i = 0; i < 140000; i++) {
        pn_entity_destroy(world, previous);
        pn_entity next = pn_entity_create(world);
        assert_true(pn_entity_alive(world, next));
        assert_false(pn_entity_alive(world, previous) || pn_entity_alive(world, first));
        previous = next;
    }
    assert_int_equal(pn_entity_count(world), 1);
}

// The column grows under the value many times, and at last beyond what the heap is used for.
static void a_value_may_come_from_the_column_that_it_joins(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    const int* value = &(int){7};
    for (int i = 0; i < 600000; i++) {
        value = pn_set(world, pn_entity_create(world), &number_type, value);
    }
    int sevens = 0;
    PN_FOR_EACH (it, world, .with = {&number_type}) {
        sevens += *(int*)it.components[0] == 7;
    }
    assert_int_equal(sevens, 600000);
}

static void note_add(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    pn_log(world, PN_LOG_NOTE, "add %d", *(int*)data);
}

static void note_remove(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    pn_log(world, PN_LOG_NOTE, "remove %d", *(int*)data);
}

static void replacing_a_component_runs_both_hooks(void** state)
{
    static const pn_type type = {PN_TYPE(int, "Noted"), .on_add = note_add, .on_remove = note_remove};
    fixture* test = *state;
    pn_entity entity = pn_entity_create(test->world);
    pn_set(test->world, entity, &type, &(int){1});
    assert_int_equal(*(int*)pn_set(test->world, entity, &type, &(int){2}), 2);
    assert_string_equal(test->log, "pinion: add 1\npinion: remove 1\npinion: add 2\n");
}

static void a_missing_requirement_stops_the_world_without_a_crash(void** state)
{
    fixture* test = *state;
    pn_entity entity = pn_entity_create(test->world);
    void* number = pn_add(test->world, entity, &number_type);
    assert_ptr_equal(pn_require(test->world, entity, &number_type), number);
    assert_false(pn_world_stopped(test->world));

    pn_remove(test->world, entity, &number_type);
    *(int*)pn_require(test->world, entity, &number_type) += 1;
    *(int*)pn_require(test->world, 0, &number_type) += 1;
    assert_contains(test->log, "Number is required of an entity that lacks it");
    assert_contains(test->log, "Number is required of an entity that is dead or null");
    assert_int_equal(pn_world_status(test->world), 1);
}

static void an_entity_can_hold_every_type_that_a_world_can(void** state)
{
    (void)state;
    pn_type* types = pni_alloc(PN_MAX_TYPES * sizeof *types);
    pn_world_def def = pn_world_defaults();
    pn_world* world = pn_world_create(&def);
    pn_entity entity = pn_entity_create(world);
    for (int i = 0; i < PN_MAX_TYPES; i++) {
        types[i] = number_type;
        *(int*)pn_add(world, entity, &types[i]) = i;
    }
    for (int i = 0; i < PN_MAX_TYPES; i++) {
        assert_int_equal(*(int*)pn_get(world, entity, &types[i]), i);
        pn_remove(world, entity, &types[i]);
    }
    pn_world_destroy(world);
    free(types);
}

static void an_entity_costs_sixteen_bytes(void** state)
{
    enum {
        COUNT = 60000 // and so nearly fills the arrays, which double
    };
    pn_world* world = ((fixture*)*state)->world;
    size_t before = heap_bytes();
    for (int i = 0; i < COUNT; i++) {
        pn_entity_create(world);
    }
    assert_in_range((heap_bytes() - before) / (1 << 16), 14, 16);
}

static void a_component_is_aligned_for_any_member(void** state)
{
    static const pn_type byte_type = {"Byte", .size = 1}, wide_type = {"Wide", .size = sizeof(max_align_t)};
    pn_world* world = ((fixture*)*state)->world;
    for (int i = 0; i < 100; i++) {
        pn_entity entity = pn_entity_create(world);
        pn_add(world, entity, &byte_type);
        assert_int_equal((uintptr_t)pn_add(world, entity, &wide_type) % _Alignof(max_align_t), 0);
    }
}

// Enough to move the records and the tables, if anything could move during a hook.
static void make_crowd(pn_world* world, pn_entity entity, void* data)
{
    for (int i = 0; i < 100; i++) {
        pn_add(world, pn_entity_create(world), &number_type);
    }
    pn_add(world, entity, &number_type);
    *(int*)data += 1;
}

static void hooks_may_change_the_world(void** state)
{
    static const pn_type type = {"Crowd", .size = sizeof(int), .on_add = make_crowd, .on_remove = make_crowd};
    pn_world* world = ((fixture*)*state)->world;
    pn_entity entity = pn_entity_create(world);
    assert_int_equal(*(int*)pn_add(world, entity, &type), 1);
    assert_non_null(pn_get(world, entity, &number_type));
    pn_entity_destroy(world, entity);
    assert_int_equal(pn_entity_count(world), 200);

    // This one's hook runs while the world ends.
    pn_add(world, pn_entity_create(world), &type);
}

static void destroy_self(pn_world* world, pn_entity entity, void* data)
{
    (void)data;
    pn_entity_destroy(world, entity);
}

static void a_hook_may_destroy_its_own_entity(void** state)
{
    static const pn_type type = {.name = "Fatal", .on_add = destroy_self, .on_remove = destroy_self};
    pn_world* world = ((fixture*)*state)->world;
    assert_null(pn_add(world, pn_entity_create(world), &type));
    assert_int_equal(pn_entity_count(world), 0);
}

static void note_label(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    note(world, *(const char**)data);
}

static void components_end_first_and_then_the_newest_resource(void** state)
{
    static const pn_type older = {.name = "Older", .size = sizeof(char*), .on_remove = note_label};
    static const pn_type newer = {.name = "Newer", .size = sizeof(char*), .on_remove = note_label};
    fixture* test = *state;
    pn_world_def def = fixture_world_def(test);
    pn_world* world = pn_world_create(&def);
    *(const char**)pn_resource_add(world, &older) = "older";
    *(const char**)pn_resource_add(world, &newer) = "newer";
    *(const char**)pn_add(world, pn_entity_create(world), &older) = "component";
    assert_ptr_equal(pn_resource_add(world, &older), pn_resource(world, &older));
    assert_null(pn_resource(test->world, &older));
    pn_world_destroy(world);
    assert_string_equal(test->log, "pinion: component\npinion: newer\npinion: older\n");
}

static void note_context(pn_world* world, void* context)
{
    note(world, context);
}

static void build_systems(pn_world* world)
{
    pn_system_add(world, &(pn_system){"render", PN_PHASE_RENDER, note_context, "render"});
    pn_system_add(world, &(pn_system){"send", PN_PHASE_SEND, note_context, "send"});
    pn_system_add(world, &(pn_system){"b", PN_PHASE_UPDATE, note_context, "b"});
    pn_system_add(world, &(pn_system){"a", PN_PHASE_UPDATE, note_context, "a"});
}

static const pn_plugin systems_plugin = {"systems", build_systems};

static void systems_run_by_phase_and_then_as_added(void** state)
{
    fixture* test = *state;
    pn_plugin_add(test->world, &systems_plugin);
    pn_plugin_add(test->world, &systems_plugin);
    fixture_tick(test, 1);
    note(test->world, "between");
    pn_world_frame(test->world, 1.0f / 60);
    assert_string_equal(test->log, "pinion: b\npinion: a\npinion: send\npinion: between\npinion: render\n");
    assert_int_equal(pn_world_ticks(test->world), 1);
}

static void stop(pn_world* world, void* context)
{
    (void)context;
    pn_world_stop(world, 0);
    pn_world_stop(world, 3);
    pn_world_stop(world, 4);
}

static void nothing_runs_once_the_world_has_stopped(void** state)
{
    fixture* test = *state;
    pn_system_add(test->world, &(pn_system){"stop", PN_PHASE_UPDATE, stop, NULL});
    pn_plugin_add(test->world, &systems_plugin);
    assert_false(pn_world_tick(test->world));
    pn_world_frame(test->world, 1.0f / 60);
    assert_string_equal(test->log, "");
    assert_int_equal(pn_world_status(test->world), 3);
    assert_int_equal(pn_world_ticks(test->world), 0);
}

static void random_numbers_follow_from_the_seed(void** state)
{
    uint64_t firsts[3];
    for (uint64_t i = 0; i < 3; i++) {
        pn_world_def def = fixture_world_def(*state);
        def.seed = i / 2;
        pn_world* world = pn_world_create(&def);
        firsts[i] = pn_random(world);
        assert_true(pn_random(world) != firsts[i]);
        float number = pn_random_between(world, 2, 3);
        assert_true(number >= 2 && number <= 3);
        pn_world_destroy(world);
    }
    assert_true(firsts[0] == firsts[1] && firsts[1] != firsts[2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(null_and_dead_ids_are_harmless),
        FIXTURE_TEST(an_id_is_never_given_twice_however_often_its_place_is_used),
        FIXTURE_TEST(a_value_may_come_from_the_column_that_it_joins),
        FIXTURE_TEST(replacing_a_component_runs_both_hooks),
        FIXTURE_TEST(a_missing_requirement_stops_the_world_without_a_crash),
        FIXTURE_TEST(an_entity_can_hold_every_type_that_a_world_can),
        FIXTURE_TEST(an_entity_costs_sixteen_bytes),
        FIXTURE_TEST(a_component_is_aligned_for_any_member),
        FIXTURE_TEST(hooks_may_change_the_world),
        FIXTURE_TEST(a_hook_may_destroy_its_own_entity),
        FIXTURE_TEST(components_end_first_and_then_the_newest_resource),
        FIXTURE_TEST(systems_run_by_phase_and_then_as_added),
        FIXTURE_TEST(nothing_runs_once_the_world_has_stopped),
        FIXTURE_TEST(random_numbers_follow_from_the_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
