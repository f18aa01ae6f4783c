// Reading a drawing, and telling what came of it as text that a table can hold.
#pragma once

#include "base/file.h"
#include "base/text.h"
#include "support/fixture.h"
#include "svg/svg.h"

#include <math.h>
#include <string.h>

/// What follows it is on line 2.
#define OPENING                                                                          \
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink'" \
    " viewBox='0 0 200 100'>\n"

#define SQUARE(attributes) "<rect width='1' height='1' " attributes "/>"

typedef struct reading {
    pni_svg svg;
    bool is_read;
    char* messages; ///< Each warning and then the error, as "line: text" and a line feed.
} reading;

static inline reading read_bytes(const char* text, size_t size, double tolerance)
{
    reading made = {0};
    pn_error error;
    made.is_read = pni_svg_read(&made.svg, text, size, tolerance, &error);
    pni_buffer messages = {0};
    for (size_t i = 0; i < made.svg.warnings.count; i++) {
        pni_buffer_print(&messages, "%d: %s\n", made.svg.warnings.items[i].line,
                         made.svg.warnings.items[i].text);
    }
    if (!made.is_read) {
        pni_buffer_print(&messages, "%d: %s\n", error.line, error.message);
    }
    made.messages = pni_buffer_finish(&messages).data;
    return made;
}

/// Elements are given a root, unless they start with a declaration of XML.
static inline reading read_drawing(const char* text)
{
    char* whole = strncmp(text, "<?xml", 5) == 0 ? pni_copy_text(text) : pni_format(OPENING "%s</svg>", text);
    reading made = read_bytes(whole, strlen(whole), 0);
    free(whole);
    return made;
}

static inline void close_drawing(reading* made)
{
    pni_svg_free(&made->svg);
    free(made->messages);
}

typedef void teller(pni_buffer* text, const pni_svg_shape* shape);

static inline void tell_point(pni_buffer* text, const char* before, pni_svg_point point)
{
    pni_buffer_print(text, "%s%g,%g", before, rint(point.x * 1000) / 1000 + 0.0,
                     rint(point.y * 1000) / 1000 + 0.0);
}

/// As path data, in units of the viewBox. A stroke may have cut it into dashes.
static inline void tell_outline(pni_buffer* text, const pni_svg_shape* shape)
{
    for (size_t i = 0; i < shape->stroke.outline.count; i++) {
        const pni_svg_contour* contour = &shape->stroke.outline.contours[i];
        for (size_t j = 0; j < contour->count; j++) {
            tell_point(text, j == 0 ? "M" : " ", pni_svg_map(&shape->matrix, contour->points[j]));
        }
        pni_buffer_print(text, "%s", contour->closed ? "z" : "");
    }
}

/// Its lowest corner and its highest.
static inline void tell_box(pni_buffer* text, const pni_svg_shape* shape)
{
    pni_svg_point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < shape->outline.count; i++) {
        for (size_t j = 0; j < shape->outline.contours[i].count; j++) {
            pni_svg_point point = pni_svg_map(&shape->matrix, shape->outline.contours[i].points[j]);
            low = (pni_svg_point){fmin(low.x, point.x), fmin(low.y, point.y)};
            high = (pni_svg_point){fmax(high.x, point.x), fmax(high.y, point.y)};
        }
    }
    tell_point(text, "", low);
    tell_point(text, " ", high);
}

static inline void tell_color(pni_buffer* text, pn_color color)
{
    pni_buffer_print(text, "#%02x%02x%02x", color.r, color.g, color.b);
    if (color.a < UINT8_MAX) {
        pni_buffer_print(text, "%02x", color.a);
    }
}

static inline void tell_id(pni_buffer* text, const pni_svg_shape* shape)
{
    pni_buffer_print(text, "%s", shape->id);
}

typedef struct example {
    const char* drawing;
    const char* shapes;  ///< What is told of each, with "; " between them. NULL if the drawing is refused.
    const char* message; ///< A part of the only one, or NULL if there is none.
} example;

static inline void assert_told(const reading* made, example expected, teller* tell)
{
    pni_buffer text = {0};
    for (size_t i = 0; i < made->svg.shapes.count; i++) {
        pni_buffer_print(&text, "%s", i > 0 ? "; " : "");
        tell(&text, &made->svg.shapes.items[i]);
    }
    char* shapes = pni_buffer_finish(&text).data;
    bool has_shapes =
        expected.shapes ? made->is_read && strcmp(shapes, expected.shapes) == 0 : !made->is_read;
    bool has_message = expected.message ? count_occurrences(made->messages, "\n") == 1 &&
                                              strstr(made->messages, expected.message)
                                        : !made->messages[0];
    if (!has_shapes || !has_message) {
        fail_msg("%.300s\ngives \"%.300s\" and says:\n%s", expected.drawing, shapes, made->messages);
    }
    free(shapes);
}

static inline void assert_example(example expected, teller* tell)
{
    reading made = read_drawing(expected.drawing);
    assert_told(&made, expected, tell);
    close_drawing(&made);
}

#define assert_examples(examples, tell)                         \
    for (size_t each = 0; each < PNI_COUNT(examples); each++) { \
        assert_example((examples)[each], tell);                 \
    }
