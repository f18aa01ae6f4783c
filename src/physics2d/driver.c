// An actor with several bodies: where they start, and which of them moves the transform.
#include "physics2d/physics.h"

static pni_body* body_of(const pn_world* world, const pni_part* part)
{
    const pn_rigidbody* rigidbody =
        part->kind->type == &pn_rigidbody_type ? pn_get(world, part->holder, &pn_rigidbody_type) : NULL;
    return rigidbody ? rigidbody->internal.body : NULL;
}

static pni_parts parts_of(const pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pn_get(world, entity, &pni_actor_type);
    return actor ? actor->parts : (pni_parts){0};
}

pni_placement pni_actor_origin(pn_world* world, pn_entity actor)
{
    // Bodies that start together are placed alike, although the first has moved the transform by now.
    pni_parts parts = parts_of(world, actor);
    for (size_t i = 0; i < parts.count; i++) {
        const pni_body* body = body_of(world, parts.items[i]);
        if (body && body->start_tick == pn_world_ticks(world)) {
            return body->origin;
        }
    }

    pni_placement placement;
    return pni_actor_placement(world, actor, &placement) ? placement : (pni_placement){0};
}

void pni_actor_choose_driver(pn_world* world, pn_entity actor)
{
    pni_parts parts = parts_of(world, actor);
    pni_body* driver = NULL;
    for (size_t i = 0; i < parts.count; i++) {
        pni_body* body = body_of(world, parts.items[i]);
        if (body && !driver && !parts.items[i]->doomed) {
            driver = body;
        } else if (body && body != driver) {
            body->drives = false;
        }
    }
    if (driver && !driver->drives) {
        driver->drives = true;
        driver->shown_pose = PNI_NO_POSE;
        pni_body_show(driver);
    }
}
