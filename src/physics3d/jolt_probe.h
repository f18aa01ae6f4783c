// The module's queries for a character. As in jolt.h, and no thread has a say in a result.
#pragma once

#include "physics3d/jolt.h"

/// An upright capsule. It meets what a body of its layer, mask and family would, but no trigger.
typedef struct pni_jolt_probe {
    pni_jolt_body* self;
    pn_vec3 feet;
    float radius, height;

    /// Unless null, it passes through the body with a piece of this actor's, and through all dynamic ones.
    pn_entity carrier;

    /// Whether it takes along a body that has an owner, and so cannot be stopped by it.
    bool (*holds)(const void* context, pn_entity actor);
    const void* context;
} pni_jolt_probe;

typedef struct pni_jolt_surface {
    pni_jolt_body* body;
    pn_entity actor; ///< Of the piece.
    float mass;      ///< Zero unless the body is dynamic.
    bool loose;      ///< It is dynamic, and no constraint holds it.
    pn_vec3 point;
    pn_vec3 normal; ///< Toward the capsule.
    float distance; ///< From it, along its way if it moves. Negative for an overlap.
} pni_jolt_surface;

typedef struct pni_jolt_probes {
    /// The first surface that the capsule runs into, when it is thinner by `skin` all round. `direction` is
    /// of unit length.
    bool (*sweep)(const pni_jolt_probe* probe, float skin, pn_vec3 direction, float length,
                  pni_jolt_surface* hit);

    /// The surfaces within `margin`, deepest first. Returns how many it has stored.
    size_t (*overlap)(const pni_jolt_probe* probe, float margin, pni_jolt_surface* found, size_t room);

    /// A ray straight down. From inside a convex shape, it hits at once.
    bool (*plumb)(const pni_jolt_probe* probe, pn_vec3 from, float length, pni_jolt_surface* hit);

    /// Strikes a dynamic body that has an owner, level with its centre of mass, so that the point gives way
    /// at `speed`, with an impulse of at most `most`. `direction` is level and of unit length.
    void (*shove)(const pni_jolt_surface* surface, pn_vec3 direction, float speed, float most);

    /// A body that walks has come this way to where it is, trying to keep this velocity. It enters the
    /// triggers that lay on the way, and then touches what is around it and nothing else.
    void (*arrive)(pni_jolt_body* body, pn_vec3 travel, pn_vec3 velocity);
} pni_jolt_probes;
