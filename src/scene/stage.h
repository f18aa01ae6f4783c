// The actors of a world, and the order in which their components take turns.
//
// A *part* is one component of one actor: a script instance, or a C struct in the world's tables.
// Its *kind* is the script or the pn_type that it is made from.
#pragma once

#include "assets/assets.h"
#include "base/value.h"
#include "ecs/digest.h"
#include "ecs/world.h"
#include "pinion/scene.h"
#include "scene/nodes.h"

typedef enum pni_callback {
    PNI_CALL_START,
    PNI_CALL_UPDATE,
    PNI_CALL_LATE_UPDATE,
    PNI_CALL_DESTROY,
    PNI_CALL_COLLISION_ENTER,
    PNI_CALL_COLLISION_EXIT,
    PNI_CALL_TRIGGER_ENTER,
    PNI_CALL_TRIGGER_EXIT,
    PNI_CALL_COLLISION_STAY,
    PNI_CALL_TRIGGER_STAY,
    PNI_CALL_COUNT,
} pni_callback;

typedef struct pni_kind {
    char* name;
    const pn_type* type; ///< NULL for a script.
    char* path;          ///< Of a script.
    int handle;          ///< The script host's own.
    uint32_t net_kind;   ///< Its place in the network's schema, from 1; or 0.
    bool uncontested;    ///< Of a built-in type: a script of its name was looked for, and there is none.
} pni_kind;

typedef enum pni_part_state {
    PNI_PART_ADDED,   ///< Hidden until the next cleanup.
    PNI_PART_WAITING, ///< Starts in the next start phase.
    PNI_PART_RUNNING,
    PNI_PART_ENDING, ///< A built-in part whose destroy hook has been called.
    PNI_PART_ENDED,  ///< It belongs to no actor any more, and is about to be freed.
} pni_part_state;

typedef struct pni_part {
    const pni_kind* kind;
    int handle;             ///< The script host's own; 0 until it has one.
    uint8_t state;          ///< A pni_part_state.
    bool enabled;           ///< Of a built-in part. A script keeps its own.
    bool removed;           ///< Hidden from lookups.
    bool doomed;            ///< Its destroy callback is due.
    bool dormant;           ///< It takes no turns: its actor is inactive, or it has a start to catch up on.
    bool start_due;         ///< Its actor was inactive at its start.
    bool started;           ///< Of a built-in part.
    bool erased;            ///< A script that ends unstarted, and gets no callback.
    uint32_t resting_place; ///< Among the stage's resting parts, from 1; or 0.
    pn_entity actor;
    pn_entity holder; ///< The entity with a built-in part's struct. Null once C code has removed that.
    int64_t actor_id;
    uint64_t serial;
    char key[];
} pni_part;

typedef PNI_ARRAY(pni_part*) pni_parts;

typedef struct pni_children {
    pn_entity first, last;
} pni_children;

/// Who has the last word on an actor. Only a client has any that are not its own.
typedef enum pni_standing {
    PNI_OWN,
    PNI_PUPPET,    ///< The server. It is shown as it was there a moment ago.
    PNI_PREDICTED, ///< The server too, but it is moved here, ahead of time.
} pni_standing;

typedef struct pni_actor {
    int64_t id;
    pni_parts parts; ///< By key, except that added ones wait at the end.
    struct pni_namesakes* namesakes;
    pn_entity previous_namesake;
    pn_entity next_namesake;
    char* tag;

    /// A destroyed actor leaves its parent's children at once, but still knows its parent.
    pn_entity parent;
    pn_entity previous_sibling, next_sibling;
    pni_children children;

    char* file_id;             ///< What a file calls it; or, if it is `born`, what its template does.
    uint64_t fingerprint;      ///< Of its entry in a scene, if that has no id.
    const char* template_name; ///< Owned by the stage, or NULL.
    uint32_t children_version; ///< Goes up whenever its list of children changes.
    uint32_t edition;          ///< Of the templates that it was made from.
    int handle;                ///< The script host's own; 0 until it has one.
    uint32_t mark;             ///< Follows from its place in its scene or template, on every peer; or 0.
    int32_t owner;             ///< A player, or 0.
    uint8_t standing;          ///< A pni_standing.
    bool born;   ///< It came with the template of an ancestor, and still has the parent that it had there.
    bool listed; ///< Among its parent's children.
    bool disabled;
    bool inactive;
    bool findable;
    bool destroyed;
    bool kept;
    bool may_listen; ///< It has had a script or a behaviour.
    bool untidy;     ///< `parts` is out of order, or holds ended ones.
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

    /// The kind of default that the kind's own table gives the field, or PNI_NULL for none. May be NULL.
    pni_value_kind (*declares)(void* context, const pni_kind* kind, const char* field);

    /// Makes a script part's instance, which is enabled and has no fields of its own.
    void (*create)(void* context, pni_part* part);

    /// Sets the field that the member's key names. References are in their live form, and all that they lead
    /// to has been created.
    void (*assign)(void* context, pni_part* part, const pni_value* member);

    /// The instance's own fields as an object in the order of its keys, with references in their live form.
    /// `enabled` is there only when it is false.
    bool (*capture)(void* context, pni_part* part, pni_arena* arena, pni_value* fields, pn_error* error);

    /// One field likewise, which may be its type's default. It is null if `field` cannot be captured.
    bool (*read)(void* context, const pni_part* part, const char* field, pni_arena* arena, pni_value* value,
                 pn_error* error);

    /// The names that the kind lists as `replicated`.
    bool (*replicated)(void* context, const pni_kind* kind, pni_names* fields, pn_error* error);

    /// Calls OnInput, unless `player` is 0. False if the instance has no such function.
    bool (*input)(void* context, pni_part* part, int player);

    /// Notes the instance's own fields, or puts back what it has noted but for those that are `spared`.
    void (*set_aside)(void* context, const pni_part* part);
    void (*take_back)(void* context, const pni_part* part, const pni_names* spared);

    /// Warns of state that the kind's instances share, and that a save would seem to hold.
    void (*warn_of_unsaved)(void* context, const pni_kind* kind);

    /// Gives the new instances of a clone the fields of the old, with what is in the clone for what was
    /// cloned.
    void (*copy)(void* context, const pni_clone* clone);

    /// Adds the language's own state, such as its random generator. In a round, a table that several
    /// instances share is hashed with the first of them.
    void (*digest)(void* context, pni_digest* digest, bool begins_round);

    /// Of the instance's own fields, and all that they lead to. It changes nothing.
    uint64_t (*hash)(void* context, const pni_part* part);

    /// Calls `method(self, emitter, other)` if the instance is enabled. False if it has no such function.
    bool (*invoke)(void* context, pni_part* part, const char* method, pn_entity emitter, pn_entity other);
    void (*disable)(void* context, pni_part* part);

    /// Calls the script parts at the start of the list, up to the first built-in one, and returns their
    /// number.
    size_t (*call)(void* context, pni_part* const* parts, size_t count, pni_callback callback,
                   const pn_contact* contact);

    /// Told of each signal, before any method is called for it. May be NULL.
    void (*hear)(void* context, pn_entity emitter, const char* signal, pn_entity other);

    /// Ends what runs on behalf of the parts and actors that are about to end. May be NULL.
    void (*end_orphans)(void* context);

    /// Called for parts and actors that have a handle, while they can still be read.
    void (*release_part)(void* context, pni_part* part);
    void (*release_actor)(void* context, pn_entity actor);
} pni_script_host;

typedef struct pni_stage {
    pn_world* world;
    /// If set, it is called after these parts' destroy callbacks, while they and the destroyed actors are
    /// still there.
    void (*before_ending)(pn_world* world, const pni_parts* parts);

    /// Whether an actor is drawn on the screen, where it moves in a pause too. NULL in a world that draws
    /// none.
    bool (*is_on_screen)(const pn_world* world, pn_entity actor);

    /// If set, it is called when the scene has changed. The new scene's actors have ids from `first_id` on.
    void (*entered)(pn_world* world, int64_t first_id);

    pni_script_host host; ///< All NULL in a world without scripts.
    pni_model_host models;

    PNI_ARRAY(pni_kind*) kinds;
    pni_map kind_by_name;
    pni_map kind_by_path;
    pni_map namesakes;
    pni_map template_names;
    pni_map built_scenes;

    pni_children top_level;
    PNI_ARRAY(bool) has_parent; ///< By the index of an actor's entity.
    uint64_t
        hierarchy_version; ///< Goes up whenever an actor that has a parent or children gains or loses one.

    pni_parts added;
    pni_parts waiting;
    pni_parts running;  ///< In turn order.
    pni_parts resting;  ///< Running too, but plain data that takes no turns. In no order.
    pni_parts awakened; ///< Their start may be due.
    pni_parts doomed;
    pni_parts ended; ///< Still in the lists above, until the next sweep.
    PNI_ARRAY(pn_entity) destroyed;
    size_t settled; ///< How many of `destroyed` have left the queries.

    int64_t next_actor_id;
    int64_t first_unstarted_id;
    uint64_t next_serial;
    uint32_t next_draw_serial;
    uint64_t next_added_key;
    bool has_loaded_added_keys; ///< A file has used a key such as "r0".
    int signal_depth;
    bool signals_run_away;

    bool unplayed; ///< The scene has been loaded ahead of the first tick.
    bool is_late;  ///< The first scene has been put off, and is to replace nothing.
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

/// NULL for an entity that is no actor. The on_remove hooks of an entity's other components may run after its
/// actor has been forgotten, and get NULL too.
static inline pni_actor* pni_actor_get(const pn_world* world, pn_entity entity)
{
    pni_actor* actor = pn_get(world, entity, &pni_actor_type);
    return actor && actor->namesakes ? actor : NULL;
}

/// False from the moment that an actor is destroyed. Unlike pn_actor_alive, it takes a plain entity too.
bool pni_is_present(const pn_world* world, pn_entity entity);

/// An actor without a transform.
pn_entity pni_actor_create(pni_stage* stage, const char* name);

/// Makes the entity an actor unless it is one. NULL for one that is dead or destroyed.
pni_actor* pni_actor_promote(pn_world* world, pn_entity entity);

/// Hides the actor and its subtree, and disables their parts. The next cleanup phase ends them. It does
/// nothing to an actor that is not the world's own.
void pni_actor_destroy(pn_world* world, pn_entity actor);

/// The same for any actor, even a shelved one. Its scripts that have not started get no callback.
void pni_actor_erase(pn_world* world, pn_entity actor);

/// Disables the actor, and takes it and its subtree out of the scene, where nothing finds or saves them. It
/// can still be cloned.
void pni_actor_shelve(pn_world* world, pn_entity actor);

/// Of the actor, or else of the nearest ancestor that has one.
int pni_actor_owner(const pn_world* world, pn_entity actor);
pni_standing pni_actor_standing(const pn_world* world, pn_entity actor);

/// Whether the entity's own actor is a server's.
bool pni_is_remote(const pn_world* world, pn_entity entity);

/// Disables this one actor's parts and marks it for the next cleanup, but leaves it findable.
void pni_actor_doom(pni_stage* stage, pn_entity actor);

/// Takes the actors that have been destroyed out of queries. For the world's overseer.
void pni_actors_settle(void* stage);

/// Takes it out of the lists of names and of siblings.
void pni_actor_hide(pni_stage* stage, pni_actor* actor);

// hierarchy.c

/// Appends an unlisted actor to the children of `parent`, which may be null.
void pni_actor_link(pni_stage* stage, pn_entity actor, pn_entity parent);
void pni_actor_unlink(pni_stage* stage, pni_actor* actor);

/// Moves it before a sibling, or with a null one to the end.
void pni_actor_put_before(pni_stage* stage, pn_entity actor, pn_entity sibling);

/// Far quicker than reading the actor, for a pass over many.
static inline bool pni_actor_has_parent(const pni_stage* stage, pn_entity actor)
{
    return stage->has_parent.items[(uint32_t)actor];
}

/// The actor after `actor` in pre-order, below `root`; or null. Without `descend`, its subtree is passed
/// over.
pn_entity pni_actor_after(const pn_world* world, pn_entity root, pn_entity actor, bool descend);

/// Brings the activity of the actor and its subtree into line with their flags.
void pni_actor_refresh_activity(pni_stage* stage, pn_entity actor);

/// The on_remove hook of a transform.
void pni_transform_removed(pn_world* world, pn_entity entity, void* data);

// parts.c

/// Gives an actor a part that starts in the next start phase.
pni_part* pni_part_create(pni_stage* stage, pn_entity actor, const pni_kind* kind, const char* key);

/// Adds a part at run time, under the next key of "r0", "r1"... NULL for a dead actor.
pni_part* pni_part_add(pni_stage* stage, pn_entity actor, const pni_kind* kind);
void pni_part_set_enabled(const pn_world* world, pni_part* part, bool enabled);
void pni_part_remove(pni_stage* stage, pni_part* part);
void pni_part_doom(pni_stage* stage, pni_part* part);

/// Brings the parts into line with the registered components that C code has added or removed.
void pni_actor_adopt(pni_stage* stage, pn_entity actor);

/// The part whose struct the entity holds, even a removed one; or NULL.
pni_part* pni_part_holding(const pn_world* world, pn_entity holder, const pn_type* type);

static inline bool pni_part_visible(const pni_part* part)
{
    return part->state != PNI_PART_ADDED && !part->removed;
}

/// The entity that holds the actor's first component of the type that has not been removed, or null.
pn_entity pni_actor_first(const pn_world* world, pn_entity actor, const pn_type* type);

/// For the world's overseer.
void pni_behaviour_added(void* stage, pn_entity entity, const pn_type* type);
void pni_behaviour_removing(void* stage, pn_entity entity, const pn_type* type, void* data);

// turns.c

void pni_turns_build(pni_stage* stage);

/// Runs the destroy callbacks that are due, and ends their parts and actors.
void pni_turns_end_doomed(pni_stage* stage);

/// Sends a contact callback to the actor's running parts, and emits its signal.
void pni_actor_notify(pni_stage* stage, pn_entity actor, pni_callback callback, const pn_contact* contact);

// signals.c

/// The two halves of pn_signal_emit: telling the scripts that wait for it, and calling what is connected.
void pni_signal_announce(pn_world* world, pn_entity emitter, const char* signal, pn_entity other);
void pni_signal_send(pn_world* world, pn_entity emitter, const char* signal, pn_entity other);

/// Calls the method of the signal's name on those of the actor's own scripts that have one, and then emits
/// the signal. `emitter` may be a hidden entity.
void pni_signal_raise(pn_world* world, pn_entity emitter, const char* signal, pn_entity other);

// digest.c

/// Makes the digest that of one turn in a round, in which each entity has one. A round of one turn covers
/// all.
void pni_stage_digest(pni_digest* digest, pn_world* world, size_t turn, size_t turns);

// spawn.c

/// Makes the actor of a scene entry or a template, with its subtree. With `error` NULL, every fault is logged
/// at `level`, and what can be made is made.
pn_entity pni_spawn(pni_stage* stage, pni_source entry, pn_log_level level, pn_error* error);

/// The same for the root of a scene file.
bool pni_spawn_scene(pni_stage* stage, pni_source root, pn_entity parent, pn_error* error);

// scene.c

/// Adds the actors of a scene file, logging every fault.
void pni_scene_spawn(pni_stage* stage, const char* path);

/// Whether the name is that of a registered scene, or of a file within the project.
bool pni_scene_is_in_project(pn_world* world, const char* name);

/// Makes the scene change that is due, between ticks. The scripts of a scene that is replaced before the
/// world's first tick get no callback.
void pni_scene_change_now(pn_world* world);
