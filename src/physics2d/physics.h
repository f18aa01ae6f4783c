// A world's 2D simulation, and the bodies in it.
#pragma once

#include "collide/queries.h"
#include "physics2d/adapter.h"
#include "scene/stage.h"

#include <math.h>

extern const pn_vec2 pni_default_gravity;

// Within these, and the ranges in the field table, nothing that Box2D computes overflows a float.
#define PNI_PHYSICS_LIMIT 1e9f
#define PNI_FORCE_LIMIT 1e15f
#define PNI_SIZE_LIMIT 1e5f
#define PNI_MAX_BOUNCINESS 1000

#define PNI_LAST_LAYER 31

enum {
    PNI_CATEGORY_COLLIDER = 1 << 0,
    PNI_CATEGORY_TRIGGER = 1 << 1,
    PNI_CATEGORY_PHANTOM = 1 << 2, ///< It stands in for the shapes of a body that has none.
    PNI_CATEGORY_TILE = 1 << 3,

    /// By queries and the overlay. They learn of tiles from the collide layer, which knows them all.
    PNI_CATEGORY_SEEN = PNI_CATEGORY_COLLIDER | PNI_CATEGORY_TRIGGER,
};

/// A pose in the world, in the units of a transform.
typedef struct pni_placement {
    pn_vec2 position;
    float rotation; ///< Degrees.
} pni_placement;

/// Unequal to every pose.
#define PNI_NO_POSE ((pni_pose){{NAN, NAN}, NAN})

/// The fields of a Rigidbody that may change, as its body has them.
typedef struct pni_traits {
    pn_body_type type;
    int32_t layer;
    uint32_t mask;
    float mass;
    float linear_damping;
    bool fixed_rotation;
    bool one_way;
    bool stay_awake;
} pni_traits;

/// What a body's shapes weigh.
typedef struct pni_bulk {
    pni_b2_mass mass;
    bool weightless; ///< Its density is 0, and `mass` is that of a density of 1.
} pni_bulk;

/// A started Rigidbody. Unlike the component it never moves in memory, so Box2D can point to it.
typedef struct pni_body {
    struct pni_physics* physics;
    pni_b2_body* box2d;
    pn_entity actor;
    pni_traits traits;
    uint64_t serial;
    size_t index;  ///< In the simulation's `bodies`.
    bool orphaned; ///< Its component is gone.

    bool active;      ///< Its actor is.
    bool simulated;   ///< Comes to equal `active` as soon as that is safe.
    bool unsettled;   ///< It is in the simulation's list of that name.
    pn_entity parent; ///< Of its actor, when the children were last listed.

    /// What was set during the step, when Box2D allows no body to be moved.
    bool position_waits;
    bool angle_waits;
    pni_pose waiting;

    /// Likewise, for a static body that is to become another kind.
    pn_vec2 due_velocity;
    float due_spin;

    bool displaced;
    pni_pose true_pose; ///< While it is.

    pni_pose last_pose; ///< Before the last step that had joints.

    pni_bulk bulk;
    uint64_t weighings; ///< Goes up when its mass may have changed.
    float radius;       ///< Of a circle about its centre of mass that holds its collider; 0 without one.

    /// The survey in which, and the place at which, the tiles around it were last seen to.
    uint64_t survey;
    pn_vec2 covered_at;

    bool drives;         ///< It moves the actor's transform.
    pni_placement shown; ///< Where it left that. Anything else is the doing of the game or of a parent.
    pni_pose shown_pose; ///< The pose that `shown` stands for, but for rounding.

    int64_t start_tick;
    pni_placement origin; ///< Where the transform was before any body of that tick moved it.
} pni_body;

/// An exit that waits until Box2D has finished taking a body out.
typedef struct pni_notice {
    pn_entity actor_a;
    pni_callback callback;
    pn_contact contact; ///< As A's actor gets it.
} pni_notice;

/// A joint whose signal is due.
typedef struct pni_break {
    pn_entity holder, other;
} pni_break;

/// A body whose actor has a parent.
typedef struct pni_child {
    pni_body* body;
    size_t depth;
} pni_child;

/// The Tilemaps that are in the simulation.
typedef struct pni_terrains {
    PNI_ARRAY(struct pni_terrain*) maps;
    uint64_t survey;
    int steps_since_survey;
} pni_terrains;

typedef struct pni_physics {
    pn_world* world;
    pni_stage* stage;
    pni_b2_world* box2d;
    bool stepping;
    bool sending_exits;
    uint64_t next_serial;
    PNI_ARRAY(pni_body*) bodies;
    PNI_ARRAY(pni_body*) unsettled; ///< To be destroyed, taken out or put back.

    PNI_ARRAY(pni_child) children; ///< The shallowest first.
    bool children_listed;          ///< No body has come or gone since.
    uint64_t hierarchy_version;    ///< Of that list.

    PNI_ARRAY(pni_notice) exits;
    pni_map touches;                        ///< Of the shapes that have several pieces.
    PNI_ARRAY(struct pni_touch*) lingering; ///< Their last pieces have parted.

    PNI_ARRAY(struct pni_joint*) joints;
    PNI_ARRAY(pni_break) breaks;
    pni_b2_body* ground; ///< What joints to the world hold. NULL until there is one.

    pni_terrains terrains;

    // For queries.
    pni_collider_hits collider_hits;
    PNI_ARRAY(struct pni_crossing) crossings;
    PNI_ARRAY(pn_ray_hit) hits;
    PNI_ARRAY(struct pni_find) finds;
    PNI_ARRAY(pn_entity) actors;
} pni_physics;

/// False for NaN.
static inline bool pni_within(pn_vec2 vector, float limit)
{
    return fabsf(vector.x) <= limit && fabsf(vector.y) <= limit;
}

// physics.c

/// Adds the plugin to a world that lacks it.
pni_physics* pni_physics_of(pn_world* world);

/// NULL in a world that lacks it.
pni_physics* pni_physics_find(const pn_world* world);

/// A body without fixtures.
pni_body* pni_body_create(pni_physics* physics, pn_entity actor, pni_b2_body_def def);

/// Sends the exits of its contacts. In a contact callback, it orphans the body instead.
void pni_body_destroy(pni_body* body);

/// For where neither Box2D nor a script may be called: rays miss the body from now on, and it is destroyed
/// as soon as that is safe.
void pni_body_orphan(pni_body* body);

/// Rays miss an inactive body from now on, and it leaves the simulation in the next physics phase.
void pni_body_set_active(pni_body* body, bool active);

/// Whether a query with this mask finds it.
bool pni_body_is_seen(const pni_body* body, uint32_t mask);

// contacts.c

pni_b2_listener pni_contacts_listener(pni_physics* physics);

/// Not during a step.
void pni_contacts_send_exits(pni_physics* physics);

// shapes.c

extern const char* const pni_body_shapes[];

// The fields must be in range for these three.

/// Reports a shape that cannot be made, and leaves it out.
void pni_body_add_shapes(pni_body* body, const pn_rigidbody* rigidbody);
void pni_rigidbody_check_shapes(pn_world* world, pn_entity entity, const pn_rigidbody* rigidbody);
pni_bulk pni_rigidbody_bulk(const pn_rigidbody* rigidbody);

// terrain.c

/// Gives Box2D the solid tiles that bodies could reach. The exits of those that go are due after the step.
void pni_terrains_before_step(pni_physics* physics);

/// They are built again before the next step.
void pni_terrains_forget(pni_terrains* all);
size_t pni_terrains_chunk_count(const pni_terrains* all);

/// Once Box2D's world has gone.
void pni_terrains_free(pni_terrains* all);

// traits.c

/// `given` is the field "mass".
pni_b2_mass pni_bulk_mass(pni_bulk bulk, float given);

/// `point` is in the body's space.
float pni_mass_inertia_about(pni_b2_mass mass, pn_vec2 point);

void pni_body_weigh(pni_body* body);

/// For a new body that has its shapes.
void pni_body_take_traits(pni_body* body, const pn_rigidbody* rigidbody);

/// Gives the body what has been written to the fields, unless a step is running. No script runs.
void pni_rigidbody_refresh(pn_rigidbody* rigidbody);
void pni_bodies_refresh(pni_physics* physics);

// methods.c

/// NULL if the write is to be dropped. The body has been refreshed.
pn_rigidbody* pni_rigidbody_writable(pn_world* world, pn_entity entity, const char* what, pn_vec2 value,
                                     float limit);

// ranges.c

/// Files and scripts are checked as they write, but C code writes straight to the struct. `given` is a copy
/// of `data`.
void pni_physics_bring_into_range(pn_world* world, const pn_type* type, void* data, const void* given);
void pni_rigidbody_bring_into_range(pn_world* world, pn_rigidbody* rigidbody);

/// Returns whether the value is within the limit, and warns in the name of `what` if it is not.
bool pni_physics_accepts(pn_world* world, const char* what, pn_vec2 value, float limit);

// pose.c

/// Counts what waits for the step's end, and what the game has written to the transform.
pni_pose pni_body_pose(const pni_body* body);
void pni_body_set_position(pni_body* body, pn_vec2 position);
void pni_body_set_angle(pni_body* body, float angle);

/// Teleports the body if its transform is no longer where the body left it.
void pni_body_follow_transform(pni_body* body);

/// pni_body_catch_up, and then pni_body_show.
void pni_body_settle(pni_body* body);

/// Writes the body's pose to the transform, wherever that has been put since.
void pni_body_show(pni_body* body);

/// Makes the moves that waited for the step's end, and those that were made through the transform in it.
void pni_body_catch_up(pni_body* body);

/// Shows queries the actor's body where its transform is, or else where it really is again. Not during a
/// step.
void pni_body_displace(pn_world* world, pn_entity actor, bool displaced);

/// False, with a warning, if the actor's transform is out of range. Without one it is at the origin.
bool pni_actor_placement(pn_world* world, pn_entity actor, pni_placement* placement);

// hierarchy.c

/// The parent that the body's actor follows, or null. `transform` is the actor's.
pn_entity pni_body_leader(const pni_body* body, const pn_transform* transform);

/// Brings all bodies and their transforms into agreement.
void pni_bodies_before_step(pni_physics* physics);
void pni_bodies_after_step(pni_physics* physics);

// driver.c

/// Where the actor's transform puts a body that starts now.
pni_placement pni_actor_origin(pn_world* world, pn_entity actor);

/// Hands the transform to the first of the actor's Rigidbodies that has a body.
void pni_actor_choose_driver(pn_world* world, pn_entity actor);

// rigidbody.c

/// Where the body would be if it started now.
pni_placement pni_rigidbody_placement(pn_world* world, pn_entity entity, const pn_rigidbody* rigidbody);
