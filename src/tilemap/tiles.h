// What a Tilemap keeps beside its map. The map is shared; edits lie over it, and all the rest is worked out
// from the two. Lengths are pixels of the map.
#pragma once

#include "tilemap/geometry.h"
#include "tilemap/shapes.h"

/// An item of `edits`.
typedef struct pni_tile_edit {
    int32_t layer; ///< Its id.
    int32_t x, y, tile, flips;
} pni_tile_edit;

/// An item of `actors`, which are in the order of their objects' ids.
typedef struct pni_object_actor {
    int32_t object;
    pn_entity actor;
} pni_object_actor;

extern const pn_type pni_tile_edit_type, pni_object_actor_type;

/// What a bool property says.
typedef enum pni_say {
    PNI_UNSAID,
    PNI_SAYS_NO,
    PNI_SAYS_YES,
} pni_say;

typedef struct pni_solidity {
    pni_say solid, one_way;
} pni_solidity;

/// A collision shape that has been found sound.
typedef struct pni_outline {
    size_t first, count; ///< In `points`.
    bool closed;
    pni_say one_way;
    pni_box bounds;
} pni_outline;

typedef struct pni_placed_tile {
    const pni_tiled_object* object;
    pni_box bounds;
} pni_placed_tile;

typedef struct pni_layer_state {
    pni_tile_grid edits; ///< An index into `edits`, plus 1.
    pni_map admitted;    ///< The global ids that it has held.
    pni_box reach;       ///< Of its pictures, about their feet.
    pni_box solid_reach; ///< Likewise of its shapes. Empty if it has none.
    pni_solidity solidity;
    PNI_ARRAY(pni_placed_tile) objects; ///< Those that the map draws, in their order.
} pni_layer_state;

enum {
    PNI_REMEMBERED_CHANGES = 256
};

struct pni_tiles {
    pn_world* world;
    const pni_tiled_map* map;
    pni_asset* asset;
    uint64_t source; ///< A hash of all that it was worked out from, but the edits.
    float pixels_per_meter;
    const pni_tile_edit* edits;
    size_t edit_count;

    PNI_ARRAY(pni_layer_state) layers; ///< As in the map.
    pni_cell_range filled;
    pni_map tile_shapes; ///< By the address of their details.
    PNI_ARRAY(pni_outline) outlines;
    PNI_ARRAY(size_t) object_outlines; ///< Those that lie in the map, and not in the picture of a tile.
    pni_box object_bounds;
    pni_points points;

    uint64_t version, oldest_version;
    pni_box changes[PNI_REMEMBERED_CHANGES];
    pni_tiles_cache solids;
    uint64_t populated; ///< The `source` whose objects have become actors.
    uint32_t serial;

    /// A pni_object_actor* into `actors` by actor, and that list as it was when they were noted.
    pni_map records;
    pn_list indexed;
};

// tiles.c

pni_tiles* pni_tiles_create(pn_world* world);
void pni_tiles_destroy(pni_tiles* tiles);

/// If `map` has been changed, drops the edits and destroys the actors of the old one.
void pni_tilemap_follow(pn_world* world, pn_tilemap* tilemap);

bool pni_layer_is_named(const pni_tiled_map* map, const pni_tiled_layer* layer, const char* name);

/// Whether a list of names has the layer's.
bool pni_layer_is_listed(const pni_tiled_map* map, const pni_tiled_layer* layer, const pn_list* names);

/// The index of the first layer of the name, or -1 and a fault. With `needs_tiles`, only a tile layer will
/// do.
int pni_tiles_find_layer(const pni_tiles* tiles, const char* name, bool needs_tiles);

bool pni_tilemap_shows(const pn_tilemap* tilemap, const pni_tiled_map* map, const pni_tiled_layer* layer);

/// A global id with its flips.
uint32_t pni_tiles_get(const pni_tiles* tiles, size_t layer, pn_cell cell);

/// The cell and the tile must be in the map.
void pni_tiles_set(pni_tiles* tiles, pn_tilemap* tilemap, size_t layer, pn_cell cell, pn_tile tile);

pn_tile pni_tile_of_id(uint32_t id);
bool pni_map_has_cell(const pni_tiled_map* map, pn_cell cell);

typedef void pni_cell_fn(void* context, pn_cell cell, uint32_t id);

/// Visits the cells of the range that hold a tile, in reading order.
void pni_tiles_each(const pni_tiles* tiles, size_t layer, pni_cell_range range, pni_cell_fn* visit,
                    void* context);

// shapes.c

pni_solidity pni_layer_solidity(const pn_tilemap* tilemap, const pni_tiled_map* map,
                                const pni_tiled_layer* layer);

/// Prepares the shapes of a tile that the layer holds, and widens its reach.
void pni_tiles_admit(pni_tiles* tiles, size_t layer, uint32_t id);

/// Likewise for an object that stays in the map.
void pni_tiles_admit_object(pni_tiles* tiles, size_t layer, const pni_tiled_object* object);

/// Call it after a cell has changed.
void pni_tiles_note_change(pni_tiles* tiles, size_t layer, pn_cell cell);

// objects.c

/// Whether the object's class names a template.
bool pni_object_has_template(pn_world* world, const pni_tiled_object* object);

/// Makes actors of the objects that have not had one. The world must be locked.
void pni_tilemap_populate(pn_world* world, pn_entity entity, pn_tilemap* tilemap);

/// Null if the object has no actor.
pn_entity pni_tilemap_actor_of(const pn_tilemap* tilemap, int32_t object);

/// NULL if the actor came from no object. The Tilemap must have its map open.
const pni_tiled_object* pni_tilemap_object_of(const pn_tilemap* tilemap, pn_entity actor);

/// Call it after `actors` has been rewritten.
void pni_tiles_forget_records(pni_tiles* tiles);

/// The id in a property that refers to an object, or 0.
int32_t pni_referred_object(const pni_value* property);

// methods.c

extern const pn_method pni_tilemap_methods[];
