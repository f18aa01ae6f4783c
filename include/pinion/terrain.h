// Ground from a grid of heights. It is part of pn_mesh_plugin.
//
// The grid is centred on its actor and lies as its image does when seen from above: columns run along +X, and
// rows along +Z. A *sample* is 0 for black and 1 for white, and stands at that share of `size.y`.
#pragma once

#include "pinion/transform.h"

PN_BEGIN_C

/// The grid, and how it is painted.
typedef struct pn_terrain {
    char* heightmap;       ///< An image of 8 or 16 bits, of which red is read. Without one the grid is flat.
    pn_vec3 size;          ///< Full extents before the actor's scale; (100, 20, 100).
    int32_t columns, rows; ///< The samples of a terrain without a heightmap; 129.

    char* texture;      ///< The base, in place of the four colours below.
    float texture_size; ///< The metres that one copy of it covers; 0 stretches it over all.
    char* blend_map;    ///< Its red, green and blue say where each detail covers the base.
    char *detail_red, *detail_green, *detail_blue;
    float detail_size; ///< The metres that one copy of a detail covers; 4.

    pn_color ground_color, cliff_color, shore_color, peak_color;
    float cliff_angle; ///< Steeper ground is cliff; 40 degrees.
    float shore_level; ///< Samples below this are shore; 0 for none.
    float peak_level;  ///< Samples above this are peak; 1 for none.

    pn_color color;                     ///< White. It multiplies all of the above.
    float roughness;                    ///< 0.9.
    float max_error;                    ///< By how many pixels a coarser level of detail may be off; 2.
    int32_t layer;                      ///< From 0 to 31. A Camera3D shows it if its `mask` has that bit.
    bool cast_shadows, receive_shadows; ///< True.

    pn_list edits; ///< The engine's own: how far samples have been moved from the heightmap's.

    struct {
        struct pni_ground* ground;
        bool disabled;
    } internal;
} pn_terrain;

/// The component "Terrain".
extern const pn_type pn_terrain_type;

// Queries are in the world's space, on the triangles of the finest level of detail. Calling any function here
// on an entity without a Terrain is a fault.

/// The y of the surface at an x and z. Beside the terrain, that of its nearest edge.
float pn_terrain_height(pn_world* world, pn_entity entity, float x, float z);

/// The unit normal of the triangle there.
pn_vec3 pn_terrain_normal(pn_world* world, pn_entity entity, float x, float z);

/// Whether there is surface at an x and z.
bool pn_terrain_contains(pn_world* world, pn_entity entity, float x, float z);

/// Where a ray meets the surface, in the world.
typedef struct pn_terrain_hit {
    bool hit; ///< Otherwise the rest is zero.
    pn_vec3 point;
    pn_vec3 normal; ///< Of the upper side, whichever was hit.
    float distance;
} pn_terrain_hit;

/// The first point of the surface on a ray. It needs no collider. `distance` may be INFINITY.
pn_terrain_hit pn_terrain_raycast(pn_world* world, pn_entity entity, pn_vec3 origin, pn_vec3 direction,
                                  float distance);

// Edits concern one Terrain, and are saved and cloned with it. They stay on top of a heightmap that changes.

/// A rectangle of samples, counted from 0.
typedef struct pn_terrain_area {
    int32_t column, row;
    int32_t columns, rows;
} pn_terrain_area;

/// All of them; none if the heightmap cannot be used.
pn_terrain_area pn_terrain_samples(pn_world* world, pn_entity entity);

/// Outside the grid, the nearest.
float pn_terrain_sample(pn_world* world, pn_entity entity, int32_t column, int32_t row);

/// `samples` fills the area row by row, and may lie beyond 0 and 1. What is outside the grid is ignored.
void pn_terrain_set_samples(pn_world* world, pn_entity entity, pn_terrain_area area, const float* samples);

/// Makes a smooth hill around a point of the world, or a hollow if `height` is negative. Both are metres.
void pn_terrain_raise(pn_world* world, pn_entity entity, pn_vec3 point, float radius, float height);

/// Levels the ground to the point's height within `radius`, and blends into the rest over `margin` more.
void pn_terrain_flatten(pn_world* world, pn_entity entity, pn_vec3 point, float radius, float margin);

/// Undoes every edit.
void pn_terrain_reset(pn_world* world, pn_entity entity);

PN_END_C
