// The changes that move entities between tables, and the queue in which they wait while the world is locked.
#include "ecs/field.h"
#include "ecs/table.h"

// Moves the entity to a table that has the types of `common`, which is that table or its own.
static inline void move(pn_world* world, pn_entity entity, pni_table* from, pni_table* to,
                        const pni_table* common)
{
    pni_record* record = &world->records.items[(uint32_t)entity];
    uint32_t old_row = record->row;
    uint32_t new_row = pni_table_append(world, to, entity);
    record->table = to->index;
    record->row = new_row;
    for (uint32_t i = 0, count = common->type_count; i < count; i++) {
        int type = common->types[i];
        size_t size = world->types[type].size;
        pni_copy_cell(to->columns[type] + new_row * size, from->columns[type] + old_row * size, size);
    }
    pni_table_erase(world, from, old_row);
    world->layout_version++;
}

static inline pni_table* table_of(const pn_world* world, pn_entity entity)
{
    return world->tables.items[world->records.items[(uint32_t)entity].table];
}

static inline pni_table* toggled(pn_world* world, pni_table* table, int type)
{
    return table->toggled[type] ? table->toggled[type] : pni_table_link(world, table, type);
}

// The value is copied before the move, so it may lie in any table that does not have to grow.
static inline void* insert(pn_world* world, pn_entity entity, pni_table* from, int type, const void* value)
{
    pni_table* to = toggled(world, from, type);
    if (to->count == to->capacity) {
        pni_table_grow(world, to);
    }
    void* data = pni_table_cell(world, to, type, to->count);
    pni_copy_cell(data, value, world->types[type].size);
    move(world, entity, from, to, from);
    return data;
}

static inline void extract(pn_world* world, pn_entity entity, pni_table* from, int type)
{
    pni_table* to = toggled(world, from, type);
    move(world, entity, from, to, to);
}

static inline void retire(pn_world* world, pn_entity entity, pni_table* table)
{
    pni_record* record = &world->records.items[(uint32_t)entity];
    uint32_t row = record->row;
    record->generation = (int16_t)-record->generation;
    if (record->generation != -INT16_MAX) {
        record->row = world->first_free;
        world->first_free = (uint32_t)entity;
    }
    world->entity_count--;
    world->layout_version++;
    pni_table_erase(world, table, row);
}

// The changes with their hooks. Their callers hold the lock, so hooks cannot move what is being changed.

static void add_now(pn_world* world, pn_entity entity, const pn_type* type, void* value)
{
    if (!pni_record_of(world, entity)) {
        pn_struct_release(type, value);
        return;
    }
    void* data = insert(world, entity, table_of(world, entity), pni_type_find(world, type), value);
    if (type->on_add) {
        type->on_add(world, entity, data);
    }
    if (world->overseer.added && pni_is_behaviour(type)) {
        world->overseer.added(world->overseer.context, entity, type);
    } else if (pni_is_behaviour(type) && !world->stopped) {
        pn_log(world, PN_LOG_WARNING, "%s is a behaviour, and takes no turns without pn_scene_plugin",
               type->name);
    }
}

static void remove_now(pn_world* world, pn_entity entity, const pn_type* type)
{
    void* data = pni_stored(world, entity, type);
    if (data) {
        if (world->overseer.removing && pni_is_behaviour(type)) {
            world->overseer.removing(world->overseer.context, entity, type, data);
        }
        pni_release(world, type, entity, data);
        extract(world, entity, table_of(world, entity), pni_type_find(world, type));
    }
}

static void discard_now(pn_world* world, pn_entity entity)
{
    const pni_record* record = pni_record_of(world, entity);
    if (!record) {
        return;
    }
    // A hook may make entities, and so move the records.
    uint32_t row = record->row;
    pni_table* table = table_of(world, entity);
    for (uint32_t i = 0; table->needs_release && i < table->type_count; i++) {
        int type = table->types[i];
        if (world->types[type].needs_release) {
            pni_release(world, world->types[type].type, entity, pni_table_cell(world, table, type, row));
        }
    }
    retire(world, entity, table);
    if (pni_newest_change(world, entity)) {
        world->newest_change.items[(uint32_t)entity] = 0;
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

static void make_change(pn_world* world, pni_change change)
{
    switch (change.kind) {
    case PNI_CHANGE_ADD:
        add_now(world, change.entity, change.type, change.value);
        break;
    case PNI_CHANGE_REMOVE:
        remove_now(world, change.entity, change.type);
        break;
    case PNI_CHANGE_DESTROY:
        destroy_now(world, change.entity);
        break;
    case PNI_CHANGE_DISCARD:
        discard_now(world, change.entity);
        break;
    }
}

// The queue

static void make_changes(pn_world* world)
{
    while (world->changes_made < world->changes.count) {
        pni_change change = world->changes.items[world->changes_made++];
        if (pni_newest_change(world, change.entity) == world->changes_made) {
            world->newest_change.items[(uint32_t)change.entity] = 0;
        }
        make_change(world, change);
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

// The newest add or remove of the type that is still to be made, or NULL.
static const pni_change* waiting_change(const pn_world* world, pn_entity entity, const pn_type* type)
{
    uint32_t place = pni_record_of(world, entity) ? pni_newest_change(world, entity) : 0;
    while (place > world->changes_made) {
        const pni_change* change = &world->changes.items[place - 1];
        if (change->type == type) {
            return change;
        }
        place = change->earlier;
    }
    return NULL;
}

void* pni_get_among_changes(const pn_world* world, pn_entity entity, const pn_type* type)
{
    const pni_change* change = waiting_change(world, entity, type);
    return change && change->value ? change->value : pni_stored(world, entity, type);
}

// An older change of the same type leaves the entity's chain, which so stays shorter than the list of types.
static void defer(pn_world* world, pni_change_kind kind, pn_entity entity, const pn_type* type, void* value)
{
    while (world->newest_change.count <= (uint32_t)entity) {
        pni_push(world->newest_change, 0);
    }
    uint32_t* newest = &world->newest_change.items[(uint32_t)entity];
    for (uint32_t* link = newest; *link > world->changes_made;) {
        pni_change* older = &world->changes.items[*link - 1];
        if (older->type == type) {
            *link = older->earlier;
            break;
        }
        link = &older->earlier;
    }
    pni_push(world->changes, ((pni_change){kind, entity, type, value, *newest}));
    *newest = (uint32_t)world->changes.count;
}

// Makes the change with its hooks, now unless the world is locked.
static void request(pn_world* world, pni_change_kind kind, pn_entity entity, const pn_type* type)
{
    if (world->lock_depth > 0) {
        defer(world, kind, entity, type, NULL);
        return;
    }
    pni_lock(world);
    make_change(world, (pni_change){kind, entity, type});
    pni_unlock(world);
}

// The value is copied first, since it may lie in a table that is about to change.
static void* request_replacement(pn_world* world, pn_entity entity, const pn_type* type, const void* value)
{
    pni_type_learn(world, type);
    if (world->lock_depth > 0) {
        void* copy = pni_duplicate(type, pni_arena_alloc(&world->change_values, type->size), value);
        if (pn_has(world, entity, type)) {
            defer(world, PNI_CHANGE_REMOVE, entity, type, NULL);
        }
        defer(world, PNI_CHANGE_ADD, entity, type, copy);
        return copy;
    }
    void* copy = pni_duplicate(type, pni_resize(NULL, type->size), value);
    pni_lock(world);
    remove_now(world, entity, type);
    add_now(world, entity, type, copy);
    pni_unlock(world);
    free(copy);
    return pn_get(world, entity, type);
}

// NULL unless the entity has the component, and is to keep it.
static void* lasting(const pn_world* world, pn_entity entity, const pn_type* type)
{
    const pni_change* change = world->changes.count > 0 ? waiting_change(world, entity, type) : NULL;
    return change ? change->value : pni_stored(world, entity, type);
}

static void* overwrite(const pn_type* type, void* data, const void* value)
{
    void* copy = pni_duplicate(type, pni_resize(NULL, type->size), value);
    pn_struct_release(type, data);
    memcpy(data, copy, pni_copied_size(type));
    free(copy);
    return data;
}

// The calls themselves. Each goes straight to the tables when no lock and no hook is in the way.

void* pn_add(pn_world* world, pn_entity entity, const pn_type* type)
{
    if (!pni_record_of(world, entity)) {
        return NULL;
    }
    // A component that is about to be removed does not count, so its successor starts from the defaults.
    void* existing = lasting(world, entity, type);
    if (existing) {
        return existing;
    }
    int id = pni_type_learn(world, type);
    void* defaults = world->types[id].defaults;
    if (world->lock_depth > 0) {
        void* value = memcpy(pni_arena_alloc(&world->change_values, type->size), defaults, type->size);
        defer(world, PNI_CHANGE_ADD, entity, type, value);
        return value;
    }
    if (world->types[id].is_plain) {
        return insert(world, entity, table_of(world, entity), id, defaults);
    }
    pni_lock(world);
    add_now(world, entity, type, defaults);
    pni_unlock(world);
    return pn_get(world, entity, type);
}

void* pn_set(pn_world* world, pn_entity entity, const pn_type* type, const void* value)
{
    const pni_record* record = pni_record_of(world, entity);
    if (!record) {
        return NULL;
    }
    int id = pni_type_find(world, type);
    if (id >= 0 && world->types[id].is_plain && world->lock_depth == 0) {
        pni_table* table = table_of(world, entity);
        value = value ? value : world->types[id].defaults;
        if (table->columns[id]) {
            return memmove(pni_table_cell(world, table, id, record->row), value, type->size);
        }
        const pni_table* next = table->toggled[id];
        if (next && next->count < next->capacity) {
            return insert(world, entity, table, id, value);
        }
    }
    void* existing = type->set_in_place ? lasting(world, entity, type) : NULL;
    return existing ? overwrite(type, existing, value) : request_replacement(world, entity, type, value);
}

void pn_remove(pn_world* world, pn_entity entity, const pn_type* type)
{
    int id = pni_type_find(world, type);
    if (!pni_record_of(world, entity) || id < 0) {
        return;
    }
    if (world->lock_depth > 0 || !world->types[id].is_plain) {
        request(world, PNI_CHANGE_REMOVE, entity, type);
    } else if (table_of(world, entity)->columns[id]) {
        extract(world, entity, table_of(world, entity), id);
    }
}

void pn_entity_destroy(pn_world* world, pn_entity entity)
{
    if (!pni_record_of(world, entity)) {
        return;
    }
    pni_table* table = table_of(world, entity);
    bool is_guarded = world->overseer.guarded && table->columns[world->guarded_type];
    if (world->lock_depth > 0 || world->in_system || table->needs_release || is_guarded) {
        request(world, PNI_CHANGE_DESTROY, entity, NULL);
    } else {
        retire(world, entity, table);
    }
}

void pni_entity_discard(pn_world* world, pn_entity entity)
{
    if (pni_record_of(world, entity)) {
        request(world, PNI_CHANGE_DISCARD, entity, NULL);
    }
}

void pni_world_oversee(pn_world* world, const pni_overseer* overseer)
{
    world->overseer = *overseer;
    world->guarded_type = overseer->guarded ? pni_type_learn(world, overseer->guarded) : 0;
}

uint64_t pni_world_layout_version(const pn_world* world)
{
    return world->layout_version;
}
