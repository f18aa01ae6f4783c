// Where a frame shows each entity in 3D: between its poses of the last two ticks, below its ancestors.
#pragma once

#include "scene/matrix.h"
#include "scene/stage.h"

typedef struct pni_trail3d {
    pn_pose before, after;
    uint16_t generation; ///< Of its entity.
    uint16_t jumps;
    uint32_t ticks; ///< That had been completed with `after`.
} pni_trail3d;

/// By the index of the entity.
typedef PNI_ARRAY(pni_trail3d) pni_trails3d;

typedef struct pni_place3d {
    pn_matrix matrix;
    bool visible;
    uint32_t frame;
} pni_place3d;

/// Starts as all zeros.
typedef struct pni_placer3d {
    pn_world* world;
    const pni_trails3d* trails; ///< NULL in a frame that shows the last tick as it is.
    uint32_t ticks;
    float blend; ///< From the tick before the last (0) to the last (1).

    uint32_t frame;
    PNI_ARRAY(pni_place3d) places; ///< By the index of their entity.
    pni_entities lineage;
} pni_placer3d;

/// Call it once a frame.
void pni_placer3d_begin(pni_placer3d* placer, pn_world* world);
void pni_placer3d_free(pni_placer3d* placer);

/// Of an entity, or of the actor that holds it. Each is worked out once a frame. Good until the next call.
const pni_place3d* pni_place3d_of(pni_placer3d* placer, pn_entity entity);

pn_pose pni_pose_between(const pni_placer3d* placer, pn_entity entity, pn_pose now);

/// The local values that the frame shows. It may run on any thread.
static inline pn_pose pni_shown_pose(const pni_placer3d* placer, pn_entity entity,
                                     const pn_transform* transform)
{
    pn_pose now = pni_pose_of(transform);
    return placer->trails ? pni_pose_between(placer, entity, now) : now;
}

/// A system. A world whose frames never fall between ticks pays nothing for it.
void pni_trails3d_keep(pn_world* world, void* context);
