// Objects as actors, and a Tilemap as scripts see it.
#include "pinion/script.h"
#include "support/program.h"
#include "tilemap/maps.h"

#define OBJECTS(all) "<objectgroup name='Things'>" all "</objectgroup>"
#define GROUND "<layer id='1' name='Ground'>" CSV("1,2") "</layer>"

static void run(const fixture* self, const char* lua)
{
    if (!pn_script_run(self->world, lua) || self->log[0]) {
        fail_msg("%s", self->log);
    }
}

static void write_project(const fixture* self, const char* tiles, const char* layers)
{
    write_tmx(self, "level", 2, 1, tiles, layers);
    fixture_write(self, "resources/game.config", "{\"initial_scene\": \"main\"}");
    fixture_write(
        self, "resources/scenes/main.scene",
        "{\"actors\": [{\"name\": \"first\", \"components\": {\"Census\": {}}}, {\"name\": \"map\","
        " \"transform\": {\"position\": [10, 0]}, \"components\": {\"Tilemap\": {\"map\": \"level\"}}}]}");
    fixture_write(self, "resources/component_types/Census.lua",
                  "Census = {}\nfunction Census:OnStart() bats_at_start = #Actor.FindAll('Bat') end");
    fixture_write(self, "resources/component_types/Flier.lua",
                  "Flier = {speed = 1, flaps = true, code = ''}");
    fixture_write(self, "resources/component_types/Biter.lua", "Biter = {}");
    fixture_write(self, "resources/actor_templates/Bat.template",
                  "{\"components\": {\"wings\": {\"type\": \"Flier\"}, \"Biter\": {}, \"Sprite\": {}, "
                  "\"Collider\": {\"radius\": 2, \"trigger\": true}}}");
    fixture_write(self, "resources/actor_templates/Zone.template",
                  "{\"name\": \"zone\", \"components\": {\"Collider\": {\"trigger\": true}}}");
}

static void play(const fixture* self, const char* tiles, const char* layers)
{
    write_project(self, tiles, layers);
    pn_plugin_add(self->world, &pn_script_plugin);
    pn_scene_load(self->world, "main");
    fixture_tick(self, 1);
    run(self,
        "function map() return Actor.Find('map'):GetComponent('Tilemap') end\n"
        "function part(name, type) return Actor.Find(name):GetComponent(type) end\n"
        "function near(vector, x, y) return math.abs(vector.x - x) + math.abs(vector.y - y) < 1e-4 end");
}

static void objects_are_actors_before_the_first_script_starts(void** state)
{
    const fixture* self = *state;
    play(self, "<tile id='0' type='Bat'/>",
         "<objectgroup offsety='100'>" PROPERTIES(PROPERTY(
             "sorting_order", "int",
             "7")) "<object class='Bat' x='50' y='20'><point/></object><object type='bat' name='turned' "
                   "width='40' height='20' rotation='90'/>"
                   "<object gid='2147483649' name='tile' x='100' y='100' width='32' height='16' visible='0'/>"
                   "<object name='start' type='Spawn' x='30'/><object width='9' height='9'/>"
                   "<object name='sign' width='100' height='20'><text halign='right' pixelsize='9' "
                   "color='#ff0000'>Hello</text></object></objectgroup>");
    run(self, "assert(bats_at_start == 1 and #Actor.Find('map'):GetChildren() == 5)\n"
              "assert(near(Actor.Find('Bat').transform:GetWorldPosition(), 10.5, 1.2))\n"
              "assert(part('Bat', 'Sprite').sorting_order == 7)\n"
              "local turned, tile = Actor.Find('turned').transform, Actor.Find('tile').transform\n"
              "assert(near(turned.position, -0.1, 1.2) and turned.rotation == 90)\n"
              "assert(near(tile.position, 1.16, 1.92) and near(tile.scale, 2, 1) and not tile.visible)\n"
              "assert(part('tile', 'Sprite').flip_x)\n"
              "assert(Actor.Find('start'):GetTag() == 'Spawn' and "
              "near(Actor.Find('start').transform.position, 0.3, 1))\n"
              "local label = part('sign', 'Label')\n"
              "assert(label.text == 'Hello' and label.size == 9 and near(label.pivot, 1, 0))");
}

static void properties_override_fields(void** state)
{
    const fixture* self = *state;
    play(self, "",
         "<objectgroup><object id='1' type='Bat'><properties>"
         "<property name='speed' type='float' value='2.5'/>"
         "<property name='mood' value='cross'/>"
         "<property name='color' type='color' value='#80ff0000'/>"
         "<property name='Biter.prey' type='object' value='2'/>"
         "<property name='wings.span' type='int' value='3'/>"
         "<property name='Flier.tired' type='bool' value='true'/>"
         "<property name='image' type='file' value='../images/sheet.png'/>"
         "<property name='Sprite.size' value='1, 2'/>"
         "<property name='transform.z' type='float' value='4'/>"
         "<property name='tag' value='foe'/>"
         "<property name='Opacity.alpha' type='float' value='0.5'/>"
         "<property name='Collider' type='class'><properties>"
         "  <property name='layer' type='int' value='3'/>"
         "  <property name='offset' type='class'><properties>"
         "    <property name='y' type='float' value='5'/>"
         "  </properties></property>"
         "</properties></property>"
         "</properties></object><object id='2' x='100'/></objectgroup>");
    run(self,
        "local flier, biter, sprite = part('Bat', 'Flier'), part('Bat', 'Biter'), part('Bat', 'Sprite')\n"
        "assert(flier.speed == 2.5 and biter.speed == nil, 'a declared field goes to its script alone')\n"
        "assert(flier.mood == 'cross' and biter.mood == 'cross' and flier.color == nil)\n"
        "assert(math.type(flier.span) == 'integer' and flier.tired == true)\n"
        "assert(near(biter.prey.transform.position, 1, 0))\n"
        "assert(sprite.image == 'sheet.png' and near(sprite.size, 1, 2))\n"
        "assert(Actor.Find('Bat').transform.z == 4 and Actor.Find('Bat'):GetTag() == 'foe')\n"
        "assert(part('Bat', 'Opacity').alpha == 0.5)\n"
        "assert(part('Bat', 'Collider').layer == 3 and near(part('Bat', 'Collider').offset, 0, 5))");
    const pn_sprite* sprite = pn_get(self->world, pn_actor_find(self->world, "Bat"), &pn_sprite_type);
    assert_memory_equal(&sprite->color, (&(pn_color){255, 0, 0, 128}), sizeof(pn_color));
}

static void a_string_becomes_what_its_field_holds(void** state)
{
    const fixture* self = *state;
    play(self, "",
         "<objectgroup><object type='Bat'><properties>"
         "<property name='speed' value='12'/><property name='flaps' value='false'/>"
         "<property name='code' value='007'/><property name='mood' value='5'/>"
         "<property name='radius' value='0.5'/><property name='trigger' value='False'/>"
         "<property name='Biter.enabled' value='false'/><property name='transform.rotation' value='45'/>"
         "<property name='Label.text' type='int' value='42'/>"
         "</properties></object></objectgroup>");
    run(self,
        "local flier, collider = part('Bat', 'Flier'), part('Bat', 'Collider')\n"
        "assert(tostring(flier.speed) == '12' and flier.speed == 12 and flier.flaps == false)\n"
        "assert(flier.code == '007' and flier.mood == '5')\n"
        "assert(collider.radius == 0.5 and not collider.trigger and part('Bat', 'Biter').enabled == false)\n"
        "assert(Actor.Find('Bat').transform.rotation == 45 and part('Bat', 'Label').text == '42')");
}

static void an_outline_shapes_a_collider_that_has_no_figure(void** state)
{
    const fixture* self = *state;
    play(self, "",
         OBJECTS("<object type='Zone' width='200' height='50'/><object type='Zone' name='disc' width='50' "
                 "height='50'><ellipse/></object>"
                 "<object type='Zone' name='wedge' x='500'><polygon points='0,0 100,0 0,50'/></object>"
                 "<object type='Bat' width='10' height='10'/>"
                 "<object name='plain' width='30' height='40'>" PROPERTIES(
                     PROPERTY("Shape.filled", "bool", "false")) "</object>"));
    run(self,
        "assert(near(part('zone', 'Collider').size, 2, 0.5) and part('zone', 'Collider').trigger)\n"
        "assert(part('disc', 'Collider').kind == 'circle' and part('disc', 'Collider').radius == 0.25)\n"
        "assert(near(part('wedge', 'Collider').points[3], 0, 0.5))\n"
        "assert(part('Bat', 'Collider').radius == 2 and part('Bat', 'Collider').kind == 'auto')\n"
        "assert(near(part('plain', 'Shape').size, 0.3, 0.4))");
}

#define TWO_BATS OBJECTS("<object id='1' type='Bat'/><object id='2' type='Bat'/>")

static void saves_and_clones_keep_edits_and_do_not_double_actors(void** state)
{
    const fixture* self = *state;
    play(self, "", GROUND TWO_BATS);
    run(self, "map():SetTile('Ground', 0, 0, 5, 'dh') map():SetLayerVisible('Ground', false)\n"
              "Actor.Destroy(Actor.Find('Bat'))\n"
              "local twin = Actor.Find('map'):Clone() twin:SetName('twin')\n"
              "part('twin', 'Tilemap'):SetTile('Ground', 1, 0, 0)\n"
              "function check()\n"
              "  assert(#Actor.FindAll('Bat') == 2)\n"
              "  for name, second in pairs{map = 2, twin = 0} do\n"
              "    local tilemap = part(name, 'Tilemap')\n"
              "    local id, flips = tilemap:GetTile('Ground', 0, 0)\n"
              "    assert(id == 5 and flips == 'hd' and tilemap:GetTile('Ground', 1, 0) == second)\n"
              "    assert(not tilemap:IsLayerVisible('Ground'))\n"
              "    assert(tilemap:GetObject(Actor.Find(name):GetChildren()[1]).id == 2)\n"
              "  end\n"
              "end");
    fixture_tick(self, 2);
    run(self, "check() assert(Scene.Save('saved.scene')) Scene.Load('saved.scene')");
    fixture_tick(self, 2);
    run(self, "check() map().edits = {} assert(map():GetTile('Ground', 0, 0) == 1)");
}

static void a_reload_adds_new_objects_and_another_map_replaces_all(void** state)
{
    const fixture* self = *state;
    play(self, "", GROUND OBJECTS("<object id='1' type='Bat'/>"));
    write_tmx(self, "level", 2, 1, "", GROUND TWO_BATS);
    write_tmx(self, "next", 2, 1, "", GROUND OBJECTS("<object id='1' type='Zone'/>"));
    fixture_tick(self, 20);
    run(self, "assert(#Actor.FindAll('Bat') == 2)\n"
              "map():SetTile('Ground', 0, 0, 5) map().map = 'next'\n"
              "assert(map():GetTile('Ground', 0, 0) == 1) map():SetTile('Ground', 1, 0, 6)");
    fixture_tick(self, 1);
    run(self, "assert(#Actor.FindAll('Bat') == 0 and Actor.Find('zone'))\n"
              "assert(map():GetTile('Ground', 0, 0) == 1 and map():GetTile('Ground', 1, 0) == 6)");
}

static void a_new_object_may_refer_to_an_actor_from_before_the_reload(void** state)
{
    const fixture* self = *state;
    play(self, "", TWO_BATS);
    run(self, "first, second = table.unpack(Actor.FindAll('Bat'))\n"
              "assert(map():GetObject(first).id == 1) Actor.Destroy(second)");
    write_tmx(self, "level", 2, 1, "",
              TWO_BATS "<objectgroup name='Late'><object id='3' name='new' type='Bat'><properties>"
                       "<property name='prey' type='object' value='1'/>"
                       "<property name='rival' type='object' value='2'/>"
                       "</properties></object></objectgroup>");
    fixture_tick(self, 20);
    run(self,
        "assert(part('new', 'Biter').prey == first and part('new', 'Biter').rival == nil)\n"
        "assert(map():GetObject(Actor.Find('new')).layer == 'Late' and map():GetObject(first).id == 1)");
}

static void two_maps_with_the_same_ids_keep_their_references_through_a_save(void** state)
{
    const fixture* self = *state;
    play(self, "",
         OBJECTS("<object id='1' type='Bat'>" PROPERTIES(
             PROPERTY("prey", "object", "2")) "</object><object id='2'/>"));
    run(self, "Scene.Add('main') assert(Scene.Save('saved.scene')) Scene.Load('saved.scene')");
    fixture_tick(self, 2);
    run(self, "assert(#Actor.FindAll('Bat') == 2)\n"
              "for _, bat in ipairs(Actor.FindAll('Bat')) do\n"
              "  assert(bat:GetComponent('Biter').prey:GetParent() == bat:GetParent())\n"
              "end");
}

static void a_disabled_tilemap_spawns_once_it_is_enabled(void** state)
{
    const fixture* self = *state;
    play(self, "", TWO_BATS);
    fixture_write(self, "resources/actor_templates/Room.template",
                  "{\"components\": {\"Tilemap\": {\"map\": \"level\", \"enabled\": false}}}");
    run(self, "room = Actor.Instantiate('Room')");
    fixture_tick(self, 2);
    run(self, "assert(#room:GetChildren() == 0) room:GetComponent('Tilemap').enabled = true");
    fixture_tick(self, 1);
    run(self, "assert(#room:GetChildren() == 2)");
}

static void scripts_read_the_map(void** state)
{
    const fixture* self = *state;
    play(self, "<tile id='1' type='lava'>" PROPERTIES(PROPERTY("damage", "int", "3")) "</tile>",
         PROPERTIES(PROPERTY("exit", "object", "4")) "<group name='All'>" PROPERTIES(
             PROPERTY("wet", "bool", "true")) GROUND
         "</group>" OBJECTS("<object id='4' x='100'>" PROPERTIES(
             PROPERTY("laps", "int", "2")) "<polyline points='0,0 0,50'/></object>"));
    run(self,
        "local columns, rows = map():GetSize()\n"
        "local min, max = map():GetBounds()\n"
        "assert(columns == 2 and rows == 1 and near(min, 10, 0) and near(max, 10.32, 0.16))\n"
        "assert(near(map():GetCellSize(), 0.16, 0.16) and near(map():CellToWorld(1, 0), 10.24, 0.08))\n"
        "local x, y = map():WorldToCell(Vector2(10.2, -0.1))\n"
        "assert(x == 1 and y == -1 and map():GetTileID('sheet', 1) == 2)\n"
        "local properties, class = map():GetTileProperties(map():GetTile('All/Ground', 1, 0))\n"
        "assert(properties.damage == 3 and class == 'lava' and next((map():GetTileProperties(0))) == nil)\n"
        "assert(map():GetProperties('Ground').wet and map():GetLayers()[2].group == 'All')\n"
        "local path = map():GetObjects('Things')[1]\n"
        "assert(path.actor and path.actor == map():GetProperties().exit and #map():GetObjects('All') == 0)\n"
        "assert(path.shape == 'polyline' and near(path.points[2], 11, 0.5) and path.properties.laps == 2)\n"
        "assert(map():GetObject(Actor.Find('first')) == nil)\n"
        "map():SetLayerVisible('All', false) assert(not map():IsLayerVisible('Ground'))\n"
        "map():SetLayerVisible('All', true) assert(map():IsLayerVisible('Ground'))");

    pn_entity map = pn_actor_search(self->world, 0, &(pn_search){.component = "Tilemap"});
    pn_entity path = pn_actor_first_child(self->world, map);
    assert_float_equal(pn_tilemap_object_property(self->world, map, path, "laps").number, 2, 0);
    assert_false(pn_tilemap_object_property(self->world, map, map, "laps").found);
}

static void check_reports_the_faults_of_maps_and_objects(void** state)
{
    const fixture* self = *state;
    write_project(
        self, "",
        GROUND OBJECTS("<object type='Bat'>" PROPERTIES(PROPERTY("speed", "int", "2")) "</object>"));
    fixture_write(self, "resources/maps/tiles.json", "{\"type\": \"tileset\"}");
    program pinion = {0};
    assert_status(0, &pinion, self->folder, "check", "--strict");

    write_tmx(self, "unused", 1, 1, "",
              "<layer name='Ground'><data encoding='csv'>77</data></layer>\n"
              "<objectgroup><object type='Bta'/>\n<object type='Zone'><properties>"
              "<property name='triger' value='true'/><property name='Colider.layer' value='1'/>"
              "<property name='radius' value='big'/>\n<property name='Biter.prey' type='object' value='9'/>"
              "</properties></object></objectgroup>");
    assert_status(1, &pinion, self->folder, "check", "--strict");
    assert_contains(pinion.err, "unused.tmx:3: warning: layer \"Ground\": the tile id 77");
    assert_contains(pinion.err, "no template \"Bta\" in resources/actor_templates; did you mean \"Bat\"?");
    assert_contains(pinion.err, "has a field \"triger\"; did you mean \"trigger\"?");
    assert_contains(pinion.err, "there is no component \"Colider\"");
    assert_contains(pinion.err, "unused.tmx:5: warning: \"radius\" of Collider must be a number");
    assert_contains(pinion.err, "unused.tmx:6: warning: no actor has the id \"object-9\"");
    program_free(&pinion);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(objects_are_actors_before_the_first_script_starts),
        FIXTURE_TEST(properties_override_fields),
        FIXTURE_TEST(a_string_becomes_what_its_field_holds),
        FIXTURE_TEST(an_outline_shapes_a_collider_that_has_no_figure),
        FIXTURE_TEST(saves_and_clones_keep_edits_and_do_not_double_actors),
        FIXTURE_TEST(a_reload_adds_new_objects_and_another_map_replaces_all),
        FIXTURE_TEST(a_new_object_may_refer_to_an_actor_from_before_the_reload),
        FIXTURE_TEST(two_maps_with_the_same_ids_keep_their_references_through_a_save),
        FIXTURE_TEST(a_disabled_tilemap_spawns_once_it_is_enabled),
        FIXTURE_TEST(scripts_read_the_map),
        FIXTURE_TEST(check_reports_the_faults_of_maps_and_objects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
