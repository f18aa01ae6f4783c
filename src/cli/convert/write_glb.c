// Binary glTF 2.0. All meshes share one view for their vertices, and one for their indices.
#include "base/json.h"
#include "cli/convert/write_model.h"

// The specification's numbers.
enum {
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963,
    WORD = 4,
};

enum {
    ACCESSORS_OF_MESH = 5
};

typedef struct packed_vertex {
    pn_vec3 position, normal;
    pn_vec2 uv;
    uint16_t color[4]; ///< Linear, for which eight bits are too few.
} packed_vertex;

typedef struct writer {
    pni_buffer nodes, meshes, accessors; // each is the inside of a list
    size_t mesh_count, vertex_count, index_count;
} writer;

static const char* comma(const pni_buffer* list)
{
    return list->count > 0 ? "," : "";
}

static void add_text(pni_buffer* json, const char* before, const char* text)
{
    pni_value value = pni_value_text(text);
    char* quoted = pni_json_write(&value);
    pni_buffer_print(json, "%s%s", before, quoted);
    free(quoted);
}

// As doubles, since a validator compares the bounds with the floats themselves.
static void add_vector(pni_buffer* json, const char* key, pn_vec3 vector)
{
    pni_buffer_print(json, ",\"%s\":[%s,%s,%s]", key,
                     pni_json_digits(&(pni_value){.kind = PNI_NUMBER, .number = vector.x}).text,
                     pni_json_digits(&(pni_value){.kind = PNI_NUMBER, .number = vector.y}).text,
                     pni_json_digits(&(pni_value){.kind = PNI_NUMBER, .number = vector.z}).text);
}

// It is left open.
static void add_accessor(pni_buffer* json, int view, size_t offset, size_t count, int component,
                         const char* type)
{
    pni_buffer_print(
        json, "%s{\"bufferView\":%d,\"byteOffset\":%zu,\"count\":%zu,\"componentType\":%d,\"type\":\"%s\"",
        json->count > 0 ? "}," : "", view, offset, count, component, type);
}

static void add_mesh(writer* self, const pni_model_part* part)
{
    const pni_mesh* mesh = &part->mesh;
    pni_buffer* json = &self->accessors;
    size_t start = self->vertex_count * sizeof(packed_vertex);
    size_t count = mesh->vertices.count;
    add_accessor(json, 0, start + offsetof(packed_vertex, position), count, FLOAT, "VEC3");
    add_vector(json, "min", mesh->bounds.min);
    add_vector(json, "max", mesh->bounds.max);
    add_accessor(json, 0, start + offsetof(packed_vertex, normal), count, FLOAT, "VEC3");
    add_accessor(json, 0, start + offsetof(packed_vertex, uv), count, FLOAT, "VEC2");
    add_accessor(json, 0, start + offsetof(packed_vertex, color), count, UNSIGNED_SHORT, "VEC4");
    pni_buffer_print(json, ",\"normalized\":true");
    add_accessor(json, 1, self->index_count * sizeof(uint32_t), mesh->indices.count, UNSIGNED_INT, "SCALAR");

    size_t first = self->mesh_count++ * ACCESSORS_OF_MESH;
    pni_buffer_print(&self->meshes,
                     "%s{\"primitives\":[{\"attributes\":{\"POSITION\":%zu,\"NORMAL\":%zu,\"TEXCOORD_0\":%zu,"
                     "\"COLOR_0\":%zu},\"indices\":%zu,\"material\":%d}]",
                     comma(&self->meshes), first, first + 1, first + 2, first + 3, first + 4,
                     mesh->has_alpha);
    add_text(&self->meshes, ",\"name\":", part->name);
    pni_buffer_print(&self->meshes, "}");
    self->vertex_count += count;
    self->index_count += mesh->indices.count;
}

static void add_extras(pni_buffer* json, const pni_model_shape* shape)
{
    if (shape->group_count == 0 && !shape->template_name && !shape->is_trigger) {
        return;
    }
    pni_buffer_print(json, ",\"extras\":{\"groups\":[");
    for (size_t i = 0; i < shape->group_count; i++) {
        add_text(json, i > 0 ? "," : "", shape->groups[i]);
    }
    pni_buffer_print(json, "]%s", shape->is_trigger ? ",\"trigger\":true" : "");
    if (shape->template_name) {
        add_text(json, ",\"template\":", shape->template_name);
    }
    pni_buffer_print(json, "}");
}

static void add_node(writer* self, const pni_model* model, const pni_model_node* node)
{
    add_text(&self->nodes, self->nodes.count > 0 ? ",{\"name\":" : "{\"name\":", node->name);
    add_vector(&self->nodes, "translation", node->pose.position);
    add_extras(&self->nodes, node->shape);
    if (node->part != PNI_NO_INDEX) {
        pni_buffer_print(&self->nodes, ",\"mesh\":%zu", self->mesh_count);
        add_mesh(self, &model->parts.items[node->part]);
    }
    pni_buffer_print(&self->nodes, "}");
}

// Takes over the list.
static void add_list(pni_buffer* json, const char* key, pni_buffer list)
{
    pni_buffer_print(json, ",\"%s\":[", key);
    pni_buffer_add(json, list.items, list.count);
    pni_buffer_print(json, "]");
    free(list.items);
}

// The materials are a MeshRenderer's own. Without one, a surface would be metal.
static void add_geometry(pni_buffer* json, writer* self)
{
    static const char surface[] = "\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":0.6}";
    size_t vertex_bytes = self->vertex_count * sizeof(packed_vertex);
    size_t index_bytes = self->index_count * sizeof(uint32_t);
    pni_buffer_print(&self->accessors, "}");
    add_list(json, "meshes", self->meshes);
    add_list(json, "accessors", self->accessors);
    pni_buffer_print(
        json,
        ",\"materials\":[{\"name\":\"opaque\",%s},{\"name\":\"blended\",\"alphaMode\":\"BLEND\",%s}]"
        ",\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu,\"byteStride\":%zu,\"target\":%d},"
        "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":%d}]"
        ",\"buffers\":[{\"byteLength\":%zu}]",
        surface, surface, vertex_bytes, sizeof(packed_vertex), ARRAY_BUFFER, vertex_bytes, index_bytes,
        ELEMENT_ARRAY_BUFFER, vertex_bytes + index_bytes);
}

static pni_buffer describe(writer* self, const pni_model* model)
{
    pni_buffer json = {0};
    pni_buffer_print(&json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Pinion " PN_VERSION "\"},"
                            "\"scene\":0,\"scenes\":[{\"nodes\":[");
    for (size_t i = 0; i < model->nodes.count; i++) {
        pni_buffer_print(&json, "%s%zu", i > 0 ? "," : "", i);
        add_node(self, model, &model->nodes.items[i]);
    }
    pni_buffer_print(&json, "]}]");
    add_list(&json, "nodes", self->nodes);
    if (self->mesh_count > 0) {
        add_geometry(&json, self);
    }
    pni_buffer_print(&json, "}%*s", (int)(WORD - 1 - json.count % WORD), "");
    return json;
}

static void add_binary(pni_buffer* file, const pni_model* model)
{
    uint16_t linear[UINT8_MAX + 1];
    for (size_t i = 0; i < PNI_COUNT(linear); i++) {
        linear[i] = (uint16_t)(pni_linear_of((uint8_t)i) * UINT16_MAX + 0.5f);
    }
    pni_buffer indices = {0};
    for (size_t node = 0; node < model->nodes.count; node++) {
        if (model->nodes.items[node].part == PNI_NO_INDEX) {
            continue;
        }
        const pni_mesh* mesh = &model->parts.items[model->nodes.items[node].part].mesh;
        for (size_t i = 0; i < mesh->vertices.count; i++) {
            const pni_vertex* from = &mesh->vertices.items[i];
            pn_color color = from->color;
            packed_vertex packed = {from->position,
                                    from->normal,
                                    from->uv,
                                    {linear[color.r], linear[color.g], linear[color.b],
                                     (uint16_t)(color.a * (UINT16_MAX / UINT8_MAX))}};
            pni_buffer_add(file, (const char*)&packed, sizeof packed);
        }
        pni_buffer_add(&indices, (const char*)mesh->indices.items, mesh->indices.count * sizeof(uint32_t));
    }
    pni_buffer_add(file, indices.items, indices.count);
    free(indices.items);
}

// The limit on a model's size keeps each length within a word.
pni_buffer pni_write_glb(const pni_model* model)
{
    enum {
        FILE_HEADER = 3 * WORD,
        CHUNK_HEADER = 2 * WORD,
    };
    writer self = {0};
    pni_buffer json = describe(&self, model);
    size_t binary = self.vertex_count * sizeof(packed_vertex) + self.index_count * sizeof(uint32_t);
    size_t size = FILE_HEADER + CHUNK_HEADER + json.count + (binary > 0 ? CHUNK_HEADER + binary : 0);
    pni_buffer file = {0};
    pni_reserve(file, size);
    pni_buffer_add(&file, "glTF", WORD);
    pni_buffer_add_number(&file, 2, WORD);
    pni_buffer_add_number(&file, (uint32_t)size, WORD);
    pni_buffer_add_number(&file, (uint32_t)json.count, WORD);
    pni_buffer_add(&file, "JSON", WORD);
    pni_buffer_add(&file, json.items, json.count);
    free(json.items);
    if (binary > 0) {
        pni_buffer_add_number(&file, (uint32_t)binary, WORD);
        pni_buffer_add(&file, "BIN", WORD);
        add_binary(&file, model);
    }
    return file;
}
