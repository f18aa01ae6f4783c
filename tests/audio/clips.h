// Writes the sound files that tests play.
#pragma once

#include "base/file.h"
#include "base/numbers.h"
#include "pinion/audio.h"
#include "support/fixture.h"

#include <math.h>
#include <sndfile.h>
#include <stdio.h>

enum {
    WAV = SF_FORMAT_WAV | SF_FORMAT_PCM_16,
    OGG = SF_FORMAT_OGG | SF_FORMAT_VORBIS,
    FLAC = SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
    MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
    TICK = PN_AUDIO_MIX_RATE / 60, // in frames
};

/// A cosine in each channel. With no pitch it is a steady level.
typedef struct tone {
    int format, rate, channels, frames;
    float pitch;
    float levels[6];
} tone;

static inline pni_bytes encode(const fixture* self, tone clip)
{
    char path[300];
    snprintf(path, sizeof path, "%s/encoded", self->folder);
    SF_INFO info = {.samplerate = clip.rate, .channels = clip.channels, .format = clip.format};
    SNDFILE* file = sf_open(path, SFM_WRITE, &info);
    assert_non_null(file);
    for (int i = 0; i < clip.frames; i++) {
        float frame[PNI_COUNT(clip.levels)];
        for (int channel = 0; channel < clip.channels; channel++) {
            frame[channel] = clip.levels[channel] * (float)cos(2.0 * PNI_PI * clip.pitch * i / clip.rate);
        }
        assert_int_equal(sf_writef_float(file, frame, 1), 1);
    }
    sf_close(file);

    pni_bytes bytes;
    pn_error error;
    assert_true(pni_file_read(path, 64 * PNI_MEBIBYTE, &bytes, &error));
    return bytes;
}

static inline void write_sound(const fixture* self, const char* name, const void* data, size_t size)
{
    char path[128];
    snprintf(path, sizeof path, "resources/audio/%s", name);
    fixture_write_bytes(self, path, data, size);
}

static inline void write_tone(const fixture* self, const char* name, tone clip)
{
    pni_bytes bytes = encode(self, clip);
    write_sound(self, name, bytes.data, bytes.size);
    free(bytes.data);
}

static inline void write_level(const fixture* self, const char* name, float level, int frames)
{
    write_tone(self, name, (tone){WAV, PN_AUDIO_MIX_RATE, 1, frames, 0, {level}});
}

static inline int set_up_audio(void** state)
{
    fixture_set_up(state);
    pn_plugin_add(((fixture*)*state)->world, &pn_audio_plugin);
    return 0;
}

static inline int set_up_mixing(void** state)
{
    // Otherwise OpenAL greets the sound server of whoever runs the tests.
    setenv("ALSOFT_DRIVERS", "null", 1);
    set_up_audio(state);
    pn_audio_open(((fixture*)*state)->world, PN_AUDIO_MEMORY);
    return 0;
}

#define AUDIO_TEST(function) cmocka_unit_test_setup_teardown(function, set_up_audio, fixture_tear_down)
#define MIXING_TEST(function) cmocka_unit_test_setup_teardown(function, set_up_mixing, fixture_tear_down)
