// The solid tiles of a map, merged. They are worked out a chunk at a time, when first asked for and again
// after a change. Points and boxes are in metres, in the space of the Tilemap's actor.
#pragma once

#include "scene/polygon.h"
#include "tilemap/shapes.h"

enum {
    PNI_SOLID_CHUNK_CELLS = 16, ///< Along each side.
};

/// The least share of a surface's normal that points up, if a one-way shape is to be solid there.
#define PNI_ONE_WAY_RISE 0.5f

/// A convex polygon, clockwise on the screen; or with two corners, part of a line.
typedef struct pni_solid_piece {
    pni_box bounds;
    int count;
    pn_vec2 corners[PNI_MAX_PIECE_CORNERS];
    bool one_way;
} pni_solid_piece;

/// Part of the outline of all solids together, which runs clockwise on the screen. So it faces along (y, -x)
/// of `to` less `from`, as a one-sided edge of Box2D does. A line has an edge for each side, and a one-way
/// shape only those that face up.
typedef struct pni_solid_edge {
    pn_vec2 before, from, to,
        after; ///< The outer two are ghosts: where the outline comes from and goes on to.
    bool one_way;
} pni_solid_edge;

typedef PNI_ARRAY(pni_solid_piece) pni_solid_pieces;
typedef PNI_ARRAY(pni_solid_edge) pni_solid_edges;

/// Chunks from `first` to `last`, both included. It is empty if either number of `first` is the greater.
typedef struct pni_chunk_range {
    pn_cell first, last;
} pni_chunk_range;

/// Never 0, and another number whenever the chunk may have changed. It builds nothing.
uint64_t pni_solids_version(pni_tiles* tiles, pn_cell chunk);

// Both lists are good until the tiles change.

/// All that reach into the chunk or the cells around it. They may overlap.
const pni_solid_pieces* pni_solids_pieces(pni_tiles* tiles, pn_cell chunk);

/// The outline, cut to the chunk. No part of it is in two chunks.
const pni_solid_edges* pni_solids_edges(pni_tiles* tiles, pn_cell chunk);

/// Return false to end the walk.
typedef bool pni_solid_chunk_fn(void* context, pni_tiles* tiles, pn_cell chunk);

/// Visits the range of a box, or of a vast one only the chunks that hold shapes.
void pni_solids_visit(pni_tiles* tiles, pni_box box, pni_solid_chunk_fn* visit, void* context);

// solids_outline.c

/// Appends the part of the pieces' outline that lies in `box`. Points within `tolerance` count as one.
void pni_solids_trace(const pni_solid_pieces* pieces, pni_box box, float tolerance, pni_solid_edges* edges);
