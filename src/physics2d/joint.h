// A Joint2D's hold on its bodies.
#pragma once

#include "physics2d/physics.h"

/// Unlike the component it never moves in memory, so Box2D can point to it.
typedef struct pni_joint {
    pni_physics* physics;
    pn_entity holder;
    size_t index; ///< In the simulation's `joints`.

    pn_joint2d seen; ///< The fields when they were last looked at, and in range.
    bool checked;    ///< Until then, `seen` is what the component was added with.
    bool warned;     ///< Of a missing body, since the fields last changed.

    // The rest only while it holds.
    pni_b2_joint* box2d;
    pni_b2_joint* spring; ///< Box2D's revolute and prismatic joints have none of their own.
    pni_b2_joint_def def;
    pni_body *own, *other; ///< `other` is NULL for the world.
    uint64_t weighings;    ///< Of both bodies, when the spring was tuned to them.
    pn_vec2 force;
    float torque;
} pni_joint;

// joint_def.c. `other` is NULL for the world, and `ground` stands in for it.

/// Whether the second would have other rest values than the first.
bool pni_joint_needs_measuring(const pn_joint2d* before, const pn_joint2d* now);
void pni_joint_measure(pn_joint2d* fields, const pni_body* own, const pni_body* other);
pni_b2_joint_def pni_joint_def(const pn_joint2d* fields, const pni_body* own, const pni_body* other,
                               pni_b2_body* ground);

/// Why Box2D's floats could not solve the joint between these bodies as they are now, or NULL.
const char* pni_joint_flaw(const pni_b2_joint_def* def, const pni_body* own, const pni_body* other);

// joint_link.c

pni_joint* pni_joint_create(pni_physics* physics, pn_entity holder, const pn_joint2d* fields);

/// In a step, it only lets go of the component.
void pni_joint_destroy(pni_joint* joint);

/// For a body that is about to be destroyed.
void pni_body_release_joints(pni_body* body);

/// Brings every joint into line with its fields and its bodies.
void pni_joints_before_step(pni_physics* physics);

/// Joints that cannot all be met may drive Box2D to NaN, which spreads to all that they touch. This breaks
/// them, and puts those bodies back where they were.
void pni_joints_undo_runaways(pni_physics* physics);

/// Reads the loads, and breaks what could not bear them.
void pni_joints_after_step(pni_physics* physics, float seconds);

/// Raises the signals of those that have broken.
void pni_joints_announce(pni_physics* physics);
