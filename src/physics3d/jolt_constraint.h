// The module's constraints. As in jolt.h.
#pragma once

#include "physics3d/jolt.h"

typedef struct pni_jolt_constraint pni_jolt_constraint;

typedef enum pni_jolt_drive {
    PNI_JOLT_IDLE,
    PNI_JOLT_TO_SPEED,
    PNI_JOLT_TO_PLACE,
} pni_jolt_drive;

/// Along or about the three axes of a frame.
typedef struct pni_jolt_freedom {
    pn_vec3 lower, upper; ///< Equal ones lock an axis.
    pni_jolt_drive drive; ///< Of all the axes that are not locked.
    pn_vec3 target;       ///< A velocity, or a position.
    float strength;       ///< Of the drive; or, without one, of the friction.
} pni_jolt_freedom;

/// Holds a frame of the second body against a frame of the first.
typedef struct pni_jolt_constraint_def {
    pni_jolt_body* bodies[2]; ///< The first may be NULL, for the world.
    pni_jolt_pose frames[2];  ///< In the bodies' spaces.

    bool collide;
    bool is_tether; ///< It only limits the frames' distance, to the X of `linear`. Its spring softens that.
    bool is_round;  ///< The limits about Y and Z make a cone, and not a pyramid.
    pni_jolt_freedom linear, angular;
    pni_quaternion target_rotation;
    float frequency, damping_ratio;
} pni_jolt_constraint_def;

/// The second frame, as the first sees it.
typedef struct pni_jolt_stance {
    pni_jolt_pose pose;
    pni_jolt_motion motion;
} pni_jolt_stance;

typedef struct pni_jolt_constraints {
    /// How far a frame lies from an axis that its body can turn about, in radii of gyration, at most.
    float (*leverage)(const pni_jolt_constraint_def* def);

    /// These three wake the bodies, which must be simulated.
    pni_jolt_constraint* (*create)(const pni_jolt_constraint_def* def);
    void (*destroy)(pni_jolt_constraint* constraint);

    /// For the same bodies. It follows their shapes and masses by itself.
    void (*tune)(pni_jolt_constraint* constraint, const pni_jolt_constraint_def* def);

    /// False once one of its bodies has left the simulation. All that is left then is to destroy it.
    bool (*holds)(const pni_jolt_constraint* constraint);

    pni_jolt_stance (*stance)(const pni_jolt_constraint* constraint);

    /// What the second body was given in the last step that solved it, in the world's axes.
    pni_jolt_motion (*impulse)(const pni_jolt_constraint* constraint);
} pni_jolt_constraints;
