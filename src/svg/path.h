// From an element to its curves, and from those to straight lines.
#pragma once

#include "svg/style.h"

typedef struct pni_svg_segment {
    enum {
        PNI_SEGMENT_MOVE,
        PNI_SEGMENT_LINE,
        PNI_SEGMENT_CLOSE,
        PNI_SEGMENT_CUBIC,
        PNI_SEGMENT_ARC,
    } kind;
    pni_svg_point from, to;
    pni_svg_point first, second; ///< The control points of a cubic, or the two radii of an arc.
    double sweep; ///< In degrees, from the first radius, which leads to `from`, toward the second.
} pni_svg_segment;

/// Each subpath starts with a move and has more.
typedef PNI_ARRAY(pni_svg_segment) pni_svg_path;

typedef struct pni_svg_box {
    pni_svg_point low, high;
} pni_svg_box;

/// Contours that are being made. Until they are kept, they have counts and no pointers. Starts as all zeros.
typedef struct pni_svg_sketch {
    PNI_ARRAY(pni_svg_point) points;
    PNI_ARRAY(pni_svg_contour) contours;
} pni_svg_sketch;

enum {
    PNI_SVG_MAX_POINTS = 2000000
};

/// Replaces `path` with that of a shape, cut short once it is past the most points. It may be empty.
void pni_svg_trace(pni_svg* svg, const pni_svg_node* node, const pni_svg_style* style, pni_svg_path* path);

/// Replaces `sketch`. The points stay in the path's space, and `tolerance` holds after `matrix`. `width`
/// is that of the stroke, or 0 for a fill. It stops soon after it has more than the most points.
void pni_svg_flatten(const pni_svg_path* path, const pni_svg_matrix* matrix, double tolerance, double width,
                     pni_svg_sketch* sketch);

/// Of a path that is not empty, to within a few thousandths.
pni_svg_box pni_svg_bounds(const pni_svg_path* path, const pni_svg_matrix* matrix);
void pni_svg_enclose(pni_svg_box* box, pni_svg_point point);

/// Replaces `sketch` with the dashes that the style asks for. False if the stroke stays whole.
bool pni_svg_dash(pni_svg* svg, const pni_svg_node* node, const pni_svg_style* style, double scale,
                  pni_svg_outline outline, pni_svg_sketch* sketch);

static inline void pni_svg_sketch_begin(pni_svg_sketch* sketch)
{
    pni_push(sketch->contours, (pni_svg_contour){0});
}

static inline void pni_svg_sketch_add(pni_svg_sketch* sketch, pni_svg_point point)
{
    pni_push(sketch->points, point);
    sketch->contours.items[sketch->contours.count - 1].count++;
}

static inline pni_svg_point pni_svg_between(pni_svg_point from, pni_svg_point to, double share)
{
    return (pni_svg_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}
