// Pictures of terrain.
#include "../render/scenery.h"
#include "base/numbers.h"
#include "pinion/draw.h"
#include "pinion/terrain.h"
#include "render/renderer.h"

#include <math.h>

// From above, a metre is ten pixels, the origin is at the pixel (100, 50), and +Z is down.
#define FROM_ABOVE                                                                     \
    "{'name': 'eye', 'transform': {'position': [0, 20, 0], 'rotation': [-90, 0, 0]}, " \
    "'components': {'Camera3D': {'projection': 'orthographic', 'tone_mapping': 'none'}}}"

#define SUN(rotation, shadows)                                                                         \
    "{'transform': {'rotation': " rotation                                                             \
    "}, 'components': {'Light': {'cascades': 1, 'cast_shadows': " #shadows "}, 'Sky': {'ambient': 0, " \
    "'visible': false}}}"

#define NOON SUN("[-90, 0, 0]", false)
#define LAND(fields) "{'name': 'land', 'components': {'Terrain': {'roughness': 1, " fields "}}}"

static pn_entity start(const fixture* self, const char* actors)
{
    canvas_write_image(self, "white", 2, 2, PN_WHITE);
    canvas_scene(self, actors);
    canvas_draw(self, "Window.Set('msaa', 0) actor, eye = Actor.Find('land'), Actor.Find('eye') "
                      "land = actor:GetComponent('Terrain')");
    return pn_actor_find(self->world, "land");
}

// Rough and smooth stretches lie side by side, so that neighbours are several levels apart.
static void roughen(const fixture* self, pn_entity land, int32_t stretch)
{
    pn_terrain_area all = pn_terrain_samples(self->world, land);
    float* samples = pni_alloc((size_t)all.columns * (size_t)all.rows * sizeof *samples);
    uint64_t seed = 5;
    for (int32_t i = 0; i < all.columns * all.rows; i++) {
        uint64_t place =
            pni_mix((uint64_t)(i % all.columns / stretch), (uint64_t)(i / all.columns / stretch));
        samples[i] = pni_random_between(&seed, 0, place % 16 == 0 ? 1 : 0.1f);
    }
    pn_terrain_set_samples(self->world, land, all, samples);
    free(samples);
}

static int count_empty(const pni_image* picture)
{
    return CANVAS_WIDTH * CANVAS_HEIGHT - pixels_of(picture, BLACK).count;
}

static size_t chunks_drawn(const fixture* self)
{
    return pn_render_stats_of(self->world).instances;
}

static void no_crack_opens_between_levels_of_detail(void** state)
{
    const fixture* self = *state;
    pn_entity land =
        start(self, LAND("'columns': 700, 'rows': 450, 'size': [700, 6, 450], 'max_error': 3") //
              ", {'name': 'eye', 'components': {'Camera3D': {'fov': 30}, 'Light': {'cast_shadows': "
              "false}, 'Fog': {'end': 1}, 'Sky': {'visible': false}}}");
    roughen(self, land, 20);
    size_t coarse = 0;
    for (int turn = 0; turn < 8; turn++) {
        char* lua = pni_format("eye.transform.rotation = {-55, %d, 0} "
                               "eye.transform:Teleport(eye.transform:GetForward() * -110)",
                               turn * 45 + 10);
        assert_int_equal(count_empty(canvas_draw(self, lua)), 0);
        coarse = chunks_drawn(self);
        free(lua);
    }
    canvas_draw(self, "land.max_error = 0");
    assert_in_range(coarse, 4, chunks_drawn(self) * 3 / 4);
}

static int skyline_at(const pni_image* picture, int x)
{
    int y = 0;
    while (y < CANVAS_HEIGHT && pixel_at(picture, x, y).b == 0) {
        y++;
    }
    return y;
}

static void a_coarse_level_keeps_the_skyline_within_its_error(void** state)
{
    const fixture* self = *state;
    pn_entity land =
        start(self, LAND("'columns': 530, 'rows': 200, 'size': [200, 40, 200], 'max_error': 0") //
              ", {'name': 'eye', 'transform': {'position': [0, 30, 200], 'rotation': [-5, 0, 0]}, "
              "'components': {'Fog': {'end': 1}, 'Camera3D': {'projection': 'orthographic', "
              "'size': 100}}}, " NOON);
    pn_terrain_raise(self->world, land, (pn_vec3){-30, 0, 0}, 50, 40);
    pn_terrain_raise(self->world, land, (pn_vec3){91, 0, 7}, 3, 30);
    const pni_image* picture = canvas_draw(self, "");
    size_t fine = chunks_drawn(self);
    int skyline[CANVAS_WIDTH];
    for (int x = 0; x < CANVAS_WIDTH; x++) {
        skyline[x] = skyline_at(picture, x);
    }
    assert_in_range(skyline[70], 22, 23); // 50 - (10 cos 5 + 200 sin 5)
    picture = canvas_draw(self, "land.max_error = 2");
    assert_in_range(chunks_drawn(self), 2, fine / 4);
    for (int x = 0; x < CANVAS_WIDTH; x++) {
        assert_in_range(abs(skyline_at(picture, x) - skyline[x]), 0, 2);
    }
}

static void assert_water_is_where_queries_say(const fixture* self, pn_entity land, const char* lua)
{
    const pni_image* picture = canvas_draw(self, lua);
    int dry = 0;
    for (int i = 0; i < CANVAS_WIDTH * CANVAS_HEIGHT; i++) {
        int x = i % CANVAS_WIDTH;
        int y = i / CANVAS_WIDTH;
        float height = pn_terrain_height(self->world, land, ((float)x - 99.5f) / 10, ((float)y - 49.5f) / 10);
        if (fabsf(height - 1) > 0.01f) {
            assert_int_equal(pixel_at(picture, x, y).g > 0, height > 1);
            dry += height > 1;
        }
    }
    assert_in_range(dry, 2000, 18000);
}

static void the_drawn_triangles_are_those_of_the_queries(void** state)
{
    const fixture* self = *state;
    pn_entity land = start(
        self, FROM_ABOVE "," NOON "," LAND("'columns': 7, 'rows': 6, 'size': [30, 2, 30], 'max_error': 0") //
        ", {'transform': {'position': [0, 1, 0]}, 'components': {'MeshRenderer': {'mesh': 'plane', "
        "'size': [40, 0, 40], 'unlit': true, 'color': '#0000ff', 'cast_shadows': false}}}");
    uint64_t seed = 1;
    for (int32_t i = 0; i < 7 * 6; i++) {
        pn_terrain_set_samples(self->world, land, (pn_terrain_area){i % 7, i / 7, 1, 1},
                               (float[]){pni_random_between(&seed, 0, 1)});
    }
    assert_water_is_where_queries_say(self, land, "");
    assert_water_is_where_queries_say(self, land,
                                      "actor.transform.scale = {-1, 1.2, 0.9} "
                                      "actor.transform.rotation = {3, 40, 0}");
}

static void an_edit_is_drawn_as_a_fresh_terrain_would_be(void** state)
{
    const fixture* self = *state;
    start(self, FROM_ABOVE "," SUN("[-40, 30, 0]", false) "," LAND("'size': [16, 2, 8]"));
    size_t size = sizeof(pn_color) * CANVAS_WIDTH * CANVAS_HEIGHT;
    pn_color* flat = memcpy(pni_alloc(size), canvas_draw(self, "")->pixels, size);
    const pni_image* picture = canvas_draw(self, "land:Raise({3, 0, 1}, 2, 2) land:SetSample(32, 16, 1)");
    pn_color* edited = memcpy(pni_alloc(size), picture->pixels, size);
    assert_memory_not_equal(edited, flat, size);
    assert_memory_equal(canvas_draw(self, "copy = actor:Clone() Actor.Destroy(actor)")->pixels, edited, size);
    assert_memory_equal(canvas_draw(self, "copy:GetComponent('Terrain'):Reset()")->pixels, flat, size);
    free(flat);
    free(edited);
}

// A rough surface under a light of 1 shows its own colour, but for a little gloss and the tone mapping.
static void assert_shows(pn_color actual, int red, int green, int blue)
{
    const int channels[][2] = {{actual.r, red}, {actual.g, green}, {actual.b, blue}};
    for (size_t i = 0; i < PNI_COUNT(channels); i++) {
        assert_in_range(channels[i][0], PNI_MAX(channels[i][1] - 10, 0), PNI_MAX(channels[i][1] + 6, 32));
    }
}

static void the_blend_map_shares_the_ground_among_the_details(void** state)
{
    const fixture* self = *state;
    const pn_color stripes[] = {BLACK, RED, GREEN, BLUE, {128, 0, 0, 255}, YELLOW};
    pn_color shares[60];
    for (size_t i = 0; i < PNI_COUNT(shares); i++) {
        shares[i] = stripes[i / 10];
    }
    pn_image_create(self->world, "shares", 60, 1, shares);
    canvas_write_image(self, "red", 2, 2, RED);
    canvas_write_image(self, "green", 2, 2, GREEN);
    canvas_write_image(self, "blue", 2, 2, BLUE);
    start(self, FROM_ABOVE "," NOON
                           "," LAND("'size': [18, 1, 8], 'texture': 'white', 'blend_map': 'shares', "
                                    "'detail_red': 'green', 'detail_green': 'blue', 'detail_blue': 'red'"));
    const pni_image* picture = canvas_draw(self, "");
    assert_filled(picture, BLACK, 10, 10, 180, 80);
    assert_shows(pixel_at(picture, 25, 50), 255, 255, 255);
    assert_shows(pixel_at(picture, 55, 50), 0, 255, 0);
    assert_shows(pixel_at(picture, 85, 50), 0, 0, 255);
    assert_shows(pixel_at(picture, 115, 50), 255, 0, 0);
    assert_shows(pixel_at(picture, 145, 50), 187, 255, 187);
    assert_shows(pixel_at(picture, 175, 50), 0, 187, 187);

    picture = canvas_draw(self, "land.detail_red, land.detail_green, land.detail_size = 'quarters', '', 2");
    assert_shows(pixel_at(picture, 55, 35), 255, 0, 0);
    assert_shows(pixel_at(picture, 65, 45), 255, 255, 0);
    assert_shows(pixel_at(picture, 85, 50), 255, 255, 255);
}

static void a_detail_stands_upright_on_a_cliff_and_keeps_its_size(void** state)
{
    const fixture* self = *state;
    canvas_write_image(self, "red", 2, 2, RED);
    start(self,
          FROM_ABOVE "," SUN("[0, 0, 0]", false) "," LAND(
              "'size': [16, 8, 0.1], 'columns': 2, 'rows': 2, 'blend_map': 'red', 'detail_red': 'quarters'"));
    const pni_image* picture =
        canvas_draw(self, "land:SetSamples(0, 0, 2, {1, 1}) eye.transform.rotation = {0, 0, 0} "
                          "eye.transform.position = {0, 4, 20}");
    assert_shows(pixel_at(picture, 30, 20), 255, 0, 0);
    assert_shows(pixel_at(picture, 30, 40), 0, 0, 255);
    assert_shows(pixel_at(picture, 50, 60), 0, 255, 0);
}

static void the_base_lies_upright_over_all_or_repeats(void** state)
{
    const fixture* self = *state;
    start(self, FROM_ABOVE "," NOON "," LAND("'size': [16, 1, 8], 'texture': 'quarters'"));
    const pni_image* picture = canvas_draw(self, "");
    assert_shows(pixel_at(picture, 20, 10), 255, 0, 0);
    assert_shows(pixel_at(picture, 179, 10), 0, 255, 0);
    assert_shows(pixel_at(picture, 20, 89), 0, 0, 255);
    picture = canvas_draw(self, "land.texture_size = 4 land.color = '#00ffff'");
    assert_shows(pixel_at(picture, 90, 60), 0, 255, 0);
    assert_shows(pixel_at(picture, 70, 80), 0, 0, 255);
    assert_shows(pixel_at(picture, 70, 60), 0, 0, 0);
}

static void without_a_texture_height_and_slope_choose_the_colour(void** state)
{
    const fixture* self = *state;
    start(self, FROM_ABOVE "," NOON "," LAND(
                    "'size': [16, 6, 8], 'columns': 17, 'rows': 2, 'shore_level': 0.1, 'peak_level': 0.8, "
                    "'ground_color': '#00ff00', 'cliff_color': '#ff0000', 'shore_color': '#0000ff'"));
    const pni_image* picture = canvas_draw(
        self, "for i = 0, 33 do land:SetSample(i % 17, i // 17, ({0, 0.3, 0.3, 1, 1})[i % 17 // 4 + 1]) end");
    assert_true(pixel_at(picture, 30, 50).b > 200 && pixel_at(picture, 30, 50).g < 40);
    assert_true(pixel_at(picture, 90, 50).g > 200 && pixel_at(picture, 90, 50).r < 40);
    assert_true(pixel_at(picture, 135, 50).r > 100 && pixel_at(picture, 135, 50).g < 40);
    assert_shows(pixel_at(picture, 170, 50), 240, 242, 245);
}

#define assert_lit(picture, x, lit) assert_int_equal(pixel_at(picture, x, 50).g > 100, lit)

// The sun is 45 degrees up in +X, so a thing's shadow lies as far toward -X as it is high.
static void it_casts_and_receives_shadows(void** state)
{
    const fixture* self = *state;
    start(self, FROM_ABOVE
          "," SUN("[-45, 90, 0]", true) "," LAND("'size': [18, 4, 8], 'columns': 181, 'texture': 'white'") //
          ", {'transform': {'position': [7, 3, 0]}, 'components': {'MeshRenderer': {'size': [1, 0.1, 4]}}}"
          ", {'transform': {'position': [-3, 0, 0]}, 'components': {'MeshRenderer': {'size': [1, 0.2, 4]}}}");
    const pni_image* picture =
        canvas_draw(self, "for row = 0, 128 do land:SetSamples(89, row, 3, {1, 1, 1}) end");
    const int shaded[] = {63, 70, 90, 138, 142};
    const int lit[] = {20, 56, 110, 131, 149};
    for (size_t i = 0; i < PNI_COUNT(shaded); i++) {
        assert_lit(picture, shaded[i], false);
        assert_lit(picture, lit[i], true);
    }
    picture = canvas_draw(self, "land.receive_shadows = false");
    assert_lit(picture, 140, true);
    assert_lit(picture, 70, false);
    picture = canvas_draw(self, "land.receive_shadows, land.cast_shadows = true, false");
    assert_lit(picture, 140, false);
    assert_lit(picture, 70, true);
}

static void a_mirrored_slope_is_lit_as_a_mesh_at_its_angle(void** state)
{
    const fixture* self = *state;
    start(self, FROM_ABOVE "," SUN("[-50, 70, 0]", false) "," LAND(
                    "'size': [2, 4, 2], 'columns': 2, 'rows': 2, 'texture': 'white'") //
          ", {'transform': {'position': [7, 0, 0], 'rotation': -45}, 'components': {'MeshRenderer': "
          "{'roughness': 1, 'size': [3, 0.1, 3]}}}");
    const pni_image* picture =
        canvas_draw(self, "land:SetSamples(0, 0, 2, {0, 1, 0, 1}) actor.transform.scale = {-2, 1, 3}");
    pn_color mesh = pixel_at(picture, 170, 50);
    assert_in_range(mesh.g, 200, 254);
    assert_in_range(pixel_at(picture, 100, 50).g, mesh.g - 1, mesh.g + 1);
}

static void what_is_out_of_view_hidden_or_broken_is_not_drawn(void** state)
{
    const fixture* self = *state;
    pn_entity land = start(self, FROM_ABOVE "," NOON "," LAND("'size': [128, 1, 128], 'max_error': 0"));
    roughen(self, land, 8);
    assert_int_equal(count_empty(canvas_draw(self, "")), 0);
    pn_render_stats counts = pn_render_stats_of(self->world);
    assert_true(counts.draw_calls == 1 && counts.instances == 4 && counts.culled == 12);
    canvas_draw(self, "land.columns = 129 + 300");
    assert_int_equal(pn_render_stats_of(self->world).texture_bytes - counts.texture_bytes,
                     300 * 129 * 4 * 7 / 3);

    const char* const changes[] = {
        "land.enabled = false",
        "land.enabled = true actor.transform.visible = false",
        "actor.transform.visible = true land.layer = 2 eye:GetComponent('Camera3D').mask = 1",
        "land.layer = 0 land.size = {0, 0, 0}",
        "land.size = {9, 9, 9} land.heightmap = 'absent'",
    };
    for (size_t i = 0; i < PNI_COUNT(changes); i++) {
        assert_int_equal(pixels_of(canvas_draw(self, changes[i]), BLACK).count, 0);
    }
    ((pn_transform*)pn_get(self->world, land, &pn_transform_type))->position.x = NAN;
    assert_int_equal(pixels_of(canvas_draw(self, "land.heightmap = ''"), BLACK).count, 0);
    assert_contains(self->log, "\"land\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(no_crack_opens_between_levels_of_detail),
        CANVAS_TEST(a_coarse_level_keeps_the_skyline_within_its_error),
        CANVAS_TEST(the_drawn_triangles_are_those_of_the_queries),
        CANVAS_TEST(an_edit_is_drawn_as_a_fresh_terrain_would_be),
        CANVAS_TEST(the_blend_map_shares_the_ground_among_the_details),
        CANVAS_TEST(a_detail_stands_upright_on_a_cliff_and_keeps_its_size),
        CANVAS_TEST(the_base_lies_upright_over_all_or_repeats),
        CANVAS_TEST(without_a_texture_height_and_slope_choose_the_colour),
        CANVAS_TEST(it_casts_and_receives_shadows),
        CANVAS_TEST(a_mirrored_slope_is_lit_as_a_mesh_at_its_angle),
        CANVAS_TEST(what_is_out_of_view_hidden_or_broken_is_not_drawn),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
