#include "input/buttons.h"
#include "input/typing.h"
#include "platform/desk.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <signal.h>

#define THE_WINDOW "search --name " DESK_TITLE " "

static void a_window_is_seen_at_its_size_and_can_be_resized(void** state)
{
    desk* self = *state;
    assert_true(pni_window_is_seen(self->window));
    assert_int_equal(pni_window_size(self->window).width, 320);
    assert_int_equal(pni_window_size(self->window).height, 200);
    assert_true(SDL_GetWindowFlags(SDL_GL_GetCurrentWindow()) & SDL_WINDOW_RESIZABLE);
    display_xdotool(THE_WINDOW "windowsize 500 300");
    desk_tick_when(self, pni_window_size(self->window).width == 500);
    assert_int_equal(pni_window_size(self->window).height, 300);
}

static void a_window_too_big_for_the_desktop_shrinks_in_proportion(void** state)
{
    desk* self = *state;
    const pni_size cases[][2] = {
        {{DISPLAY_WIDTH * 2, 400}, {DISPLAY_WIDTH, 200}},
        {{DISPLAY_WIDTH * 2, DISPLAY_HEIGHT * 4}, {DISPLAY_WIDTH / 2, DISPLAY_HEIGHT}},
        {{INT32_MAX, 1}, {DISPLAY_WIDTH, 1}},
        {{0, -5}, {1, 1}},
    };
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        pni_window_close(self->window);
        self->window = open_window(cases[i][0].width, cases[i][0].height);
        assert_int_equal(pni_window_size(self->window).width, cases[i][1].width);
        assert_int_equal(pni_window_size(self->window).height, cases[i][1].height);
    }
}

static void a_tap_between_ticks_is_one_press(void** state)
{
    desk* self = *state;
    display_xdotool("key space");
    desk_tick_when(self, self->events[PN_INPUT_KEY_UP] == 1);
    assert_button(pn_input_key(self->world, PN_KEY_SPACE), TAPPED);
    desk_tick_when(self, true);
    assert_button(pn_input_key(self->world, PN_KEY_SPACE), AT_REST);
}

static void a_held_key_types_again_but_is_pressed_once(void** state)
{
    desk* self = *state;
    display_xdotool("keydown a");
    desk_tick_when(self, self->events[PN_INPUT_TEXT] >= 3);
    assert_contains(pn_input_text(self->world), "aaa");
    assert_button(pn_input_key(self->world, PN_KEY_A), PRESSED | HELD);
    assert_int_equal(self->events[PN_INPUT_KEY_DOWN], 1);
    display_xdotool("keyup a");
    desk_tick_when(self, self->events[PN_INPUT_KEY_UP] == 1);
    assert_button(pn_input_key(self->world, PN_KEY_A), RELEASED);
}

static void keys_have_their_names(void** state)
{
    desk* self = *state;
    const char* const names[][2] = {
        {"Return", "enter"},   {"Escape", "escape"}, {"Prior", "pageup"},      {"Left", "left"},
        {"F8", "f8"},          {"0", "0"},           {"backslash", "\\"},      {"grave", "`"},
        {"Shift_L", "lshift"}, {"Delete", "delete"}, {"KP_Enter", "kp_enter"},
    };
    for (size_t i = 0; i < PNI_COUNT(names); i++) {
        self->events[PN_INPUT_KEY_UP] = 0;
        display_xdotool("key %s", names[i][0]);
        desk_tick_when(self, self->events[PN_INPUT_KEY_UP] > 0);
        assert_true(pn_input_key(self->world, pn_key_named(names[i][1])).pressed);
    }
}

static void a_key_is_its_position_and_text_follows_the_layout(void** state)
{
    desk* self = *state;
    enum {
        X11_KEY_Q = 24,
        X11_KEY_2 = 11,
    };
    pni_window_close(self->window);
    display_run("setxkbmap fr");
    self->window = open_window(320, 200);
    display_xdotool(THE_WINDOW "windowfocus --sync");
    desk_poll(self);
    display_xdotool("key %d %d", X11_KEY_Q, X11_KEY_2);
    desk_tick_when(self, self->events[PN_INPUT_KEY_UP] == 2);
    assert_button(pn_input_key(self->world, PN_KEY_Q), TAPPED);
    assert_button(pn_input_key(self->world, PN_KEY_2), TAPPED);
    assert_string_equal(pn_input_text(self->world), "aé");
}

static void a_composition_of_any_length_lasts_until_it_is_committed(void** state)
{
    desk* self = *state;
    const char* kana = "にほんごをにゅうりょくしています";
    SDL_PushEvent(&(SDL_Event){.edit = {SDL_TEXTEDITING, .text = "ni", .start = -1}});
    desk_tick_when(self, self->events[PN_INPUT_COMPOSITION] == 1);
    assert_string_equal(pn_input_composition(self->world), "ni");
    assert_int_equal(pni_typing_of(self->world)->caret, 2);
    SDL_PushEvent(&(SDL_Event){.editExt = {SDL_TEXTEDITING_EXT, .text = SDL_strdup(kana), .start = 4}});
    desk_tick_when(self, self->events[PN_INPUT_COMPOSITION] == 2);
    desk_tick_when(self, true);
    assert_string_equal(pn_input_composition(self->world), kana);
    assert_int_equal(pni_typing_of(self->world)->caret, strlen("にほんご"));

    // What is cancelled stays so, even if the input method then commits it.
    pni_window_cancel_composition(self->window);
    SDL_PushEvent(&(SDL_Event){.text = {SDL_TEXTINPUT, .text = "にほんごをにゅうりょ"}});
    SDL_PushEvent(&(SDL_Event){.text = {SDL_TEXTINPUT, .text = "くしています"}});
    display_xdotool("key a");
    desk_tick_when(self, self->events[PN_INPUT_KEY_UP] == 1);
    assert_string_equal(pn_input_text(self->world), "a");
    assert_string_equal(pn_input_composition(self->world), "");
}

static void the_mouse_moves_clicks_and_scrolls(void** state)
{
    desk* self = *state;
    display_xdotool(THE_WINDOW
                    "mousemove --window %%1 30 40 click 3 click 4 click 4 click 5 click 4 mousedown 1");
    desk_tick_when(self, self->events[PN_INPUT_MOUSE_DOWN] == 2);
    assert_mouse_at(self->world, 30, 40);
    assert_button(pn_input_mouse(self->world, PN_MOUSE_LEFT), PRESSED | HELD);
    assert_button(pn_input_mouse(self->world, PN_MOUSE_MIDDLE), AT_REST);
    assert_button(pn_input_mouse(self->world, PN_MOUSE_RIGHT), TAPPED);
    assert_float_equal(pn_input_scroll(self->world), 2, 0);
}

static void a_drag_may_end_outside_the_window(void** state)
{
    desk* self = *state;
    display_xdotool(THE_WINDOW "mousemove --window %%1 30 40 mousedown 1");
    desk_tick_when(self, self->events[PN_INPUT_MOUSE_DOWN] == 1);
    display_xdotool(THE_WINDOW "mousemove --window %%1 400 40 mouseup 1");
    desk_tick_when(self, self->events[PN_INPUT_MOUSE_UP] == 1);
    assert_button(pn_input_mouse(self->world, PN_MOUSE_LEFT), RELEASED);
    assert_mouse_at(self->world, 400, 40);
}

static void take_focus_away(desk* self)
{
    Display* connection = XOpenDisplay(NULL);
    XSetInputFocus(connection, None, RevertToNone, CurrentTime);
    XCloseDisplay(connection);
    desk_tick_when(self, self->events[PN_INPUT_FOCUS_LOST] == 1);
}

static void losing_the_focus_releases_what_was_held(void** state)
{
    desk* self = *state;
    display_xdotool(THE_WINDOW "mousemove --window %%1 30 40 keydown Up mousedown 1");
    desk_tick_when(self, self->events[PN_INPUT_MOUSE_DOWN] == 1);
    assert_button(pn_input_key(self->world, PN_KEY_UP), PRESSED | HELD);

    take_focus_away(self);
    assert_button(pn_input_key(self->world, PN_KEY_UP), RELEASED);
    assert_button(pn_input_mouse(self->world, PN_MOUSE_LEFT), RELEASED);
}

static void the_click_that_brings_the_focus_back_counts(void** state)
{
    desk* self = *state;
    take_focus_away(self);
    display_xdotool(THE_WINDOW "mousemove --window %%1 30 40 windowfocus --sync click 1 key a");
    desk_tick_when(self, self->events[PN_INPUT_KEY_UP] == 1);
    assert_button(pn_input_mouse(self->world, PN_MOUSE_LEFT), TAPPED);
}

// Sends what a window manager does when its close button is clicked.
static void a_request_to_close_is_noticed(void** state)
{
    desk* self = *state;
    assert_false(pni_window_closing(self->window));
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    assert_true(SDL_GetWindowWMInfo(SDL_GL_GetCurrentWindow(), &info));
    Display* connection = XOpenDisplay(NULL);
    XEvent request = {.xclient = {
                          .type = ClientMessage,
                          .window = info.info.x11.window,
                          .message_type = XInternAtom(connection, "WM_PROTOCOLS", False),
                          .format = 32,
                          .data.l = {(long)XInternAtom(connection, "WM_DELETE_WINDOW", False)},
                      }};
    XSendEvent(connection, info.info.x11.window, False, NoEventMask, &request);
    XCloseDisplay(connection);
    desk_tick_when(self, pni_window_closing(self->window));
}

static void the_cursor_hides_and_shows(void** state)
{
    desk* self = *state;
    pni_window_show_cursor(self->window, false);
    assert_int_equal(SDL_ShowCursor(SDL_QUERY), SDL_DISABLE);
    pni_window_show_cursor(self->window, true);
    assert_int_equal(SDL_ShowCursor(SDL_QUERY), SDL_ENABLE);
}

// The key marks the end of what the moves have sent.
static pn_vec2 delta_after(desk* self, const char* moves)
{
    int keys = self->events[PN_INPUT_KEY_UP];
    display_xdotool("%s key a", moves);
    desk_tick_when(self, self->events[PN_INPUT_KEY_UP] > keys);
    return pn_input_mouse_delta(self->world);
}

#define assert_delta(self, moves, across, down)   \
    do {                                          \
        pn_vec2 delta = delta_after(self, moves); \
        assert_float_equal(delta.x, across, 0);   \
        assert_float_equal(delta.y, down, 0);     \
    } while (0)

static void a_locked_mouse_has_no_edge_and_comes_back_where_it_was(void** state)
{
    desk* self = *state;
    delta_after(self, THE_WINDOW "mousemove --window %1 30 40");
    assert_delta(self, "mousemove_relative 5 3", 5, 3);
    pni_window_lock_cursor(self->window, true);
    assert_delta(self, "", 0, 0);
    assert_delta(self, "mousemove_relative 900 7 mousemove_relative 900 0", 1800, 7);
    assert_mouse_at(self->world, 35, 43);
    pni_window_lock_cursor(self->window, false);
    assert_delta(self, "", 0, 0);
    assert_delta(self, "mousemove_relative 1 1", 1, 1);
    assert_mouse_at(self->world, 36, 44);
}

static bool is_pointer_grabbed(void)
{
    Display* connection = XOpenDisplay(NULL);
    int answer = XGrabPointer(connection, DefaultRootWindow(connection), False, 0, GrabModeAsync,
                              GrabModeAsync, None, None, CurrentTime);
    XUngrabPointer(connection, CurrentTime);
    XCloseDisplay(connection);
    return answer == AlreadyGrabbed;
}

static void the_lock_goes_and_comes_with_the_focus(void** state)
{
    desk* self = *state;
    delta_after(self, THE_WINDOW "mousemove --window %1 30 40");
    pni_window_lock_cursor(self->window, true);
    assert_true(is_pointer_grabbed());
    take_focus_away(self);
    assert_false(is_pointer_grabbed());
    assert_delta(self, "mousemove_relative 20 20 " THE_WINDOW "windowfocus --sync", 0, 0);
    desk_tick_when(self, pni_window_has_focus(self->window));
    assert_true(is_pointer_grabbed());
    assert_delta(self, "mousemove_relative 900 7", 900, 7);
}

static void signals_are_left_alone(void** state)
{
    (void)state;
    struct sigaction action;
    sigaction(SIGTERM, NULL, &action);
    assert_true(action.sa_handler == SIG_DFL);
}

static void a_hidden_window_leaves_the_display_to_the_next(void** state)
{
    desk* self = *state;
    pni_window_close(self->window);
    pn_error error;
    self->window = pni_window_open(&(pni_window_def){.width = 64, .height = 64, .hidden = true}, &error);
    assert_non_null(self->window);
    assert_false(pni_window_is_seen(self->window));
    assert_string_equal(SDL_GetCurrentVideoDriver(), "offscreen");
    pni_window_close(self->window);
    self->window = open_window(64, 64);
    assert_true(pni_window_is_seen(self->window));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_window_is_seen_at_its_size_and_can_be_resized),
        DESK_TEST(a_window_too_big_for_the_desktop_shrinks_in_proportion),
        DESK_TEST(a_tap_between_ticks_is_one_press),
        DESK_TEST(a_held_key_types_again_but_is_pressed_once),
        DESK_TEST(keys_have_their_names),
        DESK_TEST(a_key_is_its_position_and_text_follows_the_layout),
        DESK_TEST(a_composition_of_any_length_lasts_until_it_is_committed),
        DESK_TEST(the_mouse_moves_clicks_and_scrolls),
        DESK_TEST(a_drag_may_end_outside_the_window),
        DESK_TEST(losing_the_focus_releases_what_was_held),
        DESK_TEST(the_click_that_brings_the_focus_back_counts),
        DESK_TEST(a_request_to_close_is_noticed),
        DESK_TEST(the_cursor_hides_and_shows),
        DESK_TEST(a_locked_mouse_has_no_edge_and_comes_back_where_it_was),
        DESK_TEST(the_lock_goes_and_comes_with_the_focus),
        DESK_TEST(signals_are_left_alone),
        DESK_TEST(a_hidden_window_leaves_the_display_to_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
