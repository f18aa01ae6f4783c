// The map and its layers.
#include "assets/tiled_import.h"
#include "pinion/matrix.h"

static void read_tint(pni_import* in, const pni_value* node, pni_tiled_layer* layer)
{
    pn_color color = pni_import_color(in, node, "tintcolor", PN_WHITE);
    double opacity = pni_import_number(in, node, "opacity", 1);
    layer->tint[0] *= (float)color.r / UINT8_MAX;
    layer->tint[1] *= (float)color.g / UINT8_MAX;
    layer->tint[2] *= (float)color.b / UINT8_MAX;
    layer->tint[3] *= (float)color.a / UINT8_MAX * (float)PNI_CLAMP(opacity, 0, 1);
}

static pn_blend read_blend(pni_import* in, const pni_value* node)
{
    static const char* const modes[] = {[PN_BLEND_ALPHA] = "normal",
                                        [PN_BLEND_ADD] = "add",
                                        [PN_BLEND_MULTIPLY] = "multiply",
                                        [PN_BLEND_SCREEN] = "screen"};
    const char* mode = pni_import_text(in, node, "mode", modes[PN_BLEND_ALPHA]);
    for (size_t i = 0; i < PNI_COUNT(modes); i++) {
        if (strcmp(mode, modes[i]) == 0) {
            return (pn_blend)i;
        }
    }
    pni_import_report(in, PN_LOG_WARNING, node->line,
                      "the blend mode \"%.64s\" is drawn as normal; Pinion has add, multiply and screen",
                      mode);
    return PN_BLEND_ALPHA;
}

static pni_tiled_layer read_layer_head(pni_import* in, const pni_value* node, int group)
{
    static const char* const kinds[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    static const pni_tiled_layer top = {.parallax = {1, 1}, .tint = {1, 1, 1, 1}};
    const pni_tiled_layer* outer = group < 0 ? &top : &in->map->layers.items[group];
    pni_tiled_layer layer = {.line = node->line, .group = group};
    in->layer = layer.name = pni_import_text(in, node, "name", "");
    layer.kind = (pni_tiled_layer_kind)pni_import_choice(in, node, "type", kinds);
    layer.id = (int32_t)pni_import_integer(in, node, "id", 0, 0, INT32_MAX);
    layer.class_name = pni_import_text(in, node, "class", "");
    layer.properties = pni_import_properties(in, node);
    layer.visible = pni_import_flag(in, node, "visible", true);
    layer.blend = read_blend(in, node);

    // An image layer once had x and y for its offset.
    pn_vec2 old =
        layer.kind == PNI_TILED_IMAGE ? pni_import_pair(in, node, "x", "y", top.offset) : top.offset;
    layer.offset = pn_vec2_add(outer->offset, pni_import_pair(in, node, "offsetx", "offsety", old));
    pn_vec2 parallax = pni_import_pair(in, node, "parallaxx", "parallaxy", top.parallax);
    layer.parallax = (pn_vec2){outer->parallax.x * parallax.x, outer->parallax.y * parallax.y};
    memcpy(layer.tint, outer->tint, sizeof layer.tint);
    read_tint(in, node, &layer);
    return layer;
}

static void read_layer_contents(pni_import* in, const pni_value* node, pni_tiled_layer* layer)
{
    static const char* const orders[] = {"topdown", "index", NULL};
    if (layer->kind == PNI_TILED_TILES) {
        pni_import_cells(in, node, layer);
    } else if (layer->kind == PNI_TILED_OBJECTS) {
        layer->in_file_order = pni_import_choice(in, node, "draworder", orders) == 1;
        layer->objects = pni_import_objects(in, node);
    } else if (layer->kind == PNI_TILED_IMAGE) {
        layer->picture = pni_import_picture(in, node);
        layer->repeats_x = pni_import_flag(in, node, "repeatx", false);
        layer->repeats_y = pni_import_flag(in, node, "repeaty", false);
        pni_import_check_picture(in, &layer->picture, PN_LOG_FAULT, node->line);
    }
}

static void read_layers(pni_import* in, const pni_value* parent, int group)
{
    pni_tiled_map* map = in->map;
    pni_value list = pni_import_list(in, parent, "layers");
    for (size_t i = 0; i < list.count && !in->failed; i++) {
        if (map->layers.count == PNI_MAX_MAP_LAYERS) {
            pni_import_fail(in, &list.items[i], "the map has more than %d layers", PNI_MAX_MAP_LAYERS);
            return;
        }
        pni_tiled_layer layer = read_layer_head(in, &list.items[i], group);
        read_layer_contents(in, &list.items[i], &layer);
        pni_push(map->layers, layer);
        in->layer = NULL;
        if (layer.kind == PNI_TILED_GROUP) {
            read_layers(in, &list.items[i], (int)map->layers.count - 1);
        }
    }
}

typedef struct numbering {
    pni_map taken;
    int32_t spare;
} numbering;

// Old maps have no ids, and merged ones may have one twice. Tiled's own are never negative.
static void make_unique(numbering* self, int32_t* id, void* owner)
{
    if (*id == 0 || pni_map_find(&self->taken, id, sizeof *id)) {
        *id = --self->spare;
    }
    pni_map_insert(&self->taken, id, sizeof *id, owner);
}

static void settle_ids(pni_tiled_map* map)
{
    numbering layers = {0};
    numbering objects = {0};
    for (size_t i = 0; i < map->layers.count; i++) {
        pni_tiled_layer* layer = &map->layers.items[i];
        make_unique(&layers, &layer->id, layer);
        for (size_t index = 0; index < layer->objects.count; index++) {
            pni_tiled_object* object = &layer->objects.items[index];
            object->layer = (int)i;
            make_unique(&objects, &object->id, object);
        }
    }
    pni_map_free(&layers.taken, NULL);
    map->objects_by_id = objects.taken;
}

static int compare_first_ids(const void* left, const void* right)
{
    const pni_tiled_set_use* a = left;
    const pni_tiled_set_use* b = right;
    return a->first_id != b->first_id ? (a->first_id > b->first_id) - (a->first_id < b->first_id)
                                      : a->line - b->line;
}

static void read_sets(pni_import* in, const pni_value* root)
{
    pni_value list = pni_import_list(in, root, "tilesets");
    if (list.count > PNI_MAX_MAP_TILESETS) {
        pni_import_fail(in, &list, "the map has more than %d tilesets", PNI_MAX_MAP_TILESETS);
    }
    for (size_t i = 0; i < list.count && !in->failed; i++) {
        pni_tiled_set_use use = pni_import_set(in, &list.items[i]);
        pni_push(in->map->sets, use);
    }
    pni_sort(in->map->sets.items, in->map->sets.count, sizeof(pni_tiled_set_use), compare_first_ids);
}

static void read_grid(pni_import* in, const pni_value* root, pni_tiled_map* map)
{
    static const char* const orientations[] = {"orthogonal", "isometric", "oblique",
                                               "staggered",  "hexagonal", NULL};
    static const char* const orders[] = {"right-down", "right-up", "left-down", "left-up", NULL};
    static const char* const axes[] = {"y", "x", NULL};
    static const char* const indices[] = {"odd", "even", NULL};
    map->orientation = (pni_orientation)pni_import_choice(in, root, "orientation", orientations);
    map->infinite = pni_import_flag(in, root, "infinite", false);
    map->width = (int32_t)pni_import_integer(in, root, "width", map->infinite ? 0 : -1, 0, PNI_MAX_CELL);
    map->height = (int32_t)pni_import_integer(in, root, "height", map->infinite ? 0 : -1, 0, PNI_MAX_CELL);
    int least = map->orientation >= PNI_STAGGERED ? 2 : 1;
    map->cell_width = (int32_t)pni_import_integer(in, root, "tilewidth", 0, least, PNI_MAX_TILE_SIDE);
    map->cell_height = (int32_t)pni_import_integer(in, root, "tileheight", 0, least, PNI_MAX_TILE_SIDE);
    if (map->orientation == PNI_ORTHOGONAL || map->orientation == PNI_OBLIQUE) {
        int order = pni_import_choice(in, root, "renderorder", orders);
        map->draws_upward = order & 1;
        map->draws_leftward = order & 2;
    }
    if (map->orientation >= PNI_STAGGERED) {
        map->staggers_x = pni_import_choice(in, root, "staggeraxis", axes) == 1;
        map->staggers_even = pni_import_choice(in, root, "staggerindex", indices) == 1;
    }
    if (map->orientation == PNI_HEXAGONAL) {
        map->hexagon_side = (int32_t)pni_import_integer(in, root, "hexsidelength", 0, 0, PNI_MAX_TILE_SIDE);
    }
    if (map->orientation == PNI_OBLIQUE) {
        map->skew = pni_import_pair(in, root, "skewx", "skewy", (pn_vec2){0});
    }
    if (map->skew.x * map->skew.y == (float)map->cell_width * (float)map->cell_height) {
        pni_import_fail(in, root, "the skew flattens the map into a line");
    }
}

static void read_map(pni_import* in, const pni_value* root)
{
    pni_tiled_map* map = in->map;
    read_grid(in, root, map);
    map->parallax_origin = pni_import_pair(in, root, "parallaxoriginx", "parallaxoriginy", (pn_vec2){0});
    map->background = pni_import_color(in, root, "backgroundcolor", (pn_color){0});
    map->properties = pni_import_properties(in, root);
    read_sets(in, root);
    read_layers(in, root, -1);
    if (!in->failed) {
        pni_import_check_sets(in);
        settle_ids(map);
    }
}

static void release(void* data)
{
    pni_tiled_map* map = data;
    for (size_t i = 0; i < map->layers.count; i++) {
        pni_tile_grid_free(&map->layers.items[i].tiles);
        free(map->layers.items[i].palette.items);
    }
    free(map->layers.items);
    free(map->sets.items);
    pni_map_free(&map->objects_by_id, NULL);
    free(map->sources.items);
    pni_arena_free(&map->arena);
    free(map);
}

static void* import(pn_world* world, const char* path, const pni_bytes* bytes, pn_error* error)
{
    pni_tiled_map* map = pni_alloc(sizeof *map);
    map->path = pni_arena_text(&map->arena, path, strlen(path));
    map->filled = PNI_NO_CELLS;
    pni_import in = {.world = world, .map = map, .file = map->path};
    pni_document document;
    if (pni_import_parse(&in, bytes, "map", &document)) {
        read_map(&in, &document.root);
        pni_document_free(&document);
    }
    pni_map* indexes[] = {&in.paths, &in.sets, &in.templates, &in.keyed_images, &in.reported};
    for (size_t i = 0; i < PNI_COUNT(indexes); i++) {
        pni_map_free(indexes[i], NULL);
    }
    if (in.failed) {
        *error = in.error;
        release(map);
    }
    return in.failed ? NULL : map;
}

static bool notice_changes(pn_world* world, void* data)
{
    pni_tiled_map* map = data;
    bool has_changed = false;
    for (size_t i = 0; i < map->sources.count; i++) {
        pni_tiled_source* source = &map->sources.items[i];
        has_changed |= pni_project_notice(pni_project_of(world), source->path, &source->stamp);
    }
    return has_changed;
}

static size_t measure(const void* data)
{
    const pni_tiled_map* map = data;
    return sizeof *map + map->chunk_count * sizeof(pni_tile_chunk) +
           map->object_count * sizeof(pni_tiled_object);
}

const pni_reader pni_tiled_reader = {
    .shelf = {"map", "resources/maps", {".tmx", ".tmj", ".json"}, 256 * PNI_MEBIBYTE, .takes_paths = true},
    .import = import,
    .notice_changes = notice_changes,
    .release = release,
    .measure = measure,
};
