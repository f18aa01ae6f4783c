// The world: entities, their components, resources, and the systems that run each tick.
#pragma once

#include "pinion/type.h"

PN_BEGIN_C

/// How a world is made. Start from pn_world_defaults.
typedef struct pn_world_def {
    uint64_t seed;  ///< Of every random generator in the world.
    int tick_rate;  ///< Ticks a second.
    bool strict;    ///< A fault or a script error stops the world.
    bool hints;     ///< PN_LOG_HINT is shown.
    pn_log_fn* log; ///< NULL writes to stderr.
    void* log_context;
    int threads; ///< Of parallel queries, the caller's included; 0 is one for each core.
} pn_world_def;

/// Seed 0, 60 ticks a second, tolerant.
pn_world_def pn_world_defaults(void);

/// Makes a world with no plugins. A call that needs one which it lacks ends the process with a message.
pn_world* pn_world_create(const pn_world_def* def);

/// Removes every component, then the resources, newest first.
void pn_world_destroy(pn_world* world);

/// What the world was made with.
const pn_world_def* pn_world_settings(const pn_world* world);

/// The world's own random numbers, which follow from its seed.
uint64_t pn_random(pn_world* world);
float pn_random_between(pn_world* world, float from, float to);

/// Returns `value`, which a recording keeps; in a replay it returns what the same call did then. Pass it all
/// that the game learns from outside the engine, such as `time(NULL)`.
int64_t pn_recorded(pn_world* world, int64_t value);

// Entities and components
//
// Entities with the same set of components share a table with one dense column per type. A pointer to
// a component is therefore good only until the next add, remove or destroy in its world. Making an entity an
// actor adds a component, and an actor's becoming active or inactive removes or adds one.

/// The most component and resource types that one world can know.
#define PN_MAX_TYPES 256

/// An entity without components.
pn_entity pn_entity_create(pn_world* world);

/// Harmless on a dead entity. In a system the entity lasts until that system returns. An actor takes its
/// subtree with it; in a tick or a frame it is hidden and disabled first, leaves queries when the system
/// returns, and ends in the next cleanup.
void pn_entity_destroy(pn_world* world, pn_entity entity);

/// False for the null entity.
bool pn_entity_alive(const pn_world* world, pn_entity entity);
size_t pn_entity_count(const pn_world* world);

/// Lets scene files and scripts name the type, in place of any other of its name. It cannot have a field
/// named "type" or "enabled". A type used only from C needs no registration.
void pn_register(pn_world* world, const pn_type* type);

/// The registered types in their order, then NULL.
const pn_type* pn_registered(const pn_world* world, size_t index);

/// Adds a component with its defaults, or finds the one that is there. NULL for a dead entity.
void* pn_add(pn_world* world, pn_entity entity, const pn_type* type);

/// Adds a copy of `value`, with its text and lists, or the defaults if that is NULL. Start a value with
/// pn_struct_init, since a literal has zeros in place of the defaults.
///
/// A component that is there is removed first, so both hooks run; but a transform is `set_in_place`. NULL for
/// a dead entity.
void* pn_set(pn_world* world, pn_entity entity, const pn_type* type, const void* value);

/// NULL when the entity is dead or lacks the component.
void* pn_get(const pn_world* world, pn_entity entity, const pn_type* type);

/// pn_get for a component that must be there. If it is not, the world stops with an error, and the result
/// is a stand-in that is safe to read and write.
void* pn_require(pn_world* world, pn_entity entity, const pn_type* type);

/// Whether pn_get would find it. It is the test for a tag too.
bool pn_has(const pn_world* world, pn_entity entity, const pn_type* type);

/// Harmless if the entity lacks it.
void pn_remove(pn_world* world, pn_entity entity, const pn_type* type);

/// The entity's types in the order in which the world met them, then NULL.
const pn_type* pn_type_at(const pn_world* world, pn_entity entity, size_t index);

/// The tag of an actor that is not active. Queries pass over it unless they name it.
extern const pn_type pn_inactive_type;

// Changes
//
// As each tick ends, every component of a tracked type is compared with a copy from the tick before, so it
// does not matter who wrote to it, or how. The fields are compared, or the bytes of a type that has none.

/// The components that exist already count as added in the next tick to end.
void pn_track(pn_world* world, const pn_type* type);

/// Two lists that are borrowed from the world.
typedef struct pn_changes {
    const pn_entity* changed; ///< Their component is new, or has another value.
    size_t changed_count;
    const pn_entity* removed; ///< They lost the component, or were destroyed.
    size_t removed_count;
} pn_changes;

/// What the last completed tick changed, inactive actors included. Good until the next tick ends. Asking
/// about a type that is not tracked is a fault.
pn_changes pn_changes_read(pn_world* world, const pn_type* type);

/// Whether the entity is among `changed`.
bool pn_changed(pn_world* world, pn_entity entity, const pn_type* type);

// Resources: one value of a type per world, at an address that never changes.

/// Makes the resource with its defaults, or finds the one that is there.
void* pn_resource_add(pn_world* world, const pn_type* type);

/// NULL until it has been added.
void* pn_resource(const pn_world* world, const pn_type* type);

// Queries

/// The most types in each list of a query.
#define PN_MAX_TERMS 8

/// Entities that have each type of `with`, and none of `without`.
typedef struct pn_query {
    const pn_type* with[PN_MAX_TERMS]; ///< At least one. Unused terms are NULL.
    const pn_type* without[PN_MAX_TERMS];
    const pn_type* optional[PN_MAX_TERMS]; ///< With pn_inactive_type here, inactive actors match too.
} pn_query;

/// Matching entities that lie side by side.
typedef struct pn_chunk {
    size_t count;
    const pn_entity* entities;
    void* columns[PN_MAX_TERMS];  ///< In the order of `with`.
    void* optional[PN_MAX_TERMS]; ///< In the order of `optional`; NULL for a type that these entities lack.
    size_t first;                 ///< How many entities the chunks before this one hold.
} pn_chunk;

/// `chunk` and its columns are good for the length of the call.
typedef void pn_chunk_fn(pn_world* world, const pn_chunk* chunk, void* context);

/// Visits the matching tables in the order in which they were made. Adds, removes and destroys wait
/// until the outermost visit has ended. Until then pn_add and pn_get return the value that will be added,
/// which its on_add hook has yet to see, and what is to be removed or destroyed is still there.
void pn_each(pn_world* world, const pn_query* query, pn_chunk_fn* visit, void* context);

/// pn_each as a loop, one entity at a time:
///
///     PN_FOR_EACH (it, world, .with = {&position_type, &velocity_type}) {
///         position* place = it.components[0];
///     }
///
/// With GCC and Clang it may be left by `break` or `return`. With another compiler, call pn_iterator_close
/// first, or changes wait on until a system has returned.
#define PN_FOR_EACH(iterator, world, ...)                       \
    for (pn_iterator iterator PN_CLEANUP(pn_iterator_close) =   \
             pn_iterator_open((world), PNI_QUERY(__VA_ARGS__)); \
         pn_iterator_next(&(iterator));)
#ifdef __cplusplus
#define PNI_QUERY(...) (&static_cast<const pn_query&>(pn_query{__VA_ARGS__}))
#else
#define PNI_QUERY(...) (&(pn_query){__VA_ARGS__})
#endif

/// The entity that a loop has reached.
typedef struct pn_iterator {
    pn_entity entity;
    void* components[PN_MAX_TERMS]; ///< In the order of `with`.
    void* optional[PN_MAX_TERMS];   ///< In the order of `optional`; NULL for one that the entity lacks.

    struct {
        pn_world* world;
        pn_query query;
        const pn_entity *next, *end;
        size_t table;
    } internal;
} pn_iterator;

/// The iterator starts before the first entity. It must not outlast the system that opens it.
pn_iterator pn_iterator_open(pn_world* world, const pn_query* query);

/// After the last entity, closes the iterator and returns false.
bool pn_iterator_next(pn_iterator* iterator);

/// Harmless on one that is closed.
void pn_iterator_close(pn_iterator* iterator);

// Parallel queries

/// Where one chunk's visit leaves what it wants done to the world.
typedef struct pn_later pn_later;

/// Runs beside the visits of other chunks. It may write its own chunk, and read what no visit writes.
typedef void pn_parallel_fn(const pn_world* world, const pn_chunk* chunk, pn_later* later, void* context);

/// pn_each on the world's threads, which start when first needed. Where the tables are cut into chunks does
/// not depend on the number of threads, and what was left for later is done in the order of the chunks, so
/// the result does not either.
void pn_each_parallel(pn_world* world, const pn_query* query, pn_parallel_fn* visit, void* context);

/// pn_set, pn_remove and pn_entity_destroy, once every chunk has been visited. `value` is copied now.
void pn_later_set(pn_later* later, pn_entity entity, const pn_type* type, const void* value);
void pn_later_remove(pn_later* later, pn_entity entity, const pn_type* type);
void pn_later_destroy(pn_later* later, pn_entity entity);

/// For anything else, such as making entities or sending events. `call` gets a copy of `size` bytes of
/// `data`.
void pn_later_call(pn_later* later, pn_hook_fn* call, pn_entity entity, const void* data, size_t size);

// The schedule

/// The steps of a tick and then of a frame, in their order.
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
} pn_phase;

/// The most names in a system's `before`, and in its `after`.
#define PN_MAX_CONSTRAINTS 4

/// Its strings are borrowed for as long as the world has the system.
typedef struct pn_system {
    const char* name; ///< Shown by --stats. Systems that share a name are ordered and switched together.
    pn_phase phase;
    void (*run)(pn_world* world, void* context);
    void* context;

    /// Names of other systems. A cycle, or a constraint against the order of the phases, is an error.
    const char* before[PN_MAX_CONSTRAINTS];
    const char* after[PN_MAX_CONSTRAINTS];

    /// If set, the system runs only in this state. See states.h.
    struct {
        const char *group, *value;
    } when;
} pn_system;

/// Systems run by phase, then in the order in which they were added, except that one with constraints moves
/// as far as they need. One that is added during its own phase first runs the next time round.
void pn_system_add(pn_world* world, const pn_system* system);

/// Switches a system off, or on again. An unknown name is a fault.
void pn_system_set_enabled(pn_world* world, const char* name, bool enabled);

/// False for an unknown name.
bool pn_system_enabled(const pn_world* world, const char* name);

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

/// For a program with a loop of its own: runs every tick that has come due in `seconds`, however many, and
/// then one frame. What is left of a tick carries over. Returns false once the world has stopped.
bool pn_world_update(pn_world* world, float seconds);

/// The seconds of game time in the running frame, or else in a tick. See time.h.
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

PN_END_C
