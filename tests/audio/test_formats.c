#include "assets/sound.h"
#include "audio/clips.h"

enum {
    LEFT,
    RIGHT,
    WAV_LENGTH_AT = 40, // of the samples, in a plain 44-byte header
};

typedef struct heard {
    float peak;
    int cycles;
    int frames; // up to the last that is not silent
} heard;

static heard listen(const fixture* self, const char* clip, int side)
{
    float(*samples)[2] = pni_alloc(PN_AUDIO_MIX_RATE * sizeof *samples);
    assert_int_equal(pn_audio_play(self->world, 0, clip, false), 0);
    pn_audio_mix(self->world, samples[0], PN_AUDIO_MIX_RATE);
    heard result = {0};
    bool high = false;
    for (int i = 0; i < PN_AUDIO_MIX_RATE; i++) {
        float sample = samples[i][side];
        result.peak = fmaxf(result.peak, fabsf(sample));
        if (fabsf(sample) > 0.05f) {
            result.cycles += high && sample < 0;
            result.frames = i + 1;
            high = sample > 0;
        }
    }
    free(samples);
    return result;
}

// Half a second at 440 Hz.
static void assert_tone(heard result, float level, float tolerance)
{
    assert_float_equal(result.peak, level, tolerance);
    assert_int_equal(result.cycles, 220);
    assert_in_range(result.frames, PN_AUDIO_MIX_RATE / 2 - 40, PN_AUDIO_MIX_RATE / 2 + 40);
}

static void wav_keeps_its_pitch_length_and_level_at_any_depth_and_rate(void** state)
{
    fixture* self = *state;
    const int formats[] = {
        SF_FORMAT_WAV | SF_FORMAT_PCM_U8,   SF_FORMAT_WAV | SF_FORMAT_PCM_16,
        SF_FORMAT_WAV | SF_FORMAT_PCM_24,   SF_FORMAT_WAV | SF_FORMAT_FLOAT,
        SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
    };
    const int rates[] = {8000, 11025, 22050, 44100, 48000, 96000, 192000};
    for (size_t i = 0; i < PNI_COUNT(formats) * PNI_COUNT(rates) * 2; i++) {
        int channels = (int)(i % 2) + 1;
        int rate = rates[i / 2 % PNI_COUNT(rates)];
        char name[32];
        snprintf(name, sizeof name, "%zu.wav", i);
        write_tone(self, name,
                   (tone){formats[i / 2 / PNI_COUNT(rates)], rate, channels, rate / 2, 440, {0.5f, 0.25f}});
        assert_tone(listen(self, name, LEFT), 0.5f, 0.02f);
        assert_tone(listen(self, name, RIGHT), channels == 1 ? 0.5f : 0.25f, 0.02f);
    }
    assert_string_equal(self->log, "");
}

static void vorbis_keeps_its_pitch_length_and_level(void** state)
{
    fixture* self = *state;
    write_tone(self, "mono.ogg", (tone){OGG, 22050, 1, 11025, 440, {0.5f}});
    write_tone(self, "stereo.ogg", (tone){OGG, 48000, 2, 24000, 440, {0.5f, 0.25f}});
    assert_tone(listen(self, "mono", RIGHT), 0.5f, 0.06f);
    assert_tone(listen(self, "stereo", LEFT), 0.5f, 0.06f);
    assert_tone(listen(self, "stereo", RIGHT), 0.25f, 0.06f);
    assert_string_equal(self->log, "");
}

static void flac_and_mp3_keep_their_pitch_length_and_level(void** state)
{
    fixture* self = *state;
    write_tone(self, "a.flac", (tone){FLAC, 48000, 2, 24000, 440, {0.5f, 0.25f}});
    write_tone(self, "b.mp3", (tone){MP3, 44100, 2, 22050, 440, {0.5f, 0.25f}});
    assert_tone(listen(self, "a", RIGHT), 0.25f, 0.01f);
    assert_tone(listen(self, "b", RIGHT), 0.25f, 0.1f);
    assert_string_equal(self->log, "");
}

static void an_mp3_may_start_with_padding(void** state)
{
    fixture* self = *state;
    pni_bytes clip = encode(self, (tone){MP3, 44100, 2, 22050, 440, {0.5f, 0.25f}});
    pni_buffer padded = {0};
    // The tag ends with a text in UTF-16, whose byte-order mark looks like the start of a frame.
    pni_buffer_add(&padded, (char[300]){"ID3\3\0\0\0\0\0\17TRCK\0\0\0\5\0\0\1\377\3761"}, 300);
    pni_buffer_add(&padded, clip.data, clip.size);
    write_sound(self, "padded.MP3", padded.items, padded.count);
    assert_tone(listen(self, "padded", RIGHT), 0.25f, 0.1f);
    assert_string_equal(self->log, "");
    free(padded.items);
    free(clip.data);
}

static void left_never_reaches_the_right(void** state)
{
    fixture* self = *state;
    write_tone(self, "left.wav", (tone){WAV, 22050, 2, 11025, 440, {0.5f, 0}});
    assert_true(listen(self, "left", RIGHT).peak == 0);
}

static void surround_plays_its_front_left_and_right(void** state)
{
    fixture* self = *state;
    write_tone(self, "a.wav", (tone){WAV, 44100, 6, 22050, 440, {0.5f, 0.25f, 0.75f}});
    write_tone(self, "b.ogg", (tone){OGG, 44100, 5, 22050, 440, {0.5f, 0.75f, 0.25f}});
    write_tone(self, "c.ogg", (tone){OGG, 44100, 4, 22050, 440, {0.5f, 0.25f, 0.75f}});
    for (char name[] = "a"; name[0] <= 'c'; name[0]++) {
        assert_tone(listen(self, name, LEFT), 0.5f, 0.1f);
        assert_tone(listen(self, name, RIGHT), 0.25f, 0.1f);
    }
}

static void the_peaks_of_a_loud_vorbis_file_are_clipped_not_wrapped(void** state)
{
    fixture* self = *state;
    write_tone(self, "loud.ogg", (tone){OGG, 44100, 1, 22050, 440, {1.2f}});
    assert_tone(listen(self, "loud", LEFT), 1, 0.001f);
}

static void keep_last(void* context, pn_log_level level, const char* text)
{
    assert_int_equal(level, PN_LOG_FAULT);
    snprintf(context, 512, "%s", text);
}

static void assert_every_cut_is_named(const fixture* self, const char* name, tone clip)
{
    pni_bytes whole = encode(self, clip);
    for (size_t size = 0; size < whole.size; size += size < 200 || size + 50 > whole.size ? 1 : 23) {
        write_sound(self, name, whole.data, size);
        char said[512] = "";
        pn_world_def def = pn_world_defaults();
        def.log = keep_last;
        def.log_context = said;
        pn_world* world = pn_world_create(&def);
        pn_project_set(world, self->folder);
        pn_plugin_add(world, &pn_audio_plugin);
        pn_audio_play(world, 0, name, true);
        pn_world_destroy(world);
        if (!strstr(said, name) || !strstr(said, "cut off")) {
            fail_msg("%s, cut to %zu of %zu bytes, gave \"%s\"", name, size, whole.size, said);
        }
    }
    free(whole.data);
}

static void a_file_cut_anywhere_is_named(void** state)
{
    fixture* self = *state;
    assert_every_cut_is_named(self, "plain.wav", (tone){WAV, 8000, 2, 100, 440, {0.5f}});
    assert_every_cut_is_named(self, "wide.wav",
                              (tone){SF_FORMAT_WAVEX | SF_FORMAT_FLOAT, 8000, 1, 50, 0, {0.5f}});
    assert_every_cut_is_named(self, "music.ogg", (tone){OGG, 44100, 1, 88200, 440, {0.5f}});
}

static void the_start_of_a_cut_file_plays(void** state)
{
    fixture* self = *state;
    pni_bytes whole = encode(self, (tone){WAV, 44100, 1, 44100, 440, {0.5f}});
    write_sound(self, "half.wav", whole.data, whole.size / 2);
    free(whole.data);
    assert_tone(listen(self, "half", LEFT), 0.5f, 0.01f);
    assert_contains(self->log,
                    "resources/audio/half.wav: warning: the sound is cut off, so only its start plays");
}

static void a_wav_written_to_a_pipe_is_not_cut(void** state)
{
    fixture* self = *state;
    pni_bytes bytes = encode(self, (tone){WAV, 44100, 1, 22050, 440, {0.5f}});
    memcpy(bytes.data + WAV_LENGTH_AT, "\x00\xf0\xff\x7f", 4);
    write_sound(self, "sox.wav", bytes.data, bytes.size);
    memset(bytes.data + WAV_LENGTH_AT, 0xff, 4);
    write_sound(self, "endless.wav", bytes.data, bytes.size);
    free(bytes.data);
    assert_tone(listen(self, "sox", LEFT), 0.5f, 0.01f);
    assert_tone(listen(self, "endless", LEFT), 0.5f, 0.01f);
    assert_string_equal(self->log, "");
}

static void a_tag_after_the_sound_is_not_a_cut(void** state)
{
    fixture* self = *state;
    const char tag[128] = "TAGThe title";
    pni_bytes bytes = encode(self, (tone){OGG, 44100, 1, 22050, 440, {0.5f}});
    bytes.data = pni_resize(bytes.data, bytes.size + sizeof tag);
    memcpy(bytes.data + bytes.size, tag, sizeof tag);
    write_sound(self, "tagged.ogg", bytes.data, bytes.size + sizeof tag);
    free(bytes.data);
    assert_tone(listen(self, "tagged", LEFT), 0.5f, 0.06f);
    assert_string_equal(self->log, "");
}

static void write_with_note(const fixture* self, const char* name, const char* note, size_t size)
{
    const size_t note_at = WAV_LENGTH_AT - 4;
    pni_bytes bytes = encode(self, (tone){WAV, 44100, 1, 22050, 440, {0.5f}});
    bytes.data = pni_resize(bytes.data, bytes.size + size);
    memmove(bytes.data + note_at + size, bytes.data + note_at, bytes.size - note_at);
    memcpy(bytes.data + note_at, note, size);
    write_sound(self, name, bytes.data, bytes.size + size);
    free(bytes.data);
}

static void a_wav_with_a_chunk_of_odd_length_is_not_cut(void** state)
{
    fixture* self = *state;
    write_with_note(self, "padded.wav", "note\3\0\0\0abc\0", 12);
    assert_tone(listen(self, "padded", LEFT), 0.5f, 0.01f);
    assert_string_equal(self->log, "");
}

static void a_clip_with_no_frames_only_ends_the_one_before(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.5f, 100);
    write_level(self, "nothing.wav", 0, 0);
    pn_audio_play(self->world, 0, "hum", true);
    assert_int_equal(pn_audio_play(self->world, 0, "nothing", true), -1);
    assert_false(pn_audio_playing(self->world, 0));
    assert_string_equal(self->log, "");
}

static void what_is_no_sound_or_is_over_a_limit_is_refused(void** state)
{
    fixture* self = *state;
    fixture_write(self, "resources/audio/page.wav", "<html>Not found</html>");
    write_tone(self, "shrill.wav", (tone){WAV, 768001, 1, 10, 0, {0.5f}});
    assert_int_equal(pn_audio_play(self->world, 0, "page", false), -1);
    assert_int_equal(pn_audio_play(self->world, 0, "shrill", false), -1);
    assert_contains(
        self->log,
        "page.wav: warning: the sound is cut off or damaged, or is not a WAV, Ogg, FLAC or MP3 file");
    assert_contains(self->log, "shrill.wav: warning: the sound is over the limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MIXING_TEST(wav_keeps_its_pitch_length_and_level_at_any_depth_and_rate),
        MIXING_TEST(vorbis_keeps_its_pitch_length_and_level),
        MIXING_TEST(flac_and_mp3_keep_their_pitch_length_and_level),
        MIXING_TEST(an_mp3_may_start_with_padding),
        MIXING_TEST(left_never_reaches_the_right),
        MIXING_TEST(surround_plays_its_front_left_and_right),
        MIXING_TEST(the_peaks_of_a_loud_vorbis_file_are_clipped_not_wrapped),
        MIXING_TEST(a_file_cut_anywhere_is_named),
        MIXING_TEST(the_start_of_a_cut_file_plays),
        MIXING_TEST(a_wav_written_to_a_pipe_is_not_cut),
        MIXING_TEST(a_tag_after_the_sound_is_not_a_cut),
        MIXING_TEST(a_wav_with_a_chunk_of_odd_length_is_not_cut),
        MIXING_TEST(a_clip_with_no_frames_only_ends_the_one_before),
        MIXING_TEST(what_is_no_sound_or_is_over_a_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
