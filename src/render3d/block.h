// Placing and culling instances, a block at a time. Each number has an array of its own, so that the loops
// become vector code.
#pragma once

#include "render3d/lens.h"

enum {
    PNI_BLOCK_ROWS = 64
};

/// The three axes and then the origin, each as x, y and z.
typedef float pni_block_matrices[4][3][PNI_BLOCK_ROWS];

typedef struct pni_block {
    // Given.
    float position[3][PNI_BLOCK_ROWS], rotation[3][PNI_BLOCK_ROWS], scale[3][PNI_BLOCK_ROWS];
    float middle[3][PNI_BLOCK_ROWS], half[3][PNI_BLOCK_ROWS]; ///< Of a box around the mesh.
    pni_block_matrices parent;                                ///< Read only with `has_parents`.
    bool has_parents;

    /// A bit for each view. Those in which the row cannot be seen are cleared.
    uint64_t views[PNI_BLOCK_ROWS];

    // Worked out.
    pni_block_matrices matrix;
    float volume[PNI_BLOCK_ROWS]; ///< Negative if the row is mirrored, and NaN if it is not finite.
} pni_block;

/// Every row is worked out, so those that are not in use must hold numbers too.
void pni_block_place(pni_block* block, const pni_frustum* views, size_t view_count);

static inline void pni_block_put(float (*axes)[PNI_BLOCK_ROWS], size_t row, pn_vec3 vector)
{
    axes[0][row] = vector.x;
    axes[1][row] = vector.y;
    axes[2][row] = vector.z;
}

static inline pn_vec3 pni_block_get(float (*axes)[PNI_BLOCK_ROWS], size_t row)
{
    return (pn_vec3){axes[0][row], axes[1][row], axes[2][row]};
}

static inline void pni_block_put_matrix(pni_block_matrices matrices, size_t row, const pn_matrix* matrix)
{
    pni_block_put(matrices[0], row, matrix->x);
    pni_block_put(matrices[1], row, matrix->y);
    pni_block_put(matrices[2], row, matrix->z);
    pni_block_put(matrices[3], row, matrix->origin);
}

static inline pn_matrix pni_block_get_matrix(pni_block_matrices matrices, size_t row)
{
    return (pn_matrix){pni_block_get(matrices[0], row), pni_block_get(matrices[1], row),
                       pni_block_get(matrices[2], row), pni_block_get(matrices[3], row)};
}
