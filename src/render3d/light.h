// What the rest of the engine may ask of lights, the sky and fog beyond the public API.
#pragma once

#include "assets/assets.h"
#include "pinion/light.h"

enum {
    PNI_MAX_CASCADES = 4,
    PNI_MAX_SHADOW_SIZE = 4096,
    PNI_CUBE_FACES = 6,
};

/// The one that counts, or NULL.
const pn_sky* pni_sky_of(pn_world* world);
const pn_fog* pni_fog_of(pn_world* world);

/// Where each face of a sky comes from.
typedef struct pni_sky_images {
    enum {
        PNI_SKY_GRADIENT, ///< Also for images that cannot be used.
        PNI_SKY_PANORAMA, ///< The first image is all of it.
        PNI_SKY_FACES,
    } kind;
    int side; ///< Of a face, in pixels.
    struct {
        const pni_asset* image;
        int left, top;
    } faces[PNI_CUBE_FACES];
} pni_sky_images;

/// Loads them, and reports what is wrong with them.
pni_sky_images pni_sky_images_of(pn_world* world, const pn_sky* sky);

/// A system.
void pni_sky_load(pn_world* world, void* context);
