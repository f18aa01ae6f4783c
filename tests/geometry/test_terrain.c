// A terrain's samples, and where its surface is.
#include "base/numbers.h"
#include "base/text.h"
#include "geometry/terrain.h"
#include "pinion/actor.h"
#include "pinion/mesh.h"
#include "support/fixture.h"

#include <math.h>
#include <zlib.h>

#define V(x, y, z) ((pn_vec3){x, y, z})

#define assert_near(actual, expected, tolerance) \
    assert_true(fabs((double)(actual) - (expected)) <= (tolerance))
#define assert_at(actual, expected) assert_near(pn_vec3_length(pn_vec3_subtract(actual, expected)), 0, 2e-3)

static int set_up(void** state)
{
    fixture_set_up(state);
    pn_plugin_add(((fixture*)*state)->world, &pn_mesh_plugin);
    return 0;
}

static void add_big_endian(pni_buffer* to, size_t number, int bytes)
{
    while (bytes-- > 0) {
        pni_push(*to, (char)(number >> 8 * bytes));
    }
}

static void add_chunk(pni_buffer* png, const char* name, const void* data, size_t size)
{
    add_big_endian(png, size, 4);
    size_t start = png->count;
    pni_buffer_add(png, name, 4);
    pni_buffer_add(png, data, size);
    add_big_endian(png, crc32(0, (const Bytef*)png->items + start, (uInt)size + 4), 4);
}

// A grey PNG of 8 or 16 bits, as "hills".
static void write_heightmap(const fixture* self, size_t width, size_t height, int bits,
                            const uint16_t* levels)
{
    pni_buffer head = {0};
    add_big_endian(&head, width << 32 | height, 8);
    add_big_endian(&head, (size_t)bits << 32, 5);
    pni_buffer rows = {0};
    for (size_t i = 0; i < width * height; i++) {
        add_big_endian(&rows, 0, i % width == 0);
        add_big_endian(&rows, levels[i], bits / 8);
    }
    Bytef packed[256];
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, (const Bytef*)rows.items, rows.count), Z_OK);

    pni_buffer png = {0};
    pni_buffer_add(&png, "\x89PNG\r\n\x1a\n", 8);
    add_chunk(&png, "IHDR", head.items, head.count);
    add_chunk(&png, "IDAT", packed, size);
    add_chunk(&png, "IEND", "", 0);
    fixture_write_bytes(self, "resources/images/hills.png", png.items, png.count);
    free(head.items);
    free(rows.items);
    free(png.items);
}

static pn_terrain* terrain_of(const pn_world* world, pn_entity actor)
{
    return pn_get(world, actor, &pn_terrain_type);
}

static pn_entity add_hills(pn_world* world, pn_vec3 size)
{
    pn_entity actor = pn_actor_create(world, "land");
    pn_terrain* terrain = pn_add(world, actor, &pn_terrain_type);
    pn_text_set(&terrain->heightmap, "hills");
    terrain->size = size;
    return actor;
}

static pn_entity add_flat(pn_world* world, int32_t columns, int32_t rows, pn_vec3 size)
{
    pn_entity actor = add_hills(world, size);
    pn_terrain* terrain = terrain_of(world, actor);
    pn_text_set(&terrain->heightmap, NULL);
    terrain->columns = columns;
    terrain->rows = rows;
    return actor;
}

static void set_sample(pn_world* world, pn_entity actor, int32_t column, int32_t row, float sample)
{
    pn_terrain_set_samples(world, actor, (pn_terrain_area){column, row, 1, 1}, &sample);
}

static void an_image_lies_as_seen_from_above_and_fills_the_size(void** state)
{
    fixture* self = *state;
    write_heightmap(self, 3, 2, 8, (uint16_t[]){0, 51, 255, 102, 0, 153});
    pn_entity land = add_hills(self->world, V(8, 10, 6));
    assert_near(pn_terrain_height(self->world, land, -4, -3), 0, 1e-5);
    assert_near(pn_terrain_height(self->world, land, 0, -3), 2, 1e-5);
    assert_near(pn_terrain_height(self->world, land, 4, -3), 10, 1e-5);
    assert_near(pn_terrain_height(self->world, land, -4, 3), 4, 1e-5);
    assert_true(pn_terrain_contains(self->world, land, 4, 3));
    assert_false(pn_terrain_contains(self->world, land, 4.1f, 3));
    assert_near(pn_terrain_height(self->world, land, 50, 0), 8, 1e-5);
    assert_string_equal(self->log, "");
}

static void all_sixteen_bits_count(void** state)
{
    fixture* self = *state;
    const uint16_t levels[] = {1, 255, 256, 0x1234, 65534, 65535};
    write_heightmap(self, 2, 3, 16, levels);
    pn_entity land = add_hills(self->world, V(1, 1, 1));
    for (int i = 0; i < 6; i++) {
        assert_near(pn_terrain_sample(self->world, land, i % 2, i / 2) * 65535.0, levels[i], 0.01);
    }
    const pni_image* image = pni_asset_use(self->world, PN_ASSET_IMAGE, "hills")->data;
    assert_memory_equal(&image->pixels[3], (&(pn_color){0x12, 0x12, 0x12, 255}), sizeof(pn_color));
}

static void a_cell_is_two_flat_triangles_split_from_its_first_corner(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity land = add_flat(world, 2, 2, V(2, 2, 2));
    set_sample(world, land, 1, 0, 1);
    assert_near(pn_terrain_height(world, land, 0, 0), 0, 1e-6);
    assert_near(pn_terrain_height(world, land, -0.5f, 0.5f), 0, 1e-6);
    assert_near(pn_terrain_height(world, land, 0.5f, -0.5f), 1, 1e-6);
    assert_at(pn_terrain_normal(world, land, -0.5f, 0.5f), V(0, 1, 0));
    assert_at(pn_terrain_normal(world, land, 0.5f, -0.5f), pn_vec3_normalize(V(-1, 1, 1)));
}

enum {
    COLUMNS = 7,
    ROWS = 19,
};

static pn_vec3 random_vector(uint64_t* seed, float from, float to)
{
    float x = pni_random_between(seed, from, to);
    float y = pni_random_between(seed, from, to);
    return V(x, y, pni_random_between(seed, from, to));
}

static pn_vec3 corner_of(pn_world* world, pn_entity land, int32_t column, int32_t row)
{
    pn_vec3 size = terrain_of(world, land)->size;
    pn_vec3 local = {size.x * ((float)column / (COLUMNS - 1) - 0.5f),
                     size.y * pn_terrain_sample(world, land, column, row),
                     size.z * ((float)row / (ROWS - 1) - 0.5f)};
    return pn_matrix_point(pn_transform_world_matrix(world, land), local);
}

// Tries every triangle.
static float nearest_by_search(pn_world* world, pn_entity land, pn_vec3 origin, pn_vec3 direction)
{
    float nearest = INFINITY;
    for (int32_t i = 0; i < 2 * (COLUMNS - 1) * (ROWS - 1); i++) {
        int32_t column = i / 2 % (COLUMNS - 1);
        int32_t row = i / 2 / (COLUMNS - 1);
        pn_vec3 first = corner_of(world, land, column, row);
        pn_matrix frame = {pn_vec3_subtract(corner_of(world, land, column + 1, row + 1), first),
                           pn_vec3_subtract(corner_of(world, land, column + i % 2, row + 1 - i % 2), first),
                           pn_vec3_scale(direction, -1), first};
        if (pn_matrix_invert(frame, &frame)) {
            pn_vec3 at = pn_matrix_point(frame, origin);
            nearest =
                at.x >= 0 && at.y >= 0 && at.x + at.y <= 1 && at.z >= 0 ? fminf(nearest, at.z) : nearest;
        }
    }
    return nearest;
}

static void rays_and_heights_meet_the_triangles_under_any_pose(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    uint64_t seed = 7;
    pn_entity land = add_flat(world, COLUMNS, ROWS, V(12, 3, 20));
    for (int32_t i = 0; i < COLUMNS * ROWS; i++) {
        set_sample(world, land, i % COLUMNS, i / COLUMNS, pni_random_between(&seed, -0.5f, 1.5f));
    }
    int hits = 0;
    for (int round = 0; round < 200; round++) {
        pn_transform* transform = pn_get(world, land, &pn_transform_type);
        transform->position = random_vector(&seed, -3, 3);
        transform->rotation = random_vector(&seed, -60, 60);
        transform->scale = random_vector(&seed, 0.5f, 2);
        transform->scale.x *= round % 4 < 2 ? 1 : -1;
        bool is_vertical = round % 2;
        pn_vec3 origin = random_vector(&seed, -8, 8);
        origin.y = is_vertical ? 50 : origin.y;
        pn_vec3 direction = is_vertical ? V(0, -1, 0) : pn_vec3_normalize(random_vector(&seed, -1, 1));

        float expected = nearest_by_search(world, land, origin, direction);
        pn_terrain_hit hit = pn_terrain_raycast(world, land, origin, pn_vec3_scale(direction, 3), INFINITY);
        assert_int_equal(hit.hit, isfinite(expected) != 0);
        if (hit.hit) {
            hits++;
            assert_at(hit.point, pn_vec3_add(origin, pn_vec3_scale(direction, expected)));
            assert_near(hit.distance, expected, 2e-3);
            assert_false(pn_terrain_raycast(world, land, origin, direction, expected * 0.99f).hit);
        }
        if (hit.hit && is_vertical) {
            assert_near(pn_terrain_height(world, land, origin.x, origin.z), 50 - expected, 2e-3);
        }
    }
    assert_in_range(hits, 60, 180);
}

static void a_normal_is_square_to_a_stretched_and_mirrored_slope(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity land = add_flat(world, 2, 2, V(1, 1, 1));
    pn_terrain_set_samples(world, land, (pn_terrain_area){0, 0, 2, 2}, (float[]){0, 1, 0, 1});
    pn_transform_scale_to(world, land, V(-4, 3, 1), PN_LOCAL);
    assert_at(pn_terrain_normal(world, land, 0.1f, 0), V(0.6f, 0.8f, 0));
    terrain_of(world, land)->size.y = 0;
    assert_near(pn_terrain_height(world, land, -1, 0), 0, 0);
    assert_at(pn_terrain_normal(world, land, 0.1f, 0), V(0, 1, 0));
}

static void brushes_work_in_metres_of_the_world(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity land = add_flat(world, 41, 81, V(20, 5, 20));
    pn_transform_set_world_pose(world, land, (pn_pose){{100, 7, 0}, {0, 90, 0}, {2, 2, 2}});
    pn_terrain_raise(world, land, V(103, 0, 2), 4, 6);
    assert_near(pn_terrain_height(world, land, 103, 2), 13, 1e-3);
    assert_near(pn_terrain_height(world, land, 105, 2), 10, 1e-3);
    assert_near(pn_terrain_height(world, land, 103, 0), 10, 1e-3);
    assert_near(pn_terrain_height(world, land, 103, 6), 7, 1e-3);
    pn_terrain_flatten(world, land, V(103, 5, 2), 4, 2);
    assert_near(pn_terrain_height(world, land, 103, 2), 5, 1e-3);
    assert_near(pn_terrain_height(world, land, 108, 2), 6, 1e-3);
    assert_near(pn_terrain_height(world, land, 109, 2), 7, 1e-3);
    pn_terrain_reset(world, land);
    assert_near(pn_terrain_height(world, land, 103, 2), 7, 0);
}

static void an_edit_raises_the_version_and_says_where_it_was(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity land = add_flat(world, 100, 40, V(1, 1, 1));
    const pni_ground* ground = pni_ground_of(world, terrain_of(world, land));
    pni_ground before = *ground;
    set_sample(world, land, 50, 39, 0);
    set_sample(world, land, 100, 0, 1);
    assert_int_equal(ground->version, before.version);
    assert_int_equal(pni_ground_changes(ground, before.version).columns, 0);

    set_sample(world, land, 50, 39, -2);
    assert_true(ground->version > before.version && ground->serial == before.serial && ground->lowest == -2);
    pn_terrain_area changed = pni_ground_changes(ground, before.version);
    assert_memory_equal(&changed, (&(pn_terrain_area){48, 32, 16, 8}), sizeof changed);
    assert_false(pni_ground_changed_in(ground, before.version, (pn_terrain_area){-5, -5, 53, 99}));
    assert_true(pni_ground_changed_in(ground, before.version, (pn_terrain_area){50, 39, 1, 1}));

    terrain_of(world, land)->rows = 50;
    assert_true(pni_ground_of(world, terrain_of(world, land))->serial > before.serial);
    assert_int_equal(pni_ground_changes(ground, before.version).rows, 50);
}

static void edits_stay_on_top_of_a_heightmap_that_is_reloaded(void** state)
{
    fixture* self = *state;
    write_heightmap(self, 2, 2, 8, (uint16_t[]){0, 0, 0, 0});
    pn_entity land = add_hills(self->world, V(1, 1, 1));
    set_sample(self->world, land, 1, 1, 0.25f);
    write_heightmap(self, 3, 2, 8, (uint16_t[]){255, 255, 255, 255, 255, 255});
    fixture_tick(self, PNI_POLL_TICKS);
    assert_int_equal(pn_terrain_samples(self->world, land).columns, 3);
    assert_near(pn_terrain_sample(self->world, land, 0, 1), 1, 0);
    assert_near(pn_terrain_sample(self->world, land, 1, 1), 1.25, 0);
    fixture_tick(self, 3);
    assert_int_equal(pn_assets_collect(self->world), 0);
}

static void what_cannot_be_used_is_named_and_harmless(void** state)
{
    fixture* self = *state;
    pn_world* world = self->world;
    pn_entity land = add_hills(world, V(1, 1, 1));
    assert_false(pn_terrain_contains(world, land, 0, 0));
    assert_contains(self->log, "hills");
    write_heightmap(self, 3, 1, 8, (uint16_t[]){0, 0, 0});
    fixture_tick(self, PNI_POLL_TICKS);
    assert_contains(self->log, "the heightmap \"hills\" is 3 x 1; it needs 2 to 8192 pixels a side");
    pn_terrain_raise(world, land, V(0, 0, 0), 1, 1);
    assert_int_equal(pn_terrain_samples(world, land).columns, 0);

    pn_entity flat = add_flat(world, -5, 3, V(1, 1, 1));
    set_sample(world, flat, 0, 0, NAN);
    assert_contains(self->log, "must be finite numbers");
    pn_terrain_raise(world, flat, V(0, 0, 0), INFINITY, 1);
    assert_contains(self->log, "needs finite numbers");
    pn_terrain_set_samples(world, flat, (pn_terrain_area){INT32_MAX, INT32_MIN, 1, 1}, (float[]){1});
    assert_int_equal(terrain_of(world, flat)->edits.count, 0);
    assert_near(pn_terrain_height(world, flat, NAN, INFINITY), 0, 0);
    assert_false(pn_terrain_raycast(world, flat, V(0, 1, 0), V(0, 0, 0), 5).hit);
    pn_transform_translate_to(world, flat, V(NAN, 0, 0), PN_LOCAL);
    assert_false(pn_terrain_contains(world, flat, 0, 0));
    pn_terrain_reset(world, pn_actor_create(world, "bare"));
    assert_contains(self->log, "the actor \"bare\" has no Terrain");
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, fixture_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_image_lies_as_seen_from_above_and_fills_the_size),
        TEST(all_sixteen_bits_count),
        TEST(a_cell_is_two_flat_triangles_split_from_its_first_corner),
        TEST(rays_and_heights_meet_the_triangles_under_any_pose),
        TEST(a_normal_is_square_to_a_stretched_and_mirrored_slope),
        TEST(brushes_work_in_metres_of_the_world),
        TEST(an_edit_raises_the_version_and_says_where_it_was),
        TEST(edits_stay_on_top_of_a_heightmap_that_is_reloaded),
        TEST(what_cannot_be_used_is_named_and_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
