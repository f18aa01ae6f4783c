#include "geometry/mesh_def.h"

#include "base/log.h"
#include "base/vectors.h"

#include <math.h>

static size_t corner_count(const pn_mesh_def* def)
{
    return def->indices ? def->index_count : def->vertex_count;
}

static bool check_counts(const pn_mesh_def* def, pn_error* error)
{
    size_t corners = corner_count(def);
    if (!def->positions || def->vertex_count == 0 || corners == 0) {
        return pni_fail(error, "it has no triangles");
    }
    if (def->vertex_count > PNI_MAX_MESH_VERTICES || corners > PNI_MAX_MESH_INDICES) {
        return pni_fail(error, "a mesh may have %d vertices and %d indices", PNI_MAX_MESH_VERTICES,
                        PNI_MAX_MESH_INDICES);
    }
    if (corners % 3 != 0) {
        return pni_fail(error, "%zu %s do not make whole triangles", corners,
                        def->indices ? "indices" : "positions without indices");
    }
    uint64_t triangles = 0;
    for (size_t i = 0; def->submeshes && i < def->submesh_count; i++) {
        triangles += def->submeshes[i];
    }
    return !def->submeshes || triangles == corners / 3 ||
           pni_fail(error, "its submeshes add up to %llu triangles, but it has %zu",
                    (unsigned long long)triangles, corners / 3);
}

// The messages count from 1, which reads the same from C and from Lua.
static bool check_values(const pn_mesh_def* def, pn_error* error)
{
    for (size_t i = 0; i < def->vertex_count; i++) {
        if (!pni_vec3_is_finite(def->positions[i]) ||
            (def->normals && !pni_vec3_is_finite(def->normals[i])) ||
            (def->uvs && !pni_vec3_is_finite((pn_vec3){def->uvs[i].x, def->uvs[i].y}))) {
            return pni_fail(error, "vertex %zu of %zu has a number that is not finite", i + 1,
                            def->vertex_count);
        }
    }
    for (size_t i = 0; def->indices && i < def->index_count; i++) {
        if (def->indices[i] >= def->vertex_count) {
            return pni_fail(error, "index %zu of %zu names none of its %zu vertices", i + 1, def->index_count,
                            def->vertex_count);
        }
    }
    return true;
}

static pni_vertex vertex_of(const pn_mesh_def* def, size_t index)
{
    pn_vec2 uv = def->uvs ? def->uvs[index] : (pn_vec2){0};
    return (pni_vertex){
        .position = def->positions[index],
        .normal = def->normals ? pn_vec3_normalize(def->normals[index]) : (pn_vec3){0},
        .uv = uv,
        .second_uv = uv,
        .color = def->colors ? def->colors[index] : PN_WHITE,
    };
}

bool pni_mesh_from_def(pni_mesh* mesh, const pn_mesh_def* def, pn_error* error)
{
    if (!check_counts(def, error) || !check_values(def, error)) {
        return false;
    }
    pni_reserve(mesh->vertices, def->vertex_count);
    for (size_t i = 0; i < def->vertex_count; i++) {
        pni_push(mesh->vertices, vertex_of(def, i));
    }
    pni_reserve(mesh->indices, corner_count(def));
    for (size_t i = 0; i < corner_count(def); i++) {
        pni_push(mesh->indices, def->indices ? def->indices[i] : (uint32_t)i);
    }
    uint32_t first = 0;
    for (size_t i = 0; def->submeshes && i < def->submesh_count; i++) {
        pni_push(mesh->submeshes, ((pni_submesh){first, 3 * def->submeshes[i]}));
        first += 3 * def->submeshes[i];
    }
    if (!def->normals) {
        pni_mesh_smooth(mesh);
    }
    pni_mesh_finish(mesh);
    return true;
}
