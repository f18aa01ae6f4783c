#include "extrude/stroke.h"

#include "base/series.h"

#include <math.h>

typedef pni_svg_point vector;

typedef struct pen {
    const pni_svg_stroke* stroke;
    double radius;
    double degrees;
    double slight; // the cosine of that
    size_t most_points;
    pni_loops* loops;
    PNI_ARRAY(vector) nodes; // of one subpath, with no two neighbours equal
} pen;

typedef struct leg {
    vector direction;
    double length;
} leg;

static leg leg_between(vector from, vector to)
{
    double length = sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    return (leg){{(to.x - from.x) / length, (to.y - from.y) / length}, length};
}

// In radii.
static void put(pen* self, vector node, vector direction, double ahead, double right)
{
    if (self->loops->points.count <= self->most_points) {
        pni_push(self->loops->points,
                 ((vector){node.x + (direction.x * ahead + direction.y * right) * self->radius,
                           node.y + (direction.y * ahead - direction.x * right) * self->radius}));
    }
}

// From the right of the direction toward its front, without either end.
static void put_arc(pen* self, vector node, vector direction, double degrees)
{
    int steps = (int)ceil(degrees / self->degrees - 1e-6);
    for (int i = 1; i < steps && self->loops->points.count <= self->most_points; i++) {
        put(self, node, direction, pni_sine(degrees * i / steps), pni_cosine(degrees * i / steps));
    }
}

// On the inside of a sharp bend, the outline goes by way of the node. That keeps each leg's own rectangle
// whole.
static void put_join(pen* self, vector node, leg before, leg after)
{
    double cosine = before.direction.x * after.direction.x + before.direction.y * after.direction.y;
    double sine = before.direction.x * after.direction.y - before.direction.y * after.direction.x;
    double limit = self->stroke->miter_limit;
    bool is_outer = sine >= 0;
    bool meets = is_outer ? cosine >= self->slight ||
                                (self->stroke->join == PNI_JOIN_MITER && (1 + cosine) * limit * limit >= 2)
                          : -2 * sine * self->radius < (1 + cosine) * fmin(before.length, after.length);
    if (meets) {
        put(self, node, before.direction, sine / (1 + cosine), 1);
        return;
    }
    put(self, node, before.direction, 0, 1);
    if (!is_outer) {
        put(self, node, before.direction, 0, 0);
    } else if (self->stroke->join == PNI_JOIN_ROUND) {
        put_arc(self, node, before.direction, fabs(pni_direction(cosine, sine)));
    }
    put(self, node, after.direction, 0, 1);
}

// Round the end, from its right to its left.
static void put_cap(pen* self, vector node, vector direction)
{
    double ahead = self->stroke->cap == PNI_CAP_SQUARE;
    put(self, node, direction, ahead, 1);
    if (self->stroke->cap == PNI_CAP_ROUND) {
        put_arc(self, node, direction, 180);
    }
    put(self, node, direction, ahead, -1);
}

static void end_loop(pen* self)
{
    pni_push(self->loops->ends, (uint32_t)self->loops->points.count);
}

// A closed subpath has a loop for each side. An open one has one for both, with the caps between them.
static void put_right_side(pen* self, bool closed)
{
    const vector* nodes = self->nodes.items;
    size_t count = self->nodes.count;
    for (size_t i = !closed; i + !closed < count; i++) {
        put_join(self, nodes[i], leg_between(nodes[(i + count - 1) % count], nodes[i]),
                 leg_between(nodes[i], nodes[(i + 1) % count]));
    }
    if (closed) {
        end_loop(self);
    } else {
        put_cap(self, nodes[count - 1], leg_between(nodes[count - 2], nodes[count - 1]).direction);
    }
}

static void turn_back(pen* self)
{
    for (size_t i = 0, j = self->nodes.count - 1; i < j; i++, j--) {
        vector kept = self->nodes.items[i];
        self->nodes.items[i] = self->nodes.items[j];
        self->nodes.items[j] = kept;
    }
}

// What rounding has parted would give a leg of any direction.
static bool are_apart(vector a, vector b)
{
    const double noise = 1e-12;
    const double least = 1e-100;
    return fabs(a.x - b.x) + fabs(a.y - b.y) > noise * (fabs(a.x) + fabs(a.y)) + least;
}

static void list_nodes(pen* self, const pni_svg_contour* contour)
{
    self->nodes.count = 0;
    for (size_t i = 0; i < contour->count; i++) {
        if (i == 0 || are_apart(self->nodes.items[self->nodes.count - 1], contour->points[i])) {
            pni_push(self->nodes, contour->points[i]);
        }
    }
    while (contour->closed && self->nodes.count > 1 &&
           !are_apart(self->nodes.items[self->nodes.count - 1], contour->points[0])) {
        self->nodes.count--;
    }
}

static void put_contour(pen* self, const pni_svg_contour* contour)
{
    list_nodes(self, contour);
    if (self->nodes.count == 1) {
        put_cap(self, self->nodes.items[0], (vector){1, 0});
        put_cap(self, self->nodes.items[0], (vector){-1, 0});
    } else if (self->nodes.count > 1) {
        put_right_side(self, contour->closed);
        turn_back(self);
        put_right_side(self, contour->closed);
    }
    end_loop(self);
}

bool pni_stroke_outline(const pni_svg_stroke* stroke, double degrees, size_t most_points, pni_loops* loops)
{
    pen self = {stroke, stroke->width / 2, degrees, pni_cosine(degrees * 1.05), most_points, loops};
    for (size_t i = 0; i < stroke->outline.count; i++) {
        put_contour(&self, &stroke->outline.contours[i]);
    }
    free(self.nodes.items);
    return loops->points.count <= most_points;
}
