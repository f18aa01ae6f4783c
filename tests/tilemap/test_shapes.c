#include "scene/polygon.h"
#include "scene/units.h"
#include "tilemap/maps.h"
#include "tilemap/shapes.h"

#include <stdio.h>

#define SAYS(name, value) PROPERTIES(PROPERTY(name, "bool", #value))
#define SHAPES(id, objects) "<tile id='" #id "'><objectgroup>" objects "</objectgroup></tile>"
#define EVERYWHERE ((pni_box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

typedef struct found {
    size_t count;
    pni_tile_shape shapes[MAP_CELLS];
    pn_vec2 points[MAP_CELLS][20];
} found;

static void keep(void* context, const pni_tile_shape* shape)
{
    found* self = context;
    assert_true(!shape->closed || pni_polygon_area(shape->points, shape->count) > 0);
    self->shapes[self->count] = *shape;
    self->shapes[self->count].points =
        memcpy(self->points[self->count], shape->points, shape->count * sizeof(pn_vec2));
    self->count++;
}

static pni_tiles* tiles_of(const fixture* self, pn_entity map)
{
    return pni_tiles_of(self->world, tilemap_of(self, map));
}

// Good until the next call.
static const found* shapes_in(const fixture* self, pn_entity map, pni_box box)
{
    static found all;
    all.count = 0;
    pni_tiles_visit_shapes(tiles_of(self, map), box, keep, &all);
    assert_string_equal(self->log, "");
    return &all;
}

// A metre is a pixel.
static pn_entity open_map(const fixture* self, const char* name)
{
    static const float one = 1;
    pni_units_follow(self->world, &one);
    return add_tilemap(self, name);
}

static bool has_point(const pni_tile_shape* shape, pn_vec2 point)
{
    for (size_t i = 0; i < shape->count; i++) {
        if (pn_vec2_length(pn_vec2_subtract(shape->points[i], point)) < 0.002f) {
            return true;
        }
    }
    return false;
}

#define assert_box(box, left, top, right, bottom) \
    assert_memory_equal(&(box), (&(pni_box){{left, top}, {right, bottom}}), sizeof(pni_box))

static void shapes_flip_in_all_eight_ways(void** state)
{
    static const pn_vec2 triangle[] = {{1, 2}, {12, 3}, {4, 9}};
    const fixture* self = *state;
    write_tmx(self, "level", 2, 1, SHAPES(0, "<object x='1' y='2'><polygon points='0,0 11,1 3,7'/></object>"),
              "<layer name='Ground'>" CSV("0,0") "</layer>");
    pn_entity map = open_map(self, "level");
    for (unsigned flips = 0; flips < 8; flips++) {
        pn_tilemap_set_tile(self->world, map, "Ground", (pn_cell){1, 0}, (pn_tile){1, flips});
        const found* all = shapes_in(self, map, EVERYWHERE);
        assert_int_equal(all->count, 1);
        for (size_t i = 0; i < PNI_COUNT(triangle); i++) {
            pn_vec2 point = flips & PN_FLIP_DIAGONAL ? (pn_vec2){triangle[i].y, triangle[i].x} : triangle[i];
            point.x = 16 + (flips & PN_FLIP_HORIZONTAL ? 16 - point.x : point.x);
            point.y = flips & PN_FLIP_VERTICAL ? 16 - point.y : point.y;
            assert_true(has_point(&all->shapes[0], point));
        }
    }
}

static void shapes_turn_with_hexagons(void** state)
{
    const fixture* self = *state;
    write_sheet(self, 16, 16);
    fixture_write(
        self, "resources/maps/level.tmx",
        "<map orientation='hexagonal' width='1' height='1' tilewidth='16' tileheight='16' hexsidelength='8'>"
        "<tileset tilewidth='16' tileheight='16'><image source='../images/sheet.png'/>"
        "<tile id='0'><objectgroup><object x='8' y='8'><polyline points='0,0 6,0'/></object></objectgroup>"
        "</tile></tileset><layer name='Ground'><data encoding='csv'>0</data></layer></map>");
    pn_entity map = open_map(self, "level");
    for (unsigned sixths = 0; sixths < 4; sixths++) {
        pn_tilemap_set_tile(self->world, map, "Ground", (pn_cell){0, 0},
                            (pn_tile){1, sixths * PN_FLIP_DIAGONAL});
        const pni_tile_shape* line = shapes_in(self, map, EVERYWHERE)->shapes;
        assert_false(line->closed);
        assert_true(has_point(
            line, pn_vec2_add((pn_vec2){8, 8}, pn_vec2_rotate((pn_vec2){6, 0}, 60.0f * (float)sixths))));
    }
}

// `expected` has a letter for each cell of the first row.
static void assert_row(const fixture* self, pn_entity map, const char* expected)
{
    char row[] = "......";
    const found* all = shapes_in(self, map, EVERYWHERE);
    for (size_t i = 0; i < all->count; i++) {
        row[all->shapes[i].cell.x] = (all->shapes[i].whole ? "#=" : "/-")[all->shapes[i].one_way];
    }
    assert_string_equal(row, expected);
}

static void properties_and_fields_say_what_is_solid(void** state)
{
    static const struct {
        const char *group, *layer;
        const char* named;
        const char* row; // # is a whole cell and / another shape; = and - are their one-way forms
    } cases[] = {
        {">", ">", NULL, ".#=./#"},
        {">", ">" SAYS("solid", true), NULL, "##=./#"},
        {">" SAYS("solid", true), " visible='0'>", NULL, "##=./#"},
        {">", ">", "Ground", "##=./#"},
        {">", ">", "All", "##=./#"},
        {">", ">", "All/Ground", "##=./#"},
        {">", ">" SAYS("one_way", true), NULL, "===.-="},
        {">" SAYS("solid", true), ">" SAYS("solid", false), NULL, "......"},
        {">", " parallaxx='0.5'>", NULL, "......"},
        {">", " offsetx='1'>", NULL, "./-.//"},
    };
    const fixture* self = *state;
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        char name[16];
        snprintf(name, sizeof name, "case%zu", i);
        char* layers =
            pni_format("<group name='All'%s<layer name='Ground'%s" CSV("1,2,3,4,5,6") "</layer></group>",
                       cases[i].group, cases[i].layer);
        write_tmx(self, name, 6, 1,
                  "<tile id='1'>" SAYS("solid", true) "</tile><tile id='2'>" SAYS(
                      "one_way",
                      true) "</tile>"
                            "<tile id='3'>" SAYS("solid",
                                                 false) "</tile>" SHAPES(4, "<object width='16' height='8'/>")
                                SHAPES(5, "<object width='16' height='16'/><object x='3'><point/></object>"),
                  layers);
        free(layers);
        pn_entity map = add_tilemap(self, name);
        if (cases[i].named) {
            pn_text_set(pn_list_add(&tilemap_of(self, map)->solid_layers, &pn_text_item), cases[i].named);
        }
        assert_row(self, map, cases[i].row);
    }
}

static void objects_are_solid_by_a_property_or_by_their_tile(void** state)
{
    const fixture* self = *state;
    fixture_write(self, "resources/actor_templates/Coin.template", "{}");
    write_tmx(self, "level", 1, 1, SHAPES(0, "<object y='8' width='16' height='8'/>"),
              "<objectgroup offsetx='100'>" SAYS(
                  "solid",
                  true) "<object x='10' y='20' width='8' height='4' rotation='90'/>"
                        "<object width='20' height='10'><ellipse/></object><object type='Coin' width='5' "
                        "height='5'/>"
                        "<object width='5' height='5'>" SAYS(
                            "solid",
                            false) "</object><object x='3' y='3'/></objectgroup>"
                                   "<objectgroup><object width='5' height='5'/><object gid='2' y='50'/>"
                                   "<object gid='1073741825' y='50' width='32' height='32'/></objectgroup>");
    const found* all = shapes_in(self, open_map(self, "level"), EVERYWHERE);
    assert_int_equal(all->count, 3);
    assert_box(all->shapes[0].bounds, 106, 20, 110, 28);
    assert_box(all->shapes[1].bounds, 100, 0, 120, 10);
    assert_int_equal(all->shapes[1].count, 16);
    assert_box(all->shapes[2].bounds, 0, 18, 32, 34);
}

static void a_change_says_where_it_was(void** state)
{
    const fixture* self = *state;
    write_tmx(self, "level", 3, 1, "",
              "<layer name='Ground'>" SAYS("solid", true)
                  CSV("1,1,1") "</layer><layer name='Paint'>" CSV("1,1,1") "</layer>");
    pn_entity map = open_map(self, "level");
    pni_tiles* tiles = tiles_of(self, map);
    uint64_t version = pni_tiles_version(tiles);
    pn_tilemap_set_tile(self->world, map, "Paint", (pn_cell){0, 0}, (pn_tile){2});
    pn_tilemap_set_tile(self->world, map, "Ground", (pn_cell){0, 0}, (pn_tile){1});
    fixture_tick(self, 1);
    assert_int_equal(pni_tiles_version(tiles_of(self, map)), version);

    pn_tilemap_set_tile(self->world, map, "Ground", (pn_cell){1, 0}, (pn_tile){0});
    pni_box box;
    assert_true(pni_tiles_change(tiles, version, &box));
    assert_box(box, 16, 0, 32, 16);
    assert_row(self, map, "#.#...");
    for (int i = 0; i < 1000; i++) {
        pn_tilemap_set_tile(self->world, map, "Ground", (pn_cell){1, 0}, (pn_tile){1 + i % 2});
    }
    assert_false(pni_tiles_change(tiles, version, &box));
    assert_int_equal(tilemap_of(self, map)->edits.count, 2);
}

static bool holds(const pni_tile_shape* convex, pn_vec2 point)
{
    for (size_t i = 0; i < convex->count; i++) {
        pn_vec2 side = pn_vec2_subtract(convex->points[(i + 1) % convex->count], convex->points[i]);
        if (pn_vec2_cross(side, pn_vec2_subtract(point, convex->points[i])) < -0.01f) {
            return false;
        }
    }
    return true;
}

static void check_grid(const fixture* self, pn_entity map, uint64_t seed)
{
    static found whole;
    pni_box bounds = pni_tiles_bounds(tiles_of(self, map));
    whole.count = 0;
    pni_tiles_visit_shapes(tiles_of(self, map), bounds, keep, &whole);
    assert_int_equal(whole.count, MAP_CELLS);
    for (int round = 0; round < 200; round++) {
        pn_vec2 point = {.x = pni_random_between(&seed, bounds.min.x, bounds.max.x)};
        point.y = pni_random_between(&seed, bounds.min.y, bounds.max.y);
        pni_box box = {point, pn_vec2_add(point, (pn_vec2){(float)(round % 30), (float)(round % 7)})};
        pn_cell cell = pn_tilemap_world_to_cell(self->world, map, "Ground", point);
        size_t overlapping = 0;
        for (size_t i = 0; i < whole.count; i++) {
            const pni_tile_shape* shape = &whole.shapes[i];
            overlapping += pni_boxes_overlap(shape->bounds, box);
            assert_true(shape->cell.x != cell.x || shape->cell.y != cell.y || holds(shape, point));
        }
        assert_int_equal(shapes_in(self, map, box)->count, overlapping);

        const pni_tile_shape* shape = &whole.shapes[round];
        pn_vec2 centre = pn_tilemap_cell_to_world(self->world, map, "Ground", shape->cell);
        assert_true(holds(shape, centre));
        cell = pn_tilemap_world_to_cell(self->world, map, "Ground", centre);
        assert_memory_equal(&cell, &shape->cell, sizeof cell);
    }
}

static void on_every_grid_boxes_and_points_find_their_cells(void** state)
{
    static const char* const grids[] = {
        "orientation=orthogonal",
        "orientation=isometric",
        "orientation=oblique skewx=5 skewy=-3",
        "orientation=staggered staggeraxis=x",
        "orientation=staggered staggerindex=even",
        "orientation=hexagonal hexsidelength=6",
        "orientation=hexagonal hexsidelength=7 staggeraxis=x staggerindex=even",
    };
    const fixture* self = *state;
    write_sheet(self, 16, 16);
    for (size_t i = 0; i < 2 * PNI_COUNT(grids); i++) {
        char* grid =
            pni_format("%s tilewidth=%d tileheight=%d", grids[i / 2], i % 2 ? 21 : 32, i % 2 ? 13 : 16);
        map_def def = {grid,
                       .layer = "offsetx=3 offsety=-9",
                       .encoding = "csv",
                       .infinite = true,
                       .first = -7,
                       .tile_width = 16,
                       .tile_height = 16};
        for (int cell = 0; cell < MAP_CELLS; cell++) {
            def.ids[cell] = 1;
        }
        char* path = pni_format("resources/maps/grid%zu.tmx", i);
        write_map(self, path, &def);
        pn_entity map = open_map(self, path);
        pn_text_set(pn_list_add(&tilemap_of(self, map)->solid_layers, &pn_text_item), "Ground");
        check_grid(self, map, i);
        free(grid);
        free(path);
    }
}

static void cells_follow_the_transform_and_start_at_their_edge(void** state)
{
    const fixture* self = *state;
    write_tmx(self, "level", 2, 1, "", "");
    pn_entity map = add_tilemap(self, "level");
    for (int x = -50; x < 50; x++) {
        assert_int_equal(pn_tilemap_world_to_cell(self->world, map, NULL, (pn_vec2){(float)(x * 0.16), 0}).x,
                         x);
    }
    pn_transform* transform = pn_get(self->world, map, &pn_transform_type);
    *transform = (pn_transform){{10, 0}, {.z = 90}, {100, 100, 1}, true, true};
    pn_vec2 centre = pn_tilemap_cell_to_world(self->world, map, NULL, (pn_cell){1, 0});
    assert_float_equal(centre.x, 2, 0.001);
    assert_float_equal(centre.y, 24, 0.001);
    assert_int_equal(pn_tilemap_world_to_cell(self->world, map, NULL, centre).x, 1);
    assert_float_equal(pn_tilemap_measure(self->world, map).min.x, -6, 0.001);
    assert_float_equal(pn_tilemap_measure(self->world, map).max.y, 32, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(shapes_flip_in_all_eight_ways),
        FIXTURE_TEST(shapes_turn_with_hexagons),
        FIXTURE_TEST(properties_and_fields_say_what_is_solid),
        FIXTURE_TEST(objects_are_solid_by_a_property_or_by_their_tile),
        FIXTURE_TEST(a_change_says_where_it_was),
        FIXTURE_TEST(on_every_grid_boxes_and_points_find_their_cells),
        FIXTURE_TEST(cells_follow_the_transform_and_start_at_their_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
