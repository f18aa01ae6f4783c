// What the engine does with vectors beyond pinion/matrix.h.
#pragma once

#include "pinion/matrix.h"

#include <math.h>

static inline bool pni_vec2_same(pn_vec2 a, pn_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool pni_vec3_same(pn_vec3 a, pn_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool pni_vec3_is_finite(pn_vec3 vector)
{
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static inline pn_vec2 pni_vec3_flat(pn_vec3 vector)
{
    return (pn_vec2){vector.x, vector.y};
}

static inline pn_vec3 pni_vec3_absolute(pn_vec3 vector)
{
    return (pn_vec3){fabsf(vector.x), fabsf(vector.y), fabsf(vector.z)};
}

static inline pn_vec3 pni_vec3_at(const float* numbers)
{
    return (pn_vec3){numbers[0], numbers[1], numbers[2]};
}

static inline pn_vec3 pni_vec3_multiply(pn_vec3 a, pn_vec3 b)
{
    return (pn_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline bool pni_vec3_is_zero(pn_vec3 vector)
{
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

/// -1 for each negative number, and otherwise 1.
static inline pn_vec3 pni_vec3_signs(pn_vec3 vector)
{
    return (pn_vec3){vector.x < 0 ? -1.0f : 1.0f, vector.y < 0 ? -1.0f : 1.0f, vector.z < 0 ? -1.0f : 1.0f};
}
