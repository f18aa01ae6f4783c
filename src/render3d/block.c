#include "render3d/block.h"

#include "base/system.h"
#include "geometry/cuboid.h"

// A plane that is scaled to no height must still know which side is up.
static void avoid_flatness(pni_block* block)
{
    const float sliver = 1e-9f;
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < PNI_BLOCK_ROWS; i++) {
            block->scale[axis][i] = block->scale[axis][i] == 0 ? sliver : block->scale[axis][i];
        }
    }
}

static void compose(pni_block* block)
{
    float sines[3][PNI_BLOCK_ROWS];
    float cosines[3][PNI_BLOCK_ROWS];
    for (int axis = 0; axis < 3; axis++) {
        pni_sines_cosines(block->rotation[axis], PNI_BLOCK_ROWS, sines[axis], cosines[axis]);
    }
    for (size_t i = 0; i < PNI_BLOCK_ROWS; i++) {
        pn_matrix matrix = pni_matrix_compose(pni_block_get(block->position, i), pni_block_get(sines, i),
                                              pni_block_get(cosines, i), pni_block_get(block->scale, i));
        pni_block_put_matrix(block->matrix, i, &matrix);
    }
}

static void follow_parents(pni_block* block)
{
    for (size_t i = 0; i < PNI_BLOCK_ROWS; i++) {
        pn_matrix outer = pni_block_get_matrix(block->parent, i);
        pn_matrix inner = pni_block_get_matrix(block->matrix, i);
        pn_matrix matrix = pni_matrix_multiply(&outer, &inner);
        pni_block_put_matrix(block->matrix, i, &matrix);
    }
}

// Takes the boxes into the world.
static void enclose(pni_block* block)
{
    for (size_t i = 0; i < PNI_BLOCK_ROWS; i++) {
        pn_matrix matrix = pni_block_get_matrix(block->matrix, i);
        pni_cuboid box = {pni_block_get(block->middle, i), pni_block_get(block->half, i)};
        box = pni_cuboid_moved(&matrix, box);
        pni_block_put(block->middle, i, box.middle);
        pni_block_put(block->half, i, box.half);
        float nan_unless_finite =
            0 * (box.middle.x + box.middle.y + box.middle.z + box.half.x + box.half.y + box.half.z);
        block->volume[i] = pni_volume_of(&matrix) + nan_unless_finite;
    }
}

static void cull(pni_block* block, const pni_frustum* view, uint64_t bit)
{
    int32_t inside[PNI_BLOCK_ROWS];
    for (size_t i = 0; i < PNI_BLOCK_ROWS; i++) {
        inside[i] = !isnan(block->volume[i]);
    }
    for (size_t side = 0; side < sizeof view->sides / sizeof view->sides[0]; side++) {
        pni_half_space plane = view->sides[side];
        pn_vec3 spread = pni_vec3_absolute(plane.normal);
        for (size_t i = 0; i < PNI_BLOCK_ROWS; i++) {
            inside[i] &= pn_vec3_dot(plane.normal, pni_block_get(block->middle, i)) +
                             pn_vec3_dot(spread, pni_block_get(block->half, i)) >=
                         -plane.offset;
        }
    }
    for (size_t i = 0; i < PNI_BLOCK_ROWS; i++) {
        block->views[i] &= ~bit | (0 - (uint64_t)inside[i]);
    }
}

static inline void place(pni_block* block, const pni_frustum* views, size_t view_count)
{
    avoid_flatness(block);
    compose(block);
    if (block->has_parents) {
        follow_parents(block);
    }
    enclose(block);
    for (size_t i = 0; i < view_count; i++) {
        cull(block, &views[i], (uint64_t)1 << i);
    }
}

PNI_WITH_AVX2 static void place_wide(pni_block* block, const pni_frustum* views, size_t view_count)
{
    place(block, views, view_count);
}

void pni_block_place(pni_block* block, const pni_frustum* views, size_t view_count)
{
    pni_cpu_has_avx2() ? place_wide(block, views, view_count) : place(block, views, view_count);
}
