#include "assets/assets.h"
#include "audio/clips.h"
#include "audio/mixer.h"

// Mixes two ticks, because a change of volume fades in over the first.
static float level_of(pn_world* world)
{
    float samples[TICK * 2];
    pn_audio_mix(world, samples, TICK);
    pn_audio_mix(world, samples, TICK);
    return samples[TICK];
}

#define assert_level(world, level) assert_true(fabsf(level_of(world) - (level)) < 0.001f)

static void channels_add_up_and_a_new_clip_replaces_the_old(void** state)
{
    fixture* self = *state;
    write_level(self, "quiet.wav", 0.125f, TICK);
    write_level(self, "loud.wav", 0.5f, TICK);
    assert_level(self->world, 0);
    assert_int_equal(pn_audio_play(self->world, 0, "loud", true), 0);
    assert_int_equal(pn_audio_play(self->world, 49, "Quiet.WAV", true), 49);
    assert_level(self->world, 0.625f);
    pn_audio_play(self->world, 0, "quiet", true);
    assert_level(self->world, 0.25f);
    pn_audio_halt(self->world, 49);
    assert_level(self->world, 0.125f);
    assert_string_equal(self->log, "");
}

static void a_clip_is_heard_from_its_first_frame_to_its_last(void** state)
{
    fixture* self = *state;
    write_level(self, "blip.wav", 0.5f, 100);
    pn_audio_play(self->world, 0, "blip", false);
    float samples[200][2];
    pn_audio_mix(self->world, samples[0], 200);
    for (int i = 0; i < 200; i++) {
        assert_true(fabsf(samples[i][0] - (i < 100 ? 0.5f : 0)) < 0.001f);
    }
}

static void a_loop_has_no_gap_and_does_not_outlive_its_clip(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.5f, 100);
    pn_audio_play(self->world, 0, "hum", true);
    const size_t frames = PN_AUDIO_MIX_RATE * 5 / 2;
    float* samples = pni_alloc(frames * 2 * sizeof(float));
    pn_audio_mix(self->world, samples, frames);
    for (size_t i = 0; i < frames * 2; i++) {
        assert_true(fabsf(samples[i] - 0.5f) < 0.001f);
    }
    free(samples);
    fixture_tick(self, 100);
    assert_true(pn_audio_playing(self->world, 0));
    pn_audio_play(self->world, 0, "hum", false);
    assert_level(self->world, 0);
}

static void a_volume_stays_with_its_channel(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.5f, TICK);
    pn_audio_set_volume(self->world, 3, 0.5f);
    pn_audio_play(self->world, 3, "hum", true);
    assert_level(self->world, 0.25f);
    pn_audio_halt(self->world, 3);
    pn_audio_play(self->world, 3, "hum", true);
    pn_audio_play(self->world, 4, "hum", true);
    assert_level(self->world, 0.75f);
    pn_audio_set_volume(self->world, PN_ANY_CHANNEL, 0.25f);
    assert_level(self->world, 0.25f);
}

static void a_volume_is_clamped_and_nan_warns(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.25f, TICK);
    pn_audio_play(self->world, 0, "hum", true);
    pn_audio_set_volume(self->world, 0, -1);
    assert_level(self->world, 0);
    pn_audio_set_volume(self->world, 0, INFINITY);
    assert_level(self->world, 0.25f);
    pn_audio_set_volume(self->world, 0, NAN);
    assert_level(self->world, 0.25f);
    assert_contains(self->log, "warning: the volume is NaN");
}

static void any_channel_means_the_first_idle_one_or_all(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 1.0f / 64, TICK);
    for (int i = 0; i < PN_AUDIO_CHANNELS; i++) {
        assert_int_equal(pn_audio_play(self->world, PN_ANY_CHANNEL, "hum", true), i);
    }
    assert_int_equal(pn_audio_play(self->world, PN_ANY_CHANNEL, "hum", true), -1);
    assert_level(self->world, PN_AUDIO_CHANNELS / 64.0f);
    pn_audio_halt(self->world, 7);
    assert_true(pn_audio_playing(self->world, PN_ANY_CHANNEL));
    assert_int_equal(pn_audio_play(self->world, PN_ANY_CHANNEL, "hum", true), 7);
    pn_audio_halt(self->world, PN_ANY_CHANNEL);
    assert_false(pn_audio_playing(self->world, PN_ANY_CHANNEL));
    assert_level(self->world, 0);
}

static void a_mix_that_is_too_loud_is_clipped(void** state)
{
    fixture* self = *state;
    write_level(self, "loud.wav", -0.75f, TICK);
    pn_audio_play(self->world, 0, "loud", true);
    pn_audio_play(self->world, 1, "loud", true);
    assert_level(self->world, -1);
}

static void a_clip_ends_by_ticks_however_much_has_been_mixed(void** state)
{
    fixture* self = *state;
    write_tone(self, "second.wav", (tone){WAV, 8000, 1, 8000, 0, {0.5f}});
    write_level(self, "blip.wav", 0.5f, TICK + 1);
    fixture_tick(self, 5);
    pn_audio_play(self->world, 0, "second", false);
    pn_audio_play(self->world, 1, "blip", false);
    level_of(self->world);
    fixture_tick(self, 1);
    assert_true(pn_audio_playing(self->world, 1));
    fixture_tick(self, 1);
    assert_false(pn_audio_playing(self->world, 1));
    fixture_tick(self, 57);
    assert_true(pn_audio_playing(self->world, 0));
    fixture_tick(self, 1);
    assert_false(pn_audio_playing(self->world, 0));
}

static void a_channel_out_of_range_warns_and_the_game_goes_on(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.5f, TICK);
    assert_int_equal(pn_audio_play(self->world, 9999, "hum", true), -1);
    pn_audio_halt(self->world, PN_AUDIO_CHANNELS);
    pn_audio_set_volume(self->world, -2, 1);
    assert_false(pn_audio_playing(self->world, INT32_MAX));
    assert_contains(self->log, "warning: there is no sound channel 9999; channels go from 0 to 49");
    assert_contains(self->log, "channel 50;");
    assert_contains(self->log, "channel -2;");
    assert_level(self->world, 0);
    fixture_tick(self, 1);
}

static void a_missing_clip_warns_once_and_leaves_the_channel_playing(void** state)
{
    fixture* self = *state;
    write_level(self, "music.wav", 0.5f, TICK);
    pn_audio_play(self->world, 0, "music", true);
    assert_int_equal(pn_audio_play(self->world, 0, "musik", false), -1);
    assert_int_equal(pn_audio_play(self->world, 0, "musik", false), -1);
    assert_int_equal(count_occurrences(self->log, "\n"), 1);
    assert_contains(self->log, "did you mean \"music\"?");
    assert_int_equal(pn_audio_play(self->world, 0, NULL, false), -1);
    assert_level(self->world, 0.5f);
}

static void a_changed_file_is_heard_from_its_next_play(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.5f, TICK);
    pn_audio_play(self->world, 0, "hum", true);
    write_level(self, "hum.wav", 0.125f, TICK);
    fixture_tick(self, PNI_POLL_TICKS);
    pn_audio_play(self->world, 1, "hum", true);
    assert_level(self->world, 0.625f);
    pn_audio_play(self->world, 0, "hum", true);
    assert_level(self->world, 0.25f);
}

static void worlds_do_not_hear_each_other(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.5f, TICK);
    pn_world_def def = fixture_world_def(self);
    pn_world* other = pn_world_create(&def);
    pn_project_set(other, self->folder);
    pn_plugin_add(other, &pn_audio_plugin);
    pn_audio_set_volume(other, 0, 0.5f);
    pn_audio_open(other, PN_AUDIO_MEMORY);

    pn_audio_play(self->world, 0, "hum", true);
    assert_level(other, 0);
    pn_audio_play(other, 0, "hum", true);
    assert_level(other, 0.25f);
    pn_world_destroy(other);
    assert_level(self->world, 0.5f);
    pn_audio_halt(self->world, 0);
    assert_level(self->world, 0);
}

static void opening_twice_warns_and_keeps_the_first_output(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.5f, TICK);
    pn_audio_open(self->world, PN_AUDIO_SPEAKERS);
    assert_contains(self->log, "called twice");
    pn_audio_play(self->world, 0, "hum", true);
    assert_level(self->world, 0.5f);
}

static void a_clip_is_collected_only_once_it_has_stopped(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.5f, TICK);
    for (int round = 0; round < 2; round++) {
        pn_audio_play(self->world, 0, "hum", true);
        fixture_tick(self, 5);
        assert_int_equal(pn_assets_collect(self->world), 0);
        assert_level(self->world, 0.5f);
        pn_audio_halt(self->world, 0);
        fixture_tick(self, 2);
        assert_int_equal(pn_assets_collect(self->world), 1);
        fixture_tick(self, 1);
    }
}

static void the_buffer_of_a_collected_clip_is_deleted(void** state)
{
    fixture* self = *state;
    write_level(self, "blip.wav", 0.5f, 100);
    pni_mixer* mixer = pni_mixer_open(PN_AUDIO_MEMORY);
    pni_mixer_play(mixer, 0, pni_asset_use(self->world, PN_ASSET_SOUND, "blip"), 0,
                   (pni_voice_settings){.pitch = 1});
    pni_mixer_render(mixer, (float[TICK * 2]){0}, TICK);
    assert_int_equal(pni_mixer_trim(mixer), 1);
    fixture_tick(self, 2);
    pn_assets_collect(self->world);
    assert_int_equal(pni_mixer_trim(mixer), 0);
    pni_mixer_close(mixer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MIXING_TEST(channels_add_up_and_a_new_clip_replaces_the_old),
        MIXING_TEST(a_clip_is_heard_from_its_first_frame_to_its_last),
        MIXING_TEST(a_loop_has_no_gap_and_does_not_outlive_its_clip),
        MIXING_TEST(a_volume_stays_with_its_channel),
        MIXING_TEST(a_volume_is_clamped_and_nan_warns),
        MIXING_TEST(any_channel_means_the_first_idle_one_or_all),
        MIXING_TEST(a_mix_that_is_too_loud_is_clipped),
        MIXING_TEST(a_clip_ends_by_ticks_however_much_has_been_mixed),
        MIXING_TEST(a_channel_out_of_range_warns_and_the_game_goes_on),
        MIXING_TEST(a_missing_clip_warns_once_and_leaves_the_channel_playing),
        MIXING_TEST(a_changed_file_is_heard_from_its_next_play),
        MIXING_TEST(a_clip_is_collected_only_once_it_has_stopped),
        MIXING_TEST(the_buffer_of_a_collected_clip_is_deleted),
        MIXING_TEST(worlds_do_not_hear_each_other),
        MIXING_TEST(opening_twice_warns_and_keeps_the_first_output),
        AUDIO_TEST(a_clip_ends_by_ticks_however_much_has_been_mixed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
