// Reading and changing a terrain's samples.
#include "base/numbers.h"
#include "ecs/field.h"
#include "ecs/world.h"
#include "geometry/terrain.h"
#include "scene/matrix.h"

pn_terrain_area pn_terrain_samples(pn_world* world, pn_entity entity)
{
    const pni_ground* ground = pni_land_of(world, entity).ground;
    return ground ? (pn_terrain_area){0, 0, ground->columns, ground->rows} : (pn_terrain_area){0};
}

float pn_terrain_sample(pn_world* world, pn_entity entity, int32_t column, int32_t row)
{
    const pni_ground* ground = pni_land_of(world, entity).ground;
    if (!ground) {
        return 0;
    }
    return pni_ground_at(ground, PNI_CLAMP(column, 0, ground->columns - 1),
                         PNI_CLAMP(row, 0, ground->rows - 1));
}

typedef struct block {
    pn_terrain_area area;
    const float* samples;
    bool* flawed;
} block;

static float sample_of_block(const void* context, int32_t column, int32_t row, float sample)
{
    const block* self = context;
    sample = self->samples[((int64_t)row - self->area.row) * self->area.columns + column - self->area.column];
    *self->flawed |= !isfinite(sample);
    return sample;
}

void pn_terrain_set_samples(pn_world* world, pn_entity entity, pn_terrain_area area, const float* samples)
{
    pni_land land = pni_land_of(world, entity);
    bool flawed = !samples;
    if (land.ground && samples) {
        pni_ground_edit(world, land.terrain, area, sample_of_block, &(block){area, samples, &flawed});
        pni_note_edit(world, entity);
    }
    if (flawed) {
        pn_log(world, PN_LOG_FAULT, "the samples of a Terrain must be finite numbers");
    }
}

typedef struct brush {
    pn_vec3 centre; ///< In the grid.
    pn_vec2 cell;   ///< Metres.
    float inner;    ///< It has its full effect so far, and none beyond `outer`.
    float outer;
    float lift; ///< In samples.
} brush;

static float strength_at(const brush* self, int32_t column, int32_t row)
{
    float distance = pn_vec3_length((pn_vec3){((float)column - self->centre.x) * self->cell.x,
                                              ((float)row - self->centre.z) * self->cell.y, 0});
    if (distance >= self->outer || distance <= self->inner) {
        return distance <= self->inner ? 1 : 0;
    }
    float rest = (self->outer - distance) / (self->outer - self->inner);
    return rest * rest * (3 - 2 * rest);
}

static float raised(const void* context, int32_t column, int32_t row, float sample)
{
    return sample + ((const brush*)context)->lift * strength_at(context, column, row);
}

static float levelled(const void* context, int32_t column, int32_t row, float sample)
{
    float strength = strength_at(context, column, row);
    return sample * (1 - strength) + ((const brush*)context)->centre.y * strength;
}

static int32_t index_near(float place)
{
    return PNI_CLAMP(pni_truncate(place), -1, PNI_MAX_TERRAIN_SIDE);
}

// The brush comes in metres.
static void paint(pn_world* world, pn_entity entity, brush tool, pni_sample_fn* change)
{
    pni_land land = pni_land_of(world, entity);
    if (!isfinite(pni_vec3_length(tool.centre) + tool.outer + tool.lift) || tool.inner < 0 ||
        tool.outer < tool.inner) {
        pn_log(world, PN_LOG_FAULT, "an edit of a Terrain needs finite numbers, and no negative radius");
        return;
    }
    if (!land.ground || land.flattened) {
        return;
    }
    tool.centre = pn_matrix_point(land.to_grid, tool.centre);
    tool.cell = (pn_vec2){pn_vec3_length(land.to_world.x), pn_vec3_length(land.to_world.z)};
    tool.lift /= pn_vec3_length(land.to_world.y);
    pn_terrain_area area = {index_near(tool.centre.x - tool.outer / tool.cell.x),
                            index_near(tool.centre.z - tool.outer / tool.cell.y)};
    area.columns = index_near(tool.centre.x + tool.outer / tool.cell.x) + 1 - area.column;
    area.rows = index_near(tool.centre.z + tool.outer / tool.cell.y) + 1 - area.row;
    pni_ground_edit(world, land.terrain, area, change, &tool);
    pni_note_edit(world, entity);
}

void pn_terrain_raise(pn_world* world, pn_entity entity, pn_vec3 point, float radius, float height)
{
    paint(world, entity, (brush){point, .outer = radius, .lift = height}, raised);
}

void pn_terrain_flatten(pn_world* world, pn_entity entity, pn_vec3 point, float radius, float margin)
{
    paint(world, entity, (brush){point, .inner = radius, .outer = radius + margin}, levelled);
}

void pn_terrain_reset(pn_world* world, pn_entity entity)
{
    pn_terrain* terrain = pni_land_of(world, entity).terrain;
    if (terrain) {
        pn_list_clear(&terrain->edits, &pni_terrain_edit_type);
        pni_note_edit(world, entity);
    }
}
