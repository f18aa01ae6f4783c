// A mesh and its materials in memory, whatever they came from. Nothing here knows OpenGL.
#pragma once

#include "assets/image.h"
#include "pinion/mesh.h"

enum {
    PNI_MAX_MESH_VERTICES = 1 << 24,
    PNI_MAX_MESH_INDICES = 3 << 24,
    PNI_INFLUENCES = 4, ///< Joints that move one vertex.
};

typedef enum pni_map_role {
    PNI_MAP_COLOR,
    PNI_MAP_NORMAL,
    PNI_MAP_METALLIC_ROUGHNESS,
    PNI_MAP_EMISSIVE,
    PNI_MAP_OCCLUSION,
    PNI_MAP_ROLES,
} pni_map_role;

typedef enum pni_wrap {
    PNI_WRAP_REPEAT,
    PNI_WRAP_CLAMP,
    PNI_WRAP_MIRROR,
} pni_wrap;

/// How a surface reads an image. All zeros is none.
typedef struct pni_texture {
    const pni_image* pixels; ///< Owned by the model that the surface is part of. Otherwise,
    pni_asset* asset;        ///< an image of the cache.
    pni_wrap wrap_u, wrap_v;
    bool pixelated;
    bool second_uv;
    pn_vec2 along_u, along_v, origin; ///< The image is read at along_u * u + along_v * v + origin.
} pni_texture;

/// A material, ready to draw. Its colours are linear.
typedef struct pni_surface {
    pn_vec3 color;
    float alpha;
    pn_vec3 emissive; ///< It may be above 1.
    float metallic, roughness;
    float normal_scale, occlusion_strength;
    float alpha_cutoff;
    pn_alpha_mode alpha_mode; ///< A file's is never PN_ALPHA_AUTO.
    bool double_sided;
    bool unlit;
    bool ignores_shadows;
    pni_texture maps[PNI_MAP_ROLES];
} pni_surface;

typedef struct pni_vertex {
    pn_vec3 position;
    pn_vec3 normal;   ///< Of unit length, or zero for a face that is shaded flat.
    pn_vec3 tangent;  ///< Zero to have it worked out from `uv`.
    float handedness; ///< The bitangent is this times normal x tangent.
    pn_vec2 uv, second_uv;
    pn_color color;
} pni_vertex;

typedef struct pni_influence {
    uint16_t joints[PNI_INFLUENCES]; ///< Each is below the mesh's `joint_count`.
    float weights[PNI_INFLUENCES];   ///< They add up to 1.
} pni_influence;

/// What one morph target adds to one vertex.
typedef struct pni_morph {
    pn_vec3 position, normal;
} pni_morph;

typedef enum pni_topology {
    PNI_TRIANGLES,
    PNI_LINES,
    PNI_POINTS,
} pni_topology;

typedef struct pni_submesh {
    uint32_t first, count; ///< Of the indices.
    pni_topology topology;
    const pni_surface* surface; ///< Owned by the model; or NULL for the component's material.
} pni_submesh;

/// A triangle and the one above it.
typedef struct pni_wedge {
    pn_vec3 corners[6];
} pni_wedge;

/// Every number in it is finite, and every index names a vertex. It starts as all zeros.
typedef struct pni_mesh {
    PNI_ARRAY(pni_vertex) vertices;
    PNI_ARRAY(uint32_t) indices;
    PNI_ARRAY(pni_submesh) submeshes;

    pni_influence* influences; ///< For each vertex, or NULL.
    size_t joint_count;
    pni_morph* morphs; ///< For each target, for each vertex.
    size_t target_count;
    PNI_ARRAY(pni_wedge) wedges; ///< If there are any they fill it, for what needs convex pieces.

    // From pni_mesh_finish.
    pn_bounds bounds;  ///< At rest.
    float radius;      ///< Likewise, about the middle of the bounds.
    float morph_reach; ///< The furthest along an axis that one target moves a vertex.
    bool has_alpha;    ///< In the colour of some vertex.
} pni_mesh;

/// Works out what follows from the vertices. A mesh without submeshes gets one, of all its triangles.
void pni_mesh_finish(pni_mesh* mesh);

/// Gives each vertex the mean normal of the triangles that share it, weighted by their areas.
void pni_mesh_smooth(pni_mesh* mesh);

/// Leaves it all zeros.
void pni_mesh_free(pni_mesh* mesh);
size_t pni_mesh_bytes(const pni_mesh* mesh);

/// The smallest box around both.
pn_bounds pni_bounds_joined(pn_bounds a, pn_bounds b);

/// The smallest box around what the matrix makes of this one.
pn_bounds pni_bounds_moved(pn_bounds box, pn_matrix matrix);

/// Between the 0 to 255 of an sRGB colour and linear light.
float pni_linear_of(uint8_t channel);
uint8_t pni_channel_of(float linear);

static inline pn_vec3 pni_linear_color(pn_color color)
{
    return (pn_vec3){pni_linear_of(color.r), pni_linear_of(color.g), pni_linear_of(color.b)};
}
