// From a Collider's fields to convex pieces that are turned and scaled as its actor is.
#pragma once

#include "collide/convex.h"
#include "pinion/collider.h"
#include "scene/shape.h"

typedef struct pni_outline {
    const pni_contour* contour; ///< Good until a figure changes.
    pn_vec2 offset;             ///< Still to be added to it.
    pn_shape_kind kind;
} pni_outline;

/// `shape` is the actor's, or NULL. `cache` holds the contour of a figure that is the collider's own.
pni_outline pni_outline_of(pn_world* world, pn_entity holder, const pn_collider* collider, pn_shape* shape,
                           pni_contour** cache);

/// The `source` of that outline's contour, without a look at the contour.
uint64_t pni_outline_hash(const pn_collider* collider, const pn_shape* shape);

/// Whether the map takes circles to circles.
bool pni_keeps_circles(const pni_affine* map);

enum {
    PNI_ELLIPSE_CORNERS = 32,
};

/// The polygon that stands for a circle which is scaled unevenly.
void pni_ellipse_points(const pni_outline* circle, pn_vec2 points[PNI_ELLIPSE_CORNERS]);

typedef struct pni_form_piece {
    pni_convex convex;
    pni_box bounds;
} pni_form_piece;

/// Relative to the actor's origin, so moving the actor leaves it as it is. It is one block, released with
/// free.
typedef struct pni_form {
    pni_box bounds;
    float size;  ///< The longer side of the bounds.
    float girth; ///< Roughly its least width, and never 0.
    size_t count;
    pni_form_piece pieces[];
} pni_form;

/// Takes the place of `old`, which may be NULL. The result is NULL for a figure that has nothing to it.
pni_form* pni_form_make(pni_form* old, const pni_outline* outline, const pni_affine* map);
