#include "pinion/window.h"
#include "scene/shape.h"
#include "ui/ui.h"

// In pixels: the edge by which it is resized, the corner that does both ways, and what must stay on the
// canvas.
#define GRIP 5.0f
#define CORNER_GRIP 14.0f
#define KEPT_IN_SIGHT 32.0f

/// What a pointer has taken hold of.
enum {
    RIGHT_EDGE = 1 << PNI_X,
    BOTTOM_EDGE = 1 << PNI_Y,
    TITLE_BAR = 1 << 2,
    CLOSE_BUTTON = 1 << 3,
};

static float header_of(const pni_control* control)
{
    const pn_panel* panel = control->data;
    return panel->title || panel->closable || panel->movable ? pni_control_height(control) : 0;
}

pni_insets pni_panel_insets(const pni_control* control)
{
    pn_vec2 padding = control->style.panel_padding;
    return (pni_insets){{padding.x, padding.y + header_of(control)}, padding};
}

static pni_box close_box(const pni_control* control)
{
    float side = header_of(control);
    return (pni_box){{control->widget->size.x - side, 0}, {control->widget->size.x, side}};
}

static unsigned part_at(const pni_control* control, pn_vec2 point)
{
    const pn_panel* panel = control->data;
    pn_vec2 inside = pn_vec2_subtract(control->widget->size, point);
    if (panel->closable && pni_box_holds(close_box(control), point)) {
        return CLOSE_BUTTON;
    }
    float reach = fmaxf(inside.x, inside.y) <= CORNER_GRIP ? CORNER_GRIP : GRIP;
    unsigned edges = (inside.x <= reach ? RIGHT_EDGE : 0u) | (inside.y <= reach ? BOTTOM_EDGE : 0u);
    if (panel->resizable && edges) {
        return edges;
    }
    return panel->movable && point.y < header_of(control) ? TITLE_BAR : 0;
}

bool pni_panel_grips(const pni_control* control, pn_vec2 point)
{
    return part_at(control, point) != 0;
}

static float measure(const pni_control* control, pni_axis axis)
{
    const pn_panel* panel = control->data;
    if (axis == PNI_Y) {
        return header_of(control);
    }
    float title = pni_control_text_size(control, PNI_TEXT_OF_PANEL, panel->title).x;
    return title + 2 * control->style.panel_padding.x + (panel->closable ? header_of(control) : 0);
}

static void paint_frame(const pni_control* control, const pni_brush* brush)
{
    enum {
        SHADOW_RINGS = 4
    };
    const pn_style* style = &control->style;
    pni_box box = pni_control_box(control);
    if (style->panel_image) {
        pni_control_paint_image(control, brush, box, style->panel_image, PN_WHITE);
        return;
    }
    float radius = style->radius * 4 / 3;
    for (int ring = 1; ring <= SHADOW_RINGS && style->panel_color.a == UINT8_MAX; ring++) {
        float reach = 1.5f * (float)ring;
        pni_brush_fill(brush, pni_box_move(pni_box_grow(box, reach), (pn_vec2){0, 2}), radius + reach,
                       (pn_color){.a = 14});
    }
    pni_brush_fill(brush, box, radius, style->panel_color);
    if (header_of(control) > 0) {
        pni_brush bar = pni_brush_within(brush, (pni_box){{0, 0}, {box.max.x, header_of(control)}});
        pni_brush_fill(&bar, box, radius, style->title_color);
        pni_brush_use(brush);
    }
    pni_brush_outline(brush, box, radius, style->border, style->border_color);
}

static void paint_close_button(const pni_control* control, const pni_brush* brush)
{
    pni_box box = close_box(control);
    float side = box.max.y;
    if (control->hovered && pni_box_holds(box, pni_control_mouse(control))) {
        pni_brush_fill(brush, pni_box_grow(box, -side / 8), control->style.radius,
                       control->pressed ? control->style.pressed_color : control->style.hover_color);
    }
    pni_box cross = pni_box_grow(box, -side * 0.36f);
    pni_brush_line(brush, cross.min, cross.max, side / 18, pni_control_ink(control));
    pni_brush_line(brush, (pn_vec2){cross.min.x, cross.max.y}, (pn_vec2){cross.max.x, cross.min.y}, side / 18,
                   pni_control_ink(control));
}

static void paint(const pni_control* control, const pni_brush* brush)
{
    const pn_panel* panel = control->data;
    pn_vec2 size = control->widget->size;
    paint_frame(control, brush);
    float padding = control->style.panel_padding.x;
    pni_box title = {{padding, 0},
                     {panel->closable ? close_box(control).min.x : size.x - padding, header_of(control)}};
    pni_control_paint_text(control, brush, PNI_TEXT_OF_PANEL, panel->title, title, PN_ALIGN_LEFT);
    if (panel->closable) {
        paint_close_button(control, brush);
    }
    for (int line = 1; panel->resizable && line <= 2; line++) {
        float reach = 4 + 4 * (float)line;
        pni_brush_line(brush, (pn_vec2){size.x - reach, size.y - 4}, (pn_vec2){size.x - 4, size.y - reach}, 1,
                       control->style.faint_text_color);
    }
}

static void close_panel(const pni_control* control)
{
    pni_control_click(control, "OnClose");
    if (((const pn_panel*)control->data)->hide_on_close) {
        pni_push(control->ui->closed, control->widget->entity);
    }
}

// Enough of its title bar stays on the canvas to take it by.
static void move(const pni_control* control, pn_vec2 way)
{
    pni_widget* widget = control->widget;
    pn_transform* transform = pn_get(control->world, widget->entity, &pn_transform_type);
    if (!transform) {
        return;
    }
    pni_spot spot = pni_spot_of(control->ui, NULL, widget);
    pni_box box = pni_spot_box(&spot, widget);
    way = pni_affine_vector(&spot.frame, way);
    way.x = fminf(fmaxf(way.x, spot.clip.min.x + KEPT_IN_SIGHT + header_of(control) - box.max.x),
                  spot.clip.max.x - KEPT_IN_SIGHT - box.min.x);
    way.y =
        fminf(fmaxf(way.y, spot.clip.min.y - box.min.y), spot.clip.max.y - header_of(control) - box.min.y);
    const pni_widget* parent = pni_widget_parent(control->ui, widget);
    if (parent) {
        pni_spot above = pni_spot_of(control->ui, NULL, parent);
        way = pn_vec2_subtract(pni_spot_point(&above, way), pni_spot_point(&above, (pn_vec2){0}));
    }
    transform->position.x += way.x;
    transform->position.y += way.y;
}

// Its top left stays where it is, however it is anchored.
static void resize(const pni_control* control, pni_axis axis, float size)
{
    pni_widget* widget = control->widget;
    pn_layout* layout = pn_get(control->world, widget->entity, &pn_layout_type);
    float least = measure(control, axis) + (axis == PNI_Y ? 2 * control->style.panel_padding.y : 0);
    size =
        fminf(fmaxf(size, fmaxf(least, 2 * KEPT_IN_SIGHT)), pni_along(pn_canvas_size(control->world), axis));
    float growth = size - pni_along(widget->size, axis);
    const pni_widget* parent = pni_widget_parent(control->ui, widget);
    float anchor = 0;
    if (parent && parent->is_container) {
        *pni_axis_of(&layout->size, axis) = size;
    } else if (pni_layout_is_pinned(layout, axis, &anchor)) {
        *pni_axis_of(&layout->size, axis) = size;
        *pni_axis_of(&layout->offset_max, axis) = *pni_axis_of(&layout->offset_min, axis) += growth * anchor;
    } else {
        *pni_axis_of(&layout->offset_max, axis) += growth;
    }
    pn_ui_changed(control->world, widget->entity);
}

// The memo is how far from the pointer its edges were.
static void point(const pni_control* control, const pni_pointing* pointing)
{
    if (pointing->phase == PNI_PRESS) {
        *pointing->part = part_at(control, pointing->point);
        *pointing->memo = pn_vec2_subtract(control->widget->size, pointing->point);
    }
    unsigned part = *pointing->part;
    if (pointing->phase == PNI_RELEASE && part == CLOSE_BUTTON &&
        part_at(control, pointing->point) == CLOSE_BUTTON) {
        close_panel(control);
    }
    if (pointing->phase == PNI_DRAG && part == TITLE_BAR) {
        move(control, pn_vec2_subtract(pointing->point, pointing->start));
    }
    for (pni_axis axis = PNI_X; axis <= PNI_Y && pointing->phase == PNI_DRAG; axis++) {
        if (part >> axis & 1) {
            resize(control, axis, pni_along(pn_vec2_add(pointing->point, *pointing->memo), axis));
        }
    }
}

static bool drags(const pni_control* control, pni_axis axis, const pni_pointing* pointing)
{
    (void)control, (void)axis;
    return *pointing->part != 0;
}

static bool command(const pni_control* control, pni_ui_command given)
{
    bool closes = given.verb == PNI_CANCEL && ((const pn_panel*)control->data)->closable;
    if (closes) {
        close_panel(control);
    }
    return closes;
}

// One in a Container keeps its place. A whole tree comes forward only if it is a Panel itself, or holds a
// modal one.
void pni_panels_raise(pni_ui* ui, pni_widget* widget)
{
    bool is_modal = widget->is_modal;
    for (; widget; widget = pni_widget_parent(ui, widget)) {
        const pni_widget* parent = pni_widget_parent(ui, widget);
        const pn_panel* panel = pn_get(ui->world, widget->entity, &pn_panel_type);
        if (!is_modal && !(panel && (panel->movable || panel->resizable || panel->closable))) {
            continue;
        }
        if (!parent) {
            widget->serial = pni_next_draw_serial(ui->world);
        } else if (!parent->is_container && pn_actor_next_sibling(ui->world, widget->entity)) {
            pn_actor_set_index(ui->world, widget->entity, SIZE_MAX);
        }
    }
}

static pni_widget* front_closable_below(const pni_ui* ui, pni_widget* widget, const pni_spot* spot)
{
    pni_widgets children = pni_spot_children(ui, spot, widget);
    pni_widget* found = NULL;
    for (size_t i = children.count; i-- > 0 && !found;) {
        pni_spot inner = pni_spot_below(ui, NULL, spot, children.items[i]);
        found = front_closable_below(ui, children.items[i], &inner);
    }
    const pn_panel* panel = pn_get(ui->world, widget->entity, &pn_panel_type);
    return !found && panel && panel->closable && pni_widget_is_in_reach(ui, widget) ? widget : found;
}

pni_widget* pni_front_closable(const pni_ui* ui)
{
    pni_widget* modal = pni_widget_at(ui, ui->modal);
    pni_widget* found = NULL;
    for (size_t i = modal ? 1 : ui->roots.count; i-- > 0 && !found;) {
        pni_widget* top = modal ? modal : ui->roots.items[i];
        pni_spot spot = pni_spot_of(ui, NULL, top);
        found = top->is_shown ? front_closable_below(ui, top, &spot) : NULL;
    }
    return found;
}

#define FLAG(member) PN_FIELD(pn_panel, member, PN_BOOL)

const pn_type pn_panel_type = {
    PNI_WIDGET_TYPE(pn_panel, "Panel"),
    .doc = "A window for its children, which it clips. One that moves, resizes or closes comes to the front "
           "when it is pressed.",
    PN_FIELDS({PN_FIELD(pn_panel, title, PN_TEXT), .doc = "In its title bar."},
              {FLAG(movable), .doc = "Dragging its title bar changes its transform."},
              {FLAG(closable), .doc = "Its button, Escape and a pad's B raise OnClose."},
              {FLAG(resizable), .doc = "Dragging its right or bottom edge changes its Layout."},
              {FLAG(hide_on_close), .initial = true, .doc = "Its actor is disabled after OnClose."},
              {FLAG(modal), .doc = "While it is shown, nothing else takes input or the focus."}),
};

const pni_widget_kind pni_panel_kind = {
    &pn_panel_type, .measured_fields = 3, .stops_pointer = true, .measure = measure,
    .paint = paint, .point = point,       .drags = drags,        .command = command,
};
