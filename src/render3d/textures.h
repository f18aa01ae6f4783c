// The images of 3D on the GPU, with mipmaps. Each goes when its asset's data does.
#pragma once

#include "assets/mesh.h"

enum {
    PNI_MAP_SLOTS = 8
};

/// Texture units. Unit 0 stays the active one, and anything may bind to it for an upload.
enum {
    PNI_UNIT_SKY = 1,
    PNI_UNIT_SHADOWS,
    PNI_UNIT_POSES,
    PNI_UNIT_MORPHS,
    PNI_UNIT_MAPS, ///< And on, for the samplers `map0` to `map7`.
};

typedef enum pni_texture_use {
    PNI_AS_DATA,
    PNI_AS_COLOR,       ///< It is sRGB, and a shader gets linear light.
    PNI_AS_SEE_THROUGH, ///< Likewise, and the colour of empty pixels does not fringe the rest.
    PNI_TEXTURE_USES,
} pni_texture_use;

typedef struct pni_uploaded_texture {
    unsigned name; ///< 0 if it is too large, which has been reported.
    bool has_alpha;

    // The cache's own.
    const void* source;
    pni_texture_use use;
    const pni_asset* owner;
    uint32_t version;
    size_t bytes;
    bool is_filmed;
} pni_uploaded_texture;

/// Starts as all zeros.
typedef struct pni_textures {
    PNI_ARRAY(pni_uploaded_texture*) all;
    pni_map by_source;
    unsigned samplers[2][3][3]; ///< By whether it is pixelated, and by its two wraps.
} pni_textures;

/// Makes it the shader's `mapN` for this slot. NULL if it has no image to show. `model` owns its `pixels`, if
/// it has those.
const pni_uploaded_texture* pni_textures_bind(pni_textures* textures, pn_world* world,
                                              const pni_texture* texture, const pni_asset* model,
                                              pni_texture_use use, int slot);

/// The sRGB texture of a camera's image, for it to draw into; or 0.
unsigned pni_textures_film(pni_textures* textures, pn_world* world, pni_asset* image);

/// Frees those whose assets have gone. Returns the bytes of the rest.
size_t pni_textures_trim(pni_textures* textures);
void pni_textures_free(pni_textures* textures);

/// Binds a texture, which then follows its own parameters.
void pni_texture_attach(int unit, unsigned target, unsigned name);

/// Leaves no sampler object on any unit.
void pni_textures_detach(void);

int pni_largest_texture(void);
