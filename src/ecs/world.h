// What the rest of the engine may ask of a world beyond the public API.
#pragma once

#include "base/log.h"
#include "pinion/world.h"

#define PNI_PHASE_COUNT (PN_PHASE_RENDER + 1)

typedef struct pni_timed_system {
    pn_system system;
    double seconds; ///< In all of its runs.
    size_t serial;  ///< How many systems were added before it.
    bool of_scene;
    bool off;
    bool removed; ///< It leaves the list when its phase next begins.
} pni_timed_system;

/// NULL if no registered type has exactly this name.
const pn_type* pni_registered_named(const pn_world* world, const char* name);

/// The systems of a phase in their order, then NULL.
const pni_timed_system* pni_world_system(const pn_world* world, pn_phase phase, size_t index);

/// Between these no component moves: adds, removes and destroys wait for the outermost unlock.
void pni_lock(pn_world* world);
void pni_unlock(pn_world* world);

/// How the scene layer takes part in structural changes. It is called with the world locked.
typedef struct pni_overseer {
    void* context;
    const pn_type* guarded; ///< pn_entity_destroy hands an entity that has this to `destroy`.
    void (*destroy)(void* context, pn_entity entity);

    /// Called when a system has returned, with the world unlocked.
    void (*settle)(void* context);

    /// Of behaviours only: after the on_add hook, and before the on_remove hook of pn_remove.
    void (*added)(void* context, pn_entity entity, const pn_type* type);
    void (*removing)(void* context, pn_entity entity, const pn_type* type, void* data);
} pni_overseer;

void pni_world_oversee(pn_world* world, const pni_overseer* overseer);

/// pn_entity_destroy without the overseer.
void pni_entity_discard(pn_world* world, pn_entity entity);

static inline bool pni_is_behaviour(const pn_type* type)
{
    return type->start || type->fixed_update || type->update || type->late_update || type->destroy ||
           type->collision_enter || type->collision_exit || type->trigger_enter || type->trigger_exit ||
           type->collision_stay || type->trigger_stay || type->on_activity || type->on_input;
}

/// The resource of a plugin that a call needs. Without it the process ends, with the plugin's name.
void* pni_plugin_resource(const pn_world* world, const pn_type* type, const char* plugin);

bool pni_is_registered(const pn_world* world, const pn_type* type);

typedef PNI_ARRAY(pn_entity) pni_entities;

/// The index of every entity is below this.
size_t pni_entity_limit(const pn_world* world);

/// Whether a query for the type would find an entity.
bool pni_world_has_any(pn_world* world, const pn_type* type);

/// Every live entity, by index. The caller frees the items.
pni_entities pni_world_entities(const pn_world* world);

/// The pool of its threads. A job must not use it.
struct pni_jobs* pni_world_jobs(pn_world* world);

/// Goes up whenever a component may have moved in memory.
uint64_t pni_world_layout_version(const pn_world* world);

/// Two entities have the same only if they have the same types. -1 for a dead one.
int64_t pni_entity_table(const pn_world* world, pn_entity entity);

/// Lets an index of components stay current within one system without looking at them all again.
typedef struct pni_edits {
    bool watched;          ///< Set by the index. It is cleared when a system begins or ends.
    pni_entities entities; ///< What scripts and engine functions have written to since.

    /// If set, it hears of every edit, watched or not.
    void (*listen)(void* listener, pn_entity entity);
    void* listener;
} pni_edits;

pni_edits* pni_world_edits(pn_world* world);
void pni_note_edit(pn_world* world, pn_entity entity);

/// For an edit that moves nothing, and so concerns the listener alone.
void pni_tell_edit(pn_world* world, pn_entity entity);

/// The phase that is running, or PNI_PHASE_COUNT.
pn_phase pni_world_phase(const pn_world* world);

/// The length of a tick in game time, in double precision.
double pni_world_tick_seconds(const pn_world* world);

/// How far the moment that a frame shows lies from the tick before the last (0) to the last (1). It is 1
/// until it is set, and nothing in the simulation may depend on it.
float pni_world_blend(const pn_world* world);
void pni_world_set_blend(pn_world* world, float blend);

/// On while a client runs ticks again that it has run before, so that nothing is heard or seen twice.
bool pni_world_is_rewinding(const pn_world* world);
void pni_world_set_rewinding(pn_world* world, bool on);

/// Systems and listeners that are added while this is on, other than by a plugin, belong to the scene.
void pni_scene_scope_set(pn_world* world, bool on);

/// Removes those. Safe while a system runs.
void pni_scene_scope_clear(pn_world* world);

/// Takes back a stop with the status 0, so that a test can still use the world. It must not tick again.
void pni_world_revive(pn_world* world);

pni_log* pni_world_log(pn_world* world);

/// pn_log_at with a finished message, and lines of detail that may be NULL.
void pni_report(pn_world* world, pn_log_level level, const char* file, int line, const char* message,
                const char* detail);

/// An error without a file is reported at the line of the running script.
void pni_report_error(pn_world* world, pn_log_level level, const pn_error* error);

/// Ends a public call: if it is not `done`, its `cause` goes to `error`, or to the log if that is NULL.
bool pni_outcome(pn_world* world, bool done, const pn_error* cause, pn_error* error);

/// Ends the process with a message, for a mistake in a game's C that nothing can carry on from.
_Noreturn void pni_die(const char* format, ...) PN_PRINTF(1);
