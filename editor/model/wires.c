#include "model/wires.h"

#include "base/map.h"
#include "base/numbers.h"
#include "model/bodies.h"
#include "model/hull.h"

enum {
    MOST_EDGES = 4000,
    MOST_TRIANGLES = 100000,
    MOST_WIRES = 4096,
};

// Finding edges

static int by_flatness(const void* a, const void* b)
{
    float first = ((const ed_edge*)a)->flatness;
    float second = ((const ed_edge*)b)->flatness;
    return (first > second) - (first < second);
}

typedef struct seam {
    pn_vec3 ends[2]; ///< In one order for both of its faces, since those need not share their vertices.
    pn_vec3 normal;
} seam;

static seam seam_of(pn_vec3 from, pn_vec3 to, pn_vec3 normal)
{
    from = pn_vec3_add(from, (pn_vec3){0}); // -0 becomes 0
    to = pn_vec3_add(to, (pn_vec3){0});
    return memcmp((char*)&from, (char*)&to, sizeof from) < 0 ? (seam){{from, to}, normal}
                                                             : (seam){{to, from}, normal};
}

static int by_ends(const void* a, const void* b)
{
    return memcmp(a, b, offsetof(seam, normal));
}

// An edge within a flat face is none.
static void find_edges(ed_wire* wire, const pn_vec3* points, ed_triangles triangles)
{
    const float flat = 0.99999f;
    PNI_ARRAY(seam) seams = {0};
    for (size_t i = 0; i < triangles.count; i++) {
        pn_vec3 from = points[triangles.items[i]];
        pn_vec3 to = points[triangles.items[ed_next_corner(i)]];
        pn_vec3 third = points[triangles.items[ed_next_corner(ed_next_corner(i))]];
        pn_vec3 normal = pn_vec3_cross(pn_vec3_subtract(to, from), pn_vec3_subtract(third, from));
        if (pn_vec3_length(normal) > 0) {
            pni_push(seams, seam_of(from, to, pn_vec3_normalize(normal)));
        }
    }
    pni_sort(seams.items, seams.count, sizeof(seam), by_ends);
    for (size_t first = 0, end = 1; first < seams.count; first = end++) {
        const seam* one = &seams.items[first];
        while (end < seams.count && by_ends(one, &seams.items[end]) == 0) {
            end++;
        }
        float flatness = end - first == 2 ? pn_vec3_dot(one[0].normal, one[1].normal) : -1;
        if (flatness < flat) {
            pni_push(wire->edges, ((ed_edge){one->ends[0], one->ends[1], flatness}));
        }
    }
    if (wire->edges.count > MOST_EDGES) {
        pni_sort(wire->edges.items, wire->edges.count, sizeof(ed_edge), by_flatness);
        wire->edges.items = pni_resize(wire->edges.items, MOST_EDGES * sizeof(ed_edge));
        wire->edges.count = wire->edges.capacity = MOST_EDGES;
    }
    free(seams.items);
    free(triangles.items);
}

static ed_triangles triangles_of(const pni_mesh* mesh)
{
    ed_triangles triangles = {0};
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        pni_submesh part = mesh->submeshes.items[i];
        for (uint32_t j = 0; part.topology == PNI_TRIANGLES && j < part.count / 3 * 3; j++) {
            pni_push(triangles, mesh->indices.items[part.first + j]);
        }
    }
    return triangles;
}

static void follow_mesh(ed_wire* wire, const pni_mesh* mesh, bool is_hull)
{
    wire->bounds = mesh->bounds;
    wire->has_wedges = mesh->wedges.count > 0;
    if (mesh->indices.count / 3 > MOST_TRIANGLES) {
        return;
    }
    pn_vec3* points = pni_alloc(mesh->vertices.count * sizeof *points);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        points[i] = mesh->vertices.items[i].position;
    }
    find_edges(wire, points, is_hull ? ed_hull_of(points, mesh->vertices.count) : triangles_of(mesh));
    free(points);
}

// Remembering them

static void free_wire(void* wire)
{
    free(((ed_wire*)wire)->edges.items);
    free(wire);
}

static void forget_wires(pn_world* world, pn_entity entity, void* wires)
{
    (void)world, (void)entity;
    pni_map_free(wires, free_wire);
}

static const pn_type wires_type = {
    .name = "editor wires", .size = sizeof(pni_map), .on_remove = forget_wires};

static ed_wire* recall(pn_world* world, uint64_t key, bool* is_new)
{
    pni_map* wires = pn_resource_add(world, &wires_type);
    ed_wire* wire = pni_map_find(wires, &key, sizeof key);
    *is_new = !wire;
    if (*is_new) {
        if (wires->count == MOST_WIRES) {
            pni_map_free(wires, free_wire);
        }
        wire = pni_alloc(sizeof *wire);
        wire->bounds = ED_NO_BOUNDS;
        pni_map_insert(wires, &key, sizeof key, wire);
    }
    return wire;
}

const ed_wire* ed_wire_of_mesh(pn_world* world, pni_mesh_request request, bool is_hull)
{
    const char* name = request.name ? request.name : "box";
    const int64_t facts[] = {request.segments, request.rings, is_hull, pni_assets_reloads(world)};
    uint64_t key = pni_mix_bytes(pni_mix_bytes(0, facts, sizeof facts), &request.size, sizeof request.size);
    bool is_new;
    ed_wire* wire = recall(world, pni_mix_bytes(key, name, strlen(name)), &is_new);
    pni_shared_mesh* mesh = is_new ? pni_mesh_acquire(world, request) : NULL;
    if (mesh && mesh->data) {
        wire->primitive = mesh->primitive;
        follow_mesh(wire, mesh->data, is_hull);
    }
    pni_mesh_release(world, mesh);
    return wire;
}

const ed_wire* ed_wire_around(pn_world* world, const pn_vec3* points, size_t count)
{
    bool is_new;
    ed_wire* wire = recall(world, pni_mix_bytes(0, points, count * sizeof *points), &is_new);
    if (is_new) {
        for (size_t i = 0; i < count; i++) {
            wire->bounds = pni_bounds_joined(wire->bounds, (pn_bounds){points[i], points[i]});
        }
        find_edges(wire, points, ed_hull_of(points, count));
    }
    return wire;
}
