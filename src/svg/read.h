// What the walk through a drawing shares with the making and naming of its shapes.
#pragma once

#include "svg/label.h"
#include "svg/path.h"

/// Where a shape's id comes from. When two want the same one, the earlier kind gets it.
typedef enum pni_svg_claim {
    PNI_CLAIM_LABEL,
    PNI_CLAIM_COPIED_LABEL,
    PNI_CLAIM_ID,
    PNI_CLAIM_COPIED_ID,
    PNI_CLAIM_NONE,
} pni_svg_claim;

typedef struct pni_svg_reader {
    pni_svg* svg;
    pni_svg_tree tree;
    pn_error* error;
    double tolerance;
    double pixel; ///< In units of the viewBox.

    PNI_ARRAY(pni_svg_claim) claims; ///< One for each shape.
    size_t element_count, byte_count, point_count;
    pni_svg_path path;
    pni_svg_sketch sketch;
} pni_svg_reader;

/// Where a <symbol> or an inner <svg> would cut off what is in it.
typedef struct pni_svg_window {
    pni_svg_matrix matrix; ///< From a square with sides of 1.
    bool is_passed;        ///< By an outline.
} pni_svg_window;

/// All that an element hands down.
typedef struct pni_svg_scope {
    pni_svg_style style;
    pni_svg_label label;
    pni_svg_matrix matrix;
    const pni_svg_node* use; ///< The outermost one that this is a copy for, or NULL.
    pni_svg_window* window;  ///< The innermost, or NULL.
    int depth;
} pni_svg_scope;

/// Applies the element's own transform to the scope. `box` is that of a shape, and otherwise NULL.
void pni_svg_transform(pni_svg_reader* reader, const pni_svg_node* node, const pni_svg_box* box,
                       pni_svg_scope* scope);

/// Whether it is near enough to the origin to be kept. NaN is not.
bool pni_svg_is_in_reach(pni_svg_point point);

/// Adds the element's shape, if it shows one. False past a limit.
bool pni_svg_add_shape(pni_svg_reader* reader, const pni_svg_node* node, pni_svg_scope* scope);

/// Offers an element's names to the shapes that it has added, from `first` on.
void pni_svg_offer_names(pni_svg_reader* reader, const pni_svg_node* node, bool is_copy, size_t first);

/// Gives every shape an id of its own.
void pni_svg_settle_names(pni_svg_reader* reader);
