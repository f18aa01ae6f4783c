// What Particles3D, Lines and Points share with their drawers.
#pragma once

#include "base/memory.h"
#include "pinion/effects3d.h"

/// A line between two points of the world, or a dot if they are the same.
typedef struct pni_mark {
    pn_vec3 from;
    pn_color from_color;
    pn_vec3 to;
    pn_color to_color;
    float size; ///< Across.
} pni_mark;

typedef PNI_ARRAY(pni_mark) pni_marks;

/// What has been drawn without a component.
typedef struct pni_sketch3d {
    pni_marks open, shown;             ///< Of the running tick, and of the last that was completed.
    pni_marks frame_open, frame_shown; ///< Likewise of frames.
} pni_sketch3d;

/// NULL until something has been drawn.
const pni_sketch3d* pni_sketch3d_of(const pn_world* world);

/// These append what a component shows, in its own space and before its `color`.
void pni_lines_trace(const pn_lines* lines, pni_marks* marks);
void pni_points_trace(const pn_points* points, pni_marks* marks);

/// Loads its image and its mesh, and reports one that is missing.
void pni_particles3d_load(pn_world* world, pn_entity entity, pn_particles3d* emitter);

/// A system.
void pni_particles3d_advance(pn_world* world, void* context);
