// The collision shapes of a Tilemap. Points and boxes are in metres, in the space of its actor.
#pragma once

#include "pinion/tilemap.h"
#include "scene/plane.h"

/// A Tilemap's map with its edits. It stays at one address for as long as the component.
typedef struct pni_tiles pni_tiles;

/// Brings it up to date with the component and the files, which is quick when nothing has changed. NULL while
/// there is no map. Call it again after any script has run.
pni_tiles* pni_tiles_of(pn_world* world, pn_tilemap* tilemap);

/// Holds every shape.
pni_box pni_tiles_bounds(const pni_tiles* tiles);

/// In an orthogonal map, cell (x, y) reaches from (x, y) to (x + 1, y + 1) times this.
pn_vec2 pni_tiles_cell_size(const pni_tiles* tiles);

typedef struct pni_tile_shape {
    const pn_vec2* points; ///< Good during the visit.
    size_t count;
    bool closed;  ///< A simple polygon, perhaps concave, clockwise on the screen. Otherwise a line.
    bool one_way; ///< It stops only what comes from above.
    bool whole;   ///< It is exactly the cell `cell` of an orthogonal map.
    pn_cell cell; ///< (0, 0) for the shape of an object.
    pni_box bounds;
} pni_tile_shape;

typedef void pni_tile_shape_fn(void* context, const pni_tile_shape* shape);

/// Visits, once each and in a repeatable order, the shapes whose bounds overlap or touch the box. They are
/// not cut to it, and those of several layers may coincide. Empty parts of the box cost next to nothing.
void pni_tiles_visit_shapes(const pni_tiles* tiles, pni_box box, pni_tile_shape_fn* visit, void* context);

/// Never 0. It goes up whenever a shape may have changed.
uint64_t pni_tiles_version(const pni_tiles* tiles);

/// The box around what changed from `version` to the next. False if that may be anything: after a reload, or
/// too many versions ago.
bool pni_tiles_change(const pni_tiles* tiles, uint64_t version, pni_box* box);

/// Room for what is worked out from the shapes. It starts as all zeros, and `release` is called with `data`
/// when the component ends.
typedef struct pni_tiles_cache {
    void* data;
    void (*release)(void* data);
} pni_tiles_cache;

pni_tiles_cache* pni_tiles_solids(pni_tiles* tiles);
