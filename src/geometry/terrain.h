// The grid of a Terrain, for what draws it or collides with it.
#pragma once

#include "assets/image.h"
#include "pinion/terrain.h"

enum {
    PNI_MAX_TERRAIN_SIDE = 8192,
    PNI_TERRAIN_PATCH = 16, ///< Edits are kept, and changes noted, in squares of so many samples a side.
};

/// Sample (column, row) lies at pni_ground_origin + pni_ground_step * (column, its value, row), in the
/// actor's space. Each cell is split from (column, row) to (column + 1, row + 1), as Jolt's HeightFieldShape
/// splits it.
typedef struct pni_ground {
    int32_t columns, rows; ///< At least 2 each, and not always equal.
    float* samples;        ///< Row by row. All are finite.
    float lowest, highest; ///< No sample lies outside these.

    /// No two grids of a world have had the same of either. Neither follows the Terrain's `size`.
    uint64_t version; ///< Goes up whenever a sample changes.
    uint64_t serial;  ///< The version that it was last built at. Only then do `columns` and `rows` change.

    // The terrain's own.
    struct pni_ground_patch* patches;
    char* name;
    pni_asset* image;
    uint32_t image_version;
    pn_list edits; ///< The component's list, as it was last seen.
    bool stale;
} pni_ground;

/// Brought up to date with the component. NULL if the heightmap cannot be used, which has been reported.
const pni_ground* pni_ground_of(pn_world* world, pn_terrain* terrain);

/// Around the samples that have changed since a version of this grid; empty if none has.
pn_terrain_area pni_ground_changes(const pni_ground* ground, uint64_t version);

/// Whether any of those may lie in the area.
bool pni_ground_changed_in(const pni_ground* ground, uint64_t version, pn_terrain_area area);

static inline pn_vec3 pni_ground_origin(pn_vec3 size)
{
    return (pn_vec3){-size.x / 2, 0, -size.z / 2};
}

static inline pn_vec3 pni_ground_step(const pni_ground* ground, pn_vec3 size)
{
    return (pn_vec3){size.x / (float)(ground->columns - 1), size.y, size.z / (float)(ground->rows - 1)};
}

/// Those two together: from (column, sample, row) to the actor's space.
static inline pn_matrix pni_ground_matrix(const pni_ground* ground, pn_vec3 size)
{
    pn_vec3 step = pni_ground_step(ground, size);
    return (pn_matrix){{step.x, 0, 0}, {0, step.y, 0}, {0, 0, step.z}, pni_ground_origin(size)};
}

static inline float pni_ground_at(const pni_ground* ground, int32_t column, int32_t row)
{
    return ground->samples[(size_t)row * (size_t)ground->columns + (size_t)column];
}

/// Registers the component. For pn_mesh_plugin.
void pni_terrains_build(pn_world* world);

// What the terrain's own files share.

extern const pn_type pni_terrain_edit_type;
extern const pn_method pni_terrain_methods[];

void pni_ground_free(pni_ground* ground);

/// The part of an area that lies on the grid.
pn_terrain_area pni_ground_clip(const pni_ground* ground, pn_terrain_area area);

/// What a sample is to become.
typedef float pni_sample_fn(const void* context, int32_t column, int32_t row, float sample);

/// The terrain's grid is up to date. A result that is not finite changes nothing.
void pni_ground_edit(pn_world* world, pn_terrain* terrain, pn_terrain_area area, pni_sample_fn* change,
                     const void* context);

/// A terrain where it stands.
typedef struct pni_land {
    pn_terrain* terrain;
    const pni_ground* ground; ///< If NULL, the rest may not be read.
    pn_matrix to_world;       ///< From (column, sample, row).
    pn_matrix to_grid;
    bool flattened; ///< It has no height, so each sample counts as 0, and the matrices give it one.
} pni_land;

/// Reports an entity without a Terrain.
pni_land pni_land_of(pn_world* world, pn_entity entity);
