// Cuts a flat outline into dashes.
#include "svg/path.h"

#include <math.h>

enum {
    MAX_DASHES = 10000,
    MAX_PATTERN = 64,
};

typedef struct pattern {
    double lengths[2 * MAX_PATTERN]; // dashes and gaps in turn
    size_t count;
    double period, offset;
} pattern;

static size_t edge_count(const pni_svg_contour* contour)
{
    return contour->count - !contour->closed;
}

static double edge_length(const pni_svg_contour* contour, size_t edge)
{
    pni_svg_point from = contour->points[edge], to = contour->points[(edge + 1) % contour->count];
    return sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

static double outline_length(pni_svg_outline outline)
{
    double length = 0;
    for (size_t i = 0; i < outline.count; i++) {
        for (size_t edge = 0; edge < edge_count(&outline.contours[i]); edge++) {
            length += edge_length(&outline.contours[i], edge);
        }
    }
    return length;
}

// A dash that runs through the start of a closed contour is one dash, with a join there.
static void join_ends(pni_svg_sketch* sketch, size_t first_contour, size_t first_point)
{
    pni_svg_contour* first = &sketch->contours.items[first_contour];
    size_t count = first->count, later = sketch->contours.count - first_contour - 1;
    if (later == 0) {
        first->closed = true;
        return;
    }
    for (size_t i = 1; i < count; i++) {
        pni_svg_sketch_add(sketch, sketch->points.items[first_point + i]);
    }
    pni_svg_point* points = &sketch->points.items[first_point];
    sketch->points.count -= count;
    memmove(points, points + count, (sketch->points.count - first_point) * sizeof *points);
    sketch->contours.count--;
    memmove(first, first + 1, later * sizeof *first);
}

static void dash_contour(const pattern* dashes, const pni_svg_contour* contour, pni_svg_sketch* sketch)
{
    size_t index = 0, first_contour = sketch->contours.count, first_point = sketch->points.count;
    double left = dashes->lengths[0] - dashes->offset;
    while (left < 0 || (left == 0 && dashes->lengths[index] > 0)) {
        index = (index + 1) % dashes->count;
        left += dashes->lengths[index];
    }
    bool starts_on = index % 2 == 0;
    if (starts_on) {
        pni_svg_sketch_begin(sketch);
        pni_svg_sketch_add(sketch, contour->points[0]);
    }
    for (size_t edge = 0; edge < edge_count(contour); edge++) {
        pni_svg_point from = contour->points[edge], to = contour->points[(edge + 1) % contour->count];
        double length = edge_length(contour, edge);
        // A dash that starts at a corner has no join there, and one that would start at the end is none.
        while (left < length) {
            if (index % 2 == 1) {
                pni_svg_sketch_begin(sketch);
            }
            pni_svg_sketch_add(sketch, pni_svg_between(from, to, left / length));
            index = (index + 1) % dashes->count;
            left += dashes->lengths[index];
        }
        left -= length;
        if (index % 2 == 0) {
            pni_svg_sketch_add(sketch, to);
        }
    }
    if (contour->closed && starts_on && index % 2 == 0) {
        join_ends(sketch, first_contour, first_point);
    }
}

static void read_pattern(const pni_svg_style* style, double scale, pattern* dashes)
{
    const pni_svg_declaration* given = style->of[PNI_CSS_DASHARRAY];
    size_t count = PNI_MIN(given->count, MAX_PATTERN);
    *dashes = (pattern){.count = count % 2 ? 2 * count : count};
    for (size_t i = 0; i < dashes->count; i++) {
        dashes->lengths[i] =
            scale * pni_svg_resolve(style, given->lengths[i % count], pni_svg_diagonal(style));
        dashes->period += dashes->lengths[i];
    }
    if (dashes->period > 0) {
        double offset = fmod(scale * pni_svg_measure(style, PNI_CSS_DASHOFFSET, 0), dashes->period);
        dashes->offset = offset < 0 ? offset + dashes->period : offset;
    }
}

bool pni_svg_dash(pni_svg* svg, const pni_svg_node* node, const pni_svg_style* style, double scale,
                  pni_svg_outline outline, pni_svg_sketch* sketch)
{
    if (!style->of[PNI_CSS_DASHARRAY]) {
        return false;
    }
    double length = outline_length(outline), claimed = 0;
    const char* text = pni_svg_attribute(node, "pathLength");
    if (text && pni_svg_scan_number(&text, &claimed) && claimed > 0) {
        scale = length / claimed;
    }
    pattern dashes;
    read_pattern(style, scale, &dashes);
    double gaps = 0;
    for (size_t i = 1; i < dashes.count; i += 2) {
        gaps += dashes.lengths[i];
    }
    if (gaps == 0) {
        return false;
    }
    if (length / dashes.period * (double)dashes.count / 2 > MAX_DASHES) {
        pni_svg_complain(svg, node, "it has more than %d dashes, so its stroke is whole", MAX_DASHES);
        return false;
    }
    sketch->points.count = sketch->contours.count = 0;
    for (size_t i = 0; i < outline.count && sketch->points.count <= PNI_SVG_MAX_POINTS; i++) {
        dash_contour(&dashes, &outline.contours[i], sketch);
    }
    return true;
}
