// Path data and the basic shapes.
#include "svg/path.h"

#include "base/series.h"

#include <math.h>

// An arc whose chord is a smaller part of its radius than this is straight.
#define FLATTEST_ARC 1e-7

typedef struct pen {
    pni_svg_path* path;
    pni_svg_point start, at;
    bool is_down;
    pni_svg_point control; // the last one, for a smooth curve to mirror
    char curve;            // 'c' or 'q' if the last command was such a curve
} pen;

static void move_to(pen* self, pni_svg_point point)
{
    self->start = self->at = point;
    self->is_down = false;
}

static void add(pen* self, pni_svg_segment segment)
{
    if (!self->is_down) {
        pni_push(*self->path, ((pni_svg_segment){PNI_SEGMENT_MOVE, self->at, self->at}));
    }
    segment.from = self->at;
    pni_push(*self->path, segment);
    self->at = segment.to;
    self->is_down = segment.kind != PNI_SEGMENT_CLOSE;
}

static void line_to(pen* self, pni_svg_point point)
{
    add(self, (pni_svg_segment){PNI_SEGMENT_LINE, .to = point});
}

static void close_path(pen* self)
{
    add(self, (pni_svg_segment){PNI_SEGMENT_CLOSE, .to = self->start});
}

static void cubic_to(pen* self, pni_svg_point first, pni_svg_point second, pni_svg_point to)
{
    add(self, (pni_svg_segment){PNI_SEGMENT_CUBIC, .to = to, .first = first, .second = second});
    self->control = second;
}

static void quadratic_to(pen* self, pni_svg_point control, pni_svg_point to)
{
    cubic_to(self, pni_svg_between(self->at, control, 2.0 / 3), pni_svg_between(to, control, 2.0 / 3), to);
    self->control = control;
}

// The work is done where the ellipse is a circle of radius 1.
static void arc_to(pen* self, pni_svg_point radii, double degrees, bool is_large, bool is_clockwise,
                   pni_svg_point to)
{
    if (to.x == self->at.x && to.y == self->at.y) {
        return;
    }
    if (radii.x == 0 || radii.y == 0) {
        line_to(self, to);
        return;
    }
    pni_svg_matrix turn = pni_svg_rotation(fmod(degrees, 360));
    pni_svg_point half = {(self->at.x - to.x) / 2, (self->at.y - to.y) / 2};
    half = (pni_svg_point){(half.x * turn.x.x + half.y * turn.x.y) / radii.x,
                           (half.x * turn.y.x + half.y * turn.y.y) / radii.y};
    double reach = sqrt(half.x * half.x + half.y * half.y);
    if (reach == 0 || (reach < FLATTEST_ARC && !is_large)) {
        line_to(self, to);
        return;
    }
    double growth = fmax(reach, 1), sine = reach / growth, cosine = sqrt(1 - sine * sine);
    double aside = is_large == is_clockwise ? cosine : -cosine;
    pni_svg_point first = {(half.x * sine + half.y * aside) / reach,
                           (half.y * sine - half.x * aside) / reach};
    double sweep = 2 * pni_direction(is_large ? -cosine : cosine, sine);
    pni_svg_matrix ellipse =
        pni_svg_multiply(turn, (pni_svg_matrix){{radii.x * growth, 0}, {0, radii.y * growth}});
    add(self, (pni_svg_segment){PNI_SEGMENT_ARC, .to = to, .first = pni_svg_map(&ellipse, first),
                                .second = pni_svg_map(&ellipse, (pni_svg_point){-first.y, first.x}),
                                .sweep = is_clockwise ? sweep : -sweep});
}

// An x or a y is a coordinate, an n any other number, and an f a flag.
static const char* arguments_of(char command)
{
    switch (command) {
    case 'm':
    case 'l':
    case 't':
        return "xy";
    case 'h':
        return "x";
    case 'v':
        return "y";
    case 'c':
        return "xyxyxy";
    case 's':
    case 'q':
        return "xyxy";
    case 'a':
        return "nnnffxy";
    case 'z':
        return "";
    default:
        return NULL;
    }
}

static bool scan_arguments(const char** at, const char* kinds, pni_svg_point origin, double* values)
{
    for (; *kinds; kinds++, values++) {
        if (*kinds == 'f') {
            *values = pni_svg_scan_mark(at, '1');
            if (*values == 0 && !pni_svg_scan_mark(at, '0')) {
                return false;
            }
        } else if (!pni_svg_scan_number(at, values)) {
            return false;
        } else if (*kinds != 'n') {
            *values += *kinds == 'x' ? origin.x : origin.y;
        }
        pni_svg_scan_mark(at, ',');
    }
    return true;
}

static pni_svg_point mirrored_control(const pen* self, char curve)
{
    return self->curve == curve ? pni_svg_between(self->control, self->at, 2) : self->at;
}

static void obey(pen* self, char command, const double* values)
{
    pni_svg_point first = {values[0], values[1]}, second = {values[2], values[3]};
    switch (command) {
    case 'm':
        move_to(self, first);
        break;
    case 'l':
        line_to(self, first);
        break;
    case 'h':
        line_to(self, (pni_svg_point){values[0], self->at.y});
        break;
    case 'v':
        line_to(self, (pni_svg_point){self->at.x, values[0]});
        break;
    case 'c':
        cubic_to(self, first, second, (pni_svg_point){values[4], values[5]});
        break;
    case 's':
        cubic_to(self, mirrored_control(self, 'c'), first, second);
        break;
    case 'q':
        quadratic_to(self, first, second);
        break;
    case 't':
        quadratic_to(self, mirrored_control(self, 'q'), first);
        break;
    case 'a':
        arc_to(self, (pni_svg_point){fabs(values[0]), fabs(values[1])}, values[2], values[3] != 0,
               values[4] != 0, (pni_svg_point){values[5], values[6]});
        break;
    default:
        close_path(self);
    }
    self->curve = (char)(command == 's' ? 'c' : command == 't' ? 'q' : command);
}

static bool has_room(const pen* self)
{
    return self->path->count <= PNI_SVG_MAX_POINTS;
}

// These two return where the data stops making sense, or NULL.
static const char* trace_data(pen* self, const char* at)
{
    char command = 0;
    bool is_relative = false;
    while (*(at = pni_svg_skip_spaces(at)) && has_room(self)) {
        const char* start = at;
        char letter = (char)(*at | ('a' - 'A'));
        if (arguments_of(letter) && (command || letter == 'm')) {
            command = letter;
            is_relative = *at++ == letter;
        } else if (!command || command == 'z') {
            return start;
        } else if (command == 'm') {
            command = 'l';
        }
        double values[7] = {0};
        if (!scan_arguments(&at, arguments_of(command), is_relative ? self->at : (pni_svg_point){0},
                            values)) {
            return start;
        }
        obey(self, command, values);
    }
    return NULL;
}

static const char* trace_points(pen* self, const char* at)
{
    for (char command = 'm'; *(at = pni_svg_skip_spaces(at)) && has_room(self); command = 'l') {
        const char* start = at;
        double values[7] = {0};
        if (!scan_arguments(&at, "xy", (pni_svg_point){0}, values)) {
            return start;
        }
        obey(self, command, values);
    }
    return NULL;
}

// If only one is given, it stands for both.
static pni_svg_point radii_of(const pni_svg_style* style)
{
    double x = pni_svg_measure(style, PNI_CSS_RX, pni_svg_measure(style, PNI_CSS_RY, 0));
    return (pni_svg_point){x, pni_svg_measure(style, PNI_CSS_RY, x)};
}

// Clockwise from the top, round a box that may have no size.
static void trace_rounded(pen* self, pni_svg_box box, pni_svg_point radii, int first_corner)
{
    const pni_svg_point centers[] = {{box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}, box.low};
    const pni_svg_point spokes[] = {{0, -radii.y}, {radii.x, 0}, {0, radii.y}, {-radii.x, 0}};
    pni_svg_point center = centers[(first_corner + 3) % 4];
    move_to(self, (pni_svg_point){center.x + spokes[first_corner].x, center.y + spokes[first_corner].y});
    for (int i = first_corner; i < first_corner + 4; i++) {
        center = centers[i % 4];
        pni_svg_point first = spokes[i % 4], second = spokes[(i + 1) % 4];
        pni_svg_point from = {center.x + first.x, center.y + first.y};
        if (from.x != self->at.x || from.y != self->at.y) {
            line_to(self, from);
        }
        add(self, (pni_svg_segment){PNI_SEGMENT_ARC, .to = {center.x + second.x, center.y + second.y},
                                    .first = first, .second = second, .sweep = 90});
    }
    close_path(self);
}

static pni_svg_point point_of(const pni_svg_style* style, pni_svg_property x, pni_svg_property y)
{
    return (pni_svg_point){pni_svg_measure(style, x, 0), pni_svg_measure(style, y, 0)};
}

static void trace_rect(pen* self, const pni_svg_style* style)
{
    pni_svg_point low = point_of(style, PNI_CSS_X, PNI_CSS_Y),
                  size = point_of(style, PNI_CSS_WIDTH, PNI_CSS_HEIGHT);
    if (size.x == 0 || size.y == 0) {
        return;
    }
    pni_svg_point radii = radii_of(style);
    radii = (pni_svg_point){fmin(radii.x, size.x / 2), fmin(radii.y, size.y / 2)};
    if (radii.x > 0 && radii.y > 0) {
        pni_svg_box box = {{low.x + radii.x, low.y + radii.y},
                           {low.x + (size.x - radii.x), low.y + (size.y - radii.y)}};
        trace_rounded(self, box, radii, 0);
        return;
    }
    move_to(self, low);
    line_to(self, (pni_svg_point){low.x + size.x, low.y});
    line_to(self, (pni_svg_point){low.x + size.x, low.y + size.y});
    line_to(self, (pni_svg_point){low.x, low.y + size.y});
    close_path(self);
}

static void trace_ellipse(pen* self, const pni_svg_style* style, pni_svg_point radii)
{
    pni_svg_point center = point_of(style, PNI_CSS_CX, PNI_CSS_CY);
    if (radii.x > 0 && radii.y > 0) {
        trace_rounded(self, (pni_svg_box){center, center}, radii, 1);
    }
}

static void trace_text(pni_svg* svg, const pni_svg_node* node, pen* self)
{
    bool is_path = node->tag == PNI_TAG_PATH;
    const char* name = is_path ? "d" : "points";
    const char* text = pni_svg_attribute(node, name);
    const char* fault = !text ? NULL : is_path ? trace_data(self, text) : trace_points(self, text);
    if (fault) {
        pni_svg_complain(svg, node, "\"%s\" has an error at \"%.*s\"; the part before it is kept", name,
                         pni_svg_excerpt(fault), fault);
    }
    if (node->tag == PNI_TAG_POLYGON && self->is_down) {
        close_path(self);
    }
}

void pni_svg_trace(pni_svg* svg, const pni_svg_node* node, const pni_svg_style* style, pni_svg_path* path)
{
    path->count = 0;
    pen self = {path};
    switch (node->tag) {
    case PNI_TAG_RECT:
        trace_rect(&self, style);
        break;
    case PNI_TAG_CIRCLE:
        trace_ellipse(&self, style, point_of(style, PNI_CSS_R, PNI_CSS_R));
        break;
    case PNI_TAG_ELLIPSE:
        trace_ellipse(&self, style, radii_of(style));
        break;
    case PNI_TAG_LINE:
        move_to(&self, point_of(style, PNI_CSS_X1, PNI_CSS_Y1));
        line_to(&self, point_of(style, PNI_CSS_X2, PNI_CSS_Y2));
        break;
    default:
        trace_text(svg, node, &self);
    }
}
