// The sky on the GPU.
#pragma once

#include "render3d/sky_cube.h"

/// Starts as all zeros.
typedef struct pni_backdrop {
    pn_sky sky; ///< The world's, with its numbers within their ranges; or else an unseen grey one.
    bool is_gradient;
    pni_sky_cube cube; ///< Without its pixels.
    unsigned texture;
    uint64_t source; ///< A hash of what it was made from.
} pni_backdrop;

void pni_backdrop_update(pni_backdrop* backdrop, pn_world* world);

/// Of its texture, with the mipmaps.
size_t pni_backdrop_bytes(const pni_backdrop* backdrop);
