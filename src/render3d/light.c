// The Light, Sky and Fog components.
#include "render3d/light.h"

#include "assets/image.h"
#include "ecs/field.h"
#include "scene/shape.h"

#define LIGHT(member, kind) PN_FIELD(pn_light, member, kind)

static const pn_field light_fields[] = {
    {LIGHT(kind, PN_ENUM), .choices = (const char* const[]){"directional", "point", "spot", NULL},
     .doc = "Like the sun, a bulb or a torch."},
    {LIGHT(color, PN_COLOR), .initial = 255, .doc = "Its alpha is ignored."},
    {LIGHT(intensity, PN_FLOAT), .initial = 1, .max = 1e6,
     .doc = "At 1, a white surface that faces it from close by is white."},
    {LIGHT(range, PN_FLOAT), .initial = 10, .max = 1e6, .unit = "m",
     .doc = "Where a point or spot light has faded out."},
    {LIGHT(angle, PN_FLOAT), .initial = 60, .min = 0.1, .max = 170, .unit = "degrees",
     .doc = "Across a spot light's cone."},
    {LIGHT(softness, PN_FLOAT), .initial = 0.25, .max = 1, .doc = "The share of that over which it fades."},
    {LIGHT(cast_shadows, PN_BOOL), .initial = true, .doc = "Each map draws the scene once more."},
    {LIGHT(shadow_size, PN_INT), .max = PNI_MAX_SHADOW_SIZE, .unit = "pixels",
     .doc = "Of each map, rounded up to a power of two; 0 for 1024, or 512 for a point light's six."},
    {LIGHT(cascades, PN_INT), .initial = PNI_MAX_CASCADES, .min = 1, .max = PNI_MAX_CASCADES,
     .doc = "The maps of a directional light, from near to far."},
    {LIGHT(shadow_distance, PN_FLOAT), .max = 1e6, .unit = "m",
     .doc = "From the camera, within which they cover all that is seen. Less is sharper. 0 for 50, or under "
            "an orthographic one for 50 times `cascades`."},
    {LIGHT(shadow_bias, PN_FLOAT), .initial = 1, .max = 100,
     .doc = "More cures stripes on lit surfaces, and less cures gaps at the feet of shadows."},
    {0},
};

const pn_type pn_light_type = {
    PN_TYPE(pn_light, "Light"),
    .doc = "Lights the 3D world, along its actor's -Z.",
    .fields = light_fields,
    .internal_offset = offsetof(pn_light, internal),
    .disabled_offset = offsetof(pn_light, internal.disabled),
    .yields = true,
    .replicated = true,
};

// The internal part of both types starts with a serial.
static const void* newest(pn_world* world, const pn_type* type)
{
    const char* found = NULL;
    uint32_t latest = 0;
    PN_FOR_EACH (it, world, .with = {type}) {
        const char* data = it.components[0];
        uint32_t serial = *(const uint32_t*)(data + type->internal_offset);
        if (!data[type->disabled_offset] && serial >= latest) {
            found = data;
            latest = serial;
        }
    }
    return found;
}

const pn_sky* pni_sky_of(pn_world* world)
{
    return newest(world, &pn_sky_type);
}

const pn_fog* pni_fog_of(pn_world* world)
{
    return newest(world, &pn_fog_type);
}

static pni_sky_images six_images(pn_world* world, const pn_list* names)
{
    if (names->count != PNI_CUBE_FACES) {
        pn_log(world, PN_LOG_FAULT, "a Sky needs 6 faces, not %zu: right, left, top, bottom, front and back",
               names->count);
        return (pni_sky_images){0};
    }
    pni_sky_images images = {PNI_SKY_FACES};
    for (int face = 0; face < PNI_CUBE_FACES; face++) {
        const pni_asset* asset =
            pni_asset_use(world, PN_ASSET_IMAGE, pni_text_of(((char**)names->items)[face]));
        const pni_image* image = asset->data;
        images.side = face == 0 && image ? image->width : images.side;
        images.faces[face].image = asset;
        if (image && images.side > 0 && (image->width != images.side || image->height != images.side)) {
            pn_log(world, PN_LOG_FAULT,
                   "the faces of a Sky must be squares of one size, and \"%.64s\" is %d x %d", asset->name,
                   image->width, image->height);
            image = NULL;
        }
        images.kind = image ? images.kind : PNI_SKY_GRADIENT;
    }
    return images;
}

static pni_sky_images one_image(pn_world* world, const pni_asset* asset)
{
    static const struct {
        int columns, rows;
        int cells[PNI_CUBE_FACES]; // in reading order
    } layouts[] = {{4, 3, {6, 4, 1, 9, 5, 7}}, {6, 1, {0, 1, 2, 3, 4, 5}}, {1, 6, {0, 1, 2, 3, 4, 5}}};
    const pni_image* image = asset->data;
    if (image->width == 2 * image->height) {
        return (pni_sky_images){PNI_SKY_PANORAMA, PNI_MAX(image->width / 4, 1), {{asset}}};
    }
    for (size_t i = 0; i < PNI_COUNT(layouts); i++) {
        int columns = layouts[i].columns;
        pni_sky_images images = {PNI_SKY_FACES, image->width / columns};
        for (int face = 0; face < PNI_CUBE_FACES; face++) {
            images.faces[face].image = asset;
            images.faces[face].left = layouts[i].cells[face] % columns * images.side;
            images.faces[face].top = layouts[i].cells[face] / columns * images.side;
        }
        if (image->width == images.side * columns && image->height == images.side * layouts[i].rows) {
            return images;
        }
    }
    pn_log_at(
        world, PN_LOG_FAULT, asset->path, 0,
        "a Sky's image is a panorama of 2:1, or faces in a cross of 4:3, a row of 6:1 or a column of 1:6; "
        "\"%.64s\" is %d x %d",
        asset->name, image->width, image->height);
    return (pni_sky_images){0};
}

pni_sky_images pni_sky_images_of(pn_world* world, const pn_sky* sky)
{
    if (sky->faces.count > 0) {
        return six_images(world, &sky->faces);
    }
    const pni_asset* asset =
        pni_text_of(sky->image)[0] ? pni_asset_use(world, PN_ASSET_IMAGE, sky->image) : NULL;
    return asset && asset->data ? one_image(world, asset) : (pni_sky_images){0};
}

void pni_sky_load(pn_world* world, void* context)
{
    (void)context;
    const pn_sky* sky = pni_sky_of(world);
    if (sky) {
        pni_sky_images_of(world, sky);
    }
}

static void add_sky(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    ((pn_sky*)data)->internal.serial = pni_next_draw_serial(world);
}

#define SKY(member, kind) PN_FIELD(pn_sky, member, kind)
#define HAZE 0xc4daeeff

static const pn_field sky_fields[] = {
    {SKY(top_color, PN_COLOR), .initial = 0x4a86d8ff, .doc = "Of the gradient."},
    {SKY(horizon_color, PN_COLOR), .initial = HAZE, .doc = "Likewise."},
    {SKY(ground_color, PN_COLOR), .initial = 0x78726aff, .doc = "Likewise."},
    {SKY(image, PN_TEXT), .asset = PN_ASSET_IMAGE,
     .doc = "In its place: a panorama of 2:1, or six faces as a cross of 4:3 or in a row or column."},
    {SKY(faces, PN_LIST), .element = &pn_text_item, .asset = PN_ASSET_IMAGE,
     .doc = "Or six images: right, left, top, bottom, front and back."},
    {SKY(brightness, PN_FLOAT), .initial = 1, .max = 100, .doc = "Multiplies it."},
    {SKY(ambient, PN_FLOAT), .initial = 0.7, .max = 100, .doc = "Multiplies the light that it gives."},
    {SKY(ambient_color, PN_COLOR), .doc = "That light is of this colour instead, by the share of its alpha."},
    {SKY(sun_size, PN_FLOAT), .initial = 2, .max = 90, .unit = "degrees",
     .doc = "Of the first directional light's disc on a gradient."},
    {SKY(visible, PN_BOOL), .initial = true, .doc = "When false it only lights, and the background shows."},
    {0},
};

const pn_type pn_sky_type = {
    PN_TYPE(pn_sky, "Sky"),
    .doc = "The background of the 3D world, its ambient light and its reflections. Of several, the newest "
           "counts.",
    .fields = sky_fields,
    .on_add = add_sky,
    .internal_offset = offsetof(pn_sky, internal),
    .disabled_offset = offsetof(pn_sky, internal.disabled),
    .yields = true,
    .replicated = true,
};

static void add_fog(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    ((pn_fog*)data)->internal.serial = pni_next_draw_serial(world);
}

#define FOG(member, kind) PN_FIELD(pn_fog, member, kind)

static const pn_field fog_fields[] = {
    {FOG(kind, PN_ENUM),
     .choices = (const char* const[]){"linear", "exponential", "exponential_squared", NULL},
     .doc = "How it thickens with distance."},
    {FOG(color, PN_COLOR), .initial = HAZE, .doc = "Its alpha is the most that it hides."},
    {FOG(start, PN_FLOAT), .max = 1e9, .unit = "m", .doc = "How far from the camera it begins."},
    {FOG(end, PN_FLOAT), .initial = 100, .max = 1e9, .unit = "m", .doc = "Where linear fog hides all."},
    {FOG(density, PN_FLOAT), .initial = 0.02, .max = 1000, .unit = "1/m", .doc = "Of exponential fog."},
    {FOG(horizon, PN_FLOAT), .initial = 10, .max = 90, .unit = "degrees",
     .doc = "How far up the Sky it reaches. With 0 it leaves the sky alone."},
    {0},
};

const pn_type pn_fog_type = {
    PN_TYPE(pn_fog, "Fog"),
    .doc = "Fades the 3D world with distance. Of several, the newest counts.",
    .fields = fog_fields,
    .on_add = add_fog,
    .internal_offset = offsetof(pn_fog, internal),
    .disabled_offset = offsetof(pn_fog, internal.disabled),
    .yields = true,
    .replicated = true,
};
