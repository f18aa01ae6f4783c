// An actor is an entity with a name, a place in the hierarchy, and components that take turns: actors in the
// order of their creation, and an actor's components in the byte order of their keys.
//
// Any entity becomes an actor when it is named, tagged, parented, disabled or kept, or is given a behaviour.
#pragma once

#include "pinion/transform.h"

PN_BEGIN_C

/// Actors, their hierarchy, templates and scenes.
extern const pn_plugin pn_scene_plugin;

/// An actor with a transform and nothing else.
pn_entity pn_actor_create(pn_world* world, const char* name);

/// An actor from resources/actor_templates. It can be found at once, and starts in the next tick.
/// On failure nothing is made and the result is null.
pn_entity pn_actor_instantiate(pn_world* world, const char* template_name, pn_error* error);

/// Copies the actor and its subtree, as its parent's last child. References into the subtree lead to the
/// copies, and others stay. Of a type with an on_remove or destroy hook, only the fields are copied.
/// `name` may be NULL for the same name.
pn_entity pn_actor_clone(pn_world* world, pn_entity actor, const char* name);

/// What Lua's AddComponent does: unlike pn_add, it can give an actor several components of one type, and they
/// start only after the next cleanup phase. Returns the entity that holds the component: the actor, or a
/// hidden one if the actor already has this type. Null for a dead actor.
pn_entity pn_actor_attach(pn_world* world, pn_entity actor, const pn_type* type);

/// The same for a type by its name, which may be a script's. On failure it logs a fault.
bool pn_actor_attach_named(pn_world* world, pn_entity actor, const char* type_name);

/// One of an actor's scripts, behaviours or registered components. Its strings are borrowed.
typedef struct pn_attachment {
    const char* key;
    const char* type_name;
    const pn_type* type; ///< NULL for a script.
    pn_entity holder;    ///< The entity that holds the struct; null for a script.
} pn_attachment;

/// Lists them in turn order, but for those just added, which come last. False past the end.
bool pn_actor_attachment(pn_world* world, pn_entity actor, size_t index, pn_attachment* attachment);

/// What Lua's RemoveComponent does: it is disabled and hidden at once, and ends in the next cleanup. False if
/// the actor has nothing under this key.
bool pn_actor_detach(pn_world* world, pn_entity actor, const char* key);

/// The actor that owns a hidden entity. Any other entity stands for itself.
pn_entity pn_actor_of(const pn_world* world, pn_entity entity);

/// Lets the actor and its subtree live through scene changes.
void pn_actor_keep(pn_world* world, pn_entity actor);

/// False from the moment that it is destroyed, even while it waits for the cleanup.
bool pn_actor_alive(const pn_world* world, pn_entity actor);

/// Counts from 0 and never repeats. -1 once the actor has ended.
int64_t pn_actor_id(const pn_world* world, pn_entity actor);

/// Names and tags are borrowed from the actor, and are "" once it has ended.
const char* pn_actor_name(const pn_world* world, pn_entity actor);
void pn_actor_set_name(pn_world* world, pn_entity actor, const char* name);
const char* pn_actor_tag(const pn_world* world, pn_entity actor);
void pn_actor_set_tag(pn_world* world, pn_entity actor, const char* tag);

/// The actor that has had this name longest, or null.
pn_entity pn_actor_find(const pn_world* world, const char* name);

/// The next actor with the same name, or null.
pn_entity pn_actor_find_next(const pn_world* world, pn_entity actor);

/// An actor is *active* while it and all its ancestors are enabled. An inactive one takes no turns, queries
/// pass over it, and its bodies leave the simulation. It can still be found.
bool pn_actor_enabled(const pn_world* world, pn_entity actor);
void pn_actor_set_enabled(pn_world* world, pn_entity actor, bool enabled);
bool pn_actor_active(const pn_world* world, pn_entity actor);

/// A behaviour that is disabled takes no turns. `entity` holds it. Queries still match it, and a Rigidbody
/// that has started stays in the simulation.
bool pn_behaviour_enabled(const pn_world* world, pn_entity entity, const pn_type* type);
void pn_behaviour_set_enabled(pn_world* world, pn_entity entity, const pn_type* type, bool enabled);

// The hierarchy. The null entity stands for the whole scene: its children are the top-level actors.
// An actor without a transform has neither parent nor children. When its transform is removed, it and its
// children stay where they are, and the children pass to its parent.

/// Makes the actor the last child of `parent`. Without `keep_world` it keeps its local values, and so moves.
/// False, and nothing changes, if either is dead or lacks a transform, or `parent` is the actor or below it.
bool pn_actor_set_parent(pn_world* world, pn_entity actor, pn_entity parent, bool keep_world);

/// Each is null where there is none.
pn_entity pn_actor_parent(const pn_world* world, pn_entity actor);
pn_entity pn_actor_first_child(const pn_world* world, pn_entity actor);
pn_entity pn_actor_last_child(const pn_world* world, pn_entity actor);
pn_entity pn_actor_next_sibling(const pn_world* world, pn_entity actor);
pn_entity pn_actor_previous_sibling(const pn_world* world, pn_entity actor);

/// The top-level actor that it is or lies below.
pn_entity pn_actor_root(const pn_world* world, pn_entity actor);

/// Whether `ancestor` is its parent, or that one's parent, and so on.
bool pn_actor_is_below(const pn_world* world, pn_entity actor, pn_entity ancestor);

/// Its place among its siblings, from 0. An index past the end makes it the last.
size_t pn_actor_index(const pn_world* world, pn_entity actor);
void pn_actor_set_index(pn_world* world, pn_entity actor, size_t index);

/// Members that are NULL match any actor.
typedef struct pn_search {
    const char* name;
    const char* tag;
    const pn_type* with[PN_MAX_TERMS];
    const char* component; ///< The name of a script or of a registered type.
} pn_search;

/// The first match below `root`, in pre-order, or null.
pn_entity pn_actor_search(pn_world* world, pn_entity root, const pn_search* search);

/// Return false to end the walk.
typedef bool pn_visit_fn(pn_world* world, pn_entity actor, void* context);

/// Visits the matches below `root` in pre-order, as they were when the walk began; `search` may be NULL.
/// The visitor may change anything. Actors that it destroys are passed over.
void pn_actor_walk(pn_world* world, pn_entity root, const pn_search* search, pn_visit_fn* visit,
                   void* context);

PN_END_C
