// From a figure to its points and convex pieces.
#pragma once

#include "scene/plane.h"
#include "scene/polygon.h"

/// A figure that has been worked out, with its offset added. A circle has neither points nor pieces, and a
/// line no pieces.
typedef struct pni_contour {
    uint64_t source; ///< A hash of the figure.
    PNI_ARRAY(pn_vec2) points;
    pni_pieces pieces;
    pni_box bounds;
    const char* flaw; ///< Why there is nothing, such as "crosses or touches itself"; or NULL.
} pni_contour;

uint64_t pni_figure_hash(const pn_figure* figure);

/// Brings `*cache`, which starts as NULL, up to date, and returns it. A flaw is reported as a fault when it
/// first appears, as that of this component.
const pni_contour* pni_contour_of(pn_world* world, pn_entity entity, const pn_type* type,
                                  const pn_figure* figure, pni_contour** cache);
void pni_contour_free(pni_contour* contour);

/// The fields that follow a figure's kind, for a struct that has one as its member `figure`.
#define PNI_FIGURE_FIELD(structure, member, field_kind) \
    .name = #member, .kind = (field_kind), .offset = offsetof(structure, figure.member)

extern const char* const pni_blend_names[];

/// Counts up in its world. What is drawn takes one when it is added, as its place in the order of creation.
uint32_t pni_next_draw_serial(pn_world* world);
