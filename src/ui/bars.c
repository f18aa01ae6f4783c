// Scrollbar and Progressbar.
#include "ui/ui.h"

// In ems.
#define LENGTH 9.0f
#define THICKNESS 0.875f

// Of a page, for a key or a notch of the wheel.
#define STEP_SHARE 0.2f

static pni_axis axis_of(pn_direction direction)
{
    return direction == PN_VERTICAL ? PNI_Y : PNI_X;
}

static float unit(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

static float measure_bar(const pni_control* control, pni_axis axis, pn_direction direction)
{
    return (axis == axis_of(direction) ? LENGTH : THICKNESS) * (float)control->style.font_size;
}

static pni_thumb thumb_of(const pni_control* control)
{
    const float inset = 2;
    const pn_scrollbar* bar = control->data;
    return (pni_thumb){pni_box_grow(pni_control_box(control), -inset), axis_of(bar->direction), bar->page,
                       bar->value};
}

// One that serves a Container is as long as that.
static float measure_scrollbar(const pni_control* control, pni_axis axis)
{
    const pn_scrollbar* bar = control->data;
    return bar->target && axis == axis_of(bar->direction) ? 0 : measure_bar(control, axis, bar->direction);
}

static void paint_scrollbar(const pni_control* control, const pni_brush* brush)
{
    const pn_style* style = &control->style;
    pni_control_paint_field(control, brush, pni_control_box(control), style->radius);
    pn_color rest = control->disabled ? style->color : style->faint_text_color;
    pni_brush_fill(brush, pni_thumb_box(thumb_of(control)), style->radius,
                   control->hovered || control->pressed ? pni_control_accent(control) : rest);
}

static void point_at_scrollbar(const pni_control* control, const pni_pointing* pointing)
{
    if (pointing->phase != PNI_ABANDON) {
        ((pn_scrollbar*)control->data)->value = pni_thumb_drag(thumb_of(control), pointing);
    }
}

static bool drags(const pni_control* control, pni_axis axis, const pni_pointing* pointing)
{
    (void)control, (void)axis, (void)pointing;
    return true;
}

static bool move_by_pages(const pni_control* control, float pages)
{
    pn_scrollbar* bar = control->data;
    float before = bar->value;
    bar->value = bar->page < 1 ? unit(before + pages * bar->page / (1 - bar->page)) : before;
    return bar->value != before;
}

static bool command_scrollbar(const pni_control* control, pni_ui_command command)
{
    bool is_vertical = ((const pn_scrollbar*)control->data)->direction == PN_VERTICAL;
    const float pages[PNI_VERB_COUNT] = {
        [PNI_GO_LEFT] = is_vertical ? 0 : -STEP_SHARE,
        [PNI_GO_RIGHT] = is_vertical ? 0 : STEP_SHARE,
        [PNI_GO_UP] = is_vertical ? -STEP_SHARE : 0,
        [PNI_GO_DOWN] = is_vertical ? STEP_SHARE : 0,
        [PNI_PAGE_UP] = -1,
        [PNI_PAGE_DOWN] = 1,
        [PNI_GO_FIRST] = -INFINITY,
        [PNI_GO_LAST] = INFINITY,
    };
    return move_by_pages(control, pages[command.verb]);
}

static bool turn_wheel(const pni_control* control, float notches)
{
    return move_by_pages(control, -notches * STEP_SHARE);
}

const pn_type pn_scrollbar_type = {
    PNI_WIDGET_TYPE(pn_scrollbar, "Scrollbar"),
    .doc = "A control that may scroll a Container. It raises OnChange whoever changes it.",
    PN_FIELDS({PN_FIELD(pn_scrollbar, direction, PN_ENUM), .choices = pni_direction_names,
               .initial = PN_VERTICAL, .doc = "Along which it moves."},
              {PN_FIELD(pn_scrollbar, target, PN_ENTITY),
               .doc = "A scrollable Container, which then draws no bar of its own."},
              {PN_FIELD(pn_scrollbar, value, PN_FLOAT), .max = 1, .doc = "From its top or left."},
              {PN_FIELD(pn_scrollbar, page, PN_FLOAT), .initial = 0.25, .max = 1,
               .doc = "The thumb's share of the track. A target sets it."}),
};

const pni_widget_kind pni_scrollbar_kind = {
    &pn_scrollbar_type,
    .measured_fields = 2,
    .focusable = true,
    .stops_pointer = true,
    .measure = measure_scrollbar,
    .paint = paint_scrollbar,
    .point = point_at_scrollbar,
    .drags = drags,
    .command = command_scrollbar,
    .wheel = turn_wheel,
};

static float measure_progressbar(const pni_control* control, pni_axis axis)
{
    const pn_progressbar* bar = control->data;
    pn_vec2 text = bar->text ? pni_control_text_size(control, PNI_TEXT_OF_CONTROL, bar->text) : (pn_vec2){0};
    return fmaxf(measure_bar(control, axis, bar->direction),
                 pni_along(text, axis) + control->style.padding.y);
}

// Each part of it has the colour that shows on what is behind.
static void paint_share_text(const pni_control* control, const pni_brush* brush, pni_box filled)
{
    const pn_progressbar* bar = control->data;
    pni_box box = pni_control_box(control);
    pni_box rest = bar->direction == PN_VERTICAL ? (pni_box){box.min, {box.max.x, filled.min.y}}
                                                 : (pni_box){{filled.max.x, 0}, box.max};
    pni_brush part = pni_brush_within(brush, rest);
    pni_control_paint_text(control, &part, PNI_TEXT_OF_CONTROL, bar->text, box, PN_ALIGN_CENTER);
    pni_control on_accent = *control;
    on_accent.style.text_color = pni_control_ink_on_accent(control);
    part = pni_brush_within(brush, filled);
    pni_control_paint_text(&on_accent, &part, PNI_TEXT_OF_CONTROL, bar->text, box, PN_ALIGN_CENTER);
}

// The fill keeps its round ends however short it is, by being clipped.
static void paint_progressbar(const pni_control* control, const pni_brush* brush)
{
    const pn_progressbar* bar = control->data;
    pni_box box = pni_control_box(control);
    pni_control_paint_field(control, brush, box, control->style.radius);
    pni_box filled = box;
    if (bar->direction == PN_VERTICAL) {
        filled.min.y = box.max.y * (1 - unit(bar->value));
    } else {
        filled.max.x = box.max.x * unit(bar->value);
    }
    bool is_short = fminf(filled.max.x, filled.max.y - filled.min.y) < 2 * control->style.radius;
    pni_brush inner = is_short ? pni_brush_within(brush, filled) : *brush;
    pni_brush_fill(&inner, is_short ? box : filled, control->style.radius, pni_control_accent(control));
    if (bar->text) {
        paint_share_text(control, brush, filled);
    }
    pni_brush_use(brush);
}

const pn_type pn_progressbar_type = {
    PNI_WIDGET_TYPE(pn_progressbar, "Progressbar"),
    .doc = "A widget that shows a share. It raises OnChange whoever changes it.",
    PN_FIELDS({PN_FIELD(pn_progressbar, direction, PN_ENUM), .choices = pni_direction_names,
               .doc = "A vertical one fills from the bottom."},
              {PN_FIELD(pn_progressbar, text, PN_TEXT), .doc = "Over it."},
              {PN_FIELD(pn_progressbar, value, PN_FLOAT), .max = 1, .doc = "How full it is."}),
};

const pni_widget_kind pni_progressbar_kind = {
    &pn_progressbar_type,
    .measured_fields = 2,
    .measure = measure_progressbar,
    .paint = paint_progressbar,
};

static void announce(pni_ui* ui, pn_entity entity, pni_widget_state* internal, float value)
{
    if (internal->has_announced && internal->announced != unit(value)) {
        pni_ui_raise(ui, entity, "OnChange");
    }
    internal->has_announced = true;
    internal->announced = unit(value);
}

// Whichever of the two has changed moves the other.
static void keep_in_step(pni_ui* ui, pn_scrollbar* bar, pni_widget* target)
{
    pni_axis axis = axis_of(bar->direction);
    float range = pni_along(pni_scroll_range(target), axis);
    pn_vec2 scroll = pni_scroll_of(ui, target);
    if (unit(bar->value) != bar->internal.announced) {
        *pni_axis_of(&scroll, axis) = unit(bar->value) * range;
        pni_scroll_to(ui, target, scroll);
    } else if (pni_along(scroll, axis) != unit(bar->value) * range) {
        bar->value = range > 0 ? pni_along(scroll, axis) / range : 0;
    }
    bar->page = pni_scroll_page(target, axis);
}

void pni_bars_update(pni_ui* ui)
{
    PN_FOR_EACH (it, ui->world, .with = {&pn_scrollbar_type}) {
        pn_scrollbar* bar = it.components[0];
        pni_widget* target = pni_widget_at(ui, bar->target);
        if (pni_widget_is_showing(ui, target) && pni_widget_scrolls(target)) {
            keep_in_step(ui, bar, target);
        } else if (pn_actor_alive(ui->world, bar->target) && !(target && pni_widget_scrolls(target))) {
            pn_log(ui->world, PN_LOG_WARNING,
                   "the target of the Scrollbar of actor \"%.64s\" is no scrollable Container",
                   pn_actor_name(ui->world, it.entity));
        }
        announce(ui, it.entity, &bar->internal, bar->value);
    }
    PN_FOR_EACH (it, ui->world, .with = {&pn_progressbar_type}) {
        pn_progressbar* bar = it.components[0];
        announce(ui, it.entity, &bar->internal, bar->value);
    }
}

bool pni_has_scrollbar(pn_world* world, pn_entity container)
{
    pn_iterator bars = pn_iterator_open(world, &(pn_query){.with = {&pn_scrollbar_type}});
    bool found = false;
    while (!found && pn_iterator_next(&bars)) {
        found = ((const pn_scrollbar*)bars.components[0])->target == container;
    }
    pn_iterator_close(&bars);
    return found;
}
