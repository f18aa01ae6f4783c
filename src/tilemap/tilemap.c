// The Tilemap component.
#include "ecs/field.h"
#include "pinion/actor.h"
#include "tilemap/tiles.h"

// Objects are spawned at once where they can be, so that they come with their scene or template. C may yet
// give a plain entity its transform, and then they come when the next tick starts.
static void add_tilemap(pn_world* world, pn_entity entity, void* data)
{
    pn_tilemap* tilemap = data;
    if (!tilemap->internal.tiles) {
        tilemap->internal.tiles = pni_tiles_create(world);
    }
    if (pn_has(world, pn_actor_of(world, entity), &pn_transform_type)) {
        pni_tilemap_populate(world, entity, tilemap);
    }
}

static void remove_tilemap(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_tiles_destroy(((pn_tilemap*)data)->internal.tiles);
}

static void notice_lists(void* data, const pn_field* field)
{
    pn_tilemap* tilemap = data;
    pni_tiles* tiles = tilemap->internal.tiles;
    if (tiles && field->offset == offsetof(pn_tilemap, edits)) {
        tiles->source = 0;
    } else if (tiles && field->offset == offsetof(pn_tilemap, actors)) {
        pni_tiles_forget_records(tiles);
    }
}

const pn_type pni_tile_edit_type = {
    PN_TYPE(pni_tile_edit, "an edit"),
    PN_FIELDS({PN_FIELD(pni_tile_edit, layer, PN_INT), .doc = "The layer's id in Tiled."},
              {PN_FIELD(pni_tile_edit, x, PN_INT), .doc = "The column."},
              {PN_FIELD(pni_tile_edit, y, PN_INT), .doc = "The row."},
              {PN_FIELD(pni_tile_edit, tile, PN_INT), .doc = "A global id, or 0."},
              {PN_FIELD(pni_tile_edit, flips, PN_INT), .doc = "The sum of 1, 2, 4 and 8 for h, v, d and r."}),
};

const pn_type pni_object_actor_type = {
    PN_TYPE(pni_object_actor, "an object's actor"),
    PN_FIELDS(
        {PN_FIELD(pni_object_actor, object, PN_INT), .doc = "The object's id in Tiled."},
        {PN_FIELD(pni_object_actor, actor, PN_ENTITY), .doc = "What it became, unless that has ended."}),
};

#define FIELD(member, kind) PN_FIELD(pn_tilemap, member, kind)

static const pn_field fields[] = {
    {FIELD(map, PN_TEXT), .asset = PN_ASSET_MAP, .doc = "A map in resources/maps, or the path of one."},
    {FIELD(color, PN_COLOR), .initial = 255, .doc = "Multiplies all its layers."},
    {FIELD(sorting_order, PN_INT), .doc = "Of the layers that have no property of this name."},
    {FIELD(filter, PN_ENUM), .choices = (const char* const[]){"nearest", "linear", NULL},
     .doc = "How its pictures are sampled."},
    {FIELD(background, PN_BOOL),
     .doc = "The map's background colour fills the canvas behind its first layer."},
    {FIELD(spawn_objects, PN_BOOL), .initial = true, .doc = "Its objects become actors."},
    {FIELD(solid_layers, PN_LIST), .element = &pn_text_item,
     .doc = "Layers and groups that are wholly solid."},
    {FIELD(hidden_layers, PN_LIST), .element = &pn_text_item, .doc = "Not drawn, whatever the map says."},
    {FIELD(shown_layers, PN_LIST), .element = &pn_text_item, .doc = "Drawn, though the map hides them."},
    {FIELD(layer, PN_INT), .max = 31, .doc = "The collision layer of its solids."},
    {FIELD(mask, PN_INT), .initial = PN_ALL_LAYERS, .flags = PN_FIELD_BITS,
     .doc = "The bits of the layers that its solids meet."},
    {FIELD(friction, PN_FLOAT), .initial = 0.3, .max = 1e6, .doc = "Of its solids, against a Rigidbody."},
    {FIELD(bounciness, PN_FLOAT), .max = 1000, .doc = "Likewise."},
    {FIELD(opened, PN_TEXT), .doc = "Set by the engine: the map that `edits` and `actors` belong to."},
    {FIELD(edits, PN_LIST), .element = &pni_tile_edit_type,
     .doc = "Set by `SetTile`. Empty it to restore the map."},
    {FIELD(actors, PN_LIST), .element = &pni_object_actor_type,
     .doc = "Set by the engine: the objects that have been spawned."},
    {0},
};

const pn_type pn_tilemap_type = {
    PN_TYPE(pn_tilemap, "Tilemap"),
    .doc = "Shows a map from Tiled, makes actors of its objects, and makes its solid tiles collide.",
    .fields = fields,
    .methods = pni_tilemap_methods,
    .on_add = add_tilemap,
    .on_remove = remove_tilemap,
    .on_set = notice_lists,
    .internal_offset = offsetof(pn_tilemap, internal),
    .disabled_offset = offsetof(pn_tilemap, internal.disabled),
    .yields = true,
};

static void populate_all(pn_world* world, void* context)
{
    (void)context;
    PN_FOR_EACH (it, world, .with = {&pn_tilemap_type}) {
        pni_tilemap_populate(world, it.entity, it.components[0]);
    }
}

// A frame then has nothing to load, so a run reads the same files in the same ticks with a window and
// without.
static void use_files(pn_world* world, void* context)
{
    (void)context;
    PN_FOR_EACH (it, world, .with = {&pn_tilemap_type}) {
        const pni_tiles* tiles = pni_tiles_of(world, it.components[0]);
        for (size_t i = 0; tiles && i < tiles->map->sources.count; i++) {
            if (tiles->map->sources.items[i].image) {
                pni_asset_touch(world, tiles->map->sources.items[i].image);
            }
        }
    }
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
    pn_register(world, &pn_tilemap_type);
    pn_system_add(world, &(pn_system){"tilemap_objects", PN_PHASE_START, populate_all, .before = {"start"}});
    pn_system_add(world, &(pn_system){"tilemap_files", PN_PHASE_TRANSFORM, use_files});
}

const pn_plugin pn_tilemap_plugin = {"tilemap", build};
