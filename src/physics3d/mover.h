// A capsule, taken through a world that stands still. It changes nothing but itself.
#pragma once

#include "physics3d/jolt_probe.h"

typedef struct pni_mover {
    const pni_jolt_probes* feel;
    pni_jolt_probe probe;
    float step;     ///< The highest that it walks up.
    float steepest; ///< The cosine of the steepest ground.
    float mass;     ///< It does not make way for a lighter body.

    bool grounded;
    pni_jolt_surface ground; ///< Steps are measured from its point.
    pn_vec3 heading;         ///< Of its last level move.
    pn_vec3 velocity;        ///< Loses what goes into a wall or a ceiling.

    pni_jolt_surface pushes[8]; ///< The dynamic bodies that it has walked into.
    size_t push_count;
} pni_mover;

/// How far it could rise or grow, up to `wanted`.
float pni_mover_headroom(pni_mover* self, float wanted);

/// Takes it out of what it overlaps.
void pni_mover_escape(pni_mover* self);

/// Moves it with its ground, which the probe should pass through.
void pni_mover_carry(pni_mover* self, pn_vec3 motion);

/// A level move of one that is grounded. It follows the ground as long as there is any.
void pni_mover_walk(pni_mover* self, pn_vec3 motion);

/// A move through the air, which may end on the ground.
void pni_mover_fly(pni_mover* self, pn_vec3 motion);
