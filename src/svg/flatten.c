// Each curve is surveyed for how many steps its parts need, and its points are then spread evenly by that
// measure. An automatic tolerance is tightened until the shape has its area.
#include "svg/path.h"

#include "base/series.h"

#include <math.h>

// In degrees. A circle then has 40 sides, and lacks 0.41% of its area.
#define AUTOMATIC_BEND 9.0
#define COARSEST_BEND 90.0
#define SURVEYED_BEND 12.0

// These are parts of the shape's size.
#define AUTOMATIC_TOLERANCE 2e-3
#define STROKE_TOLERANCE 2e-4
#define INVISIBLE 1e-5
#define FINEST 1e-9

// How far a stroke may stray, as a part of its width, down to STROKE_TOLERANCE.
#define STROKE_DRIFT 0.01

#define AREA_ERROR 0.0045

// An area that is a smaller part than this of what the outline sweeps is taken for none.
#define THINNEST 1e-3

enum {
    MAX_STEPS = 1024,
    MAX_SURVEY_DEPTH = 10,
    MAX_PASSES = 24,
};

typedef struct sample {
    double t;
    pni_svg_point point, heading; // after the matrix
} sample;

typedef struct milestone {
    double t, steps;
} milestone;

// Areas are signed, and measured after the matrix.
typedef struct tally {
    double area, lost;
    pni_svg_box box;
} tally;

typedef struct flattening {
    pni_svg_matrix linear;
    double tolerance, bend, invisible;
    pni_svg_sketch* sketch;
    PNI_ARRAY(milestone) milestones;

    PNI_ARRAY(tally) tallies; // one for each contour
    pni_svg_point first, last;
    double swept, lost; // with no signs, so that nothing cancels
    double widest_gap;
} flattening;

static pni_svg_point minus(pni_svg_point a, pni_svg_point b)
{
    return (pni_svg_point){a.x - b.x, a.y - b.y};
}

static double cross(pni_svg_point a, pni_svg_point b)
{
    return a.x * b.y - a.y * b.x;
}

static double length_of(pni_svg_point vector)
{
    return sqrt(vector.x * vector.x + vector.y * vector.y);
}

static sample evaluate(const pni_svg_segment* curve, double t)
{
    if (curve->kind == PNI_SEGMENT_ARC) {
        double sine = pni_sine(curve->sweep * t), cosine = pni_cosine(curve->sweep * t);
        pni_svg_matrix radii = {curve->first, curve->second};
        pni_svg_point heading = pni_svg_map(&radii, (pni_svg_point){-sine, cosine});
        radii.origin = curve->from;
        // Near the start, 1 - cosine would be all rounding.
        double drop = cosine > 0 ? sine * sine / (1 + cosine) : 1 - cosine;
        return (sample){t, pni_svg_map(&radii, (pni_svg_point){-drop, sine}), heading};
    }
    pni_svg_point middle = pni_svg_between(curve->first, curve->second, t);
    pni_svg_point before = pni_svg_between(pni_svg_between(curve->from, curve->first, t), middle, t);
    pni_svg_point after = pni_svg_between(middle, pni_svg_between(curve->second, curve->to, t), t);
    return (sample){t, pni_svg_between(before, after, t), minus(after, before)};
}

// A cubic has no heading where it stands still, as at an end with no handle, so it is taken just aside.
static sample sample_at(const flattening* self, const pni_svg_segment* curve, double t)
{
    sample taken = evaluate(curve, t + (0.499 - t) * 1e-4);
    return (sample){t, pni_svg_map(&self->linear, taken.point), pni_svg_map(&self->linear, taken.heading)};
}

static void survey(flattening* self, const pni_svg_segment* curve, const sample* from, const sample* to,
                   int depth)
{
    double along = from->heading.x * to->heading.x + from->heading.y * to->heading.y;
    double turn = pni_direction(along, fabs(cross(from->heading, to->heading)));
    // How far an arc of this length and turn is from its chord. It falls with the square of the steps.
    double gap = length_of(minus(to->point, from->point)) * turn * (M_PI / 180 / 8);
    if (depth < 3 || (turn > SURVEYED_BEND && depth < MAX_SURVEY_DEPTH)) {
        sample middle = sample_at(self, curve, (from->t + to->t) / 2);
        survey(self, curve, from, &middle, depth + 1);
        survey(self, curve, &middle, to, depth + 1);
        return;
    }
    double steps = fmax(sqrt(gap / self->tolerance), fmin(turn / self->bend, sqrt(gap / self->invisible)));
    double before = self->milestones.items[self->milestones.count - 1].steps;
    pni_push(self->milestones, ((milestone){to->t, before + steps}));
}

static void add_point(flattening* self, pni_svg_point point)
{
    pni_svg_sketch_add(self->sketch, point);
    tally* contour = &self->tallies.items[self->tallies.count - 1];
    point = pni_svg_map(&self->linear, point);
    double area = cross(minus(self->last, self->first), minus(point, self->first)) / 2;
    contour->area += area;
    self->swept += fabs(area);
    pni_svg_enclose(&contour->box, point);
    self->last = point;
}

// The sliver between a step and its curve is taken for a parabola's.
static void add_step(flattening* self, pni_svg_point middle, pni_svg_point end)
{
    pni_svg_point chord = minus(pni_svg_map(&self->linear, end), self->last);
    double spanned = cross(minus(pni_svg_map(&self->linear, middle), self->last), chord);
    self->tallies.items[self->tallies.count - 1].lost += spanned * 2 / 3;
    self->lost += fabs(spanned) * 2 / 3;
    if (spanned != 0) {
        self->widest_gap = fmax(self->widest_gap, fabs(spanned) / length_of(chord));
    }
    add_point(self, end);
}

static void add_curve(flattening* self, const pni_svg_segment* curve)
{
    self->milestones.count = 0;
    pni_push(self->milestones, (milestone){0});
    sample start = sample_at(self, curve, 0), end = sample_at(self, curve, 1);
    survey(self, curve, &start, &end, 0);

    const milestone* reached = self->milestones.items;
    double total = reached[self->milestones.count - 1].steps;
    int count = (int)fmax(1, fmin(ceil(total - 0.02), MAX_STEPS));
    double last = 0;
    for (int i = 1; i < count; i++) {
        double steps = total * i / count;
        while (reached[1].steps < steps) {
            reached++;
        }
        double share = (steps - reached[0].steps) / (reached[1].steps - reached[0].steps);
        double t = reached[0].t + (reached[1].t - reached[0].t) * share;
        add_step(self, evaluate(curve, (last + t) / 2).point, evaluate(curve, t).point);
        last = t;
    }
    add_step(self, evaluate(curve, (last + 1) / 2).point, curve->to);
}

static void close_contour(pni_svg_sketch* sketch)
{
    pni_svg_contour* contour = &sketch->contours.items[sketch->contours.count - 1];
    const pni_svg_point* end = &sketch->points.items[sketch->points.count - 1];
    const pni_svg_point* start = end + 1 - contour->count;
    // Relative commands come back to the start only to within rounding, and a stroke would show the jog.
    if (contour->count > 1 && length_of(minus(*end, *start)) <= length_of(minus(end[-1], *start)) * FINEST) {
        contour->count--;
        sketch->points.count--;
    }
    contour->closed = true;
}

static void make_pass(flattening* self, const pni_svg_path* path)
{
    pni_svg_sketch* sketch = self->sketch;
    sketch->points.count = sketch->contours.count = self->tallies.count = 0;
    self->swept = self->lost = self->widest_gap = 0;
    for (size_t i = 0; i < path->count && sketch->points.count <= PNI_SVG_MAX_POINTS; i++) {
        const pni_svg_segment* segment = &path->items[i];
        if (segment->kind == PNI_SEGMENT_MOVE) {
            pni_svg_sketch_begin(sketch);
            self->first = self->last = pni_svg_map(&self->linear, segment->to);
            pni_push(self->tallies, ((tally){.box = {self->first, self->first}}));
        }
        if (segment->kind == PNI_SEGMENT_CLOSE) {
            close_contour(sketch);
        } else if (segment->kind >= PNI_SEGMENT_CUBIC) {
            add_curve(self, segment);
        } else {
            add_point(self, segment->to);
        }
    }
}

static bool is_within(const pni_svg_box* inner, const pni_svg_box* outer)
{
    return inner->low.x >= outer->low.x && inner->low.y >= outer->low.y && inner->high.x <= outer->high.x &&
           inner->high.y <= outer->high.y;
}

static bool is_near(const flattening* self, double area, double lost)
{
    return fabs(lost) <= AREA_ERROR * fmax(fabs(area + lost), THINNEST * self->swept);
}

// What is filled is not known yet, so three readings must all hold: that nothing cancels, that holes run
// backwards, and that all within the largest contour are its holes.
static bool keeps_area(const flattening* self)
{
    const tally* largest = self->tallies.items;
    for (size_t i = 1; i < self->tallies.count; i++) {
        largest = fabs(self->tallies.items[i].area) > fabs(largest->area) ? &self->tallies.items[i] : largest;
    }
    tally as_drawn = {0}, with_holes = {0};
    for (size_t i = 0; i < self->tallies.count; i++) {
        const tally* each = &self->tallies.items[i];
        bool is_hole = each != largest && is_within(&each->box, &largest->box);
        double sign = (each->area < 0) == is_hole ? 1 : -1;
        as_drawn = (tally){as_drawn.area + each->area, as_drawn.lost + each->lost};
        with_holes = (tally){with_holes.area + sign * each->area, with_holes.lost + sign * each->lost};
    }
    return is_near(self, self->swept, self->lost) && is_near(self, as_drawn.area, as_drawn.lost) &&
           is_near(self, with_holes.area, with_holes.lost);
}

void pni_svg_enclose(pni_svg_box* box, pni_svg_point point)
{
    box->low = (pni_svg_point){PNI_MIN(box->low.x, point.x), PNI_MIN(box->low.y, point.y)};
    box->high = (pni_svg_point){PNI_MAX(box->high.x, point.x), PNI_MAX(box->high.y, point.y)};
}

pni_svg_box pni_svg_bounds(const pni_svg_path* path, const pni_svg_matrix* matrix)
{
    pni_svg_point start = pni_svg_map(matrix, path->items[0].to);
    pni_svg_box box = {start, start};
    for (size_t i = 0; i < path->count; i++) {
        const pni_svg_segment* segment = &path->items[i];
        int count = segment->kind == PNI_SEGMENT_CUBIC ? 16 : (int)(fabs(segment->sweep) / AUTOMATIC_BEND);
        for (int step = 1; step < count; step++) {
            pni_svg_enclose(&box, pni_svg_map(matrix, evaluate(segment, (double)step / count).point));
        }
        pni_svg_enclose(&box, pni_svg_map(matrix, segment->to));
    }
    return box;
}

void pni_svg_flatten(const pni_svg_path* path, const pni_svg_matrix* matrix, double tolerance, double width,
                     pni_svg_sketch* sketch)
{
    flattening self = {.linear = {matrix->x, matrix->y}, .sketch = sketch};
    pni_svg_box box = pni_svg_bounds(path, &self.linear);
    double size = fmax(fmax(box.high.x - box.low.x, box.high.y - box.low.y), FINEST);
    bool is_automatic = !(tolerance > 0);
    // Curvature varies within a step, so the survey aims below what was asked.
    self.tolerance = is_automatic ? size * AUTOMATIC_TOLERANCE : fmax(tolerance * 0.75, size * FINEST);
    if (is_automatic && width > 0) {
        double scale = sqrt(fabs(cross(matrix->x, matrix->y)));
        self.tolerance = PNI_CLAMP(width * scale * STROKE_DRIFT, size * STROKE_TOLERANCE, self.tolerance);
    }
    self.bend = is_automatic ? AUTOMATIC_BEND : COARSEST_BEND;
    self.invisible = size * INVISIBLE;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        make_pass(&self, path);
        if (!is_automatic || width > 0 || sketch->points.count > PNI_SVG_MAX_POINTS ||
            self.widest_gap <= size * FINEST || keeps_area(&self)) {
            break;
        }
        self.tolerance = fmin(self.tolerance, self.widest_gap) / 2;
    }
    free(self.milestones.items);
    free(self.tallies.items);
}
