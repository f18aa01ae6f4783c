// What is solid in a map, and where.
#include "scene/polygon.h"
#include "tilemap/tiles.h"

// The outlines of one tile, in pixels of its picture.
typedef struct tile_shapes {
    pni_solidity solidity;
    bool has_own; // even if none of them is sound
    size_t first, count;
    pni_box bounds;
} tile_shapes;

// What properties say

static pni_say say_of(const pni_value* property)
{
    double number;
    if (property && property->kind == PNI_BOOLEAN) {
        return property->boolean ? PNI_SAYS_YES : PNI_SAYS_NO;
    }
    if (property && pni_value_to_number(property, &number)) {
        return number != 0 ? PNI_SAYS_YES : PNI_SAYS_NO;
    }
    // Tiled offers a string first, and had no other type until 0.16.
    const char* text = property && property->kind == PNI_STRING ? property->string : "";
    return pni_same_word(text, "true")    ? PNI_SAYS_YES
           : pni_same_word(text, "false") ? PNI_SAYS_NO
                                          : PNI_UNSAID;
}

static pni_solidity solidity_of(const pni_value* solid, const pni_value* one_way)
{
    pni_solidity said = {say_of(solid), say_of(one_way)};
    said.solid = said.solid == PNI_UNSAID && said.one_way == PNI_SAYS_YES ? PNI_SAYS_YES : said.solid;
    return said;
}

static pni_solidity object_solidity(const pni_tiled_object* object)
{
    return solidity_of(pni_tiled_object_property(object, "solid"),
                       pni_tiled_object_property(object, "one_way"));
}

static pni_say first_said(pni_say inner, pni_say outer)
{
    return inner != PNI_UNSAID ? inner : outer;
}

pni_solidity pni_layer_solidity(const pn_tilemap* tilemap, const pni_tiled_map* map,
                                const pni_tiled_layer* layer)
{
    pni_solidity said = solidity_of(pni_tiled_layer_property(map, layer, "solid"),
                                    pni_tiled_layer_property(map, layer, "one_way"));
    for (const pni_tiled_layer* named = layer; named;
         named = named->group < 0 ? NULL : &map->layers.items[named->group]) {
        if (pni_layer_is_listed(map, named, &tilemap->solid_layers)) {
            said.solid = named == layer ? PNI_SAYS_YES : first_said(said.solid, PNI_SAYS_YES);
        }
    }
    // What slides with the camera is not where its shapes would be.
    bool slides = layer->parallax.x != 1 || layer->parallax.y != 1;
    said.solid = first_said(said.solid, slides ? PNI_SAYS_NO : PNI_UNSAID);
    return said;
}

static bool is_ruled_out(pni_solidity inner, pni_solidity outer)
{
    return inner.solid == PNI_SAYS_NO || outer.solid == PNI_SAYS_NO;
}

static bool is_declared(pni_solidity inner, pni_solidity outer)
{
    return !is_ruled_out(inner, outer) && (inner.solid == PNI_SAYS_YES || outer.solid == PNI_SAYS_YES);
}

// Outlines

static pni_box bounds_of(const pn_vec2* points, size_t count)
{
    pni_box bounds = PNI_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) {
        bounds = pni_box_add(bounds, points[i]);
    }
    return bounds;
}

static bool is_empty(pni_box box)
{
    return box.min.x > box.max.x;
}

static pni_box join(pni_box a, pni_box b)
{
    return is_empty(b) ? a : pni_box_add(pni_box_add(a, b.min), b.max);
}

static const char* flaw_of(const pn_vec2* points, const pni_outline* outline)
{
    if (outline->count > PN_MAX_SHAPE_POINTS) {
        return "has more than 1024 points";
    }
    if (!outline->closed) {
        pn_vec2 extent = pn_vec2_subtract(outline->bounds.max, outline->bounds.min);
        return extent.x > 0 || extent.y > 0 ? NULL : "has no length";
    }
    pni_pieces pieces = {0};
    const char* flaw = pni_polygon_split(points, outline->count, &pieces);
    free(pieces.items);
    return flaw;
}

// Makes an outline of the points from `first` on, or else drops them and returns why.
static const char* finish_outline(pni_tiles* tiles, size_t first, const pni_affine* frame, bool closed,
                                  pni_say one_way)
{
    pni_outline outline = {first, tiles->points.count - first, closed, one_way};
    pn_vec2* points = outline.count > 0 ? tiles->points.items + first : NULL;
    for (size_t i = 0; i < outline.count; i++) {
        points[i] = pni_affine_point(frame, points[i]);
    }
    outline.bounds = bounds_of(points, outline.count);
    const char* flaw = flaw_of(points, &outline);
    if (flaw) {
        tiles->points.count = first;
    } else {
        pni_push(tiles->outlines, outline);
    }
    return flaw;
}

static const char* add_outline(pni_tiles* tiles, const pni_affine* space, const pni_tiled_object* object,
                               pn_vec2 offset, pni_say one_way)
{
    size_t first = tiles->points.count;
    pni_affine frame = pni_object_frame(space, object);
    frame.origin = pn_vec2_add(frame.origin, offset);
    pni_object_outline(space, object, &tiles->points);
    return finish_outline(tiles, first, &frame, object->shape != PNI_TILED_POLYLINE, one_way);
}

static const tile_shapes* known_shapes(const pni_tiles* tiles, const pni_tiled_tile* tile)
{
    return pni_map_find(&tiles->tile_shapes, (const void*)&tile->details, sizeof(void*));
}

static const tile_shapes* prepare_shapes(pni_tiles* tiles, const pni_tiled_layer* layer,
                                         const pni_tiled_tile* tile)
{
    if (known_shapes(tiles, tile)) {
        return known_shapes(tiles, tile);
    }
    const pni_tiled_details* details = tile->details;
    tile_shapes* shapes = pni_alloc(sizeof *shapes);
    pni_map_insert(&tiles->tile_shapes, (const void*)&tile->details, sizeof(void*), shapes);
    shapes->solidity = solidity_of(pni_tiled_property(&details->properties, "solid"),
                                   pni_tiled_property(&details->properties, "one_way"));
    shapes->first = tiles->outlines.count;
    shapes->bounds = PNI_EMPTY_BOX;
    pni_affine space = pni_shape_space(tile);
    for (size_t i = 0; i < details->shapes.count; i++) {
        const pni_tiled_object* object = &details->shapes.items[i];
        pni_solidity said = object_solidity(object);
        if (!pni_object_has_outline(object) || said.solid == PNI_SAYS_NO) {
            continue;
        }
        shapes->has_own = true;
        const char* flaw = add_outline(tiles, &space, object, (pn_vec2){0}, said.one_way);
        if (flaw) {
            pn_log_at(tiles->world, PN_LOG_FAULT, tiles->map->path, layer->line,
                      "layer \"%.64s\": a collision shape of tile %u of the tileset \"%.64s\" %s, so it is "
                      "left out",
                      layer->name, tile->id, tile->set->name, flaw);
        } else {
            shapes->bounds =
                join(shapes->bounds, tiles->outlines.items[shapes->first + shapes->count++].bounds);
        }
    }
    return shapes;
}

// Makes a tile's frame start from the pixels of its picture.
static pni_affine from_pixels(pni_affine frame, const pni_tiled_tile* tile)
{
    float width = (float)PNI_MAX(tile->picture.width, 1);
    float height = (float)PNI_MAX(tile->picture.height, 1);
    return (pni_affine){
        {frame.x.x / width, frame.x.y / width}, {frame.y.x / height, frame.y.y / height}, frame.origin};
}

void pni_tiles_admit(pni_tiles* tiles, size_t layer, uint32_t id)
{
    const pni_tiled_map* map = tiles->map;
    pni_layer_state* state = &tiles->layers.items[layer];
    if (pni_map_find(&state->admitted, &id, sizeof id)) {
        return;
    }
    pni_map_insert(&state->admitted, &id, sizeof id, state);
    pni_tiled_tile tile = pni_tiled_tile_of(map, id);
    const tile_shapes* shapes = prepare_shapes(tiles, &map->layers.items[layer], &tile);
    bool has_shapes = shapes->count > 0 && !is_ruled_out(shapes->solidity, state->solidity);
    for (uint64_t flips = 0; flips <= PNI_GID_FLIPS; flips += PNI_GID_TURN_120) {
        pni_affine frame = pni_tile_frame(map, &tile, (uint32_t)flips, pni_tile_size(map, &tile));
        state->reach = join(state->reach, pni_box_map(&frame, (pni_box){{0, 0}, {1, 1}}));
        if (has_shapes) {
            frame = from_pixels(frame, &tile);
            state->solid_reach = join(state->solid_reach, pni_box_map(&frame, shapes->bounds));
        }
    }
    if (!shapes->has_own && is_declared(shapes->solidity, state->solidity)) {
        state->solid_reach = join(state->solid_reach, pni_cell_bounds(map));
    }
}

static void add_tile_object(pni_tiles* tiles, const pni_tiled_layer* layer, const pni_tiled_object* object,
                            const tile_shapes* shapes, pni_say one_way)
{
    static const pn_vec2 square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    pni_affine frame = pni_tile_object_frame(tiles->map, object, &object->tile);
    frame.origin = pn_vec2_add(frame.origin, layer->offset);
    if (!shapes->has_own) {
        for (size_t i = 0; i < PNI_COUNT(square); i++) {
            pni_push(tiles->points, square[i]);
        }
        finish_outline(tiles, tiles->points.count - PNI_COUNT(square), &frame, true, one_way);
    }
    frame = from_pixels(frame, &object->tile);
    for (size_t i = 0; i < shapes->count; i++) {
        pni_outline own = tiles->outlines.items[shapes->first + i];
        for (size_t point = 0; point < own.count; point++) {
            pn_vec2 copy = tiles->points.items[own.first + point];
            pni_push(tiles->points, copy);
        }
        finish_outline(tiles, tiles->points.count - own.count, &frame, own.closed,
                       first_said(own.one_way, one_way));
    }
}

void pni_tiles_admit_object(pni_tiles* tiles, size_t index, const pni_tiled_object* object)
{
    enum {
        MAX_POINTS = 1 << 24
    };
    const pni_tiled_layer* layer = &tiles->map->layers.items[index];
    const tile_shapes* shapes =
        object->shape == PNI_TILED_TILE ? prepare_shapes(tiles, layer, &object->tile) : NULL;
    pni_solidity outer = tiles->layers.items[index].solidity;
    pni_solidity said = object_solidity(object);
    pni_say one_way = first_said(said.one_way, outer.one_way);
    if (!is_declared(said, outer) && !(shapes && shapes->has_own && !is_ruled_out(said, outer))) {
        return;
    }
    size_t first = tiles->outlines.count;
    pni_affine space = pni_object_space(tiles->map);
    if (tiles->points.count > MAX_POINTS) {
        pn_log_at(tiles->world, PN_LOG_FAULT, tiles->map->path, layer->line,
                  "layer \"%.64s\": the solid objects have more than %d points, so the rest are left out",
                  layer->name, MAX_POINTS);
    } else if (shapes) {
        add_tile_object(tiles, layer, object, shapes, one_way);
    } else if (pni_object_has_outline(object)) {
        const char* flaw = add_outline(tiles, &space, object, layer->offset, one_way);
        if (flaw) {
            pn_log_at(tiles->world, PN_LOG_FAULT, tiles->map->path, object->line,
                      "layer \"%.64s\": the shape of object %d %s, so it is left out", layer->name,
                      object->id, flaw);
        }
    }
    for (size_t i = first; i < tiles->outlines.count; i++) {
        pni_push(tiles->object_outlines, i);
        tiles->object_bounds = join(tiles->object_bounds, tiles->outlines.items[i].bounds);
    }
}

// Visiting

typedef struct visiting {
    const pni_tiles* tiles;
    pni_box box;
    pni_tile_shape_fn* visit;
    void* context;
    size_t layer;
    pn_vec2 points[PN_MAX_SHAPE_POINTS];
} visiting;

// Rounding to a fine grid lets the shapes of neighbours meet exactly after a scale or a turn.
static float to_metres(const pni_tiles* tiles, double pixels)
{
    const double steps_a_pixel = 1024;
    return (float)(floor(pixels * steps_a_pixel + 0.5) / steps_a_pixel / tiles->pixels_per_meter);
}

static pn_vec2 point_at(const pni_tiles* tiles, pni_spot origin, pn_vec2 point)
{
    return (pn_vec2){to_metres(tiles, origin.x + point.x), to_metres(tiles, origin.y + point.y)};
}

static bool is_whole_cell(const pni_tiles* tiles, const pni_tile_shape* shape)
{
    const pni_tiled_map* map = tiles->map;
    if (map->orientation != PNI_ORTHOGONAL || !shape->closed || shape->count != 4) {
        return false;
    }
    pni_spot foot = pni_cell_foot(map, shape->cell);
    pn_vec2 min = point_at(tiles, foot, (pn_vec2){0, (float)-map->cell_height});
    pn_vec2 max = point_at(tiles, foot, (pn_vec2){(float)map->cell_width, 0});
    unsigned corners = 0;
    for (size_t i = 0; i < shape->count; i++) {
        pn_vec2 point = shape->points[i];
        if ((point.x == min.x || point.x == max.x) && (point.y == min.y || point.y == max.y)) {
            corners |= 1u << ((point.x == max.x) + 2 * (point.y == max.y));
        }
    }
    return corners == 0xf;
}

// The points are from `origin`, under `frame`. `cell` is NULL for an object.
static void offer(visiting* self, const pn_vec2* points, pni_tile_shape shape, const pni_affine* frame,
                  pni_spot origin, const pn_cell* cell)
{
    bool is_reversed =
        shape.closed && pni_polygon_area(points, shape.count) * pn_vec2_cross(frame->x, frame->y) < 0;
    for (size_t i = 0; i < shape.count; i++) {
        pn_vec2 point = points[is_reversed ? shape.count - 1 - i : i];
        self->points[i] = point_at(self->tiles, origin, pni_affine_point(frame, point));
    }
    shape.points = self->points;
    shape.bounds = bounds_of(self->points, shape.count);
    if (pni_boxes_overlap(shape.bounds, self->box)) {
        shape.cell = cell ? *cell : shape.cell;
        shape.whole = cell && is_whole_cell(self->tiles, &shape);
        self->visit(self->context, &shape);
    }
}

static void visit_cell(void* context, pn_cell cell, uint32_t id)
{
    visiting* self = context;
    const pni_tiles* tiles = self->tiles;
    const pni_tiled_map* map = tiles->map;
    pni_tiled_tile tile = pni_tiled_tile_of(map, id);
    const tile_shapes* shapes = known_shapes(tiles, &tile);
    pni_solidity outer = tiles->layers.items[self->layer].solidity;
    if (!shapes ||
        (shapes->has_own ? is_ruled_out(shapes->solidity, outer) : !is_declared(shapes->solidity, outer))) {
        return;
    }
    pni_say one_way = first_said(shapes->solidity.one_way, outer.one_way);
    pn_vec2 offset = map->layers.items[self->layer].offset;
    pni_spot foot = pni_cell_foot(map, cell);
    foot = (pni_spot){foot.x + offset.x, foot.y + offset.y};
    if (!shapes->has_own) {
        pn_vec2 corners[PNI_MAX_CELL_CORNERS];
        pni_tile_shape shape = {.count = pni_cell_outline(map, corners), true, one_way == PNI_SAYS_YES};
        offer(self, corners, shape, &PNI_AFFINE_IDENTITY, foot, &cell);
        return;
    }
    pni_affine frame = from_pixels(pni_tile_frame(map, &tile, id, pni_tile_size(map, &tile)), &tile);
    for (size_t i = 0; i < shapes->count; i++) {
        const pni_outline* own = &tiles->outlines.items[shapes->first + i];
        pni_tile_shape shape = {
            .count = own->count, own->closed, first_said(own->one_way, one_way) == PNI_SAYS_YES};
        offer(self, tiles->points.items + own->first, shape, &frame, foot, &cell);
    }
}

// A little larger, for what rounding has moved.
static pni_area in_pixels(const pni_tiles* tiles, pni_box box, pn_vec2 offset)
{
    const double slack = 1;
    double scale = tiles->pixels_per_meter;
    return (pni_area){{box.min.x * scale - offset.x - slack, box.min.y * scale - offset.y - slack},
                      {box.max.x * scale - offset.x + slack, box.max.y * scale - offset.y + slack}};
}

void pni_tiles_visit_shapes(const pni_tiles* tiles, pni_box box, pni_tile_shape_fn* visit, void* context)
{
    visiting self = {tiles, box, visit, context};
    for (; self.layer < tiles->layers.count; self.layer++) {
        pni_box reach = tiles->layers.items[self.layer].solid_reach;
        if (!is_empty(reach)) {
            pni_area area = in_pixels(tiles, box, tiles->map->layers.items[self.layer].offset);
            pni_tiles_each(tiles, self.layer, pni_cells_near(tiles->map, area, reach), visit_cell, &self);
        }
    }
    pni_area area = in_pixels(tiles, box, (pn_vec2){0});
    pni_box near = {{(float)area.min.x, (float)area.min.y}, {(float)area.max.x, (float)area.max.y}};
    for (size_t i = 0; i < tiles->object_outlines.count; i++) {
        const pni_outline* own = &tiles->outlines.items[tiles->object_outlines.items[i]];
        if (pni_boxes_overlap(own->bounds, near)) {
            pni_tile_shape shape = {.count = own->count, own->closed, own->one_way == PNI_SAYS_YES};
            offer(&self, tiles->points.items + own->first, shape, &PNI_AFFINE_IDENTITY, (pni_spot){0}, NULL);
        }
    }
}

static pni_box solid_box(const pni_tiles* tiles, size_t layer, pni_cell_range range)
{
    pni_box reach = tiles->layers.items[layer].solid_reach;
    if (is_empty(reach) || pni_cell_range_is_empty(range)) {
        return PNI_EMPTY_BOX;
    }
    pni_area area = pni_cells_area(tiles->map, range, reach);
    pn_vec2 offset = tiles->map->layers.items[layer].offset;
    return (pni_box){point_at(tiles, area.min, offset), point_at(tiles, area.max, offset)};
}

pni_box pni_tiles_bounds(const pni_tiles* tiles)
{
    pni_box bounds = {point_at(tiles, (pni_spot){0}, tiles->object_bounds.min),
                      point_at(tiles, (pni_spot){0}, tiles->object_bounds.max)};
    for (size_t i = 0; i < tiles->layers.count; i++) {
        bounds = join(bounds, solid_box(tiles, i, tiles->filled));
    }
    return bounds;
}

pn_vec2 pni_tiles_cell_size(const pni_tiles* tiles)
{
    return point_at(tiles, (pni_spot){tiles->map->cell_width, tiles->map->cell_height}, (pn_vec2){0});
}

// Changes

void pni_tiles_note_change(pni_tiles* tiles, size_t layer, pn_cell cell)
{
    pni_box box = solid_box(tiles, layer, (pni_cell_range){cell.x, cell.y, cell.x, cell.y});
    if (!is_empty(box)) {
        tiles->changes[tiles->version++ % PNI_REMEMBERED_CHANGES] = box;
    }
}

uint64_t pni_tiles_version(const pni_tiles* tiles)
{
    return tiles->version;
}

bool pni_tiles_change(const pni_tiles* tiles, uint64_t version, pni_box* box)
{
    *box = tiles->changes[version % PNI_REMEMBERED_CHANGES];
    return version >= tiles->oldest_version && version < tiles->version &&
           tiles->version - version <= PNI_REMEMBERED_CHANGES;
}

pni_tiles_cache* pni_tiles_solids(pni_tiles* tiles)
{
    return &tiles->solids;
}
