// Each of the file's meshes becomes a part, with a submesh for each primitive.
#include "assets/gltf.h"

#include <stdio.h>

enum {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
};

enum {
    MAX_JOINT_SETS = 4
};

static int accessor_of(pni_gltf_attributes attributes, const char* name)
{
    for (size_t i = 0; i < attributes.count; i++) {
        if (strcmp(attributes.items[i].name, name) == 0) {
            return attributes.items[i].accessor;
        }
    }
    return PNI_NO_INDEX;
}

static bool has(pni_gltf_attributes attributes, const char* name)
{
    return accessor_of(attributes, name) != PNI_NO_INDEX;
}

// Vertices

// The vertices of one primitive, within its mesh.
typedef struct batch {
    pni_mesh* mesh;
    size_t first, count;
} batch;

// Into the same member of structs that lie `stride` bytes apart. One that the primitive lacks is left alone.
static bool read_attribute(pni_gltf_import* in, pni_gltf_attributes attributes, const char* name,
                           size_t count, int width, void* member, size_t stride)
{
    if (!has(attributes, name)) {
        return true;
    }
    float* numbers = pni_gltf_unpack(in, name, accessor_of(attributes, name), count, width);
    if (!numbers) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy((char*)member + i * stride, numbers + i * (size_t)width, (size_t)width * sizeof *numbers);
    }
    free(numbers);
    return true;
}

static bool read_colors(pni_gltf_import* in, int accessor, pni_vertex* vertices, size_t count)
{
    const pni_gltf_accessor* found = pni_gltf_accessor_at(in, accessor);
    int width = found && found->width == 3 ? 3 : 4;
    float* numbers = pni_gltf_unpack(in, "COLOR_0", accessor, count, width);
    if (!numbers) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const float* linear = numbers + i * (size_t)width;
        float alpha = width == 3 ? 1 : PNI_CLAMP(linear[3], 0, 1);
        vertices[i].color = (pn_color){pni_channel_of(linear[0]), pni_channel_of(linear[1]),
                                       pni_channel_of(linear[2]), (uint8_t)(alpha * UINT8_MAX + 0.5f)};
    }
    free(numbers);
    return true;
}

_Static_assert(offsetof(pni_vertex, handedness) == offsetof(pni_vertex, tangent) + sizeof(pn_vec3),
               "a tangent is read as four numbers");

static bool read_vertices(pni_gltf_import* in, pni_gltf_attributes from, batch to)
{
    pni_vertex* vertices = to.mesh->vertices.items + to.first;
    const struct {
        const char* name;
        int width;
        size_t offset;
    } columns[] = {
        {"POSITION", 3, offsetof(pni_vertex, position)},    {"NORMAL", 3, offsetof(pni_vertex, normal)},
        {"TANGENT", 4, offsetof(pni_vertex, tangent)},      {"TEXCOORD_0", 2, offsetof(pni_vertex, uv)},
        {"TEXCOORD_1", 2, offsetof(pni_vertex, second_uv)},
    };
    for (size_t i = 0; i < PNI_COUNT(columns); i++) {
        if (!read_attribute(in, from, columns[i].name, to.count, columns[i].width,
                            (char*)vertices + columns[i].offset, sizeof *vertices)) {
            return false;
        }
    }
    // Without normals, the specification asks for flat faces and no tangents.
    bool has_normals = has(from, "NORMAL");
    for (size_t i = 0; i < to.count; i++) {
        vertices[i].normal = pn_vec3_normalize(vertices[i].normal);
        vertices[i].tangent = has_normals ? pn_vec3_normalize(vertices[i].tangent) : (pn_vec3){0};
        vertices[i].handedness = vertices[i].handedness < 0 ? -1 : 1;
        vertices[i].color = PN_WHITE;
    }
    return !has(from, "COLOR_0") || read_colors(in, accessor_of(from, "COLOR_0"), vertices, to.count);
}

static bool read_targets(pni_gltf_import* in, const pni_gltf_primitive* from, batch to)
{
    for (size_t i = 0; i < from->targets.count; i++) {
        pni_morph* morphs = to.mesh->morphs + i * to.mesh->vertices.count + to.first;
        pni_gltf_attributes target = from->targets.items[i];
        if (!read_attribute(in, target, "POSITION", to.count, 3, &morphs->position, sizeof *morphs) ||
            (has(from->attributes, "NORMAL") &&
             !read_attribute(in, target, "NORMAL", to.count, 3, &morphs->normal, sizeof *morphs))) {
            return false;
        }
    }
    return true;
}

// Influences

// Of more joints than a vertex has room for, the heaviest stay.
static bool add_influence(pni_gltf_import* in, pni_mesh* mesh, size_t vertex, float joint, float weight)
{
    pni_influence* influence = &mesh->influences[vertex];
    int lightest = 0;
    for (int i = 1; i < PNI_INFLUENCES; i++) {
        lightest = influence->weights[i] < influence->weights[lightest] ? i : lightest;
    }
    if (weight <= influence->weights[lightest]) {
        return true;
    }
    if (joint < 0 || joint > UINT16_MAX) {
        return pni_gltf_fail(in, "joint %.0f is out of range", (double)joint);
    }
    influence->joints[lightest] = (uint16_t)joint;
    influence->weights[lightest] = weight;
    mesh->joint_count = PNI_MAX(mesh->joint_count, (size_t)joint + 1);
    return true;
}

static bool read_joint_set(pni_gltf_import* in, pni_gltf_attributes from, int set, batch to)
{
    char joints_name[32];
    char weights_name[32];
    snprintf(joints_name, sizeof joints_name, "JOINTS_%d", set);
    snprintf(weights_name, sizeof weights_name, "WEIGHTS_%d", set);
    if (!has(from, joints_name) || !has(from, weights_name)) {
        return true;
    }
    float* joints = pni_gltf_unpack(in, joints_name, accessor_of(from, joints_name), to.count, 4);
    float* weights =
        joints ? pni_gltf_unpack(in, weights_name, accessor_of(from, weights_name), to.count, 4) : NULL;
    bool is_read = weights != NULL;
    for (size_t i = 0; is_read && i < 4 * to.count; i++) {
        is_read = add_influence(in, to.mesh, to.first + i / 4, joints[i], weights[i]);
    }
    free(joints);
    free(weights);
    return is_read;
}

// A vertex without weights follows the first joint.
static bool read_influences(pni_gltf_import* in, pni_gltf_attributes from, batch to)
{
    for (int set = 0; set < MAX_JOINT_SETS; set++) {
        if (!read_joint_set(in, from, set, to)) {
            return false;
        }
    }
    for (size_t vertex = to.first; vertex < to.first + to.count; vertex++) {
        float* weights = to.mesh->influences[vertex].weights;
        float sum = weights[0] + weights[1] + weights[2] + weights[3];
        for (int i = 0; i < PNI_INFLUENCES; i++) {
            weights[i] = sum > 0 ? weights[i] / sum : (float)(i == 0);
        }
    }
    return true;
}

// Indices

// How many corners that many indices make, once strips, loops and fans are plain lists.
static size_t corner_count(int mode, size_t count)
{
    switch (mode) {
    case POINTS:
        return count;
    case LINES:
        return count - count % 2;
    case LINE_LOOP:
        return 2 * count;
    case LINE_STRIP:
        return 2 * (count - 1);
    case TRIANGLES:
        return count - count % 3;
    default:
        return count < 3 ? 0 : 3 * (count - 2);
    }
}

static size_t index_of_corner(int mode, size_t count, size_t corner)
{
    size_t triangle = corner / 3;
    size_t turn = corner % 3;
    switch (mode) {
    case LINE_LOOP:
    case LINE_STRIP:
        return (corner + 1) / 2 % count;
    case TRIANGLE_STRIP:
        return triangle + (turn > 0 && triangle % 2 ? 3 - turn : turn);
    case TRIANGLE_FAN:
        return turn == 2 ? 0 : triangle + turn + 1;
    default:
        return corner;
    }
}

static size_t count_of(const pni_gltf_import* in, int accessor)
{
    return in->file->accessors.items[accessor].count;
}

static pni_topology topology_of(int mode)
{
    if (mode == POINTS) {
        return PNI_POINTS;
    }
    return mode < TRIANGLES ? PNI_LINES : PNI_TRIANGLES;
}

static bool read_submesh(pni_gltf_import* in, const pni_gltf_primitive* from, batch to)
{
    bool is_indexed = from->indices != PNI_NO_INDEX;
    size_t count = is_indexed ? count_of(in, from->indices) : to.count;
    float* indices = is_indexed ? pni_gltf_unpack(in, "\"indices\"", from->indices, count, 1) : NULL;
    pni_submesh submesh = {(uint32_t)to.mesh->indices.count, (uint32_t)corner_count(from->mode, count),
                           topology_of(from->mode),
                           from->material == PNI_NO_INDEX ? NULL : &in->surfaces[from->material]};
    bool is_read = indices || !is_indexed;
    for (size_t corner = 0; is_read && corner < submesh.count; corner++) {
        size_t place = index_of_corner(from->mode, count, corner);
        double index = indices ? indices[place] : (double)place;
        if (index >= 0 && index < (double)to.count) {
            pni_push(to.mesh->indices, (uint32_t)(to.first + (size_t)index));
        } else {
            is_read = pni_gltf_fail(in, "index %.0f is out of range, since there are %zu vertices", index,
                                    to.count);
        }
    }
    if (submesh.count > 0) {
        pni_push(to.mesh->submeshes, submesh);
    }
    free(indices);
    return is_read;
}

// Meshes

static bool same_attributes(pni_gltf_attributes a, pni_gltf_attributes b)
{
    bool same = a.count == b.count;
    for (size_t i = 0; same && i < a.count; i++) {
        same = a.items[i].accessor == b.items[i].accessor && strcmp(a.items[i].name, b.items[i].name) == 0;
    }
    return same;
}

// Some exporters give each material's primitive all the vertices of the mesh.
static bool repeats_vertices(const pni_gltf_mesh* mesh, size_t index)
{
    const pni_gltf_primitive* own = &mesh->primitives.items[index];
    bool same = index > 0 && same_attributes(own->attributes, own[-1].attributes) &&
                own->targets.count == own[-1].targets.count;
    for (size_t i = 0; same && i < own->targets.count; i++) {
        same = same_attributes(own->targets.items[i], own[-1].targets.items[i]);
    }
    return same;
}

typedef struct extent {
    size_t vertices, corners, targets;
    bool is_skinned;
} extent;

static bool measure_primitive(pni_gltf_import* in, const pni_gltf_mesh* mesh, size_t index, extent* size)
{
    const pni_gltf_primitive* primitive = &mesh->primitives.items[index];
    int positions = accessor_of(primitive->attributes, "POSITION");
    int indices = primitive->indices == PNI_NO_INDEX ? positions : primitive->indices;
    if (!pni_gltf_accessor_at(in, positions) || !pni_gltf_accessor_at(in, indices) ||
        !pni_gltf_has(in, "mode", primitive->mode, TRIANGLE_FAN + 1) ||
        (primitive->material != PNI_NO_INDEX &&
         !pni_gltf_has(in, "material", primitive->material, in->file->materials.count))) {
        return false;
    }
    size->vertices += repeats_vertices(mesh, index) ? 0 : count_of(in, positions);
    size->corners += corner_count(primitive->mode, count_of(in, indices));
    size->targets = PNI_MAX(size->targets, primitive->targets.count);
    size->is_skinned |= has(primitive->attributes, "JOINTS_0");
    return true;
}

// A primitive without positions is passed over, as the specification asks.
static bool measure(pni_gltf_import* in, const pni_gltf_mesh* mesh, extent* size)
{
    for (size_t i = 0; i < mesh->primitives.count; i++) {
        if (has(mesh->primitives.items[i].attributes, "POSITION") && !measure_primitive(in, mesh, i, size)) {
            return false;
        }
    }
    if (size->vertices > PNI_MAX_MESH_VERTICES || size->corners > PNI_MAX_MESH_INDICES) {
        return pni_gltf_fail(in, "it has %zu vertices and %zu indices; the limits are %d and %d",
                             size->vertices, size->corners, PNI_MAX_MESH_VERTICES, PNI_MAX_MESH_INDICES);
    }
    size_t each =
        sizeof(pni_vertex) + size->is_skinned * sizeof(pni_influence) + size->targets * sizeof(pni_morph);
    return pni_gltf_spend(in,
                          (double)size->vertices * (double)each + (double)(size->corners * sizeof(uint32_t)));
}

static pni_model_part* add_part(pni_model* model, const pni_gltf_mesh* from, extent size)
{
    pni_model_part part = {
        .name = pni_model_text(model, from->name),
        .mesh = {.vertices = {pni_alloc(size.vertices * sizeof(pni_vertex)), size.vertices, size.vertices},
                 .indices = {pni_alloc(size.corners * sizeof(uint32_t)), 0, size.corners},
                 .influences = size.is_skinned ? pni_alloc(size.vertices * sizeof(pni_influence)) : NULL,
                 .joint_count = size.is_skinned,
                 .morphs = size.targets ? pni_alloc(size.targets * size.vertices * sizeof(pni_morph)) : NULL,
                 .target_count = size.targets},
        .target_names = pni_arena_alloc(&model->arena, size.targets * sizeof(char*)),
    };
    for (size_t i = 0; i < size.targets; i++) {
        char number[32];
        snprintf(number, sizeof number, "%zu", i);
        bool is_named = i < from->target_names.count && from->target_names.items[i][0];
        part.target_names[i] = pni_model_text(model, is_named ? from->target_names.items[i] : number);
    }
    pni_push(model->parts, part);
    return &model->parts.items[model->parts.count - 1];
}

static bool read_mesh(pni_gltf_import* in, const pni_gltf_mesh* from, extent size)
{
    batch to = {&add_part(in->model, from, size)->mesh};
    for (size_t i = 0; i < from->primitives.count; i++) {
        const pni_gltf_primitive* primitive = &from->primitives.items[i];
        if (!has(primitive->attributes, "POSITION")) {
            continue;
        }
        if (!repeats_vertices(from, i)) {
            to.first += to.count;
            to.count = count_of(in, accessor_of(primitive->attributes, "POSITION"));
            if (!read_vertices(in, primitive->attributes, to) || !read_targets(in, primitive, to) ||
                (size.is_skinned && !read_influences(in, primitive->attributes, to))) {
                return false;
            }
        }
        if (!read_submesh(in, primitive, to)) {
            return false;
        }
    }
    pni_mesh_finish(to.mesh);
    return true;
}

// All are measured first, so that a model which is too large is refused before any work.
bool pni_gltf_read_meshes(pni_gltf_import* in)
{
    const pni_gltf_mesh* meshes = in->file->meshes.items;
    extent* sizes = pni_alloc(in->file->meshes.count * sizeof *sizes);
    bool is_read = true;
    for (size_t i = 0; is_read && i < in->file->meshes.count; i++) {
        pni_gltf_turn_to(in, "mesh", i, meshes[i].name);
        is_read = measure(in, &meshes[i], &sizes[i]);
    }
    for (size_t i = 0; is_read && i < in->file->meshes.count; i++) {
        pni_gltf_turn_to(in, "mesh", i, meshes[i].name);
        is_read = read_mesh(in, &meshes[i], sizes[i]);
    }
    free(sizes);
    return is_read;
}
