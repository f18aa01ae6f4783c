#include "pinion/shape.h"
#include "tilemap/maps.h"
#include "tilemap/tiles.h"

#include <stdio.h>

#define GROUND(data) "<layer name='Ground'>" data "</layer>"
#define SOLID_OBJECT(object) \
    "<objectgroup name='Walls'>" PROPERTIES(PROPERTY("solid", "bool", "true")) object "</objectgroup>"

static void assert_fault(fixture* self, const char* name, bool loads, const char* message)
{
    self->log[0] = '\0';
    pn_entity map = add_tilemap(self, name);
    bool has_loaded = pni_tiles_of(self->world, tilemap_of(self, map)) != NULL;
    assert_contains(self->log, message);
    assert_contains(self->log, name);
    assert_int_equal(count_occurrences(self->log, "\n"), 1);
    assert_int_equal(has_loaded, loads);
}

static void each_fault_names_the_file_the_layer_and_the_cause(void** state)
{
    static const struct {
        const char* layers;
        bool loads;
        const char* message;
    } faults[] = {
        {"<tileset firstgid='20' source='gone.tsx'/>" GROUND(CSV("20,21")), true,
         ":3: warning: layer \"Ground\": the tileset \"gone.tsx\" cannot be used: resources/maps/gone.tsx: "},
        {"<tileset firstgid='20' source='fault0.tmx'/>", true, "fault0.tmx: this is a map, not a tileset"},
        {"<tileset firstgid='20' tilewidth='4' tileheight='4'><image source='gone.png'/></tileset>" GROUND(
             CSV("20,21")),
         true, "layer \"Ground\": an image cannot be used: resources/maps/gone.png: "},
        {"<imagelayer name='Sky'><image source='fault0.tmx'/></imagelayer>", true,
         "layer \"Sky\": an image cannot be used"},
        {GROUND(CSV("1,10")), true, "layer \"Ground\": the tile id 10 at (1, 0) is out of range"},
        {"<objectgroup name='Things'><object id='4' gid='99'/></objectgroup>", true,
         "layer \"Things\": the tile id 99 of object 4 is out of range"},
        {"<objectgroup name='Things'><object template='gone.tx'/></objectgroup>", true,
         "layer \"Things\": the object template \"gone.tx\" cannot be used"},
        {SOLID_OBJECT("<object id='2'><polygon points='0,0 4,4 8,8'/></object>"), true,
         "layer \"Walls\": the shape of object 2 "},
        {SOLID_OBJECT("<object id='2'><polygon points='0,0 9,4 8,0 0,4'/></object>"), true,
         "crosses or touches itself"},
        {SOLID_OBJECT("<object><polygon points='0,0 4'/></object>"), false, "\"4\" is not a point"},
        {GROUND(CSV("1")), false,
         "layer \"Ground\": the data has the wrong length: 1 tiles, where 2 x 1 needs 2"},
        {GROUND(CSV("1,1,1")), false, "the data has the wrong length: 3 tiles"},
        {GROUND(CSV("1;1")), false, "item 1 of the data is not a tile id"},
        {GROUND(CSV("1,4294967296")), false, "item 2 of the data is not a tile id"},
        {GROUND("<data encoding='base64'>AQAAAAEA</data>"), false,
         "the wrong length: 6 bytes, where 2 x 1 needs 8"},
        {GROUND("<data encoding='base64'>AQ*A</data>"), false, "the data is not base64"},
        {GROUND("<data encoding='base64' compression='zlib'>AQAAAAEAAAA=</data>"), false,
         "cut off or damaged"},
        {GROUND("<data encoding='base64' compression='zstd'>AQAAAAEAAAA=</data>"), false,
         "cut off or damaged"},
        {GROUND("<data encoding='base64' compression='lzma'>AQ==</data>"), false,
         "none, zlib, gzip or zstd, not \"lzma\""},
        {"<layer name='Vast' width='100000' height='100000'/>", false,
         "layer \"Vast\": its 100000 x 100000 cells take the map past the limit"},
        {"<layer name='Ground' opacity='0,5'/>", false, "layer \"Ground\": \"opacity\" must be a number"},
        {"<layer name='Ground' mode='overlay'>" CSV("1,1") "</layer>", true,
         "the blend mode \"overlay\" is drawn as normal"},
        {"<layer>", false, "the XML cannot be read: mismatched tag"},
    };
    fixture* self = *state;
    for (size_t i = 0; i < PNI_COUNT(faults); i++) {
        char name[32];
        snprintf(name, sizeof name, "fault%zu", i);
        write_tmx(self, name, 2, 1, "", faults[i].layers);
        assert_fault(self, name, faults[i].loads, faults[i].message);
    }
}

static void other_files_are_refused_as_what_they_are(void** state)
{
    fixture* self = *state;
    fixture_write(self, "resources/maps/set.json", "{\"tilewidth\": 16}");
    assert_fault(self, "set", false, "this is a tileset, not a map");
    fixture_write(self, "resources/maps/other.json", "[1]");
    assert_fault(self, "other", false, "this is not a map from Tiled");
    fixture_write(self, "resources/maps/empty.tmx", "\n");
    assert_fault(self, "empty", false, "the file is empty; save the map again");
    fixture_write(self, "resources/maps/bare.tmx", "<map width='1' height='1' tileheight='8'/>");
    assert_fault(self, "bare", false, "\"tilewidth\" is missing");
    assert_fault(self, "bear", false, "did you mean \"bare\"?");
}

static void bombs_are_refused(void** state)
{
    static const char* const encodings[] = {"zlib", "gzip", "zstd"};
    fixture* self = *state;
    size_t size = 8 * PNI_MEBIBYTE;
    void* zeros = pni_alloc(size);
    for (size_t i = 0; i < PNI_COUNT(encodings); i++) {
        pni_buffer layer = {0};
        pni_buffer_print(&layer, "<layer name='Ground'><data encoding='base64' compression='%s'>",
                         encodings[i]);
        print_packed(&layer, encodings[i], zeros, size);
        pni_buffer_print(&layer, "</data></layer>");
        char* text = pni_buffer_finish(&layer).data;
        write_tmx(self, encodings[i], 2, 1, "", text);
        assert_fault(
            self, encodings[i], false,
            "layer \"Ground\": the data has the wrong length: it decompresses to more than the 8 bytes");
        free(text);
    }
    free(zeros);

    fixture_write(self, "resources/maps/laughs.tmx",
                  "<!DOCTYPE map [<!ENTITY a 'ha'><!ENTITY b '&a;&a;'>]><map>&b;</map>");
    assert_fault(self, "laughs", false, "it declares an entity");

    pni_buffer groups = {0};
    for (int i = 0; i < 1000; i++) {
        pni_buffer_print(&groups, "<group>");
    }
    char* text = pni_buffer_finish(&groups).data;
    write_tmx(self, "deep", 1, 1, "", text);
    assert_fault(self, "deep", false, "nest more than 128 deep");
    free(text);
}

static void files_that_name_each_other_do_not_go_round_for_ever(void** state)
{
    const fixture* self = *state;
    fixture_write(
        self, "resources/maps/a.tsx",
        "<tileset><tile id='0'><objectgroup><object template='a.tx'/></objectgroup></tile></tileset>");
    fixture_write(self, "resources/maps/a.tx",
                  "<template><tileset source='a.tsx'/><object template='a.tx' gid='1'/></template>");
    fixture_write(self, "resources/actor_templates/Room.template",
                  "{\"components\": {\"Tilemap\": {\"map\": \"level\"}}}");
    write_tmx(
        self, "level", 1, 1, "",
        "<objectgroup><object template='a.tx'/><object type='Room'/><object type='Room'/></objectgroup>");
    add_tilemap(self, "level");
    fixture_tick(self, 2);
    assert_contains(self->log, "the actor \"Room\" shows this map inside itself");
    assert_int_equal(pn_entity_count(self->world), 3);
}

static void calls_with_bad_arguments_are_faults_and_change_nothing(void** state)
{
    const fixture* self = *state;
    write_tmx(self, "level", 2, 1, "", GROUND(CSV("1,2")));
    pn_entity map = add_tilemap(self, "level");
    assert_false(pn_tilemap_set_tile(self->world, map, "ground", (pn_cell){0, 0}, (pn_tile){3}));
    assert_contains(self->log, "level.tmx has no tile layer \"ground\"; did you mean \"Ground\"?");
    assert_false(pn_tilemap_set_tile(self->world, map, "Ground", (pn_cell){2, 0}, (pn_tile){3}));
    assert_contains(self->log, "the cell (2, 0) is outside");
    assert_false(pn_tilemap_set_tile(self->world, map, "Ground", (pn_cell){0, 0}, (pn_tile){10}));
    assert_false(pn_tilemap_set_tile(self->world, map, "Ground", (pn_cell){0, 0}, (pn_tile){INT32_MIN + 1}));
    assert_int_equal(count_occurrences(self->log, "is out of range"), 2);
    assert_int_equal(pn_tilemap_tile_id(self->world, map, "sheet", 9), 0);
    assert_int_equal(tilemap_of(self, map)->edits.count, 0);
    assert_int_equal(pn_tilemap_tile(self->world, map, "Ground", (pn_cell){INT32_MIN, INT32_MAX}).id, 0);
    assert_int_equal(pn_tilemap_tile(self->world, 0, "Ground", (pn_cell){0, 0}).id, 0);
}

static void check_shape(void* context, const pni_tile_shape* shape)
{
    const pni_box* bounds = context;
    assert_in_range(shape->count, 2, PN_MAX_SHAPE_POINTS);
    assert_true(pni_boxes_overlap(*bounds, shape->bounds));
}

// A digit becomes another number, so that most of the files still parse.
static char* mutate(const char* text, uint64_t* seed)
{
    static const char* const numbers[] = {"0",          "-1",    "3", "1e11", "2147483647",
                                          "4294967295", "0.001", "",  "16385"};
    size_t length = strlen(text);
    int at = (int)(pni_random(seed) % length);
    if (pni_random(seed) % 4 == 0) {
        size_t rest = (size_t)at + pni_random(seed) % 8;
        return pni_format("%.*s%c%s", at, text, (char)(1 + pni_random(seed) % 255),
                          text + PNI_MIN(rest, length));
    }
    at += (int)strcspn(text + at, "0123456789");
    return pni_format("%.*s%s%s", at, text, numbers[pni_random(seed) % PNI_COUNT(numbers)],
                      text + at + strspn(text + at, "0123456789"));
}

static void mutated_maps_load_or_are_refused_with_a_message(void** state)
{
    fixture* self = *state;
    write_tmx(self, "rich", 2, 2,
              "<tileoffset x='1' y='2'/><tile id='1' type='a'>" PROPERTIES(PROPERTY(
                  "one_way", "bool",
                  "1")) "<animation><frame tileid='2' duration='50'/></animation><objectgroup><object "
                        "x='1' y='2' width='3' height='4' "
                        "rotation='5'><ellipse/></object><object x='0' y='0'><polygon points='0,0 8,0 "
                        "4,4'/></object></objectgroup></tile>",
              "<group offsetx='1' tintcolor='#123456'>" PROPERTIES(PROPERTY("solid", "bool", "1")) GROUND(
                  CSV("1,2,2147483650,0")) "<objectgroup><object id='1' gid='2' name='b' width='4' "
                                           "height='4'>" PROPERTIES(PROPERTY("to", "object", "2") PROPERTY(
                                               "Shape.size", "string",
                                               "1,2")) "</object><object id='2' width='4' "
                                                       "height='9'><capsule/></object></objectgroup></"
                                                       "group>");
    map_def hexagons = {"orientation=hexagonal tilewidth=16 tileheight=16 hexsidelength=8",
                        .encoding = "zstd",
                        .json = true,
                        .infinite = true,
                        .tile_width = 16,
                        .tile_height = 16,
                        .ids = {1, 2, 3}};
    map_def slanted = {"orientation=oblique tilewidth=16 tileheight=16 skewx=8 skewy=1", .encoding = "gzip",
                       .tile_width = 16, .tile_height = 16, .ids = {1, 2, 3}};
    char* originals[] = {fixture_read(self, "resources/maps/rich.tmx"), map_text(&hexagons),
                         map_text(&slanted)};
    uint64_t seed = 1;
    int loaded = 0;
    for (size_t round = 0; round < 1500; round++) {
        char* once = mutate(originals[round % PNI_COUNT(originals)], &seed);
        char* twice = mutate(once, &seed);
        char* path = pni_format("resources/round%zu/mutant.tmx", round);
        fixture_write(self, path, round % 2 ? once : twice);
        self->log[0] = '\0';
        pn_entity map = add_tilemap(self, path);
        pn_text_set(pn_list_add(&tilemap_of(self, map)->solid_layers, &pn_text_item), "Ground");
        const pni_tiles* tiles = pni_tiles_of(self->world, tilemap_of(self, map));
        if (tiles) {
            pni_box bounds = pni_tiles_bounds(tiles);
            pni_tiles_visit_shapes(tiles, (pni_box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}},
                                   check_shape, &bounds);
            pn_tilemap_world_to_cell(self->world, map, NULL, pn_tilemap_measure(self->world, map).max);
            pn_actor_clone(self->world, map, NULL); // which spawns the objects
            loaded++;
        } else {
            assert_contains(self->log, path);
        }
        free(once);
        free(twice);
        free(path);
    }
    assert_in_range(loaded, 300, 1200);
    for (size_t i = 0; i < PNI_COUNT(originals); i++) {
        free(originals[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_fault_names_the_file_the_layer_and_the_cause),
        FIXTURE_TEST(other_files_are_refused_as_what_they_are),
        FIXTURE_TEST(bombs_are_refused),
        FIXTURE_TEST(files_that_name_each_other_do_not_go_round_for_ever),
        FIXTURE_TEST(calls_with_bad_arguments_are_faults_and_change_nothing),
        FIXTURE_TEST(mutated_maps_load_or_are_refused_with_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
