// For the debug overlay. It reads the components and not the proxies, whose order is part of the simulation.
#include "collide/queries.h"
#include "collide/space.h"

typedef struct sketching {
    pni_pen* pen;
    pni_affine map;
    pni_ink ink;
} sketching;

static void draw_line(const sketching* self, pn_vec2 from, pn_vec2 to)
{
    self->pen->line(self->pen, self->ink, pni_affine_point(&self->map, from),
                    pni_affine_point(&self->map, to));
}

static void draw_path(const sketching* self, const pn_vec2* points, size_t count, bool closed)
{
    for (size_t i = closed ? 0 : 1; i < count; i++) {
        draw_line(self, points[(i + count - 1) % count], points[i]);
    }
}

static void draw_circle(const sketching* self, const pni_outline* outline)
{
    pni_box bounds = outline->contour->bounds;
    pn_vec2 points[PNI_ELLIPSE_CORNERS];
    if (pni_keeps_circles(&self->map)) {
        pn_vec2 center =
            pni_affine_point(&self->map, pn_vec2_scale(pn_vec2_add(bounds.min, bounds.max), 0.5f));
        self->pen->circle(self->pen, self->ink, center,
                          (bounds.max.x - bounds.min.x) / 2 * pn_vec2_length(self->map.x));
    } else {
        pni_ellipse_points(outline, points);
        draw_path(self, points, PNI_ELLIPSE_CORNERS, true);
    }
}

static void draw_collider(pni_space* space, pni_pen* pen, pn_entity holder, const pn_collider* collider)
{
    pn_world* world = space->world;
    pni_proxy* proxy = pni_proxy_find(space, holder);
    if (!proxy || collider->internal.disabled) {
        return;
    }
    pn_shape* shape = pn_get(world, pn_actor_of(world, holder), &pn_shape_type);
    pni_outline outline = pni_outline_of(world, holder, collider, shape, &proxy->contour);
    pni_ink solid = collider->is_static ? PNI_INK_STATIC : PNI_INK_SOLID;
    sketching self = {pen, pni_affine_of_entity(world, holder), collider->trigger ? PNI_INK_TRIGGER : solid};
    self.map.origin = pni_affine_point(&self.map, outline.offset);
    if (outline.contour->flaw ||
        !pni_boxes_overlap(pni_box_map(&self.map, outline.contour->bounds), pen->seen)) {
        return;
    }
    if (outline.kind == PN_SHAPE_CIRCLE) {
        draw_circle(&self, &outline);
    } else {
        draw_path(&self, outline.contour->points.items, outline.contour->points.count,
                  outline.kind != PN_SHAPE_LINE);
    }
}

static bool draw_chunk(void* context, pni_tiles* tiles, pn_cell chunk)
{
    const pni_solid_edges* edges = pni_solids_edges(tiles, chunk);
    for (size_t i = 0; i < edges->count; i++) {
        draw_line(context, edges->items[i].from, edges->items[i].to);
    }
    return true;
}

static void draw_tiles(pn_world* world, pni_pen* pen, pn_entity holder, pn_tilemap* tilemap)
{
    sketching self = {pen, pni_affine_of_entity(world, holder), PNI_INK_STATIC};
    pni_tiles* tiles = tilemap->internal.disabled ? NULL : pni_tiles_of(world, tilemap);
    pni_affine inverse;
    if (tiles && pni_affine_invert(&self.map, &inverse)) {
        pni_solids_visit(tiles, pni_box_map(&inverse, pen->seen), draw_chunk, &self);
    }
}

void pni_colliders_sketch(pn_world* world, pni_pen* pen)
{
    pni_space* space = pn_resource(world, &pni_space_type);
    if (!space) {
        return;
    }
    PN_FOR_EACH (it, world, .with = {&pn_tilemap_type}) {
        draw_tiles(world, pen, it.entity, it.components[0]);
    }
    PN_FOR_EACH (it, world, .with = {&pn_collider_type}) {
        draw_collider(space, pen, it.entity, it.components[0]);
    }
    for (size_t i = 0; i < space->touches.count; i++) {
        const pni_touch* touch = &space->touches.items[i];
        if (!touch->is_void && pni_boxes_overlap((pni_box){touch->point, touch->point}, pen->seen)) {
            pen->mark(pen, PNI_INK_CONTACT, touch->point, touch->normal);
        }
    }
}
