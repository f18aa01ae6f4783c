#include "base/json.h"
#include "base/log.h"
#include "base/numbers.h"
#include "input/bindings.h"
#include "input/controls.h"
#include "input/names.h"

#include <ctype.h>
#include <stdio.h>

bool pni_controls_equal(const pn_control* a, const pn_control* b)
{
    return a->kind == b->kind && a->code == b->code && a->sign == b->sign && a->area.x == b->area.x &&
           a->area.y == b->area.y && a->area.width == b->area.width && a->area.height == b->area.height;
}

// As values

static pni_value number_value(float number)
{
    int32_t whole = pni_truncate(number);
    return (float)whole == number ? (pni_value){.kind = PNI_INTEGER, .integer = whole}
                                  : (pni_value){.kind = PNI_NUMBER, .number = pni_shortest_float(number)};
}

static pni_value axis_value(const pn_control* control, pni_arena* arena)
{
    char* name = pni_format("%s%s", control->sign ? (control->sign > 0 ? "+" : "-") : "",
                            pni_input_name_of(&pni_pad_axis_names, control->code));
    pni_value value = pni_value_text(pni_arena_text(arena, name, strlen(name)));
    free(name);
    return value;
}

static pni_value area_value(const pn_control* control, pni_arena* arena)
{
    pni_values sides = {0};
    pni_push(sides, number_value(control->area.x));
    pni_push(sides, number_value(control->area.y));
    pni_push(sides, number_value(control->area.width));
    pni_push(sides, number_value(control->area.height));
    return pni_values_finish(&sides, PNI_LIST, arena);
}

static void put_control(pni_values* members, const pn_control* control, pni_arena* arena)
{
    pni_value code = number_value((float)control->code);
    switch (control->kind) {
    case PN_CONTROL_NONE:
        break;
    case PN_CONTROL_KEY:
        pni_values_put(members, "key", pni_value_text(pni_input_name_of(&pni_key_names, control->code)));
        break;
    case PN_CONTROL_MOUSE:
        pni_values_put(members, "mouse", code);
        break;
    case PN_CONTROL_WHEEL:
        pni_values_put(members, "mouse", pni_value_text(control->sign > 0 ? "wheelup" : "wheeldown"));
        break;
    case PN_CONTROL_PAD:
        pni_values_put(members, "pad",
                       pni_value_text(pni_input_name_of(&pni_pad_button_names, control->code)));
        break;
    case PN_CONTROL_PAD_AXIS:
        pni_values_put(members, "pad", axis_value(control, arena));
        break;
    case PN_CONTROL_TOUCH:
        pni_values_put(members, "touch", control->code ? code : pni_value_text("any"));
        break;
    }
    if (pni_control_has_area(control)) {
        pni_values_put(members, "area", area_value(control, arena));
    }
}

// A key is just its name, unless a pad's button of that name would be found first.
static pni_value inner_value(const pn_control* control, bool is_on_pad, pni_arena* arena)
{
    if (control->kind == PN_CONTROL_KEY && !is_on_pad) {
        return pni_value_text(pni_input_name_of(&pni_key_names, control->code));
    }
    pni_values members = {0};
    put_control(&members, control, arena);
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

static void put_compose_keys(pni_values* members, const pn_binding* binding, pni_arena* arena)
{
    bool is_on_pad = binding->control.kind == PN_CONTROL_PAD || binding->control.kind == PN_CONTROL_PAD_AXIS;
    pni_values keys = {0};
    for (int i = 0; i < pni_binding_rank(binding); i++) {
        pni_push(keys, inner_value(&binding->with[i], is_on_pad, arena));
    }
    pni_value list = pni_values_finish(&keys, PNI_LIST, arena);
    if (list.count > 0) {
        pni_values_put(members, "with", list.count == 1 ? list.items[0] : list);
    }
}

pni_value pni_binding_value(const pn_binding* binding, pni_arena* arena)
{
    pni_values members = {0};
    if (!binding->negative.kind) {
        put_control(&members, &binding->control, arena);
    } else {
        pni_values_put(&members, "negative", inner_value(&binding->negative, false, arena));
        if (binding->control.kind) {
            pni_values_put(&members, "positive", inner_value(&binding->control, false, arena));
        }
    }
    put_compose_keys(&members, binding, arena);
    if (binding->player) {
        pni_values_put(&members, "player", number_value((float)binding->player));
    }
    if (binding->dead_zone != 0) {
        pni_values_put(&members, "dead_zone", number_value(PNI_MAX(binding->dead_zone, 0)));
    }
    if (binding->invert) {
        pni_values_put(&members, "invert", (pni_value){.kind = PNI_BOOLEAN, .boolean = true});
    }
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

pni_value pni_bindings_value(const pn_binding* bindings, size_t count, pni_arena* arena)
{
    pni_values items = {0};
    for (size_t i = 0; i < count; i++) {
        pni_push(items, pni_binding_value(&bindings[i], arena));
    }
    return pni_values_finish(&items, PNI_LIST, arena);
}

// For people

// Any other name gets a capital.
static const struct {
    const char *name, *label;
} labels[] = {
    {"capslock", "Caps Lock"},
    {"numlock", "Num Lock"},
    {"scrolllock", "Scroll Lock"},
    {"pagedown", "Page Down"},
    {"pageup", "Page Up"},
    {"printscreen", "Print Screen"},
    {"nonusbackslash", "Non-US \\"},
    {"lalt", "Left Alt"},
    {"lctrl", "Left Ctrl"},
    {"lgui", "Left Super"},
    {"lshift", "Left Shift"},
    {"ralt", "Right Alt"},
    {"rctrl", "Right Ctrl"},
    {"rgui", "Right Super"},
    {"rshift", "Right Shift"},
    {"dpdown", "Down"},
    {"dpleft", "Left"},
    {"dpright", "Right"},
    {"dpup", "Up"},
    {"leftshoulder", "Left Shoulder"},
    {"rightshoulder", "Right Shoulder"},
    {"leftstick", "Left Stick"},
    {"rightstick", "Right Stick"},
};

static void print_name(pni_buffer* text, const char* name)
{
    for (size_t i = 0; i < PNI_COUNT(labels); i++) {
        if (strcmp(name, labels[i].name) == 0) {
            pni_buffer_print(text, "%s", labels[i].label);
            return;
        }
    }
    if (strstr(name, "kp_") == name) {
        pni_buffer_print(text, "Keypad ");
        name += strlen("kp_");
    }
    pni_buffer_print(text, "%c%s", islower((unsigned char)name[0]) ? name[0] - 'a' + 'A' : name[0], name + 1);
}

static void print_axis(pni_buffer* text, const pn_control* control)
{
    static const char* const ways[2][3] = {{"Left", "X", "Right"}, {"Up", "Y", "Down"}};
    int code = control->code;
    if (code >= PN_AXIS_LEFT_TRIGGER) {
        pni_buffer_print(text, "%s Trigger", code == PN_AXIS_LEFT_TRIGGER ? "Left" : "Right");
    } else {
        pni_buffer_print(text, "%s Stick %s", code <= PN_AXIS_LEFT_Y ? "Left" : "Right",
                         ways[code == PN_AXIS_LEFT_Y || code == PN_AXIS_RIGHT_Y][control->sign + 1]);
    }
}

static void print_control(pni_buffer* text, const pn_control* control)
{
    switch (control->kind) {
    case PN_CONTROL_NONE:
        break;
    case PN_CONTROL_KEY:
        print_name(text, pni_input_name_of(&pni_key_names, control->code));
        break;
    case PN_CONTROL_MOUSE:
        pni_buffer_print(text, "Mouse ");
        print_name(text, pni_input_name_of(&pni_mouse_names, control->code));
        break;
    case PN_CONTROL_WHEEL:
        pni_buffer_print(text, "Wheel %s", control->sign > 0 ? "Up" : "Down");
        break;
    case PN_CONTROL_PAD:
        pni_buffer_print(text, "Pad ");
        print_name(text, pni_input_name_of(&pni_pad_button_names, control->code));
        break;
    case PN_CONTROL_PAD_AXIS:
        print_axis(text, control);
        break;
    case PN_CONTROL_TOUCH:
        control->code > 1 ? pni_buffer_print(text, "Touch %d", control->code)
                          : pni_buffer_print(text, "Touch");
        break;
    }
}

void pn_binding_describe(const pn_binding* binding, char* text, size_t size)
{
    pni_buffer words = {0};
    if (pni_binding_check(binding, &(pn_error){0})) {
        for (int i = 0; i < pni_binding_rank(binding); i++) {
            print_control(&words, &binding->with[i]);
            pni_buffer_print(&words, " + ");
        }
        print_control(&words, &binding->negative);
        if (binding->negative.kind && binding->control.kind) {
            pni_buffer_print(&words, " / ");
        }
        print_control(&words, &binding->control);
    }
    snprintf(text, size, "%.*s", (int)words.count, words.count > 0 ? words.items : "");
    free(words.items);
}
