// Extruding shapes, and measuring what comes of them.
#pragma once

#include "base/map.h"
#include "extrude/extrude.h"
#include "pinion/matrix.h"
#include "support/fixture.h"

#include <math.h>

typedef struct measured {
    char id[32];
    double volume;
    double top_area; ///< Seen from above, of all that faces up.
    pn_vec3 center, low, high;
    size_t triangles, prisms;
    PNI_ARRAY(pni_solid_vertex) vertices;
    PNI_ARRAY(uint32_t) indices;
} measured;

typedef PNI_ARRAY(measured) solids;

// The map counts how often an edge has been met, less how often the other way round.
static inline void count_edge(pni_map* edges, pn_vec3 from, pn_vec3 to, int* open)
{
    // Adding zero makes a negative zero positive.
    pn_vec3 ends[] = {pn_vec3_add(from, (pn_vec3){0}), pn_vec3_add(to, (pn_vec3){0}),
                      pn_vec3_add(from, (pn_vec3){0})};
    bool is_forward =
        memcmp(&ends[0], &ends[1], sizeof from) < 0; // NOLINT(bugprone-suspicious-memory-comparison)
    const pn_vec3* key = is_forward ? ends : ends + 1;
    int* count = pni_map_find(edges, key, 2 * sizeof from);
    if (!count) {
        count = pni_alloc(sizeof *count);
        pni_map_insert(edges, key, 2 * sizeof from, count);
    }
    *open -= *count != 0;
    *count += is_forward ? 1 : -1;
    *open += *count != 0;
}

/// A pni_solid_fn. It holds that the mesh is closed, and that each normal has a length of 1.
static inline void measure(void* context, const pni_solid* solid)
{
    measured result = {.center = solid->center,
                       .low = {1e30f, 1e30f, 1e30f},
                       .high = {-1e30f, -1e30f, -1e30f},
                       .triangles = solid->index_count / 3,
                       .prisms = solid->prism_count};
    strncpy(result.id, solid->shape->id, sizeof result.id - 1);
    pni_map edges = {0};
    int open = 0;
    for (size_t i = 0; i < solid->index_count; i += 3) {
        pn_vec3 at[3];
        for (size_t j = 0; j < 3; j++) {
            at[j] = solid->vertices[solid->indices[i + j]].position;
            result.low = (pn_vec3){fminf(result.low.x, at[j].x), fminf(result.low.y, at[j].y),
                                   fminf(result.low.z, at[j].z)};
            result.high = (pn_vec3){fmaxf(result.high.x, at[j].x), fmaxf(result.high.y, at[j].y),
                                    fmaxf(result.high.z, at[j].z)};
            pni_push(result.indices, solid->indices[i + j]);
        }
        for (int j = 0; j < 3; j++) {
            count_edge(&edges, at[j], at[(j + 1) % 3], &open);
        }
        double upward = (((double)at[1].z - at[0].z) * ((double)at[2].x - at[0].x) -
                         ((double)at[1].x - at[0].x) * ((double)at[2].z - at[0].z)) /
                        2;
        result.volume += upward * ((double)at[0].y + at[1].y + at[2].y) / 3;
        result.top_area += fmax(upward, 0);
    }
    for (size_t i = 0; i < solid->vertex_count; i++) {
        assert_float_equal(pn_vec3_length(solid->vertices[i].normal), 1, 1e-5);
        pni_push(result.vertices, solid->vertices[i]);
    }
    pni_map_free(&edges, free);
    assert_int_equal(open, 0);
    pni_push(*(solids*)context, result);
}

static inline void forget(solids* made)
{
    for (size_t i = 0; i < made->count; i++) {
        free(made->items[i].vertices.items);
        free(made->items[i].indices.items);
    }
    free(made->items);
    *made = (solids){0};
}

#define assert_near(actual, expected, margin) \
    assert_float_equal((float)((actual) - (expected)), 0, (float)(margin))
