// Sources in 3D, mixed into memory.
#include "audio/sources.h"
#include "pinion/actor.h"
#include "pinion/camera3d.h"

#define V(x, y, z) ((pn_vec3){x, y, z})

static pn_entity add_ears(const fixture* self)
{
    pn_plugin_add(self->world, &pn_render3d_plugin);
    pn_entity ears = pn_actor_create(self->world, "ears");
    pn_add(self->world, ears, &pn_camera3d_type);
    return ears;
}

static void move(const fixture* self, pn_entity actor, pn_vec3 place)
{
    pn_transform_translate_to(self->world, actor, place, PN_LOCAL);
}

static pn_entity start_at(const fixture* self, const char* clip, bool loop, pn_vec3 place)
{
    pn_entity entity = start_source(self, clip, loop);
    pn_add(self->world, entity, &pn_transform_type);
    source_of(self, entity)->spatial = true;
    move(self, entity, place);
    return entity;
}

static void it_is_on_the_side_that_the_listener_has_it_on(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.5f, TICK * 4);
    pn_entity hum = start_at(self, "hum", true, V(3, 0, 0));
    assert_heard(self, 2, 0.1f, 0.5f);
    move(self, hum, V(-1.5f, 0, -2));
    assert_heard(self, 2, 0.5f, 0.5f * (1 - 0.8f * 0.6f));
    move(self, hum, V(0, 0, 0));
    assert_heard(self, 2, 0.5f, 0.5f);

    pn_entity ears = add_ears(self);
    pn_transform_set_world_pose(self->world, ears, (pn_pose){{0, 0, -2}, {0, 90, 0}, {7, 7, 7}});
    assert_heard(self, 2, 0.5f, 0.1f);
    source_of(self, hum)->spatial = false;
    assert_heard(self, 2, 0.5f, 0.5f);
}

static void it_fades_between_its_two_distances(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.5f, TICK * 4);
    pn_entity hum = start_at(self, "hum", true, V(0, 0, 0));
    source_of(self, hum)->min_distance = 2;
    source_of(self, hum)->max_distance = 12;
    const struct {
        float distance, inverse, linear;
    } cases[] = {{2, 1, 1}, {4, 0.4f, 0.8f}, {10, 0.04f, 0.2f}, {12, 0, 0}, {NAN, 0, 0}, {1, 1, 1}};
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        move(self, hum, V(0, 0, -cases[i].distance));
        source_of(self, hum)->falloff = PN_FALLOFF_INVERSE;
        assert_heard(self, 2, 0.5f * cases[i].inverse, 0.5f * cases[i].inverse);
        source_of(self, hum)->falloff = PN_FALLOFF_LINEAR;
        assert_heard(self, 2, 0.5f * cases[i].linear, 0.5f * cases[i].linear);
    }
}

static void a_sound_without_an_actor_has_a_place_too(void** state)
{
    fixture* self = *state;
    write_level(self, "bang.wav", 0.5f, TICK * 8);
    assert_true(pn_audio_play_at(self->world, "bang", V(-24, 0, 0), 1, 1));
    assert_heard(self, 2, 0.5f / 6, 0.1f / 6);
}

static void the_near_win_a_voice_over_the_far(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.5f, TICK * 4);
    for (int i = 0; i < 70; i++) {
        start_at(self, "hum", true, V(0, 0, 500));
    }
    assert_heard(self, 2, 0, 0);
    source_of(self, start_at(self, "hum", true, V(0, 0, 1)))->volume = 0.5f;
    assert_heard(self, 2, 0.25f, 0.25f);
}

// Moves both along Z for a second, and counts the cycles of its second half.
static int frequency_with(const fixture* self, pn_entity source, float own_speed, float ears_speed)
{
    int crossings = 0;
    float last = 0;
    for (int tick = 0; tick < 60; tick++) {
        pn_transform_translate_by(self->world, source, V(0, 0, own_speed / 60), PN_WORLD);
        pn_transform_translate_by(self->world, pn_actor_find(self->world, "ears"), V(0, 0, ears_speed / 60),
                                  PN_WORLD);
        stereo* frames = record(self, 1);
        for (int i = 0; i < TICK; i++) {
            crossings += tick >= 30 && (frames[i].left < 0) != (last < 0);
            last = frames[i].left;
        }
        free(frames);
    }
    return crossings;
}

static pn_entity start_siren(const fixture* self, bool loop)
{
    write_tone(self, "siren.wav", (tone){WAV, PN_AUDIO_MIX_RATE, 1, PN_AUDIO_MIX_RATE, 1000, {0.5f}});
    add_ears(self);
    pn_entity siren = start_at(self, "siren", loop, V(0, 0, -1000));
    source_of(self, siren)->min_distance = 5000;
    source_of(self, siren)->max_distance = 6000;
    return siren;
}

static void its_pitch_follows_both_speeds(void** state)
{
    fixture* self = *state;
    pn_entity siren = start_siren(self, true);
    assert_in_range(frequency_with(self, siren, 0, 0), 999, 1001);
    assert_in_range(frequency_with(self, siren, 343.0f / 5, 0), 1248, 1252);
    assert_in_range(frequency_with(self, siren, -343.0f / 4, 0), 798, 802);
    assert_in_range(frequency_with(self, siren, 0, -343.0f / 5), 1198, 1202);
    assert_in_range(frequency_with(self, siren, 50, 50), 999, 1001);
    assert_in_range(frequency_with(self, siren, -600, 0), 999, 1001);
    source_of(self, siren)->doppler = 0;
    assert_in_range(frequency_with(self, siren, 100, 0), 999, 1001);
}

static void a_teleport_or_a_cut_shifts_nothing(void** state)
{
    fixture* self = *state;
    pn_entity siren = start_siren(self, true);
    fixture_tick(self, 2);
    pn_transform_teleport(self->world, siren, V(0, 0, -998));
    fixture_tick(self, 1);
    pn_transform_teleport(self->world, pn_actor_find(self->world, "ears"), V(0, 0, -2));
    fixture_tick(self, 1);
    pn_entity other = add_ears(self);
    pn_camera3d_make_primary(self->world, other);
    fixture_tick(self, 1);
    assert_true(source_of(self, siren)->internal.shift == 1);
}

static void it_ends_in_its_usual_tick_and_what_lags_is_still_heard(void** state)
{
    fixture* self = *state;
    pn_entity siren = start_siren(self, false);
    for (int tick = 0; tick < 60; tick++) {
        assert_true(pn_audio_source_playing(self->world, siren));
        pn_transform_translate_by(self->world, siren, V(0, 0, -5), PN_WORLD);
        heard_after(self, 1);
    }
    assert_false(pn_audio_source_playing(self->world, siren));
    heard_after(self, 40);
    stereo* frames = record(self, 1);
    float loudest = 0;
    for (int i = 0; i < TICK; i++) {
        loudest = fmaxf(loudest, frames[i].left);
    }
    free(frames);
    assert_float_equal(loudest, 0.5f, 0.02f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MIXING_TEST(it_is_on_the_side_that_the_listener_has_it_on),
        MIXING_TEST(it_fades_between_its_two_distances),
        MIXING_TEST(a_sound_without_an_actor_has_a_place_too),
        MIXING_TEST(the_near_win_a_voice_over_the_far),
        MIXING_TEST(its_pitch_follows_both_speeds),
        MIXING_TEST(a_teleport_or_a_cut_shifts_nothing),
        MIXING_TEST(it_ends_in_its_usual_tick_and_what_lags_is_still_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
