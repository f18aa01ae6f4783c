// The model of a drawing, as a file for other programs. The caller frees the items of each result.
#pragma once

#include "assets/model.h"

/// Of one that was read with PNI_IN_PLACE.
pni_buffer pni_write_obj(const pni_model* model);

pni_buffer pni_write_glb(const pni_model* model);
