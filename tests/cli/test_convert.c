#include "base/file.h"
#include "shell.h"

static const char scene[] = "{\n"
                            "  \"version\": 1,\n"
                            "  \"actors\": [\n"
                            "    {\n"
                            "      \"name\": \"héro\",\n"
                            "      \"mood\": null,\n"
                            "      \"components\": {\n"
                            "        \"Main\": {\n"
                            "          \"numbers\": [3, 3.0, 0.1, -0.0, 1e+300, 9007199254740993],\n"
                            "          \"friend\": {\"$actor\": \"nobody\"},\n"
                            "          \"empty\": {}\n"
                            "        },\n"
                            "        \"NeverHeardOf\": {\n"
                            "          \"depth\": []\n"
                            "        }\n"
                            "      }\n"
                            "    }\n"
                            "  ]\n"
                            "}\n";

static void a_round_trip_keeps_every_byte_and_what_is_unknown(void** state)
{
    shell* self = *state;
    fixture_write(self->files, "a.scene", scene);
    pinion(self, 0, "convert", "a.scene", "new/b.BSCENE");
    assert_string_equal(self->last.err, "");
    pinion(self, 0, "convert", "new/b.BSCENE", "c.scene");
    assert_file_holds(self->files, "c.scene", scene);
    char* binary = fixture_read(self->files, "new/b.BSCENE");
    assert_int_equal(binary[0], 3);
    free(binary);

    fixture_write(self->files, "a.prefab", scene);
    pinion(self, 0, "convert", "a.prefab", "b.btemplate");
    pinion(self, 0, "convert", "b.btemplate", "c.template");
    assert_file_holds(self->files, "c.template", scene);
    binary = fixture_read(self->files, "b.btemplate");
    assert_int_equal(binary[0], 3);
    free(binary);
    pinion(self, 2, "convert", "a.prefab", "d.bscene");
}

static void a_converted_scene_plays_and_a_cut_one_is_an_error(void** state)
{
    shell* self = *state;
    shell_write_game(self, "game", "function Main:OnStart() print(self.actor:GetName()) end");
    pinion(self, 0, "convert", "game/resources/scenes/main.scene", "game/resources/scenes/packed.bscene");
    pinion(self, 0, "run", "game", "--headless", "--frames", "1", "--scene", "packed");
    assert_string_equal(self->last.out, "hero\n");

    char* binary = fixture_read(self->files, "game/resources/scenes/packed.bscene");
    fixture_write_bytes(self->files, "game/resources/scenes/packed.bscene", binary, 12);
    free(binary);
    pinion(self, 1, "run", "game", "--headless", "--frames", "1", "--scene", "packed");
    assert_contains(self->last.err, "resources/scenes/packed.bscene: the file is cut short");
    pinion(self, 1, "check", "game");
}

static void what_cannot_be_kept_is_said(void** state)
{
    shell* self = *state;
    fixture_write(self->files, "a.scene", "\xef\xbb\xbf{\r\n// note\r\n\"n\": 18446744073709551616,\r\n}");
    pinion(self, 0, "convert", "a.scene", "a.bscene");
    assert_contains(self->last.err, "a.scene: warning: its comments are dropped");
    assert_contains(self->last.err, "are rounded");
}

static void a_failure_leaves_the_output_alone(void** state)
{
    static const char* const cases[][3] = {
        {"{\"actors\": [}", "old", "in.scene:1: "},
        {"{\"version\": 2}", "old", "in.scene:1: the file has \"version\" 2"},
        {"{\"name\": \"h\xe9ro\"}", "old", "\"name\" holds text that is not UTF-8"},
        {"{}", "{\"version\": 2}", "out.bscene: cannot be written: the file has \"version\" 2"},
    };
    shell* self = *state;
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        fixture_write(self->files, "in.scene", cases[i][0]);
        fixture_write(self->files, "out.bscene", cases[i][1]);
        pinion(self, 1, "convert", "in.scene", "out.bscene");
        assert_contains(self->last.err, cases[i][2]);
        assert_file_holds(self->files, "out.bscene", cases[i][1]);
    }
    pinion(self, 1, "convert", "absent.scene", "out.scene");
    pinion(self, 2, "convert", "in.scene", "./in.scene");
    pinion(self, 2, "convert", "in.scene", "out.txt");
    pinion(self, 2, "convert", "in.scene");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_round_trip_keeps_every_byte_and_what_is_unknown),
        SHELL_TEST(a_converted_scene_plays_and_a_cut_one_is_an_error),
        SHELL_TEST(what_cannot_be_kept_is_said),
        SHELL_TEST(a_failure_leaves_the_output_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
