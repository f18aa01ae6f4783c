#include "tilemap/maps.h"
#include "tilemap/tiles.h"

#include <stdio.h>

#define SQUARE_CELLS "orientation=orthogonal tilewidth=16 tileheight=16"

static void assert_holds(const fixture* self, const char* name, const map_def* def)
{
    pn_entity map = add_tilemap(self, name);
    for (int i = 0; i < MAP_CELLS; i++) {
        pn_cell cell = {def->first + i % MAP_COLUMNS, def->first + i / MAP_COLUMNS};
        pn_tile tile = pn_tilemap_tile(self->world, map, "Ground", cell);
        uint32_t id = def->ids[i];
        assert_int_equal(tile.id, id & 0xff);
        assert_int_equal(tile.flips, (id >> 31) | (id >> 29 & 2) | (id >> 27 & 4) | (id >> 25 & 8));
    }
    assert_string_equal(self->log, "");
}

static int tile_at(const fixture* self, pn_entity map, int x, int y)
{
    return pn_tilemap_tile(self->world, map, "Ground", (pn_cell){x, y}).id;
}

static const pni_tiled_map* model_of(const fixture* self, pn_entity map)
{
    const pni_tiles* tiles = pni_tiles_of(self->world, tilemap_of(self, map));
    assert_string_equal(self->log, "");
    return tiles->map;
}

static void every_format_and_encoding_gives_the_same_cells(void** state)
{
    static const char* const encodings[] = {"csv", "base64", "zlib", "gzip", "zstd", "xml"};
    const fixture* self = *state;
    write_sheet(self, 16, 16);
    for (size_t i = 0; i < 4 * PNI_COUNT(encodings) - 2; i++) {
        map_def def = {SQUARE_CELLS,      .encoding = encodings[i / 4], .json = i & 2,
                       .infinite = i & 1, .first = i & 1 ? -21 : 0,     .tile_width = 16,
                       .tile_height = 16};
        scatter_tiles(&def, i, PNI_GID_FLIPS);
        char path[64];
        snprintf(path, sizeof path, "resources/maps/map%zu.%s", i, def.json ? "tmj" : "tmx");
        write_map(self, path, &def);
        assert_holds(self, path, &def);
    }
}

static void a_byte_order_mark_crlf_utf16_and_a_decimal_comma_change_nothing(void** state)
{
    const fixture* self = *state;
    fixture_use_decimal_comma();
    write_sheet(self, 16, 16);
    for (int i = 0; i < 3; i++) {
        map_def def = {SQUARE_CELLS,   .layer = "offsetx=1.5", .encoding = i ? "csv" : "zlib",
                       .json = i == 1, .tile_width = 16,       .tile_height = 16};
        scatter_tiles(&def, 7, 0);
        char* text = map_text(&def);
        bool is_wide = i == 2;
        pni_buffer saved = {0};
        pni_buffer_print(&saved, is_wide ? "\xff\xfe" : "\xef\xbb\xbf");
        for (const char* letter = is_wide ? strchr(text, '\n') : text; *letter; letter++) {
            pni_buffer_add(&saved, "\r", *letter == '\n' && !is_wide);
            pni_buffer_add(&saved, (char[]){*letter, 0}, 1u + is_wide);
        }
        char path[64];
        snprintf(path, sizeof path, "resources/maps/saved%d.%s", i, def.json ? "JSON" : "TMX");
        fixture_write_bytes(self, path, saved.items, saved.count);
        assert_holds(self, path, &def);
        assert_float_equal(model_of(self, add_tilemap(self, path))->layers.items[0].offset.x, 1.5, 0);
        free(text);
        free(saved.items);
    }
}

static void paths_may_lead_anywhere_in_any_spelling(void** state)
{
    const fixture* self = *state;
    write_sheet(self, 16, 16);
    fixture_write(
        self, "art/sets/Ground.tsj",
        "{\"name\": \"outer\", \"tilewidth\": 16, \"tileheight\": 16, \"margin\": 1, \"spacing\": 2,"
        " \"image\": \"..\\\\..\\\\Resources\\\\IMAGES\\\\.\\\\Sheet.PNG\"}");
    char* inner = pni_format("<tileset name='inner' tilewidth='8' tileheight='8'><image "
                             "source='%s/resources/images/sheet.png'/></tileset>",
                             self->folder);
    fixture_write(self, "levels/inner.tsx", inner);
    free(inner);
    char* text = pni_format(
        "<map width='2' height='1' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' source='../..%s/nowhere/../art/sets/ground.TSJ'/>"
        "<tileset firstgid='50' source='inner.tsx'/><layer name='Ground'>" CSV("9,85") "</layer></map>",
        strrchr(self->folder, '/'));
    fixture_write(self, "levels/one.tmx", text);
    free(text);
    const char* const names[] = {"levels/one.tmx", "../../levels/ONE.tmx", "..\\levels\\one.tmx"};
    for (size_t i = 0; i < PNI_COUNT(names); i++) {
        pn_entity map = add_tilemap(self, names[i]);
        assert_int_equal(tile_at(self, map, 0, 0), pn_tilemap_tile_id(self->world, map, "outer", 8));
        assert_int_equal(tile_at(self, map, 1, 0), 85);
        assert_int_equal(pn_tilemap_tile_id(self->world, map, "inner", 35), 85);
    }
    assert_string_equal(self->log, "");
}

static void assert_usual_properties(const fixture* self, const char* name)
{
    pn_entity map = add_tilemap(self, name);
    pn_world* world = self->world;
    assert_string_equal(pn_tilemap_property(world, map, NULL, "title").text, "two\nlines");
    assert_float_equal(pn_tilemap_property(world, map, NULL, "speed").number, 2.5, 0);
    assert_float_equal(pn_tilemap_property(world, map, NULL, "dark").number, 1, 0);
    assert_string_equal(pn_tilemap_property(world, map, NULL, "fog").text, "#11223380");
    assert_string_equal(pn_tilemap_property(world, map, NULL, "song").text, "cave/drip.ogg");
    assert_float_equal(pn_tilemap_tile_property(world, map, 3, "damage").number, 4, 0);
    assert_false(pn_tilemap_property(world, map, NULL, "unset").found);
    assert_false(pn_tilemap_tile_property(world, map, 2, "damage").found);
    assert_string_equal(self->log, "");
}

#define JSON_SHEET \
    "\"firstgid\": 1, \"tilewidth\": 16, \"tileheight\": 16, \"image\": \"../images/sheet.png\""
#define JSON_MAP "{\"width\": 1, \"height\": 1, \"tilewidth\": 16, \"tileheight\": 16, \"layers\": [], "

static void properties_are_the_same_in_each_form(void** state)
{
    const fixture* self = *state;
    write_tmx(
        self, "xml", 1, 1, "<tile id='2'>" PROPERTIES(PROPERTY("damage", "int", "4")) "</tile>",
        "<properties><property name='title'>two\nlines</property>"
        "<property name='speed' type='float' value='2.5'/><property name='dark' type='bool' value='true'/>"
        "<property name='fog' type='color' value='#80112233'/>"
        "<property name='unset' type='color' value=''/>"
        "<property name='song' type='file' value='../audio/cave/drip.ogg'/>"
        "<property name='door' type='class'><properties>"
        "<property name='glow' type='color' value='#ff010203'/></properties></property>"
        "<property name='steps' type='list'><item type='int' value='7'/><item value='x'/></property>"
        "</properties>");
    fixture_write(self, "resources/maps/new.tmj",
                  JSON_MAP
                  "\"tilesets\": [{" JSON_SHEET ", \"tiles\": [{\"id\": 2, \"properties\": "
                  "[{\"name\": \"damage\", \"type\": \"int\", \"value\": 4}]}]}], \"properties\": ["
                  "{\"name\": \"title\", \"type\": \"string\", \"value\": \"two\\nlines\"},"
                  "{\"name\": \"speed\", \"type\": \"float\", \"value\": 2.5},"
                  "{\"name\": \"dark\", \"type\": \"bool\", \"value\": true},"
                  "{\"name\": \"fog\", \"type\": \"color\", \"value\": \"#80112233\"},"
                  "{\"name\": \"unset\", \"type\": \"color\", \"value\": \"\"},"
                  "{\"name\": \"song\", \"type\": \"file\", \"value\": \"../audio/cave/drip.ogg\"},"
                  "{\"name\": \"door\", \"type\": \"class\", \"value\": {\"glow\": \"#ff010203\"}},"
                  "{\"name\": \"steps\", \"type\": \"list\", \"value\": [{\"type\": \"int\", \"value\": 7},"
                  " {\"type\": \"string\", \"value\": \"x\"}]}]}");
    fixture_write(self, "resources/maps/old.json",
                  JSON_MAP "\"tilesets\": [{" JSON_SHEET ", \"tiles\": {\"0\": {\"type\": \"grass\"}},"
                           " \"tileproperties\": {\"2\": {\"damage\": 4}}, \"tilepropertytypes\": {\"2\": "
                           "{\"damage\": \"int\"}}}],"
                           " \"properties\": {\"title\": \"two\\nlines\", \"speed\": 2.5, \"dark\": true, "
                           "\"fog\": \"#80112233\","
                           " \"song\": \"../audio/cave/drip.ogg\"}, \"propertytypes\": {\"title\": "
                           "\"string\", \"speed\": \"float\","
                           " \"dark\": \"bool\", \"fog\": \"color\", \"song\": \"file\"}}");
    assert_usual_properties(self, "xml");
    assert_usual_properties(self, "new");
    assert_usual_properties(self, "old");
    pn_entity xml = add_tilemap(self, "xml");
    assert_true(pni_value_equal(&model_of(self, xml)->properties,
                                &model_of(self, add_tilemap(self, "new"))->properties));
    assert_string_equal(pn_tilemap_property(self->world, xml, NULL, "door.glow").text, "#010203ff");
}

static void an_object_has_what_its_template_and_its_tile_give_it(void** state)
{
    const fixture* self = *state;
    fixture_write(
        self, "resources/maps/sets/things.tsx",
        "<tileset name='things' tilewidth='1' tileheight='1'><tile id='40' class='Coin' x='19' y='1' "
        "width='16' height='8'>" PROPERTIES(PROPERTY("a", "int", "1") PROPERTY("b", "int", "1") PROPERTY(
            "c", "int", "1")) "<image source='../../images/sheet.png'/></tile></tileset>");
    fixture_write(
        self, "resources/maps/kinds/coin.tj",
        "{\"type\": \"template\", \"tileset\": {\"firstgid\": 1, \"source\": \"../sets/things.tsx\"},"
        " \"object\": {\"name\": \"coin\", \"gid\": 2147483689, \"rotation\": 30, \"properties\": ["
        "{\"name\": \"b\", \"type\": \"int\", \"value\": 2}, {\"name\": \"c\", \"type\": \"int\", \"value\": "
        "2}]}}");
    fixture_write(self, "resources/maps/kinds/path.tx",
                  "<template><object type='Path'><polyline points='0,0 4,-2.5'/></object></template>");
    write_tmx(
        self, "level", 1, 1, "",
        "<objectgroup><object id='1' template='kinds/coin.tj' x='3' rotation='0'>" PROPERTIES(PROPERTY(
            "c", "int", "3")) "</object><object id='1' template='kinds/path.tx' name='own'/></objectgroup>");
    pni_tiled_objects objects = model_of(self, add_tilemap(self, "level"))->layers.items[0].objects;
    const pni_tiled_object* coin = &objects.items[0];
    assert_string_equal(coin->name, "coin");
    assert_string_equal(coin->class_name, "Coin");
    assert_int_equal(coin->flips, PNI_GID_HORIZONTAL);
    assert_int_equal(coin->tile.picture.x, 19);
    assert_true(coin->rotation == 0 && coin->position.x == 3 && coin->size.x == 16 && coin->size.y == 8);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(pni_tiled_object_property(coin, (char[]){(char)('a' + i), 0})->integer, i + 1);
    }
    const pni_tiled_object* path = &objects.items[1];
    assert_string_equal(path->name, "own");
    assert_int_not_equal(path->id, coin->id);
    assert_true(path->shape == PNI_TILED_POLYLINE && path->point_count == 2 && path->points[1].y == -2.5f);
}

static void far_chunks_of_an_infinite_map_take_no_room_between_them(void** state)
{
    const fixture* self = *state;
    write_sheet(self, 16, 16);
    fixture_write(self, "resources/maps/far.tmx",
                  "<map infinite='1' tilewidth='16' tileheight='16'><tileset tilewidth='16' tileheight='16'>"
                  "<image source='../images/sheet.png'/></tileset><layer name='Ground'><data encoding='csv'>"
                  "<chunk x='-100000000' y='-100000000' width='1' height='1'>2</chunk>"
                  "<chunk x='100000000' y='100000000' width='1' height='1'>3</chunk></data></layer></map>");
    pn_entity map = add_tilemap(self, "far");
    assert_int_equal(model_of(self, map)->chunk_count, 2);
    assert_int_equal(tile_at(self, map, -100000000, -100000000), 2);
    assert_int_equal(pn_tilemap_measure(self->world, map).columns, 200000001);
    assert_true(pn_tilemap_set_tile(self->world, map, "Ground", (pn_cell){-100000005, 7}, (pn_tile){4}));
    assert_int_equal(pn_tilemap_measure(self->world, map).first.x, -100000005);
}

static void write_outer_set(const fixture* self, int damage)
{
    char* text = pni_format("<tileset tilewidth='16' tileheight='16'><image source='../images/sheet.png'/>"
                            "<tile id='0'>" PROPERTIES(PROPERTY("damage", "int", "%d")) "</tile></tileset>",
                            damage);
    fixture_write(self, "resources/maps/outer.tsx", text);
    free(text);
}

static void a_map_follows_its_file_and_its_tilesets_and_keeps_its_edits(void** state)
{
    const fixture* self = *state;
    write_outer_set(self, 1);
    write_tmx(
        self, "level", 2, 1, "",
        "<tileset firstgid='10' source='outer.tsx'/><layer id='4' name='Ground'>" CSV("1,1") "</layer>");
    pn_entity map = add_tilemap(self, "level");
    assert_true(pn_tilemap_set_tile(self->world, map, "Ground", (pn_cell){1, 0}, (pn_tile){10}));

    write_outer_set(self, 2);
    fixture_tick(self, PNI_POLL_TICKS);
    assert_float_equal(pn_tilemap_tile_property(self->world, map, 10, "damage").number, 2, 0);

    write_tmx(self, "level", 2, 1, "",
              "<tileset firstgid='10' source='outer.tsx'/><layer id='5' name='New'>" CSV(
                  "3,3") "</layer>"
                         "<layer id='4' name='Ground'>" CSV("2,2") "</layer>");
    fixture_tick(self, PNI_POLL_TICKS);
    assert_int_equal(tile_at(self, map, 0, 0), 2);
    assert_int_equal(tile_at(self, map, 1, 0), 10);
    assert_string_equal(self->log, "");

    fixture_write(self, "resources/maps/level.tmx", "<map width='2'");
    fixture_tick(self, PNI_POLL_TICKS);
    assert_contains(self->log, "level.tmx:1: warning: the XML cannot be read: it is cut off");
    assert_int_equal(tile_at(self, map, 0, 0), 2);
}

static void a_tileset_that_was_missing_is_used_once_it_is_there(void** state)
{
    const fixture* self = *state;
    write_tmx(self, "level", 2, 1, "",
              "<tileset firstgid='10' source='outer.tsx'/><layer name='Ground'>" CSV("1,10") "</layer>");
    pn_entity map = add_tilemap(self, "level");
    assert_int_equal(tile_at(self, map, 0, 0), 1);
    assert_int_equal(tile_at(self, map, 1, 0), 0);
    write_outer_set(self, 1);
    fixture_tick(self, PNI_POLL_TICKS);
    assert_int_equal(tile_at(self, map, 1, 0), 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_format_and_encoding_gives_the_same_cells),
        FIXTURE_TEST(a_byte_order_mark_crlf_utf16_and_a_decimal_comma_change_nothing),
        FIXTURE_TEST(paths_may_lead_anywhere_in_any_spelling),
        FIXTURE_TEST(properties_are_the_same_in_each_form),
        FIXTURE_TEST(an_object_has_what_its_template_and_its_tile_give_it),
        FIXTURE_TEST(far_chunks_of_an_infinite_map_take_no_room_between_them),
        FIXTURE_TEST(a_map_follows_its_file_and_its_tilesets_and_keeps_its_edits),
        FIXTURE_TEST(a_tileset_that_was_missing_is_used_once_it_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
