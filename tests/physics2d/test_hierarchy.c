// Bodies on children, on inactive actors, on copies, and on actors whose transform comes and goes.
#include "physics2d/lab.h"

#include <math.h>

static const float fall_in_a_second = 4.9817f;
static const char* const floor_members = "\"body_type\": \"static\", \"y\": 1, \"width\": 10";

static pn_entity stand(lab* self, pn_vec2 position, float rotation, float scale)
{
    pn_entity actor = pn_actor_create(self->world, "stand");
    pn_transform_set_world_pose(self->world, actor,
                                (pn_pose){{position.x, position.y, 0}, {0, 0, rotation}, {scale, scale, 1}});
    return actor;
}

static pn_entity child_body(lab* self, pn_entity parent, pn_vec2 local, const char* members)
{
    pn_entity actor = lab_body(self, "child", members);
    lab_transform(self, actor)->position = (pn_vec3){local.x, local.y, 0};
    assert_true(pn_actor_set_parent(self->world, actor, parent, false));
    return actor;
}

static void assert_body_at(lab* self, pn_entity actor, float x, float y)
{
    assert_near(pn_rigidbody_position(self->world, actor).x, x, 1e-3);
    assert_near(pn_rigidbody_position(self->world, actor).y, y, 1e-3);
    assert_near(pn_transform_world_position(self->world, actor).x, x, 1e-3);
    assert_near(pn_transform_world_position(self->world, actor).y, y, 1e-3);
}

// Asks Box2D itself, since the getters count moves that it has yet to make.
static pn_entity actor_across(lab* self, float x, float y)
{
    pn_ray_hit hit = {0};
    pn_raycast(self->world, (pn_vec2){x - 1, y}, (pn_vec2){1, 0}, 1, PN_ALL_LAYERS, &hit);
    return hit.actor;
}

static int count_events(const lab* self, pn_entity actor, pni_callback callback)
{
    int count = 0;
    for (size_t i = 0; i < self->events.count; i++) {
        count += self->events.items[i].actor == actor && self->events.items[i].callback == callback;
    }
    return count;
}

static void a_child_starts_at_its_world_pose_and_falls_as_any_body_does(void** state)
{
    lab* self = *state;
    pn_entity child = child_body(self, stand(self, (pn_vec2){10, 0}, 90, 2), (pn_vec2){0, -1}, "");
    pn_entity alone = lab_body(self, "alone", "\"x\": -20");
    assert_vector(pn_rigidbody_position(self->world, child), 12, 0);
    assert_exactly(pn_rigidbody_rotation(self->world, child), 90);
    lab_tick(self, 60);
    assert_vector(pn_rigidbody_position(self->world, child), 12, pn_rigidbody_position(self->world, alone).y);
    assert_near(lab_transform(self, child)->position.x, fall_in_a_second / 2, 1e-4);
    assert_near(lab_transform(self, child)->position.y, -1, 1e-6);
    assert_exactly(lab_transform(self, child)->rotation.z, 0);
}

static void fields_and_methods_of_a_child_are_in_world_space(void** state)
{
    lab* self = *state;
    pn_entity child = child_body(self, stand(self, (pn_vec2){10, 0}, 90, 2), (pn_vec2){0, 0},
                                 "\"body_type\": \"static\", \"x\": 4");
    lab_tick(self, 1);
    assert_vector(lab_transform(self, child)->position, 0, 3);
    pn_rigidbody_set_position(self->world, child, (pn_vec2){10, 8});
    pn_rigidbody_set_rotation(self->world, child, 30);
    lab_tick(self, 1);
    assert_vector(lab_transform(self, child)->position, 4, 0);
    assert_vector(lab_transform(self, child)->rotation, 0, 0);
    assert_near(lab_transform(self, child)->rotation.z, -60, 1e-4);
}

static void moving_a_parent_teleports_the_bodies_that_follow_it(void** state)
{
    lab* self = *state;
    pn_entity parent = stand(self, (pn_vec2){0, 0}, 0, 1);
    pn_entity child = child_body(self, parent, (pn_vec2){2, 0}, "");
    pn_entity loose = child_body(self, parent, (pn_vec2){-2, 0}, "");
    lab_transform(self, loose)->relative = false;
    lab_tick(self, 30);
    lab_transform(self, parent)->position.x = 50;
    assert_exactly(pn_rigidbody_position(self->world, child).x, 52);
    lab_tick(self, 30);
    assert_body_at(self, child, 52, fall_in_a_second);
    assert_body_at(self, loose, -2, fall_in_a_second);
    assert_int_equal(actor_across(self, 52, 5), child);
}

static void a_falling_parent_carries_all_but_dynamic_bodies(void** state)
{
    lab* self = *state;
    pn_entity deepest = lab_body(self, "older than its parent", "\"body_type\": \"static\"");
    pn_entity parent = lab_body(self, "parent", "");
    pn_entity fixed = child_body(self, parent, (pn_vec2){5, 0}, "\"body_type\": \"static\"");
    pn_entity falling = child_body(self, parent, (pn_vec2){10, 0}, "");
    pn_entity floating = child_body(self, parent, (pn_vec2){15, 0}, "\"gravity_scale\": 0");
    pn_entity sliding = child_body(self, parent, (pn_vec2){20, 0},
                                   "\"body_type\": \"kinematic\", \"start_velocity\": [3, 0]");
    lab_transform(self, deepest)->position.x = 5;
    pn_actor_set_parent(self->world, deepest, sliding, false);
    lab_tick(self, 60);
    assert_body_at(self, fixed, 5, fall_in_a_second);
    assert_body_at(self, falling, 10, fall_in_a_second);
    assert_body_at(self, floating, 15, 0);
    assert_body_at(self, sliding, 23, fall_in_a_second);
    assert_body_at(self, deepest, 28, fall_in_a_second);
    assert_int_equal(actor_across(self, 28, 5), deepest);
}

static void a_carried_body_never_creeps(void** state)
{
    lab* self = *state;
    pn_entity parent =
        lab_body(self, "parent", "\"start_angular_velocity\": 77, \"start_velocity\": [3, -9]");
    pn_entity child = child_body(self, parent, (pn_vec2){3.3f, 1.7f}, "\"body_type\": \"kinematic\"");
    lab_transform(self, child)->rotation.z = 12.3f;
    lab_transform(self, parent)->scale = (pn_vec3){1.1f, 1.1f, 1};
    lab_tick(self, 300);
    assert_vector(lab_transform(self, child)->position, 3.3f, 1.7f);
    assert_exactly(lab_transform(self, child)->rotation.z, 12.3f);
    assert_near(pn_rigidbody_rotation(self->world, child), lab_transform(self, parent)->rotation.z + 12.3f,
                1e-3);
}

static void a_body_below_a_turned_parent_falls_asleep(void** state)
{
    lab* self = *state;
    lab_body(self, "floor", floor_members);
    pn_entity box = lab_body(self, "box", "\"y\": -2");
    pn_actor_set_parent(self->world, box, stand(self, (pn_vec2){0.3f, 7.7f}, 33, 1.7f), true);
    lab_tick(self, 240);
    assert_vector(pn_rigidbody_velocity(self->world, box), 0, 0);
    assert_near(pn_transform_world_position(self->world, box).y, 0, 0.03);
}

static void reparenting_teleports_a_body_unless_it_keeps_its_world_pose(void** state)
{
    lab* self = *state;
    pn_entity parent = stand(self, (pn_vec2){100, 0}, 0, 1);
    pn_entity kept = lab_body(self, "kept", "\"x\": 1");
    pn_entity moved = lab_body(self, "moved", "\"x\": 5");
    lab_tick(self, 30);
    pn_actor_set_parent(self->world, kept, parent, true);
    pn_actor_set_parent(self->world, moved, parent, false);
    assert_exactly(pn_rigidbody_position(self->world, moved).x, 105);
    lab_tick(self, 30);
    assert_body_at(self, kept, 1, fall_in_a_second);
    assert_body_at(self, moved, 105, fall_in_a_second);
}

static void move_the_parent(lab* self, event happened)
{
    pn_entity parent = pn_actor_parent(self->world, happened.actor);
    if (parent) {
        lab_transform(self, parent)->position.x = 50;
    }
}

static void a_parent_that_is_moved_in_a_callback_takes_its_bodies_along(void** state)
{
    lab* self = *state;
    lab_body(self, "floor", floor_members);
    pn_entity child = child_body(self, stand(self, (pn_vec2){0, 0}, 0, 1), (pn_vec2){1, -2}, "");
    self->react = move_the_parent;
    lab_tick_until(self, PNI_CALL_COLLISION_ENTER);
    assert_int_equal(actor_across(self, 51, 0), child);
    assert_near(lab_transform(self, child)->position.x, 1, 1e-3);
}

static void a_wild_parent_leaves_the_body_and_its_local_values_finite(void** state)
{
    lab* self = *state;
    pn_entity parent = stand(self, (pn_vec2){0, 0}, 0, 1);
    pn_entity child = child_body(self, parent, (pn_vec2){2, 0}, "\"body_type\": \"static\"");
    lab_tick(self, 1);
    lab_transform(self, parent)->rotation.z = NAN;
    lab_tick(self, 2);
    assert_int_equal(actor_across(self, 2, 0), child);
    assert_contains(self->fixture->log, "the transform of \"child\" must lie between");
    lab_transform(self, parent)->rotation.z = 0;
    lab_tick(self, 1);
    assert_body_at(self, child, 2, 0);
}

static void an_inactive_body_leaves_the_simulation_and_comes_back(void** state)
{
    lab* self = *state;
    pn_entity parent = stand(self, (pn_vec2){0, 0}, 0, 1);
    pn_entity floor = child_body(self, parent, (pn_vec2){0, 0}, floor_members);
    pn_entity box = lab_body(self, "box", "");
    lab_tick(self, 120);
    self->events.count = 0;
    pn_actor_set_enabled(self->world, parent, false);
    assert_int_equal(actor_across(self, -5, 1), 0);
    lab_tick(self, 60);
    assert_int_equal(count_events(self, box, PNI_CALL_COLLISION_EXIT), 1);
    assert_true(pn_rigidbody_position(self->world, box).y > 4);

    pn_actor_set_enabled(self->world, parent, true);
    assert_int_equal(actor_across(self, -4.5f, 1), floor);
}

static void an_inactive_body_keeps_its_speed_and_can_be_moved(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", "");
    lab_tick(self, 30);
    pn_actor_set_enabled(self->world, box, false);
    lab_transform(self, box)->position.x = 9;
    lab_tick(self, 100);
    pn_actor_set_enabled(self->world, box, true);
    lab_tick(self, 30);
    assert_body_at(self, box, 9, fall_in_a_second);
    assert_int_equal(actor_across(self, 9, 5), box);
}

static void a_body_that_is_born_inactive_waits(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", "");
    pn_actor_set_enabled(self->world, box, false);
    lab_tick(self, 30);
    assert_int_equal(actor_across(self, 0, 0), 0);
    pn_actor_set_enabled(self->world, box, true);
    lab_tick(self, 60);
    assert_body_at(self, box, 0, fall_in_a_second);
}

static void disable_the_box(lab* self, event happened)
{
    if (happened.callback == PNI_CALL_COLLISION_ENTER) {
        pn_actor_set_enabled(self->world, pn_actor_find(self->world, "box"), false);
    }
}

static void remove_the_box_body(lab* self, event happened)
{
    if (happened.callback == PNI_CALL_COLLISION_ENTER) {
        pn_remove(self->world, pn_actor_find(self->world, "box"), &pn_rigidbody_type);
    }
}

static void assert_the_box_leaves_as_it_lands(lab* self)
{
    pn_entity floor = lab_body(self, "floor", floor_members);
    pn_entity box = lab_body(self, "box", "\"y\": -1");
    lab_tick_until(self, PNI_CALL_COLLISION_ENTER);
    assert_int_equal(count_events(self, floor, PNI_CALL_COLLISION_EXIT), 1);
    float height = lab_transform(self, box)->position.y;
    lab_tick(self, 30);
    assert_exactly(lab_transform(self, box)->position.y, height);
    assert_int_equal(actor_across(self, 0, 0), 0);
}

static void a_body_can_be_disabled_inside_a_step(void** state)
{
    lab* self = *state;
    self->react = disable_the_box;
    assert_the_box_leaves_as_it_lands(self);
}

static void a_body_can_be_removed_inside_a_step(void** state)
{
    lab* self = *state;
    self->react = remove_the_box_body;
    assert_the_box_leaves_as_it_lands(self);
}

static void toggle_each_other(lab* self, event happened)
{
    if (happened.callback == PNI_CALL_COLLISION_EXIT) {
        pn_actor_set_enabled(self->world, happened.contact.other, true);
        pn_actor_set_enabled(self->world, happened.contact.other, false);
    }
}

static void exits_that_toggle_a_body_come_to_an_end(void** state)
{
    lab* self = *state;
    pn_entity floor = lab_body(self, "floor", floor_members);
    pn_entity box = lab_body(self, "box", "");
    lab_tick(self, 120);
    self->events.count = 0;
    self->react = toggle_each_other;
    pn_actor_set_enabled(self->world, box, false);
    lab_tick(self, 5);
    assert_int_equal(count_events(self, floor, PNI_CALL_COLLISION_EXIT), 1);
}

static void a_clone_moves_on_as_its_original_does(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box",
                             "\"x\": 3, \"has_collider\": false, \"start_velocity\": [2, -4],"
                             "\"start_angular_velocity\": 90");
    lab_tick(self, 20);
    pn_rigidbody_set_gravity_scale(self->world, box, 0.5f);
    pn_entity clone = pn_actor_clone(self->world, box, NULL);
    assert_vector(*lab_rigidbody(self, clone), 0, 0);
    lab_tick(self, 40);
    pn_vec2 position = pn_rigidbody_position(self->world, box);
    assert_near(position.x, 5, 1e-3);
    assert_vector(pn_rigidbody_position(self->world, clone), position.x, position.y);
    assert_near(pn_rigidbody_rotation(self->world, clone), pn_rigidbody_rotation(self->world, box), 1e-3);
}

static void a_clone_of_a_body_that_the_transform_does_not_place_keeps_even_a_zero(void** state)
{
    lab* self = *state;
    pn_entity actor =
        lab_actor(self, "{\"transform\": {\"position\": [3, 4]}, \"components\": {"
                        "\"1\": {\"type\": \"Rigidbody\", \"body_type\": \"static\", \"y\": 0},"
                        "\"2\": {\"type\": \"Rigidbody\", \"body_type\": \"static\", \"x\": 0}}}");
    pn_entity clones[2] = {pn_actor_clone(self->world, actor, NULL)};
    lab_tick(self, 1);
    clones[1] = pn_actor_clone(self->world, actor, NULL);
    lab_tick(self, 1);
    for (size_t i = 0; i < PNI_COUNT(clones); i++) {
        assert_body_at(self, clones[i], 3, 0);
        pn_vec2 second = pn_rigidbody_position(self->world, lab_part(self, clones[i], "2")->holder);
        assert_near(second.x, 0, 1e-20);
        assert_exactly(second.y, 4);
    }
}

static void a_saved_body_resumes_as_it_was(void** state)
{
    lab* self = *state;
    fixture_write(
        self->fixture, "resources/actor_templates/Ball.template",
        "{\"name\": \"ball\", \"components\": {\"Rigidbody\": {\"x\": 3, \"start_velocity\": [2, -4],"
        "\"start_angular_velocity\": 90, \"has_collider\": false}}}");
    pn_entity parent = stand(self, (pn_vec2){10, 0}, 90, 2);
    pn_entity ball = pn_actor_instantiate(self->world, "Ball", NULL);
    pn_actor_set_parent(self->world, ball, parent, false);
    lab_tick(self, 20);
    pn_rigidbody_set_gravity_scale(self->world, ball, 0.5f);
    pn_error error;
    assert_true(pn_scene_save(self->world, "saved.scene", &error));
    assert_true(pn_scene_add(self->world, "saved.scene", 0, &error));
    lab_tick(self, 40);
    pn_entity loaded = pn_actor_find_next(self->world, ball);
    assert_body_at(self, loaded, 5, pn_rigidbody_position(self->world, ball).y);
    assert_near(pn_rigidbody_rotation(self->world, loaded), pn_rigidbody_rotation(self->world, ball), 1e-3);
    assert_string_equal(self->fixture->log, "");
}

static void a_new_transform_takes_the_pose_of_the_body_except_where_it_is_written(void** state)
{
    lab* self = *state;
    pn_entity first = lab_body(self, "first", "\"x\": 3");
    pn_entity second = lab_body(self, "second", "\"x\": 6");
    lab_tick(self, 20);
    pn_remove(self->world, first, &pn_transform_type);
    pn_remove(self->world, second, &pn_transform_type);
    lab_tick(self, 20);
    pn_add(self->world, first, &pn_transform_type);
    pn_transform* transform = pn_add(self->world, second, &pn_transform_type);
    transform->position.x = 30;
    lab_tick(self, 20);
    assert_body_at(self, first, 3, fall_in_a_second);
    assert_body_at(self, second, 30, fall_in_a_second);
}

static void a_body_that_is_added_to_a_bare_entity_starts_in_the_next_tick(void** state)
{
    lab* self = *state;
    pn_entity entity = pn_entity_create(self->world);
    pn_rigidbody* rigidbody = pn_add(self->world, entity, &pn_rigidbody_type);
    rigidbody->start_velocity = (pn_vec2){NAN, 0};
    lab_tick(self, 60);
    assert_near(pn_rigidbody_position(self->world, entity).y, fall_in_a_second, 1e-4);
    assert_contains(self->fixture->log, "\"start_velocity\" of Rigidbody is out of range, so (0, 0) is used");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_child_starts_at_its_world_pose_and_falls_as_any_body_does),
        LAB_TEST(fields_and_methods_of_a_child_are_in_world_space),
        LAB_TEST(moving_a_parent_teleports_the_bodies_that_follow_it),
        LAB_TEST(a_falling_parent_carries_all_but_dynamic_bodies),
        LAB_TEST(a_carried_body_never_creeps),
        LAB_TEST(a_body_below_a_turned_parent_falls_asleep),
        LAB_TEST(reparenting_teleports_a_body_unless_it_keeps_its_world_pose),
        LAB_TEST(a_parent_that_is_moved_in_a_callback_takes_its_bodies_along),
        LAB_TEST(a_wild_parent_leaves_the_body_and_its_local_values_finite),
        LAB_TEST(an_inactive_body_leaves_the_simulation_and_comes_back),
        LAB_TEST(an_inactive_body_keeps_its_speed_and_can_be_moved),
        LAB_TEST(a_body_that_is_born_inactive_waits),
        LAB_TEST(a_body_can_be_disabled_inside_a_step),
        LAB_TEST(a_body_can_be_removed_inside_a_step),
        LAB_TEST(exits_that_toggle_a_body_come_to_an_end),
        LAB_TEST(a_clone_moves_on_as_its_original_does),
        LAB_TEST(a_clone_of_a_body_that_the_transform_does_not_place_keeps_even_a_zero),
        LAB_TEST(a_saved_body_resumes_as_it_was),
        LAB_TEST(a_new_transform_takes_the_pose_of_the_body_except_where_it_is_written),
        LAB_TEST(a_body_that_is_added_to_a_bare_entity_starts_in_the_next_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
