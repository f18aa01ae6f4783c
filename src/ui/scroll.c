// Scrolling containers, and the thumbs of bars.
#include "ui/ui.h"

#define SHORTEST_THUMB 16.0f

pni_box pni_widget_view(const pni_widget* widget)
{
    return (pni_box){{0, fminf(widget->header, widget->size.y)}, widget->size};
}

pn_vec2 pni_scroll_range(const pni_widget* widget)
{
    if (!pni_widget_scrolls(widget)) {
        return (pn_vec2){0};
    }
    return (pn_vec2){fmaxf(widget->content.x - widget->size.x, 0),
                     fmaxf(widget->content.y - widget->size.y, 0)};
}

static pn_vec2 within_range(const pni_widget* widget, pn_vec2 scroll)
{
    pn_vec2 range = pni_scroll_range(widget);
    return (pn_vec2){fminf(fmaxf(scroll.x, 0), range.x), fminf(fmaxf(scroll.y, 0), range.y)};
}

pn_vec2 pni_scroll_of(const pni_ui* ui, const pni_widget* widget)
{
    const pn_container* container =
        pni_widget_scrolls(widget) ? pn_get(ui->world, widget->entity, &pn_container_type) : NULL;
    return container ? within_range(widget, container->scroll) : (pn_vec2){0};
}

bool pni_scroll_to(pni_ui* ui, const pni_widget* widget, pn_vec2 scroll)
{
    pn_container* container = pn_get(ui->world, widget->entity, &pn_container_type);
    pn_vec2 before = pni_scroll_of(ui, widget);
    scroll = within_range(widget, scroll);
    if (container && pni_widget_scrolls(widget)) {
        container->scroll = scroll;
    }
    return scroll.x != before.x || scroll.y != before.y;
}

void pni_widget_reveal(pni_ui* ui, const pni_widget* widget)
{
    pni_box box = {{0, 0}, widget->size};
    for (const pni_widget* parent; (parent = pni_widget_parent(ui, widget)); widget = parent) {
        box = pni_box_move(box, widget->position);
        pni_box view = pni_widget_view(parent);
        pn_vec2 scroll = pni_scroll_of(ui, parent);
        for (pni_axis axis = PNI_X; axis <= PNI_Y; axis++) {
            float* offset = pni_axis_of(&scroll, axis);
            *offset = fmaxf(*offset, pni_along(box.max, axis) - pni_along(view.max, axis));
            *offset = fminf(*offset, pni_along(box.min, axis) - pni_along(view.min, axis));
        }
        pni_scroll_to(ui, parent, scroll);
        box = pni_box_move(box, pn_vec2_scale(pni_scroll_of(ui, parent), -1));
    }
}

void pn_ui_reveal(pn_world* world, pn_entity entity)
{
    pni_ui* ui = pni_ui_refreshed(world, entity);
    if (pni_widget_is_showing(ui, pni_widget_at(ui, entity))) {
        pni_widget_reveal(ui, pni_widget_at(ui, entity));
    }
}

pni_box pni_thumb_box(pni_thumb thumb)
{
    float track = pni_along(thumb.track.max, thumb.axis) - pni_along(thumb.track.min, thumb.axis);
    float length = fminf(fmaxf(track * thumb.page, thumb.is_knob ? 0 : SHORTEST_THUMB), track);
    pni_box box = thumb.track;
    float* start = pni_axis_of(&box.min, thumb.axis);
    *start += (track - length) * fminf(fmaxf(thumb.value, 0), 1);
    *pni_axis_of(&box.max, thumb.axis) = *start + length;
    return box;
}

float pni_thumb_drag(pni_thumb thumb, const pni_pointing* pointing)
{
    pni_box box = pni_thumb_box(thumb);
    float start = pni_along(box.min, thumb.axis);
    float length = pni_along(box.max, thumb.axis) - start;
    float place = pni_along(pointing->point, thumb.axis);
    if (pointing->phase == PNI_PRESS) {
        pointing->memo->x = place >= start && place <= start + length ? place - start : length / 2;
    }
    float first = pni_along(thumb.track.min, thumb.axis);
    float travel = pni_along(thumb.track.max, thumb.axis) - first - length;
    float moved = place - pointing->memo->x;
    return travel > 0 && moved != start ? fminf(fmaxf((moved - first) / travel, 0), 1) : thumb.value;
}

float pni_scroll_page(const pni_widget* widget, pni_axis axis)
{
    pni_box view = pni_widget_view(widget);
    float seen = pni_along(view.max, axis) - pni_along(view.min, axis);
    return seen > 0 ? seen / (seen + pni_along(pni_scroll_range(widget), axis)) : 1;
}

bool pni_own_thumb(const pni_ui* ui, const pni_widget* widget, pni_thumb* thumb)
{
    pni_axis axis = pni_flow_axis(widget);
    float range = pni_along(pni_scroll_range(widget), axis);
    if (!(range > 0) || widget->has_scrollbar) {
        return false;
    }
    *thumb = (pni_thumb){pni_widget_view(widget), axis, pni_scroll_page(widget, axis),
                         pni_along(pni_scroll_of(ui, widget), axis) / range};
    *pni_axis_of(&thumb->track.min, pni_across(axis)) =
        pni_along(widget->size, pni_across(axis)) - PNI_OWN_BAR_WIDTH;
    return true;
}
