#include "base/memory.h"
#include "input/buttons.h"

#include <stdio.h>
#include <string.h>

static bool play_bytes(const fixture* self, const char* text, size_t size, pn_error* error)
{
    fixture_write_bytes(self, "moves.txt", text, size);
    char path[300];
    snprintf(path, sizeof path, "%s/moves.txt", self->folder);
    return pn_input_play(self->world, path, error);
}

static void play(const fixture* self, const char* text)
{
    pn_error error;
    if (!play_bytes(self, text, strlen(text), &error)) {
        fail_msg("line %d: %s", error.line, error.message);
    }
}

static void run_through_tick(const fixture* self, int tick)
{
    fixture_tick(self, tick + 1 - (int)pn_world_ticks(self->world));
}

static void each_event_reaches_the_tick_that_it_names(void** state)
{
    fixture* self = *state;
    play(self, "0 key_down space\n12 key_up space\n20 mouse_move 320 180\n21 mouse_down 3\n22 mouse_up 3\n"
               "30 scroll 1\n31 text héllo\n40 pad_down 2 a\n41 pad_up 2 a\n42 pad_axis 1 leftx -0.5\n"
               "50 touch_down 1 32 18\n51 touch_up 1\n");
    run_through_tick(self, 0);
    assert_button(pn_input_key(self->world, PN_KEY_SPACE), PRESSED | HELD);
    run_through_tick(self, 12);
    assert_button(pn_input_key(self->world, PN_KEY_SPACE), RELEASED);
    run_through_tick(self, 19);
    assert_mouse_at(self->world, 0, 0);
    run_through_tick(self, 20);
    assert_mouse_at(self->world, 320, 180);
    run_through_tick(self, 21);
    assert_button(pn_input_mouse(self->world, PN_MOUSE_RIGHT), PRESSED | HELD);
    run_through_tick(self, 22);
    assert_button(pn_input_mouse(self->world, PN_MOUSE_RIGHT), RELEASED);
    run_through_tick(self, 30);
    assert_float_equal(pn_input_scroll(self->world), 1, 0);
    run_through_tick(self, 31);
    assert_string_equal(pn_input_text(self->world), "héllo");
    run_through_tick(self, 40);
    assert_button(pn_input_pad(self->world, 2, PN_PAD_A), PRESSED | HELD);
    run_through_tick(self, 41);
    assert_button(pn_input_pad(self->world, 2, PN_PAD_A), RELEASED);
    run_through_tick(self, 42);
    assert_float_equal(pn_input_pad_axis(self->world, 1, PN_AXIS_LEFT_X), -0.5f, 0);
    run_through_tick(self, 50);
    assert_button(pn_input_mouse(self->world, PN_MOUSE_LEFT), PRESSED | HELD);
    assert_mouse_at(self->world, 32, 18);
    run_through_tick(self, 51);
    assert_button(pn_input_mouse(self->world, PN_MOUSE_LEFT), RELEASED);
}

static void a_file_is_read_as_people_type_it(void** state)
{
    fixture* self = *state;
    play(self, "\xEF\xBB\xBF# jump\r\n"
               "\r\n"
               " \t \r\n"
               "  001\tKEY_DOWN   Space   # and hold\r\n"
               "1 key_down ;#semicolon\r"
               "1 scroll +1.5\n"
               "1 Pad_Axis 1 LeftX .25");
    run_through_tick(self, 1);
    assert_button(pn_input_key(self->world, PN_KEY_SPACE), PRESSED | HELD);
    assert_button(pn_input_key(self->world, PN_KEY_SEMICOLON), PRESSED | HELD);
    assert_float_equal(pn_input_scroll(self->world), 1.5f, 0);
    assert_float_equal(pn_input_pad_axis(self->world, 1, PN_AXIS_LEFT_X), 0.25f, 0);
}

static void lines_play_by_tick_and_then_in_the_order_written(void** state)
{
    fixture* self = *state;
    play(self, "9 key_up a\n3 text b\n3 text a\n2 key_down a\n3 text c\n");
    run_through_tick(self, 3);
    assert_button(pn_input_key(self->world, PN_KEY_A), HELD);
    assert_string_equal(pn_input_text(self->world), "bac");
    run_through_tick(self, 9);
    assert_button(pn_input_key(self->world, PN_KEY_A), RELEASED);
}

static void text_is_the_rest_of_its_line(void** state)
{
    fixture* self = *state;
    play(self, "0 text     We are  #1 \r\n1 text  \n2 text #\n");
    run_through_tick(self, 0);
    assert_string_equal(pn_input_text(self->world), "We are  #1 ");
    run_through_tick(self, 1);
    assert_string_equal(pn_input_text(self->world), " ");
    run_through_tick(self, 2);
    assert_string_equal(pn_input_text(self->world), "#");
}

static void a_later_file_replaces_the_first_and_catches_up(void** state)
{
    fixture* self = *state;
    play(self, "");
    play(self, "0 text first\n5 text never\n");
    run_through_tick(self, 4);
    play(self, "1 text late\n");
    run_through_tick(self, 5);
    assert_string_equal(pn_input_text(self->world), "late");
}

static void a_bad_line_is_named_and_nothing_plays(void** state)
{
    fixture* self = *state;
    const char* const cases[][2] = {
        {"5 keydown a", "there is no event \"keydown\"; did you mean \"key_down\"?"},
        {"5 key_down spcae", "there is no key \"spcae\"; did you mean \"space\"?"},
        {"5 pad_down 1 strat", "there is no pad button \"strat\"; did you mean \"start\"?"},
        {"5 pad_axis 1 left_x 1", "there is no pad axis \"left_x\"; did you mean \"leftx\"?"},
        {"key_down a", "the tick must be a whole number from 0 to 2147483647, not \"key_down\""},
        {"-1 key_down a", "the tick must be"},
        {"1.5 key_down a", "the tick must be"},
        {"99999999999999999999 key_down a", "the tick must be"},
        {"5", "the event is missing"},
        {"5 key_up # a", "the key is missing; a line looks like \"10 key_up space\""},
        {"5 key_down a b", "\"b\" is left over"},
        {"5 mouse_move 1", "the y position is missing"},
        {"5 mouse_move nan 1", "the x position must be a number"},
        {"5 mouse_down left", "the mouse button must be a whole number from 1 to 5"},
        {"5 mouse_down 0", "from 1 to 5"},
        {"5 scroll +-1", "the amount must be a number"},
        {"5 pad_down a", "the pad must be a whole number from 1 to 8"},
        {"5 pad_down 9 a", "from 1 to 8"},
        {"5 pad_axis 1 leftx 0,5", "the value must be a number from -1 to 1, not \"0,5\""},
        {"5 pad_axis 1 lefttrigger -1", "from 0 to 1"},
        {"5 touch_up 0", "the finger must be"},
        {"5 text", "the text is missing"},
        {"5 text h\xE9llo", "not UTF-8"},
    };
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        char text[128];
        snprintf(text, sizeof text, "0 key_down z\r\n\r\n%s\r\n", cases[i][0]);
        pn_error error;
        assert_false(play_bytes(self, text, strlen(text), &error));
        assert_contains(error.message, cases[i][1]);
        assert_contains(error.file, "moves.txt");
        assert_int_equal(error.line, 3);
    }
    fixture_tick(self, 1);
    assert_button(pn_input_key(self->world, PN_KEY_Z), AT_REST);
}

static void a_file_that_is_not_text_is_refused(void** state)
{
    fixture* self = *state;
    pn_error error;
    assert_false(play_bytes(self, "\xFF\xFE#\0", 4, &error));
    assert_contains(error.message, "UTF-16");
    assert_false(play_bytes(self, "0 text a\0b", 10, &error));
    assert_contains(error.message, "zero byte");
    assert_false(pn_input_play(self->world, self->folder, &error));
    assert_string_equal(error.file, self->folder);
    assert_contains(error.message, "cannot be read");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        INPUT_TEST(each_event_reaches_the_tick_that_it_names),
        INPUT_TEST(a_file_is_read_as_people_type_it),
        INPUT_TEST(lines_play_by_tick_and_then_in_the_order_written),
        INPUT_TEST(text_is_the_rest_of_its_line),
        INPUT_TEST(a_later_file_replaces_the_first_and_catches_up),
        INPUT_TEST(a_bad_line_is_named_and_nothing_plays),
        INPUT_TEST(a_file_that_is_not_text_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
