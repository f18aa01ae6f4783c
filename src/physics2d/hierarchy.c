// The order in which bodies and transforms are brought together, when some actors lie below others.
//
// A move that the game makes takes the whole subtree along. One that the step makes takes along only the
// bodies that are *carried*; a dynamic one has gone its own way in the same step.
#include "physics2d/physics.h"

static bool children_are_current(const pni_physics* physics)
{
    return physics->children_listed && physics->hierarchy_version == physics->stage->hierarchy_version;
}

pn_entity pni_body_leader(const pni_body* body, const pn_transform* transform)
{
    if (!transform->relative) {
        return 0;
    }
    const pni_physics* physics = body->physics;
    return children_are_current(physics) ? body->parent : pn_actor_parent(physics->world, body->actor);
}

static size_t depth_below(const pn_world* world, pn_entity parent)
{
    size_t depth = 0;
    for (; parent; parent = pn_actor_parent(world, parent)) {
        depth++;
    }
    return depth;
}

static int compare_children(const void* left, const void* right)
{
    const pni_child* a = left;
    const pni_child* b = right;
    if (a->depth != b->depth) {
        return a->depth < b->depth ? -1 : 1;
    }
    return (a->body->index > b->body->index) - (a->body->index < b->body->index);
}

static void list_children(pni_physics* physics)
{
    if (children_are_current(physics)) {
        return;
    }
    physics->children.count = 0;
    for (size_t i = 0; i < physics->bodies.count; i++) {
        pni_body* body = physics->bodies.items[i];
        body->parent = pn_actor_parent(physics->world, body->actor);
        if (body->parent) {
            pni_child child = {body, depth_below(physics->world, body->parent)};
            pni_push(physics->children, child);
        }
    }
    pni_sort(physics->children.items, physics->children.count, sizeof(pni_child), compare_children);
    physics->children_listed = true;
    physics->hierarchy_version = physics->stage->hierarchy_version;
}

void pni_bodies_before_step(pni_physics* physics)
{
    list_children(physics);
    for (size_t i = 0; i < physics->bodies.count; i++) {
        if (!physics->bodies.items[i]->parent) {
            pni_body_follow_transform(physics->bodies.items[i]);
        }
    }
    for (size_t i = 0; i < physics->children.count; i++) {
        pni_body_follow_transform(physics->children.items[i].body);
    }
}

static bool is_carried(const pni_body* body)
{
    return body->traits.type != PN_BODY_DYNAMIC || !body->simulated;
}

void pni_bodies_after_step(pni_physics* physics)
{
    // The deepest first, so that each finds its ancestors' transforms as the game left them.
    list_children(physics);
    for (size_t i = physics->children.count; i-- > 0;) {
        pni_body* body = physics->children.items[i].body;
        (is_carried(body) ? pni_body_settle : pni_body_catch_up)(body);
    }

    // Then from the top down, so that each finds them as the step left them.
    for (size_t i = 0; i < physics->bodies.count; i++) {
        if (!physics->bodies.items[i]->parent) {
            pni_body_settle(physics->bodies.items[i]);
        }
    }
    for (size_t i = 0; i < physics->children.count; i++) {
        pni_body* body = physics->children.items[i].body;
        (is_carried(body) ? pni_body_follow_transform : pni_body_show)(body);
    }
}
