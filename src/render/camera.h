// The view of the world.
#pragma once

#include "render/drawing.h"
#include "scene/plane.h"

/// The primary Camera2D's, or else the one that the game has set.
static inline pni_camera pni_camera_now(const pni_drawing* drawing)
{
    return drawing->lens_holder ? drawing->lens : drawing->camera;
}

/// From metres of the world to pixels of the canvas.
pni_affine pni_camera_map(const pn_world* world, pni_camera camera);

/// Where the view is `blend` of the way from the tick before the last to the last.
pni_camera pni_camera_between(const pn_world* world, float blend);

/// Systems. The first gives new cameras their view before any script asks for it.
void pni_cameras_place(pn_world* world, void* context);
void pni_cameras_move(pn_world* world, void* context);
