// A query on every core: 20,000 stars go round a centre, and the inner ones go faster.
#include <math.h>
#include <pinion/pinion.h>

typedef struct star {
    float radius, angle;
    pn_vec2 position;
} star;

static const pn_type star_type = {PN_TYPE(star, "Star")};

// Other threads are running this too, so it writes only to its own chunk.
static void orbit(const pn_world* world, const pn_chunk* chunk, pn_later* later, void* context)
{
    star* stars = chunk->columns[0];
    for (star* self = stars; self < stars + chunk->count; self++) {
        self->angle += pn_world_delta(world) * 3 / (0.5f + self->radius);
        self->position = (pn_vec2){self->radius * cosf(self->angle), self->radius * sinf(self->angle) / 2};
    }
}

static void move_and_draw(pn_world* world, void* context)
{
    pn_each_parallel(world, &(pn_query){.with = {&star_type}}, orbit, NULL);
    PN_FOR_EACH (it, world, .with = {&star_type}) {
        const star* self = it.components[0];
        pn_draw_rectangle(world, self->position, (pn_vec2){0.02f, 0.02f}, (pn_color){250, 240, 220, 90});
    }
}

static void setup(pn_world* world)
{
    for (int i = 0; i < 20000; i++) {
        float arm = (float)(i % 2) * 3.14159f;
        float scatter = sinf((float)i) * sinf((float)i * 0.37f);
        pn_set(world, pn_entity_create(world), &star_type,
               &(star){.radius = (float)i / 6500, .angle = arm + scatter});
    }
    pn_system_add(world, &(pn_system){.name = "stars", .phase = PN_PHASE_UPDATE, .run = move_and_draw});
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.window.background = (pn_color){30, 30, 50, 255};
    def.setup = setup;
    return pn_run(&def);
}
