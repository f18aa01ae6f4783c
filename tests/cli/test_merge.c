// The command's files and statuses. What a merge comes to is tested in scene/.
#include "shell.h"

static void write_sides(const shell* self, const char* base, const char* ours, const char* theirs)
{
    fixture_write(self->files, "base", base);
    fixture_write(self->files, "ours", ours);
    fixture_write(self->files, "theirs", theirs);
}

static void a_file_that_gains_nothing_keeps_its_layout(void** state)
{
    shell* self = *state;
    const char* ours = "{\"actors\": [{\"id\": \"a\", \"name\": \"new\"}]} // mine";
    write_sides(self, "{\"actors\": [{\"id\": \"a\"}]}", ours, "{\"actors\": [ {\"id\": \"a\"} ]}");
    pinion(self, 0, "merge", "base", "ours", "theirs");
    assert_file_holds(self->files, "ours", ours);
    assert_string_equal(self->last.err, "");
}

static void a_conflict_is_named_and_stops_the_scene_from_loading(void** state)
{
    shell* self = *state;
    shell_write_game(self, "game", "");
    write_sides(self, "{\"actors\": [{\"id\": \"a\", \"name\": \"ship\", \"tag\": \"x\"}]}", "",
                "{\"actors\": [{\"id\": \"a\", \"name\": \"ship\", \"tag\": \"z\"}]}");
    shell_write(self, "game", "scenes/main.scene",
                "{\"actors\": [{\"id\": \"a\", \"name\": \"ship\", \"tag\": \"y\"}]}");
    pinion(self, 1, "merge", "base", "game/resources/scenes/main.scene", "theirs");
    assert_contains(self->last.err, "actor \"ship\" (id a): tag: ours has \"y\", and theirs has \"z\"");
    pinion(self, 1, "check", "game");
    assert_contains(self->last.err, "main.scene:6: ");
    assert_contains(self->last.err, "conflict");
}

static void a_binary_scene_stays_binary(void** state)
{
    shell* self = *state;
    write_sides(self, "", "", "{\"actors\": [{\"id\": \"b\"}]}");
    fixture_write(self->files, "a.scene", "{\"actors\": [{\"id\": \"a\"}]}");
    pinion(self, 0, "convert", "a.scene", "a.bscene");
    pinion(self, 0, "merge", "base", "a.bscene", "theirs");
    assert_file_holds(self->files, "a.bscene",
                      "\x03\x04\x18"
                      "actors\x05\x08\x03\x04\x08id\x02\x04"
                      "a\x03\x04\x08id\x02\x04"
                      "b");
}

static void a_version_that_is_not_sound_leaves_ours_alone(void** state)
{
    static const char* const cases[][2] = {
        {"{\"actors\": [", "theirs:1: "},
        {"{\"version\": 2}", "\"version\" 2"},
        {"{\"actors\": [{\"id\": \"a\"}, {\"id\": \"a\"}]}", "two actors have the id \"a\""},
        {"{\"actors\": [{\"id\": \"a\", \"parent\": \"a\"}]}", "its own ancestor"},
        {"{\"actors\": [3]}", "an actor must be an object"},
    };
    shell* self = *state;
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        write_sides(self, "{}", "{\"actors\": [{}]}", cases[i][0]);
        pinion(self, 1, "merge", "base", "ours", "theirs");
        assert_contains(self->last.err, cases[i][1]);
        assert_contains(self->last.err, "That file is their version.");
        assert_file_holds(self->files, "ours", "{\"actors\": [{}]}");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_file_that_gains_nothing_keeps_its_layout),
        SHELL_TEST(a_conflict_is_named_and_stops_the_scene_from_loading),
        SHELL_TEST(a_binary_scene_stays_binary),
        SHELL_TEST(a_version_that_is_not_sound_leaves_ours_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
