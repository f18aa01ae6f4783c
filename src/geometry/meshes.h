// A world's meshes by name. Equal requests share one, for as long as any holds it.
#pragma once

#include "assets/mesh.h"

typedef struct pni_mesh_request {
    const char* name; ///< NULL is "box".
    pn_vec3 size;     ///< As pn_appearance has it. Only a capsule's and a torus's changes the mesh itself.
    int32_t segments, rings;
} pni_mesh_request;

typedef enum pni_primitive {
    PNI_NO_PRIMITIVE,
    PNI_BOX,
    PNI_SPHERE,
    PNI_PLANE,
    PNI_CYLINDER,
    PNI_CAPSULE,
    PNI_CONE,
    PNI_TORUS,
} pni_primitive;

enum {
    PNI_MAX_SEGMENTS = 512
};

/// What sets one mesh of a primitive apart from another.
typedef struct pni_primitive_def {
    int32_t segments, rings;
    float width, height;
} pni_primitive_def;

/// It stays at one address while it is held.
typedef struct pni_shared_mesh {
    const pni_mesh* data; ///< NULL if it is missing or broken, which has been reported.
    uint64_t serial;      ///< Another whenever `data` changes. No two in a world have had the same.
    uint32_t index;       ///< Small, and used again once this mesh has been freed.
    pni_primitive primitive;
    char* name;
    pni_asset* model; ///< That `data` is part of, or NULL.

    // The store's own.
    pni_primitive_def def;
    char* key;
    size_t file_length; ///< Of the part of `name` that names `model`.
    size_t holds;
    pni_mesh own;
    uint32_t model_version;
    bool created;   ///< The game holds it.
    bool withdrawn; ///< The game has destroyed it.
} pni_shared_mesh;

/// Until it is called again, a mesh that is missing is reported as this entity's. Null for nobody's.
void pni_meshes_blame(pn_world* world, pn_entity user);

/// Never NULL.
pni_shared_mesh* pni_mesh_acquire(pn_world* world, pni_mesh_request request);

/// For a user that has come to share a mesh through another's hold.
void pni_meshes_count_hit(pn_world* world);

/// Harmless on NULL.
void pni_mesh_release(pn_world* world, pni_shared_mesh* mesh);

/// Whether pni_mesh_acquire would give this one.
bool pni_mesh_answers(const pni_shared_mesh* mesh, pni_mesh_request request);

/// The scale that gives a mesh these extents.
pn_vec3 pni_mesh_stretch(const pni_mesh* mesh, pn_vec3 size);

/// The mesh that has this index now, or NULL.
const pni_shared_mesh* pni_mesh_at(const pn_world* world, uint32_t index);

/// Goes up whenever a mesh is freed or its data changes, so that what was made from it can follow.
uint64_t pni_meshes_version(const pn_world* world);

/// Brings the meshes of models into line with their files. It runs straight after "reload_assets".
void pni_meshes_follow_models(pn_world* world, void* context);

/// Whether a mesh that the game has destroyed is still in memory.
bool pni_meshes_are_withdrawn(const pn_world* world);

/// Ends the game's hold on the meshes that it has destroyed. Call it once all their users hold them.
void pni_meshes_let_go(pn_world* world);

/// Adds the store, which must be older than any resource that holds a mesh.
void pni_meshes_build(pn_world* world);

static inline pni_mesh_request pni_mesh_request_of(const pn_appearance* look)
{
    return (pni_mesh_request){look->mesh, look->size, look->segments, look->rings};
}
