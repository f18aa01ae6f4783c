// Where Tiled puts cells, tiles and objects. Lengths are pixels of the map, without a layer's offset.
#pragma once

#include "assets/tiled.h"
#include "pinion/tilemap.h"
#include "scene/plane.h"

/// Exact at any cell, which a float is not.
typedef struct pni_spot {
    double x, y;
} pni_spot;

typedef struct pni_area {
    pni_spot min, max;
} pni_area;

typedef PNI_ARRAY(pn_vec2) pni_points;

enum {
    PNI_MAX_CELL_CORNERS = 6
};

/// The *foot* of a cell is where the bottom left corner of its tile stands.
pni_spot pni_cell_foot(const pni_tiled_map* map, pn_cell cell);

/// The corners of any cell, from its foot and clockwise on the screen. Returns their number.
size_t pni_cell_outline(const pni_tiled_map* map, pn_vec2 corners[PNI_MAX_CELL_CORNERS]);

/// The box around those.
pni_box pni_cell_bounds(const pni_tiled_map* map);

pni_spot pni_cell_centre(const pni_tiled_map* map, pn_cell cell);
pn_cell pni_cell_at(const pni_tiled_map* map, pni_spot spot);

/// At least the cells that would touch the area if each covered `reach` about its foot.
pni_cell_range pni_cells_near(const pni_tiled_map* map, pni_area area, pni_box reach);

/// Around `reach` about the feet of a range that is not empty.
pni_area pni_cells_area(const pni_tiled_map* map, pni_cell_range range, pni_box reach);

/// The size at which a tile stands in a cell.
pn_vec2 pni_tile_size(const pni_tiled_map* map, const pni_tiled_tile* tile);

/// From a tile's picture, as a square of side 1, to the bottom left corner of a box of `size`.
pni_affine pni_tile_frame(const pni_tiled_map* map, const pni_tiled_tile* tile, uint32_t flips, pn_vec2 size);

/// The same to the map, for an object that is a tile. `tile` may be a frame of its animation.
pni_affine pni_tile_object_frame(const pni_tiled_map* map, const pni_tiled_object* object,
                                 const pni_tiled_tile* tile);

/// From the numbers of objects to pixels. They differ on an isometric or oblique grid.
pni_affine pni_object_space(const pni_tiled_map* map);

/// The same for the collision shapes of a tile, to pixels of its picture.
pni_affine pni_shape_space(const pni_tiled_tile* tile);

/// From pixels that are taken from an object's position, before its rotation, to where they lie.
pni_affine pni_object_frame(const pni_affine* space, const pni_tiled_object* object);

static inline bool pni_object_is_box(const pni_tiled_object* object)
{
    return object->shape == PNI_TILED_RECTANGLE || object->shape == PNI_TILED_ELLIPSE ||
           object->shape == PNI_TILED_CAPSULE;
}

/// A click with the rectangle tool leaves a box of no size, which is a marker and no mistake.
static inline bool pni_object_has_outline(const pni_tiled_object* object)
{
    return object->shape == PNI_TILED_POLYGON || object->shape == PNI_TILED_POLYLINE ||
           (pni_object_is_box(object) && (object->size.x != 0 || object->size.y != 0));
}

/// From its position to the centre of a box; otherwise zero.
static inline pn_vec2 pni_object_half(const pni_tiled_object* object)
{
    return pn_vec2_scale(object->size, pni_object_is_box(object) ? 0.5f : 0);
}

/// Where its actor stands: a box by its centre, as figures and sprites do, and a text by what it is aligned
/// to.
pn_vec2 pni_object_pivot(const pni_tiled_map* map, const pni_tiled_object* object);

/// Appends the points of an object in that frame. A point, a text and a tile have none.
void pni_object_outline(const pni_affine* space, const pni_tiled_object* object, pni_points* points);
