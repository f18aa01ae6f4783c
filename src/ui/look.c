// Text and boxes as every kind of widget shows them.
#include "assets/strings.h"
#include "ecs/field.h"
#include "pinion/window.h"
#include "ui/ui.h"

static uint8_t mix_channel(uint8_t from, uint8_t to, float share)
{
    return (uint8_t)((float)from + (float)(to - from) * share + 0.5f);
}

pn_color pni_mix_colors(pn_color from, pn_color to, float share)
{
    return (pn_color){mix_channel(from.r, to.r, share), mix_channel(from.g, to.g, share),
                      mix_channel(from.b, to.b, share), mix_channel(from.a, to.a, share)};
}

int pni_lightness(pn_color color)
{
    return (3 * color.r + 6 * color.g + color.b) / 10;
}

pni_text_look pni_control_text_look(const pni_control* control, const char* text)
{
    const pn_style* style = &control->style;
    return (pni_text_look){text, style->font, style->fallback_fonts, style->font_size};
}

const pni_layout* pni_control_letter(const pni_control* control, size_t number, pni_text_look look)
{
    pni_widget* widget = control->widget;
    while (widget->letterings.count <= number) {
        pni_push(widget->letterings, NULL);
    }
    return pni_letter(control->world, &widget->letterings.items[number], look);
}

float pni_control_line_height(const pni_control* control)
{
    const pni_asset* font = pni_asset_use(control->world, PN_ASSET_FONT, pni_text_of(control->style.font));
    font = font->data ? font : pni_asset_use(control->world, PN_ASSET_FONT, "");
    return (float)pni_font_metrics(font->data, control->style.font_size).height;
}

float pni_control_height(const pni_control* control)
{
    return pni_control_line_height(control) + 2 * control->style.padding.y;
}

pn_vec2 pni_control_text_size(const pni_control* control, size_t number, const char* text)
{
    return pni_control_letter(control, number,
                              pni_control_text_look(control, pni_translate(control->world, text)))
        ->size;
}

// The built-in ink is made for the built-in boxes, and would be lost on a pale canvas.
static bool needs_halo(const pni_control* control, pn_color color)
{
    const pn_window_settings* settings = pn_resource(control->world, &pn_window_settings_type);
    const pn_color built_in = PNI_BUILT_IN_INK;
    if (!settings || pni_lightness(settings->background) <= PNI_PALE ||
        memcmp(&color, &built_in, sizeof color) != 0) {
        return false;
    }
    for (const pni_widget* widget = control->widget; widget;
         widget = pni_widget_parent(control->ui, widget)) {
        for (size_t i = 0; widget->kinds >> i; i++) {
            const pni_widget_kind* kind = pni_widget_kinds[i];
            if (widget->kinds >> i & 1 && kind != &pni_caption_kind && kind != &pni_checkbox_kind) {
                return false;
            }
        }
    }
    return true;
}

void pni_control_paint_layout(const pni_control* control, const pni_brush* brush, const pni_layout* layout,
                              int32_t size, pn_vec2 corner, pn_color color)
{
    static const pn_vec2 around[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}};
    for (size_t i = 0, count = needs_halo(control, color) ? PNI_COUNT(around) : 0; i < count; i++) {
        pni_brush_text(brush, layout, size, pn_vec2_add(corner, around[i]), control->style.panel_color);
    }
    pni_brush_text(brush, layout, size, corner, color);
}

void pni_control_paint_text(const pni_control* control, const pni_brush* brush, size_t number,
                            const char* text, pni_box box, pn_align align)
{
    const pni_layout* layout = pni_control_letter(
        control, number, pni_control_text_look(control, pni_translate(control->world, text)));
    pn_vec2 spare = pn_vec2_subtract(pn_vec2_subtract(box.max, box.min), layout->size);
    pn_vec2 corner = {box.min.x + fmaxf(spare.x, 0) * (float)align / 2, box.min.y + floorf(spare.y / 2)};
    bool overflows = spare.x < -0.5f;
    pni_brush inner = overflows ? pni_brush_within(brush, box) : *brush;
    pni_control_paint_layout(control, &inner, layout, control->style.font_size, corner,
                             pni_control_ink(control));
    pni_brush_use(brush);
}

pn_color pni_control_ink(const pni_control* control)
{
    return control->disabled ? control->style.faint_text_color : control->style.text_color;
}

pn_color pni_control_ink_on_accent(const pni_control* control)
{
    const int light = 170;

    pn_color accent = control->style.accent_color;
    if (control->disabled) {
        return control->style.faint_text_color;
    }
    return pni_lightness(accent) > light ? (pn_color){24, 24, 24, 255} : PN_WHITE;
}

pn_color pni_control_accent(const pni_control* control)
{
    pn_color accent = control->style.accent_color;
    if (control->disabled) {
        return pni_mix_colors(accent, control->style.disabled_color, 0.7f);
    }
    if (control->pressed) {
        return pni_mix_colors(accent, (pn_color){.a = accent.a}, 0.2f);
    }
    return control->hovered ? pni_mix_colors(accent, PN_WHITE, 0.15f) : accent;
}

void pni_control_paint_image(const pni_control* control, const pni_brush* brush, pni_box box,
                             const char* image, pn_color tint)
{
    pn_vec2 edge = {control->style.patch, control->style.patch};
    pni_brush_patch(brush, box,
                    (pni_patch){pni_asset_use(control->world, PN_ASSET_IMAGE, image), edge, edge, tint});
}

// A state without an image of its own shades the plain one.
static void paint_face_image(const pni_control* control, const pni_brush* brush, pni_box box)
{
    const pn_style* style = &control->style;
    const char* own = control->disabled  ? style->disabled_image
                      : control->pressed ? style->pressed_image
                      : control->hovered ? style->hover_image
                                         : NULL;
    pn_color tint = control->disabled  ? (pn_color){170, 170, 170, 170}
                    : control->pressed ? (pn_color){190, 190, 190, 255}
                                       : PN_WHITE;
    pni_control_paint_image(control, brush, box, own ? own : style->image, own ? PN_WHITE : tint);
    if (!own && control->hovered && !control->pressed) {
        pni_brush_fill(brush, box, style->radius, (pn_color){255, 255, 255, 36});
    }
}

void pni_control_paint_face(const pni_control* control, const pni_brush* brush, pni_box box)
{
    const pn_style* style = &control->style;
    if (style->image) {
        paint_face_image(control, brush, box);
        return;
    }
    pn_color color = control->disabled  ? style->disabled_color
                     : control->pressed ? style->pressed_color
                     : control->hovered ? style->hover_color
                                        : style->color;
    pni_brush_fill(brush, box, style->radius, color);
    pni_brush_outline(brush, box, style->radius, style->border,
                      control->disabled ? style->color : style->border_color);
}

void pni_control_paint_field(const pni_control* control, const pni_brush* brush, pni_box box, float radius)
{
    const pn_style* style = &control->style;
    if (style->field_image) {
        pni_control_paint_image(control, brush, box, style->field_image, PN_WHITE);
        return;
    }
    pn_color border = control->hovered ? pni_mix_colors(style->border_color, style->text_color, 0.35f)
                                       : style->border_color;
    pni_brush_fill(brush, box, radius, control->disabled ? style->disabled_color : style->field_color);
    pni_brush_outline(brush, box, radius, style->border, control->disabled ? style->color : border);
}
