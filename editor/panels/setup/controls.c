#include "panels/setup/controls.h"

#include "gui/gui.h"
#include "input/bindings.h"
#include "input/names.h"

#include <stdio.h>

// The keyboard's state runs ahead of its events, so a key that was pressed with a modifier may be yet to
// come.
#define FRAMES_FOR_A_KEY 4

static const char* icon_of(pn_control control)
{
    static const char* const icons[] = {
        [PN_CONTROL_NONE] = GUI_ICON_CLOSE,  [PN_CONTROL_KEY] = GUI_ICON_KEYBOARD,
        [PN_CONTROL_MOUSE] = GUI_ICON_MOUSE, [PN_CONTROL_WHEEL] = GUI_ICON_MOUSE,
        [PN_CONTROL_PAD] = GUI_ICON_PAD,     [PN_CONTROL_PAD_AXIS] = GUI_ICON_PAD,
        [PN_CONTROL_TOUCH] = GUI_ICON_TOUCH,
    };
    return icons[control.kind];
}

static ed_control_label describe(pn_control control)
{
    ed_control_label label = {"None"};
    if (control.kind) {
        pn_binding_describe(&(pn_binding){control}, label.text, sizeof label.text);
    }
    return label;
}

ed_control_label ed_label_control(pn_control control)
{
    ed_control_label label = describe(control);
    if (control.kind) {
        snprintf(label.text, sizeof label.text, "%s %.100s", icon_of(control), describe(control).text);
    }
    return label;
}

// The list

static bool offer(pn_control control, pn_control* chosen)
{
    bool is_chosen = gui_picker_choice(icon_of(control), describe(control).text, NULL);
    if (is_chosen) {
        *chosen = control;
    }
    return is_chosen;
}

static bool offer_codes(pn_control_kind kind, const pni_input_names* names, int end, pn_control* chosen)
{
    bool is_chosen = false;
    for (int code = 0; code < end; code++) {
        is_chosen |= pni_input_name_of(names, code) && offer((pn_control){kind, code}, chosen);
    }
    return is_chosen;
}

bool ed_control_picker(const char* tip, bool offers_none, pn_control* chosen)
{
    if (gui_icon_button(GUI_ICON_LIST, tip)) {
        gui_popup_open(tip);
    }
    if (!gui_picker_begin(tip)) {
        return false;
    }
    bool is_chosen = offers_none && offer((pn_control){0}, chosen);
    is_chosen |= offer((pn_control){PN_CONTROL_TOUCH}, chosen);
    is_chosen |= offer_codes(PN_CONTROL_MOUSE, &pni_mouse_names, PN_MOUSE_COUNT, chosen);
    is_chosen |= offer((pn_control){PN_CONTROL_WHEEL, .sign = 1}, chosen);
    is_chosen |= offer((pn_control){PN_CONTROL_WHEEL, .sign = -1}, chosen);
    is_chosen |= offer_codes(PN_CONTROL_PAD, &pni_pad_button_names, PN_PAD_BUTTON_COUNT, chosen);
    is_chosen |= offer_codes(PN_CONTROL_PAD_AXIS, &pni_pad_axis_names, PN_AXIS_COUNT, chosen);
    for (int code = 0; code < PN_AXIS_LEFT_TRIGGER; code++) {
        is_chosen |= offer((pn_control){PN_CONTROL_PAD_AXIS, code, -1}, chosen);
        is_chosen |= offer((pn_control){PN_CONTROL_PAD_AXIS, code, 1}, chosen);
    }
    is_chosen |= offer_codes(PN_CONTROL_KEY, &pni_key_names, PN_KEY_COUNT, chosen);
    gui_picker_end();
    return is_chosen;
}

// Listening

// None for what a game has no name for.
static pn_control control_of(const pn_input_event* event)
{
    pn_control control = {.code = event->code};
    int sign = (event->value > 0) - (event->value < 0);
    switch (event->kind) {
    case PN_INPUT_KEY_DOWN:
        control.kind = PN_CONTROL_KEY;
        break;
    case PN_INPUT_MOUSE_DOWN:
        control.kind = PN_CONTROL_MOUSE;
        break;
    case PN_INPUT_SCROLL:
        control = (pn_control){PN_CONTROL_WHEEL, .sign = sign};
        break;
    case PN_INPUT_PAD_DOWN:
        control.kind = PN_CONTROL_PAD;
        break;
    case PN_INPUT_PAD_AXIS:
        control.kind = PN_CONTROL_PAD_AXIS;
        control.sign = ed_is_stick(control) ? sign : 0;
        break;
    default:
        break;
    }
    return pni_binding_check(&(pn_binding){control}, &(pn_error){0}) ? control : (pn_control){0};
}

static void note_modifier(ed_listener* listener, pn_control control)
{
    bool is_known = false;
    for (int i = 0; i < listener->modifier_count; i++) {
        is_known |= listener->modifiers[i].code == control.code;
    }
    if (!is_known && listener->modifier_count < PN_MAX_COMPOSE_KEYS) {
        listener->modifiers[listener->modifier_count++] = control;
    }
    listener->quiet_frames = 0;
    gui_wake();
}

static bool are_modifiers_let_go(ed_listener* listener)
{
    for (int i = 0; i < listener->modifier_count; i++) {
        if (gui_key_is_down((pn_key)listener->modifiers[i].code)) {
            return false;
        }
    }
    gui_wake();
    return ++listener->quiet_frames > FRAMES_FOR_A_KEY;
}

ed_heard ed_listen(ed_listener* listener, pn_binding* heard)
{
    pn_input_event event;
    pn_control control = gui_capture_input(&event) ? control_of(&event) : (pn_control){0};
    bool is_key = control.kind == PN_CONTROL_KEY;
    if (is_key && control.code >= PN_KEY_LCTRL && control.code <= PN_KEY_RGUI) {
        note_modifier(listener, control);
        return ED_HEARD_NOTHING;
    }
    if (!control.kind && listener->modifier_count > 0 && are_modifiers_let_go(listener)) {
        control = listener->modifiers[--listener->modifier_count];
    }
    if (!control.kind) {
        return ED_HEARD_NOTHING;
    }
    *heard = (pn_binding){control};
    for (int i = 0; i < listener->modifier_count; i++) {
        heard->with[i] = listener->modifiers[i];
    }
    *listener = (ed_listener){0};
    return is_key && control.code == PN_KEY_ESCAPE ? ED_HEARD_ESCAPE : ED_HEARD_CONTROL;
}
