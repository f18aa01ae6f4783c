#include "render3d/textures.h"

#include <epoxy/gl.h>

typedef struct source_key {
    const void* source;
    uintptr_t use;
} source_key;

int pni_largest_texture(void)
{
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

static void attach(int unit, GLenum target, GLuint name, GLuint sampler)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(target, name);
    glBindSampler((GLuint)unit, sampler);
    glActiveTexture(GL_TEXTURE0);
}

void pni_texture_attach(int unit, unsigned target, unsigned name)
{
    attach(unit, target, name, 0);
}

void pni_textures_detach(void)
{
    for (GLuint slot = 0; slot < PNI_MAP_SLOTS; slot++) {
        glBindSampler(PNI_UNIT_MAPS + slot, 0);
    }
}

// Mesa's software renderer offers it, but then takes seconds over one frame of textured ground.
static bool has_fast_anisotropy(void)
{
    return epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic") &&
           !strstr((const char*)glGetString(GL_RENDERER), "llvmpipe");
}

static GLuint sampler_of(pni_textures* self, const pni_texture* texture)
{
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const float anisotropy = 8;
    GLuint* sampler = &self->samplers[texture->pixelated][texture->wrap_u][texture->wrap_v];
    if (!*sampler) {
        glGenSamplers(1, sampler);
        glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, texture->pixelated ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[texture->wrap_u]);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[texture->wrap_v]);
        if (!texture->pixelated && has_fast_anisotropy()) {
            glSamplerParameterf(*sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
        }
    }
    return *sampler;
}

// Filtering mixes empty pixels into their neighbours, and they are mostly black. This gives a copy in which
// they have the mean colour of the rest, or NULL if no pixel has alpha.
static pn_color* without_fringes(const pni_image* image)
{
    size_t count = (size_t)image->width * (size_t)image->height;
    uint64_t sums[4] = {0};
    for (size_t i = 0; i < count; i++) {
        pn_color pixel = image->pixels[i];
        sums[0] += (uint64_t)pixel.r * pixel.a;
        sums[1] += (uint64_t)pixel.g * pixel.a;
        sums[2] += (uint64_t)pixel.b * pixel.a;
        sums[3] += pixel.a;
    }
    if (sums[3] == count * UINT8_MAX) {
        return NULL;
    }
    uint64_t weight = PNI_MAX(sums[3], 1);
    pn_color mean = {(uint8_t)(sums[0] / weight), (uint8_t)(sums[1] / weight), (uint8_t)(sums[2] / weight)};
    pn_color* copy = pni_alloc(count * sizeof *copy);
    for (size_t i = 0; i < count; i++) {
        copy[i] = image->pixels[i].a ? image->pixels[i] : mean;
    }
    return copy;
}

static void upload(pni_uploaded_texture* texture, pn_world* world, const pni_image* image)
{
    glDeleteTextures(1, &texture->name);
    texture->name = 0;
    texture->bytes = 0;
    if (PNI_MAX(image->width, image->height) > pni_largest_texture()) {
        pn_log_at(world, PN_LOG_FAULT, texture->owner->path, 0,
                  "this graphics card takes images of up to %d pixels a side", pni_largest_texture());
        return;
    }
    pn_color* mended = texture->use == PNI_AS_SEE_THROUGH ? without_fringes(image) : NULL;
    glGenTextures(1, &texture->name);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glTexImage2D(GL_TEXTURE_2D, 0, texture->use == PNI_AS_DATA ? GL_RGBA8 : GL_SRGB8_ALPHA8, image->width,
                 image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, mended ? mended : image->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    texture->has_alpha = mended;
    texture->bytes = (size_t)image->width * (size_t)image->height * sizeof(pn_color) * 4 / 3;
    free(mended);
}

static pni_uploaded_texture* fetch(pni_textures* self, pn_world* world, source_key key,
                                   const pni_asset* owner, const pni_image* image)
{
    pni_uploaded_texture* texture = pni_map_find(&self->by_source, &key, sizeof key);
    if (!texture) {
        texture = pni_alloc(sizeof *texture);
        texture->source = key.source;
        texture->use = (pni_texture_use)key.use;
        pni_map_insert(&self->by_source, &key, sizeof key, texture);
        pni_push(self->all, texture);
    }
    if (texture->owner != owner || texture->version != owner->version) {
        texture->owner = owner;
        texture->version = owner->version;
        texture->is_filmed = false;
        upload(texture, world, image);
    }
    return texture;
}

static const pni_uploaded_texture* fetch_asset(pni_textures* self, pn_world* world, pni_asset* asset,
                                               pni_texture_use use)
{
    if (asset->dormant) {
        pni_asset_wake(world, asset);
    }
    source_key key = {asset, PNI_AS_COLOR};
    const pni_uploaded_texture* filmed =
        asset->made ? pni_map_find(&self->by_source, &key, sizeof key) : NULL;
    key.use = filmed && filmed->is_filmed ? PNI_AS_COLOR : use;
    return asset->data ? fetch(self, world, key, asset, asset->data) : NULL;
}

const pni_uploaded_texture* pni_textures_bind(pni_textures* self, pn_world* world, const pni_texture* texture,
                                              const pni_asset* model, pni_texture_use use, int slot)
{
    const pni_uploaded_texture* found = NULL;
    if (texture->pixels) {
        found = fetch(self, world, (source_key){texture->pixels, use}, model, texture->pixels);
    } else if (texture->asset) {
        found = fetch_asset(self, world, texture->asset, use);
    }
    if (!found || !found->name) {
        return NULL;
    }
    attach(PNI_UNIT_MAPS + slot, GL_TEXTURE_2D, found->name, sampler_of(self, texture));
    return found;
}

unsigned pni_textures_film(pni_textures* self, pn_world* world, pni_asset* image)
{
    pni_uploaded_texture* texture = fetch(self, world, (source_key){image, PNI_AS_COLOR}, image, image->data);
    texture->is_filmed = true;
    return texture->name;
}

static void free_texture(void* data)
{
    glDeleteTextures(1, &((pni_uploaded_texture*)data)->name);
    free(data);
}

size_t pni_textures_trim(pni_textures* self)
{
    size_t bytes = 0;
    size_t kept = 0;
    for (size_t i = 0; i < self->all.count; i++) {
        pni_uploaded_texture* texture = self->all.items[i];
        if (texture->owner->data && texture->owner->version == texture->version) {
            bytes += texture->bytes;
            self->all.items[kept++] = texture;
        } else {
            pni_map_erase(&self->by_source, &(source_key){texture->source, texture->use}, sizeof(source_key));
            free_texture(texture);
        }
    }
    self->all.count = kept;
    return bytes;
}

void pni_textures_free(pni_textures* self)
{
    pni_map_free(&self->by_source, free_texture);
    free(self->all.items);
    glDeleteSamplers(sizeof self->samplers / sizeof(GLuint), &self->samplers[0][0][0]);
}
