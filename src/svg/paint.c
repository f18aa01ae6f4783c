// One colour for each fill and stroke.
#include "svg/style.h"

enum {
    MAX_LINKS = 32
};

static const pn_color black = {0, 0, 0, 255};
static const pn_color grey = {128, 128, 128, 255};

// Red, green and blue are weighted by alpha, so that fading out does not darken.
typedef struct color_sum {
    double r, g, b, a;
} color_sum;

static void add_color(color_sum* sum, pn_color color, double weight)
{
    double alpha = color.a * weight;
    *sum = (color_sum){sum->r + color.r * alpha, sum->g + color.g * alpha, sum->b + color.b * alpha,
                       sum->a + alpha};
}

static uint8_t round_byte(double channel)
{
    return (uint8_t)(channel + 0.5);
}

static pn_color plain_color(const pni_svg_style* style, const pni_svg_paint* paint, double opacity)
{
    if (paint && paint->kind == PNI_PAINT_CURRENT) {
        paint = style->of[PNI_CSS_COLOR] ? &style->of[PNI_CSS_COLOR]->paint : NULL;
    }
    pn_color color = paint ? paint->color : black;
    color.a = round_byte(color.a * opacity);
    return color;
}

static pni_svg_style style_in_place(const pni_svg_node* node)
{
    pni_svg_style parent = node->parent ? style_in_place(node->parent) : (pni_svg_style){0};
    return pni_svg_inherit(&parent, node);
}

static pni_svg_paint mean_of_stops(const pni_svg_node* gradient)
{
    pni_svg_style inherited = style_in_place(gradient);
    pni_svg_paint mean = {PNI_PAINT_NONE};
    color_sum sum = {0};
    pn_color last = {0};
    double reached = 0;
    for (const pni_svg_node* stop = gradient->first_child; stop; stop = stop->next) {
        if (stop->tag != PNI_TAG_STOP) {
            continue;
        }
        pni_svg_style style = pni_svg_inherit(&inherited, stop);
        const pni_svg_declaration* given = style.of[PNI_CSS_STOP_COLOR];
        pn_color color = plain_color(&style, given ? &given->paint : NULL,
                                     pni_svg_number(&style, PNI_CSS_STOP_OPACITY, 1));
        const char* text = pni_svg_attribute(stop, "offset");
        double offset = 0;
        offset = text && pni_svg_scan_share(&text, 1, &offset) ? PNI_CLAMP(offset, reached, 1) : reached;
        add_color(&sum, mean.kind == PNI_PAINT_NONE ? color : last, (offset - reached) / 2);
        add_color(&sum, color, (offset - reached) / 2);
        mean.kind = PNI_PAINT_COLOR;
        last = color;
        reached = offset;
    }
    add_color(&sum, last, 1 - reached);
    if (sum.a > 0) {
        mean.color = (pn_color){round_byte(sum.r / sum.a), round_byte(sum.g / sum.a),
                                round_byte(sum.b / sum.a), round_byte(sum.a)};
    }
    return mean;
}

// A gradient with no stops of its own has those of the one that it links to.
static const pni_svg_paint* mean_of(pni_svg_tree* tree, pni_svg_node* gradient, int links)
{
    if (gradient->mean) {
        return gradient->mean;
    }
    pni_svg_paint* mean = pni_arena_alloc(&tree->arena, sizeof *mean);
    *mean = mean_of_stops(gradient);
    gradient->mean = mean;
    pni_svg_node* linked = pni_svg_find(tree, pni_svg_href(gradient));
    if (mean->kind == PNI_PAINT_NONE && linked && linked->tag == PNI_TAG_GRADIENT && links < MAX_LINKS) {
        *mean = *mean_of(tree, linked, links + 1);
    }
    return mean;
}

static pni_svg_paint follow(pni_svg_tree* tree, const pni_svg_node* node, const char* role,
                            pni_svg_paint paint)
{
    int length = pni_svg_excerpt(paint.reference);
    if (paint.server && paint.server->tag == PNI_TAG_GRADIENT) {
        return *mean_of(tree, paint.server, 0);
    }
    if (paint.server && strcmp(paint.server->name, "pattern") == 0) {
        pni_svg_complain(tree->svg, node, "the pattern \"%.*s\" is skipped, and its %s is plain", length,
                         paint.reference, role);
        return paint.kind == PNI_PAINT_NONE ? (pni_svg_paint){PNI_PAINT_COLOR, grey} : paint;
    }
    if (paint.kind == PNI_PAINT_NONE) {
        pni_svg_complain(tree->svg, node, "it has no %s, since \"%.*s\" is no gradient in this file", role,
                         length, paint.reference);
    }
    return paint;
}

bool pni_svg_color_of(pni_svg_tree* tree, const pni_svg_node* node, const pni_svg_style* style,
                      pni_svg_property property, pn_color* color)
{
    bool is_fill = property == PNI_CSS_FILL;
    pni_svg_paint paint = {is_fill ? PNI_PAINT_COLOR : PNI_PAINT_NONE, black};
    if (style->of[property]) {
        paint = style->of[property]->paint;
    }
    if (paint.reference) {
        paint = follow(tree, node, is_fill ? "fill" : "stroke", paint);
    }
    double opacity = pni_svg_number(style, is_fill ? PNI_CSS_FILL_OPACITY : PNI_CSS_STROKE_OPACITY, 1);
    *color = plain_color(style, &paint, opacity * style->opacity);
    return paint.kind != PNI_PAINT_NONE;
}
