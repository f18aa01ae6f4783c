#include "model/eye.h"

#include "base/memory.h"
#include "render3d/lens.h"

#include <math.h>

#define DEGREES_PER_PIXEL 0.3f

static pn_vec2 middle_of(const ed_eye* eye)
{
    return pn_vec2_add(eye->area.position, pn_vec2_scale(eye->area.size, 0.5f));
}

// The pixels in a metre that lies a metre ahead.
static float focal_length(const ed_eye* eye)
{
    return eye->area.size.y / 2 / pni_reach_of(ED_EYE_FOV);
}

pn_matrix ed_eye_place(const ed_eye* eye)
{
    pn_matrix place = pn_matrix_from_pose((pn_pose){eye->target, {eye->pitch, eye->yaw, 0}, {1, 1, 1}});
    place.origin = pn_matrix_point(place, (pn_vec3){0, 0, eye->distance});
    return place;
}

float ed_eye_near(const ed_eye* eye)
{
    return eye->is_orthographic ? -ed_eye_far(eye) : eye->distance / 200;
}

float ed_eye_far(const ed_eye* eye)
{
    return fmaxf(eye->distance * 100, 1000);
}

static const struct {
    float yaw, pitch;
} angles[] = {[ED_FROM_TOP] = {0, -90}, [ED_FROM_FRONT] = {0, 0}, [ED_FROM_SIDE] = {90, 0}};

ed_bearing ed_eye_bearing(const ed_eye* eye)
{
    for (ed_bearing each = ED_FROM_TOP; eye->is_orthographic && each < ED_BEARING_END; each++) {
        if (eye->yaw == angles[each].yaw && eye->pitch == angles[each].pitch) {
            return each;
        }
    }
    return eye->is_orthographic ? ED_ORTHOGRAPHIC : ED_PERSPECTIVE;
}

void ed_eye_set_bearing(ed_eye* eye, ed_bearing bearing)
{
    eye->is_orthographic = bearing != ED_PERSPECTIVE;
    if (bearing >= ED_FROM_TOP) {
        eye->yaw = angles[bearing].yaw;
        eye->pitch = angles[bearing].pitch;
    }
}

// To the right, down and ahead of the 3D camera. To an orthographic one, all is as far as its target.
static pn_vec3 seen_from(const ed_eye* eye, const pn_matrix* place, pn_vec3 point)
{
    pn_vec3 arm = pn_vec3_subtract(point, place->origin);
    return (pn_vec3){pn_vec3_dot(arm, place->x), -pn_vec3_dot(arm, place->y),
                     eye->is_orthographic ? eye->distance : -pn_vec3_dot(arm, place->z)};
}

static pn_vec2 pixel_of(const ed_eye* eye, pn_vec3 seen)
{
    return pn_vec2_add(middle_of(eye), pn_vec2_scale((pn_vec2){seen.x, seen.y}, focal_length(eye) / seen.z));
}

bool ed_eye_project(const ed_eye* eye, pn_vec3 point, pn_vec2* pixel)
{
    if (!eye->is_3d) {
        pn_vec2 arm = pn_vec2_subtract((pn_vec2){point.x, point.y}, eye->center);
        *pixel = pn_vec2_add(middle_of(eye), pn_vec2_scale(arm, eye->scale));
        return true;
    }
    pn_matrix place = ed_eye_place(eye);
    pn_vec3 seen = seen_from(eye, &place, point);
    bool is_ahead = seen.z >= ed_eye_near(eye);
    *pixel = is_ahead ? pixel_of(eye, seen) : middle_of(eye);
    return is_ahead;
}

bool ed_eye_project_line(const ed_eye* eye, pn_vec3 from, pn_vec3 to, pn_vec2 pixels[2])
{
    if (!eye->is_3d) {
        return ed_eye_project(eye, from, &pixels[0]) && ed_eye_project(eye, to, &pixels[1]);
    }
    pn_matrix place = ed_eye_place(eye);
    pn_vec3 ends[] = {seen_from(eye, &place, from), seen_from(eye, &place, to)};
    float near = ed_eye_near(eye);
    if (!(ends[0].z >= near || ends[1].z >= near)) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        pn_vec3 way = pn_vec3_subtract(ends[1 - i], ends[i]);
        float share = ends[i].z < near ? (near - ends[i].z) / way.z : 0;
        pixels[i] = pixel_of(eye, pn_vec3_add(ends[i], pn_vec3_scale(way, share)));
    }
    return true;
}

pn_ray3d ed_eye_ray(const ed_eye* eye, pn_vec2 pixel)
{
    pn_vec2 arm = pn_vec2_subtract(pixel, middle_of(eye));
    if (!eye->is_3d) {
        pn_vec2 point = pn_vec2_add(eye->center, pn_vec2_scale(arm, 1 / eye->scale));
        return (pn_ray3d){{point.x, point.y, 0}, {0, 0, 1}};
    }
    pn_matrix place = ed_eye_place(eye);
    if (eye->is_orthographic) {
        arm = pn_vec2_scale(arm, eye->distance / focal_length(eye));
        return (pn_ray3d){pn_matrix_point(place, (pn_vec3){arm.x, -arm.y, -ed_eye_near(eye)}),
                          pn_vec3_scale(place.z, -1)};
    }
    pn_vec3 through = {arm.x, -arm.y, -focal_length(eye)};
    return (pn_ray3d){place.origin, pn_vec3_normalize(pn_matrix_vector(place, through))};
}

bool ed_eye_meet(const ed_eye* eye, pn_vec2 pixel, pn_vec3 on_plane, pn_vec3 normal, pn_vec3* point)
{
    const float least_slant = 0.01f;
    pn_ray3d ray = ed_eye_ray(eye, pixel);
    float slant = pn_vec3_dot(ray.direction, normal);
    if (fabsf(slant) < least_slant) {
        return false;
    }
    float distance = pn_vec3_dot(pn_vec3_subtract(on_plane, ray.origin), normal) / slant;
    *point = pn_vec3_add(ray.origin, pn_vec3_scale(ray.direction, distance));
    return !eye->is_3d || distance > 0;
}

float ed_eye_grain(const ed_eye* eye, pn_vec3 point)
{
    if (!eye->is_3d) {
        return 1 / eye->scale;
    }
    pn_matrix place = ed_eye_place(eye);
    return fmaxf(seen_from(eye, &place, point).z, ed_eye_near(eye)) / focal_length(eye);
}

void ed_eye_pan(ed_eye* eye, pn_vec2 motion)
{
    pn_vec2 way = pn_vec2_scale(motion, ed_eye_grain(eye, eye->target));
    if (eye->is_3d) {
        ed_eye_fly(eye, (pn_vec3){-way.x, way.y, 0});
    } else {
        eye->center = pn_vec2_subtract(eye->center, way);
    }
}

static float scale_in_range(float scale)
{
    return PNI_CLAMP(scale, 0.01f, 2e4f);
}

static float distance_in_range(float distance)
{
    return PNI_CLAMP(distance, 0.05f, 1e5f);
}

void ed_eye_zoom(ed_eye* eye, pn_vec2 pixel, float factor)
{
    pn_vec2 arm = pn_vec2_subtract(pixel, middle_of(eye));
    ed_eye_pan(eye, pn_vec2_scale(arm, -1));
    if (eye->is_3d) {
        eye->distance = distance_in_range(eye->distance / factor);
    } else {
        eye->scale = scale_in_range(eye->scale * factor);
    }
    ed_eye_pan(eye, arm);
}

void ed_eye_orbit(ed_eye* eye, pn_vec2 motion)
{
    eye->yaw = fmodf(eye->yaw - motion.x * DEGREES_PER_PIXEL, 360);
    eye->pitch = PNI_CLAMP(eye->pitch - motion.y * DEGREES_PER_PIXEL, -90, 90);
}

void ed_eye_look(ed_eye* eye, pn_vec2 motion)
{
    pn_vec3 position = ed_eye_place(eye).origin;
    ed_eye_orbit(eye, motion);
    eye->target = pn_vec3_subtract(position, pn_vec3_scale(ed_eye_place(eye).z, eye->distance));
}

void ed_eye_fly(ed_eye* eye, pn_vec3 way)
{
    eye->target = pn_vec3_add(eye->target, pn_matrix_vector(ed_eye_place(eye), way));
}

void ed_eye_frame(ed_eye* eye, pn_bounds box)
{
    const float margin = 1.12f;
    pn_vec3 size = pn_vec3_subtract(box.max, box.min);
    pn_vec3 middle = pn_vec3_add(box.min, pn_vec3_scale(size, 0.5f));
    if (!isfinite(pn_vec3_length(middle))) {
        return;
    }
    if (eye->is_3d) {
        float focal = focal_length(eye) / fminf(eye->area.size.x, eye->area.size.y);
        float span = pn_vec3_length(size) * margin;
        eye->target = middle;
        eye->distance = span > 0 ? distance_in_range(span * focal) : eye->distance;
    } else {
        float grain = fmaxf(size.x / eye->area.size.x, size.y / eye->area.size.y) * margin;
        eye->center = (pn_vec2){middle.x, middle.y};
        eye->scale = grain > 0 ? scale_in_range(1 / grain) : eye->scale;
    }
}
