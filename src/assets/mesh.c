#include "assets/mesh.h"

#include "base/vectors.h"

#include <math.h>

pn_bounds pni_bounds_joined(pn_bounds a, pn_bounds b)
{
    return (pn_bounds){{PNI_MIN(a.min.x, b.min.x), PNI_MIN(a.min.y, b.min.y), PNI_MIN(a.min.z, b.min.z)},
                       {PNI_MAX(a.max.x, b.max.x), PNI_MAX(a.max.y, b.max.y), PNI_MAX(a.max.z, b.max.z)}};
}

pn_bounds pni_bounds_moved(pn_bounds box, pn_matrix matrix)
{
    pn_vec3 middle = pn_matrix_point(matrix, pn_vec3_scale(pn_vec3_add(box.min, box.max), 0.5f));
    pn_vec3 reach = pn_matrix_vector(
        (pn_matrix){pni_vec3_absolute(matrix.x), pni_vec3_absolute(matrix.y), pni_vec3_absolute(matrix.z)},
        pni_vec3_absolute(pn_vec3_scale(pn_vec3_subtract(box.max, box.min), 0.5f)));
    return (pn_bounds){pn_vec3_subtract(middle, reach), pn_vec3_add(middle, reach)};
}

static pn_bounds bounds_of(const pni_mesh* mesh)
{
    if (mesh->vertices.count == 0) {
        return (pn_bounds){0};
    }
    pn_bounds box = {mesh->vertices.items[0].position, mesh->vertices.items[0].position};
    for (size_t i = 1; i < mesh->vertices.count; i++) {
        pn_vec3 at = mesh->vertices.items[i].position;
        box = pni_bounds_joined(box, (pn_bounds){at, at});
    }
    return box;
}

void pni_mesh_finish(pni_mesh* mesh)
{
    if (mesh->submeshes.count == 0) {
        pni_push(mesh->submeshes, ((pni_submesh){0, (uint32_t)mesh->indices.count}));
    }
    mesh->bounds = bounds_of(mesh);
    pn_vec3 middle =
        pn_vec3_add(pn_vec3_scale(mesh->bounds.min, 0.5f), pn_vec3_scale(mesh->bounds.max, 0.5f));
    float square = 0;
    mesh->has_alpha = false;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        pn_vec3 arm = pn_vec3_subtract(mesh->vertices.items[i].position, middle);
        square = PNI_MAX(square, pn_vec3_dot(arm, arm));
        mesh->has_alpha |= mesh->vertices.items[i].color.a < UINT8_MAX;
    }
    mesh->radius = sqrtf(square);
    mesh->morph_reach = 0;
    for (size_t i = 0; i < mesh->target_count * mesh->vertices.count; i++) {
        pn_vec3 move = mesh->morphs[i].position;
        mesh->morph_reach =
            fmaxf(fmaxf(mesh->morph_reach, fabsf(move.x)), fmaxf(fabsf(move.y), fabsf(move.z)));
    }
}

void pni_mesh_smooth(pni_mesh* mesh)
{
    pni_vertex* vertices = mesh->vertices.items;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        vertices[i].normal = (pn_vec3){0};
    }
    for (size_t i = 0; i + 2 < mesh->indices.count; i += 3) {
        const uint32_t* corners = &mesh->indices.items[i];
        pn_vec3 first = vertices[corners[0]].position;
        pn_vec3 normal = pn_vec3_cross(pn_vec3_subtract(vertices[corners[1]].position, first),
                                       pn_vec3_subtract(vertices[corners[2]].position, first));
        for (int j = 0; j < 3; j++) {
            vertices[corners[j]].normal = pn_vec3_add(vertices[corners[j]].normal, normal);
        }
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        float length = sqrtf(pn_vec3_dot(vertices[i].normal, vertices[i].normal));
        bool has_direction = length > 0 && isfinite(length);
        vertices[i].normal = has_direction ? pn_vec3_scale(vertices[i].normal, 1 / length) : (pn_vec3){0};
    }
}

void pni_mesh_free(pni_mesh* mesh)
{
    free(mesh->vertices.items);
    free(mesh->indices.items);
    free(mesh->submeshes.items);
    free(mesh->influences);
    free(mesh->morphs);
    free(mesh->wedges.items);
    *mesh = (pni_mesh){0};
}

size_t pni_mesh_bytes(const pni_mesh* mesh)
{
    size_t each = sizeof(pni_vertex) + (mesh->influences ? sizeof(pni_influence) : 0) +
                  mesh->target_count * sizeof(pni_morph);
    return mesh->vertices.count * each + mesh->indices.count * sizeof(uint32_t) +
           mesh->wedges.count * sizeof(pni_wedge);
}

// The numbers in these two are the sRGB standard's.

float pni_linear_of(uint8_t channel)
{
    float value = (float)channel / UINT8_MAX;
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

uint8_t pni_channel_of(float linear)
{
    linear = linear > 0 ? PNI_MIN(linear, 1) : 0;
    float value = linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
    return (uint8_t)lroundf(value * UINT8_MAX);
}
