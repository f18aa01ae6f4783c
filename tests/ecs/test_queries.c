#include "support/fixture.h"

#include "base/memory.h"

#include <math.h>

typedef struct label {
    char* text;
} label;

static const pn_type number_type = {PN_TYPE(uint32_t, "Number")};
static const pn_type bonus_type = {PN_TYPE(uint32_t, "Bonus")};
static const pn_type label_type = {PN_TYPE(label, "Label"), PN_FIELDS({PN_FIELD(label, text, PN_TEXT)})};

static pn_entity make(pn_world* world, uint32_t number, const pn_type* other)
{
    pn_entity entity = pn_entity_create(world);
    pn_set(world, entity, &number_type, &number);
    if (other) {
        pn_set(world, entity, other, &number);
    }
    return entity;
}

static uint32_t sum(pn_world* world, pn_query query)
{
    uint32_t total = 0;
    for (pn_iterator it = pn_iterator_open(world, &query); pn_iterator_next(&it);) {
        total += *(uint32_t*)it.components[0];
    }
    return total;
}

static void inactive_entities_match_only_when_named(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    make(world, 1, NULL);
    make(world, 10, &pn_inactive_type);
    assert_int_equal(sum(world, (pn_query){.with = {&number_type}}), 1);
    assert_int_equal(sum(world, (pn_query){.with = {&number_type, &pn_inactive_type}}), 10);
    assert_int_equal(sum(world, (pn_query){.with = {&number_type}, .optional = {&pn_inactive_type}}), 11);
}

static void a_query_without_terms_is_a_fault(void** state)
{
    fixture* test = *state;
    make(test->world, 1, NULL);
    assert_int_equal(sum(test->world, (pn_query){.optional = {&number_type}}), 0);
    assert_contains(test->log, "a query needs at least one type");
}

static void destroy_first(pn_world* world, void* context)
{
    (void)context;
    pn_iterator left_open = pn_iterator_open(world, &(pn_query){.with = {&number_type}});
    assert_true(pn_iterator_next(&left_open));
    pn_entity_destroy(world, left_open.entity);
}

static void a_loop_that_is_left_early_does_not_hold_changes_for_ever(void** state)
{
    fixture* test = *state;
    for (uint32_t i = 0; i < 6; i++) {
        make(test->world, i, NULL);
    }
    PN_FOR_EACH (it, test->world, .with = {&number_type}) {
        pn_entity_destroy(test->world, it.entity);
        pn_iterator_close(&it);
        pn_iterator_close(&it);
    }
    assert_int_equal(pn_entity_count(test->world), 5);

    PN_FOR_EACH (it, test->world, .with = {&number_type}) {
        pn_entity_destroy(test->world, it.entity);
        break;
    }
    assert_int_equal(pn_entity_count(test->world), 4);

    destroy_first(test->world, NULL);
    pn_system_add(test->world, &(pn_system){"destroy_first", PN_PHASE_SEND, destroy_first});
    fixture_tick(test, 1);
    assert_int_equal(pn_entity_count(test->world), 2);

    // Nor does it leak them when the world ends.
    destroy_first(test->world, NULL);
    pn_set(test->world, pn_entity_create(test->world), &label_type, &(label){"waiting"});
}

static void breed(pn_world* world, pn_entity parent, void* number)
{
    make(world, *(uint32_t*)number + (uint32_t)parent, NULL);
}

static void evolve(const pn_world* world, const pn_chunk* chunk, pn_later* later, void* visited)
{
    uint32_t* numbers = chunk->columns[0];
    const uint32_t* bonuses = chunk->optional[0];
    for (size_t i = 0; i < chunk->count; i++) {
        pn_entity entity = chunk->entities[i];
        ((pn_entity*)visited)[chunk->first + i] = entity;
        numbers[i] = numbers[i] * 1664525 + (bonuses ? bonuses[i] : pn_has(world, entity, &label_type) + 1u);
        switch (numbers[i] >> 29) {
        case 0:
            pn_later_destroy(later, entity);
            break;
        case 1:
            pn_later_call(later, breed, entity, &numbers[i], sizeof numbers[i]);
            break;
        case 2:
            pn_later_set(later, entity, &label_type, &(label){"marked"});
            break;
        case 3:
            pn_later_remove(later, entity, &bonus_type);
            break;
        case 4:
            // Of these rivals for one entity, the last must win.
            pn_later_set(later, (pn_entity)1 << 32 | numbers[i] % 100, &bonus_type, &numbers[i]);
            break;
        default:
            break;
        }
    }
}

// A hash of the ids and the values, in the order in which queries meet them.
static uint64_t evolve_on(int threads)
{
    enum {
        CROWD = 5000
    };
    pn_world_def def = pn_world_defaults();
    def.threads = threads;
    pn_world* world = pn_world_create(&def);
    for (uint32_t i = 0; i < CROWD; i++) {
        make(world, i * 7919, i % 3 ? &bonus_type : NULL);
    }
    pn_query query = {.with = {&number_type}, .optional = {&bonus_type}};
    uint64_t hash = 0;
    for (int round = 0; round < 20; round++) {
        size_t count = pn_entity_count(world);
        pn_entity* visited = pni_alloc(count * sizeof *visited);
        pn_each_parallel(world, &query, evolve, visited);
        for (size_t i = 0; i < count; i++) {
            assert_true(visited[i] != 0);
            hash = hash * 31 + visited[i];
        }
        hash = hash * 31 + sum(world, query);
        free(visited);
    }
    assert_in_range(pn_entity_count(world), CROWD / 2, CROWD * 2);
    pn_world_destroy(world);
    return hash;
}

static void a_parallel_query_gives_one_result_at_any_thread_count(void** state)
{
    (void)state;
    uint64_t alone = evolve_on(1);
    const int thread_counts[] = {0, 2, 3, 16};
    for (size_t i = 0; i < PNI_COUNT(thread_counts); i++) {
        assert_int_equal(evolve_on(thread_counts[i]), alone);
    }
}

typedef struct route {
    bool loops; // padding follows
    float speed;
    pn_list labels;
    int scratch;
} route;

static const pn_type route_type = {
    PN_TYPE(route, "Route"),
    PN_FIELDS({PN_FIELD(route, loops, PN_BOOL)}, {PN_FIELD(route, speed, PN_FLOAT)},
              {PN_FIELD(route, labels, PN_LIST), .element = &label_type}),
};

static bool changes_in_a_tick(const fixture* test, pn_entity entity)
{
    fixture_tick(test, 1);
    return pn_changed(test->world, entity, &route_type);
}

static void a_change_is_a_new_value_in_a_field(void** state)
{
    fixture* test = *state;
    pn_entity entity = pn_entity_create(test->world);
    route* path =
        pn_set(test->world, entity, &route_type, &(route){.speed = NAN, .labels = {&(label){"a"}, 1}});
    pn_track(test->world, &route_type);
    assert_true(changes_in_a_tick(test, entity));

    label* first = path->labels.items;
    pn_text_set(&first->text, "a");
    path->scratch++;
    ((char*)path)[1]++;
    assert_false(changes_in_a_tick(test, entity));

    first->text[0] = 'b';
    assert_true(changes_in_a_tick(test, entity));
    pn_list_add(&path->labels, &label_type);
    assert_true(changes_in_a_tick(test, entity));
    pn_add(test->world, entity, &pn_inactive_type);
    assert_false(changes_in_a_tick(test, entity));
    assert_int_equal(pn_changes_read(test->world, &route_type).removed_count, 0);

    assert_false(pn_changed(test->world, entity, &number_type));
    assert_contains(test->log, "changes to Number are not known; call pn_track first");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(inactive_entities_match_only_when_named),
        FIXTURE_TEST(a_query_without_terms_is_a_fault),
        FIXTURE_TEST(a_loop_that_is_left_early_does_not_hold_changes_for_ever),
        FIXTURE_TEST(a_parallel_query_gives_one_result_at_any_thread_count),
        FIXTURE_TEST(a_change_is_a_new_value_in_a_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
