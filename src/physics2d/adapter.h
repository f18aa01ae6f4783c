// Box2D, as C sees it. Angles are radians. Nothing is checked here: Box2D asserts on bad numbers.
#pragma once

#include "pinion/physics2d.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pni_b2_world pni_b2_world;
typedef struct pni_b2_body pni_b2_body;

typedef struct pni_pose {
    pn_vec2 position;
    float angle;
} pni_pose;

typedef struct pni_b2_body_def {
    void* owner;
    pn_body_type type;
    pni_pose pose;
    bool bullet;
    float gravity_scale;
    float angular_damping;
} pni_b2_body_def;

typedef struct pni_b2_fixture_def {
    pn_body_shape shape;
    float width, height;
    float radius;
    float density;
    float friction;
    float restitution;
    bool sensor;
    uint16_t category;
    uint16_t mask;
} pni_b2_fixture_def;

/// Two fixtures have begun or ceased to touch.
typedef struct pni_b2_contact {
    void* owner_a;
    void* owner_b;
    bool began;
    bool sensor;
    pn_vec2 point;             ///< Only when solid fixtures begin to touch.
    pn_vec2 normal;            ///< Likewise. From A to B.
    pn_vec2 relative_velocity; ///< A's less B's.
} pni_b2_contact;

typedef struct pni_b2_hit {
    void* owner;
    uint16_t category;
    pn_vec2 point;
    pn_vec2 normal;
    float fraction;
} pni_b2_hit;

/// Called from inside pni_b2_world_step, pni_b2_body_set_enabled and pni_b2_body_destroy.
typedef void pni_b2_contact_fn(void* context, const pni_b2_contact* contact);

/// Returns the fraction of the ray that is still of interest.
typedef float pni_b2_hit_fn(void* context, const pni_b2_hit* hit);

pni_b2_world* pni_b2_world_create(pn_vec2 gravity, pni_b2_contact_fn* on_contact, void* context);

/// Frees the bodies too, and reports no contacts.
void pni_b2_world_destroy(pni_b2_world* world);
void pni_b2_world_step(pni_b2_world* world, float seconds, int velocity_iterations, int position_iterations);

/// Reports the fixtures whose category is in `mask`, in no order of distance. The two points must differ.
void pni_b2_world_cast(const pni_b2_world* world, pn_vec2 from, pn_vec2 to, uint16_t mask,
                       pni_b2_hit_fn* on_hit, void* context);

// These five must not be called during a step.
pni_b2_body* pni_b2_body_create(pni_b2_world* world, pni_b2_body_def def);
void pni_b2_body_add_fixture(pni_b2_body* body, pni_b2_fixture_def def);
void pni_b2_body_set_pose(pni_b2_body* body, pni_pose pose);
void pni_b2_body_set_enabled(pni_b2_body* body, bool enabled);
void pni_b2_body_destroy(pni_b2_body* body);

pni_pose pni_b2_body_pose(const pni_b2_body* body);
pn_vec2 pni_b2_body_velocity(const pni_b2_body* body);
float pni_b2_body_angular_velocity(const pni_b2_body* body);
float pni_b2_body_gravity_scale(const pni_b2_body* body);

void pni_b2_body_set_velocity(pni_b2_body* body, pn_vec2 velocity);
void pni_b2_body_set_angular_velocity(pni_b2_body* body, float velocity);
void pni_b2_body_set_gravity_scale(pni_b2_body* body, float scale);
void pni_b2_body_add_force(pni_b2_body* body, pn_vec2 force);
void pni_b2_body_wake(pni_b2_body* body);

#ifdef __cplusplus
}
#endif
