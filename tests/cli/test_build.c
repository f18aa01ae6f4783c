// What `pinion new` and `pinion build` give a code editor.
#include "base/file.h"
#include "cli/shell.h"

static const char* const user_files[] = {".luarc.json", ".vscode/extensions.json", ".vscode/settings.json",
                                         ".vscode/tasks.json"};

static pni_stamp stamp_of(const shell* self, const char* name)
{
    char* path = pni_format("%s/%s", self->files->folder, name);
    pni_stamp stamp = pni_file_stamp(path);
    free(path);
    return stamp;
}

static int count_in(const shell* self, const char* name, const char* part)
{
    char* text = fixture_read(self->files, name);
    int count = count_occurrences(text, part);
    free(text);
    return count;
}

static void a_new_game_is_set_up_and_a_build_changes_only_what_it_must(void** state)
{
    shell* self = *state;
    pinion(self, 0, "new", ".");
    for (size_t i = 0; i < PNI_COUNT(user_files); i++) {
        assert_int_equal(count_in(self, user_files[i], self->files->folder), 0);
    }
    assert_file_holds(self->files, ".pinion/.gitignore", "*\n");
    assert_true(count_in(self, ".pinion/schemas/template.schema.json", "\"Coin\"") > 0);

    pni_stamp scene = stamp_of(self, ".pinion/schemas/scene.schema.json");
    pni_stamp template = stamp_of(self, ".pinion/schemas/template.schema.json");
    pni_stamp lua = stamp_of(self, ".pinion/lua/pinion.lua");
    assert_int_equal(lua.kind, PNI_FILE_REGULAR);
    pinion(self, 0, "build");
    assert_true(pni_stamp_equal(lua, stamp_of(self, ".pinion/lua/pinion.lua")));
    assert_true(pni_stamp_equal(template, stamp_of(self, ".pinion/schemas/template.schema.json")));
    fixture_write(self->files, "resources/actor_templates/bosses/Big \"one\".prefab", "{}");
    pinion(self, 0, "build");
    assert_true(count_in(self, ".pinion/schemas/template.schema.json", "\"bosses/Big \\\"one\\\"\"") > 0);
    assert_true(pni_stamp_equal(scene, stamp_of(self, ".pinion/schemas/scene.schema.json")));
}

static void a_game_keeps_its_own_settings(void** state)
{
    shell* self = *state;
    shell_write_game(self, "game", "");
    fixture_write(self->files, "game/.vscode/settings.json", "{}");
    pinion(self, 0, "build", "game");
    assert_int_equal(stamp_of(self, "game/.luarc.json").kind, PNI_FILE_ABSENT);
    for (int again = 0; again < 2; again++) {
        pinion(self, 0, "build", "game", "--vscode");
        assert_string_equal(
            self->last.out,
            "Kept your .vscode/settings.json. Pinion's version of it is in .pinion/vscode.\n");
    }
    assert_file_holds(self->files, "game/.vscode/settings.json", "{}");
    assert_int_equal(count_in(self, "game/.pinion/vscode/settings.json", "json.schemas"), 1);
    assert_int_equal(count_in(self, "game/.luarc.json", ".pinion/lua"), 1);
}

static void a_folder_that_is_no_game_is_left_alone(void** state)
{
    shell* self = *state;
    pinion(self, 1, "build", "--vscode");
    assert_contains(self->last.err, "there is neither resources/ nor system/*.c");
    assert_int_equal(stamp_of(self, ".pinion").kind, PNI_FILE_ABSENT);
    assert_int_equal(stamp_of(self, ".vscode").kind, PNI_FILE_ABSENT);
}

static void components_in_c_are_described_too(void** state)
{
    shell* self = *state;
    pinion(self, 0, "create", "plugin", "Spinner");
    pinion(self, 0, "build");
    assert_int_equal(count_in(self, ".pinion/schemas/template.schema.json", "\"title\": \"Spinner\""), 1);
    assert_int_equal(count_in(self, ".pinion/compile_commands.json", "\"file\": \"system/Spinner.c\""), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_new_game_is_set_up_and_a_build_changes_only_what_it_must),
        SHELL_TEST(a_game_keeps_its_own_settings),
        SHELL_TEST(a_folder_that_is_no_game_is_left_alone),
        SHELL_TEST(components_in_c_are_described_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
