// Images and glyphs share the pages of one array texture, so that any mix of them is one draw call.
#pragma once

#include "assets/image.h"
#include "render/batch.h"

enum {
    PNI_PAGE_SIDE = 2048,
    PNI_MAX_PAGES = 32,
    PNI_SHELF_HEIGHTS = 72,
};

/// Where an image is on the GPU.
typedef struct pni_region {
    unsigned own_texture; ///< Of an image too large for a page; otherwise 0.
    pni_texels texels;
} pni_region;

/// A strip across a page, filled from the left.
typedef struct pni_atlas_shelf {
    int page;
    int top;
    int room; ///< At its right.
} pni_atlas_shelf;

/// Starts as all zeros, and takes no memory until the first image.
typedef struct pni_atlas {
    unsigned texture;
    int page_count;
    int page_tops[PNI_MAX_PAGES];               ///< Where each page's next shelf goes.
    pni_atlas_shelf shelves[PNI_SHELF_HEIGHTS]; ///< The newest of each height.
} pni_atlas;

/// An array texture, which is left bound.
unsigned pni_pages_create(int width, int height, int pages);

/// False when every page is full. Growing replaces the texture, so that first flushes the batch.
bool pni_atlas_add(pni_atlas* atlas, pni_batch* batch, const pni_image* image, pni_region* region);

/// The image must have the size of the region.
void pni_atlas_update(const pni_atlas* atlas, const pni_image* image, const pni_region* region);

/// Frees the pages for reuse. Regions with their own texture stay.
void pni_atlas_clear(pni_atlas* atlas);

/// Leaves it empty, and fit for use.
void pni_atlas_free(pni_atlas* atlas);

static inline unsigned pni_region_texture(const pni_atlas* atlas, const pni_region* region)
{
    return region->own_texture ? region->own_texture : atlas->texture;
}
