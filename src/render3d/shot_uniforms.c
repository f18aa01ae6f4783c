// What every shader knows of the camera, the lights, the sky and the fog.
#include "base/series.h"
#include "ecs/field.h"
#include "render3d/shot.h"
#include "scene/matrix.h"

#include <epoxy/gl.h>
#include <math.h>

/// As in shot.glsl.
typedef struct uniforms {
    pn_vec3 eye;
    float perspective;
    pn_vec3 right;
    float reach_x;
    pn_vec3 up;
    float reach_y;
    pn_vec3 back;
    float near;
    pn_vec2 pixels;
    float density, exposure;
    int32_t lamp_count, tone_mapping, fog_kind;
    float shadow_texel;
    pn_vec3 fog_color;
    float fog_most;
    float fog_start, fog_density, fog_horizon, sky_levels;
    float sky_brightness, sky_ambient, sun_radius, far;
    float ambient[PNI_AMBIENT_TERMS][4];
    pni_lamp lamps[PNI_MAX_LIGHTS];
    pni_shadow_map maps[PNI_MAX_SHADOW_MAPS];
} uniforms;

static void set_fog(uniforms* values, pn_fog fog)
{
    const float thinnest = 1e-4f;
    pni_fields_clamp(&pn_fog_type, &fog);
    values->fog_kind = (int32_t)fog.kind;
    values->fog_color = pni_linear_color(fog.color);
    values->fog_most = (float)fog.color.a / UINT8_MAX;
    values->fog_start = fog.start;
    values->fog_density = fog.kind == PN_FOG_LINEAR ? 1 / fmaxf(fog.end - fog.start, thinnest) : fog.density;
    values->fog_horizon = (float)pni_sine(fog.horizon);
}

static void set_sky(uniforms* values, const pni_backdrop* backdrop, const pni_lighting* lighting)
{
    bool has_sun =
        backdrop->is_gradient && lighting->lamp_count > 0 && lighting->lamps[0].kind == PN_LIGHT_DIRECTIONAL;
    values->sky_levels = log2f((float)backdrop->cube.side);
    values->sky_brightness = backdrop->sky.brightness;
    values->sky_ambient = backdrop->sky.brightness * backdrop->sky.ambient;
    values->sun_radius = has_sun ? 2 * (float)pni_sine(backdrop->sky.sun_size / 4) : 0;

    float share = (float)backdrop->sky.ambient_color.a / UINT8_MAX;
    pn_vec3 even = pn_vec3_scale(pni_linear_color(backdrop->sky.ambient_color), share);
    for (int i = 0; i < PNI_AMBIENT_TERMS; i++) {
        pn_vec3 term = pn_vec3_scale(pni_vec3_at(backdrop->cube.ambient[i]), 1 - share);
        term = i == 0 ? pn_vec3_add(term, even) : term;
        memcpy(values->ambient[i], &term, sizeof term);
    }
}

void pni_shot_upload_uniforms(pni_shot* shot)
{
    const pni_lighting* lighting = &shot->lighting;
    pni_lens lens = pni_shot_camera(shot)->lens;
    uniforms values = {
        .eye = lens.pose.origin,
        .perspective = !lens.orthographic,
        .right = lens.pose.x,
        .reach_x = lens.reach.x,
        .up = lens.pose.y,
        .reach_y = lens.reach.y,
        .back = lens.pose.z,
        .near = lens.near,
        .far = lens.far,
        .pixels = {(float)shot->size.width, (float)shot->size.height},
        .density = shot->density,
        .exposure = shot->camera.exposure,
        .lamp_count = (int32_t)lighting->lamp_count,
        .tone_mapping = (int32_t)shot->camera.tone_mapping,
        .shadow_texel = 1 / (float)lighting->atlas_side,
    };
    const pn_fog* fog = pni_fog_of(shot->world);
    if (fog) {
        set_fog(&values, *fog);
    }
    set_sky(&values, &shot->backdrop, lighting);
    memcpy(values.lamps, lighting->lamps, sizeof values.lamps);
    memcpy(values.maps, lighting->maps, sizeof values.maps);
    glBindBuffer(GL_UNIFORM_BUFFER, shot->uniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof values, &values, GL_STREAM_DRAW);
}
