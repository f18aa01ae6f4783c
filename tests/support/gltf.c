#include "support/gltf.h"

#include "assets/stb.h"

#include <string.h>

static void pad(pni_buffer* buffer, char filler)
{
    while (buffer->count % 4 != 0) {
        pni_push(*buffer, filler);
    }
}

int gltf_view(gltf* self, const void* bytes, size_t size, int stride)
{
    pni_buffer_print(&self->views, "%s{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu, 'byteStride': %d}",
                     self->view_count > 0 ? ", " : "", self->binary.count, size, stride);
    pni_buffer_add(&self->binary, bytes, size);
    pad(&self->binary, 0);
    return self->view_count++;
}

void gltf_accessor(gltf* self, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char* members = pni_format_list(format, arguments);
    va_end(arguments);
    pni_buffer_print(&self->accessors, "%s{%s}", self->accessors.count > 0 ? ", " : "", members);
    free(members);
}

void gltf_add(gltf* self, const char* type, int component_type, bool normalized, const void* bytes,
              size_t size)
{
    size_t side = type[0] == 'S' ? 1 : (size_t)(type[3] - '0');
    size_t width = type[0] == 'M' ? side * side : side;
    size_t each = component_type >= GLTF_UNSIGNED_INT ? 4 : 1 + (size_t)(component_type >= GLTF_SHORT);
    gltf_accessor(self, "'bufferView': %d, 'type': '%s', 'componentType': %d, 'normalized': %s, 'count': %zu",
                  gltf_view(self, bytes, size, 0), type, component_type, normalized ? "true" : "false",
                  size / width / each);
}

static void add_view(void* self, void* bytes, int size)
{
    gltf_view(self, bytes, (size_t)size, 0);
}

int gltf_png(gltf* self, const pn_color* pixels, int width)
{
    assert_true(pni_stb_write_png(add_view, self, width, 1, pixels));
    return self->view_count - 1;
}

char* gltf_json(const gltf* self, const char* uri, const char* members)
{
    pni_buffer json = {0};
    pni_buffer_print(&json, "{'asset': {'version': '2.0'}, ");
    if (self->binary.count > 0) {
        pni_buffer_print(&json, "'buffers': [{'byteLength': %zu%s%s%s}], 'bufferViews': [%.*s], ",
                         self->binary.count, uri ? ", 'uri': '" : "", uri ? uri : "", uri ? "'" : "",
                         (int)self->views.count, self->views.items);
    }
    if (self->accessors.count > 0) {
        pni_buffer_print(&json, "'accessors': [%.*s], ", (int)self->accessors.count, self->accessors.items);
    }
    pni_buffer_print(&json, "%s}", members);
    char* text = pni_buffer_finish(&json).data;
    for (char* quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return text;
}

static void add_chunk(pni_buffer* file, const char* kind, const char* bytes, size_t size, char filler)
{
    pni_buffer_add_number(file, (uint32_t)(size + 3) / 4 * 4, 4);
    pni_buffer_add(file, kind, 4);
    pni_buffer_add(file, bytes, size);
    pad(file, filler);
}

pni_bytes gltf_pack(const gltf* self, const char* json)
{
    pni_buffer chunks = {0};
    add_chunk(&chunks, "JSON", json, strlen(json), ' ');
    if (self->binary.count > 0) {
        add_chunk(&chunks, "BIN", self->binary.items, self->binary.count, 0);
    }
    pni_buffer file = {0};
    pni_buffer_add(&file, "glTF", 4);
    pni_buffer_add_number(&file, 2, 4);
    pni_buffer_add_number(&file, (uint32_t)chunks.count + 12, 4);
    pni_buffer_add(&file, chunks.items, chunks.count);
    free(chunks.items);
    return pni_buffer_finish(&file);
}

void gltf_write(gltf* self, const fixture* project, const char* name, const char* members)
{
    char* path = pni_format("resources/models/%s.glb", name);
    char* json = gltf_json(self, NULL, members);
    pni_bytes file = gltf_pack(self, json);
    fixture_write_bytes(project, path, file.data, file.size);
    free(file.data);
    free(json);
    free(path);
    gltf_free(self);
}

void gltf_free(gltf* self)
{
    free(self->binary.items);
    free(self->views.items);
    free(self->accessors.items);
    *self = (gltf){0};
}
