#include "ecs/table.h"

#include "base/blocks.h"

enum {
    FIRST_CAPACITY = 8
};

void pni_table_grow(const pn_world* world, pni_table* table)
{
    size_t old = table->capacity;
    table->capacity = PNI_MAX(table->capacity * 2, FIRST_CAPACITY);
    table->entities =
        pni_block_grow(table->entities, old * sizeof(pn_entity), table->capacity * sizeof(pn_entity));
    for (uint32_t i = 0; i < table->type_count; i++) {
        char** column = &table->columns[table->types[i]];
        size_t size = world->types[table->types[i]].size;
        *column = pni_block_grow(*column, old * size, table->capacity * size);
    }
}

pni_table* pni_table_for(pn_world* world, const pni_mask* mask)
{
    pni_table* table = pni_map_find(&world->table_by_mask, mask, sizeof *mask);
    if (table) {
        return table;
    }
    if (world->tables.count == PNI_MAX_TABLES) {
        pni_die("too many combinations of components; a world holds %d", PNI_MAX_TABLES);
    }
    table = pni_alloc(sizeof *table);
    table->index = (uint16_t)world->tables.count;
    table->mask = *mask;
    for (size_t type = 0; type < world->type_count; type++) {
        if (mask->words[type / 64] >> type % 64 & 1) {
            table->types[table->type_count++] = (uint8_t)type;
            table->needs_release |= world->types[type].needs_release;
        }
    }
    pni_table_grow(world, table);
    pni_push(world->tables, table);
    pni_map_insert(&world->table_by_mask, mask, sizeof *mask, table);
    return table;
}

pni_table* pni_table_link(pn_world* world, pni_table* table, int type)
{
    pni_mask mask = table->mask;
    mask.words[type / 64] ^= (uint64_t)1 << type % 64;
    table->toggled[type] = pni_table_for(world, &mask);
    return table->toggled[type];
}

void pni_table_free(const pn_world* world, pni_table* table)
{
    for (uint32_t i = 0; i < table->type_count; i++) {
        int type = table->types[i];
        pni_block_free(table->columns[type], table->capacity * world->types[type].size);
    }
    pni_block_free(table->entities, table->capacity * sizeof(pn_entity));
    free(table);
}
