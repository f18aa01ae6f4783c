// Quickhull: the point that is furthest out replaces the faces that it can see, until none is outside.
#include "model/hull.h"

#include <math.h>

enum {
    MOST_CORNERS = 256
};

typedef struct face {
    uint32_t corners[3];
    pn_vec3 normal;
    bool is_gone;
} face;

typedef struct outsider {
    uint32_t point;
    size_t face;  ///< Which it lies in front of,
    float height; ///< by so much.
} outsider;

typedef struct hull {
    const pn_vec3* points;
    float tolerance;
    PNI_ARRAY(face) faces;
    PNI_ARRAY(outsider) outside;
} hull;

static pn_vec3 arm(const hull* self, uint32_t from, uint32_t to)
{
    return pn_vec3_subtract(self->points[to], self->points[from]);
}

static void add_face(hull* self, uint32_t a, uint32_t b, uint32_t c)
{
    pni_push(self->faces,
             ((face){{a, b, c}, pn_vec3_normalize(pn_vec3_cross(arm(self, a, b), arm(self, a, c)))}));
}

static float height_over(const hull* self, const face* side, uint32_t point)
{
    return pn_vec3_dot(side->normal, arm(self, side->corners[0], point));
}

// From the first of the corners, from the line through two, or from the plane through three.
static float distance_from(const hull* self, const uint32_t* corners, int count, uint32_t point)
{
    pn_vec3 way = arm(self, corners[0], point);
    if (count == 1) {
        return pn_vec3_length(way);
    }
    pn_vec3 along = pn_vec3_normalize(arm(self, corners[0], corners[1]));
    return count == 2 ? pn_vec3_length(pn_vec3_cross(along, way))
                      : fabsf(pn_vec3_dot(
                            way, pn_vec3_normalize(pn_vec3_cross(along, arm(self, corners[0], corners[2])))));
}

static float find_furthest(const hull* self, size_t points, const uint32_t* corners, int count,
                           uint32_t* found)
{
    float furthest = 0;
    for (uint32_t i = 0; i < points; i++) {
        float distance = distance_from(self, corners, count, i);
        *found = distance > furthest ? i : *found;
        furthest = PNI_MAX(distance, furthest);
    }
    return furthest;
}

static bool start_with_tetrahedron(hull* self, size_t count)
{
    uint32_t corners[4] = {0};
    self->tolerance = 1e-4f * find_furthest(self, count, &(uint32_t){0}, 1, &corners[0]);
    for (int i = 1; i < 4; i++) {
        if (!(find_furthest(self, count, corners, i, &corners[i]) > self->tolerance)) {
            return false;
        }
    }
    add_face(self, corners[0], corners[1], corners[2]);
    bool is_inside_out = height_over(self, self->faces.items, corners[3]) > 0;
    const uint32_t base[] = {corners[0], corners[1 + is_inside_out], corners[2 - is_inside_out]};
    self->faces.count = 0;
    add_face(self, base[0], base[1], base[2]);
    for (int i = 0; i < 3; i++) {
        add_face(self, base[(i + 1) % 3], base[i], corners[3]);
    }
    return true;
}

// Those whose face has gone find one from `first` on, or are inside now. Returns the one that is furthest
// out.
static uint32_t sort_outsiders(hull* self, size_t first)
{
    size_t kept = 0;
    outsider furthest = {0};
    for (size_t i = 0; i < self->outside.count; i++) {
        outsider each = self->outside.items[i];
        bool is_astray = first == 0 || self->faces.items[each.face].is_gone;
        each.height = is_astray ? 0 : each.height;
        for (size_t j = first; is_astray && j < self->faces.count; j++) {
            float height = height_over(self, &self->faces.items[j], each.point);
            each = height > each.height ? (outsider){each.point, j, height} : each;
        }
        if (each.height > self->tolerance) {
            self->outside.items[kept++] = each;
            furthest = each.height > furthest.height ? each : furthest;
        }
    }
    self->outside.count = kept;
    return furthest.point;
}

static bool has_edge(const ed_triangles* triangles, uint32_t from, uint32_t to)
{
    bool found = false;
    for (size_t i = 0; i < triangles->count && !found; i++) {
        found = triangles->items[i] == from && triangles->items[ed_next_corner(i)] == to;
    }
    return found;
}

static void add_corners(ed_triangles* triangles, const face* side)
{
    for (int i = 0; i < 3; i++) {
        pni_push(*triangles, side->corners[i]);
    }
}

static void add_point(hull* self, uint32_t point)
{
    ed_triangles seen = {0};
    for (size_t i = 0; i < self->faces.count; i++) {
        face* side = &self->faces.items[i];
        if (!side->is_gone && height_over(self, side, point) > self->tolerance / 100) {
            side->is_gone = true;
            add_corners(&seen, side);
        }
    }
    for (size_t i = 0; i < seen.count; i++) {
        uint32_t next = seen.items[ed_next_corner(i)];
        if (!has_edge(&seen, next, seen.items[i])) {
            add_face(self, seen.items[i], next, point);
        }
    }
    free(seen.items);
}

ed_triangles ed_hull_of(const pn_vec3* points, size_t count)
{
    hull self = {points};
    bool has_volume = count >= 4 && start_with_tetrahedron(&self, count);
    for (uint32_t i = 0; has_volume && i < count; i++) {
        pni_push(self.outside, (outsider){i});
    }
    uint32_t furthest = sort_outsiders(&self, 0);
    for (int corners = 4; corners < MOST_CORNERS && self.outside.count > 0; corners++) {
        size_t first = self.faces.count;
        add_point(&self, furthest);
        furthest = sort_outsiders(&self, first);
    }
    ed_triangles triangles = {0};
    for (size_t i = 0; i < self.faces.count; i++) {
        if (!self.faces.items[i].is_gone) {
            add_corners(&triangles, &self.faces.items[i]);
        }
    }
    free(self.faces.items);
    free(self.outside.items);
    return triangles;
}
