// Tilesets and their images.
#include "assets/image.h"
#include "assets/tiled_import.h"
#include "base/base64.h"
#include "base/numbers.h"

// Images

// Its name holds a hash of the data, so maps that embed the same image share it.
static pni_asset* embedded_image(pni_import* in, const pni_value* node, const pni_value* data)
{
    pni_bytes bytes;
    pn_error error = {.message = "it is not base64"};
    void* image =
        pni_decode_base64(data->string, data->count, &bytes) ? pni_image_reader.decode(&bytes, &error) : NULL;
    free(bytes.data);
    if (!image) {
        pni_import_report(in, PN_LOG_FAULT, node->line, "an embedded image cannot be used: %s",
                          error.message);
        return NULL;
    }
    char* name = pni_format("embedded#%016llx", (unsigned long long)pni_mix_text(0, data->string));
    pni_asset* asset = pni_asset_make(in->world, PN_ASSET_IMAGE, name, image);
    free(name);
    return asset;
}

// The map may be reloaded for the image's sake before the poll has come to the image.
static pni_asset* image_file(pni_import* in, const char* name)
{
    const char* path = pni_import_locate(in, name);
    pni_asset* asset = pni_asset_at(in->world, PN_ASSET_IMAGE, path);
    pni_tiled_source* newest = &in->map->sources.items[in->map->sources.count - 1];
    newest->image = newest->path == path ? asset : newest->image;
    asset->last_used = pn_world_ticks(in->world);
    if (asset->dormant ||
        !pni_stamp_equal(asset->stamp, pni_project_stamp(pni_project_of(in->world), asset->path))) {
        pni_asset_reload(in->world, asset);
    }
    asset->reported = true; // by the map, which knows the layer
    return asset;
}

static pni_image* copy_without(const pni_image* image, pn_color key)
{
    size_t count = (size_t)image->width * (size_t)image->height;
    pni_image* copy = pni_alloc(sizeof *copy);
    *copy = (pni_image){image->width, image->height, pni_alloc(count * sizeof(pn_color))};
    for (size_t i = 0; i < count; i++) {
        if (memcmp(&image->pixels[i], &key, sizeof key) != 0) {
            copy->pixels[i] = image->pixels[i];
        }
    }
    return copy;
}

static pni_asset* keyed_image(pni_import* in, const pni_value* node, pni_asset* original, pn_color key)
{
    const pni_image* image = original->data;
    char* name = pni_format("%s#%02x%02x%02x", original->name, key.r, key.g, key.b);
    pni_asset* asset = pni_map_get(&in->keyed_images, name);
    in->keyed_pixels += asset ? 0 : (int64_t)image->width * image->height;
    if (in->keyed_pixels > PNI_MAX_KEYED_PIXELS) {
        pni_import_fail(in, node, "the images with a transparent colour have more than %d pixels in all",
                        PNI_MAX_KEYED_PIXELS);
    } else if (!asset) {
        asset = pni_asset_make(in->world, PN_ASSET_IMAGE, name, copy_without(image, key));
        pni_map_set(&in->keyed_images, name, asset);
    }
    free(name);
    return asset ? asset : original;
}

pni_tiled_picture pni_import_picture(pni_import* in, const pni_value* node)
{
    const char* name = pni_import_text(in, node, "image", NULL);
    const pni_value* data = pni_value_member(node, "data");
    pn_color key = pni_import_color(in, node, "transparentcolor", (pn_color){0});
    pni_tiled_picture picture = {0};
    if (name) {
        picture.image = image_file(in, name);
    } else if (data && data->kind == PNI_STRING) {
        picture.image = embedded_image(in, node, data);
    }
    const pni_image* image = picture.image ? picture.image->data : NULL;
    if (!image) {
        picture.width = (int32_t)pni_import_integer(in, node, "imagewidth", 0, 0, INT32_MAX);
        picture.height = (int32_t)pni_import_integer(in, node, "imageheight", 0, 0, INT32_MAX);
        picture.width = PNI_MIN(picture.width, PNI_MAX_IMAGE_SIDE);
        picture.height = PNI_MIN(picture.height, PNI_MAX_IMAGE_SIDE);
        return picture;
    }
    picture.width = image->width;
    picture.height = image->height;
    if (key.a) {
        picture.image = keyed_image(in, node, picture.image, key);
    }
    return picture;
}

void pni_import_check_picture(pni_import* in, const pni_tiled_picture* picture, pn_log_level level, int line)
{
    const pni_asset* image = picture->image;
    if (image && image->error && pni_import_is_news(in, image)) {
        pni_import_report(in, level, line, "an image cannot be used: %s: %s", image->path,
                          image->error->message);
    }
}

// Tiles

static int32_t side(pni_import* in, const pni_value* node, const char* key, int32_t otherwise)
{
    return (int32_t)pni_import_integer(in, node, key, otherwise, 0, PNI_MAX_TILE_SIDE);
}

static pni_tiled_picture own_picture(pni_import* in, const pni_value* node)
{
    pni_tiled_picture whole = pni_import_picture(in, node);
    pni_tiled_picture part = {.image = whole.image, .x = side(in, node, "x", 0)};
    part.y = side(in, node, "y", 0);
    part.width = side(in, node, "width", whole.width);
    part.height = side(in, node, "height", whole.height);
    if (whole.image && whole.image->data) {
        part.width = PNI_CLAMP(whole.width - part.x, 0, part.width);
        part.height = PNI_CLAMP(whole.height - part.y, 0, part.height);
    }
    return part;
}

static uint32_t local_id(pni_import* in, const pni_value* node, const char* key)
{
    return (uint32_t)pni_import_integer(in, node, key, -1, 0, ~PNI_GID_FLIPS);
}

static void read_animation(pni_import* in, const pni_value* node, pni_tiled_details* details)
{
    pni_value list = pni_import_list(in, node, "animation");
    pni_tiled_frame* frames = pni_arena_alloc(&in->map->arena, list.count * sizeof *frames);
    int64_t end = 0;
    for (size_t i = 0; i < list.count; i++) {
        end += pni_import_integer(in, &list.items[i], "duration", 0, 0, INT32_MAX);
        frames[i] = (pni_tiled_frame){local_id(in, &list.items[i], "tileid"), end};
    }
    details->frames = frames;
    details->frame_count = list.count;
}

// Until 1.2, JSON had the tiles in an object, by id.
static uint32_t id_of(pni_import* in, const pni_value* node)
{
    if (!node->key) {
        return local_id(in, node, "id");
    }
    pni_value id = pni_value_text(node->key);
    id.key = "id";
    id.line = node->line;
    return local_id(in, &(pni_value){.kind = PNI_OBJECT, .items = &id, .count = 1}, "id");
}

static pni_tiled_details read_tile(pni_import* in, const pni_value* node)
{
    pni_tiled_details details = {.id = id_of(in, node)};
    details.class_name = pni_import_text(in, node, "type", "");
    details.class_name = pni_import_text(in, node, "class", details.class_name);
    details.properties = pni_import_properties(in, node);
    details.picture = own_picture(in, node);
    details.shapes = pni_import_shapes(in, pni_value_member(node, "objectgroup"));
    read_animation(in, node, &details);
    return details;
}

static int compare_ids(const void* left, const void* right)
{
    const pni_tiled_details* a = left;
    const pni_tiled_details* b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static pni_tiled_details* details_of(const pni_tiled_set* set, uint32_t id)
{
    return set->detail_count == 0 ? NULL
                                  : bsearch(&(pni_tiled_details){.id = id}, set->details, set->detail_count,
                                            sizeof *set->details, compare_ids);
}

// Until 1.2, JSON had their properties apart. There must be room for one tile more for each.
static void add_old_properties(pni_import* in, const pni_value* all, const pni_value* types,
                               pni_tiled_set* set)
{
    size_t count = set->detail_count;
    for (size_t i = 0; i < all->count; i++) {
        uint32_t id = id_of(in, &all->items[i]);
        pni_tiled_details* details = details_of(set, id);
        if (!details) {
            details = &set->details[count++];
            *details = (pni_tiled_details){.id = id, .class_name = ""};
        }
        bool has_types = types && types->kind == PNI_OBJECT && i < types->count;
        details->properties =
            pni_import_property_list(in, &all->items[i], has_types ? &types->items[i] : NULL);
    }
    set->detail_count = count;
    pni_sort(set->details, count, sizeof *set->details, compare_ids);
}

static void read_tiles(pni_import* in, const pni_value* node, pni_tiled_set* set)
{
    const pni_value* tiles = pni_value_member(node, "tiles");
    const pni_value* old = pni_value_member(node, "tileproperties");
    size_t count = tiles && tiles->kind >= PNI_LIST ? tiles->count : 0;
    size_t old_count = old && old->kind == PNI_OBJECT ? old->count : 0;
    if (count + old_count > PNI_MAX_MAP_OBJECTS) {
        pni_import_fail(in, node, "the tileset describes more than %d tiles", PNI_MAX_MAP_OBJECTS);
        return;
    }
    set->details = pni_arena_alloc(&in->map->arena, (count + old_count) * sizeof *set->details);
    for (size_t i = 0; i < count && !in->failed; i++) {
        pni_tiled_details details = read_tile(in, &tiles->items[i]);
        set->largest.x = PNI_MAX(set->largest.x, (float)details.picture.width);
        set->largest.y = PNI_MAX(set->largest.y, (float)details.picture.height);
        set->details[set->detail_count++] = details;
    }
    pni_sort(set->details, set->detail_count, sizeof *set->details, compare_ids);
    if (old_count > 0) {
        add_old_properties(in, old, pni_value_member(node, "tilepropertytypes"), set);
    }
}

// Tilesets

// As in Tiled, the image as it is now decides how many tiles there are.
static void read_sheet(pni_import* in, const pni_value* node, pni_tiled_set* set)
{
    pni_tiled_picture whole = pni_import_picture(in, node);
    if (!whole.image) {
        return;
    }
    int32_t width = (int32_t)pni_import_integer(in, node, "tilewidth", 0, 1, PNI_MAX_TILE_SIDE);
    int32_t height = (int32_t)pni_import_integer(in, node, "tileheight", 0, 1, PNI_MAX_TILE_SIDE);
    int32_t margin = side(in, node, "margin", 0);
    set->spacing = side(in, node, "spacing", 0);
    set->sheet = (pni_tiled_picture){whole.image, margin, margin, width, height};
    set->columns = PNI_MAX(whole.width - margin + set->spacing, 0) / (width + set->spacing);
    set->count = set->columns * (PNI_MAX(whole.height - margin + set->spacing, 0) / (height + set->spacing));
    set->largest = (pn_vec2){(float)width, (float)height};
}

static void read_set(pni_import* in, const pni_value* node, void* result)
{
    static const char* const anchors[] = {"unspecified", "topleft",     "top",   "topright",
                                          "left",        "center",      "right", "bottomleft",
                                          "bottom",      "bottomright", NULL};
    static const char* const sizes[] = {"tile", "grid", NULL};
    static const char* const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    static const char* const grids[] = {"orthogonal", "isometric", NULL};
    pni_tiled_set* set = result;
    set->name = pni_import_text(in, node, "name", "");

    set->offset = pni_import_pair(in, pni_value_member(node, "tileoffset"), "x", "y", (pn_vec2){0});
    int anchor = pni_import_choice(in, node, "objectalignment", anchors) - 1;
    int anchor_row = anchor / 3;
    set->aligns = anchor >= 0;
    set->anchor = (pn_vec2){(float)(anchor % 3) / 2, (float)anchor_row / 2};
    set->fits_grid = pni_import_choice(in, node, "tilerendersize", sizes) == 1;
    set->keeps_aspect = pni_import_choice(in, node, "fillmode", fills) == 1;
    const pni_value* grid = pni_value_member(node, "grid");
    if (pni_import_choice(in, grid, "orientation", grids) == 1) {
        set->isometric_grid = pni_import_pair(in, grid, "width", "height", (pn_vec2){0});
    }
    read_sheet(in, node, set);
    read_tiles(in, node, set);
}

pni_tiled_set_use pni_import_set(pni_import* in, const pni_value* node)
{
    uint32_t first_id = (uint32_t)pni_import_integer(in, node, "firstgid", 1, 1, ~PNI_GID_FLIPS);
    const char* source = pni_import_text(in, node, "source", NULL);
    const char* path = source ? pni_import_locate(in, source) : NULL;
    pni_tiled_set* set = path ? pni_map_get(&in->sets, path) : NULL;
    if (set) {
        return (pni_tiled_set_use){first_id, set, node->line};
    }
    set = pni_arena_alloc(&in->map->arena, sizeof *set);
    if (path) {
        pni_map_set(&in->sets, path, set);
        const char* problem = pni_import_file(in, path, "tileset", read_set, set);
        *set = problem ? (pni_tiled_set){.name = source, .problem = problem} : *set;
    } else {
        read_set(in, node, set);
    }
    return (pni_tiled_set_use){first_id, set, node->line};
}

// Looking tiles up

pni_tiled_tile pni_tiled_tile_in(const pni_tiled_set* set, uint32_t local_id)
{
    static const pni_tiled_details no_details = {.class_name = ""};
    const pni_tiled_details* details = details_of(set, local_id);
    pni_tiled_tile tile = {set, details ? details : &no_details, set->sheet, local_id};
    if (local_id < (uint32_t)set->count) {
        tile.picture.x += (int32_t)local_id % set->columns * (set->sheet.width + set->spacing);
        tile.picture.y += (int32_t)local_id / set->columns * (set->sheet.height + set->spacing);
        return tile;
    }
    tile.picture = tile.details->picture;
    return details && !set->sheet.image ? tile : (pni_tiled_tile){0};
}

// The last that starts at or before the id, or NULL.
static const pni_tiled_set_use* use_of(const pni_tiled_set_use* uses, size_t count, uint32_t id)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (uses[middle].first_id <= id) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low > 0 ? &uses[low - 1] : NULL;
}

pni_tiled_tile pni_tiled_tile_of(const pni_tiled_map* map, uint32_t global_id)
{
    uint32_t id = global_id & ~PNI_GID_FLIPS;
    const pni_tiled_set_use* use = use_of(map->sets.items, map->sets.count, id);
    return use ? pni_tiled_tile_in(use->set, id - use->first_id) : (pni_tiled_tile){0};
}

static void check_set(pni_import* in, const pni_tiled_set_use* use)
{
    if (use->set->problem && pni_import_is_news(in, use->set)) {
        pni_import_report(in, PN_LOG_FAULT, use->line, "the tileset \"%.200s\" cannot be used: %s",
                          use->set->name, use->set->problem);
    }
    pni_import_check_picture(in, &use->set->sheet, PN_LOG_FAULT, use->line);
}

pni_tiled_tile pni_import_tile(pni_import* in, const pni_tiled_set_use* uses, size_t count, uint32_t id,
                               int line, bool* excused)
{
    const pni_tiled_set_use* use = use_of(uses, count, id);
    *excused = use && (use->set->problem || (use->set->sheet.image && use->set->sheet.image->error));
    if (*excused) {
        check_set(in, use);
    }
    pni_tiled_tile tile = use ? pni_tiled_tile_in(use->set, id - use->first_id) : (pni_tiled_tile){0};
    pni_import_check_picture(in, &tile.picture, PN_LOG_FAULT, line);
    return tile;
}

static void check_frames(pni_import* in, const pni_tiled_set_use* use, const pni_tiled_details* details)
{
    for (size_t i = 0; i < details->frame_count; i++) {
        if (!pni_tiled_tile_in(use->set, details->frames[i].tile).set) {
            pni_import_report(
                in, PN_LOG_WARNING, use->line,
                "the animation of tile %u of the tileset \"%.64s\" shows tile %u, which is out of "
                "range",
                details->id, use->set->name, details->frames[i].tile);
            return;
        }
    }
}

void pni_import_check_sets(pni_import* in)
{
    for (size_t i = 0; i < in->map->sets.count; i++) {
        const pni_tiled_set_use* use = &in->map->sets.items[i];
        check_set(in, use);
        size_t count = pni_import_is_news(in, &use->set->details) ? use->set->detail_count : 0;
        for (size_t tile = 0; tile < count; tile++) {
            pni_import_check_picture(in, &use->set->details[tile].picture, PN_LOG_WARNING, use->line);
            check_frames(in, use, &use->set->details[tile]);
        }
    }
}
