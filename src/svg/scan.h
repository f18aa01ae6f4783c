// The small grammars within attributes. Each function that takes `at` skips spaces first, and moves it only
// if it succeeds.
#pragma once

#include "svg/svg.h"

#define PNI_SVG_IDENTITY ((pni_svg_matrix){{1, 0}, {0, 1}})

typedef struct pni_svg_length {
    double amount;
    enum {
        PNI_SVG_USER_UNITS,
        PNI_SVG_PERCENT,
        PNI_SVG_EM,
    } unit;
} pni_svg_length;

static inline bool pni_svg_is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f';
}

static inline bool pni_svg_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline const char* pni_svg_skip_spaces(const char* text)
{
    while (pni_svg_is_space(*text)) {
        text++;
    }
    return text;
}

static inline bool pni_svg_is_blank(const char* text)
{
    return !*pni_svg_skip_spaces(text);
}

/// The length of the CSS name that `text` starts with.
size_t pni_svg_name_length(const char* text);

bool pni_svg_scan_mark(const char** at, char mark);

/// A whole name, in any letter case.
bool pni_svg_scan_word(const char** at, const char* word);

/// Fails beyond the range of a float.
bool pni_svg_scan_number(const char** at, double* number);

/// A number, or a percentage of `whole`.
bool pni_svg_scan_share(const char** at, double whole, double* number);
bool pni_svg_scan_degrees(const char** at, double* degrees);
bool pni_svg_scan_length(const char** at, pni_svg_length* length);
bool pni_svg_scan_color(const char** at, pn_color* color);

/// Takes the syntax of the attribute and that of CSS.
bool pni_svg_scan_transform(const char** at, pni_svg_matrix* matrix);

/// What applies `inner` first.
pni_svg_matrix pni_svg_multiply(pni_svg_matrix outer, pni_svg_matrix inner);
pni_svg_matrix pni_svg_translation(double x, double y);
pni_svg_matrix pni_svg_rotation(double degrees);
