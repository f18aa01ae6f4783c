// Making entities, and reading what they have.
#include "base/blocks.h"
#include "ecs/table.h"

enum {
    FIRST_CAPACITY = 64
};

static uint32_t add_record(pn_world* world)
{
    size_t count = world->records.count++;
    if (count == world->records.capacity) {
        world->records.capacity = PNI_MAX(count * 2, FIRST_CAPACITY);
        world->records.items = pni_block_grow(world->records.items, count * sizeof(pni_record),
                                              world->records.capacity * sizeof(pni_record));
    }
    world->records.items[count].generation = 0;
    return (uint32_t)count;
}

// No query matches the empty table, so this is safe at any time.
pn_entity pn_entity_create(pn_world* world)
{
    uint32_t index = world->first_free;
    if (index == PNI_NONE) {
        index = add_record(world);
    } else {
        world->first_free = world->records.items[index].row;
    }
    pni_record* record = &world->records.items[index];
    record->generation = (int16_t)(1 - record->generation);
    pn_entity entity = (pn_entity)record->generation << 32 | index;
    record->table = 0;
    record->row = pni_table_append(world, world->tables.items[0], entity);
    world->entity_count++;
    return entity;
}

bool pn_entity_alive(const pn_world* world, pn_entity entity)
{
    return pni_record_of(world, entity) != NULL;
}

size_t pn_entity_count(const pn_world* world)
{
    return world->entity_count;
}

void* pn_get(const pn_world* world, pn_entity entity, const pn_type* type)
{
    return world->changes.count > 0 ? pni_get_among_changes(world, entity, type)
                                    : pni_stored(world, entity, type);
}

bool pn_has(const pn_world* world, pn_entity entity, const pn_type* type)
{
    return pn_get(world, entity, type) != NULL;
}

void* pn_require(pn_world* world, pn_entity entity, const pn_type* type)
{
    void* data = pn_get(world, entity, type);
    if (data) {
        return data;
    }
    pn_log(world, PN_LOG_ERROR, "%s is required of an entity that %s", type->name,
           pn_entity_alive(world, entity) ? "lacks it" : "is dead or null");
    pni_type_info* info = &world->types[pni_type_learn(world, type)];
    if (!info->stand_in) {
        info->stand_in = pni_duplicate(type, pni_alloc(type->size), NULL);
    }
    return info->stand_in;
}

const pn_type pn_inactive_type = {.name = "Inactive"};

int64_t pni_entity_table(const pn_world* world, pn_entity entity)
{
    const pni_record* record = pni_record_of(world, entity);
    return record ? (int64_t)record->table : -1;
}

const pn_type* pn_type_at(const pn_world* world, pn_entity entity, size_t index)
{
    const pni_record* record = pni_record_of(world, entity);
    if (record && pni_newest_change(world, entity) <= world->changes_made) {
        const pni_table* table = world->tables.items[record->table];
        bool skips = world->overseer.guarded && table->columns[world->guarded_type];
        index += skips && index < table->type_count && table->types[index] >= world->guarded_type;
        return index < table->type_count ? world->types[table->types[index]].type : NULL;
    }
    for (size_t id = 0; record && id < world->type_count; id++) {
        const pn_type* type = world->types[id].type;
        if (type != world->overseer.guarded && pn_get(world, entity, type) && index-- == 0) {
            return type;
        }
    }
    return NULL;
}

pni_entities pni_world_entities(const pn_world* world)
{
    pni_entities entities = {0};
    for (size_t i = 0; i < world->records.count; i++) {
        if (world->records.items[i].generation > 0) {
            pni_push(entities, (pn_entity)world->records.items[i].generation << 32 | i);
        }
    }
    return entities;
}

size_t pni_entity_limit(const pn_world* world)
{
    return world->records.count;
}
