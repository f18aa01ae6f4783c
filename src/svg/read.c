// The walk through a drawing: groups, copies and viewports.
#include "svg/read.h"

#include "base/log.h"

#include <math.h>

enum {
    MAX_BYTES = 128 << 20,
    FONT_SIZE = 16,
};

// What CSS gives a picture that has no size.
static const pni_svg_point default_viewport = {300, 150};

typedef struct view {
    pni_svg_point origin, size;
} view;

static bool visit(pni_svg_reader* reader, pni_svg_node* node, const pni_svg_scope* parent, bool is_used);

static bool read_view_box(pni_svg_reader* reader, const pni_svg_node* node, view* box)
{
    const char* text = pni_svg_attribute(node, "viewBox");
    if (!text) {
        return false;
    }
    double values[4] = {0};
    const char* at = text;
    for (size_t i = 0; i < 4 && pni_svg_scan_number(&at, &values[i]); i++) {
        pni_svg_scan_mark(&at, ',');
    }
    if (values[2] <= 0 || values[3] <= 0 || !pni_svg_is_blank(at)) {
        pni_svg_complain(reader->svg, node, "\"%.*s\" is no value for viewBox, and is ignored",
                         pni_svg_excerpt(text), text);
        return false;
    }
    *box = (view){{values[0], values[1]}, {values[2], values[3]}};
    return true;
}

static double alignment(const char* text, const char* low, const char* high)
{
    return strstr(text, low) ? 0 : strstr(text, high) ? 1 : 0.5;
}

// From the viewBox to a viewport of this size at the origin.
static pni_svg_matrix fit(const pni_svg_node* node, view box, pni_svg_point size)
{
    const char* text = pni_svg_attribute(node, "preserveAspectRatio");
    text = text ? text : "";
    pni_svg_point scale = {size.x / box.size.x, size.y / box.size.y};
    if (!strstr(text, "none")) {
        scale.x = scale.y = strstr(text, "slice") ? fmax(scale.x, scale.y) : fmin(scale.x, scale.y);
    }
    double x = (size.x - box.size.x * scale.x) * alignment(text, "xMin", "xMax") - box.origin.x * scale.x;
    double y = (size.y - box.size.y * scale.y) * alignment(text, "YMin", "YMax") - box.origin.y * scale.y;
    return (pni_svg_matrix){{scale.x, 0}, {0, scale.y}, {x, y}};
}

static pni_svg_point size_of(const pni_svg_style* style, pni_svg_point otherwise)
{
    return (pni_svg_point){pni_svg_measure(style, PNI_CSS_WIDTH, otherwise.x),
                           pni_svg_measure(style, PNI_CSS_HEIGHT, otherwise.y)};
}

static void move_to_position(pni_svg_scope* scope)
{
    double x = pni_svg_measure(&scope->style, PNI_CSS_X, 0), y = pni_svg_measure(&scope->style, PNI_CSS_Y, 0);
    scope->matrix = pni_svg_multiply(scope->matrix, pni_svg_translation(x, y));
}

void pni_svg_transform(pni_svg_reader* reader, const pni_svg_node* node, const pni_svg_box* box,
                       pni_svg_scope* scope)
{
    const pni_svg_style* style = &scope->style;
    if (!style->of[PNI_CSS_TRANSFORM]) {
        return;
    }
    view frame = {.size = style->viewport};
    if (pni_svg_word(style, PNI_CSS_TRANSFORM_BOX) && box) {
        frame = (view){box->low, {box->high.x - box->low.x, box->high.y - box->low.y}};
    } else if (pni_svg_word(style, PNI_CSS_TRANSFORM_BOX)) {
        pni_svg_complain(reader->svg, node, "transform-box is read only on shapes, and is ignored");
    }
    pni_svg_point pivot = frame.origin;
    const pni_svg_declaration* origin = style->of[PNI_CSS_TRANSFORM_ORIGIN];
    if (origin) {
        pivot.x += pni_svg_resolve(style, origin->lengths[0], frame.size.x);
        pivot.y += pni_svg_resolve(style, origin->lengths[1], frame.size.y);
    }
    pni_svg_matrix own =
        pni_svg_multiply(*style->of[PNI_CSS_TRANSFORM]->matrix, pni_svg_translation(-pivot.x, -pivot.y));
    scope->matrix =
        pni_svg_multiply(scope->matrix, pni_svg_multiply(pni_svg_translation(pivot.x, pivot.y), own));
}

// No extension is known, and the language is English on every machine.
static bool passes_conditions(const pni_svg_node* node)
{
    if (pni_svg_attribute(node, "requiredExtensions")) {
        return false;
    }
    const char* languages = pni_svg_attribute(node, "systemLanguage");
    for (const char* at = languages; at; at = strchr(at, ',')) {
        at += strspn(at, ", ");
        if (strncmp(at, "en", 2) == 0 && strchr("-, ", at[2])) {
            return true;
        }
    }
    return !languages;
}

static bool visit_children(pni_svg_reader* reader, const pni_svg_node* node, const pni_svg_scope* scope)
{
    for (pni_svg_node* child = node->first_child; child; child = child->next) {
        if (!visit(reader, child, scope, false)) {
            return false;
        }
        bool can_show = child->tag == PNI_TAG_SKIPPED || child->tag >= PNI_TAG_SVG;
        if (node->tag == PNI_TAG_SWITCH && can_show && passes_conditions(child)) {
            break;
        }
    }
    return true;
}

// Of a <symbol> or an inner <svg>. A <use> of it may give it another size.
static bool visit_viewport(pni_svg_reader* reader, const pni_svg_node* node, const pni_svg_style* use,
                           pni_svg_scope scope)
{
    pni_svg_point size = size_of(&scope.style, scope.style.viewport);
    size = use ? size_of(use, size) : size;
    if (size.x == 0 || size.y == 0) {
        return true;
    }
    move_to_position(&scope);
    pni_svg_window window = {pni_svg_multiply(scope.matrix, (pni_svg_matrix){{size.x, 0}, {0, size.y}})};
    if (pni_svg_word(&scope.style, PNI_CSS_OVERFLOW) < PNI_OVERFLOW_VISIBLE) {
        scope.window = &window;
    }
    view box = {.size = size};
    if (read_view_box(reader, node, &box)) {
        scope.matrix = pni_svg_multiply(scope.matrix, fit(node, box, size));
    }
    scope.style.viewport = box.size;
    bool succeeded = visit_children(reader, node, &scope);
    if (window.is_passed) {
        pni_svg_complain(reader->svg, node, "what reaches beyond its edges is not cut off");
    }
    return succeeded;
}

static bool visit_copy(pni_svg_reader* reader, const pni_svg_node* use, pni_svg_scope* scope)
{
    const char* href = pni_svg_href(use);
    pni_svg_node* original = pni_svg_find(&reader->tree, href);
    if (!original) {
        href = href ? href : "";
        pni_svg_complain(reader->svg, use, "\"%.*s\" is not in this file, and is skipped",
                         pni_svg_excerpt(href), href);
        return true;
    }
    if (original->is_open) {
        return pni_fail_at(reader->error, NULL, use->line, "<use> makes \"%.*s\" contain itself",
                           pni_svg_excerpt(href), href);
    }
    move_to_position(scope);
    scope->use = scope->use ? scope->use : use;
    return visit(reader, original, scope, true);
}

static void report_effects(pni_svg_reader* reader, const pni_svg_node* node, const pni_svg_style* style)
{
    static const struct {
        pni_svg_property property;
        const char* name;
    } effects[] = {{PNI_CSS_CLIP_PATH, "clip path"}, {PNI_CSS_MASK, "mask"}, {PNI_CSS_FILTER, "filter"}};
    for (size_t i = 0; i < PNI_COUNT(effects); i++) {
        if (pni_svg_word(style, effects[i].property)) {
            pni_svg_complain(reader->svg, node, "its %s is skipped", effects[i].name);
        }
    }
}

static bool draw(pni_svg_reader* reader, pni_svg_node* node, const pni_svg_style* use, pni_svg_scope* scope)
{
    if (node->tag == PNI_TAG_UNKNOWN) {
        pni_svg_complain(reader->svg, node, "this element is unknown, and is skipped");
        return true;
    }
    if (node->tag == PNI_TAG_SKIPPED) {
        bool is_text = strcmp(node->name, "text") == 0 || strcmp(node->name, "flowRoot") == 0;
        pni_svg_complain(reader->svg, node, "%s",
                         is_text ? "text is skipped; convert it to a path to keep it"
                                 : "it is no shape, and is skipped");
        return true;
    }
    report_effects(reader, node, &scope->style);
    const pni_svg_words* words = pni_svg_words_of(&reader->tree, node);
    scope->label = pni_svg_label_inherit(reader->svg, node, &scope->label, &words->label);
    if (node->tag >= PNI_TAG_PATH) {
        return pni_svg_add_shape(reader, node, scope);
    }
    pni_svg_transform(reader, node, NULL, scope);
    if (node->tag == PNI_TAG_USE) {
        return visit_copy(reader, node, scope);
    }
    bool is_viewport = node->parent && (node->tag == PNI_TAG_SVG || node->tag == PNI_TAG_SYMBOL);
    return is_viewport ? visit_viewport(reader, node, use, *scope) : visit_children(reader, node, scope);
}

// Only copies can pass these limits, since the file itself is within them.
static bool can_afford(pni_svg_reader* reader, const pni_svg_node* node, const pni_svg_scope* parent)
{
    int line = (parent->use ? parent->use : node)->line;
    reader->byte_count += node->size;
    if (parent->depth == PNI_SVG_MAX_DEPTH) {
        return pni_fail_at(reader->error, NULL, line, "<use> makes its elements nest more than %d deep",
                           PNI_SVG_MAX_DEPTH);
    }
    if (++reader->element_count > PNI_SVG_MAX_ELEMENTS) {
        return pni_fail_at(reader->error, NULL, line, "<use> expands it to more than %d elements",
                           PNI_SVG_MAX_ELEMENTS);
    }
    return reader->byte_count <= MAX_BYTES ||
           pni_fail_at(reader->error, NULL, line, "<use> expands it to more than %d MiB", MAX_BYTES >> 20);
}

static bool visit(pni_svg_reader* reader, pni_svg_node* node, const pni_svg_scope* parent, bool is_used)
{
    if (!can_afford(reader, node, parent)) {
        return false;
    }
    bool is_drawn = node->tag >= PNI_TAG_SVG || node->tag == PNI_TAG_SKIPPED ||
                    node->tag == PNI_TAG_UNKNOWN || (node->tag == PNI_TAG_SYMBOL && is_used);
    if (!is_drawn || !passes_conditions(node)) {
        return true;
    }
    pni_svg_scope scope = *parent;
    scope.style = pni_svg_inherit(&parent->style, node);
    scope.depth++;
    if (node->tag != PNI_TAG_SYMBOL && scope.style.of[PNI_CSS_DISPLAY] &&
        !pni_svg_word(&scope.style, PNI_CSS_DISPLAY)) {
        return true;
    }
    size_t first = reader->svg->shapes.count;
    bool was_open = node->is_open;
    node->is_open = true;
    bool succeeded = draw(reader, node, is_used ? &parent->style : NULL, &scope);
    node->is_open = was_open;
    node->was_drawn = true;
    pni_svg_offer_names(reader, node, parent->use != NULL, first);
    return succeeded;
}

static pni_svg_point middle_of_shapes(const pni_svg* svg)
{
    pni_svg_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < svg->shapes.count; i++) {
        const pni_svg_shape* shape = &svg->shapes.items[i];
        for (size_t part = 0; part < shape->outline.count; part++) {
            const pni_svg_contour* contour = &shape->outline.contours[part];
            for (size_t point = 0; point < contour->count; point++) {
                pni_svg_enclose(&box, pni_svg_map(&shape->matrix, contour->points[point]));
            }
        }
    }
    return svg->shapes.count ? pni_svg_between(box.low, box.high, 0.5) : (pni_svg_point){0};
}

static bool is_absolute(const pni_svg_declaration* size)
{
    return size && size->length.unit != PNI_SVG_PERCENT && size->length.amount > 0;
}

static bool walk(pni_svg_reader* reader)
{
    pni_svg_node* root = reader->tree.root;
    pni_svg_scope scope = {
        .style = {.font_size = FONT_SIZE, .opacity = 1, .viewport = default_viewport},
        .label.h = 1,
        .matrix = PNI_SVG_IDENTITY,
    };
    pni_svg_style style = pni_svg_inherit(&scope.style, root);
    bool has_width = is_absolute(style.of[PNI_CSS_WIDTH]), has_height = is_absolute(style.of[PNI_CSS_HEIGHT]);
    pni_svg_point size = size_of(&style, default_viewport);
    view box = {.size = size};
    bool has_box = read_view_box(reader, root, &box);
    if (has_box && (has_width || has_height)) {
        reader->pixel = fmax(has_width ? box.size.x / size.x : 0, has_height ? box.size.y / size.y : 0);
    }
    scope.style.viewport = box.size;
    if (!visit(reader, root, &scope, false)) {
        return false;
    }
    pni_svg_point middle = {box.origin.x + box.size.x / 2, box.origin.y + box.size.y / 2};
    bool has_page = (has_box || (has_width && has_height)) && pni_svg_is_in_reach(middle);
    reader->svg->middle = has_page ? middle : middle_of_shapes(reader->svg);
    pni_svg_settle_names(reader);
    return true;
}

bool pni_svg_read(pni_svg* svg, const char* text, size_t size, double tolerance, pn_error* error)
{
    pni_svg_reader reader = {.svg = svg, .tree.svg = svg, .error = error, .tolerance = tolerance, .pixel = 1};
    bool succeeded = pni_svg_tree_read(&reader.tree, text, size, error) &&
                     pni_svg_cascade(&reader.tree, error) && walk(&reader);
    if (!succeeded) {
        svg->shapes.count = 0;
    }
    pni_svg_tree_free(&reader.tree);
    free(reader.claims.items);
    free(reader.path.items);
    free(reader.sketch.points.items);
    free(reader.sketch.contours.items);
    return succeeded;
}
