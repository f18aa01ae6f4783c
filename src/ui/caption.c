// A Label on a widget. What it leaves at its defaults comes from the style.
#include "assets/strings.h"
#include "ui/widget.h"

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

// Text that fits is left unwrapped, as it was measured.
static float wrap_width(const pni_control* control)
{
    const pni_widget* widget = control->widget;
    const pn_label* label = control->data;
    float room = label->width > 0 ? fminf(label->width, widget->size.x) : widget->size.x;
    return widget->text_width > 0 && widget->text_width <= room ? 0 : fmaxf(room, 1);
}

static float measure(const pni_control* control, pni_axis axis)
{
    const pn_label* label = control->data;
    if (axis == PNI_Y) {
        return pni_control_letter(control, PNI_TEXT_OF_CAPTION, look_of(control, wrap_width(control)))
            ->size.y;
    }
    control->widget->text_width =
        pni_control_letter(control, PNI_TEXT_OF_CAPTION, look_of(control, 0))->size.x;
    return label->width > 0 ? label->width : control->widget->text_width;
}

static void paint(const pni_control* control, const pni_brush* brush)
{
    const pn_label* label = control->data;
    if (label->internal.disabled) {
        return;
    }
    pni_text_look look = look_of(control, wrap_width(control));
    const pni_layout* layout = pni_control_letter(control, PNI_TEXT_OF_CAPTION, look);
    pn_vec2 spare = pn_vec2_subtract(control->widget->size, layout->size);
    pn_vec2 corner = pn_vec2_add((pn_vec2){spare.x * (float)label->align / 2, fmaxf(floorf(spare.y / 2), 0)},
                                 label->offset);
    pn_color color =
        is_plain_white(label->color) || control->disabled ? pni_control_ink(control) : label->color;
    pni_brush faded = *brush;
    faded.opacity *= (float)label->color.a / UINT8_MAX;
    color.a = is_plain_white(label->color) ? color.a : UINT8_MAX;
    if (label->shadow_color.a > 0) {
        pni_brush_text(&faded, layout, look.size, pn_vec2_add(corner, label->shadow_offset),
                       label->shadow_color);
    }
    pni_brush_text(&faded, layout, look.size, corner, color);
}

const pni_widget_kind pni_caption_kind = {&pn_label_type, .measured_fields = SIZE_MAX, .measure = measure,
                                          .paint = paint};
