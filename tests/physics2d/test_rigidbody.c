// The component's fields and methods, from before its start until after its end.
#include "physics2d/lab.h"

#include <math.h>

static const char* const weightless = "\"gravity_scale\": 0";

static void defaults_are_a_precise_box_with_a_trigger(void** state)
{
    lab* self = *state;
    const pn_rigidbody* body = lab_rigidbody(self, lab_body(self, "box", ""));
    assert_int_equal(body->body_type, PN_BODY_DYNAMIC);
    assert_true(body->precise && body->has_collider && body->has_trigger);
    assert_true(body->collider_type == PN_BODY_BOX && body->trigger_type == PN_BODY_BOX);
    assert_true(body->x == 0 && body->y == 0 && body->rotation == 0);
    assert_true(body->gravity_scale == 1 && body->density == 1);
    assert_true(body->angular_friction == 0.3f && body->friction == 0.3f && body->bounciness == 0.3f);
    assert_true(body->width == 1 && body->height == 1 && body->radius == 0.5f);
    assert_true(body->trigger_width == 1 && body->trigger_height == 1 && body->trigger_radius == 0.5f);
}

static const pn_method* method_named(const char* name)
{
    const pn_method* method = pn_rigidbody_type.methods;
    while (method->name && strcmp(method->name, name) != 0) {
        method++;
    }
    assert_non_null(method->name);
    return method;
}

static void each_method_in_the_table_does_what_its_name_says(void** state)
{
    lab* self = *state;
    pn_world* world = self->world;
    pn_entity box = lab_body(self, "box", "");
    lab_tick(self, 1);
    method_named("SetPosition")->set_vec2(world, box, (pn_vec2){1, 2});
    method_named("SetVelocity")->set_vec2(world, box, (pn_vec2){3, 4});
    method_named("SetRotation")->set_float(world, box, 30);
    method_named("SetAngularVelocity")->set_float(world, box, 60);
    method_named("SetGravityScale")->set_float(world, box, 0);
    assert_vector(method_named("GetPosition")->get_vec2(world, box), 1, 2);
    assert_vector(method_named("GetVelocity")->get_vec2(world, box), 3, 4);
    assert_near(method_named("GetRotation")->get_float(world, box), 30, 1e-4);
    assert_near(method_named("GetAngularVelocity")->get_float(world, box), 60, 1e-4);
    assert_exactly(method_named("GetGravityScale")->get_float(world, box), 0);
    assert_near(method_named("GetUpDirection")->get_vec2(world, box).x, 0.5f, 1e-6);
    assert_near(method_named("GetUpDirection")->get_vec2(world, box).y, -0.866025f, 1e-6);
    assert_near(method_named("GetRightDirection")->get_vec2(world, box).x, 0.866025f, 1e-6);
    assert_near(method_named("GetRightDirection")->get_vec2(world, box).y, 0.5f, 1e-6);

    method_named("SetUpDirection")->set_vec2(world, box, (pn_vec2){7, 0});
    assert_near(pn_rigidbody_rotation(world, box), 90, 1e-4);
    method_named("SetRightDirection")->set_vec2(world, box, (pn_vec2){-7, 0});
    assert_near(pn_rigidbody_rotation(world, box), -180, 1e-4);
    method_named("AddForce")->set_vec2(world, box, (pn_vec2){120, 0});
    lab_tick(self, 1);
    assert_near(pn_rigidbody_velocity(world, box).x, 4, 1e-5);
}

static float mass_with(lab* self, const char* members)
{
    pn_entity body = lab_body(self, "pushed", members);
    lab_tick(self, 1);
    pn_rigidbody_add_force(self->world, body, (pn_vec2){60, 0});
    lab_tick(self, 1);
    float mass = 1 / pn_rigidbody_velocity(self->world, body).x;
    pni_actor_destroy(self->world, body);
    return mass;
}

static void every_shape_adds_to_the_mass(void** state)
{
    lab* self = *state;
    assert_near(mass_with(self, ""), 2, 1e-5);
    assert_near(mass_with(self, "\"has_trigger\": false, \"width\": 3, \"density\": 2"), 6, 1e-5);
    assert_near(
        mass_with(self, "\"has_collider\": false, \"trigger_type\": \"circle\", \"trigger_radius\": 1"),
        3.14159f, 1e-5);
    assert_near(mass_with(self, "\"has_collider\": false, \"has_trigger\": false, \"height\": 5"), 5, 1e-5);
}

static void only_dynamic_bodies_fall_and_static_ones_ignore_velocity(void** state)
{
    lab* self = *state;
    pn_entity dynamic = lab_body(self, "a", "\"x\": 10");
    pn_entity kinematic = lab_body(self, "b", "\"body_type\": \"kinematic\"");
    pn_entity fixed = lab_body(self, "c", "\"body_type\": \"static\"");
    pn_rigidbody_set_velocity(self->world, kinematic, (pn_vec2){1, 0});
    pn_rigidbody_set_velocity(self->world, fixed, (pn_vec2){1, 0});
    lab_tick(self, 60);
    assert_near(pn_rigidbody_position(self->world, dynamic).y, 4.9817f, 1e-4);
    assert_near(pn_rigidbody_position(self->world, kinematic).x, 1, 1e-5);
    assert_exactly(pn_rigidbody_position(self->world, kinematic).y, 0);
    assert_vector(pn_rigidbody_position(self->world, fixed), 0, 0);
    assert_vector(pn_rigidbody_velocity(self->world, fixed), 0, 0);
}

static void a_step_lasts_one_tick_at_any_rate(void** state)
{
    lab* self = *state;
    pn_world_def def = fixture_world_def(self->fixture);
    def.tick_rate = 10;
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_physics2d_plugin);
    pn_entity body = pn_actor_attach(world, pn_actor_create(world, "box"), &pn_rigidbody_type);
    pn_world_tick(world);
    pn_world_tick(world);
    assert_near(pn_rigidbody_velocity(world, body).y, 0.98f, 1e-6);
    pn_world_destroy(world);
}

static void what_is_set_before_the_start_reads_back_and_applies(void** state)
{
    lab* self = *state;
    pn_world* world = self->world;
    pn_entity box = lab_body(self, "box", "\"angular_friction\": 0");
    pn_rigidbody_set_position(world, box, (pn_vec2){1, 2});
    pn_rigidbody_set_rotation(world, box, 30);
    pn_rigidbody_set_velocity(world, box, (pn_vec2){0, -6});
    pn_rigidbody_set_angular_velocity(world, box, 60);
    pn_rigidbody_set_gravity_scale(world, box, 0);
    assert_vector(pn_rigidbody_position(world, box), 1, 2);
    assert_vector(*lab_rigidbody(self, box), 1, 2);
    assert_exactly(pn_rigidbody_rotation(world, box), 30);
    assert_near(pn_rigidbody_up_direction(world, box).x, 0.5f, 1e-6);
    assert_vector(pn_rigidbody_velocity(world, box), 0, -6);
    assert_exactly(pn_rigidbody_angular_velocity(world, box), 60);
    assert_exactly(pn_rigidbody_gravity_scale(world, box), 0);

    lab_tick(self, 10);
    assert_near(pn_rigidbody_position(world, box).y, 1, 1e-5);
    assert_near(pn_rigidbody_rotation(world, box), 40, 1e-3);
    assert_string_equal(self->fixture->log, "");
}

static void a_force_before_the_start_warns_and_is_lost(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", weightless);
    pn_rigidbody_add_force(self->world, box, (pn_vec2){100, 0});
    lab_tick(self, 1);
    assert_vector(pn_rigidbody_velocity(self->world, box), 0, 0);
    assert_contains(self->fixture->log, "warning: AddForce does nothing before the Rigidbody has started");
}

static void fields_and_body_part_ways_at_the_start(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", "\"x\": 1, \"y\": 2");
    lab_tick(self, 10);
    pn_rigidbody_set_position(self->world, box, (pn_vec2){5, 5});
    assert_vector(*lab_rigidbody(self, box), 1, 2);

    lab_rigidbody(self, box)->x = 9;
    lab_rigidbody(self, box)->gravity_scale = 0;
    lab_tick(self, 1);
    assert_exactly(pn_rigidbody_position(self->world, box).x, 5);
    assert_true(pn_rigidbody_position(self->world, box).y > 5);
}

static void enabled_matters_only_at_the_start(void** state)
{
    lab* self = *state;
    pn_entity never = lab_body(self, "never", "\"enabled\": false, \"x\": 5");
    pn_entity later = lab_body(self, "later", "");
    lab_tick(self, 1);
    lab_part(self, later, "Rigidbody")->enabled = false;
    lab_tick(self, 59);
    assert_vector(pn_rigidbody_position(self->world, never), 5, 0);
    assert_near(pn_rigidbody_position(self->world, later).y, 4.9817f, 1e-4);
}

static void check_last_state(lab* self, event happened)
{
    pn_world* world = self->world;
    pn_rigidbody_add_force(world, happened.actor, (pn_vec2){1, 1});
    pn_rigidbody_set_velocity(world, happened.actor, (pn_vec2){1, 1});
    assert_vector(pn_rigidbody_position(world, happened.actor), 3, 4);
    assert_vector(pn_rigidbody_velocity(world, happened.actor), 5, 6);
    assert_near(pn_rigidbody_rotation(world, happened.actor), 70, 1e-4);
    assert_near(pn_rigidbody_angular_velocity(world, happened.actor), 80, 1e-4);
    assert_exactly(pn_rigidbody_gravity_scale(world, happened.actor), 9);
    assert_vector(*lab_rigidbody(self, happened.actor), 1, 0);
    ++*(int*)self->context;
}

static void a_later_destroy_callback_reads_the_last_state(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", "\"x\": 1");
    lab_tick(self, 1);
    pn_rigidbody_set_position(self->world, box, (pn_vec2){3, 4});
    pn_rigidbody_set_velocity(self->world, box, (pn_vec2){5, 6});
    pn_rigidbody_set_rotation(self->world, box, 70);
    pn_rigidbody_set_angular_velocity(self->world, box, 80);
    pn_rigidbody_set_gravity_scale(self->world, box, 9);
    int checks = 0;
    self->context = &checks;
    self->react = check_last_state;
    pni_actor_destroy(self->world, box);
    lab_tick(self, 1);
    assert_int_equal(checks, 1);

    pn_rigidbody_set_position(self->world, box, (pn_vec2){1, 1});
    assert_vector(pn_rigidbody_position(self->world, box), 0, 0);
    assert_vector(pn_rigidbody_up_direction(self->world, box), 0, -1);
    assert_string_equal(self->fixture->log, "");
}

static void sizes_from_a_file_are_clamped_with_a_warning(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", "\"width\": 0, \"height\": -3, \"trigger_radius\": 1e30");
    lab_tick(self, 2);
    assert_exactly(lab_rigidbody(self, box)->width, 0.001f);
    assert_exactly(lab_rigidbody(self, box)->height, 0.001f);
    assert_exactly(lab_rigidbody(self, box)->trigger_radius, 1e5f);
    assert_contains(self->fixture->log,
                    "test.scene:1: warning: \"width\" of Rigidbody must be at least 0.001");
    assert_contains(self->fixture->log, "\"trigger_radius\" of Rigidbody must be at most 100000");
    assert_int_equal(count_occurrences(self->fixture->log, "\n"), 3);
}

static void fields_written_from_c_are_clamped_at_the_start(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", "");
    pn_rigidbody* body = lab_rigidbody(self, box);
    body->x = NAN;
    body->width = 0;
    body->density = 1e-42f;
    body->angular_friction = -1;
    body->collider_type = (pn_body_shape)7;
    lab_tick(self, 60);
    assert_near(pn_rigidbody_position(self->world, box).y, 4.9817f, 1e-3);
    assert_contains(self->fixture->log, "\"collider_type\" of Rigidbody cannot be 7, so \"box\" is used");
    assert_contains(self->fixture->log, "\"x\" of Rigidbody is out of range, so 0 is used");
    assert_contains(self->fixture->log, "\"width\" of Rigidbody is out of range, so 0.001 is used");
    assert_contains(self->fixture->log, "\"density\" of Rigidbody is out of range, so 1e-06 is used");
    assert_contains(self->fixture->log, "\"angular_friction\" of Rigidbody is out of range, so 0 is used");
}

static void offer_to_every_setter(lab* self, pn_entity body, float number)
{
    for (const pn_method* method = pn_rigidbody_type.methods; method->name; method++) {
        if (method->set_float) {
            method->set_float(self->world, body, number);
        } else if (method->set_vec2) {
            method->set_vec2(self->world, body, (pn_vec2){1, number});
            method->set_vec2(self->world, body, (pn_vec2){number, 1});
        }
    }
}

static void every_setter_refuses_wild_numbers(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", weightless);
    pn_rigidbody_add_force(self->world, box, (pn_vec2){INFINITY, 0});
    pn_rigidbody_set_velocity(self->world, box, (pn_vec2){0, -2e9f});
    for (int tick = 0; tick < 2; tick++) {
        offer_to_every_setter(self, box, NAN);
        offer_to_every_setter(self, box, -INFINITY);
        offer_to_every_setter(self, box, 2e15f);
        lab_tick(self, 1);
    }
    assert_vector(pn_rigidbody_position(self->world, box), 0, 0);
    assert_vector(pn_rigidbody_velocity(self->world, box), 0, 0);
    assert_exactly(pn_rigidbody_rotation(self->world, box), 0);
    assert_contains(self->fixture->log, "warning: the position given to SetPosition must be finite, not NaN");
    assert_contains(self->fixture->log, "the force given to AddForce must be finite, not infinite");
    assert_contains(self->fixture->log,
                    "the velocity given to SetVelocity must lie between -1e+09 and 1e+09");
}

static void a_force_may_be_larger_than_other_vectors(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", weightless);
    lab_tick(self, 1);
    pn_rigidbody_add_force(self->world, box, (pn_vec2){1e15f, 0});
    lab_tick(self, 1);
    assert_near(pn_rigidbody_velocity(self->world, box).x, 120, 1e-3);
    assert_string_equal(self->fixture->log, "");
}

static void setting_a_copy_of_a_started_body_makes_a_new_one(void** state)
{
    lab* self = *state;
    pn_entity box = lab_body(self, "box", "\"body_type\": \"static\", \"has_trigger\": false");
    pn_entity twin = pn_actor_create(self->world, "twin");
    for (int locked = 0; locked < 2; locked++) {
        lab_tick(self, 1);
        pn_rigidbody copy = *lab_rigidbody(self, box);
        copy.width += 2;
        locked ? pni_lock(self->world) : (void)0;
        pn_set(self->world, box, &pn_rigidbody_type, &copy);
        copy.y = 9;
        pn_set(self->world, twin, &pn_rigidbody_type, &copy);
        locked ? pni_unlock(self->world) : (void)0;
        lab_tick(self, 1);
        size_t count;
        const pn_ray_hit* hits =
            pn_raycast_all(self->world, (pn_vec2){-8, 0}, (pn_vec2){1, 0}, 16, PN_ALL_LAYERS, &count);
        assert_int_equal(count, 1);
        assert_near(hits->point.x, -copy.width / 2, 1e-4f);
        assert_true(pn_raycast(self->world, (pn_vec2){-8, 9}, (pn_vec2){1, 0}, 16, PN_ALL_LAYERS, NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAB_TEST(defaults_are_a_precise_box_with_a_trigger),
        LAB_TEST(each_method_in_the_table_does_what_its_name_says),
        LAB_TEST(every_shape_adds_to_the_mass),
        LAB_TEST(only_dynamic_bodies_fall_and_static_ones_ignore_velocity),
        LAB_TEST(a_step_lasts_one_tick_at_any_rate),
        LAB_TEST(what_is_set_before_the_start_reads_back_and_applies),
        LAB_TEST(a_force_before_the_start_warns_and_is_lost),
        LAB_TEST(fields_and_body_part_ways_at_the_start),
        LAB_TEST(enabled_matters_only_at_the_start),
        LAB_TEST(a_later_destroy_callback_reads_the_last_state),
        LAB_TEST(sizes_from_a_file_are_clamped_with_a_warning),
        LAB_TEST(fields_written_from_c_are_clamped_at_the_start),
        LAB_TEST(every_setter_refuses_wild_numbers),
        LAB_TEST(a_force_may_be_larger_than_other_vectors),
        LAB_TEST(setting_a_copy_of_a_started_body_makes_a_new_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
