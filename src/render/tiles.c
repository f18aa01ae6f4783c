// Tilemaps. Each layer is one item, which paints only the cells that the canvas can show.
#include "tilemap/tiles.h"

#include "base/json.h"
#include "base/numbers.h"
#include "pinion/time.h"
#include "render/scenery.h"

enum {
    MAX_REPEATS = 1 << 18 // of an image layer, each of which is a quad
};

typedef struct sorted_cell {
    pni_spot order;
    pn_cell cell;
    uint32_t id;
} sorted_cell;

// What the cell before held, which the next often does too.
typedef struct stamp {
    uint32_t id;
    pni_tiled_picture picture;
    pn_vec2 corners[4]; // from the foot
} stamp;

typedef struct brush {
    pni_scenery* scenery;
    const pni_tiles* tiles;
    const pni_tiled_layer* layer;
    pni_spot across, down, origin; // from pixels of the layer to those of the canvas
    pni_area view;                 // around the canvas, in pixels of the layer
    pn_color color;
    int64_t milliseconds;
    stamp last;
    PNI_ARRAY(sorted_cell) cells;
} brush;

// Neighbours work a shared corner out from the same exact pixel, and so get the same float.
static pn_vec2 on_canvas(const brush* self, double x, double y)
{
    return (pn_vec2){(float)(self->origin.x + x * self->across.x + y * self->down.x),
                     (float)(self->origin.y + x * self->across.y + y * self->down.y)};
}

static void paint_picture(brush* self, const pni_tiled_picture* picture, pni_spot foot,
                          const pn_vec2 from_foot[4], pn_color color)
{
    pn_vec2 corners[4];
    pni_box box = PNI_EMPTY_BOX;
    for (int i = 0; i < 4; i++) {
        corners[i] = on_canvas(self, foot.x + from_foot[i].x, foot.y + from_foot[i].y);
        box = pni_box_add(box, corners[i]);
    }
    if (!picture->image || picture->width == 0 || picture->height == 0 ||
        !pni_scenery_shows(self->scenery, box)) {
        return;
    }
    // The image may have shrunk a moment before the map hears of it.
    const pni_uploaded_image* image = pni_painter_image(self->scenery->painter, picture->image);
    if (image && (float)(picture->x + picture->width) <= image->size.x &&
        (float)(picture->y + picture->height) <= image->size.y) {
        pni_rectangle area = {(uint16_t)picture->x, (uint16_t)picture->y, (uint16_t)picture->width,
                              (uint16_t)picture->height};
        pni_paint_area(self->scenery->painter, &image->region, area, corners, color);
    }
}

static void find_corners(const pni_affine* frame, pn_vec2 corners[4])
{
    for (int i = 0; i < 4; i++) {
        corners[i] = pni_affine_point(frame, (pn_vec2){i & 1 ? 1.0f : 0, i & 2 ? 1.0f : 0});
    }
}

static pni_tiled_tile current_frame(const brush* self, const pni_tiled_tile* tile)
{
    const pni_tiled_details* details = tile->details;
    if (details->frame_count == 0) {
        return *tile;
    }
    int64_t length = details->frames[details->frame_count - 1].end;
    const pni_tiled_frame* frame = details->frames;
    while (length > 0 && frame->end <= self->milliseconds % length) {
        frame++;
    }
    pni_tiled_tile shown = pni_tiled_tile_in(tile->set, frame->tile);
    return shown.set ? shown : *tile;
}

// Tile layers

static void paint_cell(void* context, pn_cell cell, uint32_t id)
{
    brush* self = context;
    const pni_tiled_map* map = self->tiles->map;
    if (id != self->last.id) {
        pni_tiled_tile tile = pni_tiled_tile_of(map, id);
        pni_tiled_tile shown = current_frame(self, &tile);
        pni_affine frame = pni_tile_frame(map, &shown, id, pni_tile_size(map, &tile));
        self->last = (stamp){id, shown.picture};
        find_corners(&frame, self->last.corners);
    }
    paint_picture(self, &self->last.picture, pni_cell_foot(map, cell), self->last.corners, self->color);
}

static void keep_cell(void* context, pn_cell cell, uint32_t id)
{
    brush* self = context;
    const pni_tiled_map* map = self->tiles->map;
    bool goes_by_rows = map->orientation == PNI_ORTHOGONAL || map->orientation == PNI_OBLIQUE;
    pni_spot by_rows = {map->draws_leftward ? -cell.x : cell.x, map->draws_upward ? -cell.y : cell.y};
    pni_push(self->cells, ((sorted_cell){goes_by_rows ? by_rows : pni_cell_foot(map, cell), cell, id}));
}

static int compare_cells(const void* left, const void* right)
{
    pni_spot a = ((const sorted_cell*)left)->order;
    pni_spot b = ((const sorted_cell*)right)->order;
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

static void paint_cells(brush* self, size_t layer)
{
    const pni_tiled_map* map = self->tiles->map;
    pni_cell_range range = pni_cells_near(map, self->view, self->tiles->layers.items[layer].reach);
    if (map->orientation != PNI_ISOMETRIC && !map->staggers_x && !map->draws_leftward && !map->draws_upward) {
        pni_tiles_each(self->tiles, layer, range, paint_cell, self);
        return;
    }
    pni_tiles_each(self->tiles, layer, range, keep_cell, self);
    pni_sort(self->cells.items, self->cells.count, sizeof(sorted_cell), compare_cells);
    for (size_t i = 0; i < self->cells.count; i++) {
        paint_cell(self, self->cells.items[i].cell, self->cells.items[i].id);
    }
    free(self->cells.items);
}

// Other layers

static void paint_objects(brush* self, const pni_layer_state* state)
{
    pni_box view = {{(float)self->view.min.x, (float)self->view.min.y},
                    {(float)self->view.max.x, (float)self->view.max.y}};
    for (size_t i = 0; i < state->objects.count; i++) {
        if (!pni_boxes_overlap(state->objects.items[i].bounds, view)) {
            continue;
        }
        const pni_tiled_object* object = state->objects.items[i].object;
        pni_tiled_tile shown = current_frame(self, &object->tile);
        pni_affine frame = pni_tile_object_frame(self->tiles->map, object, &shown);
        pn_vec2 corners[4];
        find_corners(&frame, corners);
        pn_color color = self->color;
        color.a = (uint8_t)lroundf((float)color.a * object->opacity);
        paint_picture(self, &shown.picture, (pni_spot){0}, corners, color);
    }
}

static void paint_image(brush* self)
{
    const pni_tiled_layer* layer = self->layer;
    pn_vec2 size = {(float)layer->picture.width, (float)layer->picture.height};
    if (size.x == 0 || size.y == 0) {
        return;
    }
    pni_spot first = {layer->repeats_x ? floor(self->view.min.x / size.x) : 0,
                      layer->repeats_y ? floor(self->view.min.y / size.y) : 0};
    double columns = layer->repeats_x ? floor(self->view.max.x / size.x) - first.x + 1 : 1;
    double rows = layer->repeats_y ? floor(self->view.max.y / size.y) - first.y + 1 : 1;
    if (!(columns * rows <= MAX_REPEATS)) {
        pn_log_at(
            self->scenery->world, PN_LOG_WARNING, self->tiles->map->path, layer->line,
            "layer \"%.64s\": its image would repeat more than %d times in the view, so it is not drawn; use "
            "a larger one",
            layer->name, MAX_REPEATS);
        return;
    }
    const pn_vec2 corners[] = {{0, 0}, {size.x, 0}, {0, size.y}, size};
    for (int row = 0; row < (int)rows; row++) {
        for (int column = 0; column < (int)columns; column++) {
            pni_spot corner = {(first.x + column) * size.x, (first.y + row) * size.y};
            paint_picture(self, &layer->picture, corner, corners, self->color);
        }
    }
}

// Placing a layer

// False if the frame flattens the layer.
static bool to_layer(const brush* self, pn_vec2 point, pni_spot* spot)
{
    double x = point.x - self->origin.x;
    double y = point.y - self->origin.y;
    double area = self->across.x * self->down.y - self->across.y * self->down.x;
    *spot = (pni_spot){(x * self->down.y - y * self->down.x) / area,
                       (y * self->across.x - x * self->across.y) / area};
    return isfinite(spot->x + spot->y);
}

// Every layer is where the map has it while the parallax origin is in the middle of the view.
static bool place_layer(brush* self, const pni_affine* frame)
{
    double scale = self->tiles->pixels_per_meter;
    self->across = (pni_spot){frame->x.x / scale, frame->x.y / scale};
    self->down = (pni_spot){frame->y.x / scale, frame->y.y / scale};
    self->origin = (pni_spot){frame->origin.x, frame->origin.y};
    pn_vec2 extent = self->scenery->extent;
    pni_spot middle;
    if (!to_layer(self, pn_vec2_scale(extent, 0.5f), &middle)) {
        return false;
    }
    const pni_tiled_layer* layer = self->layer;
    pn_vec2 anchor = self->tiles->map->parallax_origin;
    pni_spot shift = {layer->offset.x + (1 - layer->parallax.x) * (middle.x - anchor.x),
                      layer->offset.y + (1 - layer->parallax.y) * (middle.y - anchor.y)};
    self->origin.x += shift.x * self->across.x + shift.y * self->down.x;
    self->origin.y += shift.x * self->across.y + shift.y * self->down.y;
    if (self->scenery->snaps) {
        self->origin = (pni_spot){floor(self->origin.x + 0.5), floor(self->origin.y + 0.5)};
    }
    self->view = (pni_area){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < 4; i++) {
        pni_spot corner;
        if (!to_layer(self, (pn_vec2){i & 1 ? extent.x : 0, i & 2 ? extent.y : 0}, &corner)) {
            return false;
        }
        self->view.min = (pni_spot){fmin(self->view.min.x, corner.x), fmin(self->view.min.y, corner.y)};
        self->view.max = (pni_spot){fmax(self->view.max.x, corner.x), fmax(self->view.max.y, corner.y)};
    }
    return true;
}

static void paint_layer(pni_scenery* scenery, const pni_item* item)
{
    const pn_tilemap* tilemap = item->data;
    const pni_tiles* tiles = tilemap->internal.tiles;
    brush self = {scenery, tiles, &tiles->map->layers.items[item->part], .color = item->color,
                  .milliseconds = llround(pn_time_elapsed(scenery->world) * 1000)};
    if (!place_layer(&self, &item->frame)) {
        return;
    }
    pni_painter_style(scenery->painter,
                      (pni_style){.blend = self.layer->blend, .linear = tilemap->filter == PN_FILTER_LINEAR});
    if (self.layer->kind == PNI_TILED_TILES) {
        paint_cells(&self, item->part);
    } else if (self.layer->kind == PNI_TILED_OBJECTS) {
        paint_objects(&self, &tiles->layers.items[item->part]);
    } else {
        paint_image(&self);
    }
}

static void paint_background(pni_scenery* scenery, const pni_item* item)
{
    pni_painter_style(scenery->painter, (pni_style){0});
    pni_paint_rectangle(scenery->painter, (pn_vec2){0}, scenery->extent, item->color);
}

// Gathering

static pn_color tint_of(const pni_tiled_layer* layer)
{
    uint8_t channels[PNI_COUNT(layer->tint)];
    for (size_t i = 0; i < PNI_COUNT(channels); i++) {
        channels[i] = (uint8_t)lroundf(layer->tint[i] * UINT8_MAX);
    }
    return (pn_color){channels[0], channels[1], channels[2], channels[3]};
}

static int32_t order_of(const pn_tilemap* tilemap, const pni_tiled_map* map, const pni_tiled_layer* layer)
{
    const pni_value* property = pni_tiled_layer_property(map, layer, "sorting_order");
    double order;
    bool is_given = property && (property->kind == PNI_STRING ? pni_parse_number(property->string, &order)
                                                              : pni_value_to_number(property, &order));
    return is_given ? pni_truncate(order) : tilemap->sorting_order;
}

static void gather_tilemap(pni_scenery* scenery, pn_entity entity, void* component,
                           const pni_placement* placement)
{
    (void)entity;
    pn_tilemap* tilemap = component;
    const pni_tiles* tiles = pni_tiles_of(scenery->world, tilemap);
    if (!tiles) {
        return;
    }
    const pni_tiled_map* map = tiles->map;
    pni_affine frame = pni_scenery_frame(scenery, placement);
    if (tilemap->background && map->background.a > 0) {
        int32_t order = tilemap->sorting_order;
        for (size_t i = 0; i < map->layers.count; i++) {
            order = PNI_MIN(order, order_of(tilemap, map, &map->layers.items[i]));
        }
        pni_item* item = pni_scenery_add(scenery, placement, frame, order, tiles->serial);
        item->color = pni_multiply_colors(item->color, pni_multiply_colors(tilemap->color, map->background));
        item->paint = paint_background;
    }
    for (size_t i = 0; i < map->layers.count; i++) {
        const pni_tiled_layer* layer = &map->layers.items[i];
        if (layer->kind != PNI_TILED_GROUP && layer->tint[3] > 0 && pni_tilemap_shows(tilemap, map, layer)) {
            pni_item* item =
                pni_scenery_add(scenery, placement, frame, order_of(tilemap, map, layer), tiles->serial);
            item->color =
                pni_multiply_colors(item->color, pni_multiply_colors(tilemap->color, tint_of(layer)));
            item->part = (uint32_t)i;
            item->paint = paint_layer;
            item->data = tilemap;
        }
    }
}

void pni_tilemaps_gather(pni_scenery* scenery)
{
    pni_scenery_each(scenery, &pn_tilemap_type, gather_tilemap);
}
