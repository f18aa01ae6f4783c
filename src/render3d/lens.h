// The arithmetic of a view: its matrix, what lies within it, and rays through it.
#pragma once

#include "pinion/camera3d.h"
#include "pinion/mesh.h"

typedef struct pni_lens {
    pn_matrix pose; ///< Its axes are of unit length, square to each other and right-handed.
    pn_vec2 reach;  ///< Half the width and height of the view; at 1 m, unless it is `orthographic`.
    float near, far;
    bool orthographic;
} pni_lens;

/// The points whose dot product with `normal`, plus `offset`, is not negative.
typedef struct pni_half_space {
    pn_vec3 normal;
    float offset;
} pni_half_space;

typedef struct pni_frustum {
    pni_lens lens;
    float matrix[16]; ///< From the world to clip space, by columns.
    pni_half_space sides[6];
} pni_frustum;

/// Looks along `forward`, with its top as near to `up` as it can be. Any numbers give a proper pose.
pn_matrix pni_pose_toward(pn_vec3 position, pn_vec3 forward, pn_vec3 up);

/// Tangent of half the angle.
float pni_reach_of(float degrees);

/// `place` is the matrix of the camera's entity, and `target` may be NULL. The camera's numbers must be
/// within their ranges.
pni_lens pni_lens_of(const pn_camera3d* camera, pn_matrix place, const pn_vec3* target, pn_vec2 pixels);

pni_frustum pni_frustum_of(pni_lens lens);

/// False only if no part of the box can be seen.
bool pni_frustum_sees(const pni_frustum* frustum, pn_bounds box);

/// How far in front of the lens a point lies.
static inline float pni_depth_from(const pni_lens* lens, pn_vec3 point)
{
    return pn_vec3_dot(pn_vec3_subtract(lens->pose.origin, point), lens->pose.z);
}
