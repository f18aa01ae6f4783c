// Which faces are lit and how much, and where shadows fall.
#include "render3d/lighting.h"
#include "render3d/set.h"

#include <math.h>

static void a_first_cube_shows_up_lit(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = canvas_actor(self, "'MeshRenderer': {}");
    pn_vec3 top = pn_camera3d_project(self->world, 0, (pn_vec3){0, 0.5f, 0});
    assert_true(light_at(picture, 100, (int)top.y) > light_at(picture, 100, 52) + 0.15f);
    assert_true(light_at(picture, 100, 52) > 0.4f);
    assert_pixel(picture, 70, 50, BLACK);

    // A light that is switched off leaves it in the dark, not under the default sun.
    picture = canvas_actor(self, "'MeshRenderer': {}, 'Light': {'enabled': false}");
    assert_true(light_at(picture, 100, 52) < 0.3f);
    assert_string_equal(self->log, "");
}

static void a_face_is_as_bright_as_the_cosine_of_the_light(void** state)
{
    const fixture* self = *state;
    const pni_image* picture =
        canvas_scene(self, FROM_THE_FRONT SUN("[0, 30, 0]")
                               MESH("'rotation': [0, -45, 0], 'scale': [4, 4, 4]", "'roughness': 1"));
    assert_light(picture, 115, 50, cosf(pni_radians(15)));
    assert_light(picture, 85, 50, cosf(pni_radians(75)));
    picture = canvas_draw(self, "Actor.Find('sun').transform.rotation = {0, 60, 0}");
    assert_pixel(picture, 85, 50, BLACK);
    picture = canvas_draw(self, "Actor.Find('sun'):GetComponent('Light').intensity = 0.5");
    assert_light(picture, 115, 50, cosf(pni_radians(15)) / 2);
    picture = canvas_draw(self, "Actor.Find('eye'):GetComponent('Camera3D').exposure = 0.5");
    assert_light(picture, 115, 50, cosf(pni_radians(15)) / 4);
}

// Along the middle row, the first pixel from `x` on that is on the other side of half of `lit`.
static int next_edge(const pni_image* picture, int x, float lit)
{
    bool is_dark = light_at(picture, x, 50) < lit / 2;
    while (x < CANVAS_WIDTH && (light_at(picture, x, 50) < lit / 2) == is_dark) {
        x++;
    }
    return x;
}

#define SLAB MESH("'position': [0, 3, 0]", "'size': [2, 0.01, 2], 'roughness': 1")

static void the_sun_casts_a_shadow_as_far_as_the_height_at_45_degrees(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = canvas_scene(self, FROM_ABOVE SUN("[-45, -90, 0]") FLOOR SLAB);
    assert_in_range(next_edge(picture, 0, 0.7f), 119, 122);
    assert_in_range(next_edge(picture, 130, 0.7f), 138, 141);
    assert_pixel(picture, 130, 50, BLACK);
    assert_light(picture, 130, 65, sqrtf(0.5f));
    assert_light(canvas_draw(self, IT("MeshRenderer") ".cast_shadows = false"), 130, 50, sqrtf(0.5f));
    picture = canvas_draw(
        self, IT("MeshRenderer") ".cast_shadows = true\n"
                                 "Actor.Find('floor'):GetComponent('MeshRenderer').receive_shadows = false");
    assert_light(picture, 130, 50, sqrtf(0.5f));
}

static void an_orthographic_camera_that_stands_far_back_sees_shadows(void** state)
{
    const fixture* self = *state;
    canvas_scene(self, FROM_ABOVE SUN("[-45, -90, 0]") FLOOR SLAB);
    const pni_image* picture = canvas_draw(self, "Actor.Find('eye').transform.y = 150");
    assert_in_range(next_edge(picture, 0, 0.7f), 116, 124);
    assert_pixel(picture, 130, 50, BLACK);
    picture = canvas_draw(self, "Actor.Find('sun'):GetComponent('Light').shadow_distance = 50");
    assert_light(picture, 130, 50, sqrtf(0.5f));
}

static void what_is_out_of_view_casts_a_shadow_into_it(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = canvas_scene(self, FROM_ABOVE SUN("[-45, -90, 0]") FLOOR MESH(
                                                      "'position': [-150, 150, 0]", "'size': [2, 0.01, 2]"));
    assert_pixel(picture, 100, 50, BLACK);
    assert_int_equal(pn_render_stats_of(self->world).culled, 1);
}

static void no_surface_shadows_itself_at_any_slope_or_distance(void** state)
{
    const fixture* self = *state;
    canvas_scene(
        self,
        "{'transform': {'position': [0, 2, 0], 'rotation': [-20, 0, 0]}, 'components': {'Camera3D': {}}},"
        "{'components': {'MeshRenderer': {'mesh': 'plane', 'size': [400, 0, 400]}}},"
        "{'name': 'it', 'components': {'Light': {'range': 30, 'angle': 150}}}");
    for (int i = 0; i < 9; i++) {
        char* lua =
            pni_format("light = " IT("Light") "; light.kind = '%s'; light.cast_shadows = false\n"
                                              "light.actor.transform.position = {1, %d, -4}\n"
                                              "light.actor.transform.rotation = {%d, 50, 0}",
                       (const char*[]){"directional", "point", "spot"}[i / 3], 1 + i % 3, -5 - 40 * (i % 3));
        pn_color* unshadowed = copy_of(canvas_draw(self, lua));
        assert_int_equal(differences_from(unshadowed, canvas_draw(self, "light.cast_shadows = true")), 0);
        assert_true(pn_render_stats_of(self->world).shadow_draw_calls > 0);
        free(lua);
    }
}

static void every_cascade_has_the_shadow_in_its_place(void** state)
{
    const fixture* self = *state;
    canvas_scene(
        self,
        "{'name': 'eye', 'transform': {'rotation': [-90, 0, 0]}, 'components': {'Camera3D': {'fov': 90},"
        "'Sky': {'ambient': 0}}}," SUN("[-45, -90, 0]")
            MESH("", "'size': [0.4, 0.001, 0.4]") "{'components': {'MeshRenderer': {'mesh': 'plane', 'size': "
                                                  "[400, 0, 400], 'roughness': 1}}}");
    for (int height = 2; height <= 48; height = height * 3 / 2) {
        // The shadow reaches from 0.7 to 0.3 of the height left of the middle.
        char* lua =
            pni_format("h = %d; Actor.Find('eye').transform.y = h\n"
                       "it = Actor.Find('it').transform; it.position = {-h, h / 2, 0}; it.scale = {h, 1, h}",
                       height);
        const pni_image* picture = canvas_draw(self, lua);
        assert_in_range(next_edge(picture, 30, 0.7f), 64, 67);
        assert_in_range(next_edge(picture, 75, 0.7f), 83, 86);
        free(lua);
    }
}

#define LAMP(fields)                                                                                 \
    "{'name': 'lamp', 'transform': {'position': [0, 6, 0], 'rotation': [-90, 0, 0]}, 'components': " \
    "{'Light': {" fields "}}},"

static float lamp_light(float x, float range)
{
    float near = 1 - (36 + x * x) / (range * range);
    return near * near * 6 / sqrtf(36 + x * x);
}

static void a_point_light_fades_with_distance_and_a_spot_with_angle(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = canvas_scene(self, FROM_ABOVE FLOOR LAMP("'kind': 'point', 'range': 11"));
    for (int x = 100; x < 190; x += 15) {
        assert_light(picture, x, 50, lamp_light((float)(x - 100) / 10, 11));
    }
    assert_pixel(picture, 194, 50, BLACK);

    picture =
        canvas_scene(self, FROM_ABOVE FLOOR LAMP("'kind': 'spot', 'range': 20, 'angle': 60, 'softness': 0"));
    assert_light(picture, 132, 50, lamp_light(3.2f, 20));
    assert_in_range(next_edge(picture, 100, 0.5f), 134, 136); // 6 tan 30
}

static void lamps_cast_shadows_by_similar_triangles(void** state)
{
    const fixture* self = *state;
    const char* const lamps[] = {LAMP("'kind': 'point', 'range': 100"),
                                 LAMP("'kind': 'spot', 'range': 100, 'angle': 130")};
    for (size_t i = 0; i < PNI_COUNT(lamps); i++) {
        char* actors =
            pni_format(FROM_ABOVE FLOOR "%s" MESH("'position': [3, 3, 0]", "'size': [1, 0.01, 2]"), lamps[i]);
        const pni_image* picture = canvas_scene(self, actors);
        assert_in_range(next_edge(picture, 140, 0.7f), 149,
                        152); // and it crosses from one face of the cube to the next
        assert_in_range(next_edge(picture, 155, 0.6f), 168, 171);
        free(actors);
    }
}

static void a_point_light_casts_every_way_and_shines_out_of_its_bulb(void** state)
{
    const fixture* self = *state;
    canvas_scene(self, "{'name': 'rig', 'children': [" FROM_ABOVE FLOOR MESH(
                           "'position': [1.5, 3, 0]",
                           "'size': [1, 0.01, 1]") "{'transform': {'position': [0, 6, 0]}, 'components': "
                                                   "{'Light': {'kind': 'point', 'range': 100},"
                                                   "'MeshRenderer': {'mesh': 'sphere'}}}]}");
    const char* const turns[] = {"0, 0, 0", "90, 0, 0", "180, 0, 0", "270, 0, 0", "0, 0, 90", "0, 0, 270"};
    for (size_t i = 0; i < PNI_COUNT(turns); i++) {
        char* lua = pni_format("Actor.Find('rig').transform.rotation = {%s}", turns[i]);
        const pni_image* picture = canvas_draw(self, lua);
        assert_pixel(picture, 130, 50, BLACK);
        assert_light(picture, 70, 50, lamp_light(3, 100));
        free(lua);
    }
}

// A point light takes six maps, so the ninth has none. The other eight would need an atlas of 32,768 pixels.
static void shadow_maps_past_the_limit_go_without_and_the_rest_shrink(void** state)
{
    const fixture* self = *state;
    assert_true(pn_script_run(
        self->world,
        "for i = 1, 9 do\n"
        "  local light = Actor.Create('lamp'):AddComponent('Light'); light.actor.transform.z = -i\n"
        "  light.kind, light.cast_shadows, light.shadow_size = 'point', true, 4096\n"
        "end"));
    fixture_tick(self, 1);
    pni_placer3d placer = {0};
    pni_placer3d_begin(&placer, self->world);
    pni_lighting* lighting = pni_alloc(sizeof *lighting);
    pni_lens lens = {
        pni_pose_toward((pn_vec3){0}, (pn_vec3){0, 0, -1}, (pn_vec3){0, 1, 0}), {1, 1}, 0.1f, 100};
    pni_lighting_arrange(lighting, &placer, lens, 8192);
    assert_int_equal(lighting->map_count, 48);
    assert_int_equal(lighting->lamps[7].map_count, 6);
    assert_int_equal(lighting->lamps[8].map_count, 0);
    assert_int_equal(lighting->atlas_side, 8192);
    assert_float_equal(lighting->maps[47].side * 8192, 1024, 0);
    pni_lighting_free(lighting);
    free(lighting);
    pni_placer3d_free(&placer);
}

static void of_too_many_lights_the_nearest_shine(void** state)
{
    const fixture* self = *state;
    canvas_scene(self, FROM_ABOVE FLOOR);
    const pni_image* picture = canvas_draw(
        self, "for i = 39, 0, -1 do\n"
              "  local lamp = Actor.Create('lamp'); lamp.transform.position = {i * 0.25, 0.05, 0}\n"
              "  local light = lamp:AddComponent('Light'); light.kind = 'point'; light.range = 0.15; "
              "light.intensity = 9\n"
              "end");
    assert_true(light_at(picture, 100 + 75, 50) > 0.5f); // the 31st
    assert_pixel(picture, 100 + 85, 50, BLACK);          // the 35th
    assert_string_equal(self->log, "");
}

static void a_mirrored_or_stretched_mesh_is_lit_like_its_twin(void** state)
{
    const fixture* self = *state;
    const char* const twins[] = {
        MESH("'scale': [-6, 2, 4]", "'mesh': 'sphere', 'segments': 128"),
        MESH("'scale': [-6, -2, 4]", "'mesh': 'sphere', 'segments': 128"),
        MESH("'scale': [-6, -2, -4]", "'mesh': 'sphere', 'segments': 128"),
        MESH("", "'mesh': 'sphere', 'segments': 128, 'size': [6, 2, 4]"),
        "{'transform': {'scale': [3, 2, -4]}, 'children': [" MESH(
            "'scale': [1, 1, 2], 'rotation': [0, 90, 0]", "'mesh': 'sphere', 'segments': 128") "]}",
        "{'transform': {'scale': [-6, 1, 4]}, 'components': {'InstancedMesh': {'mesh': 'sphere', 'segments': "
        "128, "
        "'instances': [{'scale': [1, 2, 1]}]}}}",
    };
    for (size_t i = 0; i < PNI_COUNT(twins); i++) {
        const pni_image* picture =
            canvas_scene(self, FROM_THE_FRONT SUN("[-90, 0, 0]")
                                   MESH("'scale': [6, 2, 4]", "'mesh': 'sphere', 'segments': 128"));
        pn_color* first = copy_of(picture);

        // At 0.55 of its height, the ellipse's normal is along (0.55 / 1, 0.835 / 2).
        assert_float_equal(light_at(picture, 100, 44), 0.8f, 0.06f);
        char* actors = pni_format(FROM_THE_FRONT SUN("[-90, 0, 0]") "%s", twins[i]);
        assert_in_range(differences_from(first, canvas_scene(self, actors)), 0, 12);
        free(actors);
    }
}

static void tone_mapping_keeps_dim_colours_and_eases_bright_ones(void** state)
{
    const fixture* self = *state;
    canvas_scene(self, FROM_THE_FRONT SUN("[0, 180, 0]") MESH("", "'emissive': [200, 100, 50]"));
    const pni_image* picture =
        canvas_draw(self, "eye = Actor.Find('eye'):GetComponent('Camera3D'); eye.tone_mapping = 'neutral'");
    assert_about(pixel_at(picture, 100, 50), (pn_color){200, 100, 50});
    pn_color eased = pixel_at(canvas_draw(self, IT("MeshRenderer") ".emissive_strength = 2"), 100, 50);
    pn_color filmic = pixel_at(canvas_draw(self, "eye.tone_mapping = 'filmic'"), 100, 50);
    pn_color cut = pixel_at(canvas_draw(self, "eye.tone_mapping = 'none'"), 100, 50);
    assert_about(
        cut, (pn_color){255, pni_channel_of(2 * pni_linear_of(100)), pni_channel_of(2 * pni_linear_of(50))});
    assert_in_range(eased.r, 240, 250);
    assert_in_range(filmic.r, 225, 239);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_first_cube_shows_up_lit),
        CANVAS_TEST(a_face_is_as_bright_as_the_cosine_of_the_light),
        CANVAS_TEST(the_sun_casts_a_shadow_as_far_as_the_height_at_45_degrees),
        CANVAS_TEST(an_orthographic_camera_that_stands_far_back_sees_shadows),
        CANVAS_TEST(what_is_out_of_view_casts_a_shadow_into_it),
        CANVAS_TEST(no_surface_shadows_itself_at_any_slope_or_distance),
        CANVAS_TEST(every_cascade_has_the_shadow_in_its_place),
        CANVAS_TEST(a_point_light_fades_with_distance_and_a_spot_with_angle),
        CANVAS_TEST(lamps_cast_shadows_by_similar_triangles),
        CANVAS_TEST(a_point_light_casts_every_way_and_shines_out_of_its_bulb),
        CANVAS_TEST(shadow_maps_past_the_limit_go_without_and_the_rest_shrink),
        CANVAS_TEST(of_too_many_lights_the_nearest_shine),
        CANVAS_TEST(a_mirrored_or_stretched_mesh_is_lit_like_its_twin),
        CANVAS_TEST(tone_mapping_keeps_dim_colours_and_eases_bright_ones),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
