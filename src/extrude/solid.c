// A position follows from its point, island and section alone, so faces that meet share it exactly.
#include "extrude/solid.h"

#include "base/vectors.h"
#include "pinion/matrix.h"

#include <math.h>

enum {
    IN_ISLAND = 1, // on a triangle's first side
    WALLED = 2,
};

/// One quad of a wall.
typedef struct pni_panel {
    pn_vec3 area; // along its normal
    pn_vec3 normal;
} panel;

// Of sections at one fraction, the first and the last make a ledge. At either end, only the inner one is
// seen.
static void add_section(pni_mason* self, pni_svg_section section)
{
    size_t count = self->sections.count;
    const pni_svg_section* sections = self->sections.items;
    if (count > 0 && sections[count - 1].fraction == section.fraction) {
        if (section.fraction == 1 || section.ratio == sections[count - 1].ratio) {
            return;
        }
        self->sections.count -= count == 1 || sections[count - 2].fraction == section.fraction;
    }
    pni_push(self->sections, section);
}

static void list_sections(pni_mason* self)
{
    self->sections.count = 0;
    add_section(self, (pni_svg_section){0, 1});
    for (size_t i = 0; i < self->relief->profile_count; i++) {
        add_section(self, self->relief->profile[i]);
    }
    add_section(self, (pni_svg_section){1, 1});
}

static pn_vec3 position_of(const pni_mason* self, uint32_t index, pni_svg_section section)
{
    pni_svg_point point = pni_region_point(self->region, index);
    const pni_column* column = &self->relief->columns.items[index];
    if (section.ratio != 1) {
        point.x = self->centroid.x + (point.x - self->centroid.x) * section.ratio;
        point.y = self->centroid.y + (point.y - self->centroid.y) * section.ratio;
    }
    double height =
        section.fraction == 1 ? column->top : column->base + (column->top - column->base) * section.fraction;
    return (pn_vec3){(float)(point.x * self->scale), (float)height, (float)(point.y * self->scale)};
}

// A face with no area has no normal of its own, and glTF allows only those of length 1.
static uint32_t add_vertex(pni_mason* self, uint32_t point, pn_vec3 position, pn_vec3 normal, pn_vec2 uv)
{
    normal = pni_vec3_same(normal, (pn_vec3){0}) ? (pn_vec3){0, 1, 0} : normal;
    pni_push(self->vertices,
             ((pni_solid_vertex){position, normal, uv, self->relief->columns.items[point].color}));
    return (uint32_t)self->vertices.count - 1;
}

// One that has shrunk to a line leaves no hole.
static void add_triangle(pni_mason* self, uint32_t a, uint32_t b, uint32_t c)
{
    const pni_solid_vertex* vertices = self->vertices.items;
    if (!pni_vec3_same(vertices[a].position, vertices[b].position) &&
        !pni_vec3_same(vertices[b].position, vertices[c].position) &&
        !pni_vec3_same(vertices[c].position, vertices[a].position)) {
        pni_push(self->indices, a);
        pni_push(self->indices, b);
        pni_push(self->indices, c);
    }
}

static pn_vec3 area_between(pn_vec3 from, pn_vec3 to, pn_vec3 other_from, pn_vec3 other_to)
{
    return pn_vec3_cross(pn_vec3_subtract(to, from), pn_vec3_subtract(other_to, other_from));
}

// Level triangles share their vertices. The others are shaded flat, each by itself.
static void add_cap(pni_mason* self, pni_svg_section section, bool faces_up)
{
    size_t first = self->vertices.count;
    for (size_t i = 0; section.ratio > 0 && i < self->triangles.count; i++) {
        const uint32_t* corners = &self->region->corners.items[self->triangles.items[i]];
        const uint32_t points[] = {corners[0], corners[faces_up ? 2 : 1], corners[faces_up ? 1 : 2]};
        const pn_vec3 at[] = {position_of(self, points[0], section), position_of(self, points[1], section),
                              position_of(self, points[2], section)};
        bool is_level = at[0].y == at[1].y && at[1].y == at[2].y;
        pn_vec3 normal = is_level ? (pn_vec3){0, faces_up ? 1 : -1, 0}
                                  : pn_vec3_normalize(area_between(at[0], at[1], at[0], at[2]));
        uint32_t made[3];
        for (int j = 0; j < 3; j++) {
            uint32_t* known = &self->cap_vertices.items[points[j]];
            made[j] = is_level && *known > first
                          ? *known - 1
                          : add_vertex(self, points[j], at[j], normal, (pn_vec2){at[j].x, at[j].z});
            *known = is_level ? made[j] + 1 : *known;
        }
        add_triangle(self, made[0], made[1], made[2]);
    }
}

// Panels across a ledge would cross each other unless the island is a star. Two caps, back to back, stand in.
static bool has_panels(const pni_mason* self, size_t band)
{
    return self->is_star || self->sections.items[band].fraction != self->sections.items[band + 1].fraction;
}

static void measure_panels(pni_mason* self)
{
    const pni_svg_section* sections = self->sections.items;
    self->panels.count = 0;
    for (size_t band = 0; band + 1 < self->sections.count; band++) {
        for (size_t i = 0; i < self->ring.count; i++) {
            uint32_t from = self->ring.items[i];
            uint32_t to = self->ring.items[(i + 1) % self->ring.count];
            pn_vec3 area = area_between(
                position_of(self, to, sections[band]), position_of(self, from, sections[band + 1]),
                position_of(self, from, sections[band]), position_of(self, to, sections[band + 1]));
            pni_push(self->panels, ((panel){area, pn_vec3_normalize(area)}));
        }
    }
}

// The mean of the panels around a corner that bend little from `own`.
static pn_vec3 normal_at(const pni_mason* self, const panel* own, size_t place, size_t section)
{
    size_t count = self->ring.count;
    pn_vec3 sum = {0};
    for (size_t band = section - (section > 0); band <= section && band + 1 < self->sections.count; band++) {
        for (size_t side = place + count - 1; side <= place + count; side++) {
            const panel* near = &self->panels.items[band * count + side % count];
            if (near == own || pn_vec3_dot(near->normal, own->normal) > self->smooth_cosine) {
                sum = pn_vec3_add(sum, near->area);
            }
        }
    }
    return pn_vec3_normalize(sum);
}

// `before` is the vertex that the last panel has there, which is shared if the wall is smooth; or else -1.
static uint32_t wall_vertex(pni_mason* self, const panel* own, size_t place, size_t section, double along,
                            int64_t before)
{
    pn_vec3 normal = normal_at(self, own, place, section);
    if (before >= 0 && pni_vec3_same(self->vertices.items[before].normal, normal)) {
        return (uint32_t)before;
    }
    uint32_t point = self->ring.items[place % self->ring.count];
    pn_vec3 position = position_of(self, point, self->sections.items[section]);
    return add_vertex(self, point, position, normal, (pn_vec2){(float)-along, -position.y});
}

static void add_band(pni_mason* self, size_t band)
{
    int64_t before[] = {-1, -1};
    double along = 0;
    for (size_t i = 0; i < self->ring.count; i++) {
        const panel* own = &self->panels.items[band * self->ring.count + i];
        pni_svg_point from = pni_region_point(self->region, self->ring.items[i]);
        pni_svg_point to = pni_region_point(self->region, self->ring.items[(i + 1) % self->ring.count]);
        double further =
            along + sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y)) * self->scale;
        uint32_t starts[2];
        uint32_t ends[2];
        for (size_t up = 0; up < 2; up++) {
            starts[up] = wall_vertex(self, own, i, band + up, along, before[up]);
            before[up] = ends[up] = wall_vertex(self, own, i + 1, band + up, further, -1);
        }
        add_triangle(self, ends[0], starts[0], starts[1]);
        add_triangle(self, ends[0], starts[1], ends[1]);
        along = further;
    }
}

// Turning about each point through the triangles keeps to this island where the outline touches itself.
static void add_wall(pni_mason* self, uint32_t side)
{
    const uint32_t* twins = self->region->twins.items;
    self->ring.count = 0;
    while (!(self->marks.items[side] & WALLED)) {
        self->marks.items[side] |= WALLED;
        pni_push(self->ring, self->region->corners.items[side]);
        for (side = pni_next_side(side); twins[side] != PNI_NO_TWIN;) {
            side = pni_next_side(twins[side]);
        }
    }
    measure_panels(self);
    for (size_t band = 0; band + 1 < self->sections.count; band++) {
        if (has_panels(self, band)) {
            add_band(self, band);
        }
    }
}

static void gather_island(pni_mason* self, uint32_t first)
{
    self->triangles.count = 0;
    self->marks.items[first] |= IN_ISLAND;
    pni_push(self->triangles, first);
    for (size_t i = 0; i < 3 * self->triangles.count; i++) {
        uint32_t twin = self->region->twins.items[self->triangles.items[i / 3] + i % 3];
        if (twin != PNI_NO_TWIN && !(self->marks.items[twin - twin % 3] & IN_ISLAND)) {
            self->marks.items[twin - twin % 3] |= IN_ISLAND;
            pni_push(self->triangles, twin - twin % 3);
        }
    }
}

// Of the triangles with these first corners; or if that is NULL, of the first `count`.
static pni_svg_point centroid_of(const pni_region2d* region, const uint32_t* triangles, size_t count)
{
    pni_svg_point sum = {0};
    double weight = 0;
    for (size_t i = 0; i < count; i++) {
        size_t first = triangles ? triangles[i] : 3 * i;
        pni_svg_point a = pni_region_corner(region, first);
        pni_svg_point b = pni_region_corner(region, first + 1);
        pni_svg_point c = pni_region_corner(region, first + 2);
        double area = pni_turn_of(a, b, c);
        sum = (pni_svg_point){sum.x + (a.x + b.x + c.x) * area, sum.y + (a.y + b.y + c.y) * area};
        weight += 3 * area;
    }
    return (pni_svg_point){sum.x / weight, sum.y / weight};
}

static void add_island(pni_mason* self, uint32_t first)
{
    const pni_region2d* region = self->region;
    gather_island(self, first);
    self->centroid = centroid_of(region, self->triangles.items, self->triangles.count);
    self->is_star = true;
    for (size_t i = 0; i < 3 * self->triangles.count; i++) {
        uint32_t side = self->triangles.items[i / 3] + (uint32_t)i % 3;
        self->is_star &= region->twins.items[side] != PNI_NO_TWIN ||
                         pni_turn_of(pni_region_corner(region, side),
                                     pni_region_corner(region, pni_next_side(side)), self->centroid) > 0;
    }
    const pni_svg_section* sections = self->sections.items;
    add_cap(self, sections[self->sections.count - 1], true);
    add_cap(self, sections[0], false);
    for (size_t band = 0; band + 1 < self->sections.count; band++) {
        if (!has_panels(self, band)) {
            add_cap(self, sections[band], true);
            add_cap(self, sections[band + 1], false);
        }
    }
    for (size_t i = 0; i < 3 * self->triangles.count; i++) {
        uint32_t side = self->triangles.items[i / 3] + (uint32_t)i % 3;
        if (region->twins.items[side] == PNI_NO_TWIN && !(self->marks.items[side] & WALLED)) {
            add_wall(self, side);
        }
    }
}

// It is if it has one ring, which never turns right by more than rounding could make it.
static bool is_convex(const pni_mason* self)
{
    const pni_grid_point* points = self->region->points.items;
    size_t count = self->ring.count;
    bool convex = count == self->region->points.count && self->region->corners.count == 3 * (count - 2);
    for (size_t i = 0; convex && i < count; i++) {
        pni_grid_point a = points[self->ring.items[i]];
        pni_grid_point c = points[self->ring.items[(i + 2) % count]];
        convex = pni_grid_turn(a, points[self->ring.items[(i + 1) % count]], c) >=
                 -2 * (abs(c.x - a.x) + abs(c.y - a.y));
    }
    return convex;
}

static void add_prisms(pni_mason* self)
{
    for (size_t i = 0; i < self->region->corners.count; i += 3) {
        pni_prism prism;
        for (size_t j = 0; j < PNI_COUNT(prism.corners); j++) {
            prism.corners[j] =
                position_of(self, self->region->corners.items[i + j % 3], (pni_svg_section){j >= 3, 1});
        }
        pni_push(self->prisms, prism);
    }
}

// Those of triangles that have shrunk to lines.
static void drop_unused_vertices(pni_mason* self)
{
    uint32_t* places = pni_alloc(self->vertices.count * sizeof *places);
    for (size_t i = 0; i < self->indices.count; i++) {
        places[self->indices.items[i]] = 1;
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < self->vertices.count; i++) {
        if (places[i]) {
            self->vertices.items[kept] = self->vertices.items[i];
            places[i] = kept++;
        }
    }
    self->vertices.count = kept;
    for (size_t i = 0; i < self->indices.count; i++) {
        self->indices.items[i] = places[self->indices.items[i]];
    }
    free(places);
}

static pn_vec3 center_of(const pni_mason* self)
{
    pni_svg_point middle = centroid_of(self->region, NULL, self->region->corners.count / 3);
    double lowest = INFINITY;
    for (size_t i = 0; i < self->relief->columns.count; i++) {
        lowest = fmin(lowest, self->relief->columns.items[i].base);
    }
    return (pn_vec3){(float)(middle.x * self->scale), (float)lowest, (float)(middle.y * self->scale)};
}

size_t pni_mason_triangles(const pni_region2d* region, const pni_relief* relief)
{
    size_t sides = 0;
    for (size_t i = 0; i < region->twins.count; i++) {
        sides += region->twins.items[i] == PNI_NO_TWIN;
    }
    size_t caps = 2 * region->corners.count / 3;
    return caps + 2 * sides + relief->profile_count * PNI_MAX(caps, 2 * sides);
}

pni_solid pni_mason_build(pni_mason* self, const pni_svg_shape* shape, const pni_region2d* region,
                          const pni_relief* relief)
{
    self->region = region;
    self->relief = relief;
    self->vertices.count = self->indices.count = self->prisms.count = self->marks.count =
        self->cap_vertices.count = 0;
    pni_extend(self->marks, region->corners.count);
    pni_extend(self->cap_vertices, region->points.count);
    list_sections(self);
    for (uint32_t first = 0; !shape->label.template_name && first < region->corners.count; first += 3) {
        if (!(self->marks.items[first] & IN_ISLAND)) {
            add_island(self, first);
        }
    }
    drop_unused_vertices(self);
    if (shape->label.is_trigger && !shape->label.template_name && !is_convex(self)) {
        add_prisms(self);
    }
    return (pni_solid){shape,
                       center_of(self),
                       self->vertices.items,
                       self->vertices.count,
                       self->indices.items,
                       self->indices.count,
                       self->prisms.items,
                       self->prisms.count};
}

void pni_mason_free(pni_mason* self)
{
    free(self->sections.items);
    free(self->triangles.items);
    free(self->ring.items);
    free(self->panels.items);
    free(self->marks.items);
    free(self->cap_vertices.items);
    free(self->vertices.items);
    free(self->indices.items);
    free(self->prisms.items);
}
