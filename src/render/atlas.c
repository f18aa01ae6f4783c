#include "render/atlas.h"

#include <epoxy/gl.h>

// Eight heights to each doubling: 1 to 16, then 18, 20 ... 32, then 36, 40 ...
static int shelf_height(int index)
{
    return index < 8 ? index + 1 : (index % 8 + 9) << (index / 8 - 1);
}

unsigned pni_pages_create(int width, int height, int pages)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, width, height, pages, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    return texture;
}

static void add_pages(pni_atlas* atlas)
{
    int page_count = PNI_MIN(atlas->page_count + atlas->page_count / 2 + 1, PNI_MAX_PAGES);
    GLuint texture = pni_pages_create(PNI_PAGE_SIDE, PNI_PAGE_SIDE, page_count);
    GLuint source;
    glGenFramebuffers(1, &source);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    for (int page = 0; page < atlas->page_count; page++) {
        glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, atlas->texture, 0, page);
        glCopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, page, 0, 0, PNI_PAGE_SIDE, atlas->page_tops[page]);
    }
    glDeleteFramebuffers(1, &source);
    glDeleteTextures(1, &atlas->texture);
    atlas->texture = texture;
    atlas->page_count = page_count;
}

// A shelf of up to twice the height will do. NULL when there is no room for a new one either.
static pni_atlas_shelf* find_shelf(pni_atlas* atlas, const pni_image* image)
{
    int lowest = 0;
    while (shelf_height(lowest) < image->height) {
        lowest++;
    }
    for (int index = lowest; index <= lowest + 8 && index < PNI_SHELF_HEIGHTS; index++) {
        if (atlas->shelves[index].room >= image->width) {
            return &atlas->shelves[index];
        }
    }
    for (int page = 0; page < PNI_MAX_PAGES; page++) {
        int top = atlas->page_tops[page];
        if (top + shelf_height(lowest) <= PNI_PAGE_SIDE) {
            atlas->page_tops[page] += shelf_height(lowest);
            atlas->shelves[lowest] = (pni_atlas_shelf){page, top, PNI_PAGE_SIDE};
            return &atlas->shelves[lowest];
        }
    }
    return NULL;
}

static pni_texels texels_at(int left, int top, int page, const pni_image* image)
{
    return (pni_texels){(uint16_t)left, (uint16_t)top, (uint16_t)(left + image->width),
                        (uint16_t)(top + image->height), (uint16_t)page};
}

bool pni_atlas_add(pni_atlas* atlas, pni_batch* batch, const pni_image* image, pni_region* region)
{
    if (image->width > PNI_PAGE_SIDE || image->height > PNI_PAGE_SIDE) {
        *region = (pni_region){pni_pages_create(image->width, image->height, 1), texels_at(0, 0, 0, image)};
    } else {
        pni_atlas_shelf* shelf = find_shelf(atlas, image);
        if (!shelf) {
            return false;
        }
        if (shelf->page == atlas->page_count) {
            pni_batch_flush(batch);
            add_pages(atlas);
        }
        *region = (pni_region){0, texels_at(PNI_PAGE_SIDE - shelf->room, shelf->top, shelf->page, image)};
        shelf->room -= image->width;
    }
    pni_atlas_update(atlas, image, region);
    return true;
}

void pni_atlas_update(const pni_atlas* atlas, const pni_image* image, const pni_region* region)
{
    const pni_texels* texels = &region->texels;
    glBindTexture(GL_TEXTURE_2D_ARRAY, pni_region_texture(atlas, region));
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, texels->left, texels->top, (GLint)texels->page, image->width,
                    image->height, 1, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
}

void pni_atlas_clear(pni_atlas* atlas)
{
    *atlas = (pni_atlas){.texture = atlas->texture, .page_count = atlas->page_count};
}

void pni_atlas_free(pni_atlas* atlas)
{
    glDeleteTextures(1, &atlas->texture);
    *atlas = (pni_atlas){0};
}
