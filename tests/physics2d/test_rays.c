#include "physics2d/lab.h"

#include <math.h>

static const pn_vec2 origin = {0, 0};
static const pn_vec2 right = {1, 0};

static pn_entity obstacle(lab* self, float x, const char* members)
{
    pn_entity actor = lab_body(self, "obstacle", members);
    lab_rigidbody(self, actor)->body_type = PN_BODY_STATIC;
    lab_rigidbody(self, actor)->x = x;
    return actor;
}

static size_t count_hits(lab* self, pn_vec2 from, pn_vec2 direction, float distance)
{
    pn_ray_hit nearest;
    bool found = pn_raycast(self->world, from, direction, distance, PN_ALL_LAYERS, &nearest);
    size_t count = 99;
    const pn_ray_hit* hits = pn_raycast_all(self->world, from, direction, distance, PN_ALL_LAYERS, &count);
    assert_int_equal(found, count > 0);
    if (found) {
        assert_true(nearest.actor == hits[0].actor && nearest.is_trigger == hits[0].is_trigger);
        assert_vector(nearest.point, hits[0].point.x, hits[0].point.y);
    }
    return count;
}

static void hits_come_nearest_first_without_phantoms_or_shapes_around_the_origin(void** state)
{
    lab* self = *state;
    pn_entity wall = obstacle(self, 8, "\"has_trigger\": false");
    obstacle(self, 0, "");
    obstacle(self, 1.5f, "\"has_collider\": false, \"has_trigger\": false");
    pn_entity zone = obstacle(self, 3, "\"has_collider\": false, \"trigger_type\": \"circle\"");
    lab_tick(self, 1);

    size_t count = 0;
    const pn_ray_hit* hits = pn_raycast_all(self->world, origin, (pn_vec2){5, 0}, 20, PN_ALL_LAYERS, &count);
    assert_int_equal(count, 2);
    assert_true(hits[0].actor == zone && hits[0].is_trigger);
    assert_true(hits[1].actor == wall && !hits[1].is_trigger);
    assert_vector(hits[0].point, 2.5f, 0);
    assert_vector(hits[1].normal, -1, 0);
    assert_exactly(hits[1].distance, 7.5f);

    assert_int_equal(count_hits(self, origin, (pn_vec2){5, 0}, 2), 0);
    assert_int_equal(count_hits(self, origin, right, 3), 1);
    assert_int_equal(count_hits(self, origin, (pn_vec2){0, 1}, 20), 0);
    assert_string_equal(self->fixture->log, "");
}

static void the_nearest_hit_is_the_first_of_all_even_in_a_tie(void** state)
{
    lab* self = *state;
    for (int i = 0; i < 40; i++) {
        obstacle(self, (float)(i * 7 % 20 * 2), i % 3 ? "" : "\"collider_type\": \"circle\"");
    }
    lab_tick(self, 1);
    for (int gap = 0; gap < 20; gap++) {
        assert_int_equal(count_hits(self, (pn_vec2){(float)(2 * gap - 1), 0}, right, 100), 4 * (20 - gap));
    }
}

static void a_hit_names_the_actor_and_not_the_holder_of_its_second_body(void** state)
{
    lab* self = *state;
    pn_entity actor = obstacle(self, -5, "");
    lab_rigidbody(self, pn_actor_attach(self->world, actor, &pn_rigidbody_type))->x = 5;
    lab_tick(self, 2);
    pn_ray_hit hit;
    assert_true(pn_raycast(self->world, origin, right, 10, PN_ALL_LAYERS, &hit));
    assert_true(hit.actor == actor);
}

static void a_body_can_be_hit_from_its_start_until_the_cleanup(void** state)
{
    lab* self = *state;
    pn_entity wall = obstacle(self, 3, "");
    assert_int_equal(count_hits(self, origin, right, 10), 0);
    lab_tick(self, 1);
    pni_actor_destroy(self->world, wall);
    assert_int_equal(count_hits(self, origin, right, 10), 2);
    lab_tick(self, 1);
    assert_int_equal(count_hits(self, origin, right, 10), 0);
}

static void a_direction_of_any_length_is_normalised(void** state)
{
    lab* self = *state;
    obstacle(self, 3, "");
    lab_tick(self, 1);
    const float lengths[] = {1e-45f, 1e-25f, 1e-7f, 2e-7f, 1, 1e9f};
    for (size_t i = 0; i < PNI_COUNT(lengths); i++) {
        assert_int_equal(count_hits(self, origin, (pn_vec2){lengths[i], 0}, 2.49f), 0);
        assert_int_equal(count_hits(self, origin, (pn_vec2){lengths[i], 0}, 2.51f), 2);
    }
    assert_int_equal(count_hits(self, origin, right, INFINITY), 2);
    assert_string_equal(self->fixture->log, "");
}

static void a_ray_without_length_warns_and_hits_nothing(void** state)
{
    lab* self = *state;
    obstacle(self, 3, "");
    lab_tick(self, 1);
    assert_int_equal(count_hits(self, origin, origin, 10), 0);
    assert_contains(self->fixture->log,
                    "warning: a ray with no length hits nothing: its direction is (0, 0)");
    assert_int_equal(count_hits(self, origin, right, 0), 0);
    assert_int_equal(count_hits(self, (pn_vec2){6, 0}, right, -10), 0);
    assert_contains(self->fixture->log, "its distance must be more than 0");
    assert_int_equal(count_hits(self, origin, right, 1e-30f), 0);
    assert_int_equal(count_hits(self, (pn_vec2){1e9f, 0}, right, 1), 0);
    assert_contains(self->fixture->log, "its distance is too small");
}

static void a_ray_with_wild_numbers_warns_and_hits_nothing(void** state)
{
    lab* self = *state;
    obstacle(self, 3, "");
    lab_tick(self, 1);
    assert_int_equal(count_hits(self, (pn_vec2){NAN, 0}, right, 10), 0);
    assert_int_equal(count_hits(self, origin, (pn_vec2){1e20f, 0}, 10), 0);
    assert_int_equal(count_hits(self, origin, right, NAN), 0);
    assert_contains(self->fixture->log, "the origin of a ray must be finite, not NaN");
    assert_contains(self->fixture->log, "the direction of a ray must lie between");
    assert_contains(self->fixture->log, "the distance of a ray must be finite, not NaN");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAB_TEST(hits_come_nearest_first_without_phantoms_or_shapes_around_the_origin),
        LAB_TEST(the_nearest_hit_is_the_first_of_all_even_in_a_tie),
        LAB_TEST(a_hit_names_the_actor_and_not_the_holder_of_its_second_body),
        LAB_TEST(a_body_can_be_hit_from_its_start_until_the_cleanup),
        LAB_TEST(a_direction_of_any_length_is_normalised),
        LAB_TEST(a_ray_without_length_warns_and_hits_nothing),
        LAB_TEST(a_ray_with_wild_numbers_warns_and_hits_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
