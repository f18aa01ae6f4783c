// The inside of a world. Only src/ecs includes this.
#pragma once

#include "ecs/events.h"
#include "ecs/witness.h"
#include "ecs/world.h"

enum {
    PNI_TYPE_SLOT_BITS = 10, // a quarter full at most
    PNI_TYPE_SLOTS = 1 << PNI_TYPE_SLOT_BITS,
    PNI_MAX_TABLES = UINT16_MAX + 1,
    PNI_MASK_WORDS = PN_MAX_TYPES / 64,
};

typedef struct pni_type_info {
    const pn_type* type;
    size_t size;
    void* defaults;
    void* resource;
    void* stand_in; ///< What a failed pn_require returns.
    bool registered;
    bool needs_release; ///< It has an on_remove hook or owns text.
    bool is_plain;      ///< Adding and removing it only moves bytes.
} pni_type_info;

typedef struct pni_mask {
    uint64_t words[PNI_MASK_WORDS];
} pni_mask;

/// The entities that have exactly one set of components.
typedef struct pni_table {
    uint16_t index;
    uint32_t count;
    uint32_t capacity;
    uint32_t type_count;
    bool needs_release;
    pn_entity* entities;
    pni_mask mask;
    uint8_t types[PN_MAX_TYPES];
    char* columns[PN_MAX_TYPES];             ///< By type; NULL for one that the table lacks.
    struct pni_table* toggled[PN_MAX_TYPES]; ///< By type: the table with it added or taken away, once known.
} pni_table;

/// Where an entity lives, in few bytes, since finding a component is mostly waiting for this to be fetched.
/// A free record has its last generation negated, and links on through `row`. One that has used up its
/// generations is left out of that list.
typedef struct pni_record {
    int16_t generation;
    uint16_t table;
    uint32_t row;
} pni_record;

#define PNI_NONE UINT32_MAX

typedef enum pni_change_kind {
    PNI_CHANGE_ADD,
    PNI_CHANGE_REMOVE,
    PNI_CHANGE_DESTROY,
    PNI_CHANGE_DISCARD,
} pni_change_kind;

typedef struct pni_change {
    pni_change_kind kind;
    pn_entity entity;
    const pn_type* type;
    void* value;      ///< Of an add.
    uint32_t earlier; ///< Links an entity's changes, the newest of each type only, as `newest_change` does.
} pni_change;

typedef PNI_ARRAY(pni_timed_system) pni_systems;

typedef struct pni_event_hub {
    PNI_ARRAY(struct pni_channel*) channels;
    pn_listener newest_listener;
    int depth;
    bool overflowed; ///< The depth limit was met in the outermost send that is running.
    bool has_gaps;   ///< Listeners were removed during a send, and are still in their lists.
    pni_event_tap_fn* tap;
    void* tap_context;
} pni_event_hub;

/// What a game sets takes effect when the next tick begins, so that all of a tick has one length.
typedef struct pni_time {
    float scale; ///< Of the running tick; 0 in a pause.
    float next_scale;
    bool paused;
    double elapsed;
    float blend;
    bool is_rewinding;
} pni_time;

struct pn_world {
    PNI_ARRAY(pni_record) records; ///< In a block; see base/blocks.h.
    uint32_t first_free;
    size_t entity_count;

    PNI_ARRAY(pni_table*) tables;
    pni_map table_by_mask;

    int lock_depth; ///< While positive, structural changes go to `changes`.
    PNI_ARRAY(pni_change) changes;
    uint32_t changes_made;             ///< How many of them no longer wait.
    PNI_ARRAY(uint32_t) newest_change; ///< By an entity's index: a place in `changes`, from 1; or 0.
    pni_arena change_values;
    int open_iterators; ///< Each holds a lock.
    bool in_system;
    pni_entities doomed; ///< Destroyed when the running system returns.

    pni_overseer overseer;
    int guarded_type; ///< The index of its guarded type.
    uint64_t layout_version;
    pni_edits edits;
    pn_phase phase;
    float frame_seconds;
    pni_time time;
    bool scene_scope;

    size_t type_count;
    pni_type_info types[PN_MAX_TYPES];
    const pn_type* slot_types[PNI_TYPE_SLOTS]; ///< Hashed by address, and never iterated.
    uint8_t slot_ids[PNI_TYPE_SLOTS];
    PNI_ARRAY(const pn_type*) registered;
    PNI_ARRAY(const pn_type*) resources;

    pni_systems systems[PNI_PHASE_COUNT];
    bool unordered[PNI_PHASE_COUNT];
    size_t systems_added;
    double ticks_due; ///< The part of a tick that pn_world_update carries over.
    pni_event_hub events;
    PNI_ARRAY(struct pni_state_group*) states;
    PNI_ARRAY(struct pni_tracker*) trackers;
    struct pni_jobs* jobs;
    PNI_ARRAY(const pn_plugin*) plugins;

    pn_world_def settings;
    pni_log log;
    pni_witness witness;
    uint64_t random;
    int64_t ticks;
    bool stopped;
    int status;
};

static inline size_t pni_type_slot(const pn_world* world, const pn_type* type)
{
    size_t slot = (uint32_t)(uintptr_t)type * 0x9e3779b1u >> (32 - PNI_TYPE_SLOT_BITS);
    while (world->slot_types[slot] != type && world->slot_types[slot]) {
        slot = (slot + 1) % PNI_TYPE_SLOTS;
    }
    return slot;
}

/// The type's index in `types`, or -1 if the world has not met it.
static inline int pni_type_find(const pn_world* world, const pn_type* type)
{
    size_t slot = pni_type_slot(world, type);
    return world->slot_types[slot] ? world->slot_ids[slot] : -1;
}

/// The type's index in `types`, which is made if need be.
int pni_type_learn(pn_world* world, const pn_type* type);

/// NULL unless the entity is alive.
static inline pni_record* pni_record_of(const pn_world* world, pn_entity entity)
{
    uint32_t index = (uint32_t)entity;
    if (index >= world->records.count) {
        return NULL;
    }
    pni_record* record = &world->records.items[index];
    return record->generation == (int64_t)(entity >> 32) ? record : NULL;
}

static inline uint32_t pni_newest_change(const pn_world* world, pn_entity entity)
{
    return (uint32_t)entity < world->newest_change.count ? world->newest_change.items[(uint32_t)entity] : 0;
}

/// pn_get while changes wait.
void* pni_get_among_changes(const pn_world* world, pn_entity entity, const pn_type* type);

/// Runs the type's on_remove hook and frees its text. The world must be locked.
void pni_release(pn_world* world, const pn_type* type, pn_entity entity, void* data);

/// Moves a chunk, which starts as all zeros, on to the first match from `*next_table` up.
bool pni_query_next(pn_world* world, const pn_query* query, size_t* next_table, pn_chunk* chunk);

/// Moves the terms' pointers down their columns. One that is NULL stays so.
static inline void pni_skip_rows(const pn_type* const terms[PN_MAX_TERMS], void* columns[PN_MAX_TERMS],
                                 size_t rows)
{
    for (int i = 0; i < PN_MAX_TERMS && terms[i]; i++) {
        columns[i] = columns[i] ? (char*)columns[i] + rows * terms[i]->size : NULL;
    }
}

/// Gives up the locks of loops that were left early.
void pni_iterators_close(pn_world* world);

/// Whether the struct has text or lists.
bool pni_owns_memory(const pn_type* type);

/// Copies a whole struct over uninitialised memory, giving the copy text and lists of its own. NULL stands
/// for the defaults. Returns `to`.
void* pni_duplicate(const pn_type* type, void* to, const void* from);

/// Compares the fields, or the bytes of a type that has none.
bool pni_equal(const pn_type* type, const void* a, const void* b);

/// Drops the phase's removed systems and puts the rest in order, or else stops the world.
void pni_systems_order(pn_world* world, pn_phase phase);

/// Gives each group its next value.
void pni_states_apply(pn_world* world);
uint64_t pni_states_hash(const pn_world* world);
void pni_states_free(pn_world* world);

void pni_events_end_tick(pn_world* world);
void pni_events_end_scene(pn_world* world);
void pni_events_free(pn_world* world);

void pni_trackers_end_tick(pn_world* world);
void pni_trackers_free(pn_world* world);
