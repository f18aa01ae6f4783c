// Decides what shape a collider has, from its fields and from what its actor shows.
#include "base/numbers.h"
#include "geometry/cuboid.h"
#include "geometry/terrain.h"
#include "physics3d/physics.h"
#include "scene/matrix.h"

// A box that is fitted to something flat lies below it, and is this thick.
static const float slab_thickness = 0.1f;

static bool names_mesh(const pn_collider3d* data)
{
    return data->mesh && data->mesh[0];
}

static bool lies_on_terrain(const pni_collider3d* collider)
{
    const pn_collider3d* data = collider->data;
    return collider->terrain &&
           (data->shape == PN_SHAPE3D_HEIGHTFIELD ||
            (data->shape == PN_SHAPE3D_AUTO && !names_mesh(data) && !data->points.count));
}

// False if it has none.
static bool find_mesh(const pni_collider3d* collider, pni_mesh_request* request)
{
    if (names_mesh(collider->data)) {
        *request = (pni_mesh_request){collider->data->mesh, collider->data->size};
    } else if (collider->renderer) {
        *request = pni_mesh_request_of(&collider->renderer->look);
    } else if (collider->model && collider->model->internal.source) {
        *request = (pni_mesh_request){collider->model->internal.source};
    } else {
        return false;
    }
    return true;
}

static void follow_mesh(pn_world* world, const pni_collider3d* collider, pni_fitting* now)
{
    pni_mesh_request request;
    if (!find_mesh(collider, &request)) {
        return;
    }
    pni_shared_mesh* held = collider->fitting.mesh;
    now->mesh = held && pni_mesh_answers(held, request) ? held : pni_mesh_acquire(world, request);
    now->mesh_serial = now->mesh->serial;
    now->size = request.size;
}

bool pni_collider3d_follow_sources(pni_physics3d* physics, pni_collider3d* collider)
{
    const pn_collider3d* data = collider->data;
    pni_fitting now = {0};
    if (lies_on_terrain(collider)) {
        const pni_ground* ground = pni_ground_of(physics->world, collider->terrain);
        now.ground_version = ground ? ground->version : 0;
        now.size = collider->terrain->size;
    } else if (data->points.count > 0) {
        now.points_hash = pni_mix_bytes(0, data->points.items, data->points.count * sizeof(pn_vec3));
    } else {
        follow_mesh(physics->world, collider, &now);
    }

    pni_fitting before = collider->fitting;
    if (now.mesh == before.mesh && now.mesh_serial == before.mesh_serial &&
        now.ground_version == before.ground_version && now.points_hash == before.points_hash &&
        memcmp((char*)&now.size, (char*)&before.size, sizeof now.size) == 0) {
        return false;
    }
    if (now.mesh != before.mesh) {
        pni_mesh_release(physics->world, before.mesh);
    }
    collider->fitting = now;
    return true;
}

/// One collider's shape in the making.
typedef struct fit {
    pni_physics3d* physics;
    const pni_collider3d* collider;
    const pn_collider3d* data;
    pn_vec3 scale;

    // Of its points, its mesh or its terrain, as they are stored.
    pn_vec3 extents, middle;
} fit;

#define WARN(self, ...) \
    pni_physics3d_warn((self)->physics->world, (self)->collider->holder, &pn_collider3d_type, __VA_ARGS__)

static void take_bounds(fit* self, pn_bounds bounds)
{
    self->extents = pn_vec3_subtract(bounds.max, bounds.min);
    self->middle = pn_vec3_scale(pn_vec3_add(bounds.min, bounds.max), 0.5f);
}

// A point that is not finite makes them so too.
static pn_bounds bounds_of(pn_list list)
{
    const pn_vec3* points = list.items;
    pn_bounds bounds = {points[0], points[0]};
    for (size_t i = 0; i < list.count; i++) {
        pn_vec3 point = points[i];
        if (!pni_within3d(point, PNI_MAX_AMOUNT3D)) {
            return (pn_bounds){point, point};
        }
        bounds.min = (pn_vec3){fminf(bounds.min.x, point.x), fminf(bounds.min.y, point.y),
                               fminf(bounds.min.z, point.z)};
        bounds.max = (pn_vec3){fmaxf(bounds.max.x, point.x), fmaxf(bounds.max.y, point.y),
                               fmaxf(bounds.max.z, point.z)};
    }
    return bounds;
}

// What takes the source to this size. A flat axis stays as it is.
static pn_vec3 stretch_to(const fit* self, pn_vec3 size)
{
    pn_vec3 from = self->extents;
    return pni_size_or((pn_vec3){from.x > 0 ? size.x / from.x : 0, from.y > 0 ? size.y / from.y : 0,
                                 from.z > 0 ? size.z / from.z : 0},
                       (pn_vec3){1, 1, 1});
}

static float extent_in_range(const fit* self, float extent)
{
    if (!(fabsf(extent) >= PNI_MIN_SIZE3D)) {
        WARN(self, "has a size or a scale of zero, or nearly; it is made %g m thick", PNI_MIN_SIZE3D);
    } else if (fabsf(extent) > PNI_MAX_SIZE3D) {
        WARN(self, "is too large; it is made %g m across", PNI_MAX_SIZE3D);
    }
    return fminf(fmaxf(fabsf(extent), PNI_MIN_SIZE3D), PNI_MAX_SIZE3D);
}

static float factor_in_range(const fit* self, float extent, float factor)
{
    float length = fabsf(extent * factor);
    if (extent < PNI_MIN_SIZE3D && fabsf(factor) >= PNI_MIN_SIZE3D && length <= PNI_MAX_SIZE3D) {
        return copysignf(fminf(fabsf(factor), PNI_MAX_SIZE3D), factor); // It is flat by itself.
    }
    float allowed = extent_in_range(self, length);
    return allowed == length ? factor : copysignf(allowed / fmaxf(extent, PNI_MIN_SIZE3D), factor);
}

// Of the source as it is stored, to the world.
static pn_vec3 scale_in_range(const fit* self, pn_vec3 stretch)
{
    pn_vec3 scale = pni_vec3_multiply(stretch, self->scale);
    return (pn_vec3){factor_in_range(self, self->extents.x, scale.x),
                     factor_in_range(self, self->extents.y, scale.y),
                     factor_in_range(self, self->extents.z, scale.z)};
}

static bool must_be_convex(const pni_collider3d* collider)
{
    return collider->data->trigger || (collider->body && collider->body->seen.body_type == PN_BODY_DYNAMIC);
}

static pni_shape3d* fit_primitive(const fit* self, pni_jolt_primitive kind, pn_vec3* center)
{
    const pni_fitting* fitting = &self->collider->fitting;
    pn_vec3 stretch = stretch_to(self, fitting->size);
    pn_vec3 fitted = pni_vec3_multiply(self->extents, stretch);
    *center = pni_vec3_multiply(self->middle, stretch);

    // Only a mesh that is itself this primitive makes it oval.
    if (kind != PNI_JOLT_BOX && self->data->shape != PN_SHAPE3D_AUTO) {
        fitted.x = fitted.z = fmaxf(fmaxf(fitted.x, fitted.z), kind == PNI_JOLT_SPHERE ? fitted.y : 0);
        fitted.y = kind == PNI_JOLT_CYLINDER ? fitted.y : fmaxf(fitted.y, fitted.x);
    }
    pn_vec3 size = pni_size_or(self->data->size, fitted);
    pn_vec3 scaled = pni_vec3_multiply(size, self->scale);
    if (size.y == 0 && self->scale.y != 0) {
        scaled.y = slab_thickness;
        center->y -= slab_thickness / 2 / fabsf(self->scale.y);
    }
    pn_vec3 extents = {extent_in_range(self, scaled.x), extent_in_range(self, scaled.y),
                       extent_in_range(self, scaled.z)};
    bool may_be_floor =
        (kind == PNI_JOLT_BOX || kind == PNI_JOLT_CYLINDER) && !must_be_convex(self->collider);
    return pni_shape3d_primitive(self->physics, kind, extents, may_be_floor);
}

static bool has_wedges(const pni_shared_mesh* mesh)
{
    return mesh->data && mesh->data->wedges.count > 0;
}

static pni_shape3d* fit_surface(const fit* self, bool hull)
{
    const pni_fitting* fitting = &self->collider->fitting;
    if (!fitting->mesh && !(hull && self->data->points.count)) {
        WARN(self, "is left out: it needs %s\"mesh\", a MeshRenderer or a Model", hull ? "\"points\", " : "");
        return NULL;
    }
    if (!hull && must_be_convex(self->collider) && !has_wedges(fitting->mesh)) {
        WARN(self, "is a mesh, which a %s cannot have; its convex hull is used",
             self->data->trigger ? "trigger" : "dynamic body");
        hull = true;
    }
    pn_vec3 scale = scale_in_range(self, stretch_to(self, pni_size_or(self->data->size, fitting->size)));
    pni_shape3d* shape =
        fitting->mesh ? pni_shape3d_of_mesh(self->physics, fitting->mesh, hull, scale)
                      : pni_shape3d_of_points(self->physics, self->data->points, fitting->points_hash, scale);
    if (!pni_shape3d_jolt(shape)) {
        WARN(self, "is left out: %s",
             hull ? "its convex hull is flat; use a box, or give it some thickness" : "its mesh has no area");
    }
    return shape;
}

static pni_shape3d* fit_terrain(fit* self, pn_vec3* center)
{
    pn_terrain* terrain = self->collider->terrain;
    if (!terrain || must_be_convex(self->collider)) {
        WARN(self, "is left out: a heightfield %s",
             terrain ? "cannot be dynamic or a trigger" : "needs a Terrain");
        return NULL;
    }
    const pni_ground* ground = pni_ground_of(self->physics->world, terrain);
    if (!ground) {
        return NULL;
    }
    self->extents = terrain->size;
    pn_vec3 reach = {terrain->size.x, terrain->size.y * fmaxf(-ground->lowest, ground->highest),
                     terrain->size.z};
    if (!pni_within3d(reach, PNI_MAX_SIZE3D) || fminf(reach.x, reach.z) < PNI_MIN_SIZE3D) {
        WARN(self, "is left out: its Terrain must be from %g to %g m across", PNI_MIN_SIZE3D, PNI_MAX_SIZE3D);
        return NULL;
    }
    *center = pni_ground_origin(terrain->size);
    return pni_shape3d_of_terrain(self->physics, terrain, self->collider->shape,
                                  scale_in_range(self, (pn_vec3){1, 1, 1}));
}

static pn_shape3d_kind shape_that_fits(const pni_collider3d* collider)
{
    static const pn_shape3d_kind alike[] = {
        [PNI_BOX] = PN_SHAPE3D_BOX,         [PNI_SPHERE] = PN_SHAPE3D_SPHERE,
        [PNI_PLANE] = PN_SHAPE3D_BOX,       [PNI_CYLINDER] = PN_SHAPE3D_CYLINDER,
        [PNI_CAPSULE] = PN_SHAPE3D_CAPSULE, [PNI_CONE] = PN_SHAPE3D_CONVEX_HULL,
        [PNI_TORUS] = PN_SHAPE3D_AUTO,
    };
    const pni_shared_mesh* mesh = collider->fitting.mesh;
    if (lies_on_terrain(collider)) {
        return PN_SHAPE3D_HEIGHTFIELD;
    }
    if (!mesh) {
        return collider->data->points.count ? PN_SHAPE3D_CONVEX_HULL : PN_SHAPE3D_BOX;
    }
    if (alike[mesh->primitive] != PN_SHAPE3D_AUTO) {
        return alike[mesh->primitive];
    }
    return must_be_convex(collider) && !has_wedges(mesh) ? PN_SHAPE3D_CONVEX_HULL : PN_SHAPE3D_MESH;
}

// False if the source cannot be used.
static bool measure(fit* self, pn_shape3d_kind shape)
{
    const pni_shared_mesh* mesh = self->collider->fitting.mesh;
    pn_vec3 size = self->data->size;
    bool is_sized = shape < PN_SHAPE3D_CONVEX_HULL && size.x > 0 && size.y > 0 && size.z > 0;
    self->extents = (pn_vec3){1, shape == PN_SHAPE3D_CAPSULE ? 2 : 1, 1};
    if (shape == PN_SHAPE3D_HEIGHTFIELD || (is_sized && self->data->shape != PN_SHAPE3D_AUTO)) {
        return true;
    }
    if (mesh && !mesh->data) {
        return false; // That has been reported.
    }
    if (mesh || self->data->points.count) {
        take_bounds(self, mesh ? mesh->data->bounds : bounds_of(self->data->points));
    }
    if (!pni_within3d(self->extents, PNI_MAX_POSITION3D) || !pni_within3d(self->middle, PNI_MAX_POSITION3D)) {
        WARN(self, "is left out: its points must be finite and within %g m", PNI_MAX_POSITION3D);
        return false;
    }
    return true;
}

pni_shape3d* pni_collider3d_fit(pni_physics3d* physics, const pni_collider3d* collider, pn_vec3 scale,
                                pn_vec3* center)
{
    fit self = {physics, collider, collider->data, scale};
    pn_shape3d_kind shape =
        self.data->shape == PN_SHAPE3D_AUTO ? shape_that_fits(collider) : self.data->shape;
    *center = (pn_vec3){0};
    if (!pni_within3d(scale, PNI_MAX_AMOUNT3D)) {
        WARN(&self, "is left out until its scale is finite and within %g", PNI_MAX_AMOUNT3D);
        return NULL;
    }
    if (!measure(&self, shape)) {
        return NULL;
    }
    if (shape == PN_SHAPE3D_HEIGHTFIELD) {
        return fit_terrain(&self, center);
    }
    if (shape == PN_SHAPE3D_CONVEX_HULL || shape == PN_SHAPE3D_MESH) {
        return fit_surface(&self, shape == PN_SHAPE3D_CONVEX_HULL);
    }
    return fit_primitive(&self, (pni_jolt_primitive)(shape - PN_SHAPE3D_BOX), center);
}
