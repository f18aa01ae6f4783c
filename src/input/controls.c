#include "input/controls.h"

#include "input/names.h"

#include <math.h>

// A stick that trembles at the edge of its dead zone must not press again and again.
#define RELEASE_SHARE 0.9f

pni_reading pni_reading_of(const pni_switch* button)
{
    pn_button_state state = button->latched;
    return (pni_reading){
        .held = state.held,
        .down = button->down,
        .pressed = state.pressed,
        .value = state.held,
        .pressed_at = state.pressed ? button->pressed_at : 0,
        .released_at = state.released ? button->released_at : 0,
    };
}

pni_reading pni_reading_either(pni_reading a, pni_reading b)
{
    bool is_steady = (a.down && !a.pressed) || (b.down && !b.pressed);
    return (pni_reading){a.held || b.held, a.down || b.down, (a.pressed || b.pressed) && !is_steady, a.value};
}

static pni_reading read_lever(pni_lever lever, int sign, pni_sensitivity sensitivity, bool was_down)
{
    float low = sign > 0 ? 0 : -lever.lowest;
    float high = sign < 0 ? 0 : lever.highest;
    float signed_value = sign == 0 ? lever.value : PNI_MAX(lever.value * (float)sign, 0);
    float edge = sensitivity.dead_zone;

    pni_reading reading = {.down = fabsf(signed_value) > (was_down ? edge * RELEASE_SHARE : edge)};
    bool is_flicked = sensitivity.catches_flicks && !was_down && !reading.down && PNI_MAX(low, high) > edge;
    float reach = is_flicked ? PNI_MAX(low, high) : fabsf(signed_value);
    reading.held = reading.down || is_flicked;
    reading.pressed = reading.held && !was_down;
    reading.value = reach > edge ? copysignf((reach - edge) / (1 - edge), signed_value) : 0;
    return reading;
}

bool pni_control_covers(const pn_control* control, const pni_view* view, int finger)
{
    pn_vec2 at = view->latched.fingers[finger - 1].position;
    return pni_control_has_area(control) && (control->code == 0 || control->code == finger) &&
           at.x >= control->area.x && at.x < control->area.x + control->area.width &&
           at.y >= control->area.y && at.y < control->area.y + control->area.height;
}

static pni_reading read_touch(const pni_desk* desk, const pn_control* control, bool was_down)
{
    pni_reading reading = {0};
    for (int finger = 1; finger <= PN_MAX_FINGERS; finger++) {
        bool counts = pni_control_has_area(control)
                          ? pni_control_covers(control, desk->view, finger)
                          : (control->code == 0 || control->code == finger) && !desk->claimed[finger - 1];
        if (counts) {
            reading = pni_reading_either(reading, pni_reading_of(&desk->view->fingers[finger - 1]));
        }
    }
    reading.pressed |= reading.held && !was_down; // it has slid in
    reading.value = reading.held;
    return reading;
}

static pni_reading read_mouse(const pni_desk* desk, int button)
{
    bool is_claimed = button == PN_MOUSE_LEFT && desk->claimed[0] && desk->view->fingers[0].latched.held;
    return is_claimed ? (pni_reading){0} : pni_reading_of(&desk->view->mouse[button]);
}

pni_reading pni_control_read(const pni_desk* desk, const pn_control* control, pni_sensitivity sensitivity,
                             bool was_down)
{
    const pni_view* view = desk->view;
    switch (control->kind) {
    case PN_CONTROL_KEY:
        return pni_reading_of(&view->keys[control->code]);
    case PN_CONTROL_MOUSE:
        return read_mouse(desk, control->code);
    case PN_CONTROL_WHEEL:
        return view->latched.scroll * (float)control->sign > 0
                   ? (pni_reading){.held = true, .pressed = true, .value = 1}
                   : (pni_reading){0};
    case PN_CONTROL_PAD:
        return pni_reading_of(&view->pads[desk->pad - 1][control->code]);
    case PN_CONTROL_PAD_AXIS:
        return read_lever(view->latched.axes[desk->pad - 1][control->code], control->sign, sensitivity,
                          was_down);
    case PN_CONTROL_TOUCH:
        return read_touch(desk, control, was_down);
    default:
        return (pni_reading){0};
    }
}

// Asking the player for a control

static pn_control pressed_on_pad(const pni_view* view, int pad)
{
    for (int code = 0; code < PN_PAD_BUTTON_COUNT; code++) {
        if (view->pads[pad - 1][code].latched.pressed) {
            return (pn_control){PN_CONTROL_PAD, code};
        }
    }
    for (int code = 0; code < PN_AXIS_COUNT; code++) {
        float value = view->latched.axes[pad - 1][code].value;
        int sign = value < 0 ? -1 : 1;
        if (fabsf(value) > PNI_ACTION_DEAD_ZONE &&
            view->before.axes[pad - 1][code].value * (float)sign <= PNI_ACTION_DEAD_ZONE) {
            return (pn_control){PN_CONTROL_PAD_AXIS, code, code >= PN_AXIS_LEFT_TRIGGER ? 0 : sign};
        }
    }
    return (pn_control){0};
}

static pn_control pressed_on_shared_devices(const pni_view* view)
{
    for (size_t i = 0; i < pni_key_names.count; i++) {
        if (view->keys[pni_key_names.items[i].code].latched.pressed) {
            return (pn_control){PN_CONTROL_KEY, pni_key_names.items[i].code};
        }
    }
    for (int finger = 1; finger <= PN_MAX_FINGERS; finger++) {
        if (view->fingers[finger - 1].latched.pressed) {
            return (pn_control){PN_CONTROL_TOUCH, finger};
        }
    }
    for (int code = PN_MOUSE_LEFT; code < PN_MOUSE_COUNT; code++) {
        if (view->mouse[code].latched.pressed) {
            return (pn_control){PN_CONTROL_MOUSE, code};
        }
    }
    float scroll = view->latched.scroll;
    return scroll == 0 ? (pn_control){0} : (pn_control){PN_CONTROL_WHEEL, .sign = scroll > 0 ? 1 : -1};
}

pn_control pn_input_pressed_control(const pn_world* world, int player)
{
    const pni_view* view = pni_view_of(world, pni_latch_now(world));
    pn_control control = pressed_on_shared_devices(view);
    for (int pad = 1; pad <= PN_MAX_PADS && !control.kind; pad++) {
        if (player == 0 || player == pad) {
            control = pressed_on_pad(view, pad);
        }
    }
    return control;
}
