#include "input/buttons.h"
#include "platform/desk.h"

#include <SDL.h>

static void show_first_frame(desk* self)
{
    pni_window_present(self->window);
    desk_poll(self);
}

static SDL_Joystick* plug_in(desk* self)
{
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                           SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick* pad = SDL_JoystickOpen(device);
    assert_non_null(pad);
    desk_tick_when(self, true);
    return pad;
}

static void unplug(desk* self, SDL_Joystick* pad)
{
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad)) {
            SDL_JoystickDetachVirtual(device);
        }
    }
    SDL_JoystickClose(pad);
    desk_tick_when(self, true);
}

// The pad that the world sees a press on, or 0.
static int number_of(desk* self, SDL_Joystick* pad)
{
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_START, SDL_PRESSED);
    desk_poll(self);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_START, SDL_RELEASED);
    desk_tick_when(self, true);
    int number = PN_MAX_PADS;
    while (number > 0 && !pn_input_pad(self->world, number, PN_PAD_START).pressed) {
        number--;
    }
    return number;
}

static void the_first_frame_does_not_wait_for_pads(void** state)
{
    desk* self = *state;
    assert_int_equal(SDL_WasInit(0), SDL_INIT_VIDEO | SDL_INIT_EVENTS);
    show_first_frame(self);
    assert_true(SDL_WasInit(SDL_INIT_GAMECONTROLLER));
}

static void a_pad_that_was_there_at_the_start_is_found(void** state)
{
    desk* self = *state;
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_JOYSTICK), 0);
    SDL_Joystick* pad = plug_in(self);
    show_first_frame(self);
    assert_int_equal(number_of(self, pad), 1);
    unplug(self, pad);
    SDL_QuitSubSystem(SDL_INIT_JOYSTICK);
}

static void names_are_those_of_sdl(void** state)
{
    (void)state;
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++) {
        assert_int_equal(pn_pad_button_named(SDL_GameControllerGetStringForButton(button)), button);
    }
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++) {
        assert_int_equal(pn_pad_axis_named(SDL_GameControllerGetStringForAxis(axis)), axis);
    }
}

static void sticks_and_triggers_reach_their_ends(void** state)
{
    desk* self = *state;
    show_first_frame(self);
    SDL_Joystick* pad = plug_in(self);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MAX);
    desk_tick_when(self, true);
    assert_true(pn_input_pad_axis(self->world, 1, PN_AXIS_LEFT_X) == -1);
    assert_true(pn_input_pad_axis(self->world, 1, PN_AXIS_LEFT_Y) == 0);
    assert_true(pn_input_pad_axis(self->world, 1, PN_AXIS_RIGHT_Y) == 1);
    assert_true(pn_input_pad_axis(self->world, 1, PN_AXIS_LEFT_TRIGGER) == 1);
    assert_true(pn_input_pad_axis(self->world, 1, PN_AXIS_RIGHT_TRIGGER) == 0);
    unplug(self, pad);
}

static void unplugging_releases_what_a_pad_held(void** state)
{
    desk* self = *state;
    show_first_frame(self);
    SDL_Joystick* pad = plug_in(self);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX);
    desk_tick_when(self, true);
    assert_button(pn_input_pad(self->world, 1, PN_PAD_LEFT), PRESSED | HELD);
    unplug(self, pad);
    assert_int_equal(self->events[PN_INPUT_PAD_LOST], 1);
    assert_button(pn_input_pad(self->world, 1, PN_PAD_LEFT), RELEASED);
    assert_true(pn_input_pad_axis(self->world, 1, PN_AXIS_LEFT_Y) == 0);
}

static void a_pad_takes_the_lowest_free_number_and_keeps_it(void** state)
{
    desk* self = *state;
    show_first_frame(self);
    SDL_Joystick* pads[PN_MAX_PADS + 1];
    for (int i = 0; i <= PN_MAX_PADS; i++) {
        pads[i] = plug_in(self);
        assert_int_equal(number_of(self, pads[i]), i < PN_MAX_PADS ? i + 1 : 0);
    }
    unplug(self, pads[PN_MAX_PADS]);
    assert_int_equal(self->events[PN_INPUT_PAD_LOST], 0);
    unplug(self, pads[1]);
    assert_int_equal(number_of(self, pads[2]), 3);
    pads[1] = plug_in(self);
    assert_int_equal(number_of(self, pads[1]), 2);
    for (int i = 0; i < PN_MAX_PADS; i++) {
        unplug(self, pads[i]);
    }
}

int main(void)
{
    // Virtual pads have no vendor. Real ones would take the numbers that the tests expect.
    setenv(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000", 1);
    const struct CMUnitTest tests[] = {
        DESK_TEST(the_first_frame_does_not_wait_for_pads),
        DESK_TEST(a_pad_that_was_there_at_the_start_is_found),
        DESK_TEST(names_are_those_of_sdl),
        DESK_TEST(sticks_and_triggers_reach_their_ends),
        DESK_TEST(unplugging_releases_what_a_pad_held),
        DESK_TEST(a_pad_takes_the_lowest_free_number_and_keeps_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
