// Meshes, their materials, and the components that show them.
//
// A mesh has a name: "box", "sphere", "plane", "cylinder", "capsule", "cone" or "torus"; one given to
// pn_mesh_create; a file of resources/models, which is then drawn whole and at rest; or one mesh of such a
// file, as "car#Wheel". Equal names and arguments share one mesh, which is freed when its last user goes.
#pragma once

#include "pinion/transform.h"

PN_BEGIN_C

/// MeshRenderer, InstancedMesh and Terrain, as data. It needs no OpenGL.
extern const pn_plugin pn_mesh_plugin;

/// What a material does with alpha.
typedef enum pn_alpha_mode {
    PN_ALPHA_AUTO,   ///< Blended where a colour has alpha, and cut out where the texture has.
    PN_ALPHA_OPAQUE, ///< Alpha is ignored.
    PN_ALPHA_CUTOUT, ///< What is below `alpha_cutoff` is left out.
    PN_ALPHA_BLEND,  ///< Sorted, and drawn from far to near.
    PN_ALPHA_ADD,    ///< It only brightens what lies behind it.
} pn_alpha_mode;

/// Metallic-roughness, as glTF has it. Maps are names of images, and multiply the values beside them.
typedef struct pn_material {
    char* texture;
    char* normal_map;             ///< Green is up.
    char* metallic_roughness_map; ///< Roughness in green, and metallic in blue.
    char* emissive_map;
    char* occlusion_map; ///< In red.

    float metallic;          ///< 0.
    float roughness;         ///< 0.6.
    float emissive_strength; ///< 1.
    float alpha_cutoff;      ///< 0.5.
    pn_vec2 tiling;          ///< How often the maps repeat; 1.
    pn_vec2 texture_offset;
    pn_color emissive; ///< Black. With a map, black counts as white.
    pn_alpha_mode alpha_mode;
    bool double_sided;
    bool unlit;
    bool pixelated;       ///< The maps are magnified without smoothing.
    bool receive_shadows; ///< True.
} pn_material;

/// The material of one submesh, in place of any other.
typedef struct pn_submesh_material {
    pn_material material;
    pn_color color; ///< White. The component's colour multiplies it.
    int32_t submesh;
} pn_submesh_material;

/// For pn_list_add.
extern const pn_type pn_submesh_material_type;

/// What MeshRenderer and InstancedMesh both begin with. In files and in Lua these are the component's own
/// fields, and so are those of `material`.
typedef struct pn_appearance {
    char* mesh;       ///< NULL is "box".
    pn_vec3 size;     ///< Full extents before the actor's scale. A zero leaves that axis as the mesh has it.
    int32_t segments; ///< Around a round primitive, or across a plane; 0 for the usual number.
    pn_material material; ///< For submeshes that bring none from a file, and for all with `override`.
    pn_list materials;    ///< Of pn_submesh_material.
    pn_color color;       ///< White. It multiplies every submesh's, and costs no draw call.
    int32_t layer;        ///< From 0 to 31. A Camera3D shows it if its `mask` has that bit.
    bool override;
    bool cast_shadows; ///< True.
    int32_t rings; ///< From pole to pole of a sphere or a capsule, or around a torus's tube; 0 for half of
                   ///< `segments`.
} pn_appearance;

/// Draws a mesh. Those that share a mesh and material are drawn in one call.
typedef struct pn_mesh_renderer {
    pn_appearance look;
    pn_list weights; ///< Of float: one for each morph target of the mesh.

    struct {
        struct pni_outfit* outfit;
        bool disabled;
    } internal;
} pn_mesh_renderer;

/// The component "MeshRenderer".
extern const pn_type pn_mesh_renderer_type;

/// Adds a MeshRenderer, or changes the one that is there. `mesh` may be NULL for a box.
pn_mesh_renderer* pn_mesh_renderer_add(pn_world* world, pn_entity entity, const char* mesh, pn_color color);

/// A box along the axes.
typedef struct pn_bounds {
    pn_vec3 min, max;
} pn_bounds;

/// Around the entity's MeshRenderer at rest, along the axes of the world. All zeros without a mesh.
pn_bounds pn_mesh_renderer_bounds(pn_world* world, pn_entity entity);

/// Relative to its entity.
typedef struct pn_instance {
    pn_vec3 position;
    pn_vec3 rotation;
    pn_vec3 scale;  ///< 1.
    pn_color color; ///< White.
} pn_instance;

/// For pn_list_add.
extern const pn_type pn_instance_type;

/// Many copies of a mesh under one entity, each culled by itself.
typedef struct pn_instanced_mesh {
    pn_appearance look;
    pn_list instances; ///< Of pn_instance. Add with pn_list_add, and write them freely.

    struct {
        struct pni_outfit* outfit;
        bool disabled;
    } internal;
} pn_instanced_mesh;

/// The component "InstancedMesh".
extern const pn_type pn_instanced_mesh_type;

// Meshes built in code

/// Triangles whose fronts are anticlockwise. All arrays are copied, and all but `positions` may be NULL.
typedef struct pn_mesh_def {
    const pn_vec3* positions;
    const pn_vec3* normals; ///< If NULL, triangles that share a vertex are smoothed across it.
    const pn_vec2* uvs;     ///< (0, 0) is the top left of an image.
    const pn_color* colors;
    size_t vertex_count;

    const uint32_t* indices; ///< From 0. If NULL, each three vertices are a triangle.
    size_t index_count;

    const uint32_t* submeshes; ///< How many triangles each has, in order. If NULL there is one.
    size_t submesh_count;
} pn_mesh_def;

/// Makes `name` mean this mesh, also for what shows it or collides as it already.
bool pn_mesh_create(pn_world* world, const char* name, const pn_mesh_def* def, pn_error* error);

/// Calls pn_mesh_create with `name`.
typedef void pn_mesh_build_fn(pn_world* world, const char* name, void* context);

/// For a mesh that is to be in memory only while it is used: `build` is called whenever a first user comes.
void pn_mesh_define(pn_world* world, const char* name, pn_mesh_build_fn* build, void* context);

/// Undoes either. Those that use the mesh keep it, and it is freed when the last of them goes.
void pn_mesh_destroy(pn_world* world, const char* name);

/// Counted since the world was made.
typedef struct pn_mesh_stats {
    size_t live;   ///< Meshes in memory.
    size_t hits;   ///< Times that a user found its mesh there.
    size_t misses; ///< Times that one had to be built or read.
} pn_mesh_stats;

/// As they are now.
pn_mesh_stats pn_mesh_stats_of(pn_world* world);

PN_END_C
