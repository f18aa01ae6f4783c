// Keeps bodies and their actors' transforms in agreement, whichever of the two was moved.
//
// A move that the game makes takes the whole subtree along. One that the step makes takes along all but the
// dynamic bodies, which have gone their own way in the same step.
#include "physics3d/character.h"
#include "scene/matrix.h"
#include "scene/transforms.h"

static void match_presence(pni_physics3d* physics, pni_body3d* body)
{
    bool simulated = body->present && !body->misplaced;
    if (simulated != body->simulated) {
        body->simulated = simulated;
        body->stepped = false;
        physics->jolt->body->set_simulated(body->jolt, simulated);
    }
}

// With no time to glide in, it is teleported.
static void follow_transform(pni_physics3d* physics, pni_body3d* body, float seconds)
{
    body->version = body->node->version;
    body->jump = body->node->jump;
    pni_jolt_pose pose;
    body->misplaced = !pni_node_pose(physics, body->node, &pn_rigidbody3d_type, &pose);
    if (body->steered) {
        physics->jolt->body->set_motion(body->jolt, (pni_jolt_motion){0});
    }
    body->steered = seconds > 0 && !body->misplaced;
    if (body->steered) {
        physics->jolt->body->steer(body->jolt, pose, seconds);
    } else if (!body->misplaced) {
        physics->jolt->body->teleport(body->jolt, pose);
    }
    match_presence(physics, body);
}

static bool glides(const pni_body3d* body)
{
    return body->seen.body_type == PN_BODY_KINEMATIC && body->present && body->stepped &&
           body->jump == body->node->jump;
}

void pni_body3d_place(pni_physics3d* physics, pni_body3d* body)
{
    if (body->version != body->node->version && body->present && !glides(body)) {
        follow_transform(physics, body, 0);
    }
    match_presence(physics, body);
}

void pni_bodies3d_before_step(pni_physics3d* physics, float seconds)
{
    for (size_t i = 0; i < physics->bodies.count; i++) {
        pni_body3d* body = physics->bodies.items[i];
        if (!body->jolt || !body->present) {
            continue;
        }
        if (body->version != body->node->version) {
            follow_transform(physics, body, glides(body) ? seconds : 0);
        } else if (body->steered && seconds > 0) {
            follow_transform(physics, body, 0); // It has arrived, but for rounding.
        }
        body->stepped |= body->simulated && seconds > 0;
    }
}

static void show(pni_node* node, pn_vec3 position, const pn_vec3* rotation)
{
    node->transform->position = node->seen.position = position;
    if (rotation) {
        node->transform->rotation = node->seen.rotation = *rotation;
    }
}

// What does not turn keeps the very angles that the game gave it.
static void show_below_parent(const pni_physics3d* physics, const pni_body3d* body, bool turned)
{
    pni_node* node = body->node;
    pn_entity leader = node->parent->actor;
    pni_jolt_pose pose = physics->jolt->body->pose(body->jolt);
    pn_vec3 rotation = {0};
    if (turned) {
        rotation = pni_rotation_below(physics->world, leader, pni_quaternion_angles(pose.rotation));
    }
    show(node, pni_position_below(physics->world, leader, pose.position, node->seen.position),
         turned ? &rotation : NULL);
}

static void follow_step(pni_physics3d* physics, pni_node* node, bool carried)
{
    pni_body3d* body = node->body;
    if (body && body->simulated && node->parent) {
        if (body->moved == physics->steps || body->seen.body_type == PN_BODY_DYNAMIC) {
            show_below_parent(physics, body, carried || body->turned == physics->steps);
        } else {
            follow_transform(physics, body, 0);
        }
    } else if (body && carried) {
        body->version = 0; // It is placed when it comes back.
    }
    for (pni_collider3d* collider = node->colliders; collider; collider = collider->next) {
        if (collider->own) {
            pni_collider3d_place(physics, collider);
        }
    }
}

// One that is steered is where its transform is already, and one that stands still is left to its parent.
static bool moves_itself(const pni_physics3d* physics, const pni_body3d* body)
{
    if (body->seen.body_type != PN_BODY_KINEMATIC) {
        return true;
    }
    pni_jolt_motion motion = physics->jolt->body->motion(body->jolt);
    return !body->steered && !(pni_vec3_is_zero(motion.linear) && pni_vec3_is_zero(motion.angular));
}

void pni_bodies3d_after_step(pni_physics3d* physics, pni_jolt_outcome outcome)
{
    for (size_t i = 0; i < outcome.move_count; i++) {
        const pni_jolt_move* move = &outcome.moves[i];
        pni_body3d* body = move->owner;
        if (!moves_itself(physics, body) || !body->node->transform) {
            continue;
        }
        body->moved = body->node->stirred = physics->steps;
        body->turned = move->turned ? physics->steps : 0;
        if (!body->node->parent) {
            show(body->node, move->position, move->turned ? &move->angles : NULL);
        }
    }
    for (size_t i = 0; outcome.move_count > 0 && i < physics->nodes.count; i++) {
        pni_node* node = physics->nodes.items[i];
        bool carried = node->parent && node->parent->stirred == physics->steps;
        if (carried || node->stirred == physics->steps) {
            node->stirred = physics->steps;
            follow_step(physics, node, carried);
        }
    }
}

void pni_bodies3d_displace(pn_world* world, pn_entity actor, bool displaced)
{
    const pni_physics3d* physics = pni_physics3d_find(world);
    const pni_node* node = physics && physics->space ? pni_node_find(physics, actor) : NULL;
    pni_jolt_pose pose;
    if (!node || (displaced && !pni_node_pose(physics, node, &pn_collider3d_type, &pose))) {
        return;
    }
    if (node->body && node->body->jolt) {
        physics->jolt->body->displace(node->body->jolt, displaced ? &pose : NULL);
    }
    for (const pni_collider3d* collider = node->colliders; collider; collider = collider->next) {
        if (collider->own) {
            physics->jolt->body->displace(collider->own, displaced ? &pose : NULL);
        }
    }
    const pn_character* character = pn_get(world, actor, &pn_character_type);
    if (character && character->internal.character && character->internal.character->stand_in) {
        pose.rotation = (pni_quaternion){.w = 1};
        physics->jolt->body->displace(character->internal.character->stand_in, displaced ? &pose : NULL);
    }
}
