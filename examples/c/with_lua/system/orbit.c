// C and Lua in one game; play it with `pinion run examples/c/with_lua`. This file moves the actors, the scene
// gives each its orbit, and Comet.lua changes the orbits and draws.
#include <math.h>
#include <pinion/pinion.h>

typedef struct orbit {
    float radius, speed, angle;
} orbit;

static void go_round(pn_world* world, pn_entity entity, void* data, float seconds)
{
    orbit* self = data;
    self->angle += self->speed * seconds;
    pn_vec3 position = {self->radius * cosf(self->angle), self->radius * sinf(self->angle), 0};
    pn_transform_translate_to(world, pn_actor_of(world, entity), position, PN_LOCAL);
}

static const pn_type orbit_type = {
    PN_TYPE(orbit, "Orbit"),
    PN_FIELDS({PN_FIELD(orbit, radius, PN_FLOAT), .initial = 1, .unit = "m"},
              {PN_FIELD(orbit, speed, PN_FLOAT), .initial = 1, .unit = "radians/s"}),
    .fixed_update = go_round,
};

static void build(pn_world* world)
{
    pn_register(world, &orbit_type);
}

const pn_plugin orbit_plugin = {.name = "orbit", .build = build};
