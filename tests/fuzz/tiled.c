// Maps from Tiled in either format, with their tilesets and object templates, as solids and as actors.
#include "assets/assets.h"
#include "fuzz/fuzz.h"

// An input has up to three files. The importer tells XML from JSON by the contents.
static const char* const paths[] = {"resources/maps/input.tmx", "resources/maps/set",
                                    "resources/maps/object"};

static void write_files(const pni_bytes* input)
{
    const char* next = input->data;
    const char* end = input->data + input->size;
    for (size_t i = 0; i < PNI_COUNT(paths); i++) {
        const char* separator = memchr(next, FUZZ_SEPARATOR, (size_t)(end - next));
        fuzz_write(paths[i], next, (size_t)((separator ? separator : end) - next));
        next = separator ? separator + 1 : end;
    }
}

static void ask(pn_world* world, pn_entity map)
{
    pn_tilemap_extent extent = pn_tilemap_measure(world, map);
    pn_cell cell = pn_tilemap_world_to_cell(world, map, "ground", (pn_vec2){0.05f, 0.05f});
    pn_tilemap_cell_to_world(world, map, "ground", extent.first);
    pn_tilemap_set_tile(world, map, "ground", cell, pn_tilemap_tile(world, map, "ground", extent.first));
    pn_tilemap_tile_property(world, map, 1, "door.key");
}

static void run(const pni_bytes* input)
{
    write_files(input);
    pn_world* world = fuzz_world(&pn_tilemap_plugin);
    if (pni_asset_get(world, PN_ASSET_MAP, "input")->data) {
        pn_plugin_add(world, &pn_sprite_plugin);
        pn_plugin_add(world, &pn_physics2d_plugin);
        pn_plugin_add(world, &pn_collider_plugin);
        pn_scene_load(world, "map");
        fuzz_play(world, 1);
        ask(world, pn_actor_find(world, "map"));
        fuzz_play(world, 1);
    }
    pn_world_destroy(world);
}

static void seed(fuzz_sow_fn* sow)
{
    fuzz_sow_files("tests/fuzz/project", ".tmx", sow);
}

const fuzz_target fuzz_tiled = {"tiled", FUZZ_TEXT, run, seed};
