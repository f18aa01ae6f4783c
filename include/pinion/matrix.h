// Vectors, poses and matrices. Angles are degrees, and Euler angles turn about Z, then X, then Y.
#pragma once

#include "pinion/base.h"

PN_BEGIN_C

/// a + b.
static inline pn_vec2 pn_vec2_add(pn_vec2 a, pn_vec2 b)
{
    pn_vec2 sum = {a.x + b.x, a.y + b.y};
    return sum;
}

/// a - b.
static inline pn_vec2 pn_vec2_subtract(pn_vec2 a, pn_vec2 b)
{
    pn_vec2 difference = {a.x - b.x, a.y - b.y};
    return difference;
}

/// Each axis times `factor`.
static inline pn_vec2 pn_vec2_scale(pn_vec2 vector, float factor)
{
    pn_vec2 scaled = {vector.x * factor, vector.y * factor};
    return scaled;
}

/// Zero if they are at right angles.
static inline float pn_vec2_dot(pn_vec2 a, pn_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/// Positive if `b` points clockwise of `a` on the screen.
static inline float pn_vec2_cross(pn_vec2 a, pn_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/// From the origin to it.
float pn_vec2_length(pn_vec2 vector);

/// Zero stays zero.
pn_vec2 pn_vec2_normalize(pn_vec2 vector);

/// Clockwise on the screen.
pn_vec2 pn_vec2_rotate(pn_vec2 vector, float degrees);

/// a + b.
static inline pn_vec3 pn_vec3_add(pn_vec3 a, pn_vec3 b)
{
    pn_vec3 sum = {a.x + b.x, a.y + b.y, a.z + b.z};
    return sum;
}

/// a - b.
static inline pn_vec3 pn_vec3_subtract(pn_vec3 a, pn_vec3 b)
{
    pn_vec3 difference = {a.x - b.x, a.y - b.y, a.z - b.z};
    return difference;
}

/// Each axis times `factor`.
static inline pn_vec3 pn_vec3_scale(pn_vec3 vector, float factor)
{
    pn_vec3 scaled = {vector.x * factor, vector.y * factor, vector.z * factor};
    return scaled;
}

/// Zero if they are at right angles.
static inline float pn_vec3_dot(pn_vec3 a, pn_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// At right angles to both, by the right hand: +X and +Y give +Z.
static inline pn_vec3 pn_vec3_cross(pn_vec3 a, pn_vec3 b)
{
    pn_vec3 normal = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    return normal;
}

/// From the origin to it.
float pn_vec3_length(pn_vec3 vector);

/// Zero stays zero.
pn_vec3 pn_vec3_normalize(pn_vec3 vector);

/// Scales, then turns, then moves.
typedef struct pn_pose {
    pn_vec3 position;
    pn_vec3 rotation; ///< Euler angles.
    pn_vec3 scale;
} pn_pose;

/// An affine map: where the three axes and the origin go.
typedef struct pn_matrix {
    pn_vec3 x, y, z, origin;
} pn_matrix;

/// The map that changes nothing.
#define PN_IDENTITY (PN_LITERAL(pn_matrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

/// Exact at multiples of 90 degrees, and the same on every machine.
pn_matrix pn_matrix_from_pose(pn_pose pose);

/// Shear is lost. A mirror image gets a negative x scale, and angles lie between -180 and 180.
pn_pose pn_matrix_to_pose(pn_matrix matrix);

/// The map that applies `inner`, then `outer`.
pn_matrix pn_matrix_multiply(pn_matrix outer, pn_matrix inner);

/// False, and `inverse` is left alone, if the matrix flattens space or is not finite.
bool pn_matrix_invert(pn_matrix matrix, pn_matrix* inverse);

/// Scales, turns and moves the point.
pn_vec3 pn_matrix_point(pn_matrix matrix, pn_vec3 point);

/// Turns and scales the vector, but does not move it.
pn_vec3 pn_matrix_vector(pn_matrix matrix, pn_vec3 vector);

PN_END_C
