// As in test_speakers.c, OpenAL's file writer stands in for speakers, which takes a program of its own.
#include "audio/sources.h"
#include "base/system.h"

static float last_level(const char* path)
{
    FILE* file = fopen(path, "rb");
    assert_non_null(file);
    float last = 0;
    bool read = fseek(file, -(long)sizeof last, SEEK_END) == 0 && fread(&last, sizeof last, 1, file) == 1;
    fclose(file);
    return read ? last : 0;
}

static void a_stream_plays_on_while_no_tick_comes(void** state)
{
    fixture* self = *state;
    char* recording = pni_format("%s/heard.wav", self->folder);
    char* settings = pni_format("drivers = wave\nsample-type = float32\n[wave]\nfile = %s\n", recording);
    char* settings_path = pni_format("%s/alsoft.conf", self->folder);
    fixture_write(self, "alsoft.conf", settings);
    setenv("ALSOFT_CONF", settings_path, 1);
    unsetenv("ALSOFT_DRIVERS");

    // Half a cosine, whose last quarter is far beyond what the queue holds.
    write_tone(self, "music.wav", (tone){WAV, 8000, 1, 8000 * 6, 1.0f / 12, {0.5f}});
    pn_audio_open(self->world, PN_AUDIO_SPEAKERS);
    source_of(self, start_source(self, "music", true))->pitch = 4;
    fixture_tick(self, 1);
    for (int patience = 6000; last_level(recording) > -0.35f; patience--) {
        assert_true(patience > 0);
        pni_sleep(0.01);
    }
    assert_string_equal(self->log, "");
    free(recording);
    free(settings);
    free(settings_path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AUDIO_TEST(a_stream_plays_on_while_no_tick_comes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
