// The bytes of buffers and images. tinygltf would refuse a buffer that is longer than it claims, and a data
// URI of a type that it does not know, and would take a plus in a file's name for a space.
#include "assets/gltf.h"
#include "base/base64.h"

#include <ctype.h>

// A percent sign that starts no escape is itself.
static char* unescaped(const char* uri)
{
    pni_buffer name = {0};
    for (const char* at = uri; *at; at++) {
        bool is_escape = *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        long code = is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : 0;
        pni_push(name, code ? (char)code : *at);
        at += code ? 2 : 0;
    }
    return pni_buffer_finish(&name).data;
}

static bool is_outside(const char* path)
{
    return pni_path_is_absolute(path) || strcmp(path, "..") == 0 || strncmp(path, "../", strlen("../")) == 0;
}

static bool read_file(pni_gltf_import* in, const char* path, pni_bytes* bytes, pn_error* error)
{
    pni_project* project = pni_project_of(in->world);
    if (is_outside(path) && !is_outside(in->path)) {
        return pni_fail(error, "it lies outside the project");
    }
    pni_model_source source = {pni_model_text(in->model, path), pni_project_stamp(project, path)};
    pni_push(in->model->sources, source);
    pni_project_witness(in->world, PNI_USE_READ, path);
    if (source.stamp.kind == PNI_FILE_ABSENT) {
        return pni_fail(error, "it is missing");
    }
    if ((size_t)source.stamp.size > in->room) {
        return pni_fail(error, "with that its files are over the limit of %zu MiB",
                        pni_model_reader.shelf.size_limit / PNI_MEBIBYTE);
    }
    return source.stamp.size == 0 ? pni_fail(error, "it is empty")
                                  : pni_project_read(project, path, in->room, bytes, error);
}

static bool is_data(const char* uri)
{
    return strncmp(uri, "data:", strlen("data:")) == 0;
}

static bool read_data(const char* uri, pni_bytes* bytes, pn_error* error)
{
    const char* start = strstr(uri, ";base64,");
    start = start ? start + strlen(";base64,") : NULL;
    if (start && pni_decode_base64(start, strlen(start), bytes)) {
        return true;
    }
    return pni_fail(error, "the URI that starts with \"%.*s\" is not base64", (int)pni_utf8_fit(uri, 24),
                    uri);
}

bool pni_gltf_fetch(pni_gltf_import* in, const char* uri, pni_bytes* bytes, pn_error* error)
{
    if (is_data(uri)) {
        return read_data(uri, bytes, error);
    }
    char* name = unescaped(uri);
    char* path = pni_project_follow(pni_project_of(in->world), in->path, name);
    pn_error cause;
    bool is_read = read_file(in, path, bytes, &cause) ||
                   pni_fail(error, "it needs %.200s, but %.300s", path, cause.message);
    in->room -= is_read ? bytes->size : 0;
    free(path);
    free(name);
    return is_read;
}

pni_gltf_source pni_gltf_source_of(const pni_value* item)
{
    const pni_value* uri = pni_value_member(item, "uri");
    pni_gltf_source source = {uri && uri->kind == PNI_STRING && uri->count > 0 ? uri->string : NULL};
    source.file = source.uri && !is_data(source.uri) ? source.uri : NULL;
    return source;
}

// Without a URI it is the chunk of a GLB.
static bool read_buffer(pni_gltf_import* in, const pni_value* buffer, pni_bytes chunk)
{
    const pni_value* length = pni_value_member(buffer, "byteLength");
    double claim;
    if (!length || !pni_value_to_number(length, &claim) || claim < 0) {
        return pni_gltf_fail(in, "it needs a \"byteLength\"");
    }
    pni_gltf_source source = pni_gltf_source_of(buffer);
    pni_bytes bytes = chunk;
    if (source.uri) {
        if (!pni_gltf_fetch(in, source.uri, &bytes, in->error)) {
            return false;
        }
        pni_push(in->fetched, bytes.data);
    } else if (!chunk.data) {
        return pni_gltf_fail(in, "it is missing, since it has no \"uri\" and the file has no binary chunk");
    }
    if (claim > (double)bytes.size) {
        return pni_gltf_fail(in, "%.200s is cut off after %zu of %.0f bytes; export it again",
                             source.file ? source.file : "it", bytes.size, claim);
    }
    pni_push(in->buffers, ((pni_gltf_bytes){(const uint8_t*)bytes.data, (size_t)claim}));
    return true;
}

bool pni_gltf_read_buffers(pni_gltf_import* in, pni_value buffers, pni_bytes chunk)
{
    for (size_t i = 0; i < buffers.count; i++) {
        pni_gltf_turn_to(in, "buffer", i, "");
        if (!read_buffer(in, &buffers.items[i], chunk)) {
            return false;
        }
    }
    return true;
}
