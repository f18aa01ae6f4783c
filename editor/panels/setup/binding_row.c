#include "panels/setup/binding_row.h"

#include "gui/gui.h"
#include "input/bindings.h"
#include "input/controls.h"
#include "panels/setup/controls.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define END_WIDTH 130

static void draw_slot(pn_binding* binding, ed_slot slot, float width, ed_binding_events* events)
{
    static const char* const names[] = {
        [ED_CONTROL_SLOT] = "control", [ED_NEGATIVE_SLOT] = "negative", [ED_POSITIVE_SLOT] = "positive"};
    pn_control* control = slot == ED_NEGATIVE_SLOT ? &binding->negative : &binding->control;
    const pn_control* other = slot == ED_NEGATIVE_SLOT ? &binding->control : &binding->negative;
    if (gui_area(names[slot], (pn_vec2){width, gui_row_height()})) {
        events->clicked = slot;
    }
    pn_rect box = gui_item_rect();
    gui_fill(box, gui_item_is_hovered() ? GUI_HOVERED : GUI_RAISED);
    gui_cut_left(&box, gui_points(6));
    if (slot != ED_CONTROL_SLOT) {
        gui_draw_label(gui_cut_left(&box, gui_points(14)), 0, gui_ink_color(GUI_DIM),
                       slot == ED_NEGATIVE_SLOT ? "\u2212" : "+");
    }
    gui_draw_label(box, 0, gui_ink_color(control->kind ? GUI_TEXT : GUI_DIM),
                   ed_label_control(*control).text);
    gui_tooltip("Click, and then press another");
    gui_same_line();
    gui_push_name(names[slot]);
    events->changed |= ed_control_picker("Choose from a list", other->kind != PN_CONTROL_NONE, control);
    gui_pop_name();
    gui_same_line();
}

static void draw_slots(pn_binding* binding, bool is_axis, ed_binding_events* events)
{
    bool is_whole_stick = ed_is_stick(binding->control) && binding->control.sign == 0;
    float width = gui_points(END_WIDTH);
    if (binding->negative.kind || (is_axis && !is_whole_stick)) {
        draw_slot(binding, ED_NEGATIVE_SLOT, width, events);
        draw_slot(binding, ED_POSITIVE_SLOT, width, events);
    } else {
        draw_slot(binding, ED_CONTROL_SLOT, 2 * (width + gui_gap()) + gui_row_height(), events);
    }
}

// The options

static bool draw_player(pn_binding* binding)
{
    gui_property("Player", "The binding is for that player alone. 0 is every player.", false);
    return gui_int("player", &binding->player, &(gui_number_def){0, PN_MAX_PLAYERS, .speed = 0.05});
}

static bool draw_dead_zone(pn_binding* binding, bool is_axis)
{
    float usual = is_axis ? PNI_AXIS_DEAD_ZONE : PNI_ACTION_DEAD_ZONE;
    float zone = binding->dead_zone == 0 ? usual : fmaxf(binding->dead_zone, 0);
    bool reverts = gui_property("Dead zone", "How far a stick or a trigger moves before it counts.",
                                binding->dead_zone != 0);
    bool changed = gui_float("dead_zone", &zone, &(gui_number_def){0, 0.99, .speed = 0.005});
    if (changed || reverts) {
        binding->dead_zone = reverts ? 0 : zone > 0 ? zone : PN_NO_DEAD_ZONE;
    }
    return changed || reverts;
}

static bool draw_touch(const char* name, pn_control* touch)
{
    if (touch->kind != PN_CONTROL_TOUCH) {
        return false;
    }
    gui_push_name(name);
    gui_property("Finger", "0 is any finger.", false);
    bool changed = gui_int("finger", &touch->code, &(gui_number_def){0, PN_MAX_FINGERS, .speed = 0.05});
    bool has_area = pni_control_has_area(touch);
    gui_property("In an area", "An on-screen button, in pixels of the canvas.", false);
    float area[] = {touch->area.x, touch->area.y, touch->area.width, touch->area.height};
    if (gui_check_field("has_area", &has_area, false)) {
        area[0] = area[1] = 0;
        area[2] = area[3] = has_area ? 100 : 0;
        changed = true;
    }
    if (has_area) {
        gui_property("Position", NULL, false);
        changed |= gui_vector("position", area, 2, &(gui_number_def){INT16_MIN, INT16_MAX, .speed = 1}) != 0;
        gui_property("Size", NULL, false);
        changed |= gui_vector("size", area + 2, 2, &(gui_number_def){1, INT16_MAX, .speed = 1}) != 0;
    }
    *touch = (pn_control){PN_CONTROL_TOUCH, touch->code, .area = {area[0], area[1], area[2], area[3]}};
    gui_pop_name();
    return changed;
}

static void draw_with(pn_binding* binding, ed_binding_events* events)
{
    int rank = pni_binding_rank(binding);
    gui_property("With", "These must be held too. Click one to remove it.", false);
    gui_group_begin();
    for (int i = rank; i-- > 0;) {
        gui_push_id((uint64_t)i);
        if (gui_button(ed_label_control(binding->with[i]).text)) {
            memmove(&binding->with[i], &binding->with[i + 1],
                    (size_t)(PN_MAX_COMPOSE_KEYS - 1 - i) * sizeof(pn_control));
            binding->with[PN_MAX_COMPOSE_KEYS - 1] = (pn_control){0};
            events->changed = true;
        }
        gui_tooltip("Remove");
        gui_pop_name();
    }
    if (rank < PN_MAX_COMPOSE_KEYS) {
        if (gui_icon_button(GUI_ICON_ADD, "Press one to hold")) {
            events->clicked = ED_WITH_SLOT;
            gui_popup_close();
        }
        gui_same_line();
        events->changed |= ed_control_picker("Choose one to hold", false, &binding->with[rank]);
    }
    gui_group_end();
}

static void draw_options(pn_binding* binding, bool is_axis, ed_binding_events* events)
{
    events->changed |= draw_player(binding);
    if (binding->dead_zone != 0 || binding->control.kind == PN_CONTROL_PAD_AXIS ||
        binding->negative.kind == PN_CONTROL_PAD_AXIS) {
        events->changed |= draw_dead_zone(binding, is_axis);
    }
    if (is_axis || binding->invert) {
        gui_property("Invert", "Reverses it.", false);
        events->changed |= gui_check_field("invert", &binding->invert, false);
    }
    events->changed |= draw_touch("negative", &binding->negative);
    events->changed |= draw_touch("control", &binding->control);
    draw_with(binding, events);
}

// The options that it has, in words.
static void draw_summary(const pn_binding* binding)
{
    pni_buffer words = {0};
    for (int i = 0; i < pni_binding_rank(binding); i++) {
        pni_buffer_print(&words, "%s %s  ", i == 0 ? "with" : "and", ed_label_control(binding->with[i]).text);
    }
    if (binding->player) {
        pni_buffer_print(&words, "player %d  ", binding->player);
    }
    if (binding->dead_zone != 0) {
        pni_buffer_print(&words, "dead zone %g  ", (double)fmaxf(binding->dead_zone, 0));
    }
    pni_buffer_print(&words, "%s%s", binding->invert ? "inverted  " : "",
                     pni_control_has_area(&binding->control) ? "in an area" : "");
    char* text = pni_buffer_finish(&words).data;
    gui_text_in(GUI_DIM, "%s", text);
    free(text);
}

ed_binding_events ed_binding_row(pn_binding* binding, bool is_axis)
{
    ed_binding_events events = {0};
    draw_slots(binding, is_axis, &events);
    if (gui_icon_button(GUI_ICON_INSPECTOR, "Options")) {
        gui_popup_open("options");
    }
    if (gui_popup_begin("options", gui_points(320))) {
        draw_options(binding, is_axis, &events);
        gui_popup_end();
    }
    gui_same_line();
    events.removed = gui_icon_button(GUI_ICON_CLOSE, "Remove the binding");
    gui_same_line();
    draw_summary(binding);
    return events;
}
