#include "tilemap/solids.h"

#include "base/map.h"
#include "base/numbers.h"
#include "tilemap/tiles.h"

enum {
    SIDE = PNI_SOLID_CHUNK_CELLS,
    GRID = SIDE + 2,           // with the cells around it, which decide where its outline runs
    SMALL = 4,                 // chunks
    VAST = 1 << 16,            // chunks
    FARTHEST = 1 << 26,        // chunks from the origin; cell numbers still fit an int32_t
    MOST_CHANGED_AT_ONCE = 64, // chunks
};

typedef struct chunk {
    uint64_t version;
    bool has_pieces, has_edges;
    pni_solid_pieces pieces;
    pni_solid_edges edges;
} chunk;

typedef struct solids {
    pni_map chunks;   // by their pn_cell
    uint64_t version; // of the tiles, when they were last looked at
} solids;

static void free_chunk(void* data)
{
    chunk* self = data;
    free(self->pieces.items);
    free(self->edges.items);
    free(self);
}

static void free_solids(void* data)
{
    pni_map_free(&((solids*)data)->chunks, free_chunk);
    free(data);
}

static pni_box grown(pni_box box, pn_vec2 margin)
{
    return (pni_box){pn_vec2_subtract(box.min, margin), pn_vec2_add(box.max, margin)};
}

static pni_box box_of_cells(pn_vec2 size, pn_cell first, int columns, int rows)
{
    return (pni_box){{(float)first.x * size.x, (float)first.y * size.y},
                     {(float)(first.x + columns) * size.x, (float)(first.y + rows) * size.y}};
}

static pn_cell chunk_at(pn_vec2 size, pn_vec2 point)
{
    int32_t x = pni_truncate(floor((double)point.x / size.x / SIDE));
    int32_t y = pni_truncate(floor((double)point.y / size.y / SIDE));
    return (pn_cell){PNI_CLAMP(x, -FARTHEST, FARTHEST), PNI_CLAMP(y, -FARTHEST, FARTHEST)};
}

static pni_chunk_range range_around(const pni_tiles* tiles, pni_box box, float margin_in_cells)
{
    pn_vec2 size = pni_tiles_cell_size(tiles);
    box = grown(box, pn_vec2_scale(size, margin_in_cells));
    return (pni_chunk_range){chunk_at(size, box.min), chunk_at(size, box.max)};
}

static int64_t chunks_in(pni_chunk_range range)
{
    return (int64_t)(range.last.x - range.first.x + 1) * (range.last.y - range.first.y + 1);
}

// The chunks that may have something in the box. None lies far outside the map's bounds.
static pni_chunk_range chunks_within(const pni_tiles* tiles, pni_box box)
{
    const float edge_of_a_neighbor = 1.0f / 16;
    pni_box bounds = pni_tiles_bounds(tiles);
    if (!pni_boxes_overlap(box, bounds)) {
        return (pni_chunk_range){{0, 0}, {-1, -1}};
    }
    return range_around(tiles, pni_box_intersect(box, bounds), edge_of_a_neighbor);
}

// False if it is quicker, or the only way, to forget every chunk.
static bool forget_change(solids* self, const pni_tiles* tiles, uint64_t version)
{
    const float beyond_the_grid = 1.5f;
    pni_box box;
    if (!pni_tiles_change(tiles, version, &box)) {
        return false;
    }
    pni_chunk_range range = range_around(tiles, box, beyond_the_grid);
    if (chunks_in(range) > MOST_CHANGED_AT_ONCE) {
        return false;
    }
    for (int32_t y = range.first.y; y <= range.last.y; y++) {
        for (int32_t x = range.first.x; x <= range.last.x; x++) {
            chunk* stale = pni_map_find(&self->chunks, &(pn_cell){x, y}, sizeof(pn_cell));
            if (stale) {
                stale->version = pni_tiles_version(tiles);
                stale->has_pieces = stale->has_edges = false;
            }
        }
    }
    return true;
}

static chunk* chunk_of(pni_tiles* tiles, pn_cell place)
{
    uint64_t version = pni_tiles_version(tiles);
    pni_tiles_cache* cache = pni_tiles_solids(tiles);
    if (!cache->data) {
        *cache = (pni_tiles_cache){pni_alloc(sizeof(solids)), free_solids};
    }
    solids* self = cache->data;
    for (; self->version < version && self->chunks.count > 0; self->version++) {
        if (!forget_change(self, tiles, self->version)) {
            pni_map_free(&self->chunks, free_chunk);
        }
    }
    self->version = version;
    chunk* found = pni_map_find(&self->chunks, &place, sizeof place);
    if (!found) {
        found = pni_alloc(sizeof *found);
        found->version = version;
        pni_map_insert(&self->chunks, &place, sizeof place, found);
    }
    return found;
}

uint64_t pni_solids_version(pni_tiles* tiles, pn_cell place)
{
    return chunk_of(tiles, place)->version;
}

typedef enum filling {
    EMPTY,
    ONE_WAY,
    SOLID,
} filling;

typedef struct building {
    pni_solid_pieces* pieces;
    pni_box box;
    pn_cell first;
    uint8_t cells[GRID][GRID]; // a filling for each
    pni_pieces split;
} building;

static void add_piece(building* self, const pn_vec2* corners, int count, bool one_way)
{
    pni_solid_piece piece = {.bounds = PNI_EMPTY_BOX, .count = count, .one_way = one_way};
    for (int i = 0; i < count; i++) {
        piece.corners[i] = corners[i];
        piece.bounds = pni_box_add(piece.bounds, corners[i]);
    }
    if (pni_boxes_overlap(piece.bounds, self->box)) {
        pni_push(*self->pieces, piece);
    }
}

static void fill_cell(building* self, const pni_tile_shape* shape)
{
    int64_t x = (int64_t)shape->cell.x - self->first.x;
    int64_t y = (int64_t)shape->cell.y - self->first.y;
    if (x >= 0 && x < GRID && y >= 0 && y < GRID && self->cells[y][x] != SOLID) {
        self->cells[y][x] = shape->one_way ? ONE_WAY : SOLID;
    }
}

static void take_shape(void* context, const pni_tile_shape* shape)
{
    building* self = context;
    if (shape->whole) {
        fill_cell(self, shape);
    } else if (shape->closed) {
        self->split.count = 0;
        pni_polygon_split(shape->points, shape->count, &self->split);
        for (size_t i = 0; i < self->split.count; i++) {
            add_piece(self, self->split.items[i].corners, self->split.items[i].count, shape->one_way);
        }
    } else {
        for (const pn_vec2* from = shape->points; from + 1 < shape->points + shape->count; from++) {
            if (from[0].x != from[1].x || from[0].y != from[1].y) {
                add_piece(self, from, 2, shape->one_way);
            }
        }
    }
}

// Takes as wide and then as tall a rectangle as there is. Each row of one-way cells is a platform of its own.
static void merge_from(building* self, pn_vec2 cell_size, int x, int y)
{
    uint8_t kind = self->cells[y][x];
    int columns = 1;
    while (x + columns < GRID && self->cells[y][x + columns] == kind) {
        columns++;
    }
    int rows = 1;
    while (kind == SOLID && y + rows < GRID &&
           memcmp(&self->cells[y + rows][x], &self->cells[y][x], (size_t)columns) == 0) {
        rows++;
    }
    for (int row = 0; row < rows; row++) {
        memset(&self->cells[y + row][x], EMPTY, (size_t)columns);
    }
    pni_box box = box_of_cells(cell_size, (pn_cell){self->first.x + x, self->first.y + y}, columns, rows);
    add_piece(self, (pn_vec2[]){box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, 4,
              kind == ONE_WAY);
}

static void build_pieces(const pni_tiles* tiles, pn_cell place, pni_solid_pieces* pieces)
{
    pn_vec2 size = pni_tiles_cell_size(tiles);
    building self = {.pieces = pieces, .first = {place.x * SIDE - 1, place.y * SIDE - 1}};
    self.box = grown(box_of_cells(size, self.first, GRID, GRID), pn_vec2_scale(size, -0.5f));
    pieces->count = 0;
    pni_tiles_visit_shapes(tiles, self.box, take_shape, &self);
    for (int y = 0; y < GRID; y++) {
        for (int x = 0; x < GRID; x++) {
            if (self.cells[y][x] != EMPTY) {
                merge_from(&self, size, x, y);
            }
        }
    }
    free(self.split.items);
}

const pni_solid_pieces* pni_solids_pieces(pni_tiles* tiles, pn_cell place)
{
    chunk* self = chunk_of(tiles, place);
    if (!self->has_pieces) {
        build_pieces(tiles, place, &self->pieces);
        self->has_pieces = true;
    }
    return &self->pieces;
}

// Far from the origin, the rounding of a float is more than the share of a cell.
static float tolerance_in(pni_box box, pn_vec2 cell_size)
{
    const float share_of_cell = 1.0f / 512;
    const float rounding = 0x1p-22f;
    float farthest = fmaxf(fmaxf(-box.min.x, box.max.x), fmaxf(-box.min.y, box.max.y));
    return fmaxf(share_of_cell * fminf(cell_size.x, cell_size.y), rounding * farthest);
}

const pni_solid_edges* pni_solids_edges(pni_tiles* tiles, pn_cell place)
{
    chunk* self = chunk_of(tiles, place);
    if (!self->has_edges) {
        pn_vec2 size = pni_tiles_cell_size(tiles);
        pni_box box = box_of_cells(size, (pn_cell){place.x * SIDE, place.y * SIDE}, SIDE, SIDE);
        self->edges.count = 0;
        pni_solids_trace(pni_solids_pieces(tiles, place), box, tolerance_in(box, size), &self->edges);
        self->has_edges = true;
    }
    return &self->edges;
}

typedef struct survey {
    const pni_tiles* tiles;
    pni_box box;
    int64_t of_large_shapes; // chunks
    pni_map seen;
    PNI_ARRAY(pn_cell) chunks;
} survey;

// A few bytes of a file can make a shape of any size, so the large ones share a budget.
static void note_chunks(void* context, const pni_tile_shape* shape)
{
    survey* self = context;
    pni_chunk_range range = chunks_within(self->tiles, pni_box_intersect(shape->bounds, self->box));
    if (chunks_in(range) > SMALL) {
        self->of_large_shapes = PNI_MIN(self->of_large_shapes + chunks_in(range), VAST + 1);
        if (self->of_large_shapes > VAST) {
            return;
        }
    }
    for (pn_cell at = range.first; at.y <= range.last.y; at.y++) {
        for (at.x = range.first.x; at.x <= range.last.x; at.x++) {
            if (!pni_map_find(&self->seen, &at, sizeof at)) {
                pni_map_insert(&self->seen, &at, sizeof at, self);
                pni_push(self->chunks, at);
            }
        }
    }
}

static void visit_sparsely(pni_tiles* tiles, pni_box box, pni_solid_chunk_fn* visit, void* context)
{
    survey self = {.tiles = tiles, .box = box};
    pni_tiles_visit_shapes(tiles, box, note_chunks, &self);
    if (self.of_large_shapes > VAST) {
        pn_log_at(
            tiles->world, PN_LOG_WARNING, tiles->map->path, 0,
            "one collider or query covers more than %d areas of %d x %d cells of large solid shapes, so "
            "it misses some of them",
            VAST, SIDE, SIDE);
    }
    size_t next = 0;
    while (next < self.chunks.count && visit(context, tiles, self.chunks.items[next])) {
        next++;
    }
    pni_map_free(&self.seen, NULL);
    free(self.chunks.items);
}

void pni_solids_visit(pni_tiles* tiles, pni_box box, pni_solid_chunk_fn* visit, void* context)
{
    pni_chunk_range range = chunks_within(tiles, box);
    if (chunks_in(range) > VAST) {
        visit_sparsely(tiles, box, visit, context);
        return;
    }
    for (pn_cell at = range.first; at.y <= range.last.y; at.y++) {
        for (at.x = range.first.x; at.x <= range.last.x; at.x++) {
            if (!visit(context, tiles, at)) {
                return;
            }
        }
    }
}
