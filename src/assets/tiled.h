// A map as Tiled saves it, in TMX or JSON, with its tilesets and object templates. Lengths are pixels.
//
// *Properties* are an object of plain values, or null. A colour is "#rrggbbaa", a file is the name by which a
// game would ask for it, and another object is {"$actor": "object-ID"}.
#pragma once

#include "assets/assets.h"
#include "assets/tile_grid.h"
#include "base/value.h"

extern const pni_reader pni_tiled_reader;

// The high bits of a global id.
#define PNI_GID_HORIZONTAL 0x80000000u
#define PNI_GID_VERTICAL 0x40000000u
#define PNI_GID_DIAGONAL 0x20000000u
#define PNI_GID_TURN_120 0x10000000u
#define PNI_GID_FLIPS 0xf0000000u

#define PNI_OBJECT_ID_PREFIX "object-"

typedef struct pni_tiled_picture {
    pni_asset* image; ///< NULL for none. One that cannot be read has no data.
    int32_t x, y, width, height;
} pni_tiled_picture;

typedef struct pni_tiled_frame {
    uint32_t tile; ///< A local id.
    int64_t end;   ///< In milliseconds from the start of the animation.
} pni_tiled_frame;

typedef struct pni_tiled_objects {
    struct pni_tiled_object* items;
    size_t count;
} pni_tiled_objects;

/// What a tileset says of one tile.
typedef struct pni_tiled_details {
    uint32_t id;
    const char* class_name;
    pni_value properties;
    pni_tiled_picture picture; ///< In a collection of images.
    pni_tiled_objects shapes;
    const pni_tiled_frame* frames;
    size_t frame_count;
} pni_tiled_details;

typedef struct pni_tiled_set {
    const char* name;
    pni_tiled_picture sheet; ///< The first tile, unless this is a collection of images.
    int32_t spacing, columns, count;
    pni_tiled_details* details; ///< By id.
    size_t detail_count;
    pn_vec2 offset;
    pn_vec2 largest; ///< The greatest width and height of a tile.
    bool aligns;     ///< It gives its objects an anchor.
    pn_vec2 anchor;  ///< (0, 0) is the top left, and (1, 1) the bottom right.
    bool fits_grid, keeps_aspect;
    pn_vec2 isometric_grid; ///< Zero unless its collision shapes lie on one.
    const char* problem;    ///< Why it could not be read, or NULL.
} pni_tiled_set;

typedef struct pni_tiled_tile {
    const pni_tiled_set* set;         ///< NULL for no tile.
    const pni_tiled_details* details; ///< Empty if the tileset says nothing.
    pni_tiled_picture picture;
    uint32_t id; ///< Local.
} pni_tiled_tile;

typedef enum pni_tiled_shape {
    PNI_TILED_RECTANGLE,
    PNI_TILED_ELLIPSE,
    PNI_TILED_CAPSULE,
    PNI_TILED_POINT,
    PNI_TILED_POLYGON,
    PNI_TILED_POLYLINE,
    PNI_TILED_TEXT,
    PNI_TILED_TILE,
} pni_tiled_shape;

typedef struct pni_tiled_text {
    const char* text;
    float size;
    pn_color color;
    bool wraps;
    pn_vec2 alignment; ///< As an anchor.
} pni_tiled_text;

enum {
    PNI_OBJECT_PROPERTY_SOURCES = 3
};

typedef struct pni_tiled_object {
    int32_t id;
    int line;
    int layer; ///< The index of the one that it is in.
    const char* name;
    const char* class_name; ///< Its own, its template's or its tile's.
    pni_tiled_shape shape;
    pn_vec2 position, size;
    float rotation, opacity;
    bool visible;
    const pn_vec2* points; ///< From `position`.
    size_t point_count;
    pni_tiled_tile tile;
    uint32_t flips;
    const pni_tiled_text* text;
    pni_value properties[PNI_OBJECT_PROPERTY_SOURCES]; ///< Its tile's, its template's and its own.
} pni_tiled_object;

typedef enum pni_tiled_layer_kind {
    PNI_TILED_TILES,
    PNI_TILED_OBJECTS,
    PNI_TILED_IMAGE,
    PNI_TILED_GROUP,
} pni_tiled_layer_kind;

typedef struct pni_tiled_layer {
    pni_tiled_layer_kind kind;
    int32_t id; ///< Unique in the map.
    int line;
    int group; ///< The index of the one that it is in, or -1.
    const char* name;
    const char* class_name;
    pni_value properties;
    bool visible;

    // These have their groups' in them.
    pn_vec2 offset, parallax;
    float tint[4]; ///< From 0 to 1, with the opacity in the last.

    pn_blend blend;
    pni_tile_grid tiles;         ///< Global ids with their flips. Each is a tile of the map.
    PNI_ARRAY(uint32_t) palette; ///< Each of those ids once, without flips.
    pni_tiled_objects objects;
    bool in_file_order; ///< Its objects are not drawn from the top down.
    pni_tiled_picture picture;
    bool repeats_x, repeats_y;
} pni_tiled_layer;

typedef enum pni_orientation {
    PNI_ORTHOGONAL,
    PNI_ISOMETRIC,
    PNI_OBLIQUE,
    PNI_STAGGERED,
    PNI_HEXAGONAL,
} pni_orientation;

typedef struct pni_tiled_set_use {
    uint32_t first_id;
    const pni_tiled_set* set;
    int line;
} pni_tiled_set_use;

typedef struct pni_tiled_source {
    const char* path;
    pni_stamp stamp;
    pni_asset* image; ///< If it is one.
} pni_tiled_source;

typedef struct pni_tiled_map {
    const char* path;
    pni_orientation orientation;
    int32_t width, height; ///< In cells.
    int32_t cell_width, cell_height;
    int32_t hexagon_side;
    pn_vec2 skew;
    bool staggers_x, staggers_even;
    bool draws_leftward, draws_upward;
    bool infinite;
    pni_cell_range filled; ///< Around the tiles of all layers.
    pn_vec2 parallax_origin;
    pn_color background; ///< Clear if there is none.
    pni_value properties;

    PNI_ARRAY(pni_tiled_set_use) sets; ///< By first id.
    PNI_ARRAY(pni_tiled_layer) layers; ///< From the back to the front. A group comes before its layers.
    pni_map objects_by_id;
    size_t object_count;
    size_t chunk_count;
    PNI_ARRAY(pni_tiled_source) sources; ///< The other files that it was made from.
    pni_arena arena;
} pni_tiled_map;

/// Each gives no tile for an id that is out of range. Flips are ignored.
pni_tiled_tile pni_tiled_tile_of(const pni_tiled_map* map, uint32_t global_id);
pni_tiled_tile pni_tiled_tile_in(const pni_tiled_set* set, uint32_t local_id);

/// "object-ID", which is the id of the object's actor.
pni_value pni_tiled_actor_id(pni_arena* arena, int64_t object, int line);

/// {"$actor": "object-ID"}, or null for the id 0.
pni_value pni_tiled_reference(pni_arena* arena, int64_t object, int line);

/// `name` may lead into a class, as in "door.key". NULL if there is no such property.
const pni_value* pni_tiled_property(const pni_value* properties, const char* name);

/// The same, of the layer or else of the nearest group that has it.
const pni_value* pni_tiled_layer_property(const pni_tiled_map* map, const pni_tiled_layer* layer,
                                          const char* name);
const pni_value* pni_tiled_object_property(const pni_tiled_object* object, const char* name);

/// False for a .json file that is sound and holds something else, such as a tileset.
bool pni_tiled_may_be_map(pn_world* world, const char* path);
