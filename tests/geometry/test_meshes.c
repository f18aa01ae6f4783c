// Primitives, and how long a shared mesh lasts.
#include "geometry/meshes.h"
#include "pinion/pinion.h"
#include "support/fixture.h"

#include <math.h>

static const float pi = 3.14159265f;

// Also holds that each triangle faces the way of its normals.
static float volume_of(const pni_mesh* mesh)
{
    double volume = 0;
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        const pni_vertex* corners[3];
        for (size_t j = 0; j < 3; j++) {
            corners[j] = &mesh->vertices.items[mesh->indices.items[i + j]];
        }
        pn_vec3 facing = pn_vec3_cross(pn_vec3_subtract(corners[1]->position, corners[0]->position),
                                       pn_vec3_subtract(corners[2]->position, corners[0]->position));
        for (size_t j = 0; j < 3; j++) {
            assert_true(pn_vec3_dot(pn_vec3_normalize(facing), corners[j]->normal) > 0.99f);
        }

        // About a point off the middle, so that a hole would show.
        volume += pn_vec3_dot(pn_vec3_add(corners[0]->position, (pn_vec3){3, 5, 7}), facing) / 6;
    }
    return (float)volume;
}

static void primitives_are_closed_and_have_their_volumes(void** state)
{
    const fixture* self = *state;
    pn_plugin_add(self->world, &pn_mesh_plugin);
    const struct {
        const char* name;
        pn_vec3 size;
        float volume;
    } cases[] = {
        {"box", {1, 1, 1}, 1},
        {"sphere", {1, 1, 1}, pi / 6},
        {"cylinder", {1, 1, 1}, pi / 4},
        {"cone", {1, 1, 1}, pi / 12},
        {"capsule", {2, 5, 2}, 3 * pi + 4 * pi / 3},
        {"torus", {5, 1, 5}, 2 * pi * 2 * pi / 4},
    };
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        pni_shared_mesh* mesh =
            pni_mesh_acquire(self->world, (pni_mesh_request){cases[i].name, cases[i].size, 128});
        assert_float_equal(volume_of(mesh->data) / cases[i].volume, 1, 0.003f);
        pn_vec3 stretch = pni_mesh_stretch(mesh->data, cases[i].size);
        assert_float_equal(fabsf(stretch.x - 1) + fabsf(stretch.y - 1) + fabsf(stretch.z - 1), 0, 1e-6f);
        pni_mesh_release(self->world, mesh);
    }
    assert_int_equal(pn_mesh_stats_of(self->world).live, 0);
}

static void rings_are_counted_apart_from_segments(void** state)
{
    const fixture* self = *state;
    pn_plugin_add(self->world, &pn_mesh_plugin);
    const struct {
        const char* name;
        int32_t rings;
        size_t rows;
    } cases[] = {{"sphere", 0, 13}, {"sphere", 14, 15}, {"sphere", 1, 3}, {"capsule", 4, 6}, {"torus", 5, 9}};
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        pni_mesh_request request = {cases[i].name, .segments = 24, .rings = cases[i].rings};
        pni_shared_mesh* mesh = pni_mesh_acquire(self->world, request);
        assert_int_equal(mesh->data->vertices.count, cases[i].rows * 25);
        request.rings += 16;
        assert_false(pni_mesh_answers(mesh, request));
        pni_mesh_release(self->world, mesh);
    }
}

static void build_triangle(pn_world* world, const char* name, void* builds)
{
    *(int*)builds += 1;
    pn_mesh_create(world, name,
                   &(pn_mesh_def){(pn_vec3[]){{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}, .vertex_count = 3}, NULL);
}

static pn_entity add_user(const fixture* self, const char* mesh)
{
    pn_entity actor = pn_actor_create(self->world, "user");
    pn_mesh_renderer_add(self->world, actor, mesh, PN_WHITE);
    return actor;
}

static void a_defined_mesh_is_built_for_its_first_user_and_freed_with_its_last(void** state)
{
    const fixture* self = *state;
    pn_plugin_add(self->world, &pn_mesh_plugin);
    int builds = 0;
    pn_mesh_define(self->world, "rock", build_triangle, &builds);
    pn_entity first = add_user(self, "rock");
    pn_entity second = add_user(self, "rock");
    fixture_tick(self, 1);
    pn_entity_destroy(self->world, first);
    assert_float_equal(pn_mesh_renderer_bounds(self->world, second).max.y, 3, 0);
    assert_int_equal(builds, 1);
    pn_entity_destroy(self->world, second);
    assert_int_equal(pn_mesh_stats_of(self->world).live, 0);
    add_user(self, "rock");
    fixture_tick(self, 1);
    assert_int_equal(builds, 2);
    assert_string_equal(self->log, "");
}

static void a_destroyed_mesh_stays_for_those_that_named_it(void** state)
{
    const fixture* self = *state;
    pn_plugin_add(self->world, &pn_mesh_plugin);
    build_triangle(self->world, "rock", &(int){0});
    pn_entity user = add_user(self, "rock");
    pn_mesh_destroy(self->world, "rock");
    pn_mesh_destroy(self->world, "rock");
    fixture_tick(self, 2);
    assert_float_equal(pn_mesh_renderer_bounds(self->world, user).max.x, 2, 0);
    pn_entity_destroy(self->world, user);
    assert_int_equal(pn_mesh_stats_of(self->world).live, 0);
    assert_string_equal(self->log, "");
}

static void a_pose_that_is_not_finite_is_reported_without_a_window(void** state)
{
    const fixture* self = *state;
    pn_plugin_add(self->world, &pn_mesh_plugin);
    ((pn_transform*)pn_get(self->world, add_user(self, NULL), &pn_transform_type))->position.x = NAN;
    fixture_tick(self, 1);
    assert_contains(self->log, "\"user\" cannot be drawn");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(primitives_are_closed_and_have_their_volumes),
        FIXTURE_TEST(rings_are_counted_apart_from_segments),
        FIXTURE_TEST(a_defined_mesh_is_built_for_its_first_user_and_freed_with_its_last),
        FIXTURE_TEST(a_destroyed_mesh_stays_for_those_that_named_it),
        FIXTURE_TEST(a_pose_that_is_not_finite_is_reported_without_a_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
