// Where things are. Angles are degrees, and Euler angles turn about Z, then X, then Y. In 2D, +Y is down and
// angles are clockwise. In 3D, axes are right-handed, +Y is up and forward is -Z.
#pragma once

#include "pinion/world.h"

/// Relative to the parent. Write it freely.
typedef struct pn_transform {
    pn_vec3 position;
    pn_vec3 rotation; ///< Euler angles.
    pn_vec3 scale;    ///< 1.
    bool visible;     ///< True. An actor is hidden with its parent.
    bool relative;    ///< True. When false, the actor does not follow its parent, and these are world values.
} pn_transform;

extern const pn_type pn_transform_type;

/// An affine map: where the three axes and the origin go.
typedef struct pn_matrix {
    pn_vec3 x, y, z, origin;
} pn_matrix;

/// From the entity's space to the world's, as things are now. The identity without a transform.
pn_matrix pn_transform_world_matrix(const pn_world* world, pn_entity entity);

/// Sets the local values that come nearest to this world matrix.
void pn_transform_set_world_matrix(pn_world* world, pn_entity entity, pn_matrix matrix);

/// False if the entity or an ancestor is not `visible`.
bool pn_transform_visible(const pn_world* world, pn_entity entity);
