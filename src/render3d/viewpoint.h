// The 3D part of a pni_viewpoint.
#pragma once

#include "pinion/camera3d.h"
#include "render/drawing.h"
#include "render3d/effects.h"

typedef struct pni_viewpoint3d {
    pn_camera3d camera;
    pn_matrix place;
    pni_marks marks; ///< Drawn among the world's own.
} pni_viewpoint3d;

/// NULL while the game's own camera gives the view.
static inline const pni_viewpoint3d* pni_viewpoint3d_of(const pn_world* world)
{
    const pni_viewpoint* viewpoint = pni_drawing_of(world)->viewpoint;
    return viewpoint ? viewpoint->solid : NULL;
}
