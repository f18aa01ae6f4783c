#include "collide/form.h"

static const pn_figure unit_square = {.size = {1, 1}, .radius = 0.5f, .sides = 3};

static bool has_size(const pn_collider* collider)
{
    return !pni_vec2_same(collider->size, (pn_vec2){0});
}

static bool has_measures(const pn_collider* collider)
{
    return has_size(collider) || collider->radius != 0 || collider->sides != 0 || collider->points.count > 0;
}

static pn_shape_kind kind_of(const pn_collider* collider, const pn_figure* fallback)
{
    switch (collider->kind) {
    case PN_COLLIDER_RECTANGLE:
        return PN_SHAPE_RECTANGLE;
    case PN_COLLIDER_CIRCLE:
        return PN_SHAPE_CIRCLE;
    case PN_COLLIDER_POLYGON:
        return PN_SHAPE_POLYGON;
    case PN_COLLIDER_LINE:
        return PN_SHAPE_LINE;
    case PN_COLLIDER_AUTO:
        break;
    }
    if (collider->points.count > 0 || collider->sides != 0) {
        return collider->points.count == 2 ? PN_SHAPE_LINE : PN_SHAPE_POLYGON;
    }
    if (collider->radius != 0) {
        return PN_SHAPE_CIRCLE;
    }
    return has_size(collider) ? PN_SHAPE_RECTANGLE : fallback->kind;
}

static pn_figure figure_of(const pn_collider* collider, const pn_shape* shape)
{
    pn_figure figure = shape ? shape->figure : unit_square;
    figure.kind = kind_of(collider, &figure);
    if (has_measures(collider)) {
        figure.offset = (pn_vec2){0};
        figure.points = collider->points;
        figure.size = has_size(collider) ? collider->size : figure.size;
        figure.radius = collider->radius != 0 ? collider->radius : figure.radius;
        figure.sides = collider->sides != 0 ? collider->sides : figure.sides;
    }
    return figure;
}

uint64_t pni_outline_hash(const pn_collider* collider, const pn_shape* shape)
{
    pn_figure figure = figure_of(collider, shape);
    return pni_figure_hash(&figure);
}

pni_outline pni_outline_of(pn_world* world, pn_entity holder, const pn_collider* collider, pn_shape* shape,
                           pni_contour** cache)
{
    pn_figure figure = figure_of(collider, shape);
    bool is_shapes = shape && figure.kind == shape->figure.kind && !has_measures(collider);
    const pni_contour* contour =
        is_shapes ? pni_contour_of(world, holder, &pn_shape_type, &figure, &shape->internal.contour)
                  : pni_contour_of(world, holder, &pn_collider_type, &figure, cache);
    return (pni_outline){contour, collider->offset, figure.kind};
}

bool pni_keeps_circles(const pni_affine* map)
{
    const float tolerance = 1e-4f;
    float square = pn_vec2_dot(map->x, map->x);
    return fabsf(square - pn_vec2_dot(map->y, map->y)) + fabsf(pn_vec2_dot(map->x, map->y)) <=
           tolerance * square;
}

static pn_vec2 center_of(pni_box box)
{
    return pn_vec2_scale(pn_vec2_add(box.min, box.max), 0.5f);
}

static pn_vec2 extent_of(pni_box box)
{
    return pn_vec2_subtract(box.max, box.min);
}

void pni_ellipse_points(const pni_outline* circle, pn_vec2 points[PNI_ELLIPSE_CORNERS])
{
    pni_box bounds = circle->contour->bounds;
    for (int i = 0; i < PNI_ELLIPSE_CORNERS; i++) {
        pn_vec2 spoke =
            pn_vec2_rotate((pn_vec2){extent_of(bounds).x / 2, 0}, 360.0f * (float)i / PNI_ELLIPSE_CORNERS);
        points[i] = pn_vec2_add(center_of(bounds), spoke);
    }
}

typedef struct making {
    pni_form* form;
    pni_corner* free_corners;
    const pni_affine* map;
    pn_vec2 offset; // turned and scaled
} making;

static void make_room(making* self, size_t pieces, size_t corners)
{
    size_t size = sizeof(pni_form) + pieces * sizeof(pni_form_piece) + corners * sizeof(pni_corner);
    self->form = pni_resize(self->form, size);
    *self->form = (pni_form){.bounds = PNI_EMPTY_BOX};
    self->free_corners = (pni_corner*)(self->form->pieces + pieces);
}

// Makes a piece of the next corners.
static void add_piece(making* self, int count, float radius)
{
    if (count == 0) {
        return;
    }
    for (int i = 0; i < count; i++) {
        self->free_corners[i].point = pn_vec2_add(self->free_corners[i].point, self->offset);
    }
    pni_convex convex = {self->free_corners, count, radius};
    pni_box bounds = pni_convex_bounds(&convex);
    self->form->pieces[self->form->count++] = (pni_form_piece){convex, bounds};
    self->form->bounds = pni_box_add(pni_box_add(self->form->bounds, bounds.min), bounds.max);
    self->free_corners += count;
}

static void add_polygon(making* self, const pn_vec2* points, int count)
{
    add_piece(self, pni_corners_make(self->map, points, count, self->free_corners), 0);
}

static void make_circle(making* self, const pni_outline* outline)
{
    if (pni_keeps_circles(self->map)) {
        pni_box bounds = outline->contour->bounds;
        make_room(self, 1, 1);
        *self->free_corners = (pni_corner){pni_affine_vector(self->map, center_of(bounds))};
        add_piece(self, 1, extent_of(bounds).x / 2 * pn_vec2_length(self->map->x));
        return;
    }
    pn_vec2 points[PNI_ELLIPSE_CORNERS];
    pni_ellipse_points(outline, points);
    make_room(self, 1, PNI_ELLIPSE_CORNERS);
    add_polygon(self, points, PNI_ELLIPSE_CORNERS);
}

static void make_lines(making* self, const pni_contour* contour)
{
    make_room(self, contour->points.count, contour->points.count * PNI_LINE_CORNERS);
    for (size_t i = 0; i + 1 < contour->points.count; i++) {
        add_polygon(self, &contour->points.items[i], 2);
    }
}

static void make_polygons(making* self, const pni_contour* contour)
{
    size_t corners = 0;
    for (size_t i = 0; i < contour->pieces.count; i++) {
        corners += (size_t)PNI_MAX(contour->pieces.items[i].count, PNI_LINE_CORNERS);
    }
    make_room(self, contour->pieces.count, corners);
    for (size_t i = 0; i < contour->pieces.count; i++) {
        add_polygon(self, contour->pieces.items[i].corners, contour->pieces.items[i].count);
    }
}

static void measure(pni_form* form, const pni_outline* outline, const pni_affine* map)
{
    const float line_girth = 1.0f / 16; // of its size
    const float least_girth = 1.0f / 1024;
    pn_vec2 extent = extent_of(form->bounds);
    pn_vec2 own = extent_of(outline->contour->bounds);
    float width = fminf(own.x * pn_vec2_length(map->x), own.y * pn_vec2_length(map->y));
    form->size = fmaxf(extent.x, extent.y);
    form->girth =
        outline->kind == PN_SHAPE_LINE ? form->size * line_girth : fmaxf(width, form->size * least_girth);
}

pni_form* pni_form_make(pni_form* old, const pni_outline* outline, const pni_affine* map)
{
    making self = {.form = old, .map = map, .offset = pni_affine_vector(map, outline->offset)};
    float area = pn_vec2_cross(map->x, map->y);
    if (outline->contour->flaw || area == 0 || !isfinite(area + self.offset.x + self.offset.y)) {
        free(old);
        return NULL;
    }
    if (outline->kind == PN_SHAPE_CIRCLE) {
        make_circle(&self, outline);
    } else if (outline->kind == PN_SHAPE_LINE) {
        make_lines(&self, outline->contour);
    } else {
        make_polygons(&self, outline->contour);
    }
    measure(self.form, outline, map);
    if (self.form->count == 0 || !isnormal(self.form->size)) {
        free(self.form);
        return NULL;
    }
    return self.form;
}
