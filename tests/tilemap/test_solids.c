#include "base/numbers.h"
#include "collide/level.h"
#include "collide/queries.h"
#include "tilemap/solids.h"

enum {
    COLUMNS = 37,
    ROWS = 35,
};

static pni_tiles* tiles_of(pn_world* world, pn_entity map)
{
    return pni_tiles_of(world, pn_get(world, map, &pn_tilemap_type));
}

static bool collect(void* context, pni_tiles* tiles, pn_cell chunk)
{
    const pni_solid_edges* edges = pni_solids_edges(tiles, chunk);
    for (size_t i = 0; i < edges->count; i++) {
        pni_push(*(pni_solid_edges*)context, edges->items[i]);
    }
    return true;
}

static pni_solid_edges outline_of(pn_world* world, pn_entity map)
{
    pni_solid_edges all = {0};
    pni_solids_visit(tiles_of(world, map), (pni_box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}}, collect,
                     &all);
    return all;
}

static void tiles_slopes_and_layers_make_one_outline(void** state)
{
    pn_entity map = add_tiles(state,
                              "  /#  \n"
                              " /##__\n",
                              "   #  \n"
                              "  _#_ \n");
    pni_solid_edges all = outline_of(world_of(state), map);
    assert_int_equal(all.count, 6);
    assert_memory_equal(&all.items[0].from, ((pn_vec2[]){{1, 2}, {3, 0}, {4, 0}}), 3 * sizeof(pn_vec2));
    assert_true(all.items[0].before.x > 1 && all.items[0].before.y == 2);
    free(all.items);
}

static void one_way_tiles_have_only_tops_which_run_on_into_solid_ones(void** state)
{
    pn_entity map = add_tiles(state, "==#\n"
                                     "=  \n");
    pni_solid_edges all = outline_of(world_of(state), map);
    assert_int_equal(all.count, 6);
    assert_true(all.items[0].one_way && all.items[1].one_way && !all.items[2].one_way);
    assert_memory_equal(&all.items[0].from, ((pn_vec2[]){{0, 0}, {2, 0}, {3, 0}}), 3 * sizeof(pn_vec2));
    free(all.items);
}

static bool is_solid(char layers[2][ROWS * (COLUMNS + 1) + 1], pn_vec2 point)
{
    float x = point.x - floorf(point.x);
    float y = point.y - floorf(point.y);
    bool solid = false;
    for (int i = 0; i < 2 && point.x >= 0 && point.x < COLUMNS && point.y >= 0 && point.y < ROWS; i++) {
        char tile = layers[i][(int)point.y * (COLUMNS + 1) + (int)point.x];
        solid |=
            tile == '#' || (tile == '_' && y > 0.5f) || (tile == '/' && x + y > 1) || (tile == '\\' && y > x);
    }
    return solid;
}

static bool is_same_way(pn_vec2 a, pn_vec2 b)
{
    return pn_vec2_dot(pn_vec2_normalize(a), pn_vec2_normalize(b)) > 0.999f;
}

// The ghost must point along an edge that really leads on from there, in whichever chunk.
static bool goes_on(const pni_solid_edges* all, const pni_solid_edge* edge)
{
    for (const pni_solid_edge* next = all->items; next < all->items + all->count; next++) {
        pn_vec2 rest = pn_vec2_subtract(next->to, edge->to);
        pn_vec2 whole = pn_vec2_subtract(next->to, next->from);
        if (is_same_way(rest, whole) && pn_vec2_length(rest) < pn_vec2_length(whole) + NEAR &&
            is_same_way(whole, pn_vec2_subtract(edge->after, edge->to))) {
            return true;
        }
    }
    return false;
}

// It is all there, and there once, if the area that it encloses is the area that is solid.
static void check_outline(char layers[2][ROWS * (COLUMNS + 1) + 1], pni_solid_edges all)
{
    double enclosed = 0;
    for (const pni_solid_edge* edge = all.items; edge < all.items + all.count; edge++) {
        pn_vec2 along = pn_vec2_subtract(edge->to, edge->from);
        pn_vec2 outward = pn_vec2_scale(pn_vec2_normalize((pn_vec2){along.y, -along.x}), 0.005f);
        for (int i = 0; i < 4; i++) {
            pn_vec2 point = pn_vec2_add(edge->from, pn_vec2_scale(along, 0.113f + 0.241f * (float)i));
            assert_true(is_solid(layers, pn_vec2_subtract(point, outward)));
            assert_false(is_solid(layers, pn_vec2_add(point, outward)));
        }
        if (!goes_on(&all, edge)) {
            fail_msg("no edge leads from (%g, %g) toward (%g, %g)", edge->to.x, edge->to.y, edge->after.x,
                     edge->after.y);
        }
        enclosed += ((double)edge->from.x * edge->to.y - (double)edge->from.y * edge->to.x) / 2;
    }
    // Each quarter of a cell is cut by its diagonals into four triangles, which are wholly solid or empty.
    const pn_vec2 triangles[] = {{0.25f, 0.1f}, {0.4f, 0.25f}, {0.25f, 0.4f}, {0.1f, 0.25f}};
    double solid = 0;
    for (int y = 0; y < 2 * ROWS; y++) {
        for (int i = 0; i < 2 * COLUMNS * 4; i++) {
            int x = i / 4;
            solid +=
                is_solid(layers, pn_vec2_add((pn_vec2){0.5f * (float)x, 0.5f * (float)y}, triangles[i % 4])) /
                16.0;
        }
    }
    assert_near(enclosed, solid);
    free(all.items);
}

static void the_outline_of_a_random_map_is_exact_after_any_edit(void** state)
{
    static const char kinds[] = " #_/\\";
    pn_world* world = world_of(state);
    uint64_t random = 5;
    char layers[2][ROWS * (COLUMNS + 1) + 1] = {0};
    for (int i = 0; i < ROWS * (COLUMNS + 1); i++) {
        bool ends_row = i % (COLUMNS + 1) == COLUMNS;
        layers[0][i] = (ends_row ? "\n" : &"  ###_/\\"[pni_random(&random) % 8])[0];
        layers[1][i] = (ends_row ? "\n" : &"    #_/\\"[pni_random(&random) % 8])[0];
    }
    pn_entity map = add_tiles(state, layers[0], layers[1]);
    for (int round = 0; round < 12; round++) {
        check_outline(layers, outline_of(world, map));
        for (int edit = 0; edit < (round % 4 == 3 ? 2000 : 3); edit++) {
            pn_cell cell = {14 + (int32_t)(pni_random(&random) % 4), (int32_t)(pni_random(&random) % ROWS)};
            int32_t id = (int32_t)(pni_random(&random) % 5);
            assert_true(pn_tilemap_set_tile(world, map, edit % 2 ? "1" : "0", cell, (pn_tile){id}));
            layers[edit % 2][cell.y * (COLUMNS + 1) + cell.x] = kinds[id];
        }
    }
}

static void an_edit_changes_the_version_of_the_chunks_near_it_alone(void** state)
{
    pn_world* world = world_of(state);
    pn_entity map = add_tiles(state, "################################################\n");
    uint64_t before[3];
    for (int32_t i = 0; i < 3; i++) {
        before[i] = pni_solids_version(tiles_of(world, map), (pn_cell){i, 0});
    }
    assert_true(pn_tilemap_set_tile(world, map, "0", (pn_cell){15, 0}, (pn_tile){0}));
    for (int32_t i = 0; i < 3; i++) {
        assert_int_equal(pni_solids_version(tiles_of(world, map), (pn_cell){i, 0}) == before[i], i == 2);
    }
}

static void queries_see_the_outline_of_a_turned_map(void** state)
{
    pn_world* world = world_of(state);
    pn_entity map = add_tiles(state, "###                                    /\n");
    transform_of(world, map)->rotation.z = 90;
    transform_of(world, map)->scale = (pn_vec3){2, 1, 1};
    pni_collider_filter all = {PN_ALL_LAYERS};
    pni_collider_hits hits = {0};
    pni_colliders_ray(world, (pn_vec2){-0.5f, 1}, (pn_vec2){0, 1}, INFINITY, false, all, &hits);
    assert_int_equal(hits.count, 1);
    assert_int_equal(hits.items[0].actor, map);
    assert_near(hits.items[0].distance, 78);
    assert_near(hits.items[0].normal.x, 2 / sqrt(5));
    assert_near(hits.items[0].normal.y, -1 / sqrt(5));
    pni_colliders_at_point(world, (pn_vec2){-0.1f, 78.5f}, all, &hits);
    pni_colliders_in_circle(world, (pn_vec2){-0.5f, 3}, 9, (pni_collider_filter){.mask = 2}, &hits);
    assert_int_equal(hits.count, 1);
    pni_colliders_in_circle(world, (pn_vec2){-0.5f, 3}, 9, all, &hits);
    assert_int_equal(hits.count, 2);
    free(hits.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEVEL_TEST(tiles_slopes_and_layers_make_one_outline),
        LEVEL_TEST(one_way_tiles_have_only_tops_which_run_on_into_solid_ones),
        LEVEL_TEST(the_outline_of_a_random_map_is_exact_after_any_edit),
        LEVEL_TEST(an_edit_changes_the_version_of_the_chunks_near_it_alone),
        LEVEL_TEST(queries_see_the_outline_of_a_turned_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
