// Lines for what is not drawn: colliders, lights and cameras. They follow from the components' fields, since
// no simulation runs.
#pragma once

#include "model/bodies.h"

typedef enum ed_line_kind {
    ED_SOLID_LINE,
    ED_TRIGGER_LINE,
    ED_LIGHT_LINE,
    ED_CAMERA_LINE,
    ED_SELECTION_LINE,
} ed_line_kind;

typedef struct ed_pen {
    /// On the stage.
    void (*line)(const struct ed_pen* pen, pn_vec3 from, pn_vec3 to);
    const void* context;
    ed_line_kind kind;
    pn_matrix place; ///< Of what is being traced.

    /// If set, how many more edges of hulls and meshes it takes. Further ones get their boxes.
    size_t* edges_left;
} ed_pen;

/// A flat one is a rectangle.
void ed_trace_box(const ed_pen* pen, pn_bounds box);

/// The ranges of lights and cameras, and 3D colliders of actors that draw, show only while it is selected.
void ed_trace_actor(ed_pen pen, const ed_stage* stage, pn_entity actor, bool is_selected);
