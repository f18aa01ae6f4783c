#include "svg/scan.h"

#include "base/json.h"
#include "base/series.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define PIXELS_PER_INCH 96.0

size_t pni_svg_name_length(const char* text)
{
    const char* at = text;
    while ((*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z') || pni_svg_is_digit(*at) || *at == '-' ||
           *at == '_' || (unsigned char)*at > 127) {
        at++;
    }
    return (size_t)(at - text);
}

bool pni_svg_scan_mark(const char** at, char mark)
{
    const char* start = pni_svg_skip_spaces(*at);
    if (*start != mark) {
        return false;
    }
    *at = start + 1;
    return true;
}

bool pni_svg_scan_word(const char** at, const char* word)
{
    const char* next = pni_svg_skip_spaces(*at);
    for (; *word; word++, next++) {
        if (*word != (*next >= 'A' && *next <= 'Z' ? *next - 'A' + 'a' : *next)) {
            return false;
        }
    }
    if (pni_svg_name_length(next) > 0) {
        return false;
    }
    *at = next;
    return true;
}

static const char* skip_digits(const char* text)
{
    while (pni_svg_is_digit(*text)) {
        text++;
    }
    return text;
}

static const char* skip_sign(const char* text)
{
    return text + (*text == '+' || *text == '-');
}

static bool convert(const char* text, size_t length, double* number)
{
    char room[64];
    char* copy = length < sizeof room ? room : pni_alloc(length + 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    bool converted = pni_parse_number(copy + (*copy == '+'), number);
    if (copy != room) {
        free(copy);
    }
    return converted;
}

bool pni_svg_scan_number(const char** at, double* number)
{
    const char* start = pni_svg_skip_spaces(*at);
    const char* digits = skip_sign(start);
    if (!pni_svg_is_digit(digits[*digits == '.'])) {
        return false;
    }
    const char* end = skip_digits(digits);
    if (*end == '.') {
        end = skip_digits(end + 1);
    }
    bool shrinks = false;
    if ((*end == 'e' || *end == 'E') && pni_svg_is_digit(*skip_sign(end + 1))) {
        shrinks = end[1] == '-';
        end = skip_digits(skip_sign(end + 1));
    }
    double value = 0;
    if ((!convert(start, (size_t)(end - start), &value) && !shrinks) || fabs(value) > FLT_MAX) {
        return false;
    }
    *number = fabs(value) < FLT_MIN ? 0 : value;
    *at = end;
    return true;
}

bool pni_svg_scan_share(const char** at, double whole, double* number)
{
    if (!pni_svg_scan_number(at, number)) {
        return false;
    }
    if (pni_svg_scan_mark(at, '%')) {
        *number = *number * whole / 100;
    }
    return true;
}

bool pni_svg_scan_degrees(const char** at, double* degrees)
{
    static const struct {
        const char* name;
        double degrees;
    } units[] = {{"deg", 1}, {"rad", 180 / M_PI}, {"grad", 0.9}, {"turn", 360}};
    if (!pni_svg_scan_number(at, degrees)) {
        return false;
    }
    for (size_t i = 0; i < PNI_COUNT(units); i++) {
        if (pni_svg_scan_word(at, units[i].name)) {
            *degrees *= units[i].degrees;
            break;
        }
    }
    *degrees = fmod(*degrees, 360);
    return true;
}

bool pni_svg_scan_length(const char** at, pni_svg_length* length)
{
    static const struct {
        const char* name;
        pni_svg_length length;
    } units[] = {
        {"px", {1}},
        {"mm", {PIXELS_PER_INCH / 25.4}},
        {"cm", {PIXELS_PER_INCH / 2.54}},
        {"in", {PIXELS_PER_INCH}},
        {"pt", {PIXELS_PER_INCH / 72}},
        {"pc", {PIXELS_PER_INCH / 6}},
        {"q", {PIXELS_PER_INCH / 101.6}},
        {"rem", {16}},
        {"em", {1, PNI_SVG_EM}},
        {"ex", {0.5, PNI_SVG_EM}},
        {"%", {1, PNI_SVG_PERCENT}},
    };
    double amount;
    if (!pni_svg_scan_number(at, &amount)) {
        return false;
    }
    *length = (pni_svg_length){amount};
    for (size_t i = 0; **at && !pni_svg_is_space(**at) && i < PNI_COUNT(units); i++) {
        if (pni_svg_scan_word(at, units[i].name)) {
            *length = (pni_svg_length){amount * units[i].length.amount, units[i].length.unit};
            break;
        }
    }
    return true;
}

pni_svg_matrix pni_svg_multiply(pni_svg_matrix outer, pni_svg_matrix inner)
{
    pni_svg_matrix linear = {outer.x, outer.y};
    return (pni_svg_matrix){pni_svg_map(&linear, inner.x), pni_svg_map(&linear, inner.y),
                            pni_svg_map(&outer, inner.origin)};
}

pni_svg_matrix pni_svg_translation(double x, double y)
{
    return (pni_svg_matrix){{1, 0}, {0, 1}, {x, y}};
}

pni_svg_matrix pni_svg_rotation(double degrees)
{
    double sine = pni_sine(degrees), cosine = pni_cosine(degrees);
    // Walls that are turned by right angles must still meet exactly.
    if (fmod(degrees, 90) == 0) {
        sine = rint(sine);
        cosine = rint(cosine);
    }
    return (pni_svg_matrix){{cosine, sine}, {-sine, cosine}};
}

typedef enum operation {
    MATRIX,
    TRANSLATE,
    TRANSLATE_Y,
    SCALE,
    SCALE_X,
    SCALE_Y,
    ROTATE,
    SKEW,
    SKEW_Y,
} operation;

// Arguments are n for a number, l for a length and a for an angle.
static const struct function {
    const char* name;
    operation operation;
    const char* arguments;
    size_t fewest;
} functions[] = {
    {"matrix", MATRIX, "nnnnnn", 6}, {"translate", TRANSLATE, "ll", 1}, {"scale", SCALE, "nn", 1},
    {"rotate", ROTATE, "all", 1},    {"skewx", SKEW, "a", 1},           {"skewy", SKEW_Y, "a", 1},
    {"skew", SKEW, "aa", 1},         {"translatex", TRANSLATE, "l", 1}, {"translatey", TRANSLATE_Y, "l", 1},
    {"scalex", SCALE_X, "n", 1},     {"scaley", SCALE_Y, "n", 1},
};

static double tangent(double degrees)
{
    return pni_sine(degrees) / pni_cosine(degrees);
}

static pni_svg_matrix matrix_of(operation kind, const double* values, size_t count)
{
    switch (kind) {
    case MATRIX:
        return (pni_svg_matrix){{values[0], values[1]}, {values[2], values[3]}, {values[4], values[5]}};
    case TRANSLATE:
        return pni_svg_translation(values[0], values[1]);
    case TRANSLATE_Y:
        return pni_svg_translation(0, values[0]);
    case SCALE:
        return (pni_svg_matrix){{values[0], 0}, {0, values[count - 1]}};
    case SCALE_X:
        return (pni_svg_matrix){{values[0], 0}, {0, 1}};
    case SCALE_Y:
        return (pni_svg_matrix){{1, 0}, {0, values[0]}};
    case SKEW:
        return (pni_svg_matrix){{1, tangent(values[1])}, {tangent(values[0]), 1}};
    case SKEW_Y:
        return (pni_svg_matrix){{1, tangent(values[0])}, {0, 1}};
    case ROTATE:
        break;
    }
    pni_svg_matrix turn = pni_svg_rotation(values[0]);
    turn.origin = (pni_svg_point){values[1], values[2]};
    return pni_svg_multiply(turn, pni_svg_translation(-values[1], -values[2]));
}

static bool scan_argument(const char** at, char kind, double* value)
{
    if (kind != 'l') {
        return kind == 'a' ? pni_svg_scan_degrees(at, value) : pni_svg_scan_number(at, value);
    }
    pni_svg_length length = {0};
    bool scanned = pni_svg_scan_length(at, &length);
    *value = length.amount;
    return scanned && length.unit == PNI_SVG_USER_UNITS;
}

static bool scan_arguments(const char** at, const struct function* function, pni_svg_matrix* matrix)
{
    double values[6] = {0};
    size_t count = 0;
    for (; !pni_svg_scan_mark(at, ')'); count++) {
        if (!function->arguments[count] || !scan_argument(at, function->arguments[count], &values[count])) {
            return false;
        }
        pni_svg_scan_mark(at, ',');
    }
    if (count < function->fewest || (function->operation == ROTATE && count == 2)) {
        return false;
    }
    *matrix = pni_svg_multiply(*matrix, matrix_of(function->operation, values, count));
    return true;
}

bool pni_svg_scan_transform(const char** at, pni_svg_matrix* matrix)
{
    *matrix = PNI_SVG_IDENTITY;
    if (pni_svg_scan_word(at, "none")) {
        return true;
    }
    const char* next = *at;
    while (!pni_svg_is_blank(next)) {
        size_t i = 0;
        while (i < PNI_COUNT(functions) && !pni_svg_scan_word(&next, functions[i].name)) {
            i++;
        }
        if (i == PNI_COUNT(functions) || !pni_svg_scan_mark(&next, '(') ||
            !scan_arguments(&next, &functions[i], matrix)) {
            return false;
        }
        pni_svg_scan_mark(&next, ',');
    }
    *at = next;
    return true;
}
