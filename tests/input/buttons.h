// Checks all three flags of a button at once.
#pragma once

#include "pinion/input.h"
#include "support/fixture.h"

enum {
    AT_REST = 0,
    HELD = 1,
    PRESSED = 2,
    RELEASED = 4,
    TAPPED = PRESSED | HELD | RELEASED,
};

static inline int flags_of(pn_button_state button)
{
    return button.held * HELD | button.pressed * PRESSED | button.released * RELEASED;
}

#define assert_button(button, flags) assert_int_equal(flags_of(button), flags)

static inline int set_up_input(void** state)
{
    fixture_set_up(state);
    pn_plugin_add(((fixture*)*state)->world, &pn_input_plugin);
    return 0;
}

#define INPUT_TEST(function) cmocka_unit_test_setup_teardown(function, set_up_input, fixture_tear_down)

static inline void assert_mouse_at(const pn_world* world, float x, float y)
{
    assert_float_equal(pn_input_mouse_position(world).x, x, 0);
    assert_float_equal(pn_input_mouse_position(world).y, y, 0);
}
