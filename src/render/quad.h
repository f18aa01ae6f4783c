// The one shape that 2D draws, and the rule that places an image on the canvas.
#pragma once

#include "pinion/base.h"

#include <math.h>

typedef enum pni_form {
    PNI_FORM_TURNED,   ///< A rectangle about a pivot, as the members of a quad are named.
    PNI_FORM_CORNERS,  ///< Its floats are the top left, top right, bottom left and bottom right corners.
    PNI_FORM_TRIANGLE, ///< Likewise, with the third corner twice. Its edges hold the second and third
                       ///< colours.
} pni_form;

/// A rectangle of a texture, by its edges. Swapping two edges mirrors it.
typedef struct pni_texels {
    uint16_t left, top, right, bottom;
    uint16_t page;
    uint16_t form; ///< Of the quad; a pni_form.
} pni_texels;

/// In pixels of the canvas. The GPU reads this as it is.
typedef struct pni_quad {
    pn_vec2 pivot;
    pn_vec2 corner; ///< The top left, from the pivot and before the turn.
    pn_vec2 size;
    float rotation;
    pn_color color;
    pni_texels texels;
    float last;
} pni_quad;

/// From a layer's units to pixels. The zoom comes last, after everything has been truncated.
typedef struct pni_view {
    pn_vec2 camera;
    float pixels_per_unit;
    pn_vec2 origin; ///< Where the camera is on the canvas, before the zoom.
    pn_vec2 extent; ///< Of the canvas, before the zoom.
    float zoom;
} pni_view;

/// By which quad.vert moves corners and triangles up and to the left, unless their filter is linear.
#define PNI_PIXEL_NUDGE (1.0f / 64)

/// Anything larger is not drawn, which keeps every truncation within an int32_t.
#define PNI_MAX_REACH 5e8f

/// Truncation moves an edge by less than this.
#define PNI_TRUNCATION_MARGIN 2.0f

static inline float pni_whole(float pixels)
{
    return (float)(int32_t)pixels;
}

/// Sets the quad's pivot, corner and size. `size` and `pivot` are in pixels. False if the quad cannot be seen
/// at any rotation, or has a NaN.
static inline bool pni_quad_place(pni_quad* quad, const pni_view* view, pn_vec2 position, pn_vec2 size,
                                  pn_vec2 pivot)
{
    float x = (position.x - view->camera.x) * view->pixels_per_unit + view->origin.x;
    float y = (position.y - view->camera.y) * view->pixels_per_unit + view->origin.y;
    float reach = (size.x + size.y) + (fabsf(pivot.x) + fabsf(pivot.y)) + PNI_TRUNCATION_MARGIN;
    if (!(reach < PNI_MAX_REACH && x > -reach && y > -reach && x - reach < view->extent.x &&
          y - reach < view->extent.y)) {
        return false;
    }
    float zoom = view->zoom;
    pn_vec2 whole_pivot = {pni_whole(pivot.x), pni_whole(pivot.y)};
    quad->pivot.x = (pni_whole(x - pivot.x) + whole_pivot.x) * zoom;
    quad->pivot.y = (pni_whole(y - pivot.y) + whole_pivot.y) * zoom;
    quad->corner = (pn_vec2){whole_pivot.x * -zoom, whole_pivot.y * -zoom};
    quad->last = 0;
    quad->size = (pn_vec2){pni_whole(size.x) * zoom, pni_whole(size.y) * zoom};
    return true;
}
