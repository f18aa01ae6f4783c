#include "audio/listener.h"
#include "audio/mixer.h"
#include "audio/sources.h"
#include "pinion/time.h"

static int cycles_in_a_second(const fixture* self)
{
    stereo* frames = record(self, 60);
    int cycles = 0;
    for (int i = 1; i < 60 * TICK; i++) {
        cycles += frames[i - 1].left > 0 && frames[i].left <= 0;
        assert_true(frames[i].left == frames[i].right);
    }
    free(frames);
    return cycles;
}

static void pitch_changes_the_frequency_while_it_plays(void** state)
{
    fixture* self = *state;
    write_tone(self, "short.wav", (tone){WAV, 22050, 1, 22050, 440, {0.5f}});
    write_tone(self, "long.wav", (tone){WAV, 22050, 1, 22050 * 6, 440, {0.5f}});
    const float pitches[] = {1, 2, 0.5f, PN_MAX_PITCH};
    for (int is_long = 0; is_long < 2; is_long++) {
        pn_entity entity = start_source(self, is_long ? "long" : "short", true);
        for (size_t i = 0; i < PNI_COUNT(pitches); i++) {
            source_of(self, entity)->pitch = pitches[i];
            assert_float_equal((float)cycles_in_a_second(self), 440 * pitches[i], 1.5f);
        }
        pn_entity_destroy(self->world, entity);
    }
}

static void pan_quietens_the_other_side_of_mono_and_stereo_clips(void** state)
{
    fixture* self = *state;
    write_level(self, "mono.wav", 0.5f, TICK);
    write_tone(self, "stereo.wav", (tone){WAV, 44100, 2, TICK, 0, {0.25f, 0.75f}});
    pn_audio_source* source = source_of(self, start_source(self, "mono", true));
    assert_heard(self, 1, 0.5f, 0.5f);
    source->pan = -1;
    assert_heard(self, 1, 0.5f, 0);
    source->pan = 0.5f;
    assert_heard(self, 1, 0.25f, 0.5f);
    pn_text_set(&source->clip, "stereo");
    assert_heard(self, 1, 0.125f, 0.75f);
}

static void each_sound_follows_its_own_bus_and_the_master(void** state)
{
    fixture* self = *state;
    write_tone(self, "left.wav", (tone){WAV, 44100, 2, 44100, 0, {0.25f, 0}});
    write_tone(self, "right.wav", (tone){WAV, 44100, 2, 44100, 0, {0, 0.8f}});
    pn_audio_source* music = source_of(self, start_source(self, "right", false));
    music->bus = PN_BUS_MUSIC;
    music->volume = 0.5f;
    start_source(self, "left", false);
    pn_audio_play(self->world, 0, "left", false);
    pn_audio_play_once(self->world, "left", 1, 1, 0);
    assert_heard(self, 1, 0.75f, 0.4f);
    pn_audio_set_bus_volume(self->world, PN_BUS_EFFECTS, 0.4f);
    assert_heard(self, 1, 0.3f, 0.4f);
    pn_audio_set_bus_volume(self->world, PN_BUS_MUSIC, 0.25f);
    assert_heard(self, 1, 0.3f, 0.1f);
    pn_audio_set_bus_volume(self->world, PN_BUS_MASTER, 0.5f);
    assert_heard(self, 1, 0.15f, 0.05f);
}

static void pausing_keeps_the_place_and_seeking_moves_it(void** state)
{
    fixture* self = *state;
    for (int seconds = 2; seconds <= 6; seconds += 4) {
        const char* name = seconds == 2 ? "short.wav" : "long.wav";
        write_slope(self, name, WAV, seconds);
        pn_entity entity = start_source(self, name, false);
        assert_on_slope(self, 15 * seconds, 0.25f);
        pn_audio_source_pause(self->world, entity);
        assert_heard(self, 30, 0, 0);
        pn_audio_source_resume(self->world, entity);
        assert_on_slope(self, 15 * seconds, 0.5f);
        source_of(self, entity)->position = 0.7f * (float)seconds;
        assert_on_slope(self, 6 * seconds, 0.8f);
        pn_audio_source_play(self->world, entity);
        assert_on_slope(self, 15 * seconds, 0.25f);
        pn_audio_source_stop(self->world, entity);
        assert_heard(self, 1, 0, 0);
    }
}

static void a_source_waits_for_its_actor_and_stops_with_it(void** state)
{
    fixture* self = *state;
    write_slope(self, "slope.wav", WAV, 1);
    pn_entity entity = start_source(self, "slope", false);
    assert_on_slope(self, 15, 0.25f);
    pn_actor_set_enabled(self->world, entity, false);
    assert_heard(self, 100, 0, 0);
    pn_actor_set_enabled(self->world, entity, true);
    assert_on_slope(self, 15, 0.5f);
    pn_entity_destroy(self->world, entity);
    assert_heard(self, 1, 0, 0);
}

static void a_pause_holds_effects_but_not_music_or_a_menu(void** state)
{
    fixture* self = *state;
    write_tone(self, "left.wav", (tone){WAV, 44100, 2, 44100, 0, {0.25f, 0}});
    write_tone(self, "right.wav", (tone){WAV, 44100, 2, 44100 * 4, 0, {0, 0.5f}});
    start_source(self, "left", false);
    source_of(self, start_source(self, "right", false))->bus = PN_BUS_MUSIC;
    pn_audio_play_once(self->world, "left", 1, 1, 0);
    assert_heard(self, 1, 0.5f, 0.5f);
    pn_time_set_paused(self->world, true);
    assert_heard(self, 1, 0, 0.5f);
    pn_audio_play_once(self->world, "left", 0.5f, 1, 0);
    assert_heard(self, 1, 0.125f, 0.5f);
    assert_heard(self, 100, 0, 0.5f);
    pn_time_set_paused(self->world, false);
    assert_heard(self, 1, 0.5f, 0.5f);
}

static void a_fade_moves_the_level_evenly(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.6f, TICK);
    pn_entity entity = start_source(self, "hum", true);
    pn_audio_source_fade_in(self->world, entity, 1);
    assert_heard(self, 1, 0, 0);
    assert_heard(self, 20, 0.2f, 0.2f);
    assert_heard(self, 60, 0.6f, 0.6f);
    pn_audio_source_fade_out(self->world, entity, 0.5f);
    assert_heard(self, 16, 0.3f, 0.3f);
    assert_heard(self, 15, 0, 0);
    assert_int_equal(source_of(self, entity)->state, PN_AUDIO_STOPPED);
}

static void a_clip_ends_by_ticks_at_its_pitch(void** state)
{
    fixture* self = *state;
    write_tone(self, "second.wav", (tone){WAV, 8000, 1, 8000, 0, {0.5f}});
    pn_entity entity = start_source(self, "second", false);
    pn_time_set_scale(self->world, 0.5f);
    fixture_tick(self, 20);
    source_of(self, entity)->pitch = 2;
    fixture_tick(self, 19);
    assert_true(pn_audio_source_playing(self->world, entity));
    fixture_tick(self, 1);
    assert_false(pn_audio_source_playing(self->world, entity));
    assert_true(source_of(self, entity)->position == 0);
}

static void a_device_that_lags_plays_out_the_end_but_not_for_long(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.5f, TICK * 60);
    start_source(self, "hum", false);
    fixture_tick(self, 60);
    assert_heard(self, 1, 0.5f, 0.5f);
    assert_heard(self, 20, 0, 0);
}

static void the_weakest_sources_keep_time_until_a_voice_is_free(void** state)
{
    fixture* self = *state;
    write_slope(self, "slope.wav", WAV, 1);
    write_tone(self, "left.wav", (tone){WAV, 44100, 2, TICK, 0, {1.0f / 256, 0}});
    pn_audio_source* quiet = source_of(self, start_source(self, "slope", false));
    quiet->volume = 0.5f;
    pn_entity crowd[500];
    for (size_t i = 0; i < PNI_COUNT(crowd); i++) {
        crowd[i] = start_source(self, "left", true);
    }
    assert_heard(self, 15, PNI_SHARED_VOICES / 256.0f, 0);

    pn_entity music = start_source(self, "slope", false);
    source_of(self, music)->bus = PN_BUS_MUSIC;
    source_of(self, music)->volume = 0.1f;
    assert_float_equal(heard_after(self, 15).right, slope_at(0.25f) * 0.1f, 0.002f);
    pn_entity_destroy(self->world, music);
    for (size_t i = 0; i < PNI_COUNT(crowd); i++) {
        pn_entity_destroy(self->world, crowd[i]);
    }
    assert_heard(self, 15, slope_at(0.75f) / 2, slope_at(0.75f) / 2);
    assert_string_equal(self->log, "");
}

static void a_flood_of_one_shots_keeps_the_newest(void** state)
{
    fixture* self = *state;
    write_level(self, "blip.wav", 1.0f / 256, TICK * 10);
    for (int i = 0; i < 1000; i++) {
        assert_true(pn_audio_play_once(self->world, "blip", 1, 2, i < 900 ? -1 : 1));
    }
    assert_heard(self, 4, 0, PNI_SHARED_VOICES / 256.0f);
    assert_heard(self, 2, 0, 0);
    assert_false(pn_audio_play_once(self->world, "blop", 1, 1, 0));
    assert_contains(self->log, "did you mean \"blip\"?");
}

static void a_source_keeps_its_clip_from_being_collected(void** state)
{
    fixture* self = *state;
    write_level(self, "blip.wav", 0.5f, TICK);
    pn_entity entity = start_source(self, "blip", false);
    fixture_tick(self, 5);
    assert_int_equal(pn_assets_collect(self->world), 0);
    pn_entity_destroy(self->world, entity);
    fixture_tick(self, 2);
    assert_int_equal(pn_assets_collect(self->world), 1);
}

static void count_start(void* count, const char* name, const pni_asset* clip)
{
    assert_string_equal(name, "Blip");
    assert_non_null(clip->data);
    ++*(int*)count;
}

static void a_test_hears_each_start_but_no_repeat_seek_or_resume(void** state)
{
    fixture* self = *state;
    write_level(self, "blip.wav", 0.5f, TICK * 2);
    int starts = 0;
    pni_audio_listen(self->world, count_start, &starts);
    pn_entity entity = start_source(self, "Blip", true);
    fixture_tick(self, 10);
    source_of(self, entity)->position = 0.01f;
    pn_audio_source_pause(self->world, entity);
    pn_audio_source_resume(self->world, entity);
    fixture_tick(self, 10);
    assert_int_equal(starts, 1);
    pn_audio_source_play(self->world, entity);
    pn_audio_play_once(self->world, "Blip", 1, 1, 0);
    fixture_tick(self, 10);
    assert_int_equal(starts, 3);
}

static void meddle(pn_world* world, pn_entity entity, uint64_t choice)
{
    const char* clips[] = {"short", "long", "empty", "missing", NULL};
    const float numbers[] = {0, 0.01f, 0.5f, 1, 5.9f, -1, 1e30f, INFINITY, -INFINITY, NAN};
    void (*const acts[])(pn_world*, pn_entity) = {pn_audio_source_play, pn_audio_source_play,
                                                  pn_audio_source_pause, pn_audio_source_resume,
                                                  pn_audio_source_stop};
    pn_audio_source* source = pn_add(world, entity, &pn_audio_source_type);
    float* members[] = {&source->volume,   &source->pitch, &source->pan,
                        &source->position, &source->fade,  &source->fade_speed};
    uint64_t which = choice >> 8;
    float number = numbers[(choice >> 32) % PNI_COUNT(numbers)];
    switch (choice % 12) {
    case 0:
        pn_text_set(&source->clip, clips[which % PNI_COUNT(clips)]);
        break;
    case 1:
        *members[which % PNI_COUNT(members)] = number;
        break;
    case 2:
        source->state = (pn_audio_state)(which % 5);
        break;
    case 3:
        source->loop = !source->loop;
        break;
    case 4:
        source->bus = (pn_audio_bus)(which % 4);
        break;
    case 5:
        pn_audio_source_fade_in(world, entity, number);
        break;
    case 6:
        pn_audio_source_fade_out(world, entity, number);
        break;
    case 7:
        pn_actor_set_enabled(world, entity, which % 4);
        break;
    case 8:
        pn_time_set_paused(world, which % 4 == 0);
        break;
    default:
        acts[which % PNI_COUNT(acts)](world, entity);
        break;
    }
}

static void whatever_is_written_a_silent_world_has_the_same_state(void** state)
{
    fixture* self = *state;
    write_level(self, "short.wav", 0.5f, TICK * 5);
    write_level(self, "empty.wav", 0.5f, 0);
    write_tone(self, "long.wav", (tone){WAV, 8000, 1, 8000 * 6, 0, {0.5f}});
    pn_world_def def = fixture_world_def(self);
    pn_world* silent = pn_world_create(&def);
    pn_project_set(silent, self->folder);
    pn_plugin_add(silent, &pn_audio_plugin);
    pn_entity entities[4];
    for (size_t i = 0; i < PNI_COUNT(entities); i++) {
        entities[i] = pn_entity_create(self->world);
        assert_true(entities[i] == pn_entity_create(silent));
    }
    uint64_t random = 1;
    for (int step = 0; step < 20000; step++) {
        pn_entity entity = entities[pni_random(&random) % PNI_COUNT(entities)];
        uint64_t choice = pni_random(&random);
        meddle(self->world, entity, choice);
        meddle(silent, entity, choice);
        if (step % 8 == 0) {
            pn_world_tick(silent);
            assert_true(isfinite(heard_after(self, 1).left));
            const pn_audio_source* twin = pn_get(silent, entity, &pn_audio_source_type);
            assert_int_equal(source_of(self, entity)->state, twin->state);
            assert_true(source_of(self, entity)->position == twin->position);
        }
    }
    for (size_t i = 0; i < PNI_COUNT(entities); i++) {
        source_of(self, entities[i])->state = PN_AUDIO_STOPPED;
    }
    assert_heard(self, 20, 0, 0);
    pn_world_destroy(silent);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MIXING_TEST(pitch_changes_the_frequency_while_it_plays),
        MIXING_TEST(pan_quietens_the_other_side_of_mono_and_stereo_clips),
        MIXING_TEST(each_sound_follows_its_own_bus_and_the_master),
        MIXING_TEST(pausing_keeps_the_place_and_seeking_moves_it),
        MIXING_TEST(a_source_waits_for_its_actor_and_stops_with_it),
        MIXING_TEST(a_pause_holds_effects_but_not_music_or_a_menu),
        MIXING_TEST(a_fade_moves_the_level_evenly),
        MIXING_TEST(a_clip_ends_by_ticks_at_its_pitch),
        AUDIO_TEST(a_clip_ends_by_ticks_at_its_pitch),
        MIXING_TEST(a_device_that_lags_plays_out_the_end_but_not_for_long),
        MIXING_TEST(the_weakest_sources_keep_time_until_a_voice_is_free),
        MIXING_TEST(a_flood_of_one_shots_keeps_the_newest),
        AUDIO_TEST(a_source_keeps_its_clip_from_being_collected),
        AUDIO_TEST(a_test_hears_each_start_but_no_repeat_seek_or_resume),
        MIXING_TEST(whatever_is_written_a_silent_world_has_the_same_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
