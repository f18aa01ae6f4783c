// What a Joint3D's files share.
#pragma once

#include "physics3d/jolt_constraint.h"
#include "physics3d/physics.h"
#include "pinion/joints3d.h"

typedef struct pni_joint3d {
    pni_physics3d* physics;
    pn_entity holder;
    size_t index; ///< Among the world's joints.
    pn_joint3d seen;
    bool checked; ///< `seen` has been brought into range.
    bool warned;

    pni_jolt_constraint* jolt; ///< NULL while it holds nothing.
    pni_jolt_constraint_def def;
    pn_vec3 scales[2]; ///< Of the other actor and its own, as in `def`.
    float seconds;     ///< Of the last step.
} pni_joint3d;

// joint_def.c

bool pni_joint3d_needs_measuring(const pn_joint3d* before, const pn_joint3d* now);

/// Sets the rest values from two poses in the world.
void pni_joint3d_measure(pn_joint3d* fields, pn_pose own, pn_pose other);

/// All but its bodies.
pni_jolt_constraint_def pni_joint3d_def(const pn_joint3d* fields, pn_vec3 own_scale, pn_vec3 other_scale);

/// Fills in the angles, the distances and their speeds.
void pni_joint3d_interpret(pn_joint3d_reading* reading, const pn_joint3d* fields, pni_jolt_stance stance);

// joint_link.c

pni_joint3d* pni_joint3d_create(pn_world* world, pn_entity holder, const pn_joint3d* fields);

/// It takes NULL.
void pni_joint3d_destroy(pni_joint3d* joint);

/// False for NULL.
bool pni_joint3d_holds(const pni_joint3d* joint);

/// Once the bodies are as the step will find them.
void pni_joints3d_before_step(pni_physics3d* physics);

/// Breaks those that have borne too much. `seconds` is the length of one of Jolt's steps.
void pni_joints3d_after_step(pni_physics3d* physics, float seconds);

/// Raises the signals of those that have broken.
void pni_joints3d_announce(pni_physics3d* physics);
