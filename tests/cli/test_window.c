// The command in a real window, on a private display.
#include "base/system.h"
#include "cli/shell.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#define THE_WINDOW "search --sync --name PinionGame "

// The left half of the canvas is blue, and the rest red.
#define SCRIPT                                                                               \
    "function Main:OnUpdate()\n"                                                             \
    "    Image.DrawUIScaled('', 0, 0, 2.5, 2.5, 0, 0, 255, 255, 0)\n"                        \
    "    if Application.GetFrame() == 1 then print('ready', 0.5) end\n"                      \
    "    if Input.GetKeyDown('space') then print('down') end\n"                              \
    "    if Input.GetKeyUp('space') then print('up') end\n"                                  \
    "    if Input.GetKeyDown('u') then Application.OpenURL('a b;$(c)') end\n"                \
    "    if Input.GetKeyDown('escape') then Application.Quit() end\n"                        \
    "    if Input.GetMouseButtonDown(1) then print('click', Input.GetMousePosition()) end\n" \
    "end\n"

static void launch(shell* self, const char* const* arguments)
{
    program_start(&self->last, self->files->folder, arguments);
    program_await(&self->last, "ready");
    display_xdotool(THE_WINDOW "windowfocus --sync");
}

static shell* start_game(void** state)
{
    shell* self = *state;
    self->screen = display_start();
    shell_write_game(self, ".", SCRIPT);
    launch(self, (const char* const[]){"run", "--screenshot", "end.png", NULL});
    return self;
}

static Window focused_window(Display* connection)
{
    Window window;
    int unused;
    XGetInputFocus(connection, &window, &unused);
    return window;
}

static void await_pixel(int x, int y, unsigned long expected)
{
    Display* connection = XOpenDisplay(NULL);
    unsigned long color = ~expected;
    for (int patience = 3000; color != expected && patience > 0; patience--, pni_sleep(0.01)) {
        XImage* image = XGetImage(connection, focused_window(connection), x, y, 1, 1, AllPlanes, ZPixmap);
        color = XGetPixel(image, 0, 0) & 0xffffff;
        XDestroyImage(image);
    }
    XCloseDisplay(connection);
    assert_int_equal(color, expected);
}

static void keys_reach_the_game_once_in_any_locale(void** state)
{
    fixture_use_decimal_comma();
    setenv("LC_NUMERIC", "de_DE", 1);
    shell* self = start_game(state);
    unsetenv("LC_NUMERIC");
    display_xdotool("key --delay 0 space");
    program_await(&self->last, "up\n");
    display_xdotool("key Escape");
    assert_int_equal(program_finish(&self->last), 0);
    assert_string_equal(self->last.out, "ready\t0.5\ndown\nup\n");
    assert_string_equal(self->last.err, "");
}

static void a_resized_window_has_bars_and_maps_the_mouse_back(void** state)
{
    shell* self = start_game(state);
    // Ten times the canvas, 100 pixels from the top.
    display_xdotool(THE_WINDOW "windowmove 0 0 windowsize --sync 400 400");
    await_pixel(399, 299, 0xff0000);
    await_pixel(199, 100, 0x0000ff);
    await_pixel(200, 100, 0xff0000);
    await_pixel(199, 99, 0);
    await_pixel(399, 300, 0);
    display_xdotool("mousemove 255 175 click 1");
    program_await(&self->last, "click\t(25.0, 7.0)\n");
    display_xdotool("mousemove 5 5 click 1");
    program_await(&self->last, "click\t(0.0, -10.0)\n");
}

static void close_window(void)
{
    Display* connection = XOpenDisplay(NULL);
    XEvent request = {.xclient = {
                          .type = ClientMessage,
                          .window = focused_window(connection),
                          .message_type = XInternAtom(connection, "WM_PROTOCOLS", False),
                          .format = 32,
                          .data.l = {(long)XInternAtom(connection, "WM_DELETE_WINDOW", False)},
                      }};
    XSendEvent(connection, request.xclient.window, False, NoEventMask, &request);
    XCloseDisplay(connection);
}

static void closing_the_window_ends_the_game_in_order(void** state)
{
    shell* self = start_game(state);
    close_window();
    assert_int_equal(program_finish(&self->last), 0);
    char* command = pni_format("test -s %s/end.png", self->files->folder);
    display_run(command);
    free(command);
}

static void a_saved_script_takes_effect_in_the_window(void** state)
{
    shell* self = start_game(state);
    await_pixel(0, 0, 0x0000ff);
    shell_write_game(self, ".", "function Main:OnUpdate() Image.DrawUI('', 0, 0) end");
    await_pixel(0, 0, 0xffffff);
}

static void a_url_reaches_the_opener_as_one_argument(void** state)
{
    shell_install(*state, "xdg-open", "#!/bin/sh\nprintf '[%s]' \"$@\" >>stdout\n");
    shell* self = start_game(state);
    display_xdotool("key u");
    program_await(&self->last, "[a b;$(c)]");
}

static void a_run_in_a_window_replays_headless_and_can_be_taken_over(void** state)
{
    shell* self = *state;
    self->screen = display_start();
    shell_write_game(self, ".",
                     SCRIPT "function Main:OnStart() Event.Subscribe('WindowResize', self, function()\n"
                            "    self.width = Window.GetSize() print('width', self.width) end) end");
    shell_write(self, ".", "rendering.config",
                "{\"width\": 40, \"height\": 60, \"background\": \"#ff0000\"}");
    launch(self, (const char* const[]){"run", "--record", "run.rec", "--full", NULL});
    display_xdotool(THE_WINDOW "windowmove 0 0 windowsize --sync 400 400");
    program_await(&self->last, "width\t400");
    display_xdotool("mousemove 255 175 click 1 key space");
    program_await(&self->last, "up\n");
    close_window();
    assert_int_equal(program_finish(&self->last), 0);
    char* printed = pni_copy_text(self->last.out);
    pinion(self, 0, "run", "--replay", "run.rec", "--headless");
    assert_string_equal(self->last.out, printed);
    pinion(self, 0, "run", "--replay", "run.rec");
    assert_string_equal(self->last.out, printed);
    free(printed);

    // The caption darkens the foot of the canvas: three lines of it, then one at the end, and then none.

    launch(self, (const char* const[]){"run", "--replay", "run.rec", "--take-over", NULL});
    await_pixel(0, 30, 0xff0000);
    await_pixel(0, 59, 0x410000);
    display_xdotool("key Return");
    await_pixel(0, 59, 0xff0000);
    display_xdotool("mousemove 0 0 " THE_WINDOW "mousemove --window %%1 3 4 click 1");
    program_await(&self->last, "click\t(3.0, 4.0)");
    display_xdotool("key Escape");
    assert_int_equal(program_finish(&self->last), 0);
    assert_contains(self->last.err, "and they match");
}

static void mouse_look_in_a_window_replays_headless(void** state)
{
    shell* self = *state;
    self->screen = display_start();
    shell_write_game(self, ".",
                     "function Main:OnUpdate()\n"
                     "    if Application.GetFrame() == 1 then print('ready') end\n"
                     "    if self.yaw then self.yaw = self.yaw + Input.GetMouseDelta().x end\n"
                     "    if Input.GetMouseButtonDown(1) then Input.LockCursor() self.wait = 10 end\n"
                     "    self.wait = (self.wait or 0) - 1\n"
                     "    if self.wait == 0 then self.yaw = 0 print('locked') end\n"
                     "    if Input.GetKeyDown('escape') then print(self.yaw) Application.Quit() end\n"
                     "end\n");
    launch(self, (const char* const[]){"run", "--record", "run.rec", "--full", NULL});
    display_xdotool(THE_WINDOW "mousemove --window %%1 3 4 click 1");
    program_await(&self->last, "locked");
    display_xdotool("mousemove_relative 800 0 mousemove_relative 600 0 mousemove_relative 1 0 key Escape");
    assert_int_equal(program_finish(&self->last), 0);
    assert_string_equal(self->last.out, "ready\nlocked\n1401.0\n");
    pinion(self, 0, "run", "--replay", "run.rec", "--headless");
    assert_string_equal(self->last.out, "ready\nlocked\n1401.0\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(keys_reach_the_game_once_in_any_locale),
        SHELL_TEST(a_resized_window_has_bars_and_maps_the_mouse_back),
        SHELL_TEST(closing_the_window_ends_the_game_in_order),
        SHELL_TEST(a_saved_script_takes_effect_in_the_window),
        SHELL_TEST(a_url_reaches_the_opener_as_one_argument),
        SHELL_TEST(mouse_look_in_a_window_replays_headless),
        SHELL_TEST(a_run_in_a_window_replays_headless_and_can_be_taken_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
