// Each joint against the physics that it should show. A lab body weighs 2 kg, with an inertia of 1/3.
#include "base/numbers.h"
#include "physics2d/lab.h"
#include "physics2d/physics.h"
#include "physics2d/sketch.h"

#include <math.h>

#define WEIGHT (2 * 9.8f)
#define WEIGHTLESS "\"gravity_scale\": 0, \"angular_friction\": 0"

static pn_entity jointed(lab* self, const char* body, const char* joint)
{
    char* entry = pni_format(
        "{\"name\": \"jointed\", \"components\": {\"Rigidbody\": {%s}, \"Joint2D\": {%s}}}", body, joint);
    pn_entity actor = lab_actor(self, entry);
    free(entry);
    return actor;
}

static pn_joint2d* joint_of(const lab* self, pn_entity actor)
{
    return pn_get(self->world, actor, &pn_joint2d_type);
}

static pn_vec2 position_of(const lab* self, pn_entity actor)
{
    return pn_rigidbody_position(self->world, actor);
}

// Of a reading that swings about `middle`, in seconds.
static float period_of(lab* self, pn_entity actor, float (*reading)(pn_world*, pn_entity), float middle)
{
    int crossings[3];
    int count = 0;
    bool was_above = true;
    for (int tick = 0; count < 3; tick++) {
        assert_true(tick < 1000);
        lab_tick(self, 1);
        bool is_above = reading(self->world, actor) > middle;
        if (is_above && !was_above) {
            crossings[count++] = tick;
        }
        was_above = is_above;
    }
    return (float)(crossings[2] - crossings[0]) / 2 / 60;
}

static float translation_of(pn_world* world, pn_entity entity)
{
    return pn_joint2d_read(world, entity).translation;
}

static float angle_of(pn_world* world, pn_entity entity)
{
    return pn_joint2d_read(world, entity).angle;
}

static float x_of(pn_world* world, pn_entity actor)
{
    return pn_rigidbody_position(world, actor).x;
}

static void a_distance_joint_swings_as_a_pendulum_and_bears_the_weight(void** state)
{
    lab* self = *state;
    pn_entity bob = jointed(self, "\"y\": 4, \"start_velocity\": [0.5, 0]", "");
    assert_near(period_of(self, bob, x_of, 0), 2 * PNI_PI * sqrtf(4 / 9.8f), 0.03f);
    assert_near(pn_joint2d_read(self->world, bob).translation, 4, 0.005f);
    assert_near(pn_joint2d_read(self->world, bob).reaction_force.y, -WEIGHT, 0.2f);
    joint_of(self, bob)->length = 2;
    lab_tick(self, 5);
    assert_near(pn_vec2_length(position_of(self, bob)), 2, 0.01f);
}

static void a_rope_is_slack_until_it_is_taut(void** state)
{
    lab* self = *state;
    pn_entity bob = jointed(self, "\"y\": 1", "\"kind\": \"rope\", \"length\": 3");
    lab_tick(self, 20);
    assert_near(pn_joint2d_read(self->world, bob).speed, 9.8f / 3, 1e-3f);
    assert_vector(pn_joint2d_read(self->world, bob).reaction_force, 0, 0);
    lab_tick(self, 100);
    assert_near(position_of(self, bob).y, 3, 0.01f);
    assert_false(pn_rigidbody_awake(self->world, bob));
    assert_near(pn_joint2d_read(self->world, bob).reaction_force.y, -WEIGHT, 0.01f);
    joint_of(self, bob)->length = 5;
    lab_tick(self, 100);
    assert_near(position_of(self, bob).y, 5, 0.01f);
}

static void every_spring_has_the_frequency_that_it_is_given(void** state)
{
    static const struct {
        const char *body, *joint;
        float (*reading)(pn_world*, pn_entity);
        float middle;
    } springs[] = {
        {"\"x\": 3, \"start_velocity\": [2, 0]", "\"kind\": \"distance\"", translation_of, 3},
        {"\"start_velocity\": [2, 0], \"mass\": 70", "\"kind\": \"prismatic\"", translation_of, 0},
        {"\"start_velocity\": [0, 2]", "\"kind\": \"wheel\"", translation_of, 0},
        {"\"start_velocity\": [2, 0]", "\"kind\": \"mouse\"", x_of, 0},
        {"\"start_velocity\": [0, 1]", "\"kind\": \"revolute\", \"anchor\": [-1, 0]", angle_of, 0},
        {"\"start_angular_velocity\": 90", "\"kind\": \"weld\"", angle_of, 0},
    };
    lab* self = *state;
    for (size_t i = 0; i < PNI_COUNT(springs); i++) {
        char* body = pni_format(WEIGHTLESS ", \"stay_awake\": true, %s", springs[i].body);
        char* joint = pni_format("\"frequency\": 0.5, \"damping_ratio\": 0, %s", springs[i].joint);
        pn_entity actor = jointed(self, body, joint);
        assert_near(period_of(self, actor, springs[i].reading, springs[i].middle), 2, 0.04f);
        pn_entity_destroy(self->world, actor);
        free(body);
        free(joint);
    }
}

static void a_spring_sags_alike_after_the_mass_changes(void** state)
{
    lab* self = *state;
    pn_entity bob = jointed(self, "\"y\": 2", "\"frequency\": 1, \"damping_ratio\": 1");
    for (int round = 0; round < 2; round++) {
        lab_tick(self, 200);
        assert_near(position_of(self, bob).y, 2 + 9.8f / (4 * PNI_PI * PNI_PI), 0.005f);
        lab_rigidbody(self, bob)->mass = 50;
    }
    assert_near(pn_joint2d_read(self->world, bob).reaction_force.y, -50 * 9.8f, 1);
}

static void a_hinge_stops_at_its_limits_and_its_motor_has_only_so_much_torque(void** state)
{
    lab* self = *state;
    pn_entity door = jointed(self, "\"x\": 5",
                             "\"kind\": \"revolute\", \"anchor\": [-1, 0], \"has_limit\": true, "
                             "\"lower_limit\": -20, \"upper_limit\": 30, \"motor_speed\": -45");
    lab_tick(self, 120);
    assert_near(pn_joint2d_read(self->world, door).angle, 30, 2.1f);
    assert_near(pn_vec2_length(pn_vec2_subtract(position_of(self, door), (pn_vec2){4, 0})), 1, 0.01f);

    joint_of(self, door)->has_motor = true;
    joint_of(self, door)->max_torque = WEIGHT * 0.8f;
    lab_tick(self, 60);
    assert_near(pn_joint2d_read(self->world, door).angle, 30, 2.1f);
    joint_of(self, door)->max_torque = 500;
    lab_tick(self, 20);
    assert_near(pn_joint2d_read(self->world, door).angular_speed, -45, 0.5f);
    lab_tick(self, 100);
    assert_near(pn_joint2d_read(self->world, door).angle, -20, 2.1f);
}

static void a_slider_keeps_to_its_axis_and_to_limits_that_meet(void** state)
{
    lab* self = *state;
    pn_entity piston =
        jointed(self, "\"rotation\": 10",
                "\"kind\": \"prismatic\", \"axis\": [3, -4], \"has_motor\": true, \"motor_speed\": 1");
    lab_tick(self, 60);
    assert_near(pn_joint2d_read(self->world, piston).speed, 1, 1e-3f);
    assert_near(position_of(self, piston).x, 0.6f, 0.01f);
    assert_near(position_of(self, piston).y, -0.8f, 0.01f);
    assert_near(pn_rigidbody_rotation(self->world, piston), 10, 0.01f);
    pn_joint2d* joint = joint_of(self, piston);
    joint->has_limit = true;
    joint->lower_limit = joint->upper_limit = 2;
    lab_tick(self, 30);
    assert_near(pn_joint2d_read(self->world, piston).translation, 2, 0.02f);
}

static void a_car_drives_on_its_wheels(void** state)
{
    lab* self = *state;
    lab_body(self, "road", "\"body_type\": \"static\", \"y\": 1.5, \"width\": 100, \"friction\": 1");
    pn_entity car = lab_body(self, "car", "\"width\": 3, \"height\": 0.5");
    for (int side = -1; side <= 1; side += 2) {
        pn_entity wheel =
            jointed(self, "\"collider_type\": \"circle\", \"y\": 0.5, \"friction\": 1",
                    "\"kind\": \"wheel\", \"has_motor\": true, \"motor_speed\": 360, \"max_torque\": 5");
        lab_rigidbody(self, wheel)->x = (float)side;
        joint_of(self, wheel)->other = car;
        joint_of(self, wheel)->frequency = side < 0 ? 0 : 8;
    }
    lab_tick(self, 240);
    assert_near(pn_rigidbody_velocity(self->world, car).x, PNI_PI, 0.05f);
    assert_near(position_of(self, car).y, 0, 0.03f);
    assert_int_equal(lab_count(self, car, PNI_CALL_COLLISION_ENTER), 0);
}

static void a_weld_carries_a_beam_until_the_torque_breaks_it(void** state)
{
    lab* self = *state;
    pn_entity beam =
        jointed(self, "\"x\": 2", "\"kind\": \"weld\", \"anchor\": [-2, 0], \"break_torque\": 50");
    lab_tick(self, 60);
    assert_near(position_of(self, beam).y, 0, 1e-3f);
    assert_near(pn_joint2d_read(self->world, beam).reaction_torque, -2 * WEIGHT, 0.01f);
    lab_rigidbody(self, beam)->mass = 3;
    lab_tick(self, 30);
    assert_true(joint_of(self, beam)->broken && !pn_joint2d_read(self->world, beam).connected);
    assert_true(position_of(self, beam).y > 1);
}

static void mouse_and_motor_joints_stay_put_until_they_have_a_target(void** state)
{
    lab* self = *state;
    pn_entity dragged = jointed(self, WEIGHTLESS ", \"x\": 5, \"fixed_rotation\": true",
                                "\"kind\": \"mouse\", \"anchor\": [0.5, 0]");
    pn_entity driven = jointed(self, "\"x\": -5", "\"kind\": \"motor\"");
    lab_tick(self, 60);
    assert_near(position_of(self, dragged).x, 5, 1e-3f);
    assert_near(position_of(self, driven).x, -5, 1e-3f);
    joint_of(self, dragged)->target = (pn_vec2){7, 1};
    joint_of(self, driven)->target = (pn_vec2){-4, -1};
    joint_of(self, driven)->target_angle = 90;
    lab_tick(self, 120);
    assert_near(position_of(self, dragged).x, 6.5f, 0.01f);
    assert_near(position_of(self, dragged).y, 1, 0.01f);
    assert_near(position_of(self, driven).y, -1, 0.01f);
    assert_near(pn_rigidbody_rotation(self->world, driven), 90, 0.1f);

    joint_of(self, driven)->max_force = WEIGHT / 2;
    lab_tick(self, 60);
    assert_near(pn_rigidbody_velocity(self->world, driven).y, 4.9f, 0.1f);
}

static void joined_bodies_touch_only_if_asked_or_once_the_joint_is_gone(void** state)
{
    lab* self = *state;
    pn_entity post = lab_body(self, "post", "\"body_type\": \"static\"");
    pn_entity box = jointed(self, WEIGHTLESS ", \"x\": 0.5", "\"kind\": \"weld\"");
    joint_of(self, box)->other = post;
    lab_tick(self, 60);
    assert_int_equal(self->events.count, 0);
    joint_of(self, box)->collide_connected = true;
    lab_tick(self, 1);
    assert_int_equal(lab_count(self, box, PNI_CALL_COLLISION_ENTER), 1);
    joint_of(self, box)->collide_connected = false;
    lab_tick(self, 60);
    assert_int_equal(lab_count(self, box, PNI_CALL_COLLISION_EXIT), 1);
    pn_remove(self->world, box, &pn_joint2d_type);
    lab_tick(self, 1);
    assert_int_equal(lab_count(self, box, PNI_CALL_COLLISION_ENTER), 2);
}

static void a_joint_holds_only_while_it_and_both_bodies_are_there(void** state)
{
    lab* self = *state;
    pn_entity bob = jointed(self, WEIGHTLESS ", \"y\": 2", "");
    pn_entity hook = lab_body(self, "hook", "\"body_type\": \"static\"");
    joint_of(self, bob)->other = hook;
    for (int way = 0; way < 3; way++) {
        for (int on = 0; on < 2; on++) {
            way == 0 ? pn_behaviour_set_enabled(self->world, bob, &pn_joint2d_type, on)
                     : pn_actor_set_enabled(self->world, way == 1 ? bob : hook, on);
            lab_tick(self, 1);
            assert_int_equal(pn_joint2d_read(self->world, bob).connected, on);
        }
    }
    pn_entity_destroy(self->world, hook);
    lab_tick(self, 1);
    assert_false(pn_joint2d_read(self->world, bob).connected);
    assert_true(joint_of(self, pn_actor_clone(self->world, bob, NULL))->broken);
    assert_string_equal(self->fixture->log, "");
}

static void remove_the_joint(lab* self, event happened)
{
    pn_remove(self->world, happened.actor, &pn_joint2d_type);
}

static void a_contact_callback_may_remove_a_joint(void** state)
{
    lab* self = *state;
    pn_entity bob = jointed(self, "\"x\": 3", "");
    lab_body(self, "tripwire", "\"body_type\": \"static\", \"y\": 3, \"has_collider\": false");
    self->react = remove_the_joint;
    lab_tick_until(self, PNI_CALL_TRIGGER_ENTER);
    lab_tick(self, 60);
    assert_true(pn_vec2_length(position_of(self, bob)) > 6);
}

static void a_joint_that_cannot_hold_says_why(void** state)
{
    lab* self = *state;
    lab_actor(self, "{\"name\": \"bare\", \"components\": {\"Joint2D\": {}}}");
    pn_entity nail = pn_actor_create(self->world, "nail");
    joint_of(self, jointed(self, "", ""))->other = nail;
    pn_entity loop = jointed(self, "", "");
    joint_of(self, loop)->other = loop;
    jointed(self, "", "\"kind\": \"weld\", \"anchor\": [1000, 0]");
    joint_of(self, jointed(self, "", "\"has_limit\": true, \"lower_limit\": 1"))->frequency = NAN;
    lab_tick(self, 5);
    assert_contains(self->fixture->log, "the Joint2D of actor \"bare\" has no Rigidbody beside it");
    assert_contains(self->fixture->log, "has an \"other\" without a Rigidbody");
    assert_contains(self->fixture->log, "has its own body as \"other\"");
    assert_contains(self->fixture->log, "has an anchor too far from so small a body");
    assert_contains(self->fixture->log, "is above \"upper_limit\"");
    assert_contains(self->fixture->log, "\"frequency\" of Joint2D is out of range, so 0 is used");
}

// Such a runaway is too rare to stage, so the NaN is put in by hand.
static void a_solver_that_runs_away_costs_only_its_own_joint(void** state)
{
    lab* self = *state;
    pn_entity sound = jointed(self, "\"x\": 9", "\"kind\": \"weld\"");
    pn_entity wild = jointed(self, "\"x\": 3", "\"kind\": \"weld\"");
    lab_tick(self, 60);
    pni_b2_body_set_velocity(lab_rigidbody(self, wild)->internal.body->box2d, (pn_vec2){1, NAN});
    pn_rigidbody_wake(self->world, wild);
    lab_tick(self, 1);
    assert_near(position_of(self, wild).x, 3, 1e-3f);
    assert_contains(self->fixture->log, "could not be solved");
    pn_rigidbody_wake(self->world, sound);
    lab_tick(self, 60);
    assert_near(position_of(self, wild).y, 4.9817f, 1e-2f);
    assert_near(position_of(self, sound).y, 0, 1e-3f);
}

typedef struct tally {
    pni_pen pen;
    int strokes[PNI_INK_CONTACT + 1];
} tally;

static void count_line(pni_pen* pen, pni_ink ink, pn_vec2 from, pn_vec2 to)
{
    (void)from, (void)to;
    ((tally*)pen)->strokes[ink]++;
}

static void count_circle(pni_pen* pen, pni_ink ink, pn_vec2 center, float radius)
{
    (void)radius;
    count_line(pen, ink, center, center);
}

static void the_sketch_shows_the_bodies_joints_and_contacts_in_view(void** state)
{
    lab* self = *state;
    lab_body(self, "floor", "\"body_type\": \"static\", \"y\": 1, \"has_trigger\": false");
    lab_body(self, "far", "\"x\": 50");
    jointed(self, "\"collider_type\": \"circle\"", "\"kind\": \"rope\", \"length\": 5");
    lab_tick(self, 90);
    tally drawn = {{{{-9, -9}, {9, 9}}, count_line, count_circle, count_line}};
    pni_physics_sketch(self->world, &drawn.pen);
    const int expected[] = {[PNI_INK_STATIC] = 4,
                            [PNI_INK_ASLEEP] = 2,
                            [PNI_INK_TRIGGER] = 4,
                            [PNI_INK_JOINT] = 4,
                            [PNI_INK_CONTACT] = 1};
    assert_memory_equal(drawn.strokes, expected, sizeof expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_distance_joint_swings_as_a_pendulum_and_bears_the_weight),
        LAB_TEST(a_rope_is_slack_until_it_is_taut),
        LAB_TEST(every_spring_has_the_frequency_that_it_is_given),
        LAB_TEST(a_spring_sags_alike_after_the_mass_changes),
        LAB_TEST(a_hinge_stops_at_its_limits_and_its_motor_has_only_so_much_torque),
        LAB_TEST(a_slider_keeps_to_its_axis_and_to_limits_that_meet),
        LAB_TEST(a_car_drives_on_its_wheels),
        LAB_TEST(a_weld_carries_a_beam_until_the_torque_breaks_it),
        LAB_TEST(mouse_and_motor_joints_stay_put_until_they_have_a_target),
        LAB_TEST(joined_bodies_touch_only_if_asked_or_once_the_joint_is_gone),
        LAB_TEST(a_joint_holds_only_while_it_and_both_bodies_are_there),
        LAB_TEST(a_contact_callback_may_remove_a_joint),
        LAB_TEST(a_joint_that_cannot_hold_says_why),
        LAB_TEST(a_solver_that_runs_away_costs_only_its_own_joint),
        LAB_TEST(the_sketch_shows_the_bodies_joints_and_contacts_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
