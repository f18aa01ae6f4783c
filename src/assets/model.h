// A model in memory: its meshes, nodes, skins and clips.
#pragma once

#include "assets/mesh.h"

typedef struct pni_model pni_model;

extern const pni_reader pni_model_reader;

/// The mesh that `part` names, by its name or else its number. NULL for `part` gives all that the model
/// shows, at rest, as one mesh; that is made when it is first asked for. The mesh lasts as long as the model.
const pni_mesh* pni_model_mesh(pni_model* model, const char* part, pn_error* error);
