// Colliders: overlap and push-out, without dynamics. The system "colliders" runs in PN_PHASE_PHYSICS, takes
// each collider from where it was to where its transform now is, and writes back where it was stopped.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// A collider's `layer` may be one of these, which need no mask. Among them, only these pairs meet: each
/// side's projectiles and the other's ships, ally and enemy, pickup and ally, and environment with ships and
/// projectiles. All meet the layers 0 to 25. In masks and contacts, they are the layers 26 to 31.
typedef enum pn_layer {
    PN_LAYER_ALLY = 32,
    PN_LAYER_ENEMY,
    PN_LAYER_ALLY_PROJECTILE,
    PN_LAYER_ENEMY_PROJECTILE,
    PN_LAYER_PICKUP,
    PN_LAYER_ENVIRONMENT,
} pn_layer;

/// The figure of a Collider.
typedef enum pn_collider_kind {
    PN_COLLIDER_AUTO, ///< What `points`, `radius` or `size` implies; else the actor's Shape; else 1 x 1.
    PN_COLLIDER_RECTANGLE,
    PN_COLLIDER_CIRCLE,
    PN_COLLIDER_POLYGON,
    PN_COLLIDER_LINE,
} pn_collider_kind;

/// Which moves meet what lies on the way. pn_transform_teleport never does.
typedef enum pn_sweep {
    PN_SWEEP_AUTO, ///< All but a sudden jump, of more than 1 m and twice its size, that no Velocity made.
    PN_SWEEP_ALWAYS,
    PN_SWEEP_NEVER,
} pn_sweep;

/// Any member may be written at any time.
typedef struct pn_collider {
    // As in pn_figure. Each of the four after `kind` that is zero or empty is taken from the actor's Shape.
    pn_collider_kind kind;
    pn_vec2 size;
    float radius;
    int32_t sides;
    pn_list points; ///< Of pn_vec2_item.
    pn_vec2 offset;

    int32_t layer;    ///< 0 to 31, or a pn_layer.
    uint32_t mask;    ///< PN_ALL_LAYERS. Two meet if the mask of each has the bit of the other's layer.
    bool trigger;     ///< It reports contacts, and neither pushes nor is pushed.
    bool is_static;   ///< "static" in files and scripts. It is never pushed, but may be moved.
    bool one_way;     ///< It stops only what comes down on its top.
    float max_slope;  ///< The steepest ground that it stands on, in degrees; 50.
    float max_step;   ///< The highest step that it walks up, as a share of its height; 0.1.
    float bounciness; ///< From 0 to 1: how much of its Velocity into a solid comes back.
    pn_sweep sweep;

    struct {
        uint32_t proxy;
        bool disabled;
    } internal;
} pn_collider;

/// The component "Collider".
extern const pn_type pn_collider_type;
extern const pn_plugin pn_collider_plugin;

/// What a solid collider that is not static rested against when the system last ran.
typedef struct pn_footing {
    bool grounded;
    bool on_ceiling;
    int wall;              ///< -1 for one on the left, 1 for one on the right, or 0.
    pn_entity ground;      ///< An actor, or null.
    pn_vec2 ground_normal; ///< (0, -1) on level ground, and zero in the air.
} pn_footing;

// `entity` holds the collider. Each of these two acts for all the colliders of its actor.

/// As of the last step.
pn_footing pn_collider_footing(const pn_world* world, pn_entity entity);

/// Lets it fall through the one-way platforms that it stands on.
void pn_collider_drop_through(pn_world* world, pn_entity entity);

/// Whether a contact has begun in this tick, goes on, or has ended.
typedef enum pn_contact_phase {
    PN_CONTACT_ENTER,
    PN_CONTACT_STAY,
    PN_CONTACT_EXIT,
} pn_contact_phase;

/// Two colliders, or a collider and a Tilemap.
typedef struct pn_collision {
    pn_entity actors[2];  ///< Either may have been destroyed since.
    pn_entity holders[2]; ///< The entities that hold the two components.
    int32_t layers[2];
    pn_contact_phase phase;
    bool trigger;   ///< Either is one.
    pn_vec2 point;  ///< In the world. An exit repeats the last point and normal.
    pn_vec2 normal; ///< From the second toward the first.
} pn_collision;

/// A list that is borrowed from the world.
typedef struct pn_collisions {
    const pn_collision* items;
    size_t count;
} pn_collisions;

/// What the system found when it last ran, in the order of the callbacks: exits, then enters from the
/// earliest, then stays. Good until it runs again. There are none in a pause.
pn_collisions pn_collider_contacts(const pn_world* world);

PN_END_C
