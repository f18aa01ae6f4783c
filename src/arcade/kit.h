// What the kit's files share.
#pragma once

#include "pinion/actor.h"
#include "pinion/arcade.h"

/// A timer with no more than this left has run out: sixty ticks of 1/60 s do not quite add up to a second.
#define PNI_TIME_SLACK 1e-4f

/// What is left of a timer. NaN has run out.
static inline float pni_count_down(float left, float seconds)
{
    return left - seconds > PNI_TIME_SLACK ? left - seconds : 0;
}

// arcade.c

/// Goes through the actor's enabled components of a type that has a `disabled_offset`. Start `cursor` at 0.
/// Returns the entity that holds the next, or null.
pn_entity pni_next_holder(const pn_world* world, pn_entity actor, const pn_type* type, size_t* cursor);

/// The first of those components, or NULL.
void* pni_enabled(const pn_world* world, pn_entity actor, const pn_type* type);

/// Raises the signal of this kind, and sends the event. Anything may have changed when it returns.
void pni_announce(pn_world* world, pn_combat_event event);

// A tick of one actor alone, for a client that runs it again. Its weapons keep time, and do not fire.

/// What "players" does, for the actor and those below it.
void pni_intents_give(pn_world* world, pn_entity actor);

void pni_controllables_step(pn_world* world, pn_entity actor);
void pni_weapons_step(pn_world* world, pn_entity actor);

/// With push-out.
void pni_velocities_step(pn_world* world, pn_entity actor);

// Each registers its components and adds its systems.

void pni_control_build(pn_world* world);
void pni_velocity_build(pn_world* world);
void pni_weapon_build(pn_world* world);
void pni_damage_build(pn_world* world);
void pni_health_build(pn_world* world);
