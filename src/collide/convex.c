// Sums are in double precision, so that a face of a vast figure is the same plane wherever it is met.
#include "collide/convex.h"

#include "base/memory.h"

enum {
    LOOK_AHEAD = 8,    // slops; a move that is shorter than the slop still meets what it is headed for
    SHALLOW = 4,       // slops; from deeper inside, nothing is met
    LONGEST_MITER = 3, // slops
};

typedef struct vector {
    double x, y;
} vector;

static double dot(vector a, pn_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static vector widen(pn_vec2 a)
{
    return (vector){a.x, a.y};
}

static vector less(vector a, pn_vec2 b)
{
    return (vector){a.x - b.x, a.y - b.y};
}

static pn_vec2 unit(vector a, double length)
{
    return length > 0 ? (pn_vec2){(float)(a.x / length) + 0, (float)(a.y / length) + 0} : (pn_vec2){0, -1};
}

static double length_of(vector a)
{
    return sqrt(a.x * a.x + a.y * a.y);
}

static pn_vec2 normal_between(pn_vec2 from, pn_vec2 to)
{
    vector edge = less(widen(to), from);
    return unit((vector){edge.y, -edge.x}, length_of(edge));
}

static int make_line(pn_vec2 from, pn_vec2 to, pni_corner* corners)
{
    pn_vec2 side = normal_between(from, to);
    pn_vec2 forward = {0 - side.y, side.x};
    corners[0] = (pni_corner){from, side};
    corners[1] = (pni_corner){to, forward};
    corners[2] = (pni_corner){to, pni_opposite(side)};
    corners[3] = (pni_corner){from, pni_opposite(forward)};
    return PNI_LINE_CORNERS;
}

int pni_corners_make(const pni_affine* map, const pn_vec2* points, int count, pni_corner* corners)
{
    bool mirrors = pn_vec2_cross(map->x, map->y) < 0;
    int made = 0;
    for (int i = 0; i < count; i++) {
        pn_vec2 point = pni_affine_vector(map, points[mirrors ? count - 1 - i : i]);
        if (made == 0 ||
            !(pni_vec2_same(point, corners[made - 1].point) || pni_vec2_same(point, corners->point))) {
            corners[made++].point = point;
        }
    }
    if (made < 3) {
        return made == 2 ? make_line(corners[0].point, corners[1].point, corners) : 0;
    }
    for (int i = 0; i < made; i++) {
        corners[i].normal = normal_between(corners[i].point, corners[i + 1 < made ? i + 1 : 0].point);
    }
    return made;
}

pni_box pni_convex_bounds(const pni_convex* convex)
{
    pni_box box = PNI_EMPTY_BOX;
    for (int i = 0; i < convex->count; i++) {
        box = pni_box_add(box, convex->corners[i].point);
    }
    pn_vec2 reach = {convex->radius, convex->radius};
    return (pni_box){pn_vec2_add(pn_vec2_subtract(box.min, reach), convex->at),
                     pn_vec2_add(pn_vec2_add(box.max, reach), convex->at)};
}

// How far the figure reaches from `at` in a direction.
static double reach_of(const pni_convex* convex, pn_vec2 direction)
{
    double most = -INFINITY;
    for (int i = 0; i < convex->count; i++) {
        double reach = dot(widen(convex->corners[i].point), direction);
        most = PNI_MAX(most, reach);
    }
    return most + convex->radius;
}

static int faces_of(const pni_convex* convex)
{
    return convex->count > 1 ? convex->count : 0;
}

typedef struct axis {
    pn_vec2 normal;
    double distance;
} axis;

// The separating axes are the faces of `b`, and then those of `a`.
static inline axis axis_of(const pni_convex* a, const pni_convex* b, int index)
{
    vector apart = less(widen(a->at), b->at);
    if (index < faces_of(b)) {
        pni_corner face = b->corners[index];
        return (axis){face.normal,
                      dot(less(apart, face.point), face.normal) - reach_of(a, pni_opposite(face.normal))};
    }
    pni_corner face = a->corners[index - faces_of(b)];
    pn_vec2 normal = pni_opposite(face.normal);
    return (axis){normal, dot(less(apart, pni_opposite(face.point)), normal) - reach_of(b, normal)};
}

static pni_gap gap_by_axes(const pni_convex* a, const pni_convex* b)
{
    axis widest = {.distance = -INFINITY};
    for (int i = 0, count = faces_of(a) + faces_of(b); i < count; i++) {
        axis candidate = axis_of(a, b, i);
        widest = candidate.distance > widest.distance ? candidate : widest;
    }
    return (pni_gap){(float)widest.distance, widest.normal};
}

// In the space of the corners of `other`.
static vector center_of(const pni_convex* circle, const pni_convex* other)
{
    return less(less(widen(circle->at), other->at), pni_opposite(circle->corners->point));
}

static bool lies_beside_edge(const pni_convex* polygon, int index, vector point)
{
    pni_corner from = polygon->corners[index];
    pn_vec2 to = polygon->corners[(index + 1) % polygon->count].point;
    pn_vec2 forward = {-from.normal.y, from.normal.x};
    return dot(less(point, from.point), forward) >= 0 && dot(less(point, to), forward) <= 0;
}

static pni_gap gap_from_circle(const pni_convex* circle, const pni_convex* other)
{
    vector center = center_of(circle, other);
    double radius = (double)circle->radius + other->radius;
    int face = 0;
    double height = -INFINITY;
    for (int i = 0; i < faces_of(other); i++) {
        double above = dot(less(center, other->corners[i].point), other->corners[i].normal);
        face = above > height ? i : face;
        height = PNI_MAX(height, above);
    }
    if (faces_of(other) > 0 && (height <= 0 || lies_beside_edge(other, face, center))) {
        return (pni_gap){(float)(height - radius), other->corners[face].normal};
    }
    vector from_first = less(center, other->corners[face].point);
    vector from_second = less(center, other->corners[(face + 1) % other->count].point);
    double first = length_of(from_first);
    double second = length_of(from_second);
    return first <= second ? (pni_gap){(float)(first - radius), unit(from_first, first)}
                           : (pni_gap){(float)(second - radius), unit(from_second, second)};
}

pni_gap pni_convex_gap(const pni_convex* a, const pni_convex* b)
{
    if (a->count == 1) {
        return gap_from_circle(a, b);
    }
    if (b->count == 1) {
        pni_gap gap = gap_from_circle(b, a);
        return (pni_gap){gap.distance, pni_opposite(gap.normal)};
    }
    return gap_by_axes(a, b);
}

float pni_convex_exit(const pni_convex* a, const pni_convex* b, pn_vec2 direction)
{
    double least = reach_of(a, pni_opposite(direction)) + reach_of(b, direction) -
                   dot(less(widen(a->at), b->at), direction);
    for (int i = 0, count = faces_of(a) + faces_of(b); i < count; i++) {
        axis face = axis_of(a, b, i);
        double parting = dot(widen(direction), face.normal);
        least = parting > 0 ? fmin(least, -face.distance / parting) : least;
    }
    return (float)least;
}

// How many slops a side of the polygon draws back when all its edges move in by one. Shrinking the mover, and
// not each obstacle, leaves obstacles that adjoin without a step between them. It is shifted a little too, so
// that a diagonal move from a round place does not run exactly into a joint.
static double inset_of(const pni_convex* polygon, pn_vec2 direction)
{
    const pn_vec2 shift = {0.113f, 0.071f};
    int tip = 0;
    for (int i = 1; i < polygon->count; i++) {
        tip =
            dot(less(widen(polygon->corners[i].point), polygon->corners[tip].point), direction) > 0 ? i : tip;
    }
    pn_vec2 after = polygon->corners[tip].normal;
    pn_vec2 before = polygon->corners[(tip + polygon->count - 1) % polygon->count].normal;
    double miter = pn_vec2_dot(pn_vec2_add(before, after), direction) / (1.0 + pn_vec2_dot(before, after));
    return fmin(fmax(miter, 1), LONGEST_MITER) + pn_vec2_dot(shift, direction);
}

typedef enum entry {
    MISSES,
    ENTERS, ///< The impact has its `time` and `normal`, and a `touch` that may be negative.
    STARTS_INSIDE,
} entry;

static entry enter_by_axes(const pni_convex* a, const pni_convex* b, pn_vec2 motion, float slop,
                           pni_impact* impact)
{
    double leaves = INFINITY;
    impact->time = -1;
    for (int i = 0, count = faces_of(a) + faces_of(b); i < count; i++) {
        axis face = axis_of(a, b, i);
        double closing = -dot(widen(motion), face.normal);
        double room = face.distance + slop * inset_of(a, pni_opposite(face.normal));
        if (room >= 0 && closing <= 0) {
            return MISSES;
        }
        if (room >= 0 && room / closing > impact->time) {
            *impact = (pni_impact){room / closing, face.distance / closing, .normal = face.normal};
        } else if (closing < 0) {
            leaves = fmin(leaves, room / closing);
        }
    }
    if (impact->time < 0) {
        return STARTS_INSIDE;
    }
    return impact->time <= leaves ? ENTERS : MISSES;
}

static vector advanced(vector point, pn_vec2 motion, double time)
{
    return (vector){point.x + motion.x * time, point.y + motion.y * time};
}

static void enter_corner(vector from_corner, double radius, pn_vec2 motion, pni_impact* impact)
{
    double speed = length_of(widen(motion));
    double ahead = -dot(from_corner, motion) / speed;
    double aside = (from_corner.x * motion.y - from_corner.y * motion.x) / speed;
    if (ahead <= 0 || fabs(aside) >= radius) {
        return;
    }
    double time = fmax(ahead - sqrt(radius * radius - aside * aside), 0) / speed;
    if (time < impact->time) {
        vector outward = advanced(from_corner, motion, time);
        *impact = (pni_impact){.time = time, .normal = unit(outward, length_of(outward))};
    }
}

// The centre is a ray against the other figure, padded by the radius.
static bool enter_round(const pni_convex* circle, const pni_convex* other, pn_vec2 motion, float slop,
                        pni_impact* impact)
{
    vector center = center_of(circle, other);
    double radius = fmax((double)circle->radius + other->radius - slop, 0);
    impact->time = INFINITY;
    for (int i = 0; i < faces_of(other); i++) {
        pni_corner face = other->corners[i];
        double room = dot(less(center, face.point), face.normal) - radius;
        double closing = -dot(widen(motion), face.normal);
        if (room < -slop || closing <= 0) {
            continue;
        }
        double time = fmax(room, 0) / closing;
        if (lies_beside_edge(other, i, advanced(center, motion, time))) {
            *impact = (pni_impact){.time = time, .normal = face.normal};
            return true;
        }
    }
    for (int i = 0; i < other->count; i++) {
        enter_corner(less(center, other->corners[i].point), radius, motion, impact);
    }
    return impact->time < INFINITY;
}

static entry enter(const pni_convex* a, const pni_convex* b, pn_vec2 motion, float slop, pni_impact* impact)
{
    *impact = (pni_impact){0};
    if (a->radius == 0 && b->radius == 0) {
        return enter_by_axes(a, b, motion, slop, impact);
    }
    if (pni_convex_gap(a, b).distance < -slop) {
        return STARTS_INSIDE;
    }
    bool swaps = a->count > 1;
    if (!enter_round(swaps ? b : a, swaps ? a : b, swaps ? pni_opposite(motion) : motion, slop, impact)) {
        return MISSES;
    }
    impact->normal = swaps ? pni_opposite(impact->normal) : impact->normal;
    double closing = -dot(widen(motion), impact->normal);
    impact->touch = closing > 0 ? impact->time - slop / closing : 0;
    return closing > 0 ? ENTERS : MISSES;
}

bool pni_convex_cast(const pni_convex* a, const pni_convex* b, pn_vec2 motion, float slop, pni_impact* impact)
{
    entry result = enter(a, b, motion, slop, impact);
    if (result == STARTS_INSIDE) {
        pni_gap gap = pni_convex_gap(a, b);
        *impact = (pni_impact){.depth = -gap.distance, .normal = gap.normal};
        return gap.distance >= -SHALLOW * slop && dot(widen(motion), gap.normal) < 0;
    }
    if (result == MISSES || impact->touch > 1) {
        return false;
    }
    impact->depth = (float)fmax(impact->touch * dot(widen(motion), impact->normal), 0);
    impact->touch = fmax(impact->touch, 0);
    return (impact->time - 1) * length_of(widen(motion)) <= LOOK_AHEAD * slop;
}

// A polygon is padded by its rounding, or a ray could slip through a line, which has no width.
bool pni_convex_ray(pn_vec2 origin, pn_vec2 direction, const pni_convex* convex, pni_impact* impact)
{
    const double rounding = 0x1p-22;
    double size = length_of(less(widen(convex->corners->point), convex->corners[convex->count / 2].point));
    pni_convex point = {&(pni_corner){{0, 0}}, 1, 0, origin};
    bool enters = enter(&point, convex, direction, (float)(-size * rounding), impact) == ENTERS;
    impact->time = fmax(impact->touch, 0);
    return enters;
}

bool pni_convex_rests(const pni_convex* a, const pni_convex* b, pni_gap* gap, float slop)
{
    pni_impact impact;
    bool rests = pni_convex_cast(a, b, pn_vec2_scale(gap->normal, -LOOK_AHEAD * slop), slop, &impact);
    gap->normal = rests ? impact.normal : gap->normal;
    return rests;
}

/// The corner or edge that reaches farthest in a direction.
typedef struct front {
    double height;
    double low, high; ///< Across it.
} front;

static front front_of(const pni_convex* convex, pn_vec2 direction, pn_vec2 across, float slop)
{
    front part = {reach_of(convex, direction), INFINITY, -INFINITY};
    double least = part.height - convex->radius - slop;
    for (int i = 0; i < convex->count; i++) {
        vector point = widen(convex->corners[i].point);
        if (dot(point, direction) >= least) {
            part.low = PNI_MIN(part.low, dot(point, across));
            part.high = PNI_MAX(part.high, dot(point, across));
        }
    }
    double shift = dot(widen(convex->at), across);
    return (front){part.height + dot(widen(convex->at), direction), part.low + shift, part.high + shift};
}

pn_vec2 pni_convex_contact(const pni_convex* a, const pni_convex* b, pn_vec2 normal, float slop)
{
    pn_vec2 across = {-normal.y, normal.x};
    front of_a = front_of(a, pni_opposite(normal), across, slop);
    front of_b = front_of(b, normal, across, slop);
    double aside = (PNI_MAX(of_a.low, of_b.low) + PNI_MIN(of_a.high, of_b.high)) / 2;
    double height = (of_b.height - of_a.height) / 2;

    // A figure that lies deep in the other is left before half the depth is reached.
    double width_of_a = reach_of(a, normal) + reach_of(a, pni_opposite(normal));
    double width_of_b = reach_of(b, normal) + reach_of(b, pni_opposite(normal));
    height = PNI_MIN(height, width_of_a / 2 - of_a.height);
    height = PNI_MAX(height, of_b.height - width_of_b / 2);
    return (pn_vec2){(float)(normal.x * height + across.x * aside),
                     (float)(normal.y * height + across.y * aside)};
}
