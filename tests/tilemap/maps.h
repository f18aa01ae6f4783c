// Maps for tests, written as Tiled writes them.
#pragma once

#include "assets/image.h"
#include "base/numbers.h"
#include "pinion/tilemap.h"
#include "support/fixture.h"

#include <zlib.h>
#include <zstd.h>

enum {
    MAP_COLUMNS = 16,
    MAP_ROWS = 16,
    MAP_CELLS = MAP_COLUMNS * MAP_ROWS,
    SHEET_SIDE = 3, // in tiles
    SHEET_TILES = SHEET_SIDE * SHEET_SIDE,
    SHEET_MARGIN = 1,
    SHEET_SPACING = 2,
};

/// Each list of attributes is `name=value` words. The image is resources/images/sheet.png.
typedef struct map_def {
    const char *map, *tileset, *layer;
    const char* encoding; ///< "csv", "base64", "zlib", "gzip" or "zstd"; or "xml" in TMX.
    bool json;
    bool infinite;
    int first; ///< The column and the row at which its one chunk starts.
    int tile_width, tile_height;
    int offset_x, offset_y; ///< Of its tiles.
    uint32_t ids[MAP_CELLS];
} map_def;

static inline void write_picture(const fixture* self, const char* path, const pni_image* image)
{
    char* full = pni_format("%s/%s", self->folder, path);
    pn_error error;
    assert_true(pni_image_write_png(image, full, &error));
    free(full);
}

/// No two pixels of a tile are alike, so any wrong flip or shift shows. The gaps are magenta.
static inline void write_sheet(const fixture* self, int width, int height)
{
    pni_image image = {2 * SHEET_MARGIN + SHEET_SIDE * (width + SHEET_SPACING) - SHEET_SPACING,
                       2 * SHEET_MARGIN + SHEET_SIDE * (height + SHEET_SPACING) - SHEET_SPACING};
    image.pixels = pni_alloc((size_t)image.width * (size_t)image.height * sizeof(pn_color));
    for (int i = 0; i < image.width * image.height; i++) {
        int x = i % image.width - SHEET_MARGIN;
        int y = i / image.width - SHEET_MARGIN;
        int across = x % (width + SHEET_SPACING);
        int down = y % (height + SHEET_SPACING);
        int tile = y / (height + SHEET_SPACING) * SHEET_SIDE + x / (width + SHEET_SPACING);
        bool is_gap = x < 0 || y < 0 || across >= width || down >= height;
        image.pixels[i] = is_gap ? (pn_color){255, 0, 255, 255}
                                 : (pn_color){(uint8_t)(across * 200 / width),
                                              (uint8_t)(50 + down * 200 / height), (uint8_t)(tile * 25), 255};
    }
    write_picture(self, "resources/images/sheet.png", &image);
    free(image.pixels);
}

/// A quarter of the cells stay empty. `flips` has the high bits that may be set.
static inline void scatter_tiles(map_def* def, uint64_t seed, uint32_t flips)
{
    for (int i = 0; i < MAP_CELLS; i++) {
        uint64_t bits = pni_random(&seed);
        def->ids[i] =
            bits % 4 == 0 ? 0 : (uint32_t)(1 + (bits >> 8) % SHEET_TILES) | ((uint32_t)(bits >> 32) & flips);
    }
}

static inline void print_base64(pni_buffer* out, const uint8_t* bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < size; i += 3) {
        unsigned bits = 0;
        for (size_t byte = i; byte < i + 3; byte++) {
            bits = bits << 8 | (byte < size ? bytes[byte] : 0);
        }
        for (size_t digit = 0; digit < 4; digit++) {
            pni_buffer_add(out, i + digit <= size ? &digits[bits >> (18 - 6 * digit) & 63] : "=", 1);
        }
    }
}

static inline void print_packed(pni_buffer* out, const char* encoding, const void* data, size_t size)
{
    size_t room = size + 1024;
    uint8_t* packed = pni_alloc(room);
    if (strcmp(encoding, "zstd") == 0) {
        size = ZSTD_compress(packed, room, data, size, 1);
    } else if (strcmp(encoding, "base64") == 0) {
        memcpy(packed, data, size);
    } else {
        z_stream stream = {
            .next_in = (Bytef*)data, .avail_in = (uInt)size, .next_out = packed, .avail_out = (uInt)room};
        deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (encoding[0] == 'g' ? 16 : 0), 8,
                     Z_DEFAULT_STRATEGY);
        assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
        size = stream.total_out;
        deflateEnd(&stream);
    }
    print_base64(out, packed, size);
    free(packed);
}

static inline void print_attributes(pni_buffer* out, const map_def* def, const char* words)
{
    char* copy = pni_copy_text(words ? words : "");
    for (char* name = strtok(copy, " "); name; name = strtok(NULL, " ")) {
        char* value = strchr(name, '=');
        *value++ = '\0';
        const char* quote = def->json && strchr("-0123456789", value[0]) ? "" : "\"";
        pni_buffer_print(out, def->json ? "\"%s\": %s%s%s, " : "%s=%s%s%s ", name, quote, value, quote);
    }
    free(copy);
}

static inline void print_ids(pni_buffer* out, const map_def* def)
{
    bool is_xml = strcmp(def->encoding, "xml") == 0;
    if (!is_xml && strcmp(def->encoding, "csv") != 0) {
        pni_buffer_print(out, def->json ? "\"" : "\n   ");
        print_packed(out, def->encoding, def->ids, sizeof def->ids);
        pni_buffer_print(out, def->json ? "\"" : "\n  ");
        return;
    }
    pni_buffer_print(out, def->json ? "[" : "\n");
    for (int i = 0; i < MAP_CELLS; i++) {
        pni_buffer_print(out, is_xml ? "<tile gid=\"%u\"/>" : i + 1 < MAP_CELLS ? "%u," : "%u", def->ids[i]);
    }
    pni_buffer_print(out, def->json ? "]" : "\n");
}

static inline void print_encoding(pni_buffer* out, const map_def* def)
{
    bool is_packed = def->encoding[0] == 'z' || def->encoding[0] == 'g';
    char* words = pni_format(is_packed ? "encoding=base64 compression=%s" : "encoding=%s", def->encoding);
    print_attributes(out, def, def->encoding[0] == 'x' ? "" : words);
    free(words);
}

static inline void print_tmx(pni_buffer* out, const map_def* def, const char* sizes)
{
    pni_buffer_print(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map width=\"16\" height=\"16\" ");
    print_attributes(out, def, def->map);
    pni_buffer_print(out, "infinite=\"%d\">\n <tileset ", def->infinite);
    print_attributes(out, def, sizes);
    pni_buffer_print(
        out, ">\n  <tileoffset x=\"%d\" y=\"%d\"/>\n  <image source=\"../images/sheet.png\"/>\n </tileset>\n",
        def->offset_x, def->offset_y);
    pni_buffer_print(out, " <layer id=\"1\" name=\"Ground\" width=\"16\" height=\"16\" ");
    print_attributes(out, def, def->layer);
    pni_buffer_print(out, ">\n  <data ");
    print_encoding(out, def);
    pni_buffer_print(out, ">");
    if (def->infinite) {
        pni_buffer_print(out, "<chunk x='%d' y='%d' width='16' height='16'>", def->first, def->first);
    }
    print_ids(out, def);
    pni_buffer_print(out, "%s</data>\n </layer>\n</map>\n", def->infinite ? "</chunk>" : "");
}

static inline void print_json(pni_buffer* out, const map_def* def, const char* sizes)
{
    pni_buffer_print(out, "{\"type\": \"map\", \"version\": \"1.8\", \"width\": 16, \"height\": 16, ");
    print_attributes(out, def, def->map);
    pni_buffer_print(out, "\"infinite\": %s,\n \"tilesets\": [{", def->infinite ? "true" : "false");
    print_attributes(out, def, sizes);
    pni_buffer_print(out,
                     "\"tileoffset\": {\"x\": %d, \"y\": %d}, \"image\": \"..\\/images\\/sheet.png\"}],\n",
                     def->offset_x, def->offset_y);
    pni_buffer_print(
        out, " \"layers\": [{\"type\": \"tilelayer\", \"id\": 1, \"name\": \"Ground\", \"visible\": true, ");
    print_attributes(out, def, "width=16 height=16 opacity=1");
    print_attributes(out, def, def->layer);
    print_encoding(out, def);
    if (def->infinite) {
        pni_buffer_print(out, "\"chunks\": [{\"x\": %d, \"y\": %d, ", def->first, def->first);
        print_attributes(out, def, "width=16 height=16");
    }
    pni_buffer_print(out, "\n  \"data\": ");
    print_ids(out, def);
    pni_buffer_print(out, "%s}]}\n", def->infinite ? "}]" : "");
}

/// The caller frees it.
static inline char* map_text(const map_def* def)
{
    pni_buffer out = {0};
    char* sizes = pni_format("firstgid=1 name=sheet tilewidth=%d tileheight=%d margin=%d spacing=%d %s",
                             def->tile_width, def->tile_height, SHEET_MARGIN, SHEET_SPACING,
                             def->tileset ? def->tileset : "");
    (def->json ? print_json : print_tmx)(&out, def, sizes);
    free(sizes);
    return pni_buffer_finish(&out).data;
}

static inline void write_map(const fixture* self, const char* path, const map_def* def)
{
    char* text = map_text(def);
    fixture_write(self, path, text);
    free(text);
}

static inline pn_tilemap* tilemap_of(const fixture* self, pn_entity entity)
{
    return pn_get(self->world, entity, &pn_tilemap_type);
}

/// As a C program would, member by member.
static inline pn_entity add_tilemap(const fixture* self, const char* map)
{
    pn_plugin_add(self->world, &pn_tilemap_plugin);
    pn_entity actor = pn_actor_create(self->world, "map");
    pn_tilemap* tilemap = pn_add(self->world, actor, &pn_tilemap_type);
    pn_text_set(&tilemap->map, map);
    return actor;
}

/// A map of 16-pixel cells around this XML, with the sheet as its tileset. `tiles` goes into that.
static inline void write_tmx(const fixture* self, const char* name, int columns, int rows, const char* tiles,
                             const char* layers)
{
    write_sheet(self, 16, 16);
    char* path = pni_format("resources/maps/%s.tmx", name);
    char* text =
        pni_format("<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' tileheight='16'>\n"
                   "<tileset firstgid='1' name='sheet' tilewidth='16' tileheight='16' margin='1' spacing='2'>"
                   "<image source='../images/sheet.png'/>%s</tileset>\n%s</map>",
                   columns, rows, tiles, layers);
    fixture_write(self, path, text);
    free(path);
    free(text);
}

#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"
#define PROPERTIES(all) "<properties>" all "</properties>"
#define CSV(ids) "<data encoding='csv'>" ids "</data>"
