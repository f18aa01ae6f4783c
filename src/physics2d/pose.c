// Keeps a body and its actor's transform in agreement, whichever of the two was moved.
#include "base/numbers.h"
#include "base/vectors.h"
#include "physics2d/physics.h"
#include "scene/transforms.h"

/// The transform that a body moves, which may be NULL, and the parent that its values are relative to.
typedef struct mount {
    pn_world* world;
    pn_transform* transform;
    pn_entity leader;
} mount;

static mount mount_of(const pni_body* body)
{
    pn_world* world = body->physics->world;
    pn_transform* transform = body->drives ? pn_get(world, body->actor, &pn_transform_type) : NULL;
    return (mount){world, transform, transform ? pni_body_leader(body, transform) : 0};
}

static pn_vec3 world_position(mount at)
{
    return at.leader ? pni_position_above(at.world, at.leader, at.transform->position)
                     : at.transform->position;
}

static pn_vec3 world_rotation(mount at)
{
    return at.leader ? pni_rotation_above(at.world, at.leader, at.transform->rotation)
                     : at.transform->rotation;
}

static pni_placement placement_of(mount at)
{
    return (pni_placement){pni_vec3_flat(world_position(at)), world_rotation(at).z};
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

bool pni_actor_placement(pn_world* world, pn_entity actor, pni_placement* placement)
{
    pn_transform* transform = pn_get(world, actor, &pn_transform_type);
    *placement = (pni_placement){0};
    if (transform) {
        *placement = placement_of((mount){world, transform, pni_transform_leader(world, actor, transform)});
    }
    if (!is_in_range(*placement)) {
        warn_out_of_range(world, actor);
        return false;
    }
    return true;
}

static bool was_written(const pni_body* body, pni_placement now)
{
    return !pni_vec2_same(now.position, body->shown.position) || now.rotation != body->shown.rotation;
}

static float finite_or_zero(float number)
{
    return isfinite(number) ? number : 0;
}

// Below a parent that is itself not finite, no local value will do, and the present one stays.
static void put(mount at, pn_vec2 position)
{
    pn_vec3 local = {position.x, position.y, at.transform->position.z};
    if (at.leader) {
        local.z = finite_or_zero(world_position(at).z);
        local = pni_position_below(at.world, at.leader, local, at.transform->position);
    }
    at.transform->position = local;
}

static void turn(mount at, float degrees)
{
    if (!at.leader) {
        at.transform->rotation.z = degrees;
        return;
    }
    pn_vec3 now = world_rotation(at);
    pn_vec3 local = pni_rotation_below(at.world, at.leader,
                                       (pn_vec3){finite_or_zero(now.x), finite_or_zero(now.y), degrees});
    if (isfinite(local.x + local.y + local.z)) {
        at.transform->rotation = local;
    }
}

// A position does not always survive the trip through a parent, nor degrees that through radians. So what
// already stands for the body's pose stays as it is, and a body at rest never creeps.

static void show_position(pni_body* body, mount at, pn_vec2 position)
{
    pn_vec2 now = pni_vec3_flat(world_position(at));
    bool stands =
        pni_vec2_same(now, body->shown.position) && pni_vec2_same(position, body->shown_pose.position);
    if (!at.leader || !(stands || pni_vec2_same(now, position))) {
        put(at, position);
        now = pni_vec3_flat(world_position(at));
    }
    body->shown.position = now;
    body->shown_pose.position = position;
}

static void show_angle(pni_body* body, mount at, float angle)
{
    float now = world_rotation(at).z;
    bool stands = now == body->shown.rotation && angle == body->shown_pose.angle;
    if (!stands && pni_radians(now) != angle) {
        turn(at, pni_degrees(angle));
        now = world_rotation(at).z;
    }
    body->shown.rotation = now;
    body->shown_pose.angle = angle;
}

static void show_pose(pni_body* body, mount at)
{
    if (at.transform) {
        pni_pose pose = pni_b2_body_pose(body->box2d);
        show_position(body, at, pose.position);
        show_angle(body, at, pose.angle);
    } else {
        // Of a transform that is added later, only what is not zero counts as written.
        body->shown = (pni_placement){0};
        body->shown_pose = PNI_NO_POSE;
    }
}

void pni_body_show(pni_body* body)
{
    show_pose(body, mount_of(body));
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

// Where the body has moved on, only what was written counts: the rest of the transform is a tick old.
static pni_pose apply_writes(const pni_body* body, pni_placement written, pni_pose pose)
{
    if (written.position.x != body->shown.position.x || pose.position.x == body->shown_pose.position.x) {
        pose.position.x = written.position.x;
    }
    if (written.position.y != body->shown.position.y || pose.position.y == body->shown_pose.position.y) {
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
    mount at = mount_of(body);
    pni_placement now = at.transform ? placement_of(at) : body->shown;
    return was_written(body, now) && is_in_range(now) ? apply_writes(body, now, pose) : pose;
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
    mount at = mount_of(body);
    if (at.transform) {
        show_position(body, at, position);
    }
}

void pni_body_set_angle(pni_body* body, float angle)
{
    body->waiting.angle = angle;
    body->angle_waits = true;
    move_unless_stepping(body);
    mount at = mount_of(body);
    if (at.transform) {
        show_angle(body, at, angle);
    }
}

// Returns whether the transform was written.
static bool teleport_to_transform(pni_body* body, mount at)
{
    pni_placement now = at.transform ? placement_of(at) : body->shown;
    if (!was_written(body, now)) {
        return false;
    }
    if (is_in_range(now)) {
        pni_b2_body_set_pose(body->box2d, apply_writes(body, now, pose_after_waiting(body)));
        pni_b2_body_wake(body->box2d);
    } else {
        warn_out_of_range(at.world, body->actor);
    }
    return true;
}

void pni_body_follow_transform(pni_body* body)
{
    mount at = mount_of(body);
    if (teleport_to_transform(body, at)) {
        show_pose(body, at);
    }
}

static void catch_up(pni_body* body, mount at)
{
    if (body->position_waits || body->angle_waits) {
        move_unless_stepping(body);
    }
    teleport_to_transform(body, at);
}

void pni_body_catch_up(pni_body* body)
{
    catch_up(body, mount_of(body));
}

void pni_body_settle(pni_body* body)
{
    mount at = mount_of(body);
    catch_up(body, at);
    show_pose(body, at);
}

void pni_body_displace(pn_world* world, pn_entity actor, bool displaced)
{
    const pn_rigidbody* rigidbody = pn_get(world, actor, &pn_rigidbody_type);
    pni_body* body = rigidbody ? rigidbody->internal.body : NULL;
    if (!body || body->physics->stepping || body->displaced == displaced) {
        return;
    }
    if (displaced) {
        body->true_pose = pni_b2_body_pose(body->box2d);
    }
    body->displaced = displaced;
    pni_b2_body_set_pose(body->box2d, displaced ? pni_body_pose(body) : body->true_pose);
}
