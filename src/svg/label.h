// The words that say what a shape becomes.
#pragma once

#include "svg/tree.h"

/// What one element's own label says.
typedef struct pni_svg_words {
    pni_svg_label label;
    const char* name; ///< Without the "@", or NULL.
} pni_svg_words;

/// Never NULL. It is read once for each element.
const pni_svg_words* pni_svg_words_of(pni_svg_tree* tree, pni_svg_node* node);

pni_svg_label pni_svg_label_inherit(pni_svg* svg, const pni_svg_node* node, const pni_svg_label* parent,
                                    const pni_svg_label* own);
