// Maps from Tiled. The corner of cell (0, 0) is at the actor's origin, and `pixels_per_meter` of the map's
// pixels make a metre.
//
// Each function takes the entity that holds the Tilemap. A `layer` is a layer's name, or "Group/Layer" where
// several share one. An unknown layer is a fault. Without a map, readers give zeros and writers do nothing.
#pragma once

#include "pinion/sprite.h"

PN_BEGIN_C

/// Registers Tilemap.
extern const pn_plugin pn_tilemap_plugin;

/// Shows a map, makes actors of its objects, and makes its solid tiles collide.
typedef struct pn_tilemap {
    char* map;             ///< A name in resources/maps, or a path. Write it with pn_text_set.
    pn_color color;        ///< White.
    int32_t sorting_order; ///< Of the layers that have no property of this name.
    pn_image_filter filter;
    bool background;    ///< False. The map's background colour fills the canvas behind its first layer.
    bool spawn_objects; ///< True.

    pn_list solid_layers;                ///< Of pn_text_item.
    pn_list hidden_layers, shown_layers; ///< Of pn_text_item. They overrule the map.

    int32_t layer;    ///< Of its solids, from 0 to 31.
    uint32_t mask;    ///< The bits of the layers that its solids meet; all.
    float friction;   ///< 0.3.
    float bounciness; ///< 0.

    /// What has happened to the map in play. The engine writes these, so that saves and clones have them.
    char* opened;
    pn_list edits, actors;

    struct {
        struct pni_tiles* tiles;
        bool disabled;
    } internal;
} pn_tilemap;

/// The component "Tilemap".
extern const pn_type pn_tilemap_type;

/// A column and a row, as Tiled's status bar shows them.
typedef struct pn_cell {
    int32_t x, y;
} pn_cell;

/// The bits of a pn_tile's `flips`.
enum {
    PN_FLIP_HORIZONTAL = 1 << 0,
    PN_FLIP_VERTICAL = 1 << 1,
    PN_FLIP_DIAGONAL = 1 << 2, ///< Swaps x and y, before the other two. In a hexagonal map it turns by 60.
    PN_FLIP_TURN_120 = 1 << 3, ///< In a hexagonal map.
};

/// What a cell holds.
typedef struct pn_tile {
    int32_t id; ///< Tiled's global id, which counts from 1 through all the map's tilesets. 0 is no tile.
    unsigned flips;
} pn_tile;

/// No tile for a cell outside the map.
pn_tile pn_tilemap_tile(pn_world* world, pn_entity entity, const char* layer, pn_cell cell);

/// Changes this Tilemap alone. False, with a fault, for an id that the map lacks or a cell outside a map that
/// is not infinite.
bool pn_tilemap_set_tile(pn_world* world, pn_entity entity, const char* layer, pn_cell cell, pn_tile tile);

/// The global id of what Tiled shows as tile `local_id` of a tileset; or 0, with a fault.
int32_t pn_tilemap_tile_id(pn_world* world, pn_entity entity, const char* tileset, int32_t local_id);

// These two follow the actor's transform. `layer` adds that layer's offset, and may be NULL.

/// The centre of the cell.
pn_vec2 pn_tilemap_cell_to_world(pn_world* world, pn_entity entity, const char* layer, pn_cell cell);
pn_cell pn_tilemap_world_to_cell(pn_world* world, pn_entity entity, const char* layer, pn_vec2 point);

/// The cells of a map, and where they lie.
typedef struct pn_tilemap_extent {
    pn_cell first;         ///< (0, 0), unless the map is infinite.
    int32_t columns, rows; ///< Of an infinite map, those that hold tiles.
    pn_vec2 cell_size;     ///< In metres.
    pn_vec2 min, max;      ///< The box around those cells, in the world.
} pn_tilemap_extent;

/// As the actor stands now.
pn_tilemap_extent pn_tilemap_measure(pn_world* world, pn_entity entity);

/// Whether it and the groups that it is in are shown. A hidden layer stays solid.
bool pn_tilemap_layer_visible(pn_world* world, pn_entity entity, const char* layer);
void pn_tilemap_set_layer_visible(pn_world* world, pn_entity entity, const char* layer, bool visible);

/// A custom property. `name` may lead into a class, as in "door.key".
typedef struct pn_map_property {
    bool found;
    double number;    ///< Of a number or a bool; otherwise 0.
    const char* text; ///< Of a string, a file or a colour; otherwise "". Good until the tick ends.
} pn_map_property;

/// Of the layer or a group that it is in; of the map if `layer` is NULL.
pn_map_property pn_tilemap_property(pn_world* world, pn_entity entity, const char* layer, const char* name);
pn_map_property pn_tilemap_tile_property(pn_world* world, pn_entity entity, int32_t id, const char* name);

/// Of the object that became `actor`.
pn_map_property pn_tilemap_object_property(pn_world* world, pn_entity entity, pn_entity actor,
                                           const char* name);

PN_END_C
