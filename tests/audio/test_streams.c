#include "assets/sound.h"
#include "assets/sound_file.h"
#include "audio/sources.h"

enum {
    RATE = PN_AUDIO_MIX_RATE,
    LONG = (PNI_MAX_WHOLE_SECONDS + 1) * RATE,
};

static const struct {
    const char* name;
    int format;
} formats[] = {{"a.wav", WAV}, {"b.ogg", OGG}, {"c.flac", FLAC}, {"d.mp3", MP3}};

static char* path_of(const fixture* self, const char* name)
{
    return pni_format("%s/resources/audio/%s", self->folder, name);
}

// The caller frees the samples.
static int16_t* decode_whole(const fixture* self, const char* name, size_t frames)
{
    char* path = path_of(self, name);
    pni_sound_file file;
    assert_true(pni_sound_file_open(&file, path, &(pn_error){0}));
    int16_t* samples = pni_alloc((frames + 1) * 2 * sizeof *samples);
    assert_int_equal(pni_sound_file_read(&file, samples, frames + 1), frames);
    pni_sound_file_close(&file);
    free(path);
    return samples;
}

static void a_stream_gives_every_frame_from_any_start_and_round_its_loop(void** state)
{
    fixture* self = *state;
    const size_t length = LONG + 123;
    const size_t starts[] = {0, RATE / 4, RATE * 5 / 2};
    for (size_t i = 0; i < PNI_COUNT(formats); i++) {
        write_tone(self, formats[i].name,
                   (tone){formats[i].format, RATE, 2, (int)length, 437, {0.5f, 0.25f}});
        int16_t* expected = decode_whole(self, formats[i].name, length);
        for (size_t j = 0; j < PNI_COUNT(starts); j++) {
            pn_entity entity = start_source(self, formats[i].name, true);
            source_of(self, entity)->position = (float)starts[j] / RATE;
            const int ticks = 7 * 60;
            stereo* frames = record(self, ticks);
            // OpenAL fades in what does not start at its beginning.
            for (size_t at = TICK; at < (size_t)ticks * TICK; at++) {
                const int16_t* frame = expected + (starts[j] + at) % length * 2;
                if (fabsf(frames[at].left - frame[0] / 32768.0f) +
                        fabsf(frames[at].right - frame[1] / 32768.0f) >
                    0.002f) {
                    fail_msg("%s from frame %zu differs after %zu", formats[i].name, starts[j], at);
                }
            }
            free(frames);
            pn_entity_destroy(self->world, entity);
        }
        free(expected);
    }
    assert_int_equal(pn_asset_stats_of(self->world).bytes, 0);
    assert_string_equal(self->log, "");
}

static void a_resampled_loop_has_no_click(void** state)
{
    fixture* self = *state;
    write_tone(self, "hum.wav", (tone){WAV, 48000, 1, 48000 * 6, 100, {0.5f}});
    source_of(self, start_source(self, "hum", true))->position = 5;
    stereo* frames = record(self, 120);
    float steepest = 0;
    for (int i = TICK; i < 120 * TICK; i++) {
        steepest = fmaxf(steepest, fabsf(frames[i].left - frames[i - 1].left));
    }
    free(frames);
    assert_float_equal(steepest, 0.5f * 2 * PNI_PI * 100 / RATE, 0.0005f);
}

static void a_channel_streams_too_and_follows_its_file(void** state)
{
    fixture* self = *state;
    write_slope(self, "slope.wav", WAV, 6);
    pn_audio_play(self->world, 0, "slope", true);
    assert_on_slope(self, 9 * 60, 0.5f);
    write_slope(self, "slope.wav", WAV, 20);
    assert_on_slope(self, 60, 0.5f);
    pn_audio_set_volume(self->world, 0, 0);
    assert_heard(self, 1, 0, 0);
}

static void a_loop_can_be_switched_just_before_the_end(void** state)
{
    fixture* self = *state;
    write_slope(self, "slope.wav", WAV, 6);
    pn_audio_source* source = source_of(self, start_source(self, "slope", false));
    source->position = 5;
    assert_on_slope(self, 45, 5.75f / 6);
    source->loop = true;
    assert_on_slope(self, 15 + 345, 5.75f / 6);
    source->loop = false;
    assert_on_slope(self, 6, 5.85f / 6);
    assert_heard(self, 10, 0, 0);
}

static void a_source_follows_a_file_that_changes(void** state)
{
    fixture* self = *state;
    write_level(self, "music.wav", 0.5f, LONG);
    start_source(self, "music", true);
    assert_heard(self, 60, 0.5f, 0.5f);
    write_tone(self, "music.wav", (tone){WAV, 8000, 2, 8000 * 7, 0, {0.25f, 0.125f}});
    assert_heard(self, PNI_POLL_TICKS + 1, 0.25f, 0.125f);
    write_level(self, "music.wav", 0.75f, TICK);
    assert_heard(self, PNI_POLL_TICKS + 1, 0.75f, 0.75f);
    assert_string_equal(self->log, "");
}

static void a_file_that_breaks_or_goes_falls_silent_and_keeps_time(void** state)
{
    fixture* self = *state;
    for (size_t i = 0; i < PNI_COUNT(formats); i++) {
        write_tone(self, formats[i].name, (tone){formats[i].format, RATE, 1, LONG, 440, {0.5f}});
        pn_entity entity = start_source(self, formats[i].name, true);
        heard_after(self, 10);
        write_sound(self, formats[i].name, "broken", 6);
        assert_heard(self, 14 * 60, 0, 0);
        assert_contains(self->log, formats[i].name);

        char* path = path_of(self, formats[i].name);
        remove(path);
        free(path);
        pn_audio_source_play(self->world, entity);
        assert_heard(self, 30, 0, 0);
        assert_float_equal(source_of(self, entity)->position, 0.5f, 0.001f);
    }
}

static void the_start_of_a_long_file_that_is_cut_plays(void** state)
{
    fixture* self = *state;
    pni_bytes whole = encode(self, (tone){OGG, RATE, 1, LONG * 4, 440, {0.5f}});
    write_sound(self, "cut.ogg", whole.data, whole.size * 3 / 4);
    free(whole.data);
    start_source(self, "cut", false);
    assert_float_equal(heard_after(self, 60).left, 0.5f, 0.05f);
    assert_contains(self->log, "cut.ogg: warning: the sound is cut off");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MIXING_TEST(a_stream_gives_every_frame_from_any_start_and_round_its_loop),
        MIXING_TEST(a_resampled_loop_has_no_click),
        MIXING_TEST(a_channel_streams_too_and_follows_its_file),
        MIXING_TEST(a_loop_can_be_switched_just_before_the_end),
        MIXING_TEST(a_source_follows_a_file_that_changes),
        MIXING_TEST(a_file_that_breaks_or_goes_falls_silent_and_keeps_time),
        MIXING_TEST(the_start_of_a_long_file_that_is_cut_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
