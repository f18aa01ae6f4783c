// The module that wraps Jolt: one table of functions, in groups.
//
// Only the module is compiled for Jolt's instruction set. It imports nothing from the engine, so its files
// may use the engine's types but none of its functions. Units are metres, seconds, kilograms and radians. The
// caller keeps every number finite and in range, and calls from one thread.
#pragma once

#include "pinion/physics2d.h"
#include "pinion/terrain.h"
#include "scene/quaternion.h"

#define PNI_JOLT_MAX_BODIES 500000
#define PNI_JOLT_MAX_CONTACTS 1048576

typedef struct pni_jolt_world pni_jolt_world;
typedef struct pni_jolt_body pni_jolt_body;
typedef struct pni_jolt_shape pni_jolt_shape;

typedef struct pni_jolt_pose {
    pn_vec3 position;
    pni_quaternion rotation;
} pni_jolt_pose;

// Shapes

/// Each is centred on the origin, and a round one stands along Y.
typedef enum pni_jolt_primitive {
    PNI_JOLT_BOX,
    PNI_JOLT_SPHERE,
    PNI_JOLT_CAPSULE,
    PNI_JOLT_CYLINDER,
} pni_jolt_primitive;

/// Sample (column, row) lies at `step` times (column, its value, row). A cell is split from its first corner
/// to its last.
typedef struct pni_jolt_heights {
    const float* samples; ///< Row after row.
    int32_t columns, rows;
    float lowest, highest;
    pn_vec3 step;

    /// If set, this differs from them only in that area, and may be changed to become the result.
    pni_jolt_shape* older;
    pn_terrain_area changed;
} pni_jolt_heights;

/// A shape belongs to no world, and lasts until it is released and no body or other shape uses it.
typedef struct pni_jolt_shapes {
    /// `size` is the full extents. X is the diameter of what is round. Unless it is `sharp`, its edges are a
    /// little rounded, which is quicker but leaves a groove between two that adjoin.
    pni_jolt_shape* (*primitive)(pni_jolt_primitive kind, pn_vec3 size, bool sharp);

    /// NULL if the points enclose no volume.
    pni_jolt_shape* (*hull)(const pn_vec3* points, size_t count);

    /// One shape of `count` hulls, with `each` points in turn. NULL if none encloses a volume.
    pni_jolt_shape* (*hulls)(const pn_vec3* points, size_t each, size_t count);

    /// NULL if no triangle has an area.
    pni_jolt_shape* (*mesh)(const pn_vec3* points, const uint32_t* indices, size_t index_count);
    pni_jolt_shape* (*heightfield)(pni_jolt_heights heights);

    /// Of any but a primitive. A negative factor mirrors it.
    pni_jolt_shape* (*scaled)(pni_jolt_shape* shape, pn_vec3 scale);
    void (*release)(pni_jolt_shape* shape);
} pni_jolt_shapes;

// Bodies

/// One shape of a body.
typedef struct pni_jolt_piece {
    pni_jolt_shape* shape;
    pni_jolt_pose pose; ///< In the body's space.
    uint32_t layer;     ///< A bit.
    uint32_t mask;
    float friction, bounciness;
    pn_entity actor;
    pn_entity holder; ///< Of its Collider3D, or null for anything else.
} pni_jolt_piece;

typedef struct pni_jolt_traits {
    /// A trigger moves only when it is placed. If it is static, it meets nothing else that is.
    pn_body_type type;
    float mass;
    float linear_damping, angular_damping;
    float gravity_scale;
    pn_vec3 center_offset;                     ///< From the middle of the pieces to the centre of mass.
    uint32_t locked_position, locked_rotation; ///< Bits for X, Y and Z of the world.
    bool precise;
    bool stay_awake;
    pn_entity family; ///< Bodies of one family never meet. Null is none.
} pni_jolt_traits;

typedef struct pni_jolt_body_def {
    void* owner;     ///< Comes back with its moves, which are not reported if this is NULL.
    pn_entity actor; ///< Comes back with its touches and hits.
    pni_jolt_pose pose;
    bool trigger;
    bool walks; ///< It stands in for a character, whose touches are found when it arrives.
} pni_jolt_body_def;

typedef struct pni_jolt_motion {
    pn_vec3 linear, angular;
} pni_jolt_motion;

/// Whatever changes a body wakes it, and all that it touches or comes to lie on.
typedef struct pni_jolt_bodies {
    /// It is static, has no pieces and is not simulated. NULL when the world has PNI_JOLT_MAX_BODIES.
    pni_jolt_body* (*create)(pni_jolt_world* world, pni_jolt_body_def def);

    void (*destroy)(pni_jolt_body* body);

    /// A body that is dynamic or a trigger may have no mesh or heightfield. False, and it has no pieces, if
    /// they are too many for their triangles.
    bool (*configure)(pni_jolt_body* body, const pni_jolt_traits* traits, const pni_jolt_piece* pieces,
                      size_t count);

    /// A body that leaves ends its touches and constraints, and keeps its motion for when it comes back.
    void (*set_simulated)(pni_jolt_body* body, bool simulated);
    bool (*simulated)(const pni_jolt_body* body);

    /// Makes the two pass through each other, or undoes one such call.
    void (*set_ignoring)(pni_jolt_body* a, pni_jolt_body* b, bool ignoring);

    pni_jolt_pose (*pose)(const pni_jolt_body* body);
    void (*teleport)(pni_jolt_body* body, pni_jolt_pose pose);

    /// Shows it elsewhere to queries, until it is called again with NULL. No step may come between.
    void (*displace)(pni_jolt_body* body, const pni_jolt_pose* pose);

    /// Gives a kinematic body the motion that takes it there in this time.
    void (*steer)(pni_jolt_body* body, pni_jolt_pose pose, float seconds);

    /// Of the centre of mass.
    pni_jolt_motion (*motion)(const pni_jolt_body* body);
    void (*set_motion)(pni_jolt_body* body, pni_jolt_motion motion);
    pn_vec3 (*center)(const pni_jolt_body* body);

    /// A force and a torque about the centre of mass, for all of the next `step`.
    void (*push)(pni_jolt_body* body, pni_jolt_motion force);
    void (*strike)(pni_jolt_body* body, pni_jolt_motion impulse);

    bool (*awake)(const pni_jolt_body* body);
    void (*set_awake)(pni_jolt_body* body, bool awake);
} pni_jolt_bodies;

// Worlds

typedef struct pni_jolt_move {
    void* owner;
    pn_vec3 position;
    pn_vec3 angles; ///< Euler angles, in degrees.
    bool turned;    ///< Since it was last placed or reported. If not, `angles` is zero.
} pni_jolt_move;

/// Two bodies have begun or ceased to touch. Sleep changes nothing in that.
typedef struct pni_jolt_touch {
    pn_entity actors[2];
    bool trigger;
    bool began;

    // Of one that began.
    pn_entity colliders[2]; ///< The actors of the pieces.
    pn_vec3 point;
    pn_vec3 normal;            ///< From the second to the first.
    pn_vec3 relative_velocity; ///< Of the first, before they met.
} pni_jolt_touch;

typedef struct pni_jolt_outcome {
    const pni_jolt_move* moves; ///< In no fixed order. Good until the next step.
    size_t move_count;
    bool overflowed; ///< Some contacts found no room. There is more now, unless it is at its limit.
} pni_jolt_outcome;

typedef struct pni_jolt_worlds {
    /// `threads` counts the caller's; 0 is one for each core. None starts before there is work to share.
    pni_jolt_world* (*create)(int threads);

    /// With its bodies.
    void (*destroy)(pni_jolt_world* world);
    void (*set_gravity)(pni_jolt_world* world, pn_vec3 gravity);

    /// Lets `seconds` pass in `count` equal steps. With none, it only forgets the forces.
    pni_jolt_outcome (*step)(pni_jolt_world* world, float seconds, int count);

    /// All since the last call, in an order that no thread has a say in. Good until the next call.
    const pni_jolt_touch* (*take_touches)(pni_jolt_world* world, size_t* count);
} pni_jolt_worlds;

// Queries

typedef struct pni_jolt_hit {
    pn_entity actor; ///< Of the body.
    const pni_jolt_piece* piece;
    bool trigger;

    // Of a cast.
    float fraction;
    pn_vec3 point, normal;
} pni_jolt_hit;

typedef struct pni_jolt_query {
    pni_jolt_shape* shape; ///< A primitive, or NULL for a point.
    pni_jolt_pose pose;
    pn_vec3 travel; ///< Zero to find what overlaps it where it is.
    uint32_t mask;
    bool nearest; ///< What lies beyond a hit that was taken may be left out.

    /// Called in no fixed order, and maybe several times for a piece. Returns whether it takes the hit.
    bool (*take)(void* context, const pni_jolt_hit* hit);
    void* context;
} pni_jolt_query;

/// A piece as it is now, for drawing.
typedef struct pni_jolt_sight {
    pn_body_type type;
    bool trigger, awake;
    pni_jolt_primitive kind;
    pn_vec3 size;
    pni_jolt_pose pose;
} pni_jolt_sight;

typedef struct pni_jolt_survey {
    pn_vec3 min, max; ///< What lies outside may be left out.
    void (*primitive)(void* context, const pni_jolt_sight* sight);

    /// For each edge of any other shape, of whose sight only the first three members are set.
    void (*edge)(void* context, const pni_jolt_sight* sight, pn_vec3 from, pn_vec3 to);
    void* context;
    pn_vec3 near_min, near_max; ///< So may the triangles outside these.
} pni_jolt_survey;

/// These change nothing that the simulation can see.
typedef struct pni_jolt_queries {
    void (*find)(const pni_jolt_world* world, const pni_jolt_query* query);
    void (*survey)(const pni_jolt_world* world, const pni_jolt_survey* survey);
} pni_jolt_queries;

/// Each group is defined by one file of the module.
typedef struct pni_jolt {
    const pni_jolt_worlds* world;
    const pni_jolt_shapes* shape;
    const pni_jolt_bodies* body;
    const pni_jolt_queries* query;
    const struct pni_jolt_constraints* constraint;
    const struct pni_jolt_probes* probe;
} pni_jolt;

/// The module's one export, "pni_jolt_open". NULL if it or libJolt is of another version than the caller.
typedef const pni_jolt* pni_jolt_open_fn(const char* version);
