// Rigid bodies in 2D. Units are metres, seconds, kilograms and clockwise degrees.
#pragma once

#include "pinion/joints.h"
#include "pinion/queries.h"

PN_BEGIN_C

/// Registers Rigidbody and Joint2D, and answers queries.h.
extern const pn_plugin pn_physics2d_plugin;

/// Along an axis, in metres a second squared.
#define PN_MAX_GRAVITY 1e6f

/// In metres a second squared; (0, 9.8) until it is set. A change wakes every body in the next step.
pn_vec2 pn_physics2d_gravity(const pn_world* world);
void pn_physics2d_set_gravity(pn_world* world, pn_vec2 gravity);

/// The component "Rigidbody". Give it to an actor with pn_add, or with pn_actor_attach for several.
extern const pn_type pn_rigidbody_type;

/// What moves a body, in 2D and in 3D.
typedef enum pn_body_type {
    PN_BODY_DYNAMIC,   ///< Moved by gravity, forces and contacts.
    PN_BODY_STATIC,    ///< Moves only when it is placed.
    PN_BODY_KINEMATIC, ///< Moves by its velocity alone.
} pn_body_type;

/// Of a Rigidbody's collider or trigger.
typedef enum pn_body_shape {
    PN_BODY_BOX,
    PN_BODY_CIRCLE,
    PN_BODY_POLYGON, ///< Through its points. It may be concave.
    PN_BODY_CHAIN,   ///< A line through its points, solid from both sides. It has no area, and meets no other
                     ///< line.
} pn_body_shape;

/// `body_type`, and the members from `layer` on, may be written at any time. They count from the next step,
/// or the next function here that changes the body. The rest are read once, when the component starts; after
/// that, use the functions below, or pn_set for a new body. The start leaves its place in `x`, `y` and
/// `rotation`; zero them in a copy that is to stay put.
///
/// An actor's first Rigidbody drives its transform. Writing the transform teleports that body and wakes it;
/// the functions here see the write at once, and rays after the next step.
///
/// Bodies live in the world's space, and ignore scale. When the game moves an ancestor, the body is
/// teleported with it. When the simulation does, a static or kinematic body is carried, and a dynamic one is
/// not. An inactive actor's bodies leave the simulation. A body that is saved or cloned resumes its motion.
typedef struct pn_rigidbody {
    /// Each of these three that is zero, and that no file, script or function has set, is taken from the
    /// actor's world pose.
    float x, y, rotation;

    pn_vec2 start_velocity;
    float start_angular_velocity;

    pn_body_type body_type; ///< Dynamic.
    bool precise;           ///< True: it cannot pass through another dynamic body between two steps.
    float gravity_scale;    ///< 1.
    float density;          ///< 1, of the collider and the trigger alike.
    float angular_friction; ///< 0.3.

    bool has_collider;           ///< True. Colliders touch only colliders.
    pn_body_shape collider_type; ///< A box.
    float width, height;         ///< 1.
    float radius;                ///< 0.5.
    float friction;              ///< 0.3.
    float bounciness;            ///< 0.3.

    bool has_trigger;                    ///< True. Triggers overlap only triggers.
    pn_body_shape trigger_type;          ///< A box.
    float trigger_width, trigger_height; ///< 1.
    float trigger_radius;                ///< 0.5.

    pn_vec2 offset, trigger_offset; ///< From the body to the shape.
    pn_list points;                 ///< Of pn_vec2_item, for a polygon or a chain.
    pn_list trigger_points;         ///< Without any, the trigger takes `points`.
    bool loop;                      ///< A chain goes on from its last point to its first.

    int32_t layer; ///< From 0 to 31.
    uint32_t mask; ///< Every layer. Two bodies meet if each has the bit of the other's layer.
    float mass;    ///< 0: the shapes and the density decide.
    float linear_damping;
    bool fixed_rotation;
    bool one_way; ///< The collider stops only what lands on its top.
    bool stay_awake;

    struct {
        struct pni_body* body;
        bool x_given, y_given, rotation_given;
        bool ended;
        pn_vec2 last_velocity;
        float last_angular_velocity;
        pn_vec2 last_position;
        float last_angle;
        float last_gravity_scale;
    } internal;
} pn_rigidbody;

// `entity` holds the component: the actor, or what pn_actor_attach returned. For any other entity, getters
// answer as for a body at rest at the origin and setters do nothing.
//
// Before the start, what is set is stored and read back. From the component's destroy turn on, getters give
// the body's last state. A position or rotation that is set in a contact callback reads back at once, and
// moves the body when the step ends.
//
// A number that is not finite, or is beyond 1e9 (1e15 for a force), is refused with a warning.

/// In the world, in metres.
pn_vec2 pn_rigidbody_position(pn_world* world, pn_entity entity);
void pn_rigidbody_set_position(pn_world* world, pn_entity entity, pn_vec2 position);

/// Whole turns add up: the angle is never wrapped.
float pn_rigidbody_rotation(pn_world* world, pn_entity entity);
void pn_rigidbody_set_rotation(pn_world* world, pn_entity entity, float degrees);

/// (0, -1) for a body that is not turned. The setter takes a direction of any length.
pn_vec2 pn_rigidbody_up_direction(pn_world* world, pn_entity entity);
void pn_rigidbody_set_up_direction(pn_world* world, pn_entity entity, pn_vec2 direction);

/// (1, 0) for a body that is not turned. The setter takes a direction of any length.
pn_vec2 pn_rigidbody_right_direction(pn_world* world, pn_entity entity);
void pn_rigidbody_set_right_direction(pn_world* world, pn_entity entity, pn_vec2 direction);

/// A step slows a body to at most 2 m and a quarter turn a tick.
pn_vec2 pn_rigidbody_velocity(pn_world* world, pn_entity entity);
void pn_rigidbody_set_velocity(pn_world* world, pn_entity entity, pn_vec2 velocity);

/// Clockwise, in degrees a second.
float pn_rigidbody_angular_velocity(pn_world* world, pn_entity entity);
void pn_rigidbody_set_angular_velocity(pn_world* world, pn_entity entity, float degrees_per_second);

/// How strongly gravity pulls, as a factor.
float pn_rigidbody_gravity_scale(pn_world* world, pn_entity entity);
void pn_rigidbody_set_gravity_scale(pn_world* world, pn_entity entity, float scale);

/// Pushes on the centre of mass during the next step, in newtons. Before the start it only warns.
void pn_rigidbody_add_force(pn_world* world, pn_entity entity, pn_vec2 force);

/// Likewise at a point of the world, which also turns the body.
void pn_rigidbody_add_force_at(pn_world* world, pn_entity entity, pn_vec2 force, pn_vec2 point);

/// Clockwise, in newton metres, during the next step.
void pn_rigidbody_add_torque(pn_world* world, pn_entity entity, float torque);

// An impulse changes the velocity of a dynamic body at once, even before the start.

/// In newton seconds, on the centre of mass.
void pn_rigidbody_add_impulse(pn_world* world, pn_entity entity, pn_vec2 impulse);
void pn_rigidbody_add_impulse_at(pn_world* world, pn_entity entity, pn_vec2 impulse, pn_vec2 point);

/// Clockwise, in newton metre seconds.
void pn_rigidbody_add_angular_impulse(pn_world* world, pn_entity entity, float impulse);

/// What it weighs when it is dynamic: the member `mass`, or else what its shapes and density give.
float pn_rigidbody_mass(pn_world* world, pn_entity entity);

/// A body at rest falls asleep, and costs little until something disturbs it. One that is static, or has not
/// started, is never awake.
bool pn_rigidbody_awake(pn_world* world, pn_entity entity);
void pn_rigidbody_wake(pn_world* world, pn_entity entity);

/// Stops the body. One that touches a body which is awake is woken again.
void pn_rigidbody_sleep(pn_world* world, pn_entity entity);

PN_END_C
