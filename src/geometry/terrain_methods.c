// The public functions as scripts call them.
#include "geometry/terrain.h"

#include <math.h>

// All arguments and results have one struct, of which each table describes a part.
typedef struct slots {
    float x, z, height, radius, margin, distance, sample;
    int32_t column, row, columns, rows;
    pn_vec3 point, direction, normal;
    pn_list samples;
    bool found;
} slots;

static void get_height(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    const slots* in = arguments;
    ((slots*)results)->height = pn_terrain_height(world, entity, in->x, in->z);
}

static void get_normal(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    const slots* in = arguments;
    ((slots*)results)->normal = pn_terrain_normal(world, entity, in->x, in->z);
}

static void contains(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    const slots* in = arguments;
    ((slots*)results)->found = pn_terrain_contains(world, entity, in->x, in->z);
}

static void raycast(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    const slots* in = arguments;
    pn_terrain_hit hit = pn_terrain_raycast(world, entity, in->point, in->direction, in->distance);
    *(slots*)results =
        (slots){.found = hit.hit, .point = hit.point, .normal = hit.normal, .distance = hit.distance};
}

static void get_resolution(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)arguments;
    pn_terrain_area all = pn_terrain_samples(world, entity);
    *(slots*)results = (slots){.columns = all.columns, .rows = all.rows};
}

static void get_sample(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    const slots* in = arguments;
    ((slots*)results)->sample = pn_terrain_sample(world, entity, in->column, in->row);
}

static void set_sample(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const slots* in = arguments;
    pn_terrain_set_samples(world, entity, (pn_terrain_area){in->column, in->row, 1, 1}, &in->sample);
}

static void set_samples(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const slots* in = arguments;
    if (in->columns < 1 || in->samples.count % (size_t)in->columns != 0) {
        pn_log(world, PN_LOG_FAULT, "%zu samples do not fill rows of %d", in->samples.count, in->columns);
    } else if (in->samples.count > 0) {
        int32_t rows = (int32_t)(in->samples.count / (size_t)in->columns);
        pn_terrain_area area = {in->column, in->row, in->columns, rows};
        pn_terrain_set_samples(world, entity, area, in->samples.items);
    }
}

static void raise_ground(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const slots* in = arguments;
    pn_terrain_raise(world, entity, in->point, in->radius, in->height);
}

static void flatten(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const slots* in = arguments;
    pn_terrain_flatten(world, entity, in->point, in->radius, in->margin);
}

// clang-format off
#define SLOT(member, kind) {PN_FIELD(slots, member, kind)}
// clang-format on
#define SLOTS(...) (&(const pn_type){PN_TYPE(slots, "slots"), PN_FIELDS(__VA_ARGS__)})
#define PLACE SLOTS(SLOT(x, PN_FLOAT), SLOT(z, PN_FLOAT))
#define INDEX SLOT(column, PN_INT), SLOT(row, PN_INT)
#define CIRCLE SLOT(point, PN_VEC3), SLOT(radius, PN_FLOAT)

const pn_method pni_terrain_methods[] = {
    {"GetHeight", "The y of the surface in the world. Beside the terrain, that of its nearest edge.",
     .call = get_height, .arguments = PLACE, .results = SLOTS(SLOT(height, PN_FLOAT)), .required = 2},
    {"GetNormal", "The normal of the triangle there.", .call = get_normal, .arguments = PLACE,
     .results = SLOTS(SLOT(normal, PN_VEC3)), .required = 2},
    {"Contains", "Whether there is surface there.", .call = contains, .arguments = PLACE,
     .results = SLOTS(SLOT(found, PN_BOOL)), .required = 2},
    {"Raycast", "The first point of the surface on a ray. It needs no collider.", .call = raycast,
     .arguments = SLOTS(SLOT(point, PN_VEC3), SLOT(direction, PN_VEC3),
                        {PN_FIELD(slots, distance, PN_FLOAT), .initial = INFINITY}),
     .results =
         SLOTS(SLOT(found, PN_BOOL), SLOT(point, PN_VEC3), SLOT(normal, PN_VEC3), SLOT(distance, PN_FLOAT)),
     .required = 2},
    {"GetResolution", "How many samples it has.", .call = get_resolution,
     .results = SLOTS(SLOT(columns, PN_INT), SLOT(rows, PN_INT))},
    {"GetSample", "0 for black and 1 for white. Columns and rows count from 0.", .call = get_sample,
     .arguments = SLOTS(INDEX), .results = SLOTS(SLOT(sample, PN_FLOAT)), .required = 2},
    {"SetSample", "Changes one, for this Terrain alone. It may lie beyond 0 and 1.", .call = set_sample,
     .arguments = SLOTS(INDEX, SLOT(sample, PN_FLOAT)), .required = 3},
    {"SetSamples", "Fills a rectangle from a list, row by row.", .call = set_samples,
     .arguments =
         SLOTS(INDEX, SLOT(columns, PN_INT), {PN_FIELD(slots, samples, PN_LIST), .element = &pn_float_item}),
     .required = 4},
    {"Raise", "Makes a smooth hill around a point of the world, or a hollow if the height is negative.",
     .call = raise_ground, .arguments = SLOTS(CIRCLE, SLOT(height, PN_FLOAT)), .required = 3},
    {"Flatten", "Levels the ground to the point's height, and blends into the rest over the margin.",
     .call = flatten, .arguments = SLOTS(CIRCLE, SLOT(margin, PN_FLOAT)), .required = 2},
    {"Reset", "Undoes every edit.", .act = pn_terrain_reset},
    {0},
};
