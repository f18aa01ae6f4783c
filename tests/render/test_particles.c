#include "base/numbers.h"
#include "pinion/particles.h"
#include "render/particle_loops.h"
#include "render/renderer.h"
#include "scene/stage.h"
#include "support/canvas.h"

// The system is the Lua global `system`. It starts in the next tick.
static pn_entity spawn(const fixture* self, const char* fields)
{
    char* text = pni_format("{\"components\": {\"ParticleSystem\": {\"emit_radius_max\": 0, %s}}}", fields);
    fixture_write(self, "resources/actor_templates/Sparks.template", text);
    free(text);
    pn_entity actor = pn_actor_instantiate(self->world, "Sparks", NULL);
    assert_true(pn_script_run(self->world, "system = Actor.Find(''):GetComponent('ParticleSystem')"));
    return actor;
}

static size_t drawn_after(const fixture* self, const char* lua)
{
    canvas_draw(self, lua);
    return pn_render_stats_of(self->world).instances;
}

static void bursts_come_at_the_interval_and_last_exactly_their_duration(void** state)
{
    spawn(*state, "\"frames_between_bursts\": 3, \"burst_quantity\": 10, \"duration_frames\": 4");
    static const size_t expected[] = {10, 10, 10, 20, 10, 10, 20, 10, 10, 20};
    for (size_t i = 0; i < PNI_COUNT(expected); i++) {
        assert_int_equal(drawn_after(*state, ""), expected[i]);
    }
}

static void burst_works_while_stopped_and_shows_at_once(void** state)
{
    spawn(*state, "\"duration_frames\": 2");
    assert_int_equal(drawn_after(*state, "system:Stop()"), 0);
    assert_int_equal(drawn_after(*state, "system:Burst() system:Burst()"), 2);
    assert_int_equal(drawn_after(*state, "system:Play()"), 3);
    assert_int_equal(drawn_after(*state, ""), 2);
}

static void a_hidden_system_lives_on_but_is_not_drawn(void** state)
{
    const fixture* self = *state;
    pn_entity actor = spawn(self, "\"duration_frames\": 9");
    assert_int_equal(drawn_after(self, ""), 1);
    assert_int_equal(drawn_after(self, "Actor.Find('').transform.visible = false"), 0);
    assert_int_equal(pn_particles_count(self->world, actor), 2);
    assert_int_equal(drawn_after(self, "Actor.Find('').transform.visible = true"), 3);
}

static void gravity_comes_before_drag_and_both_before_the_move(void** state)
{
    spawn(*state, "\"emit_angle_max\": 0, \"start_speed_min\": 0.5, \"start_speed_max\": 0.5,"
                  "\"gravity_scale_y\": 0.25, \"drag_factor\": 0.5, \"frames_between_bursts\": 99");
    const pni_image* picture = canvas_draw(*state, "");
    assert_filled(picture, PN_WHITE, 96 + 25, 46 + 12, 8, 8);
    picture = canvas_draw(*state, "system.x = -5");
    assert_filled(picture, PN_WHITE, 96 + 37, 46 + 31, 8, 8);
}

static void one_angle_sets_the_offset_and_the_direction(void** state)
{
    spawn(*state, "\"emit_angle_min\": 90, \"emit_angle_max\": 90, \"emit_radius_min\": 0.25, \"x\": 0.005,"
                  "\"emit_radius_max\": 0.25, \"start_speed_min\": 0.125, \"start_speed_max\": 0.125");
    const pni_image* picture = canvas_draw(*state, "");
    assert_filled(picture, PN_WHITE, 96, 46 + 37, 8, 8);
}

static void scale_and_colour_blend_with_age(void** state)
{
    spawn(*state,
          "\"duration_frames\": 4, \"frames_between_bursts\": 99, \"end_scale\": 5, \"end_color_r\": 55");
    for (int age = 0; age < 4; age++) {
        const pni_image* picture = canvas_draw(*state, "");
        int half = 4 + 4 * age;
        pn_color color = {(uint8_t)(255 - 50 * age), 255, 255, 255};
        assert_filled(picture, color, 100 - half, 50 - half, 2 * half, 2 * half);
    }
}

static void particles_turn_and_take_their_place_among_images(void** state)
{
    spawn(*state, "\"image\": \"quarters\", \"sorting_order\": 5, \"rotation_min\": 30, \"rotation_max\": 30,"
                  "\"rotation_speed_min\": 120, \"rotation_speed_max\": 120, \"angular_drag_factor\": 0.5");
    const pni_image* picture =
        canvas_draw(*state, "Image.DrawEx('', 0, 0, 0, 9, 9, 0, 0, 255, 255, 255, 255, 6)"
                            "Image.DrawEx('', 0, 0, 0, 9, 9, 0.5, 0.5, 9, 9, 9, 255, 4)");
    assert_filled(picture, RED, 100, 40, 5, 10);
    assert_int_equal(pixels_of(picture, GREEN).count, 0);
}

static void particles_vanish_with_their_component(void** state)
{
    spawn(*state, "\"burst_quantity\": 5");
    assert_int_equal(drawn_after(*state, ""), 5);
    assert_int_equal(drawn_after(*state, "system.enabled = false"), 0);
    assert_int_equal(drawn_after(*state, "system.enabled = true"), 10);
    assert_int_equal(drawn_after(*state, "Actor.Destroy(system.actor)"), 0);
    assert_int_equal(drawn_after(*state, "system:Burst()"), 0);
}

static void the_generator_of_lua_is_left_alone(void** state)
{
    spawn(*state, "\"burst_quantity\": 50");
    canvas_draw(*state, "math.randomseed(7) expected = math.random(0) math.randomseed(7)");
    assert_int_equal(drawn_after(*state, "assert(math.random(0) == expected)"), 100);
}

static void the_limit_cuts_bursts_short_until_there_is_room_again(void** state)
{
    const fixture* self = *state;
    pn_entity first = spawn(self, "\"burst_quantity\": 3000000, \"emit_angle_max\": 0");
    fixture_tick(self, 3);
    assert_int_equal(pn_particles_count(self->world, first), PN_MAX_PARTICLES);
    assert_int_equal(count_occurrences(self->log, "4000000 particles at once"), 1);

    pni_actor_destroy(self->world, first);
    fixture_tick(self, 1);
    pn_entity second = pn_actor_instantiate(self->world, "Sparks", NULL);
    fixture_tick(self, 1);
    assert_int_equal(pn_particles_count(self->world, second), 3000000);
}

static void the_vector_loops_give_the_same_bits_as_the_plain_ones(void** state)
{
    (void)state;
    enum {
        COUNT = 1003
    };
    static const float odd[] = {NAN, INFINITY, -INFINITY, 1e30f, 1e-30f, -0.0f};
    const pni_particle_loops* loops[] = {&pni_plain_particle_loops, pni_best_particle_loops()};
    static float values[2][PNI_PARTICLE_COLUMNS][COUNT];
    static pni_quad quads[2][COUNT];
    size_t seen[2];
    for (int side = 0; side < 2; side++) {
        uint64_t random = 5;
        float* columns[PNI_PARTICLE_COLUMNS];
        for (int column = 0; column < PNI_PARTICLE_COLUMNS; column++) {
            columns[column] = values[side][column];
            for (int i = 0; i < COUNT; i++) {
                uint64_t choice = pni_random(&random) % 200;
                columns[column][i] =
                    choice < PNI_COUNT(odd) ? odd[choice] : pni_random_between(&random, -2, 2);
            }
        }
        loops[side]->move(columns[PNI_PARTICLE_X], columns[PNI_PARTICLE_VELOCITY_X], COUNT, 0.1f, 0.9f);
        pni_particle_look look = {{9, 14}, 0.7f, 0.2f, {1, 2, 3, 4}, {5, 6, 7, 8, 9}};
        pni_view view = {{0.3f, -0.2f}, 100, {120, 60}, {240, 120}, 1.3f};
        seen[side] = loops[side]->place(columns, 2, COUNT, &look, &view, quads[side]);
    }
    assert_in_range(seen[0], 100, COUNT - 100);
    assert_int_equal(seen[1], seen[0]);
    assert_memory_equal(quads[1], quads[0], seen[0] * sizeof(pni_quad));
}

static void particles_go_by_game_time(void** state)
{
    spawn(*state, "\"emit_angle_max\": 0, \"start_speed_min\": 0.125, \"start_speed_max\": 0.125, "
                  "\"frames_between_bursts\": 9");
    assert_int_equal(pixels_of(canvas_draw(*state, ""), BLACK).left, 108);
    assert_int_equal(pixels_of(canvas_draw(*state, "Time.SetPaused(true)"), BLACK).left, 108);
    assert_int_equal(pixels_of(canvas_draw(*state, "Time.SetPaused(false) Time.SetScale(0.5)"), BLACK).left,
                     114);
    assert_int_equal(pixels_of(canvas_draw(*state, "Time.SetScale(2)"), BLACK).left, 139);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(bursts_come_at_the_interval_and_last_exactly_their_duration),
        CANVAS_TEST(burst_works_while_stopped_and_shows_at_once),
        CANVAS_TEST(particles_go_by_game_time),
        CANVAS_TEST(a_hidden_system_lives_on_but_is_not_drawn),
        CANVAS_TEST(gravity_comes_before_drag_and_both_before_the_move),
        CANVAS_TEST(one_angle_sets_the_offset_and_the_direction),
        CANVAS_TEST(scale_and_colour_blend_with_age),
        CANVAS_TEST(particles_turn_and_take_their_place_among_images),
        CANVAS_TEST(particles_vanish_with_their_component),
        CANVAS_TEST(the_generator_of_lua_is_left_alone),
        CANVAS_TEST(the_limit_cuts_bursts_short_until_there_is_room_again),
        CANVAS_TEST(the_vector_loops_give_the_same_bits_as_the_plain_ones),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
