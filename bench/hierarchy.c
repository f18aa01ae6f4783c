// World matrices of a forest in which every node has moved: whole ticks, against the same sums over arrays.
#include "../src/scene/matrix.h"
#include "bench.h"
#include "pinion/actor.h"

#include <stdlib.h>

enum {
    TREE_SIZE = 40, // A root and three levels below it, with three children to a node.
    CHILDREN = 3,
    TICKS = 30,
    BATCH = 64,
};

// -1 for a root.
static int parent_of(int node)
{
    int in_tree = node % TREE_SIZE;
    return in_tree == 0 ? -1 : node - in_tree + (in_tree - 1) / CHILDREN;
}

static pn_pose pose_at(int node, int tick)
{
    float turn = (float)(node % 360 + tick);
    return (pn_pose){{(float)(node % 7), (float)tick, 1}, {turn, 2 * turn, 3 * turn}, {1, 2, 1}};
}

static double sum_of(pn_matrix matrix)
{
    return (double)matrix.origin.x + matrix.origin.y + matrix.x.z;
}

measurement pinion_hierarchy(int size)
{
    pn_world_def def = pn_world_defaults();
    pn_world* world = pn_world_create(&def);
    pn_plugin_add(world, &pn_scene_plugin);
    pn_entity* nodes = calloc((size_t)size, sizeof *nodes);
    for (int i = 0; i < size; i++) {
        nodes[i] = pn_actor_create(world, "node");
        pn_add(world, nodes[i], &pn_world_transform_type);
        pn_actor_set_parent(world, nodes[i], parent_of(i) < 0 ? 0 : nodes[parent_of(i)], false);
    }
    pn_world_tick(world);

    measurement result = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < size; i++) {
            pn_pose pose = pose_at(i, tick);
            pn_transform* transform = pn_get(world, nodes[i], &pn_transform_type);
            *transform = (pn_transform){pose.position, pose.rotation, pose.scale, true, true};
        }
        double start = milliseconds_now();
        pn_world_tick(world);
        result.value += (milliseconds_now() - start) * 1e6 / size / TICKS;
    }
    for (int i = 0; i < size; i++) {
        const pn_world_transform* kept = pn_get(world, nodes[i], &pn_world_transform_type);
        result.result += sum_of(kept->matrix);
    }
    free(nodes);
    pn_world_destroy(world);
    return result;
}

typedef struct forest {
    int* parents;
    pn_vec3* positions;
    pn_vec3* rotations;
    pn_vec3* scales;
    pn_matrix* matrices;
} forest;

static void refresh_batch(forest all, int first, int count)
{
    float sines[3 * BATCH];
    float cosines[3 * BATCH];
    pni_sines_cosines((const float*)(all.rotations + first), 3 * (size_t)count, sines, cosines);
    for (size_t i = 0; i < (size_t)count; i++) {
        size_t node = (size_t)first + i;
        pn_matrix matrix = pni_matrix_compose(all.positions[node], pni_vec3_at(&sines[3 * i]),
                                              pni_vec3_at(&cosines[3 * i]), all.scales[node]);
        if (all.parents[node] >= 0) {
            matrix = pni_matrix_multiply(&all.matrices[all.parents[node]], &matrix);
        }
        all.matrices[node] = matrix;
    }
}

static void move_forest(forest all, int size, int tick)
{
    for (int i = 0; i < size; i++) {
        pn_pose pose = pose_at(i, tick);
        all.parents[i] = parent_of(i);
        all.positions[i] = pose.position;
        all.rotations[i] = pose.rotation;
        all.scales[i] = pose.scale;
    }
}

measurement plain_hierarchy(int size)
{
    size_t count = (size_t)size;
    forest all = {calloc(count, sizeof(int)), calloc(count, sizeof(pn_vec3)), calloc(count, sizeof(pn_vec3)),
                  calloc(count, sizeof(pn_vec3)), calloc(count, sizeof(pn_matrix))};
    measurement result = {0};
    for (int tick = -1; tick < TICKS; tick++) {
        move_forest(all, size, tick);
        double start = milliseconds_now();
        for (int first = 0; first < size; first += BATCH) {
            refresh_batch(all, first, size - first < BATCH ? size - first : BATCH);
        }
        result.value += tick < 0 ? 0 : (milliseconds_now() - start) * 1e6 / size / TICKS;
    }
    for (int i = 0; i < size; i++) {
        result.result += sum_of(all.matrices[i]);
    }
    free(all.parents);
    free(all.positions);
    free(all.rotations);
    free(all.scales);
    free(all.matrices);
    return result;
}
