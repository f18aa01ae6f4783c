// Pictures of maps, against those of Tiled's own tmxrasterizer.
#include "base/process.h"
#include "pinion/camera.h"
#include "pinion/window.h"
#include "support/canvas.h"
#include "tilemap/maps.h"
#include "tilemap/tiles.h"

#include <stdio.h>

// tmxrasterizer draws the outlines of objects, which a game does not show, and 1.8 ignores their templates.
static bool is_beyond_compare(const pni_tiled_layer* layer)
{
    for (size_t i = 0; i < layer->objects.count; i++) {
        const pni_tiled_object* object = &layer->objects.items[i];
        if (object->visible && (object->shape != PNI_TILED_TILE || object->properties[1].kind != PNI_NULL)) {
            return true;
        }
    }
    return false;
}

static pni_image* rasterize(const fixture* self, pn_entity entity, const pni_tiled_map* map)
{
    char* input = pni_project_full_path(pni_project_of(self->world), map->path);
    char* output = pni_format("%s/expected.png", self->folder);
    const char* words[64] = {"tmxrasterizer", "--no-smoothing", input, output};
    for (size_t i = 0, count = 4; i < map->layers.count && count + 2 < PNI_COUNT(words); i++) {
        if (is_beyond_compare(&map->layers.items[i])) {
            words[count++] = "--hide-layer";
            words[count++] = map->layers.items[i].name;
            pn_tilemap_set_layer_visible(self->world, entity, map->layers.items[i].name, false);
        }
    }
    setenv("QT_QPA_PLATFORM", "offscreen", true);
    setenv("XDG_RUNTIME_DIR", self->folder, true);
    pn_error error;
    pni_image* image = pni_process_run(words, &error)
                           ? pni_asset_decode(self->world, &pni_image_reader, output, &error)
                           : NULL;
    if (!image) {
        fail_msg("%s: %s", input, error.message);
    }
    free(input);
    free(output);
    return image;
}

// Its picture starts at the chunks that hold tiles, and leaves room for the layers' offsets.
static pn_vec2 corner_of_picture(const pni_tiled_map* map)
{
    pni_cell_range range = {0, 0, map->width - 1, map->height - 1};
    if (map->infinite) {
        range = (pni_cell_range){map->filled.left & -16, map->filled.top & -16, map->filled.right | 15,
                                 map->filled.bottom | 15};
    }
    pni_spot corner = pni_cells_area(map, range, pni_cell_bounds(map)).min;
    pn_vec2 margin = {0, 0};
    for (size_t i = 0; i < map->layers.count; i++) {
        margin.x = fminf(margin.x, floorf(map->layers.items[i].offset.x));
        margin.y = fminf(margin.y, floorf(map->layers.items[i].offset.y));
    }
    return (pn_vec2){(float)corner.x + margin.x, (float)corner.y + margin.y};
}

static bool is_near(pn_color drawn, pn_color expected)
{
    enum {
        ROUNDING = 3
    };
    return abs(drawn.r - expected.r * expected.a / 255) <= ROUNDING &&
           abs(drawn.g - expected.g * expected.a / 255) <= ROUNDING &&
           abs(drawn.b - expected.b * expected.a / 255) <= ROUNDING;
}

// Where a picture is scaled or turned, the two may take neighbouring texels.
static bool matches(const pni_image* drawn, const pni_image* expected, int x, int y, int slack)
{
    for (int down = PNI_MAX(y - slack, 0); down <= PNI_MIN(y + slack, drawn->height - 1); down++) {
        for (int across = PNI_MAX(x - slack, 0); across <= PNI_MIN(x + slack, drawn->width - 1); across++) {
            if (is_near(drawn->pixels[down * drawn->width + across],
                        expected->pixels[y * drawn->width + x])) {
                return true;
            }
        }
    }
    return false;
}

static const pni_image* draw_like(const fixture* self, pni_tiled_map* map, const pni_image* expected)
{
    for (size_t i = 0; i < map->layers.count; i++) {
        map->layers.items[i].parallax = (pn_vec2){1, 1}; // which tmxrasterizer ignores
    }
    pn_window_settings settings = pn_window_defaults();
    settings.width = expected->width;
    settings.height = expected->height;
    settings.background = BLACK;
    settings.pixels_per_meter = 16;
    pn_window_set(self->world, &settings);
    pn_vec2 half = {(float)expected->width / 2, (float)expected->height / 2};
    pn_camera_set_position(self->world, pn_vec2_scale(pn_vec2_add(corner_of_picture(map), half), 1.0f / 16));
    return canvas_draw(self, "");
}

// The share of the pixels that differ.
static double difference(const fixture* self, const char* path, int slack)
{
    pn_entity entity = add_tilemap(self, path);
    tilemap_of(self, entity)->spawn_objects = false;
    const pni_tiles* tiles = pni_tiles_of(self->world, tilemap_of(self, entity));
    if (!tiles) {
        fail_msg("%s", self->log);
        return 1;
    }
    pni_image* expected = rasterize(self, entity, tiles->map);
    const pni_image* drawn = draw_like(self, (pni_tiled_map*)tiles->map, expected);
    assert_int_equal(drawn->width, expected->width);
    assert_int_equal(drawn->height, expected->height);
    int wrong = 0;
    for (int i = 0; i < drawn->width * drawn->height; i++) {
        wrong += !is_near(drawn->pixels[i], expected->pixels[i]) &&
                 !matches(drawn, expected, i % drawn->width, i / drawn->width, slack);
    }
    pni_image_reader.release(expected);
    pn_entity_destroy(self->world, entity);
    return (double)wrong / drawn->width / drawn->height;
}

static void assert_as_tiled(const fixture* self, const char* path, int slack, double most)
{
    double share = difference(self, path, slack);
    if (share > most) {
        fail_msg("%s: %.3f%% of the pixels differ", path, 100 * share);
    }
}

#define HEXAGONAL "orientation=hexagonal tilewidth=20 tileheight=16 hexsidelength=8 "
#define STAGGERED "orientation=staggered tilewidth=20 tileheight=10 "
#define ORTHOGONAL "orientation=orthogonal tilewidth=12 tileheight=12 "

// The tiles are larger than the cells and not square, so the order and the place of every flip shows.
static void every_grid_and_flip_is_drawn_as_tiled_draws_it(void** state)
{
    static const char* const grids[] = {
        ORTHOGONAL "renderorder=right-down",
        ORTHOGONAL "renderorder=right-up",
        ORTHOGONAL "renderorder=left-down",
        ORTHOGONAL "renderorder=left-up",
        "orientation=isometric tilewidth=20 tileheight=10",
        STAGGERED "staggeraxis=x staggerindex=odd",
        STAGGERED "staggeraxis=x staggerindex=even",
        STAGGERED "staggeraxis=y staggerindex=odd",
        STAGGERED "staggeraxis=y staggerindex=even",
        HEXAGONAL "staggeraxis=x staggerindex=odd",
        HEXAGONAL "staggeraxis=x staggerindex=even",
        HEXAGONAL "staggeraxis=y staggerindex=odd",
        HEXAGONAL "staggeraxis=y staggerindex=even",
    };
    static const char* const encodings[] = {"csv", "base64", "zlib", "gzip", "zstd"};
    const fixture* self = *state;
    write_sheet(self, 20, 14);
    for (size_t i = 0; i < 2 * PNI_COUNT(grids); i++) {
        map_def def = {grids[i / 2],
                       .layer = i % 3 == 0 ? "offsetx=-7 offsety=5" : "",
                       .encoding = encodings[i % PNI_COUNT(encodings)],
                       .json = i % 4 < 2,
                       .infinite = i % 2,
                       .tile_width = 20,
                       .tile_height = 14,
                       .offset_x = (int)(i % 3),
                       .offset_y = -(int)(i % 4)};
        def.first = strstr(def.map, "isometric") ? 0 : -16; // where 1.8 would cut its picture wrongly
        scatter_tiles(&def, i, strstr(def.map, "hexagonal") ? 0xc0000000u : 0xe0000000u);
        char path[64];
        snprintf(path, sizeof path, "resources/maps/grid%zu.%s", i, def.json ? "json" : "tmx");
        write_map(self, path, &def);
        assert_as_tiled(self, path, 0, 0);
    }
    assert_string_equal(self->log, "");
}

static void hexagons_turn_as_tiled_turns_them(void** state)
{
    const fixture* self = *state;
    write_sheet(self, 60, 60);
    map_def def = {
        "orientation=hexagonal tilewidth=90 tileheight=90 hexsidelength=80 staggeraxis=x staggerindex=odd",
        .encoding = "csv", .tile_width = 60, .tile_height = 60};
    scatter_tiles(&def, 1, PNI_GID_FLIPS);
    write_map(self, "resources/maps/turns.tmx", &def);
    assert_as_tiled(self, "resources/maps/turns.tmx", 1, 0.002);
}

static void groups_images_and_objects_are_drawn_as_tiled_draws_them(void** state)
{
    const fixture* self = *state;
    write_tmx(self, "layers", 12, 8, "",
              "<tileset firstgid='10' name='things' tilewidth='20' tileheight='10' objectalignment='center'>"
              "<tileoffset x='2' y='-3'/><tile id='5'><image "
              "source='../images/quarters.png'/></tile></tileset>"
              "<imagelayer name='sky' offsetx='3' offsety='90' opacity='0.5'>"
              "<image source='../images/sheet.png' trans='ff00ff'/></imagelayer>"
              "<group offsetx='8' offsety='4' opacity='0.75' tintcolor='#ff8080'>"
              "<group offsetx='-2' tintcolor='#c0ffc0'><layer name='a' width='2' height='2' opacity='0.5'>"
              "<data encoding='csv'>1,2,3,9</data></layer></group>"
              "<layer name='b' width='2' height='1' visible='0'><data encoding='csv'>4,4</data></layer>"
              "</group><group visible='0'>"
              "<layer name='c' width='3' height='1'><data encoding='csv'>5,5,5</data></layer></group>"
              "<objectgroup name='by height'><object id='1' gid='7' x='70' y='40' width='16' height='16'/>"
              "<object id='2' gid='2147483650' x='64' y='36' width='32' height='16'/>"
              "<object id='3' gid='15' x='130' y='40' width='40' height='20' rotation='90'/>"
              "<object id='4' gid='1' x='0' y='80' width='16' height='16' visible='0'/></objectgroup>"
              "<objectgroup name='by index' draworder='index' offsety='50'>"
              "<object id='5' gid='7' x='70' y='40'/>"
              "<object id='6' gid='1073741826' x='64' y='36' width='16' height='16'/></objectgroup>");
    assert_as_tiled(self, "resources/maps/layers.tmx", 0, 0);
    assert_string_equal(self->log, "");
}

static void the_sample_maps_are_drawn_as_tiled_draws_them(void** state)
{
    const fixture* self = *state;
    if (!getenv("PINION_SAMPLES")) {
        skip();
    }
    pni_project samples = {.root = pni_path_absolute(getenv("PINION_SAMPLES"))};
    pni_names names = pni_project_list(&samples, &(pni_shelf){"map", "tiled", {".tmx", ".tmj", ".json"}});
    assert_true(names.count > 0);
    for (size_t i = 0; i < names.count; i++) {
        char* path = pni_format("%s/tiled/%s", samples.root, names.items[i]);
        if (pni_tiled_may_be_map(self->world, path)) {
            assert_as_tiled(self, path, 1, 0.002);
        }
        free(path);
    }
    pni_names_free(&names);
    pni_project_free(&samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(every_grid_and_flip_is_drawn_as_tiled_draws_it),
        CANVAS_TEST(hexagons_turn_as_tiled_turns_them),
        CANVAS_TEST(groups_images_and_objects_are_drawn_as_tiled_draws_them),
        CANVAS_TEST(the_sample_maps_are_drawn_as_tiled_draws_them),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
