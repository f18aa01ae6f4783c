// A behaviour is a component with callbacks of its own. A fountain makes drops, and each drop ends itself.
#include <pinion/pinion.h>

typedef struct drop {
    pn_vec2 position, velocity;
} drop;

static void drop_fall(pn_world* world, pn_entity entity, void* data, float seconds)
{
    drop* self = data;
    self->velocity.y += 9.8f * seconds;
    self->position.x += self->velocity.x * seconds;
    self->position.y += self->velocity.y * seconds;
    if (self->position.y > 2) {
        pn_entity_destroy(world, entity);
    }
}

static void drop_draw(pn_world* world, pn_entity entity, void* data, float seconds)
{
    const drop* self = data;
    pn_draw_rectangle(world, self->position, (pn_vec2){0.12f, 0.12f}, (pn_color){40, 90, 200, 255});
}

// fixed_update runs in each tick, and update in each drawn frame.
static const pn_type drop_type = {PN_TYPE(drop, "Drop"), .fixed_update = drop_fall, .update = drop_draw};

typedef struct fountain {
    int drops;
} fountain;

static void fountain_spout(pn_world* world, pn_entity entity, void* data, float seconds)
{
    fountain* self = data;
    drop next = {.position = {0, 1.8f}, .velocity = {(float)(self->drops++ % 7 - 3) / 2, -8}};
    pn_set(world, pn_entity_create(world), &drop_type, &next);
}

static const pn_type fountain_type = {PN_TYPE(fountain, "Fountain"), .fixed_update = fountain_spout};

static void setup(pn_world* world)
{
    pn_add(world, pn_entity_create(world), &fountain_type);
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.setup = setup;
    return pn_run(&def);
}
