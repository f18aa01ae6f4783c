// Who places whom: the transform, the fields, and an actor's several bodies.
#include "physics2d/lab.h"

#include <math.h>

static pn_entity placed_body(lab* self, const char* members)
{
    char* entry =
        pni_format("{\"name\": \"placed\", \"transform\": {\"position\": [3, 4, 5], \"rotation\": 30},"
                   " \"components\": {\"Rigidbody\": {\"body_type\": \"static\", %s}}}",
                   members);
    pn_entity actor = lab_actor(self, entry);
    free(entry);
    return actor;
}

static void the_transform_places_a_body_whose_fields_are_not_given(void** state)
{
    lab* self = *state;
    pn_entity body = placed_body(self, "");
    assert_vector(pn_rigidbody_position(self->world, body), 3, 4);
    assert_exactly(pn_rigidbody_rotation(self->world, body), 30);
    lab_tick(self, 2);
    assert_vector(pn_rigidbody_position(self->world, body), 3, 4);
    assert_near(pn_rigidbody_rotation(self->world, body), 30, 1e-4);
    assert_vector(*lab_rigidbody(self, body), 3, 4);
}

static void each_given_field_wins_even_when_it_is_zero(void** state)
{
    lab* self = *state;
    pn_entity from_file = placed_body(self, "\"x\": 0, \"rotation\": 0");
    pn_entity from_c = placed_body(self, "");
    pn_entity from_method = placed_body(self, "");
    lab_rigidbody(self, from_c)->y = 7;
    pn_rigidbody_set_position(self->world, from_method, (pn_vec2){0, 0});
    lab_tick(self, 1);
    assert_vector(lab_transform(self, from_file)->position, 0, 4);
    assert_exactly(lab_transform(self, from_file)->rotation.z, 0);
    assert_vector(lab_transform(self, from_c)->position, 3, 7);
    assert_vector(lab_transform(self, from_method)->position, 0, 0);
}

static void a_still_body_leaves_its_transform_as_it_was_written(void** state)
{
    lab* self = *state;
    pn_entity body = placed_body(self, "");
    for (int degrees = -360; degrees <= 360; degrees++) {
        lab_transform(self, body)->rotation.z = (float)degrees;
        lab_tick(self, 2);
        assert_exactly(lab_transform(self, body)->rotation.z, (float)degrees);
    }
    assert_exactly(lab_transform(self, body)->position.z, 5);
}

static void the_transform_follows_the_body(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", "\"x\": 2");
    pn_rigidbody_set_angular_velocity(self->world, box, 90);
    lab_tick(self, 30);
    assert_vector(lab_transform(self, box)->position, 2, pn_rigidbody_position(self->world, box).y);
    assert_exactly(lab_transform(self, box)->rotation.z, pn_rigidbody_rotation(self->world, box));
    assert_true(lab_transform(self, box)->rotation.z > 40);

    pn_rigidbody_set_position(self->world, box, (pn_vec2){8, 9});
    pn_rigidbody_set_rotation(self->world, box, 0);
    assert_vector(lab_transform(self, box)->position, 8, 9);
    assert_exactly(lab_transform(self, box)->rotation.z, 0);
}

static void writing_the_transform_teleports_the_body_and_keeps_its_speed(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", "");
    lab_tick(self, 30);
    lab_transform(self, box)->position.x = 50;
    lab_transform(self, box)->rotation.z = 45;
    assert_exactly(pn_rigidbody_position(self->world, box).x, 50);
    assert_near(pn_rigidbody_rotation(self->world, box), 45, 1e-4);
    lab_tick(self, 30);
    assert_near(pn_rigidbody_position(self->world, box).y, 4.9817f, 1e-4);
    pn_ray_hit hit;
    assert_true(pn_raycast(self->world, (pn_vec2){50, 0}, (pn_vec2){0, 1}, 10, PN_ALL_LAYERS, &hit));
    assert_near(hit.distance, 4.9817f - sqrtf(0.5f), 1e-3);
}

static void the_later_of_a_method_and_a_transform_write_wins(void** state)
{
    lab* self = *state;
    pn_entity first = placed_body(self, "");
    pn_entity second = placed_body(self, "");
    lab_tick(self, 1);
    *lab_transform(self, first) = (pn_transform){.position = {1, 1, 0}, .rotation = {0, 0, 10}};
    pn_rigidbody_set_position(self->world, first, (pn_vec2){3, 4});
    pn_rigidbody_set_position(self->world, second, (pn_vec2){2, 2});
    lab_transform(self, second)->position.x = 3;
    lab_transform(self, second)->rotation.z = 10;
    pn_rigidbody_set_rotation(self->world, second, 30);
    lab_tick(self, 1);
    assert_vector(pn_rigidbody_position(self->world, first), 3, 4);
    assert_near(pn_rigidbody_rotation(self->world, first), 10, 1e-4);
    assert_vector(pn_rigidbody_position(self->world, second), 3, 2);
    assert_near(pn_rigidbody_rotation(self->world, second), 30, 1e-4);
}

static void a_sleeping_body_that_is_lifted_by_its_transform_falls(void** state)
{
    lab* self = *state;
    lab_body(self, "floor", "\"body_type\": \"static\", \"y\": 1, \"width\": 10");
    pn_entity box = lab_body(self, "box", "");
    lab_tick(self, 120);
    assert_vector(pn_rigidbody_velocity(self->world, box), 0, 0);
    lab_transform(self, box)->position.y = -10;
    lab_tick(self, 60);
    assert_near(lab_transform(self, box)->position.y, -10 + 4.9817f, 1e-3);
}

static void a_wild_transform_is_refused_and_put_back(void** state)
{
    lab* self = *state;
    pn_entity started = placed_body(self, "");
    lab_tick(self, 1);
    pn_entity unstarted = placed_body(self, "");
    lab_transform(self, started)->position.x = NAN;
    lab_transform(self, started)->rotation.z = INFINITY;
    lab_transform(self, unstarted)->position.y = 1e20f;
    assert_vector(pn_rigidbody_position(self->world, started), 3, 4);
    lab_tick(self, 1);
    assert_vector(lab_transform(self, started)->position, 3, 4);
    assert_near(lab_transform(self, started)->rotation.z, 30, 1e-4);
    assert_vector(lab_transform(self, unstarted)->position, 0, 0);
    assert_contains(self->fixture->log, "warning: the transform of \"placed\" must lie between");
}

static void a_body_needs_no_transform(void** state)
{
    lab* self = *state;
    pn_entity box = lab_actor(self, "{\"transform\": null, \"components\": {\"Rigidbody\": {}}}");
    lab_tick(self, 60);
    assert_near(pn_rigidbody_position(self->world, box).y, 4.9817f, 1e-4);
    assert_null(lab_transform(self, box));
}

static const char* const pair = "{\"components\": {"
                                "\"1\": {\"type\": \"Rigidbody\", \"x\": -3, \"rotation\": 20},"
                                "\"2\": {\"type\": \"Rigidbody\", \"gravity_scale\": 0}}}";

static void bodies_that_start_together_do_not_place_each_other(void** state)
{
    lab* self = *state;
    pn_entity actor = lab_actor(self, pair);
    lab_tick(self, 60);
    pn_entity second = lab_part(self, actor, "2")->holder;
    assert_vector(pn_rigidbody_position(self->world, second), 0, 0);
    assert_exactly(pn_rigidbody_rotation(self->world, second), 0);
    assert_exactly(lab_transform(self, actor)->position.x, -3);
    assert_near(lab_transform(self, actor)->position.y, 4.9817f, 1e-4);
}

static void the_next_body_takes_the_transform_when_the_first_is_removed(void** state)
{
    lab* self = *state;
    pn_entity actor = lab_actor(self, pair);
    lab_tick(self, 10);
    pn_entity second = lab_part(self, actor, "2")->holder;
    pn_rigidbody_set_position(self->world, second, (pn_vec2){7, 7});
    assert_exactly(lab_transform(self, actor)->position.x, -3);
    pni_part_remove(pni_stage_of(self->world), lab_part(self, actor, "1"));
    lab_tick(self, 1);
    assert_vector(pn_rigidbody_position(self->world, second), 7, 7);
    assert_vector(lab_transform(self, actor)->position, 7, 7);
    assert_exactly(lab_transform(self, actor)->rotation.z, 0);
}

static void a_body_that_is_added_later_starts_where_the_actor_is(void** state)
{
    lab* self = *state;
    pn_entity actor = placed_body(self, "\"x\": 10");
    lab_tick(self, 1);
    pn_entity added = pn_actor_attach(self->world, actor, &pn_rigidbody_type);
    lab_rigidbody(self, added)->has_collider = false;
    lab_tick(self, 61);
    assert_near(pn_rigidbody_position(self->world, added).x, 10, 1e-4);
    assert_near(pn_rigidbody_position(self->world, added).y, 4 + 4.9817f, 1e-3);
    assert_vector(lab_transform(self, actor)->position, 10, 4);
}

static void a_component_replaced_before_its_start_makes_one_body(void** state)
{
    lab* self = *state;
    pn_entity actor = pn_actor_create(self->world, "box");
    pn_actor_attach(self->world, actor, &pn_rigidbody_type);
    pn_remove(self->world, actor, &pn_rigidbody_type);
    pn_actor_attach(self->world, actor, &pn_rigidbody_type);
    lab_tick(self, 61);
    assert_near(lab_transform(self, actor)->position.y, 4.9817f, 1e-4);
    size_t count = 0;
    pn_raycast_all(self->world, (pn_vec2){0, 0}, (pn_vec2){0, 1}, 10, PN_ALL_LAYERS, &count);
    assert_int_equal(count, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAB_TEST(the_transform_places_a_body_whose_fields_are_not_given),
        LAB_TEST(each_given_field_wins_even_when_it_is_zero),
        LAB_TEST(a_still_body_leaves_its_transform_as_it_was_written),
        LAB_TEST(the_transform_follows_the_body),
        LAB_TEST(writing_the_transform_teleports_the_body_and_keeps_its_speed),
        LAB_TEST(the_later_of_a_method_and_a_transform_write_wins),
        LAB_TEST(a_sleeping_body_that_is_lifted_by_its_transform_falls),
        LAB_TEST(a_wild_transform_is_refused_and_put_back),
        LAB_TEST(a_body_needs_no_transform),
        LAB_TEST(bodies_that_start_together_do_not_place_each_other),
        LAB_TEST(the_next_body_takes_the_transform_when_the_first_is_removed),
        LAB_TEST(a_body_that_is_added_later_starts_where_the_actor_is),
        LAB_TEST(a_component_replaced_before_its_start_makes_one_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
