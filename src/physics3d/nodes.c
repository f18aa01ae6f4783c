// Notices what the game does to the transforms of colliders and bodies, and of their ancestors.
//
// One run down a list tells what has moved, so a collider at rest costs a comparison and no arithmetic.
#include "physics3d/physics.h"

static const pn_transform no_transform = {.scale = {1, 1, 1}};

pni_node* pni_node_find(const pni_physics3d* physics, pn_entity actor)
{
    return pni_map_find(&physics->node_by_actor, &actor, sizeof actor);
}

// A new one learns of its parent when it is first looked at.
pni_node* pni_node_acquire(pni_physics3d* physics, pn_entity actor)
{
    pni_node* node = pni_node_find(physics, actor);
    if (!node) {
        node = pni_alloc(sizeof *node);
        *node = (pni_node){.actor = actor, .seen = no_transform, .version = ++physics->clock};
        pni_map_insert(&physics->node_by_actor, &actor, sizeof actor, node);
        pni_push(physics->nodes, node);
        physics->pointers_good = false;
    }
    node->holds++;
    return node;
}

void pni_node_release(pni_physics3d* physics, pni_node* node)
{
    physics->nodes_released |= --node->holds == 0;
}

static void follow_parent(pni_physics3d* physics, pni_node* node)
{
    pn_entity leader = node->seen.relative ? pn_actor_parent(physics->world, node->actor) : 0;
    if (leader == (node->parent ? node->parent->actor : 0)) {
        return;
    }
    if (node->parent) {
        pni_node_release(physics, node->parent);
    }
    node->parent = leader ? pni_node_acquire(physics, leader) : NULL;
    node->version = node->jump = ++physics->clock;
    physics->nodes_shuffled = true;
}

// By their bits, so that NaN is noticed once.
static bool has_moved(const pn_transform* now, const pn_transform* seen)
{
    return memcmp((const char*)now, (const char*)seen, offsetof(pn_transform, visible)) != 0 ||
           now->relative != seen->relative || now->internal.jumps != seen->internal.jumps;
}

static void look_at(pni_physics3d* physics, pni_node* node, bool parent_may_differ)
{
    const pn_transform* now = node->transform ? node->transform : &no_transform;
    if (has_moved(now, &node->seen)) {
        node->version = ++physics->clock;
        node->jump = now->internal.jumps != node->seen.internal.jumps ? node->version : node->jump;
        parent_may_differ |= now->relative != node->seen.relative;
        node->seen = *now;
    }
    if (parent_may_differ) {
        follow_parent(physics, node);
    }
}

static void inherit(pni_node* node, const pni_node* ancestor)
{
    node->version = PNI_MAX(node->version, ancestor->version);
    node->jump = PNI_MAX(node->jump, ancestor->jump);
}

// A component that was added in this very system is not yet where it will stay.
static void take_pointer(pni_physics3d* physics, pni_node* node)
{
    pn_transform* transform = pn_get(physics->world, node->actor, &pn_transform_type);
    physics->pointers_good &= transform == node->transform;
    node->transform = transform;
}

void pni_node_refresh(pni_physics3d* physics, pni_node* node)
{
    for (pni_node* at = node; at; at = at->parent) {
        take_pointer(physics, at);
        look_at(physics, at, true);
        inherit(node, at);
    }
}

static size_t depth_of(pni_node* node)
{
    size_t depth = 0;
    for (const pni_node* above = node->parent; above; above = above->parent) {
        depth++;
    }
    return depth;
}

// By counting, since it runs whenever a template with children is spawned.
static void put_parents_first(pni_physics3d* physics)
{
    size_t count = physics->nodes.count;
    size_t* starts = pni_alloc((count + 1) * sizeof *starts);
    pni_node** sorted = pni_alloc(physics->nodes.capacity * sizeof *sorted);
    for (size_t i = 0; i < count; i++) {
        physics->nodes.items[i]->depth = depth_of(physics->nodes.items[i]);
        starts[physics->nodes.items[i]->depth + 1]++;
    }
    for (size_t depth = 1; depth < count; depth++) {
        starts[depth] += starts[depth - 1];
    }
    for (size_t i = 0; i < count; i++) {
        sorted[starts[physics->nodes.items[i]->depth]++] = physics->nodes.items[i];
    }
    free(starts);
    free(physics->nodes.items);
    physics->nodes.items = sorted;
    physics->nodes_shuffled = false;
}

static void free_released(pni_physics3d* physics)
{
    pni_node** nodes = physics->nodes.items;
    for (size_t i = physics->nodes.count; i-- > 0;) {
        if (nodes[i]->holds == 0 && nodes[i]->parent) {
            nodes[i]->parent->holds--;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < physics->nodes.count; i++) {
        if (nodes[i]->holds > 0) {
            nodes[kept++] = nodes[i];
        } else {
            pni_map_erase(&physics->node_by_actor, &nodes[i]->actor, sizeof(pn_entity));
            free(nodes[i]);
        }
    }
    physics->nodes.count = kept;
    physics->nodes_released = false;
}

void pni_nodes_refresh(pni_physics3d* physics)
{
    bool parents_may_differ = physics->hierarchy_version != physics->stage->hierarchy_version;
    physics->hierarchy_version = physics->stage->hierarchy_version;
    for (size_t i = 0; i < physics->nodes.count; i++) {
        pni_node* node = physics->nodes.items[i];
        if (!physics->pointers_good) {
            take_pointer(physics, node);
        }
        look_at(physics, node, parents_may_differ);
        if (node->parent && !physics->nodes_shuffled) {
            inherit(node, node->parent);
        }
    }
    if (physics->nodes_shuffled) {
        put_parents_first(physics);
        for (size_t i = 0; i < physics->nodes.count; i++) {
            pni_node* node = physics->nodes.items[i];
            inherit(node, node->parent ? node->parent : node);
        }
    }
    if (physics->nodes_released) {
        free_released(physics);
    }
}

bool pni_node_pose(const pni_physics3d* physics, const pni_node* node, const pn_type* type,
                   pni_jolt_pose* pose)
{
    pn_world* world = physics->world;
    pn_vec3 position = pn_transform_world_position(world, node->actor);
    pn_vec3 rotation = pn_transform_world_rotation(world, node->actor);
    if (!pni_within3d(position, PNI_MAX_POSITION3D) || !pni_within3d(rotation, PNI_MAX_AMOUNT3D)) {
        pni_physics3d_warn(world, node->actor, type,
                           "is left out until its rotation is finite and its position within %g m",
                           PNI_MAX_POSITION3D);
        return false;
    }
    *pose = (pni_jolt_pose){position, pni_quaternion_of(rotation)};
    return true;
}

pn_vec3 pni_node_scale(const pni_physics3d* physics, const pni_node* node)
{
    return node->parent ? pn_transform_world_scale(physics->world, node->actor) : node->seen.scale;
}
