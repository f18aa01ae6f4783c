// A number in each cell of an endless grid. Only the chunks in which one has been set take memory.
#pragma once

#include "base/map.h"
#include "base/memory.h"

enum {
    PNI_CHUNK_SIDE = 16,
    PNI_MAX_CELL = 1 << 29, ///< No column or row is further from 0.
};

/// Both ends are in it.
typedef struct pni_cell_range {
    int32_t left, top, right, bottom;
} pni_cell_range;

#define PNI_NO_CELLS ((pni_cell_range){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})

static inline pni_cell_range pni_cell_range_join(pni_cell_range a, pni_cell_range b)
{
    return (pni_cell_range){PNI_MIN(a.left, b.left), PNI_MIN(a.top, b.top), PNI_MAX(a.right, b.right),
                            PNI_MAX(a.bottom, b.bottom)};
}

static inline pni_cell_range pni_cell_range_meet(pni_cell_range a, pni_cell_range b)
{
    return (pni_cell_range){PNI_MAX(a.left, b.left), PNI_MAX(a.top, b.top), PNI_MIN(a.right, b.right),
                            PNI_MIN(a.bottom, b.bottom)};
}

static inline bool pni_cell_range_is_empty(pni_cell_range range)
{
    return range.left > range.right || range.top > range.bottom;
}

typedef struct pni_tile_chunk {
    int32_t left, top;
    uint32_t cells[PNI_CHUNK_SIDE][PNI_CHUNK_SIDE]; ///< By row.
} pni_tile_chunk;

typedef PNI_ARRAY(pni_tile_chunk*) pni_tile_chunks;

/// Starts as all zeros.
typedef struct pni_tile_grid {
    pni_map by_corner;
    pni_tile_chunks chunks;
    pni_tile_chunk* last_written;
} pni_tile_grid;

void pni_tile_grid_free(pni_tile_grid* grid);

/// The chunk that holds the cell, or NULL.
const pni_tile_chunk* pni_tile_grid_chunk(const pni_tile_grid* grid, int32_t x, int32_t y);

uint32_t pni_tile_grid_get(const pni_tile_grid* grid, int32_t x, int32_t y);
void pni_tile_grid_set(pni_tile_grid* grid, int32_t x, int32_t y, uint32_t value);

/// Appends the chunks that overlap the range, in no promised order.
void pni_tile_grid_find(const pni_tile_grid* grid, pni_cell_range range, pni_tile_chunks* found);
