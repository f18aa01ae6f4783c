#include "extrude/region.h"

#include <math.h>

static void choose_grid(pni_region2d* region, const pni_loops* loops)
{
    const double finest = 1e-30;
    pni_area box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < loops->points.count; i++) {
        box = pni_area_with(box, loops->points.items[i]);
    }
    int exponent = 0;
    frexp(fmax(fmax(fmax(-box.min.x, box.max.x), fmax(-box.min.y, box.max.y)), finest), &exponent);
    region->step = ldexp(1, exponent - PNI_GRID_BITS);
    region->box = box;
}

static pni_grid_point snapped(pni_svg_point point, double step)
{
    return (pni_grid_point){(int32_t)floor(point.x / step + 0.5), (int32_t)floor(point.y / step + 0.5)};
}

static pni_segments segments_of(const pni_loops* loops, double step)
{
    pni_segments segments = {0};
    for (size_t loop = 0, first = 0; loop < loops->ends.count; first = loops->ends.items[loop++]) {
        for (size_t i = first, end = loops->ends.items[loop]; i < end; i++) {
            pni_segments_add(&segments, snapped(loops->points.items[i], step),
                             snapped(loops->points.items[i + 1 < end ? i + 1 : first], step), 1);
        }
    }
    return segments;
}

typedef struct named_side {
    uint64_t points; // the lower index, and then the higher
    uint32_t side;
} named_side;

static int by_points(const void* first, const void* second)
{
    uint64_t a = ((const named_side*)first)->points;
    uint64_t b = ((const named_side*)second)->points;
    return (a > b) - (a < b);
}

static void pair(pni_region2d* region, uint32_t side, uint32_t twin)
{
    region->twins.items[side] = twin;
    if (twin != PNI_NO_TWIN) {
        region->twins.items[twin] = side;
    }
}

static void find_twins(pni_region2d* region)
{
    size_t count = region->corners.count;
    named_side* sides = pni_alloc(count * sizeof *sides);
    for (uint32_t side = 0; side < count; side++) {
        uint64_t from = region->corners.items[side];
        uint64_t to = region->corners.items[pni_next_side(side)];
        sides[side] = (named_side){PNI_MIN(from, to) << 32 | PNI_MAX(from, to), side};
        pni_push(region->twins, PNI_NO_TWIN);
    }
    pni_sort(sides, count, sizeof *sides, by_points);
    for (size_t i = 1; i < count; i++) {
        if (sides[i].points == sides[i - 1].points) {
            pair(region, sides[i].side, sides[i - 1].side);
        }
    }
    free(sides);
}

// By a clear margin, so that the points of a circle are left as they are.
static bool lies_in_circle(const pni_grid_point triangle[3], pni_grid_point point)
{
    const double margin = 1e-4;
    double sum = 0;
    double size = 0;
    for (int i = 0; i < 3; i++) {
        double x = triangle[i].x - point.x;
        double y = triangle[i].y - point.y;
        double term =
            (x * x + y * y) * (double)pni_grid_turn(point, triangle[(i + 1) % 3], triangle[(i + 2) % 3]);
        sum += term;
        size += fabs(term);
    }
    return sum > margin * size;
}

// Swaps the diagonal of two triangles if that makes them fatter.
static bool flip(pni_region2d* region, uint32_t side)
{
    uint32_t twin = region->twins.items[side];
    if (twin == PNI_NO_TWIN) {
        return false;
    }
    uint32_t* corners = region->corners.items;
    uint32_t own_tip = pni_next_side(pni_next_side(side));
    uint32_t other_tip = pni_next_side(pni_next_side(twin));
    const pni_grid_point* points = region->points.items;
    const pni_grid_point own[] = {points[corners[side]], points[corners[twin]], points[corners[own_tip]]};
    pni_grid_point other = points[corners[other_tip]];
    if (pni_grid_turn(other, own[1], own[2]) <= 0 || pni_grid_turn(own[2], own[0], other) <= 0 ||
        !lies_in_circle(own, other)) {
        return false;
    }
    corners[side] = corners[other_tip];
    corners[twin] = corners[own_tip];
    pair(region, side, region->twins.items[other_tip]);
    pair(region, twin, region->twins.items[own_tip]);
    pair(region, own_tip, other_tip);
    return true;
}

// Toward a Delaunay triangulation, where a patched vertex moves only what is near it. The worst outlines
// would take quadratic time to get there.
static void fatten(pni_region2d* region)
{
    size_t flips_left = 16 * region->corners.count;
    pni_indices doubtful = {0};
    for (uint32_t first = 0; first < region->corners.count; first++) {
        pni_push(doubtful, first);
        while (doubtful.count > 0 && flips_left > 0) {
            uint32_t side = doubtful.items[--doubtful.count];
            uint32_t twin = region->twins.items[side];
            if (flip(region, side)) {
                flips_left--;
                pni_push(doubtful, side);
                pni_push(doubtful, pni_next_side(side));
                pni_push(doubtful, twin);
                pni_push(doubtful, pni_next_side(twin));
            }
        }
    }
    free(doubtful.items);
}

bool pni_region_fill(pni_region2d* region, const pni_loops* loops, bool is_even_odd,
                     pni_noding_budget* budget)
{
    region->points.count = region->corners.count = region->twins.count = 0;
    choose_grid(region, loops);
    pni_segments segments = segments_of(loops, region->step);
    bool is_noded = pni_segments_node(&segments, budget);
    if (is_noded) {
        pni_segments_keep_boundary(&segments, is_even_odd);
        pni_segments_ends(&segments, &region->points);
        pni_boundary_triangulate(&segments, &region->points, &region->corners);
        find_twins(region);
        fatten(region);
    }
    free(segments.items);
    return is_noded;
}

void pni_region_free(pni_region2d* region)
{
    free(region->points.items);
    free(region->corners.items);
    free(region->twins.items);
}
