// Euler angles: to and from axes, and one after another.
#include "scene/matrix.h"

float pni_angle_of(double x, double y)
{
    // Adding zero turns -0 into 0, which would otherwise choose between 180 and -180, and show in files.
    return (float)(atan2(y + 0.0, x + 0.0) * (180 / M_PI));
}

float pni_angle_near(float degrees, float near)
{
    // Half a turn away is a tie, which rint settles for no turns at all.
    return isfinite(near) ? (float)(degrees + 360 * rint(((double)near - degrees) / 360)) : degrees;
}

pn_matrix pni_rotation_matrix(pn_vec3 rotation)
{
    return pn_matrix_from_pose((pn_pose){.rotation = rotation, .scale = {1, 1, 1}});
}

pn_vec3 pni_rotation_of_axes(pn_matrix axes)
{
    // Straight up or down, the turns about Y and Z are about one line, and only rounding tells them apart.
    const double least_level = 1e-6;
    double level = hypot((double)axes.z.x, (double)axes.z.z);
    if (level < least_level) {
        return (pn_vec3){axes.z.y < 0 ? 90.0f : -90.0f, pni_angle_of(axes.x.x, -axes.x.z), 0};
    }

    // The turn about Z is measured after that about Y is undone, so it makes up for any error in that.
    double sine = axes.z.x / level;
    double cosine = axes.z.z / level;
    return (pn_vec3){
        pni_angle_of(level, -axes.z.y),
        pni_angle_of(cosine, sine),
        pni_angle_of(axes.x.x * cosine - axes.x.z * sine, axes.y.z * sine - axes.y.x * cosine),
    };
}

// Written out, the two are Y X Z Y X Z. The angles add when no turn has to pass one about another axis.
static bool angles_add(pn_vec3 outer, pn_vec3 inner)
{
    return (inner.y == 0 || (outer.x == 0 && outer.z == 0)) && (inner.x == 0 || outer.z == 0);
}

pn_vec3 pni_rotation_combine(pn_vec3 outer, pn_vec3 inner)
{
    if (angles_add(outer, inner)) {
        return pn_vec3_add(outer, inner);
    }
    return pni_rotation_of_axes(pn_matrix_multiply(pni_rotation_matrix(outer), pni_rotation_matrix(inner)));
}

static pn_vec3 along_axes(const pn_matrix* axes, pn_vec3 vector)
{
    return (pn_vec3){pn_vec3_dot(axes->x, vector), pn_vec3_dot(axes->y, vector),
                     pn_vec3_dot(axes->z, vector)};
}

pn_vec3 pni_rotation_remainder(pn_vec3 outer, pn_vec3 whole)
{
    pn_vec3 difference = pn_vec3_subtract(whole, outer);
    if (angles_add(outer, difference)) {
        return difference;
    }
    pn_matrix from = pni_rotation_matrix(outer);
    pn_matrix to = pni_rotation_matrix(whole);
    return pni_rotation_of_axes((pn_matrix){
        .x = along_axes(&from, to.x), .y = along_axes(&from, to.y), .z = along_axes(&from, to.z)});
}

pn_vec3 pni_rotation_mirror(pn_vec3 rotation, pn_vec3 signs)
{
    pn_vec3 senses = {signs.y * signs.z, signs.z * signs.x, signs.x * signs.y};
    return pn_vec3_add(pni_vec3_multiply(rotation, senses), (pn_vec3){0}); // Never -0.
}
