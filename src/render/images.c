// Images by name, and from pixels.
#include "assets/image.h"
#include "render/drawing.h"

const pn_image* pn_image_named(pn_world* world, const char* name)
{
    return (const pn_image*)pni_asset_use(world, PN_ASSET_IMAGE, name);
}

const pn_image* pn_image_create(pn_world* world, const char* name, int32_t width, int32_t height,
                                const pn_color* pixels)
{
    if (!name || !name[0] || !pixels) {
        pn_log(world, PN_LOG_FAULT, "pn_image_create needs a name and pixels");
        return NULL;
    }
    if (width < 1 || height < 1 || width > PNI_MAX_IMAGE_SIDE || height > PNI_MAX_IMAGE_SIDE ||
        width * height > PNI_MAX_IMAGE_PIXELS) {
        pn_log(world, PN_LOG_FAULT,
               "the image \"%.64s\" cannot be %d x %d; it may have 1 to %d pixels a side, and %d in all",
               name, width, height, PNI_MAX_IMAGE_SIDE, PNI_MAX_IMAGE_PIXELS);
        return NULL;
    }
    pni_asset* asset = pni_image_make_blank(world, name, width, height);
    memcpy(((pni_image*)asset->data)->pixels, pixels, (size_t)width * (size_t)height * sizeof *pixels);
    return (const pn_image*)asset;
}

void pn_image_destroy(pn_world* world, const pn_image* image)
{
    pni_asset* asset = pni_image_asset(image);
    if (asset && asset->made) {
        pni_asset_unmake(world, asset);
    } else if (asset) {
        pn_log(world, PN_LOG_WARNING, "the image \"%.64s\" is not from pn_image_create, so it stays",
               asset->name);
    }
}

pn_vec2 pn_image_size(pn_world* world, const pn_image* image)
{
    if (!image) {
        return (pn_vec2){0};
    }
    pni_asset_touch(world, pni_image_asset(image));
    const pni_image* picture = pni_image_asset(image)->data;
    return picture ? (pn_vec2){(float)picture->width, (float)picture->height} : (pn_vec2){0};
}
