// Where things are. Angles are degrees, and Euler angles turn about Z, then X, then Y. In 2D, +Y is down and
// angles are clockwise. In 3D, axes are right-handed, +Y is up and forward is -Z.
#pragma once

#include "pinion/matrix.h"
#include "pinion/world.h"

PN_BEGIN_C

/// Relative to the parent. Write it freely.
typedef struct pn_transform {
    pn_vec3 position;
    pn_vec3 rotation; ///< Euler angles.
    pn_vec3 scale;    ///< 1.
    bool visible;     ///< True. An actor is hidden with its parent.
    bool relative;    ///< True. When false, the actor does not follow its parent, and these are world values.

    struct {
        uint16_t jumps; ///< It goes up with each pn_transform_teleport.
    } internal;
} pn_transform;

/// The component "transform".
extern const pn_type pn_transform_type;

// World values are worked out from the ancestors at each call, so they are always current. An entity without
// a transform reads as the identity, and changing it does nothing.

/// Where the entity's origin is.
pn_vec3 pn_transform_world_position(const pn_world* world, pn_entity entity);

/// Turns about Z alone add up to (0, 0, z), and are never wrapped. A mirrored parent reverses them.
pn_vec3 pn_transform_world_rotation(const pn_world* world, pn_entity entity);

/// How long the entity's own axes are in the world; negative where they are mirrored. It leaves out the shear
/// of an entity that is turned below an unevenly scaled parent.
pn_vec3 pn_transform_world_scale(const pn_world* world, pn_entity entity);

/// All three of those.
pn_pose pn_transform_world_pose(const pn_world* world, pn_entity entity);
void pn_transform_set_world_pose(pn_world* world, pn_entity entity, pn_pose pose);

/// From the entity's space to its parent's.
pn_matrix pn_transform_local_matrix(const pn_world* world, pn_entity entity);

/// From the entity's space to the world's, as things are now. The identity without a transform.
pn_matrix pn_transform_world_matrix(const pn_world* world, pn_entity entity);

/// Sets the local values that come nearest to this world matrix.
void pn_transform_set_world_matrix(pn_world* world, pn_entity entity, pn_matrix matrix);

/// False if the entity or an ancestor is not `visible`.
bool pn_transform_visible(const pn_world* world, pn_entity entity);

/// The entity's -Z, +X and +Y under its world rotation, as unit vectors. In 2D, `up` points down the screen.
pn_vec3 pn_transform_forward(const pn_world* world, pn_entity entity);
pn_vec3 pn_transform_right(const pn_world* world, pn_entity entity);
pn_vec3 pn_transform_up(const pn_world* world, pn_entity entity);

/// In whose axes a change is given.
typedef enum pn_space {
    PN_LOCAL, ///< "To" sets the stored value, and "by" works along the entity's own axes.
    PN_WORLD, ///< "To" sets the world value, and "by" works along the world's axes.
} pn_space;

/// Sets the position. Its colliders meet what lies on the way.
void pn_transform_translate_to(pn_world* world, pn_entity entity, pn_vec3 position, pn_space space);

/// Moves the entity to a world position without passing through what lies between. It is not drawn on its way
/// there, and its colliders meet nothing on it.
void pn_transform_teleport(pn_world* world, pn_entity entity, pn_vec3 position);

/// The offset is in world metres in either space, whatever the scale.
void pn_transform_translate_by(pn_world* world, pn_entity entity, pn_vec3 offset, pn_space space);

/// Sets the rotation, or adds a turn to it.
void pn_transform_rotate_to(pn_world* world, pn_entity entity, pn_vec3 rotation, pn_space space);
void pn_transform_rotate_by(pn_world* world, pn_entity entity, pn_vec3 turn, pn_space space);

/// Sets the scale.
void pn_transform_scale_to(pn_world* world, pn_entity entity, pn_vec3 scale, pn_space space);

/// Multiplies axis by axis, which changes the local and the world scale alike.
void pn_transform_scale_by(pn_world* world, pn_entity entity, pn_vec3 factors);

/// Turns `forward` toward a world point, with `up` as near to the given world direction as it can be; zero
/// stands for +Y. Looking at the entity's own position does nothing.
void pn_transform_look_at(pn_world* world, pn_entity entity, pn_vec3 target, pn_vec3 up);

/// Turns about Z alone, the shorter way, until `right` points at a world point.
void pn_transform_look_at_2d(pn_world* world, pn_entity entity, pn_vec2 target);

/// Add this to have PN_PHASE_TRANSFORM keep an entity's world values, for systems that read many at once.
/// The entity's ancestors are given one too. It is not saved, and writing it has no effect on the entity.
typedef struct pn_world_transform {
    pn_matrix matrix;
    bool visible;  ///< It and all its ancestors are.
    bool moved;    ///< The matrix differs from the tick before, or this is its first.
    bool ready;    ///< False, and the rest is zero, until the phase has run.
    bool internal; ///< The engine's own.
} pn_world_transform;

/// For pn_add and queries.
extern const pn_type pn_world_transform_type;

PN_END_C
