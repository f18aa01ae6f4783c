// The Camera3D component.
#include "render3d/camera3d.h"

#include "assets/image.h"
#include "ecs/field.h"
#include "pinion/actor.h"
#include "pinion/window.h"
#include "scene/shape.h"

static bool has_image(const pn_camera3d* camera)
{
    return pni_text_of(camera->image)[0] != '\0';
}

static bool comes_before(const pn_camera3d* camera, const pn_camera3d* other)
{
    return camera->primary != other->primary ? camera->primary
                                             : camera->internal.serial < other->internal.serial;
}

pn_entity pn_camera3d_primary(pn_world* world)
{
    pn_entity holder = 0;
    const pn_camera3d* best = NULL;
    PN_FOR_EACH (it, world, .with = {&pn_camera3d_type}) {
        const pn_camera3d* camera = it.components[0];
        if (!camera->internal.disabled && !has_image(camera) && (!best || comes_before(camera, best))) {
            holder = it.entity;
            best = camera;
        }
    }
    return holder;
}

void pn_camera3d_make_primary(pn_world* world, pn_entity entity)
{
    if (!pn_get(world, entity, &pn_camera3d_type)) {
        return;
    }
    PN_FOR_EACH (it, world, .with = {&pn_camera3d_type}, .optional = {&pn_inactive_type}) {
        ((pn_camera3d*)it.components[0])->primary = false;
    }
    ((pn_camera3d*)pn_get(world, entity, &pn_camera3d_type))->primary = true;
}

pn_camera3d pni_camera3d_of(const pn_world* world, pn_entity entity)
{
    const pn_camera3d* own = pn_get(world, entity, &pn_camera3d_type);
    pn_camera3d camera = own ? *own : (pn_camera3d){0};
    own ? pni_fields_clamp(&pn_camera3d_type, &camera) : pni_fields_init(&pn_camera3d_type, &camera);
    return camera;
}

pn_matrix pni_default_camera_place(void)
{
    const pn_vec3 position = {0, 2, 6};
    return pni_pose_toward(position, pn_vec3_scale(position, -1), (pn_vec3){0, 1, 0});
}

static pn_vec2 pixels_of(const pn_world* world, pn_entity entity)
{
    pn_camera3d camera = pni_camera3d_of(world, entity);
    return has_image(&camera) ? (pn_vec2){(float)camera.image_width, (float)camera.image_height}
                              : pn_canvas_size(world);
}

static bool find_target(const pn_world* world, const pn_camera3d* camera, pn_vec3* point)
{
    *point = pn_vec3_add(pn_transform_world_position(world, camera->target), camera->target_offset);
    return pn_has(world, camera->target, &pn_transform_type);
}

pni_lens pni_camera3d_lens(pn_world* world, pn_entity entity)
{
    entity = entity ? entity : pn_camera3d_primary(world);
    pn_camera3d camera = pni_camera3d_of(world, entity);
    pn_matrix place =
        entity ? pn_transform_world_matrix(world, pn_actor_of(world, entity)) : pni_default_camera_place();
    pn_vec3 target;
    return pni_lens_of(&camera, place, find_target(world, &camera, &target) ? &target : NULL,
                       pixels_of(world, entity));
}

pn_ray3d pn_camera3d_ray(pn_world* world, pn_entity camera, pn_vec2 pixel)
{
    pni_lens lens = pni_camera3d_lens(world, camera);
    pn_vec2 pixels = pixels_of(world, camera);
    pn_vec3 through = {(2 * pixel.x / pixels.x - 1) * lens.reach.x,
                       (1 - 2 * pixel.y / pixels.y) * lens.reach.y, -1};
    if (lens.orthographic) {
        through.z = -lens.near;
        return (pn_ray3d){pn_matrix_point(lens.pose, through), pn_vec3_scale(lens.pose.z, -1)};
    }
    return (pn_ray3d){pn_matrix_point(lens.pose, pn_vec3_scale(through, lens.near)),
                      pn_vec3_normalize(pn_matrix_vector(lens.pose, through))};
}

pn_vec3 pn_camera3d_project(pn_world* world, pn_entity camera, pn_vec3 point)
{
    pni_lens lens = pni_camera3d_lens(world, camera);
    pn_vec2 pixels = pixels_of(world, camera);
    pn_vec3 arm = pn_vec3_subtract(point, lens.pose.origin);
    float depth = pni_depth_from(&lens, point);
    float spread = lens.orthographic || depth == 0 ? 1 : depth;
    return (pn_vec3){(1 + pn_vec3_dot(arm, lens.pose.x) / (lens.reach.x * spread)) * pixels.x / 2,
                     (1 - pn_vec3_dot(arm, lens.pose.y) / (lens.reach.y * spread)) * pixels.y / 2, depth};
}

pni_asset* pni_camera3d_image(pn_world* world, const pn_camera3d* camera)
{
    if (!has_image(camera)) {
        return NULL;
    }
    pni_asset* asset = pni_asset_find(world, PN_ASSET_IMAGE, camera->image);
    const pni_image* image = asset->made ? asset->data : NULL;
    bool fits = image && image->width == camera->image_width && image->height == camera->image_height;
    return fits ? asset
                : pni_image_make_blank(world, camera->image, camera->image_width, camera->image_height);
}

void pni_cameras3d_aim(pn_world* world, void* context)
{
    (void)context;
    PN_FOR_EACH (it, world, .with = {&pn_camera3d_type}) {
        pn_camera3d camera = pni_camera3d_of(world, it.entity);
        pn_vec3 target;
        if (!camera.internal.disabled && find_target(world, &camera, &target)) {
            pn_transform_look_at(world, pn_actor_of(world, it.entity), target, (pn_vec3){0});
        }
        pni_camera3d_image(world, &camera);
    }
}

static void add_camera(pn_world* world, pn_entity entity, void* data)
{
    ((pn_camera3d*)data)->internal.serial = pni_next_draw_serial(world);
    pn_camera3d camera = pni_camera3d_of(world, entity);
    pni_camera3d_image(world, &camera);
}

static void get_ray(pn_world* world, pn_entity entity, const void* pixel, void* ray)
{
    *(pn_ray3d*)ray = pn_camera3d_ray(world, entity, *(const pn_vec2*)pixel);
}

static void project(pn_world* world, pn_entity entity, const void* point, void* pixel)
{
    *(pn_vec3*)pixel = pn_camera3d_project(world, entity, *(const pn_vec3*)point);
}

static const pn_type ray_type = {
    PN_TYPE(pn_ray3d, "GetRay"),
    PN_FIELDS({PN_FIELD(pn_ray3d, origin, PN_VEC3)}, {PN_FIELD(pn_ray3d, direction, PN_VEC3)}),
};

static const pn_method methods[] = {
    {"MakePrimary", "No other camera stays primary.", .act = pn_camera3d_make_primary},
    {"GetRay", "The origin and direction of the ray through a pixel.", .call = get_ray,
     .arguments = &pn_vec2_item, .results = &ray_type, .required = 1},
    {"Project",
     "x and y are the pixel that shows the point, and z is how far in front of the camera it lies.",
     .call = project, .arguments = &pn_vec3_item, .results = &pn_vec3_item, .required = 1},
    {0},
};

#define FIELD(member, kind) PN_FIELD(pn_camera3d, member, kind)
#define DISTANCE .min = 1e-4, .max = 1e9, .unit = "m"
#define SIDE .initial = 256, .min = 1, .max = 4096, .unit = "pixels"

static const pn_field fields[] = {
    {FIELD(projection, PN_ENUM), .choices = (const char* const[]){"perspective", "orthographic", NULL},
     .doc = "Whether what is further away looks smaller."},
    {FIELD(fov, PN_FLOAT), .initial = 60, .min = 0.1, .max = 179, .unit = "degrees",
     .doc = "From the bottom of a perspective view to its top."},
    {FIELD(size, PN_FLOAT), .initial = 10, DISTANCE, .doc = "The height of an orthographic view."},
    {FIELD(near_clip, PN_FLOAT), .initial = 0.1, DISTANCE, .doc = "Nothing nearer is seen."},
    {FIELD(far_clip, PN_FLOAT), .initial = 1000, DISTANCE, .doc = "Nothing further is seen."},
    {FIELD(primary, PN_BOOL), .initial = true, .doc = "It gives the view. Of several, the oldest does."},
    {FIELD(mask, PN_INT), .initial = PN_ALL_LAYERS, .flags = PN_FIELD_BITS,
     .doc = "The layers that it shows."},
    {FIELD(target, PN_ENTITY), .doc = "Its actor is kept turned toward this."},
    {FIELD(target_offset, PN_VEC3), .unit = "m", .doc = "From that to the point that it looks at."},
    {FIELD(exposure, PN_FLOAT), .initial = 1, .max = 1e4, .doc = "Multiplies the light on lit surfaces."},
    {FIELD(tone_mapping, PN_ENUM), .choices = (const char* const[]){"neutral", "filmic", "none", NULL},
     .doc = "What becomes of light that is too bright for the screen."},
    {FIELD(image, PN_TEXT), .doc = "It draws into an image of this name, and does not give the view."},
    {FIELD(image_width, PN_INT), SIDE, .doc = "Of that image."},
    {FIELD(image_height, PN_INT), SIDE, .doc = "Likewise."},
    {0},
};

const pn_type pn_camera3d_type = {
    PN_TYPE(pn_camera3d, "Camera3D"),
    .doc = "Gives the view of the 3D world, along its actor's -Z.",
    .fields = fields,
    .methods = methods,
    .on_add = add_camera,
    .internal_offset = offsetof(pn_camera3d, internal),
    .disabled_offset = offsetof(pn_camera3d, internal.disabled),
    .yields = true,
    .makes_image = "image",
};
