// Checking and copying a mesh that a game has built.
#pragma once

#include "assets/mesh.h"

/// `mesh` is all zeros, and stays so after a failure.
bool pni_mesh_from_def(pni_mesh* mesh, const pn_mesh_def* def, pn_error* error);
