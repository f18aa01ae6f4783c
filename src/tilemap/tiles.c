// The cells of a Tilemap, and keeping them in step with its fields and files.
#include "tilemap/tiles.h"

#include "base/numbers.h"
#include "ecs/field.h"
#include "scene/shape.h"
#include "scene/stage.h"
#include "scene/units.h"

// Layers

static bool is_named(const pni_tiled_map* map, const pni_tiled_layer* layer, const char* name, size_t length)
{
    size_t own = strlen(layer->name);
    if (own > length || memcmp(name + length - own, layer->name, own) != 0) {
        return false;
    }
    return own == length || (layer->group >= 0 && name[length - own - 1] == '/' &&
                             is_named(map, &map->layers.items[layer->group], name, length - own - 1));
}

bool pni_layer_is_named(const pni_tiled_map* map, const pni_tiled_layer* layer, const char* name)
{
    return is_named(map, layer, name, strlen(name));
}

static const char* name_at(const pn_list* names, size_t index)
{
    return pni_text_of(((char* const*)names->items)[index]);
}

bool pni_layer_is_listed(const pni_tiled_map* map, const pni_tiled_layer* layer, const pn_list* names)
{
    for (size_t i = 0; i < names->count; i++) {
        if (pni_layer_is_named(map, layer, name_at(names, i))) {
            return true;
        }
    }
    return false;
}

int pni_tiles_find_layer(const pni_tiles* tiles, const char* name, bool needs_tiles)
{
    const pni_tiled_map* map = tiles->map;
    name = pni_text_of(name);
    for (size_t i = 0; i < map->layers.count; i++) {
        const pni_tiled_layer* layer = &map->layers.items[i];
        if ((!needs_tiles || layer->kind == PNI_TILED_TILES) && pni_layer_is_named(map, layer, name)) {
            return (int)i;
        }
    }
    pni_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < map->layers.count; i++) {
        if (!needs_tiles || map->layers.items[i].kind == PNI_TILED_TILES) {
            pni_nearest_offer(&nearest, map->layers.items[i].name);
        }
    }
    pn_log(tiles->world, PN_LOG_FAULT, "%s has no %slayer \"%.64s\"%s", map->path, needs_tiles ? "tile " : "",
           name, nearest.hint);
    return -1;
}

bool pni_tilemap_shows(const pn_tilemap* tilemap, const pni_tiled_map* map, const pni_tiled_layer* layer)
{
    return !pni_layer_is_listed(map, layer, &tilemap->hidden_layers) &&
           (layer->visible || pni_layer_is_listed(map, layer, &tilemap->shown_layers)) &&
           (layer->group < 0 || pni_tilemap_shows(tilemap, map, &map->layers.items[layer->group]));
}

// Cells

// In the order of the PN_FLIP bits.
static const uint32_t flip_bits[] = {PNI_GID_HORIZONTAL, PNI_GID_VERTICAL, PNI_GID_DIAGONAL,
                                     PNI_GID_TURN_120};

pn_tile pni_tile_of_id(uint32_t id)
{
    pn_tile tile = {(int32_t)(id & ~PNI_GID_FLIPS), 0};
    for (size_t i = 0; i < PNI_COUNT(flip_bits); i++) {
        tile.flips |= (unsigned)((id & flip_bits[i]) != 0) << i;
    }
    return tile;
}

static uint32_t id_of(const pni_tile_edit* edit)
{
    uint32_t id = (uint32_t)edit->tile;
    for (size_t i = 0; edit->tile && i < PNI_COUNT(flip_bits); i++) {
        id |= (uint32_t)edit->flips >> i & 1 ? flip_bits[i] : 0;
    }
    return id;
}

bool pni_map_has_cell(const pni_tiled_map* map, pn_cell cell)
{
    return map->infinite ? cell.x >= -PNI_MAX_CELL && cell.x <= PNI_MAX_CELL && cell.y >= -PNI_MAX_CELL &&
                               cell.y <= PNI_MAX_CELL
                         : cell.x >= 0 && cell.x < map->width && cell.y >= 0 && cell.y < map->height;
}

uint32_t pni_tiles_get(const pni_tiles* tiles, size_t layer, pn_cell cell)
{
    uint32_t edit = pni_tile_grid_get(&tiles->layers.items[layer].edits, cell.x, cell.y);
    return edit ? id_of(&tiles->edits[edit - 1])
                : pni_tile_grid_get(&tiles->map->layers.items[layer].tiles, cell.x, cell.y);
}

static void lay_edit(pni_tiles* tiles, size_t layer, size_t index)
{
    const pni_tile_edit* edit = &tiles->edits[index];
    pni_tile_grid_set(&tiles->layers.items[layer].edits, edit->x, edit->y, (uint32_t)index + 1);
    if (edit->tile) {
        pni_tiles_admit(tiles, layer, (uint32_t)edit->tile);
        tiles->filled =
            pni_cell_range_join(tiles->filled, (pni_cell_range){edit->x, edit->y, edit->x, edit->y});
    }
}

void pni_tiles_set(pni_tiles* tiles, pn_tilemap* tilemap, size_t layer, pn_cell cell, pn_tile tile)
{
    enum {
        ALL_FLIPS = (1 << PNI_COUNT(flip_bits)) - 1
    };
    pni_tile_edit edit = {tiles->map->layers.items[layer].id, cell.x, cell.y, tile.id,
                          (int32_t)(tile.flips & ALL_FLIPS)};
    if (pni_tiles_get(tiles, layer, cell) == id_of(&edit)) {
        return;
    }
    size_t place = pni_tile_grid_get(&tiles->layers.items[layer].edits, cell.x, cell.y);
    if (place == 0) {
        pn_list_add(&tilemap->edits, &pni_tile_edit_type);
        place = tiles->edit_count = tilemap->edits.count;
        tiles->edits = tilemap->edits.items;
    }
    ((pni_tile_edit*)tilemap->edits.items)[place - 1] = edit;
    lay_edit(tiles, layer, place - 1);
    pni_tiles_note_change(tiles, layer, cell);
}

// One place of the chunks. Either may be NULL.
typedef struct chunk_pair {
    int32_t left, top;
    const pni_tile_chunk *tiles, *edits;
} chunk_pair;

typedef PNI_ARRAY(chunk_pair) chunk_pairs;

static int compare_places(const void* left, const void* right)
{
    const chunk_pair* a = left;
    const chunk_pair* b = right;
    return a->top != b->top ? (a->top > b->top) - (a->top < b->top)
                            : (a->left > b->left) - (a->left < b->left);
}

// In reading order.
static chunk_pairs pairs_in(const pni_tile_grid* tiles, const pni_tile_grid* edits, pni_cell_range range)
{
    pni_tile_chunks found = {0};
    pni_tile_grid_find(tiles, range, &found);
    size_t unedited = found.count;
    pni_tile_grid_find(edits, range, &found);
    chunk_pairs pairs = {0};
    for (size_t i = 0; i < found.count; i++) {
        const pni_tile_chunk* chunk = found.items[i];
        chunk_pair pair = {chunk->left, chunk->top, pni_tile_grid_chunk(tiles, chunk->left, chunk->top),
                           pni_tile_grid_chunk(edits, chunk->left, chunk->top)};
        if (i < unedited || !pair.tiles) {
            pni_push(pairs, pair);
        }
    }
    free(found.items);
    pni_sort(pairs.items, pairs.count, sizeof(chunk_pair), compare_places);
    return pairs;
}

static void visit_row(const pni_tiles* tiles, const chunk_pair* pair, int32_t y, pni_cell_range range,
                      pni_cell_fn* visit, void* context)
{
    static const uint32_t nothing[PNI_CHUNK_SIDE];
    const uint32_t* ids = pair->tiles ? pair->tiles->cells[y - pair->top] : nothing;
    const uint32_t* edits = pair->edits ? pair->edits->cells[y - pair->top] : nothing;
    int32_t last = PNI_MIN(range.right - pair->left, PNI_CHUNK_SIDE - 1);
    for (int32_t x = PNI_MAX(range.left - pair->left, 0); x <= last; x++) {
        uint32_t id = edits[x] ? id_of(&tiles->edits[edits[x] - 1]) : ids[x];
        if (id) {
            visit(context, (pn_cell){pair->left + x, y}, id);
        }
    }
}

void pni_tiles_each(const pni_tiles* tiles, size_t layer, pni_cell_range range, pni_cell_fn* visit,
                    void* context)
{
    range = pni_cell_range_meet(range, tiles->filled);
    chunk_pairs pairs =
        pairs_in(&tiles->map->layers.items[layer].tiles, &tiles->layers.items[layer].edits, range);
    for (size_t first = 0, end = 0; first < pairs.count; first = end) {
        int32_t top = pairs.items[first].top;
        while (end < pairs.count && pairs.items[end].top == top) {
            end++;
        }
        for (int32_t y = PNI_MAX(top, range.top); y <= PNI_MIN(top + PNI_CHUNK_SIDE - 1, range.bottom); y++) {
            for (size_t i = first; i < end; i++) {
                visit_row(tiles, &pairs.items[i], y, range, visit, context);
            }
        }
    }
    free(pairs.items);
}

// Working it all out

static void clear(pni_tiles* tiles)
{
    for (size_t i = 0; i < tiles->layers.count; i++) {
        pni_tile_grid_free(&tiles->layers.items[i].edits);
        pni_map_free(&tiles->layers.items[i].admitted, NULL);
        free(tiles->layers.items[i].objects.items);
    }
    pni_map_free(&tiles->tile_shapes, free);
    tiles->layers.count = tiles->outlines.count = tiles->object_outlines.count = tiles->points.count = 0;
    tiles->object_bounds = PNI_EMPTY_BOX;
    tiles->oldest_version = ++tiles->version;
}

pni_tiles* pni_tiles_create(pn_world* world)
{
    pni_tiles* tiles = pni_alloc(sizeof *tiles);
    tiles->world = world;
    tiles->serial = (uint32_t)pni_next_draw_serial(world);
    tiles->version = (uint64_t)tiles->serial << 32; // so that no map is taken for the one that it replaces
    return tiles;
}

void pni_tiles_destroy(pni_tiles* tiles)
{
    if (!tiles) {
        return;
    }
    if (tiles->solids.release) {
        tiles->solids.release(tiles->solids.data);
    }
    clear(tiles);
    pni_map_free(&tiles->records, NULL);
    free(tiles->layers.items);
    free(tiles->outlines.items);
    free(tiles->object_outlines.items);
    free(tiles->points.items);
    free(tiles);
}

static int compare_heights(const void* left, const void* right)
{
    const pni_tiled_object* a = ((const pni_placed_tile*)left)->object;
    const pni_tiled_object* b = ((const pni_placed_tile*)right)->object;
    return a->position.y != b->position.y ? (a->position.y > b->position.y ? 1 : -1) : (a > b) - (a < b);
}

static void place_objects(pni_tiles* tiles, const pn_tilemap* tilemap, size_t index)
{
    const pni_tiled_layer* layer = &tiles->map->layers.items[index];
    pni_layer_state* state = &tiles->layers.items[index];
    for (size_t i = 0; i < layer->objects.count; i++) {
        const pni_tiled_object* object = &layer->objects.items[i];
        if (tilemap->spawn_objects && pni_object_has_template(tiles->world, object)) {
            continue;
        }
        pni_tiles_admit_object(tiles, index, object);
        if (object->shape == PNI_TILED_TILE && object->visible) {
            pni_affine frame = pni_tile_object_frame(tiles->map, object, &object->tile);
            pni_push(state->objects,
                     ((pni_placed_tile){object, pni_box_map(&frame, (pni_box){{0, 0}, {1, 1}})}));
        }
    }
    if (!layer->in_file_order) {
        pni_sort(state->objects.items, state->objects.count, sizeof(pni_placed_tile), compare_heights);
    }
}

// One that no longer fits the map is kept, since the map may change back.
static void lay_edits(pni_tiles* tiles)
{
    const pni_tiled_map* map = tiles->map;
    pni_map layers = {0};
    for (size_t i = 0; tiles->edit_count > 0 && i < map->layers.count; i++) {
        pni_map_insert(&layers, &map->layers.items[i].id, sizeof(int32_t), &map->layers.items[i]);
    }
    for (size_t i = 0; i < tiles->edit_count; i++) {
        const pni_tile_edit* edit = &tiles->edits[i];
        const pni_tiled_layer* layer = pni_map_find(&layers, &edit->layer, sizeof edit->layer);
        bool is_tile =
            !((uint32_t)edit->tile & PNI_GID_FLIPS) && pni_tiled_tile_of(map, (uint32_t)edit->tile).set;
        if (layer && layer->kind == PNI_TILED_TILES && pni_map_has_cell(map, (pn_cell){edit->x, edit->y}) &&
            (is_tile || edit->tile == 0)) {
            lay_edit(tiles, (size_t)(layer - map->layers.items), i);
        }
    }
    pni_map_free(&layers, NULL);
}

static void rebuild(pni_tiles* tiles, const pn_tilemap* tilemap)
{
    const pni_tiled_map* map = tiles->map;
    clear(tiles);
    tiles->filled = map->filled;
    for (size_t i = 0; i < map->layers.count; i++) {
        const pni_tiled_layer* layer = &map->layers.items[i];
        pni_push(tiles->layers, ((pni_layer_state){.reach = PNI_EMPTY_BOX,
                                                   .solid_reach = PNI_EMPTY_BOX,
                                                   .solidity = pni_layer_solidity(tilemap, map, layer)}));
        for (size_t tile = 0; tile < layer->palette.count; tile++) {
            pni_tiles_admit(tiles, i, layer->palette.items[tile]);
        }
        place_objects(tiles, tilemap, i);
    }
    lay_edits(tiles);
    const pn_list* lists[] = {&tilemap->solid_layers, &tilemap->hidden_layers, &tilemap->shown_layers};
    for (size_t list = 0; list < PNI_COUNT(lists); list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            pni_tiles_find_layer(tiles, name_at(lists[list], i), false); // for its fault
        }
    }
}

static uint64_t hash_of(const pn_tilemap* tilemap, const pni_asset* asset, float pixels_per_meter)
{
    uint64_t hash = pni_mix((uint64_t)asset->index << 32 | asset->version, tilemap->spawn_objects);
    for (size_t i = 0; i < tilemap->solid_layers.count; i++) {
        hash = pni_mix_text(hash, name_at(&tilemap->solid_layers, i));
    }
    return pni_mix_bytes(hash, &pixels_per_meter, sizeof pixels_per_meter);
}

static bool has_left_its_map(const pn_tilemap* tilemap)
{
    return pni_text_of(tilemap->opened)[0] && strcmp(tilemap->opened, pni_text_of(tilemap->map)) != 0;
}

pni_tiles* pni_tiles_of(pn_world* world, pn_tilemap* tilemap)
{
    pni_asset* asset = pni_text_of(tilemap->map)[0] ? pni_asset_use(world, PN_ASSET_MAP, tilemap->map) : NULL;
    if (!asset || !asset->data) {
        return NULL;
    }
    // A component that is being added has not had its hook yet.
    pni_tiles* tiles = tilemap->internal.tiles ? tilemap->internal.tiles : pni_tiles_create(world);
    tilemap->internal.tiles = tiles;
    tiles->pixels_per_meter = pni_pixels_per_meter(world);
    uint64_t source = hash_of(tilemap, asset, tiles->pixels_per_meter);
    size_t edit_count = has_left_its_map(tilemap) ? 0 : tilemap->edits.count;
    bool is_stale = source != tiles->source || edit_count != tiles->edit_count;
    tiles->map = asset->data;
    tiles->asset = asset;
    tiles->source = source;
    tiles->edits = tilemap->edits.items;
    tiles->edit_count = edit_count;
    if (is_stale) {
        rebuild(tiles, tilemap);
    }
    return tiles;
}

void pni_tilemap_follow(pn_world* world, pn_tilemap* tilemap)
{
    if (strcmp(pni_text_of(tilemap->opened), pni_text_of(tilemap->map)) == 0) {
        return;
    }
    bool has_left = has_left_its_map(tilemap);
    pn_text_set(&tilemap->opened, tilemap->map);
    if (!has_left) {
        return;
    }
    if (tilemap->internal.tiles) {
        tilemap->internal.tiles->populated = 0;
    }
    pn_list actors = tilemap->actors;
    tilemap->actors = (pn_list){0};
    pn_list_clear(&tilemap->edits, &pni_tile_edit_type);
    for (size_t i = 0; i < actors.count; i++) {
        pn_entity_destroy(world, ((const pni_object_actor*)actors.items)[i].actor);
    }
    pn_list_clear(&actors, &pni_object_actor_type);
}
