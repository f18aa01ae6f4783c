// Rigid bodies in 2D. Units are metres, seconds, kilograms and clockwise degrees; gravity is 9.8 along +Y.
#pragma once

#include "pinion/world.h"

extern const pn_plugin pn_physics2d_plugin;

/// The component "Rigidbody". Give it to an actor with pn_actor_attach.
extern const pn_type pn_rigidbody_type;

typedef struct pn_ray_hit {
    pn_entity actor;
    pn_vec2 point;
    pn_vec2 normal;
    float distance;
    bool is_trigger;
} pn_ray_hit;

/// Every shape that the ray enters, nearest first. `direction` may have any length but zero. The hits
/// are borrowed until the next ray.
const pn_ray_hit* pn_raycast_all(pn_world* world, pn_vec2 origin, pn_vec2 direction, float distance,
                                 size_t* count);

/// The nearest of those, if there is one.
bool pn_raycast(pn_world* world, pn_vec2 origin, pn_vec2 direction, float distance, pn_ray_hit* hit);
