#include "render3d/sky_cube.h"

#include "assets/mesh.h"
#include "base/numbers.h"

#include <math.h>

enum {
    GRADIENT_SIDE = 64,
    AMBIENT_SAMPLES = 32, // across a face
};

// Through the middle of a texel, in the world's space. It ends on the cube of side 2.
static pn_vec3 direction_of(int face, int column, int row, int side)
{
    float s = (2 * (float)column + 1) / (float)side - 1;
    float t = (2 * (float)row + 1) / (float)side - 1;
    const pn_vec3 directions[] = {{1, -t, s}, {-1, -t, -s}, {s, 1, -t}, {s, -1, t}, {s, -t, -1}, {-s, -t, 1}};
    return directions[face];
}

static uint8_t channel_between(uint8_t from, uint8_t to, float blend)
{
    return (uint8_t)((float)from + (float)(to - from) * blend + 0.5f);
}

static pn_color color_between(pn_color from, pn_color to, float blend)
{
    return (pn_color){channel_between(from.r, to.r, blend), channel_between(from.g, to.g, blend),
                      channel_between(from.b, to.b, blend), UINT8_MAX};
}

// The colour of the horizon gives way quickly above, and quicker still below.
static pn_color gradient_at(const pn_sky* sky, pn_vec3 direction)
{
    float rest = 1 - fabsf(direction.y) / sqrtf(pn_vec3_dot(direction, direction));
    float cube = rest * rest * rest;
    return direction.y > 0 ? color_between(sky->top_color, sky->horizon_color, cube)
                           : color_between(sky->ground_color, sky->horizon_color, cube * cube * cube);
}

static pn_color panorama_at(const pni_image* image, pn_vec3 direction)
{
    float across = (1.5f + atan2f(direction.x, -direction.z) / (2 * PNI_PI)) * (float)image->width - 0.5f;
    float down = atan2f(hypotf(direction.x, direction.z), direction.y) / PNI_PI * (float)image->height - 0.5f;
    down = PNI_CLAMP(down, 0, (float)image->height - 1);
    int left = (int)across % image->width;
    int right = (left + 1) % image->width;
    const pn_color* upper = image->pixels + (size_t)down * (size_t)image->width;
    const pn_color* lower = (int)down + 1 < image->height ? upper + image->width : upper;
    float blend = across - floorf(across);
    return color_between(color_between(upper[left], upper[right], blend),
                         color_between(lower[left], lower[right], blend), down - floorf(down));
}

static pn_color texel_at(const pn_sky* sky, const pni_sky_images* images, int face, int column, int row,
                         int side)
{
    if (images->kind == PNI_SKY_FACES) {
        const pni_image* image = images->faces[face].image->data;
        int x = images->faces[face].left + column * images->side / side;
        int y = images->faces[face].top + row * images->side / side;
        return image->pixels[y * image->width + x];
    }
    pn_vec3 direction = direction_of(face, column, row, side);
    return images->kind == PNI_SKY_PANORAMA ? panorama_at(images->faces[0].image->data, direction)
                                            : gradient_at(sky, direction);
}

// Spherical harmonics of the first three bands. Each weight is the square of a harmonic's constant, times the
// share of its band that a matt surface passes on, over the 4 pi of the sphere.
static void add_light(pni_sky_cube* cube, pn_vec3 n, pn_vec3 light)
{
    static const float weights[] = {1, 2, 2, 2, 15.0f / 4, 15.0f / 4, 15.0f / 4, 15.0f / 16, 5.0f / 16};
    const float terms[] = {
        1, n.x, n.y, n.z, n.x * n.y, n.y * n.z, n.z * n.x, n.x * n.x - n.y * n.y, 3 * n.z * n.z - 1};
    for (int i = 0; i < PNI_AMBIENT_TERMS; i++) {
        float weight = terms[i] * weights[i] / (4 * PNI_PI);
        cube->ambient[i][0] += light.x * weight;
        cube->ambient[i][1] += light.y * weight;
        cube->ambient[i][2] += light.z * weight;
    }
}

static void gather_light(pni_sky_cube* cube)
{
    float linear[UINT8_MAX + 1];
    for (int i = 0; i <= UINT8_MAX; i++) {
        linear[i] = pni_linear_of((uint8_t)i);
    }
    for (int i = 0; i < PNI_CUBE_FACES * AMBIENT_SAMPLES * AMBIENT_SAMPLES; i++) {
        int face = i / (AMBIENT_SAMPLES * AMBIENT_SAMPLES);
        int row = i / AMBIENT_SAMPLES % AMBIENT_SAMPLES;
        int column = i % AMBIENT_SAMPLES;
        int y = face * cube->side + (2 * row + 1) * cube->side / (2 * AMBIENT_SAMPLES);
        pn_color color = cube->pixels[y * cube->side + (2 * column + 1) * cube->side / (2 * AMBIENT_SAMPLES)];
        pn_vec3 direction = direction_of(face, column, row, AMBIENT_SAMPLES);
        float near = 1 / sqrtf(pn_vec3_dot(direction, direction));
        float solid_angle = 4.0f / (AMBIENT_SAMPLES * AMBIENT_SAMPLES) * near * near * near;
        add_light(cube, pn_vec3_scale(direction, near),
                  pn_vec3_scale((pn_vec3){linear[color.r], linear[color.g], linear[color.b]}, solid_angle));
    }
}

pni_sky_cube pni_sky_cube_make(const pn_sky* sky, const pni_sky_images* images, int largest_side)
{
    int side = images->kind == PNI_SKY_GRADIENT ? GRADIENT_SIDE : PNI_MIN(images->side, largest_side);
    pni_sky_cube cube = {side, pni_alloc(PNI_CUBE_FACES * (size_t)side * (size_t)side * sizeof(pn_color))};
    pn_color* next = cube.pixels;
    for (int face = 0; face < PNI_CUBE_FACES; face++) {
        for (int row = 0; row < side; row++) {
            for (int column = 0; column < side; column++) {
                *next++ = texel_at(sky, images, face, column, row, side);
            }
        }
    }
    gather_light(&cube);
    return cube;
}
