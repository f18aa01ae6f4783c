// Meshes on the GPU, and the members and poses of one picture.
#pragma once

#include "render3d/lineup.h"

typedef struct pni_uploaded_mesh {
    uint64_t serial; ///< Of the shared mesh; 0 for none.
    unsigned vertex_array;
    unsigned buffers[3];
    unsigned morphs; ///< A texture, or 0.
} pni_uploaded_mesh;

/// Starts as all zeros.
typedef struct pni_mesh_buffers {
    PNI_ARRAY(pni_uploaded_mesh) meshes; ///< By their index.
    uint64_t version;                    ///< Of the world's meshes, when they were last followed.
    unsigned members;
    size_t capacity; ///< Of that, in members.
    unsigned poses;  ///< A texture.
} pni_mesh_buffers;

/// The one upload of a picture's members.
void pni_mesh_buffers_upload(pni_mesh_buffers* buffers, const pni_lineup* lineup, pni_crowd* crowd);

/// Binds the mesh, with the members from `first` on as its instances.
const pni_uploaded_mesh* pni_mesh_buffers_bind(pni_mesh_buffers* buffers, pn_world* world,
                                               const pni_shared_mesh* mesh, size_t first);

/// Frees the meshes that have gone.
void pni_mesh_buffers_trim(pni_mesh_buffers* buffers, const pn_world* world);
void pni_mesh_buffers_free(pni_mesh_buffers* buffers);
