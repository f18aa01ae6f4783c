// Box2D, as C sees it. Angles are radians. Nothing is checked here: Box2D asserts on bad numbers.
#pragma once

#include "pinion/physics2d.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pni_b2_world pni_b2_world;
typedef struct pni_b2_body pni_b2_body;
typedef struct pni_b2_joint pni_b2_joint;

/// The overlap that Box2D allows, in metres.
#define PNI_B2_SLOP 0.005f

/// The farthest that a body moves in one step, in metres.
#define PNI_B2_MAX_TRANSLATION 2.0f

/// Box2D subtracts the inertia of the centre from that about the origin, and asserts that some is left. So
/// the second is raised to at least this many times the first.
#define PNI_B2_LEAST_INERTIA_RATIO 1.00001f

enum {
    PNI_B2_MAX_CORNERS = 8,
};

typedef struct pni_pose {
    pn_vec2 position;
    float angle;
} pni_pose;

// The world: adapter.cpp

/// Two fixtures have begun or ceased to touch.
typedef struct pni_b2_contact {
    void* owner_a;
    void* owner_b;
    bool began;
    bool sensor;
    bool of_piece;             ///< Either fixture is a `piece`.
    pn_vec2 point;             ///< Only when solid fixtures begin to touch.
    pn_vec2 normal;            ///< Likewise. From A to B.
    pn_vec2 relative_velocity; ///< A's less B's.
} pni_b2_contact;

typedef struct pni_b2_listener {
    void* context;

    /// Called from inside a step, and when a body is disabled, destroyed or given another type.
    void (*on_contact)(void* context, const pni_b2_contact* contact);

    /// Asked when two fixtures come near each other, and again after pni_b2_body_refilter.
    bool (*may_meet)(const void* owner_a, const void* owner_b);
} pni_b2_listener;

pni_b2_world* pni_b2_world_create(pn_vec2 gravity, pni_b2_listener listener);

/// Frees the bodies and joints too, and reports no contacts.
void pni_b2_world_destroy(pni_b2_world* world);

/// Wakes every body if it is not the gravity that the world had.
void pni_b2_world_set_gravity(pni_b2_world* world, pn_vec2 gravity);

/// Forces stay until they are cleared.
void pni_b2_world_step(pni_b2_world* world, float seconds, int velocity_iterations, int position_iterations);
void pni_b2_world_clear_forces(pni_b2_world* world);

// Bodies: adapter_body.cpp

typedef struct pni_b2_body_def {
    void* owner;
    pn_body_type type;
    pni_pose pose;
    bool bullet;
    float gravity_scale;
    float angular_damping;
} pni_b2_body_def;

typedef enum pni_b2_shape_kind {
    PNI_B2_BOX,     ///< Its one point is the half extents.
    PNI_B2_CIRCLE,  ///< Its one point is the centre.
    PNI_B2_POLYGON, ///< Convex, and clockwise on the screen.

    /// From the second of four points to the third, between its neighbours. One along (x, y) is solid only
    /// from the side of (y, -x).
    PNI_B2_EDGE,
} pni_b2_shape_kind;

typedef struct pni_b2_shape {
    pni_b2_shape_kind kind;
    int count; ///< Of a polygon.
    pn_vec2 points[PNI_B2_MAX_CORNERS];
    float radius;
} pni_b2_shape;

typedef struct pni_b2_fixture_def {
    float friction;
    float restitution;
    bool sensor;
    bool piece;   ///< It is one of several that make up a shape.
    bool one_way; ///< It stops only what lands on it from its body's -Y, or from the front of a tile's edge.
    bool tile;
    uint16_t category;
    uint16_t mask;
} pni_b2_fixture_def;

typedef struct pni_b2_mass {
    float mass;
    pn_vec2 center;
    float inertia; ///< About the body's origin.
} pni_b2_mass;

/// Rounds exactly as Box2D does for a body with these fixtures.
pni_b2_mass pni_b2_weigh(const pni_b2_shape* shapes, size_t count, float density);

// These must not be called during a step.
pni_b2_body* pni_b2_body_create(pni_b2_world* world, pni_b2_body_def def);
void pni_b2_body_add_fixture(pni_b2_body* body, const pni_b2_shape* shape, pni_b2_fixture_def def);
void pni_b2_body_set_pose(pni_b2_body* body, pni_pose pose);
void pni_b2_body_set_enabled(pni_b2_body* body, bool enabled);
void pni_b2_body_set_type(pni_b2_body* body, pn_body_type type);
void pni_b2_body_set_one_way(pni_b2_body* body, bool one_way);
void pni_b2_body_destroy(pni_b2_body* body);

/// Fixtures weigh nothing, and a change of type forgets the mass.
void pni_b2_body_set_mass(pni_b2_body* body, pni_b2_mass mass, bool fixed_rotation);

/// Decides afresh what the body meets, and wakes it and what lies near it.
void pni_b2_body_refilter(pni_b2_body* body);

/// Puts a body that is no longer finite at rest, without its mass.
void pni_b2_body_restore(pni_b2_body* body, pni_pose pose);

bool pni_b2_body_finite(const pni_b2_body* body);
pni_pose pni_b2_body_pose(const pni_b2_body* body);
pn_vec2 pni_b2_body_velocity(const pni_b2_body* body);
float pni_b2_body_angular_velocity(const pni_b2_body* body);
float pni_b2_body_gravity_scale(const pni_b2_body* body);
bool pni_b2_body_awake(const pni_b2_body* body);
pn_vec2 pni_b2_body_world_point(const pni_b2_body* body, pn_vec2 local_point);
pn_vec2 pni_b2_body_world_vector(const pni_b2_body* body, pn_vec2 local_vector);
pn_vec2 pni_b2_body_local_point(const pni_b2_body* body, pn_vec2 point);
pn_vec2 pni_b2_body_velocity_at(const pni_b2_body* body, pn_vec2 point);

void pni_b2_body_set_velocity(pni_b2_body* body, pn_vec2 velocity);
void pni_b2_body_set_angular_velocity(pni_b2_body* body, float velocity);
void pni_b2_body_set_gravity_scale(pni_b2_body* body, float scale);
void pni_b2_body_set_linear_damping(pni_b2_body* body, float damping);
void pni_b2_body_allow_sleep(pni_b2_body* body, bool allowed);
void pni_b2_body_add_force(pni_b2_body* body, pn_vec2 force);
void pni_b2_body_add_torque(pni_b2_body* body, float torque);
void pni_b2_body_wake(pni_b2_body* body);
void pni_b2_body_wake_all_near(pni_b2_body* body);
void pni_b2_body_sleep(pni_b2_body* body);

// Queries: adapter_query.cpp. Each reports the fixtures whose category is in `mask`, in no useful order.

typedef struct pni_b2_hit {
    void* owner;
    uint16_t category;
    bool of_piece;
    pn_vec2 point;
    pn_vec2 normal;
    float fraction;
} pni_b2_hit;

/// Returns the fraction of the ray that is still of interest.
typedef float pni_b2_hit_fn(void* context, const pni_b2_hit* hit);

/// The two points must differ. A shape that holds the first is passed over, with all its pieces.
void pni_b2_world_cast(const pni_b2_world* world, pn_vec2 from, pn_vec2 to, uint16_t mask,
                       pni_b2_hit_fn* on_hit, void* context);

/// All that lies within `radius` of the convex hull of `corners`.
typedef struct pni_b2_area {
    int count;
    pn_vec2 corners[4];
    float radius;
} pni_b2_area;

void pni_b2_world_overlap(const pni_b2_world* world, const pni_b2_area* area, uint16_t mask,
                          void (*visit)(void* context, void* owner), void* context);

/// A fixture in the world's space: a circle about one corner, an edge between two, or a polygon.
typedef struct pni_b2_sighting {
    void* owner;
    uint16_t category;
    int count;
    pn_vec2 corners[PNI_B2_MAX_CORNERS];
    float radius;
} pni_b2_sighting;

/// Those in or near a box.
void pni_b2_world_survey(const pni_b2_world* world, pn_vec2 min, pn_vec2 max, uint16_t mask,
                         void (*visit)(void* context, const pni_b2_sighting* seen), void* context);

/// Each point at which solid fixtures touch.
void pni_b2_world_contacts(const pni_b2_world* world,
                           void (*visit)(void* context, pn_vec2 point, pn_vec2 normal), void* context);

// Joints: adapter_joint.cpp. None may be made, tuned or destroyed during a step.

typedef struct pni_b2_joint_def {
    void* owner;
    pn_joint2d_kind kind; ///< A rope is a distance joint by another name.
    pni_b2_body *a, *b;
    bool collide_connected;
    pn_vec2 anchor_a,
        anchor_b; ///< The first is the target of a mouse or motor joint, and can be tuned there.
    pn_vec2 axis; ///< Of length 1.
    float angle;  ///< B's less A's, at rest. That of a motor joint can be tuned.

    // The rest can be tuned.
    float length;
    bool has_limit; ///< A distance joint always has.
    float lower, upper;
    bool has_motor;
    float speed, max_force, max_torque;
    float stiffness, damping;
} pni_b2_joint_def;

pni_b2_joint* pni_b2_joint_create(const pni_b2_joint_def* def);
void pni_b2_joint_tune(pni_b2_joint* joint, const pni_b2_joint_def* def);
void pni_b2_joint_destroy(pni_b2_joint* joint);

/// On B, in the last step, which must have solved the joint.
pn_vec2 pni_b2_joint_force(const pni_b2_joint* joint, float seconds);
float pni_b2_joint_torque(const pni_b2_joint* joint, float seconds);

/// The owner of one of the body's joints, or NULL.
void* pni_b2_body_any_joint(const pni_b2_body* body);

#ifdef __cplusplus
}
#endif
