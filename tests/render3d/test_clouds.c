// Where the particles of a Particles3D are born, and where they go.
#include "pinion/actor.h"
#include "pinion/transform.h"
#include "render/drawing.h"
#include "render3d/cloud.h"
#include "support/fixture.h"

#include <math.h>

typedef struct lab {
    const fixture* files;
    pn_world* world;
    pn_entity actor;
    pn_particles3d* emitter;
    pn_transform* transform;
} lab;

// Its particles come only when they are asked for, and go straight up for two seconds.
static lab open_lab(void** state)
{
    const fixture* files = *state;
    pn_world* world = files->world;
    pn_plugin_add(world, &pn_effects3d_plugin);
    pn_entity actor = pn_actor_create(world, "fire");
    pn_particles3d* emitter = pn_add(world, actor, &pn_particles3d_type);
    emitter->rate = emitter->spread = 0;
    emitter->lifetime_min = emitter->lifetime_max = 2;
    return (lab){files, world, actor, emitter, pn_get(world, actor, &pn_transform_type)};
}

static const pni_particle* burst(const lab* self, int count)
{
    pn_particles3d_clear(self->world, self->actor);
    pn_particles3d_burst(self->world, self->actor, count);
    assert_int_equal(pn_particles3d_count(self->world, self->actor), count);
    return self->emitter->internal.cloud->particles.items;
}

#define assert_near(vector, ...) \
    assert_float_equal(pn_vec3_length(pn_vec3_subtract(vector, (pn_vec3){__VA_ARGS__})), 0, 2e-3)

static void a_throw_follows_its_parabola(void** state)
{
    lab self = open_lab(state);
    self.transform->position = (pn_vec3){1, 2, 3};
    self.transform->rotation.y = 90;
    self.emitter->direction = (pn_vec3){0, 0, -7};
    self.emitter->speed_min = self.emitter->speed_max = 4;
    self.emitter->gravity.y = -10;
    const pni_particle* stone = burst(&self, 1);
    fixture_tick(self.files, 60);
    assert_near(stone->position, -3, -3, 3);
    assert_near(stone->velocity, -4, -10, 0);
}

static void drag_holds_a_fall_at_gravity_over_drag(void** state)
{
    lab self = open_lab(state);
    self.emitter->gravity.y = -10;
    self.emitter->drag = 20;
    const pni_particle* feather = burst(&self, 1);
    fixture_tick(self.files, 60);
    assert_near(feather->velocity, 0, -0.5f, 0);
}

static void lists_are_eased_over_a_life(void** state)
{
    lab self = open_lab(state);
    *(float*)pn_list_add(&self.emitter->speeds, &pn_float_item) = 2;
    *(float*)pn_list_add(&self.emitter->speeds, &pn_float_item) = 0;
    const pni_particle* puff = burst(&self, 1);
    fixture_tick(self.files, 60);
    assert_near(puff->position, 0, 1.5f, 0);

    const float sizes[] = {0, 4, 2};
    for (size_t i = 0; i < PNI_COUNT(sizes); i++) {
        *(float*)pn_list_add(&self.emitter->sizes, &pn_float_item) = sizes[i];
    }
    *(pn_color*)pn_list_add(&self.emitter->colors, &pn_color_item) = PN_WHITE;
    *(pn_color*)pn_list_add(&self.emitter->colors, &pn_color_item) = (pn_color){255, 0, 0, 0};
    self.emitter->color_easing = PN_EASE_IN_QUAD;
    fixture_tick(self.files, 1);
    const pni_cloud* cloud = self.emitter->internal.cloud;
    assert_float_equal(pni_cloud_life_at(cloud, 0.25f).size, 2, 1e-4);
    assert_float_equal(pni_cloud_life_at(cloud, 0.75f).size, 3, 1e-4);
    assert_float_equal(pni_cloud_life_at(cloud, 0.5f).color[0], 1, 1e-4);
    assert_float_equal(pni_cloud_life_at(cloud, 0.5f).color[3], 0.75f, 0.005);
}

// 1 on the surface of a shape that reaches from -1 to 1.
static float depth_in(pn_emitter_shape shape, pn_vec3 point)
{
    if (shape == PN_EMITTER_BOX) {
        return fmaxf(fabsf(point.x), fmaxf(fabsf(point.y), fabsf(point.z)));
    }
    return pn_vec3_length((pn_vec3){point.x, shape == PN_EMITTER_SPHERE ? point.y : 0, point.z});
}

static void shapes_are_filled_evenly_or_only_on_their_surface(void** state)
{
    enum {
        COUNT = 4000
    };
    lab self = open_lab(state);
    self.emitter->shape_size = (pn_vec3){1, 2, 4};
    self.transform->scale = (pn_vec3){2, 1, 0.5f};
    for (pn_emitter_shape shape = PN_EMITTER_SPHERE; shape <= PN_EMITTER_CYLINDER; shape++) {
        self.emitter->shape = shape;
        self.emitter->hollow = false;
        const pni_particle* born = burst(&self, COUNT);
        float inner = 0;
        for (int i = 0; i < COUNT; i++) {
            assert_true(depth_in(shape, born[i].position) <= 1.0001f);
            inner += depth_in(shape, born[i].position) < 0.5f ? 1.0f / COUNT : 0;
        }
        assert_float_equal(inner, (shape == PN_EMITTER_CYLINDER ? 0.25f : 0.125f), 0.025);

        self.emitter->hollow = true;
        born = burst(&self, COUNT);
        for (int i = 0; i < COUNT; i++) {
            assert_float_equal(depth_in(shape, born[i].position), 1, 1e-4);
        }
    }
}

static void they_leave_within_the_spread_or_outward(void** state)
{
    lab self = open_lab(state);
    self.emitter->direction = (pn_vec3){1, 0, 0};
    self.emitter->spread = 60;
    const pni_particle* born = burst(&self, 1000);
    float least = 1;
    for (int i = 0; i < 1000; i++) {
        assert_float_equal(pn_vec3_length(born[i].velocity), 1, 1e-4);
        least = fminf(least, born[i].velocity.x);
    }
    assert_float_equal(least, 0.505f, 0.006);

    self.emitter->spread = 0;
    self.emitter->outward = self.emitter->hollow = true;
    self.emitter->shape_size = (pn_vec3){2, 2, 2};
    born = burst(&self, 1);
    assert_near(born->velocity, born->position.x, born->position.y, born->position.z);
}

static void a_stream_is_laid_evenly_along_the_way_but_not_across_a_teleport(void** state)
{
    lab self = open_lab(state);
    self.emitter->speed_min = self.emitter->speed_max = 0;
    fixture_tick(self.files, 1);
    self.emitter->rate = 240.001f;
    self.transform->position.x = 4;
    fixture_tick(self.files, 1);
    pn_transform_teleport(self.world, self.actor, (pn_vec3){100, 0, 0});
    fixture_tick(self.files, 1);
    assert_int_equal(pn_particles3d_count(self.world, self.actor), 8);
    for (int i = 0; i < 8; i++) {
        assert_near(self.emitter->internal.cloud->particles.items[i].position, i < 4 ? (float)i + 1 : 100, 0,
                    0);
    }
}

static void the_limit_holds_and_wild_numbers_do_no_harm(void** state)
{
    lab self = open_lab(state);
    size_t* live = &pni_drawing_of(self.world)->particle_count;
    *live = PN_MAX_PARTICLES - 100;
    self.emitter->rate = INFINITY;
    self.emitter->lifetime_min = -1;
    self.emitter->speed_max = self.emitter->drag = NAN;
    self.emitter->burst = 50;
    self.emitter->burst_interval = 1e-30f;
    self.transform->scale.x = NAN;
    fixture_tick(self.files, 3);
    assert_in_range(pn_particles3d_count(self.world, self.actor), 1, 100);
    assert_contains(self.files->log, "actor \"fire\" emits fewer");
    pn_remove(self.world, self.actor, &pn_particles3d_type);
    assert_int_equal(*live, PN_MAX_PARTICLES - 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_throw_follows_its_parabola),
        FIXTURE_TEST(drag_holds_a_fall_at_gravity_over_drag),
        FIXTURE_TEST(lists_are_eased_over_a_life),
        FIXTURE_TEST(shapes_are_filled_evenly_or_only_on_their_surface),
        FIXTURE_TEST(they_leave_within_the_spread_or_outward),
        FIXTURE_TEST(a_stream_is_laid_evenly_along_the_way_but_not_across_a_teleport),
        FIXTURE_TEST(the_limit_holds_and_wild_numbers_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
