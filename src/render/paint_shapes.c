#include "render/scenery.h"
#include "render/stroke.h"
#include "scene/shape.h"

static void fill_circle(pni_scenery* scenery, const pni_item* item, const pn_shape* shape)
{
    pn_color rim = pni_corner_color(item->color, &shape->colors, 1);
    pn_color colors[] = {pni_corner_color(item->color, &shape->colors, 0), rim, rim};
    pn_vec2 center = pni_affine_point(&item->frame, shape->figure.offset);
    const pn_vec2* points = scenery->points.items;
    for (size_t i = 0, count = scenery->points.count; i < count; i++) {
        pni_paint_triangle(scenery->painter, (pn_vec2[]){center, points[i], points[(i + 1) % count]}, colors);
    }
}

static void fill_piece(pni_scenery* scenery, const pni_item* item, const pn_shape* shape,
                       const pni_piece* piece)
{
    for (int last = 2; last < piece->count; last++) {
        const size_t sources[] = {piece->sources[0], piece->sources[last - 1], piece->sources[last]};
        pn_vec2 corners[3];
        pn_color colors[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = scenery->points.items[sources[i]];
            colors[i] = pni_corner_color(item->color, &shape->colors, sources[i]);
        }
        pni_paint_triangle(scenery->painter, corners, colors);
    }
}

static bool is_stroked(const pn_shape* shape)
{
    return !shape->filled || shape->figure.kind == PN_SHAPE_LINE;
}

// A line that a zoom has made thinner than a pixel would flicker.
static float thickness_of(const pni_scenery* scenery, const pn_shape* shape, bool on_screen)
{
    float thickness = shape->thickness * (on_screen ? 1 : scenery->camera.zoom);
    return is_stroked(shape) && thickness > 0 ? fmaxf(thickness, 1) : 0;
}

static void paint(pni_scenery* scenery, const pni_item* item)
{
    const pn_shape* shape = item->data;
    const pni_contour* contour = shape->internal.contour;
    bool is_circle = contour->points.count == 0;
    scenery->points.count = 0;
    if (is_circle) {
        pni_list_circle(scenery, &item->frame, shape->figure.offset, shape->figure.radius);
    }
    for (size_t i = 0; i < contour->points.count; i++) {
        pni_push(scenery->points, pni_affine_point(&item->frame, contour->points.items[i]));
    }

    pni_painter_style(scenery->painter, (pni_style){.blend = shape->blend});
    if (is_stroked(shape)) {
        pni_stroke stroke = {scenery->points.items,
                             scenery->points.count,
                             shape->figure.kind != PN_SHAPE_LINE,
                             thickness_of(scenery, shape, item->part),
                             is_circle ? pni_corner_color(item->color, &shape->colors, 1) : item->color,
                             is_circle ? NULL : &shape->colors};
        pni_paint_stroke(scenery->painter, &stroke);
    } else if (is_circle) {
        fill_circle(scenery, item, shape);
    }
    for (size_t i = 0; !is_stroked(shape) && i < contour->pieces.count; i++) {
        fill_piece(scenery, item, shape, &contour->pieces.items[i]);
    }
}

static void gather(pni_scenery* scenery, pn_entity entity, void* component, const pni_placement* placement)
{
    pn_shape* shape = component;
    const pni_contour* contour =
        pni_contour_of(scenery->world, entity, &pn_shape_type, &shape->figure, &shape->internal.contour);
    if (contour->flaw) {
        return;
    }
    pni_affine frame = pni_scenery_frame(scenery, placement);
    pni_box box = pni_box_map(&frame, contour->bounds);
    float reach = 2 * thickness_of(scenery, shape, placement->on_screen);
    box = (pni_box){{box.min.x - reach, box.min.y - reach}, {box.max.x + reach, box.max.y + reach}};
    if (pni_scenery_shows(scenery, box)) {
        pni_item* item =
            pni_scenery_add(scenery, placement, frame, shape->sorting_order, shape->internal.serial);
        item->color = pni_multiply_colors(item->color, shape->color);
        item->part = placement->on_screen;
        item->paint = paint;
        item->data = shape;
    }
}

void pni_shapes_gather(pni_scenery* scenery)
{
    pni_scenery_each(scenery, &pn_shape_type, gather);
}
