// Writing small glTF files. In all JSON here, single quotes stand for double ones.
#pragma once

#include "base/file.h"
#include "support/fixture.h"

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
};

/// Starts as all zeros. Views and accessors are numbered in the order in which they are added.
typedef struct gltf {
    pni_buffer binary, views, accessors;
    int view_count;
} gltf;

/// `stride` may be 0.
int gltf_view(gltf* self, const void* bytes, size_t size, int stride);
void gltf_accessor(gltf* self, const char* format, ...) PN_PRINTF(2);

/// A view and its accessor. `type` is such as "VEC3".
void gltf_add(gltf* self, const char* type, int component_type, bool normalized, const void* bytes,
              size_t size);

#define gltf_floats(self, type, ...)                                      \
    gltf_add(self, type, GLTF_FLOAT, false, (const float[]){__VA_ARGS__}, \
             sizeof((const float[]){__VA_ARGS__}))

#define gltf_bytes(self, type, normalized, ...)                                          \
    gltf_add(self, type, GLTF_UNSIGNED_BYTE, normalized, (const uint8_t[]){__VA_ARGS__}, \
             sizeof((const uint8_t[]){__VA_ARGS__}))

/// A PNG of one row, as a view.
int gltf_png(gltf* self, const pn_color* pixels, int width);

/// The JSON, with these further members. `uri` is the buffer's, or NULL. The caller frees it.
char* gltf_json(const gltf* self, const char* uri, const char* members);

/// The caller frees it.
pni_bytes gltf_pack(const gltf* self, const char* json);

/// As resources/models/NAME.glb. It leaves `self` all zeros.
void gltf_write(gltf* self, const fixture* project, const char* name, const char* members);
void gltf_free(gltf* self);
