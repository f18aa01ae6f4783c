// Button and Checkbox.
#include "assets/image.h"
#include "ui/ui.h"

// Between an icon or a box and its text, in ems.
#define GAP 0.5f

static float gap_before(const pni_control* control, const char* text)
{
    return text ? roundf(GAP * (float)control->style.font_size) : 0;
}

static pni_asset* icon_of(const pni_control* control)
{
    const pn_button* button = control->data;
    return button->icon ? pni_asset_use(control->world, PN_ASSET_IMAGE, button->icon) : NULL;
}

static pn_vec2 size_of(const pni_asset* icon)
{
    const pni_image* image = icon ? icon->data : NULL;
    return image ? (pn_vec2){(float)image->width, (float)image->height} : (pn_vec2){0};
}

static pn_vec2 button_contents(const pni_control* control)
{
    const pn_button* button = control->data;
    pn_vec2 text = pni_control_text_size(control, PNI_TEXT_OF_CONTROL, button->text);
    pn_vec2 icon = size_of(icon_of(control));
    return (pn_vec2){text.x + (icon.x > 0 ? icon.x + gap_before(control, button->text) : 0),
                     fmaxf(text.y, icon.y)};
}

static float measure_button(const pni_control* control, pni_axis axis)
{
    return pni_along(button_contents(control), axis) + 2 * pni_along(control->style.padding, axis);
}

static void paint_button(const pni_control* control, const pni_brush* brush)
{
    const pn_button* button = control->data;
    pni_box box = pni_control_box(control);
    pni_control_paint_face(control, brush, box);

    // The padding gives way before the text does.
    float spare = box.max.x - button_contents(control).x;
    float padding = fminf(control->style.padding.x, fmaxf(spare / 2, control->style.border + 1));
    box.min.x = padding + fmaxf(spare - 2 * padding, 0) * (float)button->align / 2;
    box.max.x -= padding;
    pni_asset* icon = icon_of(control);
    if (icon) {
        pn_vec2 corner = {box.min.x, (box.max.y - size_of(icon).y) / 2};
        pni_brush_patch(brush, (pni_box){corner, pn_vec2_add(corner, size_of(icon))},
                        (pni_patch){icon, .color = {255, 255, 255, control->disabled ? 110 : 255}});
        box.min.x += size_of(icon).x + gap_before(control, button->text);
    }
    pni_control_paint_text(control, brush, PNI_TEXT_OF_CONTROL, button->text, box, PN_ALIGN_LEFT);
}

static void point_at_button(const pni_control* control, const pni_pointing* pointing)
{
    if (pointing->phase != PNI_DRAG) {
        pni_control_raise(control, pointing->phase == PNI_PRESS ? "OnPress" : "OnRelease");
    }
    if (pointing->phase == PNI_RELEASE && pointing->is_over) {
        pni_control_click(control, "OnClick");
    }
}

static bool command_button(const pni_control* control, pni_ui_command command)
{
    if (command.verb == PNI_ACCEPT) {
        control->ui->key_pressed = control->widget->entity;
        pni_control_raise(control, "OnPress");
        pni_control_click(control, "OnClick");
    }
    return command.verb == PNI_ACCEPT;
}

const pn_type pn_button_type = {
    PNI_WIDGET_TYPE(pn_button, "Button"),
    .doc = "A control that raises OnClick, and OnPress and OnRelease.",
    PN_FIELDS({PN_FIELD(pn_button, text, PN_TEXT), .doc = "Its label."},
              {PN_FIELD(pn_button, icon, PN_TEXT), .asset = PN_ASSET_IMAGE, .doc = "An image before that."},
              {PN_FIELD(pn_button, align, PN_ENUM),
               .choices = (const char* const[]){"left", "center", "right", NULL}, .initial = PN_ALIGN_CENTER,
               .doc = "Of both."}),
};

const pni_widget_kind pni_button_kind = {
    &pn_button_type,           .measured_fields = 2,  .focusable = true,        .stops_pointer = true,
    .measure = measure_button, .paint = paint_button, .point = point_at_button, .command = command_button,
};

// The box is as high as a line of text, and stands as far from the left as from the top.
static pni_box check_box(const pni_control* control)
{
    float side = pni_control_line_height(control);
    pn_vec2 corner = {control->style.padding.y, floorf((control->widget->size.y - side) / 2)};
    return (pni_box){corner, {corner.x + side, corner.y + side}};
}

static float measure_checkbox(const pni_control* control, pni_axis axis)
{
    const pn_checkbox* checkbox = control->data;
    pn_vec2 text = pni_control_text_size(control, PNI_TEXT_OF_CONTROL, checkbox->text);
    float padding = control->style.padding.y;
    return axis == PNI_Y ? text.y + 2 * padding
                         : check_box(control).max.x + gap_before(control, checkbox->text) + text.x + padding;
}

static void paint_checkbox(const pni_control* control, const pni_brush* brush)
{
    static const pn_vec2 tick[] = {{0.25f, 0.52f}, {0.43f, 0.7f}, {0.76f, 0.31f}};
    const pn_checkbox* checkbox = control->data;
    pni_box box = check_box(control);
    float side = box.max.x - box.min.x;
    float radius = fminf(control->style.radius, side / 4);
    if (checkbox->checked || control->pressed) {
        pni_brush_fill(brush, box, radius, pni_control_accent(control));
    } else {
        pni_control_paint_field(control, brush, box, radius);
    }
    for (size_t i = 1; checkbox->checked && i < PNI_COUNT(tick); i++) {
        pni_brush_line(brush, pn_vec2_add(box.min, pn_vec2_scale(tick[i - 1], side)),
                       pn_vec2_add(box.min, pn_vec2_scale(tick[i], side)), side / 8,
                       pni_control_ink_on_accent(control));
    }
    pni_box rest = {{box.max.x + gap_before(control, checkbox->text), 0}, control->widget->size};
    pni_control_paint_text(control, brush, PNI_TEXT_OF_CONTROL, checkbox->text, rest, PN_ALIGN_LEFT);
}

static void toggle(const pni_control* control)
{
    pn_checkbox* checkbox = control->data;
    checkbox->checked = !checkbox->checked;
    pni_control_click(control, "OnChange");
}

static void point_at_checkbox(const pni_control* control, const pni_pointing* pointing)
{
    if (pointing->phase == PNI_RELEASE && pointing->is_over) {
        toggle(control);
    }
}

static bool command_checkbox(const pni_control* control, pni_ui_command command)
{
    if (command.verb == PNI_ACCEPT) {
        toggle(control);
    }
    return command.verb == PNI_ACCEPT;
}

const pn_type pn_checkbox_type = {
    PNI_WIDGET_TYPE(pn_checkbox, "Checkbox"),
    .doc = "A control that is on or off. It raises OnChange when the player switches it.",
    PN_FIELDS({PN_FIELD(pn_checkbox, text, PN_TEXT), .doc = "Its label."},
              {PN_FIELD(pn_checkbox, checked, PN_BOOL), .doc = "It is on."}),
};

const pni_widget_kind pni_checkbox_kind = {
    &pn_checkbox_type,          .measured_fields = 1,        .focusable = true,
    .stops_pointer = true,      .measure = measure_checkbox, .paint = paint_checkbox,
    .point = point_at_checkbox, .command = command_checkbox,
};
