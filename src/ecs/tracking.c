// Finds changed components by comparing them with copies, since systems write to columns unseen.
#include "ecs/field.h"
#include "ecs/storage.h"

typedef struct entry {
    pn_entity entity;
    bool seen; // in the comparison that is running
    bool changed;
} entry;

typedef struct pni_tracker {
    const pn_type* type;
    bool owns_memory;
    PNI_ARRAY(entry) entries;
    PNI_ARRAY(char) copies;     // one for each entry
    PNI_ARRAY(uint32_t) places; // by an entity's index: its entry, from 1; or 0
    pni_entities changed, removed;
} pni_tracker;

static pni_tracker* find_tracker(const pn_world* world, const pn_type* type)
{
    for (size_t i = 0; i < world->trackers.count; i++) {
        if (world->trackers.items[i]->type == type) {
            return world->trackers.items[i];
        }
    }
    return NULL;
}

void pn_track(pn_world* world, const pn_type* type)
{
    if (!find_tracker(world, type)) {
        pni_tracker* tracker = pni_alloc(sizeof *tracker);
        tracker->type = type;
        tracker->owns_memory = pni_owns_memory(type);
        pni_push(world->trackers, tracker);
    }
}

static const pni_tracker* known_tracker(pn_world* world, const pn_type* type)
{
    const pni_tracker* tracker = find_tracker(world, type);
    if (!tracker) {
        pn_log(world, PN_LOG_FAULT, "changes to %s are not known; call pn_track first", type->name);
    }
    return tracker;
}

pn_changes pn_changes_read(pn_world* world, const pn_type* type)
{
    const pni_tracker* self = known_tracker(world, type);
    if (!self) {
        return (pn_changes){0};
    }
    return (pn_changes){self->changed.items, self->changed.count, self->removed.items, self->removed.count};
}

// The entry at the entity's index, which may be that of an earlier generation.
static entry* entry_near(const pni_tracker* self, pn_entity entity)
{
    uint32_t place = (uint32_t)entity < self->places.count ? self->places.items[(uint32_t)entity] : 0;
    return place ? &self->entries.items[place - 1] : NULL;
}

bool pn_changed(pn_world* world, pn_entity entity, const pn_type* type)
{
    const pni_tracker* self = known_tracker(world, type);
    const entry* found = self ? entry_near(self, entity) : NULL;
    return found && found->entity == entity && found->changed;
}

static void* copy_of(const pni_tracker* self, const entry* one)
{
    return self->copies.items + (size_t)(one - self->entries.items) * self->type->size;
}

static entry* add_entry(pni_tracker* self, pn_entity entity)
{
    while (self->places.count <= (uint32_t)entity) {
        pni_push(self->places, 0);
    }
    pni_push(self->entries, (entry){entity});
    pni_reserve(self->copies, self->entries.count * self->type->size + 1);
    self->places.items[(uint32_t)entity] = (uint32_t)self->entries.count;
    return &self->entries.items[self->entries.count - 1];
}

static void drop_entry(pni_tracker* self, entry* one)
{
    pni_push(self->removed, one->entity);
    pn_struct_release(self->type, copy_of(self, one));
    const entry* last = &self->entries.items[--self->entries.count];
    self->places.items[(uint32_t)last->entity] = (uint32_t)(one - self->entries.items) + 1;
    self->places.items[(uint32_t)one->entity] = 0;
    memmove(copy_of(self, one), copy_of(self, last), self->type->size);
    *one = *last;
}

// Brings the copy up to date, and tells whether it differed.
static bool refresh(const pni_tracker* self, void* copy, const void* data)
{
    if (!self->owns_memory && memcmp(copy, data, self->type->size) == 0) {
        return false;
    }
    bool differs = !pni_equal(self->type, copy, data);
    if (!self->owns_memory) {
        memcpy(copy, data, self->type->size);
    } else if (differs) {
        pn_struct_release(self->type, copy);
        pni_duplicate(self->type, copy, data);
    }
    return differs;
}

static void compare(pni_tracker* self, pn_entity entity, const void* data)
{
    entry* one = entry_near(self, entity);
    if (one && one->entity == entity) {
        one->changed = refresh(self, copy_of(self, one), data);
    } else {
        if (one) {
            drop_entry(self, one);
        }
        one = add_entry(self, entity);
        pni_duplicate(self->type, copy_of(self, one), data);
        one->changed = true;
    }
    one->seen = true;
    if (one->changed) {
        pni_push(self->changed, entity);
    }
}

static void compare_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world;
    pni_tracker* self = context;
    for (size_t row = 0; row < chunk->count; row++) {
        compare(self, chunk->entities[row], (const char*)chunk->columns[0] + row * self->type->size);
    }
}

void pni_trackers_end_tick(pn_world* world)
{
    for (size_t i = 0; i < world->trackers.count; i++) {
        pni_tracker* self = world->trackers.items[i];
        self->changed.count = 0;
        self->removed.count = 0;
        pn_each(world, &(pn_query){.with = {self->type}, .optional = {&pn_inactive_type}}, compare_chunk,
                self);
        for (size_t j = 0; j < self->entries.count;) {
            if (self->entries.items[j].seen) {
                self->entries.items[j++].seen = false;
            } else {
                drop_entry(self, &self->entries.items[j]);
            }
        }
    }
}

void pni_trackers_free(pn_world* world)
{
    for (size_t i = 0; i < world->trackers.count; i++) {
        pni_tracker* self = world->trackers.items[i];
        for (size_t j = 0; j < self->entries.count; j++) {
            pn_struct_release(self->type, copy_of(self, &self->entries.items[j]));
        }
        free(self->entries.items);
        free(self->copies.items);
        free(self->places.items);
        free(self->changed.items);
        free(self->removed.items);
        free(self);
    }
    free(world->trackers.items);
}
