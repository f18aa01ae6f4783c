#include "render3d/lens.h"

#include "base/series.h"
#include "scene/matrix.h"

static pn_vec3 direction_or(pn_vec3 vector, pn_vec3 otherwise)
{
    double length = pni_vec3_length(vector);
    return length > 0 && isfinite(length) ? pn_vec3_normalize(vector) : otherwise;
}

pn_matrix pni_pose_toward(pn_vec3 position, pn_vec3 forward, pn_vec3 up)
{
    const float least_sine = 1e-5f;
    pn_vec3 back = pn_vec3_scale(direction_or(forward, (pn_vec3){0, 0, -1}), -1);
    pn_vec3 right = pn_vec3_cross(direction_or(up, (pn_vec3){0, 1, 0}), back);
    if (pn_vec3_length(right) < least_sine) {
        right = fabsf(back.x) < 0.5f ? (pn_vec3){1, 0, 0} : (pn_vec3){0, 0, 1};
    }
    up = pn_vec3_normalize(pn_vec3_cross(back, right));
    return (pn_matrix){pn_vec3_cross(up, back), up, back,
                       isfinite(pni_vec3_length(position)) ? position : (pn_vec3){0}};
}

float pni_reach_of(float degrees)
{
    return (float)(pni_sine(degrees / 2) / pni_cosine(degrees / 2));
}

pni_lens pni_lens_of(const pn_camera3d* camera, pn_matrix place, const pn_vec3* target, pn_vec2 pixels)
{
    bool orthographic = camera->projection == PN_ORTHOGRAPHIC;
    float height = orthographic ? camera->size / 2 : pni_reach_of(camera->fov);
    pn_vec3 forward = pn_vec3_scale(place.z, -1);
    return (pni_lens){
        .pose = target ? pni_pose_toward(place.origin,
                                         direction_or(pn_vec3_subtract(*target, place.origin), forward),
                                         (pn_vec3){0, 1, 0})
                       : pni_pose_toward(place.origin, forward, place.y),
        .reach = {height * pixels.x / pixels.y, height},
        .near = camera->near_clip,
        .far = fmaxf(camera->far_clip, camera->near_clip * 1.001f),
        .orthographic = orthographic,
    };
}

// Each row of the matrix is a plane too: its value at a point is one of the point's clip coordinates.
static pni_half_space along(pn_vec3 axis, pn_vec3 origin, float factor, float added)
{
    return (pni_half_space){pn_vec3_scale(axis, factor), added - pn_vec3_dot(axis, origin) * factor};
}

static pni_half_space combine(pni_half_space a, pni_half_space b, float sign)
{
    return (pni_half_space){pn_vec3_add(a.normal, pn_vec3_scale(b.normal, sign)), a.offset + b.offset * sign};
}

pni_frustum pni_frustum_of(pni_lens lens)
{
    pn_matrix pose = lens.pose;
    float span = lens.far - lens.near;
    float middle = (lens.far + lens.near) / span;
    const pni_half_space rows[] = {
        along(pose.x, pose.origin, 1 / lens.reach.x, 0),
        along(pose.y, pose.origin, 1 / lens.reach.y, 0),
        lens.orthographic ? along(pose.z, pose.origin, -2 / span, -middle)
                          : along(pose.z, pose.origin, -middle, -2 * lens.far / span * lens.near),
        lens.orthographic ? (pni_half_space){.offset = 1} : along(pose.z, pose.origin, -1, 0),
    };
    pni_frustum frustum = {
        lens,
        .sides = {combine(rows[3], rows[0], 1), combine(rows[3], rows[0], -1), combine(rows[3], rows[1], 1),
                  combine(rows[3], rows[1], -1), along(pose.z, pose.origin, -1, -lens.near),
                  along(pose.z, pose.origin, 1, lens.far)},
    };
    for (int row = 0; row < 4; row++) {
        frustum.matrix[row] = rows[row].normal.x;
        frustum.matrix[4 + row] = rows[row].normal.y;
        frustum.matrix[8 + row] = rows[row].normal.z;
        frustum.matrix[12 + row] = rows[row].offset;
    }
    return frustum;
}

bool pni_frustum_sees(const pni_frustum* frustum, pn_bounds box)
{
    for (size_t i = 0; i < sizeof frustum->sides / sizeof frustum->sides[0]; i++) {
        pn_vec3 normal = frustum->sides[i].normal;
        pn_vec3 inmost = {normal.x > 0 ? box.max.x : box.min.x, normal.y > 0 ? box.max.y : box.min.y,
                          normal.z > 0 ? box.max.z : box.min.z};
        if (!(pn_vec3_dot(normal, inmost) + frustum->sides[i].offset >= 0)) {
            return false;
        }
    }
    return true;
}
