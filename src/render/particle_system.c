// The ParticleSystem component.
#include "ecs/field.h"
#include "ecs/world.h"
#include "pinion/actor.h"
#include "pinion/draw.h"
#include "pinion/time.h"
#include "render/swarm.h"
#include "scene/shape.h"

#define FLOAT(member) PN_FIELD(pn_particle_system, member, PN_FLOAT)
#define INT(member) PN_FIELD(pn_particle_system, member, PN_INT)
#define START_CHANNEL .initial = 255, .max = 255
#define END_CHANNEL .initial = -1, .min = -1, .max = 255

static const pn_field fields[] = {
    {FLOAT(x), .unit = "m", .doc = "Where particles are born, in the world."},
    {FLOAT(y), .unit = "m", .doc = "Where particles are born, in the world."},
    {FLOAT(emit_angle_min), .unit = "degrees", .doc = "Direction of offset and speed; 0 is right, 90 down."},
    {FLOAT(emit_angle_max), .initial = 360, .unit = "degrees", .doc = "The other end of that range."},
    {FLOAT(emit_radius_min), .unit = "m", .doc = "Distance from x, y at birth."},
    {FLOAT(emit_radius_max), .initial = 0.5, .unit = "m", .doc = "The other end of that range."},
    {INT(frames_between_bursts), .initial = 1, .min = 1, .max = INT32_MAX, .unit = "ticks",
     .doc = "From one burst to the next."},
    {INT(burst_quantity), .initial = 1, .min = 1, .max = PN_MAX_PARTICLES, .doc = "Particles in a burst."},
    {INT(duration_frames), .initial = 300, .min = 1, .max = INT32_MAX, .unit = "ticks",
     .doc = "How long a particle is drawn."},
    {PN_FIELD(pn_particle_system, image, PN_TEXT), .asset = PN_ASSET_IMAGE,
     .doc = "Each particle's picture; empty for a white square of 8 x 8."},
    {INT(sorting_order), .initial = 9999, .doc = "Among the world's images; higher is on top."},
    {FLOAT(start_scale_min), .initial = 1, .doc = "Scale at birth."},
    {FLOAT(start_scale_max), .initial = 1, .doc = "The other end of that range."},
    {FLOAT(end_scale), .initial = -1, .doc = "Scale at the end of life; below 0, it never changes."},
    {FLOAT(rotation_min), .unit = "degrees", .doc = "Rotation at birth."},
    {FLOAT(rotation_max), .unit = "degrees", .doc = "The other end of that range."},
    {INT(start_color_r), START_CHANNEL, .doc = "Red at birth."},
    {INT(start_color_g), START_CHANNEL, .doc = "Green at birth."},
    {INT(start_color_b), START_CHANNEL, .doc = "Blue at birth."},
    {INT(start_color_a), START_CHANNEL, .doc = "Opacity at birth."},
    {INT(end_color_r), END_CHANNEL, .doc = "Red at the end of life; at -1, it never changes."},
    {INT(end_color_g), END_CHANNEL, .doc = "Green, likewise."},
    {INT(end_color_b), END_CHANNEL, .doc = "Blue, likewise."},
    {INT(end_color_a), END_CHANNEL, .doc = "Opacity, likewise."},
    {FLOAT(start_speed_min), .unit = "m/tick", .doc = "Speed at birth."},
    {FLOAT(start_speed_max), .unit = "m/tick", .doc = "The other end of that range."},
    {FLOAT(rotation_speed_min), .unit = "degrees/tick", .doc = "Spin at birth."},
    {FLOAT(rotation_speed_max), .unit = "degrees/tick", .doc = "The other end of that range."},
    {FLOAT(gravity_scale_x), .unit = "m/tick", .doc = "Added to the velocity each tick."},
    {FLOAT(gravity_scale_y), .unit = "m/tick", .doc = "Added to the velocity each tick."},
    {FLOAT(drag_factor), .initial = 1, .doc = "Multiplies the velocity each tick."},
    {FLOAT(angular_drag_factor), .initial = 1, .doc = "Multiplies the spin each tick."},
    {PN_FIELD(pn_particle_system, emitting, PN_BOOL), .initial = 1, .doc = "Bursts come by themselves."},
    {PN_FIELD(pn_particle_system, blend, PN_ENUM), .choices = pni_blend_names, .flags = PN_FIELD_COSMETIC,
     .doc = "How particles combine with what lies behind them."},
    {0},
};

// C code writes the struct directly, so nothing has checked its numbers yet.
static pni_swarm* prepare(pn_world* world, pn_entity entity, pn_particle_system* system)
{
    pni_fields_clamp(&pn_particle_system_type, system);
    if (!system->internal.swarm) {
        system->internal.swarm = pni_swarm_create(world, entity);
    }
    return system->internal.swarm;
}

static void update(pn_world* world, pn_entity entity, void* system, float seconds)
{
    float pace = seconds / pn_time_unscaled_delta(world);
    pni_swarm_take_turn(prepare(world, entity, system), system, pace, pn_transform_visible(world, entity));
}

static void drop_swarm(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    const pn_particle_system* system = data;
    if (system->internal.swarm) {
        pni_swarm_drop(system->internal.swarm);
    }
}

void pn_particles_burst(pn_world* world, pn_entity entity)
{
    pn_particle_system* system = pn_get(world, entity, &pn_particle_system_type);
    if (system && !pni_world_is_rewinding(world)) {
        pni_swarm_burst(prepare(world, entity, system), system);
    }
}

size_t pn_particles_count(const pn_world* world, pn_entity entity)
{
    const pn_particle_system* system = pn_get(world, entity, &pn_particle_system_type);
    return system && system->internal.swarm ? pni_swarm_count(system->internal.swarm) : 0;
}

static void play(pn_world* world, pn_entity entity)
{
    ((pn_particle_system*)pn_get(world, entity, &pn_particle_system_type))->emitting = true;
}

static void stop(pn_world* world, pn_entity entity)
{
    ((pn_particle_system*)pn_get(world, entity, &pn_particle_system_type))->emitting = false;
}

static const pn_method methods[] = {
    {"Play", "Lets bursts come by themselves again.", .act = play},
    {"Stop", "Ends those bursts. The particles that are alive go on.", .act = stop},
    {"Burst", "Emits one burst now, even while stopped.", .act = pn_particles_burst},
    {0},
};

const pn_type pn_particle_system_type = {
    .name = "ParticleSystem",
    .doc = "Emits, moves and draws particles.",
    .size = sizeof(pn_particle_system),
    .fields = fields,
    .methods = methods,
    .on_remove = drop_swarm,
    .yields = true,
    .fixed_update = update,
    .internal_offset = offsetof(pn_particle_system, internal),
    .replicated = true,
};

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
    pn_plugin_add(world, &pn_draw_plugin);
    pn_register(world, &pn_particle_system_type);
}

const pn_plugin pn_particles_plugin = {"particles", build};
