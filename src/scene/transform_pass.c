// Keeps every pn_world_transform up to date, in one run down a list that has parents before their children.
#include "scene/matrix.h"
#include "scene/transforms.h"

#include <string.h>

enum {
    BATCH = 64, ///< So many entities have their sines and cosines worked out together.
};

typedef struct node {
    const pn_transform* local;
    const pn_world_transform* parent; ///< NULL at the top.
    pn_world_transform* own;
} node;

/// Which entities have a pn_world_transform, and where in memory that and their transform are.
typedef PNI_ARRAY(uint64_t) survey;

typedef struct pass {
    pni_stage* stage;
    PNI_ARRAY(node) nodes;

    // What the nodes were listed from.
    uint64_t hierarchy_version;
    uint64_t layout_version;
    survey layout;

    // Room to work in.
    survey new_layout;
    pni_entities lacking; ///< Parents without a pn_world_transform.
} pass;

// A clone comes with its original's values.
static void forget(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    *(pn_world_transform*)data = (pn_world_transform){0};
}

const pn_type pn_world_transform_type = {
    .name = "WorldTransform",
    .doc = "An entity's world matrix, as of the end of the last tick.",
    .size = sizeof(pn_world_transform),
    .on_add = forget,
};

static const pn_transform no_transform = {.scale = {1, 1, 1}, .visible = true};

static const pn_query everything_kept = {
    .with = {&pn_world_transform_type},
    .optional = {&pn_transform_type, &pn_inactive_type},
};

static void survey_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world;
    survey* layout = context;
    pni_push(*layout, chunk->count);
    pni_push(*layout, (uintptr_t)chunk->columns[0]);
    pni_push(*layout, (uintptr_t)chunk->optional[0]);
    pni_reserve(*layout, layout->count + chunk->count);
    memcpy(layout->items + layout->count, chunk->entities, chunk->count * sizeof(pn_entity));
    layout->count += chunk->count;
}

// Most changes of a world's layout concern other entities, and finding that out is far cheaper than listing.
static bool layout_has_changed(pn_world* world, pass* self)
{
    if (self->layout_version == pni_world_layout_version(world)) {
        return false;
    }
    self->layout_version = pni_world_layout_version(world);
    survey before = self->layout;
    survey now = {.items = self->new_layout.items, .capacity = self->new_layout.capacity};
    pn_each(world, &everything_kept, survey_chunk, &now);
    self->layout = now;
    self->new_layout = before;
    return now.count != before.count ||
           (now.count > 0 && memcmp(now.items, before.items, now.count * sizeof *now.items) != 0);
}

static void reverse(node* nodes, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        node first = nodes[i];
        nodes[i] = nodes[count - 1 - i];
        nodes[count - 1 - i] = first;
    }
}

// Lists the entity, after those of its ancestors that are not listed yet. `internal` says which are.
static void list_lineage(pn_world* world, pass* self, pn_entity entity, pn_world_transform* own)
{
    size_t first = self->nodes.count;
    while (own && !own->internal) {
        own->internal = true;
        const pn_transform* local = pn_get(world, entity, &pn_transform_type);
        entity = pn_actor_parent(world, entity);
        pn_world_transform* parent = entity ? pn_get(world, entity, &pn_world_transform_type) : NULL;
        if (entity && !parent) {
            pni_push(self->lacking, entity);
        }
        node listed = {local ? local : &no_transform, parent, own};
        pni_push(self->nodes, listed);
        own = parent;
    }
    reverse(self->nodes.items + first, self->nodes.count - first);
}

static void unlist_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world, (void)context;
    pn_world_transform* column = chunk->columns[0];
    for (size_t i = 0; i < chunk->count; i++) {
        column[i].internal = false;
    }
}

static void list_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    pn_world_transform* column = chunk->columns[0];
    for (size_t i = 0; i < chunk->count; i++) {
        list_lineage(world, context, chunk->entities[i], &column[i]);
    }
}

static void list_nodes(pn_world* world, pass* self)
{
    self->nodes.count = 0;
    self->lacking.count = 0;
    self->hierarchy_version = self->stage->hierarchy_version;
    pn_each(world, &everything_kept, unlist_chunk, NULL);
    pn_each(world, &everything_kept, list_chunk, self);
}

static void equip_ancestors(pn_world* world, const pass* self)
{
    for (size_t i = 0; i < self->lacking.count; i++) {
        pn_entity entity = self->lacking.items[i];
        while (entity && !pn_get(world, entity, &pn_world_transform_type)) {
            pn_add(world, entity, &pn_world_transform_type);
            entity = pn_actor_parent(world, entity);
        }
    }
}

static void keep_nodes_current(pn_world* world, pass* self)
{
    while (layout_has_changed(world, self) || self->hierarchy_version != self->stage->hierarchy_version) {
        list_nodes(world, self);
        equip_ancestors(world, self);
    }
}

static bool same(pn_vec3 a, pn_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool differ(const pn_matrix* a, const pn_matrix* b)
{
    return !(same(a->origin, b->origin) && same(a->x, b->x) && same(a->y, b->y) && same(a->z, b->z));
}

static void refresh(node at, pn_vec3 sines, pn_vec3 cosines)
{
    pn_matrix matrix = pni_matrix_compose(at.local->position, sines, cosines, at.local->scale);
    if (at.parent && at.local->relative) {
        matrix = pni_matrix_multiply(&at.parent->matrix, &matrix);
    }
    at.own->moved = !at.own->ready || differ(&matrix, &at.own->matrix);
    at.own->matrix = matrix;
    at.own->visible = at.local->visible && (!at.parent || at.parent->visible);
    at.own->ready = true;
}

static void refresh_batch(const node* nodes, size_t count)
{
    float degrees[3 * BATCH];
    float sines[3 * BATCH];
    float cosines[3 * BATCH];
    for (size_t i = 0; i < count; i++) {
        memcpy(&degrees[3 * i], &nodes[i].local->rotation, sizeof(pn_vec3));
    }
    pni_sines_cosines(degrees, 3 * count, sines, cosines);
    for (size_t i = 0; i < count; i++) {
        refresh(nodes[i], pni_vec3_at(&sines[3 * i]), pni_vec3_at(&cosines[3 * i]));
    }
}

static void run(pn_world* world, void* context)
{
    pass* self = context;
    keep_nodes_current(world, self);
    for (size_t first = 0; first < self->nodes.count; first += BATCH) {
        refresh_batch(self->nodes.items + first, PNI_MIN((size_t)BATCH, self->nodes.count - first));
    }
}

static void free_pass(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pass* self = data;
    free(self->nodes.items);
    free(self->layout.items);
    free(self->new_layout.items);
    free(self->lacking.items);
}

static const pn_type pass_type = {PN_TYPE(pass, "TransformPass"), .on_remove = free_pass};

void pni_transforms_build(pni_stage* stage)
{
    pass* self = pn_resource_add(stage->world, &pass_type);
    self->stage = stage;
    pn_system_add(
        stage->world,
        &(pn_system){.name = "transforms", .phase = PN_PHASE_TRANSFORM, .run = run, .context = self});
}
