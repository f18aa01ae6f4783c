// Every mesh of one camera's picture: where it is, and which of the views see it. Nothing here knows OpenGL.
#pragma once

#include "geometry/outfit.h"
#include "geometry/skin.h"
#include "render3d/lens.h"
#include "render3d/placer.h"

enum {
    PNI_AT_REST = -1
};

/// As the GPU reads it.
typedef struct pni_member {
    pn_matrix matrix;
    pn_color color;
    int32_t pose; ///< Where its morph weights, and then its joints, start in `poses`; or PNI_AT_REST.
} pni_member;

/// Members of one group can share a draw call. It is the index of their outfit, times PNI_GROUPS_EACH, with
/// these bits.
enum {
    PNI_GROUP_MIRRORED = 1,
    PNI_GROUP_FADED = 2, ///< Its colour has alpha.
    PNI_GROUPS_EACH = 4,
};

/// Four numbers, which are one texel.
typedef struct pni_pose_texel {
    float numbers[4];
} pni_pose_texel;

/// Members that one job works out: rows of MeshRenderers, or instances.
typedef struct pni_parcel {
    size_t first, count; ///< Among the members.
    const pn_entity* entities;

    pn_mesh_renderer* renderers;
    const pn_transform* transforms; ///< May be NULL.
    const pni_skin* skins;          ///< Likewise.

    const pn_instance* instances;
    const pni_outfit* outfit;
    const pn_appearance* look;
    pn_matrix place;

    bool has_parents;
    bool is_due;
    bool has_misfits; ///< Some need another outfit, and none has been worked out.
    bool has_morphs;
    size_t shown;     ///< How many the camera would show if it saw them.
    pn_entity broken; ///< One whose pose is not finite.
} pni_parcel;

/// Starts as all zeros.
typedef struct pni_crowd {
    pni_placer3d* placer;
    const pni_frustum* views; ///< The camera's, and then those of shadows.
    size_t view_count;
    uint32_t mask;
    PNI_ARRAY(pni_parcel) parcels;

    size_t count;
    size_t shown;
    PNI_ARRAY(uint64_t) seen_in;   ///< For each member, a bit for each view.
    PNI_ARRAY(pni_member) members; ///< These two are set only for those that are seen.
    PNI_ARRAY(uint32_t) groups;
    PNI_ARRAY(uint32_t) parents; ///< Among the placer's places, from 1; or 0.
    PNI_ARRAY(pni_pose_texel) poses;
} pni_crowd;

/// Starts afresh with every MeshRenderer and InstancedMesh. No component may move until the picture is drawn.
void pni_crowd_begin(pni_crowd* crowd, pni_placer3d* placer, const pni_frustum* views, size_t view_count,
                     uint32_t mask);

/// Adds copies of an outfit, relative to `place`. Of `look`, the colour, size and layer are read. The
/// pointers must stay good until the crowd has been worked out. `entity` is named in messages.
void pni_crowd_add(pni_crowd* crowd, const pn_entity* entity, const pni_outfit* outfit,
                   const pn_appearance* look, pn_matrix place, const pn_instance* instances, size_t count);

/// Places and culls all the members, on the world's threads.
void pni_crowd_work_out(pni_crowd* crowd);
void pni_crowd_free(pni_crowd* crowd);

static inline bool pni_mask_has(uint32_t mask, int32_t layer)
{
    return (uint32_t)layer < 32 && mask >> layer & 1;
}

// What the crowd's own files share.

/// The views in which a member of this colour may be drawn, and its group unless it is mirrored.
static inline uint64_t pni_audience_of(const pni_crowd* crowd, const pni_outfit* outfit, int32_t layer,
                                       pn_color color, uint32_t* group)
{
    pn_alpha_mode mode = outfit->look.material.alpha_mode;
    bool is_faded = color.a < UINT8_MAX && mode == PN_ALPHA_AUTO;
    *group = outfit->index * PNI_GROUPS_EACH + (is_faded ? PNI_GROUP_FADED : 0);
    if (!outfit->mesh->data || !pni_mask_has(crowd->mask, layer) ||
        (color.a == 0 && mode != PN_ALPHA_OPAQUE)) {
        return 0;
    }
    return outfit->look.cast_shadows && !is_faded ? ((uint64_t)1 << crowd->view_count) - 1 : 1;
}

/// In parcel.c. It may run on any thread.
void pni_parcel_work_out(const pni_crowd* crowd, pni_parcel* parcel);

/// In bending.c: about the middle of a member of this mesh.
pn_vec3 pni_member_middle(const pni_crowd* crowd, const pni_member* member, const pni_mesh* mesh);

/// Likewise: works a row of MeshRenderers out anew if it has a skin or morph targets.
void pni_parcel_bend(pni_crowd* crowd, pni_parcel* parcel, size_t row);
