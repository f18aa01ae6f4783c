#include "scene/quaternion.h"

#include "scene/matrix.h"

pni_quaternion pni_quaternion_of(pn_vec3 rotation)
{
    float sines[3];
    float cosines[3];
    pni_sines_cosines((const float[]){rotation.x / 2, rotation.y / 2, rotation.z / 2}, 3, sines, cosines);
    pn_vec3 s = pni_vec3_at(sines);
    pn_vec3 c = pni_vec3_at(cosines);
    return (pni_quaternion){
        c.y * s.x * c.z + s.y * c.x * s.z,
        s.y * c.x * c.z - c.y * s.x * s.z,
        c.y * c.x * s.z - s.y * s.x * c.z,
        c.y * c.x * c.z + s.y * s.x * s.z,
    };
}

static float dot(pni_quaternion a, pni_quaternion b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

pn_matrix pni_quaternion_matrix(pni_quaternion q)
{
    float two = 2 / dot(q, q);
    return (pn_matrix){
        .x = {1 - two * (q.y * q.y + q.z * q.z), two * (q.x * q.y + q.z * q.w),
              two * (q.x * q.z - q.y * q.w)},
        .y = {two * (q.x * q.y - q.z * q.w), 1 - two * (q.x * q.x + q.z * q.z),
              two * (q.y * q.z + q.x * q.w)},
        .z = {two * (q.x * q.z + q.y * q.w), two * (q.y * q.z - q.x * q.w),
              1 - two * (q.x * q.x + q.y * q.y)},
    };
}

pn_vec3 pni_quaternion_angles(pni_quaternion quaternion)
{
    return pni_rotation_of_axes(pni_quaternion_matrix(quaternion));
}

pni_quaternion pni_quaternion_mix(pni_quaternion from, pni_quaternion to, float blend)
{
    float rest = dot(from, to) < 0 ? blend - 1 : 1 - blend;
    return (pni_quaternion){from.x * rest + to.x * blend, from.y * rest + to.y * blend,
                            from.z * rest + to.z * blend, from.w * rest + to.w * blend};
}
