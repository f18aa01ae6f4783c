// A terrain's samples: those of its heightmap, with its edits on top.
#include "ecs/field.h"
#include "ecs/world.h"
#include "geometry/terrain.h"

#include <math.h>
#include <string.h>

enum {
    PATCH = PNI_TERRAIN_PATCH,
    PATCH_SAMPLES = PATCH * PATCH,
};

// Far beyond any use, and far from where sums and squares overflow.
static const float largest_offset = 1e6f;

typedef struct edit {
    int32_t x, z;
    pn_list offsets;
} edit;

const pn_type pni_terrain_edit_type = {
    PN_TYPE(edit, "an edit"),
    PN_FIELDS({PN_FIELD(edit, x, PN_INT), .doc = "Its first column, over 16."},
              {PN_FIELD(edit, z, PN_INT), .doc = "Its first row, over 16."},
              {PN_FIELD(edit, offsets, PN_LIST), .element = &pn_float_item,
               .doc = "What is added to each of 16 x 16 samples, row by row."}),
};

typedef struct pni_ground_patch {
    uint64_t version; ///< The grid's, when it was last changed.
    size_t edit;      ///< Among the component's, from 1; or 0.
} patch;

static uint64_t next_version(pn_world* world)
{
    static const pn_type counter_type = {.name = "TerrainVersions", .size = sizeof(uint64_t)};
    return ++*(uint64_t*)pn_resource_add(world, &counter_type);
}

static int32_t patches_along(int32_t samples)
{
    return (samples + PATCH - 1) / PATCH;
}

static patch* patch_at(const pni_ground* ground, int32_t x, int32_t z)
{
    return &ground->patches[z * patches_along(ground->columns) + x];
}

pn_terrain_area pni_ground_clip(const pni_ground* ground, pn_terrain_area area)
{
    int32_t left = PNI_MAX(area.column, 0);
    int32_t top = PNI_MAX(area.row, 0);
    int64_t right = PNI_MIN((int64_t)area.column + area.columns, ground->columns);
    int64_t bottom = PNI_MIN((int64_t)area.row + area.rows, ground->rows);
    if (right <= left || bottom <= top) {
        return (pn_terrain_area){0};
    }
    return (pn_terrain_area){left, top, (int32_t)right - left, (int32_t)bottom - top};
}

static void put_sample(pni_ground* ground, int32_t column, int32_t row, float sample)
{
    ground->samples[(size_t)row * (size_t)ground->columns + (size_t)column] = sample;
    ground->lowest = PNI_MIN(ground->lowest, sample);
    ground->highest = PNI_MAX(ground->highest, sample);
}

static float unedited(const pni_ground* ground, int32_t column, int32_t row)
{
    if (!ground->image) {
        return 0;
    }
    const pni_image* image = ground->image->data;
    size_t at = (size_t)row * (size_t)image->width + (size_t)column;
    int red = image->pixels[at].r;
    return (float)(red << 8 | (image->fine_red ? image->fine_red[at] : red)) / UINT16_MAX;
}

static int32_t place_in_patch(int32_t column, int32_t row)
{
    return row % PATCH * PATCH + column % PATCH;
}

static void apply_edit(pni_ground* ground, const edit* one)
{
    const float* offsets = one->offsets.items;
    pn_terrain_area area =
        pni_ground_clip(ground, (pn_terrain_area){one->x * PATCH, one->z * PATCH, PATCH, PATCH});
    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        for (int32_t column = area.column; column < area.column + area.columns; column++) {
            float offset = offsets[place_in_patch(column, row)];
            offset = fabsf(offset) <= largest_offset ? offset : 0;
            put_sample(ground, column, row, unedited(ground, column, row) + offset);
        }
    }
}

// One that lies outside the grid is kept, for when the heightmap is larger again.
static void apply_edits(pn_world* world, pni_ground* ground)
{
    const edit* edits = ground->edits.items;
    for (size_t i = 0; i < ground->edits.count; i++) {
        const edit* one = &edits[i];
        if (one->offsets.count != PATCH_SAMPLES) {
            pn_log(world, PN_LOG_FAULT, "the edit of a Terrain at (%d, %d) has %zu offsets; it needs %d",
                   one->x, one->z, one->offsets.count, PATCH_SAMPLES);
        } else if (one->x >= 0 && one->x < patches_along(ground->columns) && one->z >= 0 &&
                   one->z < patches_along(ground->rows)) {
            patch_at(ground, one->x, one->z)->edit = i + 1;
            apply_edit(ground, one);
        }
    }
}

static void fill(pn_world* world, pni_ground* ground)
{
    size_t patches = (size_t)patches_along(ground->columns) * (size_t)patches_along(ground->rows);
    ground->patches = pni_alloc(patches * sizeof(patch));
    ground->samples = pni_alloc((size_t)ground->columns * (size_t)ground->rows * sizeof(float));
    ground->lowest = ground->highest = unedited(ground, 0, 0);
    for (int32_t row = 0; row < ground->rows; row++) {
        for (int32_t column = 0; column < ground->columns; column++) {
            put_sample(ground, column, row, unedited(ground, column, row));
        }
    }
    apply_edits(world, ground);
}

static bool is_usable(pn_world* world, const pni_asset* heightmap)
{
    const pni_image* image = heightmap->data;
    if (image && (PNI_MIN(image->width, image->height) < 2 ||
                  PNI_MAX(image->width, image->height) > PNI_MAX_TERRAIN_SIDE)) {
        pn_log_at(world, PN_LOG_FAULT, heightmap->path, 0,
                  "the heightmap \"%.64s\" is %d x %d; it needs 2 to %d pixels a side", heightmap->name,
                  image->width, image->height, PNI_MAX_TERRAIN_SIDE);
        return false;
    }
    return image != NULL;
}

static void empty(pni_ground* ground)
{
    free(ground->samples);
    free(ground->patches);
    free(ground->name);
    *ground = (pni_ground){0};
}

void pni_ground_free(pni_ground* ground)
{
    if (ground) {
        empty(ground);
        free(ground);
    }
}

static int32_t flat_side(int32_t samples)
{
    return PNI_CLAMP(samples, 2, PNI_MAX_TERRAIN_SIDE);
}

static void build(pn_world* world, const pn_terrain* terrain, pni_ground* ground)
{
    empty(ground);
    ground->name = pni_copy_text(pni_text_of(terrain->heightmap));
    ground->serial = ground->version = next_version(world);
    ground->edits = terrain->edits;
    ground->columns = flat_side(terrain->columns);
    ground->rows = flat_side(terrain->rows);
    if (ground->name[0]) {
        ground->image = pni_asset_use(world, PN_ASSET_IMAGE, ground->name);
        ground->image_version = ground->image->version;
        if (!is_usable(world, ground->image)) {
            return;
        }
        const pni_image* image = ground->image->data;
        ground->columns = image->width;
        ground->rows = image->height;
    }
    fill(world, ground);
}

static bool is_current(pn_world* world, const pn_terrain* terrain, const pni_ground* ground)
{
    if (ground->stale || strcmp(ground->name, pni_text_of(terrain->heightmap)) != 0 ||
        ground->edits.items != terrain->edits.items || ground->edits.count != terrain->edits.count) {
        return false;
    }
    if (!ground->image) {
        return ground->columns == flat_side(terrain->columns) && ground->rows == flat_side(terrain->rows);
    }
    if (ground->image->renamed && ground->image != pni_asset_find(world, PN_ASSET_IMAGE, ground->name)) {
        return false;
    }
    pni_asset_touch(world, ground->image);
    return ground->image_version == ground->image->version;
}

const pni_ground* pni_ground_of(pn_world* world, pn_terrain* terrain)
{
    if (!terrain->internal.ground) {
        terrain->internal.ground = pni_alloc(sizeof(pni_ground));
        terrain->internal.ground->stale = true;
    }
    pni_ground* ground = terrain->internal.ground;
    if (!is_current(world, terrain, ground)) {
        build(world, terrain, ground);
    }
    return ground->samples ? ground : NULL;
}

static float* offsets_of(pn_terrain* terrain, patch* place, int32_t x, int32_t z)
{
    if (!place->edit) {
        edit* added = pn_list_add(&terrain->edits, &pni_terrain_edit_type);
        *added = (edit){x, z};
        for (int i = 0; i < PATCH_SAMPLES; i++) {
            pn_list_add(&added->offsets, &pn_float_item);
        }
        place->edit = terrain->edits.count;
        terrain->internal.ground->edits = terrain->edits;
    }
    return ((edit*)terrain->edits.items)[place->edit - 1].offsets.items;
}

void pni_ground_edit(pn_world* world, pn_terrain* terrain, pn_terrain_area area, pni_sample_fn* change,
                     const void* context)
{
    pni_ground* ground = terrain->internal.ground;
    uint64_t version = next_version(world);
    area = pni_ground_clip(ground, area);
    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        for (int32_t column = area.column; column < area.column + area.columns; column++) {
            float sample = pni_ground_at(ground, column, row);
            float wanted = change(context, column, row, sample);
            if (wanted == sample || !isfinite(wanted)) {
                continue;
            }
            // The sum is rounded as it will be when the edit is loaded again.
            float base = unedited(ground, column, row);
            float offset = PNI_CLAMP(wanted - base, -largest_offset, largest_offset);
            patch* place = patch_at(ground, column / PATCH, row / PATCH);
            offsets_of(terrain, place, column / PATCH, row / PATCH)[place_in_patch(column, row)] = offset;
            put_sample(ground, column, row, base + offset);
            place->version = ground->version = version;
        }
    }
}

static pn_terrain_area changes_within(const pni_ground* ground, uint64_t version, pn_terrain_area area)
{
    if (version < ground->serial) {
        return area;
    }
    int32_t left = PNI_MAX_TERRAIN_SIDE;
    int32_t top = PNI_MAX_TERRAIN_SIDE;
    int32_t right = 0;
    int32_t bottom = 0;
    for (int32_t z = area.row / PATCH; z < patches_along(area.row + area.rows); z++) {
        for (int32_t x = area.column / PATCH; x < patches_along(area.column + area.columns); x++) {
            if (patch_at(ground, x, z)->version > version) {
                left = PNI_MIN(left, x * PATCH);
                top = PNI_MIN(top, z * PATCH);
                right = PNI_MAX(right, (x + 1) * PATCH);
                bottom = (z + 1) * PATCH;
            }
        }
    }
    return pni_ground_clip(ground, (pn_terrain_area){left, top, right - left, bottom - top});
}

pn_terrain_area pni_ground_changes(const pni_ground* ground, uint64_t version)
{
    return changes_within(ground, version, (pn_terrain_area){0, 0, ground->columns, ground->rows});
}

bool pni_ground_changed_in(const pni_ground* ground, uint64_t version, pn_terrain_area area)
{
    return changes_within(ground, version, pni_ground_clip(ground, area)).columns > 0;
}
