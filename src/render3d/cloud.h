// The particles of one Particles3D. Nothing here knows OpenGL.
#pragma once

#include "assets/assets.h"
#include "pinion/effects3d.h"
#include "pinion/mesh.h"

enum {
    PNI_LIFE_STEPS = 60 ///< The items of a list of up to seven fall exactly on steps.
};

typedef struct pni_particle {
    pn_vec3 position;
    float age; ///< From 0 to 1.
    pn_vec3 velocity;
    float aging; ///< Per second.
    float size;
    float rotation, spin; ///< The rotation is that at birth.
    pn_color tint;
} pni_particle;

/// What multiplies a particle's own values at one age.
typedef struct pni_life_step {
    float color[4]; ///< Linear.
    float size, speed;
} pni_life_step;

typedef struct pni_cloud {
    PNI_ARRAY(pni_particle) particles; ///< The oldest first.
    pni_life_step life[PNI_LIFE_STEPS + 1];
    pn_color colors[PNI_LIFE_STEPS + 1]; ///< Those of `life`, as a mesh takes them.
    uint64_t life_source;                ///< A hash of what `life` was made from.
    uint64_t random;

    pn_vec3 low, high; ///< Around the particles' positions.
    float largest;     ///< No particle has a larger size.
    float seconds;     ///< By which the last tick moved them.

    // The emitter's own.
    double clock;  ///< Since it began to emit.
    double owed;   ///< The part of a particle that `rate` has not yet made up.
    double bursts; ///< That have come by themselves since it began.
    pn_vec3 origin;
    uint16_t jumps;
    bool running;
    bool unfinished;
    struct pni_outfit* outfit; ///< NULL for billboards.
    pni_asset* image;

    // The drawer's own, for the length of a picture.
    pn_matrix place;
    pn_appearance look;
    PNI_ARRAY(pn_instance) instances;
} pni_cloud;

/// Particles that are born at even intervals.
typedef struct pni_brood {
    size_t count;
    pn_matrix place;  ///< Of the emitter now, in the particles' space.
    pn_vec3 velocity; ///< Of the emitter.
    float oldest;     ///< How long ago the first was born,
    float interval;   ///< and each of the others after it.
} pni_brood;

// The component's numbers must be within their ranges.

/// Brings `life` into line with the component's lists.
void pni_cloud_chart_life(pni_cloud* cloud, const pn_particles3d* emitter);
void pni_cloud_emit(pni_cloud* cloud, const pn_particles3d* emitter, const pni_brood* brood);

/// Ages and moves every particle, and removes those whose life has ended.
void pni_cloud_move(pni_cloud* cloud, const pn_particles3d* emitter, float seconds);

/// Between the two steps that `age` lies at. It must be from 0 to below 1.
pni_life_step pni_cloud_life_at(const pni_cloud* cloud, float age);
