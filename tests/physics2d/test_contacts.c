// What contact callbacks are told, and all that they may do.
#include "physics2d/lab.h"

typedef struct drop {
    pn_entity floor;
    pn_entity ball;
    int reactions;
} drop;

// The ball lands in tick 37.
static void set_up_drop(lab* self, drop* scene, void (*react)(lab* self, event happened))
{
    *scene = (drop){0};
    scene->floor =
        lab_body(self, "floor", "\"body_type\": \"static\", \"y\": 3, \"width\": 10, \"trigger_width\": 10");
    scene->ball = lab_body(self, "ball",
                           "\"x\": 0.5, \"collider_type\": \"circle\", \"trigger_type\": \"circle\","
                           "\"trigger_radius\": 0.6, \"bounciness\": 0.6");
    self->context = scene;
    self->react = react;
}

static bool is_first_landing(lab* self, event happened)
{
    drop* scene = self->context;
    return happened.callback == PNI_CALL_COLLISION_ENTER && scene->reactions++ == 0;
}

static void both_actors_get_the_same_contact_and_fixture_a_is_first(void** state)
{
    lab* self = *state;
    drop scene;
    set_up_drop(self, &scene, NULL);
    lab_tick(self, 37);
    assert_int_equal(self->events.count, 0);
    lab_tick(self, 4);

    const pni_callback order[] = {PNI_CALL_TRIGGER_ENTER, PNI_CALL_COLLISION_ENTER, PNI_CALL_COLLISION_EXIT,
                                  PNI_CALL_TRIGGER_EXIT};
    assert_int_equal(self->events.count, 2 * PNI_COUNT(order));
    for (size_t i = 0; i < self->events.count; i++) {
        event happened = self->events.items[i];
        assert_int_equal(happened.callback, order[i / 2]);
        assert_true(happened.actor == (i % 2 ? scene.ball : scene.floor));
        assert_true(happened.contact.other == (i % 2 ? scene.floor : scene.ball));
        if (happened.callback == PNI_CALL_COLLISION_ENTER) {
            assert_near(happened.contact.point.x, 0.5f, 1e-4);
            assert_near(happened.contact.point.y, 2.5f, 5e-3);
            assert_vector(happened.contact.normal, 0, -1);
            assert_near(happened.contact.relative_velocity.y, -9.8f * 38 / 60, 0.2f);
        } else {
            assert_vector(happened.contact.point, -999, -999);
            assert_vector(happened.contact.normal, -999, -999);
        }
    }
}

static void colliders_triggers_and_phantoms_pass_through_each_other(void** state)
{
    lab* self = *state;
    const char* const kinds[] = {"\"has_trigger\": false", "\"has_collider\": false",
                                 "\"has_collider\": false, \"has_trigger\": false",
                                 "\"has_collider\": false, \"has_trigger\": false"};
    for (size_t i = 0; i < PNI_COUNT(kinds); i++) {
        lab_body(self, "overlapping", kinds[i]);
    }
    lab_tick(self, 5);
    assert_int_equal(self->events.count, 0);
}

static void launch(lab* self, event happened)
{
    const drop* scene = self->context;
    if (is_first_landing(self, happened)) {
        pn_rigidbody_set_velocity(self->world, scene->ball, (pn_vec2){0, -100});
        assert_vector(pn_rigidbody_velocity(self->world, scene->ball), 0, -100);
    }
}

static void a_velocity_set_in_a_callback_acts_in_the_same_step(void** state)
{
    lab* self = *state;
    drop scene;
    set_up_drop(self, &scene, launch);
    event first = lab_tick_until(self, PNI_CALL_COLLISION_ENTER);
    assert_true(pn_rigidbody_position(self->world, scene.ball).y < 1.9f);
    assert_exactly(self->events.items[self->events.count - 1].contact.relative_velocity.y,
                   first.contact.relative_velocity.y);
}

static void warp(lab* self, event happened)
{
    const drop* scene = self->context;
    if (is_first_landing(self, happened)) {
        pn_rigidbody_set_position(self->world, scene->ball, (pn_vec2){50, 0});
        pn_rigidbody_set_up_direction(self->world, scene->floor, (pn_vec2){1, 0});
        assert_vector(pn_rigidbody_position(self->world, scene->ball), 50, 0);
        assert_near(pn_rigidbody_rotation(self->world, scene->floor), 90, 1e-4);
    }
}

static void a_pose_set_in_a_callback_reads_back_and_applies_after_the_step(void** state)
{
    lab* self = *state;
    drop scene;
    set_up_drop(self, &scene, warp);
    lab_tick_until(self, PNI_CALL_COLLISION_ENTER);
    assert_vector(pn_rigidbody_position(self->world, scene.ball), 50, 0);
    assert_vector(lab_transform(self, scene.ball)->position, 50, 0);
    pn_ray_hit hit;
    assert_true(pn_raycast(self->world, (pn_vec2){50, -5}, (pn_vec2){0, 1}, 10, PN_ALL_LAYERS, &hit));
    assert_true(hit.actor == scene.ball);
    assert_true(pn_raycast(self->world, (pn_vec2){0, -5}, (pn_vec2){0, 1}, 10, PN_ALL_LAYERS, &hit));
    assert_near(hit.point.y, -2, 1e-4);

    lab_tick(self, 1);
    assert_true(pn_rigidbody_position(self->world, scene.ball).y < 0);
}

static void shift_transform(lab* self, event happened)
{
    const drop* scene = self->context;
    if (is_first_landing(self, happened)) {
        lab_transform(self, scene->ball)->position.x = 50;
        assert_exactly(pn_rigidbody_position(self->world, scene->ball).x, 50);
    }
}

static void a_transform_written_in_a_callback_changes_only_what_was_written(void** state)
{
    lab* self = *state;
    drop scene;
    set_up_drop(self, &scene, shift_transform);
    lab_tick(self, 37);
    float height_before = lab_transform(self, scene.ball)->position.y;
    lab_tick(self, 1);
    assert_exactly(pn_rigidbody_position(self->world, scene.ball).x, 50);
    assert_true(pn_rigidbody_position(self->world, scene.ball).y != height_before);
}

static void spawn_a_crowd(lab* self, event happened)
{
    const drop* scene = self->context;
    if (!is_first_landing(self, happened)) {
        return;
    }
    for (int i = 0; i < 100; i++) {
        pn_rigidbody_set_position(self->world, lab_body(self, "spawn", ""), (pn_vec2){100 + 2 * (float)i, 0});
    }
    pn_entity added = pn_actor_attach(self->world, scene->ball, &pn_rigidbody_type);
    pn_rigidbody_set_position(self->world, added, (pn_vec2){400, 0});
    pn_ray_hit hit;
    assert_true(pn_raycast(self->world, (pn_vec2){4, 0}, (pn_vec2){0, 1}, 10, PN_ALL_LAYERS, &hit));
    assert_true(hit.actor == scene->floor);
}

static void a_callback_may_spawn_add_and_cast_rays(void** state)
{
    lab* self = *state;
    drop scene;
    set_up_drop(self, &scene, spawn_a_crowd);
    lab_tick_until(self, PNI_CALL_COLLISION_ENTER);
    assert_true(self->events.items[self->events.count - 1].actor == scene.ball);
    lab_tick(self, 2);
    size_t count = 0;
    pn_raycast_all(self->world, (pn_vec2){90, 0}, (pn_vec2){1, 0}, 1000, PN_ALL_LAYERS, &count);
    assert_int_equal(count, 2 * 101);
}

static void destroy_ball(lab* self, event happened)
{
    const drop* scene = self->context;
    if (is_first_landing(self, happened)) {
        pn_entity_destroy(self->world, scene->ball);
    }
}

static void expect_exits_for_the_floor_alone(lab* self, const drop* scene)
{
    lab_tick_until(self, PNI_CALL_COLLISION_ENTER);
    assert_int_equal(self->events.count, 3);
    lab_tick(self, 1);
    assert_int_equal(self->events.count, 5);
    for (size_t i = 3; i < 5; i++) {
        event happened = self->events.items[i];
        assert_true(happened.actor == scene->floor && happened.contact.other == scene->ball);
        assert_true(happened.callback == PNI_CALL_COLLISION_EXIT ||
                    happened.callback == PNI_CALL_TRIGGER_EXIT);
        assert_vector(happened.contact.point, -999, -999);
    }
    assert_false(pn_entity_alive(self->world, scene->ball));
}

static void an_actor_destroyed_in_a_callback_leaves_its_exits_in_the_next_tick(void** state)
{
    lab* self = *state;
    drop scene;
    set_up_drop(self, &scene, destroy_ball);
    expect_exits_for_the_floor_alone(self, &scene);
}

static void an_actor_destroyed_between_ticks_leaves_its_exits_at_once(void** state)
{
    lab* self = *state;
    drop scene;
    set_up_drop(self, &scene, NULL);
    lab_tick(self, 300);
    self->events.count = 0;
    pn_entity_destroy(self->world, scene.ball);
    assert_int_equal(self->events.count, 2);
    assert_true(self->events.items[0].actor == scene.floor && self->events.items[1].actor == scene.floor);
    assert_false(pn_entity_alive(self->world, scene.ball));
}

static void inspect_exit(lab* self, event happened)
{
    drop* scene = self->context;
    if (happened.callback != PNI_CALL_COLLISION_EXIT) {
        return;
    }
    scene->reactions++;
    assert_string_equal(pn_actor_name(self->world, happened.contact.other), "ball");
    assert_near(pn_rigidbody_position(self->world, scene->ball).y, 2, 0.02f);
    pn_ray_hit hit;
    assert_true(pn_raycast(self->world, (pn_vec2){0.5f, 0}, (pn_vec2){0, 1}, 10, PN_ALL_LAYERS, &hit));
    assert_true(hit.actor == scene->floor);
    pn_rigidbody_set_position(self->world, scene->floor, (pn_vec2){0, 30});
    pni_actor_destroy(self->world, scene->floor);
    pn_rigidbody_set_position(self->world, lab_body(self, "heir", ""), (pn_vec2){7, 7});
}

static void an_exit_caused_by_destruction_comes_once_the_body_is_gone(void** state)
{
    lab* self = *state;
    drop scene;
    set_up_drop(self, &scene, NULL);
    lab_tick(self, 300);
    self->react = inspect_exit;
    pni_actor_destroy(self->world, scene.ball);
    lab_tick(self, 2);
    assert_int_equal(scene.reactions, 1);
    assert_false(pn_entity_alive(self->world, scene.floor));
    assert_exactly(lab_transform(self, pn_actor_find(self->world, "heir"))->position.x, 7);
}

static void removing_a_touching_body_sends_exits_to_both_actors(void** state)
{
    lab* self = *state;
    drop scene;
    set_up_drop(self, &scene, NULL);
    lab_tick(self, 300);
    self->events.count = 0;
    pni_part_remove(pni_stage_of(self->world), lab_part(self, scene.ball, "Rigidbody"));
    lab_tick(self, 1);
    assert_int_equal(self->events.count, 4);
    assert_true(self->events.items[0].actor == scene.floor && self->events.items[1].actor == scene.ball);
}

static void a_scene_change_keeps_only_the_bodies_of_kept_actors(void** state)
{
    lab* self = *state;
    fixture_write(self->fixture, "resources/scenes/empty.scene", "{}");
    pn_scene_load(self->world, "empty"); // The first scene destroys nothing.
    lab_tick(self, 1);
    drop scene;
    set_up_drop(self, &scene, NULL);
    lab_tick(self, 300);
    pn_actor_keep(self->world, scene.ball);
    pn_scene_load(self->world, "empty");
    event parting = lab_tick_until(self, PNI_CALL_COLLISION_EXIT);
    assert_true(parting.actor == scene.ball && parting.contact.other == scene.floor);
    lab_tick(self, 60);
    assert_true(pn_rigidbody_position(self->world, scene.ball).y > 6);
}

static void quit(lab* self, event happened)
{
    (void)happened;
    pn_world_stop(self->world, 0);
}

static void no_callback_follows_a_stop(void** state)
{
    lab* self = *state;
    drop scene;
    set_up_drop(self, &scene, quit);
    lab_tick(self, 37);
    assert_false(pn_world_tick(self->world));
    assert_int_equal(self->events.count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAB_TEST(both_actors_get_the_same_contact_and_fixture_a_is_first),
        LAB_TEST(colliders_triggers_and_phantoms_pass_through_each_other),
        LAB_TEST(a_velocity_set_in_a_callback_acts_in_the_same_step),
        LAB_TEST(a_pose_set_in_a_callback_reads_back_and_applies_after_the_step),
        LAB_TEST(a_transform_written_in_a_callback_changes_only_what_was_written),
        LAB_TEST(a_callback_may_spawn_add_and_cast_rays),
        LAB_TEST(an_actor_destroyed_in_a_callback_leaves_its_exits_in_the_next_tick),
        LAB_TEST(an_actor_destroyed_between_ticks_leaves_its_exits_at_once),
        LAB_TEST(an_exit_caused_by_destruction_comes_once_the_body_is_gone),
        LAB_TEST(removing_a_touching_body_sends_exits_to_both_actors),
        LAB_TEST(a_scene_change_keeps_only_the_bodies_of_kept_actors),
        LAB_TEST(no_callback_follows_a_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
