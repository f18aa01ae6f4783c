#include "scene/quaternion.h"

#include "base/memory.h"
#include "base/series.h"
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

// Turns about one axis stay about it, so that a script can go on reading that angle.
static bool turns_about_one_axis(pn_vec3 from, pn_vec3 to)
{
    return (from.x != to.x) + (from.y != to.y) + (from.z != to.z) <= 1;
}

static float angle_towards(float from, float to, float degrees)
{
    float goal = pni_angle_near(to, from);
    return fabsf(goal - from) <= degrees ? to : from + copysignf(degrees, goal - from);
}

pn_vec3 pni_rotation_towards(pn_vec3 from, pn_vec3 to, float degrees)
{
    degrees = PNI_MAX(degrees, 0);
    if (turns_about_one_axis(from, to)) {
        return (pn_vec3){angle_towards(from.x, to.x, degrees), angle_towards(from.y, to.y, degrees),
                         angle_towards(from.z, to.z, degrees)};
    }
    pni_quaternion start = pni_quaternion_of(from);
    pni_quaternion end = pni_quaternion_of(to);

    // The cosine alone would lose small angles, so the sine is taken from the chord.
    float side = copysignf(1, dot(start, end));
    pni_quaternion chord = {end.x * side - start.x, end.y * side - start.y, end.z * side - start.z,
                            end.w * side - start.w};
    double sine = sqrtf(dot(chord, chord)) / 2;
    double apart = 4 * pni_direction(sqrt(1 - sine * sine), sine);
    if (apart <= degrees) {
        return to;
    }
    double gone = pni_sine(degrees / 2.0);
    double blend = gone / (gone + pni_sine((apart - degrees) / 2));
    return pni_quaternion_angles(pni_quaternion_mix(start, end, (float)blend));
}
