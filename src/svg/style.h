// Properties, from attributes and style sheets to what holds for one element.
#pragma once

#include "svg/scan.h"
#include "svg/tree.h"

typedef enum pni_svg_property {
    PNI_CSS_FILL,
    PNI_CSS_FILL_OPACITY,
    PNI_CSS_FILL_RULE,
    PNI_CSS_STROKE,
    PNI_CSS_STROKE_OPACITY,
    PNI_CSS_STROKE_WIDTH,
    PNI_CSS_LINECAP,
    PNI_CSS_LINEJOIN,
    PNI_CSS_MITERLIMIT,
    PNI_CSS_DASHARRAY,
    PNI_CSS_DASHOFFSET,
    PNI_CSS_COLOR,
    PNI_CSS_VISIBILITY,
    PNI_CSS_MARKER_START,
    PNI_CSS_MARKER_MID,
    PNI_CSS_MARKER_END,
    PNI_CSS_INHERITED_COUNT,

    PNI_CSS_DISPLAY = PNI_CSS_INHERITED_COUNT,
    PNI_CSS_OPACITY,
    PNI_CSS_FONT_SIZE, ///< What is inherited is its result.
    PNI_CSS_TRANSFORM,
    PNI_CSS_TRANSFORM_ORIGIN,
    PNI_CSS_TRANSFORM_BOX,
    PNI_CSS_VECTOR_EFFECT,
    PNI_CSS_OVERFLOW,
    PNI_CSS_CLIP_PATH,
    PNI_CSS_MASK,
    PNI_CSS_FILTER,
    PNI_CSS_STOP_COLOR,
    PNI_CSS_STOP_OPACITY,
    PNI_CSS_X,
    PNI_CSS_Y,
    PNI_CSS_WIDTH,
    PNI_CSS_HEIGHT,
    PNI_CSS_CX,
    PNI_CSS_CY,
    PNI_CSS_R,
    PNI_CSS_RX,
    PNI_CSS_RY,
    PNI_CSS_X1,
    PNI_CSS_Y1,
    PNI_CSS_X2,
    PNI_CSS_Y2,
    PNI_CSS_COUNT,
} pni_svg_property;

enum {
    PNI_OVERFLOW_VISIBLE = 3 ///< The keywords of `overflow` from this one on cut nothing off.
};

typedef struct pni_svg_paint {
    enum {
        PNI_PAINT_NONE,
        PNI_PAINT_COLOR,
        PNI_PAINT_CURRENT,
    } kind;
    pn_color color;
    const char* reference; ///< Of a gradient, in which case the rest is the fallback.
    pni_svg_node* server;  ///< What the reference names, or NULL.
} pni_svg_paint;

typedef struct pni_svg_declaration {
    pni_svg_property property;
    enum {
        PNI_CSS_GIVEN,
        PNI_CSS_INHERIT,
        PNI_CSS_INITIAL,
    } source;
    bool is_important;
    size_t order;                     ///< Among those of all sheets.
    struct pni_svg_declaration* next; ///< In its block.
    union {
        int word; ///< Which of the property's keywords. For one that is only on or off, 1 if it is not
                  ///< "none".
        double number;
        pni_svg_length length;
        pni_svg_paint paint;
        const pni_svg_matrix* matrix;
        struct {
            const pni_svg_length* lengths;
            size_t count;
        };
    };
} pni_svg_declaration;

typedef struct pni_svg_style {
    const pni_svg_declaration* of[PNI_CSS_COUNT]; ///< NULL for the initial value.
    double font_size;
    double opacity;         ///< With that of each ancestor.
    pni_svg_point viewport; ///< The size that percentages refer to.
} pni_svg_style;

/// Gives each element its declarations.
bool pni_svg_cascade(pni_svg_tree* tree, pn_error* error);

/// Adds to the front of `list`, unless the property is not one of ours. Returns false for a bad value.
bool pni_svg_declare(pni_svg_tree* tree, const char* name, const char* value, pni_svg_declaration** list);

pni_svg_style pni_svg_inherit(const pni_svg_style* parent, const pni_svg_node* node);

/// Each gives `otherwise`, or 0, for the initial value.
int pni_svg_word(const pni_svg_style* style, pni_svg_property property);
double pni_svg_number(const pni_svg_style* style, pni_svg_property property, double otherwise);
double pni_svg_measure(const pni_svg_style* style, pni_svg_property property, double otherwise);

/// In user units, where 100% is `whole`.
double pni_svg_resolve(const pni_svg_style* style, pni_svg_length length, double whole);

/// What 100% is for a length that has no direction.
double pni_svg_diagonal(const pni_svg_style* style);

/// The colour of the fill or the stroke, with its opacity. False if there is none.
bool pni_svg_color_of(pni_svg_tree* tree, const pni_svg_node* node, const pni_svg_style* style,
                      pni_svg_property property, pn_color* color);
