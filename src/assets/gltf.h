// The importer of glTF 2.0, as .gltf and .glb, and what its files share.
#pragma once

#include "assets/gltf_file.h"
#include "assets/model.h"
#include "base/json.h"

/// Fills in the model, which the caller releases even on failure.
bool pni_gltf_read(pn_world* world, const char* path, const pni_bytes* bytes, pni_model* model,
                   pn_error* error);

typedef struct pni_gltf_import {
    pn_world* world;
    const char* path;
    pni_model* model;
    pn_error* error;
    char subject[128]; ///< What is being read, for messages.
    size_t bytes;      ///< That the model will take.
    size_t room;       ///< For the files that it has yet to name.

    const pni_gltf_file* file;
    pni_value images; ///< The list in the JSON.
    PNI_ARRAY(pni_gltf_bytes) buffers;
    pni_names fetched;     ///< The bytes of those that have a URI.
    pni_surface* surfaces; ///< For each of the file's materials.
    int32_t* places;       ///< For each of the file's nodes: its index in the model, or PNI_NO_INDEX.
} pni_gltf_import;

// Those that return a bool have set the error if it is false.

/// Names the subject of the messages that follow. `name` may be "".
void pni_gltf_turn_to(pni_gltf_import* in, const char* noun, size_t index, const char* name);
bool pni_gltf_fail(pni_gltf_import* in, const char* format, ...) PN_PRINTF(2);

/// Whether the file, which has `count` of these, has this one.
bool pni_gltf_has(pni_gltf_import* in, const char* noun, int index, size_t count);

/// Counts bytes against the limit, before they are allocated. A small file can claim any number.
bool pni_gltf_spend(pni_gltf_import* in, double bytes);

bool pni_gltf_supports(const char* extension);

// gltf_json.c

/// The text for pni_gltf_parse, which the caller frees; or NULL.
char* pni_gltf_tidy(const pni_value* root, pn_error* error);

// gltf_sources.c

typedef struct pni_gltf_source {
    const char* uri;  ///< Or NULL.
    const char* file; ///< The same, unless it is a data URI.
} pni_gltf_source;

/// Of a buffer or an image.
pni_gltf_source pni_gltf_source_of(const pni_value* item);

/// The caller frees the bytes.
bool pni_gltf_fetch(pni_gltf_import* in, const char* uri, pni_bytes* bytes, pn_error* error);

// gltf_accessors.c

/// Numbers of the JSON, of which there must be `count`; or none, which leaves `floats` alone.
bool pni_gltf_floats(pni_gltf_import* in, const char* name, pni_gltf_numbers numbers, size_t count,
                     float* floats);

bool pni_gltf_view_bytes(pni_gltf_import* in, int view, pni_gltf_bytes* bytes);

/// The accessor, if there is one whose elements all lie within their buffers; or NULL.
const pni_gltf_accessor* pni_gltf_accessor_at(pni_gltf_import* in, int accessor);

/// All the numbers of an accessor, which must have `count` elements of `width`. The caller frees them. NULL
/// on failure. `name` says what they are for.
float* pni_gltf_unpack(pni_gltf_import* in, const char* name, int accessor, size_t count, int width);

// The steps, in their order.

bool pni_gltf_read_buffers(pni_gltf_import* in, pni_value buffers, pni_bytes chunk);
bool pni_gltf_read_materials(pni_gltf_import* in);
bool pni_gltf_read_meshes(pni_gltf_import* in);
bool pni_gltf_read_nodes(pni_gltf_import* in);
bool pni_gltf_read_clips(pni_gltf_import* in);
