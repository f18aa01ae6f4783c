// A game in a real window, on a private display.
#include "pinion/pinion.h"
#include "support/canvas.h"
#include "support/display.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <X11/Xatom.h>

#define THE_WINDOW "search --sync --name PinionScreen "

typedef struct stage {
    display screen;
    pn_game* game;
    pn_world* world;
    pn_window_resize size;
    int focus_changes, closes;
} stage;

#define step_until(self, condition)                                   \
    do {                                                              \
        for (int patience = 2000; !(condition); patience--) {         \
            assert_true(pn_game_step((self)->game));                  \
            if (patience == 0) {                                      \
                fail_msg("it never became true that %s", #condition); \
            }                                                         \
        }                                                             \
    } while (0)

static void hear_resize(pn_world* world, const void* event, void* self)
{
    (void)world;
    ((stage*)self)->size = *(const pn_window_resize*)event;
}

static void hear_focus(pn_world* world, const void* event, void* self)
{
    assert_int_equal(((const pn_window_focus*)event)->focused, pn_window_focused(world));
    ((stage*)self)->focus_changes++;
}

static void refuse_close(pn_world* world, const void* event, void* self)
{
    (void)event;
    ((stage*)self)->closes++;
    pn_window_refuse_close(world);
}

static void make_icon(pn_world* world)
{
    pn_image_create(world, "icon", 2, 1, (pn_color[]){RED, BLUE});
}

static int open_game(void** state)
{
    stage* self = pni_alloc(sizeof *self);
    self->screen = display_start();
    pn_game_def def = pn_game_defaults();
    def.setup = make_icon;
    def.window.title = "PinionScreen";
    def.window.icon = "icon";
    def.window.window_width = 320;
    def.window.resizable = false;
    self->game = pn_game_open(&def);
    self->world = pn_game_world(self->game);
    pn_event_listen(self->world, &pn_window_resize_type, hear_resize, self);
    pn_event_listen(self->world, &pn_window_focus_type, hear_focus, self);
    pn_event_listen(self->world, &pn_window_close_type, refuse_close, self);
    *state = self;
    return pn_game_step(self->game) ? 0 : -1;
}

static int close_game(void** state)
{
    stage* self = *state;
    int status = pn_game_close(self->game);
    display_stop(&self->screen);
    free(self);
    return status;
}

static SDL_SysWMinfo x11_window(void)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    assert_true(SDL_GetWindowWMInfo(SDL_GL_GetCurrentWindow(), &info));
    return info;
}

static bool has_flags(Uint32 flags)
{
    return (SDL_GetWindowFlags(SDL_GL_GetCurrentWindow()) & flags) == flags;
}

static void settings_reach_the_window_as_it_runs(void** state)
{
    stage* self = *state;
    assert_float_equal(pn_window_size(self->world).x, 320, 0);
    assert_float_equal(pn_window_size(self->world).y, 360, 0);
    assert_false(has_flags(SDL_WINDOW_RESIZABLE));

    pn_window_settings settings = pn_window_get(self->world);
    settings.title = "Renamed";
    settings.height = 100;
    settings.resizable = true;
    pn_window_set(self->world, &settings);
    step_until(self, self->size.height == 100);
    assert_string_equal(SDL_GetWindowTitle(SDL_GL_GetCurrentWindow()), "Renamed");
    assert_true(has_flags(SDL_WINDOW_RESIZABLE));

    for (int fullscreen = 1; fullscreen >= 0; fullscreen--) {
        settings = pn_window_get(self->world);
        settings.fullscreen = fullscreen;
        pn_window_set(self->world, &settings);
        step_until(self, has_flags(SDL_WINDOW_FULLSCREEN_DESKTOP) == fullscreen);
    }
}

static void the_icon_is_an_image(void** state)
{
    (void)state;
    SDL_SysWMinfo info = x11_window();
    Display* connection = info.info.x11.display;
    Atom type;
    int format;
    unsigned long count, rest;
    unsigned char* data = NULL;
    XGetWindowProperty(connection, info.info.x11.window, XInternAtom(connection, "_NET_WM_ICON", False), 0, 8,
                       False, XA_CARDINAL, &type, &format, &count, &rest, &data);
    const uint32_t size_and_pixels[] = {2, 1, 0xffff0000, 0xff0000ff};
    assert_int_equal(count, PNI_COUNT(size_and_pixels));
    for (size_t i = 0; i < PNI_COUNT(size_and_pixels); i++) {
        assert_int_equal((uint32_t)((const long*)data)[i], size_and_pixels[i]);
    }
    XFree(data);
}

static void the_game_hears_of_size_and_focus(void** state)
{
    stage* self = *state;
    display_xdotool(THE_WINDOW "windowfocus --sync windowsize 500 300 key a");
    step_until(self, self->size.width == 500 && pn_window_focused(self->world));
    assert_float_equal(pn_window_size(self->world).y, 300, 0);
    assert_float_equal(pn_canvas_size(self->world).y, 360, 0);

    int before = self->focus_changes;
    XSetInputFocus(x11_window().info.x11.display, None, RevertToNone, CurrentTime);
    step_until(self, !pn_window_focused(self->world));
    display_xdotool(THE_WINDOW "windowfocus --sync");
    step_until(self, pn_window_focused(self->world));
    assert_int_equal(self->focus_changes, before + 2);
}

static void each_request_to_close_is_heard_once(void** state)
{
    stage* self = *state;
    for (int closes = 1; closes <= 2; closes++) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
        int64_t later = pn_world_ticks(self->world) + 5;
        step_until(self, pn_world_ticks(self->world) >= later);
        assert_int_equal(self->closes, closes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(settings_reach_the_window_as_it_runs, open_game, close_game),
        cmocka_unit_test_setup_teardown(the_icon_is_an_image, open_game, close_game),
        cmocka_unit_test_setup_teardown(the_game_hears_of_size_and_focus, open_game, close_game),
        cmocka_unit_test_setup_teardown(each_request_to_close_is_heard_once, open_game, close_game),
    };
    unsetenv("PINION_SCREENSHOT");
    unsetenv("PINION_MAX_FRAMES");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
