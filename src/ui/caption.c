// A Label on a widget. What it leaves at its defaults comes from the style.
#include "assets/strings.h"
#include "ui/ui.h"

static bool is_plain_white(pn_color color)
{
    return color.r == UINT8_MAX && color.g == UINT8_MAX && color.b == UINT8_MAX;
}

static pni_text_look look_of(const pni_control* control, float width)
{
    const pn_label* label = control->data;
    pni_text_look look = pni_label_look(control->world, label, 1);
    pni_text_look styled = pni_control_text_look(control, look.text);
    look.font = look.font ? look.font : styled.font;
    look.fallback_fonts = look.fallback_fonts.count > 0 ? look.fallback_fonts : styled.fallback_fonts;
    look.size = look.size == PNI_DEFAULT_LABEL_SIZE ? styled.size : look.size;
    look.width = width;
    return look;
}

// On a Button or a Panel of its own actor, it keeps within the frame.
static pni_insets insets_of(const pni_control* control)
{
    pni_control frame;
    if (pni_control_of(control->ui, control->widget, &pni_button_kind, &frame)) {
        return (pni_insets){frame.style.padding, frame.style.padding};
    }
    return pni_control_of(control->ui, control->widget, &pni_panel_kind, &frame) ? pni_panel_insets(&frame)
                                                                                 : (pni_insets){0};
}

static pn_vec2 room_within(const pni_control* control, pni_insets insets)
{
    return pn_vec2_subtract(control->widget->size, pn_vec2_add(insets.min, insets.max));
}

// Text that fits is left unwrapped, as it was measured.
static float wrap_width(const pni_control* control)
{
    const pni_widget* widget = control->widget;
    const pn_label* label = control->data;
    float room = room_within(control, insets_of(control)).x;
    room = label->width > 0 ? fminf(label->width, room) : room;
    bool is_measured = !(widget->layout.size.x > 0);
    return is_measured && widget->text_width <= room ? 0 : fmaxf(room, 1);
}

static float measure(const pni_control* control, pni_axis axis)
{
    const pn_label* label = control->data;
    pni_insets insets = insets_of(control);
    float edges = pni_along(insets.min, axis) + pni_along(insets.max, axis);
    if (axis == PNI_Y) {
        return edges + pni_control_letter(control, PNI_TEXT_OF_CAPTION, look_of(control, wrap_width(control)))
                           ->size.y;
    }
    control->widget->text_width =
        pni_control_letter(control, PNI_TEXT_OF_CAPTION, look_of(control, 0))->size.x;
    return edges + (label->width > 0 ? label->width : control->widget->text_width);
}

static void paint(const pni_control* control, const pni_brush* brush)
{
    const pn_label* label = control->data;
    if (label->internal.disabled) {
        return;
    }
    pni_text_look look = look_of(control, wrap_width(control));
    const pni_layout* layout = pni_control_letter(control, PNI_TEXT_OF_CAPTION, look);
    pni_insets insets = insets_of(control);
    pn_vec2 spare = pn_vec2_subtract(room_within(control, insets), layout->size);
    const pn_button* button = pn_get(control->world, control->widget->entity, &pn_button_type);
    pn_align align = button && label->align == PN_ALIGN_LEFT ? button->align : label->align;
    pn_vec2 corner = pn_vec2_add((pn_vec2){spare.x * (float)align / 2, fmaxf(floorf(spare.y / 2), 0)},
                                 pn_vec2_add(insets.min, label->offset));
    pn_color color =
        is_plain_white(label->color) || control->disabled ? pni_control_ink(control) : label->color;
    pni_brush faded = *brush;
    faded.opacity *= (float)label->color.a / UINT8_MAX;
    color.a = is_plain_white(label->color) ? color.a : UINT8_MAX;
    if (label->shadow_color.a > 0) {
        pni_brush_text(&faded, layout, look.size, pn_vec2_add(corner, label->shadow_offset),
                       label->shadow_color);
    }
    pni_control_paint_layout(control, &faded, layout, look.size, corner, color);
}

const pni_widget_kind pni_caption_kind = {&pn_label_type, .measured_fields = SIZE_MAX, .measure = measure,
                                          .paint = paint};
