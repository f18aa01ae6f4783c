// OpenAL's file writer stands in for speakers: a device like any other, which a thread of its own feeds.
// It is chosen once in a process, so this case has a program of its own.
#include "audio/clips.h"
#include "base/system.h"

static bool ends_at_level(const char* path, float level)
{
    FILE* file = fopen(path, "rb");
    assert_non_null(file);
    float last = 0;
    bool read = fseek(file, -(long)sizeof last, SEEK_END) == 0 && fread(&last, sizeof last, 1, file) == 1;
    fclose(file);
    return read && fabsf(last - level) < 0.001f;
}

static void a_device_that_was_put_off_opens_at_the_first_play_and_is_heard(void** state)
{
    fixture* self = *state;
    char* recording = pni_format("%s/heard.wav", self->folder);
    char* settings = pni_format("drivers = wave\nsample-type = float32\n[wave]\nfile = %s\n", recording);
    char* settings_path = pni_format("%s/alsoft.conf", self->folder);
    fixture_write(self, "alsoft.conf", settings);
    setenv("ALSOFT_CONF", settings_path, 1);
    unsetenv("ALSOFT_DRIVERS");

    pn_audio_open(self->world, PN_AUDIO_SPEAKERS);
    pn_audio_set_volume(self->world, 0, 0.5f);
    assert_int_equal(pni_file_stamp(recording).kind, PNI_FILE_ABSENT);

    write_level(self, "hum.wav", 0.5f, 100);
    pn_audio_play(self->world, 0, "hum", true);
    for (int patience = 6000; !ends_at_level(recording, 0.25f); patience--) {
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
        AUDIO_TEST(a_device_that_was_put_off_opens_at_the_first_play_and_is_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
