// The course of games/sprites, run by actors with a Sprite and a Velocity.
#include "bench.h"
#include "pinion/pinion.h"

#include <math.h>
#include <stdlib.h>

enum {
    TICK_RATE = 64, // a tick is then a float without error, and the sprites end exactly where LÖVE's do
    UNTIMED_FRAMES = 20,
    TIMED_FRAMES = 100,
    SIDE = 8,
};

static void bounce_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world, (void)context;
    const pn_transform* transforms = chunk->columns[0];
    pn_velocity* velocities = chunk->columns[1];
    for (size_t i = 0; i < chunk->count; i++) {
        if (fabsf(transforms[i].position.x) > 310) {
            velocities[i].linear.x *= -1;
        }
        if (fabsf(transforms[i].position.y) > 170) {
            velocities[i].linear.y *= -1;
        }
    }
}

static void bounce(pn_world* world, void* context)
{
    pn_each(world, &(pn_query){.with = {&pn_transform_type, &pn_velocity_type}}, bounce_chunk, context);
}

static void add_sprite(pn_world* world, int index)
{
    pn_entity actor = pn_actor_create(world, "sprite");
    pn_actor_attach(world, actor, &pn_sprite_type);
    pn_actor_attach(world, actor, &pn_velocity_type);
    pn_text_set(&((pn_sprite*)pn_get(world, actor, &pn_sprite_type))->image, "square");
    ((pn_transform*)pn_get(world, actor, &pn_transform_type))->position =
        (pn_vec3){(float)(index * 37 % 600) - 300.5f, (float)(index * 91 % 320) - 160.5f, 0};
    ((pn_velocity*)pn_get(world, actor, &pn_velocity_type))->linear =
        pn_vec3_scale((pn_vec3){(float)(index % 7) - 3.25f, (float)(index % 5) - 2.25f, 0}, TICK_RATE);
}

static double sum_of_distances(pn_world* world)
{
    double sum = 0;
    PN_FOR_EACH (it, world, .with = {&pn_transform_type}) {
        const pn_transform* transform = it.components[0];
        sum += (double)fabsf(transform->position.x) + fabsf(transform->position.y);
    }
    return sum;
}

measurement pinion_sprite_components(int size)
{
    setenv("GALLIUM_NOOP", "1", 1);
    pn_game_def def = pn_game_defaults();
    def.plugins = (const pn_plugin* const[]){NULL};
    def.world.tick_rate = TICK_RATE;
    def.window.pixels_per_meter = 1;
    def.window.vsync = false;
    def.window.frame_limit = UNTIMED_FRAMES + TIMED_FRAMES;

    // Each frame has one tick, and falls just short of it, so that the sprites are interpolated.
    def.window.frame_time = 0.999f / TICK_RATE;
    pn_game* game = pn_game_open(&def);
    pn_world* world = pn_game_world(game);
    pn_image_create(world, "square", SIDE, SIDE, (pn_color[SIDE * SIDE]){{0}});
    pn_system_add(world, &(pn_system){"bounce", PN_PHASE_TRANSFORM, bounce});
    for (int i = 1; i <= size; i++) {
        add_sprite(world, i);
    }

    double start = 0;
    while (pn_game_step(game)) {
        start = pn_world_ticks(world) == UNTIMED_FRAMES ? milliseconds_now() : start;
    }
    measurement result = {(milliseconds_now() - start) / TIMED_FRAMES, sum_of_distances(world)};
    if (pn_game_close(game) != 0) {
        give_up("the sprites failed");
    }
    return result;
}
