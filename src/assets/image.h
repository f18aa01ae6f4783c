// PNG and JPEG files. The name "" is a white square of 8 x 8.
#pragma once

#include "assets/assets.h"

enum {
    PNI_MAX_IMAGE_SIDE = 16384,
    PNI_MAX_IMAGE_PIXELS = 8192 * 8192,
};

typedef struct pni_image {
    int width;
    int height;
    pn_color* pixels;  ///< Rows from the top. Released with free.
    uint8_t* fine_red; ///< Of a 16-bit file, the low byte of each red, which heightmaps need; or NULL.
} pni_image;

extern const pni_reader pni_image_reader;

/// pni_asset_make for an image that is all zeros.
pni_asset* pni_image_make_blank(pn_world* world, const char* name, int width, int height);

bool pni_image_write_png(const pni_image* image, const char* path, pn_error* error);
