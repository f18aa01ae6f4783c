#include "scene/stage.h"

#define FIELD(member, kind) PN_FIELD(pn_transform, member, kind)
#define AXIS(axis) \
    .name = #axis, .kind = PN_FLOAT, .offset = offsetof(pn_transform, position.axis), .flags = PN_FIELD_ALIAS

static const pn_field fields[] = {
    {FIELD(position, PN_VEC3), .precision = 0.002, .unit = "m", .doc = "Where the actor is."},
    {FIELD(rotation, PN_ROTATION), .precision = 0.1, .unit = "degrees",
     .doc = "Clockwise about Z, or three Euler angles."},
    {FIELD(scale, PN_VEC3), .precision = 0.001, .initial = 1,
     .doc = "The size along each axis, as a factor."},
    {FIELD(visible, PN_BOOL), .initial = true, .doc = "The actor and its subtree are drawn."},
    {FIELD(relative, PN_BOOL), .initial = true, .doc = "The actor follows its parent."},
    {AXIS(x), .unit = "m", .doc = "The position's x."},
    {AXIS(y), .unit = "m", .doc = "The position's y."},
    {AXIS(z), .unit = "m", .doc = "The position's z."},
    {0},
};

const pn_type pn_transform_type = {
    .name = "transform",
    .doc = "An actor's position, rotation and scale.",
    .size = sizeof(pn_transform),
    .fields = fields,
    .on_remove = pni_transform_removed,
    .set_in_place = true, // since removing it takes the actor out of the hierarchy
    .replicated = true,
};
