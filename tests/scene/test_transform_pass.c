// The transform pass gives the same bits on every path and with any number of threads.
#include "base/numbers.h"
#include "pinion/actor.h"
#include "scene/matrix.h"
#include "scene/transform_loops.h"
#include "support/fixture.h"

#include <stdlib.h>

static pn_transform random_transform(uint64_t* seed)
{
    float numbers[9];
    for (int i = 0; i < 9; i++) {
        numbers[i] = pni_random(seed) % 8 ? pni_random_between(seed, -1.1f, 1.1f) : 0;
    }
    float reach = pni_random(seed) % 16 ? 400 : 1e9f;
    pn_transform made = {pni_vec3_at(numbers), pn_vec3_scale(pni_vec3_at(numbers + 3), reach),
                         pni_vec3_at(numbers + 6)};
    made.visible = pni_random(seed) % 16;
    made.relative = pni_random(seed) % 16;
    return made;
}

static void the_vector_loop_matches_the_plain_one(void** state)
{
    (void)state;
    enum {
        COUNT = 205
    };
    uint64_t seed = 1;
    pn_transform locals[COUNT];
    pn_world_transform kept[2][COUNT] = {0};
    pni_node nodes[2][COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        size_t back = pni_random(&seed) % 4;
        for (int side = 0; side < 2; side++) {
            nodes[side][i] =
                (pni_node){&locals[i], back && back <= i ? &kept[side][i - back] : NULL, &kept[side][i]};
        }
    }
    for (int round = 0; round < 20; round++) {
        for (size_t i = 0; i < COUNT; i++) {
            if (round == 0 || pni_random(&seed) % 8 == 0) {
                locals[i] = random_transform(&seed);
            }
        }
        pni_refresh_plain(nodes[0], COUNT);
        pni_best_refresh()(nodes[1], COUNT);
        assert_memory_equal(kept[0], kept[1], sizeof kept[0]);
    }
}

static void assert_follows_its_parent(const pn_world* world, pn_entity actor)
{
    const pn_transform* local = pn_get(world, actor, &pn_transform_type);
    const pn_world_transform* own = pn_get(world, actor, &pn_world_transform_type);
    const pn_world_transform* parent = pn_get(world, pn_actor_parent(world, actor), &pn_world_transform_type);
    pn_matrix expected = pn_transform_local_matrix(world, actor);
    if (parent && local->relative) {
        expected = pn_matrix_multiply(parent->matrix, expected);
    }
    assert_memory_equal(&own->matrix, &expected, sizeof expected);
    assert_int_equal(own->visible, local->visible && (!parent || parent->visible));
}

// Parents lie near and far, before and behind, and in other tables.
static void check_forest(int threads)
{
    enum {
        COUNT = 30000
    };
    static const pn_type tag = {.name = "Tag"};
    pn_world_def def = pn_world_defaults();
    def.threads = threads;
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_scene_plugin);
    uint64_t seed = 2;
    pn_entity* actors = calloc(COUNT, sizeof *actors);
    for (size_t i = 0; i < COUNT; i++) {
        actors[i] = pn_actor_create(world, "node");
        pn_add(world, actors[i], &pn_world_transform_type);
        if (pni_random(&seed) % 3 == 0) {
            pn_add(world, actors[i], &tag);
        }
        size_t back = pni_random(&seed) % (i % 2 ? 4 : i + 1);
        pn_actor_set_parent(world, actors[i], back && back <= i ? actors[i - back] : 0, false);
    }
    for (size_t round = 0; round < 3; round++) {
        for (size_t i = 0; i < COUNT; i++) {
            *(pn_transform*)pn_get(world, actors[i], &pn_transform_type) = random_transform(&seed);
        }
        pn_actor_set_parent(world, actors[100 + round], 0, false);
        pn_world_tick(world);
        for (size_t i = 0; i < COUNT; i++) {
            assert_follows_its_parent(world, actors[i]);
        }
    }
    free(actors);
    pn_world_destroy(world);
}

static void each_node_of_a_large_forest_follows_its_parent_with_any_threads(void** state)
{
    (void)state;
    check_forest(1);
    check_forest(5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_vector_loop_matches_the_plain_one),
        cmocka_unit_test(each_node_of_a_large_forest_follows_its_parent_with_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
