// Finding the tables that match a query, and walking them.
#include "ecs/storage.h"

static char* column_of(const pn_world* world, const pni_table* table, const pn_type* type)
{
    int id = pni_type_find(world, type);
    return id < 0 ? NULL : table->columns[id];
}

static bool names(const pn_type* const terms[PN_MAX_TERMS], const pn_type* type)
{
    for (int i = 0; i < PN_MAX_TERMS && terms[i]; i++) {
        if (terms[i] == type) {
            return true;
        }
    }
    return false;
}

static bool matches(const pn_world* world, const pn_query* query, const pni_table* table)
{
    for (int i = 0; i < PN_MAX_TERMS && query->with[i]; i++) {
        if (!column_of(world, table, query->with[i])) {
            return false;
        }
    }
    for (int i = 0; i < PN_MAX_TERMS && query->without[i]; i++) {
        if (column_of(world, table, query->without[i])) {
            return false;
        }
    }
    return !column_of(world, table, &pn_inactive_type) || names(query->with, &pn_inactive_type) ||
           names(query->optional, &pn_inactive_type);
}

static void point_at_columns(const pn_world* world, const pni_table* table,
                             const pn_type* const terms[PN_MAX_TERMS], void* columns[PN_MAX_TERMS])
{
    for (int i = 0; i < PN_MAX_TERMS && terms[i]; i++) {
        columns[i] = column_of(world, table, terms[i]);
    }
}

bool pni_query_next(pn_world* world, const pn_query* query, size_t* next_table, pn_chunk* chunk)
{
    if (!query->with[0]) {
        pn_log(world, PN_LOG_FAULT, "a query needs at least one type in `with`");
        return false;
    }
    while (*next_table < world->tables.count) {
        const pni_table* table = world->tables.items[(*next_table)++];
        if (table->count > 0 && matches(world, query, table)) {
            chunk->first += chunk->count;
            chunk->count = table->count;
            chunk->entities = table->entities;
            point_at_columns(world, table, query->with, chunk->columns);
            point_at_columns(world, table, query->optional, chunk->optional);
            return true;
        }
    }
    return false;
}

void pn_each(pn_world* world, const pn_query* query, pn_chunk_fn* visit, void* context)
{
    pni_lock(world);
    pn_chunk chunk = {0};
    for (size_t table = 0; pni_query_next(world, query, &table, &chunk);) {
        visit(world, &chunk, context);
    }
    pni_unlock(world);
}

pn_iterator pn_iterator_open(pn_world* world, const pn_query* query)
{
    pni_lock(world);
    world->open_iterators++;
    return (pn_iterator){.internal = {.world = world, .query = *query}};
}

static bool enter_next_table(pn_iterator* iterator)
{
    pn_world* world = iterator->internal.world;
    pn_chunk chunk = {0};
    if (!world || !pni_query_next(world, &iterator->internal.query, &iterator->internal.table, &chunk)) {
        pn_iterator_close(iterator);
        return false;
    }
    iterator->entity = chunk.entities[0];
    iterator->internal.next = chunk.entities + 1;
    iterator->internal.end = chunk.entities + chunk.count;
    memcpy(iterator->components, chunk.columns, sizeof chunk.columns);
    memcpy(iterator->optional, chunk.optional, sizeof chunk.optional);
    return true;
}

bool pn_iterator_next(pn_iterator* iterator)
{
    if (iterator->internal.next == iterator->internal.end) {
        return enter_next_table(iterator);
    }
    iterator->entity = *iterator->internal.next++;
    pni_skip_rows(iterator->internal.query.with, iterator->components, 1);
    pni_skip_rows(iterator->internal.query.optional, iterator->optional, 1);
    return true;
}

void pn_iterator_close(pn_iterator* iterator)
{
    pn_world* world = iterator->internal.world;
    *iterator = (pn_iterator){0};

    // The end of a system has closed one that outlasted it.
    if (world && world->open_iterators > 0) {
        world->open_iterators--;
        pni_unlock(world);
    }
}

void pni_iterators_close(pn_world* world)
{
    while (world->open_iterators > 0) {
        world->open_iterators--;
        pni_unlock(world);
    }
}

bool pni_world_has_any(pn_world* world, const pn_type* type)
{
    pn_iterator iterator = pn_iterator_open(world, &(pn_query){.with = {type}});
    bool found = pn_iterator_next(&iterator);
    pn_iterator_close(&iterator);
    return found;
}
