// The plugin: the step, the list of bodies, and the contacts that go out to scripts.
#include "physics2d/physics.h"

// Existing games were tuned on these.
static const pn_vec2 gravity = {0, 9.8f};
static const pn_vec2 no_point = {-999, -999};
enum {
    VELOCITY_ITERATIONS = 8,
    POSITION_ITERATIONS = 3,
};

static pni_callback callback_for(const pni_b2_contact* contact)
{
    if (contact->sensor) {
        return contact->began ? PNI_CALL_TRIGGER_ENTER : PNI_CALL_TRIGGER_EXIT;
    }
    return contact->began ? PNI_CALL_COLLISION_ENTER : PNI_CALL_COLLISION_EXIT;
}

static void deliver(const pni_physics* physics, pni_notice notice)
{
    pn_entity actor_b = notice.contact.other;
    pni_actor_notify(physics->stage, notice.actor_a, notice.callback, &notice.contact);
    notice.contact.other = notice.actor_a;
    pni_actor_notify(physics->stage, actor_b, notice.callback, &notice.contact);
}

static void on_contact(void* context, const pni_b2_contact* contact)
{
    pni_physics* physics = context;
    const pni_body* a = contact->owner_a;
    const pni_body* b = contact->owner_b;
    pni_notice notice = {
        .actor_a = a->actor,
        .callback = callback_for(contact),
        .contact = {b->actor, no_point, no_point, contact->relative_velocity},
    };
    if (notice.callback == PNI_CALL_COLLISION_ENTER) {
        notice.contact.point = contact->point;
        notice.contact.normal = contact->normal;
    }

    // Outside a step a body is half taken out, and a script's ray could still hit it.
    if (physics->stepping) {
        deliver(physics, notice);
    } else {
        pni_push(physics->exits, notice);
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
        .index = physics->bodies.count,
        .dynamic = def.type == PN_BODY_DYNAMIC,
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

static void send_exits(pni_physics* physics)
{
    physics->sending_exits = true;
    for (size_t i = 0; i < physics->exits.count; i++) {
        deliver(physics, physics->exits.items[i]);
    }
    physics->exits.count = 0;
    physics->sending_exits = false;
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
    pni_b2_body_destroy(body->box2d);
    pni_body* last = physics->bodies.items[--physics->bodies.count];
    last->index = body->index;
    physics->bodies.items[last->index] = last;
    physics->children_listed = false;
    free(body);
    pni_actor_choose_driver(physics->world, actor);
    send_exits(physics);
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
            send_exits(physics);
        }
    }
    physics->unsettled.count = 0;
}

static void step(pn_world* world, void* context)
{
    pni_physics* physics = context;
    settle_membership(physics);
    pni_bodies_before_step(physics);

    float seconds = 1.0f / (float)pn_world_settings(world)->tick_rate;
    physics->stepping = true;
    pni_b2_world_step(physics->box2d, seconds, VELOCITY_ITERATIONS, POSITION_ITERATIONS);
    physics->stepping = false;

    pni_bodies_after_step(physics);
    settle_membership(physics);
}

bool pni_physics_accepts(pn_world* world, const char* what, pn_vec2 value, float limit)
{
    if (pni_within(value, limit)) {
        return true;
    }
    if (isfinite(value.x) && isfinite(value.y)) {
        pn_log(world, PN_LOG_WARNING, "%s must lie between -%g and %g; it is ignored", what, limit, limit);
    } else {
        pn_log(world, PN_LOG_WARNING, "%s must be finite, not %s; it is ignored", what,
               isnan(value.x) || isnan(value.y) ? "NaN" : "infinite");
    }
    return false;
}

static void free_physics(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_physics* physics = data;
    pni_b2_world_destroy(physics->box2d);
    for (size_t i = 0; i < physics->bodies.count; i++) {
        free(physics->bodies.items[i]);
    }
    free(physics->bodies.items);
    free(physics->unsettled.items);
    free(physics->children.items);
    free(physics->exits.items);
    free(physics->crossings.items);
    free(physics->hits.items);
}

static const pn_type physics_type = {
    .name = "Physics2D", .size = sizeof(pni_physics), .on_remove = free_physics};

pni_physics* pni_physics_of(pn_world* world)
{
    pn_plugin_add(world, &pn_physics2d_plugin);
    return pn_resource(world, &physics_type);
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
    pn_register(world, &pn_rigidbody_type);
    pni_physics* physics = pn_resource_add(world, &physics_type);
    physics->world = world;
    physics->stage = pni_stage_of(world);
    physics->box2d = pni_b2_world_create(gravity, on_contact, physics);
    pn_system_add(
        world, &(pn_system){.name = "physics2d", .phase = PN_PHASE_PHYSICS, .run = step, .context = physics});
}

const pn_plugin pn_physics2d_plugin = {"physics2d", build};
