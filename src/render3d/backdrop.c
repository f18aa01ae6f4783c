#include "render3d/backdrop.h"

#include "base/numbers.h"
#include "ecs/field.h"

#include <epoxy/gl.h>

static pn_sky sky_of(pn_world* world)
{
    const pn_sky* own = pni_sky_of(world);
    pn_sky sky = {{176, 178, 184}, {160, 160, 162}, {104, 102, 100}, .brightness = 1, .ambient = 0.7f};
    if (own) {
        sky = *own;
        pni_fields_clamp(&pn_sky_type, &sky);
    }
    return sky;
}

static uint64_t source_of(const pn_sky* sky, const pni_sky_images* images)
{
    const pn_color colors[] = {sky->top_color, sky->horizon_color, sky->ground_color};
    uint64_t hash = pni_mix_bytes(0, colors, images->kind == PNI_SKY_GRADIENT ? sizeof colors : 0);
    for (int i = 0; images->kind != PNI_SKY_GRADIENT && i < PNI_CUBE_FACES && images->faces[i].image; i++) {
        hash = pni_mix(pni_mix(hash, images->faces[i].image->index), images->faces[i].image->version);
    }
    return hash;
}

static void upload(pni_backdrop* self)
{
    if (!self->texture) {
        glGenTextures(1, &self->texture);
    }
    int side = self->cube.side;
    glBindTexture(GL_TEXTURE_CUBE_MAP, self->texture);
    for (size_t face = 0; face < PNI_CUBE_FACES; face++) {
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face, 0, GL_SRGB8_ALPHA8, side, side, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, self->cube.pixels + face * (size_t)side * (size_t)side);
    }
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
}

void pni_backdrop_update(pni_backdrop* self, pn_world* world)
{
    self->sky = sky_of(world);
    pni_sky_images images = pni_sky_images_of(world, &self->sky);
    uint64_t source = source_of(&self->sky, &images);
    self->is_gradient = images.kind == PNI_SKY_GRADIENT;
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    if (!self->texture || source != self->source) {
        GLint largest = 0;
        glGetIntegerv(GL_MAX_CUBE_MAP_TEXTURE_SIZE, &largest);
        self->source = source;
        self->cube = pni_sky_cube_make(&self->sky, &images, largest);
        upload(self);
        free(self->cube.pixels);
        self->cube.pixels = NULL;
    }
}

size_t pni_backdrop_bytes(const pni_backdrop* self)
{
    return (size_t)self->cube.side * (size_t)self->cube.side * PNI_CUBE_FACES * sizeof(pn_color) * 4 / 3;
}
