#include "geometry/primitives.h"

#include "scene/matrix.h"

enum {
    USUAL_SEGMENTS = 32
};

const char* const pni_primitive_names[] = {
    [PNI_NO_PRIMITIVE] = "",     [PNI_BOX] = "box",         [PNI_SPHERE] = "sphere", [PNI_PLANE] = "plane",
    [PNI_CYLINDER] = "cylinder", [PNI_CAPSULE] = "capsule", [PNI_CONE] = "cone",     [PNI_TORUS] = "torus",
};

static float side_or(float side, float otherwise)
{
    return side != 0 && isfinite(side) ? PNI_CLAMP(fabsf(side), 1e-6f, 1e6f) : otherwise;
}

pni_primitive_def pni_primitive_def_of(pni_primitive primitive, pni_mesh_request request)
{
    int32_t segments = PNI_MIN(request.segments, PNI_MAX_SEGMENTS);
    if (primitive == PNI_NO_PRIMITIVE || primitive == PNI_BOX) {
        return (pni_primitive_def){0};
    }
    if (primitive == PNI_PLANE) {
        return (pni_primitive_def){PNI_MAX(segments, 1)};
    }
    pni_primitive_def def = {segments > 0 ? PNI_MAX(segments, 3) : USUAL_SEGMENTS};
    if (primitive != PNI_CYLINDER && primitive != PNI_CONE) {
        // Each side of the bounds needs a ring that touches it.
        int32_t multiple = primitive == PNI_TORUS ? 4 : 2;
        int32_t rings = request.rings > 0 ? PNI_MIN(request.rings, PNI_MAX_SEGMENTS) : (def.segments + 1) / 2;
        def.rings = (rings + multiple - 1) / multiple * multiple;
    }
    if (primitive == PNI_CAPSULE || primitive == PNI_TORUS) {
        def.width = side_or(request.size.x, 1);
        def.height = side_or(request.size.y, primitive == PNI_CAPSULE ? 2 : 0.25f);
    }
    return def;
}

static pn_vec2 direction_at(float degrees)
{
    pn_vec2 direction;
    pni_sines_cosines(&degrees, 1, &direction.y, &direction.x);
    return direction;
}

static void add_vertex(pni_mesh* mesh, pn_vec3 position, pn_vec3 normal, pn_vec2 uv)
{
    pni_push(mesh->vertices, ((pni_vertex){position, normal, .uv = uv, .second_uv = uv, .color = PN_WHITE}));
}

static bool are_apart(const pni_mesh* mesh, uint32_t a, uint32_t b)
{
    const pni_vertex* vertices = mesh->vertices.items;
    return !pni_vec3_is_zero(pn_vec3_subtract(vertices[a].position, vertices[b].position));
}

static void add_triangle(pni_mesh* mesh, uint32_t a, uint32_t b, uint32_t c)
{
    if (are_apart(mesh, a, b) && are_apart(mesh, b, c) && are_apart(mesh, c, a)) {
        pni_push(mesh->indices, a);
        pni_push(mesh->indices, b);
        pni_push(mesh->indices, c);
    }
}

// Joins the newest row of vertices to the one above it. Both run from left to right, seen from the front.
static void join_rows(pni_mesh* mesh, int32_t cells)
{
    uint32_t below = (uint32_t)mesh->vertices.count - (uint32_t)cells - 1;
    uint32_t above = below - (uint32_t)cells - 1;
    for (uint32_t i = 0; i < (uint32_t)cells; i++) {
        add_triangle(mesh, above + i, below + i, below + i + 1);
        add_triangle(mesh, above + i, below + i + 1, above + i + 1);
    }
}

static void add_face(pni_mesh* mesh, pn_vec3 normal, pn_vec3 right, float distance, int32_t cells)
{
    pn_vec3 down = pn_vec3_cross(right, normal);
    for (int32_t row = 0; row <= cells; row++) {
        for (int32_t column = 0; column <= cells; column++) {
            pn_vec2 uv = {(float)column / (float)cells, (float)row / (float)cells};
            pn_vec3 across = pn_vec3_add(pn_vec3_scale(right, uv.x - 0.5f), pn_vec3_scale(down, uv.y - 0.5f));
            add_vertex(mesh, pn_vec3_add(across, pn_vec3_scale(normal, distance)), normal, uv);
        }
        if (row > 0) {
            join_rows(mesh, cells);
        }
    }
}

static void build_box(pni_mesh* mesh)
{
    static const pn_vec3 faces[][2] = {
        {{1, 0, 0}, {0, 0, -1}}, {{-1, 0, 0}, {0, 0, 1}}, {{0, 1, 0}, {1, 0, 0}},
        {{0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {1, 0, 0}},  {{0, 0, -1}, {-1, 0, 0}},
    };
    for (size_t i = 0; i < PNI_COUNT(faces); i++) {
        add_face(mesh, faces[i][0], faces[i][1], 0.5f, 1);
    }
}

/// A point of an outline that is turned about the Y axis. Its x is the distance from that.
typedef struct ring {
    pn_vec2 place, normal;
    float v;
    bool is_cap; ///< The image lies flat on it.
    bool begins; ///< It is not joined to the ring before.
} ring;

// The seam is at the back.
static void add_ring(pni_mesh* mesh, ring outline, int32_t segments)
{
    for (int32_t i = 0; i <= segments; i++) {
        float u = (float)i / (float)segments;
        pn_vec2 out = direction_at(u * 360 - 180);
        pn_vec3 position = {outline.place.x * out.y, outline.place.y, outline.place.x * out.x};
        pn_vec3 normal = {outline.normal.x * out.y, outline.normal.y, outline.normal.x * out.x};
        pn_vec2 flat = {position.x + 0.5f, position.z * normal.y + 0.5f};
        add_vertex(mesh, position, normal, outline.is_cap ? flat : (pn_vec2){u, outline.v});
    }
    if (!outline.begins) {
        join_rows(mesh, segments);
    }
}

// `facing` is 1 for the top and -1 for the bottom.
static void add_cap(pni_mesh* mesh, float facing, int32_t segments)
{
    float first = facing > 0 ? 0 : 0.5f;
    add_ring(mesh, (ring){{first, facing / 2}, {0, facing}, .is_cap = true, .begins = true}, segments);
    add_ring(mesh, (ring){{0.5f - first, facing / 2}, {0, facing}, .is_cap = true}, segments);
}

static void build_tube(pni_mesh* mesh, float top_radius, int32_t segments)
{
    float slope = 0.5f - top_radius;
    pn_vec2 normal = pn_vec2_scale((pn_vec2){1, slope}, 1 / sqrtf(1 + slope * slope));
    add_ring(mesh, (ring){{top_radius, 0.5f}, normal, 0, .begins = true}, segments);
    add_ring(mesh, (ring){{0.5f, -0.5f}, normal, 1}, segments);
    add_cap(mesh, -1, segments);
    if (top_radius > 0) {
        add_cap(mesh, 1, segments);
    }
}

// Two half spheres, whose centres are `gap` apart.
static void build_rounded(pni_mesh* mesh, float radius, float gap, pni_primitive_def def)
{
    int32_t steps = def.rings / 2;
    float quarter = radius * 1.5707964f;
    for (int32_t half = 0; half < 2; half++) {
        for (int32_t step = half && gap == 0; step <= steps; step++) {
            float quarters = (float)half + (float)step / (float)steps;
            pn_vec2 normal = direction_at(90 - 90 * quarters);
            pn_vec2 place = {radius * normal.x, radius * normal.y + (half ? -gap : gap) / 2};
            float v = (quarters * quarter + (float)half * gap) / (2 * quarter + gap);
            add_ring(mesh, (ring){place, normal, v, .begins = !half && step == 0}, def.segments);
        }
    }
}

static void build_torus(pni_mesh* mesh, pni_primitive_def def)
{
    float tube = PNI_MIN(def.height / 2, def.width / 4);
    for (int32_t step = 0; step <= def.rings; step++) {
        float v = (float)step / (float)def.rings;
        pn_vec2 normal = direction_at(180 - 360 * v);
        pn_vec2 place = {def.width / 2 - tube + tube * normal.x, tube * normal.y};
        add_ring(mesh, (ring){place, normal, v, .begins = step == 0}, def.segments);
    }
}

void pni_primitive_build(pni_mesh* mesh, pni_primitive primitive, pni_primitive_def def)
{
    switch (primitive) {
    case PNI_NO_PRIMITIVE:
    case PNI_BOX:
        build_box(mesh);
        break;
    case PNI_PLANE:
        add_face(mesh, (pn_vec3){0, 1, 0}, (pn_vec3){1, 0, 0}, 0, def.segments);
        break;
    case PNI_SPHERE:
        build_rounded(mesh, 0.5f, 0, def);
        break;
    case PNI_CAPSULE:
        build_rounded(mesh, def.width / 2, PNI_MAX(def.height - def.width, 0), def);
        break;
    case PNI_CYLINDER:
    case PNI_CONE:
        build_tube(mesh, primitive == PNI_CONE ? 0 : 0.5f, def.segments);
        break;
    case PNI_TORUS:
        build_torus(mesh, def);
        break;
    }
    pni_mesh_finish(mesh);
}
