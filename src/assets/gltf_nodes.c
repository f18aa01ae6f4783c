// The nodes of the file's scene, with parents first, and their skins. Nothing here recurses.
#include "assets/gltf.h"
#include "base/vectors.h"

#include <math.h>
#include <stdio.h>

enum {
    MATRIX_NUMBERS = 16
};

static void turn_to_node(pni_gltf_import* in, int node)
{
    pni_gltf_turn_to(in, "node", (size_t)node, in->file->nodes.items[node].name);
}

static pn_matrix matrix_at(const float* columns)
{
    return (pn_matrix){pni_vec3_at(columns), pni_vec3_at(columns + 4), pni_vec3_at(columns + 8),
                       pni_vec3_at(columns + 12)};
}

// Poses

static pn_vec3 turned(pn_vec3 vector, pn_vec3 axis, float w)
{
    pn_vec3 across = pn_vec3_scale(pn_vec3_cross(axis, vector), 2);
    return pn_vec3_add(pn_vec3_add(vector, pn_vec3_scale(across, w)), pn_vec3_cross(axis, across));
}

static pn_vec3 angles_of(const float* quaternion)
{
    pn_vec3 axis = pni_vec3_at(quaternion);
    float length = sqrtf(pn_vec3_dot(axis, axis) + quaternion[3] * quaternion[3]);
    float inverse = length > 0 ? 1 / length : 0;
    float w = quaternion[3] * inverse;
    axis = pn_vec3_scale(axis, inverse);
    pn_matrix axes = PN_IDENTITY;
    return pn_matrix_to_pose(
               (pn_matrix){turned(axes.x, axis, w), turned(axes.y, axis, w), turned(axes.z, axis, w)})
        .rotation;
}

static bool read_pose(pni_gltf_import* in, const pni_gltf_node* node, pn_pose* pose)
{
    float matrix[MATRIX_NUMBERS] = {0};
    float position[] = {0, 0, 0};
    float rotation[] = {0, 0, 0, 1};
    float scale[] = {1, 1, 1};
    bool is_read = pni_gltf_floats(in, "matrix", node->matrix, PNI_COUNT(matrix), matrix) &&
                   pni_gltf_floats(in, "translation", node->translation, PNI_COUNT(position), position) &&
                   pni_gltf_floats(in, "rotation", node->rotation, PNI_COUNT(rotation), rotation) &&
                   pni_gltf_floats(in, "scale", node->scale, PNI_COUNT(scale), scale);
    *pose = node->matrix.count > 0
                ? pn_matrix_to_pose(matrix_at(matrix))
                : (pn_pose){pni_vec3_at(position), angles_of(rotation), pni_vec3_at(scale)};
    return is_read;
}

// What a node shows

static bool read_part(pni_gltf_import* in, const pni_gltf_node* from, pni_model_node* to)
{
    if (!pni_gltf_has(in, "mesh", from->mesh, in->file->meshes.count)) {
        return false;
    }
    const pni_mesh* mesh = &in->model->parts.items[from->mesh].mesh;
    if (!pni_gltf_spend(in, (double)(mesh->target_count * sizeof(float)))) {
        return false;
    }
    pni_gltf_numbers given =
        from->weights.count > 0 ? from->weights : in->file->meshes.items[from->mesh].weights;
    given.count = PNI_MIN(given.count, mesh->target_count);
    float* weights = pni_arena_alloc(&in->model->arena, mesh->target_count * sizeof *weights);
    to->weights = weights;
    to->part = mesh->indices.count > 0 ? from->mesh : PNI_NO_INDEX;
    return pni_gltf_floats(in, "weights", given, given.count, weights);
}

// Each instance of the node will have a list of the joints.
static bool read_skin_of(pni_gltf_import* in, const pni_gltf_node* from, pni_model_node* to)
{
    const pni_mesh* mesh = &in->model->parts.items[to->part].mesh;
    if (!pni_gltf_has(in, "skin", from->skin, in->file->skins.count)) {
        return false;
    }
    size_t joints = in->file->skins.items[from->skin].joints.count;
    to->skin = mesh->influences ? from->skin : PNI_NO_INDEX;
    return !mesh->influences || (pni_gltf_has(in, "joint", (int)mesh->joint_count - 1, joints) &&
                                 pni_gltf_spend(in, (double)(joints * sizeof(pni_model_joint))));
}

static bool add_node(pni_gltf_import* in, int index, int32_t parent)
{
    const pni_gltf_node* from = &in->file->nodes.items[index];
    char fallback[32];
    snprintf(fallback, sizeof fallback, "node%d", index);
    pni_model_node node = {.name = pni_model_text(in->model, from->name[0] ? from->name : fallback),
                           .parent = parent,
                           .part = PNI_NO_INDEX,
                           .skin = PNI_NO_INDEX};
    turn_to_node(in, index);
    bool is_read = read_pose(in, from, &node.pose) &&
                   (from->mesh == PNI_NO_INDEX || read_part(in, from, &node)) &&
                   (from->skin == PNI_NO_INDEX || node.part == PNI_NO_INDEX || read_skin_of(in, from, &node));
    in->places[index] = (int32_t)in->model->nodes.count;
    pni_push(in->model->nodes, node);
    return is_read;
}

// The tree

static bool find_parents(pni_gltf_import* in, int* parents)
{
    for (int node = 0; node < (int)in->file->nodes.count; node++) {
        pni_gltf_indices children = in->file->nodes.items[node].children;
        turn_to_node(in, node);
        for (size_t i = 0; i < children.count; i++) {
            int child = children.items[i];
            if (!pni_gltf_has(in, "child node", child, in->file->nodes.count)) {
                return false;
            }
            if (parents[child] != PNI_NO_INDEX) {
                turn_to_node(in, child);
                return pni_gltf_fail(in,
                                     "it is a child twice over, so the nodes form a cycle or are no tree");
            }
            parents[child] = node;
        }
    }
    return true;
}

// Each way up ends at the first node whose depth is known, so the whole takes linear time.
static bool check_depths(pni_gltf_import* in, const int* parents)
{
    size_t count = in->file->nodes.count;
    size_t* depths = pni_alloc(count * sizeof *depths);
    bool is_sound = true;
    for (int node = 0; is_sound && node < (int)count; node++) {
        size_t steps = 0;
        int top = node;
        for (; top != PNI_NO_INDEX && depths[top] == 0 && steps <= count; top = parents[top]) {
            steps++;
        }
        size_t depth = steps + (top == PNI_NO_INDEX ? 0 : depths[top]);
        if (steps > count) {
            turn_to_node(in, top);
            is_sound = pni_gltf_fail(in, "it lies below itself, so the nodes form a cycle");
        } else if (depth > PNI_MAX_MODEL_DEPTH) {
            turn_to_node(in, node);
            is_sound =
                pni_gltf_fail(in, "it is nested %zu deep; the limit is %d", depth, PNI_MAX_MODEL_DEPTH);
        }
        for (int below = node; steps > 0; steps--, below = parents[below]) {
            depths[below] = depth--;
        }
    }
    free(depths);
    return is_sound;
}

// Adds the whole tree that the node is in, unless that has been done.
static bool add_tree(pni_gltf_import* in, const int* parents, int node)
{
    if (in->places[node] != PNI_NO_INDEX) {
        return true;
    }
    while (parents[node] != PNI_NO_INDEX) {
        node = parents[node];
    }
    PNI_ARRAY(int) waiting = {0};
    pni_push(waiting, node);
    bool is_read = true;
    while (is_read && waiting.count > 0) {
        node = waiting.items[--waiting.count];
        is_read =
            add_node(in, node, parents[node] == PNI_NO_INDEX ? PNI_NO_INDEX : in->places[parents[node]]);
        pni_gltf_indices children = in->file->nodes.items[node].children;
        for (size_t i = children.count; i-- > 0;) {
            pni_push(waiting, children.items[i]);
        }
    }
    free(waiting.items);
    return is_read;
}

// A file without scenes shows all its nodes.
static bool add_scene(pni_gltf_import* in, const int* parents)
{
    const pni_gltf_file* file = in->file;
    int scene = file->scene == PNI_NO_INDEX ? 0 : file->scene;
    bool has_scenes = file->scenes.count > 0;
    snprintf(in->subject, sizeof in->subject, "\"scene\"");
    if (has_scenes && !pni_gltf_has(in, "scene", scene, file->scenes.count)) {
        return false;
    }
    for (size_t i = 0; i < (has_scenes ? file->scenes.items[scene].count : file->nodes.count); i++) {
        int node = has_scenes ? file->scenes.items[scene].items[i] : (int)i;
        pni_gltf_turn_to(in, "scene", (size_t)scene, "");
        if (!pni_gltf_has(in, "node", node, file->nodes.count) || !add_tree(in, parents, node)) {
            return false;
        }
    }
    return true;
}

// Skins

static bool read_inverse_binds(pni_gltf_import* in, int accessor, pni_model_skin* skin)
{
    const pni_gltf_accessor* found = pni_gltf_accessor_at(in, accessor);
    size_t count = found ? PNI_MAX(found->count, skin->joint_count) : 0;
    if (!found || !pni_gltf_spend(in, (double)(count * MATRIX_NUMBERS * sizeof(float)))) {
        return false;
    }
    float* numbers = pni_gltf_unpack(in, "\"inverseBindMatrices\"", accessor, count, MATRIX_NUMBERS);
    if (!numbers) {
        return false;
    }
    for (size_t i = 0; i < skin->joint_count; i++) {
        skin->joints[i].inverse_bind = matrix_at(numbers + i * MATRIX_NUMBERS);
    }
    free(numbers);
    return true;
}

// Joints that the scene leaves out are added to it.
static bool read_skin(pni_gltf_import* in, const int* parents, size_t index)
{
    const pni_gltf_skin* from = &in->file->skins.items[index];
    pni_model_skin* skin = &in->model->skins.items[index];
    *skin = (pni_model_skin){pni_arena_alloc(&in->model->arena, from->joints.count * sizeof *skin->joints),
                             from->joints.count};
    for (size_t i = 0; i < from->joints.count; i++) {
        int node = from->joints.items[i];
        pni_gltf_turn_to(in, "skin", index, "");
        if (!pni_gltf_has(in, "node", node, in->file->nodes.count) || !add_tree(in, parents, node)) {
            return false;
        }
        skin->joints[i] = (pni_model_joint){in->places[node], PN_IDENTITY};
        in->model->nodes.items[in->places[node]].is_joint = true;
    }
    pni_gltf_turn_to(in, "skin", index, "");
    return from->inverse_binds == PNI_NO_INDEX || read_inverse_binds(in, from->inverse_binds, skin);
}

// Only those that a node uses, since the others may belong to other scenes.
static bool read_skins(pni_gltf_import* in, const int* parents)
{
    pni_model* model = in->model;
    model->skins.count = model->skins.capacity = in->file->skins.count;
    model->skins.items = pni_alloc(model->skins.count * sizeof *model->skins.items);
    for (size_t i = 0; i < model->nodes.count; i++) {
        int32_t skin = model->nodes.items[i].skin;
        if (skin != PNI_NO_INDEX && !model->skins.items[skin].joints &&
            !read_skin(in, parents, (size_t)skin)) {
            return false;
        }
    }
    return true;
}

bool pni_gltf_read_nodes(pni_gltf_import* in)
{
    size_t count = in->file->nodes.count;
    int* parents = pni_alloc(count * sizeof *parents);
    in->places = pni_alloc(count * sizeof *in->places);
    for (size_t i = 0; i < count; i++) {
        parents[i] = in->places[i] = PNI_NO_INDEX;
    }
    bool is_read = find_parents(in, parents) && check_depths(in, parents) && add_scene(in, parents) &&
                   read_skins(in, parents);
    free(parents);
    return is_read;
}
