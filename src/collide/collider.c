// The Collider component: its fields and methods.
#include "collide/layers.h"
#include "collide/space.h"

static void take_footing(pni_space* space, pn_entity holder, void* footing)
{
    const pni_proxy* proxy = pni_proxy_find(space, holder);
    if (proxy && proxy->role == PNI_ROLE_MOVER) {
        *(pn_footing*)footing = proxy->footing;
    }
}

pn_footing pn_collider_footing(const pn_world* world, pn_entity entity)
{
    pn_footing footing = {0};
    pni_colliders_each(pni_space_of(world), pn_actor_of(world, entity), take_footing, &footing);
    return footing;
}

static void drop(pni_space* space, pn_entity holder, void* context)
{
    (void)context;
    pni_proxy* proxy = pni_proxy_find(space, holder);
    if (proxy) {
        proxy->dropping = proxy->footing.grounded;
    }
}

void pn_collider_drop_through(pn_world* world, pn_entity entity)
{
    pni_colliders_each(pni_space_of(world), pn_actor_of(world, entity), drop, NULL);
}

static bool is_grounded(pn_world* world, pn_entity entity)
{
    return pn_collider_footing(world, entity).grounded;
}

static bool is_on_wall(pn_world* world, pn_entity entity)
{
    return pn_collider_footing(world, entity).wall != 0;
}

static bool is_on_ceiling(pn_world* world, pn_entity entity)
{
    return pn_collider_footing(world, entity).on_ceiling;
}

static pn_vec2 get_ground_normal(pn_world* world, pn_entity entity)
{
    return pn_collider_footing(world, entity).ground_normal;
}

static void get_footing(pn_world* world, pn_entity entity, const void* arguments, void* footing)
{
    (void)arguments;
    *(pn_footing*)footing = pn_collider_footing(world, entity);
}

static const pn_type ground_result = {PN_TYPE(pn_footing, "GetGround"),
                                      PN_FIELDS({PN_FIELD(pn_footing, ground, PN_ENTITY)})};
static const pn_type wall_result = {PN_TYPE(pn_footing, "GetWallSide"),
                                    PN_FIELDS({PN_FIELD(pn_footing, wall, PN_INT)})};

static const pn_method methods[] = {
    {"IsGrounded", "Whether it stands on something no steeper than `max_slope`.", .get_bool = is_grounded},
    {"IsOnWall", "Whether it is against a wall.", .get_bool = is_on_wall},
    {"IsOnCeiling", "Whether it is against a ceiling.", .get_bool = is_on_ceiling},
    {"GetGround", "The actor that it stands on, or nil.", .call = get_footing, .results = &ground_result},
    {"GetGroundNormal", "(0, -1) on level ground, and zero in the air.", .get_vec2 = get_ground_normal},
    {"GetWallSide", "-1 for a wall on its left, 1 for one on its right, or 0.", .call = get_footing,
     .results = &wall_result},
    {"DropThrough", "Lets it fall through the one-way platform that it stands on.",
     .act = pn_collider_drop_through},
    {0},
};

// Tracing its points now reports a flaw in `pinion check` too.
static void add_collider(pn_world* world, pn_entity entity, void* data)
{
    pn_collider* collider = data;
    pni_proxy* proxy = pni_proxy_of(pni_space_of(world), entity, collider);
    if (collider->points.count > 0) {
        pni_outline_of(world, entity, collider, NULL, &proxy->contour);
    }
    pni_note_edit(world, entity);
}

static const char* const kinds[] = {"auto", "rectangle", "circle", "polygon", "line", NULL};
static const char* const sweeps[] = {"auto", "always", "never", NULL};

#define FIELD(member, kind) PN_FIELD(pn_collider, member, kind)

static const pn_field fields[] = {
    {FIELD(kind, PN_ENUM), .choices = kinds,
     .doc = "With `\"auto\"`, what the next four imply; else the actor's Shape; else a square of 1 x 1."},
    {FIELD(size, PN_VEC2), .unit = "m", .doc = "Of a rectangle. Zero takes the Shape's."},
    {FIELD(radius, PN_FLOAT), .max = INT32_MAX, .unit = "m",
     .doc = "Of a circle or a regular polygon. Zero takes the Shape's."},
    {FIELD(sides, PN_INT), .max = PN_MAX_SHAPE_POINTS,
     .doc = "Of a regular polygon. Zero takes the Shape's."},
    {FIELD(points, PN_LIST), .element = &pn_vec2_item, .unit = "m",
     .doc = "Of a polygon, which may be concave, or of a line. Two imply a line."},
    {FIELD(offset, PN_VEC2), .unit = "m", .doc = "Moves the figure."},
    {FIELD(trigger, PN_BOOL), .doc = "It reports contacts, and neither pushes nor is pushed."},
    {.name = "static",
     .kind = PN_BOOL,
     .offset = offsetof(pn_collider, is_static),
     .doc = "It is never pushed. Moved, it carries and pushes others."},
    {FIELD(one_way, PN_BOOL), .doc = "It stops only what comes down on its top."},
    {FIELD(layer, PN_INT), .max = PNI_LAST_LAYER, .choices = pni_layer_names,
     .doc = "The layer that it is in. The named ones are the arcade kit's."},
    {FIELD(mask, PN_INT), .initial = PN_ALL_LAYERS, .flags = PN_FIELD_BITS,
     .doc = "A bit for each layer that it meets, if the other's mask agrees. -1 is all."},
    {FIELD(max_slope, PN_FLOAT), .initial = 50, .max = PNI_STEEPEST_SLOPE, .unit = "degrees",
     .doc = "The steepest ground that it stands on. In a game seen from above, set 0."},
    {FIELD(max_step, PN_FLOAT), .initial = 0.1, .max = 1,
     .doc = "The highest step that it walks up and down, as a share of its own height."},
    {FIELD(bounciness, PN_FLOAT), .max = 1,
     .doc = "How much of its Velocity into a solid comes back. Above 0, `max_slope` counts as 0."},
    {FIELD(sweep, PN_ENUM), .choices = sweeps,
     .doc = "Which moves meet what lies on the way. `\"auto\"` takes a sudden jump for a teleport."},
    {0},
};

const pn_type pn_collider_type = {
    PN_TYPE(pn_collider, "Collider"),
    .doc = "Reports overlaps and pushes actors apart, without dynamics.",
    .fields = fields,
    .methods = methods,
    .on_add = add_collider,
    .internal_offset = offsetof(pn_collider, internal),
    .disabled_offset = offsetof(pn_collider, internal.disabled),
    .yields = true,
    .replicated = true,
};
