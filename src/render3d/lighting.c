#include "render3d/lighting.h"

#include "assets/mesh.h"
#include "base/series.h"
#include "ecs/field.h"
#include "geometry/cuboid.h"
#include "geometry/dresser.h"
#include "render3d/light.h"

enum {
    USUAL_MAP = 1024,
    USUAL_FACE = 512,
    USUAL_DISTANCE = 50,
    SMALLEST_MAP = 32,
    FILTER_TEXELS = 3, // that a map needs beyond what its light reaches
};

typedef struct pni_candidate {
    pn_light light;
    pn_matrix pose;
    float distance; // from the camera to the nearest that it lights
    size_t order;
} candidate;

static void consider(pni_lighting* self, pn_light light, pn_matrix place)
{
    pni_fields_clamp(&pn_light_type, &light);
    pn_matrix pose = pni_pose_toward(place.origin, pn_vec3_scale(place.z, -1), place.y);
    pni_cuboid reach = {pose.origin, {light.range, light.range, light.range}};
    bool is_local = light.kind == PN_LIGHT_POINT || light.kind == PN_LIGHT_SPOT;
    if (light.intensity == 0 ||
        (is_local && (light.range == 0 || !pni_frustum_sees(&self->views[0], pni_cuboid_bounds(reach))))) {
        return;
    }
    float distance = pn_vec3_length(pn_vec3_subtract(pose.origin, self->views[0].lens.pose.origin));
    light.kind = is_local ? light.kind : PN_LIGHT_DIRECTIONAL;
    pni_push(self->candidates, ((candidate){light, pose, is_local ? distance - light.range : -INFINITY,
                                            self->candidates.count}));
}

static void consider_default(pni_lighting* self)
{
    pn_light sun = {0};
    pni_fields_init(&pn_light_type, &sun);
    sun.intensity = 0.75f;
    consider(self, sun, pni_pose_toward((pn_vec3){0}, (pn_vec3){3, -6, -3.5f}, (pn_vec3){0, 1, 0}));
}

static int by_distance(const void* first, const void* second)
{
    const candidate* a = first;
    const candidate* b = second;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return a->order < b->order ? -1 : 1;
}

static void find_candidates(pni_lighting* self, pni_placer3d* placer)
{
    bool has_any = false;
    self->candidates.count = 0;
    PN_FOR_EACH (it, placer->world, .with = {&pn_light_type}, .optional = {&pn_inactive_type}) {
        const pn_light* light = it.components[0];
        const pni_place3d* place = pni_place3d_of(placer, it.entity);
        has_any = true;
        if (!isfinite(pni_volume_of(&place->matrix) + pni_vec3_length(place->matrix.origin))) {
            pni_report_broken_pose(placer->world, it.entity);
        } else if (!light->internal.disabled && place->visible &&
                   !pn_has(placer->world, it.entity, &pn_inactive_type)) {
            consider(self, *light, place->matrix);
        }
    }
    if (!has_any) {
        consider_default(self);
    }
    pni_sort(self->candidates.items, self->candidates.count, sizeof(candidate), by_distance);
}

static pni_lamp lamp_of(const candidate* one)
{
    const pn_light* light = &one->light;
    pni_lamp lamp = {
        .position = one->pose.origin,
        .falloff = light->kind == PN_LIGHT_DIRECTIONAL ? 0 : 1 / (light->range * light->range),
        .back = one->pose.z,
        .kind = (int32_t)light->kind,
        .color = pn_vec3_scale(pni_linear_color(light->color), light->intensity),
        .cone_offset = 1,
    };
    if (light->kind == PN_LIGHT_SPOT) {
        double outer = pni_cosine(light->angle / 2);
        double scale = 1 / fmax(pni_cosine(light->angle / 2 * (1 - light->softness)) - outer, 1e-6);
        lamp.cone_scale = (float)scale;
        lamp.cone_offset = (float)(-outer * scale);
    }
    return lamp;
}

static int32_t map_count_of(const pn_light* light)
{
    const int32_t counts[] = {
        [PN_LIGHT_DIRECTIONAL] = light->cascades, [PN_LIGHT_POINT] = PNI_CUBE_FACES, [PN_LIGHT_SPOT] = 1};
    return light->cast_shadows ? counts[light->kind] : 0;
}

static int side_of(const pn_light* light)
{
    int usual = light->kind == PN_LIGHT_POINT ? USUAL_FACE : USUAL_MAP;
    int side = SMALLEST_MAP;
    while (side < (light->shadow_size > 0 ? light->shadow_size : usual)) {
        side *= 2;
    }
    return side;
}

// Standing far back changes nothing else in an orthographic view, so such cameras often do.
static float shadow_distance_of(const pn_light* sun, const pni_lens* camera)
{
    const float shortest = 0.01f;
    float usual = (float)(USUAL_DISTANCE * (camera->orthographic ? sun->cascades : 1));
    return sun->shadow_distance > 0 ? fmaxf(sun->shadow_distance, shortest) : usual;
}

// A cascade covers a sphere around its slice of the view, and moves by whole texels. So its shadows stand
// still when the camera turns or moves.
static pni_lens cascade_lens(const pni_lens* camera, const candidate* sun, int index, int side)
{
    const float step = 0.42f;
    const float margin = 1.12f; // for the band in which it gives way to the next
    const float headroom = 10;  // times the shadow distance, toward the light, for what casts from afar
    float whole = fminf(shadow_distance_of(&sun->light, camera), camera->far - camera->near);
    float far = camera->near + whole * powf(step, (float)(sun->light.cascades - 1 - index));
    float near = index > 0 ? camera->near + (far - camera->near) * step : camera->near;
    float spread = pn_vec2_dot(camera->reach, camera->reach);
    float depth = camera->orthographic ? (near + far) / 2 : fminf((near + far) / 2 * (1 + spread), far);
    float radius =
        margin * sqrtf((far - depth) * (far - depth) + spread * (camera->orthographic ? 1 : far * far));

    pn_vec3 middle = pn_matrix_point(camera->pose, (pn_vec3){0, 0, -depth});
    pn_matrix pose = sun->pose;
    float texel = 2 * radius / (float)side;
    float above = radius + headroom * whole;
    pose.origin = pn_matrix_vector(pose, (pn_vec3){roundf(pn_vec3_dot(middle, pose.x) / texel) * texel,
                                                   roundf(pn_vec3_dot(middle, pose.y) / texel) * texel,
                                                   pn_vec3_dot(middle, pose.z) + above});
    return (pni_lens){pose, {radius, radius}, 0, above + radius, true};
}

static pni_lens map_lens(const pni_lens* camera, const candidate* one, int index, int side)
{
    static const pn_vec3 faces[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    if (one->light.kind == PN_LIGHT_DIRECTIONAL) {
        return cascade_lens(camera, one, index, side);
    }
    bool is_spot = one->light.kind == PN_LIGHT_SPOT;
    float reach = (is_spot ? pni_reach_of(one->light.angle) : 1) * (1 + 2.0f * FILTER_TEXELS / (float)side);
    pn_matrix pose =
        is_spot ? one->pose : pni_pose_toward(one->pose.origin, faces[index], (pn_vec3){0, 1, 0});
    return (pni_lens){pose, {reach, reach}, one->light.range / 500, one->light.range};
}

// The even bits of a number, side by side.
static int even_bits(int64_t number)
{
    int bits = 0;
    for (int i = 0; number >> 2 * i; i++) {
        bits |= (int)(number >> 2 * i & 1) << i;
    }
    return bits;
}

// Squares whose sides are powers of two leave no gap if the largest come first along a Z-order curve.
static void pack(pni_lighting* self, const int* sides)
{
    int64_t used = 0;
    float pixel = 1 / (float)self->atlas_side;
    for (int side = self->atlas_side; side > 0; side /= 2) {
        for (size_t i = 0; i < self->map_count; i++) {
            if (sides[i] == side) {
                self->maps[i].corner =
                    (pn_vec2){(float)even_bits(used) * pixel, (float)even_bits(used >> 1) * pixel};
                self->maps[i].side = (float)side * pixel;
                used += (int64_t)side * side;
            }
        }
    }
}

static void add_maps(pni_lighting* self, int64_t area, int largest_atlas)
{
    int wanted = SMALLEST_MAP;
    while ((int64_t)wanted * wanted < area) {
        wanted *= 2;
    }
    int shrink = PNI_MAX(wanted / largest_atlas, 1);
    self->atlas_side = wanted / shrink;
    int sides[PNI_MAX_SHADOW_MAPS] = {0};
    for (size_t i = 0; i < self->lamp_count; i++) {
        const candidate* one = &self->candidates.items[i];
        for (int index = 0, map = self->lamps[i].first_map; index < self->lamps[i].map_count;
             index++, map++) {
            sides[map] = PNI_MAX(side_of(&one->light) / shrink, 1);
            pni_frustum* view = &self->views[1 + map];
            *view = pni_frustum_of(map_lens(&self->views[0].lens, one, index, sides[map]));
            memcpy(self->maps[map].matrix, view->matrix, sizeof view->matrix);
            self->maps[map].bias = 2 * view->lens.reach.x / (float)sides[map] * one->light.shadow_bias;
        }
    }
    pack(self, sides);
}

void pni_lighting_arrange(pni_lighting* self, pni_placer3d* placer, pni_lens camera, int largest_atlas)
{
    self->views[0] = pni_frustum_of(camera);
    find_candidates(self, placer);
    self->lamp_count = PNI_MIN(self->candidates.count, (size_t)PNI_MAX_LIGHTS);
    self->map_count = 0;
    int64_t area = 0;
    for (size_t i = 0; i < self->lamp_count; i++) {
        const pn_light* light = &self->candidates.items[i].light;
        int32_t count = map_count_of(light);
        self->lamps[i] = lamp_of(&self->candidates.items[i]);
        if (self->map_count + (size_t)count <= PNI_MAX_SHADOW_MAPS) {
            self->lamps[i].first_map = (int32_t)self->map_count;
            self->lamps[i].map_count = count;
            self->map_count += (size_t)count;
            area += (int64_t)count * side_of(light) * side_of(light);
        }
    }
    add_maps(self, area, largest_atlas);
}

void pni_lighting_free(pni_lighting* self)
{
    free(self->candidates.items);
}
