// The actors of a world, and the order in which their components take turns.
//
// A *part* is one component of one actor: a script instance, or a C struct in the world's tables.
// Its *kind* is the script or the pn_type that it is made from.
#pragma once

#include "assets/assets.h"
#include "base/value.h"
#include "ecs/world.h"
#include "pinion/scene.h"

typedef enum pni_callback {
    PNI_CALL_START,
    PNI_CALL_UPDATE,
    PNI_CALL_LATE_UPDATE,
    PNI_CALL_DESTROY,
    PNI_CALL_COLLISION_ENTER,
    PNI_CALL_COLLISION_EXIT,
    PNI_CALL_TRIGGER_ENTER,
    PNI_CALL_TRIGGER_EXIT,
    PNI_CALL_COUNT,
} pni_callback;

typedef struct pni_kind {
    char* name;
    const pn_type* type; ///< NULL for a script.
    char* path;          ///< Of a script.
    int handle;          ///< The script host's own.
    bool uncontested;    ///< Of a built-in type: a script of its name was looked for, and there is none.
} pni_kind;

typedef enum pni_part_state {
    PNI_PART_ADDED,   ///< Hidden until the next cleanup.
    PNI_PART_WAITING, ///< Starts in the next start phase.
    PNI_PART_RUNNING,
    PNI_PART_ENDED, ///< It has had its destroy callback, and is about to be freed.
} pni_part_state;

typedef struct pni_part {
    const pni_kind* kind;
    int handle;    ///< The script host's own; 0 until it has one.
    uint8_t state; ///< A pni_part_state.
    bool enabled;  ///< Of a built-in part. A script keeps its own.
    bool removed;  ///< Hidden from lookups.
    bool doomed;   ///< Its destroy callback is due.
    pn_entity actor;
    pn_entity holder; ///< The entity with a built-in part's struct.
    int64_t actor_id;
    uint64_t serial;
    char key[];
} pni_part;

typedef PNI_ARRAY(pni_part*) pni_parts;

typedef struct pni_actor {
    int64_t id;
    pni_parts parts; ///< By key, except that added ones wait at the end.
    struct pni_namesakes* namesakes;
    pn_entity previous_namesake;
    pn_entity next_namesake;
    int handle; ///< The script host's own; 0 until it has one.
    bool findable;
    bool destroyed;
    bool kept;
    bool untidy; ///< `parts` is out of order, or holds ended ones.
} pni_actor;

extern const pn_type pni_actor_type;

/// A JSON object, and the file that it is in.
typedef struct pni_source {
    const pni_value* value;
    const char* file;
} pni_source;

/// Originals and their copies, in turn.
typedef struct pni_clone {
    pni_entities actors;
    pni_parts parts;
} pni_clone;

/// How the stage reaches a scripting language.
typedef struct pni_script_host {
    void* context;

    /// Runs the kind's file.
    bool (*load)(void* context, pni_kind* kind, pn_error* error);

    /// Makes a script part's instance, which is enabled and has no fields of its own.
    void (*create)(void* context, pni_part* part);

    /// Sets the field that the member's key names. References are in their live form, and all that they lead
    /// to has been created.
    void (*assign)(void* context, pni_part* part, const pni_value* member);

    /// The instance's own fields as an object in the order of its keys, with references in their live form.
    /// `enabled` is there only when it is false.
    pni_value (*capture)(void* context, pni_part* part, pni_arena* arena);

    /// Gives the new instances of a clone the fields of the old, with what is in the clone for what was
    /// cloned.
    void (*copy)(void* context, const pni_clone* clone);

    /// Calls `method(self, emitter, other)` if the instance is enabled. False if it has no such function.
    bool (*invoke)(void* context, pni_part* part, const char* method, pn_entity emitter, pn_entity other);
    void (*disable)(void* context, pni_part* part);

    /// Calls the script parts at the start of the list, up to the first built-in one, and returns their
    /// number.
    size_t (*call)(void* context, pni_part* const* parts, size_t count, pni_callback callback,
                   const pn_contact* contact);

    /// Called for parts and actors that have a handle, while they can still be read.
    void (*release_part)(void* context, pni_part* part);
    void (*release_actor)(void* context, pn_entity actor);
} pni_script_host;

typedef struct pni_stage {
    pn_world* world;
    pni_script_host host; ///< All NULL in a world without scripts.

    PNI_ARRAY(pni_kind*) kinds;
    pni_map kind_by_name;
    pni_map kind_by_path;
    pni_map namesakes;

    pni_parts added;
    pni_parts waiting;
    pni_parts running; ///< In turn order.
    pni_parts doomed;
    PNI_ARRAY(pn_entity) destroyed;

    int64_t next_actor_id;
    int64_t first_unstarted_id;
    uint64_t next_serial;
    uint64_t next_added_key;

    char* scene;
    char* next_scene;
    pn_error next_scene_place; ///< Where the change was asked for.
} pni_stage;

pni_stage* pni_stage_of(const pn_world* world);

// kind.c

extern const pni_shelf pni_script_shelf;

/// A game's script wins over a built-in type of the same name. It is loaded at its first use.
const pni_kind* pni_kind_load(pni_stage* stage, const char* name, pn_error* error);

/// NULL unless the kind has been used.
const pni_kind* pni_kind_find(const pni_stage* stage, const char* name, size_t length);
const pni_kind* pni_kind_of_type(pni_stage* stage, const pn_type* type);
void pni_kinds_free(pni_stage* stage);

// actor.c

/// An actor without a transform.
pn_entity pni_actor_create(pni_stage* stage, const char* name);

/// Gives a new actor a part that starts with it. Keys must come in order.
pni_part* pni_part_create(pni_stage* stage, pn_entity actor, const pni_kind* kind, const char* key);

/// Adds a part at run time, under the next key of "r0", "r1"... NULL for a dead actor.
pni_part* pni_part_add(pni_stage* stage, pn_entity actor, const pni_kind* kind);
void pni_part_remove(pni_stage* stage, pni_part* part);

/// Hides the actor and its subtree, and disables their parts. The next cleanup phase ends them.
void pni_actor_destroy(pn_world* world, pn_entity actor);

/// Disables the actor's parts and marks it for the next cleanup, but leaves it findable.
void pni_actor_doom(pni_stage* stage, pn_entity actor);

static inline bool pni_part_visible(const pni_part* part)
{
    return part->state != PNI_PART_ADDED && !part->removed;
}

/// The entity that holds the actor's first component of the type that has not been removed, or null.
pn_entity pni_actor_first(const pn_world* world, pn_entity actor, const pn_type* type);

// turns.c

void pni_turns_build(pni_stage* stage);

/// Runs the destroy callbacks that are due, and frees their parts and actors.
void pni_turns_end_doomed(pni_stage* stage);

/// Sends a contact callback to the actor's running scripts.
void pni_actor_notify(pni_stage* stage, pn_entity actor, pni_callback callback, const pn_contact* contact);

// spawn.c

/// Makes the actor of a scene entry or a template. With `error` NULL, every fault is logged at `level`.
pn_entity pni_spawn(pni_stage* stage, pni_source entry, pn_log_level level, pn_error* error);

// scene.c

/// Adds the actors of a scene file, logging every fault.
void pni_scene_spawn(pni_stage* stage, const char* path);
