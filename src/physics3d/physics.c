// The plugin, and the order of a step.
#include "physics3d/physics.h"

#include "physics3d/character.h"
#include "physics3d/joint.h"
#include "pinion/time.h"

static const pn_vec3 default_gravity = {0, -9.81f, 0};

// Jolt divides by the length of a step. At a smaller scale of time, bodies stand still.
static const float least_time_scale = 1e-4f;

typedef struct settings {
    pn_vec3 gravity;
} settings;

// A world has it once its gravity has been set.
static const pn_type settings_type = {
    PN_TYPE(settings, "the 3D gravity"),
    PN_FIELDS({PN_FIELD(settings, gravity, PN_VEC3)}),
};

pn_vec3 pn_physics3d_gravity(const pn_world* world)
{
    const settings* given = pn_resource(world, &settings_type);
    return given ? given->gravity : default_gravity;
}

void pn_physics3d_set_gravity(pn_world* world, pn_vec3 gravity)
{
    if (pni_physics3d_accepts(world, 0, "the gravity", gravity)) {
        ((settings*)pn_resource_add(world, &settings_type))->gravity = gravity;
    }
}

// Makes Jolt's world unless it is there. False if that cannot be done, which is reported once.
static bool open_space(pni_physics3d* physics)
{
    if (physics->space || physics->unavailable) {
        return physics->space != NULL;
    }
    pn_error error;
    physics->jolt = pni_jolt_load(&error);
    physics->unavailable = !physics->jolt;
    if (physics->jolt) {
        physics->space = physics->jolt->world->create(pn_world_settings(physics->world)->threads);
    } else {
        pn_log_at(physics->world, PN_LOG_FAULT, NULL, 0, "there is no 3D physics: %s", error.message);
    }
    return physics->space != NULL;
}

pni_jolt_body* pni_physics3d_create_body(pni_physics3d* physics, pni_jolt_body_def def)
{
    pni_jolt_body* body = physics->jolt->body->create(physics->space, def);
    if (!body) {
        pn_log(physics->world, PN_LOG_FAULT, "3D physics holds %d bodies at most; the rest are left out",
               PNI_JOLT_MAX_BODIES);
    }
    return body;
}

static bool has_newcomers(const pni_physics3d* physics)
{
    return physics->admitted_bodies < physics->bodies.count ||
           physics->admitted_colliders < physics->colliders.count || physics->characters_arrived;
}

bool pni_physics3d_admit(pni_physics3d* physics)
{
    if (has_newcomers(physics) && open_space(physics)) {
        pni_bodies3d_admit(physics);
        if (physics->characters_arrived) {
            pni_characters_before_step(physics);
        }
        while (physics->admitted_colliders < physics->colliders.count) {
            pni_collider3d_refresh(physics, physics->colliders.items[physics->admitted_colliders++]);
        }
        pni_bodies3d_rebuild(physics);
    }
    return physics->space != NULL;
}

// A character is left out, since its flaws would be told again with those of each later file.
void pni_physics3d_check(pn_world* world)
{
    pni_physics3d* physics = pni_physics3d_find(world);
    if (physics && physics->colliders.count > 0 && pn_physics3d_available(NULL)) {
        physics->characters_arrived = false;
        pni_physics3d_admit(physics);
    }
}

#define FREE_ENDED(records, admitted)                         \
    do {                                                      \
        size_t kept = 0;                                      \
        for (size_t i = 0; i < (records).count; i++) {        \
            if ((records).items[i]->node) {                   \
                (records).items[kept++] = (records).items[i]; \
            } else {                                          \
                free((records).items[i]);                     \
            }                                                 \
        }                                                     \
        (records).count = (admitted) = kept;                  \
    } while (0)

static void free_ended_records(pni_physics3d* physics)
{
    if (physics->records_ended) {
        physics->records_ended = false;
        FREE_ENDED(physics->bodies, physics->admitted_bodies);
        FREE_ENDED(physics->colliders, physics->admitted_colliders);
    }
}

static void follow_the_game(pni_physics3d* physics)
{
    physics->pointers_good &= physics->layout_version == pni_world_layout_version(physics->world);
    pni_nodes_refresh(physics);
    pni_bodies3d_refresh(physics);
    pni_colliders3d_refresh(physics);
    pni_bodies3d_rebuild(physics);
    physics->layout_version = pni_world_layout_version(physics->world);
    physics->pointers_good = true;
    free_ended_records(physics);
}

// No step is longer than a tick, so a game that runs faster is as stable as ever.
static void advance(pni_physics3d* physics, float seconds, int count)
{
    const pni_jolt_worlds* jolt = physics->jolt->world;
    jolt->set_gravity(physics->space, pn_physics3d_gravity(physics->world));
    physics->steps++;
    pni_jolt_outcome outcome = jolt->step(physics->space, seconds, count);
    pni_bodies3d_after_step(physics, outcome);
    pni_joints3d_after_step(physics, seconds / (float)count);
    if (outcome.overflowed) {
        pn_log(
            physics->world, PN_LOG_WARNING,
            "3D physics missed some contacts, and a replay may differ: too many began in one tick, or there "
            "are more than %d. Do many bodies lie in one place?",
            PNI_JOLT_MAX_CONTACTS);
    }
}

// Even in a pause, when no time passes, bodies come, go and are moved.
static void simulate(pn_world* world, void* context)
{
    pni_physics3d* physics = context;
    if (!pni_physics3d_admit(physics) && !(physics->joints.count > 0 && open_space(physics))) {
        pni_nodes_refresh(physics);
        free_ended_records(physics);
        return;
    }
    float scale = pn_world_delta(world) / pn_time_unscaled_delta(world);
    float seconds = scale < least_time_scale ? 0 : pn_world_delta(world);
    pni_characters_before_step(physics);
    follow_the_game(physics);
    pni_bodies3d_before_step(physics, seconds);
    pni_joints3d_before_step(physics);
    if (seconds > 0) {
        advance(physics, seconds, PNI_MAX((int)ceilf(scale - least_time_scale), 1));
    } else {
        physics->jolt->world->step(physics->space, 0, 0);
    }
    pni_characters_after_step(physics, seconds);
    pni_contacts3d_deliver(physics);
    pni_joints3d_announce(physics);
}

static void free_physics(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_physics3d* physics = data;
    for (size_t i = 0; i < physics->bodies.count; i++) {
        pni_body3d_end(physics, physics->bodies.items[i]);
    }
    for (size_t i = 0; i < physics->colliders.count; i++) {
        pni_collider3d_end(physics, physics->colliders.items[i]);
    }
    free_ended_records(physics);
    if (physics->space) {
        physics->jolt->world->destroy(physics->space);
    }
    pni_map_free(&physics->node_by_actor, NULL);
    for (size_t i = 0; i < physics->nodes.count; i++) {
        free(physics->nodes.items[i]);
    }
    pni_map_free(&physics->shapes, NULL);
    pni_map_free(&physics->touches, free);
    free(physics->postponed.items);
    free(physics->nodes.items);
    free(physics->bodies.items);
    free(physics->colliders.items);
    free(physics->joints.items);
    free(physics->breaks.items);
    free(physics->characters.items);
    free(physics->dirty.items);
    free(physics->pieces.items);
    free(physics->finds.items);
    free(physics->hits.items);
    free(physics->actors.items);
}

static const pn_type physics_type = {PN_TYPE(pni_physics3d, "Physics3D"), .on_remove = free_physics};

pni_physics3d* pni_physics3d_find(const pn_world* world)
{
    return pn_resource(world, &physics_type);
}

pni_physics3d* pni_physics3d_of(pn_world* world)
{
    pn_plugin_add(world, &pn_physics3d_plugin);
    return pni_physics3d_find(world);
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
    pn_plugin_add(world, &pn_mesh_plugin);
    pn_register(world, &pn_collider3d_type);
    pn_register(world, &pn_rigidbody3d_type);
    pn_register(world, &pn_joint3d_type);
    pn_register(world, &pn_character_type);
    pni_physics3d* physics = pn_resource_add(world, &physics_type);
    physics->world = world;
    physics->stage = pni_stage_of(world);
    pn_system_add(
        world,
        &(pn_system){.name = "physics3d", .phase = PN_PHASE_PHYSICS, .run = simulate, .context = physics});
    pn_system_add(world, &(pn_system){"forget_moves", PN_PHASE_FRAME, pni_characters_forget_moves, physics,
                                      .before = {"frame_update"}});
}

const pn_plugin pn_physics3d_plugin = {"physics3d", build};
