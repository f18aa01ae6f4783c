// What the files of the Tiled importer share. They read the values of Tiled's JSON, into which TMX is turned
// first.
#pragma once

#include "assets/tiled.h"
#include "base/json.h"

enum {
    PNI_MAX_MAP_CELLS = 1 << 26, ///< In all of its layers.
    PNI_MAX_MAP_CHUNKS = 1 << 19,
    PNI_MAX_MAP_PALETTE = 1 << 20, ///< Different tiles, counted for each layer.
    PNI_MAX_MAP_LAYERS = 4096,
    PNI_MAX_MAP_TILESETS = 4096,
    PNI_MAX_MAP_OBJECTS = 1000000,
    PNI_MAX_TILE_SIDE = 16384,
    PNI_MAX_KEYED_PIXELS = 1 << 27, ///< Of the copies that are made for a transparent colour.
};

/// The first failure is kept, and reading goes on with defaults until someone looks at `failed`.
typedef struct pni_import {
    pn_world* world;
    pni_tiled_map* map;
    const char* file;  ///< That is being read.
    const char* layer; ///< Likewise, or NULL.
    bool failed;
    pn_error error;

    int64_t cell_count;
    int64_t palette_count;
    int64_t keyed_pixels;
    int shape_depth;
    pni_map paths, sets, templates, keyed_images; ///< By path.
    pni_map reported;                             ///< By address.
} pni_import;

// tiled_xml.c

/// Gives a TMX, TSX or TX file the shape of its JSON form, but with every number and bool as a string.
bool pni_tiled_parse_xml(const pni_bytes* bytes, pni_document* document, pn_error* error);

// tiled_values.c

/// Both name the layer. `at` gives the line. The first returns false.
bool pni_import_fail(pni_import* in, const pni_value* at, const char* format, ...) PN_PRINTF(3);
void pni_import_report(pni_import* in, pn_log_level level, int line, const char* format, ...) PN_PRINTF(4);

/// True the first time that it is asked about the address.
bool pni_import_is_news(pni_import* in, const void* subject);

/// `kind` is "map", "tileset" or "template". There is nothing to free on failure.
bool pni_import_parse(pni_import* in, const pni_bytes* bytes, const char* kind, pni_document* document);

/// The path of a file that the current one names, which is then watched for changes. It lasts as the map
/// does.
const char* pni_import_locate(pni_import* in, const char* name);

typedef void pni_import_fn(pni_import* in, const pni_value* root, void* result);

/// Has `read` read another file. Returns why that failed, or NULL; the import itself goes on.
const char* pni_import_file(pni_import* in, const char* path, const char* kind, pni_import_fn* read,
                            void* result);

// A member of `node`, or `otherwise` if it has none. One that is unsuitable fails the import.

double pni_import_number(pni_import* in, const pni_value* node, const char* key, double otherwise);
int64_t pni_import_integer(pni_import* in, const pni_value* node, const char* key, int64_t otherwise,
                           int64_t least, int64_t most);
pn_vec2 pni_import_pair(pni_import* in, const pni_value* node, const char* x, const char* y,
                        pn_vec2 otherwise);
bool pni_import_flag(pni_import* in, const pni_value* node, const char* key, bool otherwise);
pn_color pni_import_color(pni_import* in, const pni_value* node, const char* key, pn_color otherwise);

/// A copy that lasts as the map does.
const char* pni_import_text(pni_import* in, const pni_value* node, const char* key, const char* otherwise);

/// The index among `words`, which ends with NULL; 0 if there is no such member.
int pni_import_choice(pni_import* in, const pni_value* node, const char* key, const char* const* words);

/// Empty if there is none.
pni_value pni_import_list(pni_import* in, const pni_value* node, const char* key);

/// "#aarrggbb" or "#rrggbb", with or without the "#".
bool pni_tiled_parse_color(const char* text, pn_color* color);

// tiled_properties.c

/// `properties` and `types` are a node's members "properties" and "propertytypes", or NULL.
pni_value pni_import_property_list(pni_import* in, const pni_value* properties, const pni_value* types);
pni_value pni_import_properties(pni_import* in, const pni_value* node);

// tiled_cells.c

void pni_import_cells(pni_import* in, const pni_value* node, pni_tiled_layer* layer);

// tiled_sets.c

/// From a tileset, or from a reference to a file that holds one.
pni_tiled_set_use pni_import_set(pni_import* in, const pni_value* node);

/// The whole image that the node names. One that cannot be read has the size that the node gives.
pni_tiled_picture pni_import_picture(pni_import* in, const pni_value* node);

/// Reports, once, an image that cannot be read.
void pni_import_check_picture(pni_import* in, const pni_tiled_picture* picture, pn_log_level level, int line);

/// The tile of a global id that is not 0. An unreadable tileset or image is reported, and then the id is
/// `excused` for being no tile.
pni_tiled_tile pni_import_tile(pni_import* in, const pni_tiled_set_use* uses, size_t count, uint32_t id,
                               int line, bool* excused);

/// Reports what is unreadable in the tilesets and that no layer has used.
void pni_import_check_sets(pni_import* in);

// tiled_objects.c

pni_tiled_objects pni_import_objects(pni_import* in, const pni_value* layer);

/// The same for the collision shapes of a tile. `layer` may be NULL.
pni_tiled_objects pni_import_shapes(pni_import* in, const pni_value* layer);
