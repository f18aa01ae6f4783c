// Profiles, strokes, patches and normals, against values that are worked out by hand.
#include "base/file.h"
#include "extrude/solids.h"

typedef struct bench {
    solids made;
    pni_extrude_options options;
    char warnings[512];
    pn_error error;
} bench;

static int set_up(void** state)
{
    bench* self = *state = pni_alloc(sizeof *self);
    self->options = (pni_extrude_options){1, false, 30};
    return 0;
}

static int tear_down(void** state)
{
    forget(&((bench*)*state)->made);
    free(*state);
    return 0;
}

static bool try_drawing(bench* self, const char* elements)
{
    char* text =
        pni_format("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 60'>%s</svg>", elements);
    pni_svg svg = {0};
    forget(&self->made);
    bool is_made = pni_svg_read(&svg, text, strlen(text), self->options.tolerance, &self->error) &&
                   pni_extrude(&svg, &self->options, measure, &self->made, &self->error);
    strncpy(self->warnings, svg.warnings.count > 0 ? svg.warnings.items[0].text : "",
            sizeof self->warnings - 1);
    pni_svg_free(&svg);
    free(text);
    return is_made;
}

static const measured* draw(bench* self, const char* elements)
{
    if (!try_drawing(self, elements)) {
        fail_msg("%s", self->error.message);
    }
    return self->made.items;
}

static void volumes_are_as_worked_out(void** state)
{
    const double pi = 3.14159265;
    const struct {
        const char* elements;
        double volume;
    } cases[] = {
        // Profiles begin and end at 1, and scale each island about its own middle.
        {"<rect width='2' height='2' label='h=6 e=(0.5,2)'/>", 4 * 6 * 7.0 / 3},
        {"<rect width='2' height='2' label='h=3 e=(0,0)'/>", 4},
        {"<rect width='2' height='2' label='h=6 e=(0.5,0)'/>", 8},
        {"<rect width='2' height='2' label='e=(0,3)(0,2)(1,2)(1,5)'/>", 16},
        {"<rect width='2' height='2' label='h=2 e=(0.5,1)(0.5,9)(0.5,2)(1,2)'/>", 4 + 16},
        {"<path d='M0 0h4v1H1v3H0z' label='h=2 e=(0.5,1)(0.5,0.5)(1,0.5)'/>", 7 * 1.25},
        {"<path d='M0 0h2v2H0zM2 2h2v2H2z' label='h=3 e=(1,0)'/>", 8},

        // A bend of a right angle with a mitre, without its corner, and round.
        {"<path d='M0 0h10v10' fill='none' stroke='red' stroke-width='2'/>", 40},
        {"<path d='M0 0h10v10' fill='none' stroke='red' stroke-width='2' stroke-miterlimit='1.41'/>", 39.5},
        {"<path d='M0 0h10v10' fill='none' stroke='red' stroke-width='2' stroke-linejoin='bevel'/>", 39.5},
        {"<path d='M0 0h10v10' fill='none' stroke='red' stroke-width='2' stroke-linejoin='round'/>",
         39 + pi / 4},
        {"<path d='M0 0h10H5' fill='none' stroke='red' stroke-width='2'/>", 20},
        {"<path d='M0 0h10M5 -5v10' stroke='red' stroke-width='2'/>", 36},
        {"<path d='M5 5z' stroke='red' stroke-width='2' stroke-linecap='square'/>", 4},
        {"<rect width='1' height='1' fill='none' stroke='red' stroke-width='4'/>", 25},
        {"<line x2='10' stroke='red' transform='scale(2 3) skewX(30)'/>", 60},
        {"<polyline points='0,0 1,3 3.3,9.9' stroke='red' transform='rotate(7)'/>", 3.3 * sqrt(10)},
        {"<rect width='2' height='2' stroke='red'/>", 4},

        // Outlines that cross, touch and repeat.
        {"<path d='M0 0L4 4V0L0 4z'/>", 8},
        {"<path d='M0 0h4v4H0zM0 0h4v4H0z'/>", 16},
        {"<path d='M0 0h4v4H0zM2 0l2 2-2 2-2-2z' fill-rule='evenodd'/>", 8},
    };
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        double volume = draw(*state, cases[i].elements)->volume;
        // A flattened curve loses up to half a percent of the area inside it.
        if (fabs(volume - cases[i].volume) > 0.0051 * pi / 4) {
            fail_msg("%s has %f, not %f", cases[i].elements, volume, cases[i].volume);
        }
    }
}

static void islands_shrink_toward_their_own_centroids(void** state)
{
    const measured* solid = draw(*state, "<path d='M0 0h6v6zM10 0h2v2h-2z' label='e=(1,0)'/>");
    for (size_t i = 0; i < solid->vertices.count; i++) {
        pn_vec3 at = solid->vertices.items[i].position;
        assert_true(at.y == 0 || (at.x == 4 && at.z == 2) || (at.x == 11 && at.z == 1));
    }
    assert_near(solid->center.x, (4 * 18 + 11 * 4) / 22.0, 1e-6);
}

static void scale_and_centre_leave_heights_alone(void** state)
{
    bench* self = *state;
    self->options = (pni_extrude_options){0.5f, true};
    const measured* solid = draw(self, "<rect x='50' y='10' width='8' height='4' label='y=1 h=3'/>");
    assert_memory_equal(&solid->low, (&(pn_vec3){0, 1, -10}), sizeof(pn_vec3));
    assert_memory_equal(&solid->high, (&(pn_vec3){4, 3, -8}), sizeof(pn_vec3));
    assert_memory_equal(&solid->center, (&(pn_vec3){2, 1, -9}), sizeof(pn_vec3));
}

#define STRIP "<path id='strip' d='M0 0H5H10V2H5H0z' label='#road'/>"

static void a_vertex_patch_moves_the_nodes_that_it_touches(void** state)
{
    assert_near(draw(*state, STRIP "<rect x='4' y='-1' width='2' height='4' label='vpatch h=3'/>")->volume,
                40, 1e-5);
    assert_near(draw(*state, STRIP "<rect x='1' y='-1' width='2' height='4' label='vpatch h=3'/>")->volume,
                20, 1e-5);

    // Its outline counts, its hole does not, and a wedge may run out to nothing.
    assert_near(draw(*state, STRIP "<rect x='10' width='1' height='2' label='vpatch h=0'/>")->volume, 15,
                1e-5);
    assert_near(draw(*state, STRIP "<path d='M-1 -2H11V4H-1zM4 -1V3H6V-1z' label='vpatch h=3'/>")->volume, 40,
                1e-5);
    assert_near(draw(*state, STRIP "<rect x='9' y='-1' width='2' height='4' label='vpatch y=2'/>")->volume,
                20, 1e-5);

    // A wall has a node on either side of each of its line's.
    const measured* wall = draw(*state, "<path d='M0 0h5h5' stroke='red' stroke-width='2'/><circle cx='5' "
                                        "r='2' label='vpatch h=3 color=#0000ff'/>");
    assert_near(wall->volume, 40, 1e-5);
    for (size_t i = 0; i < wall->vertices.count; i++) {
        assert_int_equal(wall->vertices.items[i].color.b, wall->vertices.items[i].position.x == 5 ? 255 : 0);
    }
}

static void patches_apply_in_order_with_vertex_patches_last(void** state)
{
    const struct {
        const char* patches;
        float low, high;
    } cases[] = {
        {"<rect width='1' height='1' label='spatch h=5 y=2'/><rect width='1' height='1' label='spatch h=4'/>",
         2, 4},
        {"<rect width='20' height='9' label='vpatch h=7'/><rect width='1' height='1' label='spatch h=9'/>", 0,
         7},
        {"<rect x='10' y='2' width='1' height='1' label='spatch h=5'/>", 0, 5},
        {"<rect x='10.01' width='1' height='1' label='spatch h=5'/>", 0, 1},
        {"<path d='M9 4L12 1V4z' label='spatch h=5'/>", 0, 1},
        {"<rect x='2' y='0.5' width='1' height='1' label='spatch h=5'/>", 0, 5},
        {"<circle r='50' label='spatch h=5'/>", 0, 5},
        {"<circle r='50' fill='none' stroke='red' label='spatch h=5'/>", 0, 1},
        {"<circle r='50' label='spatch h=5 only=(#other @strip)'/>", 0, 5},
        {"<circle r='50' label='spatch h=5 only=(#strip @road)'/>", 0, 1},
        {"<circle r='50' label='vpatch h=5 only=(@strip) except=(#road)'/>", 0, 1},
    };
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        char* elements = pni_format("%s" STRIP, cases[i].patches);
        const measured* solid = draw(*state, elements);
        if (solid->low.y != cases[i].low || solid->high.y != cases[i].high) {
            fail_msg("%s gives %f to %f", cases[i].patches, solid->low.y, solid->high.y);
        }
        free(elements);
    }
    assert_near(draw(*state, STRIP "<circle r='1' label='spatch e=(1,0)'/>")->volume, 20.0 / 3, 1e-5);
}

static void a_later_vertex_patch_wins_only_what_it_sets_and_touches(void** state)
{
    const measured* solid = draw(*state, STRIP "<rect width='10' height='2' label='vpatch y=1 h=5'/>"
                                               "<path d='M9 -1H12V3H-1V2.5H9z' label='vpatch h=3'/>"
                                               "<rect width='10' height='2' label='vpatch color=#0000ff'/>");
    assert_near(solid->volume, 40 + 30, 1e-5);
    assert_int_equal(solid->vertices.items->color.b, 255);
}

static void many_shapes_may_lie_under_many_patches(void** state)
{
    pni_buffer text = {0};
    for (int i = 0; i < 3000; i++) {
        pni_buffer_print(&text, "<rect x='%d' width='1' height='1'/>", i);
    }
    for (int i = 1; i <= 1000; i++) {
        pni_buffer_print(&text, "<circle r='4000' label='%s=%d'/>", i % 2 ? "spatch y" : "vpatch h", i);
    }
    char* elements = pni_buffer_finish(&text).data;
    const measured* last = &draw(*state, elements)[2999];
    assert_true(last->low.y == 999 && last->high.y == 1000);
    free(elements);
}

static void a_shape_with_no_height_has_only_its_caps(void** state)
{
    const measured* solid = draw(*state, "<rect width='1' height='1' label='h=0'/>");
    assert_int_equal(solid->triangles, 4);
    assert_int_equal(solid->vertices.count, 8);
}

static void walls_are_smooth_below_the_angle_and_caps_are_flat(void** state)
{
    bench* self = *state;
    const char* octagon = "<path d='M1 -2.41421356H-1L-2.41421356 -1V1L-1 2.41421356H1L2.41421356 1V-1z'/>";
    for (int angle = 45; angle <= 46; angle++) {
        self->options.smooth_angle = (float)angle;
        const measured* solid = draw(self, octagon);
        for (size_t i = 0; i < solid->vertices.count; i++) {
            pni_solid_vertex vertex = solid->vertices.items[i];
            pn_vec3 outward = pn_vec3_normalize((pn_vec3){vertex.position.x, 0, vertex.position.z});
            if (vertex.normal.y == 0) {
                assert_near(pn_vec3_dot(vertex.normal, outward), angle == 46 ? 1 : 0.92388, 1e-5);
            } else {
                assert_near(vertex.normal.y, 2 * vertex.position.y - 1, 0);
            }
        }
    }
}

static void only_a_trigger_that_is_not_convex_has_prisms(void** state)
{
    const measured* made =
        draw(*state, "<circle r='9' label='trigger'/><path d='M0 0h4v1H1v3H0z' label='trigger'/>"
                     "<path d='M0 0h4v1H1v3H0z'/><circle cx='3' r='1' label='template=Coin y=2 h=3'/>");
    assert_int_equal(made[0].prisms + made[2].prisms + made[3].triangles, 0);
    assert_int_equal(made[1].prisms, 4);
    assert_near(made[3].center.x + made[3].center.y, 5, 1e-5);
}

static void what_has_no_area_is_left_out_with_a_warning(void** state)
{
    bench* self = *state;
    const char* const empty[] = {"<path id='a' d='M0 0L1 3 3.3 9.9' transform='rotate(7)'/>",
                                 "<path id='a' d='M0 0h4v4zM0 0h4v4z' fill-rule='evenodd'/>",
                                 "<path id='a' d='M5 5z' stroke='red'/>"};
    for (size_t i = 0; i < PNI_COUNT(empty); i++) {
        draw(self, empty[i]);
        assert_int_equal(self->made.count, 0);
        assert_contains(self->warnings, "<path> \"a\" has no area");
    }
}

static void a_scribble_and_what_reaches_too_far_are_refused(void** state)
{
    bench* self = *state;
    pni_buffer text = {0};
    pni_buffer_print(&text, "<path id='scribble' d='M");
    for (int i = 0; i < 1001; i++) {
        pni_buffer_print(&text, "%d %d ", (int)(9000 * cos(i * 3.1384)), (int)(9000 * sin(i * 3.1384)));
    }
    pni_buffer_print(&text, "'/>");
    pni_bytes elements = pni_buffer_finish(&text);
    assert_false(try_drawing(self, elements.data));
    assert_contains(self->error.message, "\"scribble\" is too tangled");
    free(elements.data);

    self->options.scale = 1e6f;
    assert_false(try_drawing(self, "<rect width='2000' height='1'/>"));
    assert_contains(self->error.message, "from the origin");
}

static void count_triangles(void* total, const pni_solid* solid)
{
    *(size_t*)total += solid->index_count / 3;
}

// Each of these shapes has 200 sections, and more than 8,000 triangles. The last has no area.
static bool try_towers(bench* self, int count, size_t* triangles)
{
    pni_buffer text = {0};
    pni_buffer_print(&text, "<svg xmlns='http://www.w3.org/2000/svg'><defs><path id='tower' d='M");
    for (int i = 0; i < 20; i++) {
        pni_buffer_print(&text, "%d %d ", i, i * i);
    }
    pni_buffer_print(&text, "' label='e=");
    for (int i = 1; i <= 200; i++) {
        pni_buffer_print(&text, "(%de-3,%d)", i, 1 + i % 2);
    }
    pni_buffer_print(&text, "'/></defs>");
    for (int i = 0; i < count; i++) {
        pni_buffer_print(&text, "<use href='#tower'/>");
    }
    pni_buffer_print(&text, "<path d='M0 0h1h1'/></svg>");
    pni_bytes file = pni_buffer_finish(&text);
    pni_svg svg = {0};
    assert_true(pni_svg_read(&svg, file.data, file.size, 0, &self->error));
    *triangles = 0;
    bool is_made = pni_extrude(&svg, &self->options, count_triangles, triangles, &self->error);
    assert_int_equal(svg.warnings.count, 1 * is_made);
    pni_svg_free(&svg);
    free(file.data);
    return is_made;
}

static void too_many_triangles_are_refused_before_most_are_built(void** state)
{
    bench* self = *state;
    size_t one, triangles;
    assert_true(try_towers(self, 1, &one));
    assert_true(try_towers(self, 35, &triangles));
    assert_int_equal(triangles, 35 * one);
    assert_false(try_towers(self, (int)(8000000 / one) + 1, &triangles));
    assert_contains(self->error.message, "more than 8000000 triangles");
    assert_in_range(triangles, 0, 300000);
}

#define SHAPE_TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHAPE_TEST(volumes_are_as_worked_out),
        SHAPE_TEST(islands_shrink_toward_their_own_centroids),
        SHAPE_TEST(scale_and_centre_leave_heights_alone),
        SHAPE_TEST(a_vertex_patch_moves_the_nodes_that_it_touches),
        SHAPE_TEST(patches_apply_in_order_with_vertex_patches_last),
        SHAPE_TEST(a_later_vertex_patch_wins_only_what_it_sets_and_touches),
        SHAPE_TEST(many_shapes_may_lie_under_many_patches),
        SHAPE_TEST(a_shape_with_no_height_has_only_its_caps),
        SHAPE_TEST(walls_are_smooth_below_the_angle_and_caps_are_flat),
        SHAPE_TEST(only_a_trigger_that_is_not_convex_has_prisms),
        SHAPE_TEST(what_has_no_area_is_left_out_with_a_warning),
        SHAPE_TEST(too_many_triangles_are_refused_before_most_are_built),
        SHAPE_TEST(a_scribble_and_what_reaches_too_far_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
