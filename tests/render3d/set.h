// 3D scenes on the test canvas that can be reasoned about. A metre is 10 pixels, and the origin is at (100,
// 50).
#pragma once

#include "assets/mesh.h"
#include "base/numbers.h"
#include "render/scenery.h"

/// No tone mapping, and no light from a sky.
#define PLAIN_CAMERA                                                                                        \
    "'Camera3D': {'projection': 'orthographic', 'tone_mapping': 'none'}, 'Sky': {'ambient': 0, 'visible': " \
    "false}"

/// +X is to the right, and +Y up.
#define FROM_THE_FRONT \
    "{'name': 'eye', 'transform': {'position': [0, 0, 20]}, 'components': {" PLAIN_CAMERA "}},"

/// +X is to the right, and +Z down.
#define FROM_ABOVE                                                                                   \
    "{'name': 'eye', 'transform': {'position': [0, 20, 0], 'rotation': [-90, 0, 0]}, 'components': " \
    "{" PLAIN_CAMERA "}},"

#define SUN(rotation) "{'name': 'sun', 'transform': {'rotation': " rotation "}, 'components': {'Light': {}}},"
#define FLOOR                                                                                               \
    "{'name': 'floor', 'components': {'MeshRenderer': {'mesh': 'plane', 'size': [40, 0, 40], 'roughness': " \
    "1}}},"

/// An actor named "it".
#define MESH(transform, fields) \
    "{'name': 'it', 'transform': {" transform "}, 'components': {'MeshRenderer': {" fields "}}},"

/// The linear red of a pixel.
static inline float light_at(const pni_image* picture, int x, int y)
{
    return pni_linear_of(pixel_at(picture, x, y).r);
}

/// A rough white surface gives back a little less than the cosine of the light, for its gloss.
#define assert_light(picture, x, y, expected) \
    assert_float_equal(light_at(picture, x, y), (expected)*0.97f, 0.025f)

static inline bool is_about(pn_color a, pn_color b)
{
    return abs(a.r - b.r) <= 2 && abs(a.g - b.g) <= 2 && abs(a.b - b.b) <= 2;
}

/// How many pixels differ from those of an earlier picture, which this frees.
static inline int differences_from(pn_color* earlier, const pni_image* picture)
{
    int count = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        count += !is_about(earlier[i], picture->pixels[i]);
    }
    free(earlier);
    return count;
}

static inline pn_color* copy_of(const pni_image* picture)
{
    size_t size = (size_t)picture->width * (size_t)picture->height * sizeof(pn_color);
    return memcpy(pni_alloc(size), picture->pixels, size);
}
