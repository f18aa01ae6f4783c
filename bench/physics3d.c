// The heap in Pinion: whole ticks of a headless game.
#include "bench.h"
#include "pinion/pinion.h"

#include <math.h>
#include <stdlib.h>

heap_body heap_body_at(int index, int count)
{
    int side = (int)ceilf(sqrtf((float)count / 10));
    float width = (float)side * 1.1f + 1;
    float edge = width / 2 + 1;
    const heap_body walls[HEAP_WALLS] = {
        {{0, -1, 0}, {width + 4, 2, width + 4}}, {{-edge, 10, 0}, {2, 20, width}},
        {{edge, 10, 0}, {2, 20, width}},         {{0, 10, -edge}, {width, 20, 2}},
        {{0, 10, edge}, {width, 20, 2}},
    };
    if (index < HEAP_WALLS) {
        return walls[index];
    }
    int place = index - HEAP_WALLS;
    int level = place / (side * side);
    int row = place / side % side;
    float start = 0.9f - width / 2 + (float)(level % 2) * 0.35f;
    pn_vec3 position = {start + (float)(place % side) * 1.1f, 0.6f + (float)level * 1.1f,
                        start + (float)row * 1.1f};
    return (heap_body){position, {1, 1, 1}, place % 3 == 0};
}

static pn_entity add_body(pn_world* world, int index, int count)
{
    heap_body body = heap_body_at(index, count);
    pn_entity actor = pn_actor_create(world, "body");
    pn_transform_translate_to(world, actor, body.position, PN_LOCAL);
    pn_collider3d* collider = pn_add(world, actor, &pn_collider3d_type);
    collider->shape = body.round ? PN_SHAPE3D_SPHERE : PN_SHAPE3D_BOX;
    collider->size = body.size;
    if (index >= HEAP_WALLS) {
        pn_add(world, actor, &pn_rigidbody3d_type);
    }
    return actor;
}

measurement pinion_heap(int size)
{
    pn_game_def def = pn_game_defaults();
    def.plugins = (const pn_plugin* const[]){NULL};
    def.headless = true;
    def.frames = PILE_SETTLING_TICKS + PILE_TIMED_TICKS;
    pn_game* game = pn_game_open(&def);
    pn_world* world = pn_game_world(game);
    pn_entity* bodies = calloc((size_t)size + HEAP_WALLS, sizeof *bodies);
    for (int i = 0; i < HEAP_WALLS + size; i++) {
        bodies[i] = add_body(world, i, size);
    }

    double start = 0;
    while (pn_game_step(game)) {
        start = pn_world_ticks(world) == PILE_SETTLING_TICKS ? milliseconds_now() : start;
    }
    measurement result = {(milliseconds_now() - start) / PILE_TIMED_TICKS, 0};
    for (int i = HEAP_WALLS; i < HEAP_WALLS + size; i++) {
        result.result += pn_transform_world_position(world, bodies[i]).y;
    }
    free(bodies);
    pn_game_close(game);
    return result;
}
