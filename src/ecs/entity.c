// Entities, and the structural changes that move them between tables.
#include "ecs/field.h"
#include "ecs/storage.h"

static pni_record* record_of(const pn_world* world, pn_entity entity)
{
    uint32_t index = (uint32_t)entity;
    if (index >= world->records.count) {
        return NULL;
    }
    pni_record* record = &world->records.items[index];
    return record->generation == entity >> 32 && record->table != PNI_NONE ? record : NULL;
}

// No query matches the empty table, so this is safe at any time.
pn_entity pn_entity_create(pn_world* world)
{
    uint32_t index = world->first_free;
    if (index == PNI_NONE) {
        index = (uint32_t)world->records.count;
        pni_push(world->records, (pni_record){.generation = 1});
    } else {
        world->first_free = world->records.items[index].row;
    }
    pni_record* record = &world->records.items[index];
    pn_entity entity = (pn_entity)record->generation << 32 | index;
    record->table = 0;
    record->row = pni_table_append(world, world->tables.items[0], entity);
    world->entity_count++;
    return entity;
}

bool pn_entity_alive(const pn_world* world, pn_entity entity)
{
    return record_of(world, entity) != NULL;
}

size_t pn_entity_count(const pn_world* world)
{
    return world->entity_count;
}

void* pn_get(const pn_world* world, pn_entity entity, const pn_type* type)
{
    const pni_record* record = record_of(world, entity);
    int id = pni_type_find(world, type);
    if (!record || id < 0) {
        return NULL;
    }
    const pni_table* table = world->tables.items[record->table];
    return table->columns[id] ? pni_table_cell(world, table, id, record->row) : NULL;
}

// Moves the entity to the table that differs from its own by one type, and returns that table.
static pni_table* toggle(pn_world* world, pn_entity entity, int type)
{
    pni_record* record = record_of(world, entity);
    pni_table* from = world->tables.items[record->table];
    pni_table* to = pni_table_toggle(world, from, type);
    uint32_t row = pni_table_append(world, to, entity);
    const pni_table* smaller = from->type_count < to->type_count ? from : to;
    for (uint32_t i = 0; i < smaller->type_count; i++) {
        int kept = smaller->types[i];
        memcpy(pni_table_cell(world, to, kept, row), pni_table_cell(world, from, kept, record->row),
               world->types[kept].size);
    }
    pni_table_erase(world, from, record->row);
    record->table = to->index;
    record->row = row;
    return to;
}

// The three changes themselves. Their callers hold the lock, so hooks cannot move what is being changed.

static void add_now(pn_world* world, pn_entity entity, const pn_type* type, void* value)
{
    if (!pn_entity_alive(world, entity) || pn_get(world, entity, type)) {
        pni_fields_release(type, value);
        return;
    }
    int id = pni_type_learn(world, type);
    pni_table* table = toggle(world, entity, id);
    void* data = memcpy(pni_table_cell(world, table, id, table->count - 1), value, type->size);
    if (type->on_add) {
        type->on_add(world, entity, data);
    }
}

static void remove_now(pn_world* world, pn_entity entity, const pn_type* type)
{
    void* data = pn_get(world, entity, type);
    if (data) {
        pni_release(world, type, entity, data);
        toggle(world, entity, pni_type_find(world, type));
    }
}

static void destroy_now(pn_world* world, pn_entity entity)
{
    pni_record* record = record_of(world, entity);
    if (!record) {
        return;
    }
    pni_table* table = world->tables.items[record->table];
    uint32_t row = record->row;
    for (uint32_t i = 0; table->needs_release && i < table->type_count; i++) {
        int type = table->types[i];
        pni_release(world, world->types[type].type, entity, pni_table_cell(world, table, type, row));
    }
    pni_table_erase(world, table, row);
    world->entity_count--;

    // A hook may have made entities, and so moved the records.
    record = &world->records.items[(uint32_t)entity];
    record->table = PNI_NONE;
    if (++record->generation != UINT32_MAX) {
        record->row = world->first_free;
        world->first_free = (uint32_t)entity;
    }
}

void pni_unlock(pn_world* world)
{
    if (world->lock_depth == 1 && world->changes.count > 0) {
        for (size_t i = 0; i < world->changes.count; i++) {
            pni_change change = world->changes.items[i];
            if (change.kind == PNI_CHANGE_ADD) {
                add_now(world, change.entity, change.type, change.value);
            } else if (change.kind == PNI_CHANGE_REMOVE) {
                remove_now(world, change.entity, change.type);
            } else {
                destroy_now(world, change.entity);
            }
        }
        world->changes.count = 0;
        pni_arena_free(&world->change_values);
    }
    world->lock_depth--;
}

void* pn_add(pn_world* world, pn_entity entity, const pn_type* type)
{
    void* existing = pn_get(world, entity, type);
    if (existing || !pn_entity_alive(world, entity)) {
        return existing;
    }
    void* defaults = world->types[pni_type_learn(world, type)].defaults;
    if (world->lock_depth > 0) {
        void* value = memcpy(pni_arena_alloc(&world->change_values, type->size), defaults, type->size);
        pni_push(world->changes, ((pni_change){PNI_CHANGE_ADD, entity, type, value}));
        return value;
    }
    pni_lock(world);
    add_now(world, entity, type, defaults);
    pni_unlock(world);
    return pn_get(world, entity, type);
}

void pn_remove(pn_world* world, pn_entity entity, const pn_type* type)
{
    if (world->lock_depth > 0) {
        pni_push(world->changes, ((pni_change){PNI_CHANGE_REMOVE, entity, type, NULL}));
        return;
    }
    pni_lock(world);
    remove_now(world, entity, type);
    pni_unlock(world);
}

void pn_entity_destroy(pn_world* world, pn_entity entity)
{
    if (world->lock_depth > 0) {
        pni_push(world->changes, ((pni_change){PNI_CHANGE_DESTROY, entity, NULL, NULL}));
        return;
    }
    pni_lock(world);
    destroy_now(world, entity);
    pni_unlock(world);
}
