#include "svg/svg.h"

#include <string.h>

enum {
    MAX_WARNINGS = 100
};

void pni_svg_warn(pni_svg* svg, int line, const char* format, ...)
{
    if (svg->warnings.count == MAX_WARNINGS) {
        svg->unlisted_warnings++;
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    char* text = pni_format_list(format, arguments);
    va_end(arguments);
    pni_push(svg->warnings, ((pni_svg_warning){line, pni_arena_text(&svg->arena, text, strlen(text))}));
    free(text);
}

void pni_svg_free(pni_svg* svg)
{
    free(svg->shapes.items);
    free(svg->warnings.items);
    pni_arena_free(&svg->arena);
    *svg = (pni_svg){0};
}
