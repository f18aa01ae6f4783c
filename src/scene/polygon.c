// Ears are clipped one by one, and then neighbours are joined for as long as they stay convex.
#include "scene/polygon.h"

#include "base/vectors.h"

#include <math.h>

#define TEXT_OF(number) #number
#define TEXT(number) TEXT_OF(number)

/// The corners of a polygon as indices of its points, clockwise.
typedef struct ring {
    const pn_vec2* points;
    uint16_t indices[PN_MAX_SHAPE_POINTS];
    size_t count;
} ring;

// Positive for a clockwise turn. A product of floats is exact as a double.
static double turn(pn_vec2 a, pn_vec2 b, pn_vec2 c)
{
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static pn_vec2 corner(const ring* self, size_t place)
{
    return self->points[self->indices[place % self->count]];
}

static void drop_corner(ring* self, size_t place)
{
    self->count--;
    for (size_t i = place; i < self->count; i++) {
        self->indices[i] = self->indices[i + 1];
    }
}

double pni_polygon_area(const pn_vec2* points, size_t count)
{
    double doubled = 0;
    for (size_t i = 1; i + 1 < count; i++) {
        doubled += turn(points[0], points[i], points[i + 1]);
    }
    return doubled / 2;
}

static void list_distinct(ring* self, size_t count, bool reversed)
{
    for (size_t i = 0; i < count; i++) {
        size_t index = reversed ? count - 1 - i : i;
        if (!pni_vec2_same(self->points[index], self->points[(index + 1) % count])) {
            self->indices[self->count++] = (uint16_t)index;
        }
    }
}

static bool is_flat(const ring* self)
{
    size_t i = 2;
    while (i < self->count && turn(corner(self, 0), corner(self, 1), corner(self, i)) == 0) {
        i++;
    }
    return i == self->count;
}

static bool lies_on(pn_vec2 point, pn_vec2 from, pn_vec2 to)
{
    return turn(from, to, point) == 0 && point.x >= fminf(from.x, to.x) && point.x <= fmaxf(from.x, to.x) &&
           point.y >= fminf(from.y, to.y) && point.y <= fmaxf(from.y, to.y);
}

static bool cross(pn_vec2 a, pn_vec2 b, pn_vec2 c, pn_vec2 d)
{
    return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

static bool meets_itself(const ring* self)
{
    for (size_t i = 0; i < self->count; i++) {
        pn_vec2 from = corner(self, i);
        pn_vec2 to = corner(self, i + 1);
        for (size_t j = i + 2; j < i + self->count; j++) {
            if (lies_on(corner(self, j), from, to) || cross(from, to, corner(self, j), corner(self, j + 1))) {
                return true;
            }
        }
    }
    return false;
}

// The tip is the corner after `place`.
static bool is_ear(const ring* self, size_t place)
{
    pn_vec2 a = corner(self, place);
    pn_vec2 b = corner(self, place + 1);
    pn_vec2 c = corner(self, place + 2);
    bool is_clear = turn(a, b, c) > 0;
    for (size_t i = place + 3; is_clear && i < place + self->count; i++) {
        pn_vec2 point = corner(self, i);
        is_clear = turn(a, b, point) < 0 || turn(b, c, point) < 0 || turn(c, a, point) < 0;
    }
    return is_clear;
}

// Stepping past each ear keeps the triangles plump, where staying would make a fan of slivers.
static bool clip_ears(ring* self, pni_pieces* pieces)
{
    size_t place = 0;
    for (size_t misses = 0; self->count >= 3 && misses < self->count; place = (place + 1) % self->count) {
        if (!is_ear(self, place)) {
            misses++;
            continue;
        }
        pni_piece ear = {.count = 3};
        for (size_t i = 0; i < 3; i++) {
            ear.corners[i] = corner(self, place + i);
            ear.sources[i] = self->indices[(place + i) % self->count];
        }
        pni_push(*pieces, ear);
        drop_corner(self, (place + 1) % self->count);
        misses = 0;
    }
    return self->count < 3 || is_flat(self);
}

static void append_side(pni_piece* joined, const pni_piece* piece, int shared_edge)
{
    for (int i = 1; i < piece->count; i++) {
        joined->corners[joined->count] = piece->corners[(shared_edge + i) % piece->count];
        joined->sources[joined->count++] = piece->sources[(shared_edge + i) % piece->count];
    }
}

static bool is_convex(const pni_piece* piece)
{
    for (int i = 0; i < piece->count; i++) {
        const pn_vec2* corners = piece->corners;
        if (turn(corners[i], corners[(i + 1) % piece->count], corners[(i + 2) % piece->count]) < 0) {
            return false;
        }
    }
    return true;
}

// Adds `b` to `a`, if they share an edge and make one piece.
static bool join(pni_piece* a, const pni_piece* b)
{
    for (int i = 0; i < a->count && a->count + b->count - 2 <= PNI_MAX_PIECE_CORNERS; i++) {
        for (int j = 0; j < b->count; j++) {
            if (a->sources[i] == b->sources[(j + 1) % b->count] &&
                a->sources[(i + 1) % a->count] == b->sources[j]) {
                pni_piece joined = {0};
                append_side(&joined, a, i);
                append_side(&joined, b, j);
                bool fits = is_convex(&joined);
                *a = fits ? joined : *a;
                return fits;
            }
        }
    }
    return false;
}

static void join_neighbours(pni_pieces* pieces, size_t first)
{
    for (size_t i = first; i < pieces->count; i++) {
        for (size_t j = i + 1; j < pieces->count; j++) {
            if (join(&pieces->items[i], &pieces->items[j])) {
                pieces->items[j] = pieces->items[--pieces->count];
                j = i;
            }
        }
    }
}

static void mark_outline(const ring* outline, pni_pieces* pieces, size_t first)
{
    uint16_t next[PN_MAX_SHAPE_POINTS];
    for (size_t i = 0; i < outline->count; i++) {
        next[outline->indices[i]] = outline->indices[(i + 1) % outline->count];
    }
    for (pni_piece* piece = pieces->items + first; piece < pieces->items + pieces->count; piece++) {
        for (int i = 0; i < piece->count; i++) {
            piece->exposed |= (unsigned)(next[piece->sources[i]] == piece->sources[(i + 1) % piece->count])
                              << i;
        }
    }
}

const char* pni_polygon_split(const pn_vec2* points, size_t count, pni_pieces* pieces)
{
    if (count > PN_MAX_SHAPE_POINTS) {
        return "has more than " TEXT(PN_MAX_SHAPE_POINTS) " points";
    }
    double area = pni_polygon_area(points, count);
    if (!isfinite(area)) {
        return "has a point that is not finite";
    }
    ring outline = {.points = points};
    list_distinct(&outline, count, area < 0);
    if (outline.count < 3) {
        return "has fewer than three distinct points";
    }
    if (is_flat(&outline)) {
        return "has all its points in one line";
    }
    size_t first = pieces->count;
    ring rest = outline;
    if (meets_itself(&outline) || !clip_ears(&rest, pieces)) {
        pieces->count = first;
        return "crosses or touches itself";
    }
    join_neighbours(pieces, first);
    mark_outline(&outline, pieces, first);
    return NULL;
}
