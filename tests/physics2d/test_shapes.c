// Polygons, chains, offsets and one-way colliders, and the queries that find them.
#include "physics2d/lab.h"

#include <math.h>

#define STATIC "\"body_type\": \"static\", \"has_trigger\": false, \"bounciness\": 0, "
#define SMALL "\"has_trigger\": false, \"bounciness\": 0, \"width\": 0.5, \"height\": 0.5, "
#define CUP \
    "\"collider_type\": \"polygon\", \"points\": [[-2,0],[-1,0],[-1,2],[1,2],[1,0],[2,0],[2,3],[-2,3]]"

static float y_of(const lab* self, pn_entity actor)
{
    return pn_rigidbody_position(self->world, actor).y;
}

static void a_concave_polygon_has_its_hollow_and_its_mass(void** state)
{
    lab* self = *state;
    pn_entity cup = lab_body(self, "cup", STATIC CUP);
    pn_entity box = lab_body(self, "box", SMALL "\"y\": -1");
    assert_near(pn_rigidbody_mass(self->world, cup), 8, 1e-5f);
    lab_tick(self, 120);
    assert_near(y_of(self, box), 1.75f, 0.02f);
    assert_near(pn_rigidbody_mass(self->world, cup), 8, 1e-5f);
}

static void a_shape_of_many_pieces_gives_one_enter_and_one_exit(void** state)
{
    lab* self = *state;
    pn_entity floor = lab_body(self, "floor",
                               STATIC "\"friction\": 0, \"collider_type\": \"chain\", "
                                      "\"points\": [[9,1],[4,1],[3,1],[2,1],[1,1],[-1,1]]");
    pn_entity box = lab_body(self, "box", SMALL "\"y\": 0.735, \"start_velocity\": [5, 0]");
    pn_entity ball =
        lab_body(self, "ball",
                 SMALL "\"collider_type\": \"circle\", \"radius\": 0.05, \"y\": 0.945, \"x\": 0.5, "
                       "\"start_velocity\": [20, 0]");
    lab_tick(self, 100);
    assert_near(pn_rigidbody_velocity(self->world, box).x, 5, 1e-3f);
    assert_near(pn_rigidbody_velocity(self->world, ball).x, 20, 1e-3f);
    lab_tick(self, 100);
    assert_int_equal(lab_count(self, floor, PNI_CALL_COLLISION_ENTER), 2);
    assert_int_equal(lab_count(self, floor, PNI_CALL_COLLISION_EXIT), 2);
}

static void a_loop_is_solid_from_both_sides_and_an_open_chain_has_a_gap(void** state)
{
    lab* self = *state;
    for (int loop = 0; loop < 2; loop++) {
        pn_entity pen = lab_body(
            self, "pen", STATIC "\"collider_type\": \"chain\", \"points\": [[-3,3],[-3,-3],[3,-3],[3,3]]");
        lab_rigidbody(self, pen)->loop = loop;
        pn_entity inside = lab_body(self, "inside", SMALL "\"y\": 0");
        pn_entity outside = lab_body(self, "outside", SMALL "\"y\": -5");
        lab_tick(self, 120);
        assert_near(y_of(self, outside), -3.25f, 0.02f);
        assert_true(loop ? fabsf(y_of(self, inside) - 2.75f) < 0.02f : y_of(self, inside) > 10);
        pn_entity_destroy(self->world, pen);
        pn_entity_destroy(self->world, outside);
    }
}

static void an_offset_moves_the_shape_and_the_centre_of_mass(void** state)
{
    lab* self = *state;
    pn_entity box =
        lab_body(self, "box", SMALL "\"gravity_scale\": 0, \"angular_friction\": 0, \"offset\": [2, 0]");
    lab_tick(self, 1);
    pn_ray_hit hit;
    assert_true(pn_raycast(self->world, (pn_vec2){-5, 0}, (pn_vec2){1, 0}, 20, PN_ALL_LAYERS, &hit));
    assert_near(hit.distance, 6.75f, 1e-5f);
    pn_rigidbody_set_angular_velocity(self->world, box, 180);
    lab_tick(self, 60);
    assert_near(pn_rigidbody_position(self->world, box).x, 4, 1e-3f);
}

static void a_shape_that_cannot_be_made_is_reported_and_falls_through(void** state)
{
    static const char* const cases[][2] = {
        {"\"polygon\"", "polygon collider of the Rigidbody of actor \"bad\" has no \"points\""},
        {"\"polygon\", \"points\": [[0,0],[1,1],[2,2]]", "has all its points in one line"},
        {"\"polygon\", \"points\": [[0,0],[1,1],[1,0],[0,2]]", "crosses or touches itself"},
        {"\"polygon\", \"points\": [[0,0],[0.0005,0],[0,0.0005]]", "is too small or too thin"},
        {"\"polygon\", \"points\": [[0,0],[1e20,0],[0,1]]", "is not within 100 km"},
        {"\"chain\", \"points\": [[0,0],[0.001,0]]", "has fewer than two points"},
    };
    lab* self = *state;
    lab_body(self, "floor", STATIC "\"y\": 2, \"width\": 9");
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        char* members = pni_format("\"has_trigger\": false, \"collider_type\": %s", cases[i][0]);
        pn_entity bad = lab_body(self, "bad", members);
        lab_tick(self, 60);
        assert_near(y_of(self, bad), 4.9817f, 1e-3f);
        assert_contains(self->fixture->log, cases[i][1]);
        free(members);
    }
}

static void a_one_way_collider_stops_only_what_lands_on_it(void** state)
{
    lab* self = *state;
    pn_entity ledge = lab_body(self, "ledge", STATIC "\"one_way\": true, \"width\": 20, \"height\": 0.2");
    pn_entity jumper = lab_body(self, "jumper", SMALL "\"y\": 1, \"start_velocity\": [0, -7]");
    pn_entity short_jumper =
        lab_body(self, "short", SMALL "\"x\": 2, \"y\": 1, \"start_velocity\": [0, -4.9]");
    pn_entity meteor = lab_body(self, "meteor", SMALL "\"x\": 4, \"y\": -9, \"start_velocity\": [0, 100]");
    pn_entity dart =
        lab_body(self, "dart", SMALL "\"x\": -11, \"gravity_scale\": 0, \"start_velocity\": [2, 0]");
    lab_tick(self, 120);
    assert_near(y_of(self, jumper), -0.35f, 0.02f);
    assert_near(y_of(self, meteor), -0.35f, 0.02f);
    assert_true(y_of(self, short_jumper) > 5);
    assert_vector(pn_rigidbody_velocity(self->world, dart), 2, 0);
    assert_int_equal(lab_count(self, ledge, PNI_CALL_COLLISION_ENTER), 2);
    assert_int_equal(lab_count(self, ledge, PNI_CALL_COLLISION_EXIT), 0);
    assert_true(pn_raycast(self->world, (pn_vec2){9, -1}, (pn_vec2){0, 1}, 2, PN_ALL_LAYERS, NULL));
    assert_false(pn_raycast(self->world, (pn_vec2){9, 1}, (pn_vec2){0, -1}, 2, PN_ALL_LAYERS, NULL));
}

static void a_ray_takes_the_pieces_of_a_polygon_for_one_shape(void** state)
{
    lab* self = *state;
    lab_body(self, "cup", STATIC CUP);
    lab_tick(self, 1);
    size_t count;
    const pn_ray_hit* hits =
        pn_raycast_all(self->world, (pn_vec2){5, 1}, (pn_vec2){-1, 0}, 20, PN_ALL_LAYERS, &count);
    assert_int_equal(count, 1);
    assert_near(hits->distance, 3, 1e-5f);
    assert_false(pn_raycast(self->world, (pn_vec2){1.5f, 0.5f}, (pn_vec2){-1, 1}, 20, PN_ALL_LAYERS, NULL));
}

static size_t in_circle(const lab* self, float x, float y, float radius)
{
    size_t count;
    pn_overlap_circle(self->world, (pn_vec2){x, y}, radius, PN_ALL_LAYERS, &count);
    return count;
}

static void areas_find_exactly_the_shapes_that_they_reach(void** state)
{
    lab* self = *state;
    pn_entity cup = lab_body(self, "cup", STATIC CUP);
    pn_entity ball = lab_body(self, "ball",
                              "\"body_type\": \"static\", \"x\": 5, \"layer\": 31, "
                              "\"collider_type\": \"circle\", \"trigger_type\": \"circle\"");
    lab_tick(self, 1);
    assert_int_equal(in_circle(self, 0, 1, 0.995f), 0);
    assert_int_equal(in_circle(self, 0, 1, 1.005f), 1);
    assert_int_equal(in_circle(self, 5.5f, 0.5f, 0.2f), 0);
    assert_int_equal(in_circle(self, 5.5f, 0.5f, 0.21f), 1);

    size_t count;
    assert_true(*pn_overlap_point(self->world, (pn_vec2){0, 2.5f}, 1, &count) == cup);
    const pn_entity* found =
        pn_overlap_box(self->world, (pn_vec2){3, 0}, (pn_vec2){1, 9}, 90, PN_ALL_LAYERS, &count);
    assert_true(count == 2 && found[0] == cup && found[1] == ball);
    found = pn_overlap_box(self->world, (pn_vec2){3, 0}, (pn_vec2){1e6f, 1e6f}, 0, 1u << 31, &count);
    assert_true(count == 1 && found[0] == ball);
    pn_overlap_box(self->world, (pn_vec2){3, 0}, (pn_vec2){1, 9}, 0, PN_ALL_LAYERS, &count);
    assert_int_equal(count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_concave_polygon_has_its_hollow_and_its_mass),
        LAB_TEST(a_shape_of_many_pieces_gives_one_enter_and_one_exit),
        LAB_TEST(a_loop_is_solid_from_both_sides_and_an_open_chain_has_a_gap),
        LAB_TEST(an_offset_moves_the_shape_and_the_centre_of_mass),
        LAB_TEST(a_shape_that_cannot_be_made_is_reported_and_falls_through),
        LAB_TEST(a_one_way_collider_stops_only_what_lands_on_it),
        LAB_TEST(a_ray_takes_the_pieces_of_a_polygon_for_one_shape),
        LAB_TEST(areas_find_exactly_the_shapes_that_they_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
