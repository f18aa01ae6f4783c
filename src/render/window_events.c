// What happens to the window, latched as a tick begins, like input.
#include "ecs/witness.h"
#include "ecs/world.h"
#include "pinion/events.h"
#include "pinion/input.h"
#include "platform/window.h"
#include "render/settings.h"
#include "scene/units.h"

const pn_type pn_window_focus_type = {
    PN_TYPE(pn_window_focus, "WindowFocus"),
    .doc = "The window has gained or lost the keyboard.",
    PN_FIELDS({PN_FIELD(pn_window_focus, focused, PN_BOOL), .doc = "It has the keyboard now."}),
};

const pn_type pn_window_resize_type = {
    PN_TYPE(pn_window_resize, "WindowResize"),
    .doc = "The window has a new size.",
    PN_FIELDS({PN_FIELD(pn_window_resize, width, PN_INT), .unit = "pixels", .doc = "Of the window."},
              {PN_FIELD(pn_window_resize, height, PN_INT), .unit = "pixels", .doc = "Of the window."}),
};

const pn_type pn_window_close_type = {.name = "WindowClose", .doc = "The game ends after this tick."};

typedef struct window_state {
    pni_window_condition latched, next;
} window_state;

static bool is_seen(const window_state* self)
{
    return self->latched.size.width > 0;
}

static const pn_type state_type = {.name = "Window", .size = sizeof(window_state)};

static window_state* state_of(const pn_world* world)
{
    return pni_plugin_resource(world, &state_type, "pn_draw_plugin");
}

static void send_events(pn_world* world, void* context)
{
    window_state* self = context;
    pni_window_condition before = self->latched;
    if (before.closing) {
        pn_world_stop(world, 0);
        return;
    }
    pni_window_condition now = self->next;
    now.closing |= pni_settings_of(world)->escape_quits && pn_input_key(world, PN_KEY_ESCAPE).pressed;
    self->latched = now;
    self->next.closing = false;

    if (now.size.width != before.size.width || now.size.height != before.size.height) {
        pn_event_send(world, &pn_window_resize_type, &now.size);
    }
    if (now.focused != before.focused) {
        pn_event_send(world, &pn_window_focus_type, &(pn_window_focus){now.focused});
    }
    if (now.closing) {
        pn_event_send(world, &pn_window_close_type, NULL);
    }
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_input_plugin);
    pn_window_settings* settings = pn_resource_add(world, &pn_window_settings_type);
    pni_units_follow(world, &settings->pixels_per_meter);
    window_state* self = pn_resource_add(world, &state_type);
    self->latched.focused = self->next.focused = true;
    pn_event_register(world, &pn_window_focus_type);
    pn_event_register(world, &pn_window_resize_type);
    pn_event_register(world, &pn_window_close_type);
    pn_system_add(world, &(pn_system){"window_events", PN_PHASE_INPUT, send_events, self});
}

const pn_plugin pni_window_plugin = {"window", build};

void pni_window_attach(pn_world* world, pn_window_resize size)
{
    window_state* self = state_of(world);
    self->latched.size = self->next.size = size;
}

void pni_window_report(pn_world* world, pn_window_resize size, bool focused)
{
    window_state* self = state_of(world);
    self->next.size = size;
    self->next.focused = focused;
}

pni_window_condition pni_window_reported(const pn_world* world)
{
    return state_of(world)->next;
}

pn_vec2 pn_window_size(const pn_world* world)
{
    const window_state* self = state_of(world);
    pn_window_resize size = self->latched.size;
    return is_seen(self) ? (pn_vec2){(float)size.width, (float)size.height} : pn_canvas_size(world);
}

bool pn_window_focused(const pn_world* world)
{
    return state_of(world)->latched.focused;
}

void pn_window_request_close(pn_world* world)
{
    state_of(world)->next.closing = true;
}

void pn_window_refuse_close(pn_world* world)
{
    state_of(world)->latched.closing = false;
}

void pn_open_url(pn_world* world, const char* url)
{
    pn_error error;
    if (is_seen(state_of(world)) && !pni_witness_rehearses(world) && !pni_open_url(url ? url : "", &error)) {
        pni_report_error(world, PN_LOG_WARNING, &error);
    }
}
