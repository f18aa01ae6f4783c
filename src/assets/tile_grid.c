#include "assets/tile_grid.h"

void pni_tile_grid_free(pni_tile_grid* grid)
{
    pni_map_free(&grid->by_corner, free);
    free(grid->chunks.items);
    *grid = (pni_tile_grid){0};
}

static int32_t chunk_start(int32_t coordinate)
{
    return coordinate & -PNI_CHUNK_SIDE;
}

static pni_tile_chunk* chunk_at(const pni_tile_grid* grid, int32_t x, int32_t y)
{
    int32_t corner[] = {chunk_start(x), chunk_start(y)};
    return pni_map_find(&grid->by_corner, corner, sizeof corner);
}

const pni_tile_chunk* pni_tile_grid_chunk(const pni_tile_grid* grid, int32_t x, int32_t y)
{
    return chunk_at(grid, x, y);
}

uint32_t pni_tile_grid_get(const pni_tile_grid* grid, int32_t x, int32_t y)
{
    const pni_tile_chunk* chunk = chunk_at(grid, x, y);
    return chunk ? chunk->cells[y - chunk->top][x - chunk->left] : 0;
}

void pni_tile_grid_set(pni_tile_grid* grid, int32_t x, int32_t y, uint32_t value)
{
    int32_t corner[] = {chunk_start(x), chunk_start(y)};
    pni_tile_chunk* chunk = grid->last_written;
    if (!chunk || chunk->left != corner[0] || chunk->top != corner[1]) {
        chunk = chunk_at(grid, x, y);
    }
    if (!chunk) {
        chunk = pni_alloc(sizeof *chunk);
        chunk->left = corner[0];
        chunk->top = corner[1];
        pni_map_insert(&grid->by_corner, corner, sizeof corner, chunk);
        pni_reserve(grid->chunks, grid->chunks.count + 1);
        grid->chunks.items[grid->chunks.count++] = chunk;
    }
    grid->last_written = chunk;
    chunk->cells[y - chunk->top][x - chunk->left] = value;
}

// It asks for each place in the range, or goes through the chunks, whichever are fewer.
void pni_tile_grid_find(const pni_tile_grid* grid, pni_cell_range range, pni_tile_chunks* found)
{
    if (pni_cell_range_is_empty(range)) {
        return;
    }
    int32_t left = chunk_start(range.left);
    int32_t top = chunk_start(range.top);
    int64_t columns = ((int64_t)range.right - left) / PNI_CHUNK_SIDE + 1;
    int64_t places = columns * (((int64_t)range.bottom - top) / PNI_CHUNK_SIDE + 1);
    bool asks = places < (int64_t)grid->chunks.count;
    for (int64_t i = 0; i < (asks ? places : (int64_t)grid->chunks.count); i++) {
        pni_tile_chunk* chunk = asks ? chunk_at(grid, (int32_t)(left + i % columns * PNI_CHUNK_SIDE),
                                                (int32_t)(top + i / columns * PNI_CHUNK_SIDE))
                                     : grid->chunks.items[i];
        if (chunk && chunk->left >= left && chunk->left <= range.right && chunk->top >= top &&
            chunk->top <= range.bottom) {
            pni_push(*found, chunk);
        }
    }
}
