// Where widgets are on the canvas, once their transforms and their ancestors' scrolling have moved them.
#include "pinion/window.h"
#include "ui/ui.h"

static void fade(const pn_world* world, pn_entity entity, pni_spot* spot)
{
    const pn_opacity* opacity = pn_get(world, entity, &pn_opacity_type);
    spot->opacity = spot->inherited_opacity;
    if (opacity && !opacity->internal.disabled) {
        spot->opacity *= fminf(fmaxf(opacity->alpha, 0), 1);
        spot->inherited_opacity = opacity->inherit ? spot->opacity : spot->inherited_opacity;
    }
}

static pni_spot spot_above_root(const pn_world* world, const pni_widget* root)
{
    pni_spot spot = {PNI_AFFINE_IDENTITY, {{0, 0}, pn_canvas_size(world)}, 1, 1};
    for (pn_entity actor = pn_actor_parent(world, root->entity); actor;
         actor = pn_actor_parent(world, actor)) {
        fade(world, actor, &spot);
    }
    return spot;
}

pni_spot pni_spot_below(const pni_ui* ui, const pni_placer* placer, const pni_spot* above,
                        const pni_widget* widget)
{
    const pni_widget* parent = above ? pni_widget_parent(ui, widget) : NULL;
    pni_spot spot = above ? *above : spot_above_root(ui->world, widget);
    pn_vec2 corner = widget->position;
    if (parent) {
        spot.clip = pni_spot_window(above, parent);
        corner = pn_vec2_subtract(corner, pni_scroll_of(ui, parent));
    }
    const pn_transform* transform = pn_get(ui->world, widget->entity, &pn_transform_type);
    pni_affine local = PNI_AFFINE_IDENTITY;
    if (transform) {
        local = pni_local_frame(placer ? placer : &(pni_placer){0}, widget->entity, transform, true);
    }
    pn_vec2 pivot = {widget->layout.pivot.x * widget->size.x, widget->layout.pivot.y * widget->size.y};
    pn_vec2 swing = pn_vec2_subtract(pivot, pni_affine_vector(&local, pivot));
    local.origin = pn_vec2_add(pn_vec2_add(local.origin, swing), corner);
    spot.frame = pni_affine_multiply(&spot.frame, &local);
    fade(ui->world, widget->entity, &spot);
    return spot;
}

pni_spot pni_spot_of(const pni_ui* ui, const pni_placer* placer, const pni_widget* widget)
{
    const pni_widget* lineage[PN_MAX_UI_DEPTH] = {widget};
    size_t count = 1;
    while (count < PN_MAX_UI_DEPTH && (widget = pni_widget_parent(ui, widget))) {
        lineage[count++] = widget;
    }
    pni_spot spot = pni_spot_below(ui, placer, NULL, lineage[--count]);
    while (count > 0) {
        spot = pni_spot_below(ui, placer, &spot, lineage[--count]);
    }
    return spot;
}

pni_box pni_spot_box(const pni_spot* spot, const pni_widget* widget)
{
    return pni_box_map(&spot->frame, (pni_box){{0, 0}, widget->size});
}

pn_vec2 pni_spot_point(const pni_spot* spot, pn_vec2 on_canvas)
{
    pni_affine inverse;
    return pni_affine_invert(&spot->frame, &inverse) ? pni_affine_point(&inverse, on_canvas)
                                                     : (pn_vec2){-1, -1};
}

pni_box pni_spot_window(const pni_spot* spot, const pni_widget* widget)
{
    bool clips = widget->layout.clip || pni_widget_scrolls(widget) || pni_widget_has(widget, &pni_panel_kind);
    return clips ? pni_box_intersect(spot->clip, pni_box_map(&spot->frame, pni_widget_view(widget)))
                 : spot->clip;
}

// The first child whose line ends, or else begins, beyond the place.
static size_t first_beyond(const pni_widgets* children, float place, bool by_end)
{
    size_t low = 0;
    for (size_t high = children->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if ((by_end ? children->items[middle]->trail : children->items[middle]->lead) > place) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

pni_widgets pni_spot_children_in(const pni_ui* ui, const pni_spot* spot, const pni_widget* widget,
                                 pni_box window)
{
    enum {
        FEW = 16 // so that a short menu's items may be moved in from anywhere
    };
    pni_affine inverse;
    if (!widget->is_container || widget->placed.count <= FEW) {
        return widget->placed;
    }
    if (!pni_affine_invert(&spot->frame, &inverse)) {
        return (pni_widgets){0};
    }
    pni_axis axis = pni_flow_axis(widget);
    pni_box seen = pni_box_map(&inverse, window);
    float scroll = pni_along(pni_scroll_of(ui, widget), axis);
    size_t first = first_beyond(&widget->placed, pni_along(seen.min, axis) + scroll, true);
    size_t end = first_beyond(&widget->placed, pni_along(seen.max, axis) + scroll, false);
    return (pni_widgets){widget->placed.items + first, PNI_MAX(end, first) - first};
}

pni_widgets pni_spot_children(const pni_ui* ui, const pni_spot* spot, const pni_widget* widget)
{
    return pni_spot_children_in(ui, spot, widget, pni_spot_window(spot, widget));
}

bool pni_widget_is_in_reach(const pni_ui* ui, const pni_widget* widget)
{
    pni_spot spot = pni_spot_of(ui, NULL, widget);
    pni_box box = pni_spot_box(&spot, widget);
    if (!(spot.opacity > 0)) {
        return false;
    }
    while (pni_box_has_area(box) && (widget = pni_widget_parent(ui, widget))) {
        spot = pni_spot_of(ui, NULL, widget);
        spot.clip = pni_widget_scrolls(widget) ? pni_spot_box(&spot, widget) : box;
        box = pni_spot_window(&spot, widget);
    }
    return pni_box_has_area(pni_box_intersect(box, (pni_box){{0, 0}, pn_canvas_size(ui->world)}));
}

pn_rect pn_ui_rect(pn_world* world, pn_entity entity)
{
    pni_ui* ui = pni_ui_refreshed(world, entity);
    const pni_widget* widget = pni_widget_at(ui, entity);
    if (!pni_widget_is_showing(ui, widget)) {
        return (pn_rect){0};
    }
    pni_spot spot = pni_spot_of(ui, NULL, widget);
    pni_box box = pni_spot_box(&spot, widget);
    return (pn_rect){box.min, pn_vec2_subtract(box.max, box.min)};
}
