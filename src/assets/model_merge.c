// All that a model shows at rest: as one mesh, and the box around it.
#include "assets/model.h"
#include "base/log.h"

#include <math.h>

static bool fits(const pni_model* model, pn_error* error)
{
    size_t vertices = 0;
    size_t indices = 0;
    size_t morphs = 0;
    for (size_t i = 0; i < model->nodes.count; i++) {
        if (model->nodes.items[i].part != PNI_NO_INDEX) {
            const pni_mesh* mesh = &model->parts.items[model->nodes.items[i].part].mesh;
            vertices += mesh->vertices.count;
            indices += mesh->indices.count;
            morphs += mesh->vertices.count * mesh->target_count;
        }
    }
    if (vertices > PNI_MAX_MESH_VERTICES || indices > PNI_MAX_MESH_INDICES ||
        morphs > PNI_MAX_MODEL_BYTES / sizeof(pni_morph)) {
        return pni_fail(error, "the model is too large to be one mesh; show it with a Model");
    }
    return indices > 0 || pni_fail(error, "no node of the model has a mesh");
}

static pni_vertex morphed(const pni_mesh* mesh, size_t index, const float* weights)
{
    pni_vertex vertex = mesh->vertices.items[index];
    for (size_t target = 0; target < mesh->target_count; target++) {
        const pni_morph* morph = &mesh->morphs[target * mesh->vertices.count + index];
        vertex.position = pn_vec3_add(vertex.position, pn_vec3_scale(morph->position, weights[target]));
        vertex.normal = pn_vec3_add(vertex.normal, pn_vec3_scale(morph->normal, weights[target]));
    }
    return vertex;
}

static pn_matrix bent(const pni_influence* influence, const pni_model_skin* skin, const pn_matrix* places)
{
    pn_matrix sum = {0};
    for (int i = 0; i < PNI_INFLUENCES; i++) {
        const pni_model_joint* joint = &skin->joints[influence->joints[i]];
        pn_matrix one = pn_matrix_multiply(places[joint->node], joint->inverse_bind);
        sum.x = pn_vec3_add(sum.x, pn_vec3_scale(one.x, influence->weights[i]));
        sum.y = pn_vec3_add(sum.y, pn_vec3_scale(one.y, influence->weights[i]));
        sum.z = pn_vec3_add(sum.z, pn_vec3_scale(one.z, influence->weights[i]));
        sum.origin = pn_vec3_add(sum.origin, pn_vec3_scale(one.origin, influence->weights[i]));
    }
    return sum;
}

// What places one vertex of a node's mesh.
static pn_matrix matrix_of(const pni_model* model, size_t index, size_t vertex, const pn_matrix* places)
{
    const pni_model_node* node = &model->nodes.items[index];
    const pni_influence* influences = model->parts.items[node->part].mesh.influences;
    return node->skin == PNI_NO_INDEX ? places[index]
                                      : bent(&influences[vertex], &model->skins.items[node->skin], places);
}

// -1 for a matrix that mirrors, and otherwise 1.
static float side_of(pn_matrix matrix)
{
    return pn_vec3_dot(pn_vec3_cross(matrix.x, matrix.y), matrix.z) < 0 ? -1 : 1;
}

static pni_vertex placed(pni_vertex vertex, pn_matrix matrix)
{
    pn_matrix cofactors = {pn_vec3_cross(matrix.y, matrix.z), pn_vec3_cross(matrix.z, matrix.x),
                           pn_vec3_cross(matrix.x, matrix.y)};
    float side = side_of(matrix);
    vertex.position = pn_matrix_point(matrix, vertex.position);
    vertex.normal = pn_vec3_normalize(pn_vec3_scale(pn_matrix_vector(cofactors, vertex.normal), side));
    vertex.tangent = pn_vec3_normalize(pn_matrix_vector(matrix, vertex.tangent));
    vertex.handedness *= side;
    return vertex;
}

static bool is_sound(const pni_vertex* vertex)
{
    return isfinite(4 * pn_vec3_dot(vertex->position, vertex->position) +
                    pn_vec3_dot(vertex->normal, vertex->normal) +
                    pn_vec3_dot(vertex->tangent, vertex->tangent));
}

// Neighbours with one surface become one submesh, and so one draw call.
static void add_submesh(pni_mesh* whole, const pni_mesh* mesh, pni_submesh submesh, bool is_mirrored)
{
    uint32_t start = (uint32_t)whole->indices.count;
    uint32_t first_vertex = (uint32_t)(whole->vertices.count - mesh->vertices.count);
    for (uint32_t i = 0; i < submesh.count; i++) {
        uint32_t corner = is_mirrored && submesh.topology == PNI_TRIANGLES ? i + 2 - 2 * (i % 3) : i;
        pni_push(whole->indices, first_vertex + mesh->indices.items[submesh.first + corner]);
    }
    pni_submesh* last =
        whole->submeshes.count > 0 ? &whole->submeshes.items[whole->submeshes.count - 1] : NULL;
    if (last && last->surface == submesh.surface && last->topology == submesh.topology) {
        last->count += submesh.count;
    } else {
        submesh.first = start;
        pni_push(whole->submeshes, submesh);
    }
}

static bool add_node(pni_model* model, size_t index, const pn_matrix* places, pn_error* error)
{
    const pni_model_node* node = &model->nodes.items[index];
    const pni_mesh* mesh = &model->parts.items[node->part].mesh;
    pn_matrix matrix = places[index];
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        matrix = matrix_of(model, index, i, places);
        pni_vertex vertex = placed(morphed(mesh, i, node->weights), matrix);
        if (!is_sound(&vertex)) {
            return pni_fail(error, "the node \"%.64s\" is too large or too far away", node->name);
        }
        pni_push(model->whole.vertices, vertex);
    }
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        add_submesh(&model->whole, mesh, mesh->submeshes.items[i], side_of(matrix) < 0);
    }
    return true;
}

// For each node, from its space to the model's. The caller frees them.
static pn_matrix* places_of(const pni_model* model)
{
    pn_matrix* places = pni_alloc(model->nodes.count * sizeof *places);
    for (size_t i = 0; i < model->nodes.count; i++) {
        const pni_model_node* node = &model->nodes.items[i];
        pn_matrix parent = node->parent == PNI_NO_INDEX ? PN_IDENTITY : places[node->parent];
        places[i] = pn_matrix_multiply(parent, pn_matrix_from_pose(node->pose));
    }
    return places;
}

static pn_bounds bounds_of(const pni_model* model, size_t index, const pn_matrix* places, bool exactly)
{
    const pni_model_node* node = &model->nodes.items[index];
    const pni_mesh* mesh = &model->parts.items[node->part].mesh;
    pn_bounds box = pni_bounds_moved(mesh->bounds, places[index]);
    for (size_t i = 0; exactly && i < mesh->vertices.count; i++) {
        pn_vec3 at =
            pn_matrix_point(matrix_of(model, index, i, places), morphed(mesh, i, node->weights).position);
        box = i == 0 ? (pn_bounds){at, at} : pni_bounds_joined(box, (pn_bounds){at, at});
    }
    return box;
}

pn_bounds pni_model_bounds(pni_model* model)
{
    pn_matrix* places = model->has_bounds ? NULL : places_of(model);
    bool exactly = places && fits(model, &(pn_error){0}); // one mesh on many nodes could take hours
    for (size_t i = 0; places && i < model->nodes.count; i++) {
        if (model->nodes.items[i].part != PNI_NO_INDEX) {
            pn_bounds box = bounds_of(model, i, places, exactly);
            model->bounds = model->has_bounds ? pni_bounds_joined(model->bounds, box) : box;
            model->has_bounds = true;
        }
    }
    free(places);
    return model->bounds;
}

bool pni_model_merge(pni_model* model, pn_error* error)
{
    pn_matrix* places = places_of(model);
    bool merged = fits(model, error);
    for (size_t i = 0; merged && i < model->nodes.count; i++) {
        merged = model->nodes.items[i].part == PNI_NO_INDEX || add_node(model, i, places, error);
    }
    (merged ? pni_mesh_finish : pni_mesh_free)(&model->whole);
    free(places);
    return merged;
}
