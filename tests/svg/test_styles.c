// Colours, strokes, and which declaration wins.
#include "svg/reading.h"

static void tell_paint(pni_buffer* text, const pni_svg_shape* shape)
{
    static const char* const caps[] = {"butt", "round", "square"};
    static const char* const joins[] = {"miter", "round", "bevel"};
    const pni_svg_stroke* stroke = &shape->stroke;
    if (shape->is_filled) {
        tell_color(text, shape->fill);
        pni_buffer_print(text, "%s", shape->is_even_odd ? " evenodd" : "");
    } else {
        tell_color(text, stroke->color);
        pni_buffer_print(text, " %g %s %s %g", stroke->width, caps[stroke->cap], joins[stroke->join],
                         stroke->miter_limit);
    }
}

#define FILLED(paint) SQUARE("fill='" paint "'")

static void colours_are_read_as_css_spells_them(void** state)
{
    (void)state;
    static const example examples[] = {
        {SQUARE(""), "#000000"},
        {FILLED("#F80") FILLED("#f808") FILLED(" #0a1B2c ") FILLED("#01020304"),
         "#ff8800; #ff880088; #0a1b2c; #01020304"},
        {FILLED("AliceBlue") FILLED("green") FILLED("yellowgreen"), "#f0f8ff; #008000; #9acd32"},
        {FILLED("rgb(1,2,300)") FILLED("rgb(100%, 20%, 0%)"), "#0102ff; #ff3300"},
        {FILLED("rgba(1,2,3,.2)") FILLED("rgb(1 2 3 / 20%)"), "#01020333; #01020333"},
        {FILLED("hsl(120,100%,25%)") FILLED("hsla(-60deg 100% 50% / 0.2)"), "#008000; #ff00ff33"},
        {FILLED("#102030 icc-color(press, 0.1, 0.2)"), "#102030"},
        {"<g fill='currentColor' color='red'>" SQUARE("") SQUARE("color='blue'") "</g>", "#ff0000; #0000ff"},
        {"<g opacity='.5'>" SQUARE("opacity='80%' fill-opacity='.5'") "</g>", "#00000033"},
        {"<g fill='red'>" FILLED("#12345") "</g>", "#ff0000", "2: <rect>: \"#12345\" is no value for fill"},
    };
    assert_examples(examples, tell_paint);
}

#define RED_TO_BLUE \
    "<linearGradient id='g'><stop stop-color='red'/><stop offset='1' stop-color='blue'/></linearGradient>"

static void a_gradient_gives_its_mean(void** state)
{
    (void)state;
    static const example examples[] = {
        {FILLED("url(#g)") RED_TO_BLUE, "#800080"},
        {RED_TO_BLUE "<radialGradient id='h' xlink:href='#g'/>" SQUARE("style='fill:url(\"#h\")'"),
         "#800080"},
        {"<linearGradient id='g'><stop offset='60%' style='stop-color:#fff'/><stop "
         "offset='1'/></linearGradient>" FILLED("url(#g)"),
         "#cccccc"},
        {"<linearGradient id='g'><stop stop-color='red'/><stop offset='1' "
         "stop-opacity='0'/></linearGradient>" FILLED("url(#g)"),
         "#ff000080"},
        {"<linearGradient id='g' href='#g'/>" FILLED("url(#g)"), ""},
        {FILLED("url(#g) red"), "#ff0000"},
        {FILLED("url(#g)"), "", "it has no fill, since \"#g\" is no gradient in this file"},
        {"<g id='g'/>" FILLED("url(#g)"), "", "\"#g\" is no gradient"},
        {"<pattern id='g'/>" FILLED("url(#g)"), "#808080", "the pattern \"#g\" is skipped"},
    };
    assert_examples(examples, tell_paint);
}

static void strokes_and_fill_rules_are_inherited(void** state)
{
    (void)state;
    static const example examples[] = {
        {"<line x2='1' stroke='red'/>", "#ff0000 1 butt miter 4"},
        {"<g "
         "style='fill:none;stroke:blue;stroke-width:3pt;stroke-linecap:square;stroke-miterlimit:10'>" SQUARE(
             "stroke-linejoin='bevel' stroke-opacity='.2'") "</g>",
         "#0000ff33 4 square bevel 10"},
        {SQUARE("fill-opacity='0' stroke='red' stroke-linecap='round' stroke-linejoin='round'"),
         "#ff0000 1 round round 4"},
        {"<defs>" SQUARE("id='a'") "</defs><use href='#a' fill='red' fill-rule='evenodd'/>",
         "#ff0000 evenodd"},
        {"<line x2='1' stroke='red' stroke-width='0'/>", ""},
    };
    assert_examples(examples, tell_paint);
}

#define SHEET(rules) "<style>" rules "</style>"
#define TARGET SQUARE("id='i' class='b  a' fill='blue'")

static void the_most_specific_and_then_the_last_rule_wins(void** state)
{
    (void)state;
    static const example examples[] = {
        {TARGET SHEET("*{fill:red}"), "#ff0000"},
        {SHEET("rect{fill:red}*{fill:tan}circle{fill:tan}") TARGET, "#ff0000"},
        {SHEET(".a{fill:red}svg rect{fill:tan}") TARGET, "#ff0000"},
        {SHEET("#i{fill:red}rect.a.b{fill:tan}") TARGET, "#ff0000"},
        {SHEET(".a{fill:tan}.b{fill:tan}") SHEET(".a{fill:red}") TARGET, "#ff0000"},
        {SHEET("#i{fill:tan}") SQUARE("id='i' style='FILL : red ; /* fill:tan */'"), "#ff0000"},
        {SHEET("rect{fill:red!important}rect{fill:tan}") SQUARE("style='fill:tan'"), "#ff0000"},
        {SHEET(".g rect{fill:blue}.g>rect{fill:red}") "<g class='g'>" SQUARE("") "<g>" SQUARE(
             "") "</g></g>" SQUARE(""),
         "#ff0000; #0000ff; #000000"},
        {SHEET("@font-face{src:url('a;}')} .a:hover{fill:tan} .a{fill:red}") TARGET, "#ff0000"},
        {SHEET("\n.a{fill:red}\nrect[x]{fill:tan}") TARGET, "#ff0000",
         "4: <style>: the rule \"rect[x]\" is skipped"},
        {SHEET("@import url(a.css);.a{fill:red}") TARGET, "#ff0000", "\"@import url(a.css)\" is skipped"},
        {SHEET(".a{fill:red;\nfill:var(--x)}") TARGET, "#ff0000",
         "3: <style>: \"var(--x)\" is no value for fill"},
    };
    assert_examples(examples, tell_paint);
}

static void illustrator_is_read_as_it_saves_and_as_it_exports(void** state)
{
    (void)state;
    static const example examples[] = {
        {"<?xml version='1.0' encoding='iso-8859-1'?>\n"
         "<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd' [\n"
         "<!ENTITY ns_svg 'http://www.w3.org/2000/svg'><!ENTITY ns_ai 'urn:ai'><!ENTITY st1 'fill:#00F;'>]>\n"
         "<svg xmlns='&ns_svg;' xmlns:i='&ns_ai;' x='0px' style='enable-background:new 0 0 9 9;' "
         "xml:space='preserve'>\n"
         "<style "
         "type='text/css'><![CDATA[\n\t.st0{fill-rule:evenodd;clip-rule:evenodd;fill:#E30613;}\n]]></style>\n"
         "<switch><foreignObject requiredExtensions='&ns_ai;'><i:pgfRef/></foreignObject>\n"
         "<g i:extraneous='self'>" SQUARE("class='st0'")
             SQUARE("style='&st1;'") "</g></switch><i:pgf>eJz</i:pgf></svg>",
         "#e30613 evenodd; #0000ff"},
        {"<defs><style>.cls-1,.cls-2{fill:none;stroke:#231f20;}.cls-1{stroke-miterlimit:10;}.cls-2{stroke-"
         "width:2px;}</style></defs>" SQUARE("class='cls-1'") SQUARE("class='cls-2'"),
         "#231f20 1 butt miter 10; #231f20 2 butt miter 4"},
    };
    assert_examples(examples, tell_paint);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_are_read_as_css_spells_them),
        cmocka_unit_test(a_gradient_gives_its_mean),
        cmocka_unit_test(strokes_and_fill_rules_are_inherited),
        cmocka_unit_test(the_most_specific_and_then_the_last_rule_wins),
        cmocka_unit_test(illustrator_is_read_as_it_saves_and_as_it_exports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
