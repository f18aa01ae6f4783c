// What may change while a body runs: its type, layers and mass, pushes, gravity, and the scale of time.
#include "base/numbers.h"
#include "physics2d/lab.h"
#include "pinion/time.h"

#define FREE "\"gravity_scale\": 0, \"angular_friction\": 0"
#define FLOOR "\"body_type\": \"static\", \"y\": 1, \"width\": 20"

static float y_of(const lab* self, pn_entity actor)
{
    return pn_rigidbody_position(self->world, actor).y;
}

static void two_bodies_meet_only_if_each_has_the_layer_of_the_other(void** state)
{
    lab* self = *state;
    pn_entity floor = lab_body(self, "floor", FLOOR ", \"layer\": 31, \"mask\": 1048577");
    pn_entity stays = lab_body(self, "stays", "\"layer\": 20, \"mask\": 2147483648");
    pn_entity unwanted = lab_body(self, "unwanted", "\"x\": 2, \"layer\": 4");
    pn_entity unwilling = lab_body(self, "unwilling", "\"x\": 4, \"mask\": 2147483647");
    lab_tick(self, 90);
    assert_true(y_of(self, stays) < 0.1f && y_of(self, unwanted) > 5 && y_of(self, unwilling) > 5);
    assert_false(pn_rigidbody_awake(self->world, stays));
    lab_rigidbody(self, floor)->mask = 1;
    lab_tick(self, 60);
    assert_true(y_of(self, stays) > 4);
    assert_int_equal(lab_count(self, floor, PNI_CALL_COLLISION_EXIT), 1);
    assert_int_equal(lab_count(self, floor, PNI_CALL_TRIGGER_EXIT), 1);
}

static void a_wider_mask_meets_what_already_overlaps(void** state)
{
    lab* self = *state;
    pn_entity gate = lab_body(self, "gate", "\"body_type\": \"static\", \"mask\": 0");
    lab_body(self, "sleeper", FREE ", \"x\": 0.5");
    lab_tick(self, 90);
    lab_rigidbody(self, gate)->mask = 1;
    lab_tick(self, 1);
    assert_int_equal(lab_count(self, gate, PNI_CALL_TRIGGER_ENTER), 1);
}

static void the_type_changes_while_it_runs(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", "\"mass\": 7");
    lab_tick(self, 30);
    lab_rigidbody(self, box)->body_type = PN_BODY_KINEMATIC;
    lab_tick(self, 30);
    assert_near(pn_rigidbody_velocity(self->world, box).y, 4.9f, 1e-3f);
    float height = y_of(self, box);
    lab_rigidbody(self, box)->body_type = PN_BODY_STATIC;
    lab_tick(self, 30);
    assert_exactly(y_of(self, box), height);
    lab_rigidbody(self, box)->body_type = PN_BODY_DYNAMIC;
    pn_rigidbody_add_force(self->world, box, (pn_vec2){7 * 60, 0});
    lab_tick(self, 1);
    assert_near(pn_rigidbody_velocity(self->world, box).x, 1, 1e-5f);
    assert_near(pn_rigidbody_velocity(self->world, box).y, 9.8f / 60, 1e-5f);
}

static void knock_loose(lab* self, event happened)
{
    if (lab_rigidbody(self, happened.actor)->body_type == PN_BODY_STATIC) {
        lab_rigidbody(self, happened.actor)->body_type = PN_BODY_DYNAMIC;
        pn_rigidbody_add_impulse(self->world, happened.actor, (pn_vec2){0, 6});
    }
}

static void a_contact_callback_can_free_a_static_body_and_strike_it(void** state)
{
    lab* self = *state;
    pn_entity brick = lab_body(self, "brick", FREE ", \"body_type\": \"static\"");
    lab_body(self, "ghost", FREE ", \"has_collider\": false");
    self->react = knock_loose;
    lab_tick(self, 2);
    assert_vector(pn_rigidbody_velocity(self->world, brick), 0, 3);
}

static void impulses_and_torques_follow_mass_and_inertia(void** state)
{
    lab* self = *state;
    pn_world* world = self->world;
    pn_entity box = lab_body(self, "box", FREE ", \"x\": 10");
    for (int started = 0; started < 2; started++) {
        pn_rigidbody_add_impulse_at(world, box, (pn_vec2){0, 1}, (pn_vec2){11, 0});
        assert_vector(pn_rigidbody_velocity(world, box), 0, 0.5f);
        assert_near(pn_rigidbody_angular_velocity(world, box), pni_degrees(3), 1e-3f);
        pn_rigidbody_add_impulse(world, box, (pn_vec2){0, -1});
        pn_rigidbody_add_angular_impulse(world, box, -1);
        lab_tick(self, 1);
        assert_vector(pn_rigidbody_velocity(world, box), 0, 0);
        assert_near(pn_rigidbody_angular_velocity(world, box), 0, 1e-3f);
    }
    lab_rigidbody(self, box)->mass = 4;
    pn_rigidbody_add_torque(world, box, 60);
    pn_rigidbody_add_force_at(world, box, (pn_vec2){60, 0}, (pn_vec2){10, -1});
    lab_tick(self, 1);
    assert_near(pn_rigidbody_velocity(world, box).x, 0.25f, 1e-5f);
    assert_near(pn_rigidbody_angular_velocity(world, box), pni_degrees(3), 1e-2f);

    lab_rigidbody(self, box)->fixed_rotation = true;
    lab_rigidbody(self, box)->mass = 0;
    pn_rigidbody_add_angular_impulse(world, box, 5);
    pn_rigidbody_add_torque(world, box, 60);
    lab_tick(self, 1);
    assert_exactly(pn_rigidbody_angular_velocity(world, box), 0);
    assert_near(pn_rigidbody_mass(world, box), 2, 1e-6f);
}

static void damping_gives_a_terminal_speed(void** state)
{
    lab* self = *state;
    pn_entity feather = lab_body(self, "feather", "\"linear_damping\": 4.9");
    lab_tick(self, 180);
    assert_near(pn_rigidbody_velocity(self->world, feather).y, 2, 1e-3f);
}

static void a_sleeper_hangs_until_it_is_woken_or_gravity_changes(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", "");
    pn_entity sentry = lab_body(self, "sentry", FREE ", \"x\": 5, \"stay_awake\": true");
    lab_tick(self, 1);
    pn_rigidbody_sleep(self->world, box);
    pn_physics2d_set_gravity(self->world, pn_physics2d_gravity(self->world));
    lab_tick(self, 60);
    assert_true(y_of(self, box) < 0.01f && pn_rigidbody_awake(self->world, sentry));
    pn_rigidbody_wake(self->world, box);
    assert_true(pn_rigidbody_awake(self->world, box));
    pn_rigidbody_sleep(self->world, box);
    pn_physics2d_set_gravity(self->world, (pn_vec2){-3, 0});
    lab_tick(self, 60);
    assert_near(pn_rigidbody_velocity(self->world, box).x, -3, 1e-4f);
}

static void a_pause_stops_bodies_and_forgets_forces(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", FREE ", \"start_velocity\": [0, 6]");
    pn_time_set_paused(self->world, true);
    for (int tick = 0; tick < 30; tick++) {
        lab_tick(self, 1);
        assert_exactly(y_of(self, box), 0);
        pn_rigidbody_add_force(self->world, box, (pn_vec2){120, 0});
    }
    pn_time_set_paused(self->world, false);
    lab_tick(self, 1);
    assert_near(pn_rigidbody_velocity(self->world, box).x, 1, 1e-5f);
    assert_near(y_of(self, box), 0.1f, 1e-6f);
}

static void a_force_lasts_for_the_game_time_of_its_tick(void** state)
{
    static const float scales[] = {0.25f, 1.5f, 40};
    lab* self = *state;
    pn_entity box = lab_body(self, "box", FREE);
    lab_tick(self, 1);
    for (size_t i = 0; i < PNI_COUNT(scales); i++) {
        pn_time_set_scale(self->world, scales[i]);
        pn_rigidbody_set_velocity(self->world, box, (pn_vec2){0});
        pn_rigidbody_add_force(self->world, box, (pn_vec2){120, 0});
        lab_tick(self, 1);
        assert_near(pn_rigidbody_velocity(self->world, box).x, scales[i], 1e-3f);
    }
}

static void a_stack_stands_at_any_scale_of_time(void** state)
{
    static const float scales[] = {100, 1e-3f, 1e-30f, 50, 1};
    lab* self = *state;
    lab_body(self, "floor", FLOOR);
    pn_entity top = 0;
    for (int i = 0; i < 6; i++) {
        top = lab_body(self, "box", "\"stay_awake\": true, \"bounciness\": 0");
        lab_rigidbody(self, top)->y = -1.02f * (float)i;
    }
    for (size_t i = 0; i < PNI_COUNT(scales); i++) {
        pn_time_set_scale(self->world, scales[i]);
        lab_tick(self, 5);
        assert_near(y_of(self, top), -5.09f, 0.05f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAB_TEST(two_bodies_meet_only_if_each_has_the_layer_of_the_other),
        LAB_TEST(a_wider_mask_meets_what_already_overlaps),
        LAB_TEST(the_type_changes_while_it_runs),
        LAB_TEST(a_contact_callback_can_free_a_static_body_and_strike_it),
        LAB_TEST(impulses_and_torques_follow_mass_and_inertia),
        LAB_TEST(damping_gives_a_terminal_speed),
        LAB_TEST(a_sleeper_hangs_until_it_is_woken_or_gravity_changes),
        LAB_TEST(a_pause_stops_bodies_and_forgets_forces),
        LAB_TEST(a_force_lasts_for_the_game_time_of_its_tick),
        LAB_TEST(a_stack_stands_at_any_scale_of_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
