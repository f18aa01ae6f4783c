// The plugin: the step, and the list of bodies.
#include "physics2d/physics.h"

#include "physics2d/joint.h"
#include "pinion/time.h"

// Existing games were tuned on these.
const pn_vec2 pni_default_gravity = {0, 9.8f};
enum {
    VELOCITY_ITERATIONS = 8,
    POSITION_ITERATIONS = 3,
};

// Box2D divides by the length of a step. At a smaller scale of time, bodies stand still.
static const float least_time_scale = 1e-4f;

typedef struct settings {
    pn_vec2 gravity;
} settings;

// A world has it once its gravity has been set.
static const pn_type settings_type = {
    PN_TYPE(settings, "the gravity"),
    PN_FIELDS({PN_FIELD(settings, gravity, PN_VEC2)}),
};

pn_vec2 pn_physics2d_gravity(const pn_world* world)
{
    const settings* given = pn_resource(world, &settings_type);
    return given ? given->gravity : pni_default_gravity;
}

void pn_physics2d_set_gravity(pn_world* world, pn_vec2 gravity)
{
    if (pni_physics_accepts(world, "the gravity", gravity, PN_MAX_GRAVITY)) {
        ((settings*)pn_resource_add(world, &settings_type))->gravity = gravity;
    }
}

pni_body* pni_body_create(pni_physics* physics, pn_entity actor, pni_b2_body_def def)
{
    pni_body* body = pni_alloc(sizeof *body);
    def.owner = body;
    *body = (pni_body){
        .physics = physics,
        .box2d = pni_b2_body_create(physics->box2d, def),
        .actor = actor,
        .serial = physics->next_serial++,
        .index = physics->bodies.count,

        .active = true,
        .simulated = true,
        .start_tick = pn_world_ticks(physics->world),
        .origin = pni_actor_origin(physics->world, actor),
    };
    pni_push(physics->bodies, body);
    physics->children_listed = false;
    return body;
}

// While either holds, a callback is running, and what it does to other bodies has to wait.
static bool is_busy(const pni_physics* physics)
{
    return physics->stepping || physics->sending_exits;
}

static void unsettle(pni_body* body)
{
    if (!body->unsettled) {
        body->unsettled = true;
        pni_push(body->physics->unsettled, body);
    }
}

void pni_body_orphan(pni_body* body)
{
    body->orphaned = true;
    body->drives = false;
    unsettle(body);
}

void pni_body_destroy(pni_body* body)
{
    pni_physics* physics = body->physics;
    if (is_busy(physics) || body->unsettled) {
        pni_body_orphan(body);
        return;
    }
    pn_entity actor = body->actor;
    pni_body_release_joints(body);
    pni_b2_body_destroy(body->box2d);
    pni_body* last = physics->bodies.items[--physics->bodies.count];
    last->index = body->index;
    physics->bodies.items[last->index] = last;
    physics->children_listed = false;
    free(body);
    pni_actor_choose_driver(physics->world, actor);
    pni_contacts_send_exits(physics);
}

// A body that slept when it left is woken, since what it lay on may be gone.
static void match_activity(pni_body* body)
{
    if (body->simulated != body->active) {
        body->simulated = body->active;
        pni_b2_body_set_enabled(body->box2d, body->active);
        pni_b2_body_wake(body->box2d);
    }
}

void pni_body_set_active(pni_body* body, bool active)
{
    // Leaving sends exits, and no script may run while a subtree is half disabled.
    body->active = active;
    if (active && !body->physics->stepping) {
        match_activity(body);
    } else {
        unsettle(body);
    }
}

// An exit's callback may add to the list, even a body that has been dealt with.
static void settle_membership(pni_physics* physics)
{
    for (size_t i = 0; i < physics->unsettled.count; i++) {
        pni_body* body = physics->unsettled.items[i];
        body->unsettled = false;
        if (body->orphaned) {
            pni_body_destroy(body);
        } else {
            match_activity(body);
            pni_contacts_send_exits(physics);
        }
    }
    physics->unsettled.count = 0;
}

bool pni_body_is_seen(const pni_body* body, uint32_t mask)
{
    return (mask >> body->traits.layer & 1) && !body->orphaned && body->active &&
           pn_entity_alive(body->physics->world, body->actor);
}

// Even in a pause, when no time passes, bodies come, go and are moved.
static void step(pni_physics* physics, float seconds)
{
    pni_bodies_refresh(physics);
    pni_contacts_send_exits(physics);
    settle_membership(physics);
    pni_bodies_before_step(physics);
    pni_joints_before_step(physics);
    pni_b2_world_set_gravity(physics->box2d, pn_physics2d_gravity(physics->world));
    if (seconds == 0) {
        return;
    }

    pni_terrains_before_step(physics);
    physics->stepping = true;
    pni_b2_world_step(physics->box2d, seconds, VELOCITY_ITERATIONS, POSITION_ITERATIONS);
    physics->stepping = false;

    pni_joints_undo_runaways(physics);
    pni_bodies_after_step(physics);
    pni_joints_after_step(physics, seconds);
}

static void conclude(pni_physics* physics)
{
    pni_contacts_send_exits(physics);
    pni_joints_announce(physics);
    settle_membership(physics);
}

// No step is longer than a tick, so a game that runs faster is as stable as ever.
static void simulate(pn_world* world, void* context)
{
    pni_physics* physics = context;
    float seconds = pn_world_delta(world);
    float scale = seconds / pn_time_unscaled_delta(world);
    int steps = PNI_MAX((int)ceilf(scale - least_time_scale), 1);
    for (int i = 1; i <= steps; i++) {
        step(physics, scale < least_time_scale ? 0 : seconds / (float)steps);
        if (i == steps) {
            pni_b2_world_clear_forces(physics->box2d);
        }
        conclude(physics);
    }
}

static void free_physics(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_physics* physics = data;
    pni_b2_world_destroy(physics->box2d);
    for (size_t i = 0; i < physics->bodies.count; i++) {
        free(physics->bodies.items[i]);
    }
    for (size_t i = 0; i < physics->joints.count; i++) {
        free(physics->joints.items[i]);
    }
    pni_terrains_free(&physics->terrains);
    pni_map_free(&physics->touches, free);
    free(physics->bodies.items);
    free(physics->unsettled.items);
    free(physics->children.items);
    free(physics->exits.items);
    free(physics->crossings.items);
    free(physics->hits.items);
    free(physics->lingering.items);
    free(physics->joints.items);
    free(physics->breaks.items);
    free(physics->collider_hits.items);
    free(physics->finds.items);
    free(physics->actors.items);
}

static const pn_type physics_type = {
    .name = "Physics2D", .size = sizeof(pni_physics), .on_remove = free_physics};

pni_physics* pni_physics_of(pn_world* world)
{
    pn_plugin_add(world, &pn_physics2d_plugin);
    return pn_resource(world, &physics_type);
}

pni_physics* pni_physics_find(const pn_world* world)
{
    return pn_resource(world, &physics_type);
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
    pn_register(world, &pn_rigidbody_type);
    pn_register(world, &pn_joint2d_type);
    pni_physics* physics = pn_resource_add(world, &physics_type);
    physics->world = world;
    physics->stage = pni_stage_of(world);
    physics->box2d = pni_b2_world_create(pni_default_gravity, pni_contacts_listener(physics));
    pn_system_add(
        world,
        &(pn_system){.name = "physics2d", .phase = PN_PHASE_PHYSICS, .run = simulate, .context = physics});
}

const pn_plugin pn_physics2d_plugin = {"physics2d", build};
