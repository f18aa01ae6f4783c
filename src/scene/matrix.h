// The arithmetic under transforms. What the transform pass needs for every entity is inline.
#pragma once

#include "pinion/matrix.h"

#include <math.h>
#include <string.h>

/// Up to this many degrees, pni_sine_cosine can take whole quarter turns away without rounding.
#define PNI_ANGLE_LIMIT 1e7f

typedef struct pni_sine_cosine {
    float sine, cosine;
} pni_sine_cosine;

static inline uint32_t pni_float_bits(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline float pni_bits_float(uint32_t bits)
{
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/// It has no branch and calls no library, so a loop around it vectorises and every machine agrees.
static inline pni_sine_cosine pni_sine_cosine_of(float degrees)
{
    // A float of this size has no fraction: adding it rounds, and leaves the count in the lowest bits.
    const float rounder = 0x1.8p23f;
    float rounded = degrees * (1.0f / 90) + rounder;
    uint32_t quarters = pni_float_bits(rounded);
    float x = (degrees - (rounded - rounder) * 90) * 0.017453292519943295f;

    // Within an eighth of a turn, these terms of the Taylor series fill a float.
    float square = x * x;
    float odd = -1.0f / 6 + square * (1.0f / 120 + square * (-1.0f / 5040 + square * (1.0f / 362880)));
    float even = -1.0f / 2 + square * (1.0f / 24 + square * (-1.0f / 720 + square * (1.0f / 40320)));
    uint32_t sine = pni_float_bits(x + x * square * odd);
    uint32_t cosine = pni_float_bits(1 + square * even);

    // Each quarter turn takes (sine, cosine) to (cosine, -sine).
    uint32_t swap = (sine ^ cosine) & (0u - (quarters & 1));
    return (pni_sine_cosine){
        pni_bits_float(sine ^ swap ^ (quarters & 2) << 30),
        pni_bits_float(cosine ^ swap ^ ((quarters + 1) & 2) << 30),
    };
}

/// The same angle within PNI_ANGLE_LIMIT.
static inline float pni_angle_reduce(float degrees)
{
    return fabsf(degrees) > PNI_ANGLE_LIMIT ? fmodf(degrees, 360) : degrees;
}

/// For angles within PNI_ANGLE_LIMIT.
static inline pn_matrix pni_matrix_of_reduced(pn_pose pose)
{
    pni_sine_cosine x = pni_sine_cosine_of(pose.rotation.x);
    pni_sine_cosine y = pni_sine_cosine_of(pose.rotation.y);
    pni_sine_cosine z = pni_sine_cosine_of(pose.rotation.z);

    // These are the X and Y axes before the turn about Z mixes them.
    pn_vec3 right = {y.cosine, 0, -y.sine};
    pn_vec3 up = {x.sine * y.sine, x.cosine, x.sine * y.cosine};
    pn_vec3 back = {x.cosine * y.sine, -x.sine, x.cosine * y.cosine};
    return (pn_matrix){
        pn_vec3_scale(pn_vec3_add(pn_vec3_scale(right, z.cosine), pn_vec3_scale(up, z.sine)), pose.scale.x),
        pn_vec3_scale(pn_vec3_subtract(pn_vec3_scale(up, z.cosine), pn_vec3_scale(right, z.sine)),
                      pose.scale.y),
        pn_vec3_scale(back, pose.scale.z),
        pose.position,
    };
}

static inline pn_vec3 pni_matrix_vector(const pn_matrix* matrix, pn_vec3 vector)
{
    return pn_vec3_add(pn_vec3_add(pn_vec3_scale(matrix->x, vector.x), pn_vec3_scale(matrix->y, vector.y)),
                       pn_vec3_scale(matrix->z, vector.z));
}

static inline pn_matrix pni_matrix_multiply(const pn_matrix* outer, const pn_matrix* inner)
{
    return (pn_matrix){
        pni_matrix_vector(outer, inner->x),
        pni_matrix_vector(outer, inner->y),
        pni_matrix_vector(outer, inner->z),
        pn_vec3_add(pni_matrix_vector(outer, inner->origin), outer->origin),
    };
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

/// In double precision, where no float overflows.
double pni_vec3_length(pn_vec3 vector);

/// Gives an axis of zero length a unit one that is square to the others, so that a flat space has an inverse.
pn_matrix pni_matrix_inflate(pn_matrix matrix);

/// pn_matrix_to_pose, with the mirrored axes, the whole turns and the very numbers of `near` where they fit.
pn_pose pni_matrix_to_pose_near(pn_matrix matrix, pn_pose near);

// matrix_rotation.c. A rotation is Euler angles.

pn_matrix pni_rotation_matrix(pn_vec3 rotation);

/// `axes` are of unit length, square to each other and right-handed.
pn_vec3 pni_rotation_of_axes(pn_matrix axes);

/// `inner`, then `outer`. Turns about one axis are added, and so are neither rounded twice nor wrapped.
pn_vec3 pni_rotation_combine(pn_vec3 outer, pn_vec3 inner);

/// The `inner` that makes `whole` with `outer`.
pn_vec3 pni_rotation_remainder(pn_vec3 outer, pn_vec3 whole);

/// The rotation as it looks from outside a space with these signs of scale.
pn_vec3 pni_rotation_mirror(pn_vec3 rotation, pn_vec3 signs);

/// The angle from +X toward +Y, between -180 and 180.
float pni_angle_of(double x, double y);

/// The angle with as many whole turns as bring it nearest to `near`.
float pni_angle_near(float degrees, float near);
