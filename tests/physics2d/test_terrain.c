// Bodies on solid tiles. A cell is half a metre, and the ground's top is at y = 4.
#include "base/text.h"
#include "physics2d/lab.h"
#include "physics2d/physics.h"
#include "pinion/collider.h"
#include "pinion/tilemap.h"

#define BOX "\"has_trigger\": false, \"bounciness\": 0, \"width\": 0.4, \"height\": 0.4, "

enum {
    COLUMNS = 400,
    ROWS = 10,
    GROUND_ROW = 8,
    WALL_COLUMN = 390,
    LEDGE_ROW = 4,
    PLAIN = 1,
    LEDGE = 2,
};

static int tile_at(int column, int row)
{
    if (row >= GROUND_ROW || column == WALL_COLUMN) {
        return PLAIN;
    }
    return row == LEDGE_ROW && column >= 8 && column < 24 ? LEDGE : 0;
}

static pn_entity add_map(lab* self)
{
    pni_buffer text = {0};
    pni_buffer_print(
        &text,
        "<map orientation='orthogonal' width='%d' height='%d' tilewidth='50' tileheight='50'>"
        "<tileset firstgid='1' name='set' tilewidth='50' tileheight='50' tilecount='2' columns='0'>"
        "<tile id='0'/><tile id='1'><properties><property name='one_way' type='bool' value='true'/>"
        "</properties></tile></tileset>"
        "<layer name='ground' width='%d' height='%d'><data encoding='csv'>",
        COLUMNS, ROWS, COLUMNS, ROWS);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        pni_buffer_print(&text, "%s%d", i > 0 ? "," : "", tile_at(i % COLUMNS, i / COLUMNS));
    }
    pni_buffer_print(&text, "</data></layer></map>");
    pni_bytes bytes = pni_buffer_finish(&text);
    fixture_write(self->fixture, "resources/maps/level.tmx", bytes.data);
    free(bytes.data);
    pn_plugin_add(self->world, &pn_tilemap_plugin);
    return lab_actor(self,
                     "{\"components\": {\"Tilemap\": {\"map\": \"level\", \"solid_layers\": [\"ground\"]}}}");
}

static pn_vec2 position_of(const lab* self, pn_entity actor)
{
    return pn_rigidbody_position(self->world, actor);
}

static void a_box_slides_across_chunks_without_catching_and_with_one_contact(void** state)
{
    lab* self = *state;
    pn_entity map = add_map(self);
    pn_entity box =
        lab_body(self, "box", BOX "\"friction\": 0, \"x\": 1, \"y\": 3.785, \"start_velocity\": [11, 0]");
    size_t most_chunks = 0;
    for (int tick = 0; tick < 1000; tick++) {
        lab_tick(self, 1);
        assert_near(pn_rigidbody_velocity(self->world, box).x, 11, 1e-3f);
        assert_near(position_of(self, box).y, 3.785f, 0.01f);
        most_chunks = PNI_MAX(most_chunks, pni_terrains_chunk_count(&pni_physics_of(self->world)->terrains));
    }
    assert_in_range(most_chunks, 1, 12);
    assert_int_equal(self->events.count, 2);
    assert_true(self->events.items[1].actor == box && self->events.items[1].contact.other == map);
    assert_vector(self->events.items[1].contact.normal, 0, -1);
    assert_string_equal(self->fixture->log, "");
}

static void the_fastest_body_does_not_outrun_the_tiles(void** state)
{
    lab* self = *state;
    add_map(self);
    pn_entity bullet = lab_body(self, "bullet", BOX "\"gravity_scale\": 0, \"y\": 1");
    for (int start = 0; start < 32; start++) {
        pn_rigidbody_set_position(self->world, bullet, (pn_vec2){(float)start / 4, 1});
        pn_rigidbody_set_velocity(self->world, bullet, (pn_vec2){1000, 0});
        lab_tick(self, 125);
        assert_near(position_of(self, bullet).x, WALL_COLUMN * 0.5f - 0.2f, 0.03f);
    }
}

static void a_sleeper_feels_only_the_tiles_that_go_from_under_it(void** state)
{
    lab* self = *state;
    pn_entity map = add_map(self);
    pn_entity box = lab_body(self, "box", BOX "\"x\": 1.25, \"y\": 3.7");
    lab_tick(self, 300);
    assert_false(pn_rigidbody_awake(self->world, box));
    pn_tilemap_set_tile(self->world, map, "ground", (pn_cell){6, GROUND_ROW}, (pn_tile){0});
    lab_tick(self, 90);
    assert_int_equal(self->events.count, 2);
    pn_tilemap_set_tile(self->world, map, "ground", (pn_cell){2, GROUND_ROW}, (pn_tile){0});
    lab_tick(self, 90);
    assert_near(position_of(self, box).y, 4.3f, 0.02f);
    assert_int_equal(lab_count(self, box, PNI_CALL_COLLISION_EXIT), 1);
    assert_int_equal(lab_count(self, box, PNI_CALL_COLLISION_ENTER), 2);
}

static void the_tiles_follow_the_transform_of_their_map(void** state)
{
    lab* self = *state;
    pn_entity map = add_map(self);
    pn_entity box = lab_body(self, "box", BOX "\"x\": 1, \"y\": 3");
    lab_tick(self, 120);
    lab_transform(self, map)->position.y = 1;
    lab_tick(self, 120);
    assert_near(position_of(self, box).y, 4.8f, 0.02f);
    lab_transform(self, map)->position.x = 3;
    lab_transform(self, map)->scale = (pn_vec3){-1, 2, 1};
    lab_tick(self, 120);
    assert_near(position_of(self, box).y, 8.8f, 0.02f);
    lab_transform(self, map)->position.y = 20;
    lab_transform(self, map)->rotation.z = 180;
    lab_transform(self, map)->scale = (pn_vec3){1, 1, 1};
    lab_tick(self, 120);
    assert_near(position_of(self, box).y, 14.8f, 0.02f);
}

static void a_map_that_goes_sends_its_exits(void** state)
{
    lab* self = *state;
    for (int way = 0; way < 4; way++) {
        pn_entity map = add_map(self);
        pn_entity box = lab_body(self, "box", BOX "\"x\": 1, \"y\": 3.7");
        lab_tick(self, 90);
        if (way == 0) {
            pn_actor_set_enabled(self->world, map, false);
        } else if (way == 1) {
            pn_behaviour_set_enabled(self->world, map, &pn_tilemap_type, false);
        } else if (way == 2) {
            ((pn_tilemap*)pn_get(self->world, map, &pn_tilemap_type))->mask = 2;
        } else {
            pn_entity_destroy(self->world, map);
        }
        lab_tick(self, 60);
        assert_true(position_of(self, box).y > 8);
        assert_int_equal(lab_count(self, box, PNI_CALL_COLLISION_EXIT), 1);
    }
}

static void a_map_that_takes_the_place_of_another_has_its_own_tiles(void** state)
{
    lab* self = *state;
    pn_entity map = add_map(self);
    pn_entity box = lab_body(self, "box", BOX "\"x\": 1, \"y\": 3.7");
    lab_tick(self, 90);
    pn_tilemap hollow = *(pn_tilemap*)pn_get(self->world, map, &pn_tilemap_type);
    hollow.solid_layers.count = 0;
    pn_set(self->world, map, &pn_tilemap_type, &hollow);
    lab_tick(self, 60);
    assert_true(position_of(self, box).y > 8);
}

static void queries_find_tiles_once_whether_or_not_a_body_is_near(void** state)
{
    lab* self = *state;
    pn_plugin_add(self->world, &pn_collider_plugin);
    pn_entity map = add_map(self);
    lab_body(self, "box", BOX "\"x\": 1, \"y\": 3.7");
    lab_tick(self, 2);
    for (int x = 2; x < 100; x += 90) {
        size_t count;
        const pn_ray_hit* hits =
            pn_raycast_all(self->world, (pn_vec2){(float)x, 0}, (pn_vec2){0, 1}, 9, PN_ALL_LAYERS, &count);
        assert_true(count == 1 && hits->actor == map);
        assert_near(hits->distance, 4, 1e-4f);
        const pn_entity* found =
            pn_overlap_point(self->world, (pn_vec2){(float)x, 4.3f}, PN_ALL_LAYERS, &count);
        assert_true(count == 1 && *found == map);
    }
}

static void a_body_jumps_through_one_way_tiles_and_slides_along_them(void** state)
{
    lab* self = *state;
    add_map(self);
    pn_entity box =
        lab_body(self, "box", BOX "\"friction\": 0, \"x\": 5, \"y\": 3.5, \"start_velocity\": [2, -7]");
    lab_tick(self, 180);
    assert_near(position_of(self, box).x, 11, 0.02f);
    assert_near(position_of(self, box).y, 1.8f, 0.02f);
    assert_int_equal(self->events.count, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAB_TEST(a_box_slides_across_chunks_without_catching_and_with_one_contact),
        LAB_TEST(the_fastest_body_does_not_outrun_the_tiles),
        LAB_TEST(a_sleeper_feels_only_the_tiles_that_go_from_under_it),
        LAB_TEST(the_tiles_follow_the_transform_of_their_map),
        LAB_TEST(a_map_that_goes_sends_its_exits),
        LAB_TEST(queries_find_tiles_once_whether_or_not_a_body_is_near),
        LAB_TEST(a_map_that_takes_the_place_of_another_has_its_own_tiles),
        LAB_TEST(a_body_jumps_through_one_way_tiles_and_slides_along_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
