#include "base/numbers.h"
#include "input/buttons.h"
#include "input/names.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#define SEND(self, ...) pn_input_send((self)->world, &(pn_input_event){.kind = __VA_ARGS__})

static void send_space(const fixture* self, bool down)
{
    SEND(self, down ? PN_INPUT_KEY_DOWN : PN_INPUT_KEY_UP, .code = PN_KEY_SPACE);
}

static pn_button_state space_after_tick(const fixture* self)
{
    fixture_tick(self, 1);
    return pn_input_key(self->world, PN_KEY_SPACE);
}

static void a_key_is_pressed_then_held_then_released(void** state)
{
    fixture* self = *state;
    send_space(self, true);
    assert_button(pn_input_key(self->world, PN_KEY_SPACE), AT_REST);
    assert_button(space_after_tick(self), PRESSED | HELD);
    assert_button(space_after_tick(self), HELD);
    send_space(self, false);
    assert_button(pn_input_key(self->world, PN_KEY_SPACE), HELD);
    assert_button(space_after_tick(self), RELEASED);
    assert_button(space_after_tick(self), AT_REST);
}

static void a_tap_within_a_tick_is_seen_once(void** state)
{
    fixture* self = *state;
    send_space(self, true);
    send_space(self, false);
    assert_button(space_after_tick(self), TAPPED);
    assert_button(space_after_tick(self), AT_REST);
}

static void a_second_press_waits_and_holds_up_no_other_key(void** state)
{
    fixture* self = *state;
    send_space(self, true);
    send_space(self, false);
    send_space(self, true);
    SEND(self, PN_INPUT_KEY_DOWN, .code = PN_KEY_A);
    assert_button(space_after_tick(self), TAPPED);
    assert_button(pn_input_key(self->world, PN_KEY_A), PRESSED | HELD);
    assert_button(space_after_tick(self), PRESSED | HELD);
    assert_button(space_after_tick(self), HELD);
}

static void a_held_key_can_be_released_and_pressed_within_a_tick(void** state)
{
    fixture* self = *state;
    send_space(self, true);
    fixture_tick(self, 1);
    send_space(self, false);
    send_space(self, true);
    assert_button(space_after_tick(self), RELEASED | PRESSED | HELD);
    assert_button(space_after_tick(self), HELD);
}

static void a_repeat_is_no_press_and_a_stray_release_is_nothing(void** state)
{
    fixture* self = *state;
    send_space(self, false);
    assert_button(space_after_tick(self), AT_REST);
    send_space(self, true);
    send_space(self, true);
    assert_button(space_after_tick(self), PRESSED | HELD);
    send_space(self, true);
    assert_button(space_after_tick(self), HELD);
}

static void every_press_and_release_reaches_exactly_one_tick(void** state)
{
    fixture* self = *state;
    uint64_t random = 1;
    bool down = false;
    int sent = 0, presses = 0, releases = 0;
    for (int tick = 0; tick < 4000; tick++) {
        for (uint64_t events = tick < 2000 ? pni_random(&random) % 8 : 0; events > 0; events--) {
            bool next = pni_random(&random) % 2;
            sent += next && !down;
            down = next;
            send_space(self, down);
        }
        pn_button_state space = space_after_tick(self);
        presses += space.pressed;
        releases += space.released;
    }
    assert_true(sent > 1000);
    assert_int_equal(presses, sent);
    assert_int_equal(releases, sent - down);
}

static void losing_focus_releases_keys_and_the_mouse_but_loses_no_press(void** state)
{
    fixture* self = *state;
    SEND(self, PN_INPUT_KEY_DOWN, .code = PN_KEY_RGUI);
    SEND(self, PN_INPUT_MOUSE_DOWN, .code = PN_MOUSE_FORWARD);
    SEND(self, PN_INPUT_PAD_DOWN, .device = 1, .code = PN_PAD_A);
    fixture_tick(self, 1);
    send_space(self, true);
    SEND(self, PN_INPUT_FOCUS_LOST);
    assert_button(space_after_tick(self), TAPPED);
    assert_button(pn_input_key(self->world, PN_KEY_RGUI), RELEASED);
    assert_button(pn_input_key(self->world, PN_KEY_A), AT_REST);
    assert_button(pn_input_mouse(self->world, PN_MOUSE_FORWARD), RELEASED);
    assert_button(pn_input_pad(self->world, 1, PN_PAD_A), HELD);
}

static void the_mouse_rests_on_whole_pixels(void** state)
{
    fixture* self = *state;
    SEND(self, PN_INPUT_MOUSE_MOVE, .position = {1, 1});
    SEND(self, PN_INPUT_MOUSE_MOVE, .position = {10.9f, -0.25f});
    assert_mouse_at(self->world, 0, 0);
    fixture_tick(self, 2);
    assert_mouse_at(self->world, 10, -1);
}

static void scroll_and_text_add_up_and_last_one_tick(void** state)
{
    fixture* self = *state;
    char typed[] = "hé";
    SEND(self, PN_INPUT_SCROLL, .value = 2);
    SEND(self, PN_INPUT_SCROLL, .value = -0.5f);
    SEND(self, PN_INPUT_TEXT, .text = typed);
    typed[0] = 'x';
    SEND(self, PN_INPUT_TEXT, .text = "llo");
    assert_string_equal(pn_input_text(self->world), "");
    fixture_tick(self, 1);
    assert_float_equal(pn_input_scroll(self->world), 1.5f, 0);
    const char* borrowed = pn_input_text(self->world);
    SEND(self, PN_INPUT_TEXT, .text = "!");
    assert_string_equal(borrowed, "héllo");
    fixture_tick(self, 1);
    assert_float_equal(pn_input_scroll(self->world), 0, 0);
    assert_string_equal(pn_input_text(self->world), "!");
    fixture_tick(self, 1);
    assert_string_equal(pn_input_text(self->world), "");
}

static void a_lost_pad_comes_to_rest_and_others_do_not(void** state)
{
    fixture* self = *state;
    for (int pad = PN_MAX_PADS - 1; pad <= PN_MAX_PADS; pad++) {
        SEND(self, PN_INPUT_PAD_DOWN, .device = pad, .code = PN_PAD_TOUCHPAD);
        SEND(self, PN_INPUT_PAD_AXIS, .device = pad, .code = PN_AXIS_LEFT_Y, .value = -0.5f);
    }
    fixture_tick(self, 1);
    SEND(self, PN_INPUT_PAD_LOST, .device = PN_MAX_PADS - 1);
    fixture_tick(self, 1);
    assert_button(pn_input_pad(self->world, PN_MAX_PADS - 1, PN_PAD_TOUCHPAD), RELEASED);
    assert_float_equal(pn_input_pad_axis(self->world, PN_MAX_PADS - 1, PN_AXIS_LEFT_Y), 0, 0);
    assert_button(pn_input_pad(self->world, PN_MAX_PADS, PN_PAD_TOUCHPAD), HELD);
    assert_float_equal(pn_input_pad_axis(self->world, PN_MAX_PADS, PN_AXIS_LEFT_Y), -0.5f, 0);
}

static void only_the_first_finger_is_the_mouse(void** state)
{
    fixture* self = *state;
    SEND(self, PN_INPUT_TOUCH_DOWN, .device = 1, .position = {30, 40});
    SEND(self, PN_INPUT_TOUCH_DOWN, .device = 2, .position = {50, 60});
    SEND(self, PN_INPUT_TOUCH_UP, .device = 2);
    fixture_tick(self, 1);
    assert_button(pn_input_mouse(self->world, PN_MOUSE_LEFT), PRESSED | HELD);
    SEND(self, PN_INPUT_TOUCH_UP, .device = 1);
    fixture_tick(self, 1);
    assert_button(pn_input_mouse(self->world, PN_MOUSE_LEFT), RELEASED);
    assert_mouse_at(self->world, 30, 40);
}

static void what_does_not_exist_is_at_rest(void** state)
{
    fixture* self = *state;
    const int absent[] = {INT_MIN, -1, PN_KEY_COUNT, INT_MAX};
    for (const int* code = absent; code < absent + 4; code++) {
        for (pn_input_kind kind = PN_INPUT_KEY_DOWN; kind <= PN_INPUT_FOCUS_LOST; kind++) {
            SEND(self, kind, .device = *code, .code = *code, .value = 1);
            SEND(self, kind, .device = 1, .code = *code, .value = 1);
            fixture_tick(self, 1);
            assert_button(pn_input_key(self->world, (pn_key)*code), AT_REST);
            assert_button(pn_input_mouse(self->world, (pn_mouse_button)*code), AT_REST);
            assert_button(pn_input_pad(self->world, *code, PN_PAD_A), AT_REST);
            assert_button(pn_input_pad(self->world, 1, (pn_pad_button)*code), AT_REST);
            assert_true(pn_input_pad_axis(self->world, *code, PN_AXIS_LEFT_X) == 0);
            assert_true(pn_input_pad_axis(self->world, 1, (pn_pad_axis)*code) == 0);
        }
    }
    SEND(self, PN_INPUT_KEY_DOWN, .code = PN_KEY_NONE);
    fixture_tick(self, 1);
    assert_button(pn_input_key(self->world, pn_key_named("no such key")), AT_REST);
}

static void wild_numbers_never_reach_the_game(void** state)
{
    fixture* self = *state;
    SEND(self, PN_INPUT_MOUSE_MOVE, .position = {NAN, INFINITY});
    SEND(self, PN_INPUT_SCROLL, .value = NAN);
    SEND(self, PN_INPUT_PAD_AXIS, .device = 1, .code = PN_AXIS_LEFT_X, .value = NAN);
    SEND(self, PN_INPUT_PAD_AXIS, .device = 1, .code = PN_AXIS_RIGHT_Y, .value = -7);
    SEND(self, PN_INPUT_PAD_AXIS, .device = 1, .code = PN_AXIS_LEFT_TRIGGER, .value = -1);
    fixture_tick(self, 1);
    pn_vec2 mouse = pn_input_mouse_position(self->world);
    assert_true(isfinite(mouse.x) && isfinite(mouse.y));
    assert_true(pn_input_scroll(self->world) == 0);
    assert_true(pn_input_pad_axis(self->world, 1, PN_AXIS_LEFT_X) == 0);
    assert_true(pn_input_pad_axis(self->world, 1, PN_AXIS_RIGHT_Y) == -1);
    assert_true(pn_input_pad_axis(self->world, 1, PN_AXIS_LEFT_TRIGGER) == 0);
}

static void the_cursor_starts_visible(void** state)
{
    fixture* self = *state;
    assert_true(pn_cursor_visible(self->world));
    pn_cursor_set_visible(self->world, false);
    assert_false(pn_cursor_visible(self->world));
}

static void every_listed_name_is_found(void** state)
{
    (void)state;
    for (size_t i = 0; i < pni_key_names.count; i++) {
        assert_int_equal(pn_key_named(pni_key_names.items[i].name), pni_key_names.items[i].code);
    }
    for (size_t i = 0; i < pni_pad_button_names.count; i++) {
        const pni_input_name* entry = &pni_pad_button_names.items[i];
        assert_int_equal(pn_pad_button_named(entry->name), entry->code);
    }
    for (size_t i = 0; i < pni_pad_axis_names.count; i++) {
        const pni_input_name* entry = &pni_pad_axis_names.items[i];
        assert_int_equal(pn_pad_axis_named(entry->name), entry->code);
    }
}

static void add_up_delta(pn_world* world, void* sum)
{
    *(float*)sum += pn_input_mouse_delta(world).x;
}

static void each_count_reaches_one_tick_and_one_frame_at_any_rate(void** state)
{
    fixture* self = *state;
    float in_ticks = 0;
    float in_frames = 0;
    pn_system_add(self->world, &(pn_system){"ticks", PN_PHASE_UPDATE, add_up_delta, &in_ticks});
    pn_system_add(self->world, &(pn_system){"frames", PN_PHASE_RENDER, add_up_delta, &in_frames});
    uint64_t seed = 3;
    SEND(self, PN_INPUT_MOUSE_MOVE, .position = {100, 0});
    pn_world_update(self->world, 0.02f);
    for (int i = 1; i <= 200; i++) {
        SEND(self, PN_INPUT_MOUSE_DELTA, .position = {3, NAN});
        SEND(self, PN_INPUT_MOUSE_MOVE, .position = {100 + (float)i, 0});
        pn_world_update(self->world, pni_random_between(&seed, 0, i % 20 < 10 ? 0.005f : 0.08f));
    }
    fixture_tick(self, 1);
    assert_true(in_ticks == 800 && in_frames == 800);
    assert_true(pn_input_mouse_delta(self->world).y == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        INPUT_TEST(a_key_is_pressed_then_held_then_released),
        INPUT_TEST(a_tap_within_a_tick_is_seen_once),
        INPUT_TEST(a_second_press_waits_and_holds_up_no_other_key),
        INPUT_TEST(a_held_key_can_be_released_and_pressed_within_a_tick),
        INPUT_TEST(a_repeat_is_no_press_and_a_stray_release_is_nothing),
        INPUT_TEST(every_press_and_release_reaches_exactly_one_tick),
        INPUT_TEST(losing_focus_releases_keys_and_the_mouse_but_loses_no_press),
        INPUT_TEST(the_mouse_rests_on_whole_pixels),
        INPUT_TEST(scroll_and_text_add_up_and_last_one_tick),
        INPUT_TEST(a_lost_pad_comes_to_rest_and_others_do_not),
        INPUT_TEST(only_the_first_finger_is_the_mouse),
        INPUT_TEST(what_does_not_exist_is_at_rest),
        INPUT_TEST(wild_numbers_never_reach_the_game),
        INPUT_TEST(the_cursor_starts_visible),
        INPUT_TEST(each_count_reaches_one_tick_and_one_frame_at_any_rate),
        INPUT_TEST(every_listed_name_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
