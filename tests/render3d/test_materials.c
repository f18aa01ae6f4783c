// Maps, transparency, the sky and fog.
#include "render3d/set.h"

#include <math.h>

#define BIG "'size': [8, 8, 1], "

static void make_image(const fixture* self, const char* name, pn_color color)
{
    pn_image_create(self->world, name, 1, 1, &color);
}

static void a_texture_stands_upright_and_repeats(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = canvas_scene(
        self, FROM_THE_FRONT MESH("", BIG "'texture': 'quarters', 'unlit': true, 'pixelated': true"));
    assert_filled(picture, RED, 60, 10, 40, 40);
    assert_filled(picture, YELLOW, 100, 50, 40, 40);
    picture =
        canvas_draw(self, "it = " IT("MeshRenderer") "; it.tiling = {2, 1}; it.texture_offset = {0, 0.5}");
    assert_pixel(picture, 70, 20, BLUE);
    assert_pixel(picture, 90, 20, YELLOW);
    assert_pixel(picture, 110, 80, RED);

    canvas_write_image(self, "other", 2, 2, GREEN);
    assert_filled(canvas_draw(self, "Assets.Alias('image', 'quarters', 'other')"), GREEN, 60, 10, 80, 80);
    make_image(self, "made", BLUE);
    assert_filled(canvas_draw(self, "it.texture = 'made'"), BLUE, 60, 10, 80, 80);
    make_image(self, "made", RED);
    assert_filled(canvas_draw(self, "Assets.Collect()"), RED, 60, 10, 80, 80);
    assert_string_equal(self->log, "");
}

static void a_fine_pattern_is_averaged_in_linear_light(void** state)
{
    const fixture* self = *state;
    pn_image_create(self->world, "stripes", 2, 2, (pn_color[]){BLACK, PN_WHITE, BLACK, PN_WHITE});
    const pni_image* picture = canvas_scene(
        self, FROM_THE_FRONT MESH("", BIG "'texture': 'stripes', 'unlit': true, 'tiling': [333, 333]"));
    for (int x = 70; x < 80; x++) {
        assert_float_equal(light_at(picture, x, 50), 0.5f, 0.02f);
    }
}

static void a_normal_map_tilts_toward_the_right_and_top_of_its_image(void** state)
{
    const fixture* self = *state;
    make_image(self, "right", (pn_color){218, 128, 218, 255});
    make_image(self, "up", (pn_color){128, 218, 218, 255});
    const struct {
        const char *map, *sun, *transform;
        float light;
    } cases[] = {
        {"right", "0, 45", "", 1},
        {"right", "0, -45", "", 0},
        {"up", "-45, 0", "", 1},
        {"up", "45, 0", "", 0},
        {"right", "0, -45", "'scale': [-1, 1, 1]", 1},
        {"up", "-45, 0", "'scale': [-1, 1, 1]", 1},
        {"right", "-45, 0", "'rotation': 90", 1},
    };
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        char* actors =
            pni_format(FROM_THE_FRONT SUN("[%s, 0]") MESH("%s", BIG "'roughness': 1, 'normal_map': '%s'"),
                       cases[i].sun, cases[i].transform, cases[i].map);
        assert_light(canvas_scene(self, actors), 100, 50, cases[i].light);
        free(actors);
    }
}

#define WHITE_SKY                                                                                  \
    "{'components': {'Light': {'intensity': 0}, 'Sky': {'top_color': '#ffffff', 'horizon_color': " \
    "'#ffffff', 'ground_color': '#ffffff', 'ambient': 0.5}}},"

static void each_map_is_read_from_its_own_channel(void** state)
{
    const fixture* self = *state;
    make_image(self, "white", PN_WHITE);
    make_image(self, "dim", (pn_color){64, 255, 0, 255});
    make_image(self, "glow", (pn_color){0, 0, 150, 255});
    const pni_image* picture = canvas_scene(
        self, FROM_THE_FRONT WHITE_SKY MESH(
                  "", BIG "'color': '#ffff00', 'metallic': 1, 'metallic_roughness_map': 'dim',"
                          "'occlusion_map': 'white', 'emissive_map': 'glow', 'emissive_strength': 0"));
    assert_float_equal(light_at(picture, 100, 50), 0.5f, 0.01f);
    assert_float_equal(pni_linear_of(pixel_at(picture, 100, 50).b), 0.5f * 0.04f,
                       0.004f); // the gloss of no metal
    picture = canvas_draw(
        self, "it = " IT("MeshRenderer") "; it.metallic_roughness_map = 'white'; it.occlusion_map = 'dim'");
    assert_about(pixel_at(picture, 100, 50), (pn_color){pni_channel_of(0.125f), pni_channel_of(0.125f), 0});
    assert_in_range(pixel_at(canvas_draw(self, "it.emissive_strength = 1"), 100, 50).b, 148, 152);
}

#define PANE(z, color) MESH("'position': [0, 0, " z "]", "'unlit': true, 'color': '" color "'")

static void what_is_blended_is_drawn_from_far_to_near(void** state)
{
    const fixture* self = *state;
    const pni_image* picture =
        canvas_scene(self, FROM_THE_FRONT PANE("4", "#ff000080") PANE("0", "#0000ff80") PANE("2", "#00ff0080")
                               PANE("-4", "#ffffff80") PANE("-2", "#000000"));
    assert_about(pixel_at(picture, 100, 50),
                 (pn_color){pni_channel_of(0.5f), pni_channel_of(0.25f), pni_channel_of(0.125f)});
    assert_int_equal(pn_render_stats_of(self->world).draw_calls, 2);
    picture = canvas_draw(self, IT("MeshRenderer") ".alpha_mode = 'add'");
    assert_about(pixel_at(picture, 100, 50),
                 (pn_color){pni_channel_of(0.5f), pni_channel_of(0.5f), pni_channel_of(0.25f)});
    assert_pixel(canvas_draw(self, IT("MeshRenderer") ".alpha_mode = 'opaque'"), 100, 50, RED);
}

static void a_hole_in_a_texture_lets_sight_and_light_through(void** state)
{
    const fixture* self = *state;
    pn_image_create(self->world, "leaf", 2, 1, (pn_color[]){GREEN, {0}});
    const pni_image* picture =
        canvas_scene(self, FROM_ABOVE SUN("[-45, -90, 0]") FLOOR MESH(
                               "'position': [0, 5, 0]",
                               "'mesh': 'plane', 'size': [4, 0, 4], 'texture': 'leaf', 'unlit': true"));
    assert_pixel(picture, 98, 50, GREEN); // and no dark fringe
    assert_light(picture, 110, 50, sqrtf(0.5f));
    assert_pixel(picture, 140, 50, BLACK);
    assert_light(picture, 160, 50, sqrtf(0.5f));
}

static void a_back_is_seen_only_if_it_is_double_sided(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = canvas_scene(
        self, FROM_THE_FRONT SUN("[0, 0, 0]")
                  MESH("'rotation': [-90, 0, 0], 'scale': [-4, 0, 4]", "'mesh': 'plane', 'roughness': 1"));
    assert_int_equal(pixels_of(picture, BLACK).count, 0);
    assert_light(canvas_draw(self, IT("MeshRenderer") ".double_sided = true"), 100, 50, 1);
    assert_string_equal(self->log, "");
}

static void each_submesh_may_have_a_material(void** state)
{
    const fixture* self = *state;
    const pni_image* picture = canvas_scene(self, FROM_THE_FRONT MESH("", "'enabled': false"));
    assert_int_equal(pixels_of(picture, BLACK).count, 0);
    picture = canvas_draw(
        self, "Mesh.Create('pair', {positions = {{0, 0}, {4, 0}, {0, 4}, {-4, 0}}, indices = {1, 2, 3, 1, 3, "
              "4}, submeshes = {1, 1},\n"
              "  colors = {'#ffff00', '#ffff00', '#ffff00', '#ffff00'}})\n"
              "it = " IT("MeshRenderer") "; it.mesh = 'pair'; it.unlit = true; it.enabled = true\n"
                                         "it.materials = {{submesh = 1, color = '#ff00ff', unlit = true}}");
    assert_pixel(picture, 110, 40, YELLOW);
    assert_pixel(picture, 90, 40, RED);
    picture =
        canvas_draw(self, "it.materials = {}; Mesh.Create('pair', {positions = {{0, 0}, {0, -4}, {4, 0}}})");
    assert_pixel(picture, 110, 40, BLACK);
    assert_pixel(picture, 110, 60, PN_WHITE);
    assert_string_equal(self->log, "");
}

static const pn_color face_colors[] = {{255, 0, 0, 255},   {0, 255, 255, 255}, {0, 255, 0, 255},
                                       {255, 0, 255, 255}, {0, 0, 255, 255},   {255, 255, 0, 255}};

// `cells` has the number of a face for each, in reading order.
static void make_layout(const fixture* self, const char* name, int columns, int rows, const char* cells)
{
    enum {
        SIDE = 8
    };
    pn_color pixels[32 * SIDE * SIDE];
    for (int i = 0; i < columns * rows * SIDE * SIDE; i++) {
        pixels[i] = face_colors[cells[i / (columns * SIDE * SIDE) * columns + i / SIDE % columns] - '0'];
    }
    pn_image_create(self->world, name, columns * SIDE, rows * SIDE, pixels);
}

static void every_layout_of_a_sky_puts_each_face_in_its_direction(void** state)
{
    const fixture* self = *state;
    make_layout(self, "cross", 4, 3, "020014050300");
    make_layout(self, "row", 6, 1, "012345");
    make_layout(self, "column", 1, 6, "012345");
    make_layout(self, "panorama", 8, 4, "22222222511440055114400533333333");
    for (int i = 0; i < 6; i++) {
        make_image(self, (char[]){(char)('a' + i), 0}, face_colors[i]);
    }
    canvas_actor(self, "'Camera3D': {}, 'Sky': {}");
    const char* const skies[] = {"image = 'cross'", "image = 'row'", "image = 'column'", "image = 'panorama'",
                                 "faces = {'a', 'b', 'c', 'd', 'e', 'f'}"};
    const char* const turns[] = {"0, -90", "0, 90", "90, 0", "-90, 0", "0, 0", "0, 180"};
    for (size_t i = 0; i < PNI_COUNT(skies) * 6; i++) {
        char* lua = pni_format(IT("Sky") ".%s; Actor.Find('it').transform.rotation = {%s, 0}", skies[i / 6],
                               turns[i % 6]);
        pn_color seen = pixel_at(canvas_draw(self, lua), 100, 50);
        assert_true(abs(seen.r - face_colors[i % 6].r) + abs(seen.g - face_colors[i % 6].g) +
                        abs(seen.b - face_colors[i % 6].b) <
                    90);
        free(lua);
    }
    assert_string_equal(self->log, "");

    // The front is not mirrored.
    canvas_write_image(self, "odd", 5, 3, RED);
    pn_image_create(self->world, "e", 2, 2, (pn_color[]){RED, GREEN, BLUE, YELLOW});
    const pni_image* picture = canvas_draw(self, "Actor.Find('it').transform.rotation = {0, 0, 0}\n" IT(
                                                     "Sky") ".faces = {'e', 'e', 'e', 'e', 'e', 'e'}");
    assert_true(pixel_at(picture, 57, 6).r > 240 && pixel_at(picture, 57, 6).g < 40 &&
                pixel_at(picture, 143, 6).g > 240);

    canvas_draw(self, IT("Sky") ".faces = {'e'}");
    assert_contains(self->log, "a Sky needs 6 faces, not 1");
    canvas_draw(self, IT("Sky") ".faces = {'e', 'e', 'e', 'e', 'a', 'e'}");
    assert_contains(self->log, "squares of one size, and \"a\" is 1 x 1");
    canvas_draw(self, "sky = " IT("Sky") "; sky.faces = {}; sky.image = 'odd'");
    assert_contains(self->log, "resources/images/odd.png: warning: a Sky's image is a panorama");
}

static void the_sky_lights_what_faces_it_and_metal_mirrors_it(void** state)
{
    const fixture* self = *state;
    const pni_image* picture =
        canvas_scene(self, FROM_THE_FRONT MESH("", "'mesh': 'sphere', 'size': [9, 9, 9], 'roughness': "
                                                   "1") "{'components': {'Light': {'intensity': 0}, "
                                                        "'Sky': {'top_color': '#ff0000', "
                                                        "'horizon_color': '#000000', 'ground_color': "
                                                        "'#0000ff', 'ambient': 1}}}");
    pn_color top = pixel_at(picture, 100, 8);
    pn_color bottom = pixel_at(picture, 100, 92);
    assert_true(top.r > 200 && top.b < 50 && bottom.b > 200 && bottom.r < 50);
    assert_true(pixel_at(picture, 100, 50).r > 100);
    picture = canvas_draw(self, "sky = Actor.Find(''):GetComponent('Sky'); sky.ambient_color = '#00c800'");
    assert_about(pixel_at(picture, 100, 8), (pn_color){0, 200, 0});
    canvas_draw(self, "sky.ambient_color = '#00000000'");
    picture = canvas_draw(self, "it = " IT("MeshRenderer") "; it.metallic = 1; it.roughness = 0");
    assert_in_range(pixel_at(picture, 100, 49).r, 0, 30); // the horizon behind the camera
    assert_about(pixel_at(picture, 100, 50 - 32), RED);   // at 45 degrees, straight up
}

static void fog_follows_its_formulas(void** state)
{
    const fixture* self = *state;
    canvas_scene(self,
                 FROM_THE_FRONT "{'name': 'it', 'transform': {'position': [0, 0, -0.5]}, 'components': {"
                                "'MeshRenderer': {'unlit': true, 'color': '#000000'}, 'Fog': {'color': "
                                "'#ffffff', 'start': 10, 'end': 50, 'density': 0.05}}}");
    assert_float_equal(light_at(canvas_draw(self, "fog = " IT("Fog")), 100, 50), 0.25f, 0.01f);
    assert_float_equal(light_at(canvas_draw(self, "fog.kind = 'exponential'"), 100, 50), 1 - expf(-0.5f),
                       0.01f);
    assert_float_equal(light_at(canvas_draw(self, "fog.kind = 'exponential_squared'"), 100, 50),
                       1 - expf(-0.25f), 0.01f);
    assert_pixel(canvas_draw(self, "fog.enabled = false"), 100, 50, BLACK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_texture_stands_upright_and_repeats),
        CANVAS_TEST(a_fine_pattern_is_averaged_in_linear_light),
        CANVAS_TEST(a_normal_map_tilts_toward_the_right_and_top_of_its_image),
        CANVAS_TEST(each_map_is_read_from_its_own_channel),
        CANVAS_TEST(what_is_blended_is_drawn_from_far_to_near),
        CANVAS_TEST(a_hole_in_a_texture_lets_sight_and_light_through),
        CANVAS_TEST(a_back_is_seen_only_if_it_is_double_sided),
        CANVAS_TEST(each_submesh_may_have_a_material),
        CANVAS_TEST(every_layout_of_a_sky_puts_each_face_in_its_direction),
        CANVAS_TEST(the_sky_lights_what_faces_it_and_metal_mirrors_it),
        CANVAS_TEST(fog_follows_its_formulas),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
