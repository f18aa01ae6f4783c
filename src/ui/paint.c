// Hands the widgets to the renderer: each tree is one item among all else on the screen.
#include "render/scenery.h"
#include "ui/ui.h"

#define FOCUS_THICKNESS 2.0f

// A shadow or a ring may reach this far outside its widget.
#define OVERHANG 16.0f

static pni_brush brush_at(pni_scenery* scenery, const pni_spot* spot)
{
    return (pni_brush){scenery, spot->frame, spot->clip, spot->opacity};
}

static void paint_kinds(pni_ui* ui, pni_widget* widget, const pni_brush* brush)
{
    for (size_t i = 0; widget->kinds >> i; i++) {
        pni_control control;
        if (pni_control_of(ui, widget, pni_widget_kinds[i], &control)) {
            pni_widget_kinds[i]->paint(&control, brush);
        }
    }
}

static void paint_own_bar(pni_ui* ui, const pni_widget* widget, const pni_brush* brush)
{
    const float inset = 2;
    pni_thumb thumb;
    if (pni_own_thumb(ui, widget, &thumb)) {
        pn_style style = pni_style_of(ui, widget, &pn_scrollbar_type);
        bool is_held = ui->pointers[0].hold == PNI_HOLDS_THUMB && ui->pointers[0].captive == widget->entity;
        pni_brush_use(brush);
        pni_brush_fill(brush, pni_box_grow(pni_thumb_box(thumb), -inset), style.radius,
                       is_held ? style.accent_color : style.faint_text_color);
    }
}

// A ring would be lost on a face that is about as light, so a line parts the two.
static void paint_parting(const pni_brush* brush, pni_box box, const pn_style* style)
{
    const int least_contrast = 64;
    int ring = pni_lightness(style->focus_color);
    if (abs(ring - pni_lightness(style->color)) < least_contrast) {
        pni_brush_outline(brush, pni_box_grow(box, -FOCUS_THICKNESS),
                          fmaxf(style->radius - FOCUS_THICKNESS, 0), FOCUS_THICKNESS,
                          ring > UINT8_MAX / 2 ? (pn_color){24, 24, 24, 255} : PN_WHITE);
    }
}

// Inside the widget's edge where it has a box, so that no Container clips it.
static void paint_focus(pni_ui* ui, const pni_widget* widget, const pni_brush* brush)
{
    const pni_widget_kind* kind = pni_widget_handler(widget);
    if (kind && ui->focus == widget->entity) {
        pn_style style = pni_style_of(ui, widget, kind->type);
        pni_brush_use(brush);
        pni_brush_outline(brush, (pni_box){{0, 0}, widget->size}, style.radius, FOCUS_THICKNESS,
                          style.focus_color);
        paint_parting(brush, (pni_box){{0, 0}, widget->size}, &style);
    }
}

static void paint_shade(pni_ui* ui, const pni_widget* widget, pni_scenery* scenery, float opacity)
{
    pni_box canvas = {{0, 0}, scenery->extent};
    pni_brush brush = {scenery, PNI_AFFINE_IDENTITY, canvas, opacity};
    pni_brush_use(&brush);
    pni_brush_fill(&brush, canvas, 0, pni_style_of(ui, widget, &pn_panel_type).shade_color);
}

static void paint_widget(pni_ui* ui, pni_scenery* scenery, pni_widget* widget, const pni_spot* above)
{
    pni_spot spot = pni_spot_below(ui, &scenery->placer, above, widget);
    pni_brush brush = brush_at(scenery, &spot);
    if (widget->is_modal) {
        paint_shade(ui, widget, scenery, spot.opacity);
    }
    bool is_seen =
        spot.opacity > 0 && pni_boxes_overlap(spot.clip, pni_box_grow(pni_spot_box(&spot, widget), OVERHANG));
    if (is_seen && widget->kinds) {
        pni_brush_use(&brush);
        paint_kinds(ui, widget, &brush);
    }
    pni_widgets children =
        spot.inherited_opacity > 0 ? pni_spot_children(ui, &spot, widget) : (pni_widgets){0};
    scenery->painter->culled += widget->placed.count - children.count + !is_seen;
    for (size_t i = 0; i < children.count; i++) {
        paint_widget(ui, scenery, children.items[i], &spot);
    }
    if (is_seen) {
        paint_own_bar(ui, widget, &brush);
        paint_focus(ui, widget, &brush);
    }
}

static void paint_root(pni_scenery* scenery, const pni_item* item)
{
    paint_widget(pni_ui_of(scenery->world), scenery, item->data, NULL);
    pni_brush_put_down(scenery);
}

static void paint_popup(pni_scenery* scenery, const pni_item* item)
{
    pni_popup_paint(item->data, scenery);
    pni_brush_put_down(scenery);
}

static void add_item(pni_scenery* scenery, int32_t sorting_order, uint32_t serial, pni_paint_fn* paint,
                     void* data)
{
    pni_item* item = pni_scenery_add(scenery, &(pni_placement){.on_screen = true}, PNI_AFFINE_IDENTITY,
                                     sorting_order, serial);
    item->paint = paint;
    item->data = data;
    scenery->has_screen_text = true;
}

static void gather(pni_scenery* scenery)
{
    pni_ui* ui = pni_ui_of(scenery->world);
    for (size_t i = 0; i < ui->roots.count; i++) {
        pni_widget* root = ui->roots.items[i];
        if (root->is_shown) {
            add_item(scenery, root->layout.sorting_order, root->serial, paint_root, root);
        }
    }
    if (ui->popup.owner) {
        add_item(scenery, INT32_MAX, UINT32_MAX, paint_popup, ui);
    }
}

// Sprites and shapes on a widget or below it stand on its centre.
static void place(const pni_placer* placer, pn_entity entity, pni_placement* placement)
{
    const pni_ui* ui = pni_ui_of(placer->world);
    const pni_widget* widget = pni_widget_at(ui, entity);
    if (!widget) {
        return;
    }
    pni_spot spot = pni_spot_of(ui, placer, widget);
    *placement = (pni_placement){spot.frame, .opacity = spot.opacity,
                                 .inherited_opacity = spot.inherited_opacity, .on_screen = true};
    placement->frame.origin = pni_affine_point(&spot.frame, pn_vec2_scale(widget->size, 0.5f));
    placement->visible =
        pni_widget_is_showing(ui, widget) &&
        pni_boxes_overlap(spot.clip, (pni_box){placement->frame.origin, placement->frame.origin});
}

static void adopt_label(pn_world* world, pn_entity entity)
{
    if (pn_get(world, pn_actor_parent(world, entity), &pn_layout_type)) {
        pn_add(world, entity, &pn_layout_type);
    }
    pni_note_edit(world, entity);
}

const pni_widget_host pni_ui_host = {&pn_layout_type, gather, place, adopt_label};
