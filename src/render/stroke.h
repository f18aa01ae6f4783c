// Lines of some thickness, in pixels of the canvas.
#pragma once

#include "render/scenery.h"

typedef struct pni_stroke {
    const pn_vec2* points;
    size_t count;
    bool closed;
    float thickness;
    pn_color color;
    const pn_list* colors; ///< If not NULL, they multiply `color` at the points in turn.
} pni_stroke;

/// Its corners are mitred, so no pixel is painted twice but where it crosses itself.
void pni_paint_stroke(pni_painter* painter, const pni_stroke* stroke);

/// `color`, times that of the list for this corner. The last of the list serves for the rest.
pn_color pni_corner_color(pn_color color, const pn_list* colors, size_t corner);

/// Replaces the scenery's points with enough of the circle for it to look round. `frame` leads to the canvas.
void pni_list_circle(pni_scenery* scenery, const pni_affine* frame, pn_vec2 center, float radius);
