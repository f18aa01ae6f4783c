// The particles of one ParticleSystem. They move when the tick ends, so that a burst shows in the tick that
// asked for it, and a tick that is cut short leaves the last picture as it was.
#pragma once

#include "pinion/particles.h"

typedef struct pni_swarm pni_swarm;

pni_swarm* pni_swarm_create(pn_world* world, pn_entity entity);

/// The swarm lasts until it is no longer shown.
void pni_swarm_drop(pni_swarm* swarm);

/// The system's numbers must be within their ranges.
void pni_swarm_burst(pni_swarm* swarm, const pn_particle_system* system);

/// Emits if that is due, and has the particles moved in this tick, and drawn if they are visible.
/// `pace` is the time scale.
void pni_swarm_take_turn(pni_swarm* swarm, const pn_particle_system* system, float pace, bool visible);

size_t pni_swarm_count(const pni_swarm* swarm);
