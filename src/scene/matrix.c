#include "scene/matrix.h"

double pni_vec3_length(pn_vec3 vector)
{
    return sqrt((double)vector.x * vector.x + (double)vector.y * vector.y + (double)vector.z * vector.z);
}

float pn_vec3_length(pn_vec3 vector)
{
    return (float)pni_vec3_length(vector);
}

static pn_vec3 divide(pn_vec3 vector, double divisor)
{
    return (pn_vec3){(float)(vector.x / divisor), (float)(vector.y / divisor), (float)(vector.z / divisor)};
}

pn_vec3 pn_vec3_normalize(pn_vec3 vector)
{
    return pni_vec3_is_zero(vector) ? vector : divide(vector, pni_vec3_length(vector));
}

pn_matrix pn_matrix_from_pose(pn_pose pose)
{
    // Four take no longer than one.
    const float degrees[4] = {pose.rotation.x, pose.rotation.y, pose.rotation.z};
    float sines[4];
    float cosines[4];
    pni_sines_cosines(degrees, 4, sines, cosines);
    return pni_matrix_compose(pose.position, pni_vec3_at(sines), pni_vec3_at(cosines), pose.scale);
}

pn_matrix pn_matrix_multiply(pn_matrix outer, pn_matrix inner)
{
    return pni_matrix_multiply(&outer, &inner);
}

pn_vec3 pn_matrix_vector(pn_matrix matrix, pn_vec3 vector)
{
    return pni_matrix_vector(&matrix, vector);
}

pn_vec3 pn_matrix_point(pn_matrix matrix, pn_vec3 point)
{
    return pn_vec3_add(pni_matrix_vector(&matrix, point), matrix.origin);
}

// Lengths are taken out first, so that neither a tiny nor a huge scale passes for a flat one.
static pn_matrix unit_axes(pn_matrix matrix)
{
    return (pn_matrix){pn_vec3_normalize(matrix.x), pn_vec3_normalize(matrix.y), pn_vec3_normalize(matrix.z),
                       matrix.origin};
}

static float volume_of(pn_matrix matrix)
{
    return pn_vec3_dot(matrix.x, pn_vec3_cross(matrix.y, matrix.z));
}

bool pn_matrix_invert(pn_matrix matrix, pn_matrix* inverse)
{
    // Rounding alone can leave this much of three unit axes that lie in a plane.
    const float least_volume = 1e-6f;
    pn_matrix unit = unit_axes(matrix);
    float volume = volume_of(unit);
    pn_vec3 x = divide(pn_vec3_cross(unit.y, unit.z), volume * pni_vec3_length(matrix.x));
    pn_vec3 y = divide(pn_vec3_cross(unit.z, unit.x), volume * pni_vec3_length(matrix.y));
    pn_vec3 z = divide(pn_vec3_cross(unit.x, unit.y), volume * pni_vec3_length(matrix.z));
    pn_matrix result = {.x = {x.x, y.x, z.x}, .y = {x.y, y.y, z.y}, .z = {x.z, y.z, z.z}};
    result.origin = pn_vec3_subtract((pn_vec3){0}, pni_matrix_vector(&result, matrix.origin));

    // Every number of the result has a share in its origin.
    if (fabsf(volume) < least_volume || !isfinite(pni_vec3_length(result.origin))) {
        return false;
    }
    *inverse = result;
    return true;
}

// A unit vector that is square to both, even if they are parallel or zero. `usual` is square to `spare`.
static pn_vec3 normal_of(pn_vec3 a, pn_vec3 b, pn_vec3 usual, pn_vec3 spare)
{
    pn_vec3 normal = pn_vec3_cross(pn_vec3_normalize(a), pn_vec3_normalize(b));
    if (pni_vec3_is_zero(normal)) {
        pn_vec3 line = pn_vec3_normalize(pni_vec3_is_zero(a) ? b : a);
        pn_vec3 start = fabsf(pn_vec3_dot(usual, line)) < 0.9f ? usual : spare;
        normal = pn_vec3_subtract(start, pn_vec3_scale(line, pn_vec3_dot(start, line)));
    }
    return pn_vec3_normalize(normal);
}

pn_matrix pni_matrix_inflate(pn_matrix matrix)
{
    // Z comes first, so that what lay in the XY plane stays there.
    const pn_matrix usual = PN_IDENTITY;
    if (pni_vec3_is_zero(matrix.z)) {
        matrix.z = normal_of(matrix.x, matrix.y, usual.z, usual.x);
    }
    if (pni_vec3_is_zero(matrix.x)) {
        matrix.x = normal_of(matrix.y, matrix.z, usual.x, usual.y);
    }
    if (pni_vec3_is_zero(matrix.y)) {
        matrix.y = normal_of(matrix.z, matrix.x, usual.y, usual.x);
    }
    return matrix;
}

static bool is_close(pn_vec3 a, pn_vec3 b)
{
    const double rounding = 5e-7;
    return pni_vec3_length(pn_vec3_subtract(a, b)) <= rounding * pni_vec3_length(b);
}

static bool axes_are_close(pn_matrix a, pn_matrix b)
{
    return is_close(a.x, b.x) && is_close(a.y, b.y) && is_close(a.z, b.z);
}

// Shear is taken out of Y, and Z stays as it is: in 2D, that keeps the direction of X.
static pn_matrix square_axes(pn_matrix axes)
{
    const pn_matrix usual = PN_IDENTITY;
    axes.y = normal_of(axes.z, axes.x, usual.y, usual.x);
    axes.x = pn_vec3_cross(axes.y, axes.z);
    return axes;
}

static float length_near(pn_vec3 axis, float sign, float near)
{
    float length = sign * pn_vec3_length(axis);
    return is_close((pn_vec3){.x = near}, (pn_vec3){.x = length}) && length != 0 ? near : length;
}

pn_pose pni_matrix_to_pose_near(pn_matrix matrix, pn_pose near)
{
    // A matrix says whether it is mirrored, but not along which axes.
    pn_vec3 signs = pni_vec3_signs(near.scale);
    pn_matrix axes = unit_axes(pni_matrix_inflate(pni_matrix_scaled(matrix, signs)));
    if (volume_of(axes) < 0) {
        pn_vec3 flip = signs.y < 0 && signs.x > 0 ? (pn_vec3){1, -1, 1} : (pn_vec3){-1, 1, 1};
        signs = pni_vec3_multiply(signs, flip);
        axes = pni_matrix_scaled(axes, flip);
    }
    axes = square_axes(axes);

    pn_pose pose = {
        .position = matrix.origin,
        .rotation = near.rotation,
        .scale = {length_near(matrix.x, signs.x, near.scale.x), length_near(matrix.y, signs.y, near.scale.y),
                  length_near(matrix.z, signs.z, near.scale.z)},
    };
    bool is_point = pni_vec3_is_zero(pose.scale);
    if (!is_point && !axes_are_close(axes, pni_rotation_matrix(near.rotation))) {
        pose.rotation = pni_rotation_of_axes(axes);
        pose.rotation.z = pni_angle_near(pose.rotation.z, near.rotation.z);
    }
    return pose;
}

pn_pose pn_matrix_to_pose(pn_matrix matrix)
{
    return pni_matrix_to_pose_near(matrix, (pn_pose){.scale = {1, 1, 1}});
}
