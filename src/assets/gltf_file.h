// A glTF file as tinygltf has parsed it, in plain structs. Nothing in them has been checked: an index may
// lead anywhere, and is -1 where the file gives none. Enumerations have the numbers of the specification.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "base/file.h"
#include "base/log.h"

#define PNI_SPAN(type)     \
    struct {               \
        const type* items; \
        size_t count;      \
    }

typedef PNI_SPAN(uint8_t) pni_gltf_bytes;
typedef PNI_SPAN(int) pni_gltf_indices;
typedef PNI_SPAN(double) pni_gltf_numbers;

typedef struct pni_gltf_view {
    int buffer;
    size_t offset, length, stride;
} pni_gltf_view;

/// Where some of an accessor's numbers lie.
typedef struct pni_gltf_run {
    int view;
    size_t offset;
    int component_type;
} pni_gltf_run;

typedef struct pni_gltf_accessor {
    pni_gltf_run dense;
    size_t count;
    int width;
    bool normalized;
    size_t sparse_count;
    pni_gltf_run sparse_indices, sparse_values;
} pni_gltf_accessor;

typedef struct pni_gltf_sampler {
    int wrap_u, wrap_v, magnification;
} pni_gltf_sampler;

typedef struct pni_gltf_texture {
    int image, sampler;
} pni_gltf_texture;

typedef struct pni_gltf_map {
    int texture, uv_set;
    double offset[2], scale[2], rotation;
} pni_gltf_map;

typedef struct pni_gltf_material {
    pni_gltf_numbers color, emissive;
    double emissive_strength, metallic, roughness, normal_scale, occlusion_strength, alpha_cutoff;
    const char* alpha_mode;
    bool double_sided, unlit;
    pni_gltf_map maps[5]; ///< By pni_map_role.
} pni_gltf_material;

typedef struct pni_gltf_attribute {
    const char* name;
    int accessor;
} pni_gltf_attribute;

typedef PNI_SPAN(pni_gltf_attribute) pni_gltf_attributes;

typedef struct pni_gltf_primitive {
    pni_gltf_attributes attributes;
    PNI_SPAN(pni_gltf_attributes) targets;
    int indices, material, mode;
} pni_gltf_primitive;

typedef struct pni_gltf_mesh {
    const char* name;
    PNI_SPAN(pni_gltf_primitive) primitives;
    pni_gltf_numbers weights;
    PNI_SPAN(char*) target_names;
} pni_gltf_mesh;

typedef struct pni_gltf_node {
    const char* name;
    int mesh, skin;
    pni_gltf_indices children;
    pni_gltf_numbers matrix, translation, rotation, scale, weights;
} pni_gltf_node;

typedef struct pni_gltf_skin {
    pni_gltf_indices joints;
    int inverse_binds;
} pni_gltf_skin;

typedef struct pni_gltf_channel {
    int node, curve;
    const char* path;
} pni_gltf_channel;

/// An animation's sampler.
typedef struct pni_gltf_curve {
    int times, values;
    const char* interpolation;
} pni_gltf_curve;

typedef struct pni_gltf_animation {
    const char* name;
    PNI_SPAN(pni_gltf_channel) channels;
    PNI_SPAN(pni_gltf_curve) curves;
} pni_gltf_animation;

typedef struct pni_gltf_file {
    PNI_SPAN(pni_gltf_view) views;
    PNI_SPAN(pni_gltf_accessor) accessors;
    PNI_SPAN(pni_gltf_sampler) samplers;
    PNI_SPAN(pni_gltf_texture) textures;
    PNI_SPAN(pni_gltf_material) materials;
    PNI_SPAN(pni_gltf_mesh) meshes;
    PNI_SPAN(pni_gltf_node) nodes;
    PNI_SPAN(pni_gltf_skin) skins;
    PNI_SPAN(pni_gltf_animation) animations;
    PNI_SPAN(pni_gltf_indices) scenes;
    int scene;
} pni_gltf_file;

/// NULL on failure. The JSON has no buffers or images. A primitive has its "indices" as its "extras", since
/// tinygltf would refuse those that are only sparse.
pni_gltf_file* pni_gltf_parse(const char* json, pn_error* error);
void pni_gltf_close(pni_gltf_file* file);

#ifdef __cplusplus
}
#endif
