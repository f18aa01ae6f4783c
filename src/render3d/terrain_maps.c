#include "render3d/terrain_maps.h"

#include "base/numbers.h"
#include "render3d/textures.h"

#include <epoxy/gl.h>

static GLuint create_texture(GLenum target, GLint filter, GLint wrap)
{
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
    return name;
}

unsigned pni_noise_texture_create(void)
{
    const GLsizei side = 32;
    size_t count = (size_t)side * (size_t)side * (size_t)side;
    uint32_t* texels = pni_alloc(count * sizeof *texels);
    uint64_t seed = 0;
    for (size_t i = 0; i < count; i++) {
        texels[i] = (uint32_t)pni_random(&seed);
    }
    GLuint name = create_texture(GL_TEXTURE_3D, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, side, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glGenerateMipmap(GL_TEXTURE_3D);
    free(texels);
    return name;
}

void pni_terrain_maps_free(pni_terrain_maps* maps)
{
    glDeleteTextures(1, &maps->heights);
    glDeleteTextures(1, &maps->slopes);
    *maps = (pni_terrain_maps){0};
}

// Sobel's weights, which soften the terraces of an 8-bit image.
static pn_vec2 slope_at(const pni_ground* ground, int32_t column, int32_t row)
{
    const float largest_half = 65504;
    const int32_t x[] = {PNI_MAX(column - 1, 0), column, PNI_MIN(column + 1, ground->columns - 1)};
    const int32_t z[] = {PNI_MAX(row - 1, 0), row, PNI_MIN(row + 1, ground->rows - 1)};
    pn_vec2 rise = {0};
    for (int i = 0; i < 3; i++) {
        float weight = i == 1 ? 0.5f : 0.25f;
        rise.x += weight * (pni_ground_at(ground, x[2], z[i]) - pni_ground_at(ground, x[0], z[i]));
        rise.y += weight * (pni_ground_at(ground, x[i], z[2]) - pni_ground_at(ground, x[i], z[0]));
    }
    rise.x *= (float)(ground->columns - 1) / (float)(x[2] - x[0]);
    rise.y *= (float)(ground->rows - 1) / (float)(z[2] - z[0]);
    return (pn_vec2){PNI_CLAMP(rise.x, -largest_half, largest_half),
                     PNI_CLAMP(rise.y, -largest_half, largest_half)};
}

static void upload_heights(const pni_terrain_maps* maps, const pni_ground* ground, pn_terrain_area area)
{
    glBindTexture(GL_TEXTURE_2D, maps->heights);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, ground->columns);
    glTexSubImage2D(GL_TEXTURE_2D, 0, area.column, area.row, area.columns, area.rows, GL_RED, GL_FLOAT,
                    ground->samples + (size_t)area.row * (size_t)ground->columns + area.column);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

static void upload_slopes(const pni_terrain_maps* maps, const pni_ground* ground, pn_terrain_area area)
{
    pn_vec2* slopes = pni_resize(NULL, (size_t)area.columns * (size_t)area.rows * sizeof *slopes);
    pn_vec2* next = slopes;
    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        for (int32_t column = area.column; column < area.column + area.columns; column++) {
            *next++ = slope_at(ground, column, row);
        }
    }
    glBindTexture(GL_TEXTURE_2D, maps->slopes);
    glTexSubImage2D(GL_TEXTURE_2D, 0, area.column, area.row, area.columns, area.rows, GL_RG, GL_FLOAT,
                    slopes);
    glGenerateMipmap(GL_TEXTURE_2D);
    free(slopes);
}

bool pni_terrain_maps_follow(pni_terrain_maps* maps, const pni_ground* ground)
{
    if (maps->serial != ground->serial) {
        pni_terrain_maps_free(maps);
        if (PNI_MAX(ground->columns, ground->rows) > pni_largest_texture()) {
            return false;
        }
        maps->serial = ground->serial;
        size_t layer = (size_t)ground->columns * (size_t)ground->rows * sizeof(float); // or two halves
        maps->bytes = layer + layer * 4 / 3;
        maps->heights = create_texture(GL_TEXTURE_2D, GL_NEAREST, GL_CLAMP_TO_EDGE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, ground->columns, ground->rows, 0, GL_RED, GL_FLOAT, NULL);
        maps->slopes = create_texture(GL_TEXTURE_2D, GL_LINEAR_MIPMAP_LINEAR, GL_CLAMP_TO_EDGE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RG16F, ground->columns, ground->rows, 0, GL_RG, GL_FLOAT, NULL);
    }
    if (maps->version != ground->version) {
        pn_terrain_area area = pni_ground_changes(ground, maps->version);
        pn_terrain_area around = {area.column - 1, area.row - 1, area.columns + 2, area.rows + 2};
        upload_heights(maps, ground, area);
        upload_slopes(maps, ground, pni_ground_clip(ground, around));
        maps->version = ground->version;
    }
    return true;
}
