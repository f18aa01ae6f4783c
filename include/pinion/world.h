// The world: entities, their components, resources, and the systems that run each tick.
#pragma once

#include "pinion/type.h"

typedef struct pn_world_def {
    uint64_t seed;  ///< Of every random generator in the world.
    int tick_rate;  ///< Ticks a second.
    bool strict;    ///< A fault or a script error stops the world.
    bool hints;     ///< PN_LOG_HINT is shown.
    pn_log_fn* log; ///< NULL writes to stderr.
    void* log_context;
} pn_world_def;

/// Seed 0, 60 ticks a second, tolerant.
pn_world_def pn_world_defaults(void);

/// Makes a world with no plugins.
pn_world* pn_world_create(const pn_world_def* def);

/// Removes every component, then the resources, newest first.
void pn_world_destroy(pn_world* world);

const pn_world_def* pn_world_settings(const pn_world* world);

// Entities and components
//
// Entities with the same set of components share a table with one dense column per type. A pointer to
// a component is therefore good only until the next add, remove or destroy in its world.

/// The most component and resource types that one world can know.
#define PN_MAX_TYPES 256

pn_entity pn_entity_create(pn_world* world);

/// Harmless on a dead entity. An actor takes its subtree with it; in a tick or a frame it is hidden and
/// disabled first, and ends in the next cleanup.
void pn_entity_destroy(pn_world* world, pn_entity entity);

bool pn_entity_alive(const pn_world* world, pn_entity entity);
size_t pn_entity_count(const pn_world* world);

/// Lets scene files and scripts name the type. A type used only from C needs no registration.
void pn_register(pn_world* world, const pn_type* type);

/// The registered types in their order, then NULL.
const pn_type* pn_registered(const pn_world* world, size_t index);

/// Adds a component with its defaults, or finds the one that is there. NULL for a dead entity.
void* pn_add(pn_world* world, pn_entity entity, const pn_type* type);

/// NULL when the entity is dead or lacks the component.
void* pn_get(const pn_world* world, pn_entity entity, const pn_type* type);

void pn_remove(pn_world* world, pn_entity entity, const pn_type* type);

/// The entity's types in the order in which the world met them, then NULL.
const pn_type* pn_type_at(const pn_world* world, pn_entity entity, size_t index);

/// The tag of an actor that is not active. Queries pass over it unless they name it.
extern const pn_type pn_inactive_type;

// Resources: one value of a type per world, at an address that never changes.

/// Makes the resource with its defaults, or finds the one that is there.
void* pn_resource_add(pn_world* world, const pn_type* type);

/// NULL until it has been added.
void* pn_resource(const pn_world* world, const pn_type* type);

// Queries

#define PN_MAX_TERMS 8

typedef struct pn_query {
    const pn_type* with[PN_MAX_TERMS]; ///< At least one. Unused terms are NULL.
    const pn_type* without[PN_MAX_TERMS];
} pn_query;

/// The matching entities of one table.
typedef struct pn_chunk {
    size_t count;
    const pn_entity* entities;
    void* columns[PN_MAX_TERMS]; ///< In the order of `with`.
} pn_chunk;

typedef void pn_chunk_fn(pn_world* world, const pn_chunk* chunk, void* context);

/// Visits the matching tables in the order in which they were made. Adds, removes and destroys wait
/// until the outermost visit has ended. Until then pn_add and pn_get return the value that will be added,
/// which its on_add hook has yet to see, and what is to be removed or destroyed is still there.
void pn_each(pn_world* world, const pn_query* query, pn_chunk_fn* visit, void* context);

// The schedule

typedef enum pn_phase {
    PN_PHASE_INPUT,     ///< Input is latched.
    PN_PHASE_LOAD,      ///< A pending scene change.
    PN_PHASE_START,     ///< OnStart.
    PN_PHASE_UPDATE,    ///< OnUpdate, and gameplay systems.
    PN_PHASE_LATE,      ///< OnLateUpdate.
    PN_PHASE_CLEANUP,   ///< OnDestroy, deferred adds and removes, subscriptions, hot reload.
    PN_PHASE_PHYSICS,   ///< The physics step and its contact callbacks.
    PN_PHASE_TRANSFORM, ///< Everything has moved.
    PN_PHASE_SEND,      ///< The tick's results leave the simulation.
    PN_PHASE_FRAME,     ///< Once per drawn frame, outside the tick.
    PN_PHASE_RENDER,    ///< Likewise, last.
    PN_PHASE_COUNT,
} pn_phase;

typedef struct pn_system {
    const char* name; ///< Borrowed. Shown by --stats.
    pn_phase phase;
    void (*run)(pn_world* world, void* context);
    void* context;
} pn_system;

/// Systems run by phase, then in the order in which they were added.
void pn_system_add(pn_world* world, const pn_system* system);

/// Registers types, and adds resources and systems. It installs the plugins that it needs first.
typedef struct pn_plugin {
    const char* name;
    void (*build)(pn_world* world);
} pn_plugin;

/// Builds the plugin unless the world already has it.
void pn_plugin_add(pn_world* world, const pn_plugin* plugin);

/// Runs the phases up to PN_PHASE_SEND. Returns false, as soon as it happens, once the world has stopped.
bool pn_world_tick(pn_world* world);

/// Runs PN_PHASE_FRAME and PN_PHASE_RENDER, for a frame of this length.
void pn_world_frame(pn_world* world, float seconds);

/// The seconds in the running frame, or else in a tick.
float pn_world_delta(const pn_world* world);

/// The number of the running tick, from 0. Between ticks, how many have completed.
int64_t pn_world_ticks(const pn_world* world);

/// No further system or callback runs. The first nonzero status stays.
void pn_world_stop(pn_world* world, int status);
bool pn_world_stopped(const pn_world* world);
int pn_world_status(const pn_world* world);

// Diagnostics. A message is shown once; its repeats are counted, and reported when the world ends.

/// Reports at the line of the running script, if there is one.
void pn_log(pn_world* world, pn_log_level level, const char* format, ...) PN_PRINTF(3);

/// `file` may be NULL and `line` 0.
void pn_log_at(pn_world* world, pn_log_level level, const char* file, int line, const char* format, ...)
    PN_PRINTF(5);
