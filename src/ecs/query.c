#include "ecs/storage.h"

static char* column_of(const pn_world* world, const pni_table* table, const pn_type* type)
{
    int id = pni_type_find(world, type);
    return id < 0 ? NULL : table->columns[id];
}

static bool match(const pn_world* world, const pn_query* query, const pni_table* table, pn_chunk* chunk)
{
    for (int i = 0; i < PN_MAX_TERMS && query->without[i]; i++) {
        if (column_of(world, table, query->without[i])) {
            return false;
        }
    }
    for (int i = 0; i < PN_MAX_TERMS && query->with[i]; i++) {
        chunk->columns[i] = column_of(world, table, query->with[i]);
        if (!chunk->columns[i]) {
            return false;
        }
    }
    return query->with[0] != NULL;
}

void pn_each(pn_world* world, const pn_query* query, pn_chunk_fn* visit, void* context)
{
    pni_lock(world);
    for (size_t i = 0; i < world->tables.count; i++) {
        const pni_table* table = world->tables.items[i];
        pn_chunk chunk = {.count = table->count, .entities = table->entities};
        if (table->count > 0 && match(world, query, table, &chunk)) {
            visit(world, &chunk, context);
        }
    }
    pni_unlock(world);
}
