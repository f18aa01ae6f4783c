#include "audio/speakers.h"
#include "base/system.h"

static void a_device_that_was_put_off_opens_at_the_first_play_and_is_heard(void** state)
{
    fixture* self = *state;
    char* recording = use_file_as_speakers(self);

    pn_audio_open(self->world, PN_AUDIO_SPEAKERS);
    pn_audio_set_volume(self->world, 0, 0.5f);
    assert_int_equal(pni_file_stamp(recording).kind, PNI_FILE_ABSENT);

    write_level(self, "hum.wav", 0.5f, 100);
    pn_audio_play(self->world, 0, "hum", true);
    for (int patience = 6000; !(fabsf(last_level(recording) - 0.25f) < 0.001f); patience--) {
        assert_true(patience > 0);
        pni_sleep(0.01);
    }
    assert_string_equal(self->log, "");
    free(recording);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AUDIO_TEST(a_device_that_was_put_off_opens_at_the_first_play_and_is_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
