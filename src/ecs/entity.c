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

static void* stored(const pn_world* world, const pni_record* record, const pn_type* type)
{
    int id = pni_type_find(world, type);
    if (!record || id < 0) {
        return NULL;
    }
    const pni_table* table = world->tables.items[record->table];
    return table->columns[id] ? pni_table_cell(world, table, id, record->row) : NULL;
}

// The newest add or remove of the type that is still to be made, or NULL.
static const pni_change* waiting_change(const pn_world* world, const pni_record* record, const pn_type* type)
{
    for (uint32_t place = record->newest_change; place > world->changes_made;) {
        const pni_change* change = &world->changes.items[place - 1];
        if (change->type == type) {
            return change;
        }
        place = change->earlier;
    }
    return NULL;
}

void* pn_get(const pn_world* world, pn_entity entity, const pn_type* type)
{
    const pni_record* record = record_of(world, entity);
    const pni_change* change = record ? waiting_change(world, record, type) : NULL;
    return change && change->value ? change->value : stored(world, record, type);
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
    world->layout_version++;
    record->table = to->index;
    record->row = row;
    return to;
}

// The three changes themselves. Their callers hold the lock, so hooks cannot move what is being changed.

static void add_now(pn_world* world, pn_entity entity, const pn_type* type, void* value)
{
    if (!pn_entity_alive(world, entity)) {
        pni_fields_release(type, value);
        return;
    }
    int id = pni_type_learn(world, type);
    pni_table* table = toggle(world, entity, id);
    void* data = memcpy(pni_table_cell(world, table, id, table->count - 1), value, type->size);
    if (type->on_add) {
        type->on_add(world, entity, data);
    }
    if (world->overseer.added && pni_is_behaviour(type)) {
        world->overseer.added(world->overseer.context, entity, type);
    }
}

static void remove_now(pn_world* world, pn_entity entity, const pn_type* type)
{
    void* data = stored(world, record_of(world, entity), type);
    if (data) {
        if (world->overseer.removing && pni_is_behaviour(type)) {
            world->overseer.removing(world->overseer.context, entity, type);
        }
        pni_release(world, type, entity, data);
        toggle(world, entity, pni_type_find(world, type));
    }
}

static void discard_now(pn_world* world, pn_entity entity)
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
    world->layout_version++;

    // A hook may have made entities, and so moved the records.
    record = &world->records.items[(uint32_t)entity];
    record->table = PNI_NONE;
    record->newest_change = 0;
    if (++record->generation != UINT32_MAX) {
        record->row = world->first_free;
        world->first_free = (uint32_t)entity;
    }
}

static void destroy_now(pn_world* world, pn_entity entity)
{
    if (world->overseer.guarded && pn_get(world, entity, world->overseer.guarded)) {
        world->overseer.destroy(world->overseer.context, entity);
    } else if (world->in_system) {
        pni_push(world->doomed, entity);
    } else {
        discard_now(world, entity);
    }
}

static void make_changes(pn_world* world)
{
    while (world->changes_made < world->changes.count) {
        pni_change change = world->changes.items[world->changes_made++];
        pni_record* record = record_of(world, change.entity);
        if (record && record->newest_change == world->changes_made) {
            record->newest_change = 0;
        }
        if (change.kind == PNI_CHANGE_ADD) {
            add_now(world, change.entity, change.type, change.value);
        } else if (change.kind == PNI_CHANGE_REMOVE) {
            remove_now(world, change.entity, change.type);
        } else if (change.kind == PNI_CHANGE_DISCARD) {
            discard_now(world, change.entity);
        } else {
            destroy_now(world, change.entity);
        }
    }
    world->changes.count = 0;
    world->changes_made = 0;
    pni_arena_free(&world->change_values);
}

void pni_lock(pn_world* world)
{
    world->lock_depth++;
}

void pni_unlock(pn_world* world)
{
    if (world->lock_depth == 1 && world->changes.count > 0) {
        make_changes(world);
    }
    world->lock_depth--;
}

// An older change of the same type leaves the entity's chain, which so stays shorter than the list of types.
static void defer(pn_world* world, pni_change_kind kind, pn_entity entity, const pn_type* type, void* value)
{
    pni_record* record = record_of(world, entity);
    if (!record) {
        return;
    }
    for (uint32_t* link = &record->newest_change; *link > world->changes_made;) {
        pni_change* older = &world->changes.items[*link - 1];
        if (older->type == type) {
            *link = older->earlier;
            break;
        }
        link = &older->earlier;
    }
    pni_push(world->changes, ((pni_change){kind, entity, type, value, record->newest_change}));
    record->newest_change = (uint32_t)world->changes.count;
}

void* pn_add(pn_world* world, pn_entity entity, const pn_type* type)
{
    const pni_record* record = record_of(world, entity);
    if (!record) {
        return NULL;
    }
    // A component that is about to be removed does not count, so its successor starts from the defaults.
    const pni_change* change = waiting_change(world, record, type);
    void* existing = change ? change->value : stored(world, record, type);
    if (existing) {
        return existing;
    }
    void* defaults = world->types[pni_type_learn(world, type)].defaults;
    if (world->lock_depth > 0) {
        void* value = memcpy(pni_arena_alloc(&world->change_values, type->size), defaults, type->size);
        defer(world, PNI_CHANGE_ADD, entity, type, value);
        return value;
    }
    pni_lock(world);
    add_now(world, entity, type, defaults);
    pni_unlock(world);
    return pn_get(world, entity, type);
}

void* pn_set(pn_world* world, pn_entity entity, const pn_type* type, const void* value)
{
    if (!pn_entity_alive(world, entity)) {
        return NULL;
    }
    pni_type_learn(world, type);
    pni_lock(world);
    void* copy = pni_duplicate(type, pni_arena_alloc(&world->change_values, type->size), value);
    defer(world, PNI_CHANGE_REMOVE, entity, type, NULL);
    defer(world, PNI_CHANGE_ADD, entity, type, copy);
    pni_unlock(world);
    return pn_get(world, entity, type);
}

void pn_remove(pn_world* world, pn_entity entity, const pn_type* type)
{
    if (world->lock_depth > 0) {
        defer(world, PNI_CHANGE_REMOVE, entity, type, NULL);
        return;
    }
    pni_lock(world);
    remove_now(world, entity, type);
    pni_unlock(world);
}

void pn_entity_destroy(pn_world* world, pn_entity entity)
{
    if (world->lock_depth > 0) {
        defer(world, PNI_CHANGE_DESTROY, entity, NULL, NULL);
        return;
    }
    pni_lock(world);
    destroy_now(world, entity);
    pni_unlock(world);
}

void pni_entity_discard(pn_world* world, pn_entity entity)
{
    pni_lock(world);
    defer(world, PNI_CHANGE_DISCARD, entity, NULL, NULL);
    pni_unlock(world);
}

void pni_world_oversee(pn_world* world, const pni_overseer* overseer)
{
    world->overseer = *overseer;
}

uint64_t pni_world_layout_version(const pn_world* world)
{
    return world->layout_version;
}

const pn_type pn_inactive_type = {.name = "Inactive"};

const pn_type* pn_type_at(const pn_world* world, pn_entity entity, size_t index)
{
    const pni_record* record = record_of(world, entity);
    if (record && record->newest_change <= world->changes_made) {
        const pni_table* table = world->tables.items[record->table];
        return index < table->type_count ? world->types[table->types[index]].type : NULL;
    }
    for (size_t id = 0; record && id < world->type_count; id++) {
        if (pn_get(world, entity, world->types[id].type) && index-- == 0) {
            return world->types[id].type;
        }
    }
    return NULL;
}

pni_entities pni_world_entities(const pn_world* world)
{
    pni_entities entities = {0};
    for (size_t i = 0; i < world->records.count; i++) {
        if (world->records.items[i].table != PNI_NONE) {
            pni_push(entities, (pn_entity)world->records.items[i].generation << 32 | i);
        }
    }
    return entities;
}
