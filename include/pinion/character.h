// A capsule that walks: up stairs and slopes, along walls, and with what it stands on. Up is +Y.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// Its actor's origin is at its feet. Any member may be written at any time, and so may the transform.
typedef struct pn_character {
    float height;        ///< 1.8 m. Like the radius, it is scaled with the actor.
    float radius;        ///< 0.3 m.
    float max_slope;     ///< The steepest ground that it stands on; 45 degrees.
    float step_height;   ///< The highest step that it walks up; 0.3 m.
    float jump_grace;    ///< How long after it has lost its ground it can still jump; 0.1 s.
    float mass;          ///< 70 kg.
    float push_strength; ///< The most with which it pushes a body; 500 N.
    float gravity_scale; ///< 1. At 0 it flies: a move's y counts too.
    int32_t layer;       ///< 0 to 31.
    uint32_t mask;       ///< All. Two meet if the mask of each has the bit of the other's layer.

    // The rest, with the transform, is all that one tick leaves for the next.

    pn_vec3 move; ///< What pn_character_move was given.

    /// What it has in the air beside its move: its jump, its fall, and the speed of the ground that it left.
    /// Write it to throw the character.
    pn_vec3 air_velocity;

    pn_vec3 velocity;     ///< In the last tick, less that of its ground.
    float current_height; ///< Less than `height` while it has no room to stand up.
    float grace_left;     ///< Of `jump_grace`.

    bool grounded;
    pn_entity ground;        ///< An actor, or null.
    pn_vec3 ground_normal;   ///< Zero in the air.
    pn_vec3 ground_point;    ///< In the world.
    pn_vec3 ground_velocity; ///< Of that point.

    pn_vec3 ground_anchor;   ///< That point in the ground's own space.
    pn_vec3 ground_rotation; ///< In the world.
    pn_vec3 last_position;   ///< In the world. A transform that says otherwise has been written.

    struct {
        struct pni_character* character;
        bool disabled;
    } internal;
} pn_character;

/// The component "CharacterController". It comes with pn_physics3d_plugin.
extern const pn_type pn_character_type;

// `entity` holds the component.

/// Walks at this velocity, in the world's axes, for one tick. Called in a frame's update, it holds for all
/// the ticks of the next frame that has any.
void pn_character_move(pn_world* world, pn_entity entity, pn_vec3 velocity);

/// Leaves the ground at this upward speed. In the air, past `jump_grace`, it does nothing and returns false.
bool pn_character_jump(pn_world* world, pn_entity entity, float speed);

PN_END_C
