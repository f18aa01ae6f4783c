// Dense storage for the entities that share a set of components. What every change goes through is inline.
#pragma once

#include "ecs/storage.h"

/// Finds or makes the table for a set of types.
pni_table* pni_table_for(pn_world* world, const pni_mask* mask);

/// Fills in `toggled[type]`, and returns it.
pni_table* pni_table_link(pn_world* world, pni_table* table, int type);

void pni_table_grow(const pn_world* world, pni_table* table);
void pni_table_free(const pn_world* world, pni_table* table);

static inline void* pni_table_cell(const pn_world* world, const pni_table* table, int type, uint32_t row)
{
    return table->columns[type] + world->types[type].size * row;
}

/// The component in its table, whatever changes wait; or NULL.
static inline void* pni_stored(const pn_world* world, pn_entity entity, const pn_type* type)
{
    const pni_record* record = pni_record_of(world, entity);
    int id = record ? pni_type_find(world, type) : -1;
    if (id < 0) {
        return NULL;
    }
    char* column = world->tables.items[record->table]->columns[id];
    return column ? column + type->size * record->row : NULL;
}

/// A load that spans several recent stores waits for them to reach the cache, and a value that is being set
/// has just been written member by member.
static inline void pni_copy_words(char* to, const char* from, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, from + at, sizeof word);
#ifdef __GNUC__
        __asm__("" : "+r"(word)); // or the compiler joins the loads again
#endif
        memcpy(to + at, &word, sizeof word);
    }
}

/// Most components are a few words, for which a call of memcpy costs more than the copy.
static inline void pni_copy_cell(char* to, const char* from, size_t size)
{
    if (size == 12) {
        pni_copy_words(to, from, 12);
    } else if (size == 4) {
        memcpy(to, from, 4);
    } else if (size == 8) {
        memcpy(to, from, 8);
    } else if (size == 16) {
        memcpy(to, from, 16);
    } else {
        memcpy(to, from, size);
    }
}

/// Adds a row whose components are not yet set.
static inline uint32_t pni_table_append(const pn_world* world, pni_table* table, pn_entity entity)
{
    if (table->count == table->capacity) {
        pni_table_grow(world, table);
    }
    table->entities[table->count] = entity;
    return table->count++;
}

/// Fills the row with the last one.
static inline void pni_table_erase(pn_world* world, pni_table* table, uint32_t row)
{
    uint32_t last = --table->count;
    if (row == last) {
        return;
    }
    pn_entity moved = table->entities[last];
    table->entities[row] = moved;
    world->records.items[(uint32_t)moved].row = row;
    for (uint32_t i = 0, count = table->type_count; i < count; i++) {
        char* column = table->columns[table->types[i]];
        size_t size = world->types[table->types[i]].size;
        pni_copy_cell(column + row * size, column + last * size, size);
    }
}
