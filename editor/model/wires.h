// The edges by which a hull or a mesh is outlined. A world remembers them, since they are drawn in each
// frame.
#pragma once

#include "geometry/meshes.h"

typedef struct ed_edge {
    pn_vec3 from, to;
    float flatness; ///< The cosine of the angle between its two faces.
} ed_edge;

/// Of a large mesh it has only the sharpest edges, and of a huge one or a flat hull none.
typedef struct ed_wire {
    PNI_ARRAY(ed_edge) edges;
    pn_bounds bounds;
    pni_primitive primitive;
    bool has_wedges;
} ed_wire;

// Each is good until the next call.

const ed_wire* ed_wire_of_mesh(pn_world* world, pni_mesh_request request, bool is_hull);
const ed_wire* ed_wire_around(pn_world* world, const pn_vec3* points, size_t count);
