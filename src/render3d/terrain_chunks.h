// A terrain's levels of detail. Nothing here knows OpenGL.
//
// Every chunk is the same square of 32 x 32 quads, and each level doubles the samples that a quad spans. A
// chunk beside a coarser one draws that side with the other's vertices alone, so the two leave no crack.
#pragma once

#include "geometry/terrain.h"
#include "render3d/lens.h"

enum {
    PNI_CHUNK_QUADS = 32,

    /// A quad of the last is as wide as a chunk of the first, so any two chunks share their corners.
    PNI_CHUNK_LEVELS = 6,
};

/// As the vertex shader reads it. What would lie beyond the grid is moved onto its edge.
typedef struct pni_chunk_span {
    uint16_t column, row;
    uint16_t step; ///< Samples from one vertex to the next.
    uint16_t unused;
    uint16_t side_steps[4]; ///< Likewise along its sides toward -X, +X, -Z and +Z.
} pni_chunk_span;

typedef struct pni_chunk {
    pni_chunk_span span;
    pn_bounds bounds; ///< In the world.
    float distance;
} pni_chunk;

/// Starts as all zeros.
typedef struct pni_chunks {
    PNI_ARRAY(pni_chunk) chosen; ///< They cover the terrain, and the nearest come first.

    uint64_t serial, version; ///< Of the grid, as it was last followed.
    struct pni_relief* reliefs[PNI_CHUNK_LEVELS];
    uint8_t* levels; ///< That have been chosen, for each chunk of the first level.
} pni_chunks;

void pni_chunks_free(pni_chunks* chunks);

/// Catches up with the samples that have changed.
void pni_chunks_follow(pni_chunks* chunks, const pni_ground* ground);

/// Takes the coarsest that are off by no more than `tolerance`, which is a share of the view's height.
/// `to_world` is from (column, sample, row).
void pni_chunks_choose(pni_chunks* chunks, const pni_ground* ground, pn_matrix to_world, const pni_lens* lens,
                       float tolerance);
