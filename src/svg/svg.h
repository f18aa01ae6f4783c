// An SVG file, read down to flat outlines and their labels. Everything here is the same on every machine.
#pragma once

#include "base/memory.h"

typedef struct pni_svg_point {
    double x, y;
} pni_svg_point;

/// Where the two axes and the origin go.
typedef struct pni_svg_matrix {
    pni_svg_point x, y, origin;
} pni_svg_matrix;

static inline pni_svg_point pni_svg_map(const pni_svg_matrix* matrix, pni_svg_point point)
{
    return (pni_svg_point){matrix->x.x * point.x + matrix->y.x * point.y + matrix->origin.x,
                           matrix->x.y * point.x + matrix->y.y * point.y + matrix->origin.y};
}

/// A subpath, with its curves flattened and every node kept. Neighbours may be equal. One point alone is a
/// subpath of no length, which only a cap can show; a bare move is left out.
typedef struct pni_svg_contour {
    const pni_svg_point* points;
    size_t count;
    bool closed;
} pni_svg_contour;

typedef struct pni_svg_outline {
    const pni_svg_contour* contours;
    size_t count;
} pni_svg_outline;

typedef struct pni_svg_stroke {
    double width; ///< 0 for no stroke.
    enum {
        PNI_CAP_BUTT,
        PNI_CAP_ROUND,
        PNI_CAP_SQUARE,
    } cap;
    enum {
        PNI_JOIN_MITER,
        PNI_JOIN_ROUND,
        PNI_JOIN_BEVEL,
    } join;
    double miter_limit;
    pn_color color;
    pni_svg_outline outline; ///< The shape's, or its dashes.
} pni_svg_stroke;

/// At this fraction of the height, from 0 to 1, the cross-section has this scale, which is not negative.
typedef struct pni_svg_section {
    double fraction, ratio;
} pni_svg_section;

/// Names as they are written, each with its "#" or "@".
typedef struct pni_svg_choice {
    const char* const* names;
    size_t count;
} pni_svg_choice;

/// An element's label with all that it inherits.
typedef struct pni_svg_label {
    enum {
        PNI_SVG_SOLID,
        PNI_SVG_SHAPE_PATCH,
        PNI_SVG_VERTEX_PATCH,
    } role;
    bool has_y, has_h, has_color;
    double y, h;
    pn_color color;
    const pni_svg_section* profile; ///< By fraction, and equal ones as they are written. NULL without `e`.
    size_t profile_count;

    const char* const* groups; ///< Without the "#": its own, and then those of each ancestor outward.
    size_t group_count;
    pni_svg_choice only, except;
    const char* template_name; ///< Or NULL.
    bool is_trigger;
} pni_svg_label;

/// Every number is finite.
typedef struct pni_svg_shape {
    const char* id;      ///< No other shape has it.
    const char* element; ///< Such as "rect".
    int line;
    bool is_named; ///< Its id is from an "@" in a label.
    pni_svg_label label;

    pni_svg_matrix matrix; ///< From the space of its outline and its stroke to units of the viewBox.
    pni_svg_outline outline;
    bool is_filled, is_even_odd;
    pn_color fill;
    pni_svg_stroke stroke;
} pni_svg_shape;

typedef struct pni_svg_warning {
    int line;
    const char* text; ///< It names the element.
} pni_svg_warning;

/// Starts as all zeros.
typedef struct pni_svg {
    PNI_ARRAY(pni_svg_shape) shapes; ///< Patches too, in the order of the document.
    pni_svg_point middle;            ///< Of the viewBox.
    PNI_ARRAY(pni_svg_warning) warnings;
    size_t unlisted_warnings; ///< Beyond the most that are kept.
    pni_arena arena;          ///< Holds all that the lists point to.
} pni_svg;

/// `tolerance` is how far a flattened curve may stray, in units of the viewBox; with 0, each shape gets what
/// keeps its area and makes it look round. An error has a line, and no file. Free `svg` even after one.
bool pni_svg_read(pni_svg* svg, const char* text, size_t size, double tolerance, pn_error* error);
void pni_svg_free(pni_svg* svg);

void pni_svg_warn(pni_svg* svg, int line, const char* format, ...) PN_PRINTF(3);
