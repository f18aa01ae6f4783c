// The two loops that touch every particle, once in plain C and once for AVX2. Both give the same bits.
#pragma once

#include "render/quad.h"

typedef enum pni_particle_column {
    PNI_PARTICLE_X,
    PNI_PARTICLE_Y,
    PNI_PARTICLE_ROTATION,
    PNI_PARTICLE_VELOCITY_X,
    PNI_PARTICLE_VELOCITY_Y,
    PNI_PARTICLE_SPIN,
    PNI_PARTICLE_SCALE,
    PNI_PARTICLE_COLUMNS,
} pni_particle_column;

/// What the particles of one burst have in common at their age.
typedef struct pni_particle_look {
    pn_vec2 image_size;
    float own_scale_weight; ///< A particle's scale is its own times this, plus `added_scale`.
    float added_scale;
    pn_color color;
    pni_texels texels;
} pni_particle_look;

typedef struct pni_particle_loops {
    /// One tick along one axis: gravity, then drag, then the move.
    void (*move)(float* positions, float* velocities, size_t count, float gravity, float drag);

    /// Writes a quad for each particle from `first` to before `end` that can be seen, and returns how many.
    /// There must be room for them all.
    size_t (*place)(float* const* columns, size_t first, size_t end, const pni_particle_look* look,
                    const pni_view* view, pni_quad* quads);
} pni_particle_loops;

extern const pni_particle_loops pni_plain_particle_loops;

/// The fastest that this CPU can run.
const pni_particle_loops* pni_best_particle_loops(void);
