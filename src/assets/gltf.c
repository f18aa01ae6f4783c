// What must hold before tinygltf sees a file, and the other files that it names.
#include "assets/gltf.h"

#include "base/json.h"

#include <stdio.h>

enum {
    MAX_VALUES = 4000000,
    WORD = 4,
    GLB_HEADER = 3 * WORD,   // the magic, the version and the length
    CHUNK_HEADER = 2 * WORD, // the length and the kind
};

void pni_gltf_turn_to(pni_gltf_import* in, const char* noun, size_t index, const char* name)
{
    if (name[0]) {
        snprintf(in->subject, sizeof in->subject, "%s \"%.*s\"", noun, (int)pni_utf8_fit(name, 64), name);
    } else {
        snprintf(in->subject, sizeof in->subject, "%s %zu", noun, index);
    }
}

bool pni_gltf_fail(pni_gltf_import* in, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char* problem = pni_format_list(format, arguments);
    va_end(arguments);
    pni_fail(in->error, "%s: %s", in->subject, problem);
    free(problem);
    return false;
}

bool pni_gltf_has(pni_gltf_import* in, const char* noun, int index, size_t count)
{
    return (index >= 0 && (size_t)index < count) ||
           pni_gltf_fail(in, "%s %d is out of range, since there are %zu", noun, index, count);
}

bool pni_gltf_spend(pni_gltf_import* in, double bytes)
{
    if (bytes > (double)(PNI_MAX_MODEL_BYTES - in->bytes)) {
        return pni_gltf_fail(in, "with this the model would take more than %zu MiB",
                             PNI_MAX_MODEL_BYTES / PNI_MEBIBYTE);
    }
    in->bytes += (size_t)bytes;
    return true;
}

// The container

static bool is_binary(const pni_bytes* bytes)
{
    return bytes->size >= WORD && memcmp(bytes->data, "glTF", WORD) == 0;
}

static bool find_json_chunk(const pni_bytes* bytes, pni_bytes* json, pn_error* error)
{
    size_t start = GLB_HEADER + CHUNK_HEADER;
    size_t length = bytes->size < start ? start : pni_read_number(bytes->data + GLB_HEADER - WORD, WORD);
    if (length > bytes->size) {
        return pni_fail(error, "the file is cut off after %zu of %zu bytes; export it again", bytes->size,
                        length);
    }
    uint32_t version = pni_read_number(bytes->data + WORD, WORD);
    if (version != 2) {
        return pni_fail(error, "this is version %u of GLB; export it as glTF 2.0", version);
    }
    for (size_t at = GLB_HEADER; at < length || at < start;) {
        at += CHUNK_HEADER +
              (at + CHUNK_HEADER <= length ? (size_t)pni_read_number(bytes->data + at, WORD) : 0);
        if (at > length) {
            return pni_fail(error, "a chunk is cut off by the end of the file; export it again");
        }
    }
    *json = (pni_bytes){bytes->data + start, pni_read_number(bytes->data + GLB_HEADER, WORD)};
    while (json->size > 0 && json->data[json->size - 1] == '\0') {
        json->size--; // some exporters pad with zeros, and not with spaces
    }
    return true;
}

// The JSON

static pni_value list_at(const pni_value* root, const char* key)
{
    const pni_value* list = pni_value_member(root, key);
    return list && list->kind == PNI_LIST ? *list : (pni_value){0};
}

static bool check_version(const pni_value* root, pn_error* error)
{
    const pni_value* version = pni_value_member(pni_value_member(root, "asset"), "version");
    if (!version || version->kind != PNI_STRING) {
        return pni_fail(error, "this is not glTF, which has an \"asset\" with a \"version\"");
    }
    return strncmp(version->string, "2.", 2) == 0 ||
           pni_fail(error, "this is glTF %.16s; export it as glTF 2.0", version->string);
}

static bool is_unsupported(const pni_value* extension)
{
    static const char* const supported[] = {"KHR_materials_emissive_strength", "KHR_materials_unlit",
                                            "KHR_mesh_quantization", "KHR_texture_transform"};
    bool is_other = extension->kind == PNI_STRING;
    for (size_t i = 0; is_other && i < PNI_COUNT(supported); i++) {
        is_other = strcmp(extension->string, supported[i]) != 0;
    }
    return is_other;
}

static bool check_extensions(const pni_value* root, pni_model* model, pn_error* error)
{
    pni_value required = list_at(root, "extensionsRequired");
    for (size_t i = 0; i < required.count; i++) {
        if (is_unsupported(&required.items[i])) {
            return pni_fail(error,
                            "it requires the extension %.64s, which is not supported; export it without",
                            required.items[i].string);
        }
    }
    pni_value used = list_at(root, "extensionsUsed");
    for (size_t i = 0; i < used.count; i++) {
        if (is_unsupported(&used.items[i])) {
            pni_model_warn(model, PN_LOG_HINT, 0, "the extension %.64s is ignored", used.items[i].string);
        }
    }
    return true;
}

static size_t count_values(const pni_value* value)
{
    size_t count = 1;
    for (size_t i = 0; value->kind >= PNI_LIST && i < value->count; i++) {
        count += count_values(&value->items[i]);
    }
    return count;
}

// tinygltf makes hundreds of bytes of each value, and thousands of a material.
static bool check_counts(const pni_value* root, pn_error* error)
{
    static const char* const lists[] = {"nodes", "meshes", "materials", "images", "buffers"};
    for (size_t i = 0; i < PNI_COUNT(lists); i++) {
        size_t count = list_at(root, lists[i]).count;
        if (count > PNI_MAX_MODEL_NODES) {
            return pni_fail(error, "it has %zu %s; the limit is %d", count, lists[i], PNI_MAX_MODEL_NODES);
        }
    }
    return count_values(root) <= MAX_VALUES ||
           pni_fail(error, "its JSON has more than %d values", MAX_VALUES);
}

// It also makes a copy for each buffer, even if all are the same chunk.
static bool check_buffers(const pni_value* root, pn_error* error)
{
    pni_value buffers = list_at(root, "buffers");
    double total = 0;
    for (size_t i = 0; i < buffers.count; i++) {
        const pni_value* length = pni_value_member(&buffers.items[i], "byteLength");
        double bytes;
        if (!length || !pni_value_to_number(length, &bytes) || bytes < 1) {
            return pni_fail(error, "buffer %zu needs a \"byteLength\" of at least 1", i);
        }
        total += bytes;
    }
    size_t limit = pni_model_reader.shelf.size_limit;
    return total <= (double)limit ||
           pni_fail(error, "its buffers claim %.0f bytes; the limit is %zu MiB", total, limit / PNI_MEBIBYTE);
}

// `strict` gets the JSON of a .gltf without what tinygltf would refuse: comments and trailing commas.
static bool inspect(const pni_bytes* bytes, pni_model* model, pni_bytes* strict, pn_error* error)
{
    pni_bytes json = *bytes;
    pni_document document;
    if ((is_binary(bytes) && !find_json_chunk(bytes, &json, error)) ||
        !pni_json_parse(json.data, json.size, &document, error)) {
        return false;
    }
    const pni_value* root = &document.root;
    bool is_sound = check_version(root, error) && check_extensions(root, model, error) &&
                    check_counts(root, error) && check_buffers(root, error);
    if (is_sound && !is_binary(bytes)) {
        strict->data = pni_json_write(root);
        strict->size = strlen(strict->data);
    }
    pni_document_free(&document);
    return is_sound;
}

// Other files

typedef struct fetching {
    pn_world* world;
    const char* path;
    pni_model* model;
    size_t room;
    pn_error problem; // of the latest file
} fetching;

static bool is_outside(const char* path)
{
    return pni_path_is_absolute(path) || strcmp(path, "..") == 0 || strncmp(path, "../", strlen("../")) == 0;
}

// tinygltf takes a plus in a URI for a space, as only a web form does.
static char* locate(pni_project* project, const char* file, const char* name)
{
    char* with_pluses = pni_copy_text(name);
    for (char* space = with_pluses; (space = strchr(space, ' '));) {
        *space = '+';
    }
    char* paths[] = {pni_project_follow(project, file, name), pni_project_follow(project, file, with_pluses)};
    bool is_second = pni_project_stamp(project, paths[0]).kind == PNI_FILE_ABSENT &&
                     pni_project_stamp(project, paths[1]).kind != PNI_FILE_ABSENT;
    free(with_pluses);
    free(paths[!is_second]);
    return paths[is_second];
}

static bool read_source(fetching* self, const char* path, pni_bytes* bytes, pn_error* error)
{
    pni_project* project = pni_project_of(self->world);
    if (is_outside(path) && !is_outside(self->path)) {
        return pni_fail(error, "it lies outside the project");
    }
    pni_model_source source = {pni_model_text(self->model, path), pni_project_stamp(project, path)};
    pni_push(self->model->sources, source);
    pni_project_witness(self->world, PNI_USE_READ, path);
    if (source.stamp.kind == PNI_FILE_ABSENT) {
        return pni_fail(error, "it is missing");
    }
    return source.stamp.size == 0 ? pni_fail(error, "it is empty")
                                  : pni_project_read(project, path, self->room, bytes, error);
}

static bool read_neighbour(fetching* self, const char* name, pni_bytes* bytes)
{
    char* path = locate(pni_project_of(self->world), self->path, name);
    pn_error cause;
    bool is_read = read_source(self, path, bytes, &cause) ||
                   pni_fail(&self->problem, "it needs %.200s, but %.300s", path, cause.message);
    self->room -= is_read ? bytes->size : 0;
    free(path);
    return is_read;
}

// tinygltf takes a data URI whose type it does not know for the name of a file.
static bool fetch(void* context, const char* name, pni_bytes* bytes)
{
    fetching* self = context;
    bool is_read = strncmp(name, "data:", strlen("data:")) == 0
                       ? pni_fail(&self->problem, "a URI that starts with \"%.24s\" cannot be read", name)
                       : read_neighbour(self, name, bytes);
    if (!is_read) {
        pni_model_warn(self->model, PN_LOG_FAULT, 0, "%s", self->problem.message);
    }
    return is_read;
}

bool pni_gltf_read(pn_world* world, const char* path, const pni_bytes* bytes, pni_model* model,
                   pn_error* error)
{
    pni_bytes strict = {0};
    if (!inspect(bytes, model, &strict, error)) {
        return false;
    }
    fetching files = {world, path, model, pni_model_reader.shelf.size_limit};
    pni_gltf_file* file = pni_gltf_parse(strict.data ? &strict : bytes, !strict.data, fetch, &files, error);
    free(strict.data);
    if (!file) {
        // tinygltf gives up on a buffer that it cannot get, but not on an image.
        *error = strstr(error->message, "File read error") ? files.problem : *error;
        return false;
    }
    pni_gltf_import in = {file, model, error};
    bool is_read = pni_gltf_read_materials(&in) && pni_gltf_read_meshes(&in) && pni_gltf_read_nodes(&in) &&
                   pni_gltf_read_clips(&in);
    free(in.places);
    pni_gltf_close(file);
    return is_read;
}
