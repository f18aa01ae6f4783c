// OpenAL chooses its sound system once in a process, so this case has a program of its own.
#include "audio/clips.h"

#include <unistd.h>

static void a_game_with_sounds_says_once_that_it_is_silent_and_no_library_speaks(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.5f, 100);
    FILE* chatter = tmpfile();
    int saved = dup(STDERR_FILENO);
    dup2(fileno(chatter), STDERR_FILENO);
    pn_audio_open(self->world, PN_AUDIO_SPEAKERS);
    int said_at_the_start = count_occurrences(self->log, "no sound device");
    int first = pn_audio_play(self->world, PN_ANY_CHANNEL, "hum", true);
    int second = pn_audio_play(self->world, PN_ANY_CHANNEL, "hum", true);
    fputs("!", stderr);
    dup2(saved, STDERR_FILENO);
    close(saved);

    assert_int_equal(lseek(fileno(chatter), 0, SEEK_END), 1);
    fclose(chatter);
    assert_int_equal(said_at_the_start, 1);
    assert_int_equal(first, 0);
    assert_int_equal(second, 1);
    assert_string_equal(self->log, "pinion: no sound device was found, so the game is silent\n");
}

static void a_game_without_sounds_says_nothing_until_one_plays(void** state)
{
    fixture* self = *state;
    pn_audio_open(self->world, PN_AUDIO_SPEAKERS);
    pn_audio_set_volume(self->world, 0, 0.5f);
    pn_audio_halt(self->world, PN_ANY_CHANNEL);
    assert_string_equal(self->log, "");
    write_level(self, "hum.wav", 0.5f, 100);
    pn_audio_play(self->world, 0, "hum", false);
    pn_audio_play(self->world, 0, "hum", false);
    assert_int_equal(count_occurrences(self->log, "no sound device"), 1);
}

static void a_world_that_never_asks_for_a_device_says_nothing(void** state)
{
    fixture* self = *state;
    write_level(self, "hum.wav", 0.5f, 100);
    assert_int_equal(pn_audio_play(self->world, 3, "hum", false), 3);
    float frame[2] = {1, 1};
    pn_audio_mix(self->world, frame, 1);
    assert_true(frame[0] == 0 && frame[1] == 0);
    assert_string_equal(self->log, "");
}

int main(void)
{
    // ALSA with no configuration knows no device, and says so at length.
    setenv("ALSOFT_DRIVERS", "alsa", 1);
    setenv("ALSA_CONFIG_PATH", "/dev/null", 1);
    const struct CMUnitTest tests[] = {
        AUDIO_TEST(a_game_with_sounds_says_once_that_it_is_silent_and_no_library_speaks),
        AUDIO_TEST(a_game_without_sounds_says_nothing_until_one_plays),
        AUDIO_TEST(a_world_that_never_asks_for_a_device_says_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
