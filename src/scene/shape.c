// The Shape component's data. The render layer draws it.
#include "scene/shape.h"

#include "base/numbers.h"
#include "scene/stage.h"

// For the `choices` of a field.
static const char* const kinds[] = {"rectangle", "circle", "polygon", "line", NULL};
const char* const pni_blend_names[] = {"alpha", "add", "multiply", "screen", "subtract", NULL};

uint64_t pni_figure_hash(const pn_figure* figure)
{
    uint64_t hash = pni_mix_bytes(1, figure, offsetof(pn_figure, offset) + sizeof figure->offset);
    return pni_mix_bytes(hash, figure->points.items, figure->points.count * sizeof(pn_vec2));
}

static void add_point(pni_contour* contour, const pn_figure* figure, pn_vec2 point)
{
    point = pn_vec2_add(point, figure->offset);
    pni_push(contour->points, point);
    contour->bounds = pni_box_add(contour->bounds, point);
}

static void list_points(pni_contour* contour, const pn_figure* figure)
{
    pn_vec2 half = pn_vec2_scale(figure->size, 0.5f);
    if (figure->kind == PN_SHAPE_RECTANGLE) {
        add_point(contour, figure, (pn_vec2){-half.x, -half.y});
        add_point(contour, figure, (pn_vec2){half.x, -half.y});
        add_point(contour, figure, half);
        add_point(contour, figure, (pn_vec2){-half.x, half.y});
    } else if (figure->points.count > 0) {
        for (size_t i = 0; i < figure->points.count; i++) {
            add_point(contour, figure, ((const pn_vec2*)figure->points.items)[i]);
        }
    } else if (figure->kind == PN_SHAPE_LINE) {
        add_point(contour, figure, pn_vec2_scale(half, -1));
        add_point(contour, figure, half);
    } else {
        int32_t sides = PNI_CLAMP(figure->sides, 3, PN_MAX_SHAPE_POINTS);
        for (int32_t i = 0; i < sides; i++) {
            add_point(contour, figure,
                      pn_vec2_rotate((pn_vec2){0, -figure->radius}, 360.0f * (float)i / (float)sides));
        }
    }
}

static const char* flaw_of_line(const pni_contour* contour)
{
    pn_vec2 extent = pn_vec2_subtract(contour->bounds.max, contour->bounds.min);
    if (contour->points.count > PN_MAX_SHAPE_POINTS) {
        return "has more than 1024 points";
    }
    if (!isfinite(pni_polygon_area(contour->points.items, contour->points.count) + extent.x + extent.y)) {
        return "has a point that is not finite";
    }
    return extent.x > 0 || extent.y > 0 ? NULL : "has no length";
}

static const char* trace(pni_contour* contour, const pn_figure* figure)
{
    contour->points.count = contour->pieces.count = 0;
    contour->bounds = PNI_EMPTY_BOX;
    if (figure->kind == PN_SHAPE_CIRCLE) {
        pn_vec2 reach = {figure->radius, figure->radius};
        contour->bounds =
            (pni_box){pn_vec2_subtract(figure->offset, reach), pn_vec2_add(figure->offset, reach)};
        return figure->radius > 0 ? NULL : "has no radius";
    }
    list_points(contour, figure);
    if (figure->kind == PN_SHAPE_LINE) {
        return flaw_of_line(contour);
    }
    const char* flaw = pni_polygon_split(contour->points.items, contour->points.count, &contour->pieces);
    return flaw && figure->kind == PN_SHAPE_RECTANGLE ? "has no area" : flaw;
}

// A bar that has run down to nothing, or a line whose ends have met, is no mistake.
static bool is_mistake(const pn_figure* figure)
{
    return (figure->kind == PN_SHAPE_POLYGON && figure->points.count > 0) ||
           (figure->kind == PN_SHAPE_LINE &&
            (figure->points.count == 1 || figure->points.count > PN_MAX_SHAPE_POINTS));
}

const pni_contour* pni_contour_of(pn_world* world, pn_entity entity, const pn_type* type,
                                  const pn_figure* figure, pni_contour** cache)
{
    pni_contour* contour = *cache ? *cache : (*cache = pni_alloc(sizeof *contour));
    uint64_t source = pni_figure_hash(figure);
    if (contour->source == source) {
        return contour;
    }
    contour->source = source;
    contour->flaw = trace(contour, figure);
    if (contour->flaw) {
        contour->points.count = 0;
        contour->bounds = PNI_EMPTY_BOX;
    }
    if (contour->flaw && is_mistake(figure)) {
        pn_log(world, PN_LOG_FAULT, "the %s of the %s of actor \"%.64s\" %s, so it is left out",
               kinds[figure->kind], type->name, pn_actor_name(world, pn_actor_of(world, entity)),
               contour->flaw);
    }
    return contour;
}

void pni_contour_free(pni_contour* contour)
{
    if (contour) {
        free(contour->points.items);
        free(contour->pieces.items);
        free(contour);
    }
}

uint32_t pni_next_draw_serial(pn_world* world)
{
    return pni_stage_of(world)->next_draw_serial++;
}

// Tracing it now reports a flaw whether or not it is ever drawn.
static void add_shape(pn_world* world, pn_entity entity, void* data)
{
    pn_shape* shape = data;
    shape->internal.serial = pni_next_draw_serial(world);
    if (is_mistake(&shape->figure)) {
        pni_contour_of(world, entity, &pn_shape_type, &shape->figure, &shape->internal.contour);
    }
}

static void remove_shape(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_contour_free(((pn_shape*)data)->internal.contour);
}

#define FIGURE(member, kind) PNI_FIGURE_FIELD(pn_shape, member, kind)
#define FIELD(member, kind) PN_FIELD(pn_shape, member, kind)

static const pn_field fields[] = {
    {FIGURE(kind, PN_ENUM), .choices = kinds, .doc = "Which figure it is."},
    {FIGURE(size, PN_VEC2), .initial = 1, .unit = "m",
     .doc = "Of a rectangle. A line without points is its diagonal."},
    {FIGURE(radius, PN_FLOAT), .initial = 0.5, .unit = "m", .doc = "Of a circle or a regular polygon."},
    {FIGURE(sides, PN_INT), .initial = 3, .min = 3, .max = PN_MAX_SHAPE_POINTS,
     .doc = "Of a polygon without points, which is regular."},
    {FIGURE(points, PN_LIST), .element = &pn_vec2_item, .unit = "m",
     .doc = "Of a polygon, which may be concave, or of a line."},
    {FIGURE(offset, PN_VEC2), .unit = "m", .doc = "From the actor to the figure."},
    {FIELD(color, PN_COLOR), .initial = 255, .doc = "Of the whole figure."},
    {FIELD(colors, PN_LIST), .element = &pn_color_item,
     .doc = "Of its corners in turn, times `color`. A circle's are its centre and its rim."},
    {FIELD(filled, PN_BOOL), .initial = true, .doc = "Otherwise only its outline is drawn."},
    {FIELD(thickness, PN_FLOAT), .initial = 2, .max = 4096, .unit = "pixels",
     .doc = "Of a line or an outline."},
    {FIELD(sorting_order, PN_INT), .doc = "Higher is on top."},
    {FIELD(blend, PN_ENUM), .choices = pni_blend_names, .doc = "How it combines with what lies behind it."},
    {0},
};

const pn_type pn_shape_type = {
    PN_TYPE(pn_shape, "Shape"),
    .doc = "Draws a rectangle, a circle, a polygon or a line.",
    .fields = fields,
    .on_add = add_shape,
    .on_remove = remove_shape,
    .internal_offset = offsetof(pn_shape, internal),
    .disabled_offset = offsetof(pn_shape, internal.disabled),
    .yields = true,
    .replicated = true,
};
