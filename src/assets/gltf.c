// The container, what must hold of a whole file, and the order of the steps.
#include "assets/gltf.h"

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

static bool find_chunks(const pni_bytes* bytes, pni_bytes* json, pni_bytes* binary, pn_error* error)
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
        const char* header = bytes->data + at;
        size_t size = at + CHUNK_HEADER <= length ? pni_read_number(header, WORD) : 0;
        at += CHUNK_HEADER + size;
        if (at > length) {
            return pni_fail(error, "a chunk is cut off by the end of the file; export it again");
        }
        if (!binary->data && memcmp(header + WORD, "BIN", WORD) == 0) {
            *binary = (pni_bytes){bytes->data + at - size, size};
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

bool pni_gltf_supports(const char* extension)
{
    static const char* const supported[] = {"KHR_materials_emissive_strength", "KHR_materials_unlit",
                                            "KHR_mesh_quantization", "KHR_texture_transform"};
    bool is_known = false;
    for (size_t i = 0; i < PNI_COUNT(supported); i++) {
        is_known |= strcmp(extension, supported[i]) == 0;
    }
    return is_known;
}

static bool is_unsupported(const pni_value* extension)
{
    return extension->kind == PNI_STRING && !pni_gltf_supports(extension->string);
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

static bool read_document(pni_gltf_import* in, const pni_value* root, pni_bytes binary)
{
    if (!check_version(root, in->error) || !check_extensions(root, in->model, in->error) ||
        !check_counts(root, in->error)) {
        return false;
    }
    char* json = pni_gltf_tidy(root, in->error);
    pni_gltf_file* file = json ? pni_gltf_parse(json, in->error) : NULL;
    free(json);
    in->file = file;
    in->images = list_at(root, "images");
    bool is_read = file && pni_gltf_read_buffers(in, list_at(root, "buffers"), binary) &&
                   pni_gltf_read_materials(in) && pni_gltf_read_meshes(in) && pni_gltf_read_nodes(in) &&
                   pni_gltf_read_clips(in);
    pni_gltf_close(file);
    return is_read;
}

bool pni_gltf_read(pn_world* world, const char* path, const pni_bytes* bytes, pni_model* model,
                   pn_error* error)
{
    pni_bytes json = *bytes;
    pni_bytes binary = {0};
    pni_document document;
    if ((is_binary(bytes) && !find_chunks(bytes, &json, &binary, error)) ||
        !pni_json_parse(json.data, json.size, &document, error)) {
        return false;
    }
    pni_gltf_import in = {world, path, model, error, .room = pni_model_reader.shelf.size_limit};
    bool is_read = read_document(&in, &document.root, binary);
    pni_names_free(&in.fetched);
    free(in.buffers.items);
    free(in.places);
    pni_document_free(&document);
    return is_read;
}
