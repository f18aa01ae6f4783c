// An appearance made ready to draw: its mesh, and a surface for each submesh. Equal appearances share one,
// and that is what makes them one draw call. Their colour, size and layer are no part of it.
#pragma once

#include "geometry/meshes.h"

#include <string.h>

typedef struct pni_outfit {
    pn_appearance look; ///< Its own copy.
    pni_shared_mesh* mesh;
    uint32_t index; ///< Small, and used again once this outfit has been freed.

    PNI_ARRAY(pni_surface) surfaces; ///< As pni_outfit_ready left them.

    // The wardrobe's own.
    uint64_t mesh_serial;
    size_t holds;
    char* key;
    size_t key_size;
    bool is_plain; ///< It has no maps and no `materials`, and its size does not change its mesh.
} pni_outfit;

/// Makes `*outfit`, which may be NULL, the one for this look, and returns it. Messages name `wearer`.
pni_outfit* pni_outfit_put_on(pn_world* world, pn_entity wearer, const pn_appearance* look,
                              pni_outfit** outfit);

/// Leaves it NULL.
void pni_outfit_take_off(pn_world* world, pni_outfit** outfit);

/// The outfit that has this index now, which one must.
const pni_outfit* pni_outfit_at(const pn_world* world, uint32_t index);

/// The same, with its surfaces brought into line with the mesh and the images.
const pni_outfit* pni_outfit_ready(pn_world* world, uint32_t index);

/// Every outfit's index is below this.
size_t pni_outfit_limit(const pn_world* world);

/// Adds the wardrobe. It must be older than any resource that holds an outfit.
void pni_outfits_build(pn_world* world);

bool pni_outfit_fits_closely(const pni_outfit* outfit, const pn_appearance* look);

enum {
    PNI_MATERIAL_VALUES = offsetof(pn_material, metallic),
    PNI_MATERIAL_VALUES_SIZE = offsetof(pn_material, receive_shadows) + sizeof(bool) - PNI_MATERIAL_VALUES,
};

static inline bool pni_appearance_is_plain(const pn_appearance* look)
{
    const pn_material* material = &look->material;
    return !((uintptr_t)material->texture | (uintptr_t)material->normal_map |
             (uintptr_t)material->metallic_roughness_map | (uintptr_t)material->emissive_map |
             (uintptr_t)material->occlusion_map | look->materials.count);
}

/// The names are short, so this is quicker than a call of strcmp.
static inline bool pni_is_same_name(const char* a, const char* b)
{
    for (; a && b && *a == *b; a++, b++) {
        if (!*a) {
            return true;
        }
    }
    return a == b;
}

/// Whether pni_outfit_put_on would keep it. C writes components directly, so each is asked in each frame. It
/// changes nothing, and may run on any thread.
static inline bool pni_outfit_fits(const pni_outfit* outfit, const pn_appearance* look)
{
    if (!outfit || look->override != outfit->look.override ||
        look->cast_shadows != outfit->look.cast_shadows ||
        memcmp((const char*)&look->material + PNI_MATERIAL_VALUES,
               (const char*)&outfit->look.material + PNI_MATERIAL_VALUES, PNI_MATERIAL_VALUES_SIZE) != 0) {
        return false;
    }
    return (outfit->is_plain && pni_appearance_is_plain(look) && look->segments == outfit->look.segments &&
            look->rings == outfit->look.rings && pni_is_same_name(look->mesh, outfit->look.mesh)) ||
           pni_outfit_fits_closely(outfit, look);
}
