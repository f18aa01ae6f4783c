// A fountain whose particles are born and die all the time, and all stay on the canvas.
#include "bench.h"
#include "pinion/pinion.h"

#include <math.h>
#include <stdlib.h>

enum {
    LIFETIME = 200,
    TIMED_FRAMES = 100,
    BUFFER_QUADS = 4 * 32768, // as in the renderer
};

#define SPEED 0.005f
#define GRAVITY 0.00002f
#define DRAG 0.999f

static void add_fountain(pn_world* world, int size, pn_entity* actor)
{
    *actor = pn_actor_create(world, "fountain");
    pn_actor_attach(world, *actor, &pn_particle_system_type);
    pn_particle_system* system = pn_get(world, *actor, &pn_particle_system_type);
    system->burst_quantity = size / LIFETIME;
    system->duration_frames = LIFETIME;
    system->emit_radius_max = 0;
    system->start_speed_max = SPEED;
    system->rotation_speed_max = 1;
    system->gravity_scale_y = GRAVITY;
    system->drag_factor = DRAG;
    system->end_scale = 0.5f;
    system->end_color_a = 0;
}

measurement pinion_particles(int size)
{
    setenv("GALLIUM_NOOP", "1", 1);
    pn_game_def def = pn_game_defaults();
    def.plugins = (const pn_plugin* const[]){NULL};
    def.frames = 1 + LIFETIME + TIMED_FRAMES;
    pn_game* game = pn_game_open(&def);
    pn_world* world = pn_game_world(game);
    pn_entity fountain;
    add_fountain(world, size, &fountain);

    double start = 0;
    while (pn_game_step(game)) {
        start = pn_world_ticks(world) == 1 + LIFETIME ? milliseconds_now() : start;
    }
    measurement result = {(milliseconds_now() - start) / TIMED_FRAMES,
                          (double)pn_particles_count(world, fountain)};
    if (pn_game_close(game) != 0) {
        give_up("the fountain failed");
    }
    return result;
}

typedef struct particle {
    float x, y, rotation;
    float velocity_x, velocity_y, spin;
    float scale;
} particle;

// What the renderer hands to OpenGL for each particle.
typedef struct quad {
    float x, y, left, top, width, height, rotation;
    pn_color color;
    uint16_t edges[4];
    uint32_t page;
    float unused;
} quad;

static float random_share(uint32_t* state)
{
    *state = *state * 1664525 + 1013904223;
    return (float)(*state >> 8) * 0x1p-24f;
}

static void emit(particle* burst, int count, uint32_t* random)
{
    for (int i = 0; i < count; i++) {
        float angle = random_share(random) * 6.2831853f;
        float speed = random_share(random) * SPEED;
        burst[i] = (particle){0, 0, 0, cosf(angle) * speed, sinf(angle) * speed, random_share(random), 1};
    }
}

// Returns how many quads have been written in all.
static size_t move_and_fill(particle* burst, int count, float progress, quad* buffer, size_t written)
{
    pn_color color = {255, 255, 255, (uint8_t)(255 * (1 - progress))};
    for (particle* one = burst; one < burst + count; one++) {
        one->velocity_x *= DRAG;
        one->velocity_y = (one->velocity_y + GRAVITY) * DRAG;
        one->x += one->velocity_x;
        one->y += one->velocity_y;
        one->rotation += one->spin;
        float side = 8 * (one->scale * (1 - progress) + 0.5f * progress);
        buffer[written++ % BUFFER_QUADS] = (quad){one->x * 100 + 320,
                                                  one->y * 100 + 180,
                                                  -side / 2,
                                                  -side / 2,
                                                  side,
                                                  side,
                                                  one->rotation,
                                                  color,
                                                  {0, 0, 8, 8},
                                                  0};
    }
    return written;
}

measurement plain_particles(int size)
{
    int burst_size = size / LIFETIME;
    particle* particles = calloc((size_t)size, sizeof *particles);
    quad* buffer = calloc(BUFFER_QUADS, sizeof *buffer);
    uint32_t random = 1;
    size_t written = 0;
    double start = 0;
    for (int frame = 0; frame < LIFETIME + TIMED_FRAMES; frame++) {
        start = frame == LIFETIME ? milliseconds_now() : start;
        emit(particles + (ptrdiff_t)(frame % LIFETIME) * burst_size, burst_size, &random);
        written = 0;
        for (int born = frame < LIFETIME ? 0 : frame - LIFETIME + 1; born <= frame; born++) {
            written = move_and_fill(particles + (ptrdiff_t)(born % LIFETIME) * burst_size, burst_size,
                                    (float)(frame - born) / LIFETIME, buffer, written);
        }
    }
    // Reading the buffer keeps the compiler from leaving it unwritten.
    bool filled = buffer[random % (uint32_t)burst_size].width > 0;
    measurement result = {(milliseconds_now() - start) / TIMED_FRAMES, filled ? (double)written : 0};
    free(buffer);
    free(particles);
    return result;
}
