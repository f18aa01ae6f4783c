// Colliders and rigid bodies in 3D. Units are metres, seconds, kilograms and degrees, and vectors lie along
// the axes of the world.
//
// Every member may be written at any time. It counts from the next step; that of a body, or of its transform,
// also for the next function here that is given the body.
#pragma once

#include "pinion/physics2d.h"

PN_BEGIN_C

/// It costs nothing until the world has a 3D collider, body or character.
extern const pn_plugin pn_physics3d_plugin;

/// False, and `error` says why, if this build or this CPU has no 3D physics. The components then do nothing.
bool pn_physics3d_available(pn_error* error);

/// In metres a second squared; (0, -9.81, 0) until it is set. A change wakes every body in the next step.
pn_vec3 pn_physics3d_gravity(const pn_world* world);
void pn_physics3d_set_gravity(pn_world* world, pn_vec3 gravity);

/// Of a Collider3D or a pn_probe3d.
typedef enum pn_shape3d_kind {
    PN_SHAPE3D_AUTO, ///< Whatever fits its mesh, its points or its actor's Terrain. Without any, a box.
    PN_SHAPE3D_BOX,
    PN_SHAPE3D_SPHERE,
    PN_SHAPE3D_CAPSULE, ///< Along Y, as is a cylinder.
    PN_SHAPE3D_CYLINDER,
    PN_SHAPE3D_CONVEX_HULL, ///< Around its points, or else its mesh.
    PN_SHAPE3D_MESH,        ///< The fronts of the triangles. A trigger or a dynamic body takes their hull.
    PN_SHAPE3D_HEIGHTFIELD, ///< Of its actor's Terrain.
} pn_shape3d_kind;

/// It is part of the nearest Rigidbody3D on its actor or above it, and static without one. It takes the
/// actor's scale in the world.
typedef struct pn_collider3d {
    pn_shape3d_kind shape;
    pn_vec3 size;     ///< Full extents before that scale. A zero fits the mesh along that axis, or is 1.
    pn_vec3 offset;   ///< From the actor, in its space.
    pn_vec3 rotation; ///< Likewise.
    char* mesh;       ///< By its name. NULL is that of the actor's MeshRenderer or Model.
    pn_list points;   ///< Of pn_vec3_item.

    float friction;   ///< 0.5.
    float bounciness; ///< 0.
    int32_t layer;    ///< From 0 to 31.
    uint32_t mask;    ///< Every layer. Two colliders meet if each has the bit of the other's layer.
    bool trigger;     ///< It stops nothing, and reports what overlaps it.

    struct {
        struct pni_collider3d* record;
        bool disabled, ended;
    } internal;
} pn_collider3d;

/// The component "Collider3D".
extern const pn_type pn_collider3d_type;

/// Axes of the world along or about which a body is held. They add up.
typedef enum pn_axis_locks {
    PN_LOCK_NONE = 0,
    PN_LOCK_X = 1 << 0,
    PN_LOCK_Y = 1 << 1,
    PN_LOCK_Z = 1 << 2,
} pn_axis_locks;

/// It moves its actor's transform. Writing that transform teleports the body, but a kinematic one glides
/// there during the step, and pushes and carries what is on its way.
typedef struct pn_rigidbody3d {
    pn_body_type body_type; ///< Dynamic.
    float mass;             ///< 1.
    pn_vec3 center_offset;  ///< From the middle of its colliders to its centre of mass, along its own axes.
    float gravity_scale;    ///< 1.
    float linear_damping;
    float angular_friction; ///< 0.05.
    pn_axis_locks lock_position, lock_rotation;
    bool fixed_rotation; ///< Locks all three.
    bool precise;        ///< True: it cannot pass through a collider between two steps.
    bool stay_awake;

    /// Read once, when the body is made. One that is saved or cloned resumes its motion through these.
    pn_vec3 start_velocity, start_angular_velocity;

    struct {
        struct pni_body3d* record;
        bool disabled, ended;
    } internal;
} pn_rigidbody3d;

/// The component "Rigidbody3D".
extern const pn_type pn_rigidbody3d_type;

// These work from the moment that `entity` has a Rigidbody3D. Without one, getters give zeros and the rest do
// nothing. A number that is not finite, or is beyond 1e9, is refused with a warning.

/// Of the centre of mass; at most 500 m/s.
pn_vec3 pn_rigidbody3d_velocity(pn_world* world, pn_entity entity);
void pn_rigidbody3d_set_velocity(pn_world* world, pn_entity entity, pn_vec3 velocity);

/// Along the axis that it turns about anticlockwise, in degrees a second; at most 7200.
pn_vec3 pn_rigidbody3d_angular_velocity(pn_world* world, pn_entity entity);
void pn_rigidbody3d_set_angular_velocity(pn_world* world, pn_entity entity, pn_vec3 velocity);

/// How fast the part of the body that is at this point of the world moves.
pn_vec3 pn_rigidbody3d_velocity_at(pn_world* world, pn_entity entity, pn_vec3 point);
pn_vec3 pn_rigidbody3d_center_of_mass(pn_world* world, pn_entity entity);

/// A force, in newtons, or a torque, in newton metres, acts during the next tick's step.
void pn_rigidbody3d_add_force(pn_world* world, pn_entity entity, pn_vec3 force);
void pn_rigidbody3d_add_force_at(pn_world* world, pn_entity entity, pn_vec3 force, pn_vec3 point);
void pn_rigidbody3d_add_torque(pn_world* world, pn_entity entity, pn_vec3 torque);

/// An impulse, in newton seconds or newton metre seconds, changes the velocity at once.
void pn_rigidbody3d_add_impulse(pn_world* world, pn_entity entity, pn_vec3 impulse);
void pn_rigidbody3d_add_impulse_at(pn_world* world, pn_entity entity, pn_vec3 impulse, pn_vec3 point);
void pn_rigidbody3d_add_angular_impulse(pn_world* world, pn_entity entity, pn_vec3 impulse);

/// A body at rest falls asleep, and costs little until something disturbs it. A static one is never awake.
bool pn_rigidbody3d_awake(pn_world* world, pn_entity entity);
void pn_rigidbody3d_wake(pn_world* world, pn_entity entity);

/// Stops the body. One that touches a body which is awake is woken again.
void pn_rigidbody3d_sleep(pn_world* world, pn_entity entity);

// Queries
//
// They see a new collider at once, and any other as the last step left it. A list is borrowed until the next
// query. A number that is not finite, or is out of range, warns and finds nothing.

/// All zeros, or NULL in its place, finds everything.
typedef struct pn_filter3d {
    uint32_t skip_layers; ///< The complement of a mask.
    pn_entity ignore;     ///< Its colliders are passed over, and those of all below it.
    bool skip_triggers;
} pn_filter3d;

/// What is cast or overlapped. All zeros but for `position` is a point, which makes a cast a ray.
typedef struct pn_probe3d {
    pn_vec3 position;
    pn_shape3d_kind shape; ///< A box, sphere, capsule or cylinder.
    pn_vec3 size;          ///< Full extents. X is the diameter of what is round.
    pn_vec3 rotation;
} pn_probe3d;

/// Where a ray or a probe meets a collider, in the world.
typedef struct pn_hit3d {
    pn_entity actor;    ///< That of the Rigidbody3D which a solid collider is part of, or else `collider`.
    pn_entity collider; ///< The actor that has the collider.
    pn_vec3 point, normal;
    float distance; ///< That the probe has travelled.
    bool is_trigger;
} pn_hit3d;

/// The first collider that the ray enters; so not one that it starts in. `direction` may have any length but
/// zero, and a ray ends after 1e5 m at most. `hit` may be NULL.
bool pn_raycast3d(pn_world* world, pn_vec3 origin, pn_vec3 direction, float distance,
                  const pn_filter3d* filter, pn_hit3d* hit);

/// The first collider in the probe's way. A shape that starts in one, and moves further in, hits it at once.
bool pn_cast3d(pn_world* world, pn_probe3d probe, pn_vec3 direction, float distance,
               const pn_filter3d* filter, pn_hit3d* hit);

/// Every collider in its way, each once, nearest first.
const pn_hit3d* pn_cast3d_all(pn_world* world, pn_probe3d probe, pn_vec3 direction, float distance,
                              const pn_filter3d* filter, size_t* count);

/// The actors that a hit there would name, each once, in the order of their creation.
const pn_entity* pn_overlap3d(pn_world* world, pn_probe3d probe, const pn_filter3d* filter, size_t* count);

PN_END_C
