// How the 3D simulation sketches its state for the debug overlay.
#pragma once

#include "pinion/mesh.h"
#include "scene/pen.h"

/// In metres of the world. Sketching changes nothing that the simulation can see.
typedef struct pni_pen3d {
    pn_bounds seen; ///< What lies outside it need not be sketched.
    void (*line)(struct pni_pen3d* pen, pni_ink ink, pn_vec3 from, pn_vec3 to);
    pn_bounds near; ///< Nor need the triangles of meshes and heightfields outside this.
} pni_pen3d;

void pni_physics3d_sketch(pn_world* world, pni_pen3d* pen);
