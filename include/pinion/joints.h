// Joints between rigid bodies in 2D. Units are those of physics2d.h.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// What a joint allows, and what it forbids.
typedef enum pn_joint2d_kind {
    PN_JOINT2D_DISTANCE,  ///< Keeps the anchors `length` apart.
    PN_JOINT2D_ROPE,      ///< Keeps them at most `length` apart.
    PN_JOINT2D_REVOLUTE,  ///< A hinge.
    PN_JOINT2D_PRISMATIC, ///< Slides along `axis`, and does not turn.
    PN_JOINT2D_MOUSE,     ///< A spring that drags the anchor toward `target`. It ignores `other`.
    PN_JOINT2D_WHEEL,     ///< Turns freely, and is sprung along `axis`.
    PN_JOINT2D_WELD,      ///< Neither slides nor turns.
    PN_JOINT2D_MOTOR,     ///< Drives the body toward `target` and `target_angle`. It ignores `anchor`.
} pn_joint2d_kind;

/// Joins its actor's first Rigidbody to another, or to the world, for as long as both are in the simulation.
/// Any member may be written at any time, and counts from the next step.
typedef struct pn_joint2d {
    pn_joint2d_kind kind;
    pn_entity other;        ///< An actor, whose first Rigidbody is meant. Null is the world.
    bool collide_connected; ///< False: the two bodies pass through each other.

    pn_vec2 anchor; ///< In the space of the actor's own body.
    union {
        pn_vec2 other_anchor; ///< In the space of `other`.
        pn_vec2 target;
    };

    /// True: `rest_anchor` stands in for `other_anchor`, unless this is a distance joint or a rope. An
    /// `other_anchor` that is not zero clears it.
    bool auto_anchor;

    pn_vec2 axis;       ///< In the space of `other`. Zero is +X for a prismatic joint, and +Y for a wheel.
    float length;       ///< 0 is `rest_length`.
    float target_angle; ///< From `rest_angle`.

    bool has_limit;
    float lower_limit, upper_limit; ///< Degrees for a revolute joint, and otherwise metres.

    bool has_motor;
    float motor_speed; ///< Metres a second for a prismatic joint, and otherwise degrees.
    float max_force;   ///< 1000.
    float max_torque;  ///< 1000.

    float frequency;     ///< Of the spring, in hertz. 0 is none, but 5 for a mouse joint.
    float damping_ratio; ///< 0.7. At 1 the spring just fails to overshoot.

    float break_force, break_torque; ///< 0 is never. Breaking raises "OnJointBreak".
    bool broken;                     ///< Clear it to join the bodies again.

    /// The rest values are taken from where the bodies are when `measured` is false. A change of `kind`,
    /// `other` or `anchor` clears it.
    bool measured;
    pn_vec2 rest_anchor;
    float rest_length, rest_angle;

    struct {
        struct pni_joint* joint;
        bool disabled;
    } internal;
} pn_joint2d;

/// The component "Joint2D". It comes with pn_physics2d_plugin.
extern const pn_type pn_joint2d_type;

/// How the actor's own body stands against the other.
typedef struct pn_joint2d_reading {
    /// It held its bodies in the last step, and still does; one of the two must be dynamic. If not, the rest
    /// is zero.
    bool connected;

    float angle;         ///< From `rest_angle`.
    float angular_speed; ///< How fast that grows.

    float translation; ///< From the other anchor to its own: along the axis, or else in a straight line.
    float speed;       ///< How fast that grows.

    // What it did to the body in the last step.
    pn_vec2 reaction_force;
    float reaction_torque;
} pn_joint2d_reading;

/// `entity` holds the component.
pn_joint2d_reading pn_joint2d_read(pn_world* world, pn_entity entity);

PN_END_C
