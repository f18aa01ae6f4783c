// Boxes along the axes, by their middle and half their size.
#pragma once

#include "pinion/mesh.h"
#include "scene/matrix.h"

typedef struct pni_cuboid {
    pn_vec3 middle, half;
} pni_cuboid;

static inline pni_cuboid pni_cuboid_of(pn_bounds box)
{
    pn_vec3 half = pn_vec3_scale(pn_vec3_subtract(box.max, box.min), 0.5f);
    return (pni_cuboid){pn_vec3_add(box.min, half), half};
}

static inline pn_bounds pni_cuboid_bounds(pni_cuboid box)
{
    return (pn_bounds){pn_vec3_subtract(box.middle, box.half), pn_vec3_add(box.middle, box.half)};
}

/// The least that holds the box once the matrix has moved it, even with shear.
static inline pni_cuboid pni_cuboid_moved(const pn_matrix* matrix, pni_cuboid box)
{
    pn_matrix spread = {pni_vec3_absolute(matrix->x), pni_vec3_absolute(matrix->y),
                        pni_vec3_absolute(matrix->z)};
    return (pni_cuboid){pn_vec3_add(pni_matrix_vector(matrix, box.middle), matrix->origin),
                        pni_matrix_vector(&spread, box.half)};
}

/// Of what a unit cube becomes. It is negative in a mirror.
static inline float pni_volume_of(const pn_matrix* matrix)
{
    return pn_vec3_dot(matrix->x, pn_vec3_cross(matrix->y, matrix->z));
}

/// A component's `size`, whose zeros leave the choice to `otherwise`.
static inline pn_vec3 pni_size_or(pn_vec3 given, pn_vec3 otherwise)
{
    return (pn_vec3){given.x > 0 ? given.x : otherwise.x, given.y > 0 ? given.y : otherwise.y,
                     given.z > 0 ? given.z : otherwise.z};
}
