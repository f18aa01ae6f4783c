// Simple polygons, convex or not: checking them, and cutting them into convex pieces.
#pragma once

#include "base/memory.h"
#include "pinion/shape.h"

enum {
    PNI_MAX_PIECE_CORNERS = 8, ///< As in Box2D.
};

/// A convex polygon, clockwise on the screen. So the outward normal of an edge (x, y) is along (y, -x).
typedef struct pni_piece {
    int count;
    pn_vec2 corners[PNI_MAX_PIECE_CORNERS];
    uint16_t sources[PNI_MAX_PIECE_CORNERS]; ///< Which of the polygon's points each corner is.
    unsigned exposed; ///< Bit i is set if the edge from corner i is part of the outline, and no cut.
} pni_piece;

typedef PNI_ARRAY(pni_piece) pni_pieces;

/// Positive if the points go clockwise on the screen.
double pni_polygon_area(const pn_vec2* points, size_t count);

/// Appends the pieces and returns NULL, or else appends nothing and returns why the points are no polygon,
/// such as "has fewer than three distinct points". They may go either way round, and may repeat their
/// neighbour or lie in line with their two.
const char* pni_polygon_split(const pn_vec2* points, size_t count, pni_pieces* pieces);
