// Components are structs, and a system is a function that loops over the entities that have some of them.
#include <math.h>
#include <pinion/pinion.h>

static const pn_type position_type = {PN_TYPE(pn_vec2, "Position")};
static const pn_type velocity_type = {PN_TYPE(pn_vec2, "Velocity")};

static void move(pn_world* world, void* context)
{
    PN_FOR_EACH (it, world, .with = {&position_type, &velocity_type}) {
        pn_vec2* position = it.components[0];
        pn_vec2* velocity = it.components[1];
        position->x += velocity->x * pn_world_delta(world);
        position->y += velocity->y * pn_world_delta(world);
        velocity->x *= fabsf(position->x) > 3.1f ? -1 : 1;
        velocity->y *= fabsf(position->y) > 1.7f ? -1 : 1;
    }
}

static void draw(pn_world* world, void* context)
{
    PN_FOR_EACH (it, world, .with = {&position_type}, .optional = {&velocity_type}) {
        const pn_vec2* position = it.components[0];
        pn_color color = it.optional[0] ? (pn_color){40, 90, 200, 255} : (pn_color){220, 60, 60, 255};
        pn_draw_rectangle(world, *position, (pn_vec2){0.1f, 0.1f}, color);
    }
}

static void setup(pn_world* world)
{
    // The first has no velocity, so it stays at the centre.
    pn_add(world, pn_entity_create(world), &position_type);
    for (int i = 0; i < 300; i++) {
        float speed = 0.5f + (float)i / 100;
        pn_entity entity = pn_entity_create(world);
        pn_add(world, entity, &position_type);
        pn_set(world, entity, &velocity_type, &(pn_vec2){speed * cosf((float)i), speed * sinf((float)i)});
    }
    pn_system_add(world, &(pn_system){.name = "move", .phase = PN_PHASE_UPDATE, .run = move});
    pn_system_add(world, &(pn_system){.name = "draw", .phase = PN_PHASE_LATE, .run = draw});
}

int main(void)
{
    pn_game_def def = pn_game_defaults();
    def.setup = setup;
    return pn_run(&def);
}
