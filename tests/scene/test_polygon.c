#include "base/numbers.h"
#include "scene/plane.h"
#include "scene/polygon.h"
#include "support/fixture.h"

// A star about the origin on a coarse grid, so that points repeat and fall in line.
static size_t make_star(uint64_t* random, pn_vec2* points)
{
    size_t count = 5 + pni_random(random) % 30;
    float direction = pni_random(random) % 2 ? 360.0f : -360.0f;
    for (size_t i = 0; i < count; i++) {
        pn_vec2 point = pn_vec2_rotate((pn_vec2){pni_random_between(random, 4, 12), 0},
                                       direction * (float)i / (float)count);
        points[i] = (pn_vec2){roundf(point.x), roundf(point.y)};
    }
    return count;
}

static void pieces_are_convex_and_add_up_to_the_polygon_and_its_outline(void** state)
{
    (void)state;
    uint64_t random = 1;
    int accepted = 0;
    for (int round = 0; round < 2000; round++) {
        pn_vec2 points[40];
        size_t count = make_star(&random, points);
        pni_pieces pieces = {0};
        bool is_sound = !pni_polygon_split(points, count, &pieces);
        double area = 0;
        float outline = 0;
        for (const pni_piece* piece = pieces.items; piece != NULL && piece < pieces.items + pieces.count;
             piece++) {
            area += pni_polygon_area(piece->corners, (size_t)piece->count);
            for (int i = 0; i < piece->count; i++) {
                pn_vec2 next = piece->corners[(i + 1) % piece->count];
                pn_vec2 edge = pn_vec2_subtract(next, piece->corners[i]);
                assert_true(
                    pn_vec2_cross(edge, pn_vec2_subtract(piece->corners[(i + 2) % piece->count], next)) >= 0);
                outline += piece->exposed >> i & 1 ? pn_vec2_length(edge) : 0;
            }
        }
        for (size_t i = 0; is_sound && i < count; i++) {
            outline -= pn_vec2_length(pn_vec2_subtract(points[(i + 1) % count], points[i]));
        }
        assert_true(area == (is_sound ? fabs(pni_polygon_area(points, count)) : 0));
        assert_float_equal(outline, 0, 1e-3f);
        accepted += is_sound;
        free(pieces.items);
    }
    assert_true(accepted > 1500);
}

static void what_is_no_polygon_is_refused_with_its_cause(void** state)
{
    (void)state;
    static const struct {
        pn_vec2 points[5];
        size_t count;
        const char* cause;
    } cases[] = {
        {{{0, 0}, {1, 0}, {1, 0}}, 3, "fewer than three"},
        {{{0, 0}, {1, 1}, {3, 3}}, 3, "in one line"},
        {{{0, 0}, {1, 1}, {1, 0}, {0, 1}}, 4, "crosses"},
        {{{0, 0}, {2, 0}, {2, 2}, {1, 0}, {0, 2}}, 5, "touches"},
        {{{0, 0}, {1, 0}, {0, NAN}}, 3, "not finite"},
        {{{0, 0}}, PN_MAX_SHAPE_POINTS + 1, "more than 1024"},
    };
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        pni_pieces pieces = {0};
        assert_contains(pni_polygon_split(cases[i].points, cases[i].count, &pieces), cases[i].cause);
        assert_int_equal(pieces.count, 0);
        free(pieces.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_are_convex_and_add_up_to_the_polygon_and_its_outline),
        cmocka_unit_test(what_is_no_polygon_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
