// The order in which a crowd is drawn: a batch for each group in each view, and what is blended from far to
// near. Nothing here knows OpenGL.
#pragma once

#include "render/ranks.h"
#include "render3d/crowd.h"

/// Members of one group that lie side by side in the lineup.
typedef struct pni_mesh_batch {
    const pni_outfit* outfit; ///< NULL for a guest.
    uint32_t first, count;    ///< Of a guest, `first` is its number.
    uint32_t view;
    bool is_mirrored;
    bool is_faded;
} pni_mesh_batch;

/// Starts as all zeros.
typedef struct pni_lineup {
    PNI_ARRAY(uint32_t) order;         ///< Members, some of them several times.
    PNI_ARRAY(pni_mesh_batch) solid;   ///< By view.
    PNI_ARRAY(pni_mesh_batch) blended; ///< Of the camera's view.
    size_t seen;                       ///< By the camera.

    PNI_ARRAY(struct pni_tally) tallies; ///< By group.
    PNI_ARRAY(uint32_t) met;             ///< The groups in a view.
    pni_ranks ranks;
} pni_lineup;

/// `guests` are the places of other blended things, which take their turns among the meshes.
void pni_lineup_arrange(pni_lineup* lineup, const pni_crowd* crowd, const pn_vec3* guests,
                        size_t guest_count);

/// Copies the members in their order, on the world's threads.
void pni_lineup_write(const pni_lineup* lineup, const pni_crowd* crowd, pni_member* members);
void pni_lineup_free(pni_lineup* lineup);

/// Whether a submesh is drawn among the blended things whatever its member's colour.
static inline bool pni_surface_blends(const pni_surface* surface, const pni_mesh* mesh)
{
    return surface->alpha_mode == PN_ALPHA_AUTO ? surface->alpha < 1 || mesh->has_alpha
                                                : surface->alpha_mode >= PN_ALPHA_BLEND;
}
