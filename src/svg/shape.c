// From an element and its style to a shape.
#include "svg/read.h"

#include "base/log.h"

#include <math.h>

#define FARTHEST 1e9

enum {
    MAX_SHAPES = 100000
};

bool pni_svg_is_in_reach(pni_svg_point point)
{
    return fabs(point.x) <= FARTHEST && fabs(point.y) <= FARTHEST;
}

static bool fits(const pni_svg_sketch* sketch, const pni_svg_shape* shape)
{
    for (size_t i = 0; i < sketch->points.count; i++) {
        pni_svg_point point = sketch->points.items[i];
        if (!pni_svg_is_in_reach(point) || !pni_svg_is_in_reach(pni_svg_map(&shape->matrix, point))) {
            return false;
        }
    }
    pni_svg_matrix pen = {shape->matrix.x, shape->matrix.y};
    double width = shape->stroke.width;
    return width <= FARTHEST && pni_svg_is_in_reach(pni_svg_map(&pen, (pni_svg_point){width, 0})) &&
           pni_svg_is_in_reach(pni_svg_map(&pen, (pni_svg_point){0, width}));
}

static bool passes(const pni_svg_window* window, const pni_svg_sketch* sketch, const pni_svg_matrix* matrix)
{
    const double reach = 0.51; // from its middle, with a margin for rounded numbers
    pni_svg_point x = window->matrix.x, y = window->matrix.y;
    pni_svg_point middle = pni_svg_map(&window->matrix, (pni_svg_point){0.5, 0.5});
    double most = reach * fabs(x.x * y.y - x.y * y.x);
    for (size_t i = 0; i < sketch->points.count; i++) {
        pni_svg_point point = pni_svg_map(matrix, sketch->points.items[i]);
        pni_svg_point arm = {point.x - middle.x, point.y - middle.y};
        if (fabs(arm.x * y.y - arm.y * y.x) > most || fabs(arm.x * x.y - arm.y * x.x) > most) {
            return true;
        }
    }
    return false;
}

// An element's copies are blamed on the <use> that made them.
static bool refuse(pni_svg_reader* reader, const pni_svg_node* node, const pni_svg_scope* scope, int limit,
                   const char* what)
{
    return pni_fail_at(reader->error, NULL, (scope->use ? scope->use : node)->line,
                       "it has more than %d %s%s", limit, what,
                       scope->use ? ", with the copies that <use> makes" : "");
}

// Counts what is then thrown away too, since making it took as long.
static bool count_points(pni_svg_reader* reader, size_t count, const pni_svg_node* node,
                         const pni_svg_scope* scope)
{
    reader->point_count += count;
    return reader->point_count <= PNI_SVG_MAX_POINTS ||
           refuse(reader, node, scope, PNI_SVG_MAX_POINTS, "points");
}

static pni_svg_outline keep_sketch(pni_svg_reader* reader)
{
    const pni_svg_sketch* sketch = &reader->sketch;
    pni_svg_point* points = pni_arena_alloc(&reader->svg->arena, sketch->points.count * sizeof *points);
    pni_svg_contour* contours =
        pni_arena_alloc(&reader->svg->arena, sketch->contours.count * sizeof *contours);
    const pni_svg_point* source = sketch->points.items;
    for (size_t i = 0; i < sketch->contours.count; i++) {
        contours[i] = sketch->contours.items[i];
        contours[i].points = memcpy(points, source, contours[i].count * sizeof *points);
        points += contours[i].count;
        source += contours[i].count;
    }
    return (pni_svg_outline){contours, sketch->contours.count};
}

// Paint that cannot be seen is none, unless it is all there is of a shape that someone labelled.
static bool choose_paint(pni_svg_reader* reader, const pni_svg_node* node, const pni_svg_style* style,
                         pni_svg_shape* shape)
{
    pni_svg_stroke* stroke = &shape->stroke;
    double width = pni_svg_measure(style, PNI_CSS_STROKE_WIDTH, 1);
    bool has_fill =
        node->tag != PNI_TAG_LINE && pni_svg_color_of(&reader->tree, node, style, PNI_CSS_FILL, &shape->fill);
    bool has_stroke =
        width > 0 && pni_svg_color_of(&reader->tree, node, style, PNI_CSS_STROKE, &stroke->color);
    bool shows_fill = has_fill && shape->fill.a > 0, shows_stroke = has_stroke && stroke->color.a > 0;
    const pni_svg_label* label = &shape->label;
    bool is_marker = label->role != PNI_SVG_SOLID || label->is_trigger || label->template_name;
    if (shows_fill || shows_stroke) {
        has_fill = shows_fill;
        has_stroke = shows_stroke;
    } else if (!is_marker && !label->has_y && !label->has_h && !label->has_color && !label->profile) {
        return false;
    }
    shape->is_filled = has_fill || (is_marker && !has_stroke);
    shape->is_even_odd = pni_svg_word(style, PNI_CSS_FILL_RULE);
    stroke->width = has_stroke ? width : 0;
    stroke->cap = (unsigned)pni_svg_word(style, PNI_CSS_LINECAP);
    stroke->join = (unsigned)pni_svg_word(style, PNI_CSS_LINEJOIN);
    stroke->miter_limit = fmin(pni_svg_number(style, PNI_CSS_MITERLIMIT, 4), FARTHEST);
    if (!shape->is_filled && !has_stroke && node->words && node->words->label.has_h) {
        pni_svg_complain(reader->svg, node,
                         "it has a height, but neither a fill nor a stroke, and is skipped");
    }
    return shape->is_filled || has_stroke;
}

// Such a stroke is as wide on the screen whatever the transform, so it is made after it.
static void unscale_stroke(pni_svg_reader* reader, pni_svg_shape* shape)
{
    for (size_t i = 0; i < reader->sketch.points.count; i++) {
        reader->sketch.points.items[i] = pni_svg_map(&shape->matrix, reader->sketch.points.items[i]);
    }
    shape->matrix = PNI_SVG_IDENTITY;
    shape->stroke.width *= reader->pixel;
}

static bool skip(pni_svg_reader* reader, const pni_svg_node* node, const char* why)
{
    pni_svg_complain(reader->svg, node, "%s, and is skipped", why);
    return true;
}

static bool finish_shape(pni_svg_reader* reader, const pni_svg_node* node, const pni_svg_scope* scope,
                         pni_svg_shape* shape)
{
    const pni_svg_style* style = &scope->style;
    bool is_unscaled = shape->stroke.width > 0 && pni_svg_word(style, PNI_CSS_VECTOR_EFFECT);
    if (is_unscaled) {
        unscale_stroke(reader, shape);
    }
    if (!fits(&reader->sketch, shape)) {
        return skip(reader, node, "it reaches beyond 1e9");
    }
    if (scope->window && passes(scope->window, &reader->sketch, &shape->matrix)) {
        scope->window->is_passed = true;
    }
    shape->outline = shape->stroke.outline = keep_sketch(reader);
    if (shape->stroke.width > 0 && pni_svg_dash(reader->svg, node, style, is_unscaled ? reader->pixel : 1,
                                                shape->outline, &reader->sketch)) {
        if (!count_points(reader, reader->sketch.points.count, node, scope)) {
            return false;
        }
        shape->stroke.outline = keep_sketch(reader);
    }
    if (reader->svg->shapes.count == MAX_SHAPES) {
        return refuse(reader, node, scope, MAX_SHAPES, "shapes");
    }
    pni_push(reader->svg->shapes, *shape);
    pni_push(reader->claims, PNI_CLAIM_NONE);
    return true;
}

static bool has_markers(const pni_svg_node* node, const pni_svg_style* style)
{
    return (node->tag == PNI_TAG_PATH || node->tag >= PNI_TAG_LINE) &&
           (pni_svg_word(style, PNI_CSS_MARKER_START) || pni_svg_word(style, PNI_CSS_MARKER_MID) ||
            pni_svg_word(style, PNI_CSS_MARKER_END));
}

bool pni_svg_add_shape(pni_svg_reader* reader, const pni_svg_node* node, pni_svg_scope* scope)
{
    const pni_svg_style* style = &scope->style;
    if (pni_svg_word(style, PNI_CSS_VISIBILITY)) {
        return true;
    }
    if (has_markers(node, style)) {
        pni_svg_complain(reader->svg, node, "its markers are skipped");
    }
    pni_svg_shape shape = {.element = node->name, .line = node->line, .label = scope->label};
    if (!choose_paint(reader, node, style, &shape)) {
        return true;
    }
    pni_svg_path* path = &reader->path;
    pni_svg_trace(reader->svg, node, style, path);
    if (path->count == 0) {
        return skip(reader, node, "it has no area");
    }
    if (!count_points(reader, path->count, node, scope)) {
        return false;
    }
    bool needs_box = pni_svg_word(style, PNI_CSS_TRANSFORM_BOX);
    pni_svg_box box = needs_box ? pni_svg_bounds(path, &PNI_SVG_IDENTITY) : (pni_svg_box){0};
    pni_svg_transform(reader, node, &box, scope);
    shape.matrix = scope->matrix;
    if (!pni_svg_is_in_reach(shape.matrix.x) || !pni_svg_is_in_reach(shape.matrix.y) ||
        !isfinite(shape.matrix.origin.x) || !isfinite(shape.matrix.origin.y)) {
        return skip(reader, node, "it reaches beyond 1e9");
    }
    if (shape.matrix.x.x * shape.matrix.y.y == shape.matrix.x.y * shape.matrix.y.x) {
        return skip(reader, node, "its transform leaves it no area");
    }
    pni_svg_flatten(path, &shape.matrix, reader->tolerance, shape.is_filled ? 0 : shape.stroke.width,
                    &reader->sketch);
    size_t added = reader->sketch.points.count - PNI_MIN(path->count, reader->sketch.points.count);
    return count_points(reader, added, node, scope) && finish_shape(reader, node, scope, &shape);
}
