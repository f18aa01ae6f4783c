#include "base/file.h"
#include "cli/shell.h"

#include <stdio.h>

#define GAME "Игры/mon \"jeu\" é $HOME #1"

#define play(self, status) pinion(self, status, "run", GAME, "--headless", "--frames", "1")

static void write_file(const shell* self, const char* name, const char* text)
{
    char* path = pni_format(GAME "/system/%s", name);
    fixture_write(self->files, path, text);
    free(path);
}

static void write_plugin(const shell* self, const char* name, const char* preamble, const char* build)
{
    char* file = pni_format("%s.c", name);
    char* text = pni_format("#include <pinion/pinion.h>\n#include <stdio.h>\n%s\n"
                            "static void build(pn_world* world) { %s }\n"
                            "const pn_plugin %s_plugin = {\"%s\", build};\n",
                            preamble, build, name, name);
    write_file(self, file, text);
    free(text);
    free(file);
}

static void remove_file(const shell* self, const char* name)
{
    char* path = pni_format("%s/" GAME "/%s", self->files->folder, name);
    assert_int_equal(remove(path), 0);
    free(path);
}

// Puts a compiler in place that runs `script` after each of its jobs, with the job's arguments.
static void wrap_compiler(const shell* self, const char* script)
{
    char* text = pni_format("#!/bin/sh\n'" COMPILER "' \"$@\" || exit\n%s\n", script);
    shell_install(self, "wrapped-cc", text);
    setenv("CC", "wrapped-cc", 1);
    free(text);
}

static int set_up(void** state)
{
    setenv("CC", COMPILER, 1);
    unsetenv("CFLAGS");
    unsetenv("LDLIBS");
    return shell_set_up(state);
}

static void assert_plays(shell* self, const char* out, int compiled, int linked)
{
    play(self, 0);
    assert_string_equal(self->last.out, out);
    assert_int_equal(count_occurrences(self->last.err, "-o .pinion/system/"), compiled);
    assert_int_equal(count_occurrences(self->last.err, "-o .pinion/game"), linked);
}

static void only_what_has_changed_is_built(void** state)
{
    shell* self = *state;
    wrap_compiler(self, "echo \"$@\"");
    write_file(self, "my $words #1.h", "#define WORD \"one\"");
    write_plugin(self, "a", "#include \"my $words #1.h\"", "puts(WORD);");
    write_plugin(self, "b", "", "puts(\"b\");");
    write_file(self, ".#a.c", "an editor's lock");
    assert_plays(self, "one\nb\n", 2, 1);
    assert_plays(self, "one\nb\n", 0, 0);
    assert_string_equal(self->last.err, "");

    write_file(self, "my $words #1.h", "#define WORD \"two\"");
    assert_plays(self, "two\nb\n", 1, 1);
    write_plugin(self, "b", "", "puts(\"B\");");
    assert_plays(self, "two\nB\n", 1, 1);
    remove_file(self, "system/b.c");
    assert_plays(self, "two\n", 0, 1);
    remove_file(self, ".pinion/game");
    assert_plays(self, "two\n", 0, 1);
    setenv("CFLAGS", "-O0", 1);
    assert_plays(self, "two\n", 1, 1);

    remove_file(self, "system/a.c");
    play(self, 1);
    assert_contains(self->last.err, "game.config");
}

static void a_file_saved_during_its_build_is_built_again(void** state)
{
    shell* self = *state;
    wrap_compiler(
        self, "case \"$*\" in *system/a.c*) sed -i s/old/new/ system/a.c; touch .pinion/system/a.o; esac");
    write_plugin(self, "a", "", "puts(\"old\");");
    play(self, 0);
    assert_string_equal(self->last.out, "old\n");
    play(self, 0);
    assert_string_equal(self->last.out, "new\n");
}

static void the_compilers_errors_are_shown_and_no_old_program_runs(void** state)
{
    shell* self = *state;
    write_plugin(self, "a", "", "puts(\"ran\");");
    play(self, 0);
    write_plugin(self, "a", "", "undeclared++;");
    write_plugin(self, "b", "#error also this", "");
    for (int attempt = 0; attempt < 2; attempt++) {
        play(self, 1);
        assert_string_equal(self->last.out, "");
        assert_contains(self->last.err, "system/a.c:4:");
        assert_contains(self->last.err, "system/b.c:3:");
        assert_contains(self->last.err, "the game's C code was not built");
    }
    pinion(self, 1, "check", GAME);
    assert_contains(self->last.err, "system/a.c:4:");

    remove_file(self, "system/b.c");
    write_plugin(self, "a", "void nowhere(void);", "nowhere();");
    play(self, 1);
    assert_contains(self->last.err, "nowhere");
    setenv("CC", "no-such-compiler", 1);
    play(self, 1);
    assert_contains(self->last.err, "cannot start no-such-compiler");
}

static void a_file_without_a_plugin_is_a_helper(void** state)
{
    shell* self = *state;
    write_file(self, "small sums.c", "int sum(int a, int b) { return a + b; }");
    write_file(self, "renamed.c", "#include <pinion/pinion.h>\nconst pn_plugin not_renamed_plugin = {0};");
    write_plugin(self, "a", "int sum(int, int);", "printf(\"%d\", sum(2, 3));");
    play(self, 0);
    assert_string_equal(self->last.out, "5");
    assert_string_equal(self->last.err, "system/renamed.c: note: it has no `const pn_plugin renamed_plugin`, "
                                        "so no plugin is added for it\n");
}

static void options_paths_and_the_status_pass_through(void** state)
{
    shell* self = *state;
    shell_write_game(self, GAME,
                     "function Main:OnUpdate() print(arg[1], arg[2], Input.GetKey('a'), "
                     "io.open('system/a.c') ~= nil) end");
    write_plugin(
        self, "a",
        "static void stop(pn_world* world, void* context)\n"
        "{ pn_world_stop(world, (int)pn_world_settings(world)->seed); }",
        "pn_system_add(world, &(pn_system){.name = \"stop\", .phase = PN_PHASE_SEND, .run = stop});");
    fixture_write(self->files, "keys.txt", "0 key_down a");
    pinion(self, 7, "run", "--headless", GAME, "--seed=7", "--input", "keys.txt", "--", "--frames", "a b");
    assert_string_equal(self->last.out, "--frames\ta b\ttrue\ttrue\n");
}

static void runs_that_start_together_share_one_build(void** state)
{
    shell* self = *state;
    wrap_compiler(self, "echo \"$@\"");
    write_plugin(self, "a", "", "puts(\"ran\");");
    char* inside = pni_format("%s/" GAME, self->files->folder);
    program other = {0};
    program_start(&other, inside, (const char*[]){"run", "--headless", "--frames", "1", NULL});
    play(self, 0);
    assert_int_equal(program_finish(&other), 0);
    assert_string_equal(other.out, "ran\n");
    assert_int_equal(count_occurrences(other.err, "-o .pinion/game") +
                         count_occurrences(self->last.err, "-o .pinion/game"),
                     1);
    program_free(&other);
    free(inside);
}

static void check_knows_the_games_components_and_calls_none_of_their_hooks(void** state)
{
    shell* self = *state;
    shell_write_game(self, GAME, "function Main:OnStart() self.actor:AddComponent('Health') end");
    write_plugin(
        self, "health",
        "typedef struct health { int32_t points; } health;\n"
        "static void hook(pn_world* world, pn_entity entity, void* data) { puts(\"hook\"); }\n"
        "static const pn_type type = {PN_TYPE(health, \"Health\"), .on_add = hook, .on_remove = hook,"
        " PN_FIELDS({PN_FIELD(health, points, PN_INT)})};",
        "pn_register(world, &type);");
    shell_write(self, GAME, "scenes/b.scene",
                "{\"actors\": [{\"components\": {\"Health\": {\"points\": 3}}}]}");
    pinion(self, 0, "check", GAME, "--strict");
    assert_string_equal(self->last.err, "");
    assert_string_equal(self->last.out, "");

    shell_write(self, GAME, "scenes/b.scene",
                "{\"actors\": [{\"components\": {\"Health\": {\"pionts\": 3}}}]}");
    pinion(self, 1, "check", GAME, "--strict");
    assert_contains(self->last.err, "resources/scenes/b.scene:1: warning: ");
    assert_contains(self->last.err, "did you mean \"points\"?");
}

static void check_knows_the_names_that_code_makes(void** state)
{
    shell* self = *state;
    shell_write_game(self, GAME,
                     "function Main:OnStart() Scene.Load('built') Scene.Load('saves/1.bscene')\n"
                     "Image.Draw('made') Image.Draw('c alias') Image.Draw('lua alias')\n"
                     "Assets.Alias('image', 'lua alias', 'made') Image.Draw('absent') end");
    write_plugin(
        self, "a", "",
        "pn_scene_register(world, \"built\", build); pn_image_create(world, \"made\", 1, 1, &PN_WHITE);"
        "pn_asset_alias(world, PN_ASSET_IMAGE, \"c alias\", \"made\");");
    pinion(self, 0, "check", GAME);
    assert_contains(self->last.err, "\"absent\"");
    assert_contains(self->last.err, "0 errors, 1 warning\n");
}

#define NATIVE_TEST(function) cmocka_unit_test_setup_teardown(function, set_up, shell_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        NATIVE_TEST(only_what_has_changed_is_built),
        NATIVE_TEST(a_file_saved_during_its_build_is_built_again),
        NATIVE_TEST(the_compilers_errors_are_shown_and_no_old_program_runs),
        NATIVE_TEST(a_file_without_a_plugin_is_a_helper),
        NATIVE_TEST(options_paths_and_the_status_pass_through),
        NATIVE_TEST(runs_that_start_together_share_one_build),
        NATIVE_TEST(check_knows_the_games_components_and_calls_none_of_their_hooks),
        NATIVE_TEST(check_knows_the_names_that_code_makes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
