// A whole game of the kit's components, played through the command.
#include "cli/shell.h"

#define VICTORY "one\t5\t2\t4\t200\ntwo\t3\t1\t2\t100\n"

static const char* const victory = SHOOTER "/victory.input";

static void keep_saves_in(const shell* self, const char* name)
{
    char* folder = pni_format("%s/%s", self->files->folder, name);
    setenv("XDG_DATA_HOME", folder, 1);
    free(folder);
}

#define play(self, input, ...)                                                                     \
    pinion(self, 0, "run", SHOOTER, "--headless", "--strict", "--frames", "300", "--input", input, \
           __VA_ARGS__)

static void a_victory_is_recorded_and_replayed(void** state)
{
    shell* self = *state;
    keep_saves_in(self, "saves");
    play(self, victory, "--record", "run.rec", "--full");
    assert_string_equal(self->last.out, VICTORY);
    pinion(self, 0, "run", SHOOTER, "--headless", "--replay", "run.rec");
    assert_string_equal(self->last.out, VICTORY);
}

static void bindings_persist_and_a_replay_brings_its_own(void** state)
{
    shell* self = *state;
    keep_saves_in(self, "saves");
    fixture_write(self->files, "rebind.input", "0 key_down lctrl\n1 key_down r\n");
    play(self, "rebind.input", "--seed", "1");
    play(self, victory, "--record", "run.rec", "--full");
    assert_string_equal(self->last.out, ""); // space no longer fires

    keep_saves_in(self, "another user's");
    pinion(self, 0, "run", SHOOTER, "--headless", "--replay", "run.rec");
    assert_string_equal(self->last.out, "");
    play(self, victory, "--seed", "1");
    assert_string_equal(self->last.out, VICTORY);
}

static void it_passes_its_check_and_its_own_test(void** state)
{
    shell* self = *state;
    pinion(self, 0, "check", SHOOTER, "--strict");
    pinion(self, 0, "test", SHOOTER, "--strict");
}

static void check_reports_faulty_bindings_and_unknown_actions(void** state)
{
    shell* self = *state;
    shell_write_game(self, "game", "\nlocal _ = Input.GetAxis('mvoe', 1), Input.GetAction('move')");
    shell_write(self, "game", "input.json",
                "{\"axes\": {\"move\": [\n{\"negative\": \"lfet\"}]},\n\"action\": {}}");
    pinion(self, 1, "check", "game", "--strict");
    assert_contains(self->last.err,
                    "input.json:2: warning: in \"move\": there is no key or pad button \"lfet\"");
    assert_contains(self->last.err,
                    "input.json:3: warning: \"action\" is not used; did you mean \"actions\"?");
    assert_contains(self->last.err,
                    "Main.lua:2: warning: there is no action or axis \"mvoe\"; did you mean \"move\"?");
    assert_contains(self->last.err, "0 errors, 3 warnings");

    shell_write(self, "game", "input.json", "{\n\"axes\" {}}");
    pinion(self, 1, "check", "game");
    assert_contains(self->last.err, "input.json:2: ");
    pinion(self, 1, "run", "game", "--headless", "--frames", "1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_victory_is_recorded_and_replayed),
        SHELL_TEST(bindings_persist_and_a_replay_brings_its_own),
        SHELL_TEST(it_passes_its_check_and_its_own_test),
        SHELL_TEST(check_reports_faulty_bindings_and_unknown_actions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
