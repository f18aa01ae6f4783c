#include "pinion/camera.h"
#include "pinion/time.h"
#include "render/renderer.h"
#include "support/canvas.h"
#include "tilemap/maps.h"

#include <math.h>

// Tile 10 is red and 11 is green, each of 10 x 5 pixels. 14 is all of the image "quarters".
#define COLORS(attributes, tiles)                                                                        \
    "<tileset firstgid='10' " attributes "><tile id='0' width='10' height='5'>" QUARTERS tiles "</tile>" \
    "<tile id='1' x='10' width='10' height='5'>" QUARTERS "</tile><tile id='4'>" QUARTERS                \
    "</tile></tileset>"
#define QUARTERS "<image source='../images/quarters.png'/>"

// The map's corner is in the middle of the canvas, at (100, 50).
static pn_entity show(const fixture* self, int columns, int rows, const char* layers)
{
    write_tmx(self, "level", columns, rows, "", layers);
    return add_tilemap(self, "level");
}

static pn_entity show_vast_map(const fixture* self, int side)
{
    size_t count = (size_t)side * (size_t)side;
    uint32_t* ids = pni_alloc(count * sizeof *ids);
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        ids[i] = i < 997 ? (uint32_t)(1 + i % SHEET_TILES) | ((uint32_t)pni_random(&seed) & 0xe0000000u)
                         : ids[i - 997];
    }
    pni_buffer layer = {0};
    pni_buffer_print(&layer,
                     "<layer name='Ground' offsetx='0.3'><data encoding='base64' compression='zstd'>");
    print_packed(&layer, "zstd", ids, count * sizeof *ids);
    pni_buffer_print(&layer, "</data></layer>");
    char* text = pni_buffer_finish(&layer).data;
    pn_entity map = show(self, side, side, text);
    free(text);
    free(ids);
    return map;
}

// The canvas is black, the sheet's gaps are magenta, and every pixel of a tile has some green.
static void no_seam_shows_at_any_zoom_turn_or_place(void** state)
{
    const fixture* self = *state;
    pn_entity map = show_vast_map(self, 2000);
    uint64_t seed = 3;
    for (int round = 0; round < 120; round++) {
        pn_transform* transform = pn_get(self->world, map, &pn_transform_type);
        transform->rotation.z = round % 3 ? 0 : pni_random_between(&seed, 0, 360);
        pn_vec2 place = {.x = pni_random_between(&seed, 20, 300)};
        place.y = round % 4 ? pni_random_between(&seed, 20, 300) : 20.005f;
        pn_camera_set_position(self->world, pn_vec2_rotate(place, transform->rotation.z));
        pn_camera_set_zoom(self->world, round % 5 ? powf(2, pni_random_between(&seed, -3, 5)) : 1.5f);
        tilemap_of(self, map)->filter = round % 2 ? PN_FILTER_LINEAR : PN_FILTER_NEAREST;
        const pni_image* picture = canvas_draw(self, "");
        for (int i = 0; i < CANVAS_WIDTH * CANVAS_HEIGHT; i++) {
            assert_true(picture->pixels[i].g >= 50 && picture->pixels[i].r < 200);
        }
    }
}

static void a_vast_map_costs_only_the_cells_in_view(void** state)
{
    enum {
        IN_VIEW = (CANVAS_WIDTH / 16 + 1) * (CANVAS_HEIGHT / 16 + 1)
    };
    const fixture* self = *state;
    show_vast_map(self, 2000);
    pn_camera_set_position(self->world, (pn_vec2){160, 160});
    canvas_draw(self, "");
    pn_render_stats stats = pn_render_stats_of(self->world);
    assert_in_range(stats.instances, IN_VIEW - 20, IN_VIEW + 30);
    assert_in_range(stats.culled, 0, IN_VIEW);
    assert_int_equal(stats.draw_calls, 1);
}

static void edits_and_visibility_show_at_once(void** state)
{
    const fixture* self = *state;
    show(self, 2, 1,
         COLORS("", "") "<layer name='Ground'>" CSV("10,0") "</layer><layer name='Hidden' visible='0'>" CSV(
             "0,11") "</layer>");
    assert_filled(canvas_draw(self, "map = Actor.Find('map'):GetComponent('Tilemap')"), RED, 100, 61, 10, 5);
    assert_filled(canvas_draw(self, "map:SetTile('Ground', 0, 0, 10, 'd')"), RED, 100, 56, 5, 10);
    assert_filled(canvas_draw(self, "map:SetLayerVisible('Hidden', true)"), GREEN, 116, 61, 10, 5);
    assert_int_equal(pixels_of(canvas_draw(self, "map.enabled = false"), BLACK).count, 0);
}

static void tiles_may_fill_their_cell_or_keep_their_aspect_in_it(void** state)
{
    const fixture* self = *state;
    show(self, 1, 1, COLORS("tilerendersize='grid'", "") "<layer>" CSV("14") "</layer>");
    assert_filled(canvas_draw(self, ""), YELLOW, 108, 58, 8, 8);
    write_tmx(
        self, "fit", 1, 1, "",
        COLORS("tilerendersize='grid' fillmode='preserve-aspect-fit'", "") "<layer>" CSV("14") "</layer>");
    assert_filled(canvas_draw(self, "Actor.Find('map'):GetComponent('Tilemap').map = 'fit'"), RED, 100, 54, 8,
                  4);
}

static void animations_follow_game_time(void** state)
{
    const fixture* self = *state;
    show(self, 1, 1,
         COLORS("", "<animation><frame tileid='1' duration='100'/><frame tileid='0' "
                    "duration='50'/></animation>") "<layer>" CSV("10") "</layer>");
    for (int tick = 1; tick < 20; tick++) {
        assert_pixel(canvas_draw(self, ""), 102, 63, tick % 9 < 6 ? GREEN : RED);
    }
    pn_time_set_paused(self->world, true);
    fixture_tick(self, 5);
    assert_pixel(canvas_draw(self, ""), 102, 63, GREEN);
}

static void actors_stand_between_layers_by_their_sorting_order(void** state)
{
    const fixture* self = *state;
    fixture_write(self, "resources/actor_templates/Box.template",
                  "{\"components\": {\"Shape\": {\"color\": \"#0000ff\"}}}");
    show(self, 2, 1,
         COLORS("", "") "<layer>" CSV(
             "10,10") "</layer><objectgroup><object type='Box' width='32' height='16'/>"
                      "<object type='Box' gid='14' x='-90'>" PROPERTIES(PROPERTY(
                          "enabled", "bool",
                          "false")) "</object></objectgroup>"
                                    "<group>" PROPERTIES(PROPERTY("sorting_order", "int", "1")) "<layer>" CSV(
                                        "0,11") "</layer></group>");
    const pni_image* picture = canvas_draw(self, "");
    assert_int_equal(pixels_of(picture, RED).count, 0);
    assert_filled(picture, GREEN, 116, 61, 10, 5);
    assert_int_equal(pixels_of(picture, BLUE).count, 32 * 16 - 50);
}

static void parallax_slides_layers_and_images_repeat(void** state)
{
    const fixture* self = *state;
    write_sheet(self, 16, 16);
    fixture_write(self, "resources/maps/level.tmx",
                  "<map width='1' height='1' tilewidth='16' tileheight='16' parallaxoriginx='8' "
                  "backgroundcolor='#ffffff'>"
                  "<group parallaxx='0.5'><imagelayer name='Near' parallaxx='0.5' parallaxy='0'>" QUARTERS
                  "</imagelayer></group>"
                  "<imagelayer name='Far' repeatx='1' visible='0'>" QUARTERS "</imagelayer></map>");
    add_tilemap(self, "level");
    assert_filled(canvas_draw(self, "Camera.SetPosition(0.08, 0)"), RED, 92, 50, 10, 5);
    assert_filled(canvas_draw(self, "Camera.SetPosition(0.48, 3)"), RED, 82, 50, 10, 5);
    const pni_image* picture = canvas_draw(
        self, "local map = Actor.Find('map'):GetComponent('Tilemap') map.background = true\n"
              "map.hidden_layers, map.shown_layers = {'Near'}, {'Far'} Camera.SetPosition(-500, 0)");
    assert_int_equal(pixels_of(picture, RED).count, CANVAS_WIDTH / 2 * 5);
    assert_int_equal(pixels_of(picture, PN_WHITE).count, CANVAS_WIDTH * (CANVAS_HEIGHT - 10));
}

static void a_layer_blends_as_its_mode_says(void** state)
{
    const fixture* self = *state;
    show(self, 1, 1, COLORS("", "") "<layer>" CSV("10") "</layer><layer mode='add'>" CSV("11") "</layer>");
    assert_filled(canvas_draw(self, ""), YELLOW, 100, 61, 10, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(no_seam_shows_at_any_zoom_turn_or_place),
        CANVAS_TEST(a_vast_map_costs_only_the_cells_in_view),
        CANVAS_TEST(edits_and_visibility_show_at_once),
        CANVAS_TEST(tiles_may_fill_their_cell_or_keep_their_aspect_in_it),
        CANVAS_TEST(animations_follow_game_time),
        CANVAS_TEST(actors_stand_between_layers_by_their_sorting_order),
        CANVAS_TEST(parallax_slides_layers_and_images_repeat),
        CANVAS_TEST(a_layer_blends_as_its_mode_says),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
