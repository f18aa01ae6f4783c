#include "base/file.h"
#include "cli/shell.h"

#define GAME "Игры/mon jeu é"

static void what_is_created_works_as_it_is(void** state)
{
    shell* self = *state;
    shell_write_game(self, GAME,
                     "function Main:OnLateUpdate() if Application.GetFrame() == 1 then\n"
                     "  for _, name in ipairs {'lua', 'c'} do\n"
                     "    print(math.floor(Actor.Find(name).transform.rotation + 0.5))\n"
                     "  end\n"
                     "end end");
    shell_write(self, GAME, "scenes/main.scene",
                "{\"actors\": [{\"components\": {\"Main\": {}}},"
                " {\"name\": \"lua\", \"components\": {\"Turner\": {}}},"
                " {\"name\": \"c\", \"components\": {\"component\": {\"speed\": 600}}}]}");
    pinion(self, 0, "create", "script", "Turner", "--path", GAME);
    assert_string_equal(self->last.out, "Made " GAME "/resources/component_types/Turner.lua\n");

    // These two names mean something else in the files that are written.
    pinion(self, 0, "create", "system", "int", "--path", GAME);
    assert_string_equal(self->last.out, "Made " GAME "/system/int.c\n");
    pinion(self, 0, "create", "plugin", "component", "--path", GAME);

    setenv("CC", COMPILER, 1);
    setenv("CFLAGS", "-std=c11 -Wextra -Wpedantic -Werror", 1);
    pinion(self, 0, "check", GAME, "--strict");
    assert_string_equal(self->last.err, "");
    pinion(self, 0, "run", GAME, "--headless", "--strict", "--frames", "2");
    assert_string_equal(self->last.out, "3\n20\n");
    assert_contains(self->last.err, "the system int is running");
}

static void nothing_is_overwritten(void** state)
{
    shell* self = *state;
    fixture_write(self->files, "system/Wind.c", "mine");
    fixture_write(self->files, "resources/component_types/wind.LUA", "mine");
    pinion(self, 1, "create", "system", "Wind");
    assert_contains(self->last.err, "system: it already has Wind.c");
    pinion(self, 1, "create", "plugin", "Wind");
    pinion(self, 1, "create", "script", "Wind");
    assert_contains(self->last.err, "it already has wind.LUA");

    char* path = pni_format("%s/system/Wind.c", self->files->folder);
    assert_int_equal(pni_file_stamp(path).size, strlen("mine"));
    free(path);
}

static void a_bad_name_is_refused_with_its_reason(void** state)
{
    static const char* const cases[][3] = {
        {"script", "", "starts with a letter"},
        {"script", "../Up", "starts with a letter"},
        {"script", "Hero.lua", "only such letters"},
        {"system", "2fast", "starts with a letter"},
        {"system", "my system", "only such letters"},
        {"plugin", "Héros", "only such letters"},
        {"script", "end", "a keyword of Lua"},
        {"system", "pn_scene", "are the engine's"},
        {"plugin", "pni", "are the engine's"},
        {"plugin", "Rigidbody", "the engine has a component"},
        {"script", "a1234567890123456789012345678901234567890123456789012345678901234", "at most 64"},
        {"shader", "Water", "a script, a system or a plugin, not \"shader\""},
    };
    shell* self = *state;
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        pinion(self, 2, "create", cases[i][0], cases[i][1], "--path", "game");
        assert_contains(self->last.err, cases[i][2]);
    }
    pinion(self, 2, "create", "script");
    assert_contains(self->last.err, "NAME is missing");

    char* path = pni_format("%s/game", self->files->folder);
    assert_int_equal(pni_file_stamp(path).kind, PNI_FILE_ABSENT);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(what_is_created_works_as_it_is),
        SHELL_TEST(nothing_is_overwritten),
        SHELL_TEST(a_bad_name_is_refused_with_its_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
