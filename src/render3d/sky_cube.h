// A sky as six square faces, and the light that it gives. Nothing here knows OpenGL.
#pragma once

#include "render3d/light.h"

enum {
    PNI_AMBIENT_TERMS = 9
};

/// In OpenGL's order. Its space is left-handed, so its +Z is the world's -Z.
typedef struct pni_sky_cube {
    int side;
    pn_color* pixels; ///< Face after face. Released with free.

    /// The light on a surface is the sum of these times 1, x, y, z, xy, yz, zx, xx - yy and 3zz - 1 of its
    /// normal.
    float ambient[PNI_AMBIENT_TERMS][4];
} pni_sky_cube;

/// `images` are those of the sky.
pni_sky_cube pni_sky_cube_make(const pn_sky* sky, const pni_sky_images* images, int largest_side);
