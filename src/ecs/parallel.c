// Queries on many threads. Nothing here may depend on how many there are.
#include "ecs/parallel.h"

#include "base/jobs.h"
#include "ecs/field.h"
#include "ecs/storage.h"

enum {
    SLICES_WANTED = 64, // enough to keep the cores evenly busy
    ROW_MULTIPLE = 16,  // so that slices seldom share a cache line
};

typedef enum request_kind {
    REQUEST_SET,
    REQUEST_REMOVE,
    REQUEST_DESTROY,
    REQUEST_CALL,
} request_kind;

typedef struct request {
    request_kind kind;
    pn_entity entity;
    const pn_type* type;
    pn_hook_fn* call;
    void* data;
} request;

struct pn_later {
    PNI_ARRAY(request) requests;
    pni_arena data;
};

typedef struct slice {
    pn_chunk chunk;
    pn_later later;
} slice;

typedef struct sweep {
    const pn_world* world;
    pn_parallel_fn* visit;
    void* context;
    PNI_ARRAY(slice) slices;
} sweep;

void pn_later_set(pn_later* later, pn_entity entity, const pn_type* type, const void* value)
{
    void* copy = pni_duplicate(type, pni_arena_alloc(&later->data, type->size), value);
    pni_push(later->requests, ((request){REQUEST_SET, entity, type, .data = copy}));
}

void pn_later_remove(pn_later* later, pn_entity entity, const pn_type* type)
{
    pni_push(later->requests, ((request){REQUEST_REMOVE, entity, type}));
}

void pn_later_destroy(pn_later* later, pn_entity entity)
{
    pni_push(later->requests, ((request){REQUEST_DESTROY, entity}));
}

void pn_later_call(pn_later* later, pn_hook_fn* call, pn_entity entity, const void* data, size_t size)
{
    void* copy = size > 0 ? memcpy(pni_arena_alloc(&later->data, size), data, size) : NULL;
    pni_push(later->requests, ((request){REQUEST_CALL, entity, .call = call, .data = copy}));
}

static void grant(pn_world* world, const request* one)
{
    switch (one->kind) {
    case REQUEST_SET:
        pn_set(world, one->entity, one->type, one->data);
        pn_struct_release(one->type, one->data);
        break;
    case REQUEST_REMOVE:
        pn_remove(world, one->entity, one->type);
        break;
    case REQUEST_DESTROY:
        pn_entity_destroy(world, one->entity);
        break;
    case REQUEST_CALL:
        one->call(world, one->entity, one->data);
        break;
    }
}

static size_t count_matches(pn_world* world, const pn_query* query)
{
    size_t count = 0;
    pn_chunk chunk = {0};
    for (size_t table = 0; pni_query_next(world, query, &table, &chunk);) {
        count += chunk.count;
    }
    return count;
}

static void cut(sweep* self, const pn_query* query, pn_chunk rest, size_t rows)
{
    while (rest.count > 0) {
        slice piece = {rest};
        piece.chunk.count = PNI_MIN(rows, rest.count);
        pni_push(self->slices, piece);
        rest.count -= piece.chunk.count;
        rest.first += piece.chunk.count;
        rest.entities += piece.chunk.count;
        pni_skip_rows(query->with, rest.columns, piece.chunk.count);
        pni_skip_rows(query->optional, rest.optional, piece.chunk.count);
    }
}

static void visit_slice(void* context, size_t index)
{
    const sweep* self = context;
    slice* piece = &self->slices.items[index];
    self->visit(self->world, &piece->chunk, &piece->later, self->context);
}

pni_jobs* pni_world_jobs(pn_world* world)
{
    if (!world->jobs) {
        world->jobs = pni_jobs_create(world->settings.threads);
    }
    return world->jobs;
}

void pn_each_parallel(pn_world* world, const pn_query* query, pn_parallel_fn* visit, void* context)
{
    sweep self = {world, visit, context};
    size_t rows = (count_matches(world, query) / SLICES_WANTED / ROW_MULTIPLE + 1) * ROW_MULTIPLE;
    pn_chunk chunk = {0};
    for (size_t table = 0; pni_query_next(world, query, &table, &chunk);) {
        cut(&self, query, chunk, rows);
    }

    // The visits see a const world, so it needs no lock.
    pni_jobs_run(pni_world_jobs(world), self.slices.count, visit_slice, &self);

    for (size_t i = 0; i < self.slices.count; i++) {
        pn_later* later = &self.slices.items[i].later;
        for (size_t j = 0; j < later->requests.count; j++) {
            grant(world, &later->requests.items[j]);
        }
        free(later->requests.items);
        pni_arena_free(&later->data);
    }
    free(self.slices.items);
}

void pni_each_shared(pn_world* world, const pn_query* query, pn_parallel_fn* visit, void* context)
{
    if (count_matches(world, query) >= PNI_WORTH_THREADS) {
        pn_each_parallel(world, query, visit, context);
        return;
    }
    pn_chunk chunk = {0};
    for (size_t table = 0; pni_query_next(world, query, &table, &chunk);) {
        visit(world, &chunk, NULL, context);
    }
}

size_t pni_entity_index_limit(const pn_world* world)
{
    return world->records.count;
}
