// Particles in 2D. They live in the world's space, and their units of time are ticks.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// Registers ParticleSystem.
extern const pn_plugin pn_particles_plugin;

/// The most that live at once in a world. Bursts are cut short to stay below it, with a warning.
#define PN_MAX_PARTICLES 4000000

/// The field table has the defaults and units. Each particle draws its own value between a min and a max.
typedef struct pn_particle_system {
    float x, y;
    float emit_angle_min, emit_angle_max;
    float emit_radius_min, emit_radius_max;
    int32_t frames_between_bursts;
    int32_t burst_quantity;
    int32_t duration_frames;
    char* image;
    int32_t sorting_order;
    float start_scale_min, start_scale_max;
    float end_scale;
    float rotation_min, rotation_max;
    int32_t start_color_r, start_color_g, start_color_b, start_color_a;
    int32_t end_color_r, end_color_g, end_color_b, end_color_a;
    float start_speed_min, start_speed_max;
    float rotation_speed_min, rotation_speed_max;
    float gravity_scale_x, gravity_scale_y;
    float drag_factor;
    float angular_drag_factor;
    bool emitting;
    pn_blend blend;

    struct {
        struct pni_swarm* swarm;
    } internal;
} pn_particle_system;

/// The component "ParticleSystem". Give it to an actor with pn_actor_attach.
extern const pn_type pn_particle_system_type;

/// Emits one burst, whether or not the system is emitting.
void pn_particles_burst(pn_world* world, pn_entity entity);

/// How many of the system's particles are alive.
size_t pn_particles_count(const pn_world* world, pn_entity entity);

PN_END_C
