#include "base/numbers.h"
#include "input/bindings.h"
#include "input/buttons.h"

#include <math.h>
#include <stdlib.h>

#define SEND(world, ...) pn_input_send(world, &(pn_input_event){__VA_ARGS__})

static const pn_binding jump[] = {{{PN_CONTROL_KEY, PN_KEY_SPACE}}, {{PN_CONTROL_PAD, PN_PAD_A}}};

static int set_up(void** state)
{
    set_up_input(state);
    fixture* self = *state;
    setenv("XDG_DATA_HOME", self->folder, 1);
    return 0;
}

#define ACTION_TEST(function) cmocka_unit_test_setup_teardown(function, set_up, fixture_tear_down)

static void a_world_without_a_project_has_actions(void** state)
{
    pn_world_def def = fixture_world_def(*state);
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_input_plugin);
    pn_binding stick = {{PN_CONTROL_PAD_AXIS, PN_AXIS_LEFT_X}, .dead_zone = PN_NO_DEAD_ZONE};
    assert_true(pn_action_define(world, "jump", jump, 2, NULL));
    assert_true(pn_axis_define(world, "steer", &stick, 1, NULL));
    assert_true(pn_bindings_add(world, "jump", 0, &(pn_binding){{PN_CONTROL_KEY, PN_KEY_J}}, NULL));
    SEND(world, PN_INPUT_KEY_DOWN, .code = PN_KEY_J);
    SEND(world, PN_INPUT_PAD_AXIS, 1, PN_AXIS_LEFT_X, -0.125f);
    pn_world_tick(world);
    assert_button(pn_input_action(world, "jump", 1), PRESSED | HELD);
    assert_float_equal(pn_input_axis(world, "steer", 1), -0.125f, 0);
    pn_world_destroy(world);
}

static void the_file_wins_over_c(void** state)
{
    fixture* self = *state;
    fixture_write(self, "resources/input.json", "{\"actions\": {\"jump\": [{\"key\": \"j\"}]}}");
    pn_action_define(self->world, "dash", jump, 2, NULL);
    pn_action_define(self->world, "jump", jump, 2, NULL);
    pn_binding bindings[PN_MAX_BINDINGS];
    assert_int_equal(pn_bindings_get(self->world, "jump", 1, bindings), 1);
    assert_int_equal(bindings[0].control.code, PN_KEY_J);
    assert_string_equal(pn_action_name(self->world, 1), "dash");
    assert_null(pn_action_name(self->world, 2));
}

static void a_binding_that_cannot_be_is_refused(void** state)
{
    fixture* self = *state;
    const pn_binding unsound[] = {
        {{0}},
        {{PN_CONTROL_KEY, PN_KEY_COUNT}},
        {{PN_CONTROL_PAD, -1}},
        {{PN_CONTROL_WHEEL}},
        {{PN_CONTROL_TOUCH, 1, .area = {0, 0, NAN, 1}}},
        {jump[0].control, .with = {{PN_CONTROL_MOUSE, 0}}},
        {jump[0].control, .player = PN_MAX_PLAYERS + 1},
        {jump[0].control, .dead_zone = NAN},
    };
    for (size_t i = 0; i < PNI_COUNT(unsound); i++) {
        assert_false(pn_action_define(self->world, "jump", &unsound[i], 1, &(pn_error){0}));
    }
    assert_null(pn_action_name(self->world, 0));
}

static void a_choice_outlives_the_world(void** state)
{
    fixture* self = *state;
    pn_action_define(self->world, "jump", jump, 2, NULL);
    assert_true(pn_bindings_set(self->world, "jump", 2, &(pn_binding){{PN_CONTROL_MOUSE, 3}}, 1, NULL));

    pn_world_def def = fixture_world_def(self);
    pn_world* later = pn_world_create(&def);
    pn_plugin_add(later, &pn_input_plugin);
    pn_project_set(later, self->folder);
    pn_action_define(later, "jump", jump, 2, NULL);
    SEND(later, PN_INPUT_MOUSE_DOWN, .code = 3);
    pn_world_tick(later);
    assert_button(pn_input_action(later, "jump", 1), AT_REST);
    assert_button(pn_input_action(later, "jump", 2), PRESSED | HELD);
    pn_world_destroy(later);
}

typedef struct tally {
    int presses, releases;
} tally;

static void count_edges(pn_world* world, void* context)
{
    pn_button_state button = pn_input_action(world, "jump", 1);
    ((tally*)context)->presses += button.pressed;
    ((tally*)context)->releases += button.released;
}

static void each_press_reaches_one_tick_and_one_frame(void** state)
{
    fixture* self = *state;
    tally ticks = {0};
    tally frames = {0};
    pn_action_define(self->world, "jump", jump, 2, NULL);
    pn_system_add(self->world, &(pn_system){"ticks", PN_PHASE_UPDATE, count_edges, &ticks});
    pn_system_add(self->world, &(pn_system){"frames", PN_PHASE_FRAME, count_edges, &frames});
    uint64_t seed = 1;
    int changes = 0;
    while (changes < 2000) {
        uint64_t roll = pni_random(&seed) % 3;
        if (roll == 0) {
            SEND(self->world, changes++ % 2 ? PN_INPUT_KEY_UP : PN_INPUT_KEY_DOWN, .code = PN_KEY_SPACE);
        } else {
            roll == 1 ? fixture_tick(self, 1) : pn_world_frame(self->world, 0.01f);
        }
    }
    for (int i = 0; i < 100; i++) {
        pn_world_update(self->world, 1.0f / 60);
    }
    assert_int_equal(ticks.presses, 1000);
    assert_int_equal(ticks.releases, 1000);
    assert_memory_equal(&frames, &ticks, sizeof ticks);
}

static pn_control random_control(uint64_t* seed)
{
    const pn_control controls[] = {
        {PN_CONTROL_KEY, PN_KEY_A},
        {PN_CONTROL_KEY, PN_KEY_MINUS},
        {PN_CONTROL_MOUSE, PN_MOUSE_BACK},
        {PN_CONTROL_WHEEL, .sign = -1},
        {PN_CONTROL_PAD, PN_PAD_A},
        {PN_CONTROL_PAD_AXIS, PN_AXIS_RIGHT_Y, -1},
        {PN_CONTROL_PAD_AXIS, PN_AXIS_LEFT_TRIGGER},
        {PN_CONTROL_TOUCH, PN_MAX_FINGERS},
        {PN_CONTROL_TOUCH, .area = {-1.5f, 2, 30, 0.1f}},
    };
    return controls[pni_random(seed) % PNI_COUNT(controls)];
}

static void any_binding_reads_back_as_it_was_written(void** state)
{
    (void)state;
    const float dead_zones[] = {0, 0.3f, PN_NO_DEAD_ZONE};
    uint64_t seed = 2;
    for (int i = 0; i < 2000; i++) {
        pn_binding binding = {.player = i % 3, .dead_zone = dead_zones[i / 3 % 3], .invert = i % 5 == 0};
        binding.control = i % 7 == 0 ? binding.control : random_control(&seed);
        binding.negative = i % 7 < 3 ? random_control(&seed) : binding.negative;
        for (int key = 0; key < i % 4; key++) {
            binding.with[key] = random_control(&seed);
        }
        pni_arena arena = {0};
        pni_value value = pni_binding_value(&binding, &arena);
        pn_binding read;
        assert_true(pni_binding_parse(&value, &read, &(pn_error){0}));
        assert_memory_equal(&read, &binding, offsetof(pn_binding, invert) + sizeof binding.invert);
        pni_arena_free(&arena);
    }
}

static void losing_focus_releases_fingers_and_held_actions(void** state)
{
    fixture* self = *state;
    pn_action_define(self->world, "jump", jump, 2, NULL);
    SEND(self->world, PN_INPUT_ACTION, 1, .text = "jump", .value = 1);
    SEND(self->world, PN_INPUT_TOUCH_DOWN, 2);
    fixture_tick(self, 1);
    SEND(self->world, PN_INPUT_FOCUS_LOST);
    fixture_tick(self, 1);
    assert_button(pn_input_action(self->world, "jump", 1), RELEASED);
    assert_button(pn_input_touch(self->world, 2).button, RELEASED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ACTION_TEST(a_world_without_a_project_has_actions),
        ACTION_TEST(the_file_wins_over_c),
        ACTION_TEST(a_binding_that_cannot_be_is_refused),
        ACTION_TEST(a_choice_outlives_the_world),
        ACTION_TEST(each_press_reaches_one_tick_and_one_frame),
        ACTION_TEST(any_binding_reads_back_as_it_was_written),
        ACTION_TEST(losing_focus_releases_fingers_and_held_actions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
