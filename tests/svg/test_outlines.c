// Path data, basic shapes, curves and dashes.
#include "svg/reading.h"

#include <locale.h>

#define PATH(data) "<path d='" data "'/>"

static const example numbers[] = {
    {PATH("M1.5.5.25-.5"), "M1.5,0.5 0.25,-0.5"},
    {PATH("M1e-3 1E2L+2.5e+1-1.e1"), "M0.001,100 25,-10"},
    {PATH("M1e1.5 007,1e-999"), "M10,0.5 7,0"},
    {PATH("\n\tM 1 , 2\r\nL3,4,5,6 "), "M1,2 3,4 5,6"},
    {PATH("M0 0 0.250000000000000000000000000000000000000000000000000000000000000000000001 1"),
     "M0,0 0.25,1"},
    {"<line x1='.5' y1='1.5e1' x2='2.5px' stroke='red' transform='scale(1.5.5)'/>", "M0.75,7.5 3.75,0"},
};

static void numbers_are_read_as_optimisers_write_them_in_any_locale(void** state)
{
    (void)state;
    assert_examples(numbers, tell_outline);
    for (size_t i = 0; i < PNI_COUNT(numbers); i++) {
        fixture_use_decimal_comma();
        reading made = read_drawing(numbers[i].drawing);
        setlocale(LC_ALL, "C");
        assert_told(&made, numbers[i], tell_outline);
        close_drawing(&made);
    }
}

static void straight_commands_keep_every_node(void** state)
{
    (void)state;
    static const example examples[] = {
        {PATH("M1 1H2 3V4L0 4Z"), "M1,1 2,1 3,1 3,4 0,4z"},
        {PATH("m1 1 1 0h1v3l-3 0z"), "M1,1 2,1 3,1 3,4 0,4z"},
        {PATH("m1 1h1v1zl-1 0zm2 2h1"), "M1,1 2,1 2,2zM1,1 0,1zM3,3 4,3"},
        {PATH("M9 9M0 0h1v1L0 0zM5 5"), "M0,0 1,0 1,1z"},
        {PATH("M0 0A0 5 0 0 0 4 0A5 5 0 1 1 4 0"), "M0,0 4,0"},
        {"<rect x='1' y='2' width='3' height='4'/>", "M1,2 4,2 4,6 1,6z"},
        {"<polygon points='0,0 2,0,2 2'/><polyline points='0 0 1-1'/>", "M0,0 2,0 2,2z; M0,0 1,-1"},
    };
    assert_examples(examples, tell_outline);
}

static void bad_data_keeps_its_start_and_warns(void** state)
{
    (void)state;
    static const example examples[] = {
        {"\n<path id='a' d='M0 0h4v4L1 x2z'/>", "M0,0 4,0 4,4",
         "3: <path id=\"a\">: \"d\" has an error at \"L1 x2z\"; the part before it is kept"},
        {PATH("M0 0 1 1 2"), "M0,0 1,1", "error at \"2\""},
        {PATH("M0 0h1z 2 2"), "M0,0 1,0z", "error at \"2 2\""},
        {PATH("M0 0h1h1e39"), "M0,0 1,0", "error at \"h1e39\""},
        {PATH("M0 0h1hNaN"), "M0,0 1,0", "error at \"hNaN\""},
        {PATH("M0 0h1a5 5 0 2 0 3 3"), "M0,0 1,0", "error at \"a5 5"},
        {"<polygon points='0,0 2,0 2,2 9'/>", "M0,0 2,0 2,2z", "\"points\" has an error at \"9\""},
        {"<rect width='3'/>", "", "2: <rect>: it has no area"},
        {"<circle/>", "", "<circle>: it has no area"},
        {"<path/>", "", "<path>: it has no area"},
        {SQUARE("transform='scale(0 1)'"), "", "its transform leaves it no area"},
        {SQUARE("x='2e9'"), "", "it reaches beyond 1e9"},
    };
    assert_examples(examples, tell_outline);
}

static double area_of(const pni_svg_contour* contour)
{
    double area = 0;
    for (size_t i = 0; i < contour->count; i++) {
        pni_svg_point from = contour->points[i], to = contour->points[(i + 1) % contour->count];
        area += (from.x * to.y - from.y * to.x) / 2;
    }
    return area;
}

static void curves_enclose_their_areas(void** state)
{
    (void)state;
    // Positive is clockwise on the page. A parabola has two thirds of its box.
    static const struct {
        const char* drawing;
        double area;
    } cases[] = {
        {"<circle cx='7' r='3'/>", 9 * M_PI},
        {"<circle r='1e-4'/>", 1e-8 * M_PI},
        {"<ellipse rx='40' ry='1'/>", 40 * M_PI},
        {"<ellipse ry='2'/>", 4 * M_PI},
        {"<rect width='8' height='6' rx='2'/>", 48 - 4 * (4 - M_PI)},
        {"<rect width='8' height='6' rx='9' ry='1'/>", 48 - 4 * (4 - M_PI)},
        {PATH("M0 0a5 5 0 0110 0"), 12.5 * M_PI},
        {PATH("M0 0a5 5 0 0010 0"), -12.5 * M_PI},
        {PATH("M0 0A1 1 0 0 1 10 0"), 12.5 * M_PI},
        {PATH("M0 0h2A2 2 0 1 0 0 2z"), -3 * M_PI},
        {PATH("M0 0A4 1 90 0 1 0 8"), 2 * M_PI},
        {PATH("M0 0Q3 6 6 0"), -12},
        {PATH("M0 0q3 6 6 0t6 0V9H0"), 108},
        {PATH("M0 0C0 5 4 5 4 0"), -12},
        {PATH("M0 0c0 5 4 5 4 0s4-5 4 0V9H0"), 72},
    };
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        reading made = read_drawing(cases[i].drawing);
        assert_string_equal(made.messages, "");
        double area = area_of(made.svg.shapes.items->outline.contours);
        if (fabs(area / cases[i].area - 1) > 0.005) {
            fail_msg("%s has %g, not %g", cases[i].drawing, area, cases[i].area);
        }
        close_drawing(&made);
    }
}

// How far the sides of a circle at the origin are from it, whose radius is 50 after its transform.
static double gap_of(const char* text, double tolerance)
{
    reading made = read_bytes(text, strlen(text), tolerance);
    const pni_svg_shape* shape = made.svg.shapes.items;
    const pni_svg_contour* ring = shape->outline.contours;
    double gap = 0;
    for (size_t i = 0; i < ring->count; i++) {
        pni_svg_point from = ring->points[i], to = ring->points[(i + 1) % ring->count];
        gap = fmax(gap, 50 - shape->matrix.x.x * hypot(from.x + to.x, from.y + to.y) / 2);
    }
    close_drawing(&made);
    return gap;
}

static void a_tolerance_holds_in_units_of_the_view_box(void** state)
{
    (void)state;
    static const double tolerances[] = {1, 0.1, 0.001};
    for (size_t i = 0; i < PNI_COUNT(tolerances); i++) {
        double gap = gap_of("<svg><circle r='1' transform='scale(50)'/></svg>", tolerances[i]);
        assert_true(gap <= tolerances[i] && gap > tolerances[i] / 4);
    }
}

static void a_stroke_strays_by_about_a_hundredth_of_its_width(void** state)
{
    (void)state;
    double gap = gap_of(
        "<svg><circle r='5' fill='none' stroke='red' stroke-width='.4' transform='scale(10)'/></svg>", 0);
    assert_true(gap > 0.02 && gap < 0.045);
}

#define DASHED(data, attributes) "<path d='" data "' stroke='red' stroke-dasharray=" attributes "/>"

static void dashes_follow_their_pattern(void** state)
{
    (void)state;
    static const example examples[] = {
        {DASHED("M0 0h9", "'3,1'"), "M0,0 3,0M4,0 7,0M8,0 9,0"},
        {DASHED("M0 0h9", "'3' stroke-dashoffset='-1'"), "M1,0 4,0M7,0 9,0"},
        {DASHED("M0 0h8", "'1' pathLength='4'"), "M0,0 2,0M4,0 6,0"},
        {DASHED("M0 0h2v2H0z", "'3 4'"), "M0,1 0,0 2,0 2,1"},
        {DASHED("M0 0h9", "'0'"), "M0,0 9,0"},
        {DASHED("M0 0h9", "'1 -1'"), "M0,0 9,0", "is no value for stroke-dasharray"},
        {DASHED("M0 0h9", "'1e-9'"), "M0,0 9,0", "more than 10000 dashes, so its stroke is whole"},
    };
    assert_examples(examples, tell_outline);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(numbers_are_read_as_optimisers_write_them_in_any_locale),
        cmocka_unit_test(straight_commands_keep_every_node),
        cmocka_unit_test(bad_data_keeps_its_start_and_warns),
        cmocka_unit_test(curves_enclose_their_areas),
        cmocka_unit_test(a_tolerance_holds_in_units_of_the_view_box),
        cmocka_unit_test(a_stroke_strays_by_about_a_hundredth_of_its_width),
        cmocka_unit_test(dashes_follow_their_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
