#include "extrude/extrude.h"

#include "base/log.h"
#include "base/series.h"
#include "extrude/solid.h"
#include "extrude/stroke.h"

#include <math.h>

enum {
    MAX_TRIANGLES = 8000000,
    UNCOUNTED_TRIANGLES = 250000, // that are built before the rest are counted
    MAX_STROKE_POINTS = 1000000,
    MAX_METRES = 1000000000,
};

typedef struct workshop {
    pni_svg* svg;
    const pni_extrude_options* options;
    pn_error* error;
    pni_noding_budget budget;
    size_t triangles;

    pni_loops loops;
    pni_region2d region;
    pn_color color; // of the fill or the stroke that the region is
    pni_patches patches;
    pni_relief relief;
    pni_mason mason;
} workshop;

// Takes the loops into units of the viewBox. False if they reach too far.
static bool place_loops(workshop* self, const pni_svg_shape* shape)
{
    pni_svg_point origin = self->options->centered ? self->svg->middle : (pni_svg_point){0};
    bool is_near = true;
    for (size_t i = 0; i < self->loops.points.count; i++) {
        pni_svg_point point = pni_svg_map(&shape->matrix, self->loops.points.items[i]);
        point = (pni_svg_point){point.x - origin.x, point.y - origin.y};
        is_near &= (fabs(point.x) + fabs(point.y)) * self->options->scale <= MAX_METRES;
        self->loops.points.items[i] = point;
    }
    return is_near;
}

static bool fill_loops(workshop* self, const pni_svg_shape* shape, bool is_even_odd)
{
    if (!place_loops(self, shape)) {
        return pni_fail_at(self->error, NULL, shape->line,
                           "<%s> \"%.64s\" reaches more than %d m from the origin", shape->element, shape->id,
                           MAX_METRES);
    }
    return pni_region_fill(&self->region, &self->loops, is_even_odd, &self->budget) ||
           pni_fail_at(self->error, NULL, shape->line,
                       "<%s> \"%.64s\" is too tangled: a drawing's outlines may cross themselves %d times, "
                       "and pass close by themselves %d times; simplify it",
                       shape->element, shape->id, PNI_MAX_CROSSINGS, PNI_MAX_NEAR_PAIRS);
}

static bool trace_fill(workshop* self, const pni_svg_shape* shape)
{
    self->loops.points.count = self->loops.ends.count = 0;
    for (size_t i = 0; i < shape->outline.count; i++) {
        for (size_t j = 0; j < shape->outline.contours[i].count; j++) {
            pni_push(self->loops.points, shape->outline.contours[i].points[j]);
        }
        pni_push(self->loops.ends, (uint32_t)self->loops.points.count);
    }
    self->color = shape->fill;
    return fill_loops(self, shape, shape->is_even_odd);
}

// A chord strays from its arc by about an eighth of the radius times the square of its angle.
static double arc_step_of(const workshop* self, const pni_svg_shape* shape)
{
    const double usual = 10;
    const double radian = 57.29577951308232;
    pni_svg_matrix m = shape->matrix;
    double stretch = sqrt(fmax(m.x.x * m.x.x + m.x.y * m.x.y, m.y.x * m.y.x + m.y.y * m.y.y));
    double step = sqrt(16 * self->options->tolerance / (shape->stroke.width * stretch)) * radian;
    return self->options->tolerance > 0 ? fmin(fmax(step, 0.5), 45) : usual;
}

static bool trace_stroke(workshop* self, const pni_svg_shape* shape)
{
    self->loops.points.count = self->loops.ends.count = 0;
    self->color = shape->stroke.color;
    if (!pni_stroke_outline(&shape->stroke, arc_step_of(self, shape), MAX_STROKE_POINTS, &self->loops)) {
        return pni_fail_at(self->error, NULL, shape->line,
                           "the stroke of <%s> \"%.64s\" needs more than %d points; simplify it",
                           shape->element, shape->id, MAX_STROKE_POINTS);
    }
    return fill_loops(self, shape, false);
}

// Rounding may leave slivers of nodes that lie in a slanted line.
static bool has_area(const pni_region2d* region)
{
    double area = 0;
    for (size_t i = 0; i < region->corners.count; i += 3) {
        area += pni_turn_of(pni_region_corner(region, i), pni_region_corner(region, i + 1),
                            pni_region_corner(region, i + 2)) /
                2;
    }
    pni_area box = region->box;
    return region->corners.count > 0 && area > region->step * (box.max.x - box.min.x + box.max.y - box.min.y);
}

// Leaves the region empty if the shape has no area.
static bool trace(workshop* self, const pni_svg_shape* shape)
{
    self->region.corners.count = 0;
    if (shape->is_filled && !trace_fill(self, shape)) {
        return false;
    }
    if (!has_area(&self->region) && shape->stroke.width > 0 && !trace_stroke(self, shape)) {
        return false;
    }
    if (!has_area(&self->region)) {
        self->region.corners.count = 0;
        pni_svg_warn(self->svg, shape->line, "<%s> \"%.64s\" has no area, and is left out", shape->element,
                     shape->id);
    }
    return true;
}

static bool gather_patches(workshop* self)
{
    for (size_t i = 0; i < self->svg->shapes.count; i++) {
        const pni_svg_shape* shape = &self->svg->shapes.items[i];
        if (shape->label.role == PNI_SVG_SOLID) {
            continue;
        }
        if (!trace(self, shape)) {
            return false;
        }
        if (self->region.corners.count > 0) {
            pni_patches_add(&self->patches, &shape->label, &self->region);
        }
    }
    pni_patches_finish(&self->patches);
    return true;
}

// All that can refuse a shape. It leaves the region and the relief to be built.
static bool plan(workshop* self, const pni_svg_shape* shape)
{
    self->region.corners.count = 0;
    if (shape->label.role != PNI_SVG_SOLID) {
        return true;
    }
    if (!trace(self, shape)) {
        return false;
    }
    if (self->region.corners.count == 0) {
        return true;
    }
    if (!pni_patches_apply(&self->patches, shape, &self->region, self->color, &self->relief)) {
        return pni_fail_at(self->error, NULL, shape->line,
                           "too many patches lie over <%s> \"%.64s\" and the shapes before it; they may be "
                           "tried against each other %d times",
                           shape->element, shape->id, PNI_MAX_PATCH_TRIES);
    }
    self->triangles += pni_mason_triangles(&self->region, &self->relief);
    if (self->triangles > MAX_TRIANGLES) {
        return pni_fail_at(self->error, NULL, shape->line,
                           "with <%s> \"%.64s\" the drawing needs more than %d triangles; simplify it, or "
                           "give it a tolerance",
                           shape->element, shape->id, MAX_TRIANGLES);
    }
    return true;
}

// Building takes far more time and memory than planning, so a large drawing is planned to its end first.
static bool plan_ahead(workshop* self, size_t first)
{
    pni_svg* svg = self->svg;
    const workshop before = *self;
    size_t warnings = svg->warnings.count, unlisted_warnings = svg->unlisted_warnings;
    for (size_t i = first; i < svg->shapes.count; i++) {
        if (!plan(self, &svg->shapes.items[i])) {
            return false;
        }
    }
    self->budget = before.budget;
    self->triangles = before.triangles;
    self->patches.tries = before.patches.tries;
    svg->warnings.count = warnings;
    svg->unlisted_warnings = unlisted_warnings;
    return true;
}

static bool build(workshop* self, const pni_svg_shape* shape, pni_solid_fn* take, void* context)
{
    if (!plan(self, shape)) {
        return false;
    }
    if (self->region.corners.count == 0) {
        return true;
    }
    pni_solid solid = pni_mason_build(&self->mason, shape, &self->region, &self->relief);
    if (solid.index_count > 0 || shape->label.template_name) {
        take(context, &solid);
    } else {
        pni_svg_warn(self->svg, shape->line, "<%s> \"%.64s\" is scaled to nothing, and is left out",
                     shape->element, shape->id);
    }
    return true;
}

bool pni_extrude(pni_svg* svg, const pni_extrude_options* options, pni_solid_fn* take, void* context,
                 pn_error* error)
{
    // A hexagon's walls bend by 60 degrees, which rounding must not make less than 60.
    const double margin = 0.01;
    workshop self = {svg,
                     options,
                     error,
                     {PNI_MAX_CROSSINGS, PNI_MAX_NEAR_PAIRS},
                     .mason = {options->scale, (float)pni_cosine(fmax(options->smooth_angle - margin, 0))}};
    bool is_whole = gather_patches(&self);
    bool is_planned = false;
    for (size_t i = 0; is_whole && i < svg->shapes.count; i++) {
        is_whole = build(&self, &svg->shapes.items[i], take, context);
        if (is_whole && !is_planned && self.triangles > UNCOUNTED_TRIANGLES) {
            is_whole = is_planned = plan_ahead(&self, i + 1);
        }
    }
    free(self.loops.points.items);
    free(self.loops.ends.items);
    pni_region_free(&self.region);
    pni_patches_free(&self.patches);
    free(self.relief.columns.items);
    pni_mason_free(&self.mason);
    return is_whole;
}
