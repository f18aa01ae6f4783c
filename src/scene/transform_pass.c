// Keeps every pn_world_transform up to date, from a list that has parents before their children.
//
// The list is cut into slices for the threads. A node whose parent is in another slice comes one *wave* later
// than that parent, so the slices of one wave need nothing from each other. Most worlds have one or two
// waves.
#include "base/jobs.h"
#include "scene/transform_loops.h"
#include "scene/transforms.h"

#include <string.h>

enum {
    SLICE = 2048,
    LEAST_SHARED = 8192, ///< Fewer nodes are done before a thread has woken.
};

typedef struct turn {
    uint32_t wave, slice;
} turn;

/// The nodes that have one turn.
typedef struct job {
    turn when;
    const pni_node* nodes;
    size_t count;
} job;

/// Which entities have a pn_world_transform, and where in memory that and their transform are.
typedef PNI_ARRAY(uint64_t) survey;

typedef struct pass {
    pni_stage* stage;
    PNI_ARRAY(pni_node) nodes;
    PNI_ARRAY(job) jobs; ///< By wave.

    // What the nodes were listed from.
    uint64_t hierarchy_version;
    uint64_t layout_version;
    survey layout;

    // Room to work in.
    survey new_layout;
    PNI_ARRAY(turn) node_turns;
    PNI_ARRAY(turn) entity_turns; ///< By the index of an entity that is listed.
    pni_entities lineage;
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

static void reverse(pni_node* nodes, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        pni_node first = nodes[i];
        nodes[i] = nodes[count - 1 - i];
        nodes[count - 1 - i] = first;
    }
}

// A lineage that is listed together has one turn. `anchor` is the listed parent of its top, or null.
static void give_turn(pass* self, pn_entity anchor)
{
    turn own = {0, (uint32_t)(self->node_turns.count / SLICE)};
    if (anchor) {
        turn above = self->entity_turns.items[(uint32_t)anchor];
        own.wave = above.wave + (above.slice != own.slice);
    }
    for (size_t i = 0; i < self->lineage.count; i++) {
        size_t index = (uint32_t)self->lineage.items[i];
        pni_reserve(self->entity_turns, index + 1);
        self->entity_turns.items[index] = own;
        pni_push(self->node_turns, own);
    }
}

// Lists the entity, after those of its ancestors that are not listed yet. `internal` says which are.
static void list_lineage(pn_world* world, pass* self, pn_entity entity, pn_world_transform* own)
{
    size_t first = self->nodes.count;
    self->lineage.count = 0;
    while (own && !own->internal) {
        own->internal = true;
        pni_push(self->lineage, entity);
        const pn_transform* local = pn_get(world, entity, &pn_transform_type);
        entity = pn_actor_parent(world, entity);
        pn_world_transform* parent = entity ? pn_get(world, entity, &pn_world_transform_type) : NULL;
        if (entity && !parent) {
            pni_push(self->lacking, entity);
        }
        pni_node listed = {local ? local : &no_transform, parent, own};
        pni_push(self->nodes, listed);
        own = parent;
    }
    reverse(self->nodes.items + first, self->nodes.count - first);
    give_turn(self, own ? entity : 0);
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

// A counting sort, which keeps the order within each wave. There are no more waves than slices.
static void sort_by_wave(pass* self)
{
    size_t count = self->nodes.count;
    size_t waves = count / SLICE + 1;
    size_t* next = pni_alloc((waves + 1) * sizeof *next);
    for (size_t i = 0; i < count; i++) {
        next[self->node_turns.items[i].wave + 1]++;
    }
    for (size_t wave = 1; wave < waves; wave++) {
        next[wave] += next[wave - 1];
    }
    pni_node* nodes = pni_resize(NULL, self->nodes.capacity * sizeof *nodes);
    turn* turns = pni_resize(NULL, self->node_turns.capacity * sizeof *turns);
    for (size_t i = 0; i < count; i++) {
        size_t place = next[self->node_turns.items[i].wave]++;
        nodes[place] = self->nodes.items[i];
        turns[place] = self->node_turns.items[i];
    }
    free(self->nodes.items);
    free(self->node_turns.items);
    free(next);
    self->nodes.items = nodes;
    self->node_turns.items = turns;
}

static void list_jobs(pass* self)
{
    self->jobs.count = 0;
    if (self->nodes.count < LEAST_SHARED) {
        pni_push(self->jobs, ((job){.nodes = self->nodes.items, .count = self->nodes.count}));
        return;
    }
    sort_by_wave(self);
    const turn* turns = self->node_turns.items;
    for (size_t i = 0; i < self->nodes.count; i++) {
        if (i == 0 || turns[i].wave != turns[i - 1].wave || turns[i].slice != turns[i - 1].slice) {
            pni_push(self->jobs, ((job){turns[i], &self->nodes.items[i]}));
        }
        self->jobs.items[self->jobs.count - 1].count++;
    }
}

static void list_nodes(pn_world* world, pass* self)
{
    self->nodes.count = 0;
    self->node_turns.count = 0;
    self->lacking.count = 0;
    self->hierarchy_version = self->stage->hierarchy_version;
    pn_each(world, &everything_kept, unlist_chunk, NULL);
    pn_each(world, &everything_kept, list_chunk, self);
    list_jobs(self);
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

static void refresh_job(void* jobs, size_t index)
{
    const job* one = (const job*)jobs + index;
    pni_best_refresh()(one->nodes, one->count);
}

// Refreshes the wave that starts at a job, and returns the job after it.
static size_t refresh_wave(pn_world* world, const pass* self, size_t first)
{
    job* jobs = self->jobs.items;
    size_t end = first;
    size_t nodes = 0;
    while (end < self->jobs.count && jobs[end].when.wave == jobs[first].when.wave) {
        nodes += jobs[end++].count;
    }
    if (nodes < LEAST_SHARED) {
        pni_best_refresh()(jobs[first].nodes, nodes);
    } else {
        pni_jobs_run(pni_world_jobs(world), end - first, refresh_job, jobs + first);
    }
    return end;
}

static void run(pn_world* world, void* context)
{
    pass* self = context;
    keep_nodes_current(world, self);
    for (size_t first = 0; first < self->jobs.count;) {
        first = refresh_wave(world, self, first);
    }
}

static void free_pass(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pass* self = data;
    free(self->nodes.items);
    free(self->jobs.items);
    free(self->node_turns.items);
    free(self->entity_turns.items);
    free(self->lineage.items);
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
