// Movement, weapons and health.
#pragma once

#include "pinion/world.h"

extern const pn_plugin pn_arcade_plugin;

/// Moves its actor's transform, in the space of the parent. The system "velocity" does that in each tick,
/// after the scripts and before "colliders".
typedef struct pn_velocity {
    pn_vec3 linear;       ///< Metres a second.
    pn_vec3 angular;      ///< Degrees a second, for each Euler angle.
    pn_vec3 acceleration; ///< What `linear` gains in a second, such as gravity.

    /// The engine's own.
    struct {
        bool disabled;
    } internal;
} pn_velocity;

extern const pn_type pn_velocity_type;
