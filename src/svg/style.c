#include "svg/style.h"

#include <math.h>

// Percentages of percentages could otherwise overflow.
#define LONGEST 1e30

typedef enum syntax {
    PAINT,
    SHARE,
    AT_LEAST_ONE,
    KEYWORD,
    ON_OR_OFF,
    COORDINATE,
    SIZE,
    FONT_SIZE,
    DASHES,
    TRANSFORM,
    ORIGIN,
} syntax;

typedef enum axis {
    DIAGONAL,
    ACROSS,
    DOWN,
} axis;

static const struct property {
    const char* name;
    syntax syntax;
    axis axis;
    const char* words[5]; // the initial one first
} properties[PNI_CSS_COUNT] = {
    [PNI_CSS_FILL] = {"fill", PAINT},
    [PNI_CSS_FILL_OPACITY] = {"fill-opacity", SHARE},
    [PNI_CSS_FILL_RULE] = {"fill-rule", KEYWORD, .words = {"nonzero", "evenodd"}},
    [PNI_CSS_STROKE] = {"stroke", PAINT},
    [PNI_CSS_STROKE_OPACITY] = {"stroke-opacity", SHARE},
    [PNI_CSS_STROKE_WIDTH] = {"stroke-width", SIZE},
    [PNI_CSS_LINECAP] = {"stroke-linecap", KEYWORD, .words = {"butt", "round", "square"}},
    [PNI_CSS_LINEJOIN] = {"stroke-linejoin", KEYWORD, .words = {"miter", "round", "bevel"}},
    [PNI_CSS_MITERLIMIT] = {"stroke-miterlimit", AT_LEAST_ONE},
    [PNI_CSS_DASHARRAY] = {"stroke-dasharray", DASHES},
    [PNI_CSS_DASHOFFSET] = {"stroke-dashoffset", COORDINATE},
    [PNI_CSS_COLOR] = {"color", PAINT},
    [PNI_CSS_VISIBILITY] = {"visibility", KEYWORD, .words = {"visible", "hidden", "collapse"}},
    [PNI_CSS_MARKER_START] = {"marker-start", ON_OR_OFF},
    [PNI_CSS_MARKER_MID] = {"marker-mid", ON_OR_OFF},
    [PNI_CSS_MARKER_END] = {"marker-end", ON_OR_OFF},
    [PNI_CSS_DISPLAY] = {"display", ON_OR_OFF},
    [PNI_CSS_OPACITY] = {"opacity", SHARE},
    [PNI_CSS_FONT_SIZE] = {"font-size", FONT_SIZE},
    [PNI_CSS_TRANSFORM] = {"transform", TRANSFORM},
    [PNI_CSS_TRANSFORM_ORIGIN] = {"transform-origin", ORIGIN},
    [PNI_CSS_TRANSFORM_BOX] = {"transform-box", KEYWORD,
                               .words = {"view-box", "fill-box", "stroke-box", "content-box", "border-box"}},
    [PNI_CSS_VECTOR_EFFECT] = {"vector-effect", KEYWORD, .words = {"none", "non-scaling-stroke"}},
    [PNI_CSS_OVERFLOW] = {"overflow", KEYWORD, .words = {"hidden", "scroll", "clip", "visible", "auto"}},
    [PNI_CSS_CLIP_PATH] = {"clip-path", ON_OR_OFF},
    [PNI_CSS_MASK] = {"mask", ON_OR_OFF},
    [PNI_CSS_FILTER] = {"filter", ON_OR_OFF},
    [PNI_CSS_STOP_COLOR] = {"stop-color", PAINT},
    [PNI_CSS_STOP_OPACITY] = {"stop-opacity", SHARE},
    [PNI_CSS_X] = {"x", COORDINATE, ACROSS},
    [PNI_CSS_Y] = {"y", COORDINATE, DOWN},
    [PNI_CSS_WIDTH] = {"width", SIZE, ACROSS},
    [PNI_CSS_HEIGHT] = {"height", SIZE, DOWN},
    [PNI_CSS_CX] = {"cx", COORDINATE, ACROSS},
    [PNI_CSS_CY] = {"cy", COORDINATE, DOWN},
    [PNI_CSS_R] = {"r", SIZE},
    [PNI_CSS_RX] = {"rx", SIZE, ACROSS},
    [PNI_CSS_RY] = {"ry", SIZE, DOWN},
    [PNI_CSS_X1] = {"x1", COORDINATE, ACROSS},
    [PNI_CSS_Y1] = {"y1", COORDINATE, DOWN},
    [PNI_CSS_X2] = {"x2", COORDINATE, ACROSS},
    [PNI_CSS_Y2] = {"y2", COORDINATE, DOWN},
};

static bool scan_reference(pni_svg_tree* tree, const char** at, pni_svg_paint* paint)
{
    if (!pni_svg_scan_mark(at, '(')) {
        return false;
    }
    const char* start = *at + strspn(*at, " \t\n\"'");
    size_t length = strcspn(start, "\"')");
    *at = start + length + strspn(start + length, "\"'");
    paint->reference = pni_arena_text(&tree->arena, start, length);
    paint->server = pni_svg_find(tree, paint->reference);
    return pni_svg_scan_mark(at, ')');
}

static bool scan_paint(pni_svg_tree* tree, const char** at, pni_svg_paint* paint)
{
    *paint = (pni_svg_paint){0};
    if (pni_svg_scan_word(at, "url") && !scan_reference(tree, at, paint)) {
        return false;
    }
    // Inkscape paints each marker with those of its context, and markers are not drawn.
    if (pni_svg_scan_word(at, "none") || pni_svg_scan_word(at, "context-fill") ||
        pni_svg_scan_word(at, "context-stroke") || pni_svg_is_blank(*at)) {
        return true;
    }
    paint->kind = pni_svg_scan_word(at, "currentcolor") ? PNI_PAINT_CURRENT : PNI_PAINT_COLOR;
    if (paint->kind == PNI_PAINT_COLOR && !pni_svg_scan_color(at, &paint->color)) {
        return false;
    }
    if (pni_svg_scan_word(at, "icc-color")) {
        *at += strlen(*at);
    }
    return true;
}

static bool scan_keyword(const char** at, const struct property* property, int* word)
{
    for (*word = 0; *word < (int)PNI_COUNT(property->words) && property->words[*word]; ++*word) {
        if (pni_svg_scan_word(at, property->words[*word])) {
            return true;
        }
    }
    return false;
}

static bool scan_dashes(pni_arena* arena, const char** at, pni_svg_declaration* made)
{
    if (pni_svg_scan_word(at, "none")) {
        made->source = PNI_CSS_INITIAL;
        return true;
    }
    pni_svg_length length;
    for (const char* next = *at; pni_svg_scan_length(&next, &length) && length.amount >= 0; made->count++) {
        pni_svg_scan_mark(&next, ',');
    }
    pni_svg_length* lengths = pni_arena_alloc(arena, made->count * sizeof *lengths);
    for (size_t i = 0; i < made->count; i++) {
        pni_svg_scan_length(at, &lengths[i]);
        pni_svg_scan_mark(at, ',');
    }
    made->lengths = lengths;
    return made->count > 0;
}

static bool scan_origin(pni_arena* arena, const char** at, pni_svg_declaration* made)
{
    static const struct {
        const char* name;
        double percent;
        axis axis;
    } sides[] = {
        {"left", 0, ACROSS}, {"right", 100, ACROSS}, {"top", 0, DOWN}, {"bottom", 100, DOWN}, {"center", 50}};
    pni_svg_length parts[2] = {{50, PNI_SVG_PERCENT}, {50, PNI_SVG_PERCENT}};
    bool is_swapped = false;
    for (int i = 0; i < 2; i++) {
        bool is_found = pni_svg_scan_length(at, &parts[i]);
        for (size_t side = 0; side < PNI_COUNT(sides) && !is_found; side++) {
            is_found = pni_svg_scan_word(at, sides[side].name);
            if (is_found) {
                parts[i].amount = sides[side].percent;
                is_swapped |= sides[side].axis == (i == 0 ? DOWN : ACROSS);
            }
        }
    }
    pni_svg_length depth;
    pni_svg_scan_length(at, &depth);
    pni_svg_length* lengths = pni_arena_alloc(arena, sizeof parts);
    lengths[0] = parts[is_swapped];
    lengths[1] = parts[!is_swapped];
    made->lengths = lengths;
    return true;
}

static bool scan_value(pni_svg_tree* tree, const char** at, pni_svg_declaration* made)
{
    const struct property* property = &properties[made->property];
    switch (property->syntax) {
    case PAINT:
        return scan_paint(tree, at, &made->paint);
    case SHARE: {
        bool scanned = pni_svg_scan_share(at, 1, &made->number);
        made->number = PNI_CLAMP(made->number, 0, 1);
        return scanned;
    }
    case AT_LEAST_ONE:
        return pni_svg_scan_number(at, &made->number) && made->number >= 1;
    case KEYWORD:
        return scan_keyword(at, property, &made->word);
    case ON_OR_OFF:
        made->word = !pni_svg_scan_word(at, "none");
        *at += strlen(*at);
        return true;
    case COORDINATE:
        return pni_svg_scan_length(at, &made->length);
    case SIZE:
    case FONT_SIZE:
        return pni_svg_scan_length(at, &made->length) && made->length.amount >= 0;
    case DASHES:
        return scan_dashes(&tree->arena, at, made);
    case TRANSFORM: {
        pni_svg_matrix* matrix = pni_arena_alloc(&tree->arena, sizeof *matrix);
        made->matrix = matrix;
        return pni_svg_scan_transform(at, matrix);
    }
    case ORIGIN:
        return scan_origin(&tree->arena, at, made);
    }
    return false;
}

static bool declare(pni_svg_tree* tree, pni_svg_property property, const char* value,
                    pni_svg_declaration** list)
{
    pni_svg_declaration made = {.property = property, .next = *list};
    if (pni_svg_scan_word(&value, "inherit")) {
        made.source = PNI_CSS_INHERIT;
    } else if (pni_svg_scan_word(&value, "unset")) {
        made.source = property < PNI_CSS_INHERITED_COUNT ? PNI_CSS_INHERIT : PNI_CSS_INITIAL;
    } else if (pni_svg_scan_word(&value, "initial") ||
               (property != PNI_CSS_OVERFLOW && pni_svg_scan_word(&value, "auto"))) {
        made.source = PNI_CSS_INITIAL;
    } else if (!scan_value(tree, &value, &made)) {
        // Sizes such as "medium" are fine for text, which is all that they nearly ever apply to.
        return property == PNI_CSS_FONT_SIZE;
    }
    if (property == PNI_CSS_COLOR && made.source == PNI_CSS_GIVEN && made.paint.kind != PNI_PAINT_COLOR) {
        made.source = PNI_CSS_INHERIT;
    }
    if (!pni_svg_is_blank(value)) {
        return false;
    }
    *list = memcpy(pni_arena_alloc(&tree->arena, sizeof made), &made, sizeof made);
    return true;
}

bool pni_svg_declare(pni_svg_tree* tree, const char* name, const char* value, pni_svg_declaration** list)
{
    if (pni_svg_is_blank(value)) {
        return true;
    }
    for (pni_svg_property i = 0; i < PNI_CSS_COUNT; i++) {
        if (properties[i].name[0] == name[0] && strcmp(properties[i].name, name) == 0) {
            return declare(tree, i, value, list);
        }
    }
    bool is_shorthand = strcmp(name, "marker") == 0;
    for (pni_svg_property i = PNI_CSS_MARKER_START; is_shorthand && i <= PNI_CSS_MARKER_END; i++) {
        declare(tree, i, value, list);
    }
    return true;
}

pni_svg_style pni_svg_inherit(const pni_svg_style* parent, const pni_svg_node* node)
{
    pni_svg_style style = {.font_size = parent->font_size, .viewport = parent->viewport};
    memcpy(style.of, parent->of, PNI_CSS_INHERITED_COUNT * sizeof *style.of);
    for (const pni_svg_declaration* const* each = node->declarations; *each; each++) {
        const pni_svg_declaration* own = *each;
        if (own->source == PNI_CSS_INHERIT) {
            style.of[own->property] = own->property == PNI_CSS_FONT_SIZE ? NULL : parent->of[own->property];
        } else {
            style.of[own->property] = own->source == PNI_CSS_GIVEN ? own : NULL;
        }
    }
    if (style.of[PNI_CSS_FONT_SIZE]) {
        style.font_size = pni_svg_resolve(parent, style.of[PNI_CSS_FONT_SIZE]->length, parent->font_size);
    }
    style.opacity = parent->opacity * pni_svg_number(&style, PNI_CSS_OPACITY, 1);
    return style;
}

int pni_svg_word(const pni_svg_style* style, pni_svg_property property)
{
    return style->of[property] ? style->of[property]->word : 0;
}

double pni_svg_number(const pni_svg_style* style, pni_svg_property property, double otherwise)
{
    return style->of[property] ? style->of[property]->number : otherwise;
}

double pni_svg_resolve(const pni_svg_style* style, pni_svg_length length, double whole)
{
    double amount = length.amount;
    if (length.unit != PNI_SVG_USER_UNITS) {
        amount = length.unit == PNI_SVG_EM ? amount * style->font_size : amount * whole / 100;
    }
    return PNI_CLAMP(amount, -LONGEST, LONGEST);
}

double pni_svg_diagonal(const pni_svg_style* style)
{
    return sqrt((style->viewport.x * style->viewport.x + style->viewport.y * style->viewport.y) / 2);
}

double pni_svg_measure(const pni_svg_style* style, pni_svg_property property, double otherwise)
{
    if (!style->of[property]) {
        return otherwise;
    }
    const double wholes[] = {
        [DIAGONAL] = pni_svg_diagonal(style), [ACROSS] = style->viewport.x, [DOWN] = style->viewport.y};
    return pni_svg_resolve(style, style->of[property]->length, wholes[properties[property].axis]);
}
