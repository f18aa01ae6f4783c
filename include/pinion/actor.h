// Actors and scenes. An actor is an entity with a name, a transform, and components that take turns:
// actors in the order of their creation, and an actor's components in the byte order of their keys.
#pragma once

#include "pinion/world.h"

/// Actors, templates and scenes.
extern const pn_plugin pn_scene_plugin;

/// In 2D, +Y is down and angles are clockwise.
typedef struct pn_transform {
    pn_vec3 position;
    pn_vec3 rotation; ///< Euler angles in degrees.
    pn_vec3 scale;
} pn_transform;

extern const pn_type pn_transform_type;

/// Sets the folder that holds resources/. Call it before anything is loaded; the default is ".".
void pn_project_set(pn_world* world, const char* folder);

/// An actor with a transform and nothing else.
pn_entity pn_actor_create(pn_world* world, const char* name);

/// An actor from resources/actor_templates. It can be found at once, and starts in the next tick.
/// On failure nothing is made and the result is null. With `error` NULL, the cause is logged as a fault.
pn_entity pn_actor_instantiate(pn_world* world, const char* template_name, pn_error* error);

/// Gives the actor a component, which starts after the next cleanup phase. Returns the entity that holds
/// it: the actor, or a hidden one if the actor already has this type. Null for a dead actor.
pn_entity pn_actor_attach(pn_world* world, pn_entity actor, const pn_type* type);

/// Hides the actor and disables its components at once. The next cleanup phase ends it.
void pn_actor_destroy(pn_world* world, pn_entity actor);

/// Lets the actor live through scene changes.
void pn_actor_keep(pn_world* world, pn_entity actor);

/// False from the moment of pn_actor_destroy.
bool pn_actor_alive(const pn_world* world, pn_entity actor);

/// Borrowed from the actor. "" once it has ended.
const char* pn_actor_name(const pn_world* world, pn_entity actor);

/// Counts from 0 and never repeats. -1 once the actor has ended.
int64_t pn_actor_id(const pn_world* world, pn_entity actor);

/// The oldest actor with this name, or null.
pn_entity pn_actor_find(const pn_world* world, const char* name);

/// The next actor with the same name, or null.
pn_entity pn_actor_find_next(const pn_world* world, pn_entity actor);

/// The actor that owns a hidden entity. Any other entity stands for itself.
pn_entity pn_actor_of(const pn_world* world, pn_entity entity);

/// Changes to a scene of resources/scenes when the next tick begins. The last call wins. A scene that
/// cannot be loaded stops the world with status 1.
void pn_scene_load(pn_world* world, const char* name);

/// The name by which the current scene was loaded, or "".
const char* pn_scene_current(const pn_world* world);
