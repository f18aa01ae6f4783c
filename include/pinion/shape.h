// Plain figures. They are drawn, and a Collider without a figure of its own takes its actor's.
#pragma once

#include "pinion/world.h"

PN_BEGIN_C

/// The most points of a polygon or a line.
#define PN_MAX_SHAPE_POINTS 1024

/// Which members of a pn_figure count.
typedef enum pn_shape_kind {
    PN_SHAPE_RECTANGLE, ///< Of `size`.
    PN_SHAPE_CIRCLE,    ///< Of `radius`.
    PN_SHAPE_POLYGON,   ///< Through `points`. Without any it is regular, of `sides` and `radius`.
    PN_SHAPE_LINE,      ///< Through `points`. Without any it is the diagonal of `size`.
} pn_shape_kind;

/// In the space of its actor, and centred on the origin but for `points`.
typedef struct pn_figure {
    pn_shape_kind kind;
    pn_vec2 size;   ///< 1 x 1.
    float radius;   ///< 0.5.
    int32_t sides;  ///< 3. One corner points up.
    pn_vec2 offset; ///< Moves the whole figure.
    pn_list points; ///< Of pn_vec2_item.
} pn_figure;

/// Draws a figure.
typedef struct pn_shape {
    pn_figure figure;
    pn_color color;  ///< White.
    pn_list colors;  ///< Of pn_color_item, for the corners in turn. `color` multiplies them.
    bool filled;     ///< True.
    float thickness; ///< Of a line or an outline, in pixels at zoom 1; 2.
    int32_t sorting_order;
    pn_blend blend;

    struct {
        struct pni_contour* contour;
        uint32_t serial;
        bool disabled;
    } internal;
} pn_shape;

/// The component "Shape". It comes with pn_scene_plugin.
extern const pn_type pn_shape_type;

PN_END_C
