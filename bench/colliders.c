// The drifters in Pinion: whole ticks of a headless game, in which each is an actor with a Collider and a
// Velocity.
#include "colliders.h"

#include "pinion/pinion.h"

#include <math.h>
#include <stdlib.h>

// A multiple of `unit` from 0 to below `most`.
static float draw(uint64_t* state, float most, float unit)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return unit * (float)((*state >> 33) % (uint64_t)(most / unit));
}

drifter drifter_at(int index, int count)
{
    const float spacing = 2;
    const float fastest = 4;
    const float eighth = 0.125f;
    uint64_t state = (uint64_t)index * (uint64_t)index * 0x9e3779b97f4a7c15u + (uint64_t)index;
    float side = spacing * sqrtf((float)count);
    drifter made = {.is_ball = index % 2 == 0};
    made.position.x = draw(&state, side, eighth * eighth);
    made.position.y = draw(&state, side, eighth * eighth);
    made.velocity.x = draw(&state, 2 * fastest, eighth) - fastest;
    made.velocity.y = draw(&state, 2 * fastest, eighth) - fastest;
    made.half_size = 0.25f + draw(&state, 0.5f, eighth);
    return made;
}

bool drifters_overlap_clearly(int a, pn_vec2 place_of_a, int b, pn_vec2 place_of_b, int count)
{
    float square = 0;
    float round = 0;
    for (int i = 0; i < 2; i++) {
        drifter one = drifter_at(i == 0 ? a : b, count);
        *(one.is_ball ? &round : &square) += one.half_size;
    }
    float x = fabsf(place_of_a.x - place_of_b.x) - square;
    float y = fabsf(place_of_a.y - place_of_b.y) - square;
    return hypotf(fmaxf(x, 0), fmaxf(y, 0)) + fminf(fmaxf(x, y), 0) - round < -DRIFT_CLEAR_DEPTH;
}

static void add_drifter(pn_world* world, drifter start)
{
    pn_entity actor = pn_actor_create(world, "drifter");
    pn_transform_translate_to(world, actor, (pn_vec3){start.position.x, start.position.y, 0}, PN_LOCAL);
    pn_velocity* velocity =
        pn_get(world, pn_actor_attach(world, actor, &pn_velocity_type), &pn_velocity_type);
    velocity->linear = (pn_vec3){start.velocity.x, start.velocity.y, 0};
    pn_collider* collider =
        pn_get(world, pn_actor_attach(world, actor, &pn_collider_type), &pn_collider_type);
    collider->trigger = true;
    if (start.is_ball) {
        collider->radius = start.half_size;
    } else {
        collider->size = (pn_vec2){2 * start.half_size, 2 * start.half_size};
    }
}

static bool counts(pn_world* world, const pn_collision* contact, int size)
{
    pn_vec3 a = pn_transform_world_position(world, contact->actors[0]);
    pn_vec3 b = pn_transform_world_position(world, contact->actors[1]);
    return contact->phase != PN_CONTACT_EXIT &&
           drifters_overlap_clearly((int)pn_actor_id(world, contact->actors[0]), (pn_vec2){a.x, a.y},
                                    (int)pn_actor_id(world, contact->actors[1]), (pn_vec2){b.x, b.y}, size);
}

measurement pinion_drifters(int size)
{
    pn_game_def def = pn_game_defaults();
    def.plugins = (const pn_plugin* const[]){NULL};
    def.headless = true;
    def.world.tick_rate = DRIFT_TICK_RATE;
    def.frames = DRIFT_WARMING_TICKS + DRIFT_TIMED_TICKS;
    pn_game* game = pn_game_open(&def);
    pn_world* world = pn_game_world(game);
    for (int i = 0; i < size; i++) {
        add_drifter(world, drifter_at(i, size));
    }

    double start = 0;
    while (pn_game_step(game)) {
        start = pn_world_ticks(world) == DRIFT_WARMING_TICKS ? milliseconds_now() : start;
    }
    measurement result = {(milliseconds_now() - start) / DRIFT_TIMED_TICKS, 0};
    pn_collisions contacts = pn_collider_contacts(world);
    for (size_t i = 0; i < contacts.count; i++) {
        result.result += counts(world, &contacts.items[i], size);
    }
    pn_game_close(game);
    return result;
}
