#include "render/camera.h"

#include "render/settings.h"
#include "render/trail.h"

pn_vec2 pn_camera_position(const pn_world* world)
{
    return pni_camera_now(pni_drawing_of(world)).position;
}

void pn_camera_set_position(pn_world* world, pn_vec2 position)
{
    if (!isfinite(position.x) || !isfinite(position.y)) {
        pn_log(world, PN_LOG_WARNING, "the camera's position is NaN or infinite, so the camera stays put");
        return;
    }
    if (pn_camera2d_primary(world)) {
        pn_log(world, PN_LOG_WARNING, "a Camera2D places the view; move its actor, or give it a target");
        return;
    }
    pni_drawing_of(world)->camera.position = position;
}

float pn_camera_zoom(const pn_world* world)
{
    return pni_camera_now(pni_drawing_of(world)).zoom;
}

void pn_camera_set_zoom(pn_world* world, float zoom)
{
    if (!(zoom >= PNI_MIN_ZOOM && zoom <= PNI_MAX_ZOOM)) {
        pn_log(world, PN_LOG_WARNING, "the zoom is outside %g to %g, so nothing of the world is seen",
               (double)PNI_MIN_ZOOM, (double)PNI_MAX_ZOOM);
    }
    pni_drawing* drawing = pni_drawing_of(world);
    pn_camera2d* primary = pn_get(world, pn_camera2d_primary(world), &pn_camera2d_type);
    if (primary) {
        primary->zoom = drawing->lens.zoom = zoom;
    } else {
        drawing->camera.zoom = zoom;
    }
}

pn_entity pn_camera2d_primary(pn_world* world)
{
    pn_entity holder = 0;
    uint32_t oldest = 0;
    PN_FOR_EACH (it, world, .with = {&pn_camera2d_type}) {
        const pn_camera2d* camera = it.components[0];
        if (camera->primary && !camera->internal.disabled && (!holder || camera->internal.serial < oldest)) {
            holder = it.entity;
            oldest = camera->internal.serial;
        }
    }
    return holder;
}

static float pixels_per_meter_on_canvas(const pn_world* world, pni_camera camera)
{
    return pni_settings_of(world)->pixels_per_meter * camera.zoom;
}

pn_vec2 pn_camera_to_world(const pn_world* world, pn_vec2 pixel)
{
    pni_camera camera = pni_camera_now(pni_drawing_of(world));
    float scale = pixels_per_meter_on_canvas(world, camera);
    pn_vec2 arm = pn_vec2_subtract(pixel, pn_vec2_scale(pn_canvas_size(world), 0.5f));
    return pn_vec2_add(camera.position,
                       pn_vec2_rotate((pn_vec2){arm.x / scale, arm.y / scale}, camera.rotation));
}

pn_vec2 pn_camera_to_canvas(const pn_world* world, pn_vec2 point)
{
    pni_camera camera = pni_camera_now(pni_drawing_of(world));
    pn_vec2 arm = pn_vec2_rotate(pn_vec2_subtract(point, camera.position), -camera.rotation);
    return pn_vec2_add(pn_vec2_scale(pn_canvas_size(world), 0.5f),
                       pn_vec2_scale(arm, pixels_per_meter_on_canvas(world, camera)));
}

pni_affine pni_camera_map(const pn_world* world, pni_camera camera)
{
    pn_vec2 right = pn_vec2_rotate((pn_vec2){pixels_per_meter_on_canvas(world, camera), 0}, -camera.rotation);
    pni_affine map = {right, {-right.y, right.x}};
    map.origin = pn_vec2_subtract(pn_vec2_scale(pn_canvas_size(world), 0.5f),
                                  pni_affine_vector(&map, camera.position));
    return map;
}

pni_camera pni_camera_between(const pn_world* world, float blend)
{
    const pni_drawing* drawing = pni_drawing_of(world);
    pni_camera from = drawing->earlier_camera;
    pni_camera to = drawing->shown_camera;
    pn_vec2 way = pn_vec2_subtract(to.position, from.position);
    float longest = pni_longest_glide(pn_canvas_size(world)) / pixels_per_meter_on_canvas(world, to);
    if (blend < 1 && fabsf(way.x) + fabsf(way.y) < longest) {
        to.position = pn_vec2_subtract(to.position, pn_vec2_scale(way, 1 - blend));
        to.zoom = pni_blend(from.zoom, to.zoom, blend);
        to.rotation = pni_blend_angle(from.rotation, to.rotation, blend);
    }
    return to;
}
