// A focused window on a private display, and a world that gets its events.
#pragma once

#include "base/memory.h"
#include "base/system.h"
#include "platform/window.h"
#include "support/display.h"
#include "support/fixture.h"

#define DESK_TITLE "PinionDesk"

typedef struct desk {
    display screen;
    pni_window* window;
    pn_world* world;
    int events[PN_INPUT_MOUSE_DELTA + 1]; ///< How many of each kind the window has given.
} desk;

static inline pni_window* open_window(int width, int height)
{
    pn_error error;
    pni_window_def def = {.title = DESK_TITLE, .width = width, .height = height};
    pni_window* window = pni_window_open(&def, &error);
    if (!window) {
        fail_msg("%s", error.message);
    }
    return window;
}

static inline void desk_poll(desk* self)
{
    pn_input_event event;
    while (pni_window_poll(self->window, &event)) {
        self->events[event.kind]++;
        pn_input_send(self->world, &event);
    }
}

/// Polls until the condition holds, and then runs one tick.
#define desk_tick_when(self, condition)                               \
    do {                                                              \
        for (int patience = 30000; desk_poll(self), !(condition);) {  \
            if (--patience == 0) {                                    \
                fail_msg("it never became true that %s", #condition); \
            }                                                         \
            pni_sleep(0.001);                                         \
        }                                                             \
        pn_world_tick((self)->world);                                 \
    } while (0)

static inline int desk_set_up(void** state)
{
    desk* self = pni_alloc(sizeof *self);
    self->screen = display_start();
    self->window = open_window(320, 200);
    pn_world_def def = pn_world_defaults();
    self->world = pn_world_create(&def);
    pn_plugin_add(self->world, &pn_input_plugin);
    display_xdotool("search --sync --name " DESK_TITLE " windowfocus --sync");
    desk_poll(self);
    *self = (desk){.screen = self->screen, .window = self->window, .world = self->world};
    *state = self;
    return 0;
}

static inline int desk_tear_down(void** state)
{
    desk* self = *state;
    pn_world_destroy(self->world);
    pni_window_close(self->window);
    display_stop(&self->screen);
    free(self);
    return 0;
}

#define DESK_TEST(function) cmocka_unit_test_setup_teardown(function, desk_set_up, desk_tear_down)
