// A world's 2D simulation, and the bodies in it.
#pragma once

#include "physics2d/adapter.h"
#include "scene/stage.h"

#include <math.h>

// Within these, and the ranges in the field table, nothing that Box2D computes overflows a float.
#define PNI_PHYSICS_LIMIT 1e9f
#define PNI_FORCE_LIMIT 1e15f

enum {
    PNI_CATEGORY_COLLIDER = 1 << 0,
    PNI_CATEGORY_TRIGGER = 1 << 1,
    PNI_CATEGORY_PHANTOM = 1 << 2,
};

/// A pose as a transform has it.
typedef struct pni_placement {
    pn_vec2 position;
    float rotation; ///< Degrees.
} pni_placement;

/// A started Rigidbody. Unlike the component it never moves in memory, so Box2D can point to it.
typedef struct pni_body {
    struct pni_physics* physics;
    pni_b2_body* box2d;
    pn_entity actor;
    size_t index;  ///< In the simulation's `bodies`.
    bool orphaned; ///< Its component is gone.

    /// What was set during the step, when Box2D allows no body to be moved.
    bool position_waits;
    bool angle_waits;
    pni_pose waiting;

    bool drives;         ///< It moves the actor's transform.
    pni_placement shown; ///< What it left there. Anything else has been written by the game.
    float shown_angle;   ///< The angle that `shown.rotation` stands for.

    int64_t start_tick;
    pni_placement origin; ///< Where the transform was before any body of that tick moved it.
} pni_body;

/// An exit that waits until Box2D has finished destroying a body.
typedef struct pni_notice {
    pn_entity actor_a;
    pni_callback callback;
    pn_contact contact; ///< As A's actor gets it.
} pni_notice;

typedef struct pni_physics {
    pn_world* world;
    pni_stage* stage;
    pni_b2_world* box2d;
    bool stepping;
    PNI_ARRAY(pni_body*) bodies;
    PNI_ARRAY(pni_body*) orphans;
    PNI_ARRAY(pni_notice) exits;
    PNI_ARRAY(struct pni_crossing) crossings;
    PNI_ARRAY(pn_ray_hit) hits;
} pni_physics;

/// False for NaN.
static inline bool pni_within(pn_vec2 vector, float limit)
{
    return fabsf(vector.x) <= limit && fabsf(vector.y) <= limit;
}

// physics.c

/// Adds the plugin to a world that lacks it.
pni_physics* pni_physics_of(pn_world* world);

/// A body without fixtures.
pni_body* pni_body_create(pni_physics* physics, pn_entity actor, pni_b2_body_def def);

/// Sends the exits of its contacts. Not during a step.
void pni_body_destroy(pni_body* body);

/// For where neither Box2D nor a script may be called: rays miss the body from now on, and it is destroyed
/// as soon as that is safe.
void pni_body_orphan(pni_body* body);

/// Returns whether the value is within the limit, and warns in the name of `what` if it is not.
bool pni_physics_accepts(pn_world* world, const char* what, pn_vec2 value, float limit);

// pose.c

/// Counts what waits for the step's end, and what the game has written to the transform.
pni_pose pni_body_pose(const pni_body* body);
void pni_body_set_position(pni_body* body, pn_vec2 position);
void pni_body_set_angle(pni_body* body, float angle);

/// Teleports the body if the game has written to its transform.
void pni_body_follow_transform(pni_body* body);

/// Makes the moves that waited for the step's end, and brings the transform up to date.
void pni_body_settle(pni_body* body);

/// Where the actor's transform puts a body that starts now.
pni_placement pni_actor_origin(pn_world* world, pn_entity actor);

/// Hands the transform to the first of the actor's Rigidbodies that has a body.
void pni_actor_choose_driver(pn_world* world, pn_entity actor);

// rigidbody.c

/// Where the body would be if it started now.
pni_placement pni_rigidbody_placement(pn_world* world, pn_entity entity, const pn_rigidbody* rigidbody);
