// Random outlines give closed meshes of the right volume.
#include "base/numbers.h"
#include "extrude/solids.h"

enum {
    MOST_CONTOURS = 12,
    MOST_POINTS = 24,
};

typedef struct sketch {
    uint64_t random;
    pni_svg_point points[MOST_CONTOURS][MOST_POINTS];
    pni_svg_contour contours[MOST_CONTOURS];
    pni_svg_shape shape;
    solids made;
} sketch;

static double between(sketch* self, double from, double to)
{
    return pni_random_between(&self->random, (float)from, (float)to);
}

static size_t below(sketch* self, size_t count)
{
    return pni_random(&self->random) % count;
}

static void begin(sketch* self)
{
    forget(&self->made);
    self->shape = (pni_svg_shape){"it", "path", .matrix = {{1, 0}, {0, 1}}, .outline = {self->contours},
                                  .is_filled = true};
}

static pni_svg_point* add_contour(sketch* self, size_t count)
{
    size_t index = self->shape.outline.count++;
    self->contours[index] = (pni_svg_contour){self->points[index], count, true};
    return self->points[index];
}

// All zeros if it has no area.
static measured extrude(sketch* self)
{
    pni_svg svg = {0};
    pni_push(svg.shapes, self->shape);
    pn_error error;
    if (!pni_extrude(&svg, &(pni_extrude_options){1, false, 30}, measure, &self->made, &error)) {
        fail_msg("%s", error.message);
    }
    pni_svg_free(&svg);
    return self->made.count > 0 ? self->made.items[0] : (measured){0};
}

// Its points lie from 0.6 to 1 radius out, in order. Returns its area.
static double add_star(sketch* self, pni_svg_point middle, double radius, double way)
{
    size_t count = 12 + below(self, MOST_POINTS - 12);
    pni_svg_point* points = add_contour(self, count);
    for (size_t i = 0; i < count; i++) {
        double angle = way * ((double)i + between(self, 0, 0.9)) * 2 * PNI_PI / (double)count;
        double reach = radius * between(self, 0.6, 1);
        points[i] = (pni_svg_point){middle.x + reach * cos(angle), middle.y + reach * sin(angle)};
    }
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        area += (points[i].x * points[(i + 1) % count].y - points[i].y * points[(i + 1) % count].x) / 2;
    }
    return area * way;
}

static void a_polygon_with_holes_has_its_area_times_its_height(void** state)
{
    (void)state;
    sketch self = {1};
    for (int round = 0; round < 300; round++) {
        begin(&self);
        double way = below(&self, 2) ? 1 : -1;
        double area = add_star(&self, (pni_svg_point){0}, 12, way);
        for (int hole = 0; hole < 9; hole++) {
            int row = hole / 3;
            area -= below(&self, 2)
                        ? add_star(&self, (pni_svg_point){3 * (hole % 3 - 1), 3 * (row - 1)}, 1.4, -way)
                        : 0;
        }
        pni_svg_matrix* m = &self.shape.matrix;
        *m = (pni_svg_matrix){{between(&self, 1, 3) * way, between(&self, -0.5, 0.5)},
                              {between(&self, -0.5, 0.5), between(&self, 1, 3)},
                              {between(&self, -200, 200), between(&self, -200, 200)}};
        area *= fabs(m->x.x * m->y.y - m->x.y * m->y.x);
        double y = between(&self, -5, 5);
        double h = between(&self, -5, 5);
        self.shape.label = (pni_svg_label){.has_y = true, .has_h = true, .y = y, .h = h};
        self.shape.is_even_odd = below(&self, 2);
        measured solid = extrude(&self);
        assert_near(solid.volume / area, fabs(h - y), 1e-4);
        assert_near(solid.top_area / area, 1, 1e-5); // so no triangle is folded over another

        // The mean of the square of the ratio is 7/12 below the ledge, and 1/3 above it.
        forget(&self.made);
        self.shape.label.profile = (const pni_svg_section[]){{0.25, 0.5}, {0.25, 1}, {1, 0}};
        self.shape.label.profile_count = 3;
        assert_near(extrude(&self).volume / area, fabs(h - y) * (0.25 * 7 / 12 + 0.75 / 3), 1e-4);
    }
    forget(&self.made);
}

static int winding_at(const sketch* self, pni_svg_point point)
{
    int winding = 0;
    for (size_t i = 0; i < self->shape.outline.count; i++) {
        const pni_svg_contour* contour = &self->contours[i];
        for (size_t j = 0; j < contour->count; j++) {
            pni_svg_point a = pni_svg_map(&self->shape.matrix, contour->points[j]);
            pni_svg_point b = pni_svg_map(&self->shape.matrix, contour->points[(j + 1) % contour->count]);
            if ((a.y <= point.y) != (b.y <= point.y) &&
                a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) > point.x) {
                winding += b.y > a.y ? 1 : -1;
            }
        }
    }
    return winding;
}

// How many triangles of the top lie over the point.
static int covers_of(const measured* solid, pni_svg_point point)
{
    int covers = 0;
    for (size_t i = 0; i < solid->indices.count; i += 3) {
        int inside = 0;
        for (size_t j = 0; j < 3; j++) {
            pn_vec3 a = solid->vertices.items[solid->indices.items[i + j]].position;
            pn_vec3 b = solid->vertices.items[solid->indices.items[i + (j + 1) % 3]].position;
            inside +=
                a.y == 1 && ((double)b.x - a.x) * (point.y - a.z) - ((double)b.z - a.z) * (point.x - a.x) < 0;
        }
        covers += inside == 3;
    }
    return covers;
}

// On a coarse lattice, outlines cross at their nodes, run along each other and repeat. Turned, they only
// nearly do.
static void tangled_outlines_are_filled_by_their_rule(void** state)
{
    (void)state;
    sketch self = {2};
    int misses = 0;
    for (int round = 0; round < 600; round++) {
        begin(&self);
        size_t side = 3 + below(&self, 6);
        for (size_t contours = 1 + below(&self, 4); contours > 0; contours--) {
            size_t count = 3 + below(&self, 10);
            pni_svg_point* points = add_contour(&self, count);
            for (size_t i = 0; i < count; i++) {
                points[i] = (pni_svg_point){(double)below(&self, side), (double)below(&self, side)};
            }
        }
        double angle = round % 2 ? between(&self, 0, 7) : 0;
        self.shape.matrix = (pni_svg_matrix){{cos(angle), sin(angle)}, {-sin(angle), cos(angle)}};
        self.shape.is_even_odd = below(&self, 2);
        measured solid = extrude(&self);
        assert_near(solid.volume, solid.top_area, 1e-9);
        for (int i = 0; i < 40; i++) {
            pni_svg_point point =
                pni_svg_map(&self.shape.matrix, (pni_svg_point){between(&self, 0, 7), between(&self, 0, 7)});
            int winding = winding_at(&self, point);
            misses += covers_of(&solid, point) != (self.shape.is_even_odd ? winding % 2 != 0 : winding != 0);
        }
    }
    assert_int_equal(misses, 0);
    forget(&self.made);
}

// So far out, the grid has only a few steps across the whole outline.
static void outlines_at_the_limit_of_precision_stay_closed(void** state)
{
    (void)state;
    sketch self = {3};
    size_t triangles = 0;
    for (int round = 0; round < 600; round++) {
        begin(&self);
        pni_svg_point* points = add_contour(&self, MOST_POINTS);
        double size = between(&self, 4, 60);
        for (size_t i = 0; i < MOST_POINTS; i++) {
            points[i] = (pni_svg_point){1e7 + between(&self, 0, size), between(&self, 0, size)};
        }
        self.shape.is_even_odd = round % 2;
        measured solid = extrude(&self);
        assert_near(solid.volume, solid.top_area, 0);
        triangles += solid.triangles;
    }
    assert_true(triangles > 10000);
    forget(&self.made);
}

static double distance_to(const pni_svg_contour* line, pni_svg_point point)
{
    double nearest = INFINITY;
    for (size_t i = 0; i + !line->closed < line->count; i++) {
        pni_svg_point a = line->points[i];
        pni_svg_point leg = {line->points[(i + 1) % line->count].x - a.x,
                             line->points[(i + 1) % line->count].y - a.y};
        double share =
            ((point.x - a.x) * leg.x + (point.y - a.y) * leg.y) / fmax(leg.x * leg.x + leg.y * leg.y, 1e-30);
        share = PNI_CLAMP(share, 0, 1);
        nearest = fmin(nearest, hypot(a.x + leg.x * share - point.x, a.y + leg.y * share - point.y));
    }
    return nearest;
}

static void a_round_stroke_covers_what_is_within_half_its_width(void** state)
{
    (void)state;
    sketch self = {4};
    for (int round = 0; round < 200; round++) {
        begin(&self);
        size_t count = 1 + below(&self, 8);
        pni_svg_point* points = add_contour(&self, count);
        for (size_t i = 0; i < count; i++) {
            points[i] = round % 2 ? (pni_svg_point){between(&self, 0, 6), between(&self, 0, 6)}
                                  : (pni_svg_point){(double)below(&self, 4), (double)below(&self, 4)};
        }
        self.contours[0].closed = count == 1 || below(&self, 2);
        double radius = between(&self, 0.1, 3);
        self.shape.is_filled = false;
        self.shape.stroke =
            (pni_svg_stroke){2 * radius, PNI_CAP_ROUND, PNI_JOIN_ROUND, 4, .outline = self.shape.outline};
        measured solid = extrude(&self);
        for (int i = 0; i < 60; i++) {
            pni_svg_point point = {between(&self, -2, 8), between(&self, -2, 8)};
            double share = distance_to(&self.contours[0], point) / radius;
            assert_true(fabs(share - 1) < 0.005 || covers_of(&solid, point) == (share < 1));
        }
    }
    forget(&self.made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polygon_with_holes_has_its_area_times_its_height),
        cmocka_unit_test(tangled_outlines_are_filled_by_their_rule),
        cmocka_unit_test(outlines_at_the_limit_of_precision_stay_closed),
        cmocka_unit_test(a_round_stroke_covers_what_is_within_half_its_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
