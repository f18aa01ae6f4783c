// The Collider3D component.
#include "physics3d/physics.h"

static const char* const shapes[] = {"auto",        "box",  "sphere",      "capsule", "cylinder",
                                     "convex_hull", "mesh", "heightfield", NULL};

#define FIELD(member, kind) PN_FIELD(pn_collider3d, member, kind)

static const pn_field fields[] = {
    {FIELD(shape, PN_ENUM), .choices = shapes,
     .doc = "\"auto\" fits its points, its mesh or the actor's Terrain, and is a box without any."},
    {FIELD(size, PN_VEC3), .max = PNI_MAX_SIZE3D, .unit = "m",
     .doc = "Full extents before the actor's scale. A zero fits the mesh along that axis, or is 1."},
    {FIELD(offset, PN_VEC3), .min = -PNI_MAX_SIZE3D, .max = PNI_MAX_SIZE3D, .unit = "m",
     .doc = "From the actor, in its space."},
    {FIELD(rotation, PN_ROTATION), .unit = "degrees", .doc = "How it is turned within the actor."},
    {FIELD(mesh, PN_TEXT), .flags = PN_FIELD_MESH,
     .doc = "The mesh that it fits, in place of the MeshRenderer's or the Model's."},
    {FIELD(points, PN_LIST), .element = &pn_vec3_item, .unit = "m",
     .doc = "What a convex hull is wrapped around, in place of a mesh."},
    {FIELD(trigger, PN_BOOL), .doc = "It stops nothing, and reports what overlaps it."},
    {FIELD(friction, PN_FLOAT), .initial = 0.5, .max = 1000,
     .doc = "0 slides freely. A contact uses the geometric mean of both colliders'."},
    {FIELD(bounciness, PN_FLOAT), .max = 1,
     .doc = "The share of its speed that a bounce keeps. A contact uses the larger of both colliders'."},
    {FIELD(layer, PN_INT), .max = 31, .doc = "The layer that it is on."},
    {FIELD(mask, PN_INT), .initial = PN_ALL_LAYERS, .flags = PN_FIELD_BITS,
     .doc = "A bit for each layer that it meets. Both sides must agree."},
    {0},
};

static void leave(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    pn_collider3d* self = data;
    self->internal.ended = true;
    if (self->internal.record) {
        pni_collider3d_end(pni_physics3d_find(world), self->internal.record);
        self->internal.record = NULL;
    }
}

// The exits go out while the other side can still ask who has left.
static void destroy(pn_world* world, pn_entity entity, void* data)
{
    leave(world, entity, data);
    pni_contacts3d_deliver(pni_physics3d_of(world));
}

const pn_type pn_collider3d_type = {
    PN_TYPE(pn_collider3d, "Collider3D"),
    .doc =
        "A shape in the 3D simulation. It is part of the nearest Rigidbody3D on its actor or above it, and "
        "static without one.",
    .fields = fields,
    .on_add = pni_collider3d_enlist,
    .on_remove = leave,
    .destroy = destroy,
    .internal_offset = offsetof(pn_collider3d, internal),
    .disabled_offset = offsetof(pn_collider3d, internal.disabled),
    .yields = true,
    .replicated = true,
};
