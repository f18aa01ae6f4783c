// Materials, and the images that they use. An image that cannot be decoded is left out, with a warning.
#include "assets/gltf.h"

#include <limits.h>
#include <math.h>

enum {
    NEAREST = 9728,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

_Static_assert(PNI_COUNT(((pni_gltf_material*)0)->maps) == PNI_MAP_ROLES,
               "the adapter has a map for each role");

typedef struct decoded {
    bool is_tried;
    const pni_image* pixels;
} decoded;

static bool decode(pni_gltf_import* in, int index, pni_bytes bytes, decoded* result)
{
    pn_error cause;
    pni_image* pixels = pni_image_reader.decode(&bytes, &cause);
    if (!pixels) {
        const char* file = pni_gltf_source_of(&in->images.items[index]).file;
        pni_model_warn(in->model, PN_LOG_FAULT, 0, "image %d%s%.200s: %s", index, file ? ", " : "",
                       file ? file : "", cause.message);
        return pni_gltf_spend(in, (double)bytes.size);
    }
    result->pixels = pixels;
    pni_push(in->model->images, pixels);
    return pni_gltf_spend(in, (double)pni_image_reader.measure(pixels));
}

static bool read_image_view(pni_gltf_import* in, int index, decoded* result)
{
    const pni_value* view = pni_value_member(&in->images.items[index], "bufferView");
    double number;
    if (!view || !pni_value_to_number(view, &number)) {
        return pni_gltf_fail(in, "image %d needs a \"uri\" or a \"bufferView\"", index);
    }
    pni_gltf_bytes bytes;
    return pni_gltf_view_bytes(in, (int)PNI_CLAMP(number, INT_MIN, INT_MAX), &bytes) &&
           decode(in, index, (pni_bytes){(char*)bytes.items, bytes.count}, result);
}

static bool read_image(pni_gltf_import* in, int index, decoded* result)
{
    result->is_tried = true;
    const char* uri = pni_gltf_source_of(&in->images.items[index]).uri;
    if (!uri) {
        return read_image_view(in, index, result);
    }
    pni_bytes bytes;
    pn_error cause;
    if (!pni_gltf_fetch(in, uri, &bytes, &cause)) {
        pni_model_warn(in->model, PN_LOG_FAULT, 0, "%s", cause.message);
        return true;
    }
    bool is_read = decode(in, index, bytes, result);
    free(bytes.data);
    return is_read;
}

static pni_wrap wrap_of(int mode)
{
    if (mode == CLAMP_TO_EDGE) {
        return PNI_WRAP_CLAMP;
    }
    return mode == MIRRORED_REPEAT ? PNI_WRAP_MIRROR : PNI_WRAP_REPEAT;
}

static bool read_sampler(pni_gltf_import* in, int index, pni_texture* to)
{
    if (!pni_gltf_has(in, "sampler", index, in->file->samplers.count)) {
        return false;
    }
    const pni_gltf_sampler* sampler = &in->file->samplers.items[index];
    to->wrap_u = wrap_of(sampler->wrap_u);
    to->wrap_v = wrap_of(sampler->wrap_v);
    to->pixelated = sampler->magnification == NEAREST;
    return true;
}

static bool read_placement(pni_gltf_import* in, const pni_gltf_map* map, pni_texture* to)
{
    if (map->uv_set != 0 && map->uv_set != 1) {
        pni_model_warn(in->model, PN_LOG_WARNING, 0,
                       "%s: only two sets of texture coordinates are kept, so set %d "
                       "is replaced by the first",
                       in->subject, map->uv_set);
    }
    double sine = sin(map->rotation);
    double cosine = cos(map->rotation);
    const double numbers[] = {cosine * map->scale[0], -sine * map->scale[0], sine * map->scale[1],
                              cosine * map->scale[1], map->offset[0],        map->offset[1]};
    float axes[PNI_COUNT(numbers)];
    if (!pni_gltf_floats(in, "KHR_texture_transform", (pni_gltf_numbers){numbers, PNI_COUNT(numbers)},
                         PNI_COUNT(numbers), axes)) {
        return false;
    }
    to->along_u = (pn_vec2){axes[0], axes[1]};
    to->along_v = (pn_vec2){axes[2], axes[3]};
    to->origin = (pn_vec2){axes[4], axes[5]};
    to->second_uv = map->uv_set == 1;
    return true;
}

static bool read_map(pni_gltf_import* in, const pni_gltf_map* map, decoded* images, pni_texture* to)
{
    if (!pni_gltf_has(in, "texture", map->texture, in->file->textures.count)) {
        return false;
    }
    const pni_gltf_texture* texture = &in->file->textures.items[map->texture];
    if (texture->image == PNI_NO_INDEX) {
        return true; // an extension has it
    }
    if (!pni_gltf_has(in, "image", texture->image, in->images.count) ||
        (!images[texture->image].is_tried && !read_image(in, texture->image, &images[texture->image]))) {
        return false;
    }
    to->pixels = images[texture->image].pixels;
    return !to->pixels || (read_placement(in, map, to) &&
                           (texture->sampler == PNI_NO_INDEX || read_sampler(in, texture->sampler, to)));
}

static float within(double number, double low, double high)
{
    return (float)PNI_CLAMP(number, low, high);
}

static pn_vec3 color_of(const double* channels)
{
    return (pn_vec3){within(channels[0], 0, 1), within(channels[1], 0, 1), within(channels[2], 0, 1)};
}

static pn_alpha_mode alpha_mode_of(const char* name)
{
    if (pni_same_word(name, "MASK")) {
        return PN_ALPHA_CUTOUT;
    }
    return pni_same_word(name, "BLEND") ? PN_ALPHA_BLEND : PN_ALPHA_OPAQUE;
}

// tinygltf has seen to the lengths of the colours.
static pni_surface surface_of(const pni_gltf_material* material)
{
    const double largest_factor = 1e4;
    return (pni_surface){
        .color = color_of(material->color.items),
        .alpha = within(material->color.items[3], 0, 1),
        .emissive = pn_vec3_scale(color_of(material->emissive.items),
                                  within(material->emissive_strength, 0, largest_factor)),
        .metallic = within(material->metallic, 0, 1),
        .roughness = within(material->roughness, 0, 1),
        .normal_scale = within(material->normal_scale, -largest_factor, largest_factor),
        .occlusion_strength = within(material->occlusion_strength, 0, 1),
        .alpha_cutoff = within(material->alpha_cutoff, 0, largest_factor),
        .alpha_mode = alpha_mode_of(material->alpha_mode),
        .double_sided = material->double_sided,
        .unlit = material->unlit,
    };
}

bool pni_gltf_read_materials(pni_gltf_import* in)
{
    decoded* images = pni_alloc(in->images.count * sizeof *images);
    in->surfaces = pni_arena_alloc(&in->model->arena, in->file->materials.count * sizeof *in->surfaces);
    bool is_read = true;
    for (size_t i = 0; is_read && i < in->file->materials.count; i++) {
        const pni_gltf_material* material = &in->file->materials.items[i];
        pni_gltf_turn_to(in, "material", i, "");
        in->surfaces[i] = surface_of(material);
        for (int role = 0; is_read && role < PNI_MAP_ROLES; role++) {
            is_read = material->maps[role].texture == PNI_NO_INDEX ||
                      read_map(in, &material->maps[role], images, &in->surfaces[i].maps[role]);
        }
    }
    free(images);
    return is_read;
}
