// The pile in Pinion: whole ticks of a headless game.
#include "bench.h"
#include "pinion/pinion.h"

#include <stdlib.h>

pile_box pile_box_at(int index)
{
    static const pile_box walls[PILE_WALLS] = {
        {{0, 1}, {70, 2}},
        {{-32, -30}, {2, 60}},
        {{32, -30}, {2, 60}},
    };
    if (index < PILE_WALLS) {
        return walls[index];
    }
    int row = (index - PILE_WALLS) / PILE_COLUMNS;
    int column = (index - PILE_WALLS) % PILE_COLUMNS;
    float x = (float)column * 0.6f - 30 + (float)(row % 2) * 0.25f;
    return (pile_box){{x, -0.3f - (float)row * 0.55f}, {0.5f, 0.5f}};
}

static pn_entity add_box(pn_world* world, int index)
{
    pn_entity actor = pn_actor_attach(world, pn_actor_create(world, "box"), &pn_rigidbody_type);
    pn_rigidbody* body = pn_get(world, actor, &pn_rigidbody_type);
    pile_box box = pile_box_at(index);
    body->body_type = index < PILE_WALLS ? PN_BODY_STATIC : PN_BODY_DYNAMIC;
    body->x = box.position.x;
    body->y = box.position.y;
    body->width = box.size.x;
    body->height = box.size.y;
    body->precise = false;
    body->has_trigger = false;
    return actor;
}

measurement pinion_pile(int size)
{
    pn_game_def def = pn_game_defaults();
    def.plugins = (const pn_plugin* const[]){NULL};
    def.headless = true;
    def.frames = 1 + PILE_SETTLING_TICKS + PILE_TIMED_TICKS; // the bodies start in the second tick
    pn_game* game = pn_game_open(&def);
    pn_world* world = pn_game_world(game);
    pn_entity* boxes = calloc((size_t)size + PILE_WALLS, sizeof *boxes);
    for (int i = 0; i < PILE_WALLS + size; i++) {
        boxes[i] = add_box(world, i);
    }

    double start = 0;
    while (pn_game_step(game)) {
        start = pn_world_ticks(world) == 1 + PILE_SETTLING_TICKS ? milliseconds_now() : start;
    }
    measurement result = {(milliseconds_now() - start) / PILE_TIMED_TICKS, 0};
    for (int i = 0; i < PILE_WALLS + size; i++) {
        result.result += pn_rigidbody_position(world, boxes[i]).y;
    }
    free(boxes);
    pn_game_close(game);
    return result;
}
