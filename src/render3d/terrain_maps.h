// A terrain's grid on the GPU.
#pragma once

#include "geometry/terrain.h"

/// Both textures have a texel for each sample. Starts as all zeros.
typedef struct pni_terrain_maps {
    unsigned heights;
    unsigned slopes; ///< Along X and Z, as the rise over the whole grid. It has mipmaps.
    uint64_t serial, version;
    size_t bytes;
} pni_terrain_maps;

/// Uploads what has changed. False if the grid is too large for the card.
bool pni_terrain_maps_follow(pni_terrain_maps* maps, const pni_ground* ground);
void pni_terrain_maps_free(pni_terrain_maps* maps);

/// A 3D texture of four channels of noise, which repeats.
unsigned pni_noise_texture_create(void);
