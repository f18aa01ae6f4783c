// The meshes that need no file. They are the same on every machine, since bodies may collide as them.
#pragma once

#include "geometry/meshes.h"

/// By their pni_primitive.
extern const char* const pni_primitive_names[PNI_TORUS + 1];

/// Fills in the defaults, and clears what does not change the mesh.
pni_primitive_def pni_primitive_def_of(pni_primitive primitive, pni_mesh_request request);

void pni_primitive_build(pni_mesh* mesh, pni_primitive primitive, pni_primitive_def def);
