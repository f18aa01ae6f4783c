// The public functions as scripts call them. Those that give tables are in the lua layer.
#include "ecs/field.h"
#include "tilemap/tiles.h"

// All arguments and results have one struct, of which each table describes a part.
typedef struct slots {
    char* layer;
    char* tileset;
    char* flips;
    int32_t x, y, id, columns, rows;
    bool visible, done;
    pn_vec2 point, min, max;
} slots;

#define SLOT(member, kind)            \
    {                                 \
        PN_FIELD(slots, member, kind) \
    }
#define SLOTS(...) (&(const pn_type){PN_TYPE(slots, "slots"), PN_FIELDS(__VA_ARGS__)})

// In the order of the PN_FLIP bits.
static const char flip_letters[] = "hvdr";

static const char* optional_layer(const slots* in)
{
    return pni_text_of(in->layer)[0] ? in->layer : NULL;
}

static void get_tile(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    const slots* in = arguments;
    slots* out = results;
    pn_tile tile = pn_tilemap_tile(world, entity, in->layer, (pn_cell){in->x, in->y});
    char letters[sizeof flip_letters] = {0};
    for (size_t i = 0, count = 0; flip_letters[i]; i++) {
        if (tile.flips >> i & 1) {
            letters[count++] = flip_letters[i];
        }
    }
    out->id = tile.id;
    pn_text_set(&out->flips, letters);
}

static void set_tile(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    const slots* in = arguments;
    pn_tile tile = {in->id, 0};
    for (const char* letter = pni_text_of(in->flips); *letter; letter++) {
        const char* known = strchr(flip_letters, *letter);
        if (!known) {
            pn_log(world, PN_LOG_FAULT, "the flips of a tile are letters among \"%s\", not \"%.16s\"",
                   flip_letters, in->flips);
            return;
        }
        tile.flips |= 1u << (known - flip_letters);
    }
    ((slots*)results)->done = pn_tilemap_set_tile(world, entity, in->layer, (pn_cell){in->x, in->y}, tile);
}

static void get_tile_id(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    const slots* in = arguments;
    ((slots*)results)->id = pn_tilemap_tile_id(world, entity, in->tileset, in->id);
}

static void cell_to_world(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    const slots* in = arguments;
    ((slots*)results)->point =
        pn_tilemap_cell_to_world(world, entity, optional_layer(in), (pn_cell){in->x, in->y});
}

static void world_to_cell(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    const slots* in = arguments;
    pn_cell cell = pn_tilemap_world_to_cell(world, entity, optional_layer(in), in->point);
    *(slots*)results = (slots){.x = cell.x, .y = cell.y};
}

static void measure(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)arguments;
    pn_tilemap_extent extent = pn_tilemap_measure(world, entity);
    *(slots*)results = (slots){.x = extent.first.x,
                               .y = extent.first.y,
                               .columns = extent.columns,
                               .rows = extent.rows,
                               .min = extent.min,
                               .max = extent.max};
}

static pn_vec2 get_cell_size(pn_world* world, pn_entity entity)
{
    return pn_tilemap_measure(world, entity).cell_size;
}

static void is_layer_visible(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    ((slots*)results)->visible = pn_tilemap_layer_visible(world, entity, ((const slots*)arguments)->layer);
}

static void set_layer_visible(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const slots* in = arguments;
    pn_tilemap_set_layer_visible(world, entity, in->layer, in->visible);
}

#define LAYER SLOT(layer, PN_TEXT)
#define CELL SLOT(x, PN_INT), SLOT(y, PN_INT)
#define TILE SLOT(id, PN_INT), SLOT(flips, PN_TEXT)

const pn_method pni_tilemap_methods[] = {
    {"GetTile", "The global id in a cell, or 0, and its flips as letters among \"hvdr\".", .call = get_tile,
     .arguments = SLOTS(LAYER, CELL), .results = SLOTS(TILE), .required = 3},
    {"SetTile", "Changes a cell of this Tilemap alone. The id 0 empties it.", .call = set_tile,
     .arguments = SLOTS(LAYER, CELL, TILE), .results = SLOTS(SLOT(done, PN_BOOL)), .required = 4},
    {"GetTileID", "The global id of what Tiled shows as this id of a tileset.", .call = get_tile_id,
     .arguments = SLOTS(SLOT(tileset, PN_TEXT), SLOT(id, PN_INT)), .results = SLOTS(SLOT(id, PN_INT)),
     .required = 2},
    {"CellToWorld", "The centre of a cell. A layer adds its offset.", .call = cell_to_world,
     .arguments = SLOTS(CELL, LAYER), .results = SLOTS(SLOT(point, PN_VEC2)), .required = 2},
    {"WorldToCell", "The cell at a point of the world.", .call = world_to_cell,
     .arguments = SLOTS(SLOT(point, PN_VEC2), LAYER), .results = SLOTS(CELL), .required = 1},
    {"GetSize", "Its cells, and the first of them, which is (0, 0) unless the map is infinite.",
     .call = measure, .results = SLOTS(SLOT(columns, PN_INT), SLOT(rows, PN_INT), CELL)},
    {"GetBounds", "The box around its cells, in the world.", .call = measure,
     .results = SLOTS(SLOT(min, PN_VEC2), SLOT(max, PN_VEC2))},
    {"GetCellSize", "In metres, before the actor's scale.", .get_vec2 = get_cell_size},
    {"IsLayerVisible", "Whether the layer and its groups are shown.", .call = is_layer_visible,
     .arguments = SLOTS(LAYER), .results = SLOTS(SLOT(visible, PN_BOOL)), .required = 1},
    {"SetLayerVisible", "Shows or hides a layer or a group. Its solids stay.", .call = set_layer_visible,
     .arguments = SLOTS(LAYER, SLOT(visible, PN_BOOL)), .required = 2},
    {0},
};
