// Dense storage for the entities that share a set of components.
#include "ecs/storage.h"

enum {
    FIRST_CAPACITY = 8
};

static void resize(const pn_world* world, pni_table* table, uint32_t capacity)
{
    table->capacity = capacity;
    table->entities = pni_resize(table->entities, capacity * sizeof(pn_entity));
    for (uint32_t i = 0; i < table->type_count; i++) {
        int type = table->types[i];
        table->columns[type] = pni_resize(table->columns[type], capacity * world->types[type].size);
    }
}

pni_table* pni_table_for(pn_world* world, const pni_mask* mask)
{
    pni_table* table = pni_map_find(&world->table_by_mask, mask, sizeof *mask);
    if (table) {
        return table;
    }
    table = pni_alloc(sizeof *table);
    table->index = (uint32_t)world->tables.count;
    table->mask = *mask;
    for (size_t type = 0; type < world->type_count; type++) {
        if (mask->words[type / 64] >> type % 64 & 1) {
            table->types[table->type_count++] = (uint8_t)type;
            table->needs_release |= world->types[type].needs_release;
        }
    }
    resize(world, table, FIRST_CAPACITY);
    pni_push(world->tables, table);
    pni_map_insert(&world->table_by_mask, mask, sizeof *mask, table);
    return table;
}

pni_table* pni_table_toggle(pn_world* world, pni_table* table, int type)
{
    if (!table->toggled[type]) {
        pni_mask mask = table->mask;
        mask.words[type / 64] ^= (uint64_t)1 << type % 64;
        table->toggled[type] = pni_table_for(world, &mask);
    }
    return table->toggled[type];
}

uint32_t pni_table_append(const pn_world* world, pni_table* table, pn_entity entity)
{
    if (table->count == table->capacity) {
        resize(world, table, table->capacity * 2);
    }
    table->entities[table->count] = entity;
    return table->count++;
}

void pni_table_erase(pn_world* world, pni_table* table, uint32_t row)
{
    uint32_t last = --table->count;
    if (row == last) {
        return;
    }
    table->entities[row] = table->entities[last];
    world->records.items[(uint32_t)table->entities[row]].row = row;
    for (uint32_t i = 0; i < table->type_count; i++) {
        int type = table->types[i];
        memcpy(pni_table_cell(world, table, type, row), pni_table_cell(world, table, type, last),
               world->types[type].size);
    }
}

void pni_table_free(pni_table* table)
{
    for (uint32_t i = 0; i < table->type_count; i++) {
        free(table->columns[table->types[i]]);
    }
    free(table->entities);
    free(table);
}
