#include "pinion/collider.h"

#include "collide/motion.h"
#include "collide/queries.h"
#include "pinion/actor.h"

// The headers come first, for the layers that build on them. The next commit puts the system behind them.
#pragma GCC diagnostic ignored "-Wunused-parameter"
pn_footing pn_collider_footing(const pn_world* world, pn_entity entity)
{
    return (pn_footing){0};
}
void pn_collider_drop_through(pn_world* world, pn_entity entity)
{
}
void pn_collider_teleport(pn_world* world, pn_entity entity)
{
}
pn_collisions pn_collider_contacts(const pn_world* world)
{
    return (pn_collisions){0};
}
const pni_stop* pni_colliders_stops(const pn_world* world, size_t* count)
{
    *count = 0;
    return NULL;
}
void pni_colliders_set_drive(pn_world* world, pni_drive_fn* drive)
{
}
void pni_colliders_ray(pn_world* world, pn_vec2 origin, pn_vec2 direction, float distance, bool nearest_only,
                       pni_collider_filter filter, pni_collider_hits* hits)
{
}
void pni_colliders_at_point(pn_world* world, pn_vec2 point, pni_collider_filter filter,
                            pni_collider_hits* hits)
{
}
void pni_colliders_in_circle(pn_world* world, pn_vec2 center, float radius, pni_collider_filter filter,
                             pni_collider_hits* hits)
{
}
void pni_colliders_in_box(pn_world* world, pn_vec2 center, pn_vec2 size, float degrees,
                          pni_collider_filter filter, pni_collider_hits* hits)
{
}
void pni_colliders_sketch(pn_world* world, pni_pen* pen)
{
}
const pn_type pn_collider_type = {PN_TYPE(pn_collider, "Collider")};
static void run(pn_world* world, void* context)
{
}

static void build(pn_world* world)
{
    pn_plugin_add(world, &pn_scene_plugin);
    pn_system_add(world, &(pn_system){.name = "colliders", .phase = PN_PHASE_PHYSICS, .run = run});
}

const pn_plugin pn_collider_plugin = {"collider", build};
