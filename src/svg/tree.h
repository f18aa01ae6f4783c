// The elements of a drawing, as its XML has them.
#pragma once

#include "base/map.h"
#include "svg/svg.h"

enum {
    PNI_SVG_MAX_DEPTH = 256,
    PNI_SVG_MAX_ELEMENTS = 1000000,
    PNI_SVG_MAX_NAME = 200,
};

typedef enum pni_svg_tag {
    PNI_TAG_UNKNOWN,
    PNI_TAG_UNSEEN,  ///< It is never drawn where it stands.
    PNI_TAG_SKIPPED, ///< A browser would draw it.
    PNI_TAG_STYLE,
    PNI_TAG_TITLE,
    PNI_TAG_GRADIENT,
    PNI_TAG_STOP,
    PNI_TAG_SYMBOL,
    PNI_TAG_SVG,
    PNI_TAG_GROUP,
    PNI_TAG_SWITCH,
    PNI_TAG_USE,

    PNI_TAG_PATH, ///< Shapes come last.
    PNI_TAG_RECT,
    PNI_TAG_CIRCLE,
    PNI_TAG_ELLIPSE,
    PNI_TAG_LINE,
    PNI_TAG_POLYLINE,
    PNI_TAG_POLYGON,
} pni_svg_tag;

typedef struct pni_svg_node {
    pni_svg_tag tag;
    int line;
    const char* name;
    const char* id;                ///< Or NULL.
    const char* const* attributes; ///< Names and values in turn, and then NULL.
    size_t size;                   ///< The bytes of its attributes.
    const char* text;              ///< Of a style sheet or a title.
    const char* title;             ///< The text of its first <title>, or NULL.
    struct pni_svg_node *parent, *first_child, *next;

    // What later steps find out, and keep for each <use> of it.
    const struct pni_svg_declaration* const* declarations; ///< Those that win, and then NULL.
    const struct pni_svg_words* words;
    const struct pni_svg_paint* mean;
    bool is_open, was_drawn;
} pni_svg_node;

/// Starts as all zeros but for `svg`.
typedef struct pni_svg_tree {
    pni_svg* svg;
    pni_svg_node* root;
    pni_map by_id;
    PNI_ARRAY(const pni_svg_node*) sheets;
    pni_arena arena;
} pni_svg_tree;

/// Leaves out the elements and attributes of other namespaces, but for "xlink:href", "inkscape:label" and
/// "serif:id", which get these names whatever their prefixes were.
bool pni_svg_tree_read(pni_svg_tree* tree, const char* text, size_t size, pn_error* error);
void pni_svg_tree_free(pni_svg_tree* tree);

/// These three give NULL if there is none.
const char* pni_svg_attribute(const pni_svg_node* node, const char* name);
const char* pni_svg_href(const pni_svg_node* node);
pni_svg_node* pni_svg_find(const pni_svg_tree* tree, const char* reference);

/// A warning that names the element. Copies of an element do not repeat it.
void pni_svg_complain(pni_svg* svg, const pni_svg_node* node, const char* format, ...) PN_PRINTF(3);

/// For "%.*s": as much of the text as a message should quote.
int pni_svg_excerpt(const char* text);
