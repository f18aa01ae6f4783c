// Box2D used directly, as the engines that existing games were written for use it. It shares no code with
// Pinion, so that the two can be compared.
#pragma once

#include "pinion/physics2d.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct plain_world plain_world;

typedef struct plain_contact {
    int a, b; ///< Bodies are numbered from 0 in the order of their making.
    bool began;
    bool trigger;
    pn_vec2 point, normal, relative_velocity;
} plain_contact;

typedef struct plain_state {
    pn_vec2 position, velocity, up, right;
    float rotation, angular_velocity;
} plain_state;

plain_world* plain_create(void (*on_contact)(void* context, plain_contact contact), void* context);
void plain_destroy(plain_world* world);
void plain_step(plain_world* world);

void plain_add(plain_world* world, const pn_rigidbody* settings);
void plain_remove(plain_world* world, int body);
plain_state plain_read(const plain_world* world, int body);

/// Calls a setter by its name in scripts. One that takes a number takes `value.x`.
void plain_call(plain_world* world, int body, const char* method, pn_vec2 value);

/// Fills in the hits, nearest first, with each body's number as its actor. Returns their count.
size_t plain_raycast(const plain_world* world, pn_vec2 origin, pn_vec2 direction, float distance,
                     pn_ray_hit* hits);

#ifdef __cplusplus
}
#endif
