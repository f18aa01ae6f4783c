// The public functions.
#include "ecs/field.h"
#include "ecs/world.h"
#include "tilemap/tiles.h"

#include <float.h>

static pni_tiles* open_tiles(pn_world* world, pn_entity entity)
{
    pn_tilemap* tilemap = pn_get(world, entity, &pn_tilemap_type);
    return tilemap ? pni_tiles_of(world, tilemap) : NULL;
}

static int find_layer(const pni_tiles* tiles, const char* name, bool needs_tiles)
{
    return tiles ? pni_tiles_find_layer(tiles, name, needs_tiles) : -1;
}

// Tiles

pn_tile pn_tilemap_tile(pn_world* world, pn_entity entity, const char* layer, pn_cell cell)
{
    const pni_tiles* tiles = open_tiles(world, entity);
    int index = find_layer(tiles, layer, true);
    return pni_tile_of_id(index < 0 ? 0 : pni_tiles_get(tiles, (size_t)index, cell));
}

static bool has_tile(const pni_tiles* tiles, int32_t id)
{
    bool is_there = !((uint32_t)id & PNI_GID_FLIPS) && pni_tiled_tile_of(tiles->map, (uint32_t)id).set;
    if (!is_there && id != 0) {
        pn_log(tiles->world, PN_LOG_FAULT, "the tile id %d is out of range: no tileset of %s has it", id,
               tiles->map->path);
    }
    return is_there;
}

bool pn_tilemap_set_tile(pn_world* world, pn_entity entity, const char* layer, pn_cell cell, pn_tile tile)
{
    pn_tilemap* tilemap = pn_get(world, entity, &pn_tilemap_type);
    if (tilemap) {
        pni_lock(world);
        pni_tilemap_follow(world, tilemap);
        pni_unlock(world);
    }
    pni_tiles* tiles = open_tiles(world, entity);
    int index = find_layer(tiles, layer, true);
    if (index < 0 || (tile.id != 0 && !has_tile(tiles, tile.id))) {
        return false;
    }
    if (!pni_map_has_cell(tiles->map, cell)) {
        pn_log(world, PN_LOG_FAULT, "the cell (%d, %d) is outside %s, which has %d x %d", cell.x, cell.y,
               tiles->map->path, tiles->map->width, tiles->map->height);
        return false;
    }
    pni_tiles_set(tiles, pn_get(world, entity, &pn_tilemap_type), (size_t)index, cell, tile);
    return true;
}

int32_t pn_tilemap_tile_id(pn_world* world, pn_entity entity, const char* tileset, int32_t local_id)
{
    const pni_tiles* tiles = open_tiles(world, entity);
    if (!tiles) {
        return 0;
    }
    const pni_tiled_map* map = tiles->map;
    pni_nearest nearest = {.wanted = pni_text_of(tileset)};
    for (size_t i = 0; i < map->sets.count; i++) {
        const pni_tiled_set_use* use = &map->sets.items[i];
        if (strcmp(use->set->name, nearest.wanted) != 0) {
            continue;
        }
        uint32_t id = use->first_id + (uint32_t)local_id;
        if (local_id >= 0 && !(id & PNI_GID_FLIPS) && pni_tiled_tile_of(map, id).set == use->set) {
            return (int32_t)id;
        }
        pn_log(world, PN_LOG_FAULT, "the tileset \"%.64s\" of %s has no tile %d", nearest.wanted, map->path,
               local_id);
        return 0;
    }
    for (size_t i = 0; i < map->sets.count; i++) {
        pni_nearest_offer(&nearest, map->sets.items[i].set->name);
    }
    pn_log(world, PN_LOG_FAULT, "%s has no tileset \"%.64s\"%s", map->path, nearest.wanted, nearest.hint);
    return 0;
}

// Places

static pn_vec2 offset_of(const pni_tiles* tiles, const char* layer)
{
    int index = layer ? find_layer(tiles, layer, false) : -1;
    return index < 0 ? (pn_vec2){0} : tiles->map->layers.items[index].offset;
}

static pn_vec2 in_metres(const pni_tiles* tiles, pni_spot spot, pn_vec2 offset)
{
    return (pn_vec2){(float)((spot.x + offset.x) / tiles->pixels_per_meter),
                     (float)((spot.y + offset.y) / tiles->pixels_per_meter)};
}

pn_vec2 pn_tilemap_cell_to_world(pn_world* world, pn_entity entity, const char* layer, pn_cell cell)
{
    const pni_tiles* tiles = open_tiles(world, entity);
    if (!tiles) {
        return (pn_vec2){0};
    }
    pni_affine frame = pni_affine_of_entity(world, entity);
    return pni_affine_point(&frame,
                            in_metres(tiles, pni_cell_centre(tiles->map, cell), offset_of(tiles, layer)));
}

// 0.16 m is the edge of a cell of 16 pixels, though as a float it falls just short.
static double in_pixels(const pni_tiles* tiles, float metres)
{
    double pixels = (double)metres * tiles->pixels_per_meter;
    return fabs(pixels - round(pixels)) <= fabs(pixels) * FLT_EPSILON ? round(pixels) : pixels;
}

pn_cell pn_tilemap_world_to_cell(pn_world* world, pn_entity entity, const char* layer, pn_vec2 point)
{
    const pni_tiles* tiles = open_tiles(world, entity);
    pni_affine frame = pni_affine_of_entity(world, entity);
    pni_affine inverse;
    if (!tiles || !pni_affine_invert(&frame, &inverse)) {
        return (pn_cell){0};
    }
    pn_vec2 local = pni_affine_vector(&inverse, pn_vec2_subtract(point, frame.origin));
    pn_vec2 offset = offset_of(tiles, layer);
    return pni_cell_at(
        tiles->map, (pni_spot){in_pixels(tiles, local.x) - offset.x, in_pixels(tiles, local.y) - offset.y});
}

pn_tilemap_extent pn_tilemap_measure(pn_world* world, pn_entity entity)
{
    const pni_tiles* tiles = open_tiles(world, entity);
    if (!tiles) {
        return (pn_tilemap_extent){0};
    }
    const pni_tiled_map* map = tiles->map;
    pn_tilemap_extent extent = {.cell_size = pni_tiles_cell_size(tiles)};
    pni_cell_range range =
        map->infinite ? tiles->filled : (pni_cell_range){0, 0, map->width - 1, map->height - 1};
    pni_box local = {0};
    if (!pni_cell_range_is_empty(range)) {
        pni_area area = pni_cells_area(map, range, pni_cell_bounds(map));
        local = (pni_box){in_metres(tiles, area.min, (pn_vec2){0}), in_metres(tiles, area.max, (pn_vec2){0})};
        extent.first = (pn_cell){range.left, range.top};
        extent.columns = range.right - range.left + 1;
        extent.rows = range.bottom - range.top + 1;
    }
    pni_affine frame = pni_affine_of_entity(world, entity);
    pni_box box = pni_box_map(&frame, local);
    extent.min = box.min;
    extent.max = box.max;
    return extent;
}

// Layers

bool pn_tilemap_layer_visible(pn_world* world, pn_entity entity, const char* layer)
{
    const pni_tiles* tiles = open_tiles(world, entity);
    int index = find_layer(tiles, layer, false);
    return index >= 0 && pni_tilemap_shows(pn_get(world, entity, &pn_tilemap_type), tiles->map,
                                           &tiles->map->layers.items[index]);
}

static void drop_name(pn_list* names, const char* name, const pni_tiled_map* map,
                      const pni_tiled_layer* layer)
{
    for (size_t i = names->count; i-- > 0;) {
        const char* listed = pni_text_of(((char**)names->items)[i]);
        if (strcmp(listed, name) == 0 || pni_layer_is_named(map, layer, listed)) {
            pn_list_remove(names, &pn_text_item, i);
        }
    }
}

void pn_tilemap_set_layer_visible(pn_world* world, pn_entity entity, const char* layer, bool visible)
{
    const pni_tiles* tiles = open_tiles(world, entity);
    int index = find_layer(tiles, layer, false);
    if (index < 0) {
        return;
    }
    pn_tilemap* tilemap = pn_get(world, entity, &pn_tilemap_type);
    const pni_tiled_layer* found = &tiles->map->layers.items[index];
    char* name = pni_copy_text(pni_text_of(layer)); // it may be an item of the lists
    drop_name(&tilemap->hidden_layers, name, tiles->map, found);
    drop_name(&tilemap->shown_layers, name, tiles->map, found);
    if (visible != found->visible) {
        pn_text_set(pn_list_add(visible ? &tilemap->shown_layers : &tilemap->hidden_layers, &pn_text_item),
                    name);
    }
    free(name);
}

// Properties

static pn_map_property plain(const pni_value* value)
{
    pn_map_property property = {.found = value != NULL, .text = ""};
    if (value && value->kind == PNI_STRING) {
        property.text = value->string;
    } else if (value && value->kind == PNI_BOOLEAN) {
        property.number = value->boolean;
    } else if (value) {
        pni_value_to_number(value, &property.number);
    }
    return property;
}

pn_map_property pn_tilemap_property(pn_world* world, pn_entity entity, const char* layer, const char* name)
{
    const pni_tiles* tiles = open_tiles(world, entity);
    if (tiles && !layer) {
        return plain(pni_tiled_property(&tiles->map->properties, name));
    }
    int index = find_layer(tiles, layer, false);
    return plain(index < 0 ? NULL
                           : pni_tiled_layer_property(tiles->map, &tiles->map->layers.items[index], name));
}

pn_map_property pn_tilemap_tile_property(pn_world* world, pn_entity entity, int32_t id, const char* name)
{
    const pni_tiles* tiles = open_tiles(world, entity);
    if (!tiles || !has_tile(tiles, id)) {
        return plain(NULL);
    }
    return plain(pni_tiled_property(&pni_tiled_tile_of(tiles->map, (uint32_t)id).details->properties, name));
}

pn_map_property pn_tilemap_object_property(pn_world* world, pn_entity entity, pn_entity actor,
                                           const char* name)
{
    const pni_tiles* tiles = open_tiles(world, entity);
    const pni_tiled_object* object =
        tiles ? pni_tilemap_object_of(pn_get(world, entity, &pn_tilemap_type), actor) : NULL;
    return plain(object ? pni_tiled_object_property(object, name) : NULL);
}
