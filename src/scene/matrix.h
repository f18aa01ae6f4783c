// The arithmetic under transforms. What the transform pass needs for every entity is inline.
#pragma once

#include "base/vectors.h"
#include "pinion/transform.h"

/// The sines and cosines of any angles.
void pni_sines_cosines(const float* restrict degrees, size_t count, float* restrict sines,
                       float* restrict cosines);

/// pn_matrix_from_pose, given the sines and cosines of the three angles.
static inline pn_matrix pni_matrix_compose(pn_vec3 position, pn_vec3 sines, pn_vec3 cosines, pn_vec3 scale)
{
    // These are the X and Y axes before the turn about Z mixes them.
    pn_vec3 right = {cosines.y, 0, -sines.y};
    pn_vec3 up = {sines.x * sines.y, cosines.x, sines.x * cosines.y};
    pn_vec3 back = {cosines.x * sines.y, -sines.x, cosines.x * cosines.y};
    return (pn_matrix){
        pn_vec3_scale(pn_vec3_add(pn_vec3_scale(right, cosines.z), pn_vec3_scale(up, sines.z)), scale.x),
        pn_vec3_scale(pn_vec3_subtract(pn_vec3_scale(up, cosines.z), pn_vec3_scale(right, sines.z)), scale.y),
        pn_vec3_scale(back, scale.z),
        position,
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

/// The matrix that scales by `factors`, and then applies this one.
static inline pn_matrix pni_matrix_scaled(pn_matrix matrix, pn_vec3 factors)
{
    return (pn_matrix){pn_vec3_scale(matrix.x, factors.x), pn_vec3_scale(matrix.y, factors.y),
                       pn_vec3_scale(matrix.z, factors.z), matrix.origin};
}

static inline pn_pose pni_pose_of(const pn_transform* transform)
{
    return (pn_pose){transform->position, transform->rotation, transform->scale};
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
