// The data of a tile layer, in each of its encodings. Nothing is unpacked beyond the size of the layer.
#include "assets/tiled_import.h"
#include "base/base64.h"

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    ID_BYTES = 4,
    RECENT_IDS = 1024,
};

typedef enum compression {
    UNCOMPRESSED,
    ZLIB,
    GZIP,
    ZSTANDARD,
} compression;

// A whole layer, or one chunk of an infinite one.
typedef struct block {
    const pni_value* data;
    compression compression;
    int32_t left, top, width, height;
    size_t count;
    uint32_t* ids;
} block;

typedef struct placing {
    pni_tiled_layer* layer;
    uint32_t recent[RECENT_IDS]; // of the palette, each at its remainder
    pni_map palette;
    size_t strays; // ids that no tileset has
    uint32_t stray_id;
    int32_t stray_x, stray_y;
    int stray_line;
} placing;

static bool is_space(char letter)
{
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

static bool check_count(pni_import* in, const block* self, size_t count)
{
    return count == self->count ||
           pni_import_fail(in, self->data,
                           "the data has the wrong length: %zu tiles, where %d x %d needs %zu", count,
                           self->width, self->height, self->count);
}

static bool refuse_id(pni_import* in, const block* self, size_t index)
{
    return pni_import_fail(in, self->data, "item %zu of the data is not a tile id from 0 to %u", index + 1,
                           UINT32_MAX);
}

static bool read_csv(pni_import* in, block* self)
{
    size_t count = 0;
    const char* end = self->data->string + self->data->count;
    for (const char* at = self->data->string; at < end;) {
        if (is_space(*at)) {
            at++;
            continue;
        }
        const char* start = at;
        uint64_t id = 0;
        for (; *at >= '0' && *at <= '9' && id <= UINT32_MAX; at++) {
            id = id * 10 + (uint64_t)(*at - '0');
        }
        if (at == start || id > UINT32_MAX || (at < end && *at != ',' && !is_space(*at))) {
            return refuse_id(in, self, count);
        }
        if (count < self->count) {
            self->ids[count] = (uint32_t)id;
        }
        count++;
        at += strspn(at, " \t\r\n");
        at += *at == ',';
    }
    return check_count(in, self, count);
}

static bool read_list(pni_import* in, block* self)
{
    if (!check_count(in, self, self->data->count)) {
        return false;
    }
    for (size_t i = 0; i < self->count; i++) {
        const pni_value* item = &self->data->items[i];
        double id = -1;
        bool is_number =
            item->kind == PNI_STRING ? pni_parse_number(item->string, &id) : pni_value_to_number(item, &id);
        if (!is_number || !(id >= 0 && id <= UINT32_MAX) || id != (uint32_t)id) {
            return refuse_id(in, self, i);
        }
        self->ids[i] = (uint32_t)id;
    }
    return true;
}

// These two return the size of what was unpacked, which is `room` if there is more; or SIZE_MAX for damage.

static size_t inflate_into(const pni_bytes* packed, void* target, size_t room)
{
    enum {
        EITHER_HEADER = MAX_WBITS + 32
    };
    z_stream stream = {.next_in = (Bytef*)packed->data,
                       .avail_in = (uInt)packed->size,
                       .next_out = target,
                       .avail_out = (uInt)room};
    if (inflateInit2(&stream, EITHER_HEADER) != Z_OK) {
        return SIZE_MAX;
    }
    bool is_sound = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
    inflateEnd(&stream);
    return is_sound ? room - stream.avail_out : SIZE_MAX;
}

static size_t unzstd_into(const pni_bytes* packed, void* target, size_t room)
{
    size_t size = ZSTD_decompress(target, room, packed->data, packed->size);
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) {
        return room;
    }
    return ZSTD_isError(size) ? SIZE_MAX : size;
}

static bool unpack(pni_import* in, block* self, const pni_bytes* packed)
{
    size_t needed = self->count * ID_BYTES;
    size_t size = packed->size;
    if (self->compression == UNCOMPRESSED) {
        memcpy(self->ids, packed->data, PNI_MIN(size, needed));
    } else {
        size = (self->compression == ZSTANDARD ? unzstd_into : inflate_into)(packed, self->ids, needed + 1);
    }
    if (size == SIZE_MAX) {
        return pni_import_fail(in, self->data, "the compressed data is cut off or damaged");
    }
    if (size > needed && self->compression != UNCOMPRESSED) {
        return pni_import_fail(
            in, self->data,
            "the data has the wrong length: it decompresses to more than the %zu bytes that "
            "%d x %d needs",
            needed, self->width, self->height);
    }
    if (size % ID_BYTES != 0) {
        return pni_import_fail(in, self->data,
                               "the data has the wrong length: %zu bytes, where %d x %d needs %zu", size,
                               self->width, self->height, needed);
    }
    return check_count(in, self, size / ID_BYTES);
}

static bool read_base64(pni_import* in, block* self)
{
    pni_bytes packed;
    bool is_read = pni_decode_base64(self->data->string, self->data->count, &packed)
                       ? unpack(in, self, &packed)
                       : pni_import_fail(in, self->data, "the data is not base64");
    free(packed.data);
    for (size_t i = 0; is_read && i < self->count; i++) {
        if (self->ids[i]) {
            self->ids[i] = pni_read_number((const char*)&self->ids[i], ID_BYTES);
        }
    }
    return is_read;
}

static bool is_tile(pni_import* in, placing* self, uint32_t id, int line, bool* is_excused)
{
    if (self->recent[id % RECENT_IDS] != id && !pni_map_find(&self->palette, &id, sizeof id)) {
        if (!pni_import_tile(in, in->map->sets.items, in->map->sets.count, id, line, is_excused).set) {
            return false;
        }
        if (++in->palette_count > PNI_MAX_MAP_PALETTE) {
            return pni_import_fail(in, &(pni_value){.line = line},
                                   "the layers use more than %d different tiles", PNI_MAX_MAP_PALETTE);
        }
        pni_map_insert(&self->palette, &id, sizeof id, self);
        pni_push(self->layer->palette, id);
    }
    self->recent[id % RECENT_IDS] = id;
    return true;
}

static void place_cell(pni_import* in, placing* self, int32_t x, int32_t y, uint32_t id, int line)
{
    bool is_excused = false;
    if (is_tile(in, self, id & ~PNI_GID_FLIPS, line, &is_excused)) {
        pni_tile_grid_set(&self->layer->tiles, x, y, id);
        in->map->filled = pni_cell_range_join(in->map->filled, (pni_cell_range){x, y, x, y});
    } else if (!is_excused && self->strays++ == 0) {
        self->stray_id = id & ~PNI_GID_FLIPS;
        self->stray_x = x;
        self->stray_y = y;
        self->stray_line = line;
    }
}

static void place(pni_import* in, placing* self, const block* from)
{
    const uint32_t* id = from->ids;
    for (int32_t y = 0; y < from->height && !in->failed; y++) {
        for (int32_t x = 0; x < from->width; x++, id++) {
            if (*id & ~PNI_GID_FLIPS) {
                place_cell(in, self, from->left + x, from->top + y, *id, from->data->line);
            }
            if (in->map->chunk_count + self->layer->tiles.chunks.count > PNI_MAX_MAP_CHUNKS) {
                pni_import_fail(in, from->data,
                                "the map's tiles are spread over more than %d areas of %d x %d",
                                PNI_MAX_MAP_CHUNKS, PNI_CHUNK_SIDE, PNI_CHUNK_SIDE);
                return;
            }
        }
    }
}

static bool measure(pni_import* in, const pni_value* node, block* self)
{
    enum {
        FURTHEST = PNI_MAX_CELL - PNI_MAX_MAP_CELLS
    };
    self->left = (int32_t)pni_import_integer(in, node, "x", 0, -FURTHEST, FURTHEST);
    self->top = (int32_t)pni_import_integer(in, node, "y", 0, -FURTHEST, FURTHEST);
    self->width = (int32_t)pni_import_integer(in, node, "width", in->map->width, 0, PNI_MAX_MAP_CELLS);
    self->height = (int32_t)pni_import_integer(in, node, "height", in->map->height, 0, PNI_MAX_MAP_CELLS);
    in->cell_count += (int64_t)self->width * self->height;
    if (in->cell_count > PNI_MAX_MAP_CELLS) {
        return pni_import_fail(in, node,
                               "its %d x %d cells take the map past the limit of %d in all its layers",
                               self->width, self->height, PNI_MAX_MAP_CELLS);
    }
    self->count = (size_t)self->width * (size_t)self->height;
    return !in->failed;
}

static void read_block(pni_import* in, const pni_value* node, bool is_base64, compression packing,
                       placing* target)
{
    pni_value nothing = {.kind = PNI_LIST, .line = node->line};
    block self = {.data = pni_value_member(node, "data"), .compression = packing};
    if (!self.data || (self.data->kind != PNI_STRING && self.data->kind != PNI_LIST)) {
        self.data = &nothing;
    }
    if (!measure(in, node, &self)) {
        return;
    }
    self.ids = pni_alloc((self.count + 1) * ID_BYTES);
    if ((self.data->kind == PNI_LIST ? read_list
         : is_base64                 ? read_base64
                                     : read_csv)(in, &self) &&
        self.count > 0) {
        place(in, target, &self);
    }
    free(self.ids);
}

void pni_import_cells(pni_import* in, const pni_value* node, pni_tiled_layer* layer)
{
    static const char* const encodings[] = {"csv", "base64", NULL};
    static const char* const compressions[] = {"none", "zlib", "gzip", "zstd", NULL};
    bool is_base64 = pni_import_choice(in, node, "encoding", encodings) == 1;
    compression packing = (compression)pni_import_choice(in, node, "compression", compressions);
    placing target = {.layer = layer};
    pni_value chunks = pni_import_list(in, node, "chunks");
    for (size_t i = 0; i < chunks.count && !in->failed; i++) {
        read_block(in, &chunks.items[i], is_base64, packing, &target);
    }
    const pni_value* data = pni_value_member(node, "data");
    if (chunks.count == 0 && (!in->map->infinite || (data && data->count > 0))) {
        read_block(in, node, is_base64, packing, &target);
    }
    pni_map_free(&target.palette, NULL);
    in->map->chunk_count += layer->tiles.chunks.count;
    if (target.strays > 0) {
        pni_import_report(
            in, PN_LOG_FAULT, target.stray_line,
            "the tile id %u at (%d, %d) is out of range: no tileset has it; %zu such cell%s left "
            "empty",
            target.stray_id, target.stray_x, target.stray_y, target.strays,
            target.strays == 1 ? " is" : "s are");
    }
}
