// Joints between rigid bodies in 3D. Units are metres, degrees, seconds and newtons.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// What a joint allows, and what it forbids.
typedef enum pn_joint3d_kind {
    PN_JOINT3D_FIXED,       ///< Neither slides nor turns.
    PN_JOINT3D_POINT,       ///< Turns freely about `anchor`.
    PN_JOINT3D_HINGE,       ///< Turns about `axis`.
    PN_JOINT3D_DISTANCE,    ///< Keeps the anchors `length` apart.
    PN_JOINT3D_ROPE,        ///< Keeps them at most `length` apart.
    PN_JOINT3D_SLIDER,      ///< Slides along `axis`, and does not turn.
    PN_JOINT3D_CONE,        ///< A point whose `axis` stays within `swing_limit` of where it rests.
    PN_JOINT3D_SWING_TWIST, ///< A cone that turns about `axis` only between its limits.
    PN_JOINT3D_SIX_DOF,     ///< Has limits along and about each axis of the body at rest.
} pn_joint3d_kind;

/// What a motor tries to reach.
typedef enum pn_motor_mode {
    PN_MOTOR_SPEED,
    PN_MOTOR_POSITION,
} pn_motor_mode;

/// Joins its actor's body to another, or to the world, for as long as both are in the simulation. Any member
/// may be written at any time, and counts from the next step.
typedef struct pn_joint3d {
    pn_joint3d_kind kind;
    pn_entity other;        ///< An actor with a body. Null is the world.
    bool collide_connected; ///< False: the two bodies pass through each other.

    pn_vec3 anchor;       ///< In the actor's space, like the position of a child.
    pn_vec3 other_anchor; ///< In the space of `other`.

    /// True: `rest_anchor` stands in for `other_anchor`, unless this is a distance joint or a rope. An
    /// `other_anchor` that is not zero clears it.
    bool auto_anchor;

    pn_vec3 axis; ///< In the actor's space. It becomes +Y if the component is added with none.
    float length; ///< 0 is `rest_length`.

    bool has_limit;                 ///< Of a hinge, a slider or a distance joint.
    float lower_limit, upper_limit; ///< Degrees about `axis`, or metres.
    float swing_limit;              ///< 45.

    /// Of six_dof. Equal limits lock an axis, and -180 to 180 frees a turn.
    pn_vec3 linear_lower, linear_upper, angular_lower, angular_upper;

    bool has_motor;
    pn_motor_mode motor_mode;
    float motor_speed, motor_target;       ///< Of a hinge or a slider, by the mode.
    pn_vec3 linear_target, angular_target; ///< Of the kinds with several axes: velocities, or a pose.
    float max_force;                       ///< 1000.
    float max_torque;                      ///< 1000.
    float friction;                        ///< Newtons, or newton metres, without a motor or a spring.

    float frequency;     ///< Of the spring, in hertz. 0 is none, but 5 for a motor that seeks a position.
    float damping_ratio; ///< 0.7. At 1 the spring just fails to overshoot.

    float break_force, break_torque; ///< 0 is never. Breaking raises "OnJointBreak".
    bool broken;                     ///< Clear it to join the bodies again.

    /// The rest values are taken from where the bodies are when `measured` is false. A change of `kind`,
    /// `other` or `anchor` clears it.
    bool measured;
    pn_vec3 rest_anchor, rest_rotation;
    float rest_length;

    struct {
        struct pni_joint3d* joint;
        bool disabled;
        bool has_axis;
    } internal;
} pn_joint3d;

/// The component "Joint3D". It comes with pn_physics3d_plugin.
extern const pn_type pn_joint3d_type;

/// How the actor's own body stands against the other.
typedef struct pn_joint3d_reading {
    bool connected; ///< It held its bodies in the last step, and still does. If not, the rest is zero.

    float angle;         ///< About `axis`, from -180 to 180.
    float angular_speed; ///< How fast that grows.
    float swing;         ///< How far `axis` leans from where it rests.
    pn_vec3 rotation;    ///< From rest, as Euler angles about the axes of the body at rest.

    float translation; ///< From the other anchor to its own: along a slider's axis, or in a straight line.
    float speed;       ///< How fast that grows.
    pn_vec3 offset;    ///< The same, along the axes of the body at rest.

    pn_vec3 reaction_force, reaction_torque; ///< What it did to the body in the last step, in the world.
} pn_joint3d_reading;

/// `entity` holds the component.
pn_joint3d_reading pn_joint3d_read(pn_world* world, pn_entity entity);

PN_END_C
