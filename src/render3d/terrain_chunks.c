#include "render3d/terrain_chunks.h"

#include "geometry/cuboid.h"

#include <string.h>

enum {
    QUADS = PNI_CHUNK_QUADS,
    LEVELS = PNI_CHUNK_LEVELS,
};

// Of one chunk, in the units of samples.
typedef struct pni_relief {
    float lowest, highest;
    float error; ///< How far its quads may lie from the finest.
} relief;

typedef struct node {
    int32_t level, x, z;
} node;

static int32_t chunks_along(int32_t samples, int32_t level)
{
    return (samples - 2) / (QUADS << level) + 1;
}

static bool exists(const pni_ground* ground, node at)
{
    return at.x >= 0 && at.z >= 0 && at.x < chunks_along(ground->columns, at.level) &&
           at.z < chunks_along(ground->rows, at.level);
}

static int32_t index_of(const pni_ground* ground, node at)
{
    return at.z * chunks_along(ground->columns, at.level) + at.x;
}

static node child_of(node parent, int which)
{
    return (node){parent.level - 1, 2 * parent.x + which % 2, 2 * parent.z + which / 2};
}

static pn_terrain_area area_of(const pni_ground* ground, node at)
{
    int32_t side = QUADS << at.level;
    return pni_ground_clip(ground, (pn_terrain_area){at.x * side, at.z * side, side + 1, side + 1});
}

// Measuring

static relief relief_of_samples(const pni_ground* ground, pn_terrain_area area)
{
    relief found = {INFINITY, -INFINITY};
    for (int32_t row = area.row; row < area.row + area.rows; row++) {
        for (int32_t column = area.column; column < area.column + area.columns; column++) {
            float sample = pni_ground_at(ground, column, row);
            found.lowest = PNI_MIN(found.lowest, sample);
            found.highest = PNI_MAX(found.highest, sample);
        }
    }
    return found;
}

// How far a sample lies from the quad of this step that covers it.
static float departure(const pni_ground* ground, int32_t column, int32_t row, int32_t step)
{
    int32_t left = PNI_MIN(column, ground->columns - 2) & -step;
    int32_t top = PNI_MIN(row, ground->rows - 2) & -step;
    int32_t right = PNI_MIN(left + step, ground->columns - 1);
    int32_t bottom = PNI_MIN(top + step, ground->rows - 1);
    float across = (float)(column - left) / (float)(right - left);
    float down = (float)(row - top) / (float)(bottom - top);
    float first = pni_ground_at(ground, left, top);
    float last = pni_ground_at(ground, right, bottom);
    float third = down >= across ? pni_ground_at(ground, left, bottom) : pni_ground_at(ground, right, top);
    float level = first + (third - first) * PNI_MAX(across, down) + (last - third) * PNI_MIN(across, down);
    return fabsf(pni_ground_at(ground, column, row) - level);
}

// What is lost on the way up from the level below.
static float loss_of(const pni_ground* ground, node at)
{
    pn_terrain_area area = area_of(ground, at);
    int32_t step = 1 << at.level;
    float loss = 0;
    for (int32_t z = 0; z <= 2 * QUADS; z++) {
        for (int32_t x = 0; x <= 2 * QUADS; x++) {
            float here = departure(ground, area.column + PNI_MIN(x * step / 2, area.columns - 1),
                                   area.row + PNI_MIN(z * step / 2, area.rows - 1), step);
            loss = PNI_MAX(loss, here);
        }
    }
    return loss;
}

static relief measure(pni_chunks* self, const pni_ground* ground, node at)
{
    relief* own = &self->reliefs[at.level][index_of(ground, at)];
    if (!pni_ground_changed_in(ground, self->version, area_of(ground, at))) {
        return *own;
    }
    if (at.level == 0) {
        return *own = relief_of_samples(ground, area_of(ground, at));
    }
    relief all = {INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        relief part = exists(ground, child_of(at, i)) ? measure(self, ground, child_of(at, i)) : all;
        all = (relief){fminf(all.lowest, part.lowest), fmaxf(all.highest, part.highest),
                       fmaxf(all.error, part.error)};
    }
    all.error += loss_of(ground, at);
    return *own = all;
}

static size_t count_at(const pni_ground* ground, int32_t level)
{
    return (size_t)chunks_along(ground->columns, level) * (size_t)chunks_along(ground->rows, level);
}

static node root_at(const pni_ground* ground, size_t index)
{
    int32_t across = chunks_along(ground->columns, LEVELS - 1);
    return (node){LEVELS - 1, (int32_t)index % across, (int32_t)index / across};
}

void pni_chunks_free(pni_chunks* chunks)
{
    for (int level = 0; level < LEVELS; level++) {
        free(chunks->reliefs[level]);
    }
    free(chunks->levels);
    free(chunks->chosen.items);
    *chunks = (pni_chunks){0};
}

void pni_chunks_follow(pni_chunks* chunks, const pni_ground* ground)
{
    if (chunks->serial != ground->serial) {
        pni_chunks_free(chunks);
        chunks->serial = ground->serial;
        for (int level = 0; level < LEVELS; level++) {
            chunks->reliefs[level] = pni_alloc(count_at(ground, level) * sizeof(relief));
        }
        chunks->levels = pni_alloc(count_at(ground, 0));
    }
    for (size_t i = 0; chunks->version != ground->version && i < count_at(ground, LEVELS - 1); i++) {
        measure(chunks, ground, root_at(ground, i));
    }
    chunks->version = ground->version;
}

// Choosing

typedef struct choice {
    pni_chunks* chunks;
    const pni_ground* ground;
    pn_matrix to_world;
    const pni_lens* lens;
    float height;    ///< Of a sample of 1, in metres.
    float tolerance; ///< In metres; at 1 m, unless the lens is orthographic.
} choice;

static float gap_along(float point, float min, float max)
{
    return PNI_MAX(PNI_MAX(min - point, point - max), 0);
}

static float distance_to(pn_vec3 point, pn_bounds box)
{
    return pn_vec3_length((pn_vec3){gap_along(point.x, box.min.x, box.max.x),
                                    gap_along(point.y, box.min.y, box.max.y),
                                    gap_along(point.z, box.min.z, box.max.z)});
}

static void note_level(const choice* self, node at)
{
    int32_t across = chunks_along(self->ground->columns, 0);
    int32_t side = 1 << at.level;
    int32_t end = PNI_MIN((at.z + 1) * side, chunks_along(self->ground->rows, 0));
    for (int32_t z = at.z * side; z < end; z++) {
        memset(&self->chunks->levels[z * across + at.x * side], at.level,
               (size_t)PNI_MIN(side, across - at.x * side));
    }
}

static void choose(const choice* self, node at)
{
    relief own = self->chunks->reliefs[at.level][index_of(self->ground, at)];
    pn_terrain_area area = area_of(self->ground, at);
    pn_bounds box = {
        {(float)area.column, own.lowest, (float)area.row},
        {(float)(area.column + area.columns - 1), own.highest, (float)(area.row + area.rows - 1)}};
    pni_chunk chunk = {{(uint16_t)area.column, (uint16_t)area.row, (uint16_t)(1 << at.level)},
                       pni_cuboid_bounds(pni_cuboid_moved(&self->to_world, pni_cuboid_of(box)))};
    chunk.distance = distance_to(self->lens->pose.origin, chunk.bounds);
    if (!(own.error * self->height > self->tolerance * (self->lens->orthographic ? 1 : chunk.distance))) {
        pni_push(self->chunks->chosen, chunk);
        note_level(self, at);
        return;
    }
    for (int i = 0; i < 4; i++) {
        if (exists(self->ground, child_of(at, i))) {
            choose(self, child_of(at, i));
        }
    }
}

// A coarser neighbour lies along the whole of a side, so one look at each is enough.
static void fit_sides(const pni_chunks* self, const pni_ground* ground, pni_chunk_span* span)
{
    int32_t x = span->column / QUADS;
    int32_t z = span->row / QUADS;
    const node beside[4] = {{0, x - 1, z}, {0, x + span->step, z}, {0, x, z - 1}, {0, x, z + span->step}};
    for (int side = 0; side < 4; side++) {
        int32_t step = exists(ground, beside[side]) ? 1 << self->levels[index_of(ground, beside[side])] : 1;
        span->side_steps[side] = (uint16_t)PNI_MAX(step, span->step);
    }
}

static int by_distance(const void* first, const void* second)
{
    float a = ((const pni_chunk*)first)->distance;
    float b = ((const pni_chunk*)second)->distance;
    return (a > b) - (a < b);
}

void pni_chunks_choose(pni_chunks* chunks, const pni_ground* ground, pn_matrix to_world, const pni_lens* lens,
                       float tolerance)
{
    choice self = {chunks, ground, to_world, lens, pn_vec3_length(to_world.y), 2 * lens->reach.y * tolerance};
    chunks->chosen.count = 0;
    for (size_t i = 0; i < count_at(ground, LEVELS - 1); i++) {
        choose(&self, root_at(ground, i));
    }
    for (size_t i = 0; i < chunks->chosen.count; i++) {
        fit_sides(chunks, ground, &chunks->chosen.items[i].span);
    }
    pni_sort(chunks->chosen.items, chunks->chosen.count, sizeof(pni_chunk), by_distance);
}
