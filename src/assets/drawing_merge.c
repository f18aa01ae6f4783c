// Joining the shapes of a drawing into *pieces*, since each mesh costs a draw call and a body.
#include "assets/drawing.h"

// A piece is culled as a whole, so it must stay small.
enum {
    MAX_PIECE_SHAPES = 128,
    MAX_PIECE_VERTICES = 65536,
};

typedef struct member {
    const pni_model_node* node;
    size_t index;
    float rank; // for sorting
} member;

static pni_mesh* mesh_of(pni_model* model, const member* shape)
{
    return &model->parts.items[shape->node->part].mesh;
}

static int compare_groups(const member* first, const member* second)
{
    const pni_model_shape* a = first->node->shape;
    const pni_model_shape* b = second->node->shape;
    int order = (a->group_count > b->group_count) - (a->group_count < b->group_count);
    for (size_t i = 0; order == 0 && i < a->group_count; i++) {
        order = strcmp(a->groups[i], b->groups[i]);
    }
    return order;
}

static int by_index(const void* first, const void* second)
{
    const member* a = first;
    const member* b = second;
    return (a->index > b->index) - (a->index < b->index);
}

static int by_groups(const void* first, const void* second)
{
    int order = compare_groups(first, second);
    return order != 0 ? order : by_index(first, second);
}

static int by_rank(const void* first, const void* second)
{
    const member* a = first;
    const member* b = second;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank) : by_index(a, b);
}

static void append(pni_mesh* piece, const pni_mesh* mesh, pn_vec3 offset)
{
    uint32_t first = (uint32_t)piece->vertices.count;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        pni_vertex vertex = mesh->vertices.items[i];
        vertex.position = pn_vec3_add(vertex.position, offset);
        pni_push(piece->vertices, vertex);
    }
    for (size_t i = 0; i < mesh->indices.count; i++) {
        pni_push(piece->indices, first + mesh->indices.items[i]);
    }
}

// All but the first in the file are left with empty meshes.
static void join(pni_model* model, member* members, size_t count)
{
    pni_sort(members, count, sizeof *members, by_index);
    pni_mesh piece = {0};
    for (size_t i = 0; i < count; i++) {
        append(&piece, mesh_of(model, &members[i]),
               pn_vec3_subtract(members[i].node->pose.position, members->node->pose.position));
        pni_mesh_free(mesh_of(model, &members[i]));
    }
    pni_mesh_finish(&piece);
    *mesh_of(model, members) = piece;
}

// Halves them across their longer side until they fit in a piece.
static void divide(pni_model* model, member* members, size_t count)
{
    pn_bounds box = {members->node->pose.position, members->node->pose.position};
    size_t vertices = 0;
    for (size_t i = 0; i < count; i++) {
        pn_vec3 center = members[i].node->pose.position;
        box = pni_bounds_joined(box, (pn_bounds){center, center});
        vertices += mesh_of(model, &members[i])->vertices.count;
    }
    if (count == 1 || (count <= MAX_PIECE_SHAPES && vertices <= MAX_PIECE_VERTICES)) {
        join(model, members, count);
        return;
    }
    bool is_wide = box.max.x - box.min.x > box.max.z - box.min.z;
    for (size_t i = 0; i < count; i++) {
        members[i].rank = is_wide ? members[i].node->pose.position.x : members[i].node->pose.position.z;
    }
    pni_sort(members, count, sizeof *members, by_rank);
    divide(model, members, count / 2);
    divide(model, members + count / 2, count - count / 2);
}

// Each node but a template's has a part of its own, and they are in the same order.
static void drop_the_emptied(pni_model* model)
{
    size_t nodes = 0;
    int32_t parts = 0;
    for (size_t i = 0; i < model->nodes.count; i++) {
        pni_model_node node = model->nodes.items[i];
        if (node.shape->solid != PNI_NO_INDEX) {
            if (model->parts.items[node.shape->solid].mesh.indices.count == 0) {
                continue;
            }
            model->parts.items[parts] = model->parts.items[node.shape->solid];
            node.part = node.part == PNI_NO_INDEX ? PNI_NO_INDEX : parts;
            node.shape->solid = parts++;
        }
        model->nodes.items[nodes++] = node;
    }
    model->nodes.count = nodes;
    model->parts.count = (size_t)parts;
}

void pni_drawing_merge(pni_model* model)
{
    PNI_ARRAY(member) members = {0};
    for (size_t i = 0; i < model->nodes.count; i++) {
        member shape = {&model->nodes.items[i], i};
        if (shape.node->part != PNI_NO_INDEX && !shape.node->shape->is_named &&
            !mesh_of(model, &shape)->has_alpha) {
            pni_push(members, shape);
        }
    }
    pni_sort(members.items, members.count, sizeof(member), by_groups);
    for (size_t first = 0, end = 1; first < members.count; end++) {
        if (end == members.count || compare_groups(&members.items[first], &members.items[end]) != 0) {
            divide(model, &members.items[first], end - first);
            first = end;
        }
    }
    free(members.items);
    drop_the_emptied(model);
}
