// Where shapes end up, and which are left out.
#include "svg/reading.h"

#define MOVED(transform) "<rect width='2' height='1' transform='" transform "'/>"

static void transforms_apply_from_the_inside_out(void** state)
{
    (void)state;
    static const example examples[] = {
        {MOVED("translate(3)"), "3,0 5,1"},
        {MOVED("scale(2)") MOVED("scale(-1,3)"), "0,0 4,2; -2,0 0,3"},
        {MOVED("rotate(90)") MOVED("rotate(-90 2 1)"), "-1,0 0,2; 1,1 2,3"},
        {MOVED("skewX(45)") MOVED("skewY(45)"), "0,0 3,1; 0,0 2,3"},
        {MOVED("matrix(0,1,2,0,5,6)"), "5,6 7,8"},
        {MOVED("translate(1 1),scale(2)translate (1-1)"), "3,-1 7,1"},
        {"<g transform='scale(2)'><a transform='translate(1)'>" MOVED("scale(3)") "</a></g>", "2,0 14,6"},
        {SQUARE("style='transform: translateY(1in) rotate(0.5turn)'"), "-1,95 0,96"},
        {SQUARE("transform='rotate(180)' transform-origin='center'"), "199,99 200,100"},
        {SQUARE("x='4' style='transform:scale(3);transform-box:fill-box;transform-origin:top right'"),
         "2,0 5,3"},
        {MOVED("scale(2) turn(1)"), "0,0 2,1", "2: <rect>: \"scale(2) turn(1)\" is no value for transform"},
    };
    assert_examples(examples, tell_box);
}

static void units_become_those_of_the_view_box(void** state)
{
    (void)state;
    static const example examples[] = {
        {"<rect width='1in' height='2.54cm'/>", "0,0 96,96"},
        {"<rect width='25.4MM' height='3pt'/>", "0,0 96,4"},
        {"<rect width='1pc' height='3px'/>", "0,0 16,3"},
        {"<rect x='10%' y='10%' width='50%' height='50%'/>", "20,10 120,60"},
        {"<circle r='10%'/>", "-15.811,-15.811 15.811,15.811"},
        {"<g font-size='10'><rect font-size='200%' width='1em' height='1ex'/></g>", "0,0 20,10"},
        {"<?xml version='1.0'?><svg width='210mm' height='297mm' viewBox='5 5 210 297'>" SQUARE("") "</svg>",
         "0,0 1,1"},
        {"<?xml version='1.0'?><svg width='1in' height='8'><rect width='100%' height='50%'/></svg>",
         "0,0 96,4"},
        {SQUARE("x='2,5'"), "0,0 1,1", "\"2,5\" is no value for x"},
    };
    assert_examples(examples, tell_box);
}

static void the_middle_is_of_the_page_or_else_of_the_shapes(void** state)
{
    (void)state;
    static const char* const drawings[] = {
        "<svg width='9' height='9' viewBox='-2,2,10,4'/>",
        "<svg width='6' height='8'/>",
        "<svg width='100%'><circle cx='3' cy='4' r='1'/></svg>",
    };
    for (size_t i = 0; i < PNI_COUNT(drawings); i++) {
        reading made = read_bytes(drawings[i], strlen(drawings[i]), 0);
        assert_true(made.svg.middle.x == 3 && made.svg.middle.y == 4);
        close_drawing(&made);
    }
}

#define FITTED(attributes) \
    "<svg x='1' width='8' height='4' viewBox='5 5 1 1' " attributes ">" SQUARE("x='5' y='5'") "</svg>"

static void copies_and_viewports_place_their_contents(void** state)
{
    (void)state;
    static const example examples[] = {
        {SQUARE("id='a'") "<use href='#a' x='1' y='2' transform='scale(2)'/>", "0,0 1,1; 2,4 4,6"},
        {"<use xlink:href='#b' x='1'/><defs><use id='b' href='#a' x='2'/>" SQUARE("id='a'") "</defs>",
         "3,0 4,1"},
        {"<symbol id='a' viewBox='0 0 1 1'>" SQUARE("") "</symbol><use href='#a' width='6' height='6'/>",
         "0,0 6,6"},
        {"<g display='none' transform='scale(9)'>" SQUARE("id='a'") "</g><use href='#a'/>", "0,0 1,1"},
        {"<svg y='1' width='8' height='4'><rect width='50%' height='50%'/></svg>", "0,1 4,3"},
        {FITTED(""), "3,0 7,4"},
        {FITTED("preserveAspectRatio='xMinYMax'"), "1,0 5,4"},
        {FITTED("preserveAspectRatio='xMaxYMin meet'"), "5,0 9,4"},
        {FITTED("preserveAspectRatio='none'"), "1,0 9,4"},
        {FITTED("preserveAspectRatio='xMidYMax slice' overflow='visible'"), "1,-4 9,4"},
        {FITTED("preserveAspectRatio='xMidYMid slice'"), "1,-2 9,6",
         "2: <svg>: what reaches beyond its edges is not cut off"},
        {"<svg width='0'>" SQUARE("") "</svg>", ""},
        {"<svg viewBox='0 0 -1 1'>" SQUARE("") "</svg>", "0,0 1,1", "is no value for viewBox"},
        {"<use href='other.svg#a'/>", "", "2: <use>: \"other.svg#a\" is not in this file"},
    };
    assert_examples(examples, tell_box);
}

static void what_is_hidden_is_left_out_in_silence(void** state)
{
    (void)state;
    static const example examples[] = {
        {"<g style='display:none'><text/>" SQUARE("display='inline'") "</g>", ""},
        {"<g visibility='hidden'>" SQUARE("") SQUARE("id='a' visibility='visible'") "</g>", "a"},
        {SQUARE("fill='none'") SQUARE("opacity='0'") "<line x2='1'/>", ""},
        {SQUARE("id='a' opacity='0' label='h=2'") SQUARE("id='b' fill='none' label='trigger'"), "a; b"},
        {"<defs><text/></defs><clipPath>" SQUARE("") "</clipPath><symbol>" SQUARE("") "</symbol>", ""},
        {"<metadata><x/></metadata><s:view xmlns:s='urn:other'>" SQUARE("") "</s:view>", ""},
        {"<marker>" SQUARE("style='fill:context-stroke'") "</marker>", ""},
        {"<switch>" SQUARE("systemLanguage='fr'") SQUARE("id='a'") SQUARE("") "</switch>", "a"},
    };
    assert_examples(examples, tell_id);
}

static void what_is_skipped_warns_once_with_its_line(void** state)
{
    (void)state;
    static const example examples[] = {
        {"\n\n<text id='t'>a<tspan/></text><use href='#t'/>", "", "4: <text id=\"t\">: text is skipped"},
        {"\n<image href='a.png'/>", "", "3: <image>: it is no shape"},
        {"<Rect/>", "", "2: <Rect>: this element is unknown"},
        {"<g clip-path='url(#c)'>\n" SQUARE("") "</g>", "shape1", "2: <g>: its clip path is skipped"},
        {"\n" SQUARE("style='mask:url(#m)'"), "shape1", "3: <rect>: its mask is skipped"},
        {SQUARE("filter='url(#f)' mask='none'"), "shape1", "its filter is skipped"},
        {"<path d='M0 0h1' style='marker:url(#m)'/>", "shape1", "its markers are skipped"},
        {SQUARE("fill='none' label='h=2'"), "", "it has a height, but neither a fill nor a stroke"},
    };
    assert_examples(examples, tell_id);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transforms_apply_from_the_inside_out),
        cmocka_unit_test(units_become_those_of_the_view_box),
        cmocka_unit_test(the_middle_is_of_the_page_or_else_of_the_shapes),
        cmocka_unit_test(copies_and_viewports_place_their_contents),
        cmocka_unit_test(what_is_hidden_is_left_out_in_silence),
        cmocka_unit_test(what_is_skipped_warns_once_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
