// Rotations as unit quaternions, for what speaks in them: physics, models and blending.
#pragma once

#include "pinion/matrix.h"

typedef struct pni_quaternion {
    float x, y, z, w;
} pni_quaternion;

/// From Euler angles. It is the same on every machine.
pni_quaternion pni_quaternion_of(pn_vec3 rotation);

/// Any length but zero will do, here and below.
pn_matrix pni_quaternion_matrix(pni_quaternion quaternion);
pn_vec3 pni_quaternion_angles(pni_quaternion quaternion);

/// Straight from one to the other, the short way round. The result is not of unit length.
pni_quaternion pni_quaternion_mix(pni_quaternion from, pni_quaternion to, float blend);

/// Euler angles that are at most `degrees` from `from`, on the shortest way to `to`.
pn_vec3 pni_rotation_towards(pn_vec3 from, pn_vec3 to, float degrees);
