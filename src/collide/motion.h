// What passes between Colliders and Velocity, which is in a later layer.
#pragma once

#include "pinion/world.h"

/// A surface that held an actor back in this tick. An actor in a corner has two.
typedef struct pni_stop {
    pn_entity actor;
    pn_vec2 normal;   ///< In the world, toward the actor.
    float bounciness; ///< The share of the cancelled part that comes back.
} pni_stop;

/// Cancel the part of a velocity that points against each of these normals, and not those of the contacts.
/// Ground gives (0, -1) whatever its slope, so that gravity does not turn into a slide, and a surface that
/// is only brushed gives nothing. Good until the system "colliders" runs again.
const pni_stop* pni_colliders_stops(const pn_world* world, size_t* count);

/// How far the entity's own Velocity has moved it through the world in this tick, or zero.
typedef pn_vec2 pni_drive_fn(pn_world* world, pn_entity entity);

// For running ticks again, with one actor alone and no callbacks. All else stands in its way, and is not
// pushed.

/// Takes the actor's place as where its next path starts, and works out what it rests against there.
void pni_colliders_resume(pn_world* world, pn_entity actor);

/// Takes it from there to where its transform now is. The stops are then its own.
void pni_colliders_move(pn_world* world, pn_entity actor);

/// That much of a move is swept however long it is, and never taken for a teleport.
void pni_colliders_set_drive(pn_world* world, pni_drive_fn* drive);
