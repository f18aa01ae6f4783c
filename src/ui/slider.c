#include "base/json.h"
#include "ui/ui.h"

// In ems.
#define LENGTH 9.0f
#define TRACK_THICKNESS 0.375f

// Of its range, for a key when there is no step.
#define KEY_SHARE 0.05f

const char* const pni_direction_names[] = {"horizontal", "vertical", NULL};

static pni_axis axis_of(const pni_control* control)
{
    return ((const pn_slider*)control->data)->direction == PN_VERTICAL ? PNI_Y : PNI_X;
}

static float share_of(const pn_slider* slider)
{
    return fminf(fmaxf((slider->value - slider->min) / (slider->max - slider->min), 0), 1);
}

static pni_thumb knob_of(const pni_control* control)
{
    pni_axis axis = axis_of(control);
    float side = pni_control_line_height(control);
    pn_vec2 inset = {control->style.padding.y, control->style.padding.y};
    *pni_axis_of(&inset, pni_across(axis)) = (pni_along(control->widget->size, pni_across(axis)) - side) / 2;
    pni_box track = {inset, pn_vec2_subtract(control->widget->size, inset)};
    float share = share_of(control->data);
    return (pni_thumb){track, axis, side / (pni_along(track.max, axis) - pni_along(track.min, axis)),
                       axis == PNI_Y ? 1 - share : share, .is_knob = true};
}

static float measure(const pni_control* control, pni_axis axis)
{
    return axis == axis_of(control) ? LENGTH * (float)control->style.font_size : pni_control_height(control);
}

static void paint(const pni_control* control, const pni_brush* brush)
{
    pni_thumb thumb = knob_of(control);
    pni_box knob = pni_thumb_box(thumb);
    pni_axis across = pni_across(thumb.axis);
    float thickness = roundf(TRACK_THICKNESS * (float)control->style.font_size);
    pni_box track = thumb.track;
    float edge = (pni_along(control->widget->size, across) - thickness) / 2;
    *pni_axis_of(&track.min, across) = edge;
    *pni_axis_of(&track.max, across) = edge + thickness;
    pni_control_paint_field(control, brush, track, control->style.radius);

    float middle = (pni_along(knob.min, thumb.axis) + pni_along(knob.max, thumb.axis)) / 2;
    *(thumb.axis == PNI_X ? &track.max.x : &track.min.y) = middle;
    pni_brush_fill(brush, track, control->style.radius, pni_control_accent(control));
    float radius = 2 * control->style.radius;
    pni_brush_fill(brush, knob, radius, pni_control_accent(control));
    pni_brush_fill(
        brush, pni_box_grow(knob, control->hovered || control->pressed ? -thickness / 3 : -thickness * 2 / 3),
        radius, pni_control_ink_on_accent(control));
}

static float within_range(const pn_slider* slider, float value)
{
    return fminf(fmaxf(value, fminf(slider->min, slider->max)), fmaxf(slider->min, slider->max));
}

// In double precision, so that the tenth step of 0.1 is 1.
static void move_to(const pni_control* control, double value)
{
    pn_slider* slider = control->data;
    double step = pni_shortest_float(slider->step);
    if (step > 0 && value != slider->max) {
        value = slider->min + round((value - slider->min) / step) * step;
    }
    float next = within_range(slider, (float)value);
    if (next != slider->value) {
        slider->value = next;
        pni_control_raise(control, "OnChange");
    }
}

static void point(const pni_control* control, const pni_pointing* pointing)
{
    const pn_slider* slider = control->data;
    pni_thumb knob = knob_of(control);

    // A finger may yet turn out to be scrolling past.
    bool is_unsure = pointing->is_touch && pointing->phase != PNI_RELEASE && !pointing->is_sure;
    float place = pni_thumb_drag(knob, pointing);
    if (pointing->phase != PNI_ABANDON && !is_unsure && place != knob.value) {
        double share = knob.axis == PNI_Y ? 1 - place : place;
        move_to(control, slider->min + share * ((double)slider->max - slider->min));
    }
}

static bool drags(const pni_control* control, pni_axis axis, const pni_pointing* pointing)
{
    (void)pointing;
    return axis == axis_of(control);
}

static bool command(const pni_control* control, pni_ui_command given)
{
    const pn_slider* slider = control->data;
    bool is_vertical = axis_of(control) == PNI_Y;
    bool is_more = given.verb == (is_vertical ? PNI_GO_UP : PNI_GO_RIGHT);
    double range = (double)slider->max - slider->min;
    double step = slider->step > 0 ? copysign(slider->step, range) : range * pni_shortest_float(KEY_SHARE);
    if (is_more || given.verb == (is_vertical ? PNI_GO_DOWN : PNI_GO_LEFT)) {
        move_to(control, pni_shortest_float(within_range(slider, slider->value)) + (is_more ? step : -step));
    } else if (given.verb == PNI_GO_FIRST || given.verb == PNI_GO_LAST) {
        move_to(control, given.verb == PNI_GO_FIRST ? slider->min : slider->max);
    } else {
        return false;
    }
    return true;
}

const pn_type pn_slider_type = {
    PNI_WIDGET_TYPE(pn_slider, "Slider"),
    .doc = "A control for a number. It raises OnChange when the player moves it.",
    PN_FIELDS({PN_FIELD(pn_slider, direction, PN_ENUM), .choices = pni_direction_names,
               .doc = "A vertical one has `max` at the top."},
              {PN_FIELD(pn_slider, value, PN_FLOAT), .doc = "From `min` to `max`."},
              {PN_FIELD(pn_slider, min, PN_FLOAT), .doc = "The value at its start."},
              {PN_FIELD(pn_slider, max, PN_FLOAT), .initial = 1, .doc = "The value at its end."},
              {PN_FIELD(pn_slider, step, PN_FLOAT),
               .doc = "Between its values. At 0, a key moves it by a twentieth."}),
};

const pni_widget_kind pni_slider_kind = {
    &pn_slider_type, .measured_fields = 1, .focusable = true, .stops_pointer = true, .measure = measure,
    .paint = paint,  .point = point,       .drags = drags,    .command = command,
};
