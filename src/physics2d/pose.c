// Keeps a body and its actor's transform in agreement, whichever of the two was moved.
#include "base/numbers.h"
#include "physics2d/physics.h"

static pni_placement placement_of(const pn_transform* transform)
{
    return (pni_placement){{transform->position.x, transform->position.y}, transform->rotation.z};
}

static bool is_in_range(pni_placement placement)
{
    return pni_within(placement.position, PNI_PHYSICS_LIMIT) &&
           fabsf(placement.rotation) <= PNI_PHYSICS_LIMIT;
}

static void warn_out_of_range(pn_world* world, pn_entity actor)
{
    pn_log(world, PN_LOG_WARNING,
           "the transform of \"%.64s\" must lie between -%g and %g to place a Rigidbody; it is ignored",
           pn_actor_name(world, actor), PNI_PHYSICS_LIMIT, PNI_PHYSICS_LIMIT);
}

static pn_transform* driven_transform(const pni_body* body)
{
    return body->drives ? pn_get(body->physics->world, body->actor, &pn_transform_type) : NULL;
}

static bool was_written(const pni_body* body, const pn_transform* transform)
{
    return transform &&
           (transform->position.x != body->shown.position.x ||
            transform->position.y != body->shown.position.y || transform->rotation.z != body->shown.rotation);
}

static void show_position(pni_body* body, pn_transform* transform, pn_vec2 position)
{
    transform->position.x = position.x;
    transform->position.y = position.y;
    body->shown.position = position;
}

// Degrees do not always survive the trip through radians, so a rotation that stands for the angle stays.
static void show_angle(pni_body* body, pn_transform* transform, float angle)
{
    if (angle != body->shown_angle || transform->rotation.z != body->shown.rotation) {
        if (pni_radians(transform->rotation.z) != angle) {
            transform->rotation.z = pni_degrees(angle);
        }
        body->shown.rotation = transform->rotation.z;
        body->shown_angle = angle;
    }
}

static pni_pose pose_after_waiting(const pni_body* body)
{
    pni_pose pose = pni_b2_body_pose(body->box2d);
    if (body->position_waits) {
        pose.position = body->waiting.position;
    }
    if (body->angle_waits) {
        pose.angle = body->waiting.angle;
    }
    return pose;
}

// Only what was written counts: during a step, the rest of the transform is a tick old.
static pni_pose apply_writes(const pni_body* body, pni_placement written, pni_pose pose)
{
    if (written.position.x != body->shown.position.x) {
        pose.position.x = written.position.x;
    }
    if (written.position.y != body->shown.position.y) {
        pose.position.y = written.position.y;
    }
    if (written.rotation != body->shown.rotation) {
        pose.angle = pni_radians(written.rotation);
    }
    return pose;
}

pni_pose pni_body_pose(const pni_body* body)
{
    pni_pose pose = pose_after_waiting(body);
    const pn_transform* transform = driven_transform(body);
    if (was_written(body, transform) && is_in_range(placement_of(transform))) {
        return apply_writes(body, placement_of(transform), pose);
    }
    return pose;
}

static void move_unless_stepping(pni_body* body)
{
    if (!body->physics->stepping) {
        pni_b2_body_set_pose(body->box2d, pose_after_waiting(body));
        body->position_waits = false;
        body->angle_waits = false;
    }
}

void pni_body_set_position(pni_body* body, pn_vec2 position)
{
    body->waiting.position = position;
    body->position_waits = true;
    move_unless_stepping(body);
    pn_transform* transform = driven_transform(body);
    if (transform) {
        show_position(body, transform, position);
    }
}

void pni_body_set_angle(pni_body* body, float angle)
{
    body->waiting.angle = angle;
    body->angle_waits = true;
    move_unless_stepping(body);
    pn_transform* transform = driven_transform(body);
    if (transform) {
        show_angle(body, transform, angle);
    }
}

static void teleport_to_transform(pni_body* body, const pn_transform* transform)
{
    if (!is_in_range(placement_of(transform))) {
        warn_out_of_range(body->physics->world, body->actor);
        return;
    }
    pni_b2_body_set_pose(body->box2d, pni_body_pose(body));
    pni_b2_body_wake(body->box2d);
}

static void show_pose(pni_body* body, pn_transform* transform)
{
    if (transform) {
        pni_pose pose = pni_b2_body_pose(body->box2d);
        show_position(body, transform, pose.position);
        show_angle(body, transform, pose.angle);
    }
}

void pni_body_follow_transform(pni_body* body)
{
    pn_transform* transform = driven_transform(body);
    if (was_written(body, transform)) {
        teleport_to_transform(body, transform);
        show_pose(body, transform);
    }
}

void pni_body_settle(pni_body* body)
{
    if (body->position_waits || body->angle_waits) {
        move_unless_stepping(body);
    }
    pn_transform* transform = driven_transform(body);
    if (was_written(body, transform)) {
        teleport_to_transform(body, transform);
    }
    show_pose(body, transform);
}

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

    const pn_transform* transform = pn_get(world, actor, &pn_transform_type);
    if (transform && is_in_range(placement_of(transform))) {
        return placement_of(transform);
    }
    if (transform) {
        warn_out_of_range(world, actor);
    }
    return (pni_placement){0};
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
        driver->shown_angle = NAN; // Unequal to every angle, so that the rotation is written.
        show_pose(driver, driven_transform(driver));
    }
}
