// Keeps each Collider3D in Jolt's world: as a piece of a Rigidbody3D's body, or as a body of its own.
//
// A trigger always has its own, which follows its actor, so that it adds no mass and can be woken by itself.
#include "physics3d/physics.h"
#include "scene/matrix.h"
#include "scene/transforms.h"

void pni_collider3d_enlist(pn_world* world, pn_entity entity, void* data)
{
    pn_collider3d* component = data;
    if (component->internal.record) {
        return;
    }
    pni_physics3d* physics = pni_physics3d_of(world);
    pni_collider3d* collider = pni_alloc(sizeof *collider);
    pni_node* node = pni_node_acquire(physics, pn_actor_of(world, entity));
    *collider = (pni_collider3d){.node = node, .stale = true, .holder = entity, .next = node->colliders};
    node->colliders = collider;
    component->internal.record = collider;
    pni_push(physics->colliders, collider);
    physics->pointers_good = false;
}

static bool is_piece_of_body(const pni_collider3d* collider)
{
    return collider->body && collider->piece.shape && !collider->own;
}

static void join(pni_physics3d* physics, pni_collider3d* collider, pni_body3d* body)
{
    pni_body3d* old = collider->body;
    if (old == body) {
        return;
    }
    if (is_piece_of_body(collider)) {
        pni_body3d_mark_dirty(physics, old);
    }
    if (old) {
        pni_collider3d* last = old->members.items[--old->members.count];
        last->member_index = collider->member_index;
        old->members.items[last->member_index] = last;
    }
    collider->body = body;
    collider->piece.shape = NULL;
    if (body) {
        collider->member_index = body->members.count;
        pni_push(body->members, collider);
    }
}

static void drop_own_body(pni_physics3d* physics, pni_collider3d* collider)
{
    if (collider->own) {
        physics->jolt->body->destroy(collider->own);
        collider->own = NULL;
        collider->piece.shape = NULL;
    }
}

void pni_collider3d_end(pni_physics3d* physics, pni_collider3d* collider)
{
    if (!collider->node) {
        return;
    }
    join(physics, collider, NULL);
    drop_own_body(physics, collider);
    pni_shape3d_release(physics, collider->shape);
    pni_mesh_release(physics->world, collider->fitting.mesh);
    pni_collider3d** link = &collider->node->colliders;
    while (*link != collider) {
        link = &(*link)->next;
    }
    *link = collider->next;
    pni_node_release(physics, collider->node);
    collider->node = NULL;
    physics->records_ended = true;
}

// The nearest that moves by itself, or NULL.
static pni_node* head_of(pni_node* node)
{
    while (node && !node->body && !node->is_character) {
        node = node->parent;
    }
    return node;
}

// The actor's scale, along the axes of a collider that is turned within it.
static pn_vec3 scale_along(pn_vec3 rotation, pn_vec3 scale)
{
    if (pni_vec3_is_zero(rotation) ||
        (fabsf(scale.x) == fabsf(scale.y) && fabsf(scale.y) == fabsf(scale.z))) {
        return scale;
    }
    pn_matrix axes = pni_rotation_matrix(rotation);
    pn_vec3 lengths = {pn_vec3_length(pni_vec3_multiply(axes.x, scale)),
                       pn_vec3_length(pni_vec3_multiply(axes.y, scale)),
                       pn_vec3_length(pni_vec3_multiply(axes.z, scale))};
    return pni_vec3_multiply(lengths, pni_vec3_signs(scale));
}

// From local values alone, so that it stays the same to the last bit while the body moves.
static bool pose_within(const pni_physics3d* physics, const pni_collider3d* collider, const pni_node* top,
                        pn_vec3 center, pni_jolt_pose* pose)
{
    pn_vec3 rotation = collider->data->rotation;
    pn_vec3 position =
        pn_matrix_point(pn_matrix_from_pose((pn_pose){collider->data->offset, rotation, {1, 1, 1}}), center);
    for (const pni_node* at = collider->node; at != top; at = at->parent) {
        pn_pose local = {at->seen.position, at->seen.rotation, at->seen.scale};
        position = pn_matrix_point(pn_matrix_from_pose(local), position);
        rotation =
            pni_rotation_combine(local.rotation, pni_rotation_mirror(rotation, pni_vec3_signs(local.scale)));
    }
    pn_vec3 scale = pni_node_scale(physics, top);
    position = pni_vec3_multiply(position, scale);
    if (!pni_within3d(position, PNI_MAX_SIZE3D) || !pni_within3d(rotation, PNI_MAX_AMOUNT3D)) {
        pni_physics3d_warn(physics->world, collider->holder, &pn_collider3d_type,
                           "is left out until its pose is finite and within %g m of its body",
                           PNI_MAX_SIZE3D);
        return false;
    }
    *pose =
        (pni_jolt_pose){position, pni_quaternion_of(pni_rotation_mirror(rotation, pni_vec3_signs(scale)))};
    return true;
}

// It replaces the collider's shape, which stays held until the new one is.
static pni_jolt_piece make_piece(pni_physics3d* physics, pni_collider3d* collider, const pni_node* top)
{
    const pn_collider3d* data = collider->data;
    pni_jolt_piece piece = {
        .layer = 1u << data->layer,
        .mask = data->mask,
        .friction = data->friction,
        .bounciness = data->bounciness,
        .actor = collider->node->actor,
        .holder = collider->holder,
    };
    pn_vec3 center;
    pn_vec3 scale = scale_along(data->rotation, pni_node_scale(physics, collider->node));
    pni_shape3d* shape = pni_collider3d_fit(physics, collider, scale, &center);
    pni_shape3d_release(physics, collider->shape);
    collider->shape = shape;
    if (pni_shape3d_jolt(shape) && pose_within(physics, collider, top, center, &piece.pose)) {
        piece.shape = pni_shape3d_jolt(shape);
    }
    return piece;
}

static bool same_piece(const pni_jolt_piece* a, const pni_jolt_piece* b)
{
    return a->shape == b->shape &&
           memcmp((const char*)&a->pose, (const char*)&b->pose, sizeof a->pose) == 0 &&
           a->layer == b->layer && a->mask == b->mask && a->friction == b->friction &&
           a->bounciness == b->bounciness;
}

void pni_collider3d_place(pni_physics3d* physics, pni_collider3d* collider)
{
    pni_jolt_pose pose;
    bool placed = pni_node_pose(physics, collider->node, &pn_collider3d_type, &pose);
    if (placed) {
        physics->jolt->body->teleport(collider->own, pose);
    }
    physics->jolt->body->set_simulated(collider->own, placed);
}

static void keep_own_body(pni_physics3d* physics, pni_collider3d* collider, const pni_node* head,
                          bool reconfigure)
{
    bool trigger = collider->data->trigger;
    if (!collider->own) {
        pni_jolt_body_def def = {.actor = collider->node->actor, .pose.rotation.w = 1, .trigger = trigger};
        collider->own = pni_physics3d_create_body(physics, def);
        collider->own_is_trigger = trigger;
    }
    if (!collider->own) {
        collider->piece.shape = NULL;
        return;
    }
    if (reconfigure) {
        bool moves = trigger && head && (!head->body || head->body->seen.body_type != PN_BODY_STATIC);
        pni_jolt_traits traits = {.type = moves ? PN_BODY_KINEMATIC : PN_BODY_STATIC,
                                  .family = (head ? head : collider->node)->actor};
        physics->jolt->body->configure(collider->own, &traits, &collider->piece, 1);
    }
    pni_collider3d_place(physics, collider);
}

static void rebuild(pni_physics3d* physics, pni_collider3d* collider)
{
    pni_node* head = head_of(collider->node);
    pni_body3d* body = head ? head->body : NULL;
    bool rethought = collider->stale || body != collider->body;
    join(physics, collider, body);

    bool trigger = collider->data->trigger;
    bool stands_alone = trigger || !body;
    bool was_piece = is_piece_of_body(collider);
    pni_jolt_piece piece = {0};
    if (collider->present && (!body || body->present)) {
        piece = make_piece(physics, collider, stands_alone ? collider->node : head);
    }
    if (!piece.shape || !stands_alone || trigger != collider->own_is_trigger) {
        drop_own_body(physics, collider);
    }
    bool differs = !same_piece(&piece, &collider->piece);
    collider->piece = piece;
    if (piece.shape && stands_alone) {
        keep_own_body(physics, collider, head, differs || rethought || !collider->own);
    }
    if (was_piece != is_piece_of_body(collider) || (was_piece && differs)) {
        pni_body3d_mark_dirty(physics, body);
    }
}

static void update(pni_physics3d* physics, pni_collider3d* collider)
{
    pn_collider3d* data = collider->data;
    bool present = collider->active && !data->internal.disabled;
    bool changed =
        collider->stale || present != collider->present || collider->version != collider->node->version;
    if (memcmp((char*)data, (char*)&collider->seen, offsetof(pn_collider3d, internal)) != 0) {
        pni_physics3d_take_fields(physics->world, collider->holder, &pn_collider3d_type, data,
                                  &collider->seen);
        changed = true;
    }
    if ((present && pni_collider3d_follow_sources(physics, collider)) || changed) {
        collider->present = present;
        collider->version = collider->node->version;
        rebuild(physics, collider);
        collider->stale = false;
    }
}

// One that was enlisted before its add took effect may have been dropped without a word.
static bool take_pointers(pni_physics3d* physics, pni_collider3d* collider)
{
    pn_world* world = physics->world;
    collider->data = pn_get(world, collider->holder, &pn_collider3d_type);
    if (!collider->data || collider->data->internal.record != collider) {
        pni_collider3d_end(physics, collider);
        return false;
    }
    pn_entity actor = collider->node->actor;
    collider->renderer = pn_get(world, actor, &pn_mesh_renderer_type);
    collider->model = pn_get(world, actor, &pn_model_type);
    collider->terrain = pn_get(world, actor, &pn_terrain_type);
    collider->active = pn_actor_active(world, actor);
    return true;
}

// A component that was added in this very system is not yet where it will stay.
void pni_collider3d_refresh(pni_physics3d* physics, pni_collider3d* collider)
{
    const pni_collider3d before = *collider;
    if (collider->node && take_pointers(physics, collider)) {
        physics->pointers_good &= collider->data == before.data && collider->renderer == before.renderer &&
                                  collider->model == before.model && collider->terrain == before.terrain &&
                                  collider->active == before.active;
        pni_node_refresh(physics, collider->node);
        update(physics, collider);
    }
}

void pni_colliders3d_refresh_below(pni_physics3d* physics, pni_node* top)
{
    for (pn_entity actor = top->actor; actor;) {
        pni_node* node = pni_node_find(physics, actor);
        bool is_reached = node == top || !node || (!node->body && !node->is_character);
        for (pni_collider3d *each = node && is_reached ? node->colliders : NULL, *next; each; each = next) {
            next = each->next;
            each->stale = true;
            pni_collider3d_refresh(physics, each);
        }
        actor = pni_actor_get(physics->world, actor)
                    ? pni_actor_after(physics->world, top->actor, actor, is_reached)
                    : 0;
    }
}

void pni_colliders3d_refresh(pni_physics3d* physics)
{
    bool pointers_good = physics->pointers_good;
    for (size_t i = 0; i < physics->colliders.count; i++) {
        pni_collider3d* collider = physics->colliders.items[i];
        if (collider->node && (pointers_good || take_pointers(physics, collider))) {
            update(physics, collider);
        }
    }
}
