#include "audio/sources.h"
#include "audio/speakers.h"
#include "base/system.h"

static void a_stream_plays_on_while_no_tick_comes(void** state)
{
    fixture* self = *state;
    char* recording = use_file_as_speakers(self);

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
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AUDIO_TEST(a_stream_plays_on_while_no_tick_comes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
