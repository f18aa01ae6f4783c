#include "input/buttons.h"
#include "platform/desk.h"

#include <SDL.h>

static void send_finger(desk* self, Uint32 type, SDL_FingerID id, float x, float y)
{
    SDL_Event event = {.tfinger = {.type = type, .touchId = 1, .fingerId = id, .x = x, .y = y}};
    assert_int_equal(SDL_PushEvent(&event), 1);
    desk_tick_when(self, true);
}

static void a_finger_takes_the_lowest_free_number(void** state)
{
    desk* self = *state;
    send_finger(self, SDL_FINGERDOWN, 70, 0.5f, 0.25f);
    assert_mouse_at(self->world, 160, 50);
    send_finger(self, SDL_FINGERDOWN, 71, 0, 0);
    send_finger(self, SDL_FINGERUP, 70, 0.5f, 0.25f);
    assert_button(pn_input_touch(self->world, 1).button, RELEASED);
    send_finger(self, SDL_FINGERMOTION, 71, 0.25f, 0.5f);
    assert_float_equal(pn_input_touch(self->world, 2).position.x, 80, 0);
    assert_float_equal(pn_input_touch(self->world, 2).motion.y, 100, 0);
    send_finger(self, SDL_FINGERDOWN, 72, 0, 0);
    assert_button(pn_input_touch(self->world, 1).button, PRESSED | HELD);
}

static void fingers_beyond_the_last_are_ignored(void** state)
{
    desk* self = *state;
    for (int id = 0; id <= PN_MAX_FINGERS; id++) {
        send_finger(self, SDL_FINGERDOWN, id, 0, 0);
    }
    send_finger(self, SDL_FINGERUP, PN_MAX_FINGERS, 0, 0);
    assert_int_equal(self->events[PN_INPUT_TOUCH_DOWN], PN_MAX_FINGERS);
    assert_int_equal(self->events[PN_INPUT_TOUCH_UP], 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_finger_takes_the_lowest_free_number),
        DESK_TEST(fingers_beyond_the_last_are_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
