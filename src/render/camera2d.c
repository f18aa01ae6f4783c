// The Camera2D component.
#include "base/numbers.h"
#include "ecs/field.h"
#include "pinion/actor.h"
#include "render/camera.h"
#include "render/settings.h"
#include "scene/shape.h"

// Where the centre must be for `wanted` to lie within the dead zone.
static float drag(float center, float wanted, float dead_zone)
{
    float reach = fmaxf(dead_zone, 0) / 2;
    return PNI_CLAMP(center, wanted - reach, wanted + reach);
}

// Bounds that are smaller than the view stand in its middle.
static float confine(float center, float reach, float from, float to)
{
    float low = fminf(from, to) + reach;
    float high = fmaxf(from, to) - reach;
    if (from == to) {
        return center;
    }
    return low > high ? (from + to) / 2 : PNI_CLAMP(center, low, high);
}

static pn_vec2 within_bounds(const pn_world* world, const pn_camera2d* camera, pn_vec2 center, float rotation)
{
    float scale = 2 * pni_settings_of(world)->pixels_per_meter * camera->zoom;
    pn_vec2 half = pn_vec2_scale(pn_canvas_size(world), 1 / scale);
    pn_vec2 right = pn_vec2_rotate((pn_vec2){1, 0}, rotation);
    pn_vec2 reach = {fabsf(right.x) * half.x + fabsf(right.y) * half.y,
                     fabsf(right.y) * half.x + fabsf(right.x) * half.y};
    return (pn_vec2){confine(center.x, reach.x, camera->bounds_min.x, camera->bounds_max.x),
                     confine(center.y, reach.y, camera->bounds_min.y, camera->bounds_max.y)};
}

// 1 - exp(-seconds / smoothing), near enough, and the same on every machine.
static float share_of_the_way(float seconds, float smoothing)
{
    if (!(smoothing > 0)) {
        return 1;
    }
    float x = seconds / smoothing;
    return 1 - 1 / (1 + x + x * x / 2 + x * x * x / 6);
}

static float rotation_of(const pn_world* world, pn_entity entity)
{
    return pn_transform_world_rotation(world, pn_actor_of(world, entity)).z;
}

// Returns whether it has cut to a new place.
static bool follow(pn_world* world, pn_entity entity, pn_camera2d* camera, float seconds)
{
    pn_entity own = pn_actor_of(world, entity);
    const pn_transform* target = pn_get(world, camera->target, &pn_transform_type);
    if (camera->target && !target && camera->internal.placed) {
        return false; // it stays where it lost its target
    }
    pn_entity subject = target ? camera->target : own;
    const pn_transform* transform = pn_get(world, subject, &pn_transform_type);
    uint16_t jumps = transform ? transform->internal.jumps : 0;
    bool cuts = !camera->internal.placed || (jumps != camera->internal.jumps && !(camera->smoothing > 0));
    pn_vec3 place = pn_transform_world_position(world, subject);
    pn_vec2 wanted = {place.x + camera->offset.x, place.y + camera->offset.y};
    if (!isfinite(wanted.x + wanted.y)) {
        return false;
    }

    pn_vec2 center = camera->internal.placed ? camera->internal.center : wanted;
    wanted = (pn_vec2){drag(center.x, wanted.x, camera->dead_zone.x),
                       drag(center.y, wanted.y, camera->dead_zone.y)};
    wanted = within_bounds(world, camera, wanted, rotation_of(world, entity));
    pn_vec2 left =
        pn_vec2_scale(pn_vec2_subtract(center, wanted), 1 - share_of_the_way(seconds, camera->smoothing));
    center =
        within_bounds(world, camera, cuts ? wanted : pn_vec2_add(wanted, left), rotation_of(world, entity));
    camera->internal.center = center;
    camera->internal.jumps = jumps;
    camera->internal.placed = true;

    if (subject != own && !pn_actor_is_below(world, subject, own)) {
        pn_vec3 position = {center.x, center.y, pn_transform_world_position(world, own).z};
        cuts ? pn_transform_teleport(world, own, position)
             : pn_transform_translate_to(world, own, position, PN_WORLD);
    }
    return cuts;
}

static void shake(pn_world* world, pn_camera2d* camera, float seconds)
{
    if (seconds > 0) {
        uint64_t* random = &pni_drawing_of(world)->shake_random;
        camera->internal.stray.x = pni_random_between(random, -camera->shake, camera->shake);
        camera->internal.stray.y = pni_random_between(random, -camera->shake, camera->shake);
        camera->shake = fmaxf(camera->shake - camera->shake_decay * seconds, 0);
    }
}

static void update(pn_world* world, bool moves)
{
    pni_drawing* drawing = pni_drawing_of(world);
    pn_entity holder = pn_camera2d_primary(world);
    bool cuts = false;
    PN_FOR_EACH (it, world, .with = {&pn_camera2d_type}) {
        pn_camera2d* camera = it.components[0];
        if (camera->internal.disabled) {
            continue;
        }
        pni_fields_clamp(&pn_camera2d_type, camera);
        float seconds = moves ? pn_world_delta(world) : 0;
        bool has_cut = (moves || !camera->internal.placed) && follow(world, it.entity, camera, seconds);
        shake(world, camera, seconds);
        if (it.entity == holder) {
            cuts = has_cut;
            drawing->lens = (pni_camera){camera->internal.center, camera->zoom, rotation_of(world, it.entity),
                                         camera->internal.stray};
        }
        // A start may yet move the target, and the first view that is seen must not glide after it.
        camera->internal.placed &= moves || !has_cut;
    }
    drawing->camera_cuts |= cuts || holder != drawing->lens_holder;
    drawing->lens_holder = holder;
}

void pni_cameras_place(pn_world* world, void* context)
{
    (void)context;
    update(world, false);
}

void pni_cameras_move(pn_world* world, void* context)
{
    (void)context;
    update(world, true);
}

void pn_camera2d_make_primary(pn_world* world, pn_entity entity)
{
    if (!pn_get(world, entity, &pn_camera2d_type)) {
        return;
    }
    PN_FOR_EACH (it, world, .with = {&pn_camera2d_type}, .optional = {&pn_inactive_type}) {
        ((pn_camera2d*)it.components[0])->primary = false;
    }
    ((pn_camera2d*)pn_get(world, entity, &pn_camera2d_type))->primary = true;
}

void pn_camera2d_shake(pn_world* world, pn_entity entity, float strength, float seconds)
{
    pn_camera2d* camera = pn_get(world, entity, &pn_camera2d_type);
    if (camera && strength > camera->shake && seconds > 0) {
        camera->shake = strength;
        camera->shake_decay = strength / seconds;
    }
}

void pn_camera2d_snap(pn_world* world, pn_entity entity)
{
    pn_camera2d* camera = pn_get(world, entity, &pn_camera2d_type);
    if (camera) {
        camera->internal.placed = false;
    }
}

static void add_camera(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    ((pn_camera2d*)data)->internal.serial = pni_next_draw_serial(world);
}

typedef struct shake_arguments {
    float strength, seconds;
} shake_arguments;

static void call_shake(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const shake_arguments* given = arguments;
    pn_camera2d_shake(world, entity, given->strength, given->seconds);
}

static const pn_type shake_type = {
    PN_TYPE(shake_arguments, "Shake"),
    PN_FIELDS({PN_FIELD(shake_arguments, strength, PN_FLOAT), .initial = 0.1},
              {PN_FIELD(shake_arguments, seconds, PN_FLOAT), .initial = 0.3}),
};

static const pn_method methods[] = {
    {"MakePrimary", "No other camera stays primary.", .act = pn_camera2d_make_primary},
    {"Shake", "By 0.1 m, dying away in 0.3 s, unless those are given. A harder shake is not weakened.",
     .call = call_shake, .arguments = &shake_type},
    {"Snap", "Its next move is not smoothed.", .act = pn_camera2d_snap},
    {0},
};

#define FIELD(member, kind) PN_FIELD(pn_camera2d, member, kind)

static const pn_field fields[] = {
    {FIELD(zoom, PN_FLOAT), .initial = 1, .min = PNI_MIN_ZOOM, .max = PNI_MAX_ZOOM,
     .doc = "Above 1 is closer."},
    {FIELD(primary, PN_BOOL), .initial = true, .doc = "It gives the view. Of several, the oldest does."},
    {FIELD(target, PN_ENTITY), .doc = "What it follows, in place of its own actor."},
    {FIELD(offset, PN_VEC2), .unit = "m", .doc = "From that to the centre of the view."},
    {FIELD(smoothing, PN_FLOAT), .max = 1000, .unit = "s",
     .doc = "In which it covers about two thirds of the way."},
    {FIELD(dead_zone, PN_VEC2), .unit = "m",
     .doc = "The size of a box about the centre, within which it does not follow."},
    {FIELD(bounds_min, PN_VEC2), .unit = "m", .doc = "The top left of all that it may show."},
    {FIELD(bounds_max, PN_VEC2), .unit = "m",
     .doc = "The bottom right. An axis on which both are equal is free."},
    {FIELD(shake, PN_FLOAT), .unit = "m", .flags = PN_FIELD_COSMETIC, .doc = "How far the view strays now."},
    {FIELD(shake_decay, PN_FLOAT), .initial = 0.5, .unit = "m/s", .flags = PN_FIELD_COSMETIC,
     .doc = "How fast that dies away."},
    {0},
};

const pn_type pn_camera2d_type = {
    PN_TYPE(pn_camera2d, "Camera2D"),
    .doc = "Gives the view of the world, which turns with its actor.",
    .fields = fields,
    .methods = methods,
    .on_add = add_camera,
    .internal_offset = offsetof(pn_camera2d, internal),
    .disabled_offset = offsetof(pn_camera2d, internal.disabled),
    .yields = true,
};
