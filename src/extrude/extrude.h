// From the shapes of a drawing to closed meshes. The drawing's x is the world's X, and its y the world's Z.
#pragma once

#include "svg/svg.h"

typedef struct pni_extrude_options {
    float scale;        ///< Metres in a unit of the viewBox, above 0. Heights are metres already.
    bool centered;      ///< The middle of the viewBox is at the origin.
    float smooth_angle; ///< Walls are smoothed across edges that bend by fewer degrees.
    float tolerance;    ///< As pni_svg_read was given it.
    bool merged;        ///< For whoever takes the solids: it may join those that have the same groups.
} pni_extrude_options;

typedef struct pni_solid_vertex {
    pn_vec3 position;
    pn_vec3 normal;
    pn_vec2 uv; ///< In metres: X and Z on a cap, and along and down on a wall.
    pn_color color;
} pni_solid_vertex;

/// One triangle of a shape's outline, from its base to its top.
typedef struct pni_prism {
    pn_vec3 corners[6];
} pni_prism;

/// One shape, with its patches applied. All of it is in the space of the whole model.
typedef struct pni_solid {
    const pni_svg_shape* shape;
    pn_vec3 center; ///< The centroid of its area, at the height of its lowest base.

    /// Closed, with fronts anticlockwise. Corners that meet have exactly the same position. There are none if
    /// the shape stands for a template.
    const pni_solid_vertex* vertices;
    size_t vertex_count;
    const uint32_t* indices;
    size_t index_count;

    /// Of a trigger that is not convex: together they fill it, but for its profile. Otherwise there are none.
    const pni_prism* prisms;
    size_t prism_count;
} pni_solid;

/// The solid is good only during the call.
typedef void pni_solid_fn(void* context, const pni_solid* solid);

/// Gives `take` each shape that is no patch, in order. One that has no area adds a warning instead. It fails
/// past a limit, with a line and no file, perhaps after some calls.
bool pni_extrude(pni_svg* svg, const pni_extrude_options* options, pni_solid_fn* take, void* context,
                 pn_error* error);
