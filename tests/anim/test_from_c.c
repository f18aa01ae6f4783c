// Tweens and animations in a world without scripts.
#include "assets/timeline.h"
#include "base/numbers.h"
#include "pinion/animation.h"
#include "scene/stage.h"
#include "support/fixture.h"

#include <math.h>

typedef struct gauge {
    float level;
    int32_t writes;
} gauge;

static void count_write(void* data, const pn_field* field)
{
    (void)field;
    ((gauge*)data)->writes++;
}

static const pn_type gauge_type = {
    PN_TYPE(gauge, "Gauge"),
    .on_set = count_write,
    PN_FIELDS({PN_FIELD(gauge, level, PN_FLOAT), .max = 10}),
};

static fixture* with_anim(void** state)
{
    fixture* self = *state;
    pn_plugin_add(self->world, &pn_anim_plugin);
    return self;
}

static const pn_transform* transform_of(const fixture* self, pn_entity actor)
{
    return pn_get(self->world, actor, &pn_transform_type);
}

static void count_call(pn_world* world, void* context)
{
    (void)world;
    ++*(int*)context;
}

static double square(pn_world* world, double progress, void* context)
{
    (void)world, (void)context;
    return progress * progress;
}

static void steps_chain_and_the_end_is_called_once(void** state)
{
    fixture* self = with_anim(state);
    pn_world* world = self->world;
    pn_entity actor = pn_actor_create(world, "a");
    pn_tween_id tween = pn_tween_start(world, &(pn_tween_def){actor, .field = "x", .to = PN_AMOUNT(8),
                                                              .seconds = 0.1f, .custom_easing = square});
    pn_tween_then(world, tween, &(pn_tween_def){.seconds = 0.1f});
    pn_tween_then(world, tween,
                  &(pn_tween_def){actor, .field = "position", .by = PN_AMOUNT(1, 2), .seconds = 0.1f});
    pn_tween_also(world, tween,
                  &(pn_tween_def){actor, .field = "scale", .to = PN_AMOUNT(3), .seconds = 0.1f});
    int ends = 0;
    pn_tween_settings_of(world, tween)->on_end = count_call;
    pn_tween_settings_of(world, tween)->context = &ends;
    fixture_tick(self, 3);
    assert_float_equal(transform_of(self, actor)->position.x, 2, 1e-5);
    fixture_tick(self, 12);
    assert_float_equal(transform_of(self, actor)->position.y, 1, 1e-5);
    assert_float_equal(transform_of(self, actor)->scale.z, 2, 1e-5);
    fixture_tick(self, 3);
    assert_true(transform_of(self, actor)->position.x == 9);
    assert_null(pn_tween_settings_of(world, tween));
    pn_tween_finish(world, tween);
    assert_int_equal(ends, 1);
    assert_string_equal(self->log, "");
}

static void a_write_is_clamped_and_noticed_on_a_plain_entity_and_a_resource(void** state)
{
    fixture* self = with_anim(state);
    pn_entity entity = pn_entity_create(self->world);
    const gauge* resource = pn_resource_add(self->world, &gauge_type);
    const gauge* component = pn_add(self->world, entity, &gauge_type);
    pn_tween_def def = {entity, &gauge_type, "level", .to = PN_AMOUNT(20), .seconds = 1};
    pni_world_edits(self->world)->watched = true;
    pn_tween_id tween = pn_tween_start(self->world, &def);
    assert_int_equal(pni_world_edits(self->world)->entities.count, 1);
    def.entity = 0;
    pn_tween_start(self->world, &def);
    fixture_tick(self, 45);
    assert_true(component->level == 10 && resource->level == 10);
    assert_int_equal(component->writes, 46);
    pn_entity_destroy(self->world, entity);
    assert_null(pn_tween_settings_of(self->world, tween));
    fixture_tick(self, 1);
    assert_string_equal(self->log, "");
}

static void a_definition_that_cannot_work_is_a_fault(void** state)
{
    fixture* self = with_anim(state);
    pn_entity actor = pn_actor_create(self->world, "a");
    const struct {
        pn_tween_def def;
        const char* message;
    } cases[] = {
        {{actor, .field = "scael", .to = PN_AMOUNT(1)}, "did you mean \"scale\"?"},
        {{actor, .field = "x"}, "has no value to go to or come from"},
        {{actor, &gauge_type, "level", .to = PN_AMOUNT(1)}, "finds no Gauge"},
        {{actor, .field = "x", .to = PN_AMOUNT(1), .seconds = NAN}, "must be a finite number"},
    };
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        assert_int_equal(pn_tween_start(self->world, &cases[i].def), 0);
        assert_contains(self->log, cases[i].message);
    }
}

static float wild_number(uint64_t* random)
{
    const float numbers[] = {0, 0, 1, 0.05f, -1, NAN, INFINITY, -INFINITY, 1e30f, 1e-30f};
    return numbers[pni_random(random) % PNI_COUNT(numbers)];
}

static void the_components_survive_any_members(void** state)
{
    fixture* self = with_anim(state);
    fixture_write(self, "resources/animations/a.anim",
                  "{\"tracks\": [{\"field\": \"y\", \"keys\": [[0, 1], [1, 2]]}]}");
    pn_entity entity = pn_entity_create(self->world);
    pn_add(self->world, entity, &pn_transform_type);
    pn_add(self->world, entity, &pn_animation_type);
    pn_tween* tween = pn_add(self->world, entity, &pn_tween_type);
    pn_animation* animation = pn_get(self->world, entity, &pn_animation_type);
    pn_text_set(&animation->clip, "a");
    pn_text_set(&tween->field, "x");
    *(float*)pn_list_add(&tween->from, &pn_float_item) = 1;
    *(float*)pn_list_add(&tween->to, &pn_float_item) = 2;
    float* members[] = {&tween->duration, &tween->delay,     &tween->speed,    &tween->elapsed,
                        &animation->time, &animation->speed, &animation->fade, &animation->faded};
    uint64_t random = 1;
    for (int round = 0; round < 3000; round++) {
        fixture_tick(self, 1);
        pn_vec3 place = transform_of(self, entity)->position;
        assert_true(place.x >= 1 && place.x <= 2 && place.y >= 1 && place.y <= 2);
        *members[pni_random(&random) % PNI_COUNT(members)] = wild_number(&random);
        tween->loop = animation->loop = pni_random(&random) % 2;
        tween->yoyo = animation->yoyo = pni_random(&random) % 2;
        tween->playing = animation->playing = true;
    }
    assert_string_equal(self->log, "");
}

// As a model's importer would: a cubic spline of quaternions, a quarter turn about Y with level ends.
static void a_clip_may_be_made_in_memory(void** state)
{
    fixture* self = with_anim(state);
    static const double times[] = {0, 2};
    static const double numbers[] = {0, 0, 0, 1, 0, M_SQRT1_2, 0, M_SQRT1_2};
    static const double tangents[16] = {0};
    static pni_track track = {"bone",
                              "",
                              "rotation",
                              .interpolation = PNI_CUBIC,
                              .count = 2,
                              .width = 4,
                              .times = times,
                              .numbers = numbers,
                              .tangents = tangents};
    pni_timeline* timeline = pni_alloc(sizeof *timeline);
    *timeline = (pni_timeline){2, .tracks = &track, .track_count = 1};
    pni_asset_make(self->world, PN_ASSET_ANIMATION, "turn", timeline);
    pn_entity model = pn_actor_create(self->world, "model");
    pn_entity bone = pn_actor_create(self->world, "bone");
    pn_actor_set_parent(self->world, bone, model, false);
    pn_add(self->world, model, &pn_animation_type);
    pn_animation_play(self->world, model, "turn", 0);
    fixture_tick(self, 30);

    // After a quarter of the time, the far key has the weight 5/32.
    double expected = 2 * atan2(5 * M_SQRT1_2, 27 + 5 * M_SQRT1_2) * 180 / M_PI;
    assert_float_equal(transform_of(self, bone)->rotation.y, expected, 1e-4);
    pn_animation_seek(self->world, model, 9);
    assert_float_equal(transform_of(self, bone)->rotation.y, 90, 1e-4);
    assert_string_equal(self->log, "");
}

// The matrices of the scene layer are the judge.
static void a_turn_in_space_never_strays_from_the_short_way(void** state)
{
    fixture* self = with_anim(state);
    pn_entity actor = pn_actor_create(self->world, "a");
    uint64_t random = 2;
    for (int round = 0; round < 200; round++) {
        pn_tween_def def = {actor, .field = "rotation", .from.count = 3, .to.count = 3, .seconds = 2.0f / 60};
        for (int i = 0; i < 3; i++) {
            def.from.numbers[i] = 15 * (double)(pni_random(&random) % 48) - 360;
            def.to.numbers[i] = 15 * (double)(pni_random(&random) % 48) - 360;
        }
        pn_tween_start(self->world, &def);
        pn_matrix poses[3];
        for (int i = 0; i < 3; i++) {
            poses[i] = pn_transform_local_matrix(self->world, actor);
            fixture_tick(self, 1);
        }
        double cosines[3];
        for (int i = 0; i < 3; i++) {
            pn_matrix a = poses[i], b = poses[(i + 1) % 3];
            cosines[i] = (pn_vec3_dot(a.x, b.x) + pn_vec3_dot(a.y, b.y) + pn_vec3_dot(a.z, b.z) - 1) / 2;
        }
        assert_float_equal(cosines[0], cosines[1], 1e-4);
        assert_float_equal((2 * cosines[0] * cosines[0] - 1), cosines[2], 1e-4);
        assert_true(cosines[0] > -1e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(steps_chain_and_the_end_is_called_once),
        FIXTURE_TEST(a_write_is_clamped_and_noticed_on_a_plain_entity_and_a_resource),
        FIXTURE_TEST(a_definition_that_cannot_work_is_a_fault),
        FIXTURE_TEST(the_components_survive_any_members),
        FIXTURE_TEST(a_clip_may_be_made_in_memory),
        FIXTURE_TEST(a_turn_in_space_never_strays_from_the_short_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
