// The Terrain component.
#include "geometry/terrain.h"

#include "geometry/dresser.h"

static void remove_terrain(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_ground_free(((pn_terrain*)data)->internal.ground);
}

static void notice_edits(void* data, const pn_field* field)
{
    pni_ground* ground = ((pn_terrain*)data)->internal.ground;
    if (ground && field->offset == offsetof(pn_terrain, edits)) {
        ground->stale = true;
    }
}

#define FIELD(member, kind) PN_FIELD(pn_terrain, member, kind)
#define IMAGE(member) FIELD(member, PN_TEXT), .asset = PN_ASSET_IMAGE
#define SIDE(member) FIELD(member, PN_INT), .initial = 129, .min = 2, .max = PNI_MAX_TERRAIN_SIDE

static const pn_field fields[] = {
    {IMAGE(heightmap), .doc = "An image of 8 or 16 bits, from black to white. Without one it is flat."},
    {FIELD(size, PN_VEC3), .initial = 100, .max = 1e6, .unit = "m",
     .doc = "Its full extents; y starts as `height` does."},
    {"height", PN_FLOAT, offsetof(pn_terrain, size.y), .initial = 20, .max = 1e6, .unit = "m",
     .flags = PN_FIELD_ALIAS, .doc = "The y of `size`: how far white stands above black."},
    {SIDE(columns), .doc = "The samples along X, without a heightmap."},
    {SIDE(rows), .doc = "Likewise along Z."},
    {IMAGE(texture), .doc = "The base, in place of the colours of ground, cliff, shore and peak."},
    {FIELD(texture_size, PN_FLOAT), .max = 1e6, .unit = "m",
     .doc = "What one copy of it covers; 0 stretches it over all."},
    {IMAGE(blend_map), .doc = "Its red, green and blue say where each detail covers the base."},
    {IMAGE(detail_red), .doc = "Shown where the blend map is red."},
    {IMAGE(detail_green), .doc = "Likewise for green."},
    {IMAGE(detail_blue), .doc = "Likewise for blue."},
    {FIELD(detail_size, PN_FLOAT), .initial = 4, .min = 0.001, .max = 1e6, .unit = "m",
     .doc = "What one copy of a detail covers."},
    {FIELD(ground_color, PN_COLOR), .initial = 0x64843eff, .doc = "Of gentle slopes."},
    {FIELD(cliff_color, PN_COLOR), .initial = 0x7d766aff, .doc = "Of steep ones."},
    {FIELD(shore_color, PN_COLOR), .initial = 0xd6c494ff, .doc = "Of low ground."},
    {FIELD(peak_color, PN_COLOR), .initial = 0xf0f2f5ff, .doc = "Of high ground."},
    {FIELD(cliff_angle, PN_FLOAT), .initial = 40, .max = 90, .unit = "degrees",
     .doc = "Steeper ground is cliff; 90 for none."},
    {FIELD(shore_level, PN_FLOAT), .max = 1, .doc = "Below this share of its height is shore; 0 for none."},
    {FIELD(peak_level, PN_FLOAT), .initial = 1, .max = 1,
     .doc = "Above this share of its height is peak; 1 for none."},
    {FIELD(color, PN_COLOR), .initial = 255, .doc = "Multiplies all its colours and textures."},
    {FIELD(roughness, PN_FLOAT), .initial = 0.9, .max = 1, .doc = "0 is polished, and 1 is dull."},
    {FIELD(max_error, PN_FLOAT), .initial = 2, .max = 1000, .unit = "pixels",
     .doc = "How far a coarser level of detail may be off; 0 keeps every bump."},
    {FIELD(layer, PN_INT), .max = 31, .doc = "A Camera3D shows it if its `mask` has this bit."},
    {FIELD(cast_shadows, PN_BOOL), .initial = true, .doc = "It shades other things, and itself."},
    {FIELD(receive_shadows, PN_BOOL), .initial = true, .doc = "Shadows fall on it."},
    {FIELD(edits, PN_LIST), .element = &pni_terrain_edit_type,
     .doc = "Set by the engine: how far samples have been moved from the heightmap's."},
    {0},
};

const pn_type pn_terrain_type = {
    PN_TYPE(pn_terrain, "Terrain"),
    .doc = "Ground from a heightmap, centred on its actor.",
    .fields = fields,
    .methods = pni_terrain_methods,
    .on_add = pni_dresser_welcome,
    .on_remove = remove_terrain,
    .on_set = notice_edits,
    .internal_offset = offsetof(pn_terrain, internal),
    .disabled_offset = offsetof(pn_terrain, internal.disabled),
    .yields = true,
};

// A frame then has nothing to load, so a run reads the same files in the same ticks with a window and
// without.
static void use_files(pn_world* world, void* context)
{
    (void)context;
    PN_FOR_EACH (it, world, .with = {&pn_terrain_type}) {
        pn_terrain* terrain = it.components[0];
        pni_ground_of(world, terrain);
        const char* const images[] = {terrain->texture, terrain->blend_map, terrain->detail_red,
                                      terrain->detail_green, terrain->detail_blue};
        for (size_t i = 0; i < PNI_COUNT(images); i++) {
            if (images[i] && images[i][0]) {
                pni_asset_use(world, PN_ASSET_IMAGE, images[i]);
            }
        }
    }
}

void pni_terrains_build(pn_world* world)
{
    pn_register(world, &pn_terrain_type);
    pn_system_add(world, &(pn_system){"terrain_files", PN_PHASE_TRANSFORM, use_files});
}
